"""What the network is told about a word: the word itself, its ends, its shape and its class in the word lists."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from corefkit.text._word_classes import name_classes, noun_classes

IDENTIFYING_KINDS = ("word", "prefix5", "suffix4", "prefix3")
SPELLING_KINDS = (*IDENTIFYING_KINDS, "suffix3", "suffix2", "suffix1")
KINDS = (*SPELLING_KINDS, "shape", "name", "noun")

_LONGEST_WORD = 40
_DIGIT = re.compile("[1-9]")
_REPEATS = re.compile(r"(.)\1\1+")


def describe(words: Sequence[str]) -> dict[str, list[str]]:
    """Each kind of feature, for every word; an empty string where it has none."""
    lower = [word.lower() if word.isalpha() else _DIGIT.sub("0", word[:_LONGEST_WORD].lower()) for word in words]
    names = name_classes()
    return {
        "word": lower,
        "prefix5": [word[:5] for word in lower],
        "suffix4": [word[-4:] for word in lower],
        "prefix3": [word[:3] for word in lower],
        "suffix3": [word[-3:] for word in lower],
        "suffix2": [word[-2:] for word in lower],
        "suffix1": [word[-1:] for word in lower],
        "shape": ["x" if word.islower() and word.isalpha() else _shape(word) for word in words],
        "name": [names.get(small, "") if small != word else "" for word, small in zip(words, lower, strict=True)],
        "noun": list(map(noun_classes().get, lower, repeat(""))),
    }


def _shape(word: str) -> str:
    if word.isalpha():
        return "Xx" if word.istitle() else "XX" if word.isupper() else "XxXx"
    marks = ("X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in word[:_LONGEST_WORD])
    return _REPEATS.sub(r"\1\1", "".join(marks))


class Vocabulary:
    """Gives each known feature a row of the embeddings. Names are ``kind value``, in the order of their rows."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(names)
        self._rows: dict[str, dict[str, int]] = {kind: {} for kind in KINDS}
        for row, name in enumerate(self.names):
            kind, _, value = name.partition(" ")
            if kind not in self._rows:
                raise ValueError(f"the front end's vocabulary has a feature of the unknown kind {kind!r}")
            self._rows[kind][value] = row

    def grown(self, words: Sequence[str], counts: Sequence[int], *, most: int) -> "Vocabulary":
        """A copy with up to ``most`` more features: the commonest of those that occur more than once."""
        unknown: Counter[str] = Counter()
        for kind, values in describe(words).items():
            for value, count in zip(values, counts, strict=True):
                if value and value not in self._rows[kind]:
                    unknown[f"{kind} {value}"] += count
        return Vocabulary([*self.names, *(name for name, count in unknown.most_common(most) if count > 1)])

    def rows(self, words: Sequence[str]) -> NDArray[np.int32]:
        """For each word, the row of each kind of feature, or -1 where it is unknown."""
        rows = np.empty((len(words), len(KINDS)), np.int32)
        for kind, values in describe(words).items():
            found = map(self._rows[kind].get, values, repeat(-1))
            rows[:, KINDS.index(kind)] = np.fromiter(found, np.int32, len(words))
        return rows

    def __len__(self) -> int:
        return len(self.names)
