"""Reads JSON lines: corefkit's own, and those of e2e-coref, wl-coref, fastcoref and PreCo."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.readers._genres import genre_metadata
from corefkit.readers._json_dialects import DIALECTS, Fields, choose_dialect
from corefkit.readers._source import Record, Source, stand_in_id

_ID_FIELDS = ("id", "doc_key", "document_id", "doc_id")
_ONTONOTES_KEY = re.compile(r"((?:bc|bn|mz|nw|pt|tc|wb)/.*_[0-9]{4})_([0-9]{1,3})")
_COMMENTS = ("#", "//")
_SEPARATORS = re.compile(r"[\s,]*")


@dataclass(frozen=True, slots=True)
class JsonOriginal:
    id: object
    """The id as the record had it, which may be a number."""
    own_tokens: bool
    """Whether the record gave its tokens."""


def records(source: Source) -> Iterator[Record]:
    first = next((line.strip() for line in source.head() if not line.lstrip().startswith(_COMMENTS)), "")
    if first == "{" or re.match(r"\[\s*(\{|$)", first):
        yield from _laid_out_records(source)
        return
    for number, line in source.lines():
        if line.strip() and not line.lstrip().startswith(_COMMENTS):
            yield partial(_parse_line, source, line, number)


def _laid_out_records(source: Source) -> Iterator[Record]:
    """The records of a JSON array, or of indented objects one after another. These are held in memory whole."""
    text = source.text()
    in_array = text.lstrip().startswith("[")
    position, line, counted = text.index("[") + 1 if in_array else 0, 1, 0
    while (gap := _SEPARATORS.match(text, position)) and (start := gap.end()) < len(text):
        if in_array and text[start] == "]" and not text[start + 1 :].strip():
            return
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, position = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise source.error(_describe(error), getattr(error, "lineno", line)) from None
        yield partial(_document, source, value, line)
    if in_array:
        raise source.error("the JSON array never closes", text.count("\n") + 1)


def _describe(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return "the JSON is nested too deeply" if isinstance(error, RecursionError) else "a JSON number is too long"


def _parse_line(source: Source, line: str, number: int) -> Document:
    try:
        value = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise source.error(_describe(error), number) from None
    return _document(source, value, number)


def _document(source: Source, fields: Any, line: int) -> Document:
    """Each step takes the fields that it understands, and those left over become metadata."""
    if not isinstance(fields, dict):
        raise source.error('a record must be a JSON object, such as {"text": "..."}', line)
    try:
        given_id, id, part = _take_id(fields, stand_in_id(source.name, line))
        dialect = choose_dialect(fields, source.format)
        own_tokens = dialect != "jsonl" or "token_offsets" in fields
        document = DIALECTS[dialect](fields, id, source, line)
    except InputError as error:
        raise source.error(error.cause, line) from None
    for stale in ("clusters_strings", "confidences"):
        fields.pop(stale, None)
    return document._with(
        part=part,
        metadata=genre_metadata(id) | fields if own_tokens else fields,
        file=source.name,
        line=line,
        format=dialect,
        original=JsonOriginal(given_id, own_tokens),
    )


def _take_id(fields: Fields, stand_in: str) -> tuple[object, str, int | None]:
    """The id as given, the id as a string, and the part."""
    name = next((name for name in _ID_FIELDS if type(fields.get(name)) in (str, int)), None)
    # Other tools' names for the id also pass through, unless they are part of the dialect.
    is_raw_text = "sentences" not in fields and "cased_words" not in fields and "tokens" not in fields
    given = stand_in if name is None else fields[name] if is_raw_text and name != "id" else fields.pop(name)
    id, part = str(given), None
    part_field = "part_id" if "cased_words" in fields else "part"
    # In a raw text's record, a part of zero passes through like any other field.
    if type(fields.get(part_field)) is int and (1 if is_raw_text else 0) <= fields[part_field] < 10**9:
        part = fields.pop(part_field)
    if name == "doc_key" and not is_raw_text:
        if part is not None:
            id = id.removesuffix(f"_{part}")
        elif key := _ONTONOTES_KEY.fullmatch(id):
            id, part = key[1], int(key[2])
    return given, id, part
