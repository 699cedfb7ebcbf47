"""What a resolver asks of a scorer."""

from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit._component import Component, State
from corefkit.features import Choices, Sizes
from corefkit.scorers._rows import Gradient, Weights


class Scores(NamedTuple):
    """One float32 for each option: its score, or the slope of a loss with respect to that score."""

    link: NDArray[np.float32]
    """For each pair."""
    new: NDArray[np.float32]
    """For each mention, of starting a new entity."""


class Scorer(Component):
    """Scores options, and knows its own derivatives.

    A subclass implements :meth:`initialize`, :meth:`score` and :meth:`gradient`, and keeps all that it learns in
    ``weights``. Saving, keeping the best epoch and fine-tuning then come with the base class.
    """

    linear: ClassVar[bool] = False
    """Whether scores are linear in the weights, as MIRA and the perceptron need."""
    upper: ClassVar[frozenset[str]] = frozenset()
    """The names of the weights above the first layer, which a learner may give a rate of their own."""

    weights: Weights
    """Contiguous two-dimensional float32 arrays, by name. Learners change them in place."""

    def initialize(self, sizes: Sizes, rng: np.random.Generator) -> None:
        """Set ``weights`` to their starting values. A matrix that grows with ``sizes`` must have a row for each id."""
        raise NotImplementedError

    def score(self, choices: Choices) -> Scores:
        """The score of every option. Several threads may call this at once."""
        raise NotImplementedError

    def gradient(self, choices: Choices, slopes: Scores) -> Gradient:
        """The gradient of ``sum(slopes * scores)`` with respect to ``weights``. Most slopes are zero."""
        raise NotImplementedError

    def state(self) -> State:
        """The weights. They are not copied."""
        return dict(self.weights)

    def restore(self, state: State) -> None:
        """Fill freshly initialised weights with saved ones. Rows for ids that are new since then start at zero."""
        for name, array in self.weights.items():
            saved = state[name]
            if saved.ndim != 2 or saved.shape[1] != array.shape[1] or len(saved) > len(array):
                raise ValueError(f"the weights {name!r} have the shape {saved.shape}, not {array.shape}")
            array[: len(saved)] = saved
            array[len(saved) : self._rows_in_use(name)] = 0

    def _rows_in_use(self, name: str) -> int:
        return len(self.weights[name])


class CompactScorer(Scorer):
    """Reserves a row for every pair feature but gives rows out only as features get a gradient.

    Most pair features never do. The reserve comes from ``np.zeros``, so it takes no memory until it is written, and it
    is left out of files and pickles.
    """

    _sizes: Sizes

    def __getstate__(self) -> dict[str, Any]:
        trained = {"sizes": self._sizes, "state": self.state()} if hasattr(self, "_sizes") else {}
        return {"settings": self.settings(), **trained}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        type(self).__init__(self, **saved["settings"])
        if "state" in saved:
            self.initialize(saved["sizes"], np.random.default_rng(0))
            self.restore(saved["state"])


def restore_slots(slots: NDArray[np.int32], owners: NDArray[np.integer]) -> None:
    """Give slot ``k`` to the pair feature ``owners[k]``, and none to the others."""
    if owners.ndim != 1 or len(np.unique(owners)) != len(owners) or owners.min(initial=0) < 0:
        raise ValueError("the rows of pair features are not distinct")
    slots[:] = -1
    slots[owners] = np.arange(len(owners))


def slot_owners(slots: NDArray[np.int32]) -> NDArray[np.int32]:
    """The pair feature in each slot."""
    owners = np.flatnonzero(slots >= 0)
    return owners[np.argsort(slots[owners])].astype(np.int32)
