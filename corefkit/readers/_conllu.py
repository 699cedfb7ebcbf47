"""Reads CoNLL-U, with CorefUD's or GUM's coreference."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Any

from corefkit._limits import MAX_DOCUMENT_TOKENS
from corefkit.document import Document
from corefkit.readers._conll_brackets import FILLERS
from corefkit.readers._conllu_entities import EntityReader
from corefkit.readers._conllu_sentences import (
    DEPREL,
    FEATS,
    FORM,
    LEMMA,
    UPOS,
    XPOS,
    Sentence,
    parse_sentences,
    split_comment,
)
from corefkit.readers._genres import genre_metadata
from corefkit.readers._penn_tags import penn_tags
from corefkit.readers._source import Record, Source

# Comments and blank lines are no tokens, so a document within the limit may have more lines than that.
_MAX_DOCUMENT_LINES = 4 * MAX_DOCUMENT_TOKENS
_CLOSING_PUNCTUATION = re.compile(r"[.!?…][\"'”’»)\]]*$")


@dataclass(frozen=True)
class ConlluOriginal:
    """A document's lines as they were read, for writing them back around new coreference."""

    lines: str
    fingerprint: tuple[Any, ...]
    """What the lines say. They no longer stand for a document that says otherwise."""
    tags: tuple[str, ...] | None
    has_mention_attributes: bool
    """Whether mentions have more than a type and a head."""
    has_other_columns: bool


def fingerprint(document: Document) -> tuple[Any, ...]:
    return document.words, document.sentence_starts, document.parents, document.relations, document.speakers


def records(source: Source) -> Iterator[Record]:
    lines: list[str] = []
    first_line, count, has_rows, id, declaration = 1, 0, False, None, None

    def record() -> Record:
        stand_in = f"{source.stem}-{count + 1}" if count else source.stem
        return partial(_document, source, lines, first_line, id or stand_in, declaration)

    for number, line in source.lines():
        start = line.lstrip()[:1]
        if start == "#":
            key, value = split_comment(line)
            if key in ("newdoc", "newdoc id"):
                if has_rows or id is not None:
                    yield record()
                    lines, first_line, count, has_rows = [], number, count + 1, False
                id = value
            elif key == "global.Entity":
                declaration = value
        elif start:
            has_rows = True
        lines.append(line)
        if len(lines) > _MAX_DOCUMENT_LINES:
            raise source.error(f"the document has more tokens than the limit of {MAX_DOCUMENT_TOKENS:,}", number)
    if has_rows or id is not None:
        yield record()


def _document(source: Source, lines: list[str], first_line: int, id: str, declaration: str | None) -> Document:
    sentences = parse_sentences(lines, first_line, source)
    starts = list(accumulate((len(sentence.words) for sentence in sentences), initial=0))[:-1]
    columns = list(zip(*(row for sentence in sentences for row in sentence.words), strict=True)) or [()] * 10
    entities = EntityReader(source, declaration or "eid-etype")
    for sentence, start in zip(sentences, starts, strict=True):
        entities.add_sentence(sentence, start)
    if entities.entities and not declaration:
        source.note("documents without '# global.Entity', whose mentions' heads were not read", first_line)
    parents = _parents(sentences, starts, source)
    speakers = [speaker for sentence in sentences for speaker in [_speaker(sentence)] * len(sentence.words)]
    comments = sentences[0].comments if sentences else {}
    metadata = {key.removeprefix("meta::"): value for key, value in comments.items() if key.startswith("meta::")}
    part = metadata.pop("part") if re.fullmatch("[0-9]{1,9}", metadata.get("part", "")) else None
    document = Document(
        id,
        columns[FORM],
        tuple(starts),
        part=None if part is None else int(part),
        tags=penn_tags(columns[FORM], columns[UPOS], columns[XPOS], columns[FEATS]),
        parents=parents,
        relations=columns[DEPREL] if parents else None,
        speakers=tuple(speakers) if any(speakers) else None,
        mention_heads=entities.heads,
        entity_types=entities.types,
        metadata=genre_metadata(id) | metadata,
        file=source.name,
        line=first_line,
        format="conllu",
        **_raw_text(sentences),
    )
    clusters = tuple(tuple(sorted(spans)) for spans in entities.entities.values() if spans)
    original = ConlluOriginal(
        "\n".join(lines),
        fingerprint(document),
        document.tags,
        has_mention_attributes=entities.saw_other_attributes,
        has_other_columns=not (FILLERS.issuperset(columns[LEMMA]) and FILLERS.issuperset(columns[FEATS])),
    )
    return document._with(clusters=clusters if clusters or declaration else None, original=original)


def _speaker(sentence: Sentence) -> str:
    speaker = sentence.comments.get("speaker", "")
    return "" if speaker in FILLERS else speaker


def _parents(sentences: list[Sentence], starts: list[int], source: Source) -> tuple[int, ...] | None:
    trees = [sentence.parents(source) for sentence in sentences]
    if not any(trees):
        return None
    return tuple(
        parent if parent < 0 else start + parent
        for sentence, start, tree in zip(sentences, starts, trees, strict=True)
        for parent in tree or [-1] * len(sentence.words)
    )


def _raw_text(sentences: list[Sentence]) -> dict[str, Any]:
    """The sentences joined by a space, or by a blank line after one without closing punctuation, as a heading is."""
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for sentence in sentences:
        text, offsets = sentence.text_and_offsets()
        starts += [position + start for start, _ in offsets]
        ends += [position + end for _, end in offsets]
        pieces += text, " " if _CLOSING_PUNCTUATION.search(text[-10:]) else "\n\n"
        position += len(text) + len(pieces[-1])
    return {"text": "".join(pieces[:-1]), "char_starts": starts, "char_ends": ends}
