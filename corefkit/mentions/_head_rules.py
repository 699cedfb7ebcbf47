"""Collins' (1999) head rules, as the Berkeley Coreference System applies them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from corefkit.mentions._tags import PUNCTUATION

_Rule = list[tuple[bool, str]]
"""Searches to try in turn: whether from the right, and for any of which labels. The last takes any child."""


def _by_priority(from_right: bool, labels: str) -> _Rule:
    return [(from_right, label) for label in [*labels.split(), ""]]


_FROM_LEFT = {
    "ADJP": "NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",
    "INTJ": "",
    "NAC": "NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
    "NX": "",
    "PRN": "",
    "QP": "$ IN NNS NN JJ RB DT CD NCD QP JJR JJS",
    "S": "TO IN VP S SBAR ADJP UCP NP",
    "SBAR": "WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
    "SBARQ": "SQ S SINV SBARQ FRAG",
    "SINV": "VBZ VBD VBP VB MD VP S SINV ADJP NP",
    "SQ": "VBZ VBD VBP VB MD VP SQ",
    "TOP": "",
    "VP": "TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP",
    "WHADJP": "CC WRB JJ ADJP",
    "WHNP": "WDT WP WP$ WHADJP WHPP WHNP",
}
_FROM_RIGHT = {
    "ADVP": "RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
    "CONJP": "CC RB IN",
    "LST": "LS :",
    "PP": "IN TO VBG VBN RP FW",
    "PRT": "RP",
    "RRC": "VP NP ADVP ADJP PP",
    "WHADVP": "CC WRB",
    "WHPP": "IN TO FW",
    "X": "",
}
_NOUN_PHRASE: _Rule = [
    (True, "NN NNP NNPS NNS NX JJR"),
    (False, "NP"),
    (True, "$ ADJP PRN"),
    (True, "CD"),
    (True, "JJ JJS RB QP"),
    (True, ""),
]
_RULES = {
    "NP": _NOUN_PHRASE,
    "NML": _NOUN_PHRASE,
    **{label: _by_priority(False, labels) for label, labels in _FROM_LEFT.items()},
    **{label: _by_priority(True, labels) for label, labels in _FROM_RIGHT.items()},
}

LABELS = sorted(
    {*_RULES, *PUNCTUATION, *(label for rule in _RULES.values() for _, labels in rule for label in labels.split())}
)
"""Every phrase label and tag that the rules tell apart."""
_CODES = {label: code for code, label in enumerate(LABELS)}


def label_code(label: str) -> int:
    """The label's place in ``LABELS``; any other is taken as ``X``, the treebank's unknown constituent."""
    return _CODES.get(label, _CODES["X"])


@cache
def rule_tables() -> tuple[NDArray[np.int32], NDArray[np.uint8], NDArray[np.uint8], int]:
    """The rules as ``build_phrases`` takes them."""
    ranks = np.zeros((len(LABELS), len(LABELS)), np.int32)
    rightmost = np.ones(ranks.shape, np.uint8)
    for label, rule in _RULES.items():
        for rank, (from_right, children) in reversed(list(enumerate(rule))):
            columns = [_CODES[child] for child in children.split()] or slice(None)
            ranks[_CODES[label], columns] = rank
            rightmost[_CODES[label], columns] = from_right
    return ranks, rightmost, np.array([label in PUNCTUATION for label in LABELS], np.uint8), _CODES["CC"]
