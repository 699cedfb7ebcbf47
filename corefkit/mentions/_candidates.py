"""Spans proposed as mentions, and the named entities that every kind of extraction starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, flag_at, marked
from corefkit.mentions._column import Column
from corefkit.mentions._tags import AMOUNT_LABELS, PROPER_NOUNS, UNTYPED_NAME
from corefkit.mentions._tokens import Tokens


@dataclass(frozen=True, eq=False)
class Spans:
    """Ranges of a batch's tokens, each with a label: an entity's type, or the rule that proposed a mention."""

    start: Ints
    end: Ints
    label: Column

    @classmethod
    def of(cls, start: Ints, end: Ints, label: str) -> "Spans":
        """Spans that share a label."""
        return cls(start, end, Column.constant(label, len(start)))

    @classmethod
    def of_tokens(cls, flags: Flags, label: str) -> "Spans":
        """A span for each flagged token."""
        positions = np.flatnonzero(flags)
        return cls.of(positions, positions + 1, label)

    @classmethod
    def of_runs(cls, tokens: Tokens, flags: Flags, label: str) -> "Spans":
        """A span for each run of flagged tokens within a sentence."""
        continues = flags & np.roll(flags, 1) & ~marked(tokens.sentence_starts[:-1], len(tokens))
        return cls.of(np.flatnonzero(flags & ~continues), np.flatnonzero(flags & ~np.roll(continues, -1)) + 1, label)

    @classmethod
    def chain(cls, groups: Sequence["Spans"]) -> "Spans":
        """The groups end to end."""
        shifts = np.cumsum([0, *(len(group.label.values) for group in groups)])
        codes = np.concatenate([group.label.codes + shift for group, shift in zip(groups, shifts, strict=False)])
        return cls(
            np.concatenate([group.start for group in groups]),
            np.concatenate([group.end for group in groups]),
            Column.of([value for group in groups for value in group.label.values]).take(codes),
        )

    def where(self, keep: Flags) -> "Spans":
        """Those to ``keep``."""
        return Spans(self.start[keep], self.end[keep], Column(self.label.codes[keep], self.label.values))

    def distinct(self) -> "Spans":
        """The first of each set of equal spans."""
        _, first = np.unique(span_keys(self.start, self.end), return_index=True)
        return self.where(marked(first, len(self.start)))

    def inside(self, others: "Spans", length: int) -> Flags:
        """Whether each span lies within, or equals, one of ``others``."""
        reach = np.zeros(length, np.int64)
        np.maximum.at(reach, others.start, others.end.astype(np.int64))
        return np.maximum.accumulate(reach)[self.start] >= self.end


def span_keys(start: Ints, end: Ints) -> Ints:
    """One number for each span, equal only for equal spans."""
    return start.astype(np.int64) << 32 | end


def supplied_mentions(tokens: Tokens) -> Spans:
    """The mentions that documents bring with them."""
    bounds = [
        np.array(document.mentions or (), np.int64).reshape(-1, 2) + first
        for document, first in zip(tokens.documents, tokens.document_starts, strict=False)
    ]
    start, end = np.concatenate([np.empty((0, 2), np.int64), *bounds]).T
    return Spans.of(start, end, "supplied")


def named_entities(tokens: Tokens) -> Spans:
    """Each document's named entities or, if it lacks that layer, its runs of proper nouns."""
    layers = [document.named_entities or () for document in tokens.documents]
    fields = list(chain.from_iterable(chain.from_iterable(layers)))
    shift = np.repeat(tokens.document_starts[:-1], list(map(len, layers)))
    start, end = (np.array(fields[field::3], np.int64) + shift for field in (0, 1))
    lacking = tokens._spread([document.named_entities is None for document in tokens.documents])
    runs = Spans.of_runs(tokens, lacking & tokens.tags.isin(PROPER_NOUNS), UNTYPED_NAME)
    return Spans.chain([Spans(start, end, Column.of(fields[2::3])), runs])


def entity_labels(entities: Spans, length: int) -> Column:
    """The label of the shortest entity over each token, or ``O``."""
    order = np.argsort(entities.start - entities.end, kind="stable")
    widths = (entities.end - entities.start)[order]
    covered = np.repeat(entities.start[order] - (np.cumsum(widths) - widths), widths) + np.arange(widths.sum())
    entity = np.full(length, -1)
    entity[covered] = np.repeat(order, widths)
    return entities.label.take(entity).fill("O")


def entity_mentions(tokens: Tokens, entities: Spans) -> Spans:
    """Every named entity that is not an amount, with any ``'s`` that follows it."""
    kept = entities.where(~entities.label.isin(AMOUNT_LABELS))
    return Spans.of(kept.start, with_possessive(tokens, kept.end), "entity")


def with_possessive(tokens: Tokens, end: Ints) -> Ints:
    """The ends, moved over a possessive ``'s`` that directly follows."""
    marker = tokens.lower.isin({"'s"}) & tokens.tags.isin({"POS"})
    return end + flag_at(marker, tokens.neighbours(end - 1, 1))
