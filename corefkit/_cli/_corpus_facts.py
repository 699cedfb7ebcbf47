"""What ``corefkit inspect`` says of a corpus."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import corefkit
from corefkit.document import Document
from corefkit.errors import CorefkitWarning, InputError
from corefkit.mentions import Detector, SyntaxDetector
from corefkit.readers import find_files, stream
from corefkit.resolvers._gold import Gold
from corefkit.resolvers._inputs import without_gold

_COUNTS = ("documents", "sentences", "tokens", "entities", "mentions", "singletons")


def corpus_facts(inputs: Sequence[str], format: str | None, links: Collection[str] | None) -> dict[str, Any]:
    """A document that cannot be read is a problem to list, unless there are no others."""
    survey, errors = _Survey(), list[InputError]()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CorefkitWarning)
        files = find_files(inputs, format=format)
        for document in stream(files, format, links=links, on_error=errors.append):
            survey.add(document)
    if errors and not survey.counts["documents"]:
        raise errors[0]
    blemishes = [warning.message for warning in caught if warning.category is CorefkitWarning]
    return {
        "kind": "corpus",
        "files": len(files),
        "formats": sorted(survey.formats),
        **{name: survey.counts[name] for name in _COUNTS},
        "tokens_in_longest_document": survey.longest,
        "documents_with_layer": dict(sorted(survey.layers.items())),
        "detection": {
            name: {**counts, "percent_reached": round(100 * counts["reached"] / counts["gold_mentions"], 2)}
            for name, counts in survey.detection.items()
        },
        "problems": [*map(str, (*errors, *blemishes)), *survey.problems()],
    }


def has_syntax(document: Document, syntax: str) -> bool:
    """Whether a detector could find the document's mentions in its ``trees``, or in its ``dependencies``."""
    try:
        SyntaxDetector(syntax=syntax).check(document)
    except InputError:
        return False
    return True


class _Survey:
    """Running counts, so that a corpus need not fit in memory."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.layers: Counter[str] = Counter()
        self.formats: set[str] = set()
        self.detection: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.longest = 0
        self._names: Counter[str] = Counter()
        self._undetectable: list[InputError] = []

    def add(self, document: Document) -> None:
        sizes = [len(set(cluster)) for cluster in document.clusters or ()]
        self.counts.update(documents=1, sentences=len(document.sentence_starts), tokens=len(document))
        self.counts.update(entities=len(sizes), mentions=sum(sizes), singletons=sizes.count(1))
        self.layers.update(document.layers)
        self.formats.add(str(document.format))
        self.longest = max(self.longest, len(document))
        self._names[document.name] += 1
        try:
            if sizes:
                self._detect(document)
        except InputError as error:
            self._undetectable.append(error)

    def problems(self) -> list[str]:
        found, documents = list(map(str, self._undetectable)), self.counts["documents"]
        if repeated := [name for name, count in self._names.items() if count > 1]:
            found.append(f"ids that several documents share: {len(repeated):,}, first {repeated[0]!r}")
        if self.counts["entities"] == self.counts["singletons"]:
            found.append("no entity has two mentions, so there is nothing to train on or to score against")
        elif unannotated := documents - self.layers["coreference"]:
            found.append(f"documents without coreference, which training refuses: {unannotated:,}")
        if 0 < max(self.layers["trees"], self.layers["dependencies"]) < documents:
            found.append("the documents do not all have one kind of syntax, so only the text preset can train on them")
        return found

    @cached_property
    def _front_end(self) -> Detector:
        return corefkit.load().detector

    def _detect(self, document: Document) -> None:
        detectors: dict[str, Detector]
        if has_syntax(document, "trees") or has_syntax(document, "dependencies"):
            detectors = {"syntax": SyntaxDetector(), "extended_syntax": SyntaxDetector(extended=True)}
        else:
            detectors = {"bundled_front_end": self._front_end}
        gold = len(set(chain.from_iterable(document.clusters or ())))
        for name, detector in detectors.items():
            mentions = detector.detect([without_gold(document)])
            reached = int(Gold.of(mentions, [document]).marked.sum())
            self.detection[name].update(proposed=len(mentions), gold_mentions=gold, reached=reached)
