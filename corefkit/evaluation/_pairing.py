"""Pairs each key document with its response."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.evaluation._alignment import Alignment, align
from corefkit.evaluation._inputs import Clustering, Source, are_documents, as_clustering, load, nesting, place
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._source import stand_in_id

_PART = re.compile(r"(.*)_(\d+)")


@dataclass(frozen=True)
class Pair:
    """One document's two clusterings, both over the key's tokens. Plain lists of spans come without documents."""

    name: str
    key: Clustering
    response: Clustering
    key_document: Document | None = None
    response_document: Document | None = None
    alignment: Alignment = field(default_factory=Alignment)

    @property
    def genre(self) -> str:
        """The genre that a document states, or else the first folder of its id."""
        documents = [document for document in (self.key_document, self.response_document) if document is not None]
        stated = [str(document.metadata["genre"]) for document in documents if document.metadata.get("genre")]
        folders = [document.id.partition("/")[0] for document in documents if "/" in document.id]
        return next(filter(None, stated + folders), "unknown")


def pair_up(key: Source, response: Source) -> list[Pair]:
    """One pair for each document of the key, in its order. Warns of what had to be worked around."""
    keys, responses = load(key, "key"), load(response, "response")
    blemishes = Blemishes()
    for side, items in (("key", keys), ("response", responses)):
        if are_documents(items) and all(document.clusters is None for document in items):
            items[0].require("coreference", f"the {side} must be annotated, in a format such as CoNLL or JSON lines")
    if are_documents(keys) and are_documents(responses):
        pairs = _pair_documents(keys, responses, blemishes)
    else:
        pairs = _pair_by_position(keys, responses)
    blemishes.warn()
    return _named_apart(pairs)


def _named_apart(pairs: list[Pair]) -> list[Pair]:
    """Documents that share a name, as those made without an id do, get their position added to it."""
    counts = Counter(pair.name for pair in pairs)
    for number, pair in enumerate(pairs):
        if counts[pair.name] > 1 and pair.key_document is not None:
            document = pair.key_document._with(id=f"{pair.key_document.id} #{number}")
            pairs[number] = replace(pair, name=document.name, key_document=document)
    return pairs


def _pair_documents(keys: list[Document], responses: list[Document], blemishes: Blemishes) -> list[Pair]:
    partners = find_partners(keys, responses)
    for unused in sorted(set(range(len(responses))) - set(partners.values())):
        blemishes.add("response documents that are not in the key, and are ignored", place(responses[unused]))
    pairs = []
    for number, key in enumerate(keys):
        if number not in partners:
            blemishes.add("key documents without a response, scored as empty", place(key))
            pairs.append(Pair(key.name, _clustering(key, Alignment()), [], key))
            continue
        response = responses[partners[number]]
        alignment = align(key, response, blemishes)
        clusterings = _clustering(key, Alignment()), _clustering(response, alignment)
        pairs.append(Pair(key.name, *clusterings, key, response, alignment))
    return pairs


def _clustering(document: Document, alignment: Alignment) -> Clustering:
    return [list(map(alignment.mention, entity)) for entity in document.clusters or ()]


def find_partners(keys: list[Document], responses: list[Document]) -> dict[int, int]:
    """The position of each key document's response, where it has one."""
    if list(map(_full_id, keys)) == list(map(_full_id, responses)):
        return {number: number for number in range(len(keys))}
    for side, documents in (("key", keys), ("response", responses)):
        _refuse_repeated_ids(documents, side)
    partners: dict[int, int] = {}
    for ours, theirs in _WAYS_TO_NAME:
        waiting = _by_unique_name(responses, theirs, set(partners.values()))
        named = _by_unique_name(keys, ours, set(partners))
        partners.update((number, waiting[name]) for name, number in named.items() if name in waiting)
    if partners:
        return partners
    lacks_ids = any(all(map(_lacks_id, documents)) for documents in (keys, responses))
    if lacks_ids and list(map(_characters, keys)) == list(map(_characters, responses)):
        return {number: number for number in range(len(keys))}
    cause = (
        f"the key and the response have no document in common: the response starts with {responses[0].name!r}, "
        f"and the key with {place(keys[0])}"
    )
    if lacks_ids:
        cause += '; records without ids pair only if their texts are the same and in order, so give each an "id"'
    raise InputError(cause, responses[0].file, responses[0].line)


def _lacks_id(document: Document) -> bool:
    return bool(document.file and document.line and document.id == stand_in_id(document.file, document.line))


def _characters(document: Document) -> str:
    """The text, however it was cut into tokens."""
    return "".join(document.words)


def _refuse_repeated_ids(documents: list[Document], side: str) -> None:
    seen = set()
    for document in documents:
        if _full_id(document) in seen:
            cause = f"the {side} has more than one document named {document.name!r}, so they cannot be paired"
            raise InputError(cause, document.file, document.line)
        seen.add(_full_id(document))


def _full_id(document: Document) -> Hashable:
    return document.id, document.part or 0


def _id_without_folders(document: Document) -> Hashable:
    return document.id.rpartition("/")[2], document.part or 0


def _id_ending_in_part(document: Document) -> Hashable:
    """JSON lines in the style of e2e-coref name part 3 of ``nw/story`` as ``nw/story_3``."""
    match = _PART.fullmatch(document.id) if document.part is None else None
    return (match[1], int(match[2])) if match else _full_id(document)


# Only one side's id is loosened at a time: "news/a" is "a", but it is not "fiction/a".
_WAYS_TO_NAME = [
    (_full_id, _full_id),
    (_id_without_folders, _full_id),
    (_full_id, _id_without_folders),
    (_id_ending_in_part, _full_id),
    (_full_id, _id_ending_in_part),
]


def _by_unique_name(
    documents: list[Document], name_of: Callable[[Document], Hashable], taken: set[int]
) -> dict[Hashable, int]:
    names = {number: name_of(document) for number, document in enumerate(documents) if number not in taken}
    counts = Counter(names.values())
    return {name: number for number, name in names.items() if counts[name] == 1}


def _pair_by_position(keys: list[Any], responses: list[Any]) -> list[Pair]:
    sides = [keys, responses]
    depths = [None if are_documents(items) else nesting(items) for items in sides]
    for number, items in enumerate(sides):
        if are_documents(items):
            continue
        # A side without a single span is nested as the other is.
        other = sides[1 - number]
        depth = depths[number] or depths[1 - number] or (4 if are_documents(other) and len(other) > 1 else 3)
        sides[number] = items if depth >= 4 else [items]
    if len(sides[0]) != len(sides[1]):
        raise InputError(
            f"the key has {len(sides[0])} documents and the response {len(sides[1])}: "
            "lists of spans are paired by position"
        )
    return [_plain_pair(number, key, response) for number, (key, response) in enumerate(zip(*sides, strict=True))]


def _plain_pair(number: int, key: Any, response: Any) -> Pair:
    """Spans given without a document are taken to count the tokens of the other side's."""
    document = next((side for side in (key, response) if isinstance(side, Document)), None)
    clusterings = [
        _clustering(side, Alignment()) if isinstance(side, Document) else as_clustering(side, f"{role} {number}")
        for role, side in (("the key's document", key), ("the response's document", response))
    ]
    if document is None:
        return Pair(str(number), clusterings[0], clusterings[1])
    key, response = (
        side if isinstance(side, Document) else document.replace(clusters=spans, mention_heads={}, decisions=None)
        for side, spans in zip((key, response), clusterings, strict=True)
    )
    return Pair(document.name, clusterings[0], clusterings[1], key, response)
