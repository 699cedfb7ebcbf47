"""Follows the entities of a table as they are built, and gives entity terms their values."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corefkit.features._columns import Columns
from corefkit.features._entity import COUNTS, Agrees, AnyMember, EntityCount
from corefkit.features._terms import GivenTerm
from corefkit_ext.entities import Entities


class EntityRows:
    """Maps terms onto the rows of the entity kernel's descriptions."""

    def __init__(self, columns: Columns, terms: Sequence[GivenTerm]) -> None:
        self._mentions = columns.mentions
        matches = [term for term in terms if isinstance(term, AnyMember)]
        pools = [term for term in terms if isinstance(term, Agrees)]
        shared = [columns.shared(term.mine, term.theirs) for term in matches]
        self._wanted = self._stack([mine.codes for mine, _ in shared])
        self._offered = self._stack([theirs.codes for _, theirs in shared])
        self._pooled = self._stack([_known_numbers(columns, term) for term in pools])
        self._is_name = self._mentions.coarse_type.isin({"name"}).view(np.uint8)
        order: list[object] = [*COUNTS, *matches, *pools]
        # Python terms get a row that is overwritten later.
        keys = [term.count if isinstance(term, EntityCount) else term for term in terms]
        self._rows = np.array([order.index(key) if key in order else 0 for key in keys], np.intp)
        self._binned = [(row, term.bins.table()) for row, term in enumerate(terms) if isinstance(term, EntityCount)]

    def start(self, max_entities: int) -> Entities:
        """An empty history."""
        return Entities(self._mentions.document, self._is_name, self._wanted, self._offered, self._pooled, max_entities)

    def given(self, description: NDArray[np.int32]) -> NDArray[np.int32]:
        """A row of values for each term."""
        given = description.take(self._rows, axis=0)
        for row, bins in self._binned:
            given[row] = bins.take(given[row], mode="clip")
        return given

    def _stack(self, rows: list[NDArray[np.int32]]) -> NDArray[np.int32]:
        return np.array(rows, np.int32).reshape(len(rows), len(self._mentions))


def _known_numbers(columns: Columns, term: Agrees) -> NDArray[np.int32]:
    # Numbers from the model's tables, not the batch's codes, so that values past the 64th always share the same bits.
    return np.where(columns[term.feature].isin(term.unknown), np.int32(-1), columns.numbers(term.feature))
