"""Ready-made models, untrained. Each is a few lines of the public classes, to use or to copy and change."""

from corefkit.features import BASIC_PLUS, BERKELEY, LIMERIC, RICH, accessibility, pair_prefix
from corefkit.learners import MIRA, AdaGrad
from corefkit.mentions import Detector, SyntaxDetector
from corefkit.resolvers import Candidates, IncrementalResolver, MentionRanker, SoftmaxMargin
from corefkit.scorers import G1, G2, Linear
from corefkit.text import CombinedDetector, FrontEnd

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


def _beyond_the_papers(detector: Detector, seed: int) -> MentionRanker:
    return MentionRanker(
        RICH,
        G2(mention_units=64, pair_units=128, hidden_units=64, pretrain=False),
        AdaGrad(average=True),
        loss=SoftmaxMargin(0.1, 2.0, 0.5, floor=0.02),
        detector=detector,
        candidates=Candidates(60, 3),
        dropout=0.3,
        epochs=8,
        held_out=0.05,
        seed=seed,
    )


def text(*, seed: int = 0) -> MentionRanker:
    """For plain text: a learned front end and a small network over rich features. It needs only words to predict."""
    return _beyond_the_papers(FrontEnd(), seed)


def best(*, seed: int = 0) -> MentionRanker:
    """The most accurate, for input with trees or dependencies: ``text``'s network over parsed and learned mentions."""
    return _beyond_the_papers(CombinedDetector(SyntaxDetector(extended=True), FrontEnd()), seed)
