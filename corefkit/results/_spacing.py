"""Text for a document that has only tokens."""

from corefkit.document import Document

_CLITICS = ("'s", "'re", "'ve", "'ll", "'d", "'m", "n't")
_NO_SPACE_BEFORE = frozenset([*".,;:!?)]}%…”’", "...", "''", *_CLITICS, *(c.replace("'", "’") for c in _CLITICS)])
_NO_SPACE_AFTER = frozenset([*"([{$£€“‘", "``"])


def with_text(document: Document) -> Document:
    """``document`` if it has text, or else a copy whose tokens are spaced as in ordinary writing."""
    if document.text is not None:
        return document
    pieces, starts, ends = [], [], []
    length, is_glued, in_quotes = 0, True, False
    for position, word in enumerate(document.words):
        is_hyphen = document.tags is not None and document.tags[position] == "HYPH"
        is_possessive = word == "'" and position > 0 and document.words[position - 1].endswith("s")
        closes = word.lower() in _NO_SPACE_BEFORE or is_possessive or (word == '"' and in_quotes)
        if not (is_glued or closes or is_hyphen):
            pieces.append(" ")
            length += 1
        pieces.append(word)
        starts.append(length)
        length += len(word)
        ends.append(length)
        in_quotes ^= word == '"'
        is_glued = word in _NO_SPACE_AFTER or is_hyphen or (word == '"' and in_quotes)
    return document._with(text="".join(pieces), char_starts=tuple(starts), char_ends=tuple(ends))
