"""Metrics, significance tests and error analysis, for any system's output."""

from corefkit.evaluation._analysis import Analysis, analyze
from corefkit.evaluation._findings import Mistake
from corefkit.evaluation._gap import GapReport, evaluate_gap
from corefkit.evaluation._links import Calibration, calibration
from corefkit.evaluation._report import Report, Score, evaluate
from corefkit.evaluation._significance import Comparison, Difference, compare

__all__ = [
    "Analysis",
    "Calibration",
    "Comparison",
    "Difference",
    "GapReport",
    "Mistake",
    "Report",
    "Score",
    "analyze",
    "calibration",
    "compare",
    "evaluate",
    "evaluate_gap",
]
