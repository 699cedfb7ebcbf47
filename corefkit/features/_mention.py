"""Features of one mention, and the ways to derive one from another."""

import json
import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from corefkit.features._columns import Columns
from corefkit.features._feature import Feature, Function, plain, spelled
from corefkit.mentions import Mention, Mentions
from corefkit.mentions._column import Column


class MentionFeature(Feature):
    """One value, or none, for each mention. ``a * b`` joins two into one.

    In a set of features it describes the mention being resolved and, separately, each candidate antecedent.
    """

    def _compute(self, columns: Columns) -> Column:
        """The values over a table."""
        raise NotImplementedError

    @property
    def _table_name(self) -> str:
        """What its values are filed under. The name is not enough: a back-off has its feature's name."""
        if "_table" not in self.__dict__:
            self.__dict__["_table"] = f"{self.name}#{zlib.crc32(json.dumps(self._describe()).encode()):08x}"
        return self.__dict__["_table"]

    def backoff(
        self, fallback: "MentionFeature", min_count: int = 20, *, counted: "MentionFeature | None" = None
    ) -> "MentionFeature":
        """This feature, with ``fallback`` in place of values seen fewer than ``min_count`` times in training.

        If ``counted`` is given, only the mentions for which it is true are counted. The name stays the same.
        """
        return Backoff(self, fallback, min_count, counted)

    def when(self, condition: "MentionFeature") -> "MentionFeature":
        """This feature where ``condition`` is true, and no value elsewhere."""
        return When(self, condition)

    def among(self, *values: str | int) -> "MentionFeature":
        """Whether the value is one of ``values``."""
        return Among(self, values)

    def __mul__(self, other: "MentionFeature") -> "MentionFeature":
        return Joined(self, other) if isinstance(other, MentionFeature) else NotImplemented


def truth(column: Column) -> NDArray[np.bool_]:
    return column.test(bool)


class PythonMentionFeature(Function, MentionFeature):
    """A user's function of one mention."""

    _kind = "mention"

    @property
    def name(self) -> str:
        return self.label

    def _compute(self, columns: Columns) -> Column:
        return Column.of([plain(self.function(view)) for view in columns.views()])


class TableFeature(PythonMentionFeature):
    """A built-in function of a whole table, giving a column or an array of whole numbers or truth values."""

    _kind = "builtin"

    def _compute(self, columns: Columns) -> Column:
        values = self.function(columns.mentions)
        if isinstance(values, Column):
            return values
        return Column.of_flags(values) if values.dtype == np.bool_ else Column.of_integers(values)


def builtin(function: Callable[[Mentions], Column | NDArray[Any]]) -> MentionFeature:
    return TableFeature(function)


@dataclass(frozen=True, repr=False)
class Backoff(MentionFeature):
    _kind = "backoff"
    feature: MentionFeature
    fallback: MentionFeature
    min_count: int
    counted: MentionFeature | None

    @property
    def name(self) -> str:
        return self.feature.name

    def _compute(self, columns: Columns) -> Column:
        column, frequent = columns[self.feature], f"frequent in {self._table_name}"
        if columns.learning:
            counted = column if self.counted is None else column.where(truth(columns[self.counted]))
            counts = np.bincount(counted.codes + 1, minlength=len(column.values) + 1)[1:]
            columns.number(frequent, Column(np.flatnonzero(counts >= self.min_count), column.values))
        keep = column.isin(columns.tables.get(frequent, {})) | (column.codes < 0)
        return column.where(keep, columns[self.fallback].map("<{}>".format))


@dataclass(frozen=True, repr=False)
class When(MentionFeature):
    _kind = "when"
    feature: MentionFeature
    condition: MentionFeature

    @property
    def name(self) -> str:
        return f"{self.feature.name}[{self.condition.name}]"

    def _compute(self, columns: Columns) -> Column:
        return columns[self.feature].where(truth(columns[self.condition]))


@dataclass(frozen=True, repr=False)
class Among(MentionFeature):
    _kind = "among"
    feature: MentionFeature
    values: tuple[str | int | None, ...]

    @property
    def name(self) -> str:
        return f"{self.feature.name}:{'|'.join(map(spelled, self.values))}"

    def _compute(self, columns: Columns) -> Column:
        return Column.of_flags(columns[self.feature].isin(self.values))


@dataclass(frozen=True, repr=False)
class Joined(MentionFeature):
    _kind = "joined"
    first: MentionFeature
    second: MentionFeature

    @property
    def name(self) -> str:
        return f"{self.first.name}*{self.second.name}"

    def _compute(self, columns: Columns) -> Column:
        return columns[self.first].map(spelled).join(columns[self.second].map(spelled))


_MentionFunction = Callable[[Mention], Hashable]


@overload
def mention(function: _MentionFunction, *, name: str | None = None, version: int = 1) -> MentionFeature: ...
@overload
def mention(*, name: str | None = None, version: int = 1) -> Callable[[_MentionFunction], MentionFeature]: ...
def mention(function: _MentionFunction | None = None, *, name: str | None = None, version: int = 1) -> Any:
    """Make a feature of a function of one :class:`~corefkit.mentions.Mention`; used as a decorator.

    The function runs once for each mention. Each distinct value gets its own weights, and ``None`` means no feature.
    Raise ``version`` when its meaning changes, and models trained on the old meaning will refuse it.
    """
    if function is None:
        return lambda function: PythonMentionFeature(function, name, version)
    return PythonMentionFeature(function, name, version)
