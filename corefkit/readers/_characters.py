"""Between mentions in characters and mentions in tokens."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from corefkit.document import Document, Span
from corefkit.readers._source import Source

Range = tuple[int, int]
"""A half-open range of characters."""


def from_offsets(id: str, text: str, tokens: Sequence[Range], sentence_starts: Sequence[int]) -> Document:
    starts, ends = tuple(start for start, _ in tokens), tuple(end for _, end in tokens)
    words = tuple(text[start:end] for start, end in tokens)
    return Document(id, words, tuple(sentence_starts), text=text, char_starts=starts, char_ends=ends)


def split_at_spaces(id: str, text: str) -> Document:
    """A text that is tokenised already, with a sentence on each line."""
    tokens: list[Range] = []
    sentence_starts = []
    for line in re.finditer(r"\S[^\r\n]*", text):
        sentence_starts.append(len(tokens))
        tokens += [(line.start() + word.start(), line.start() + word.end()) for word in re.finditer(r"\S+", line[0])]
    return from_offsets(id, text, tokens, sentence_starts)


def with_clusters(
    document: Document,
    clusters: Sequence[Sequence[Range]],
    source: Source,
    line: int,
    types: Mapping[Range, str] | None = None,
) -> Document:
    """Add mentions given in characters to a freshly tokenised document, splitting the tokens that they cut."""
    text, starts, ends = offsets(document)
    tight = {}
    for start, end in dict.fromkeys(mention for cluster in clusters for mention in cluster):
        if not 0 <= start < end <= len(text):
            raise source.error(f"the offsets [{start}, {end}) are empty or outside the {len(text)} characters", line)
        first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
        if first > last:
            raise source.error(f"the mention at [{start}, {end}) holds only white space", line)
        tight[start, end] = max(start, starts[first]), min(end, ends[last])
    edges = {*starts, *ends} if tight else set()
    if inside := [mention for mention in tight.values() if not edges.issuperset(mention)]:
        source.note("mentions that fall inside a token, which was split", line, len(inside))
        document = _split_tokens(document, sorted({edge for mention in inside for edge in mention} - edges))
        text, starts, ends = offsets(document)
    spans = {given: Span(bisect_right(ends, start), bisect_left(starts, end)) for given, (start, end) in tight.items()}
    return document._with(
        clusters=tuple(tuple(spans[mention] for mention in cluster) for cluster in clusters if cluster),
        entity_types={spans[mention]: kind for mention, kind in (types or {}).items() if mention in spans},
    )


def _split_tokens(document: Document, cuts: list[int]) -> Document:
    text, starts, ends = offsets(document)
    tokens: list[Range] = []
    new_positions = []
    for start, end in zip(starts, ends, strict=True):
        new_positions.append(len(tokens))
        tokens += pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
    return from_offsets(document.id, text, tokens, [new_positions[start] for start in document.sentence_starts])


def offsets(document: Document, between_sentences: str = " ") -> tuple[str, Sequence[int], Sequence[int]]:
    """A document's text and its tokens' starts and ends. Without a text, the tokens are joined to make one."""
    if document.text is not None:
        return document.text, document.char_starts or (), document.char_ends or ()
    words = [word.strip() or "_" for word in document.words]
    text = between_sentences.join(" ".join(words[start:end]) for start, end in document.sentences)
    starts = list(accumulate((len(word) + 1 for word in words), initial=0))[:-1]
    return text, starts, [start + len(word) for start, word in zip(starts, words, strict=True)]


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
