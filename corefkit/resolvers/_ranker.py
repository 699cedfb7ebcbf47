"""The mention ranker."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from corefkit._threads import spread
from corefkit.errors import SettingsError
from corefkit.features import Choices, Feature, Features
from corefkit.features._encoder import Encoder
from corefkit.learners import Learner
from corefkit.mentions import Detector, Mentions
from corefkit.resolvers._candidates import CandidateLists, Candidates
from corefkit.resolvers._clashes import clashes
from corefkit.resolvers._examples import Example, ranking_examples
from corefkit.resolvers._losses import Loss, SlackMargin, checked_scores
from corefkit.resolvers._model import Corpus
from corefkit.resolvers._resolver import Resolver
from corefkit.resolvers._subtasks import AnaphoricityTask, AntecedentTask
from corefkit.scorers import AnaphoricityHead, AntecedentHead, Scorer, Scores
from corefkit.scorers._networks import Network
from corefkit_ext.decoding import Decoder

_PAIRS_A_BLOCK = 50_000


class MentionRanker(Resolver):
    """Links each mention to its best-scoring antecedent, or to none.

    Args:
        features: What the scorer sees of mentions and pairs.
        scorer: The scoring function.
        learner: The update rule.
        loss: By default :class:`~corefkit.resolvers.SlackMargin`, with Wiseman et al.'s costs.
        detector: What finds the mentions; by default :class:`~corefkit.mentions.SyntaxDetector`.
        candidates: Which earlier mentions are considered.
        clash_penalty: What a link loses from its score if the antecedent's entity, as decoded so far, has another
            gender or number than the mention, or holds the mention's possessor or the subject of its verb.
        dropout: The share of mention features hidden at random in each training step.
        pairs_per_step: About how many pairs make one training step. Left out, a step is one document.
        epochs: The passes over the training documents.
        held_out: The share of the documents on which the epoch is chosen, when ``fit`` is given no ``dev``.
        epoch_tolerance: How many points below the best held-out score a later epoch may be and still be kept. On a
            few documents, small differences are chance.
        threshold: The confidence that a link needs. Left out, a link need only outscore "new".
        seed: The same seed gives the same model.
    """

    def __init__(
        self,
        features: Features | Iterable[Feature],
        scorer: Scorer,
        learner: Learner,
        *,
        loss: Loss | None = None,
        detector: Detector | None = None,
        candidates: Candidates | None = None,
        clash_penalty: float = 0.0,
        dropout: float = 0.0,
        pairs_per_step: int | None = None,
        epochs: int = 14,
        held_out: float = 0.08,
        epoch_tolerance: float = 0.0,
        threshold: float | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(features, scorer, learner, loss or SlackMargin(), detector, epochs, held_out, threshold, seed)
        self.candidates = candidates or Candidates()
        self.clash_penalty = clash_penalty
        self.dropout = dropout
        self.pairs_per_step = pairs_per_step
        self.epoch_tolerance = epoch_tolerance
        if not 0 <= epoch_tolerance <= 100:
            raise SettingsError(f"epoch_tolerance must lie between 0 and 100, not {epoch_tolerance}")
        if pairs_per_step is not None and pairs_per_step < 1:
            raise SettingsError(f"pairs_per_step must be 1 or more, not {pairs_per_step}")
        if not 0 <= clash_penalty <= 1000:
            raise SettingsError(f"clash_penalty must lie between 0 and 1000, not {clash_penalty}")
        if not 0 <= dropout < 1:
            raise SettingsError(f"dropout must be at least 0 and below 1, not {dropout}")
        self._refuse_entity_features()

    def _scored(self, choices: Choices) -> tuple[Choices, Scores]:
        return choices, checked_scores(self.scorer.score(choices), choices.starts)

    def _epoch_tolerance(self) -> float:
        return self.epoch_tolerance

    def _decoder(self, mentions: Mentions, temperature: float) -> Decoder:
        penalty = self.clash_penalty
        return Decoder(len(mentions), temperature, clashes(mentions, penalty) if penalty else None)

    def _decode(self, encoder: Encoder, first: int, decoder: Decoder) -> None:
        lists = CandidateLists(self.candidates, encoder.mentions)

        def score_block(bounds: tuple[int, int]) -> tuple[Choices, Scores]:
            return self._scored(encoder.encode(encoder.runs(bounds[0], *lists.of(*bounds))))

        _follow(spread(score_block, lists.blocks(first, len(encoder.mentions), _PAIRS_A_BLOCK)), decoder)

    def _prepare(self, corpus: Corpus, first_held_out: int) -> tuple[list[Example], "_Encoded"]:
        examples = ranking_examples(corpus.encoder, self.candidates, corpus.gold, self.pairs_per_step, first_held_out)
        cut = sum(example.choices._first < first_held_out for example in examples)
        return examples[:cut], _Encoded(self, examples[cut:])

    def _prepare_dev(self, corpus: Corpus) -> "_Encoded":
        return self._prepare(corpus, 0)[1]

    def _pretrain(
        self, examples: Sequence[Example], decode_held_out: Callable[[Decoder], None], progress: bool
    ) -> None:
        network = self.scorer
        if isinstance(network, Network) and network.pretrain and isinstance(decode_held_out, _Encoded):
            heads = AnaphoricityHead(network.mention_units), AntecedentHead(network.pair_units)
            for task, head in zip((AnaphoricityTask, AntecedentTask), heads, strict=True):
                subtask = task(self.features, head, seed=self.seed)
                subtask._train(examples, decode_held_out.examples, network._sizes, progress)
            network._start_from(*heads)

    def _learn_from(self, example: Example, rng: np.random.Generator) -> float:
        choices = example.choices._drop_features(self.dropout, rng) if self.dropout else example.choices
        loss, slopes = self.loss(self.scorer.score(choices), choices.starts, example.correct)
        self.learner.step(self.scorer.gradient(choices, slopes), loss)
        return loss


@dataclass
class _Encoded:
    """Held-out examples, encoded once and scored after every epoch."""

    ranker: MentionRanker
    examples: list[Example]

    def __call__(self, decoder: Decoder) -> None:
        _follow((self.ranker._scored(example.choices) for example in self.examples), decoder)


def _follow(scored: Iterable[tuple[Choices, Scores]], decoder: Decoder) -> None:
    for choices, scores in scored:
        decoder.decode(choices._first, choices.starts, choices._candidate_rows(), *scores)
