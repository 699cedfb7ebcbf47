"""What resolvers and the two subtasks share: their parts, their data and their vocabulary."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from corefkit._component import Component
from corefkit.document import Document
from corefkit.errors import SettingsError, TrainingError
from corefkit.features import Feature, Features, Sizes
from corefkit.features._encoder import Encoder
from corefkit.features._entity import EntityTerm
from corefkit.features._pair import PairFeature
from corefkit.features._prefix import spell_out_prefixes
from corefkit.features._vocabulary import Vocabulary
from corefkit.learners import Learner
from corefkit.mentions import Detector, SyntaxDetector
from corefkit.resolvers._epochs import reset
from corefkit.resolvers._gold import Gold, require_coreference
from corefkit.resolvers._inputs import without_gold
from corefkit.resolvers._losses import Loss
from corefkit.scorers import Linear, Scorer

_FEWEST_DOCUMENTS_TO_HOLD_OUT = 25


class Corpus(NamedTuple):
    """Annotated documents with their mentions and labels."""

    documents: list[Document]
    encoder: Encoder
    gold: Gold


class Model(Component):
    """Features, a scorer and a learner, over the mentions that a detector finds."""

    def __init__(
        self,
        features: Features | Iterable[Feature],
        scorer: Scorer,
        learner: Learner,
        detector: Detector | None,
        epochs: int,
        held_out: float,
        seed: int,
    ) -> None:
        self.features = Features(features)
        self.scorer = scorer
        self.learner = learner
        self.detector = SyntaxDetector() if detector is None else detector
        self.epochs = epochs
        self.held_out = held_out
        self.seed = seed
        self._vocabulary: Vocabulary | None = None
        for part, base in ((scorer, Scorer), (learner, Learner), (self.detector, Detector)):
            if not isinstance(part, base):
                raise SettingsError(
                    f"{part!r} is not an instance of {base.__module__.rpartition('.')[0]}.{base.__name__}"
                )
        if not len(self.features):
            raise SettingsError("a model needs at least one feature")
        if epochs < 1 or seed < 0 or not 0 <= held_out < 1:
            raise SettingsError("epochs must be 1 or more, the seed 0 or more, and held_out at least 0 and below 1")
        self._empty_vocabulary()  # refuses prefixes that the scorer cannot take

    def feature_names(self) -> tuple[list[str], list[str]]:
        """The name of each mention feature id, and of each pair feature id."""
        vocabulary = self._trained_vocabulary()
        mention, pair = vocabulary.mention_names(), vocabulary.pair_names()
        return [mention[id] for id in range(len(mention))], [pair[id] for id in range(len(pair))]

    def _refuse_unsound_learner(self, loss: Loss) -> None:
        learner = type(self.learner).__name__
        if self.learner.needs_linear_margin and not self.scorer.linear:
            raise SettingsError(
                f"{learner} sizes its steps on the assumption that scores are linear in the weights, which those of "
                f"{type(self.scorer).__name__} are not: use Linear, or AdaGrad"
            )
        if self.learner.needs_linear_margin and not loss.piecewise_linear:
            raise SettingsError(
                f"{learner} corrects margin violations, and {type(loss).__name__} has no margin to restore: "
                "use SlackMargin or OneBestMargin, or AdaGrad"
            )

    def _refuse_entity_features(self) -> None:
        for feature in self.features:
            if isinstance(feature, PairFeature) and any(isinstance(term, EntityTerm) for term in feature.terms):
                raise SettingsError(
                    f"{feature.name} describes entities, which {type(self).__name__} does not build as it goes: "
                    "use IncrementalResolver"
                )

    def _empty_vocabulary(self) -> Vocabulary:
        return Vocabulary(self.features if isinstance(self.scorer, Linear) else spell_out_prefixes(self.features))

    def _trained_vocabulary(self) -> Vocabulary:
        if self._vocabulary is None:
            raise TrainingError(f"this {type(self).__name__} has not been trained: call fit, or corefkit.load")
        return self._vocabulary

    def _split(self, documents: Iterable[Document], has_dev: bool) -> tuple[list[Document], int]:
        """The documents with the held-out ones last, and how many are trained on. One id stays on one side."""
        documents = list(documents)
        require_coreference(documents, "train on")
        ids = list(dict.fromkeys(document.id for document in documents))
        if has_dev or len(ids) < _FEWEST_DOCUMENTS_TO_HOLD_OUT:
            return documents, len(documents)
        chosen = np.random.default_rng([self.seed, 0]).permutation(len(ids))[: int(self.held_out * len(ids))]
        held = {ids[k] for k in chosen}
        kept = [document for document in documents if document.id not in held]
        return kept + [document for document in documents if document.id in held], len(kept)

    def _training_corpus(self, documents: list[Document], vocabulary: Vocabulary, progress: bool) -> Corpus:
        mentions = self.detector.fit_detect(documents, seed=self.seed, progress=progress)
        gold = Gold.of(mentions, documents)
        if not gold.anaphoric.any():
            raise TrainingError("no two mentions of any gold entity were detected, so there is nothing to learn from")
        return Corpus(documents, Encoder(vocabulary, mentions, learning=True), gold)

    def _unseen_corpus(self, documents: list[Document], vocabulary: Vocabulary) -> Corpus:
        mentions = self.detector.detect([without_gold(document) for document in documents])
        return Corpus(documents, Encoder(vocabulary, mentions), Gold.of(mentions, documents))

    def _start_weights(self, sizes: Sizes) -> None:
        """Random weights, or for a model that has been trained its own, with room for the new features."""
        if self._vocabulary is None:
            self.scorer.initialize(sizes, np.random.default_rng([self.seed, 2]))
        else:
            reset(self.scorer, sizes, self.scorer.state())
