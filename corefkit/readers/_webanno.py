"""Reads WebAnno TSV 3, which INCEpTION exports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from corefkit._limits import MAX_DOCUMENT_CHARACTERS
from corefkit.document import Document
from corefkit.readers._characters import Range, from_offsets, utf16_length, with_clusters
from corefkit.readers._genres import genre_metadata
from corefkit.readers._source import Record, Source
from corefkit.readers._webanno_layers import Layer, Row, read_mentions, unescape

_LAYER = re.compile(r"#T_(SP|CH|RL)=(.*)")
_ADDRESS = re.compile(r"[0-9]+-([0-9]+)(\.[0-9]+)?")
_OFFSETS = re.compile(r"([0-9]{1,12})-([0-9]{1,12})")


class _Token(NamedTuple):
    """A row, with its offsets in UTF-16 units."""

    cells: list[str]
    start: int
    end: int
    line: int


@dataclass
class _Sentence:
    text_lines: list[str]
    tokens: list[_Token] = field(default_factory=list)


def records(source: Source) -> Iterator[Record]:
    yield lambda: _document(source)


def _document(source: Source) -> Document:
    layers, sentences = _parse(source)
    tokens: list[Range] = []
    pieces, sentence_starts, rows = [], [], []
    length = units = 0
    for sentence in sentences:
        # The file omits what lies between sentences, but its length is known.
        gap = max(sentence.tokens[0].start - units, bool(length))
        if length + gap > MAX_DOCUMENT_CHARACTERS:
            cause = f"the offset is past the limit of {MAX_DOCUMENT_CHARACTERS:,} characters"
            raise source.error(cause, sentence.tokens[0].line)
        text, ranges = _align(sentence, source)
        pieces += ["\n" * gap, text]
        sentence_starts.append(len(tokens))
        for token, (start, end) in zip(sentence.tokens, ranges, strict=True):
            rows.append(Row(token.cells, (length + gap + start, length + gap + end), token.line))
            if "." not in token.cells[0]:
                tokens.append(rows[-1].characters)
        length, units = length + gap + len(text), units + gap + utf16_length(text)
    document = from_offsets(source.stem, "".join(pieces), tokens, sentence_starts)
    if mentions := read_mentions(layers, rows, source):
        document = with_clusters(document, mentions[0], source, 1, mentions[1])
    return document._with(metadata=genre_metadata(source.stem), file=source.name, line=1, format="webanno")


def _parse(source: Source) -> tuple[list[Layer], list[_Sentence]]:
    layers: list[Layer] = []
    sentences: list[_Sentence] = []
    text_lines: list[str] = []
    width = 3
    for number, line in source.lines():
        if line.startswith("#FORMAT=") and not line.startswith("#FORMAT=WebAnno TSV 3"):
            raise source.error("only version 3 of WebAnno TSV can be read: export the project again as 3.x", number)
        if layer := _LAYER.match(line):
            if sentences:
                raise source.error("a layer is declared after the first sentence: give each document a file", number)
            name, *features = layer[2].strip().split("|")
            layers.append(Layer(layer[1], name, features or [""], width))
            width += len(layers[-1].features)
        elif line.startswith("#Text="):
            text_lines.append(unescape(line.removeprefix("#Text=")))
        elif line.strip() and not line.lstrip().startswith("#"):
            cells = [cell.strip(" ") or "_" for cell in line.split("\t")]
            if len(cells) < width:
                raise source.error(f"the row is cut short: it has {len(cells)} of {width} columns", number)
            address, bounds = _ADDRESS.fullmatch(cells[0]), _OFFSETS.fullmatch(cells[1])
            if not address or not bounds or (address[2] and not sentences):
                raise source.error("expected a token's id and offsets, such as 1-1 and 0-4", number)
            if not sentences or (address[1] == "1" and not address[2]):
                sentences.append(_Sentence(text_lines))
                text_lines = []
            sentences[-1].tokens.append(_Token(cells, int(bounds[1]), int(bounds[2]), number))
    return layers, sentences


def _align(sentence: _Sentence, source: Source) -> tuple[str, list[Range]]:
    """The sentence's text, and the characters of each token and subtoken in it."""
    whole = [token for token in sentence.tokens if "." not in token.cells[0]]
    text = "\n".join(sentence.text_lines).strip() or " ".join(unescape(token.cells[2]) for token in whole)
    last_unit = whole[0].start + utf16_length(text) + text.count("\n")
    ranges, start, end, parent = [], 0, 0, whole[0]
    for token in sentence.tokens:
        if not token.start < token.end or (sentence.text_lines and token.end > last_unit):
            raise source.error(f"the offsets {token.cells[1]} are empty or outside the sentence's text", token.line)
        if "." in token.cells[0]:
            if not parent.start <= token.start < token.end <= parent.end:
                raise source.error(f"the offsets {token.cells[1]} are outside their token", token.line)
            encoded = text[start:end].encode("utf-16-le")
            cuts = [encoded[: 2 * (unit - parent.start)].decode("utf-16-le", "ignore") for unit in token[1:3]]
            ranges.append((start + len(cuts[0]), start + len(cuts[1])))
            continue
        word = unescape(token.cells[2])
        start = text.find(word, end)
        if start < 0:
            raise source.error(f"the token {word[:40]!r} is not in the sentence's text", token.line)
        end, parent = start + len(word), token
        ranges.append((start, end))
    return text, ranges
