"""The spaCy component, ``nlp.add_pipe("corefkit")``, and documents from spaCy's. It needs the ``spacy`` extra."""

import tempfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import corefkit
from corefkit._extras import import_extra
from corefkit.document import Document, NamedEntity, Span
from corefkit.errors import MissingLayerError, SettingsError
from corefkit.results import Result
from corefkit.tokenizer import tokenize

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

    from corefkit.resolvers import Resolver

__all__ = ["CorefComponent", "make_component", "to_document"]

_spacy = import_extra("spacy", "spacy")
_PREFIX = "coref_clusters"
_MODEL_FILE = "model.npz"


class CorefComponent:
    """Puts each cluster in ``doc.spans``, as ``coref_clusters_1``, ``coref_clusters_2`` and so on.

    A group's ``attrs`` hold ``main``, the index of its main mention, and ``confidences``, one for each mention.

    Args:
        model: The path of a model file. Left out, the bundled model.
        threshold: The confidence that a link needs, from 0 to 1. Left out, the model's own choice.
        prefix: What the keys of ``doc.spans`` start with.
    """

    def __init__(self, model: str | None = None, *, threshold: float | None = None, prefix: str = _PREFIX) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise SettingsError(f"threshold must be from 0 to 1, not {threshold}")
        self.model = model
        self.threshold = threshold
        self.prefix = prefix

    @cached_property
    def resolver(self) -> "Resolver":
        """The model, which can be assigned. It is loaded on first use: a saved pipeline brings its own copy."""
        return corefkit.load(self.model)

    def __call__(self, doc: "Doc") -> "Doc":
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable["Doc"], *, batch_size: int = 1000) -> Iterator["Doc"]:
        """Resolve ``docs`` in batches."""
        for batch in _spacy.util.minibatch(docs, batch_size):
            documents = self.resolver.predict([self._input(doc) for doc in batch], threshold=self.threshold)
            for doc, document in zip(batch, documents, strict=True):
                self._annotate(doc, Result(document))
                yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the model in the directory ``path``."""
        Path(path).mkdir(parents=True, exist_ok=True)
        self.resolver.save(Path(path, _MODEL_FILE))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "CorefComponent":
        """Load the model that :meth:`to_disk` saved."""
        self.resolver = corefkit.load(Path(path, _MODEL_FILE))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The model's file."""
        with tempfile.TemporaryDirectory() as folder:
            self.to_disk(folder)
            return Path(folder, _MODEL_FILE).read_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "CorefComponent":
        """Load the model that :meth:`to_bytes` gave."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, _MODEL_FILE).write_bytes(data)
            return self.from_disk(folder)

    def _input(self, doc: "Doc") -> Document:
        """A model of raw text gets the tokens that it learned from, and one that needs syntax gets spaCy's."""
        document = tokenize(doc.text)
        try:
            self.resolver.check(document)
        except MissingLayerError:
            return to_document(doc)
        return document

    def _annotate(self, doc: "Doc", result: Result) -> None:
        for key in _cluster_keys(doc, self.prefix):
            del doc.spans[key]
        starts = doc.to_array("IDX").tolist() if result.clusters else []
        taken: set[Span] = set()
        number = 0
        for cluster in result.clusters:
            # Where spaCy's tokens are coarser than ours a mention grows to fit them, and two may become one.
            spans = {Span(bisect_right(starts, m.start_char) - 1, bisect_left(starts, m.end_char)): m for m in cluster}
            kept = {span: mention for span, mention in spans.items() if span not in taken}
            if len(kept) < min(2, len(cluster)):
                continue
            taken.update(kept)
            number += 1
            mentions = list(kept.values())
            key = f"{self.prefix}_{number}"
            attrs = {
                "main": mentions.index(cluster.main) if cluster.main in mentions else 0,
                "confidences": [mention.confidence for mention in mentions],
            }
            doc.spans[key] = [doc[start:end] for start, end in kept]
            doc.spans[key].attrs = attrs


@_spacy.Language.factory(
    "corefkit", default_config={"model": None, "threshold": None, "prefix": _PREFIX}, assigns=["doc.spans"]
)
def make_component(nlp: Any, name: str, model: str | None, threshold: float | None, prefix: str) -> CorefComponent:
    """The factory behind ``nlp.add_pipe("corefkit")``. Its ``config`` takes :class:`CorefComponent`'s arguments."""
    return CorefComponent(model, threshold=threshold, prefix=prefix)


def to_document(doc: "Doc", id: str = "document", *, prefix: str = _PREFIX) -> Document:
    """A spaCy document as a corefkit one, to train on, to resolve, or to wrap in a ``Result``.

    It has the tags, dependencies and named entities that ``doc`` has. Whitespace tokens are left out, so token
    positions may differ, while character offsets are the same.

    Args:
        doc: If nothing has set its sentences, corefkit finds them.
        id: The name of the document.
        prefix: Each group in ``doc.spans`` whose key is this, an underscore and a number is a cluster.
    """
    tokens = [token for token in doc if not token.is_space]
    kept = [token.i for token in tokens]
    text, starts = doc.text, [token.idx for token in tokens]

    def bounds(spans: Iterable[Any]) -> Iterator[tuple[Span, str]]:
        for span in spans:
            start, end = bisect_left(kept, span.start), bisect_left(kept, span.end)
            if start < end:
                yield Span(start, end), span.label_

    if doc.has_annotation("SENT_START") and any(token.is_sent_start is not None for token in doc[1:]):
        sentence_starts = {span.start for span, _ in bounds(doc.sents)}
    else:
        own = tokenize(text)
        sentence_starts = {bisect_left(starts, (own.char_starts or ())[start]) for start in own.sentence_starts}
    is_parsed = doc.has_annotation("DEP")
    entities = tuple(NamedEntity(*span, label) for span, label in bounds(doc.ents))
    return Document(
        id,
        tuple(token.text for token in tokens),
        tuple(sorted(start for start in sentence_starts | {0} if start < len(tokens))),
        text=text,
        char_starts=tuple(starts),
        char_ends=tuple(token.idx + len(token) for token in tokens),
        tags=tuple(token.tag_ for token in tokens) if doc.has_annotation("TAG") else None,
        parents=tuple(_parent(token, kept) for token in tokens) if is_parsed else None,
        relations=tuple(token.dep_ for token in tokens) if is_parsed else None,
        named_entities=entities if doc.has_annotation("ENT_IOB") else None,
        clusters=tuple(tuple(span for span, _ in bounds(doc.spans[key])) for key in _cluster_keys(doc, prefix)),
    )


def _parent(token: "Token", kept: list[int]) -> int:
    """The position among ``kept`` of the nearest ancestor that is not whitespace, or -1."""
    return next((bisect_left(kept, ancestor.i) for ancestor in token.ancestors if not ancestor.is_space), -1)


def _cluster_keys(doc: "Doc", prefix: str) -> list[str]:
    return [key for key in doc.spans if key.startswith(f"{prefix}_") and key[len(prefix) + 1 :].isdigit()]
