"""Decides which response mentions count as which key mentions."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, get_args

from corefkit._version import __version__
from corefkit.document import Document
from corefkit.errors import SettingsError
from corefkit.evaluation._alignment import Alignment
from corefkit.evaluation._inputs import Clustering, Mention
from corefkit.evaluation._overlap import Entities, Overlap
from corefkit.evaluation._pairing import Pair
from corefkit_ext.assignment import best_matching

Singletons = Literal["keep", "drop"]
Match = Literal["exact", "head", "partial"]


@dataclass(frozen=True)
class Settings:
    singletons: Singletons = "keep"
    match: Match = "exact"

    def __post_init__(self) -> None:
        for name, choices in (("singletons", get_args(Singletons)), ("match", get_args(Match))):
            if getattr(self, name) not in choices:
                raise SettingsError(f"{name} must be {' or '.join(map(repr, choices))}, not {getattr(self, name)!r}")

    @property
    def signature(self) -> str:
        return f"corefkit:{__version__}|match:{self.match}|singletons:{self.singletons}"


def without_singletons(clustering: Clustering) -> Clustering:
    return [entity for entity in clustering if len(set(entity)) > 1]


def overlap_of(pair: Pair, settings: Settings) -> Overlap:
    """How a pair's entities overlap once singletons have been dealt with and mentions matched."""
    key, response = pair.key, pair.response
    if settings.singletons == "drop":
        key, response = without_singletons(key), without_singletons(response)
    if settings.match == "exact" or not (key and response):
        return Overlap(key, response)
    return Overlap(key, _matched_loosely(pair, key, response, settings.match))


def _matched_loosely(pair: Pair, key: Clustering, response: Clustering, match: Match) -> Entities:
    """The response with each mention replaced by the key mention that it matches, or by something unlike any."""
    key_heads, response_heads = _heads(pair, key, response)
    partners = {
        mention: mention
        for mention, head in response_heads.items()
        if mention in key_heads and (match == "partial" or head == key_heads[mention])
    }
    keys = [mention for mention in key_heads if mention not in partners]
    responses = [mention for mention in response_heads if mention not in partners]
    keys_by_head = defaultdict(list)
    for row, mention in enumerate(keys):
        keys_by_head[key_heads[mention]].append(row)
    rows, columns, weights = [], [], []
    for column, mention in enumerate(responses):
        start, end = mention[:2]
        for head in [response_heads[mention]] if match == "head" else range(start, end):
            for row in keys_by_head.get(head, ()):
                key_start, key_end = keys[row]
                if match == "head" or (key_start <= start and end <= key_end):
                    rows.append(row)
                    columns.append(column)
                    weights.append((min(end, key_end) - max(start, key_start)) / (key_end - key_start))
    partners.update((responses[columns[edge]], keys[rows[edge]]) for edge in best_matching(rows, columns, weights))
    return [[partners.get(mention, ("unmatched", mention)) for mention in entity] for entity in response]


def _heads(pair: Pair, key: Clustering, response: Clustering) -> tuple[dict[Mention, int], dict[Mention, int]]:
    """Each side's heads: its own if stated, else the other side's for the same span, else those found by rule."""
    if pair.key_document is None or pair.response_document is None:
        raise SettingsError("head and partial matching need documents: plain lists of spans have no heads")
    stated_in_key = stated_heads(pair.key_document, Alignment())
    stated_in_response = stated_heads(pair.response_document, pair.alignment)
    unstated = {mention for entity in key + response for mention in entity} - {*stated_in_key, *stated_in_response}
    by_rule = heads_by_rule(_with_most_syntax(pair.key_document, pair.response_document), sorted(unstated))
    for_key, for_response = by_rule | stated_in_response | stated_in_key, by_rule | stated_in_key | stated_in_response
    return (
        {mention: for_key[mention] for entity in key for mention in entity},
        {mention: for_response[mention] for entity in response for mention in entity},
    )


def stated_heads(document: Document, alignment: Alignment) -> dict[Mention, int]:
    """The heads that a document states, over the key's tokens."""
    return {alignment.mention(span): alignment.token(head) for span, head in document.mention_heads.items()}


def heads_by_rule(document: Document, mentions: list[Mention]) -> dict[Mention, int]:
    """Heads from the document's trees or dependencies, or without either from its words."""
    from corefkit.mentions._heads import span_heads

    return dict(zip(mentions, span_heads(document, [(each[0], each[1]) for each in mentions]), strict=True))


def _with_most_syntax(key: Document, response: Document) -> Document:
    syntax = {"trees", "dependencies"}
    return response if response.words == key.words and syntax & response.layers and not syntax & key.layers else key
