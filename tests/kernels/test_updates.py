import numpy as np
import pytest
from numpy.testing import assert_allclose

from corefkit_ext import updates
from tests.kernels.arrays import WIDTHS, floats

pytestmark = pytest.mark.usefixtures("instruction_set")
ROWS = [np.array([4, 0, 2]), np.array([], np.int64)]


def dense_adagrad(weights, squares, gradient, rate, l1):
    """The new weights and squares."""
    squares = squares + gradient**2
    step = rate / (1 + np.sqrt(squares))
    moved = weights - step * gradient
    return np.where(gradient == 0, weights, np.sign(moved) * np.maximum(np.abs(moved) - l1 * step, 0)), squares


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("averaging", [False, True])
def test_adagrad(rng, rows, averaging):
    for width in WIDTHS:
        weights, squares, gradient = floats(rng, 5, width), floats(rng, 5, width) ** 2, np.zeros((5, width), np.float32)
        gradient[rows] = floats(rng, len(rows), width) * (rng.random((len(rows), width)) < 0.7)
        before, moved = weights.copy(), np.ones_like(weights)
        expected = dense_adagrad(weights, squares, gradient, 0.5, 0.4)
        updates.adagrad(weights, squares, moved if averaging else None, rows, gradient[rows], 0.5, 0.4, 3)
        assert_allclose((weights, squares), expected, atol=1e-6)
        assert_allclose(moved, 1 + averaging * 3 * (weights - before), atol=1e-5)


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("averaging", [False, True])
def test_descend(rng, rows, averaging):
    weights, moved, change = floats(rng, 5, 7), np.ones((5, 7), np.float32), np.zeros((5, 7))
    values = floats(rng, len(rows), 7)
    change[rows] = -0.25 * values
    expected = weights + change
    updates.descend(weights, moved if averaging else None, rows, values, 0.25, 3)
    assert_allclose((weights, moved), (expected, 1 + averaging * 3 * change), atol=1e-6)


@pytest.mark.parametrize(("rows", "shape"), [([5], (1, 3)), ([-1], (1, 3)), ([0], (1, 4)), ([0, 1], (1, 3))])
def test_a_gradient_that_does_not_fit_is_refused(rng, rows, shape):
    weights, gradient = floats(rng, 5, 3), (np.array(rows), floats(rng, *shape))
    with pytest.raises((IndexError, ValueError), match="a gradient"):
        updates.adagrad(weights, weights.copy(), None, *gradient, 1, 0, 0)
    with pytest.raises((IndexError, ValueError), match="a gradient"):
        updates.descend(weights, None, *gradient, 1, 0)
