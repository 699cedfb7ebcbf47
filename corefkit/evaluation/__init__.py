"""Metrics, significance tests and error analysis, for any system's output."""

from corefkit.evaluation._report import Report, Score, evaluate

__all__ = ["Report", "Score", "evaluate"]
