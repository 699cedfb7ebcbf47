"""Wiseman et al.'s two subtasks, which can be trained and measured alone or used to start a network."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

import numpy as np

from corefkit.document import Document
from corefkit.evaluation import Score
from corefkit.features import Choices, Feature, Features, Sizes
from corefkit.learners import AdaGrad, Learner
from corefkit.mentions import Detector
from corefkit.resolvers._candidates import Candidates
from corefkit.resolvers._epochs import Epochs
from corefkit.resolvers._examples import Example, ranking_examples
from corefkit.resolvers._gold import require_coreference
from corefkit.resolvers._losses import SlackMargin, checked_scores
from corefkit.resolvers._model import Model
from corefkit.scorers import AnaphoricityHead, AntecedentHead, Scorer, Scores

_ANAPHORIC_COST = 1.4


class _Subtask(Model):
    _NAME: ClassVar[str]
    _MEASURE: ClassVar[str]

    def __init__(
        self,
        features: Features | Iterable[Feature],
        scorer: Scorer,
        learner: Learner | None,
        detector: Detector | None,
        epochs: int,
        held_out: float,
        seed: int,
    ) -> None:
        learner = learner or AdaGrad(0.1, upper_rate=0.1, l1=1e-5)
        super().__init__(features, scorer, learner, detector, epochs, held_out, seed)
        self._refuse_unsound_learner(SlackMargin())
        self._refuse_entity_features()

    def fit(
        self, documents: Iterable[Document], dev: Iterable[Document] | None = None, *, progress: bool = False
    ) -> Self:
        """Train afresh, keeping the epoch that is best on ``dev``, or else on a held-out share of the documents."""
        ordered, trained_on = self._split(documents, dev is not None)
        vocabulary = self._empty_vocabulary()
        corpus = self._training_corpus(ordered, vocabulary, progress)
        examples = ranking_examples(corpus.encoder, Candidates(), corpus.gold)
        self._vocabulary = vocabulary
        cut = sum(example.choices._first < corpus.encoder.mentions.document_starts[trained_on] for example in examples)
        self._train(examples[:cut], examples[cut:] if dev is None else self.examples(dev), vocabulary.sizes, progress)
        return self

    def examples(self, documents: Iterable[Document]) -> list[Example]:
        """Annotated documents as feature ids and labels, for studying features or for training with another library."""
        listed = list(documents)
        require_coreference(listed, "measure on")
        corpus = self._unseen_corpus(listed, self._trained_vocabulary())
        return ranking_examples(corpus.encoder, Candidates(), corpus.gold)

    def _train(self, examples: Sequence[Example], held: Sequence[Example], sizes: Sizes, progress: bool) -> None:
        self.scorer.initialize(sizes, np.random.default_rng([self.seed, 3]))
        epochs = Epochs(self.scorer, self.learner, sizes, self.seed, self._NAME, self._MEASURE, progress)
        epochs.run(self.epochs, examples, self._learn_from, (lambda: self._figure(held)) if held else None)

    def _learn_from(self, example: Example, rng: np.random.Generator) -> float:
        raise NotImplementedError

    def _figure(self, examples: Sequence[Example]) -> float:
        raise NotImplementedError


class AnaphoricityTask(_Subtask):
    """Says from a mention's own features whether it has an antecedent, by a hinge loss that weighs those that do 1.4.

    It uses only the scorer's "new" scores; at or below zero means anaphoric. The defaults are the paper's.
    """

    _NAME, _MEASURE = "anaphoricity", "F1"

    def __init__(
        self,
        features: Features | Iterable[Feature],
        scorer: Scorer | None = None,
        learner: Learner | None = None,
        *,
        detector: Detector | None = None,
        epochs: int = 9,
        held_out: float = 0.08,
        seed: int = 0,
    ) -> None:
        super().__init__(features, scorer or AnaphoricityHead(), learner, detector, epochs, held_out, seed)

    def measure(self, documents: Iterable[Document]) -> Score:
        """Precision, recall and F1 of the anaphoric mentions, among those detected."""
        return self._score(self.examples(documents))

    def _margins(self, example: Example) -> tuple[Choices, np.ndarray]:
        alone = example.choices._without_pairs()
        return alone, -checked_scores(self.scorer.score(alone), alone.starts).new

    def _learn_from(self, example: Example, rng: np.random.Generator) -> float:
        alone, margins = self._margins(example)
        sign, cost = np.where(example.anaphoric, 1, -1), np.where(example.anaphoric, _ANAPHORIC_COST, 1)
        # A mention without candidates has nothing to decide.
        losses = cost * np.maximum(0, 1 - sign * margins) * (np.diff(example.choices.starts) > 0)
        slopes = Scores(np.empty(0, np.float32), (sign * cost * (losses > 0)).astype(np.float32))
        self.learner.step(self.scorer.gradient(alone, slopes), float(losses.sum()))
        return float(losses.sum())

    def _score(self, examples: Sequence[Example]) -> Score:
        said = np.concatenate([self._margins(example)[1] >= 0 for example in examples])
        truth = np.concatenate([example.anaphoric for example in examples])
        both, true, claimed = int((said & truth).sum()), int(truth.sum()), int(said.sum())
        recall, precision, f1 = (100 * both / max(total, 1) for total in (true, claimed, (true + claimed) / 2))
        return Score(recall, precision, f1, (both, true, both, claimed))

    def _figure(self, examples: Sequence[Example]) -> float:
        return self._score(examples).f1


class AntecedentTask(_Subtask):
    """Ranks the candidates of the mentions that are known to be anaphoric, by the margin loss with every cost 1.

    It uses only the scorer's link scores. The defaults are the paper's.
    """

    _NAME, _MEASURE = "antecedents", "accuracy"

    def __init__(
        self,
        features: Features | Iterable[Feature],
        scorer: Scorer | None = None,
        learner: Learner | None = None,
        *,
        detector: Detector | None = None,
        epochs: int = 3,
        held_out: float = 0.08,
        seed: int = 0,
    ) -> None:
        super().__init__(features, scorer or AntecedentHead(), learner, detector, epochs, held_out, seed)

    def measure(self, documents: Iterable[Document]) -> float:
        """The percentage of anaphoric mentions whose best candidate is right."""
        return self._figure(self.examples(documents))

    def _ranked(self, example: Example) -> tuple[Choices, Scores, np.ndarray]:
        choices = example.choices._keep_pairs(example.anaphoric)
        link = checked_scores(self.scorer.score(choices), choices.starts).link
        correct = example.correct[np.repeat(example.anaphoric, np.diff(example.choices.starts))]
        return choices, Scores(link, np.full(len(choices.mentions), -np.inf, np.float32)), correct

    def _learn_from(self, example: Example, rng: np.random.Generator) -> float:
        choices, scores, correct = self._ranked(example)
        loss, slopes = SlackMargin(1, 1, 1)(scores, choices.starts, correct)
        self.learner.step(self.scorer.gradient(choices, slopes), loss)
        return loss

    def _figure(self, examples: Sequence[Example]) -> float:
        outcomes = []
        for example in examples:
            choices, scores, correct = self._ranked(example)
            for row in np.flatnonzero(example.anaphoric):
                first, last = choices.starts[row : row + 2]
                outcomes.append(correct[first + np.argmax(scores.link[first:last])])
        return 100 * float(np.mean(outcomes)) if outcomes else 0.0
