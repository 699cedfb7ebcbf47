"""Ready-made models, untrained. Each is a few lines of the public classes, to use or to copy and change."""

from corefkit.features import BASIC_PLUS, BERKELEY, LIMERIC, accessibility, pair_prefix
from corefkit.learners import MIRA, AdaGrad
from corefkit.resolvers import IncrementalResolver, MentionRanker, SoftmaxMargin
from corefkit.scorers import G1, G2, Linear

__all__ = ["g1", "g2", "limeric", "limeric_ar", "linear"]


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
