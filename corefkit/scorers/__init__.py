"""Scoring functions, with their derivatives."""

from corefkit.scorers._heads import AnaphoricityHead, AntecedentHead
from corefkit.scorers._linear import Linear
from corefkit.scorers._networks import G1, G2, FullyConnected
from corefkit.scorers._rows import Rows
from corefkit.scorers._scorer import Scorer, Scores

__all__ = ["G1", "G2", "AnaphoricityHead", "AntecedentHead", "FullyConnected", "Linear", "Rows", "Scorer", "Scores"]
