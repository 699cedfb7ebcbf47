"""What a JSON record's fields mean in each tool's dialect."""

from collections.abc import Callable, Iterable
from itertools import accumulate, chain, pairwise
from typing import Any

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.readers._characters import from_offsets, with_clusters
from corefkit.readers._conll_brackets import FILLERS
from corefkit.readers._escapes import unescape
from corefkit.readers._source import Source
from corefkit.tokenizer import tokenize

Fields = dict[str, Any]


def choose_dialect(fields: Fields, named: str | None) -> str:
    has_text = isinstance(fields.get("text"), str)
    if named and (named != "jsonl" or has_text):
        return named
    if "mention_clusters" in fields:
        return "preco"
    if "cased_words" in fields:
        if has_tokens(fields) and fields.get("clusters"):
            raise InputError(
                "the record has both cased_words and sentences, so its clusters' ends may be exclusive or inclusive: "
                "settle it with --from wl-jsonl or --from e2e-jsonl (format=)"
            )
        return "wl-jsonl"
    if not has_text:
        return "e2e-jsonl" if "sentences" in fields or "tokens" in fields else "jsonl"
    if not has_tokens(fields):
        return "jsonl"
    if _fits_characters(fields):
        raise InputError(
            "the record has both text and tokens, and its clusters may count characters or tokens: "
            "settle it with --from jsonl or --from e2e-jsonl (format=)"
        )
    words = chain.from_iterable(_take_sentences(dict(fields)))
    return "e2e-jsonl" if fields.get("clusters") or _find_words(words, fields["text"]) else "jsonl"


def has_tokens(fields: Fields) -> bool:
    return any(
        fields.get(name) and _is_list(fields[name], item) for name, item in (("sentences", list), ("tokens", str))
    )


def _find_words(words: Iterable[str], text: str) -> dict[str, Any]:
    """The layers that tie the words to the text, if they spell it."""
    starts, ends = [], [0]
    for word in words:
        start = text.find(word, ends[-1])
        if start < 0 or not word.strip() or text[ends[-1] : start].strip():
            return {}
        starts.append(start)
        ends.append(start + len(word))
    return {} if text[ends[-1] :].strip() else {"text": text, "char_starts": starts, "char_ends": ends[1:]}


def _fits_characters(fields: Fields) -> bool:
    """Whether there are mentions, and read as characters each is a run of whole words."""
    text = fields["text"]
    mentions = list(chain.from_iterable(_take_clusters(dict(fields), "clusters") or ()))
    return bool(mentions) and all(
        0 <= start < end <= len(text)
        and text[start:end] == text[start:end].strip()
        and not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
        for start, end in mentions
    )


def _is_list(value: object, item: type) -> bool:
    return isinstance(value, list) and set(map(type, value)) <= {item}


def _take_list(fields: Fields, name: str, item: type) -> list[Any]:
    values = fields.pop(name, None)
    if not _is_list(values, item):
        raise InputError(f"{name} must be a list of {'strings' if item is str else 'whole numbers'}")
    return values


def _take_sentences(fields: Fields) -> list[list[str]]:
    if not _is_list(fields.get("sentences"), list):
        return [_take_list(fields, "tokens" if "tokens" in fields else "sentences", str)]
    fields.pop("tokens", None)
    sentences = fields.pop("sentences")
    if not all(_is_list(sentence, str) for sentence in sentences):
        raise InputError("sentences must be a list of lists of strings")
    return sentences


def _tuples(value: object, name: str, size: int) -> list[Any]:
    if not isinstance(value, list) or not all(_is_span(item, size) for item in value):
        raise InputError(f"each span in {name} must be a list of {size} whole numbers")
    return [tuple(map(int, item)) for item in value]


def _is_span(value: object, size: int) -> bool:
    if not isinstance(value, list) or len(value) != size:
        return False
    # Data frames write whole numbers as 3.0.
    return all(type(number) is int or (type(number) is float and number.is_integer()) for number in value)


def _take_clusters(fields: Fields, name: str, size: int = 2) -> list[list[Any]] | None:
    clusters = fields.pop(name, None)
    if clusters is not None and not _is_list(clusters, list):
        raise InputError(f"{name} must be a list of entities, each a list of spans")
    return None if clusters is None else [_tuples(cluster, name, size) for cluster in clusters]


