"""Constituency trees as arrays, from CoNLL-2012's parse bits."""

import re
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from corefkit.errors import InputError
from corefkit.mentions._arrays import Flags, Ints, follow, int32
from corefkit.mentions._column import Column
from corefkit.mentions._head_rules import LABELS, label_code, rule_tables
from corefkit.mentions._tokens import Tokens
from corefkit_ext.trees import build_phrases

_BIT = re.compile(r"((?:\([^()*]*)*)\*(\)*)")
_FUNCTION_TAG = re.compile("[-=]")


@dataclass(frozen=True, eq=False)
class Trees:
    """The phrases of a batch, each after those that contain it. Tokens are not phrases."""

    label: Column
    """Without function tags; ``X`` for a label that the head rules do not know."""
    start: Ints
    end: Ints
    head: Ints
    parent: Ints
    """The phrase directly above, or -1."""
    attachment: Ints
    """For each token, the lowest phrase over it that it does not head, or -1."""

    @property
    def token_parents(self) -> Ints:
        """The trees as unlabelled dependencies."""
        return follow(self.head, self.attachment)


def parse_trees(tokens: Tokens, chosen: Flags | None = None) -> Trees:
    """The trees of those documents that have them, or only of the ``chosen`` ones."""
    layers = (
        document.parse_bits if document.parse_bits and (chosen is None or chosen[k]) else repeat("*", len(document))
        for k, document in enumerate(tokens.documents)
    )
    bits = Column.of(list(chain.from_iterable(layers)))
    pieces = [_BIT.fullmatch(bit) for bit in bits.values]
    _refuse(tokens, np.flatnonzero(np.array([piece is None for piece in pieces], np.bool_)[bits.codes]))
    labels = [list(map(_phrase_code, piece[1].split("(")[1:])) for piece in pieces if piece]
    widths = np.array(list(map(len, labels)), np.int32)
    opens = widths[bits.codes]
    closes = np.array([len(piece[2]) for piece in pieces if piece], np.int32)[bits.codes]
    depth = np.cumsum(opens - closes)
    last_tokens = tokens.sentence_starts[1:] - 1
    _refuse(tokens, np.append(np.flatnonzero(depth < 0), last_tokens[depth[last_tokens] != 0]))

    # Each token's run of the distinct bits' labels, laid end to end.
    shifts = (np.cumsum(widths) - widths)[bits.codes] - (np.cumsum(opens) - opens)
    opened = np.fromiter(chain.from_iterable(labels), np.int32)[np.repeat(shifts, opens) + np.arange(opens.sum())]
    tags = np.array(list(map(label_code, tokens.tags.values)), np.int32)[tokens.tags.codes]
    (label, start, end, head, parent), attachment = build_phrases(int32(opened), opens, closes, tags, *rule_tables())
    return Trees(Column(label, LABELS), start, end, head, parent, attachment)


def _phrase_code(label: str) -> int:
    bare = _FUNCTION_TAG.split(label.strip())[0]
    return label_code("TOP" if bare in ("", "ROOT") else bare)


def _refuse(tokens: Tokens, broken: Ints) -> None:
    if len(broken):
        index = int(np.searchsorted(tokens.document_starts, broken.min(), "right")) - 1
        document = tokens.documents[index]
        sentence = tokens.sentence[broken.min()] - tokens.sentence[tokens.document_starts[index]] + 1
        cause = f"document {document.name!r} has a broken tree in sentence {sentence}"
        raise InputError(cause, document.file, document.line)
