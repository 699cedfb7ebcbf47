"""Training labels for a table of mentions. This is the only place where a resolver reads gold clusters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.mentions import Mentions


class Gold(NamedTuple):
    """Labels by exact span. A gold mention that was not detected is left out, never injected."""

    entity: NDArray[np.int32]
    """The first detected mention of each mention's gold entity; itself, if it is in none."""
    marked: NDArray[np.bool_]
    """Whether the mention is in any gold entity."""
    labelled: NDArray[np.bool_]
    """Whether its decision is learned from: always, unless its document lists spans in ``metadata["labelled"]``."""

    @classmethod
    def of(cls, mentions: Mentions, documents: Sequence[Document]) -> "Gold":
        entity = np.arange(len(mentions), dtype=np.int32)
        marked, labelled = np.zeros(len(mentions), np.bool_), np.ones(len(mentions), np.bool_)
        for k, document in enumerate(documents):
            first, last = mentions.document_starts[k : k + 2].tolist()
            offset = mentions.tokens.document_starts[k]
            starts, ends = (mentions.start[first:last] - offset).tolist(), (mentions.end[first:last] - offset).tolist()
            rows = dict(zip(zip(starts, ends, strict=True), range(first, last), strict=True))
            if "labelled" in document.metadata:
                labelled[first:last] = False
                labelled[[rows[a, b] for a, b in document.metadata["labelled"] if (a, b) in rows]] = True
            for cluster in document.clusters or ():
                # Taking each row out gives a span that is in two entities to the earlier one.
                if members := [rows.pop(span) for span in cluster if span in rows]:
                    entity[members], marked[members] = min(members), True
        return cls(entity, marked, labelled)

    @property
    def anaphoric(self) -> NDArray[np.bool_]:
        return self.entity != np.arange(len(self.entity))

    @property
    def antecedents(self) -> NDArray[np.int32]:
        """Links that build the gold entities."""
        return np.where(self.anaphoric, self.entity, -1).astype(np.int32)


def require_coreference(documents: Sequence[Document], purpose: str) -> None:
    if not documents:
        raise InputError(f"there are no documents to {purpose}")
    for document in documents:
        if not isinstance(document, Document):
            raise InputError(f"expected documents to {purpose}, not {type(document).__name__}: use corefkit.read")
        document.require("coreference", f"annotated documents are needed to {purpose}")
    if not any(len(set(cluster)) > 1 for document in documents for cluster in document.clusters or ()):
        raise InputError(f"there is no coreference to {purpose}: no entity has two mentions", documents[0].file)
