"""The documents that the bundled resolver learns from. All of them allow commercial use.

Sources in another annotation scheme than OntoGUM's list the mentions to learn from in ``metadata["labelled"]``.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from corefkit import Document, Span, read
from corefkit.mentions import Detector, Mention
from corefkit.tokenizer import tokenize

HE, SHE = {"he", "him", "his", "himself"}, {"she", "her", "hers", "herself"}
PERSONAL = HE | SHE | {"i", "me", "my", "myself", "you", "your", "yourself"}


def words_only(document: Document, *, speakers: bool = False) -> Document:
    """What a user would bring, with its clusters."""
    kept = document.speakers if speakers else None
    return Document(document.id, document.words, document.sentence_starts, speakers=kept, clusters=document.clusters)


def litbank(folder: Path) -> list[Document]:
    """LitBank marks only some kinds of entity, so only its personal pronouns and capitalised names are learned from."""
    documents = []
    for document in read(folder):
        words, clusters = document.words, [cluster for cluster in document.clusters or () if len(cluster) > 1]
        labelled = [
            (start, end)
            for cluster in document.clusters or ()
            for start, end in cluster
            if (end - start == 1 and words[start].lower() in PERSONAL) or all(map(str.istitle, words[start:end]))
        ]
        documents.append(words_only(document).replace(clusters=clusters, metadata={"labelled": labelled}))
    return documents


def gap(path: Path, detector: Detector) -> list[Document]:
    """GAP says which name one pronoun means. That name's other mentions, and the like pronouns between, join it."""
    rows = read(path)
    documents = [tokenize(row.text or "", row.id) for row in rows]
    found: list[list[Mention]] = [[] for _ in rows]
    table = detector.detect(documents)
    for number, mention in zip(table.document.tolist(), table, strict=True):
        found[number].append(mention)
    labelled = (
        _gap_document(*row) for row in zip(documents, (row.metadata["gap"] for row in rows), found, strict=True)
    )
    return [document for document in labelled if document is not None]


def _gap_document(document: Document, row: dict[str, Any], mentions: Sequence[Mention]) -> Document | None:
    def tokens(name: str) -> list[int]:
        return [k for k, start in enumerate(document.char_starts or ()) if row[name][0] <= start < row[name][1]]

    if row["a_coref"] == row["b_coref"]:
        return None
    right, wrong = (tokens("a"), tokens("b")) if row["a_coref"] else (tokens("b"), tokens("a"))
    pronoun, words = tokens("pronoun"), document.words
    if not pronoun or not right:
        return None
    name = {words[k] for k in right if words[k].istitle()} - {words[k] for k in wrong}
    likeliest = {mention.head: mention for mention in sorted(mentions, key=lambda mention: mention.probability)}
    singular = (mention for mention in likeliest.values() if mention.number != "plural")
    named = [mention.span for mention in singular if mention.head in right or mention.head_word in name]
    forms = HE if words[pronoun[0]].lower() in HE else SHE
    first, last = min(right[-1], pronoun[0]), max(right[0], pronoun[0])
    pronouns = [Span(k, k + 1) for k in range(first, last + 1) if words[k].lower() in forms and k not in right]
    if not pronouns or not named or min(named).start > pronouns[0].start:
        return None
    return document.replace(clusters=[named + pronouns], metadata={"labelled": pronouns})


def short_texts(path: Path) -> list[Document]:
    """Lines in which ``[span]N`` marks a mention of entity N."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]
    return [_marked_up(line, f"short-{number}") for number, line in enumerate(lines)]


def _marked_up(line: str, id: str) -> Document:
    text, opened, entities = "", [], {}
    for piece in re.split(r"(\[|\]\d+)", line):
        if piece == "[":
            opened.append(len(text))
        elif piece.startswith("]"):
            entities.setdefault(piece, []).append((opened.pop(), len(text)))
        else:
            text += piece
    document = tokenize(text, id)
    starts, ends = document.char_starts or (), document.char_ends or ()
    clusters = [
        [(np.searchsorted(ends, a, side="right"), np.searchsorted(starts, b)) for a, b in spans]
        for spans in entities.values()
    ]
    return document.replace(clusters=clusters)
