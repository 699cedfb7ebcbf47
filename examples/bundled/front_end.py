"""Trains the bundled model's front end, on those genres of GUM whose texts allow commercial use."""

from itertools import chain
from pathlib import Path

from corefkit.document import Document, Span
from corefkit.mentions import Detector, SyntaxDetector
from corefkit.readers import read
from corefkit.text import FrontEnd

NON_COMMERCIAL_GENRES = frozenset({"essay", "fiction", "letter", "podcast", "whow"})


def coordinations(document: Document) -> list[Span]:
    """Phrases such as "salt and pepper", which GUM marks only when something refers back to them."""
    found = SyntaxDetector().detect([document])
    return list(map(Span, found.start[found.coordinated].tolist(), found.end[found.coordinated].tolist()))


def training_documents(data: Path) -> list[Document]:
    """OntoGUM's documents, with GUM's typed mentions beside its coreference. Where they differ, OntoGUM's spans win."""
    entities = {document.id: document for document in read(data / "gum-all-entities" / "train.conllu")}
    return [
        document.replace(
            mentions=[*chain.from_iterable(entities[document.id].clusters or ()), *coordinations(document)],
            entity_types=entities[document.id].entity_types,
        )
        for document in read(data / "ontogum" / "train.conllu")
        if document.id.split("_")[1] not in NON_COMMERCIAL_GENRES
    ]


def analysed(documents: list[Document], teacher: FrontEnd) -> list[Document]:
    """Add the teacher's syntax, and those of its mentions that cross no gold one, to documents with only clusters."""
    results = []
    for document in documents:
        found, gold = teacher.detect([document]), list(chain.from_iterable(document.clusters or ()))
        spans = [
            (start, end)
            for start, end in (mention.span for mention in found if mention.probability > 0.5)
            if not any(a < start < b < end or start < a < end < b for a, b in gold)
        ]
        tokens = found.tokens
        layers = {
            "tags": tokens.tags.tolist(),
            "parents": tokens.parents.tolist(),
            "relations": tokens.relations.tolist(),
        }
        results.append(document.replace(mentions=spans, **layers))
    return results


def train(data: Path, short_texts: list[Document], *, progress: bool = False) -> tuple[FrontEnd, Detector]:
    """The front end, and a detector that analyses each training document, known by its id, as unseen text."""
    gum = training_documents(data)
    teacher = FrontEnd(epochs=12).fit(gum, progress=progress)
    front_end = FrontEnd(epochs=20, folds=4)
    return front_end, front_end.fit_folds(gum + analysed(short_texts, teacher), progress=progress)
