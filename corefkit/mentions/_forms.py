"""What a mention says, and what kind of expression it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, joined, select, word_set
from corefkit.mentions._column import Column
from corefkit.mentions._pronouns import CANONICAL, DEMONSTRATIVES, PRONOUN_FORMS
from corefkit.mentions._tags import NOUNS, PRONOUNS

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions

_ALSO_NOUNS = word_set("us it who i mine")


def phrase(mentions: Mentions) -> Column:
    """The tokens, joined by spaces."""
    return joined(mentions.tokens.words, mentions.start, mentions.end)


def head_word(mentions: Mentions) -> Column:
    """The head token as it is written."""
    return mentions.tokens.words.take(mentions.head)


def head_tag(mentions: Mentions) -> Column:
    """The head's part-of-speech tag."""
    return mentions.tokens.tags.take(mentions.head)


def reflexive(mentions: Mentions) -> Flags:
    """Whether the mention is a pronoun such as "herself"."""
    pronouns = mentions.tokens.lower.take(mentions.head).where(mentions.closed_class)
    return pronouns.test(lambda word: word.endswith(("self", "selves")))


def entity_type(mentions: Mentions) -> Column:
    """The label of the named entity over the head, or ``O``."""
    return mentions.tokens.entity_labels.take(mentions.head)


def kind(mentions: Mentions) -> Column:
    """``demonstrative``, ``pronominal``, ``proper`` or ``nominal``."""
    single, word = mentions.end - mentions.start == 1, mentions.tokens.lower.take(mentions.head)
    noun = word.isin(_ALSO_NOUNS) & mentions.head_tag.isin(NOUNS)  # "US", "IT", "WHO"
    pronoun = mentions.head_tag.isin(PRONOUNS) | (word.isin(PRONOUN_FORMS) & ~noun)
    proper = ~mentions.entity_type.isin({"O"}) | mentions.head_tag.isin({"NNP"})
    cases = [(single & word.isin(DEMONSTRATIVES), "demonstrative"), (single & pronoun, "pronominal")]
    return select([*cases, (proper, "proper")], "nominal")


def closed_class(mentions: Mentions) -> Flags:
    """Whether the mention is a pronoun or a bare demonstrative."""
    return mentions.kind.isin({"demonstrative", "pronominal"})


def canonical_type(mentions: Mentions) -> Column:
    """``proper``, ``nominal``, or the pronoun's canonical form, such as ``she`` for "herself"."""
    words = mentions.tokens.lower.take(mentions.head).where(mentions.closed_class)
    return words.map(lambda word: "we" if word == "'s" else CANONICAL.get(word, word)).fill(mentions.kind)


def coarse_type(mentions: Mentions) -> Column:
    """``name``, ``nominal`` or ``pronoun``."""
    return mentions.kind.map(lambda kind: {"proper": "name", "nominal": "nominal"}.get(kind, "pronoun"))


def sentence_index(mentions: Mentions) -> Ints:
    """The mention's rank within its sentence, from 1."""
    return (np.arange(1, len(mentions) + 1) - np.searchsorted(mentions.sentence, mentions.sentence)).astype(np.int32)
