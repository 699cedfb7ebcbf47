"""The head token of any span, from whatever syntax there is."""

from collections.abc import Iterable

import numpy as np

from corefkit.document import Document
from corefkit.mentions._arrays import Ints, first_within, found_or, int32, last_within, word_set
from corefkit.mentions._column import Column
from corefkit.mentions._dependencies import stated_dependencies, universal_dependencies
from corefkit.mentions._tags import ARTICLES, NOUNS
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._trees import parse_trees
from corefkit_ext.trees import outward_tokens, subtree_bounds

_FUNCTION_RELATIONS = word_set("punct case det cc mark cop aux")
_STARTS_MODIFIER = word_set(
    """of in on at for with from to by about between under over near like as into through without against among
    within during after before around behind across that which who whom whose where when and or , ( [ : ; — – --"""
)


def span_heads(document: Document, spans: Iterable[tuple[int, int]], *, surnames: bool = False) -> list[int]:
    """The head token of each span: from the document's trees, else its dependencies, else its words and tags.

    Universal Dependencies heads a name by its first word. ``surnames`` takes the last instead, as trees do and as
    the resolvers' mentions do.
    """
    start, end = np.array(list(spans), np.int32).reshape(-1, 2).T
    if not len(start):
        return []
    if not ((start >= 0) & (start < end) & (end <= len(document))).all():
        raise ValueError(f"a span is empty or outside the {len(document)} tokens of document {document.name!r}")
    tokens = Tokens.of([document])
    if document.parse_bits and document.tags:
        return tree_heads(parse_trees(tokens).token_parents, start, end).tolist()
    if document.parents:
        parents, relations = (universal_dependencies if surnames else stated_dependencies)(tokens)
        return dependency_heads(parents, relations, start, end).tolist()
    return guessed_heads(tokens, start, end).tolist()


def tree_heads(parents: Ints, start: Ints, end: Ints) -> Ints:
    """Berkeley's rule: the last token whose parent lies outside the span."""
    return outward_tokens(int32(parents), np.zeros(len(parents), np.int32), int32(start), int32(end))


def dependency_heads(parents: Ints, relations: Column, start: Ints, end: Ints) -> Ints:
    """Of the tokens whose parent lies outside the span, the content word with the widest subtree."""
    first, last = subtree_bounds(int32(parents))
    weights = np.where(relations.isin(_FUNCTION_RELATIONS), 0, last - first)
    return outward_tokens(int32(parents), int32(weights), int32(start), int32(end))


def guessed_heads(tokens: Tokens, start: Ints, end: Ints) -> Ints:
    """The last word before anything that starts a following modifier or conjunct; a noun if tags show one."""
    content = tokens.lower.test(lambda word: word != "'s" and word not in ARTICLES and any(map(str.isalnum, word)))
    noun = tokens.tags.isin(NOUNS)
    hyphenated = np.zeros(len(tokens), np.bool_)
    hyphenated[1:] = tokens.words.isin({"-"})[:-1]
    first = found_or(first_within(noun, start, end), found_or(first_within(content, start, end), start))
    stop = found_or(first_within(tokens.lower.isin(_STARTS_MODIFIER) & ~hyphenated, first + 1, end), end)
    return found_or(last_within(noun, start, stop), found_or(last_within(content, start, stop), stop - 1))
