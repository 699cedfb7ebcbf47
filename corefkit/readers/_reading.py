"""Reads documents from any source in any format."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._decoding import STANDARD_INPUT
from corefkit.readers._files import Preference, Sources, find_files
from corefkit.readers._formats import reader, recognise
from corefkit.readers._source import Source

ErrorHandler = Callable[[InputError], object]


def read(
    source: Sources,
    format: str | None = None,
    *,
    links: Collection[str] | None = None,
    prefer: Preference = "gold",
    on_error: ErrorHandler | None = None,
) -> list[Document]:
    """Read all the documents of a source.

    Args:
        source: A file, a directory, a glob, ``"-"`` for standard input, or a list of these. Files may be gzipped.
        format: One of ``INPUT_FORMATS``. Left out, each file's format is recognised by its content.
        links: The labels of brat or WebAnno links that mean identity, in place of the usual ones.
        prefer: Which to read where a directory or glob has both OntoNotes' ``gold`` and ``auto`` file.
        on_error: Called with the error of each bad document, which is then skipped. If a file cannot be read any
            further, the rest of it is skipped.

    Raises:
        InputError: The input is broken, and there is no ``on_error``. It names the file, the line and the cause.
    """
    return list(stream(source, format, links=links, prefer=prefer, on_error=on_error))


def stream(
    source: Sources,
    format: str | None = None,
    *,
    links: Collection[str] | None = None,
    prefer: Preference = "gold",
    on_error: ErrorHandler | None = None,
) -> Iterator[Document]:
    """Like :func:`read`, but holds one document in memory at a time. Warnings come after the last document."""
    if format is not None:
        reader(format)
    names = [STANDARD_INPUT if path == "-" else path for path in find_files(source, format=format, prefer=prefer)]

    def documents() -> Iterator[Document]:
        blemishes = Blemishes()
        for name in names:
            for outcome in _outcomes(Source(name, blemishes, format, [links] if isinstance(links, str) else links)):
                if isinstance(outcome, Document):
                    yield outcome
                elif on_error is None:
                    raise outcome
                else:
                    on_error(outcome)
        blemishes.warn()

    return documents()


def _outcomes(source: Source) -> Iterator[Document | InputError]:
    try:
        for record in reader(source.format or recognise(source))(source):
            try:
                document = record()
            except InputError as error:
                yield error if error.file else source.error(error.cause, error.line)
            else:
                _note_repeats(document, source)
                yield document
    except InputError as error:
        yield error


def _note_repeats(document: Document, source: Source) -> None:
    if not document.clusters:
        return
    seen = set()
    for span in chain.from_iterable(document.clusters):
        if span in seen:
            place = f"{source.name}:{document.line}, {document.phrase(span)[:40]!r} in document {document.name!r}"
            source.blemishes.add("spans that are repeated or in two entities", place)
        seen.add(span)
