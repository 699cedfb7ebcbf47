"""Reads a file of bracketed trees as one document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from corefkit._limits import MAX_DOCUMENT_TOKENS, MAX_TREE_DEPTH
from corefkit.document import Document
from corefkit.readers._escapes import unescape
from corefkit.readers._genres import genre_metadata
from corefkit.readers._source import Record, Source

_PIECE = re.compile(r"[()]|[^()\t ]+")
_CATEGORY = re.compile(r"[^-=*\s]*")
_ROOTS = ("", "ROOT", "TOP")
_TRACE = "-NONE-"


@dataclass
class _Node:
    line: int
    first_token: int
    label: str | None = None
    word: str | None = None
    has_children: bool = False


@dataclass
class _Tokens:
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    bits: list[str] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=list)

    def close(self, node: _Node, is_root: bool) -> None:
        """Add a finished node. Traces, and phrases that hold nothing else, leave no mark."""
        label = node.label or ""
        if node.word is not None and label != _TRACE:
            self.words.append(node.word)
            self.tags.append(label)
            self.bits.append("*")
        if len(self.words) == node.first_token:
            return
        if node.word is None and not (is_root and label in _ROOTS):
            category = _CATEGORY.match(label)
            self._wrap(category[0] if category and category[0] else "X", node)
        if is_root:
            self._wrap("TOP", node)
            self.sentence_starts.append(node.first_token)

    def _wrap(self, label: str, node: _Node) -> None:
        self.bits[node.first_token] = f"({label}{self.bits[node.first_token]}"
        self.bits[-1] += ")"


def records(source: Source) -> Iterator[Record]:
    yield lambda: _document(source)


def _document(source: Source) -> Document:
    tokens = _Tokens()
    stack: list[_Node] = []
    for number, line in source.lines():
        if line.lstrip().startswith(("#", "*x*", ";;")) and not (stack and line.lstrip().startswith(("#)", "# #)"))):
            continue
        for piece in _PIECE.findall(line):
            node = stack[-1] if stack else None
            if piece == "(":
                if node and node.word is not None:
                    raise source.error(f"broken tree: the bracket of the word {node.word[:40]!r} never closes", number)
                if len(stack) >= MAX_TREE_DEPTH:
                    raise source.error(f"the tree is deeper than the limit of {MAX_TREE_DEPTH:,}", number)
                if node:
                    node.has_children = True
                stack.append(_Node(number, len(tokens.words)))
            elif node is None:
                raise source.error(f"broken tree: {piece[:40]!r} stands outside any bracket", number)
            elif piece == ")":
                if node.word is None and not node.has_children and node.label not in (None, *_ROOTS):
                    raise source.error(f"broken tree: ({str(node.label)[:40]}) has no word", number)
                tokens.close(stack.pop(), is_root=not stack)
            elif node.has_children or node.word is not None:
                raise source.error(f"broken tree: the word {piece[:40]!r} has no tag", number)
            elif node.label is None:
                node.label = piece
            else:
                node.word = piece
        if len(tokens.words) > MAX_DOCUMENT_TOKENS:
            raise source.error(f"the document has more tokens than the limit of {MAX_DOCUMENT_TOKENS:,}", number)
    if stack:
        raise source.error("broken tree: a bracket never closes", stack[0].line)
    return Document(
        source.stem,
        unescape(tokens.words),
        tuple(tokens.sentence_starts),
        tags=tuple(tokens.tags),
        parse_bits=tuple(tokens.bits),
        metadata=genre_metadata(source.stem),
        file=source.name,
        line=1,
        format="trees",
    )
