"""What keeps a mention out of an entity. Links that each look right can chain "she" to "he"."""

import numpy as np
from numpy.typing import NDArray

from corefkit.mentions import Column, Mentions
from corefkit.mentions._arrays import follow
from corefkit_ext.decoding import Clashes

# A group, such as a firm, can be "it", "they" or "we".
_MAN, _WOMAN, _THING, _GROUP, _SEVERAL = 1, 2, 4, 8, 16
_ANYTHING = 31
_BY_PRONOUN = {
    "he": _MAN,
    "she": _WOMAN,
    "i": _MAN | _WOMAN,
    "you": _ANYTHING - _THING,
    "it": _THING | _GROUP,
    "we": _GROUP | _SEVERAL,
    "they": _GROUP | _SEVERAL,
}
_BY_CLASS = {"male": _MAN, "female": _WOMAN, "thing": _THING | _GROUP, "group": _THING | _GROUP}


def clashes(mentions: Mentions, penalty: float) -> Clashes:
    apart = np.column_stack([_possessor(mentions), _subject(mentions)]).astype(np.int32)
    return Clashes(_referents(mentions), apart, penalty)


def _referents(mentions: Mentions) -> NDArray[np.uint8]:
    """Bits for the kinds of thing that each mention could stand for. What a name stands for is too often misjudged."""
    common = ~mentions.kind.isin({"proper"})
    bits = _looked_up(mentions.semantic_class.where(common), _BY_CLASS)
    bits[mentions.number.isin({"plural"}) & (common | mentions.coordinated)] = _GROUP | _SEVERAL
    return np.where(mentions.closed_class, _looked_up(mentions.type, _BY_PRONOUN), bits)


def _looked_up(column: Column, bits: dict[str, int]) -> NDArray[np.uint8]:
    return np.array([*(bits.get(value, _ANYTHING) for value in column.values), _ANYTHING], np.uint8)[column.codes]


def _possessor(mentions: Mentions) -> NDArray[np.integer]:
    """The "her" of "her brother", or -1."""
    rows = np.flatnonzero(mentions.role.isin({"possessor"}))
    starting_at = np.full(len(mentions.tokens), -1)
    starting_at[mentions.start[rows]] = rows
    found = starting_at[mentions.start]
    return np.where(follow(mentions.end, found) <= mentions.head, found, -1)


def _subject(mentions: Mentions) -> NDArray[np.integer]:
    """For an object that is not reflexive, the likeliest span of its verb's subject; or -1."""
    rows = np.flatnonzero(mentions.role.isin({"subject"}) & (mentions.governor >= 0))
    rows = rows[np.argsort(mentions.probability[rows], kind="stable")]
    subject_of = np.full(len(mentions.tokens), -1)
    subject_of[mentions.governor[rows]] = rows
    found = follow(subject_of, mentions.governor)
    plain_object = mentions.role.isin({"object"}) & ~mentions._reflexive
    return np.where(plain_object & (found < np.arange(len(mentions))), found, -1)
