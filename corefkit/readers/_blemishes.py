"""Collects what a read or a write worked around, so that each kind is reported once."""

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
        for kind, count in self._counts.items():
            warnings.warn(f"{kind}: {count:,}, first at {self._first[kind]}", CorefkitWarning, stacklevel=3)
