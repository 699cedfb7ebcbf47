"""Statistics of an annotated corpus's mentions, among them the tables of Webster and Nothman (2016).

Each function takes the documents and, optionally, the detector to use in place of a new :class:`SyntaxDetector`.
A detected mention is aligned with an annotated one only if their spans are equal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from corefkit.document import Document
from corefkit.mentions._accessibility import ACCESSIBILITY_RANKS
from corefkit.mentions._detector import Detector
from corefkit.mentions._syntax import SyntaxDetector
from corefkit.mentions._view import Mention

_ANTECEDENTS = 3
_BATCH_DOCUMENTS = 64


class Coverage(NamedTuple):
    """How well detected mentions cover the annotated ones."""

    annotated: int
    detected: int
    reached: int
    """How many annotated mentions were detected."""

    @property
    def recall(self) -> float:
        """The share of annotated mentions that were detected; 1 if there are none."""
        return self.reached / self.annotated if self.annotated else 1.0


class Transitions(NamedTuple):
    """How the form of reference changes along entities. Ranks that never occur are left out."""

    counts: dict[tuple[int, int], int]
    """How often each pair of an antecedent's rank and an anaphor's rank occurs."""
    shares: dict[tuple[int, int], float]
    """The same, as shares of the pairs with that antecedent rank."""
    initial: dict[int, float]
    """The share of entities whose first detected mention has each rank."""


class MatchShares(NamedTuple):
    """How often coreferent mentions of one rank are worded alike, ignoring case."""

    pairs: int
    head_match: float
    string_match: float


def coverage(documents: Iterable[Document], *, detector: Detector | None = None) -> Coverage:
    """How many of the annotated mentions a detector reaches, which bounds the recall of any resolver over it."""
    annotated = detected = reached = 0
    for document, mentions in _annotated(documents, detector):
        spans = {span for cluster in document.clusters or () for span in cluster}
        annotated += len(spans)
        detected += len(mentions)
        reached += len(spans.intersection(mention.span for mention in mentions))
    return Coverage(annotated, detected, reached)


def rank_distribution(documents: Iterable[Document], *, detector: Detector | None = None) -> dict[int, float]:
    """Each accessibility rank's share of the detected mentions (Webster and Nothman's Table 1)."""
    counts = Counter(mention.accessibility for _, mentions in _detected(documents, detector) for mention in mentions)
    return {rank: counts[rank] / max(counts.total(), 1) for rank in ACCESSIBILITY_RANKS}


def rank_transitions(documents: Iterable[Document], *, detector: Detector | None = None) -> Transitions:
    """The ranks of each mention and its antecedents (Table 2).

    A mention's antecedents are the nearest three detected mentions before it in its annotated entity.
    """
    counts: Counter[tuple[int, int]] = Counter()
    initial: Counter[int] = Counter()
    for chain in _chains(documents, detector):
        initial[chain[0].accessibility] += 1
        counts.update((antecedent.accessibility, anaphor.accessibility) for antecedent, anaphor in _pairs(chain))
    totals = Counter(antecedent for antecedent, _ in counts.elements())
    return Transitions(
        dict(sorted(counts.items())),
        {pair: count / totals[pair[0]] for pair, count in sorted(counts.items())},
        {rank: count / initial.total() for rank, count in sorted(initial.items())},
    )


def singleton_shares(documents: Iterable[Document], *, detector: Detector | None = None) -> dict[int, float]:
    """For each rank that occurs, the share of its detected mentions that corefer with nothing (Table 3)."""
    alone: defaultdict[int, list[bool]] = defaultdict(list)
    for document, mentions in _annotated(documents, detector):
        coreferent = {span for cluster in document.clusters or () if len(cluster) > 1 for span in cluster}
        for mention in mentions:
            alone[mention.accessibility].append(mention.span not in coreferent)
    return {rank: sum(flags) / len(flags) for rank, flags in sorted(alone.items())}


def match_shares(documents: Iterable[Document], *, detector: Detector | None = None) -> dict[int, MatchShares]:
    """For each rank, how many of the transitions from it to itself repeat the head or the string (section 4.2)."""
    matches: defaultdict[int, list[tuple[bool, bool]]] = defaultdict(list)
    for chain in _chains(documents, detector):
        for a, b in _pairs(chain):
            if a.accessibility == b.accessibility:
                alike = a.head_word.lower() == b.head_word.lower(), a.phrase.lower() == b.phrase.lower()
                matches[a.accessibility].append(alike)
    return {
        rank: MatchShares(len(pairs), *(sum(column) / len(pairs) for column in zip(*pairs, strict=True)))
        for rank, pairs in sorted(matches.items())
    }


def _detected(documents: Iterable[Document], detector: Detector | None) -> Iterator[tuple[Document, list[Mention]]]:
    detector, remaining = detector or SyntaxDetector(), iter(documents)
    while batch := list(islice(remaining, _BATCH_DOCUMENTS)):
        table = detector.detect(batch)
        for k, document in enumerate(batch):
            yield document, [table[row] for row in range(*table.document_starts[k : k + 2])]


def _annotated(documents: Iterable[Document], detector: Detector | None) -> Iterator[tuple[Document, list[Mention]]]:
    for document, mentions in _detected(documents, detector):
        document.require("coreference", "this statistic compares detected mentions with annotated ones")
        yield document, mentions


def _chains(documents: Iterable[Document], detector: Detector | None) -> Iterator[list[Mention]]:
    """The detected mentions of each annotated entity that is no singleton, in order."""
    for document, mentions in _annotated(documents, detector):
        rows = {mention.span: row for row, mention in enumerate(mentions)}
        for cluster in document.clusters or ():
            found = sorted({rows[span] for span in cluster if span in rows})
            if found and len(cluster) > 1:
                yield [mentions[row] for row in found]


def _pairs(chain: list[Mention]) -> Iterator[tuple[Mention, Mention]]:
    for k, anaphor in enumerate(chain):
        for antecedent in chain[max(k - _ANTECEDENTS, 0) : k]:
            yield antecedent, anaphor
