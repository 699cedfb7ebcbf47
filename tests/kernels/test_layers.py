import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from corefkit_ext import layers, simd
from tests.kernels.arrays import WIDTHS, floats, integers, owners, row_sums, runs, starts_of

pytestmark = pytest.mark.usefixtures("instruction_set")
TANH_ERROR = 5e-5


def test_an_instruction_set_that_cannot_run_is_refused():
    assert simd.available()[0] == "baseline"
    with pytest.raises(ValueError, match="cannot run"):
        simd.use("abacus")


def test_tanh_keeps_its_error_bound():
    x = np.concatenate([np.linspace(-12, 12, 400_001), [1e-30, 1e30, -1e30, np.inf, -np.inf]]).astype(np.float32)
    result = layers.tanh(x.copy())
    assert np.abs(result - np.tanh(x.astype(np.float64))).max() < TANH_ERROR
    assert np.abs(result).max() <= 1
    assert_array_equal(layers.tanh(-x), -result)


def test_tanh_lets_divergence_show():
    assert np.isnan(layers.tanh(np.full(19, np.nan, np.float32))).all()


def test_tanh_does_not_depend_on_position(rng):
    values = floats(rng, 40)
    whole = layers.tanh(values.copy())
    for start in range(41):
        assert_array_equal(layers.tanh(values[start:].copy()), whole[start:])


@pytest.mark.parametrize("shape", [(0, 3), (4, 0), (5, 6), (2, 150)])
def test_sum_rows_and_its_gradient(rng, shape):
    for width in WIDTHS:
        weights, ids, out = floats(rng, 9, width), integers(rng, -1, 9, *shape), floats(rng, shape[0], width)
        expected = out + row_sums(weights, ids)
        layers.sum_rows(weights, ids, out)
        assert_allclose(out, expected, atol=1e-4)

        slopes, dense = floats(rng, shape[0], width), np.zeros((10, width))
        np.add.at(dense, ids, slopes[:, None])
        rows, values = layers.scatter_rows(ids, slopes)
        assert_array_equal(rows, np.unique(ids[ids >= 0]))
        assert_allclose(values, dense[rows], atol=1e-4)


def test_mismatched_shapes_are_refused(rng):
    with pytest.raises(ValueError):
        layers.sum_rows(floats(rng, 3, 4), integers(rng, 0, 3, 2, 2), floats(rng, 2, 5))
    with pytest.raises(ValueError):
        layers.scatter_rows(integers(rng, 0, 3, 2, 2), floats(rng, 3, 5))
    with pytest.raises(ValueError):
        layers.tanh(floats(rng, 4, 4)[:, :2])


def test_offset_scores(rng):
    starts = 5 + starts_of([2, 0, 3])
    for width in WIDTHS:
        rows, offsets, output = floats(rng, 5, width), floats(rng, 3, width), floats(rng, width)
        out = np.empty(5, np.float32)
        layers.offset_scores(rows, offsets, starts, output, out)
        expected = np.tanh(rows.astype(np.float64) + offsets[owners(starts)]) @ output
        assert_allclose(out, expected, atol=TANH_ERROR * np.abs(output).sum() + 1e-6)


@pytest.mark.parametrize("groups", [0, 1, 2, 3, 5, 9, 62])
def test_the_factorised_layer_equals_the_naive_one(rng, groups):
    starts, bundle_starts = starts_of([0, *rng.integers(0, 5, 36)]), starts_of([0, 1, 1, 2, 4, 3], np.int32)
    candidates, bundle_of = integers(rng, 0, 4, starts[-1]), integers(rng, 0, 6, starts[-1], groups)
    bundle_ids = np.array([3, -1, -1, 2, 0, 1, 4, 4, -1, -1, -1], np.int32)
    for width in WIDTHS:
        anaphors, antecedents, weights = floats(rng, 37, width), floats(rng, 4, width), floats(rng, 5, width)
        bundles = np.array([row_sums(weights, ids) for ids in runs(bundle_ids, bundle_starts)])
        hidden = np.tanh(anaphors[owners(starts)] + antecedents[candidates] + bundles[bundle_of].sum(axis=1))
        layer = layers.PairLayer(
            anaphors, antecedents, weights, starts, candidates, bundle_of, bundle_starts, bundle_ids
        )
        assert_allclose(layer.activations(3, 30), hidden[starts[3] : starts[30]], atol=2 * TANH_ERROR)
        assert layer.activations(0, 1).shape == (0, width)

        output, out, chosen = floats(rng, width), np.full(starts[-1], np.nan, np.float32), rng.permutation(37)[:33]
        layer.scores(chosen, output, out)
        expected = np.where(np.isin(owners(starts), chosen), hidden @ output, np.nan)
        assert_allclose(out, expected, atol=2 * TANH_ERROR * np.abs(output).sum())


def test_aligned_zeros():
    for rows, width in ((0, 4), (3, 1), (5, 48)):
        matrix = layers.aligned_zeros(rows, width)
        assert_array_equal(matrix, np.zeros((rows, width), np.float32), strict=True)
        assert not rows or matrix.ctypes.data % 64 == 0
