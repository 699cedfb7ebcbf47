"""What a learner must do."""

import copy

import numpy as np

from corefkit.conformance._rules import check_settings, require, rule, through_file
from corefkit.learners import Learner
from corefkit.scorers import Rows
from corefkit.scorers._rows import Gradient, Weights

_STEPS = 24
_ROWS, _WIDTH = 5, 3
# The task: a hinge loss on a linear score, of one row of "lower" and all of "upper" in each step.
_INPUTS = np.random.default_rng(0).standard_normal((_ROWS, 2, _WIDTH), np.float32)


def check_learner(learner: Learner) -> None:
    """Check that a learner lowers a margin loss, in place and repeatably, and that it averages and resumes exactly.

    Raises:
        AssertionError: It names the first rule that is broken.
    """
    check_settings(learner, Learner)
    learner = copy.deepcopy(learner)
    with rule(learner, "steps, empty ones among them, lower the loss by changing the weights in place"):
        expected = _start(learner)
        before = _total_loss(expected)
        _take_steps(learner, expected, range(_STEPS))
        learner.finish()
        require(_total_loss(expected) < before, f"the loss went from {before:.4g} to {_total_loss(expected):.4g}")

    with rule(learner, "start forgets any earlier run"):
        weights = _start(learner)
        _take_steps(learner, weights, range(_STEPS))
        with learner.averaged():
            averaged = copy.deepcopy(weights)
        learner.finish()
        require(_equal(weights, expected))
    with rule(learner, "finish leaves the weights that averaged shows"):
        require(_equal(weights, averaged))

    with rule(learner, "training goes on after averaged as if it had not been used"):
        weights = _start(learner)
        _take_steps(learner, weights, range(3))
        with learner.averaged():
            pass
        saved_weights, progress = copy.deepcopy((weights, learner.progress()))
        _take_steps(learner, weights, range(3, _STEPS))
        learner.finish()
        require(_equal(weights, expected))
    with rule(learner, "progress holds all that resume needs to go on exactly"):
        resumed = type(learner)(**learner.settings())
        resumed.start(saved_weights, {"upper"})
        resumed.resume(through_file(progress))
        _take_steps(resumed, saved_weights, range(3, _STEPS))
        resumed.finish()
        require(_equal(saved_weights, expected))


def _start(learner: Learner) -> Weights:
    weights = {"lower": np.zeros((_ROWS, _WIDTH), np.float32), "upper": np.zeros((1, _WIDTH), np.float32)}
    learner.start(dict(weights), {"upper"})
    return weights


def _loss(weights: Weights, row: int) -> float:
    return max(0.0, float(1 - weights["lower"][row] @ _INPUTS[row, 0] - weights["upper"][0] @ _INPUTS[row, 1]))


def _total_loss(weights: Weights) -> float:
    require(all(np.isfinite(array).all() for array in weights.values()), "a weight is not finite")
    return sum(_loss(weights, row) for row in range(_ROWS))


def _take_steps(learner: Learner, weights: Weights, steps: range) -> None:
    for step in steps:
        row = step % (_ROWS + 1)
        loss = _loss(weights, row) if row < _ROWS else 0.0
        gradient: Gradient = {}
        if loss:
            gradient = {"lower": Rows(np.array([row]), -_INPUTS[row, :1]), "upper": Rows.dense(-_INPUTS[row, 1])}
        learner.step(gradient, loss)


def _equal(one: Weights, other: Weights) -> bool:
    return all(np.array_equal(array, other[name]) for name, array in one.items())
