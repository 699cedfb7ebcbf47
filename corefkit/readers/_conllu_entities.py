"""Reads CorefUD's ``Entity=`` brackets."""

import re
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote

from corefkit.document import Span
from corefkit.readers._conllu_sentences import MISC, Sentence
from corefkit.readers._source import Source

_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
_BRACKET = re.compile(r"\(([^()]+)(\)?)|([^()]+)\)")
_PART = re.compile(r"(.*)\[([0-9]{1,4})/([0-9]{1,4})\]")


class _Node(NamedTuple):
    """A word or an empty node. An empty node covers no tokens, so it ends where it starts."""

    start: int
    end: int
    line: int
    misc: str


class _Opening(NamedTuple):
    node: int
    attributes: dict[str, str]


class EntityReader:
    """Gathers a document's mentions, sentence by sentence."""

    def __init__(self, source: Source, declaration: str) -> None:
        self._source = source
        self._fields = declaration.split("-")
        self._id_field = next((name for name in ("eid", "GRP") if name in self._fields), self._fields[0])
        self.entities: defaultdict[str, list[Span]] = defaultdict(list)
        self.heads: dict[Span, int] = {}
        self.types: dict[Span, str] = {}
        self.saw_other_attributes = False

    def add_sentence(self, sentence: Sentence, first_token: int) -> None:
        nodes = _nodes(sentence, first_token)
        unclosed: defaultdict[str, list[_Opening]] = defaultdict(list)
        # The nodes so far of each entity's discontinuous mentions, with the first part's attributes.
        unfinished: defaultdict[str, list[tuple[list[_Node], dict[str, str]]]] = defaultdict(list)
        for position, node in enumerate(nodes):
            for opening, closes, closing in self._brackets(node) if "Entity=" in node.misc else ():
                attributes = dict(zip(self._fields, (opening or closing).split("-"), strict=False))
                id = attributes.get(self._id_field, opening or closing)
                if opening:
                    unclosed[id].append(_Opening(position, attributes))
                    self.entities.setdefault(id.partition("[")[0], [])
                    if not closes:
                        continue
                if not unclosed[id]:
                    raise self._source.error(f"the bracket {id}) closes a mention that never opened", node.line)
                start, attributes = unclosed[id].pop()
                covered = nodes[start : position + 1]
                if not (part := _PART.fullmatch(id)):
                    self._add(id, covered, attributes)
                    continue
                pending = unfinished[part[1]]
                if int(part[2]) == 1:
                    pending.append(([], attributes))
                elif not pending:
                    raise self._source.error(f"the mention part {id} has no first part before it", node.line)
                pending[-1][0].extend(covered)
                if int(part[2]) == int(part[3]):
                    self._source.note("discontinuous mentions, read as their covering spans", node.line)
                    self._add(part[1], *pending.pop())
        left = [(nodes[opened[0].node].line, id) for id, opened in unclosed.items() if opened]
        left += [(pending[0][0][0].line, id) for id, pending in unfinished.items() if pending]
        if left:
            line, id = min(left)
            raise self._source.error(f"the bracket ({id} opens a mention that never closes in its sentence", line)

    def _brackets(self, node: _Node) -> list[tuple[str, str, str]]:
        entity = _ENTITY.search(node.misc)
        if not entity:
            return []
        brackets, position = [], 0
        while position < len(entity[1]):
            if not (bracket := _BRACKET.match(entity[1], position)):
                raise self._source.error(f"Entity={entity[1][:40]} is not a row of brackets", node.line)
            brackets.append((bracket[1] or "", bracket[2] or "", bracket[3] or ""))
            position = bracket.end()
        return brackets

    def _add(self, id: str, nodes: list[_Node], attributes: dict[str, str]) -> None:
        span = Span(min(nodes[0].start, nodes[-1].start), max(nodes[0].end, nodes[-1].end))
        head = None
        if stated := attributes.get("head"):
            if not (stated.isdecimal() and len(stated) < 10 and 1 <= int(stated) <= len(nodes)):
                cause = f"the mention of {id} has {len(nodes)} words, so its head cannot be {stated[:20]!r}"
                raise self._source.error(cause, nodes[0].line)
            head = nodes[int(stated) - 1]
        if span.start == span.end or (head and head.start == head.end):
            self._source.note("zero mentions dropped", nodes[0].line)
            return
        self.entities[id].append(span)
        self.saw_other_attributes |= bool(attributes.keys() - {self._id_field, "etype", "entity", "head"})
        if head:
            self.heads.setdefault(span, head.start)
        if kind := attributes.get("etype") or attributes.get("entity"):
            self.types.setdefault(span, unquote(kind))


def _nodes(sentence: Sentence, first_token: int) -> list[_Node]:
    nodes = [
        _Node(token, token + 1, number, row[MISC])
        for token, (number, row) in enumerate(zip(sentence.numbers, sentence.words, strict=True), first_token)
    ]
    if sentence.empty_nodes:
        for words_before, number, row in sentence.empty_nodes:
            nodes.append(_Node(first_token + words_before, first_token + words_before, number, row[MISC]))
        nodes.sort(key=lambda node: node.line)
    return nodes
