"""Text with labelled spans, as HTML."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from corefkit._terminal import printable
from corefkit.document import Document


class Mark(NamedTuple):
    """A half-open range to wrap in a ``<span>`` with these attributes. ``label`` follows it in a ``<sub>``."""

    start: int
    end: int
    attributes: Mapping[str, str]
    label: str = ""


def as_text(text: str) -> str:
    """``text`` made safe for an element's content or a quoted attribute."""
    return escape(printable(text.replace("\r\n", "\n").replace("\r", "\n")))


def mark_up(text: str, marks: Iterable[Mark]) -> str:
    """``text``, escaped, with ``marks`` over its characters.

    Longer marks enclose shorter ones. Of two that cross, the later is cut into pieces, and its last piece is labelled.
    """
    waiting = sorted((mark for mark in marks if mark.start < mark.end), key=lambda mark: (mark.start, -mark.end))
    edges = sorted({edge for mark in waiting for edge in (mark.start, mark.end)})
    waiting.reverse()
    html: list[str] = []
    opened: list[Mark] = []
    position = 0
    for edge in edges:
        html.append(as_text(text[position:edge]))
        position = edge
        outermost = next((depth for depth, mark in enumerate(opened) if mark.end == edge), len(opened))
        opened, closing = opened[:outermost], opened[outermost:]
        for mark in reversed(closing):
            html.append(f"<sub>{as_text(mark.label)}</sub></span>" if mark.label and mark.end == edge else "</span>")
        opening = [mark for mark in closing if mark.end > edge]
        while waiting and waiting[-1].start == edge:
            opening.append(waiting.pop())
        for mark in sorted(opening, key=lambda mark: -mark.end):
            attributes = "".join(f' {name}="{as_text(value)}"' for name, value in mark.attributes.items())
            html.append(f"<span{attributes}>")
            opened.append(mark)
    html.append(as_text(text[position:]))
    return "".join(html)


def layout(document: Document) -> tuple[str, Sequence[int], Sequence[int]]:
    """A document's text, and where each token starts and ends in it. Without original text, a sentence is a line."""
    if document.text is not None and document.char_starts is not None and document.char_ends is not None:
        return document.text, document.char_starts, document.char_ends
    starts, ends, position = [], [], 0
    for word in document.words:
        starts.append(position)
        ends.append(position + len(word))
        position += len(word) + 1
    return "\n".join(" ".join(document.words[start:end]) for start, end in document.sentences), starts, ends


def mark_up_document(document: Document, marks: Iterable[Mark]) -> str:
    """:func:`mark_up` for marks over a document's tokens. Show it with ``white-space: pre-wrap``."""
    text, starts, ends = layout(document)
    return mark_up(text, (mark._replace(start=starts[mark.start], end=ends[mark.end - 1]) for mark in marks))
