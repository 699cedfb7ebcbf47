"""Collects what a read or a write worked around, so that each kind is reported once."""

import inspect
import warnings
from collections import Counter

from corefkit.errors import CorefkitWarning


class Blemishes:
    """A count and the first place of each kind of blemish."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def add(self, kind: str, place: str, count: int = 1) -> None:
        if count:
            self._counts[kind] += count
            self._first.setdefault(kind, place)

    def warn(self) -> None:
        """Issue the warnings, in the name of the first caller outside corefkit."""
        level, frame = 1, inspect.currentframe()
        while frame and frame.f_globals.get("__name__", "").startswith("corefkit."):
            level, frame = level + 1, frame.f_back
        for kind, count in self._counts.items():
            warnings.warn(f"{kind}: {count:,}, first at {self._first[kind]}", CorefkitWarning, stacklevel=level)
