"""Decides which unlinked mentions to keep, for schemes that mark singletons."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corefkit.document import Document
from corefkit.learners import AdaGrad
from corefkit.scorers import Rows
from corefkit.scorers._layers import summed
from corefkit_ext.layers import scatter_rows

# Corpora that leave singletons out still have a stray few.
_MARKING_SHARE = 0.15
_EPOCHS, _BATCH = 6, 64


def marks_singletons(documents: Sequence[Document]) -> bool:
    sizes = [len(set(cluster)) for document in documents for cluster in document.clusters or ()]
    return sizes.count(1) > _MARKING_SHARE * len(sizes)


def fit_singleton_weights(ids: NDArray[np.int32], marked: NDArray[np.bool_], size: int) -> NDArray[np.float32]:
    """Logistic regression, from mention feature ids to whether the annotators marked the mention."""
    weights = np.zeros((size, 1), np.float32)
    learner = AdaGrad(0.2, l1=1e-3)
    learner.start({"weights": weights})
    rng = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for rows in np.array_split(rng.permutation(len(ids)), len(ids) // _BATCH + 1):
            slopes = 0.5 + 0.5 * np.tanh(summed(weights, ids[rows]) / 2) - marked[rows, None]
            learner.step({"weights": Rows(*scatter_rows(ids[rows], slopes.astype(np.float32)))}, 0.0)
    return weights


def worth_keeping(weights: NDArray[np.float32], ids: NDArray[np.int32]) -> NDArray[np.bool_]:
    return summed(weights, ids)[:, 0] > 0
