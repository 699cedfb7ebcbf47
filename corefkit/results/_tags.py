"""Rough part-of-speech tags for a document that has none: enough to find the edges of a noun phrase."""

from collections.abc import Sequence

from corefkit.mentions._lexicon import first_name_gender
from corefkit.results import _lexicon as lexicon
from corefkit.results._morphology import is_past, looks_plural

_COMMON_ENDINGS = ("tion", "sion", "ment", "ness", "ity", "ism", "ing", "ed", "ous", "ful", "ive", "ical", "ogy")
_BEFORE_A_NOUN = ("DT", "PRP$", "POS", "JJ", "CD", "HYPH")


def guess_tags(words: Sequence[str], lower: Sequence[str], openings: set[int]) -> list[str]:
    """Penn Treebank tags from spelling and the word before. ``openings`` are where any word would have a capital."""
    seen_inside = {word for position, word in enumerate(words) if position not in openings}
    tags: list[str] = []
    tag = previous = ""
    for position, (word, plain) in enumerate(zip(words, lower, strict=True)):
        if position in openings:
            tag = previous = ""
            following = words[position + 1] if position + 1 < len(words) else ""
            is_name = word[:1].isupper() and _opens_with_name(word, following, seen_inside)
        else:
            is_name = word[:1].isupper() and plain not in ("i", "the", "a")
        tag = "NNP" if is_name else _guess(plain, previous, tag)
        tags.append(tag)
        previous = plain
    return tags


def _opens_with_name(word: str, following: str, seen_inside: set[str]) -> bool:
    plain = word.lower()
    if plain in lexicon.FUNCTION_WORD_TAGS and plain not in lexicon.MODALS:
        return False
    if following[:1].isupper() or not word[1:].islower():
        return True
    if plain in lexicon.ADJECTIVES or plain in lexicon.COMMON_NOUNS:
        return word in seen_inside and plain not in seen_inside
    if first_name_gender(plain) or (word in seen_inside and plain not in seen_inside):
        return True
    is_derived = len(plain) > 6 and plain.endswith(_COMMON_ENDINGS)
    return not (plain in seen_inside or is_derived or looks_plural(plain))


def _guess(word: str, previous: str, previous_tag: str) -> str:
    in_noun_phrase = previous_tag in _BEFORE_A_NOUN
    if word in ("'s", "'"):
        return "VBZ" if previous in lexicon.PRONOUNS else "POS"
    if tag := lexicon.FUNCTION_WORD_TAGS.get(word):
        return "NN" if tag == "MD" and previous in ("a", "the") else tag
    if not word[:1].isalpha():
        return "CD" if any(map(str.isdigit, word)) else "HYPH" if word == "-" else "."
    if word in lexicon.ADJECTIVES or word.endswith(("ous", "ful", "less")):
        return "JJ"
    if word not in lexicon.NOUNS_IN_DISGUISE and len(word) > 4:
        if word.endswith("ly"):
            return "JJ" if in_noun_phrase else "RB"
        if word.endswith("ing"):
            return "JJ" if in_noun_phrase else "VBG"
    if is_past(word):
        return "JJ" if in_noun_phrase else "VBD"
    if previous in lexicon.SUBJECTS or previous_tag in ("MD", "TO") or previous in ("not", "n't"):
        return "VB"
    if not in_noun_phrase and (word in lexicon.VERBS or word in lexicon.UNCHANGING):
        return "VB"
    if not in_noun_phrase and word.endswith("s") and word[:-1] in lexicon.VERBS:
        return "VBZ"
    return "NNS" if looks_plural(word) else "NN"
