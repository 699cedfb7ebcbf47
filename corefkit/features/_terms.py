"""The terms that pair features are products of, each tied to the kernel that evaluates it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefkit.errors import SettingsError
from corefkit.features._columns import Columns, ValueTables
from corefkit.features._feature import Function, Part, spelled
from corefkit.features._mention import MentionFeature, truth
from corefkit_ext import terms as kernels

FLAG = ("false", "true")
MAX_BIN_EDGE = 100_000


class Term(Part):
    """Gives each pair a number that indexes ``labels``, or no value."""

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return FLAG

    def size(self, tables: ValueTables) -> int:
        """One more than the largest number."""
        return len(self.labels(tables))

    def bind(self, columns: Columns) -> kernels.Term:
        raise NotImplementedError


def table_labels(tables: ValueTables, name: str) -> list[str]:
    return ["<unseen>", *map(spelled, tables.get(name, {}))]


def _on_side(antecedent: bool, codes: NDArray[np.int32]) -> kernels.Term:
    return kernels.OfAntecedent(codes) if antecedent else kernels.OfAnaphor(codes)


@dataclass(frozen=True)
class Value(Term):
    _kind = "value"
    feature: MentionFeature
    antecedent: bool

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return table_labels(tables, self.feature._table_name)

    def size(self, tables: ValueTables) -> int:
        return len(tables.get(self.feature._table_name, {})) + 1

    def bind(self, columns: Columns) -> kernels.Term:
        return _on_side(self.antecedent, columns.numbers(self.feature))


@dataclass(frozen=True)
class Gate(Term):
    _kind = "gate"
    condition: MentionFeature
    antecedent: bool

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return ("",)

    def bind(self, columns: Columns) -> kernels.Term:
        return _on_side(self.antecedent, truth(columns[self.condition]).astype(np.int32) - 1)


@dataclass(frozen=True)
class Same(Term):
    _kind = "same"
    mine: MentionFeature
    theirs: MentionFeature

    def bind(self, columns: Columns) -> kernels.Term:
        mine, theirs = columns.shared(self.mine, self.theirs)
        return kernels.Same(mine.codes, theirs.codes)


@dataclass(frozen=True)
class MatchRank(Term):
    _kind = "match_rank"
    feature: MentionFeature
    cap: int

    def __post_init__(self) -> None:
        if not 1 <= self.cap <= MAX_BIN_EDGE:
            raise SettingsError(f"a cap must lie between 1 and {MAX_BIN_EDGE}")

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return ["no match", *map(str, range(1, self.cap)), f"{self.cap}+"]

    def bind(self, columns: Columns) -> kernels.Term:
        codes = columns[self.feature].codes
        occurrence = np.empty(len(codes), np.int32)
        occurrence[np.argsort(codes, kind="stable")] = np.arange(len(codes))
        return kernels.MatchRank(codes, occurrence, self.cap)


@dataclass(frozen=True)
class Bins(Part):
    """Ranges of a count. Each starts at one of ``edges``, and the last has no end."""

    _kind = "bins"
    edges: tuple[int, ...]

    def __post_init__(self) -> None:
        edges = list(self.edges)
        whole = all(isinstance(edge, int | np.integer) for edge in edges)
        if not (whole and edges) or edges[0] != 0 or edges != sorted(set(edges)) or edges[-1] > MAX_BIN_EDGE:
            raise SettingsError(f"bins must be whole numbers that rise from 0 to at most {MAX_BIN_EDGE}, not {edges}")

    def labels(self) -> list[str]:
        ends = [edge - 1 for edge in self.edges[1:]]
        closed = [str(low) if low == high else f"{low}-{high}" for low, high in zip(self.edges, ends, strict=False)]
        return [*closed, f"{self.edges[-1]}+"]

    def table(self) -> NDArray[np.int32]:
        """The bin of each count up to the last edge."""
        return (np.searchsorted(self.edges, np.arange(self.edges[-1] + 1), side="right") - 1).astype(np.int32)


@dataclass(frozen=True)
class Distance(Term):
    _kind = "distance"
    position: MentionFeature
    bins: Bins

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return self.bins.labels()

    def bind(self, columns: Columns) -> kernels.Term:
        column = columns[self.position]
        values = np.array(column.values)
        if len(values) and (values.dtype.kind not in "iub" or np.ptp(values.astype(np.float64)) >= 2**31):
            raise SettingsError(f"distance needs whole numbers of a modest size, which {self.position.name} is not")
        shifted = values.astype(np.int64) - (values.min() if len(values) else 0)
        return kernels.Distance(np.append(shifted, -1).astype(np.int32)[column.codes], self.bins.table())


@dataclass(frozen=True)
class Nested(Term):
    _kind = "nested"

    def bind(self, columns: Columns) -> kernels.Term:
        return kernels.Nested(columns.mentions.start, columns.mentions.end)


@dataclass(frozen=True)
class Contains(Term):
    _kind = "contains"
    outer: MentionFeature
    inner: MentionFeature
    antecedent: bool

    def bind(self, columns: Columns) -> kernels.Term:
        outer, inner = columns.shared(self.outer, self.inner)
        strings = columns.once(("strings", self.outer, self.inner), lambda: _characters(outer.values))
        mine, theirs = (inner, outer) if self.antecedent else (outer, inner)
        return kernels.Contains(mine.codes, theirs.codes, strings, self.antecedent)


def _characters(values: Sequence[object]) -> kernels.Sequences:
    strings = list(map(str, values))
    bounds = np.cumsum([0, *map(len, strings)], dtype=np.int64)
    characters = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.uint32)
    return kernels.Sequences(characters, bounds[:-1], bounds[1:], True)


class SharedWords(Function, Term):
    """How two mentions' words overlap. Its function gives a column over tokens, with no value for those to ignore."""

    _kind = "shared_words"
    _WORDS_COMPARED = 12

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return ("none", "some", "all of the anaphor's", "all of the antecedent's", "all")

    def bind(self, columns: Columns) -> kernels.Term:
        mentions = columns.mentions
        codes = self.function(mentions).codes
        kept_before = np.concatenate([[0], np.cumsum(codes >= 0)]).astype(np.int64)
        start = kept_before[mentions.start]
        end = np.minimum(kept_before[mentions.end], start + self._WORDS_COMPARED)
        return kernels.Overlap(kernels.Sequences(codes[codes >= 0].astype(np.uint32), start, end, False))


class GivenTerm(Term):
    """A term whose values are worked out before the pair kernel runs: from entities, or by Python."""


class PythonTerm(Function, GivenTerm):
    """A user's function of two mentions."""

    _kind = "pair"
    MAX_VALUES = 2**16

    def labels(self, tables: ValueTables) -> Sequence[str]:
        return table_labels(tables, self.label)

    def size(self, tables: ValueTables) -> int:
        # Fixed in advance, because its values are still being met while keys are counted.
        return self.MAX_VALUES + 1
