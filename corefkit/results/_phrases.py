"""Takes a mention apart: what kind of phrase it is, and which of its tokens are needed to name its entity."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import IntEnum

from corefkit.document import Span
from corefkit.results import _lexicon as lexicon
from corefkit.results._morphology import is_past, looks_plural
from corefkit.results._prose import Prose

_LONGEST_NAME = 10
"""Past this many tokens, a name loses its prepositional phrases."""
_FURTHEST_HEAD = 40
"""A mention that has not reached its noun by this many tokens is not taken for a noun phrase."""
_BREAKS = frozenset([",", ";", ":", "(", "[", "-", "--", "–", "—", ".", "!", "?", "…", "..."])
_NOUN_TAGS = ("NN", "CD", "PRP", "FW")
_COMPANY_ENDINGS = frozenset(["inc", "ltd", "llc", "jr", "sr", "co", "plc"])


class Kind(IntEnum):
    """Kinds of mention, from the best name for an entity to the worst."""

    NAME = 0
    DESCRIPTION = 1
    PRONOUN = 2
    OTHER = 3
    """A verb, a clause, or a quantified phrase such as "every child"."""


@dataclass(frozen=True, slots=True)
class Phrase:
    span: Span
    kind: Kind
    head: int
    end: int
    """Where the mention ends without its relative clause, apposition or possessive ending."""
    short_end: int
    """Where it ends without prepositional phrases either, "of" aside."""
    is_plural: bool = False
    is_coordinated: bool = False
    is_possessive: bool = False


def pronouns_of(prose: Prose, spans: Sequence[Span]) -> frozenset[str]:
    """The pronouns among a cluster's mentions, which are evidence about the others."""
    return frozenset(filter(None, map(prose.pronoun, spans)))


def main_phrase(prose: Prose, spans: Sequence[Span]) -> Phrase:
    """The first name, or a fuller form of it; failing that the first description, and so on down the kinds."""
    pronouns = pronouns_of(prose, spans)
    phrases = [analyse(prose, span, pronouns) for span in spans]
    best = min(phrases, key=lambda phrase: phrase.kind)
    if best.kind is not Kind.NAME:
        return best
    words = prose.document.words
    name = words[best.span.start : best.end]
    for phrase in phrases:
        if phrase.kind is Kind.NAME:
            other = words[phrase.span.start : phrase.end]
            is_fuller = len(name) == 1 < len(other) <= 3 and name[0] in other and all(map(str.istitle, other))
            if is_fuller or (other == name and best.is_possessive and not phrase.is_possessive):
                best, name = phrase, other
    return best


def analyse(prose: Prose, span: Span, pronouns: Set[str]) -> Phrase:
    """The parts of a mention, given the ``pronouns`` that refer to the same entity."""
    start, end = span
    if prose.pronoun(span):
        return Phrase(span, Kind.PRONOUN, start, end, end)
    is_possessive = _is_possessive(prose, span, pronouns)
    end -= is_possessive
    noun_end, conjunction = _noun_group(prose, start, end, pronouns)
    head = noun_end - 1
    while head > start and not prose.is_word(head):
        head -= 1
    if _is_not_referring(prose, span, head, noun_end, pronouns):
        return Phrase(span, Kind.OTHER, head, end, end)
    is_name = _is_name(prose, head, pronouns)
    long_end, short_end = _prepositional_phrases(prose, start, noun_end, end, is_name)
    is_coordinated = conjunction is not None and prose.lower(conjunction) == "and"
    is_plural = is_coordinated or _is_plural(prose, start, head, is_name)
    kind = Kind.NAME if is_name else Kind.DESCRIPTION
    if prose.pronoun((start, short_end)):
        kind = Kind.PRONOUN  # with a modifier, as in "those who stayed"
    return Phrase(span, kind, head, long_end, short_end, is_plural, is_coordinated, is_possessive)


