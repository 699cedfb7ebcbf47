"""What a resolver asks of a learner, and the weight averaging that the built-in ones share."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from corefkit._component import Component, State
from corefkit.scorers._rows import Gradient, Rows, Weights


class Learner(Component):
    """Changes weights in place, seeing only a loss and its sparse gradient. A subclass implements :meth:`step`."""

    needs_linear_margin: ClassVar[bool] = False
    """Whether its steps are only sound for a linear scorer under a margin loss. Resolvers refuse other pairings."""

    weights: Weights

    def start(self, weights: Weights, upper: Collection[str] = ()) -> None:
        """Forget any earlier run and take charge of ``weights``. ``upper`` names those above the first layer."""
        self.weights = weights

    def protect(self) -> None:
        """Called after :meth:`start` when the weights have been trained already, so that a learner can go gently."""

    def step(self, gradient: Gradient, loss: float) -> None:
        """Take one step. The gradient is empty when there was nothing to correct."""
        raise NotImplementedError

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Inside this block the weights are the ones to predict with; afterwards training can go on."""
        yield

    def finish(self) -> None:
        """End the run, leaving the weights to predict with in place, and let go of them."""
        self.weights = {}

    def progress(self) -> State:
        """What a checkpoint must hold for :meth:`resume` to go on exactly; nothing, by default."""
        return {}

    def resume(self, progress: State) -> None:
        """Called after :meth:`start` with what :meth:`progress` gave."""


class AveragingLearner(Learner):
    """Keeps, for each weight, the sum of its changes times the total importance of the steps before each.

    The average over all steps is then ``weight - sum / total importance``, at no cost for rows that are not touched.
    Working arrays come from ``np.zeros``, whose pages take no memory until they are written.
    """

    average: bool

    def start(self, weights: Weights, upper: Collection[str] = ()) -> None:
        super().start(weights, upper)
        self._steps = 0
        self._age = 0.0
        self._touched = {name: np.zeros(len(array), np.bool_) for name, array in weights.items()}
        self._sums: dict[str, Weights] = {"moved": self._zeros()} if self.average else {}

    @contextmanager
    def averaged(self) -> Iterator[None]:
        rows = self._touched_rows() if self.average else {}
        latest = {name: self.weights[name][touched] for name, touched in rows.items()}
        self._apply_average()
        try:
            yield
        finally:
            for name, touched in rows.items():
                self.weights[name][touched] = latest[name]

    def finish(self) -> None:
        self._apply_average()
        self._touched, self._sums = {}, {}
        super().finish()

    def progress(self) -> State:
        rows = self._touched_rows()
        sums = {kind: {name: arrays[name][rows[name]] for name in rows} for kind, arrays in self._sums.items()}
        return {"steps": self._steps, "age": self._age, "rows": rows, "sums": sums}

    def resume(self, progress: State) -> None:
        self._steps, self._age = int(progress["steps"]), float(progress["age"])
        for name, rows in progress["rows"].items():
            self._touched[name][rows] = True
            for kind, arrays in self._sums.items():
                arrays[name][rows] = progress["sums"][kind][name]

    def _zeros(self) -> Weights:
        return {name: np.zeros(array.shape, np.float32) for name, array in self.weights.items()}

    def _touched_rows(self) -> dict[str, NDArray[np.intp]]:
        return {name: np.flatnonzero(touched) for name, touched in self._touched.items()}

    def _apply_average(self) -> None:
        if self.average and self._age:
            for name, rows in self._touched_rows().items():
                self.weights[name][rows] -= self._sums["moved"][name][rows] / np.float32(self._age)

    def _moved(self, name: str) -> NDArray[np.float32] | None:
        return self._sums["moved"][name] if self.average else None

    def _touch(self, name: str, gradient: Rows) -> Rows:
        """Note the rows as changed, and give the gradient the types that the kernels take."""
        rows, values = np.ascontiguousarray(gradient[0], np.int64), np.ascontiguousarray(gradient[1], np.float32)
        self._touched[name][rows] = True
        return Rows(rows, values)
