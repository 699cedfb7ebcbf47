"""The training loop that every model shares: epochs, held-out scores, the best epoch, divergence and checkpoints."""

import copy
import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from corefkit._component import State
from corefkit.errors import TrainingError
from corefkit.features import Sizes
from corefkit.learners import Learner
from corefkit.resolvers._interrupts import uninterrupted
from corefkit.scorers import Scorer

# Checkpoints are written only as often as keeps their cost to about a twentieth of the time.
_CHECKPOINT_BYTES_A_SECOND = 4e6


def reset(scorer: Scorer, sizes: Sizes, state: State) -> None:
    """Give a scorer new weights of these sizes that hold ``state``."""
    scorer.initialize(sizes, np.random.default_rng(0))
    scorer.restore(state)


def size_of(state: Any) -> int:
    return sum(map(size_of, state.values())) if isinstance(state, dict) else getattr(state, "nbytes", 0)


@dataclass
class Epochs:
    """One run of training. Each step draws its own random numbers, so a resumed run goes on exactly."""

    scorer: Scorer
    learner: Learner
    sizes: Sizes
    seed: int
    name: str
    measure_name: str
    progress: bool
    tolerance: float = 0.0
    """How far below the best score a later epoch may be and still be preferred."""
    fine_tuning: bool = False
    history: list[dict[str, float]] = field(default_factory=list)
    """For each finished epoch: its number, its loss and, with held-out data, its score."""

    def __post_init__(self) -> None:
        self._best: State | None = None
        self._steps_done = 0
        self._loss = 0.0
        self._start_learner()

    def run(
        self,
        epochs: int,
        examples: Sequence[Any],
        learn_from: Callable[[Any, np.random.Generator], float],
        measure: Callable[[], float] | None,
        checkpoint: Callable[["Epochs"], None] | None = None,
    ) -> None:
        """Train, and leave the scorer with the weights of the best epoch, or without ``measure`` of the last."""
        order = np.random.default_rng([self.seed, 1]).permutation(len(examples)).tolist()
        shuffled, saved_at = [examples[k] for k in order], time.monotonic()
        try:
            while len(self.history) < epochs:
                self._run_epoch(shuffled, learn_from, epochs)
                with uninterrupted():
                    self._close_epoch(measure, epochs)
                due = size_of(self.scorer.state()) / _CHECKPOINT_BYTES_A_SECOND if checkpoint else math.inf
                if checkpoint and len(self.history) < epochs and time.monotonic() - saved_at >= due:
                    checkpoint(self)
                    saved_at = time.monotonic()
        except KeyboardInterrupt:
            if checkpoint:
                with uninterrupted():
                    checkpoint(self)
            raise
        self.learner.finish()
        if self._best is not None:
            reset(self.scorer, self.sizes, self._best)
            self._best = None

    def usable_weights(self) -> State:
        """The scorer's state if training were to end now."""
        if self._best is not None:
            return self._best
        with self.learner.averaged():
            return copy.deepcopy(self.scorer.state())

    def position(self) -> State:
        """What :meth:`resume` needs beside the usable weights."""
        return {
            "history": self.history,
            "steps_done": self._steps_done,
            "loss": self._loss,
            "has_best": self._best is not None,
            "scorer": self.scorer.state(),
            "learner": self.learner.progress(),
        }

    def resume(self, position: State, usable_weights: State) -> None:
        reset(self.scorer, self.sizes, position["scorer"])
        self._start_learner()
        self.learner.resume(position["learner"])
        self.history, self._steps_done, self._loss = position["history"], position["steps_done"], position["loss"]
        self._best = usable_weights if position["has_best"] else None

    def _start_learner(self) -> None:
        self.learner.start(self.scorer.weights, self.scorer.upper)
        if self.fine_tuning:
            self.learner.protect()

    def _run_epoch(self, examples: list[Any], learn_from: Callable[..., float], epochs: int) -> None:
        from tqdm import tqdm

        epoch, remaining = len(self.history) + 1, examples[self._steps_done :]
        # disable=None leaves the bar out when standard error is not a terminal.
        bar = tqdm(remaining, f"{self.name} {epoch}/{epochs}", leave=False, disable=None if self.progress else True)
        with bar, np.errstate(over="ignore", invalid="ignore"):
            for example in bar:
                with uninterrupted():  # a checkpoint must not hold half a step
                    self._loss += learn_from(example, np.random.default_rng([self.seed, epoch, self._steps_done]))
                    self._steps_done += 1
                if not math.isfinite(self._loss):
                    raise self._divergence()
            if not _finite(self.scorer.state()):
                raise self._divergence()

    def _close_epoch(self, measure: Callable[[], float] | None, epochs: int) -> None:
        record = {"epoch": len(self.history) + 1, "loss": self._loss}
        line = f"{self.name} {record['epoch']}/{epochs}: loss {self._loss:.1f}"
        if measure is not None:
            with self.learner.averaged():
                record["score"] = measure()
                best = max((earlier["score"] for earlier in self.history), default=-math.inf)
                if record["score"] >= best - self.tolerance:
                    self._best = None  # frees the old copy first
                    self._best = copy.deepcopy(self.scorer.state())
            line += f", held-out {self.measure_name} {record['score']:.2f}"
        self.history.append(record)
        self._steps_done, self._loss = 0, 0.0
        if self.progress:
            print(line, file=sys.stderr, flush=True)

    def _divergence(self) -> TrainingError:
        return TrainingError(
            f"training diverged in epoch {len(self.history) + 1}: the loss or a weight is no longer a finite number. "
            f"Lower the learning rate of {self.learner!r}"
        )


def _finite(state: Any) -> bool:
    if isinstance(state, dict):
        return all(map(_finite, state.values()))
    return not isinstance(state, np.ndarray) or state.dtype.kind != "f" or bool(np.isfinite(state.sum()))
