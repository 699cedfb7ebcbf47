"""What a resolver asks of whatever finds its mentions."""

from collections.abc import Sequence

from corefkit._component import Component
from corefkit.document import Document
from corefkit.mentions._table import Mentions


class Detector(Component):
    """Finds the mentions of documents. A document that brings its own ``mentions`` keeps exactly those."""

    def check(self, document: Document) -> None:
        """Raise :class:`~corefkit.errors.MissingLayerError` if the document lacks a layer that is needed."""

    def fit_detect(self, documents: Sequence[Document], *, seed: int = 0, progress: bool = False) -> Mentions:
        """Learn from ``documents``, and return their mentions as they would be found had they not been seen.

        A detector that has been trained already continues from what it knows.
        """
        return self.detect(documents)

    def detect(self, documents: Sequence[Document]) -> Mentions:
        """The mentions of a batch of documents. It never reads their clusters, and is safe to call from threads."""
        raise NotImplementedError
