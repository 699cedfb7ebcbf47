"""Runs a trained network over a batch of tokens, and reads tags, syntax and mentions off its heads."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corefkit._threads import spread
from corefkit.mentions import Column, Mentions, Tokens
from corefkit.mentions._arrays import Ints, int32
from corefkit.mentions._candidates import Spans, entity_labels, span_keys, supplied_mentions
from corefkit.text._edges import without_lone_marks
from corefkit.text._encoding import Encoding, Floats, batches, pieces, ranges, sigmoid
from corefkit.text._entities import named_entities
from corefkit.text._network import LABELLED, POINTERS, SLOTS, Network
from corefkit_ext.forests import break_cycles

_BATCH_TOKENS = 1024  # Few enough for their states to stay in the processor's cache.
_BOUNDARIES = 2  # The likeliest starts, and the likeliest ends, that are tried for each head.
_UNMARKED_WORTH = 0.1  # What finding a mention is worth if the corpus would not mark it, against one that it would.

_ORIGINS = ("unmarked", "seldom marked", "sometimes marked", "often marked", "marked")
_ORIGIN_BOUNDS = (0.1, 0.3, 0.6, 0.85)


class _Candidates(NamedTuple):
    start: Ints
    end: Ints
    head: Ints
    probability: Floats
    marked: Floats
    """The probability that the span is a mention and that the corpus would mark it."""


class Analysis:
    """What networks make of a batch of tokens. Different sentences may be read by different networks."""

    def __init__(self, tokens: Tokens, threshold: float) -> None:
        self._tokens = tokens
        self._threshold = threshold
        self._supplied = supplied_mentions(tokens).distinct()
        self._is_supplied = tokens._spread([document.mentions is not None for document in tokens.documents])
        self._labels = {name: Column.constant("", len(tokens)) for name in LABELLED}
        self._parents = np.arange(len(tokens), dtype=np.int32)
        self._confidence = np.zeros(len(tokens), np.float32)
        self._found = [_Candidates(*np.empty((3, 0), np.int64), *np.empty((2, 0), np.float32))]

    def read(self, network: Network, wanted: Sequence[bool]) -> None:
        """Analyse the documents that are flagged as ``wanted``."""
        if not any(wanted):
            return
        tokens = self._tokens
        covered = tokens._spread(wanted)
        features = network.vocabulary.rows(tokens.words.values)
        firsts, lengths = pieces(tokens.sentence_starts)
        order = np.argsort(lengths, kind="stable")
        order = order[covered[firsts[order]]]
        codes = {name: np.zeros(len(tokens), np.int32) for name in LABELLED if network.labels[name]}
        supplied = _SuppliedHeads(self._supplied.where(covered[self._supplied.start]))

        def read_batch(batch: tuple[Ints, Ints]) -> list[_Candidates]:
            """Batches write to different tokens, so threads may read several at once."""
            positions, sentence_lengths = batch
            encoding = Encoding(network, features[tokens.words.codes[positions]], sentence_lengths)
            for name in codes:
                codes[name][positions] = encoding.head(name)[:, : len(network.labels[name])].argmax(1)
            if network.labels["relations"]:
                parents, confidence = encoding.pointers("parent", np.arange(len(positions))).best(1)
                self._parents[positions], self._confidence[positions] = positions[parents[:, 0]], confidence[:, 0]
            chances = sigmoid(encoding.head("slots"))
            supplied.score(encoding, positions, chances)
            chances[self._is_supplied[positions]] = 0
            return [self._propose(encoding, positions, chances, slot) for slot in range(SLOTS)]

        for found in spread(read_batch, batches(firsts[order], lengths[order], _BATCH_TOKENS)):
            self._found += found
        self._found.append(supplied.candidates())
        for name in codes:
            self._labels[name] = Column(codes[name], network.labels[name]).where(covered, self._labels[name])

    def mentions(self) -> tuple[Mentions, Spans]:
        """The mentions, over tokens that carry the predicted layers, and the named entities."""
        found = _pooled(self._trimmed(_Candidates(*map(np.concatenate, zip(*self._found, strict=True)))))
        kept = (_worth(found.probability, found.marked) >= self._threshold) | self._is_supplied[found.head]
        start, end, head, probability = found.start[kept], found.end[kept], found.head[kept], found.probability[kept]
        break_cycles(self._parents, self._confidence)
        tokens = replace(
            self._tokens, tags=self._labels["tags"], relations=self._labels["relations"], parents=self._parents
        )
        categories = self._labels["categories"].map(lambda category: category or None)
        entities = named_entities(tokens, categories, head[probability > 0.5])
        tokens = replace(tokens, entity_labels=entity_labels(entities, len(tokens)))
        origin = Column(np.digitize(found.marked[kept], _ORIGIN_BOUNDS), _ORIGINS)
        mentions = Mentions(
            tokens, start, end, head, category=categories.take(head), probability=probability, origin=origin
        )
        return mentions, entities

    def _trimmed(self, found: _Candidates) -> _Candidates:
        """Supplied mentions stay as they were given."""
        trimmed = without_lone_marks(self._tokens, found.start, found.end)
        start, end = np.where(self._is_supplied[found.head], (found.start, found.end), trimmed)
        return found._replace(start=start, end=end, head=np.clip(found.head, start, end - 1))

    def _propose(self, encoding: Encoding, positions: Ints, chances: Floats, slot: int) -> _Candidates:
        marked = chances[:, SLOTS + slot]
        worth = _worth(np.ones_like(marked), marked)
        least = self._threshold / 2  # A span's worth may be shared between two heads.
        heads = np.flatnonzero(chances[:, slot] * worth >= least)
        firsts, first_chances = encoding.pointers("first", heads, slot).best(_BOUNDARIES)
        lasts, last_chances = encoding.pointers("last", heads, slot).best(_BOUNDARIES)
        joint = chances[heads, slot, None, None] * first_chances[:, :, None] * last_chances[:, None, :]
        row, first, last = np.nonzero(joint * worth[heads, None, None] >= least)
        probability, head = joint[row, first, last], heads[row]
        start, end = positions[firsts[row, first]], positions[lasts[row, last]] + 1
        return _Candidates(start, end, positions[head], probability, probability * marked[head])


class _SuppliedHeads:
    """Scores each token of each supplied mention as the head of just that span."""

    def __init__(self, spans: Spans) -> None:
        lengths = spans.end - spans.start
        # A span that no head can reach across is headed near its start.
        lengths = np.minimum(lengths, POINTERS["first"].before + 1)
        heads = ranges(spans.start, lengths)
        order = np.argsort(heads, kind="stable")
        self._head = heads[order]
        self._start, self._end = np.repeat(spans.start, lengths)[order], np.repeat(spans.end, lengths)[order]
        self._probability, self._marked = np.zeros((2, len(heads)), np.float32)

    def score(self, encoding: Encoding, positions: Ints, chances: Floats) -> None:
        """Score the tokens at ``positions``, which ``encoding`` encodes."""
        if not len(self._head):
            return
        low, high = np.searchsorted(self._head, positions), np.searchsorted(self._head, positions, "right")
        rows, heads = ranges(low, high - low), np.repeat(np.arange(len(positions)), high - low)
        shift = heads - self._head[rows]
        floor = np.float32(1e-6)  # Even an impossible span gets its likeliest head.
        for slot in range(SLOTS):
            first = encoding.pointers("first", heads, slot).probabilities(int32(self._start[rows] + shift))
            last = encoding.pointers("last", heads, slot).probabilities(int32(self._end[rows] - 1 + shift))
            probability = np.maximum([chances[heads, slot], first, last], floor).prod(0)
            self._probability[rows] += probability
            self._marked[rows] += probability * chances[heads, SLOTS + slot]

    def candidates(self) -> _Candidates:
        """Each span once for each of its possible heads."""
        return _Candidates(self._start, self._end, self._head, self._probability, self._marked)


def _worth(probability: Floats, marked: Floats) -> Floats:
    return marked + np.float32(_UNMARKED_WORTH) * (probability - marked)


def _pooled(found: _Candidates) -> _Candidates:
    """One candidate for each span, with its likeliest head and the probability of all its heads."""
    keys = span_keys(found.start, found.end)
    order = np.lexsort((-found.head, -found.probability, keys))
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    best = order[firsts]
    probability, marked = (np.add.reduceat(values[order], firsts) for values in (found.probability, found.marked))
    return _Candidates(found.start[best], found.end[best], found.head[best], np.minimum(probability, 1), marked)
