"""Immutable documents, spans and clusterings."""

from corefkit.document._decisions import Decisions
from corefkit.document._document import Document
from corefkit.document._spans import Clusters, NamedEntity, Span

__all__ = ["Clusters", "Decisions", "Document", "NamedEntity", "Span"]
