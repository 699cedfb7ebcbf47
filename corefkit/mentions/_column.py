"""Values held as integer codes, so that work is done once for each distinct value and not once for each row."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit_ext import columns as kernels


class Column:
    """One value for each token or mention: ``values[codes[i]]``. Values are distinct, and code -1 means none."""

    __slots__ = ("codes", "values")

    def __init__(self, codes: NDArray[np.integer], values: Sequence[Any]) -> None:
        self.codes: NDArray[np.int32] = np.ascontiguousarray(codes, np.int32)
        self.values = values

    @classmethod
    def of(cls, items: Iterable[Hashable]) -> "Column":
        """Intern ``items``; ``None`` stays absent."""
        return cls(*kernels.intern(items if type(items) is list else list(items)))

    @classmethod
    def of_integers(cls, numbers: NDArray[np.integer]) -> "Column":
        """Intern an array of whole numbers."""
        low = int(numbers.min(initial=0))
        if (size := int(numbers.max(initial=0)) - low + 1) <= 8 * len(numbers):  # marking them is faster than sorting
            codes, kept = kernels.compact((numbers - low).astype(np.int32), size)
            return cls(codes, [low + number for number in kept])
        values, inverse = np.unique(numbers, return_inverse=True)
        return cls(inverse, values.tolist())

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
        return Column(
            kernels.take(self.codes, np.ascontiguousarray(rows, np.int32 if rows.itemsize < 8 else np.int64)),
            self.values,
        )

    def compact(self) -> "Column":
        """The same column without the values that no row has."""
        codes, kept = kernels.compact(self.codes, len(self.values))
        return self if len(kept) == len(self.values) else Column(codes, list(map(self.values.__getitem__, kept)))

    def map(self, function: Callable[[Any], Hashable]) -> "Column":
        """Apply ``function`` once to each distinct value. It may return ``None``."""
        used = self.compact()
        return Column.of(list(map(function, used.values))).take(used.codes)

    def test(self, predicate: Callable[[Any], object]) -> NDArray[np.bool_]:
        """Whether each row's value satisfies ``predicate``; false where there is none."""
        return kernels.test(self.codes, self.values, predicate)

    def isin(self, values: Collection[Hashable]) -> NDArray[np.bool_]:
        """Whether each row's value is one of ``values``."""
        return self.test(values.__contains__)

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
