"""Fast coreference resolution on a CPU."""

from corefkit import errors, evaluation, features, learners, mentions, presets, readers, resolvers, results, scorers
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
    "write",
]
