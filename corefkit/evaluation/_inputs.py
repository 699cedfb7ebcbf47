"""The forms in which a key or a response may be given."""

import os
from collections.abc import Collection, Iterable
from operator import index
from typing import Any

from corefkit import readers
from corefkit.document import Document
from corefkit.errors import InputError

Source = str | os.PathLike[str] | Document | Iterable[Any]
"""A path or paths, a document or documents, the entities of one document as lists of spans, or a list of those."""

Mention = tuple[int, ...]
"""A start and an end in the key's tokens. A response span that cuts a token has its characters after them."""
Clustering = list[list[Mention]]


def load(source: Source, side: str, links: Collection[str] | None = None) -> list[Document] | list[Any]:
    """Documents, if that is what ``source`` holds or names; otherwise its items as they are."""
    if isinstance(source, Document):
        return [source]
    if isinstance(source, str | os.PathLike):
        documents = readers.read(source, links=links)
        if not documents:
            raise InputError(f"the {side} has no documents", os.fspath(source))
        return documents
    if not isinstance(source, Iterable):
        raise InputError(f"the {side} must be a path, documents or lists of spans, not {type(source).__name__}")
    items = list(source)
    if items and all(isinstance(item, str | os.PathLike) for item in items):
        return readers.read(items, links=links)
    # A resolver's results stand for their documents.
    return [getattr(item, "document", item) for item in items]


def place(document: Document) -> str:
    """A document's name, with its file and line if it has them."""
    source = ":".join(str(part) for part in (document.file, document.line) if part is not None)
    return f"document {document.name!r} ({source})" if source else f"document {document.name!r}"


def are_documents(items: list[Any]) -> bool:
    return bool(items) and all(isinstance(item, Document) for item in items)


def load_documents(source: Source, side: str, links: Collection[str] | None = None) -> list[Document]:
    """:func:`load`, for work that needs the words."""
    documents = load(source, side, links)
    if not are_documents(documents):
        raise InputError(f"the {side} must be one or more documents, or a path to them")
    return documents


def nesting(value: Any) -> int | None:
    """How many lists deep the first number lies: 3 in one document's entities, 4 in a corpus. None without one."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return 0
    return next((depth + 1 for depth in map(nesting, value) if depth is not None), None)


def as_clustering(entities: Any, where: str) -> Clustering:
    """One document's entities as lists of pairs of whole numbers, empty entities left out."""
    try:
        clustering: Clustering = [[(index(start), index(end)) for start, end in entity] for entity in entities]
    except (TypeError, ValueError):
        raise InputError(f"{where} must be a list of entities, each a list of (start, end) in whole numbers") from None
    return [entity for entity in clustering if entity]
