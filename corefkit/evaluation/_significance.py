"""Whether one response is really better than another: the paired bootstrap over documents (Koehn 2004)."""

import warnings
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from corefkit.errors import CorefkitWarning, InputError, SettingsError
from corefkit.evaluation._inputs import Source, load
from corefkit.evaluation._matching import Match, Settings, Singletons
from corefkit.evaluation._metrics import CONLL_METRICS, METRICS, Array
from corefkit.evaluation._pairing import pair_up
from corefkit.evaluation._report import Report, report_on
from corefkit.evaluation._tables import Row, table

_FEW_DOCUMENTS = 10
_DRAWS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Difference:
    """One metric's F1 for two responses, in percent, each figure with its confidence interval."""

    a: float
    b: float
    difference: float
    """B's F1 minus A's."""
    a_interval: tuple[float, float]
    b_interval: tuple[float, float]
    interval: tuple[float, float]
    """The interval of the difference."""
    p_value: float
    """Two-sided: twice the share of samples on the rarer side of zero, ties included."""


@dataclass(frozen=True)
class Comparison:
    """What :func:`compare` returns. Print it for a table, or index it by ``"conll"``, ``"muc"`` and so on."""

    differences: dict[str, Difference]
    signature: str

    def __getitem__(self, metric: str) -> Difference:
        return self.differences[metric]

    def to_dict(self) -> dict[str, Any]:
        """Every figure and the signature, ready for JSON."""
        return {**{name: asdict(each) for name, each in self.differences.items()}, "signature": self.signature}

    def __str__(self) -> str:
        rows: list[Row] = [("F1", "A", "interval", "B", "interval", "B - A", "interval", "p")]
        for name, each in self.differences.items():
            a, b, gap = (f"[{low:.2f}, {high:.2f}]" for low, high in (each.a_interval, each.b_interval, each.interval))
            title = METRICS[name].title if name in METRICS else "CoNLL"
            rows.append((title, each.a, a, each.b, b, f"{each.difference:+.2f}", gap, f"{each.p_value:.4f}"))
        return f"{table(rows)}\n{self.signature}"


def compare(
    key: Source,
    response_a: Source,
    response_b: Source,
    *,
    samples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
    singletons: Singletons = "keep",
    match: Match = "exact",
) -> Comparison:
    """Test the difference between two responses, by drawing the key's documents again with replacement.

    Both responses are scored on the same ``samples`` draws, which ``seed`` fixes. ``confidence`` is the share of the
    samples that each interval holds. The other arguments are those of :func:`evaluate`.
    """
    if samples < 1:
        raise SettingsError(f"samples must be at least 1, not {samples}")
    if not 0 < confidence < 1:
        raise SettingsError(f"confidence must be between 0 and 1, such as 0.95, not {confidence:g}")
    if seed < 0:
        raise SettingsError(f"the seed must be 0 or more, not {seed}")
    settings, keys = Settings(singletons, match), load(key, "key")
    pairs_a, pairs_b = pair_up(keys, response_a), pair_up(keys, response_b)
    if (documents := len(pairs_a)) != len(pairs_b):
        raise InputError(f"one response has {documents} documents and the other {len(pairs_b)}")
    if documents < _FEW_DOCUMENTS:
        warnings.warn(f"too few documents ({documents}) for the bootstrap to be trusted", CorefkitWarning, stacklevel=2)
    a, b = report_on(pairs_a, settings), report_on(pairs_b, settings)
    drawn_a, drawn_b = (_resampled(report, documents, samples, seed) for report in (a, b))
    differences = {}
    for name in drawn_a:
        f1_a, f1_b = (report.conll if name == "conll" else report[name].f1 for report in (a, b))
        gaps = (drawn_b[name] - drawn_a[name]).round(10)
        rarer = min(int((gaps <= 0).sum()), int((gaps >= 0).sum()))
        # Every draw from one document is the same, which is no evidence at all.
        p_value = min(1.0, 2 * (rarer + 1) / (samples + 1)) if documents > 1 else 1.0
        of_a, of_b, of_gap = (_interval(values, confidence) for values in (drawn_a[name], drawn_b[name], gaps))
        differences[name] = Difference(f1_a, f1_b, f1_b - f1_a, of_a, of_b, of_gap, p_value)
    return Comparison(differences, f"{settings.signature}|samples:{samples}|confidence:{confidence}|seed:{seed}")


def _resampled(report: Report, documents: int, samples: int, seed: int) -> dict[str, Array]:
    """Each metric's F1 in each sample. The draws depend on the seed and the sizes alone."""
    random = np.random.default_rng(seed)
    counts = {name: report._counts_by_document(name) for name in METRICS}
    blocks: dict[str, list[Array]] = {name: [] for name in METRICS}
    step = max(1, _DRAWS_AT_ONCE // documents)
    for done in range(0, samples, step):
        times_drawn = random.multinomial(documents, np.full(documents, 1 / documents), min(step, samples - done))
        for name, metric in METRICS.items():
            blocks[name].append(100 * metric.fractions(times_drawn @ counts[name])[:, 2])
    scores = {name: np.concatenate(block) for name, block in blocks.items()}
    return {**scores, "conll": np.mean([scores[name] for name in CONLL_METRICS], axis=0)}


def _interval(values: Array, confidence: float) -> tuple[float, float]:
    low, high = np.quantile(values, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist()
    return low, high
