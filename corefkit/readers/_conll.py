"""Reads CoNLL-2012 and its relatives: scoring files, WinoBias, LitBank and GUM."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from corefkit._limits import MAX_DOCUMENT_TOKENS
from corefkit.document import Document
from corefkit.readers._conll_brackets import FILLERS, is_coreference_field, parse_column
from corefkit.readers._conll_layers import read_named_entities, read_parse_bits
from corefkit.readers._conll_rows import FULL_WIDTH, Rows, split_row
from corefkit.readers._escapes import unescape
from corefkit.readers._genres import genre_metadata
from corefkit.readers._source import Record, Source

_BEGIN = re.compile(r"\s*#\s*begin document ?(.*)")
_END = re.compile(r"\s*#\s*end document")
_NAME = re.compile(r"\((.*)\)(?:;\s*(?:part\s+([0-9]{1,9}))?)?")
_WORD, _TAG, _PARSE_BIT, _SPEAKER, _NAMED_ENTITY = 3, 4, 5, 9, 10


@dataclass(frozen=True)
class ConllOriginal:
    """A document's rows as they were read, for writing them back around new coreference."""

    rows: str
    sentence_bounds: list[int]
    filler: str
    """What the file has for a token in no mention."""
    marked: Sequence[int]
    """The tokens that have anything else."""
    fingerprint: tuple[Any, ...]
    """What the rows say. They no longer stand for a document that says otherwise."""
    tags: tuple[str, ...] | None
    has_other_columns: bool
    """Whether there are lemmas, senses or predicates."""


def fingerprint(document: Document) -> tuple[Any, ...]:
    layers = document.parse_bits, document.named_entities, document.speakers
    return document.id, document.part, document.words, document.sentence_starts, *layers


def records(source: Source) -> Iterator[Record]:
    rows: Rows | None = None
    header, first_line, nameless, astray = "", 0, 0, False

    def record(rows: Rows) -> Record:
        stand_in = source.stem if nameless < 2 else f"{source.stem}-{nameless}"
        return partial(_document, rows, header, stand_in, first_line)

    for number, line in source.lines():
        # Nearly every line is a row, and white space and "#" both sort before "$".
        if line >= "$" and rows is not None and number - first_line <= MAX_DOCUMENT_TOKENS:
            rows.lines.append(line)
            rows.numbers.append(number)
            continue
        start = line.lstrip(" \t")[:1]
        if not start:
            if rows is not None:
                rows.breaks.append(len(rows.lines))
        elif start == "#" and (begin := _BEGIN.match(line)):
            if rows is not None:
                source.note("documents without '#end document'", first_line)
                yield record(rows)
            rows, header, first_line, astray = Rows(source), begin[1], number, False
            nameless += not header.strip()
        elif start == "#" and _END.match(line):
            if rows is not None:
                yield record(rows)
            rows = None
        elif start == "#" and not (rows is not None and _is_row(line, rows)):
            continue
        elif rows is not None:
            rows.lines.append(line)
            rows.numbers.append(number)
            if len(rows.lines) > MAX_DOCUMENT_TOKENS:
                raise source.error(f"the document has more tokens than the limit of {MAX_DOCUMENT_TOKENS:,}", number)
        elif not astray:
            astray = True
            yield source.failure("expected '#begin document' before this line, as CoNLL-2012 has", number)
    if rows is not None:
        source.note("documents without '#end document'", first_line)
        yield record(rows)


def _is_row(line: str, rows: Rows) -> bool:
    """Whether a line that starts with ``#`` is a token, in a file whose first column is the word or such an id."""
    fields = split_row(line)
    if len(fields) < 2 or not is_coreference_field(fields[-1]):
        return False
    return len(fields) == len(split_row(rows.lines[-1])) if rows.lines else "\t" in line.strip()


def _document(rows: Rows, header: str, stand_in_id: str, line: int) -> Document:
    name = _NAME.fullmatch(header.strip())
    id = (name[1] if name else header.strip()) or stand_in_id
    columns = rows.columns() if rows.lines else [[]]
    word_column = _word_column(columns)
    words = unescape(columns[word_column]) if len(columns) > 1 else ("_",) * len(rows.lines)
    if words and words[0] == "[WORD]" and len(set(words)) == 1:
        raise rows.error("this is a skeleton file, without words: fill it from OntoNotes with skeleton2conll.sh", 0)
    full = len(columns) == FULL_WIDTH and word_column == _WORD
    layers = _layers(columns, rows) if full else {}
    clusters, types = parse_column(columns[-1], rows.error)
    bounds = rows.sentence_bounds
    unbroken = len(columns) == 3 and len(bounds) == 2
    document = Document(
        id,
        words,
        _guess_sentence_starts(words) if unbroken else tuple(bounds[:-1]),
        part=int(name[2]) if name and name[2] else None,
        entity_types=types,
        metadata={"header": header, **genre_metadata(id)},
        file=rows.source.name,
        line=line,
        format="conll",
        **layers,
    )
    filler = next((field for field in columns[-1] if field in FILLERS), "-")
    original = ConllOriginal(
        "\n".join(rows.lines),
        bounds,
        filler,
        array("i", [token for token, field in enumerate(columns[-1]) if field != filler]),
        fingerprint(document),
        document.tags,
        full and not all(map(FILLERS.issuperset, columns[_PARSE_BIT + 1 : _SPEAKER])),
    )
    return document._with(clusters=clusters, original=original)


def _word_column(columns: list[list[str]]) -> int:
    """Words follow the token's index, which is the last column of numbers among the first three."""
    for index in reversed(range(min(_WORD, len(columns) - 2))):
        if "".join(columns[index]).isdigit():
            return index + 1
    return _WORD if len(columns) > _WORD + 1 else max(len(columns) - 2, 0)


def _layers(columns: list[list[str]], rows: Rows) -> dict[str, Any]:
    tags = {tag: tag for tag in set(columns[_TAG])}
    speakers = {speaker: "" if speaker in FILLERS else speaker for speaker in set(columns[_SPEAKER])}
    return {
        "tags": None if FILLERS.issuperset(tags) else tuple(map(tags.__getitem__, columns[_TAG])),
        "parse_bits": read_parse_bits(columns[_PARSE_BIT], rows),
        "speakers": tuple(map(speakers.__getitem__, columns[_SPEAKER])) if any(speakers.values()) else None,
        "named_entities": read_named_entities(columns[_NAMED_ENTITY], rows),
    }


def _guess_sentence_starts(words: tuple[str, ...]) -> tuple[int, ...]:
    """GUM's three columns mark no sentences. Start one after each full stop."""
    stops = (".", "?", "!")
    closers = (*stops, '"', "”", "’", "''", ")", "]")
    return (0, *(token for token in range(1, len(words)) if words[token - 1] in stops and words[token] not in closers))
