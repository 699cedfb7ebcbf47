"""Anaphoricity detection by scikit-learn's L1 LibLinear SVM, over corefkit's mentions and features."""

import numpy as np
from corpora import Split
from scipy.sparse import csr_matrix
from sklearn.metrics import precision_recall_fscore_support
from sklearn.svm import LinearSVC

from corefkit.features import Features, MentionFeature, mention_type, prefix
from corefkit.resolvers import AnaphoricityTask
from corefkit.scorers import AnaphoricityHead

_PENALTIES = (0.01, 0.03, 0.1, 0.3, 1.0)
_CLASS_WEIGHTS = {True: 1.4, False: 1.0}  # as in the network's loss


def svm_scores(features: Features, conjoined: bool, train: Split, split: Split, seed: int) -> list[float]:
    """Precision, recall and F1 of the anaphoric mentions. C is chosen on a fifth of the training mentions."""
    own = Features(feature for feature in features if isinstance(feature, MentionFeature))
    # The task is fitted only for its vocabulary.
    task = AnaphoricityTask(own + prefix(mention_type) if conjoined else own, AnaphoricityHead(1), epochs=1)
    task.fit(train.documents)
    tuning, held = (_matrix(task, side) for side in next(train.folds(5)))
    penalty = max(_PENALTIES, key=lambda penalty: _scores(penalty, tuning, held, seed)[2])
    return _scores(penalty, _matrix(task, train), _matrix(task, split), seed)


def _matrix(task: AnaphoricityTask, split: Split) -> tuple[csr_matrix, np.ndarray]:
    """A row of indicators for each mention, and whether it is anaphoric."""
    examples = task.examples(split.documents)
    ids = np.concatenate([example.choices.mentions for example in examples])
    rows, columns = np.nonzero(ids >= 0)
    shape = len(ids), len(task.feature_names()[0])
    indicators = csr_matrix((np.ones(len(rows)), (rows, ids[rows, columns])), shape)
    return indicators, np.concatenate([example.anaphoric for example in examples])


def _scores(
    penalty: float, train: tuple[csr_matrix, np.ndarray], test: tuple[csr_matrix, np.ndarray], seed: int
) -> list[float]:
    svm = LinearSVC(penalty="l1", dual=False, C=penalty, class_weight=_CLASS_WEIGHTS, tol=1e-3, random_state=seed)
    predicted = svm.fit(*train).predict(test[0])
    scores = precision_recall_fscore_support(test[1], predicted, average="binary", zero_division=0)
    return [100 * float(score) for score in scores[:3]]
