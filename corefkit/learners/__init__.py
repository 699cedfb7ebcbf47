"""Learners change a scorer's weights, seeing only a loss and its sparse gradient."""

from corefkit.learners._adagrad import AdaGrad
from corefkit.learners._adam import Adam
from corefkit.learners._learner import Learner
from corefkit.learners._online import MIRA, Perceptron

__all__ = ["MIRA", "AdaGrad", "Adam", "Learner", "Perceptron"]
