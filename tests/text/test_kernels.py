"""The front end's kernels against plain NumPy, on every instruction set."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from corefkit.errors import SettingsError
from corefkit.learners import Adam
from corefkit.scorers._rows import Rows
from corefkit_ext import dense, simd
from corefkit_ext.forests import break_cycles

BOUNDS = np.cumsum([0, 3, 1, 7, 2, 2, 5, 4, 1, 6])
WIDTH = 16


@pytest.fixture(params=simd.available())
def draw(request):
    dense.use(request.param)
    random = np.random.default_rng(0)
    yield lambda *shape: random.normal(0, 0.4, shape).astype(np.float32)
    dense.use(simd.available()[-1])


def plain_lstm(sums, recurrent, backwards):
    """The outputs, given each token's gate sums from its input."""
    out = np.zeros((len(sums), WIDTH))
    for start, end in pairwise(BOUNDS):
        output = cell = np.zeros(WIDTH)
        for token in range(start, end)[:: -1 if backwards else 1]:
            gates = (sums[token] + output @ recurrent).reshape(4, WIDTH)
            enter, keep, show = 1 / (1 + np.exp(-gates[:3]))
            cell = keep * cell + enter * np.tanh(gates[3])
            out[token] = output = show * np.tanh(cell)
    return out


def numeric_slope(function, point, direction):
    return (function(point + 1e-5 * direction.astype(float)) - function(point - 1e-5 * direction.astype(float))) / 2e-5


@pytest.mark.parametrize(("depth", "width"), [(2, 16), (50, 48), (128, 80), (512, 128)])
def test_products_are_close_and_the_same_in_any_batch(draw, depth, width):
    inputs, weights, bias = draw(13, depth), draw(depth, width), draw(width)
    inputs[4] = 0
    matrix = dense.Matrix(weights, bias)
    together = matrix.apply(inputs)
    assert_allclose(together, inputs @ weights + bias, atol=5e-4 * np.sqrt(depth))
    for count in range(7):
        assert_array_equal(matrix.apply(inputs[3 : 3 + count]), together[3 : 3 + count])


def test_the_largest_product_does_not_overflow_and_nan_is_seen(draw):
    matrix = dense.Matrix(np.ones((512, 16), np.float32))
    assert_allclose(matrix.apply(-np.ones((1, 512), np.float32)), -512, rtol=1e-5)
    assert np.isnan(matrix.apply(np.full((1, 512), np.nan, np.float32))).all()


@pytest.mark.parametrize("backwards", [False, True])
def test_lstm_and_its_derivative(draw, backwards):
    inputs, entering, bias, recurrent = draw(BOUNDS[-1], 6), draw(6, 64), draw(64), draw(WIDTH, 64)
    sums = inputs @ entering + bias
    recurrence, out = dense.Recurrence(BOUNDS, backwards), draw(len(inputs), WIDTH)
    for remember in (False, True):
        states = recurrence.forward(inputs, dense.Matrix(entering, bias), dense.Matrix(recurrent), out, remember)
        assert_allclose(out, plain_lstm(sums, recurrent, backwards), atol=1e-3)
    pull, direction = draw(*out.shape), draw(*sums.shape)
    slopes = recurrence.backward(states, dense.Matrix(recurrent.T), pull.copy())
    expected = numeric_slope(lambda at: np.vdot(plain_lstm(at, recurrent, backwards), pull), sums, direction)
    assert np.vdot(slopes, direction) == pytest.approx(expected, abs=2e-3)


def test_pointers_and_their_derivative(draw):
    arrays = [draw(3, 32), draw(9, 32), draw(5, 32)]
    anchors, lows, highs, targets = np.array([[-2, 2, 6], [0, 2, 8], [3, 7, 9], [1, 6, 0]], np.int32)

    def plain(queries, keys, distances):
        chances = np.zeros((3, 9))
        for k, window in enumerate(map(np.arange, lows, highs)):
            chances[k, window] = np.exp((keys[window] + distances[window - anchors[k]]) @ queries[k])
        return chances / chances.sum(1, keepdims=True)

    pointers, expected = dense.Pointers(*arrays, anchors, lows, highs), plain(*arrays)
    tokens, chances = pointers.best(2)
    assert_array_equal(tokens[:, 0], expected.argmax(1))
    assert_allclose(chances, -np.sort(-expected)[:, :2], atol=1e-5)
    assert_allclose(pointers.probabilities(targets), expected[range(3), targets], atol=1e-5)
    for k, slopes in enumerate(pointers.slopes(targets)):

        def loss(at, k=k):
            return -np.log(plain(*arrays[:k], at, *arrays[k + 1 :])[[0, 1], targets[:2]]).sum()

        direction = draw(*slopes.shape)
        assert np.vdot(slopes, direction) == pytest.approx(numeric_slope(loss, arrays[k], direction), abs=1e-3)


def test_shapes_that_do_not_fit_are_refused(draw):
    one = np.array([1], np.int32)
    for call in (
        lambda: dense.Matrix(draw(3, 16)),
        lambda: dense.Matrix(draw(514, 16)),
        lambda: dense.Matrix(draw(4, 10)),
        lambda: dense.Matrix(draw(4, 16)).apply(draw(1, 6)),
        lambda: dense.Recurrence(np.array([0, 2, 2]), False),
        lambda: dense.Pointers(draw(1, 16), draw(2, 16), draw(9, 16), one, one, one + 2),
        lambda: break_cycles(one, draw(1)),
    ):
        with pytest.raises(ValueError):
            call()


@given(st.integers(1, 9).flatmap(lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n)), st.randoms())
def test_only_the_weakest_link_of_each_cycle_is_cut(chosen, random):
    confidence = np.array(random.sample(range(len(chosen)), len(chosen)), np.float32)
    expected = list(chosen)
    for token in range(len(chosen)):
        path = [token]
        while chosen[path[-1]] not in (-1, *path):
            path.append(chosen[path[-1]])
        if chosen[path[-1]] == token and confidence[token] == confidence[path].min():
            expected[token] = -1
    parents = np.array(chosen, np.int32)
    break_cycles(parents, confidence)
    assert parents.tolist() == expected


def test_adam_follows_its_formula_on_the_named_rows_alone(draw):
    weights = draw(3, 5)
    expected, mean, square = weights.astype(float), 0, 0
    learner = Adam(0.1, decay=0.5)
    learner.start({"w": weights})
    for step in range(1, 5):
        slopes = draw(2, 5)
        learner.step({"w": Rows(np.array([0, 2]), slopes)}, 0.0)
        mean, square = 0.9 * mean + 0.1 * slopes, 0.99 * square + 0.01 * slopes**2
        expected[::2] = 0.95 * expected[::2] - 0.1 * mean / (1 - 0.9**step) / np.sqrt(square / (1 - 0.99**step))
    assert_allclose(weights, expected, atol=1e-4)
    with pytest.raises(IndexError):
        learner.step({"w": Rows(np.array([3]), draw(1, 5))}, 0.0)
    with pytest.raises(SettingsError):
        Adam(0)
