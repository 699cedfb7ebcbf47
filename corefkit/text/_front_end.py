"""The learned detector, which needs nothing but words and sentences."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from corefkit._archive import BUNDLED_MODEL, read_archive
from corefkit._component import State
from corefkit.document import Document, NamedEntity
from corefkit.errors import InputError, SettingsError, TrainingError
from corefkit.mentions import Detector, Mentions, Tokens
from corefkit.mentions._candidates import Spans
from corefkit.text._lessons import Lesson, prepare, syntax_of
from corefkit.text._network import Network
from corefkit.text._prediction import Analysis
from corefkit.text._training import train

_BUNDLED_WIDTH = 64


class FrontEnd(Detector):
    """Predicts tags, dependencies, named entities and nested mentions from words and sentences alone.

    It learns each of these from the training documents that have it. Where a corpus leaves singletons unmarked, the
    other mentions come from a document's ``mentions``, or else from its syntax. A front end that has been trained
    already continues from what it knows, and itself supplies the layers that the new documents lack.
    Given no syntax at all, an untrained one of the default width starts from the bundled model's, and so keeps its
    tagger.

    A mention's ``probability`` is that of its being a mention at all. Its ``origin`` says how likely the training
    corpus would be to mark it: ``unmarked``, ``seldom marked``, ``sometimes marked``, ``often marked`` or ``marked``.

    Args:
        width: The units of each LSTM in each direction, a multiple of 16 up to 128. Time grows with its square.
        epochs: The passes over the training documents.
        folds: Into how many parts :meth:`fit_folds` splits the documents, to analyse each as unseen text.
        threshold: How likely a span must be to be proposed. Lower finds more mentions, and more that are wrong.
    """

    def __init__(self, *, width: int = 64, epochs: int = 8, folds: int = 2, threshold: float = 0.05) -> None:
        if not all(isinstance(number, int) for number in (width, epochs, folds)):
            raise SettingsError("the front end's width, epochs and folds must be whole numbers")
        if width not in range(16, 129, 16):
            raise SettingsError(f"the front end's width must be a multiple of 16 up to 128, not {width}")
        if epochs < 1 or folds < 2 or not 0 < threshold < 1:
            raise SettingsError("the front end needs at least 1 epoch and 2 folds, and a threshold between 0 and 1")
        self.width = width
        self.epochs = epochs
        self.folds = folds
        self.threshold = threshold
        self._network: Network | None = None
        self._syntax: str | None = None

    def fit(self, documents: Sequence[Document], *, seed: int = 0, progress: bool = False) -> "FrontEnd":
        """Learn from ``documents``."""
        lessons, syntax = self._prepare(documents)
        with self._progress(lessons, 1, progress) as tick:
            self._network, self._syntax = self._train(lessons, seed, tick), syntax
        return self

    def fit_folds(self, documents: Sequence[Document], *, seed: int = 0, progress: bool = False) -> Detector:
        """Learn from ``documents``, and return a detector to which each of them is unseen text.

        That detector knows a document by its id, and analyses it with a network that was trained on the other folds.
        Any other id goes to this front end's own network, as does the only id of a corpus that has just one.
        """
        lessons, syntax = self._prepare(documents)
        ids = sorted({lesson.document.id for lesson in lessons})
        folds = [frozenset(ids[k :: self.folds]) for k in range(min(self.folds, len(ids))) if len(ids) > 1]
        with self._progress(lessons, max(len(folds), 1), progress) as tick:
            others = [[lesson for lesson in lessons if lesson.document.id not in fold] for fold in folds]
            networks = [self._train(rest, seed, tick) for rest in others]
            self._network, self._syntax = self._train(lessons, seed, tick), syntax
        return _Folds(self._network, list(zip(networks, folds, strict=True)), self.threshold)

    def fit_detect(self, documents: Sequence[Document], *, seed: int = 0, progress: bool = False) -> Mentions:
        return self.fit_folds(documents, seed=seed, progress=progress).detect(documents)

    def detect(self, documents: Sequence[Document]) -> Mentions:
        """The mentions of a batch. Its documents' own tags, syntax and named entities are not used."""
        return self._analyse(documents)[0]

    def annotate(self, documents: Sequence[Document]) -> list[Document]:
        """Copies of the documents, with predicted ``tags`` and ``named_entities`` where they had none."""
        mentions, entities = self._analyse(documents)
        tags, bounds = mentions.tokens.tags.tolist(), mentions.tokens.document_starts.tolist()
        named = sorted(zip(entities.start.tolist(), entities.end.tolist(), entities.label.tolist(), strict=True))
        cuts = np.searchsorted([start for start, _, _ in named], bounds).tolist()
        annotated = []
        for k, document in enumerate(documents):
            first, layers = bounds[k], {}
            if document.tags is None and all(own := tuple(tags[first : bounds[k + 1]])):
                layers["tags"] = own
            if document.named_entities is None:
                found = named[cuts[k] : cuts[k + 1]]
                layers["named_entities"] = tuple(NamedEntity(a - first, b - first, label) for a, b, label in found)
            annotated.append(document._with(**layers))
        return annotated

    def state(self) -> State:
        return {} if self._network is None else {"syntax": self._syntax, **self._network.state()}

    def restore(self, state: State) -> None:
        syntax = state.get("syntax")
        if not (syntax is None or (isinstance(syntax, str) and syntax in ("trees", "dependencies"))):
            raise ValueError("the front end's syntax is neither trees nor dependencies")
        self._network, self._syntax = Network.from_state(state, self.width) if state else None, syntax

    def _analyse(self, documents: Sequence[Document]) -> tuple[Mentions, Spans]:
        if self._network is None:
            raise TrainingError("this front end has not been trained: call fit, or use the bundled model's")
        analysis = Analysis(Tokens.of(documents), self.threshold)
        analysis.read(self._network, [True] * len(documents))
        return analysis.mentions()

    def _prepare(self, documents: Sequence[Document]) -> tuple[list[Lesson], str | None]:
        unparsed = any(each.clusters or each.mentions for each in documents) and not any(map(syntax_of, documents))
        if unparsed and self._network is None and self.width == _BUNDLED_WIDTH:
            self.restore(read_archive(BUNDLED_MODEL)["state"]["detector"])
        # Heads and relations differ between trees and dependencies, so a front end keeps to the kind it met first.
        syntax = self._syntax or next(filter(None, map(syntax_of, documents)), None)
        lessons = prepare(documents, None if self._network is None else self, syntax)
        if not any(lesson.marked.any() for lesson in lessons):
            raise InputError("the front end has no mentions to learn from: the documents need coreference or syntax")
        return lessons, syntax

    def _train(self, lessons: Sequence[Lesson], seed: int, tick: Callable[[int], object]) -> Network:
        random = np.random.default_rng(seed)
        return train(self._network or Network.random(self.width, random), lessons, self.epochs, random, tick)

    @contextmanager
    def _progress(self, lessons: Sequence[Lesson], runs: int, shown: bool) -> Iterator[Callable[[int], object]]:
        from threadpoolctl import threadpool_limits
        from tqdm import tqdm

        total = runs * self.epochs * sum(len(lesson.document) for lesson in lessons)
        hidden = None if shown else True  # None hides it only when standard error is not a terminal
        bar = tqdm(total=total, desc="front end", unit=" tokens", unit_scale=True, leave=False, disable=hidden)
        # The products are too small for BLAS's threads to help, and one thread makes the result repeatable.
        with bar, threadpool_limits(1, "blas"):
            yield bar.update


class _Folds(Detector):
    """Analyses each document with the network that it was held out from, or else with the one trained on all."""

    def __init__(self, whole: Network, held_out: list[tuple[Network, frozenset[str]]], threshold: float) -> None:
        self._whole = whole
        self._held_out = held_out
        self._threshold = threshold

    def detect(self, documents: Sequence[Document]) -> Mentions:
        analysis = Analysis(Tokens.of(documents), self._threshold)
        for network, ids in self._held_out:
            analysis.read(network, [document.id in ids for document in documents])
        analysis.read(self._whole, [all(document.id not in ids for _, ids in self._held_out) for document in documents])
        return analysis.mentions()[0]
