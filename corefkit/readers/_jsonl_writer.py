"""Writes corefkit's own JSON lines, whose clusters count characters."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from corefkit.document import Decisions, Document
from corefkit.errors import InputError
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._characters import offsets
from corefkit.readers._json_dialects import has_tokens
from corefkit.readers._jsonl import JsonOriginal
from corefkit.readers._losses import contents

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)
# Fields by which a reader would take the record for another dialect.
_RESERVED = {"cased_words", "mention_clusters", "predicted_clusters", "token_offsets"}


def dropped(document: Document) -> set[str]:
    return contents(document) - {"original text", "metadata"}


def render(documents: Iterable[Document], blemishes: Blemishes) -> Iterator[str]:
    for document in documents:
        text, starts, ends = offsets(document)
        original = document.original if isinstance(document.original, JsonOriginal) else None
        fields: dict[str, Any] = {"id": original.id if original and str(original.id) == document.id else document.id}
        if document.part:
            fields["part"] = document.part
        fields["text"] = text
        if document.clusters is not None:
            fields["clusters"] = [[(starts[a], ends[b - 1]) for a, b in cluster] for cluster in document.clusters]
            if document.decisions is not None:
                fields["confidences"] = _confidences(document, document.decisions)
        if original.own_tokens if original else document.text is None or document.format not in (None, "text"):
            # The tokeniser would not find these tokens again.
            fields["token_offsets"] = list(zip(starts, ends, strict=True))
            fields["sentence_starts"] = document.sentence_starts
        yield json_line(fields, document)


def json_line(fields: dict[str, Any], document: Document) -> str:
    """The fields, followed by the document's metadata."""
    for name, value in document.metadata.items():
        is_tokens = name in ("tokens", "sentences") and has_tokens({name: value})
        if not (name in _RESERVED or is_tokens or (name == "header" and document.format == "conll")):
            fields.setdefault(name, value)
    try:
        return _ENCODER.encode(fields) + "\n"
    except (TypeError, ValueError, RecursionError) as error:
        cause = f"document {document.name!r} has metadata that JSON cannot hold: {error}"
        raise InputError(cause, document.file, document.line) from None


def _confidences(document: Document, decisions: Decisions) -> list[list[float | None]]:
    by_span = dict(zip(map(tuple, decisions.spans.tolist()), decisions.confidence.tolist(), strict=True))
    return [
        [round(by_span[span], 3) if span in by_span else None for span in cluster]
        for cluster in document.clusters or ()
    ]
