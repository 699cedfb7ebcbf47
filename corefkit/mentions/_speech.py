"""Who is talking, and to whom."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, follow, int32
from corefkit.mentions._column import Column

if TYPE_CHECKING:
    from corefkit.document import Document
    from corefkit.mentions._table import Mentions

_ONTONOTES_GENRES = ("bc/", "bn/", "mz/", "nw/", "pt/", "tc/", "wb/")


def speaker(mentions: Mentions) -> Column:
    """The speaker label at the head; empty where unknown."""
    return mentions.tokens.speakers.take(mentions.head)


def conversation(mentions: Mentions) -> Flags:
    """Whether the document has two or more speakers or, in OntoNotes, is broadcast conversation or from the web."""
    return np.array(list(map(_is_conversation, mentions.tokens.documents)), np.bool_)[mentions.document]


def addressee(mentions: Mentions) -> Column:
    """The last speaker before the current one or, in a document's first turn, the next one; empty where unknown."""
    tokens = mentions.tokens
    labelled = np.flatnonzero(~tokens.speakers.isin({""}))
    speakers, documents = tokens.speakers.codes[labelled], tokens.document[labelled]
    turns = labelled[(np.diff(speakers, prepend=-1) != 0) | (np.diff(documents, prepend=-1) != 0)]
    turn = np.searchsorted(turns, mentions.head, "right") - 1
    previous, following = follow(turns, np.maximum(turn - 1, -1)), follow(turns, turn + 1)
    other = np.where(follow(tokens.document, previous) == mentions.document, previous, following)
    known = (follow(tokens.document, other) == mentions.document) & ~mentions.speaker.isin({""})
    return tokens.speakers.take(other).where(known, "")


def in_quote(mentions: Mentions) -> Flags:
    """Whether the mention lies between double quotation marks."""
    return mentions._quotes.around >= 0


def quote_speaker(mentions: Mentions) -> Ints:
    """For a mention in a quotation, the row of the mention that the quotation is attributed to; otherwise -1."""
    return int32(follow(mentions._quotes.speaker, mentions._quotes.around))


def voice(mentions: Mentions) -> Ints:
    """A number for whoever is talking at the mention, which no other document of the batch uses.

    Outside quotations it goes by the speaker label, so a narrator has one voice. Quotations share a voice when they
    are parts of one utterance, or are attributed to mentions with the same head word.
    """
    quoted = mentions._quotes
    sources = mentions.tokens.lower.take(follow(mentions.head, mentions.quote_speaker))
    kind = np.select([sources.codes >= 0, mentions.in_quote], [1, 2], 0)
    who = np.choose(kind, [mentions.speaker.codes, sources.codes, follow(quoted.first_part, quoted.around)])
    return int32(np.unique((mentions.document.astype(np.int64) * 3 + kind) << 32 | who, return_inverse=True)[1])


def paragraph(mentions: Mentions) -> Ints:
    """The number of the mention's paragraph within its document, from 0; always 0 without the original text."""
    return mentions.tokens.paragraph[mentions.head]


def _is_conversation(document: Document) -> bool:
    if document.id.startswith(_ONTONOTES_GENRES):
        return document.id.startswith(("bc", "wb"))
    return len(set(document.speakers or ()) - {""}) > 1
