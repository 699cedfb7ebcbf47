"""The one document type that readers make, resolvers fill in and writers take."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import accumulate, chain, pairwise
from operator import index
from typing import Any

from corefkit._limits import MAX_DOCUMENT_TOKENS
from corefkit.document._decisions import Decisions
from corefkit.document._spans import Clusters, NamedEntity, Span
from corefkit.errors import InputError, MissingLayerError

_TOKEN_FIELDS = ("tags", "parse_bits", "parents", "relations", "speakers", "char_starts", "char_ends")
_LAYER_FIELDS = {
    "text": "text",
    "tags": "tags",
    "trees": "parse_bits",
    "dependencies": "parents",
    "named_entities": "named_entities",
    "speakers": "speakers",
    "mentions": "mentions",
    "coreference": "clusters",
}


@dataclass(frozen=True, repr=False)
class Document:
    """A tokenised text with whichever layers of annotation it has. A layer that it lacks is ``None``.

    Token positions run through the whole document, and every range is half-open. Lists are accepted wherever a tuple
    is shown, and are checked and frozen on construction.
    """

    id: str
    words: tuple[str, ...]
    """The tokens, with a format's escapes undone."""
    sentence_starts: tuple[int, ...] = ()
    """The first token of each sentence. Left out, the document is one sentence."""
    _: KW_ONLY
    part: int | None = None
    """The part number of CoNLL-2012, where one id is split into several documents."""
    text: str | None = None
    """The original text, which ``char_starts`` and ``char_ends`` slice."""
    char_starts: tuple[int, ...] | None = None
    char_ends: tuple[int, ...] | None = None
    tags: tuple[str, ...] | None = None
    """Penn Treebank part-of-speech tags."""
    parse_bits: tuple[str, ...] | None = None
    """Constituency trees in CoNLL-2012's notation: one piece, such as ``(S(NP*)``, for each token."""
    parents: tuple[int, ...] | None = None
    """Each token's parent in its dependency tree, or -1 for a root."""
    relations: tuple[str, ...] | None = None
    """Each token's dependency label."""
    named_entities: tuple[NamedEntity, ...] | None = None
    speakers: tuple[str, ...] | None = None
    """Who says each token; empty where unknown."""
    mentions: tuple[Span, ...] | None = None
    """Mentions supplied by the caller. A resolver uses these in place of the ones it would detect."""
    clusters: Clusters | None = None
    """Coreference, in the order given. A span may stand in several entities, as it does in real corpora."""
    mention_heads: Mapping[Span, int] = field(default_factory=dict)
    """The head token of those mentions in ``clusters`` whose file states one."""
    entity_types: Mapping[Span, str] = field(default_factory=dict)
    """The entity type of those mentions in ``clusters`` whose file states one."""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    """Other facts about the document, such as ``genre`` or the extra fields of a JSON line."""
    decisions: Decisions | None = field(default=None, compare=False)
    """The link decisions behind ``clusters``, when a resolver predicted them."""
    file: str | None = field(default=None, compare=False)
    """The file that the document was read from, for messages."""
    line: int | None = field(default=None, compare=False)
    """The line of ``file`` on which the document starts."""
    format: str | None = field(default=None, compare=False)
    """The format that the document was read from."""
    original: Any = field(default=None, compare=False)
    """What the reader kept so that its writer can restore the rest of the file. Opaque to everything else."""

    def __post_init__(self) -> None:
        self._set("words", tuple(self.words))
        if len(self.words) > MAX_DOCUMENT_TOKENS:
            raise self._error(f"has {len(self.words):,} tokens, and the limit is {MAX_DOCUMENT_TOKENS:,}")
        self._check_sentences()
        self._check_token_layers()
        self._check_spans()

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sequence[str]], id: str = "document", **layers: Any) -> "Document":
        """A document from lists of tokens. ``layers`` are the constructor's other arguments."""
        kept = [sentence for sentence in sentences if len(sentence)]
        if any(isinstance(sentence, str) for sentence in kept):
            raise InputError("each sentence must be a list of tokens, not a string")
        starts = tuple(accumulate(map(len, kept), initial=0))[:-1]
        return cls(id, tuple(chain.from_iterable(kept)), starts, **layers)

    @property
    def name(self) -> str:
        """The id, with the part number if it is above zero."""
        return f"{self.id} (part {self.part})" if self.part else self.id

    @property
    def sentences(self) -> list[Span]:
        """The tokens of each sentence."""
        return [Span(*bounds) for bounds in pairwise((*self.sentence_starts, len(self.words)))]

    @property
    def layers(self) -> frozenset[str]:
        """The layers present.

        They are among ``text``, ``tags``, ``trees``, ``dependencies``, ``named_entities``, ``speakers``, ``mentions``
        and ``coreference``.
        """
        return frozenset(layer for layer, name in _LAYER_FIELDS.items() if getattr(self, name) is not None)

    def require(self, layer: str, advice: str) -> None:
        """Raise :class:`~corefkit.errors.MissingLayerError`, ending in ``advice``, unless the layer is present."""
        if getattr(self, _LAYER_FIELDS[layer]) is None:
            raise MissingLayerError(f"document {self.name!r} has no {layer} layer: {advice}", self.file, self.line)

    def phrase(self, span: tuple[int, int]) -> str:
        """A span as it stands in the original text, or else its tokens joined by spaces."""
        start, end = span
        if self.text is None or self.char_starts is None or self.char_ends is None:
            return " ".join(self.words[start:end])
        return self.text[self.char_starts[start] : self.char_ends[end - 1]]

    def replace(self, **changes: Any) -> "Document":
        """A copy with some fields changed."""
        return dataclasses.replace(self, **changes)

    def _with(self, **changes: Any) -> "Document":
        """``replace`` without its checks, for values that corefkit has computed itself."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **changes)
        return copy

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Document {self.name!r}: {len(self)} tokens; {', '.join(sorted(self.layers)) or 'words only'}>"

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _error(self, cause: str) -> InputError:
        return InputError(f"document {self.name!r} {cause}", self.file, self.line)

    def _check_sentences(self) -> None:
        starts = tuple(self.sentence_starts) or ((0,) if self.words else ())
        if starts and (starts[0] != 0 or starts[-1] >= len(self) or any(a >= b for a, b in pairwise(starts))):
            raise self._error("has sentence starts that do not rise from 0 within its tokens")
        self._set("sentence_starts", starts)

    def _check_token_layers(self) -> None:
        for name in _TOKEN_FIELDS:
            if (values := getattr(self, name)) is not None:
                self._set(name, tuple(values))
                if len(values) != len(self):
                    raise self._error(f"has {len(self)} tokens but {len(values)} {name}")
        if self.parents and not (min(self.parents) >= -1 and max(self.parents) < len(self)):
            raise self._error("has a dependency parent outside its tokens")
        if not (self.text is None) == (self.char_starts is None) == (self.char_ends is None):
            raise self._error("needs text, char_starts and char_ends together")
        if (
            self.char_starts
            and self.char_ends
            and (min(self.char_starts) < 0 or max(self.char_ends) > len(self.text or ""))
        ):
            raise self._error("has a token outside its text")

    def _check_spans(self) -> None:
        if self.named_entities is not None:
            entities = [NamedEntity(*self._span((start, end)), label) for start, end, label in self.named_entities]
            self._set("named_entities", tuple(entities))
        if self.mentions is not None:
            self._set("mentions", tuple(map(self._span, self.mentions)))
        if self.clusters is not None:
            clusters = (tuple(map(self._span, cluster)) for cluster in self.clusters)
            self._set("clusters", tuple(cluster for cluster in clusters if cluster))
        for (start, end), head in self.mention_heads.items():
            if not start <= head < end:
                raise self._error(f"has the head {head} outside its mention [{start}, {end})")

    def _span(self, bounds: Sequence[int]) -> Span:
        try:
            span = Span(*map(index, bounds))
        except TypeError:
            raise self._error(f"has {bounds!r} where a span, two whole numbers, should be") from None
        if not 0 <= span.start < span.end <= len(self.words):
            raise self._error(f"has the span [{span.start}, {span.end}), empty or outside its {len(self)} tokens")
        return span
