"""Lines a response's tokens up with the key's, so that spans of the two can be compared."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.evaluation._inputs import Mention, place
from corefkit.readers._blemishes import Blemishes

# This many differing tokens in a row are another text, or a shifted one, rather than other spellings.
_LONGEST_RESPELLING = 8
_SPACE = re.compile(r"[\s\u200b\ufeff]+")
# Tokenised corpora and raw text differ in their quotation marks more than in anything else.
_QUOTES = re.compile("``|''|[\"'`‘’“”]")


class Alignment:
    """Carries a response's positions over to a key with the same tokens."""

    def mention(self, span: Sequence[int]) -> Mention:
        """A response span as a mention over the key's tokens."""
        return span[0], span[1]

    def token(self, position: int) -> int:
        """The key token in which a response token ends."""
        return self.mention((position, position + 1))[1] - 1


class _Characters:
    """A document's characters without white space, and where each token lies among them."""

    def __init__(self, tokens: Sequence[str]) -> None:
        pieces = [_QUOTES.sub("'", _SPACE.sub("", token)) for token in tokens]
        self.text = "".join(pieces)
        bounds = list(accumulate(map(len, pieces), initial=0))
        self.starts, self.ends = bounds[:-1], bounds[1:]


class _CharacterAlignment(Alignment):
    """Carries positions over between two tokenisations of one text."""

    def __init__(self, key: _Characters, response: _Characters) -> None:
        self._key, self._response = key, response

    def mention(self, span: Sequence[int]) -> Mention:
        first, last = self._response.starts[span[0]], self._response.ends[span[1] - 1]
        start = bisect_right(self._key.starts, first) - 1
        end = max(start, bisect_left(self._key.ends, last)) + 1
        if (self._key.starts[start], self._key.ends[end - 1]) == (first, last):
            return start, end
        return start, end, first, last


def align(key: Document, response: Document, blemishes: Blemishes) -> Alignment:
    """Line two documents up by their tokens, or else by their characters, or say where they part."""
    if key.words == response.words:
        return Alignment()
    for spell in (_as_words, _as_written):
        ours, theirs = _Characters(spell(key)), _Characters(spell(response))
        if ours.text and ours.text == theirs.text:
            if ours.ends == theirs.ends:
                break
            if key.text is None and response.text is None:
                blemishes.add("documents tokenised differently, so compared by characters", place(response))
            return _CharacterAlignment(ours, theirs)
    if len(key) != len(response):
        raise _parting(key, response, *_first_difference(key, response))
    _check_spellings(key, response, blemishes)
    return Alignment()


def _as_words(document: Document) -> Sequence[str]:
    return document.words


def _as_written(document: Document) -> Sequence[str]:
    """Each token's own stretch of the text. The words of one multiword token may share theirs: the first takes it."""
    if document.text is None or document.char_ends is None:
        return document.words
    ends = document.char_ends
    return [document.text[start:end] for start, end in zip((0, *ends), ends, strict=False)]


def _first_difference(key: Document, response: Document) -> tuple[int, int]:
    ours, theirs = _Characters(key.words), _Characters(response.words)
    differences = (at for at, (one, other) in enumerate(zip(ours.text, theirs.text, strict=False)) if one != other)
    agreed = next(differences, min(len(ours.text), len(theirs.text)))
    return bisect_right(ours.ends, agreed), bisect_right(theirs.ends, agreed)


def _check_spellings(key: Document, response: Document, blemishes: Blemishes) -> None:
    if any(len(document) > 1 and len(set(document.words)) == 1 for document in (key, response)):
        return  # Placeholders stand for the words, as in a skeleton file.
    differing = [at for at, (ours, theirs) in enumerate(zip(key.words, response.words, strict=True)) if ours != theirs]
    unlike = [at for at in differing if key.words[at].casefold() != response.words[at].casefold()]
    run = max(2, min(_LONGEST_RESPELLING, len(key)))
    for first, last in zip(unlike, unlike[run - 1 :], strict=False):
        if last - first == run - 1:
            raise _parting(key, response, first, first)
    at = differing[0]
    where = f"{key.words[at]!r} and {response.words[at]!r} at token {at} of {place(response)}"
    blemishes.add("tokens that the key and the response spell differently", where, len(differing))


def _parting(key: Document, response: Document, in_key: int, in_response: int) -> InputError:
    def reads(document: Document, token: int) -> str:
        if token >= len(document):
            return "ends"
        sentence = bisect_right(document.sentence_starts, token)
        return f"reads {' '.join(document.words[token : token + 5])!r} (sentence {sentence}, token {token})"

    return InputError(
        f"document {response.name!r}, of {len(response):,} tokens, does not line up with the key's {place(key)}, "
        f"of {len(key):,}: the response {reads(response, in_response)} where the key {reads(key, in_key)}",
        response.file,
        response.line,
    )
