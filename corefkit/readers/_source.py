"""One input file, as every format's reader sees it."""

import os
from collections.abc import Callable, Collection, Iterator
from itertools import chain

from corefkit._limits import MAX_DOCUMENT_CHARACTERS, MAX_LINE_CHARACTERS
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._decoding import STANDARD_INPUT, decode

Record = Callable[[], Document]
"""A document that has been cut out of its file but not parsed yet, so that a bad one need not end the read."""

_HEAD_CHARACTERS = 32_768


class Source:
    """A file that is read once, as lines or as a whole."""

    def __init__(
        self, name: str, blemishes: Blemishes, format: str | None = None, links: Collection[str] | None = None
    ) -> None:
        self.name = name
        self.blemishes = blemishes
        self.format = format
        """The format that the caller named, if any."""
        self.links = links
        """The labels of links that mean identity, if the caller named them."""
        self._pieces = decode(name, lambda line, count: self.note("characters read as Windows-1252", line, count))

    @property
    def stem(self) -> str:
        """The file's name without folder or extension, which stands in for a missing document id."""
        return _stem(self.name)

    def error(self, cause: str, line: int | None) -> InputError:
        return InputError(cause, self.name, line)

    def note(self, kind: str, line: int | None, count: int = 1) -> None:
        """Count a blemish towards the read's one warning of that kind."""
        self.blemishes.add(kind, f"{self.name}:{line}" if line else self.name, count)

    def failure(self, cause: str, line: int | None) -> Record:
        """A record that stands for lines which belong to no document."""

        def fail() -> Document:
            raise self.error(cause, line)

        return fail

    def head(self) -> list[str]:
        """The first lines that are not blank, without using them up. The last may be incomplete."""
        text = ""
        for piece in self._pieces:
            text += piece
            # A pipe of JSON lines is recognised from its first record, without waiting for more.
            if len(text) >= _HEAD_CHARACTERS or (text.startswith('{"') and "\n" in text):
                break
        self._pieces = chain([text], self._pieces)
        return [line for line in _split(text[:_HEAD_CHARACTERS]) if line.strip()]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, whichever way it ends."""
        return enumerate(chain.from_iterable(self._batches_of_lines()), 1)

    def text(self) -> str:
        """The whole file, exactly as written."""
        pieces, length = [], 0
        for piece in self._pieces:
            pieces.append(piece)
            length += len(piece)
            if length > MAX_DOCUMENT_CHARACTERS:
                raise self.error(f"is longer than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters for a text", 1)
        return "".join(pieces)

    def _batches_of_lines(self) -> Iterator[list[str]]:
        unfinished: list[str] = []
        length, number, after_return = 0, 1, False
        for piece in self._pieces:
            *lines, rest = _split(piece.removeprefix("\n") if after_return else piece)
            after_return = piece.endswith("\r")
            if length + len(lines[0] if lines else rest) > MAX_LINE_CHARACTERS:
                raise self.error(f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters", number)
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished, length = [], 0
                number += len(lines)
                yield lines
            unfinished.append(rest)
            length += len(rest)
        if length:
            yield ["".join(unfinished)]


def stand_in_id(file: str, line: int) -> str:
    """The id of a record that states none."""
    return f"{_stem(file)}-{line}"


def _stem(name: str) -> str:
    return "stdin" if name == STANDARD_INPUT else os.path.splitext(os.path.basename(name).removesuffix(".gz"))[0]


def _split(text: str) -> list[str]:
    # Not str.splitlines, which also breaks at characters that a word or a JSON string may hold.
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")
