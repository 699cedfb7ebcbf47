"""One warning for each kind of blemish, however often it occurs."""

import warnings
from collections import Counter

from corefkit.document import Document
from corefkit.errors import CorefkitWarning


def place(document: Document) -> str:
    """A document's name, with its file and line if it has them."""
    source = ":".join(str(part) for part in (document.file, document.line) if part is not None)
    return f"document {document.name!r} ({source})" if source else f"document {document.name!r}"


class Blemishes:
    """Counts blemishes by kind, and remembers the first place of each."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def note(self, kind: str, where: str, count: int = 1) -> None:
        self._counts[kind] += count
        self._first.setdefault(kind, where)

    def warn(self) -> None:
        for kind, where in self._first.items():
            warnings.warn(f"{kind}: {self._counts[kind]:,}, first {where}", CorefkitWarning, stacklevel=4)
