"""The built-in mention features, for use in sets of features and in the combinators.

Each has the values of the :class:`~corefkit.mentions.Mention` attribute of the same name, where there is one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.features._mention import builtin
from corefkit.mentions import Column, Mentions

_Array = NDArray[Any]


def _before(mentions: Mentions, column: Column, step: int = 1) -> Column:
    return column.take(mentions.tokens.neighbours(mentions.start, -step)).fill("<s>")


def _after(mentions: Mentions, column: Column, step: int = 1) -> Column:
    return column.take(mentions.tokens.neighbours(mentions.end - 1, step)).fill("</s>")


def _last(mentions: Mentions, column: Column) -> Column:
    return column.take(mentions.end - 1).where(mentions.end - 1 != mentions.head, "<head>")


def _governing(mentions: Mentions, column: Column) -> Column:
    return mentions.governor_side.join(column.take(mentions.governor), ":").fill("<root>")


@builtin
def phrase(mentions: Mentions) -> Column:
    """The words, joined by spaces."""
    return mentions.phrase


@builtin
def lower_phrase(mentions: Mentions) -> Column:
    """The words in lower case."""
    return mentions.phrase.map(str.lower)


@builtin
def head_word(mentions: Mentions) -> Column:
    """The head, as written."""
    return mentions.head_word


@builtin
def head(mentions: Mentions) -> Column:
    """The head in lower case."""
    return mentions.tokens.lower.take(mentions.head)


@builtin
def head_tag(mentions: Mentions) -> Column:
    """The head's tag."""
    return mentions.head_tag


@builtin
def first_word(mentions: Mentions) -> Column:
    """The first word in lower case."""
    return mentions.tokens.lower.take(mentions.start)


@builtin
def first_tag(mentions: Mentions) -> Column:
    """The first word's tag."""
    return mentions.tokens.tags.take(mentions.start)


@builtin
def last_word(mentions: Mentions) -> Column:
    """The last word in lower case, or a marker if it is the head."""
    return _last(mentions, mentions.tokens.lower)


@builtin
def last_tag(mentions: Mentions) -> Column:
    """The last word's tag, or a marker if it is the head."""
    return _last(mentions, mentions.tokens.tags)


@builtin
def previous_word(mentions: Mentions) -> Column:
    """The word before, in lower case."""
    return _before(mentions, mentions.tokens.lower)


@builtin
def previous_tag(mentions: Mentions) -> Column:
    """The tag before."""
    return _before(mentions, mentions.tokens.tags)


@builtin
def next_word(mentions: Mentions) -> Column:
    """The word after, in lower case."""
    return _after(mentions, mentions.tokens.lower)


@builtin
def next_tag(mentions: Mentions) -> Column:
    """The tag after."""
    return _after(mentions, mentions.tokens.tags)


@builtin
def governor(mentions: Mentions) -> Column:
    """The side and the lower-cased word of the head's parent."""
    return _governing(mentions, mentions.tokens.lower)


@builtin
def governor_tag(mentions: Mentions) -> Column:
    """The side and the tag of the head's parent."""
    return _governing(mentions, mentions.tokens.tags)


@builtin
def length(mentions: Mentions) -> _Array:
    """The number of words."""
    return mentions.end - mentions.start


@builtin
def position(mentions: Mentions) -> _Array:
    """The mention's place among its document's mentions, for ``distance``."""
    return np.arange(len(mentions)) - mentions.document_starts[mentions.document]


@builtin
def sentence(mentions: Mentions) -> _Array:
    """The sentence's place in its document, for ``distance``."""
    return mentions.sentence - mentions.tokens.sentence[mentions.tokens.document_starts[mentions.document]]


@builtin
def mention_type(mentions: Mentions) -> Column:
    """``proper``, ``nominal`` or the canonical pronoun."""
    return mentions.type


@builtin
def entity_type(mentions: Mentions) -> Column:
    """The label of the named entity over the head, or ``O``."""
    return mentions.entity_type


@builtin
def open_class(mentions: Mentions) -> _Array:
    """Whether it is neither a pronoun nor a bare demonstrative."""
    return ~mentions.closed_class


@builtin
def closed_class(mentions: Mentions) -> _Array:
    """Whether it is a pronoun or a bare demonstrative."""
    return mentions.closed_class


@builtin
def kind(mentions: Mentions) -> Column:
    """``demonstrative``, ``pronominal``, ``proper`` or ``nominal``."""
    return mentions.kind


@builtin
def coarse_type(mentions: Mentions) -> Column:
    """``name``, ``nominal`` or ``pronoun``."""
    return mentions.coarse_type


@builtin
def parent_ancestry(mentions: Mentions) -> Column:
    """The tag and side of the head's parent."""
    return mentions.parent_ancestry


@builtin
def grandparent_ancestry(mentions: Mentions) -> Column:
    """The tags and sides of the head's parent and grandparent."""
    return mentions.grandparent_ancestry


@builtin
def sentence_index(mentions: Mentions) -> _Array:
    """The mention's place in its sentence, from 1."""
    return mentions.sentence_index


@builtin
def number(mentions: Mentions) -> Column:
    """Singular, plural or unknown."""
    return mentions.number


@builtin
def gender(mentions: Mentions) -> Column:
    """Male, female, neuter or unknown."""
    return mentions.gender


@builtin
def animacy(mentions: Mentions) -> Column:
    """Animate, inanimate or unknown."""
    return mentions.animacy


@builtin
def person(mentions: Mentions) -> Column:
    """First, second, third or unknown."""
    return mentions.person


@builtin
def speaker(mentions: Mentions) -> Column:
    """Who says it."""
    return mentions.speaker


@builtin
def conversation(mentions: Mentions) -> _Array:
    """Whether the document is a conversation."""
    return mentions.conversation


@builtin
def accessibility(mentions: Mentions) -> _Array:
    """The accessibility rank, from 1 to 14."""
    return mentions.accessibility


@builtin
def role(mentions: Mentions) -> Column:
    """The grammatical role."""
    return mentions.role


@builtin
def relaxed_phrase(mentions: Mentions) -> Column:
    """The words up to the head, in lower case and without determiners."""
    return mentions.relaxed_phrase


@builtin
def bare_phrase(mentions: Mentions) -> Column:
    """The words in lower case, without determiners, possessive markers and punctuation."""
    return mentions.bare_phrase


@builtin
def acronym(mentions: Mentions) -> Column:
    """The initials of a name, or a word in capitals itself."""
    return mentions.acronym
