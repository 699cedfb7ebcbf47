"""Fast coreference resolution on a CPU."""

from corefkit.document import Document, Span
from corefkit.errors import CorefkitError

__version__ = "0.1.0"

__all__ = ["CorefkitError", "Document", "Span"]
