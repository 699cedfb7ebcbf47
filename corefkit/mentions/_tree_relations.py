"""Grammatical relations read off constituency trees, which have none of their own."""

import numpy as np

from corefkit.mentions._arrays import flag_at, follow, marked, select, word_set
from corefkit.mentions._column import Column
from corefkit.mentions._tags import ADJECTIVES, NOUNS, PUNCTUATION
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._trees import Trees

_NOUN_PHRASES = word_set("NP NML NX NAC")
_CLAUSES = word_set("S SQ SINV")


def tree_relations(tokens: Tokens, trees: Trees) -> Column:
    """An approximation in Universal Dependencies' labels, over Collins' heads.

    Those heads are function words where Universal Dependencies' are content words. So ``case`` marks a preposition
    above its object, and ``aux`` a verb below its auxiliary.
    """
    position, parents, tags = np.arange(len(tokens)), trees.token_parents, tokens.tags
    highest = np.flatnonzero(follow(trees.head, trees.parent) != trees.head)
    projection = np.full(len(tokens), -1)
    projection[trees.head[highest]] = highest
    own, above = trees.label.take(projection), trees.label.take(trees.attachment)

    phrasal = own.isin(_NOUN_PHRASES)
    nominal = phrasal | ((projection < 0) & tags.isin(NOUNS | {"PRP"}))
    in_noun_phrase, in_preposition = above.isin(_NOUN_PHRASES), above.isin({"PP"})
    follows = position > parents
    conjunction = tags.isin({"CC"}) | own.isin({"CONJP"})
    in_coordination = flag_at(marked(trees.attachment[conjunction & follows], len(trees.head)), trees.attachment)
    alike = (own.codes == above.codes) | (nominal & in_noun_phrase)
    possessive = tags.isin({"PRP$", "WP$"}) | (phrasal & flag_at(tags.isin({"POS"}), follow(trees.end - 1, projection)))

    # Of several noun phrases before a verb, the last is its subject and the others are adverbial or vocative.
    in_clause = nominal & above.isin(_CLAUSES)
    subjects = np.full(len(trees.head), -1)
    np.maximum.at(subjects, trees.attachment[in_clause], position[in_clause])

    return select(
        [
            (parents < 0, "root"),
            (tags.isin(PUNCTUATION) & (projection < 0), "punct"),
            (conjunction, "cc"),
            (in_coordination & alike & follows, "conj"),
            (possessive & in_noun_phrase, "nmod:poss"),
            (tags.isin({"EX"}), "expl"),
            (marked(subjects, len(tokens)), "nsubj"),
            (nominal & above.isin({"VP"}), "obj"),
            (nominal & in_preposition & flag_at(in_noun_phrase, parents), "nmod"),
            (nominal & (in_preposition | in_clause), "obl"),
            (phrasal & follows & (in_noun_phrase | above.isin({"PRN"})), "appos"),
            (nominal & in_noun_phrase, "compound"),
            (own.isin({"VP"}) & above.isin({"VP", "SQ", "SINV"}), "aux"),
            (own.isin({"PP"}) | tags.isin({"POS"}), "case"),
            (in_noun_phrase & tags.isin({"DT", "PDT"}), "det"),
            (in_noun_phrase & tags.isin({"CD"}), "nummod"),
            (in_noun_phrase & ~follows & tags.isin(ADJECTIVES | {"VBN", "VBG"}), "amod"),
            (in_noun_phrase & own.isin({"SBAR", "VP", "S"}), "acl"),
        ],
        "dep",
    )