def _take_speakers(fields: Fields, name: str) -> tuple[str, ...] | None:
    given = fields.pop(name, None) or []
    speakers = list(chain.from_iterable(given)) if _is_list(given, list) else given
    if not isinstance(speakers, list) or not set(map(type, speakers)) <= {str, int, type(None)}:
        raise InputError(f"{name} must give a name for each token")
    names = tuple("" if speaker is None or speaker in FILLERS else str(speaker) for speaker in speakers)
    return names if any(names) else None


def _characters(fields: Fields, id: str, source: Source, line: int) -> Document:
    text = fields.pop("text", None)
    if not isinstance(text, str):
        raise InputError("the record needs a string called text, or else tokens, sentences or cased_words")
    if "token_offsets" in fields:
        tokens = _tuples(fields.pop("token_offsets"), "token_offsets", 2)
        in_order = all(left == right or left[1] <= right[0] for left, right in pairwise(tokens))
        if not in_order or any(start >= end for start, end in tokens):
            raise InputError("token_offsets must rise through the text")
        starts = _take_list(fields, "sentence_starts", int) if "sentence_starts" in fields else ()
        document = from_offsets(id, text, tokens, starts)
    else:
        document = tokenize(text, id)
    clusters = _take_clusters(fields, "clusters")
    return document if clusters is None else with_clusters(document, clusters, source, line)


def _inclusive_tokens(fields: Fields, id: str, source: Source, line: int) -> Document:
    sentences = list(map(unescape, _take_sentences(fields)))
    # A system's output has its own answer beside the gold one that it was given.
    clusters = _take_clusters(fields, "predicted_clusters" if "predicted_clusters" in fields else "clusters")
    fields.pop("clusters", None)
    length = sum(map(len, sentences))
    for start, end in chain.from_iterable(clusters or ()):
        if not 0 <= start <= end < length:
            raise InputError(f"the mention [{start}, {end}], with its end included, is outside the {length} tokens")
    spans = None if clusters is None else [[(start, end + 1) for start, end in cluster] for cluster in clusters]
    layers = _find_words(chain.from_iterable(sentences), fields["text"]) if isinstance(fields.get("text"), str) else {}
    if layers:
        del fields["text"]
    return Document.from_sentences(sentences, id, speakers=_take_speakers(fields, "speakers"), clusters=spans, **layers)


def _exclusive_tokens(fields: Fields, id: str, source: Source, line: int) -> Document:
    words = unescape(_take_list(fields, "cased_words", str))
    numbers = _take_list(fields, "sent_id", int) if "sent_id" in fields else [0] * len(words)
    if len(numbers) != len(words):
        raise InputError(f"the record has {len(words)} cased_words but {len(numbers)} sent_id")
    starts = tuple(token for token, number in enumerate(numbers) if not token or number != numbers[token - 1])
    clusters: Any = _take_clusters(fields, "span_clusters" if "span_clusters" in fields else "clusters")
    fields.pop("clusters", None)
    return Document(id, words, starts, speakers=_take_speakers(fields, "speaker"), clusters=clusters)


def _preco(fields: Fields, id: str, source: Source, line: int) -> Document:
    # A paragraph break counts as a sentence, but has no tokens.
    sentences = [unescape(words) if "".join(words).strip() else () for words in _take_sentences(fields)]
    starts = list(accumulate(map(len, sentences), initial=0))

    def span(sentence: int, begin: int, end: int) -> tuple[int, int]:
        if not (0 <= sentence < len(sentences) and 0 <= begin < end <= len(sentences[sentence])):
            raise InputError(f"the mention [{sentence}, {begin}, {end}] is empty or outside its sentence")
        return starts[sentence] + begin, starts[sentence] + end

    clusters = _take_clusters(fields, "mention_clusters", 3)
    spans = None if clusters is None else [[span(*mention) for mention in cluster] for cluster in clusters]
    return Document.from_sentences(sentences, id, clusters=spans)


DIALECTS: dict[str, Callable[[Fields, str, Source, int], Document]] = {
    "jsonl": _characters,
    "e2e-jsonl": _inclusive_tokens,
    "wl-jsonl": _exclusive_tokens,
    "preco": _preco,
}
