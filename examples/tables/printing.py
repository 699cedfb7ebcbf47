"""Prints results as Markdown tables."""

import statistics
from collections.abc import Iterable, Mapping, Sequence

from experiment import Runs

from corefkit.evaluation import compare

METRICS = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e", "conll": "CoNLL"}


def print_table(caption: str, heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    cells = [heading, *rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [" | ".join(map(str.ljust, row, widths)) for row in cells]
    lines.insert(1, " | ".join("-" * width for width in widths))
    print(caption, "", *(f"| {line} |" for line in lines), "", sep="\n", flush=True)


def spread(values: Sequence[float], published: float | str | None = None, *, digits: int = 2, sign: str = "") -> str:
    """The mean, the standard deviation if there are several values, and in brackets the paper's figure."""
    text = f"{statistics.mean(values):{sign}.{digits}f}"
    if len(values) > 1:
        text += f" ± {statistics.stdev(values):.{digits}f}"
    if published is None:
        return text
    return f"{text} ({published})" if isinstance(published, str) else f"{text} ({published:{sign}.{digits}f})"


def sources(ours: str, seeds: Sequence[int] = (), published: str | None = None) -> str:
    """Says what a table's figures were measured on."""
    over = f", mean ± s.d. over {len(seeds)} seeds" if len(seeds) > 1 else ", one seed" if seeds else ""
    return f"Ours: {ours}{over}." + (f" In brackets: as published, on CoNLL-2012 {published}." if published else "")


def f1_cells(runs: Runs, published: Sequence[float]) -> list[str]:
    """Each metric's F1 beside the paper's."""
    return [spread(runs.figures(metric), theirs) for metric, theirs in zip(METRICS, published, strict=True)]


def print_gains(gains: Mapping[str, tuple[Runs, Runs]], metrics: Sequence[str] = ("conll",)) -> None:
    """Test each named gain of a second model over a first, seed by seed."""
    rows = []
    for name, (first, second) in gains.items():
        pairs = zip(first.responses, second.responses, strict=True)
        comparisons = [compare(first.split.documents, a, b) for a, b in pairs]
        for metric in metrics:
            gain = spread([each[metric].difference for each in comparisons], sign="+")
            rows.append([name, METRICS[metric], gain, ", ".join(f"{each[metric].p_value:.4f}" for each in comparisons)])
    caption = "Gains in F1, with the two-sided paired bootstrap over documents."
    print_table(caption, ["Comparison", "Metric", "Gain", "p at each seed"], rows)
