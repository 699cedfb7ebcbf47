"""Patterns in which "it" refers to nothing, and "you" to nobody in particular."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, count_within, first_within, flag_at, found_or, select, word_set
from corefkit.mentions._column import Column
from corefkit.mentions._tags import ADJECTIVES, BE, VERBS

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions

_AUXILIARIES = word_set("has have had does did do will would 'll 'd may might can could should must ca wo not n't")
_LINKING = BE | word_set("become becomes became get gets got getting remains remained feels felt")
_RAISING = word_set("seem seems seemed appear appears appeared turns turned happens happened follows looks sounds")
_COSTING = word_set("take takes took taken cost costs help helps helped matter matters depends")
_WEATHER = word_set(
    """rain rains rained raining snow snows snowed snowing pouring freezing sunny cloudy windy foggy rainy cold hot
    warm dark late early time noon midnight morning evening night o'clock"""
)
_COMPLEMENTISERS = word_set("to that whether if how why when what")
_JUDGING = word_set("make makes made making find finds found finding consider considers considered think thought")
_CONDITIONS = word_set("if when whenever once unless as until")
_REACH = 6
"""How far after the predicate the clause that "it" stands in for may start."""


def pleonastic(mentions: Mentions) -> Column:
    """The first pattern that suggests a non-referring "it" or a generic "you", or ``none``.

    For "it": ``expletive`` (the syntax says so), ``raising`` ("it seems that"), ``extraposition`` ("it is hard to"),
    ``passive`` ("it is said that"), ``cost`` ("it takes years to"), ``weather`` (also time), ``cleft`` ("it was Ann
    who") and ``object`` ("made it easy to"). For "you": ``filler`` ("you know"), ``thanks``, ``conditional`` ("if
    you") and ``modal`` ("you can").
    """
    tokens, head = mentions.tokens, mentions.head
    words, tags = tokens.lower, tokens.tags
    it, you = (mentions.closed_class & words.take(head).isin({pronoun}) for pronoun in ("it", "you"))
    stop = tokens.sentence_starts[mentions.sentence + 1]
    previous, following = tokens.neighbours(head, -1), tokens.neighbours(head, 1)

    def is_word(options: frozenset[str] | set[str], positions: Ints) -> Flags:
        return flag_at(words.isin(options), positions)

    def soon(flags: Flags, after: Ints) -> Flags:
        limit = np.minimum(after + 1 + _REACH, found_or(first_within(tags.isin({",", ":"}), after, stop), stop))
        return (after >= 0) & (count_within(flags, after + 1, limit) > 0)

    skipped = words.isin(_AUXILIARIES) | (tags.isin({"RB", "RBR", "RBS"}) & ~words.isin(_WEATHER))
    verb = first_within(~skipped, head + 1, stop)
    predicate = first_within(~skipped & ~words.isin(_LINKING), head + 1, stop)
    linked = is_word(_LINKING, verb)
    clause_follows = soon(words.isin(_COMPLEMENTISERS), predicate)
    adjective = flag_at(tags.isin(ADJECTIVES), predicate)
    after_verb = tokens.neighbours(np.maximum(verb, head), 1)
    cases = [
        (it & tokens.relations.take(head).isin({"expl"}), "expletive"),
        (it & is_word(_RAISING, verb) & soon(words.isin({"that", "like", "as", "out"}), verb), "raising"),
        (it & linked & adjective & clause_follows, "extraposition"),
        (it & linked & flag_at(tags.isin({"VBN"}), predicate) & soon(words.isin({"that"}), predicate), "passive"),
        (it & is_word(_COSTING, verb) & clause_follows, "cost"),
        (it & is_word(_WEATHER, predicate), "weather"),
        (it & linked & soon(words.isin({"who", "that"}), predicate), "cleft"),
        (it & is_word(_JUDGING, previous) & adjective & clause_follows, "object"),
        (you & is_word({"know", "see"}, following) & ~flag_at(tags.isin(VERBS | {"DT", "WP"}), after_verb), "filler"),
        (you & is_word({"thank"}, previous), "thanks"),
        (you & is_word(_CONDITIONS, previous), "conditional"),
        (you & flag_at(tags.isin({"MD"}), following), "modal"),
    ]
    return select(cases, "none")
