"""Reads brat's standoff files: a ``.txt`` and an ``.ann``."""

import os
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from corefkit.document import Document
from corefkit.readers._characters import Range, split_at_spaces, with_clusters
from corefkit.readers._files import brat_partners
from corefkit.readers._genres import genre_metadata
from corefkit.readers._links import Link, entities
from corefkit.readers._source import Record, Source
from corefkit.tokenizer import tokenize

UNTYPED = "Mention"

_SPAN = re.compile(r"(T\S*)\s+(\S+) +([0-9]{1,12} +[0-9]{1,12}(?:;[0-9]{1,12} [0-9]{1,12})*)(?:\s(.*))?")
_LINK = re.compile(r"(R\S*|\*)\s+(\S+)((?: +\S+){2,})")
_LITBANK_TYPE = re.compile(r"(?:PROP|NOM|PRON)_([A-Z]+)")
_LITBANK_NAME = re.compile(r".*-[0-9]+")


class _Annotation(NamedTuple):
    kind: str
    fragments: list[Range]
    quote: str
    line: int


def records(source: Source) -> Iterator[Record]:
    yield lambda: _document(source)


def _document(given: Source) -> Document:
    source, text = _pair(given)
    annotations, links = _parse(source)
    ranges = _locate(annotations, text, source)
    named = {id: note.kind for id, note in annotations.items() if _LITBANK_NAME.fullmatch(note.kind)}
    types = {ranges[id]: note.kind for id, note in annotations.items() if id not in named and note.kind != UNTYPED}
    if named and (set(types) & {ranges[id] for id in named} or any(map(_LITBANK_TYPE.fullmatch, types.values()))):
        # LitBank gives each span twice: with its type, and with its entity's name.
        by_name: dict[str, list[str]] = {}
        for id, name in named.items():
            by_name.setdefault(name, []).append(id)
        first_named = {ranges[id]: id for id in reversed(named)}
        twins = {id: first_named.get(ranges[id], id) for id in annotations if id not in named}
        links = [link._replace(members=[twins.get(str(id), id) for id in link.members]) for link in links]
        groups = entities([id for id in annotations if twins.get(id, id) == id], links, source, by_name.values())
    else:
        groups = entities(annotations, links, source)
    clusters = sorted(sorted(ranges[id] for id in group) for group in groups)
    tokens = split_at_spaces(source.stem, text) if _is_tokenised(text) else tokenize(text, source.stem)
    document = with_clusters(tokens, clusters, source, 1, types)
    return document._with(metadata=genre_metadata(source.stem), file=source.name, line=1, format="brat")


def _pair(source: Source) -> tuple[Source, str]:
    """The annotations and the text, given either file."""
    given_text = source.name.removesuffix(".gz").endswith(".txt")
    names = brat_partners(source.name)
    for name in names:
        if os.path.isfile(name):
            partner = Source(name, source.blemishes, source.format, source.links)
            return (partner, source.text()) if given_text else (source, partner.text())
    raise source.error(f"brat needs the file {os.path.basename(names[0])} beside this one", 1)


def _parse(source: Source) -> tuple[dict[str, _Annotation], list[Link]]:
    annotations: dict[str, _Annotation] = {}
    links, events = [], set()
    for number, untrimmed in source.lines():
        line = untrimmed.strip()
        if span := _SPAN.fullmatch(line):
            if span[1] in annotations:
                raise source.error(f"the id {span[1]} is used twice", number)
            bounds = list(map(int, re.findall("[0-9]+", span[3])))
            fragments = list(zip(bounds[::2], bounds[1::2], strict=True))
            annotations[span[1]] = _Annotation(span[2], fragments, span[4] or "", number)
        elif link := _LINK.match(line):
            members = [argument.rpartition(":")[2] for argument in link[3].split()]
            links.append(Link(link[2], members, number, link[1] == "*"))
        elif re.match(r"[EAMN][0-9]+\s", line):
            events.add(line.split()[0])
        elif line and not line.startswith("#"):
            raise source.error("the line is cut short, or is not a brat annotation such as 'T1 PER 0 4 Anna'", number)
    for parsed in links:
        if missing := [id for id in parsed.members if id not in annotations and id not in events]:
            raise source.error(f"the link names {missing[0]}, which the file does not have", parsed.line)
    return annotations, links


def _ways_of_counting(text: str) -> Iterator[Callable[[int], int]]:
    """From a file's offsets to the text's: as they are, or made before its line ends changed, or in other units."""

    def skipping(pattern: str, direction: int, shift: int) -> Callable[[int], int]:
        places = [match.start() + count * shift for count, match in enumerate(re.finditer(pattern, text))]
        return lambda offset: offset + direction * bisect_left(places, offset)

    yield lambda offset: offset
    yield skipping("\r(?=\n)", 1, -1)
    yield skipping("\n", -1, 1)
    yield skipping("[\U00010000-\U0010ffff]", -1, 1)
    # A byte-order mark that was counted as a character.
    yield lambda offset: offset - 1


def _locate(annotations: dict[str, _Annotation], text: str, source: Source) -> dict[str, Range]:
    """Each annotation's characters, checked against the words that it quotes."""

    def misplaced(note: _Annotation, place: Callable[[int], int]) -> bool:
        found = " ".join(text[place(start) : place(end)] for start, end in note.fragments)
        within = all(0 <= place(start) < place(end) <= len(text) for start, end in note.fragments)
        return not within or not found.strip() or bool(note.quote and found.split() != note.quote.split())

    for place in _ways_of_counting(text):
        if not any(misplaced(note, place) for note in annotations.values()):
            break
    else:
        note = next(note for note in annotations.values() if misplaced(note, lambda offset: offset))
        start, end = note.fragments[0][0], note.fragments[-1][1]
        if not start < end <= len(text):
            raise source.error(f"the offsets {start} {end} are empty or outside the {len(text)} characters", note.line)
        raise source.error(f"the text at {start} {end} is {text[start:end][:60]!r}, not {note.quote[:60]!r}", note.line)
    ranges = {}
    for id, note in annotations.items():
        fragments = sorted((place(start), place(end)) for start, end in note.fragments)
        ranges[id] = fragments[0][0], max(end for _, end in fragments)
        if any(text[end:start].strip() for (_, end), (start, _) in pairwise(fragments)):
            source.note("discontinuous mentions, read as their covering spans", note.line)
    return ranges


def _is_tokenised(text: str) -> bool:
    """Whether punctuation stands apart from words, as in LitBank. Such a text keeps its tokens and its lines."""
    apart = len(re.findall(r" [,.;?!](?!\S)", text))
    return apart > 10 * len(re.findall(r"\w[,;?!](?!\S)|[a-z]{4}\.(?!\S)", text))
