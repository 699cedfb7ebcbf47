"""The incremental, entity-level resolver."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import numpy as np

from corefkit.errors import SettingsError
from corefkit.features import Feature, Features
from corefkit.features._choices import Runs
from corefkit.features._counting import count_pairs
from corefkit.features._encoder import Encoder
from corefkit.learners import Learner
from corefkit.mentions import Detector
from corefkit.resolvers._losses import Loss, OneBestMargin, checked_scores
from corefkit.resolvers._model import Corpus
from corefkit.resolvers._resolver import Resolver
from corefkit.scorers import Scorer
from corefkit_ext.decoding import Decoder

_Passage = tuple[Corpus, int, int]
"""The mentions of one training document."""

_MENTIONS_COUNTED_AT_ONCE = 500


class IncrementalResolver(Resolver):
    """Reads mentions left to right, and either *shifts* each as a new entity or *reduces* it into a live one.

    An entity is scored by pair features against its closest mention and by entity features. Shifting is scored by the
    same model, so anaphoricity is learned jointly. Training takes one mention a step.

    Args:
        max_entities: How many entities stay live. When the list is full, the one that has gone longest unmentioned is
            retired, with more patience for large entities and for names.
        history: The entities that training builds as it goes: ``"gold"`` follows the right decisions, and ``"own"``
            the model's, as prediction does.
        loss: By default :class:`~corefkit.resolvers.OneBestMargin`.

    The other arguments are those of :class:`MentionRanker`.
    """

    def __init__(
        self,
        features: Features | Iterable[Feature],
        scorer: Scorer,
        learner: Learner,
        *,
        loss: Loss | None = None,
        detector: Detector | None = None,
        max_entities: int = 100,
        history: str = "gold",
        epochs: int = 5,
        held_out: float = 0.08,
        threshold: float | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(
            features, scorer, learner, loss or OneBestMargin(), detector, epochs, held_out, threshold, seed
        )
        self.max_entities = max_entities
        self.history = history
        if not (isinstance(max_entities, int) and 1 <= max_entities <= 1_000_000):
            raise SettingsError(f"max_entities must lie between 1 and 1,000,000, not {max_entities!r}")
        if history not in ("gold", "own"):
            raise SettingsError(f"history must be 'gold' or 'own', not {history!r}")

    def _decode(self, encoder: Encoder, first: int, decoder: Decoder) -> None:
        entities = encoder.start_history(self.max_entities)
        for mention in range(first, len(encoder.mentions)):
            runs = encoder.step(mention, entities)
            scores = checked_scores(self.scorer.score(encoder.encode(runs)), runs.starts)
            entities.add(mention, decoder.decode(mention, runs.starts, runs.candidates, *scores))

    def _prepare(self, corpus: Corpus, first_held_out: int) -> tuple[list[_Passage], Callable[[Decoder], None]]:
        count_pairs(corpus.encoder, self._gold_runs(corpus))
        bounds = pairwise(corpus.encoder.mentions.document_starts.tolist())
        passages = [(corpus, first, last) for first, last in bounds if first < first_held_out]
        return passages, lambda decoder: self._decode(corpus.encoder, first_held_out, decoder)

    def _gold_runs(self, corpus: Corpus) -> Iterator[Runs]:
        """Every mention against the entities that the right decisions leave live."""
        encoder, antecedents = corpus.encoder, corpus.gold.antecedents
        listing, describing = encoder.start_history(self.max_entities), encoder.start_history(self.max_entities)
        for first in range(0, len(antecedents), _MENTIONS_COUNTED_AT_ONCE):
            lists = []
            for mention in range(first, min(first + _MENTIONS_COUNTED_AT_ONCE, len(antecedents))):
                lists.append(listing.candidates())
                listing.add(mention, antecedents[mention])
            starts = np.cumsum([0, *map(len, lists)], dtype=np.int64)
            yield encoder.runs(first, starts, np.concatenate(lists), (describing, antecedents))

    def _learn_from(self, example: _Passage, rng: np.random.Generator) -> float:
        (_, encoder, gold), first, last = example
        entities, total = encoder.start_history(self.max_entities), 0.0
        # What each entity stands for, filed under its latest mention: the gold entities of all of its members.
        stands_for = gold.entity
        for mention in range(first, last):
            runs = encoder.step(mention, entities)
            choices = encoder.encode(runs)
            scores = checked_scores(self.scorer.score(choices), runs.starts)
            correct = stands_for.take(runs.candidates) == stands_for[mention]
            if gold.labelled[mention]:
                loss, slopes = self.loss(scores, runs.starts, correct)
                self.learner.step(self.scorer.gradient(choices, slopes) if loss else {}, loss)
                total += loss
            antecedent = -1
            if len(correct):
                best = correct.argmax() if self.history == "gold" else scores.link.argmax()
                if correct[best] if self.history == "gold" else scores.link[best] >= scores.new[0]:
                    antecedent = runs.candidates[best]
            entities.add(mention, antecedent)
        return total
