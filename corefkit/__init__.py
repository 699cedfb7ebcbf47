"""Fast coreference resolution on a CPU."""

import importlib
from typing import TYPE_CHECKING

from corefkit import (
    document,
    errors,
    evaluation,
    features,
    learners,
    mentions,
    presets,
    readers,
    resolvers,
    results,
    scorers,
    text,
    tokenizer,
)
from corefkit._loading import load
from corefkit._version import __version__
from corefkit.document import Document, Span
from corefkit.errors import CorefkitError
from corefkit.evaluation import evaluate
from corefkit.learners import MIRA, AdaGrad, Perceptron
from corefkit.mentions import SyntaxDetector
from corefkit.readers import read, write
from corefkit.resolvers import IncrementalResolver, MentionRanker
from corefkit.results import Result
from corefkit.scorers import G1, G2, FullyConnected, Linear
from corefkit.text import FrontEnd

if TYPE_CHECKING:
    from corefkit import conformance, datasets
else:

    def __getattr__(name: str) -> object:
        """Resolving needs neither of these packages, so they are imported when first used."""
        if name in ("conformance", "datasets"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "G1",
    "G2",
    "MIRA",
    "AdaGrad",
    "CorefkitError",
    "Document",
    "FrontEnd",
    "FullyConnected",
    "IncrementalResolver",
    "Linear",
    "MentionRanker",
    "Perceptron",
    "Result",
    "Span",
    "SyntaxDetector",
    "__version__",
    "conformance",
    "datasets",
    "document",
    "errors",
    "evaluate",
    "evaluation",
    "features",
    "learners",
    "load",
    "mentions",
    "presets",
    "read",
    "readers",
    "resolvers",
    "results",
    "scorers",
    "text",
    "tokenizer",
    "write",
]
