"""The mentions of a batch of documents, as arrays."""

import numpy as np
from numpy.typing import NDArray

from corefkit.mentions._column import Column
from corefkit.mentions._tokens import Tokens


class Mentions:
    """Mentions in the resolvers' order: by head, then end, then start. Positions are those of ``tokens``."""

    def __init__(
        self,
        tokens: Tokens,
        start: NDArray[np.integer],
        end: NDArray[np.integer],
        head: NDArray[np.integer],
        *,
        category: Column | None = None,
        probability: NDArray[np.float32] | None = None,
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
        self.sentence: NDArray[np.int32] = tokens.sentence[self.head]
        self.document_starts: NDArray[np.int32] = np.searchsorted(self.head, tokens.document_starts).astype(np.int32)
        """The first mention of each document, then the number of mentions."""
        self.document: NDArray[np.int32] = np.repeat(
            np.arange(len(tokens.documents), dtype=np.int32), np.diff(self.document_starts)
        )

    def __len__(self) -> int:
        return len(self.head)
