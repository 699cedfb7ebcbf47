"""The mistake-driven learners: the perceptron, and MIRA, which sizes each step to fit its mistake."""

import numpy as np

from corefkit.errors import SettingsError
from corefkit.learners._learner import AveragingLearner
from corefkit.scorers._rows import Gradient
from corefkit_ext import updates


class _MistakeDriven(AveragingLearner):
    needs_linear_margin = True

    def step(self, gradient: Gradient, loss: float) -> None:
        size = self._step_size(gradient, loss) if gradient else 0.0
        if size > 0:
            for name, part in gradient.items():
                rows, values = self._touch(name, part)
                updates.descend(self.weights[name], self._moved(name), rows, values, size, self._age)
        self._steps += 1
        self._age += 1

    def _step_size(self, gradient: Gradient, loss: float) -> float:
        raise NotImplementedError


class Perceptron(_MistakeDriven):
    """Subtracts the whole gradient at each mistake.

    Args:
        average: Predict with the plain average of the weights after every step.
    """

    def __init__(self, *, average: bool = True) -> None:
        self.average = average

    def _step_size(self, gradient: Gradient, loss: float) -> float:
        return 1.0


class MIRA(_MistakeDriven):
    """One-best MIRA: the smallest step that brings the loss to zero, ``min(cap, loss / |gradient|²)``.

    Args:
        cap: The largest step, known as *C*; ``None`` leaves steps uncapped.
        average: Predict with the plain average of the weights after every step.
    """

    def __init__(self, cap: float | None = 1.0, *, average: bool = True) -> None:
        if cap is not None and not cap > 0:
            raise SettingsError("MIRA's cap must be above zero, or None")
        self.cap = cap
        self.average = average

    def _step_size(self, gradient: Gradient, loss: float) -> float:
        norm = sum(float(np.vdot(values, values)) for _, values in gradient.values())
        if norm == 0:
            return 0.0
        return loss / norm if self.cap is None else min(self.cap, loss / norm)
