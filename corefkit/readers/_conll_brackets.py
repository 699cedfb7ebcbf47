"""CoNLL-2012's coreference column, read as the reference scorer reads it, and written so that it can."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from corefkit.document import Clusters, Span
from corefkit.errors import InputError

FILLERS = frozenset(("-", "_", ""))

# An id is digits, or in GUM a type, digits and perhaps a name: person-3-Lord_Byron.
_BRACKET = re.compile(r"(\(?)(?:([a-z]+)-)?([0-9]+)(?(2)(?:-[^()|]*)?)(\)?)\|?")


class _Brackets(NamedTuple):
    """The ids in one field. Those that start a mention come with a type."""

    whole: list[tuple[str, str | None]]
    opening: list[tuple[str, str | None]]
    closing: list[str]


@lru_cache(maxsize=8192)
def _parse_field(field: str) -> _Brackets | None:
    brackets, position = _Brackets([], [], []), 0
    while position < len(field):
        match = _BRACKET.match(field, position)
        if not match or not (match[1] or match[4]):
            return None
        if match[1]:
            (brackets.whole if match[4] else brackets.opening).append((match[3], match[2]))
        else:
            brackets.closing.append(match[3])
        position = match.end()
    return brackets


def is_coreference_field(field: str) -> bool:
    return field in FILLERS or _parse_field(field) is not None


def parse_column(column: Sequence[str], error: Callable[[str, int], InputError]) -> tuple[Clusters, dict[Span, str]]:
    """The entities in order of first appearance, repeated spans kept, and the types of typed mentions."""
    entities: defaultdict[str, list[Span]] = defaultdict(list)
    unclosed: defaultdict[str, list[tuple[int, str | None]]] = defaultdict(list)
    types = {}

    def add(entity: str, span: Span, kind: str | None) -> None:
        entities[entity].append(span)
        if kind:
            types[span] = kind

    for token in [token for token, field in enumerate(column) if field not in FILLERS]:
        brackets = _parse_field(column[token])
        if brackets is None:
            raise error(f"the last column has {column[token][:40]!r}, not coreference such as (1, 1), (1) or -", token)
        for entity, kind in brackets.whole:
            add(entity, Span(token, token + 1), kind)
        for entity, kind in brackets.opening:
            entities.setdefault(entity, [])
            unclosed[entity].append((token, kind))
        for entity in brackets.closing:
            if not unclosed[entity]:
                raise error(f"the bracket {entity}) closes a mention that never opened", token)
            start, kind = unclosed[entity].pop()
            add(entity, Span(start, token + 1), kind)
    if left := [(starts[0][0], entity) for entity, starts in unclosed.items() if starts]:
        token, entity = min(left)
        raise error(f"the bracket ({entity} opens a mention that never closes", token)
    return tuple(tuple(sorted(spans)) for spans in entities.values()), types


def format_fields(clusters: Clusters) -> dict[int, str]:
    """The field of each token that starts or ends a mention, with brackets nested as their mentions are."""
    ranked: defaultdict[int, list[tuple[int, int, str]]] = defaultdict(list)
    for entity, spans in enumerate(clusters):
        for start, end in spans:
            if end - start == 1:
                ranked[start].append((1, 0, f"({entity})"))
            else:
                ranked[start].append((0, -end, f"({entity}"))
                ranked[end - 1].append((2, -start, f"{entity})"))
    return {
        token: brackets[0][2] if len(brackets) == 1 else "|".join([bracket for _, _, bracket in sorted(brackets)])
        for token, brackets in ranked.items()
    }


def count_crossing(clusters: Clusters, shared_token_is_safe: bool = False) -> int:
    """How many mentions overlap another of their entity without nesting. Brackets pair these up wrongly."""
    count = 0
    for spans in clusters:
        ends: list[int] = []
        for start, negative_end in sorted([(start, -end) for start, end in spans if end - start > 1]):
            while ends and ends[-1] <= start + shared_token_is_safe:
                ends.pop()
            count += bool(ends) and -negative_end > ends[-1]
            ends.append(-negative_end)
    return count


CROSSING = "mentions that cross another of their entity, which brackets cannot express, so that their ends are swapped"
