"""The two sparse first layers, h_a and h_p, and how weights start."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from corefkit._threads import spread
from corefkit.features import Choices, Sizes
from corefkit.scorers._rows import Gradient, Rows, Weights
from corefkit_ext import layers

Floats = NDArray[np.float32]

_INCOMING = 15
_FLOATS_A_LINE = 16
_PAIRS_AT_ONCE = 4096


def biases(units: int) -> Floats:
    return np.full((1, units), 0.5, np.float32)


def gaussian_output(units: int, rng: np.random.Generator) -> Floats:
    return rng.standard_normal((1, units), np.float32)


def uniform_output(units: int, fan_in: int, rng: np.random.Generator) -> Floats:
    return (rng.uniform(-1, 1, (1, units)) / np.sqrt(fan_in)).astype(np.float32)


def sparse_start(
    inputs: int, units: int, rng: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.int64], Floats]:
    """Sutskever et al.'s start, a few Gaussian incoming weights for each unit: their inputs, units and values."""
    count = _INCOMING if inputs else 0
    rows = rng.integers(max(inputs, 1), size=units * count)
    return rows, np.repeat(np.arange(units), count), 0.25 * rng.standard_normal(len(rows), np.float32)


def sparse_matrix(inputs: int, units: int, rng: np.random.Generator) -> Floats:
    matrix = layers.aligned_zeros(inputs, units)
    rows, columns, values = sparse_start(inputs, units, rng)
    matrix[rows, columns] = values
    return matrix


def summed(weights: Floats, ids: NDArray[np.int32], bias: Floats | None = None) -> Floats:
    """For each row of ids, the sum of the rows of weights that it names."""
    total = layers.aligned_zeros(len(ids), weights.shape[1])
    if bias is not None:
        total += bias
    layers.sum_rows(weights, ids, total)
    return total


def through_tanh(activations: Floats, slopes: Floats) -> Floats:
    """Slopes with respect to a tanh layer's input, from those with respect to its output."""
    return np.ascontiguousarray(slopes * (1 - activations * activations))


def dot(rows: Floats, vector: Floats) -> Floats:
    """Not BLAS, whose result for a row depends on how many rows come with it."""
    return np.einsum("ij,j->i", rows, vector[0])


def _alike_together(choices: Choices) -> NDArray[np.int64]:
    """The mentions that have pairs, ordered so that neighbours use the same bundles while those are in cache."""
    rows = np.flatnonzero(np.diff(choices.starts))
    return rows[np.lexsort((rows, *choices._bundle_of[choices.starts[rows]].T))].astype(np.int64)


def in_pieces(starts: NDArray[np.int64], work: Callable[[int, int], None]) -> None:
    """Call ``work`` on ranges of mentions with about equally many pairs, on any threads that have been lent."""
    for _ in spread(lambda bounds: work(*bounds), _ranges(starts)):
        pass


def _ranges(starts: NDArray[np.int64]) -> Iterator[tuple[int, int]]:
    cuts = np.searchsorted(starts, np.arange(_PAIRS_AT_ONCE, starts[-1], _PAIRS_AT_ONCE)).tolist()
    return pairwise(sorted({0, *cuts, len(starts) - 1}))


class MentionLayer:
    """``h_a = tanh(W_a φ_a + b_a)``."""

    def __init__(self, sizes: Sizes, units: int, rng: np.random.Generator) -> None:
        self.weights: Weights = {"mention": sparse_matrix(sizes.mention, units, rng), "mention_bias": biases(units)}

    def forward(self, ids: NDArray[np.int32]) -> Floats:
        return layers.tanh(summed(self.weights["mention"], ids, self.weights["mention_bias"]))

    def backward(self, ids: NDArray[np.int32], activations: Floats, slopes: Floats) -> Gradient:
        inner = through_tanh(activations, slopes)
        return {"mention": Rows(*layers.scatter_rows(ids, inner)), "mention_bias": Rows.dense(inner.sum(axis=0))}


