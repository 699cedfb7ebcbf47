"""Who is talking, and to whom."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import Flags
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


def _is_conversation(document: Document) -> bool:
    if document.id.startswith(_ONTONOTES_GENRES):
        return document.id.startswith(("bc", "wb"))
    return len(set(document.speakers or ()) - {""}) > 1
