"""Further candidates: the kinds of annotated mention that noun phrases alone do not reach.

A span that shares no word with the rest of its document is seldom coreferent, so most rules ask for a repetition.
"""

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, flag_at, follow, last_within, marked, nearest_flagged
from corefkit.mentions._candidates import Spans, with_possessive
from corefkit.mentions._column import Column
from corefkit.mentions._dependency_mentions import NounPhrases
from corefkit.mentions._grammar import has_child, has_relation
from corefkit.mentions._lexicon import stem
from corefkit.mentions._tags import COMMON_NOUNS, NOUNS, PRONOUNS, PROPER_NOUNS, VERBS
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._trees import Trees

_NOMINALISATION_REACH = 60
"""How many tokens after a verb a noun with its stem may come."""


def extra_tree_mentions(tokens: Tokens, trees: Trees, names: Spans) -> Spans:
    """Noun phrases that lie inside a name, or inside a larger phrase with the same head, and the shared extras."""
    nominal = trees.label.isin({"NP", "NML", "NX"})
    largest = follow(trees.head, trees.parent) != trees.head
    repeated = _repeated(tokens, tokens.tags.isin(NOUNS))[trees.head]
    next_token = tokens.neighbours(trees.end - 1, 1)
    set_off = ~flag_at(tokens.tags.isin({"IN", "TO", "WDT", "WP"}), next_token)
    outer = Spans.of(trees.start, trees.end, "trimmed phrase").where(nominal & largest)
    trailing = tokens.tags.isin({",", ":", "."})[outer.end - 1] & (outer.end - outer.start > 1)
    return Spans.chain(
        [
            Spans.of(trees.start, trees.end, "nested phrase").where(nominal & largest),
            Spans(outer.start, outer.end - 1, outer.label).where(trailing),
            Spans.of(trees.start, trees.end, "inner phrase").where(nominal & repeated & set_off),
            _shared_extras(tokens, names),
        ]
    )


def extra_dependency_mentions(phrases: NounPhrases, names: Spans) -> Spans:
    """Noun phrases without their appositions, names that modify a noun, and the shared extras."""
    tokens = phrases.tokens
    repeated = _repeated(tokens, tokens.tags.isin(NOUNS))
    compound = has_relation(tokens, "compound") & tokens.tags.isin(PROPER_NOUNS)
    appositive = has_relation(tokens, "appos")
    apposed = phrases.heads & repeated & has_child(tokens, appositive)
    return Spans.chain(
        [
            phrases.spans(repeated & compound, "compound"),
            phrases.spans(apposed, "before apposition", without=appositive),
            _shared_extras(tokens, names),
        ]
    )


def _shared_extras(tokens: Tokens, names: Spans) -> Spans:
    proper = tokens.tags.isin(PROPER_NOUNS)
    repeated = _repeated(tokens, proper)
    runs = Spans.of_runs(tokens, proper, "proper nouns")
    modifier = has_relation(tokens, "compound")
    return Spans.chain(
        [
            Spans.of_tokens(tokens.tags.isin(PRONOUNS), "pronoun"),
            Spans.of(names.start, names.end, "inner name").where(repeated[names.end - 1]),
            Spans(runs.start, with_possessive(tokens, runs.end), runs.label).where(repeated[runs.end - 1]),
            Spans.of_tokens(proper & modifier & _repeated(tokens, proper & ~modifier), "name modifier"),
            Spans.of_tokens(tokens.lower.isin({"here", "there"}) & tokens.tags.isin({"RB"}), "place adverb"),
            _verbs(tokens),
        ]
    )


def _repeated(tokens: Tokens, among: Flags) -> Flags:
    """Whether each token's word is also that of another flagged token in its document."""
    keys = _keys(tokens, tokens.lower)
    distinct, counts = np.unique(keys[among], return_counts=True)
    return np.where(among, np.isin(keys, distinct[counts > 1]), np.isin(keys, distinct))


def _keys(tokens: Tokens, column: Column) -> Ints:
    return tokens.document.astype(np.int64) * len(column.values) + column.codes


def _verbs(tokens: Tokens) -> Spans:
    """Verbs that a following "this" or "that", or a definite noun with the same stem, could refer to."""
    tags, length = tokens.tags, len(tokens)
    verb = tags.isin(VERBS - {"MD"}) & ~has_relation(tokens, "amod", "case", "cop")
    # Trees hang a verb below its auxiliary, and dependencies the other way round.
    linked = has_relation(tokens, "aux")
    in_dependencies = has_child(tokens, linked & (np.arange(length) < tokens.parents))
    auxiliary = linked & (np.arange(length) < tokens.parents) | (has_child(tokens, linked) & ~in_dependencies)
    verb &= ~auxiliary
    main = verb & flag_at(tokens.parents < 0, nearest_flagged(tokens.parents, ~linked & ~has_relation(tokens, "conj")))

    def before(pointers: Flags, among: Flags) -> Flags:
        positions = np.flatnonzero(pointers)
        previous_sentence = tokens.sentence_starts[np.maximum(tokens.sentence[positions] - 1, 0)]
        earliest = np.maximum(previous_sentence, tokens.document_starts[tokens.document[positions]])
        own_verb = follow(tokens.parents, positions)
        limit = np.where((own_verb >= 0) & (own_verb < positions), own_verb, positions)
        return marked(last_within(among, earliest, limit), length)

    bare = tokens.lower.isin({"this", "that"}) & tags.isin({"DT"}) & ~has_relation(tokens, "det")
    return Spans.chain(
        [
            Spans.of_tokens(before(bare, main), "main verb"),
            Spans.of_tokens(before(bare, verb), "last verb"),
            Spans.of_tokens(_nominalised(tokens, verb), "nominalised verb"),
        ]
    )


def _nominalised(tokens: Tokens, verb: Flags) -> Flags:
    definite = has_child(tokens, tokens.lower.isin({"the", "this", "that", "these"}) & has_relation(tokens, "det"))
    noun = definite & tokens.tags.isin(COMMON_NOUNS)
    positions = np.flatnonzero(verb | noun)
    keys = _keys(tokens, tokens.lower.where(verb | noun).map(stem))[positions]
    order = np.argsort(keys, kind="stable")
    positions, keys = positions[order], keys[order]
    near = (keys[:-1] == keys[1:]) & (np.diff(positions) <= _NOMINALISATION_REACH)
    return marked(positions[:-1][near & verb[positions[:-1]] & noun[positions[1:]]], len(tokens))