class PairLayer:
    """``h_p = tanh(W_p φ_p + b_p)``, with W_p in three parts: the anaphor's, the antecedent's and the pair's own.

    Rows are padded with zeros to whole cache lines, because a load that straddles two costs double.
    """

    def __init__(self, sizes: Sizes, units: int, rng: np.random.Generator) -> None:
        self.slots = np.full(sizes.pair + 1, -1, np.int32)  # the last entry is what id -1 finds
        self.used = 0
        self.units, self.width = units, -(-units // _FLOATS_A_LINE) * _FLOATS_A_LINE
        self.weights: Weights = {
            "anaphor": layers.aligned_zeros(sizes.mention, self.width),
            "antecedent": layers.aligned_zeros(sizes.mention, self.width),
            "pair": layers.aligned_zeros(sizes.pair, self.width),
            "pair_bias": self.padded(biases(units)),
        }
        rows, columns, values = sparse_start(2 * sizes.mention + sizes.pair, units, rng)
        part = (rows >= sizes.mention).astype(np.int64) + (rows >= 2 * sizes.mention)
        rows -= part * sizes.mention
        rows[part == 2] = self._claim(rows[part == 2])
        for k, name in enumerate(("anaphor", "antecedent", "pair")):
            self.weights[name][rows[part == k], columns[part == k]] = values[part == k]

    def factorised(self, choices: Choices) -> layers.PairLayer:
        """The layer over all pairs, with each mention's and each bundle's share summed once."""
        return layers.PairLayer(
            summed(self.weights["anaphor"], choices.mentions, self.weights["pair_bias"]),
            summed(self.weights["antecedent"], choices.antecedents),
            self.weights["pair"],
            choices.starts,
            choices.candidates,
            choices._bundle_of,
            choices._bundle_starts,
            self.slots.take(choices._bundle_ids),
        )

    def scores(self, choices: Choices, output: Floats) -> Floats:
        """``output . h_p`` for every pair. No activations are kept."""
        link, layer = np.empty(len(choices.candidates), np.float32), self.factorised(choices)
        order, output = _alike_together(choices), self.padded(output)
        counted = np.concatenate([[0], np.cumsum(np.diff(choices.starts)[order])])
        in_pieces(counted, lambda first, last: layer.scores(order[first:last], output[0], link))
        return link

    def padded(self, rows: Floats) -> Floats:
        if self.width == self.units:
            return rows
        wide = layers.aligned_zeros(len(rows), self.width)
        wide[:, : self.units] = rows
        return wide

    def select(self, choices: Choices, pairs: NDArray[np.intp]) -> "SelectedPairs":
        return SelectedPairs(self, choices, pairs)

    def _claim(self, ids: NDArray[np.integer]) -> NDArray[np.int32]:
        """The slots of these pair features, given out now to those that have none."""
        fresh = np.unique(ids[(ids >= 0) & (self.slots[ids] < 0)])
        self.slots[fresh] = np.arange(self.used, self.used + len(fresh))
        self.used += len(fresh)
        return self.slots[ids]


class SelectedPairs:
    """The pair layer, computed again for the few pairs that get a gradient."""

    def __init__(self, layer: PairLayer, choices: Choices, pairs: NDArray[np.intp]) -> None:
        self.anaphors = np.searchsorted(choices.starts, pairs, side="right") - 1
        """Each pair's row in ``choices.mentions``."""
        self._own = layer._claim(choices.pair_features(pairs))
        # Mentions recur among the pairs, so each side is summed, and scattered, once for each mention.
        self._sides = {}
        total = summed(layer.weights["pair"], self._own, layer.weights["pair_bias"])
        for name, ids, rows in (
            ("anaphor", choices.mentions, self.anaphors),
            ("antecedent", choices.antecedents, choices.candidates[pairs].astype(np.intp)),
        ):
            distinct, places = np.unique(rows, return_inverse=True)
            self._sides[name] = ids[distinct], places.astype(np.int32).reshape(-1, 1)
            layers.sum_rows(summed(layer.weights[name], self._sides[name][0]), self._sides[name][1], total)
        self._layer, self._padded = layer, layers.tanh(total)
        self.activations = self._padded[:, : layer.units]

    def backward(self, slopes: Floats) -> Gradient:
        inner = through_tanh(self._padded, self._layer.padded(slopes))
        gradient = {"pair": Rows(*layers.scatter_rows(self._own, inner)), "pair_bias": Rows.dense(inner.sum(axis=0))}
        for name, (ids, places) in self._sides.items():
            gradient[name] = Rows(*layers.scatter_rows(ids, layers.scatter_rows(places, inner)[1]))
        return gradient
