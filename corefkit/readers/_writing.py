"""Writes documents in any of the output formats."""

import gzip
import io
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any, Protocol

from corefkit._atomic import atomic_output
from corefkit.document import Document
from corefkit.errors import InputError, SettingsError
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._formats import OUTPUT_FORMATS, output_format, writer

Destination = str | os.PathLike[str] | IO[Any]


class _Resolved(Protocol):
    """A resolver's result, which this layer cannot import."""

    @property
    def document(self) -> Document: ...


def write(
    documents: Document | _Resolved | Iterable[Document | _Resolved],
    destination: Destination,
    format: str | None = None,
    *,
    overwrite: bool = True,
) -> dict[str, int]:
    """Write documents, one at a time. A file appears whole or not at all.

    A document that goes back to the CoNLL format it came from keeps all its other columns.

    Args:
        documents: Documents from any format, predicted ones, or a resolver's results.
        destination: A path (gzipped if it ends in ``.gz``), an open file, or ``"-"`` for standard output. For brat it
            is a directory, or the ``.ann`` file of a single document.
        format: One of ``OUTPUT_FORMATS``. Left out, it is the one that the extension names, or else the first
            document's own format, or else ``jsonl``.
        overwrite: Whether brat may replace files that ``destination`` does not itself name: those in the directory, or
            the ``.txt`` beside the ``.ann``.

    Returns:
        What the format could not hold, such as ``"trees"``, each with the number of documents that lost it.
    """
    given = [documents] if isinstance(documents, Document) or hasattr(documents, "document") else documents
    remaining: Iterator[Document] = map(_document, given)
    path = os.fspath(destination) if isinstance(destination, str | os.PathLike) and destination != "-" else None
    format = format or (output_format(path) if path else None)
    if format is None:
        first = next(remaining, None)
        remaining = chain([] if first is None else [first], remaining)
        format = _own_format(first, to_path=path is not None)
    module = writer(format)
    dropped: Counter[str] = Counter()
    blemishes = Blemishes()

    def counted() -> Iterator[Document]:
        for document in remaining:
            dropped.update(module.dropped(document))
            yield document

    if format == "brat":
        if path is None:
            raise SettingsError("brat has two files for each document, so it needs a directory to write to")
        module.write_files(counted(), path, overwrite)
    elif path is not None:
        _write_file(module.render(counted(), blemishes), path)
    else:
        _write_stream(module.render(counted(), blemishes), destination)
    blemishes.warn()
    return dict(dropped)


def _document(item: object) -> Document:
    document = getattr(item, "document", item)
    if not isinstance(document, Document):
        raise InputError(f"only documents and a resolver's results can be written, not {type(item).__name__}")
    return document


def _own_format(document: Document | None, to_path: bool) -> str:
    format = None if document is None else document.format
    if format in ("wl-jsonl", "preco"):
        return "e2e-jsonl"
    return format if format in OUTPUT_FORMATS and (to_path or format != "brat") else "jsonl"


def _encode(text: str) -> bytes:
    # JSON input can hold half a surrogate pair, and this spells it as JSON does.
    return text.encode("utf-8", "backslashreplace")


def _write_file(pieces: Iterable[str], path: str) -> None:
    with atomic_output(path) as stream:
        if path.lower().endswith(".gz"):
            # Without a name or a time, the same documents give the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream, mtime=0) as packed:
                packed.writelines(map(_encode, pieces))
        else:
            stream.writelines(map(_encode, pieces))


def _write_stream(pieces: Iterable[str], stream: Any) -> None:
    if stream == "-":
        sys.stdout.flush()
        stream = getattr(sys.stdout, "buffer", sys.stdout)
    takes_text = isinstance(stream, io.TextIOBase) or hasattr(stream, "encoding")
    for piece in map(_encode, pieces):
        stream.write(piece.decode() if takes_text else piece)
    stream.flush()
