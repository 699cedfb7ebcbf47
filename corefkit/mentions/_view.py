"""One mention as a Python object, for features that users write."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from corefkit.document import Span

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions

T = TypeVar("T")


class _Field(Generic[T]):
    """The mention's row of the table's attribute of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, mention: Mention | None, owner: type | None = None) -> T:
        if mention is None:
            return self  # type: ignore[return-value]
        return mention._table._listed(self._name)[mention._row]


class Mention:
    """One row of :class:`Mentions`, whose attributes of the same names say more, as plain values.

    Positions count from the start of the mention's document. Nothing here comes from the document's coreference.
    """

    __slots__ = ("_row", "_table")

    phrase = _Field[str]()
    head_word = _Field[str]()
    head_tag = _Field[str]()
    kind = _Field[str]()
    closed_class = _Field[bool]()
    type = _Field[str]()
    coarse_type = _Field[str]()
    entity_type = _Field[str]()
    category = _Field[str | None]()
    probability = _Field[float]()
    origin = _Field[str]()
    number = _Field[str]()
    gender = _Field[str]()
    animacy = _Field[str]()
    person = _Field[str]()
    semantic_class = _Field[str]()
    speaker = _Field[str]()
    conversation = _Field[bool]()
    governor_side = _Field[str]()
    parent_ancestry = _Field[str]()
    grandparent_ancestry = _Field[str]()
    sentence_index = _Field[int]()
    role = _Field[str]()
    coordinated = _Field[bool]()
    accessibility = _Field[int]()
    title = _Field[str | None]()
    first_name = _Field[str | None]()
    name_gender = _Field[str]()
    acronym = _Field[str | None]()
    numbers = _Field[str | None]()
    relaxed_phrase = _Field[str]()
    bare_phrase = _Field[str]()
    head_stem = _Field[str]()
    determiner = _Field[str]()
    pleonastic = _Field[str]()
    addressee = _Field[str]()
    in_quote = _Field[bool]()
    voice = _Field[int]()
    paragraph = _Field[int]()

    def __init__(self, table: Mentions, row: int) -> None:
        self._table = table
        self._row = row

    @property
    def index(self) -> int:
        """The mention's place among those of its document, from 0."""
        return self._row - int(self._table.document_starts[self._get("document")])

    @property
    def span(self) -> Span:
        """The mention's tokens."""
        return Span(self._get("start") - self._offset, self._get("end") - self._offset)

    @property
    def head(self) -> int:
        """The position of the head token."""
        return self._get("head") - self._offset

    @property
    def sentence(self) -> int:
        """The number of the mention's sentence, from 0."""
        return self._get("sentence") - int(self._table.tokens.sentence[self._offset])

    @property
    def words(self) -> tuple[str, ...]:
        """The tokens."""
        return self._table.tokens.documents[self._get("document")].words[slice(*self.span)]

    @property
    def tags(self) -> tuple[str, ...]:
        """The tokens' part-of-speech tags."""
        return tuple(map(self._table.tokens.tags.__getitem__, range(self._get("start"), self._get("end"))))

    @property
    def previous_word(self) -> str | None:
        """The token before the mention; ``None`` at the start of a sentence."""
        return self._word_in_sentence(self._get("start") - 1)

    @property
    def next_word(self) -> str | None:
        """The token after the mention; ``None`` at the end of a sentence."""
        return self._word_in_sentence(self._get("end"))

    @property
    def governor(self) -> int | None:
        """The position of the head's dependency parent; ``None`` for a root."""
        return self._position("governor")

    @property
    def governor_word(self) -> str | None:
        """The head's dependency parent; ``None`` for a root."""
        return self._word_in_sentence(self._get("governor"))

    @property
    def clause(self) -> int | None:
        """The position of the verb or predicate that heads the mention's clause, if any."""
        return self._position("clause")

    @property
    def quote_speaker(self) -> Mention | None:
        """The mention that the quotation around this one is attributed to, if any."""
        row = self._get("quote_speaker")
        return None if row < 0 else Mention(self._table, row)

    def __repr__(self) -> str:
        return f"<Mention {self.phrase!r} [{self.span.start}, {self.span.end})>"

    @property
    def _offset(self) -> int:
        return int(self._table.tokens.document_starts[self._get("document")])

    def _get(self, name: str) -> Any:
        return self._table._listed(name)[self._row]

    def _position(self, name: str) -> int | None:
        return None if self._get(name) < 0 else self._get(name) - self._offset

    def _word_in_sentence(self, position: int) -> str | None:
        tokens = self._table.tokens
        inside = 0 <= position < len(tokens) and tokens.sentence[position] == self._get("sentence")
        return tokens.words[position] if inside else None
