"""The tokeniser: what each character counts as, and the document that comes out."""

import unicodedata

from corefkit._limits import MAX_DOCUMENT_CHARACTERS, MAX_DOCUMENT_TOKENS
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.tokenizer._english import roles
from corefkit_ext.tokens import Kind, Splitter

_STANDS_FOR = {
    "\n\v\x85\u2028": ord("\n"),
    "\r": ord("\r"),
    "\f\u2029": ord("\f"),
    "\u200b\ufeff": ord(" "),
    "‘’‚‛ʼ": ord("'"),
    "“”„‟«»": ord('"'),
    "‐‑": ord("-"),
    "。．": ord("."),
    "！": ord("!"),
    "？": ord("?"),
    "…": Kind.ELLIPSIS,
    "•◦▪‣·": Kind.BULLET,
    "\u200d": Kind.JOINER,
    "🏻🏼🏽🏾🏿": Kind.INVISIBLE,
}
_BY_CATEGORY = {
    "Cc": ord(" "),
    "Zs": ord(" "),
    "Nd": ord("0"),
    "Cf": Kind.INVISIBLE,
    **dict.fromkeys(("Lu", "Lt"), Kind.CAPITAL),
    **dict.fromkeys(("Ll", "Lm", "Lo", "Nl", "No"), Kind.LETTER),
    **dict.fromkeys(("Mn", "Mc", "Me"), Kind.ACCENT),
}


def _classify(character: str) -> int:
    composed = unicodedata.normalize("NFC", character)[0]
    for characters, kind in _STANDS_FOR.items():
        if composed in characters:
            return kind
    if " " <= composed <= "~":
        return ord(composed)
    return _BY_CATEGORY.get(unicodedata.category(composed), Kind.SYMBOL)


_SPLITTER = Splitter(roles(), _classify)
_EMPTY = Document("", ())


def tokenize(text: str, id: str = "document") -> Document:
    """Split any string into tokens and sentences, whose offsets slice the string itself.

    Tokens follow the GUM corpus: ``did n't``, ``Anna 's``, ``well - known`` but ``non-profit``, ``U.S.``, and a web
    address in one piece. A blank line always ends a sentence. A single line end does so only before a list item or
    after a heading, so wrapped text splits as unwrapped text does.

    NLTK's tokenisers are not used: they keep hyphenated words whole and miss curly apostrophes, which the training
    data does not, Punkt needs a download, and they take longer than all the rest of resolving a text.

    Raises:
        InputError: If ``text`` is not a string, or is past the limit on a document's characters or tokens.
    """
    if not isinstance(text, str):
        raise InputError(f"document {id!r} must be a string, not {type(text).__name__}")
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(f"document {id!r} has {len(text):,} characters, and the limit is {MAX_DOCUMENT_CHARACTERS:,}")
    words, starts, ends, sentence_starts = _SPLITTER.split(str(text))
    if len(words) > MAX_DOCUMENT_TOKENS:
        raise InputError(f"document {id!r} has {len(words):,} tokens, and the limit is {MAX_DOCUMENT_TOKENS:,}")
    return _EMPTY._with(
        id=id,
        words=words,
        sentence_starts=sentence_starts,
        text=text,
        char_starts=starts,
        char_ends=ends,
        mention_heads={},
        entity_types={},
        metadata={},
    )
