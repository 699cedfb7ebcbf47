"""Finding mentions, and their heads, attributes and accessibility ranks."""

from corefkit.mentions._accessibility import ACCESSIBILITY_RANKS
from corefkit.mentions._column import Column
from corefkit.mentions._detector import Detector
from corefkit.mentions._heads import span_heads
from corefkit.mentions._statistics import (
    Coverage,
    MatchShares,
    Transitions,
    coverage,
    match_shares,
    rank_distribution,
    rank_transitions,
    singleton_shares,
)
from corefkit.mentions._syntax import SyntaxDetector
from corefkit.mentions._table import Mentions
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._view import Mention

__all__ = [
    "ACCESSIBILITY_RANKS",
    "Column",
    "Coverage",
    "Detector",
    "MatchShares",
    "Mention",
    "Mentions",
    "SyntaxDetector",
    "Tokens",
    "Transitions",
    "coverage",
    "match_shares",
    "rank_distribution",
    "rank_transitions",
    "singleton_shares",
    "span_heads",
]
