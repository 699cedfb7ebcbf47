"""Scoring functions, with their derivatives."""

from corefkit.scorers._rows import Rows

__all__ = ["Rows"]
