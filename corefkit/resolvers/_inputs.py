"""Turns what callers pass into documents, and documents into batches."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.tokenizer import tokenize

Resolvable = Document | str | Sequence[str] | Sequence[Sequence[str]]
"""A document, raw text, one sentence's tokens, or sentences of tokens."""

BATCH_TOKENS = 24_000
_CHARACTERS_A_TOKEN = 5
_DOCUMENT_OVERHEAD = 4  # in tokens; keeps a batch of empty documents bounded


def as_document(item: Resolvable, id: str = "document") -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
        return tokenize(item, id)
    if isinstance(item, list | tuple):
        sentences = [item] if all(isinstance(token, str) for token in item) else item
        if all(isinstance(s, list | tuple) and all(isinstance(token, str) for token in s) for s in sentences):
            if sentences is not item and item and all(len(token.split()) > 2 for token in item):
                raise InputError(
                    "a list of strings is taken for one sentence's tokens, but these look like texts: "
                    "pass them to resolve_many, or join them"
                )
            return Document.from_sentences(sentences, id)
    raise InputError(
        f"cannot resolve this {type(item).__name__}: pass a string, a list of tokens, a list of lists of tokens, "
        "or a Document"
    )


def with_speakers(document: Document, speakers: Sequence[str] | Sequence[Sequence[str]]) -> Document:
    """``speakers`` has one name for each sentence, or for each token, flat or by sentence."""
    names = [speakers] if isinstance(speakers, str) else list(speakers)
    if not all(isinstance(name, str) for name in names):
        names = list(chain.from_iterable(names))
    elif len(names) == len(document.sentence_starts):
        lengths = (end - start for start, end in document.sentences)
        names = list(chain.from_iterable(map(repeat, names, lengths)))
    if len(names) != len(document):
        raise InputError(
            f"the number of speakers, {len(names)}, is neither that of the sentences, {len(document.sentence_starts)}, "
            f"nor that of the tokens, {len(document)}: give one for each sentence, or one for each token"
        )
    return document.replace(speakers=names)


def covering_tokens(document: Document, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The tokens that each range of characters touches."""
    starts, ends = document.char_starts or (), document.char_ends or ()
    covered = []
    for start, end in spans:
        covered.append((bisect_right(ends, start), bisect_left(starts, end)))
        if start < 0 or end > len(document.text or ""):
            size = len(document.text or "")
            raise InputError(f"the mention at characters [{start}, {end}) lies outside the text, of length {size}")
        if start >= end or covered[-1][0] >= covered[-1][1]:
            raise InputError(f"the mention at characters [{start}, {end}) holds no word of the text")
    return covered


def without_gold(document: Document) -> Document:
    """What prediction is allowed to see."""
    if document.clusters is None and not document.metadata:
        return document
    return document._with(clusters=None, mention_heads={}, entity_types={}, decisions=None, original=None, metadata={})


def size_in_tokens(item: Resolvable) -> int:
    return len(item) // _CHARACTERS_A_TOKEN if isinstance(item, str) else len(item)


def batches(items: Iterable[Resolvable]) -> Iterator[list[tuple[int, Resolvable]]]:
    """Numbered items, in batches large enough to spread the fixed costs of array code. A long one goes alone."""
    if isinstance(items, str | Document):
        raise InputError("expected several documents or texts: put a single one in a list, or use resolve")
    batch: list[tuple[int, Resolvable]] = []
    tokens = 0
    for number, item in enumerate(items):
        item = item if isinstance(item, str) else as_document(item, str(number))
        size = size_in_tokens(item) + _DOCUMENT_OVERHEAD
        if batch and tokens + size > BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
        batch.append((number, item))
        tokens += size
    if batch:
        yield batch
