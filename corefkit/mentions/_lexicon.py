"""Knowledge of nouns and first names, from the two tables beside this module."""

import re
from functools import cache, lru_cache
from pathlib import Path

from corefkit.mentions._arrays import word_set

PEOPLE = word_set("male female person")
"""The classes of noun that denote people. The others are ``animal``, ``group``, ``thing`` and ``ambiguous``."""

_SUFFIXES = (
    ("female", ("woman", "girl", "mother", "daughter", "sister", "wife", "lady", "mistress", "maid")),
    ("male", ("sman", "eman", "rman", "yman", "tman", "dman", "lman", "hman", "boy", "father", "brother")),
    ("person", ("ist", "ician", "arian", "ographer", "ologer", "person", "people", "keeper", "worker", "smith")),
    ("ambiguous", ("er", "or", "ee", "ian", "ant", "ese")),
)
_SHORTEST_STEM = 3
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"), ("ves", "fe"), ("ren", ""))


@cache
def _table(name: str) -> dict[str, str]:
    """Each word of a file of ``[class]`` headings, with its class."""
    classes: dict[str, str] = {}
    current = ""
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if line.startswith("["):
            current = line.strip("[]")
        elif not line.startswith("#"):
            classes.update(dict.fromkeys(line.split(), current))
    return classes


@lru_cache(maxsize=2**15)
def first_name_gender(word: str) -> str | None:
    """``male``, ``female`` or, for a name given to both, ``unknown``; ``None`` if it is no common first name."""
    return _table("first_names.txt").get(word)


@lru_cache(maxsize=2**15)
def listed_class(word: str) -> str | None:
    """The class under which a lower-cased noun or title is listed, exactly as it is spelled."""
    return _table("nouns.txt").get(word.removesuffix("."))


@lru_cache(maxsize=2**15)
def noun_class(word: str) -> str | None:
    """The class of a lower-cased common noun, singular or plural, from the lists or else from its ending."""
    word = word.rpartition("-")[2] if listed_class(word) is None else word
    forms = [
        word,
        *(word.removesuffix(plural) + singular for plural, singular in _PLURAL_ENDINGS if word.endswith(plural)),
    ]
    if listed := next(filter(None, map(listed_class, forms)), None):
        return listed
    for name, suffixes in _SUFFIXES:
        if any(form[_SHORTEST_STEM:].endswith(suffixes) for form in forms):
            return name
    return None


_ENDINGS = re.compile(r"(?<=...)(?:(?:at|it)?ions?|ments?|ances?|ences?|als?|ings?|i?ed|i?es|ery|ure|(?<!s)s|e|y)$")
_VERB_FORMING = re.compile(r"(?<=....)(?:at|ic)$|(?<=(.))\1$")


@lru_cache(maxsize=2**15)
def stem(word: str) -> str:
    """A lower-cased word without the endings that tell a verb from its noun, or a plural from its singular."""
    return _VERB_FORMING.sub("", _ENDINGS.sub("", word))
