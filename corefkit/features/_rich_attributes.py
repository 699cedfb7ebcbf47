"""The mention features that only ``RICH`` uses. Reach one by name, as in ``RICH["pleonastic"]``."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.features._attributes import _after, _before
from corefkit.features._mention import MentionFeature, TableFeature, builtin
from corefkit.features._terms import SharedWords
from corefkit.mentions import Column, Mentions

_Array = NDArray[Any]

_whole_numbers = lru_cache(maxsize=64)(range)
_CONTENT_TAGS = ("NN", "JJ", "CD", "VBG", "VBN", "FW")


def _binned(numbers: _Array, *edges: float) -> Column:
    """The lower edge of each number's range."""
    return Column(np.maximum(np.searchsorted(edges, numbers, side="right") - 1, 0), [f"{edge}+" for edge in edges])


def _recurrences(mentions: Mentions, column: Column) -> tuple[_Array, _Array]:
    """How many mentions with another head have the same value earlier in the document, and how many later."""
    key = mentions.document.astype(np.int64) * (len(column.values) + 1) + column.codes + 1
    stride = len(mentions.tokens) + 1
    key = np.unique(key, return_inverse=True)[1].astype(np.int64) * stride
    places, place = np.unique(key + mentions.head, return_inverse=True)
    return place - np.searchsorted(places, key), np.searchsorted(places, key + stride) - place - 1


def _recurrence(mentions: Mentions, column: Column) -> Column:
    earlier, later = _recurrences(mentions, column)
    return _binned(earlier, 0, 1, 2, 5).join(_binned(later, 0, 1, 3), "/").where(~mentions.closed_class)


@builtin
def head_recurrence(mentions: Mentions) -> Column:
    """How often the head occurs before, and after."""
    return _recurrence(mentions, mentions.tokens.lower.take(mentions.head))


@builtin
def phrase_recurrence(mentions: Mentions) -> Column:
    """How often the whole phrase occurs before, and after."""
    return _recurrence(mentions, mentions.bare_phrase)


@builtin
def length_range(mentions: Mentions) -> Column:
    return _binned(mentions.end - mentions.start, 1, 2, 3, 4, 5, 7, 10, 16)


@builtin
def place_in_sentence(mentions: Mentions) -> Column:
    return _binned(mentions.sentence_index, 1, 2, 3, 4, 7)


@builtin
def place_in_document(mentions: Mentions) -> Column:
    """Early mentions have few candidates, so each is likelier."""
    first = mentions.tokens.sentence[mentions.tokens.document_starts[mentions.document]]
    return _binned(mentions.sentence - first, 0, 1, 2, 4, 8)


@builtin
def second_previous_tag(mentions: Mentions) -> Column:
    return _before(mentions, mentions.tokens.tags, 2)


@builtin
def second_next_tag(mentions: Mentions) -> Column:
    return _after(mentions, mentions.tokens.tags, 2)


@builtin
def second_next_word(mentions: Mentions) -> Column:
    return _after(mentions, mentions.tokens.lower, 2)


@builtin
def relation(mentions: Mentions) -> Column:
    return mentions.tokens.relations.take(mentions.head)


@builtin
def detector_probability(mentions: Mentions) -> Column:
    return _binned(mentions.probability, 0, 0.06, 0.12, 0.25, 0.4, 0.6, 0.75, 0.88, 0.96, 0.99)


@builtin
def rivals(mentions: Mentions) -> Column:
    """Among the spans with this head: whether it is the only one, the widest, and the likeliest."""
    if not len(mentions):
        return Column.constant(None, 0)
    first = np.flatnonzero(np.diff(mentions.head, prepend=-1))
    counts, width = np.diff(first, append=len(mentions)), mentions.end - mentions.start
    widest = width == np.repeat(np.maximum.reduceat(width, first), counts)
    likeliest = mentions.probability == np.repeat(np.maximum.reduceat(mentions.probability, first), counts)
    labels = ("neither", "widest", "likeliest", "widest and likeliest", "only")
    return Column(np.where(np.repeat(counts == 1, counts), 4, widest + 2 * likeliest), labels)


def _standing_pronoun(mentions: Mentions) -> Column:
    plural, animate = mentions.number.isin({"plural"}), mentions.animacy.isin({"animate"})
    participant = mentions.person.isin({"first", "second"})
    return Column(np.where(participant, 3, np.where(plural, 2, animate)), ("it", "he or she", "they", "I or you"))


@builtin
def agreement_class(mentions: Mentions) -> Column:
    """The pronoun that would stand for the mention, with "he" and "she" as one."""
    return _standing_pronoun(mentions)


@builtin
def subject_class(mentions: Mentions) -> Column:
    """``agreement_class`` for subjects and pronouns, the mentions that pronouns mostly follow."""
    return _standing_pronoun(mentions).where(mentions.role.isin({"subject"}) | mentions.closed_class)