def _is_possessive(prose: Prose, span: Span, pronouns: Set[str]) -> bool:
    start, end = span
    last = prose.lower(end - 1)
    if end - start < 2 or not (last == "'s" or (last == "'" and prose.lower(end - 2).endswith("s"))):
        return False
    if prose.lower(start) in ("'", "‘"):
        return False
    # In "McDonald's opened", the ending owns nothing: it is part of the name.
    is_verb = is_past(prose.lower(end)) and not prose.tag(end + 1).startswith(("NN", "JJ"))
    owns_nothing = is_verb or prose.tag(end) in ("VBD", "VBZ", "MD", "IN", "TO", ".", ",", "")
    return not (owns_nothing and prose.tag(end - 2) == "NNP" and not pronouns.isdisjoint(("it", "its")))


def _noun_group(prose: Prose, start: int, end: int, pronouns: Set[str]) -> tuple[int, int | None]:
    """The end of the noun that the mention is about, or of a list of nouns, and the list's conjunction."""
    end = min(end, start + _FURTHEST_HEAD)
    position = _noun_end(prose, start, end)
    noun_end, conjunction = position, None
    may_be_list = pronouns.isdisjoint(lexicon.PERSONAL | {"it", "its"})
    first_is_plural = _is_plural(prose, start, position - 1, is_name=prose.tag(position - 1).startswith("NNP"))
    while position < end - 1 and conjunction is None:
        word = prose.lower(position)
        if word == "," and may_be_list and prose.lower(position + 1) in ("and", "or"):
            position, word = position + 1, "and"
        if word in ("and", "or", "&") and position < end - 1:
            conjunction = position
        elif word != "," or not may_be_list or not _starts_noun_phrase(prose, position + 1):
            break
        elif first_is_plural and prose.tag(position + 1).startswith("NNP") and prose.tag(start) != "NNP":
            break  # "the twins, Ann and Bob" is an apposition
        position = _noun_end(prose, position + 1, end)
    return (noun_end, None) if conjunction is None else (position, conjunction)


def _starts_noun_phrase(prose: Prose, position: int) -> bool:
    return prose.tag(position).startswith(("NN", "DT", "JJ", "CD", "PRP"))


def _noun_end(prose: Prose, start: int, end: int) -> int:
    """The first token after the noun of the phrase that begins at ``start``."""
    has_noun = False
    for position in range(start, end):
        word, tag = prose.lower(position), prose.tag(position)
        if prose.is_hyphenated(position) or (word == "-" and prose.is_hyphenated(position + 1)):
            has_noun = word != "-" and (tag.startswith(_NOUN_TAGS) or has_noun)
        elif position == end - 1 and tag == "VBG":
            break  # "a wine tasting"
        elif position > start and _ends_noun(prose, position, has_noun):
            return position
        elif tag == "POS":
            has_noun = False
        elif prose.is_word(position):
            has_noun = tag.startswith(_NOUN_TAGS) and tag != "PRP$"
    return end


def _ends_noun(prose: Prose, position: int, has_noun: bool) -> bool:
    word, tag = prose.lower(position), prose.tag(position)
    if word == ",":
        is_date = prose.tag(position - 1) == prose.tag(position + 1) == "CD"
        is_suffix = prose.lower(position + 1).rstrip(".") in _COMPANY_ENDINGS
        return (has_noun or prose.tag(position + 1) in ("WP", "WDT", "DT")) and not (is_date or is_suffix)
    if word == ".":
        return len(prose.lower(position - 1)) > 3 or prose.tag(position - 1) != "NNP"
    if word in _BREAKS or word in lexicon.RELATIVE or tag in ("IN", "TO", "MD", "VBZ", "VBP"):
        return True
    # After the noun, a new subject starts a relative clause, as in "the book she wrote".
    return has_noun and (tag.startswith(("VB", "PRP", "CC", "RB")) or word in ("the", "a", "an"))


def _prepositional_phrases(prose: Prose, start: int, noun_end: int, end: int, is_name: bool) -> tuple[int, int]:
    """Where the mention ends with the prepositional phrases worth repeating, and with only those it cannot lose."""
    long_end = short_end = noun_end
    while long_end < end - 1 and prose.tag(long_end) in ("IN", "TO") and _starts_noun_phrase(prose, long_end + 1):
        word = prose.lower(long_end)
        if word in lexicon.RELATIVE or prose.lower(long_end + 1) in lexicon.SUBJECTS:
            break
        object_end, _ = _noun_group(prose, long_end + 1, end, {"it"})
        is_needed = short_end == long_end and (word == "of" or (is_name and word in ("for", "on", "upon")))
        if object_end - start > _LONGEST_NAME and not (is_needed and long_end == noun_end):
            break
        long_end = object_end
        if is_needed:
            short_end = object_end
    return long_end, short_end


