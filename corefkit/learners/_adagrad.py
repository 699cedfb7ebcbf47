"""Composite mirror descent AdaGrad (Duchi, Hazan and Singer 2011)."""

from collections.abc import Collection

from corefkit.errors import SettingsError
from corefkit.learners._learner import AveragingLearner
from corefkit.scorers._rows import Gradient, Weights
from corefkit_ext import updates


class AdaGrad(AveragingLearner):
    """Steps of ``rate / (1 + sqrt(summed squared gradients))``, each followed by L1 shrinking.

    A weight whose gradient is zero is neither moved nor shrunk, so a step costs only as much as its gradient. The
    defaults are the point of Wiseman et al.'s grid that did best on folds of OntoGUM; on their larger corpus they
    chose ``upper_rate=0.001`` and ``l1=1e-6``.

    Args:
        rate: The learning rate of the first layer, and of a linear scorer.
        upper_rate: The learning rate of the layers above it.
        l1: The strength of the L1 penalty.
        average: Predict with the average of all steps' weights, in which step *t* counts *t* times.
        fine_tuning: The share of both rates that is used on a model that has been trained already. At the full rates,
            the first steps undo more than a few documents can teach.
    """

    def __init__(
        self,
        rate: float = 0.1,
        *,
        upper_rate: float = 0.01,
        l1: float = 1e-3,
        average: bool = False,
        fine_tuning: float = 0.1,
    ) -> None:
        if not (rate > 0 and upper_rate > 0 and fine_tuning > 0 and l1 >= 0):
            raise SettingsError("AdaGrad's rates must be above zero, and its l1 may not be negative")
        self.rate = rate
        self.upper_rate = upper_rate
        self.l1 = l1
        self.average = average
        self.fine_tuning = fine_tuning

    def start(self, weights: Weights, upper: Collection[str] = ()) -> None:
        super().start(weights, upper)
        self._sums["squares"] = self._zeros()
        self._upper = frozenset(upper)
        self._share = 1.0

    def protect(self) -> None:
        self._share = self.fine_tuning

    def step(self, gradient: Gradient, loss: float) -> None:
        for name, part in gradient.items():
            rate = self._share * (self.upper_rate if name in self._upper else self.rate)
            rows, values = self._touch(name, part)
            squares = self._sums["squares"][name]
            updates.adagrad(self.weights[name], squares, self._moved(name), rows, values, rate, self.l1, self._age)
        self._steps += 1
        self._age += self._steps
