"""Random inputs in the layouts that the kernels take."""

from itertools import pairwise

import numpy as np

# Below, at and around one, two and four vectors of each instruction set, and the paper's size.
WIDTHS = [1, 3, 4, 7, 8, 15, 16, 17, 31, 33, 48, 64, 65, 100, 129, 700]


def floats(rng, *shape):
    return rng.normal(0, 0.5, shape).astype(np.float32)


def integers(rng, low, high, *shape):
    return rng.integers(low, high, shape, np.int32)


def starts_of(lengths, dtype=np.int64):
    return np.cumsum([0, *lengths], dtype=dtype)


def owners(starts):
    """The run that each item is in."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def runs(values, starts):
    return [values[first:last] for first, last in pairwise(starts)]


def earlier_mentions(rng, first, last):
    """Starts and candidates: a random, ascending part of the mentions before each."""
    lists = [np.flatnonzero(rng.random(mention) < 0.7) for mention in range(first, last)]
    return starts_of(map(len, lists)), np.concatenate([[], *lists]).astype(np.int32)


def row_sums(weights, ids):
    """For each row of ids, the sum of the rows that it names, in double precision."""
    return (weights.astype(np.float64)[ids] * (ids >= 0)[..., None]).sum(axis=-2)
