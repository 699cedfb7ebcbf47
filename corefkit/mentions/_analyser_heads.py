"""Heads as Kummerfeld and Klein's error analyser finds them, so that span errors are counted as it counts them."""

from collections.abc import Sequence
from typing import NamedTuple

from corefkit.document import Document
from corefkit.mentions._head_rules import _RULES
from corefkit.mentions._heads import span_heads
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._trees import parse_trees


class _Child(NamedTuple):
    head: int
    label: str


def analyser_heads(document: Document, spans: Sequence[tuple[int, int]]) -> list[int]:
    """The head of the lowest phrase with exactly each span, or else its last token. Without trees, the usual heads."""
    if not (spans and document.parse_bits and document.tags):
        return span_heads(document, spans)
    trees = parse_trees(Tokens.of([document]))
    # What starts at each token so far: the outermost finished phrase or the token itself, and where that ends.
    outermost = [(_Child(token, tag), token + 1) for token, tag in enumerate(document.tags)]
    heads: dict[tuple[int, int], int] = {}
    phrases = zip(trees.start.tolist(), trees.end.tolist(), trees.label.codes.tolist(), strict=True)
    for start, end, code in reversed(list(phrases)):
        children, position = [], start
        while position < end:
            child, position = outermost[position]
            children.append(child)
        label = trees.label.values[code]
        head = _head(label, children, document.tags)
        outermost[start] = _Child(head, label), end
        heads.setdefault((start, end), head)
    return [heads.get(span, span[1] - 1) for span in spans]


def _head(label: str, children: list[_Child], tags: Sequence[str]) -> int:
    is_noun_phrase = label in ("NP", "NML")
    if is_noun_phrase and tags[children[-1].head] == "POS":
        return children[-1].head
    for from_right, wanted in _RULES.get(label, ()) if label != "X" else ():
        labels = wanted.split()
        # Outside noun phrases the analyser scans from the opposite side to Collins.
        for child in reversed(children) if from_right == is_noun_phrase else children:
            if not labels or child.label in labels or tags[child.head] in labels:
                return child.head
    return children[-1].head
