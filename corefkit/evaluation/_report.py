"""Scores a response against a key."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any

import numpy as np

from corefkit.errors import CorefkitWarning
from corefkit.evaluation._inputs import Source
from corefkit.evaluation._matching import Match, Settings, Singletons, overlap_of
from corefkit.evaluation._metrics import CONLL_METRICS, METRICS, Array, Counts
from corefkit.evaluation._pairing import Pair, pair_up
from corefkit.evaluation._tables import Row, table


@dataclass(frozen=True)
class Score:
    """One metric's figures, as percentages."""

    recall: float
    precision: float
    f1: float
    counts: tuple[float, ...]
    """Recall's numerator and denominator, then precision's.

    BLANC has those four for coreference links, followed by four for non-coreference links.
    """

    def to_dict(self) -> dict[str, float]:
        """Precision, recall and F1."""
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1}


class Tally:
    """One document's counts, each metric's made when first asked for."""

    def __init__(self, pair: Pair, settings: Settings) -> None:
        self.name, self.genre = pair.name, pair.genre
        self.overlap = overlap_of(pair, settings)
        self._counts: dict[str, Counts] = {}

    def counts(self, metric: str) -> Counts:
        if metric not in self._counts:
            self._counts[metric] = METRICS[metric].count(self.overlap)
        return self._counts[metric]


def _metric(name: str, doc: str) -> Any:
    return property(lambda report: report[name], doc=doc)


class Report:
    """The scores of a response, as :func:`evaluate` returns them. Print it for a table.

    Figures are percentages. A metric is computed when it is first read, and ``report["muc"]`` is ``report.muc``.
    """

    mentions: Score = _metric("mentions", "Mention detection.")
    muc: Score = _metric("muc", "MUC, which counts links.")
    bcub: Score = _metric("bcub", "B-cubed, which averages over mentions.")
    ceafm: Score = _metric("ceafm", "CEAF with entities aligned by the mentions that they share.")
    ceafe: Score = _metric("ceafe", "CEAF with entities aligned by their Dice coefficient.")
    blanc: Score = _metric("blanc", "BLANC, the mean over coreference and non-coreference links.")
    lea: Score = _metric("lea", "LEA, which weights each entity's links by its size.")

    def __init__(self, tallies: Sequence[Tally], settings: Settings) -> None:
        self._tallies = tallies
        self._settings = settings

    def __getitem__(self, metric: str) -> Score:
        counts = tuple(map(fsum, zip(*(tally.counts(metric) for tally in self._tallies), strict=True)))
        recall, precision, f1 = (100 * METRICS[metric].fractions(np.array(counts))).tolist()
        return Score(recall, precision, f1, counts)

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B-cubed and CEAF-e."""
        return sum(self[metric].f1 for metric in CONLL_METRICS) / len(CONLL_METRICS)

    @property
    def signature(self) -> str:
        """The version and settings behind the figures, to be quoted with them."""
        return self._settings.signature

    @property
    def by_document(self) -> dict[str, "Report"]:
        """A report for each document of the key, by name."""
        return self._grouped(lambda tally: tally.name)

    @property
    def by_genre(self) -> dict[str, "Report"]:
        """A report for each genre: a document's ``metadata["genre"]``, or else the first folder of its id."""
        return dict(sorted(self._grouped(lambda tally: tally.genre).items()))

    def to_dict(self) -> dict[str, Any]:
        """Every figure and the signature, ready for JSON."""
        return {"conll": self.conll, **{name: self[name].to_dict() for name in METRICS}, "signature": self.signature}

    def __str__(self) -> str:
        return f"{table(score_rows(self))}\n{self.signature}"

    def __repr__(self) -> str:
        return f"<Report: CoNLL {self.conll:.2f}; {self.signature}>"

    def _counts_by_document(self, metric: str) -> Array:
        return np.array([tally.counts(metric) for tally in self._tallies], np.float64)

    def _grouped(self, group_of: Callable[[Tally], str]) -> dict[str, "Report"]:
        groups = defaultdict(list)
        for tally in self._tallies:
            groups[group_of(tally)].append(tally)
        return {name: Report(tallies, self._settings) for name, tallies in groups.items()}


def score_rows(report: Report) -> list[Row]:
    """A heading, a row for each metric and one for the CoNLL mean."""
    scores = {metric.title: report[name] for name, metric in METRICS.items()}
    rows: list[Row] = [(title, score.recall, score.precision, score.f1) for title, score in scores.items()]
    return [("Metric", "Recall", "Precision", "F1"), *rows, ("CoNLL", "", "", report.conll)]


def group_rows(heading: str, reports: dict[str, Report]) -> list[Row]:
    """A heading, and a row of F1 figures for each document or genre."""
    rows: list[Row] = [(name, *(each[metric].f1 for metric in METRICS), each.conll) for name, each in reports.items()]
    return [(heading, *(metric.title for metric in METRICS.values()), "CoNLL"), *rows]


def report_on(pairs: Sequence[Pair], settings: Settings) -> Report:
    """Score pairs, with a warning if every figure is bound to be zero."""
    tallies = [Tally(pair, settings) for pair in pairs]
    if not any(tally.overlap.found for tally in tallies):
        kept = " outside singletons" if settings.singletons == "drop" else ""
        if not any(tally.overlap.key for tally in tallies):
            cause = f"the key has no mentions{kept}"
        elif not any(tally.overlap.response for tally in tallies):
            cause = f"the response has no mentions{kept}"
        else:
            cause = "no response mention matches a key mention (do both count span ends in the same way?)"
        warnings.warn(f"every score is zero: {cause}", CorefkitWarning, stacklevel=3)
    return Report(tallies, settings)


def evaluate(key: Source, response: Source, *, singletons: Singletons = "keep", match: Match = "exact") -> Report:
    """Score a response against a key.

    Args:
        key: The right clusters: a path or several, a document or several, one document's entities as lists of
            ``(start, end)`` spans, or a list of those. Documents are paired by id, and lists of spans by position.
        response: The predicted clusters, in any of the same forms.
        singletons: ``"keep"`` entities of one mention, as the reference scorer does, or ``"drop"`` them on both sides.
        match: Whether mentions match by ``"exact"`` span, by ``"head"``, or by a ``"partial"`` span that lies within
            the key's and holds its head.

    Raises:
        InputError: The two have no document in common, or the words of a document do not line up.
    """
    settings = Settings(singletons, match)
    return report_on(pair_up(key, response), settings)
