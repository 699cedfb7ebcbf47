"""CoNLL-2012's columns of trees and named entities."""

import re
from itertools import accumulate, pairwise

from corefkit._limits import MAX_TREE_DEPTH
from corefkit.document import NamedEntity
from corefkit.readers._conll_brackets import FILLERS
from corefkit.readers._conll_rows import Rows

_NOTHING = FILLERS | {"*"}
_PARSE_BIT = re.compile(r"(\([^\s()*]+)*\*\)*")
_ENTITY_BRACKET = re.compile(r"\(([^()*]+)|\)")


def read_parse_bits(column: list[str], rows: Rows) -> tuple[str, ...] | None:
    """The column, checked to hold exactly one tree for each sentence."""
    if _NOTHING.issuperset(column):
        return None
    bounds = rows.sentence_bounds
    for start, end in pairwise(bounds):
        if column[start] in _NOTHING and _NOTHING.issuperset(column[start:end]):
            column[start:end] = flat_tree(end - start)
    distinct = {bit: bit for bit in set(column)}
    if broken := {bit for bit in distinct if not _PARSE_BIT.fullmatch(bit)}:
        token = next(token for token, bit in enumerate(column) if bit in broken)
        raise rows.error(f"broken tree: {column[token][:40]!r} is not a parse bit such as (S(NP* or *))", token)
    steps = {bit: bit.count("(") - bit.count(")") for bit in distinct}
    depths = list(accumulate(map(steps.__getitem__, column)))
    for start, end in pairwise(bounds):
        if min(depths[start : end - 1], default=1) <= 0 or depths[end - 1] < 0:
            token = next(token for token in range(start, end) if depths[token] <= 0)
            raise rows.error("broken tree: its brackets close before the sentence ends, or never opened", token)
        if depths[end - 1]:
            raise rows.error("broken tree: a bracket is still open at the end of the sentence", end - 1)
    if max(depths) + max(bit.count(")") for bit in distinct) > MAX_TREE_DEPTH:
        for token, bit in enumerate(column):
            if depths[token] + bit.count(")") > MAX_TREE_DEPTH:
                raise rows.error(f"the tree is deeper than the limit of {MAX_TREE_DEPTH:,}", token)
    return tuple(map(distinct.__getitem__, column))


def flat_tree(length: int) -> list[str]:
    """The parse bits of a sentence that was left unparsed among parsed ones."""
    return ["(TOP*)"] if length == 1 else ["(TOP*", *["*"] * (length - 2), "*)"]


def read_named_entities(column: list[str], rows: Rows) -> tuple[NamedEntity, ...] | None:
    entities, unclosed = [], []
    for token in [token for token, field in enumerate(column) if field not in _NOTHING]:
        for bracket in _ENTITY_BRACKET.finditer(column[token]):
            if bracket[1]:
                unclosed.append((token, bracket[1]))
            elif unclosed:
                start, label = unclosed.pop()
                entities.append(NamedEntity(start, token + 1, label))
            else:
                raise rows.error("a bracket closes a named entity that never opened", token)
    if unclosed:
        raise rows.error(f"the named entity ({unclosed[0][1]} never closes", unclosed[0][0])
    return tuple(sorted(entities)) or None


def format_named_entities(entities: tuple[NamedEntity, ...], length: int) -> list[str]:
    opening, closing = [""] * length, [""] * length
    for start, end, label in sorted(entities, key=lambda entity: -entity.end):
        opening[start] += "(" + (re.sub(r"[\s()*]", "_", label) or "_")
        closing[end - 1] += ")"
    return [left + right if left and right else f"{left}*{right}" for left, right in zip(opening, closing, strict=True)]
