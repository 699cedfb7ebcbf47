"""Where a mention stands in its sentence. Where tokens have no parents, word order stands in for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import (
    Flags,
    Ints,
    count_within,
    first_within,
    flag_at,
    follow,
    found_or,
    int32,
    last_within,
    marked,
    nearest_flagged,
    select,
)
from corefkit.mentions._column import Column
from corefkit.mentions._tags import BE, NOUNS, PERSON_LABELS, VERBS

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions
    from corefkit.mentions._tokens import Tokens

_ROLES = {
    "nsubj": "subject",
    "csubj": "subject",
    "expl": "subject",
    "obj": "object",
    "iobj": "object",
    "obl": "oblique",
    "nmod": "oblique",
    "xcomp": "predicate",
    "appos": "apposition",
    "conj": "conjunct",
    "compound": "modifier",
    "amod": "modifier",
    "flat": "modifier",
}


def has_relation(tokens: Tokens, *labels: str) -> Flags:
    """Whether each token's relation is one of ``labels`` or a subtype of one."""
    return tokens.relations.test(lambda label: label in labels or label.partition(":")[0] in labels)


def has_child(tokens: Tokens, children: Flags) -> Flags:
    """Whether each token is the parent of a flagged one."""
    return marked(tokens.parents[children], len(tokens))


def governor(mentions: Mentions) -> Ints:
    """The position of the head's dependency parent; -1 for a root."""
    return mentions.tokens.parents[mentions.head]


def governor_side(mentions: Mentions) -> Column:
    """Whether the governor is to the ``left`` or the ``right`` of the head, or the head is a ``root``."""
    return _side(mentions.head, mentions.governor)


def parent_ancestry(mentions: Mentions) -> Column:
    """The governor's side and tag, such as ``right-VBD``, or ``root``."""
    return _step(mentions.tokens, mentions.head, mentions.governor)


def grandparent_ancestry(mentions: Mentions) -> Column:
    """``parent_ancestry``, then the same for the governor's own parent: ``left-IN+left-VBD``."""
    above = _step(mentions.tokens, mentions.governor, follow(mentions.tokens.parents, mentions.governor))
    return mentions.parent_ancestry.join(above)


def role(mentions: Mentions) -> Column:
    """The grammatical role.

    It is ``subject``, ``object``, ``possessor``, ``oblique``, ``predicate``, ``apposition``, ``conjunct``,
    ``modifier`` or ``other``.
    """
    tokens, head = mentions.tokens, mentions.head
    relation, be = tokens.relations.take(head), tokens.lower.isin(BE) & tokens.tags.isin(VERBS)
    stated = relation.map(lambda label: _ROLES.get(label.partition(":")[0], "other"))
    possessor = relation.isin({"nmod:poss"}) | tokens.tags.take(mentions.end - 1).isin({"PRP$", "POS"})
    predicate = (
        (has_child(tokens, has_relation(tokens, "cop")) & ~has_child(tokens, has_relation(tokens, "case")))[head]
        | (stated.isin({"object"}) & flag_at(be, mentions.governor))
        | (stated.isin({"other"}) & flag_at(be, tokens.neighbours(mentions.start, -1)))
    )
    return select([(possessor, "possessor"), (predicate, "predicate")], None).fill(stated)


def coordinated(mentions: Mentions) -> Flags:
    """Whether the mention joins several phrases with "and", other than within one name."""
    tokens, head, end = mentions.tokens, mentions.head, mentions.end
    conjunction = tokens.lower.isin({"and", "&"}) & tokens.entity_labels.isin({"O", "DATE", *PERSON_LABELS})
    conjuncts = np.flatnonzero(has_relation(tokens, "conj") & (tokens.parents >= 0))
    second = np.full(len(tokens), len(tokens))
    np.minimum.at(second, tokens.parents[conjuncts], conjuncts)
    following = first_within(conjunction, head, end)
    modifiers = count_within(tokens.tags.isin(VERBS | {"IN", "TO", "WDT", "WP"}), head, found_or(following, head))
    after_head = (following >= 0) & np.where(_parsed(mentions), second[head] < end, modifiers == 0)
    # A predicted parse can miss the conjunct that the span itself shows.
    after_head |= (following == head + 1) & (following + 1 < end)
    # A flat phrase such as "Ann and Tom Reed" has its head in the last conjunct.
    between_names = conjunction & np.roll(tokens.tags.isin(NOUNS), 1) & np.roll(tokens.tags.isin({"NNP"}), -1)
    before_head = count_within(between_names, mentions.start + 1, head) > 0
    return after_head | (before_head & mentions.entity_type.isin(PERSON_LABELS))


def clause(mentions: Mentions) -> Ints:
    """The position of the verb or predicate that heads the mention's clause, or -1. Co-arguments share it."""
    tokens, head = mentions.tokens, mentions.head
    verb = tokens.tags.isin(VERBS) & ~has_relation(tokens, "amod", "case")
    predicate = (verb & ~has_relation(tokens, "aux", "cop")) | has_child(tokens, has_relation(tokens, "cop"))
    above = nearest_flagged(tokens.parents, predicate)
    parsed = np.where(predicate[head] & ~verb[head], head, follow(above, mentions.governor))

    # Without parents a subject takes the last verb of the next group of verbs, and anything else of the previous one.
    in_group = verb | tokens.tags.isin({"RB"})
    bounds = tokens.sentence_starts[mentions.sentence], tokens.sentence_starts[mentions.sentence + 1]
    ahead, behind = first_within(verb, mentions.end, bounds[1]), last_within(verb, bounds[0], mentions.start)
    nearest = np.where(mentions.role.isin({"subject"}), found_or(ahead, behind), found_or(behind, ahead))
    group_end = found_or(first_within(~in_group, nearest, bounds[1]), bounds[1])
    guessed = np.where(nearest < 0, -1, last_within(verb, nearest, group_end))
    return int32(np.where(_parsed(mentions), parsed, guessed))


def _parsed(mentions: Mentions) -> Flags:
    """Whether any token of the mention's sentence has a parent."""
    tokens = mentions.tokens
    return marked(tokens.sentence[tokens.parents >= 0], len(tokens.sentence_starts))[mentions.sentence]


def _side(child: Ints, parent: Ints) -> Column:
    return select([(parent < 0, "root"), (parent < child, "left")], "right")


def _step(tokens: Tokens, child: Ints, parent: Ints) -> Column:
    return _side(child, parent).join(tokens.tags.take(parent), "-").fill("root")
