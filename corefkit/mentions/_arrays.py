"""Questions about ranges of tokens, answered for all ranges at once."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.mentions._column import Column
from corefkit_ext.columns import join_ranges

Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def word_set(words: str) -> frozenset[str]:
    """The words of a string."""
    return frozenset(words.split())


def int32(numbers: Ints) -> NDArray[np.int32]:
    """The numbers as the kernels take them."""
    return np.ascontiguousarray(numbers, np.int32)


def count_within(flags: Flags, start: Ints, end: Ints) -> Ints:
    """How many tokens are flagged in each range."""
    before = _flags_before(flags)
    return before[np.maximum(start, end)] - before[start]


def _flags_before(flags: Flags) -> Ints:
    before = np.zeros(len(flags) + 1, np.int32)
    np.cumsum(flags, out=before[1:])
    return before


def first_within(flags: Flags, start: Ints, end: Ints) -> Ints:
    """The first flagged token of each range, or -1."""
    flagged = np.append(np.flatnonzero(flags), -1)
    found = flagged[_flags_before(flags).take(start, mode="clip")]
    return np.where(found < end, found, -1)


def last_within(flags: Flags, start: Ints, end: Ints) -> Ints:
    """The last flagged token of each range, or -1."""
    flagged = np.append(np.flatnonzero(flags), -1)
    found = flagged[_flags_before(flags).take(end, mode="clip") - 1]
    return np.where(found >= start, found, -1)


def covered(start: Ints, end: Ints, length: int) -> Flags:
    """Whether each token is in one of the ranges."""
    return np.cumsum(np.bincount(start, minlength=length + 1) - np.bincount(end, minlength=length + 1))[:-1] > 0


def found_or(positions: Ints, otherwise: Ints | int) -> Ints:
    """The positions, with ``otherwise`` in place of -1."""
    return np.where(positions >= 0, positions, otherwise)


def flag_at(flags: Flags, positions: Ints) -> Flags:
    """The flag at each position; false at -1."""
    return np.append(flags, False)[positions]


def follow(links: Ints, positions: Ints) -> Ints:
    """The link from each position; -1 stays -1."""
    return np.append(links, -1)[positions]


def marked(positions: Ints, length: int) -> Flags:
    """Flags that are true at the positions, leaving out -1."""
    flags = np.zeros(length + 1, np.bool_)
    flags[positions] = True
    return flags[:-1]


def nearest_flagged(links: Ints, flags: Flags) -> Ints:
    """The first flagged position on the chain of links from each position, itself included, or -1."""
    reached = np.where(flags, np.arange(len(links)), links)
    for _ in range(len(links).bit_length()):  # Each step doubles the distance, and the bound ends any cycle.
        further = follow(reached, reached)
        if np.array_equal(further, reached):
            break
        reached = further
    return np.where(flag_at(flags, reached), reached, -1)


def select(cases: Sequence[tuple[Flags, Hashable]], otherwise: Hashable) -> Column:
    """The value of the first case that holds in each row."""
    chosen = np.select([holds for holds, _ in cases], list(range(len(cases))), len(cases))
    return Column.of([*(value for _, value in cases), otherwise]).take(chosen)


def scattered(values: Column, rows: Flags) -> Column:
    """A column with the values, in order, in the flagged rows, and none in the rest."""
    return values.take(np.where(rows, np.cumsum(rows) - 1, -1))


def joined(words: Column, start: Ints, end: Ints, *, keep: Flags | None = None, separator: str = " ") -> Column:
    """The words of each range, or only those to ``keep``, as one string."""
    if keep is not None:
        kept = np.flatnonzero(keep)
        before = _flags_before(keep)
        words, start, end = words.take(kept), before[start], before[end]
    return Column.of(join_ranges(words.codes, list(words.values), int32(start), int32(end), separator))
