"""Reads GAP: one document for each row."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial

from corefkit.document import Document
from corefkit.readers._characters import Range, with_clusters
from corefkit.readers._formats import GAP_HEADER
from corefkit.readers._source import Record, Source
from corefkit.tokenizer import tokenize

_COLUMNS = ("id", "text", "pronoun", "pronoun-offset", "a", "a-offset", "a-coref", "b", "b-offset", "b-coref")
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


def records(source: Source) -> Iterator[Record]:
    lines = ((number, line) for number, line in source.lines() if line.strip(" \t,;") and not line.startswith("#"))
    number, first = next(((number, line) for number, line in lines if GAP_HEADER.match(line)), (1, ""))
    split = _splitter(first)
    header = [re.sub("[ _]", "-", name.strip().lower()) for name in split(first.rstrip())]
    if missing := [name for name in _COLUMNS if name not in header]:
        raise source.error(f"GAP needs a header row with the columns {', '.join(missing)}", number)
    for number, line in lines:
        yield partial(_document, source, header, split(line), number)


def _splitter(header: str) -> Callable[[str], list[str]]:
    """GAP has tabs and no quoting. A copy that a spreadsheet saved may have quotes, and commas or semicolons."""
    separator = max("\t,;", key=header.count)

    def split(line: str) -> list[str]:
        if (separator == "\t" and '"' not in header) or len(line) > csv.field_size_limit():
            return line.split(separator)
        return next(csv.reader([line], delimiter=separator))

    return split


def _document(source: Source, header: list[str], values: list[str], line: int) -> Document:
    if len(values) < len(header) or "".join(values[len(header) :]).strip():
        raise source.error(f"the row has {len(values)} columns, and the header {len(header)}", line)
    row = dict(zip(header, values, strict=False))
    text = row["text"]

    def locate(column: str) -> Range:
        phrase, offset = row[column].strip(), row[f"{column}-offset"].strip().removesuffix(".0")
        if not (offset.isdecimal() and len(offset) < 12 and phrase and text.startswith(phrase, int(offset))):
            raise source.error(f"the text does not have {phrase[:40]!r} at the offset {offset[:20]!r}", line)
        return int(offset), int(offset) + len(phrase)

    def label(column: str) -> bool:
        value = row[f"{column}-coref"].strip()
        if value.lower() not in _TRUTH:
            raise source.error(f"{column.upper()}-coref must be TRUE or FALSE, not {value[:20]!r}", line)
        return _TRUTH[value.lower()]

    ranges = {column: locate(column) for column in ("pronoun", "a", "b")}
    labels = {f"{column}_coref": label(column) for column in "ab"}
    names = [ranges[column] for column in "ab" if labels[f"{column}_coref"]]
    clusters = [sorted([ranges["pronoun"], *names])] if names else []
    document = with_clusters(tokenize(text, row["id"].strip()), clusters, source, line)
    gap = {column: list(bounds) for column, bounds in ranges.items()} | labels
    metadata = {"gap": gap, **({"url": row["url"].strip()} if "url" in row else {})}
    return document._with(metadata=metadata, file=source.name, line=line, format="gap")
