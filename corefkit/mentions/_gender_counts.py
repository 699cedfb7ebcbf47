"""Bergsma and Lin's counts of the pronouns that refer to each phrase, for users who have that file."""

import gzip
import re
import zlib
from collections.abc import Iterable

import numpy as np

from corefkit._component import State
from corefkit.errors import InputError

_GENDERS = ("unknown", "male", "female", "neuter")
_PLURAL = len(_GENDERS)
_DIGITS = re.compile(r"\d+")
_MINIMUM_COUNT = 3


class GenderCounts:
    """What the counts say of each phrase: its gender, and whether it is plural."""

    def __init__(self, verdicts: dict[str, int]) -> None:
        self._verdicts = verdicts

    @classmethod
    def read(cls, path: str) -> "GenderCounts":
        """Read lines of a phrase, a tab, and its masculine, feminine, neuter and plural counts. It may be gzipped."""
        opener = gzip.open if path.endswith(".gz") else open
        try:
            with opener(path, "rt", encoding="utf-8-sig", errors="replace") as lines:
                return cls(_parse(lines, path))
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"cannot read the gender counts: {getattr(error, 'strerror', error)}", path) from error

    def gender(self, phrase: str) -> str | None:
        """The phrase's gender, which may be ``unknown``; ``None`` if it was not counted."""
        verdict = self._verdict(phrase)
        return None if verdict is None else _GENDERS[verdict % _PLURAL]

    def number(self, phrase: str) -> str | None:
        """The phrase's number; ``None`` if it was not counted."""
        verdict = self._verdict(phrase)
        return None if verdict is None else "plural" if verdict >= _PLURAL else "singular"

    def state(self) -> State:
        """The phrases and verdicts as two arrays of bytes."""
        phrases = "".join(f"{phrase}\n" for phrase in self._verdicts).encode()
        return {"phrases": np.frombuffer(phrases, np.uint8), "verdicts": np.fromiter(self._verdicts.values(), np.uint8)}

    @classmethod
    def from_state(cls, state: object) -> "GenderCounts":
        """The inverse of :meth:`state`; ``ValueError`` for anything else."""
        arrays = [state.get(name) for name in ("phrases", "verdicts")] if isinstance(state, dict) else []
        sound = [array for array in arrays if isinstance(array, np.ndarray) and array.dtype == np.uint8]
        if len(sound) != 2 or sound[1].ndim != 1 or (sound[1] >= 2 * _PLURAL).any():
            raise ValueError("the detector's gender counts are missing or damaged")
        phrases = sound[0].tobytes().decode().split("\n")[:-1]
        return cls(dict(zip(phrases, sound[1].tolist(), strict=True)))

    def _verdict(self, phrase: str) -> int | None:
        return self._verdicts.get(_DIGITS.sub("#", phrase.lower()))


def _parse(lines: Iterable[str], path: str) -> dict[str, int]:
    verdicts = {}
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            phrase, counts = line.split("\t", 1)
            male, female, neuter, plural = map(int, counts.split())
        except ValueError:
            raise InputError("expected a phrase, a tab and four counts", path, number) from None
        singular, most = male + female + neuter, max(male, female, neuter)
        clear = most >= _MINIMUM_COUNT and most >= 2 * (singular - most)
        gender = 1 + (male, female, neuter).index(most) if clear else 0
        verdicts[phrase.lower()] = gender + _PLURAL * (plural > singular)
    return verdicts
