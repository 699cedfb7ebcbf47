"""One mistake, with the mentions that show it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from corefkit.document import Document, Span
from corefkit.evaluation._inputs import Mention


@dataclass(frozen=True)
class Mistake:
    """One example behind a count of an :class:`Analysis`. Spans count the key's tokens."""

    kind: str
    """An error type, ``pleonastic``, or a link error and its cell, as in ``false_link/pronoun/singleton``."""
    document: str
    key: tuple[Span, ...]
    """The key's mentions that are concerned."""
    response: tuple[Span, ...]
    """The response's mentions that are concerned."""
    description: str
    """What went wrong, quoting the mentions."""

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return dict(vars(self))


def mistake(
    kind: str, document: Document, description: str, key: Iterable[Mention] = (), response: Iterable[Mention] = ()
) -> Mistake:
    in_key, in_response = (tuple(Span(*mention[:2]) for mention in side) for side in (key, response))
    return Mistake(kind, document.name, in_key, in_response, description)


def quoted(document: Document, *mentions: Mention) -> str:
    """The first few mentions' words, long ones shortened."""
    phrases = [" ".join(document.phrase((mention[0], mention[1])).split()) for mention in mentions[:4]]
    shown = ", ".join(f"“{phrase if len(phrase) <= 80 else f'{phrase[:45]} … {phrase[-30:]}'}”" for phrase in phrases)
    return f"{shown} and {len(mentions) - 4} more" if len(mentions) > 4 else shown
