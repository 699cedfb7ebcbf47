"""The values of mention features over one table of mentions, each computed once."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from corefkit.mentions import Mention, Mentions
from corefkit.mentions._column import Column
from corefkit_ext.columns import translate

if TYPE_CHECKING:
    from corefkit.features._mention import MentionFeature

Cached = TypeVar("Cached")

ValueTables = dict[str, dict[Any, int]]
"""For each feature, the number of each value seen in training. They count from 1; 0 stands for any other."""


class Columns:
    """While ``learning``, values are added to the tables as they are met."""

    def __init__(self, mentions: Mentions, tables: ValueTables, learning: bool = False) -> None:
        self.mentions = mentions
        self.tables = tables
        self.learning = learning
        self._cache: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], Cached]) -> Cached:
        """What ``compute`` gave the first time that it was asked for under ``key``."""
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]

    def __getitem__(self, feature: "MentionFeature") -> Column:
        return self.once(feature, lambda: feature._compute(self))

    def views(self) -> list[Mention]:
        """The mentions as the objects that users' functions take."""
        return self.once("views", lambda: list(self.mentions))

    def number(self, table_name: str, column: Column, limit: int | None = None) -> NDArray[np.int32]:
        """Each row's number in a value table, which grows to at most ``limit`` values; -1 where there is no value."""
        if self.learning:
            table = self.tables.setdefault(table_name, {})
            for value in column.compact().values:
                if limit is None or len(table) < limit:
                    table.setdefault(value, len(table) + 1)
        return translate(column.codes, column.values, self.tables.get(table_name, {}))

    def numbers(self, feature: "MentionFeature") -> NDArray[np.int32]:
        """Each mention's number in the feature's own value table."""
        return self.once(("numbers", feature), lambda: self.number(feature._table_name, self[feature]))

    def shared(self, first: "MentionFeature", second: "MentionFeature") -> tuple[Column, Column]:
        """Two features' columns over one list of values, so that their codes can be compared."""
        if self[first].values is self[second].values:
            return self[first], self[second]

        def merge() -> tuple[Column, Column]:
            one, other = self[first].compact(), self[second].compact()
            merged = Column.of([*one.values, *other.values])
            return merged.take(one.codes), merged.take(np.where(other.codes < 0, -1, other.codes + len(one.values)))

        return self.once(("shared", first, second), merge)
