"""What each training document can teach, from whichever layers it has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefkit.document import Document, Span
from corefkit.mentions import Detector, Mentions, SyntaxDetector, Tokens, span_heads
from corefkit.resolvers._singletons import marks_singletons
from corefkit.text._entities import category_of
from corefkit.text._network import SLOTS

UNKNOWN = -1
"""A position that is not given."""

_KEPT_SUBTYPES = frozenset({"nmod:poss", "nsubj:pass", "acl:relcl"})


@dataclass(frozen=True, eq=False)
class Lesson:
    """The right answers for each token of a document. Positions count from the token itself."""

    document: Document
    labels: dict[str, Sequence[str | None]]
    """The tag, relation and category, or ``None`` where it is not known."""
    parents: NDArray[np.int32]
    """How far away each token's parent is; a root is its own. All zero without syntax."""
    before: NDArray[np.int32]
    """For each slot, how many tokens of the mention come before its head; ``UNKNOWN`` if the slot is empty."""
    after: NDArray[np.int32]
    marked: NDArray[np.bool_]
    """For each slot, whether the corpus itself marks that mention."""

    @property
    def has_mentions(self) -> bool:
        """Whether an empty slot means that there is no mention, and not that none were annotated."""
        return self.document.clusters is not None or bool(self.marked.any())


def syntax_of(document: Document) -> str | None:
    """The syntax to learn from, if the document has any."""
    return next((name for name in ("dependencies", "trees") if {name, "tags"} <= document.layers), None)


def prepare(documents: Sequence[Document], teacher: Detector | None, syntax: str | None) -> list[Lesson]:
    """A lesson for each document with words.

    One that lacks ``syntax`` is analysed by the ``teacher``, if there is one, so that what it knows is not forgotten.
    """
    complete = marks_singletons(documents)
    parser = SyntaxDetector(syntax=syntax)
    return [
        _lesson(document, parser if {syntax, "tags"} <= document.layers else teacher, complete)
        for document in documents
        if len(document)
    ]


def _lesson(document: Document, analyser: Detector | None, complete: bool) -> Lesson:
    marked = sorted({span for cluster in document.clusters or () for span in cluster})
    unmarked = document.mentions
    if analyser is None:
        tokens = Tokens.of([document])
        spans = sorted({*marked, *(unmarked or ())})
        heads = dict(zip(spans, span_heads(document, spans), strict=True)) | dict(document.mention_heads)
        categories: list[str | None] = [None] * len(document)
    else:
        if unmarked is None and not (complete and document.clusters is not None):
            found = analyser.detect([document])
            unmarked = tuple(span for span, p in zip(_spans(found), found.probability, strict=True) if p > 0.5)
        analysis = analyser.detect([document._with(mentions=(*marked, *(unmarked or ())))])
        tokens = analysis.tokens
        heads = dict(zip(_spans(analysis), analysis.head.tolist(), strict=True))
        categories = _analysed_categories(analysis)
    for span, name in sorted(document.entity_types.items(), key=lambda item: item[0][0] - item[0][1]):
        if span in heads:
            categories[heads[span]] = category_of(name) or name
    labels: dict[str, Sequence[str | None]] = {
        "tags": [tag or None for tag in document.tags or tokens.tags.tolist()],
        "relations": tokens.relations.map(_coarse).tolist(),
        "categories": categories,
    }
    parents = np.where(tokens.parents < 0, 0, tokens.parents - np.arange(len(tokens))).astype(np.int32)
    if document.clusters is None:
        marked = list(unmarked or ())
    return Lesson(document, labels, parents, *_fill_slots(len(document), heads, marked, unmarked or ()))


def _spans(mentions: Mentions) -> list[Span]:
    return list(map(Span, mentions.start.tolist(), mentions.end.tolist()))


def _coarse(relation: str) -> str | None:
    return relation if relation in _KEPT_SUBTYPES else relation.partition(":")[0] or None


def _analysed_categories(analysis: Mentions) -> list[str | None]:
    """The teacher's categories, or else those of named entities, with an empty one for heads outside any."""
    found = analysis.category
    if analysis.tokens.documents[0].named_entities:
        found = found.fill(analysis.entity_type.map(lambda label: category_of(label) or ""))
    by_head = dict(zip(analysis.head.tolist(), found.tolist(), strict=True))
    return [by_head.get(token) for token in range(len(analysis.tokens))]


def _fill_slots(
    length: int, heads: dict[Span, int], marked: Iterable[Span], unmarked: Iterable[Span]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.bool_]]:
    """Give each head its shortest and its longest mention. A marked span replaces the unmarked one most like it."""
    by_head: dict[int, dict[Span, bool]] = {}
    for span in unmarked:
        by_head.setdefault(heads[span], {})[span] = False
    for span in sorted(marked, key=lambda span: span not in by_head.get(heads[span], ())):
        spans = by_head.setdefault(heads[span], {})
        if rivals := [other for other, is_marked in spans.items() if not is_marked]:
            del spans[min(rivals, key=lambda other: abs(other.start - span.start) + abs(other.end - span.end))]
        spans[span] = True
    before, after = np.full((2, length, SLOTS), UNKNOWN, np.int32)
    is_marked = np.zeros((length, SLOTS), np.bool_)
    for head, spans in by_head.items():
        ordered = sorted(spans, key=lambda span: span.end - span.start)
        for slot, span in enumerate(dict.fromkeys((ordered[0], ordered[-1]))):
            before[head, slot], after[head, slot] = head - span.start, span.end - 1 - head
            is_marked[head, slot] = spans[span]
    return before, after, is_marked
