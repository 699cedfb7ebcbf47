"""Spans of tokens, and clusterings of them."""

from typing import NamedTuple


class Span(NamedTuple):
    """A half-open range of a document's tokens."""

    start: int
    end: int


class NamedEntity(NamedTuple):
    """A half-open range of a document's tokens, with a label such as ``PERSON``."""

    start: int
    end: int
    label: str


Clusters = tuple[tuple[Span, ...], ...]
"""The entities of a document, each as the spans that mention it."""
