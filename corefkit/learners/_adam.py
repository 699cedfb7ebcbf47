"""Adam (Kingma and Ba 2015), with decoupled weight decay."""

import math
from collections.abc import Collection

from corefkit.errors import SettingsError
from corefkit.learners._learner import AveragingLearner
from corefkit.scorers._rows import Gradient, Weights
from corefkit_ext import moments

_MOMENTUM = 0.9
_MEMORY = 0.99


class Adam(AveragingLearner):
    """Steps along a running mean of the gradient, scaled by a running mean of its square.

    Rows without a gradient are left alone, their means included.

    Args:
        rate: The learning rate. A training loop may change it between steps.
        decay: Each step shrinks the rows that it moves by ``rate * decay``.
    """

    average = False

    def __init__(self, rate: float = 0.001, *, decay: float = 0.0) -> None:
        if not (rate > 0 and decay >= 0):
            raise SettingsError("Adam's rate must be above zero, and its decay may not be negative")
        self.rate = rate
        self.decay = decay

    def start(self, weights: Weights, upper: Collection[str] = ()) -> None:
        super().start(weights, upper)
        self._sums.update(means=self._zeros(), squares=self._zeros())

    def step(self, gradient: Gradient, loss: float) -> None:
        self._steps += 1
        rate = self.rate * math.sqrt(1 - _MEMORY**self._steps) / (1 - _MOMENTUM**self._steps)
        shrink = 1 - self.rate * self.decay
        for name, part in gradient.items():
            means, squares = self._sums["means"][name], self._sums["squares"][name]
            moments.adam(self.weights[name], means, squares, *self._touch(name, part), rate, _MOMENTUM, _MEMORY, shrink)
