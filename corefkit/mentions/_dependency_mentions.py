"""Mentions from dependency trees: the spans that a treebank would bracket as noun phrases."""

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, first_within, flag_at, follow, found_or, int32, last_within, word_set
from corefkit.mentions._candidates import Spans
from corefkit.mentions._grammar import has_child, has_relation
from corefkit.mentions._pronouns import DEMONSTRATIVES
from corefkit.mentions._tags import NOUNS, PRONOUNS, PUNCTUATION
from corefkit.mentions._tokens import Tokens
from corefkit_ext.trees import subtree_bounds

_ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")
_OF_CLAUSE = word_set("csubj cop aux mark expl obl obj iobj ccomp xcomp")
_NEVER_INSIDE = word_set("punct cc nsubj advmod advcl parataxis discourse vocative dislocated reparandum orphan list")
_BRACKETS = (("(", ")"), ("[", "]"), ('"', '"'))


class NounPhrases:
    """The phrase that each token of a batch would head."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        parents, position = tokens.parents, np.arange(len(tokens))
        self.heads = _nominal_heads(tokens)
        """Whether each token heads a noun phrase."""
        self._first, self._last = subtree_bounds(int32(np.where(has_relation(tokens, "punct"), -1, parents)))

        # A predicate noun heads its whole clause, of which only what follows the copula belongs to the phrase.
        before = position < parents
        opener = has_relation(tokens, "case", "cop", "mark", "cc") & before & ~tokens.tags.isin({"POS"})
        barrier = np.full(len(tokens), -1)
        np.maximum.at(barrier, parents[opener], position[opener])
        predicate = has_child(tokens, has_relation(tokens, "cop"))
        clausal = has_relation(tokens, *_OF_CLAUSE) & flag_at(predicate, parents)
        self.conjuncts = has_relation(tokens, "conj")
        """Whether each token is a later conjunct within its parent's phrase."""
        other_phrase = has_child(tokens, has_relation(tokens, "case") & before) | predicate | ~self.heads
        self._inside = (parents >= 0) & (position > follow(barrier, parents)) & ~clausal
        self._inside &= ~has_relation(tokens, *_NEVER_INSIDE) & ~(self.conjuncts & other_phrase)
        self.conjuncts &= self._inside

    def spans(self, heads: Flags, label: str, *, without: Flags | None = None) -> Spans:
        """The phrases of ``heads``, leaving out the children flagged in ``without`` and all that lies beyond them."""
        parents, position = self.tokens.parents, np.arange(len(self.tokens))
        inside = self._inside
        if without is not None:
            low, high = np.full(len(parents), -1), np.full(len(parents), len(parents))
            left, right = without & (position < parents), without & (position > parents) & (parents >= 0)
            np.maximum.at(low, parents[left], position[left])
            np.minimum.at(high, parents[right], position[right])
            inside = inside & (position > low[parents]) & (position < high[parents])
        start, end = int32(position), int32(position + 1)
        np.minimum.at(start, parents[inside], self._first[inside])
        np.maximum.at(end, parents[inside], self._last[inside])
        return Spans.of(*_close_brackets(self.tokens, start[heads], end[heads]), label)


def dependency_mentions(phrases: NounPhrases, names: Spans) -> Spans:
    """Every noun phrase and pronoun outside the names, each first conjunct, and the names that head no such phrase."""
    tokens = phrases.tokens
    coordinating = phrases.heads & has_child(tokens, phrases.conjuncts)
    found = Spans.chain(
        [
            Spans.of_tokens(tokens.tags.isin(PRONOUNS), "pronoun"),
            phrases.spans(phrases.heads, "phrase"),
            phrases.spans(coordinating, "phrase", without=phrases.conjuncts),
        ]
    )
    headless = first_within(phrases.heads, names.start, names.end) < 0
    return Spans.chain([found, names.where(headless)])


def _nominal_heads(tokens: Tokens) -> Flags:
    tags = tokens.tags
    modifier = has_relation(tokens, "compound", "flat", "amod", "nummod", "det", "fixed", "goeswith", "case", "advmod")
    modifier |= tokens.relations.isin({"nmod:desc"})
    modifier |= has_relation(tokens, "conj") & flag_at(modifier, tokens.parents)
    determined = has_child(tokens, has_relation(tokens, "det") | tokens.relations.isin({"nmod:poss"}))
    argument = has_relation(tokens, *_ARGUMENTS) & tags.isin({"CD", "DT", "JJ", "JJR", "JJS", "FW", "$", "SYM", "VBG"})
    demonstrative = tags.isin({"DT"}) & tokens.lower.isin(DEMONSTRATIVES)
    return (tags.isin(NOUNS | PRONOUNS) | determined | argument | demonstrative) & ~modifier & ~tags.isin(PUNCTUATION)


def _close_brackets(tokens: Tokens, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Take in a neighbouring bracket or quotation mark whose partner is inside the span."""
    for opening, closing in _BRACKETS:
        opens = tokens.words.isin({opening}) & ~tokens.tags.isin({"''"})
        closes = tokens.words.isin({closing}) & ~tokens.tags.isin({"``"})
        unclosed = last_within(opens, start, end) > last_within(closes, start, end)
        first_close = found_or(first_within(closes, start, end), end)
        unopened = first_close < found_or(first_within(opens, start, end), end)
        end = end + (unclosed & flag_at(closes, tokens.neighbours(end - 1, 1)))
        start = start - (unopened & flag_at(opens, tokens.neighbours(start, -1)))
    return start, end