@builtin
def pronoun_case(mentions: Mentions) -> Column:
    """Binding constraints differ for reflexives, possessives and other pronouns."""
    case = np.where(mentions._reflexive, 2, mentions.head_tag.isin({"PRP$"}))
    return Column(np.where(mentions.closed_class, case, 3), ("plain", "possessive", "reflexive", "open"))


def _identities(mentions: Mentions, numbers: _Array) -> Column:
    """For ``same`` alone: the values mean nothing outside one batch. They share one list, so codes compare directly."""
    return Column(numbers, _whole_numbers(max(len(mentions.tokens), numbers.max(initial=0) + 1)))


@builtin
def clause(mentions: Mentions) -> Column:
    return _identities(mentions, mentions.clause)


@builtin
def voice(mentions: Mentions) -> Column:
    return _identities(mentions, mentions.voice)


@builtin
def head_token(mentions: Mentions) -> Column:
    return _identities(mentions, mentions.head)


@builtin
def quoted_speaker_token(mentions: Mentions) -> Column:
    """The head of the mention that the surrounding quotation is attributed to."""
    return _identities(mentions, np.where(mentions.quote_speaker < 0, -1, mentions.head[mentions.quote_speaker]))


@builtin
def governor_word(mentions: Mentions) -> Column:
    return mentions.tokens.lower.take(mentions.governor)


@builtin
def governing_clause(mentions: Mentions) -> Column:
    """The token that the mention's clause hangs from."""
    return _identities(mentions, np.where(mentions.clause < 0, -1, mentions.tokens.parents[mentions.clause]))


@builtin
def clause_relation(mentions: Mentions) -> Column:
    """Tells main clauses from the kinds of subordinate one."""
    return mentions.tokens.relations.take(mentions.clause)


@builtin
def embedding(mentions: Mentions) -> Column:
    """Inside how many likely mentions with other heads this one lies."""
    likely = mentions.probability > 0.5
    size = len(mentions.tokens) + 1
    edges = np.bincount(mentions.start[likely], minlength=size) - np.bincount(mentions.end[likely], minlength=size)
    covering = np.cumsum(edges) - np.bincount(mentions.head[likely], minlength=size)
    return _binned(covering[mentions.head], 0, 1, 2)


@builtin
def possessor(mentions: Mentions) -> Column:
    """The possessive pronoun that starts the mention."""
    starts_with_one = mentions.tokens.tags.take(mentions.start).isin({"PRP$"}) & ~mentions.closed_class
    return mentions.tokens.lower.take(mentions.start).where(starts_with_one)


@builtin
def participant(mentions: Mentions) -> Column:
    """Whom "I" or "you" stands for, as far as speakers and quotations tell. For comparing only."""
    is_i, is_you = mentions.type.isin({"i"}), mentions.type.isin({"you"})
    named = mentions.speaker.where(is_i, mentions.addressee.where(is_you)).map(lambda name: name or None)
    by_voice = len(named.values) + 2 * mentions.voice + is_you
    codes = np.where(mentions.in_quote | (named.codes < 0), by_voice, named.codes)
    return Column.of_integers(codes).where(is_i | is_you)


@builtin
def pooled_category(mentions: Mentions) -> Column:
    """The category that the detector gives most often to this head word in this document."""
    category, head = mentions.category, mentions.head_word
    if not len(category.values):
        return category
    group = np.unique(mentions.document.astype(np.int64) * len(head.values) + head.codes, return_inverse=True)[1]
    # Sorted names break ties the same way in every batch.
    names = sorted(category.values)
    votes = np.zeros((len(group), len(names) + 1), np.float32)
    np.add.at(votes, (group, np.array([*map(names.index, category.values), -1])[category.codes]), mentions.probability)
    return Column(votes[:, :-1].argmax(axis=1)[group], names).where(~mentions.closed_class, category)


@builtin
def word_position(mentions: Mentions) -> _Array:
    return mentions.head - mentions.tokens.document_starts[mentions.document]


def _content(mentions: Mentions) -> Column:
    tokens = mentions.tokens
    return tokens.lower.where(tokens.tags.test(lambda tag: tag.startswith(_CONTENT_TAGS)))


def _names(mentions: Mentions) -> Column:
    return mentions.tokens.lower.where(mentions.tokens.tags.isin({"NNP", "NNPS"}))


content_words = SharedWords(_content, "content_words")
name_words = SharedWords(_names, "name_words")


def _attribute(name: str) -> MentionFeature:
    return TableFeature(attrgetter(name), name)


addressee = _attribute("addressee")
category = _attribute("category")
coordinated = _attribute("coordinated")
determiner = _attribute("determiner")
first_name = _attribute("first_name")
head_stem = _attribute("head_stem")
in_quote = _attribute("in_quote")
name_gender = _attribute("name_gender")
numbers = _attribute("numbers")
origin = _attribute("origin")
pleonastic = _attribute("pleonastic")
semantic_class = _attribute("semantic_class")
