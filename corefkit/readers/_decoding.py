"""From a file's bytes to pieces of text: gzip, byte-order marks, Windows-1252, and the refusal of binary files."""

import codecs
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import chain

from corefkit.errors import InputError

STANDARD_INPUT = "<stdin>"

_BLOCK = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_WINDOW = zlib.MAX_WBITS | 16
# UTF-32's marks come first, because one of them starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_MAGIC = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh91AY")
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
_BINARY = "is a binary file, not text (text must be UTF-8, Windows-1252, or UTF-16 with a byte-order mark)"


def decode(name: str, on_windows_1252: Callable[[int, int], None]) -> Iterator[str]:
    """The text of a file in pieces, line ends untouched. The callback gets a line and a count of characters."""
    head, blocks = _peek(_read_blocks(name))
    if head.startswith(_GZIP_MAGIC):
        head, blocks = _peek(_gunzip(blocks, name))
    encoding = next((encoding for mark, encoding in _MARKS if head.startswith(mark)), None)
    if encoding:
        decoder = codecs.getincrementaldecoder(encoding)()
    elif head.startswith(_BINARY_MAGIC) or len(_CONTROL_BYTES.findall(head)) > 2 + len(head) // 20:
        raise InputError(_BINARY, name, 1)
    else:
        decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    line, started = 1, False
    for block in chain(filter(None, blocks), [b""]):
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError:
            raise InputError(f"is not valid {str(encoding).upper()}, or is cut short", name, line) from None
        if text and not started:
            text, started = text.removeprefix("\ufeff"), True
        if "\0" in text:
            raise InputError(_BINARY, name, line + text.count("\n", 0, text.index("\0")))
        if not _is_fully_decoded(text) and (stray := _UNDECODED.search(text)):
            on_windows_1252(line + text.count("\n", 0, stray.start()), len(_UNDECODED.findall(text)))
            text = text.translate(_WINDOWS_1252)
        line += text.count("\n")
        if text:
            yield text


def _is_fully_decoded(text: str) -> bool:
    # Encoding refuses the stand-ins for stray bytes, and is many times faster than searching for them.
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _read_blocks(name: str) -> Iterator[bytes]:
    try:
        with nullcontext(_standard_input()) if name == STANDARD_INPUT else open(name, "rb") as stream:
            # read1 hands on what a pipe has so far, without waiting for a full block.
            while block := stream.read1(_BLOCK):
                yield block
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", name) from None


def _standard_input() -> io.BufferedIOBase:
    buffer: io.BufferedIOBase | None = getattr(sys.stdin, "buffer", None)
    return buffer or io.BytesIO(sys.stdin.read().encode("utf-8", "replace"))


def _peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to hold any magic number, and all the blocks again."""
    head = b""
    while len(head) < 8 and (block := next(blocks, None)) is not None:
        head += block
    return head[:4096], chain([head], blocks)


def _gunzip(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Unpacks a block's worth at a time, so that a small file cannot fill the memory."""
    member = zlib.decompressobj(_GZIP_WINDOW)
    try:
        for block in blocks:
            while block := block.lstrip(b"\0") if member.eof else block:
                if member.eof:
                    member = zlib.decompressobj(_GZIP_WINDOW)
                yield member.decompress(block, _BLOCK)
                block = member.unused_data if member.eof else member.unconsumed_tail
        yield member.flush()
    except zlib.error:
        raise InputError("is a damaged gzip file", name) from None
    if not member.eof:
        raise InputError("is a gzip file that is cut short", name)
