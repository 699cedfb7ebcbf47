"""Writes CoNLL-2012."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from corefkit.document import Document
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._conll import ConllOriginal, fingerprint
from corefkit.readers._conll_brackets import CROSSING, count_crossing, format_fields
from corefkit.readers._conll_layers import format_named_entities
from corefkit.readers._escapes import escape, one_field
from corefkit.readers._losses import contents

_KEPT = {"tags", "trees", "named entities", "speakers"}


def dropped(document: Document) -> set[str]:
    return contents(document) - _KEPT - ({"other columns"} if _original(document) else set())


def render(documents: Iterable[Document], blemishes: Blemishes) -> Iterator[str]:
    for document in documents:
        clusters = document.clusters or ()
        blemishes.add(CROSSING, f"document {document.name!r}", count_crossing(clusters))
        original = _original(document)
        if original:
            lines, bounds = original.rows.split("\n"), original.sentence_bounds
            fields = dict.fromkeys(original.marked, original.filler)
        else:
            lines, bounds, fields = _new_rows(document), [*document.sentence_starts, len(document)], {}
        for token, field in (fields | format_fields(clusters)).items():
            lines[token] = lines[token][: lines[token].rfind("\t") + 1] + field
        body = "".join(["\n".join(lines[start:end]) + "\n\n" for start, end in pairwise(bounds)])
        yield f"#begin document {_header(document, original)}\n{body}#end document\n"


def _original(document: Document) -> ConllOriginal | None:
    """The rows that were read, if they still describe the document. Tags that a model added do not count."""
    original = document.original
    if not isinstance(original, ConllOriginal) or original.fingerprint != fingerprint(document):
        return None
    return original if original.tags in (None, document.tags) else None


def _header(document: Document, original: ConllOriginal | None) -> str:
    header: str = document.metadata.get("header", "") if original else ""
    if header.strip():
        return header
    id = " ".join(document.id.split())
    # A nameless document takes its file's name, and gains no part that would set it apart from its key.
    return id if original else f"({id}); part {document.part or 0:03d}"


def _new_rows(document: Document) -> list[str]:
    """Each token's row, without coreference."""
    blank = ("-",) * len(document)
    tags = [one_field(tag, "-") for tag in document.tags or blank]
    speakers = [one_field(speaker, "-") for speaker in document.speakers or blank]
    bits = document.parse_bits or blank
    entities = format_named_entities(document.named_entities or (), len(document))
    name = f"{one_field(document.id).lstrip('#') or '_'}\t{document.part or 0}"
    return [
        f"{name}\t{token - start}\t{escape(document.words[token])}\t{tags[token]}\t{bits[token]}"
        f"\t-\t-\t-\t{speakers[token]}\t{entities[token]}\t-"
        for start, end in document.sentences
        for token in range(start, end)
    ]
