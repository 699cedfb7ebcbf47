"""The Penn Treebank's and OntoNotes' spellings of brackets and punctuation."""

import re
from collections.abc import Sequence

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_PLAIN = _BRACKETS | {"/.": ".", "/?": "?", "/-": "-", "/!": "!", "\\/": "/", "\\*": "*"}
_ESCAPED = {bracket: escape for escape, bracket in _BRACKETS.items()}
_INSIDE_A_WORD = re.compile(r"-[LR][RSC]B-|\\[/*]")
_SPACE = re.compile(r"\s")


def unescape(words: Sequence[str]) -> tuple[str, ...]:
    """The words with their escapes undone. Equal words share one string."""
    plain = {word: _PLAIN.get(word, word) for word in set(words)}
    for word in [word for word in plain if "B-" in word or "\\" in word]:
        plain[word] = _INSIDE_A_WORD.sub(lambda match: _PLAIN[match.group()], word)
    return tuple(map(plain.__getitem__, words))


def escape(word: str) -> str:
    """A word as one CoNLL-2012 field."""
    return _ESCAPED.get(word) or one_field(word)


def one_field(value: str, empty: str = "_") -> str:
    """A value that splitting at white space leaves whole."""
    return _SPACE.sub("_", value) or empty
