"""Looser forms of a mention's words, for matching one mention with another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from corefkit.mentions._arrays import (
    Flags,
    Ints,
    count_within,
    first_within,
    found_or,
    joined,
    scattered,
    select,
    word_set,
)
from corefkit.mentions._column import Column
from corefkit.mentions._lexicon import stem
from corefkit.mentions._pronouns import DEMONSTRATIVES, POSSESSIVES
from corefkit.mentions._tags import ARTICLES, PUNCTUATION

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions
    from corefkit.mentions._tokens import Tokens

_DETERMINERS = {
    "the": "definite",
    **dict.fromkeys(("a", "an", "another"), "indefinite"),
    **dict.fromkeys(DEMONSTRATIVES, "demonstrative"),
    **dict.fromkeys(POSSESSIVES, "possessive"),
    **dict.fromkeys(word_set("no neither none nobody nothing"), "negative"),
    **dict.fromkeys(word_set("all any both each either every few many most much several some such"), "quantifier"),
    **dict.fromkeys(word_set("what which whatever whichever"), "interrogative"),
}
_CALENDAR = word_set(
    """january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday"""
)
_ORDINALS = word_set("first second third fourth fifth sixth seventh eighth ninth tenth")
_NUMERALS = {
    word: str(value)
    for value, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}


def relaxed_phrase(mentions: Mentions) -> Column:
    """The lower-cased words up to the head, without determiners, punctuation or possessive markers."""
    return _content(mentions, mentions.head + 1)


def bare_phrase(mentions: Mentions) -> Column:
    """All the lower-cased words, without determiners, punctuation or possessive markers."""
    return _content(mentions, mentions.end)


def head_stem(mentions: Mentions) -> Column:
    """The lower-cased head without common endings, so that "arrived", "arrival" and "arrivals" agree."""
    return mentions.tokens.lower.take(mentions.head).map(stem)


def determiner(mentions: Mentions) -> Column:
    """How the mention is determined.

    It is ``definite``, ``indefinite``, ``demonstrative``, ``possessive``, ``negative``, ``quantifier``,
    ``interrogative``, ``numeral`` or ``bare``; and ``pronoun`` for a closed-class mention.
    """
    tokens, start, head = mentions.tokens, mentions.start, mentions.head
    first = found_or(first_within(~tokens.tags.isin(PUNCTUATION), start, head + 1), start)
    possessed = count_within(tokens.tags.isin({"POS"}), start, head) > 0
    return (
        select([(mentions.closed_class, "pronoun"), (possessed, "possessive")], None)
        .fill(tokens.lower.take(first).map(_DETERMINERS.get))
        .fill(select([(tokens.tags.isin({"CD"})[first] & (first < head), "numeral")], "bare"))
    )


def numbers(mentions: Mentions) -> Column:
    """The numerals, ordinals, months and weekdays among the words other than the head, joined by spaces; or none."""
    tokens, start, head, end = mentions.tokens, mentions.start, mentions.head, mentions.end
    numeric = tokens.tags.isin({"CD"}) | tokens.lower.isin(_ORDINALS)
    numeric |= tokens.lower.where(~tokens.lower.test(str.isalpha)).test(lambda word: word[:1].isdigit())
    numeric |= tokens.lower.isin(_CALENDAR) & tokens.tags.isin({"NNP"})
    words = tokens.lower.where(numeric).map(lambda word: _NUMERALS.get(word, word.replace(",", "")))
    rows = count_within(numeric, start, end) > numeric[head]
    before = joined(words, start[rows], head[rows], keep=numeric)
    after = joined(words, head[rows] + 1, end[rows], keep=numeric)
    return scattered(before.join(after, " ").map(str.strip), rows)


def _content(mentions: Mentions, end: Ints) -> Column:
    keep = _is_content(mentions.tokens)
    words = joined(mentions.tokens.lower, mentions.start, end, keep=keep)
    return words.where(count_within(keep, mentions.start, end) > 0, mentions.tokens.lower.take(mentions.head))


def _is_content(tokens: Tokens) -> Flags:
    determining = tokens.lower.isin(DEMONSTRATIVES) & tokens.tags.isin({"DT"})
    return ~(tokens.lower.isin(ARTICLES) | determining | tokens.tags.isin(PUNCTUATION | {"POS", "PRP$"}))
