"""Webster and Nothman's (2016) ranks, after Ariel's hierarchy of accessibility."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, count_within, first_within, found_or, int32
from corefkit.mentions._pronouns import DISTAL, POSSESSIVES, PROXIMATE
from corefkit.mentions._tags import ARTICLES, NOUNS, PROPER_NOUNS, PUNCTUATION

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions

ACCESSIBILITY_RANKS = {
    1: "multi-word name + modifier",
    2: "multi-word name",
    3: "long indefinite description",
    4: "short indefinite description",
    5: "long definite description",
    6: "short definite description",
    7: "single-word name",
    8: "distal demonstrative + modifier",
    9: "proximate demonstrative + modifier",
    10: "distal demonstrative + NP",
    11: "proximate demonstrative + NP",
    12: "distal demonstrative",
    13: "proximate demonstrative",
    14: "pronoun",
}
"""What each accessibility rank stands for."""


def accessibility(mentions: Mentions) -> Ints:
    """The accessibility rank, from 1 (a name with a modifier) to 14 (a pronoun).

    Where Webster and Nothman leave a choice:

    - A demonstrative has a *modifier* when it is itself the head ("those who stayed"), and an *NP* when it determines
      a noun ("those old boats"), whatever else modifies that noun.
    - A leading demonstrative outranks a name: "this Friday" is 11.
    - A name of one word with a modifier ("sunny Lisbon") is 1, there being no other rank for it.
    - A name with no entity label consists of its proper nouns.
    - Only articles, possessive markers and punctuation are left out of a description's length, so "her dog" is long.
    - A description with a possessor other than a pronoun ("Ann's dog") is indefinite, by the letter of their rule.
    """
    tokens, start, end = mentions.tokens, mentions.start, mentions.end
    silent = tokens.tags.isin(PUNCTUATION | {"POS"})
    first = found_or(first_within(~silent, start, end), start)
    opening = tokens.lower.take(first)
    long = count_within(~silent & ~tokens.lower.isin(ARTICLES), start, end) > 1

    proximate = opening.isin(PROXIMATE)
    demonstrative = (proximate | opening.isin(DISTAL)) & ~tokens.tags.take(first).isin({"IN", "WDT"})
    demonstrative |= mentions.kind.isin({"demonstrative"})
    determines = (mentions.head != first) & mentions.head_tag.isin(NOUNS | {"CD", "JJ", "VBG"})
    name = mentions.kind.isin({"proper"})
    content = ~silent & ~tokens.tags.isin({"DT"})
    words, name_words = count_within(content, start, end), _name_length(mentions, content)
    definite = opening.isin(POSSESSIVES | {"the"})
    cases = [
        (mentions.kind.isin({"pronominal"}), 14),
        (demonstrative & ~long, 12 + proximate),
        (demonstrative & determines, 10 + proximate),
        (demonstrative, 8 + proximate),
        (name & (words > np.maximum(name_words, 1)), 1),
        (name, np.where(name_words > 1, 2, 7)),
        (definite, 6 - long),
    ]
    return int32(np.select([holds for holds, _ in cases], [np.asarray(rank) for _, rank in cases], 4 - long))


def _name_length(mentions: Mentions, content: Flags) -> Ints:
    """How many of each mention's content words have the entity label of its head."""
    tokens = mentions.tokens
    lengths = count_within(content & tokens.tags.isin(PROPER_NOUNS), mentions.start, mentions.end)
    for label in set(mentions.entity_type.compact().values) - {"O"}:
        alike = content & (tokens.entity_labels.codes == tokens.entity_labels.values.index(label))
        rows = alike[mentions.head]
        lengths[rows] = count_within(alike, mentions.start[rows], mentions.end[rows])
    return lengths
