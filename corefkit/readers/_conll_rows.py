"""Turns the rows of one CoNLL document, however they are spaced, into columns."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, repeat

from corefkit.errors import InputError
from corefkit.readers._conll_brackets import is_coreference_field
from corefkit.readers._source import Source

FULL_WIDTH = 12
"""The columns of CoNLL-2012 in a sentence without predicates."""

_SPACES = re.compile(r"[ \t]+")


@dataclass
class Rows:
    """The token lines of one document."""

    source: Source
    lines: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    """The line number of each token."""
    breaks: list[int] = field(default_factory=list)
    """The number of tokens before each blank line."""

    @property
    def sentence_bounds(self) -> list[int]:
        return sorted({0, *self.breaks, len(self.lines)})

    def error(self, cause: str, token: int) -> InputError:
        return self.source.error(cause, self.numbers[token])

    def columns(self) -> list[list[str]]:
        """The columns, without those of predicates. Leaves ``lines`` with single tabs and coreference last."""
        joined = "\t".join(self.lines)
        tabs = set(map(str.count, self.lines, repeat("\t")))
        if len(tabs) == 1 and " " not in joined:
            # The usual case is cut up without making a list for each row.
            cells, width = joined.split("\t"), tabs.pop() + 1
            if any(cells[width - 1 :: width]):
                return [cells[column::width] for column in (*range(min(width, FULL_WIDTH) - 1), width - 1)]
        rows = list(map(split_row, self.lines))
        # Only full CoNLL-2012 may vary in width between sentences.
        full = 2 * sum(len(row) >= FULL_WIDTH for row in rows) >= len(rows)
        for start, end in pairwise(self.sentence_bounds) if full else [(0, len(rows))]:
            self._square(rows[start:end], start, FULL_WIDTH if full else 1)
        self.lines = ["\t".join(row) for row in rows]
        shared = min(len(rows[0]), FULL_WIDTH) - 1
        return [[row[column] for row in rows] for column in (*range(shared), -1)]

    def _square(self, rows: list[list[str]], first: int, least_width: int) -> None:
        """Make the rows equally wide, telling an empty coreference field from a stray tab after a filled one."""
        width = max(least_width, *map(_filled_width, rows))
        ends_in_coreference = all(is_coreference_field(row[width - 1]) for row in rows if len(row) >= width)
        if all(len(row) > width for row in rows) and not ends_in_coreference:
            width += 1
        elif width == FULL_WIDTH and all(map(_is_litbank_filler, rows)):
            width = min(width + 1, *map(len, rows))
        short = [token for token, row in enumerate(rows) if len(row) < width and not _is_litbank_filler(row)]
        if 2 * len(short) > len(rows) and len(rows[short[0]]) >= least_width:
            token = next(token for token, row in enumerate(rows) if len(row) >= width)
            cause = f"the row has {len(rows[token])} columns, and its neighbours {len(rows[short[0]])}"
            raise self.error(cause, first + token)
        if short:
            cause = f"the row is cut short: it has {len(rows[short[0]])} of {width} columns"
            raise self.error(cause, first + short[0])
        for row in rows:
            row[:] = row[:width] + [""] * (width - len(row))


def split_row(line: str) -> list[str]:
    """The fields of a row. Between tabs a field may be empty or hold spaces."""
    fields = line.split("\t")
    if " " not in line:
        return fields
    fields = [value.strip(" ") for value in fields]
    if len(fields) == 1 or (len(fields) < 5 and " " in fields[0]):
        return _SPACES.split(line.strip(" \t"))
    return fields


def _filled_width(row: list[str]) -> int:
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width


def _is_litbank_filler(row: list[str]) -> bool:
    """Whether a row has LitBank's eight fillers, after which an editor may have trimmed the empty last field."""
    return row[4:FULL_WIDTH] == ["_"] * 8
