"""Reads a file of raw text as one document."""

from collections.abc import Iterator

from corefkit.readers._source import Record, Source
from corefkit.tokenizer import tokenize


def records(source: Source) -> Iterator[Record]:
    yield lambda: tokenize(source.text(), source.stem)._with(file=source.name, line=1, format="text")
