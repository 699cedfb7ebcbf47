"""The tokens of a batch of documents, end to end, as arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from corefkit.document import Document
from corefkit.mentions._column import Column
from corefkit.mentions._lazy import lazy

_STRAIGHT_QUOTES = str.maketrans("‘’ʼ“”„", "'''" + '"""')
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*|\u2029\s*")
_LINE_AFTER_SENTENCE = re.compile(r"(?<=[.!?\"”])[^\S\n]{0,8}\n\s*")


@dataclass(frozen=True, eq=False)
class Tokens:
    """Positions run through the whole batch, so that many short documents cost no more than one long one.

    Nothing here comes from a document's coreference. A detector fills in the syntax with ``dataclasses.replace``.
    """

    documents: Sequence[Document]
    document_starts: NDArray[np.int32]
    """The first token of each document, then the number of tokens."""
    sentence_starts: NDArray[np.int32]
    """The first token of each sentence, then the number of tokens."""
    sentence: NDArray[np.int32]
    """The sentence that each token is in."""
    words: Column
    lower: Column
    speakers: Column
    """Empty strings where unknown."""
    tags: Column
    """Empty strings until they are known."""
    parents: NDArray[np.int32]
    """Each token's dependency parent; -1 for a root, or where unknown."""
    relations: Column
    """Each token's grammatical relation, in Universal Dependencies' labels; empty strings where unknown."""
    entity_labels: Column
    """The label of the named entity over each token, or ``O``."""

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "Tokens":
        """The words, sentences, speakers and tags of ``documents``, without any syntax yet."""
        document_starts = np.cumsum([0, *map(len, documents)], dtype=np.int32)
        length = int(document_starts[-1])
        shifted = (
            start + first
            for document, first in zip(documents, document_starts.tolist(), strict=False)
            for start in document.sentence_starts
        )
        sentence_starts = np.array([*shifted, length], np.int32)
        sentence = np.repeat(np.arange(len(sentence_starts) - 1, dtype=np.int32), np.diff(sentence_starts))
        words = Column.of(list(chain.from_iterable(document.words for document in documents))).map(_plain)
        return cls(
            documents,
            document_starts,
            sentence_starts,
            sentence,
            words,
            lower=words.map(str.lower),
            speakers=_layer(documents, "speakers", length),
            tags=_layer(documents, "tags", length),
            parents=np.full(length, -1, np.int32),
            relations=Column.constant("", length),
            entity_labels=Column.constant("O", length),
        )

    def neighbours(self, positions: NDArray[np.integer], step: int) -> NDArray[np.int32]:
        """The token ``step`` away from each position, or -1 where that leaves its sentence."""
        sentence = self.sentence[positions]
        moved = positions + step
        inside = (moved >= self.sentence_starts[sentence]) & (moved < self.sentence_starts[sentence + 1])
        return np.where(inside, moved, -1).astype(np.int32)

    @lazy
    def document(self) -> NDArray[np.int32]:
        """The document that each token is in."""
        return np.repeat(np.arange(len(self.documents), dtype=np.int32), np.diff(self.document_starts))

    @lazy
    def paragraph(self) -> NDArray[np.int32]:
        """The paragraph of its document that each token is in; 0 where the document has no text."""
        return np.concatenate([np.empty(0, np.int32), *map(_paragraphs, self.documents)])

    def _spread(self, flags: Sequence[bool] | NDArray[np.bool_]) -> NDArray[np.bool_]:
        """A flag for each token, from one for each document."""
        return np.repeat(np.asarray(flags, np.bool_), np.diff(self.document_starts))

    def __len__(self) -> int:
        return len(self.sentence)


def _plain(word: str) -> str:
    """The word with straight quotes and composed accents, so that how it was typed changes nothing."""
    return word if word.isascii() else normalize("NFC", word).translate(_STRAIGHT_QUOTES)


def _layer(documents: Sequence[Document], name: str, length: int) -> Column:
    layers = [getattr(document, name) for document in documents]
    if not any(layers):
        return Column.constant("", length)
    filled = (layer or repeat("", len(document)) for layer, document in zip(layers, documents, strict=True))
    return Column.of(list(chain.from_iterable(filled)))


def _paragraphs(document: Document) -> NDArray[np.int32]:
    """Blank lines part paragraphs; in a text with none, so does a line break after a sentence."""
    text, starts = document.text or "", document.char_starts
    gaps = [gap.end() for gap in _BLANK_LINE.finditer(text)] or [
        gap.end() for gap in _LINE_AFTER_SENTENCE.finditer(text)
    ]
    if not gaps or not starts:
        return np.zeros(len(document), np.int32)
    numbers = np.searchsorted(gaps, starts, "right").astype(np.int32)
    return numbers - numbers[0]
