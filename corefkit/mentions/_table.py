"""The mentions of a batch of documents, as arrays."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.mentions import (
    _accessibility,
    _agreement,
    _forms,
    _grammar,
    _names,
    _pleonastic,
    _quotations,
    _speech,
    _wording,
)
from corefkit.mentions._column import Column
from corefkit.mentions._gender_counts import GenderCounts
from corefkit.mentions._lazy import lazy
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._view import Mention


class Mentions:
    """Mentions in the resolvers' order: by head, then end, then start. Positions are those of ``tokens``.

    Each attribute is an array or a :class:`Column` with a row for each mention, and is computed on first use.
    Indexing and iteration give :class:`Mention` objects.
    """

    phrase = lazy(_forms.phrase)
    head_word = lazy(_forms.head_word)
    head_tag = lazy(_forms.head_tag)
    entity_type = lazy(_forms.entity_type)
    kind = lazy(_forms.kind)
    closed_class = lazy(_forms.closed_class)
    _reflexive = lazy(_forms.reflexive)
    type = lazy(_forms.canonical_type)
    coarse_type = lazy(_forms.coarse_type)
    sentence_index = lazy(_forms.sentence_index)

    number = lazy(_agreement.number)
    gender = lazy(_agreement.gender)
    animacy = lazy(_agreement.animacy)
    person = lazy(_agreement.person)
    semantic_class = lazy(_agreement.semantic_class)

    governor = lazy(_grammar.governor)
    governor_side = lazy(_grammar.governor_side)
    parent_ancestry = lazy(_grammar.parent_ancestry)
    grandparent_ancestry = lazy(_grammar.grandparent_ancestry)
    role = lazy(_grammar.role)
    coordinated = lazy(_grammar.coordinated)
    clause = lazy(_grammar.clause)

    accessibility = lazy(_accessibility.accessibility)

    _name_start = lazy(_names.name_start)
    _name_class = lazy(_names.name_class)
    title = lazy(_names.title)
    first_name = lazy(_names.first_name)
    name_gender = lazy(_names.name_gender)
    acronym = lazy(_names.acronym)

    speaker = lazy(_speech.speaker)
    conversation = lazy(_speech.conversation)
    addressee = lazy(_speech.addressee)
    in_quote = lazy(_speech.in_quote)
    quote_speaker = lazy(_speech.quote_speaker)
    voice = lazy(_speech.voice)
    paragraph = lazy(_speech.paragraph)
    _quotes = lazy(_quotations.quotations)

    relaxed_phrase = lazy(_wording.relaxed_phrase)
    bare_phrase = lazy(_wording.bare_phrase)
    head_stem = lazy(_wording.head_stem)
    determiner = lazy(_wording.determiner)
    numbers = lazy(_wording.numbers)
    pleonastic = lazy(_pleonastic.pleonastic)

    def __init__(
        self,
        tokens: Tokens,
        start: NDArray[np.integer],
        end: NDArray[np.integer],
        head: NDArray[np.integer],
        *,
        category: Column | None = None,
        probability: NDArray[np.float32] | None = None,
        origin: Column | None = None,
        gender_counts: GenderCounts | None = None,
    ) -> None:
        order = np.lexsort((start, end, head))
        self.tokens = tokens
        self.start: NDArray[np.int32] = np.asarray(start, np.int32)[order]
        self.end: NDArray[np.int32] = np.asarray(end, np.int32)[order]
        self.head: NDArray[np.int32] = np.asarray(head, np.int32)[order]
        self.category = Column.constant(None, len(order)) if category is None else category.take(order)
        """What a learned detector takes each mention to denote, named or not: ``person``, ``place`` and so on."""
        self.probability = np.ones(len(order), np.float32) if probability is None else probability[order]
        """How sure the detector is that each span is a mention."""
        self.origin = Column.constant("detector", len(order)) if origin is None else origin.take(order)
        """The rule that proposed each span."""
        self.gender_counts = gender_counts
        self._plain: dict[str, list[Any]] = {}
        self.sentence: NDArray[np.int32] = tokens.sentence[self.head]
        self.document_starts: NDArray[np.int32] = np.searchsorted(self.head, tokens.document_starts).astype(np.int32)
        """The first mention of each document, then the number of mentions."""
        self.document: NDArray[np.int32] = np.repeat(
            np.arange(len(tokens.documents), dtype=np.int32), np.diff(self.document_starts)
        )

    def _listed(self, name: str) -> list[Any]:
        """An attribute as a list of Python values."""
        if name not in self._plain:
            self._plain[name] = getattr(self, name).tolist()
        return self._plain[name]

    def __getitem__(self, row: int) -> Mention:
        return Mention(self, range(len(self))[row])

    def __iter__(self) -> Iterator[Mention]:
        return (Mention(self, row) for row in range(len(self)))

    def __len__(self) -> int:
        return len(self.head)
