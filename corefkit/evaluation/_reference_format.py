"""Scores in the words and layout of the reference scorer, version 8.01, for scripts that parse its output."""

from collections.abc import Iterator, Sequence

import numpy as np

from corefkit.evaluation._metrics import METRICS, fractions
from corefkit.evaluation._report import Report

REFERENCE_METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc")


def reference_lines(report: Report, metric: str, documents: dict[str, Report]) -> Iterator[str]:
    """The output for one metric or for ``all``, with a few lines for each of ``documents`` before the totals."""
    yield "version: 8.01"
    for name in REFERENCE_METRICS if metric == "all" else [metric]:
        if metric == "all":
            yield f"\nMETRIC {name}:"
        for header, each in documents.items():
            yield f"{header}:"
            yield _blanc_line("", each) if name == "blanc" else _line("", each[name].counts)
        yield "\n====== TOTALS ======="
        yield _line("Identification of Mentions: ", report.mentions.counts)
        if name == "blanc":
            yield "\nCoreference:"
            yield _line("Coreference links: ", report.blanc.counts[:4])
            yield _line("Non-coreference links: ", report.blanc.counts[4:])
            yield _blanc_line("BLANC: ", report)
        else:
            yield _line("Coreference: ", report[name].counts)


def _blanc_line(label: str, report: Report) -> str:
    recall, precision, f1 = METRICS["blanc"].fractions(np.array(report.blanc.counts)).tolist()
    return _line(label, (recall, 1, precision, 1), f1)


def _line(label: str, counts: Sequence[float], f1: float | None = None) -> str:
    recall, precision, harmonic_mean = fractions(np.array(counts, np.float64)).tolist()
    return (
        f"{label}Recall: ({counts[0]:.15g} / {counts[1]:.15g}) {_truncated(recall)}\t"
        f"Precision: ({counts[2]:.15g} / {counts[3]:.15g}) {_truncated(precision)}\t"
        f"F1: {_truncated(harmonic_mean if f1 is None else f1)}\n{'-' * 74}"
    )


def _truncated(fraction: float) -> str:
    return f"{int(fraction * 10000) / 100:.15g}%"
