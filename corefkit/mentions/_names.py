"""The parts of names, and what they say of their bearers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import (
    Flags,
    Ints,
    count_within,
    covered,
    first_within,
    found_or,
    joined,
    last_within,
    scattered,
    word_set,
)
from corefkit.mentions._column import Column
from corefkit.mentions._lexicon import PEOPLE, first_name_gender, listed_class
from corefkit.mentions._tags import NUMERIC_LABELS, PERSON_LABELS, PROPER_NOUNS, UNTYPED_NAME

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions
    from corefkit.mentions._tokens import Tokens

_GENDERED = word_set("male female")
_MAY_BE_PERSON = PERSON_LABELS | {"O", UNTYPED_NAME}
_JOINS_NAMES = word_set("of for and & the - 's on in")


def name_start(mentions: Mentions) -> Ints:
    """The start of the run of name words that ends at the head; one past the head if that is not such a word."""
    outside = last_within(~_name_words(mentions.tokens), mentions.start, mentions.head + 1)
    return found_or(outside, mentions.start - 1) + 1


def title(mentions: Mentions) -> Column:
    """The title or noun for a person that comes before a name, lower-cased: ``mrs.``, ``senator``; or none."""
    tokens = mentions.tokens
    first = np.maximum(mentions._name_start - 1, mentions.start)
    classes = tokens.lower.where(covered(first, mentions.head + 1, len(tokens))).map(listed_class)
    gendered = first_within(classes.isin(_GENDERED), first, mentions.head)
    position = found_or(gendered, first_within(classes.isin(PEOPLE), first, mentions.head))
    named = (mentions._name_start <= mentions.head) & mentions.entity_type.isin(_MAY_BE_PERSON)
    last_word = classes.take(mentions.head)
    of_place = last_word.isin({"group", "thing"}) & ~mentions.entity_type.isin(PERSON_LABELS)  # "King Street"
    honorific = tokens.lower.take(position).test(lambda word: word.rstrip(".") in ("mr", "mrs", "ms", "miss", "dr"))
    return tokens.lower.take(position).where(named & (honorific | ~of_place))


def first_name(mentions: Mentions) -> Column:
    """The first word of what may be a person's name, after any title, lower-cased; or none.

    A name of one word counts only if it is a common first name and has no title that goes with surnames.
    """
    tokens, head = mentions.tokens, mentions.head
    in_names = tokens.lower.where(covered(mentions._name_start, head + 1, len(tokens)))
    known, titles = in_names.test(first_name_gender), in_names.map(listed_class).isin(PEOPLE)
    after_titles = found_or(last_within(titles, mentions._name_start, head), mentions._name_start - 1) + 1
    labelled = tokens.entity_labels.isin(PERSON_LABELS)
    position = first_within(known | labelled, after_titles, head + 1)
    surname = (position == head) & (~known[head] | (mentions.title.codes >= 0) | (after_titles < head))
    return tokens.lower.take(position).where(~surname & mentions.entity_type.isin(_MAY_BE_PERSON))


def name_class(mentions: Mentions) -> Column:
    """``male``, ``female`` or ``person`` where a name's title, first name or last word shows one; or none."""
    by_title = mentions.title.map(listed_class)
    by_first_name = mentions.first_name.map(first_name_gender).map(lambda found: found.replace("unknown", "person"))
    alone = (mentions._name_start <= mentions.head) & (mentions.first_name.codes < 0)  # "the Queen"
    by_head = mentions.tokens.lower.take(mentions.head).where(alone).map(listed_class)
    by_head = by_head.where(by_head.isin(PEOPLE))
    return by_title.where(by_title.isin(_GENDERED)).fill(by_first_name).fill(by_title).fill(by_head)


def name_gender(mentions: Mentions) -> Column:
    """``gender``, except that a bare surname takes that of the document's fuller names with the same surname.

    If those disagree, as for a married couple, it is ``unknown``. A lone first name likewise takes the gender of a
    titled name that contains it.
    """
    tokens, head, gender = mentions.tokens, mentions.head, mentions.gender
    named = (mentions._name_start <= head) & ~mentions.coordinated
    fuller = named & ((mentions._name_start < head) | (mentions.title.codes >= 0))
    base = mentions.document.astype(np.int64) * len(tokens.lower.values)
    surname = base + tokens.lower.codes[head]
    forename = base + tokens.lower.codes[np.maximum(head - 1, mentions.start)]
    has_forename = mentions.first_name.codes >= 0

    def borne_by(sex: str) -> Flags:
        sources = fuller & gender.isin({sex})
        return np.isin(surname, np.concatenate([surname[sources], forename[sources & has_forename]]))

    male, female = borne_by("male"), borne_by("female")
    open_to_it = named & (~fuller | (gender.isin({"unknown"}) & ~has_forename))
    carried = Column(male + 2 * female - 1, ("male", "female", "unknown"))
    return carried.where(open_to_it).fill(gender)


def acronym(mentions: Mentions) -> Column:
    """The initials of a name of several words, or the name itself, without dots, if it is in capitals; or none."""
    tokens, head = mentions.tokens, mentions.head
    capital = tokens.words.test(lambda word: word[:1].isupper()) & ~tokens.lower.isin(_JOINS_NAMES)
    in_name = capital | tokens.lower.isin(_JOINS_NAMES - {"in", "'s"})
    start = found_or(last_within(~in_name, mentions.start, head), mentions.start - 1) + 1
    end = found_or(first_within(~in_name, head, mentions.end), mentions.end)
    open_class = ~mentions.closed_class
    rows = open_class & capital[head] & (count_within(capital, start, end) > 1) & ~mentions.coordinated
    initials = joined(
        tokens.words.where(capital).map(lambda word: word[:1]), start[rows], end[rows], keep=capital, separator=""
    )
    return (
        mentions.head_word.where(open_class & mentions.head_word.test(str.isupper))
        .map(_as_acronym)
        .fill(scattered(initials, rows))
    )


def _as_acronym(word: str) -> str | None:
    letters = word.replace(".", "").replace("&", "")
    return letters if len(letters) > 1 and letters.isalpha() and letters.isupper() else None


def _name_words(tokens: Tokens) -> Flags:
    labelled = tokens.words.where(~tokens.entity_labels.isin(NUMERIC_LABELS | {"O"}))
    personal = tokens.entity_labels.isin(PERSON_LABELS) & ~tokens.tags.isin({"POS", "CC", ","})
    return tokens.tags.isin(PROPER_NOUNS) | personal | labelled.test(lambda word: word[:1].isupper())
