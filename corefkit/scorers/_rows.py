"""The sparse gradient that passes from a scorer to a learner."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray[np.float32]]
"""Contiguous two-dimensional float32 arrays, by name."""


class Rows(NamedTuple):
    """The gradient of one weight matrix: ``values[k]`` belongs to row ``rows[k]``, and no row is named twice."""

    rows: NDArray[np.int64]
    values: NDArray[np.float32]

    @classmethod
    def dense(cls, values: NDArray[np.floating]) -> "Rows":
        """The gradient of every row. A vector counts as one row."""
        matrix = np.ascontiguousarray(np.atleast_2d(values), np.float32)
        return cls(np.arange(len(matrix), dtype=np.int64), matrix)


Gradient = dict[str, Rows]
"""Gradients by the name of their weights; weights left out have none."""
