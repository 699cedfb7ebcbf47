"""Which earlier mentions a mention ranker considers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from corefkit._component import Component
from corefkit.errors import SettingsError
from corefkit.mentions import Column, Mentions
from corefkit_ext.pairs import list_candidates


class Candidates(Component):
    """The most recent mentions, and the closest matches from anywhere before them, so time is linear in length.

    Args:
        recent: How many of the mentions just before are all considered. The default is more than any document of the
            papers' corpus has, so their models are unpruned there.
        matches: How many older mentions are added for each way of matching: the same head, stem, phrase or
            acronym, a first name used alone, and the same personal pronoun from the same voice.
        open_class_recent: A smaller ``recent`` for names and nominals, whose distant antecedents nearly always match.
    """

    def __init__(self, recent: int = 2000, matches: int = 3, *, open_class_recent: int | None = None) -> None:
        if not (isinstance(recent, int) and isinstance(matches, int) and 1 <= recent < 2**30 and 0 <= matches <= 100):
            raise SettingsError("candidates need a whole number of recent mentions from 1, and 0 to 100 matches")
        self.recent = recent
        self.matches = int(matches)
        self.open_class_recent = open_class_recent
        if open_class_recent is not None and open_class_recent not in range(1, recent + 1):
            raise SettingsError(f"open_class_recent must be a whole number from 1 to recent, not {open_class_recent!r}")


class CandidateLists:
    """:class:`Candidates` applied to one table."""

    def __init__(self, candidates: Candidates, mentions: Mentions) -> None:
        rows = np.arange(len(mentions), dtype=np.int32)
        document_start = mentions.document_starts[mentions.document]
        recent = np.where(
            mentions.closed_class, candidates.recent, int(candidates.open_class_recent or candidates.recent)
        )
        self._window_start = np.maximum(document_start, rows - recent).astype(np.int32)
        self._far = np.empty((len(mentions), 0), np.int32)
        if candidates.matches and (self._window_start > document_start).any():
            found = [self._older(*keys, document_start, candidates.matches) for keys in _match_keys(mentions)]
            self._far = np.sort(np.concatenate(found, axis=1), axis=1)
        self._pairs_before = np.concatenate([[0], np.cumsum(rows - self._window_start + 1, dtype=np.int64)])

    def of(self, first: int, last: int) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The starts and the candidates of a range of mentions."""
        return list_candidates(first, self._window_start[first:last], self._far[first:last])

    def blocks(self, first: int, last: int, pairs: int) -> Iterator[tuple[int, int]]:
        """Cut a range of mentions into ranges with about this many pairs."""
        while first < last:
            stop = int(np.searchsorted(self._pairs_before, self._pairs_before[first] + pairs))
            yield first, min(stop, last)
            first = stop

    def _older(
        self, wanted: NDArray[np.int32], offered: NDArray[np.int32], document_start: NDArray[np.int32], count: int
    ) -> NDArray[np.int32]:
        """For each mention, the last ``count`` before its window that offer the key it wants, padded with -1."""
        size = len(wanted)
        index = np.sort((offered.astype(np.int64) * size + np.arange(size))[offered >= 0])
        found = np.full((size, count), -1, np.int32)
        asking = np.flatnonzero((wanted >= 0) & (self._window_start > document_start))
        if len(index):
            base = wanted[asking].astype(np.int64) * size
            places = np.searchsorted(index, base + self._window_start[asking])[:, None] - np.arange(1, count + 1)
            rows = index[np.maximum(places, 0)] - base[:, None]
            found[asking] = np.where((places >= 0) & (rows >= document_start[asking, None]), rows, -1)
        return found


def _match_keys(mentions: Mentions) -> list[tuple[NDArray[np.int32], NDArray[np.int32]]]:
    """For each way of matching, the key that each mention wants and the key that it offers."""
    open_class, lower = ~mentions.closed_class, mentions.tokens.lower
    heads = lower.take(mentions.head).where(open_class).compact()
    code_of = dict(zip(heads.values, range(len(heads.values)), strict=True))
    names = mentions.first_name.compact()
    first_name = np.array([*(code_of.get(name, -1) for name in names.values), -1], np.int32)[names.codes]
    head = heads.codes
    phrase = mentions.bare_phrase.where(open_class).codes
    personal = mentions.type.isin({"i", "we", "you", "he", "she"})
    pronoun = Column.of_integers(mentions.voice.astype(np.int64) * len(mentions.type.values) + mentions.type.codes)
    same = [
        head,
        mentions.head_stem.where(open_class).codes,
        phrase,
        mentions.acronym.codes,
        pronoun.where(personal).codes,
    ]
    return [*((key, key) for key in same), (head, first_name), (first_name, head)]
