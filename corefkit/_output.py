"""Writes resolved documents: in the readers' formats, or in one of those that are only for people to read."""

import gzip
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, cast

from corefkit._atomic import atomic_output
from corefkit._terminal import printable
from corefkit.document import Document
from corefkit.readers import OUTPUT_FORMATS, output_format, write
from corefkit.results import Result
from corefkit.results._display import PAGE_END, PAGE_START, html_section

FORMATS = (*OUTPUT_FORMATS, "resolved", "html", "readable")
_EXTENSIONS = {".html": "html", ".htm": "html", ".resolved": "resolved"}


def format_of(path: str) -> str | None:
    """The format that an output's extension names."""
    extension = os.path.splitext(path.lower().removesuffix(".gz"))[1]
    return _EXTENSIONS.get(extension) or output_format(path)


def write_resolved(
    documents: Iterable[Document], path: str | None, format: str | None, overwrite: bool = False
) -> dict[str, int]:
    """Write to ``path``, or to standard output. Without a format, the first document's own is used.

    ``overwrite`` and the result, which counts what the format could not hold, are those of :func:`write`.
    """
    remaining = iter(documents)
    if format is None and (first := next(remaining, None)) is not None:
        remaining = chain([first], remaining)
        format = "readable" if first.format == "text" else "brat" if first.format == "brat" and path else None
    if format == "brat":
        return write(remaining, path or "-", format, overwrite=overwrite)
    with _opened(path) as stream:
        if format is None or format in OUTPUT_FORMATS:
            return write(remaining, stream, format)
        for piece in _pieces(remaining, format, to_terminal=path is None and sys.stdout.isatty()):
            stream.write(piece.encode("utf-8", "backslashreplace"))
    return {}


@contextmanager
def _opened(path: str | None) -> Iterator[IO[bytes]]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with atomic_output(path) as stream:
        if not path.lower().endswith(".gz"):
            yield stream
            return
        # Without a name or a time, a shard that is done twice gives the same bytes.
        with gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream, mtime=0) as packed:
            yield cast(IO[bytes], packed)


def _pieces(documents: Iterator[Document], format: str, to_terminal: bool) -> Iterator[str]:
    if format == "resolved":
        for document in documents:
            text = Result(document).resolved_text()
            text = printable(text.replace("\r\n", "\n")) if to_terminal else text
            yield text if text.endswith("\n") else f"{text}\n"
    elif format == "html":
        yield PAGE_START
        yield from (html_section(document.name, Result(document)._repr_html_()) for document in documents)
        yield PAGE_END
    else:
        yield from _readable(documents, color=None if to_terminal else False)


def _readable(documents: Iterator[Document], color: bool | None) -> Iterator[str]:
    """Highlighted documents, each under its name unless it is the only one."""
    opening = list(islice(documents, 2))
    for number, document in enumerate(chain(opening, documents)):
        if len(opening) > 1:
            yield "\n" * (number > 0) + f"# {printable(' '.join(document.name.split()))}\n"
        yield Result(document).highlighted(color=color) + "\n"
