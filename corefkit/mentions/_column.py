"""Values held as integer codes, so that work is done once for each distinct value and not once for each row."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Column:
    """One value for each token or mention: ``values[codes[i]]``. Values are distinct, and code -1 means none."""

    __slots__ = ("codes", "values")

    def __init__(self, codes: NDArray[np.integer], values: Sequence[Any]) -> None:
        self.codes: NDArray[np.int32] = np.ascontiguousarray(codes, np.int32)
        self.values = values

    @classmethod
    def of(cls, items: Iterable[Hashable]) -> "Column":
        """Intern ``items``; ``None`` stays absent."""
        rows = items if isinstance(items, list | tuple) else list(items)
        distinct = dict.fromkeys(rows)
        distinct.pop(None, None)
        code_of: dict[Hashable, int] = dict(zip(distinct, range(len(distinct)), strict=True))
        code_of[None] = -1
        return cls(np.fromiter(map(code_of.__getitem__, rows), np.int32, len(rows)), list(distinct))

    @classmethod
    def of_integers(cls, numbers: NDArray[np.integer]) -> "Column":
        """Intern an array of whole numbers."""
        values, codes = np.unique(numbers, return_inverse=True)
        return cls(codes, values.tolist())

    @classmethod
    def of_flags(cls, flags: NDArray[np.bool_]) -> "Column":
        """Intern an array of truth values."""
        return cls(flags.astype(np.int32), (False, True))

    @classmethod
    def constant(cls, value: Hashable, length: int) -> "Column":
        """The same value, or ``None``, in every row."""
        return cls(np.full(length, -1), ()) if value is None else cls(np.zeros(length, np.int32), (value,))

    def take(self, rows: NDArray[np.integer]) -> "Column":
        """The given rows; row -1 gives none."""
        if not len(self.codes):
            return Column.constant(None, len(rows))
        return Column(np.where(rows < 0, -1, self.codes.take(rows)), self.values)

    def compact(self) -> "Column":
        """The same column without the values that no row has."""
        used = np.zeros(len(self.values) + 1, np.bool_)
        used[self.codes] = True
        kept = np.flatnonzero(used[:-1])
        if len(kept) == len(self.values):
            return self
        renumbered = np.full(len(used), -1, np.int32)
        renumbered[kept] = np.arange(len(kept))
        return Column(renumbered.take(self.codes), list(map(self.values.__getitem__, kept.tolist())))

    def map(self, function: Callable[[Any], Hashable]) -> "Column":
        """Apply ``function`` once to each distinct value. It may return ``None``."""
        used = self.compact()
        return Column.of(list(map(function, used.values))).take(used.codes)

    def test(self, predicate: Callable[[Any], object]) -> NDArray[np.bool_]:
        """Whether each row's value satisfies ``predicate``; false where there is none."""
        used = self.compact()
        return np.array([*map(bool, map(predicate, used.values)), False], np.bool_).take(used.codes)

    def isin(self, values: Collection[Hashable]) -> NDArray[np.bool_]:
        """Whether each row's value is one of ``values``."""
        used = self.compact() if len(self.values) > len(self.codes) else self
        return np.frombuffer(bytes(map(values.__contains__, used.values)) + b"\0", np.bool_).take(used.codes)

    def where(self, keep: NDArray[np.bool_], otherwise: "Column | Hashable" = None) -> "Column":
        """This column where ``keep`` holds, and elsewhere another column's value or a constant."""
        if otherwise is None:
            return Column(np.where(keep, self.codes, -1), self.values)
        other = otherwise if isinstance(otherwise, Column) else Column.constant(otherwise, len(self))
        if other.values is self.values:
            return Column(np.where(keep, self.codes, other.codes), self.values)
        mine, other = self.where(keep).compact(), other.where(~keep).compact()
        shifted = np.where(other.codes < 0, -1, other.codes + len(mine.values))
        return Column.of([*mine.values, *other.values]).take(np.where(keep, mine.codes, shifted))

    def fill(self, otherwise: "Column | Hashable") -> "Column":
        """This column, with another column's value or a constant where it has none."""
        return self.where(self.codes >= 0, otherwise)

    def join(self, other: "Column", separator: str = "+") -> "Column":
        """Both values as one string; none where either is none."""
        present = (self.codes >= 0) & (other.codes >= 0)
        width = len(other.values)
        pairs = Column.of_integers(np.where(present, self.codes.astype(np.int64) * width + other.codes, -1))
        return pairs.map(
            lambda pair: None if pair < 0 else f"{self.values[pair // width]}{separator}{other.values[pair % width]}"
        )

    def tolist(self) -> list[Any]:
        """Every row's value."""
        return list(map([*self.values, None].__getitem__, self.codes.tolist()))

    def __getitem__(self, row: int) -> Any:
        code = self.codes[row]
        return None if code < 0 else self.values[code]

    def __len__(self) -> int:
        return len(self.codes)
