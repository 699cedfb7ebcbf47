"""Features of a mention and a candidate antecedent, and the combinators that describe them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, overload

from corefkit.errors import SettingsError
from corefkit.features import _terms
from corefkit.features._feature import Feature
from corefkit.features._mention import MentionFeature
from corefkit.mentions import Mention

MAX_TERMS = 16


@dataclass(frozen=True, repr=False)
class PairFeature(Feature):
    """One value, or none, for each link. Made by the combinators; ``a * b`` joins two into one."""

    _kind = "pair_feature"
    label: str
    terms: tuple[_terms.Term, ...]
    min_count: int = 1

    def __post_init__(self) -> None:
        if not 0 < len(self.terms) <= MAX_TERMS or not all(isinstance(term, _terms.Term) for term in self.terms):
            raise SettingsError(f"a pair feature joins between 1 and {MAX_TERMS} terms")

    @property
    def name(self) -> str:
        return self.label

    def named(self, name: str) -> "PairFeature":
        """The same feature under another name."""
        return replace(self, label=name)

    def backoff(self, min_count: int) -> "PairFeature":
        """This feature, with one shared value for all those that fewer than ``min_count`` training pairs have."""
        return replace(self, min_count=min_count)

    def when(self, *, anaphor: MentionFeature | None = None, antecedent: MentionFeature | None = None) -> "PairFeature":
        """This feature where the given conditions are true, and no value elsewhere."""
        feature = self
        for side, condition in (("anaphor", anaphor), ("antecedent", antecedent)):
            if condition is not None:
                gate = _terms.Gate(_checked(condition), side == "antecedent")
                label = f"{feature.label}[{side}.{condition.name}]"
                feature = replace(feature, label=label, terms=(gate, *feature.terms))
        return feature

    def __mul__(self, other: "PairFeature") -> "PairFeature":
        if not isinstance(other, PairFeature):
            return NotImplemented
        return PairFeature(
            f"{self.label}*{other.label}", self.terms + other.terms, max(self.min_count, other.min_count)
        )


def _checked(feature: MentionFeature) -> MentionFeature:
    if not isinstance(feature, MentionFeature):
        raise SettingsError(f"{feature!r} is not a mention feature: decorate it with @corefkit.features.mention")
    return feature


def call_name(combinator: str, *features: MentionFeature | None) -> str:
    return f"{combinator}({', '.join(_checked(feature).name for feature in features if feature is not None)})"


def of_anaphor(feature: MentionFeature) -> PairFeature:
    """The value of the mention being resolved, for joining with other pair features."""
    return PairFeature(call_name("of_anaphor", feature), (_terms.Value(feature, False),))


def of_antecedent(feature: MentionFeature) -> PairFeature:
    """The value of the candidate antecedent, for joining with other pair features."""
    return PairFeature(call_name("of_antecedent", feature), (_terms.Value(feature, True),))


def cross(feature: MentionFeature, antecedent: MentionFeature | None = None) -> PairFeature:
    """Both mentions' values together. ``antecedent`` names another feature to take from the candidate."""
    name = call_name("cross", feature, antecedent)
    return (of_anaphor(feature) * of_antecedent(antecedent or feature)).named(name)


def same(feature: MentionFeature, antecedent: MentionFeature | None = None) -> PairFeature:
    """Whether both mentions have one value. ``antecedent`` names another feature to take from the candidate."""
    return PairFeature(call_name("same", feature, antecedent), (_terms.Same(feature, antecedent or feature),))


def match_rank(feature: MentionFeature, cap: int = 3) -> PairFeature:
    """Whether the candidate is the closest mention with the same value, the second closest, and so on up to ``cap``."""
    return PairFeature(call_name("match_rank", feature), (_terms.MatchRank(feature, cap),))


def distance(position: MentionFeature, bins: Sequence[int] = tuple(range(11))) -> PairFeature:
    """The absolute difference of a whole-number feature. ``bins`` gives the start of each range, rising from 0."""
    return PairFeature(call_name("distance", position), (_terms.Distance(position, _terms.Bins(tuple(bins))),))


def contains(outer: MentionFeature, inner: MentionFeature | None = None, *, reverse: bool = False) -> PairFeature:
    """Whether the anaphor's ``outer`` string contains the candidate's ``inner``; with ``reverse``, the other way."""
    name = call_name("is_contained" if reverse else "contains", outer, inner)
    return PairFeature(name, (_terms.Contains(outer, inner or outer, reverse),))


_PairFunction = Callable[[Mention, Mention], Hashable]


@overload
def pair(function: _PairFunction, *, name: str | None = None, version: int = 1) -> PairFeature: ...
@overload
def pair(*, name: str | None = None, version: int = 1) -> Callable[[_PairFunction], PairFeature]: ...
def pair(function: _PairFunction | None = None, *, name: str | None = None, version: int = 1) -> Any:
    """Make a feature of a function of an anaphor and a candidate antecedent; used as a decorator.

    This is the slow way: Python runs for every pair, once in the whole of a mention ranker's training. Prefer the
    combinators where they can say the same. ``name`` and ``version`` are as for :func:`mention`.
    """
    if function is None:
        return lambda function: pair(function, name=name, version=version)
    term = _terms.PythonTerm(function, name, version)
    return PairFeature(term.label, (term,))
