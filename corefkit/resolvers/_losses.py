"""The losses, each with the costs of the three kinds of mistake."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from corefkit._component import Component
from corefkit.errors import SettingsError
from corefkit.scorers import Scores
from corefkit_ext import losses


class Loss(Component):
    """Turns the scores of some mentions' options into a loss and its slopes. Any correct antecedent will do."""

    piecewise_linear: ClassVar[bool] = True
    """Whether the loss is a margin, which MIRA and the perceptron need."""

    def __init__(self, false_link: float, false_new: float, wrong_link: float) -> None:
        if not min(false_link, false_new, wrong_link) >= 0:
            raise SettingsError("costs may not be negative")
        self.false_link = false_link
        self.false_new = false_new
        self.wrong_link = wrong_link

    def __call__(self, scores: Scores, starts: NDArray[np.int64], correct: NDArray[np.bool_]) -> tuple[float, Scores]:
        """The summed loss and its slopes. ``starts`` is that of the choices, and ``correct`` marks each right link."""
        raise NotImplementedError

    def _run(
        self, kernel: Callable[..., float], scores: Scores, starts: NDArray[np.int64], correct: NDArray[np.bool_]
    ) -> tuple[float, Scores]:
        link, new = checked_scores(scores, starts)
        if correct.shape != link.shape:
            raise SettingsError("there must be one label for each link")
        slopes = Scores(np.zeros(len(link), np.float32), np.zeros(len(new), np.float32))
        costs = (self.false_link, self.false_new, self.wrong_link)
        return kernel(link, new, starts, correct.view(np.uint8), costs, *slopes), slopes


def checked_scores(scores: Scores, starts: NDArray[np.int64]) -> Scores:
    """Scores may come from a user's scorer, and the kernels do not check lengths."""
    link, new = np.ascontiguousarray(scores[0], np.float32), np.ascontiguousarray(scores[1], np.float32)
    if link.shape != (starts[-1],) or new.shape != (len(starts) - 1,):
        raise SettingsError(
            f"a scorer gave scores of shapes {link.shape} and {new.shape} "
            f"for {starts[-1]} pairs and {len(starts) - 1} mentions"
        )
    return Scores(link, new)


class SlackMargin(Loss):
    """Wiseman et al.'s loss: the largest ``cost * (1 + score - best correct score)`` over the options."""

    def __init__(self, false_link: float = 0.5, false_new: float = 1.2, wrong_link: float = 1.0) -> None:
        super().__init__(false_link, false_new, wrong_link)

    def __call__(self, scores: Scores, starts: NDArray[np.int64], correct: NDArray[np.bool_]) -> tuple[float, Scores]:
        return self._run(losses.slack_margin, scores, starts, correct)


class OneBestMargin(Loss):
    """One-best MIRA's loss: ``cost - (best correct score - predicted score)`` when the prediction is wrong."""

    def __init__(self, false_link: float = 1.0, false_new: float = 1.0, wrong_link: float = 1.0) -> None:
        super().__init__(false_link, false_new, wrong_link)

    def __call__(self, scores: Scores, starts: NDArray[np.int64], correct: NDArray[np.bool_]) -> tuple[float, Scores]:
        return self._run(losses.one_best_margin, scores, starts, correct)


class SoftmaxMargin(Loss):
    """The Berkeley system's loss: minus the log probability of the correct options, with costs added to the scores.

    A slope below ``floor`` is passed on to the next option, which spares nearly all pairs a backward pass.
    """

    piecewise_linear = False

    def __init__(
        self, false_link: float = 0.1, false_new: float = 3.0, wrong_link: float = 1.0, *, floor: float = 1e-3
    ) -> None:
        super().__init__(false_link, false_new, wrong_link)
        self.floor = floor

    def __call__(self, scores: Scores, starts: NDArray[np.int64], correct: NDArray[np.bool_]) -> tuple[float, Scores]:
        return self._run(partial(losses.softmax_margin, floor=self.floor), scores, starts, correct)
