"""Features of a mention and the whole entity that a candidate belongs to."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from corefkit.features._columns import ValueTables
from corefkit.features._mention import MentionFeature
from corefkit.features._pair import PairFeature, call_name
from corefkit.features._terms import Bins, GivenTerm, PythonTerm
from corefkit.mentions import Mention

COUNTS = ("size", "depth")
"""The first rows of the entity kernel's descriptions."""


class EntityTerm(GivenTerm):
    """A term that needs to know the entities built so far."""


@dataclass(frozen=True)
class EntityCount(EntityTerm):
    _kind = "entity_count"
    count: str
    bins: Bins

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return self.bins.labels()


@dataclass(frozen=True)
class AnyMember(EntityTerm):
    _kind = "any_member"
    mine: MentionFeature
    theirs: MentionFeature


@dataclass(frozen=True)
class Agrees(EntityTerm):
    _kind = "agrees"
    feature: MentionFeature
    unknown: tuple[str | int | None, ...]

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return ("unknown", "conflict", "some", "all")


class PythonEntityTerm(PythonTerm, EntityTerm):
    """A user's function of a mention and an entity's mentions."""

    _kind = "entity"


def any_member(feature: MentionFeature, member: MentionFeature | None = None) -> PairFeature:
    """Whether any of the entity's mentions has this one's value. ``member`` names another feature of theirs."""
    return PairFeature(call_name("any_member", feature, member), (AnyMember(feature, member or feature),))


def agrees(feature: MentionFeature, unknown: Sequence[str | int] = ("unknown", "O")) -> PairFeature:
    """Whether all, some or none of the entity's known values are this mention's. For features of up to 64 values."""
    return PairFeature(call_name("agrees", feature), (Agrees(feature, tuple(unknown)),))


def _count(count: str, *edges: int) -> PairFeature:
    return PairFeature(f"entity_{count}", (EntityCount(count, Bins(edges)),))


entity_size = _count("size", 0, 2, 3, 4, 6, 10, 20)
entity_depth = _count("depth", 0, 1, 2, 3, 4, 5, 6, 8, 11, 16, 24, 40, 64)

_EntityFunction = Callable[[Mention, Sequence[Mention]], Hashable]


@overload
def entity(function: _EntityFunction, *, name: str | None = None, version: int = 1) -> PairFeature: ...
@overload
def entity(*, name: str | None = None, version: int = 1) -> Callable[[_EntityFunction], PairFeature]: ...
def entity(function: _EntityFunction | None = None, *, name: str | None = None, version: int = 1) -> Any:
    """Make a feature of a function of a mention and an entity's mentions so far, in order; used as a decorator.

    Python runs for every mention and live entity, in every epoch, so prefer :func:`any_member` and :func:`agrees` where
    they can say the same. ``name`` and ``version`` are as for :func:`mention`.
    """
    if function is None:
        return lambda function: entity(function, name=name, version=version)
    term = PythonEntityTerm(function, name, version)
    return PairFeature(term.label, (term,))
