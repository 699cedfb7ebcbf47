"""Ready-made models, untrained. Each is a few lines of the public classes, to use or to copy and change."""

from corefkit.features import BASIC_PLUS, BERKELEY, LIMERIC, RICH, accessibility, pair_prefix
from corefkit.learners import MIRA, AdaGrad
from corefkit.mentions import Detector, SyntaxDetector
from corefkit.resolvers import Candidates, IncrementalResolver, MentionRanker, SoftmaxMargin
from corefkit.scorers import G1, G2, Linear
from corefkit.text import FrontEnd

__all__ = ["best", "g1", "g2", "limeric", "limeric_ar", "linear", "text"]


def linear(*, seed: int = 0) -> MentionRanker:
    """The Berkeley system: BASIC features conjoined with mention types, under the softmax-margin loss."""
    return MentionRanker(BERKELEY, Linear(), AdaGrad(0.1, l1=0.001), loss=SoftmaxMargin(), epochs=10, seed=seed)


def g1(*, seed: int = 0) -> MentionRanker:
    """Wiseman et al.'s best model, pre-trained."""
    return MentionRanker(BASIC_PLUS, G1(), AdaGrad(), epochs=14, seed=seed)


def g2(*, seed: int = 0) -> MentionRanker:
    """Wiseman et al.'s two-layer model, pre-trained."""
    return MentionRanker(BASIC_PLUS, G2(), AdaGrad(), epochs=6, seed=seed)


def limeric(*, seed: int = 0) -> IncrementalResolver:
    """Webster and Nothman's baseline: incremental, linear and trained with MIRA."""
    return IncrementalResolver(LIMERIC, Linear(), MIRA(), seed=seed)


def limeric_ar(*, seed: int = 0) -> IncrementalResolver:
    """Webster and Nothman's full model, with a further copy of each feature for each pair of accessibility ranks."""
    return IncrementalResolver(LIMERIC + pair_prefix(accessibility), Linear(), MIRA(), seed=seed)


def text(*, seed: int = 0) -> MentionRanker:
    """For plain text: a learned front end, and a small two-layer network over rich features. It needs only words."""
    network = G2(mention_units=48, pair_units=96, hidden_units=48, pretrain=False)
    return _rich_ranker(FrontEnd(), network, Candidates(50, open_class_recent=15), 6, seed)


def best(*, seed: int = 0) -> MentionRanker:
    """The most accurate, for input with trees or dependencies: ``text``'s design, larger, over extended mentions."""
    network = G2(mention_units=64, pair_units=192, hidden_units=96, pretrain=False)
    return _rich_ranker(SyntaxDetector(extended=True), network, Candidates(60, open_class_recent=20), 10, seed)


def _rich_ranker(detector: Detector, network: G2, candidates: Candidates, epochs: int, seed: int) -> MentionRanker:
    return MentionRanker(
        RICH,
        network,
        AdaGrad(average=True),
        loss=SoftmaxMargin(0.1, 2.0, 1.2, floor=0.02),
        detector=detector,
        candidates=candidates,
        clash_penalty=2.0,
        dropout=0.3,
        pairs_per_step=3000,
        epochs=epochs,
        held_out=0.04,
        epoch_tolerance=2.0,
        seed=seed,
    )
