"""Coreference in WebAnno's columns: a chain layer, or spans with relations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corefkit.readers._characters import Range
from corefkit.readers._links import UNLABELLED, Link, entities
from corefkit.readers._source import Source

_ESCAPE = re.compile(r"\\(->|[\\\[\]|_;*tnr])")
_ITEM = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"(.*)(?<!\\)\[([0-9]+)\]")
_CHAIN_LINK = re.compile(r".*->([0-9]+)-([0-9]+)")
_RELATION_SOURCE = re.compile(r"([0-9]+-[0-9.]+)(?:\[([0-9]+)_([0-9]+)\])?")
_COREFERENCE_NAME = re.compile(r"(?i)coref|referent|mention|markable|anaph")
_SYNTAX_NAME = re.compile(r"\.(POS|Dependency|Lemma|MorphologicalFeatures)$")

Mentions = tuple[list[list[Range]], dict[Range, str]]
"""Entities, and the types of mentions."""


class Layer(NamedTuple):
    kind: str
    name: str
    features: list[str]
    first_column: int


class Row(NamedTuple):
    cells: list[str]
    characters: Range
    line: int


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: {"t": "\t", "n": "\n", "r": "\r"}.get(match[1], match[1]), text)


def read_mentions(layers: list[Layer], rows: list[Row], source: Source) -> Mentions | None:
    """The mentions of the layer that holds coreference, if there is one."""
    layers = [layer for layer in layers if not _SYNTAX_NAME.search(layer.name)]
    spans = {f"BT_{layer.name}": layer for layer in layers if layer.kind == "SP"}
    candidates = [
        layer for layer in layers if layer.kind == "CH" or (layer.kind == "RL" and layer.features[-1] in spans)
    ]
    # A layer that was declared but never used does not hide one that was.
    candidates.sort(
        key=lambda layer: (
            all(row.cells[layer.first_column] == "_" for row in rows),
            not _COREFERENCE_NAME.search(layer.name),
        )
    )
    if not candidates:
        unlinked = [layer for layer in spans.values() if _COREFERENCE_NAME.search(layer.name)]
        return _linked_spans(unlinked[0], None, rows, source) if unlinked else None
    if candidates[0].kind == "CH":
        return _chains(candidates[0], rows, source)
    return _linked_spans(spans[candidates[0].features[-1]], candidates[0], rows, source)


def _items(cell: str) -> list[str]:
    return [] if cell == "_" else _ITEM.findall(cell)


class _Spans:
    """Annotations, each growing as its tokens go by."""

    def __init__(self) -> None:
        self.ranges: dict[tuple[str, str], Range] = {}
        self.labels: dict[tuple[str, str], str] = {}

    def add(self, key: tuple[str, str], row: Row, label: str) -> None:
        start, end = self.ranges.get(key, row.characters)
        self.ranges[key] = min(start, row.characters[0]), max(end, row.characters[1])
        if label != UNLABELLED:
            self.labels[key] = unescape(label)

    def mentions(self, groups: list[list[tuple[str, str]]]) -> Mentions:
        clusters = sorted(sorted(self.ranges[key] for key in group) for group in groups)
        return clusters, {self.ranges[key]: label for key, label in self.labels.items()}


def _chains(layer: Layer, rows: list[Row], source: Source) -> Mentions:
    spans = _Spans()
    for row in rows:
        cells = row.cells[layer.first_column : layer.first_column + len(layer.features)]
        items = [item for cell in cells for item in _items(cell)]
        labels = {typed[2]: typed[1] for typed in map(_NUMBERED.fullmatch, items) if typed}
        links = [link for link in map(_CHAIN_LINK.fullmatch, items) if link]
        if items and not links:
            raise source.error("expected a place in a chain, such as *->1-2", row.line)
        for link in links:
            spans.add((link[1], link[2]), row, labels.get(link[1], UNLABELLED))
    chains: dict[str, list[tuple[str, str]]] = {}
    for key in spans.ranges:
        chains.setdefault(key[0], []).append(key)
    return spans.mentions(list(chains.values()))


def _key(address: str, number: str | None) -> tuple[str, str]:
    """A span is known by its number, or if it has none by its only token."""
    return ("number", number) if number and number != "0" else ("token", address)


def _linked_spans(layer: Layer, relations: Layer | None, rows: list[Row], source: Source) -> Mentions:
    spans = _Spans()
    for row in rows:
        for item in _items(row.cells[layer.first_column]):
            numbered = _NUMBERED.fullmatch(item)
            spans.add(_key(row.cells[0], numbered[2] if numbered else None), row, numbered[1] if numbered else item)
    links = list(_links(relations, rows, source)) if relations else []
    for link in links:
        if not all(member in spans.ranges for member in link.members):
            raise source.error("the relation names a span that the file does not have", link.line)
    return spans.mentions(entities(spans.ranges, links, source))


def _links(layer: Layer, rows: list[Row], source: Source) -> Iterator[Link]:
    for row in rows:
        labels = _items(row.cells[layer.first_column]) if len(layer.features) > 1 else []
        for position, item in enumerate(_items(row.cells[layer.first_column + len(layer.features) - 1])):
            if not (origin := _RELATION_SOURCE.fullmatch(item)):
                raise source.error(f"expected a relation such as 27-20[308_2], not {item[:40]!r}", row.line)
            label = unescape(labels[position]) if position < len(labels) else UNLABELLED
            yield Link(label, (_key(origin[1], origin[2]), _key(row.cells[0], origin[3])), row.line)
