"""Writes e2e-coref's JSON lines, whose clusters count tokens and include their ends."""

from collections.abc import Iterable, Iterator
from typing import Any

from corefkit.document import Document
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._jsonl_writer import json_line
from corefkit.readers._losses import contents


def dropped(document: Document) -> set[str]:
    return contents(document) - {"speakers", "metadata"}


def render(documents: Iterable[Document], blemishes: Blemishes) -> Iterator[str]:
    for document in documents:
        speakers = [speaker or "-" for speaker in document.speakers or ("",) * len(document)]
        fields: dict[str, Any] = {
            "doc_key": document.id if document.part is None else f"{document.id}_{document.part}",
            "sentences": [document.words[start:end] for start, end in document.sentences],
            "speakers": [speakers[start:end] for start, end in document.sentences],
            "clusters": [[(start, end - 1) for start, end in cluster] for cluster in document.clusters or ()],
        }
        if document.part is not None:
            fields["part"] = document.part
        yield json_line(fields, document)