def _is_not_referring(prose: Prose, span: Span, head: int, noun_end: int, pronouns: Set[str]) -> bool:
    start, end = span
    first = prose.lower(start)
    if first in lexicon.QUANTIFIERS and (prose.tag(start) != "NNP" or end - start == 1):
        return True
    if not prose.is_word(head) or noun_end - start >= _FURTHEST_HEAD:
        return True
    if not pronouns <= lexicon.NEUTER:
        # Only "it", "this" and "that" refer to events, so anything else vouches for a noun phrase.
        return prose.tag(head).startswith("VB") and not prose.written(head)[:1].isupper() and head == start
    if prose.tag(start) in ("TO", "IN", "WRB", "MD") or (first == "that" and prose.tag(start + 1) in ("DT", "PRP")):
        return True
    if end - start == 1 and prose.tag(start) == "VBG" and prose.opens_sentence(start):
        return False  # "Swimming is fun"
    if prose.tag(head).startswith("VB") or (prose.tag(start) == "VBG" and prose.tag(start + 1) in ("DT", "PRP$")):
        return True
    if end - start == 1:
        # Without tags, "the mill closes" and "prices rise" look like two nouns.
        follows_noun = prose.tag(start - 1).startswith("NN") and not prose.opens_sentence(start)
        return prose.document.tags is None and follows_noun and prose.tag(start) in ("NN", "NNS")
    return _is_clause(prose, span, noun_end)


def _is_clause(prose: Prose, span: Span, noun_end: int) -> bool:
    start, end = span
    has_stop = prose.lower(end - 1) in (".", "!", "?") or prose.lower(end) in (".", "!", "?")
    if prose.opens_sentence(start) and has_stop and end - start > 2:
        return prose.tag(noun_end - 1) != "NNP" or prose.tag(noun_end).startswith(("VB", "MD", "RB"))
    verb = noun_end
    while verb < end and prose.tag(verb).startswith(("IN", "DT", "JJ", "NN", "CD", "RB")):
        if prose.lower(verb) in lexicon.RELATIVE or (verb == noun_end and prose.tag(verb) == "DT"):
            return False
        verb += 1
    if verb >= end or prose.tag(verb) not in ("VB", "VBD", "VBZ", "VBP", "MD"):
        return False
    if prose.document.tags is not None or prose.lower(verb) in lexicon.FUNCTION_WORD_TAGS:
        return True
    # A guessed past tense may be a participle, as in "the bridge built in 1900".
    return verb == end - 1 or prose.lower(verb) in lexicon.PAST or prose.tag(verb + 1) not in ("IN", "TO")


def _is_name(prose: Prose, head: int, pronouns: Set[str]) -> bool:
    word, tag = prose.written(head), prose.tag(head)
    if tag == "CD":
        return prose.tag(head - 1) == "NNP"
    if tag.startswith("NNP"):
        return True
    # A capital that opens a sentence is ambiguous, but "he" does not refer to a bare noun, nor "it" to a plural.
    singular = lexicon.PERSONAL | {"it", "its"} if tag == "NNS" else lexicon.PERSONAL
    return word[:1].isupper() and not tag.startswith("PRP") and not pronouns.isdisjoint(singular)


def _is_plural(prose: Prose, start: int, head: int, is_name: bool) -> bool:
    first, noun = prose.lower(start), prose.lower(head)
    if first in lexicon.PLURAL_DETERMINERS or first in lexicon.NUMBERS or prose.tag(head) in ("NNS", "NNPS"):
        return not is_name or head > start or prose.tag(head) == "NNPS"
    if is_name:
        return head > start and first == "the" and looks_plural(noun)
    if first in ("a", "an"):
        return noun in ("lot", "number", "couple", "few")
    return noun in lexicon.PLURAL_NOUNS or noun in ("some", "most", "all") or prose.tag(head) in ("JJ", "CD")
