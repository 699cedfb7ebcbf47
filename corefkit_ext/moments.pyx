"""The update of Adam, which keeps running means of each weight's gradient and of its square."""

from libc.math cimport sqrtf
from libc.stdint cimport int64_t


def adam(
    float[:, ::1] weights, float[:, ::1] means, float[:, ::1] squares, const int64_t[::1] rows,
    const float[:, ::1] values, float rate, float momentum, float memory, float shrink,
):
    """One step on the named rows, each of which is first multiplied by ``shrink``."""
    cdef Py_ssize_t k, j, width = weights.shape[1]
    if values.shape[0] != rows.shape[0] or values.shape[1] != width:
        raise ValueError("a gradient needs one row of values, as wide as the weights, for each row that it names")
    for k in range(rows.shape[0]):
        if not 0 <= rows[k] < weights.shape[0]:
            raise IndexError(f"a gradient names row {rows[k]} of weights that have {weights.shape[0]}")
    cdef float* weight
    cdef float* mean
    cdef float* square
    cdef const float* slope
    cdef float one = 1, tiny = 1e-12
    with nogil:
        for k in range(rows.shape[0]):
            weight, mean, square, slope = &weights[rows[k], 0], &means[rows[k], 0], &squares[rows[k], 0], &values[k, 0]
            for j in range(width):
                # Adding `tiny` keeps the means of a weight without gradient from decaying into slow subnormal numbers.
                mean[j] = momentum * mean[j] + (one - momentum) * slope[j] + tiny * tiny
                square[j] = memory * square[j] + (one - memory) * slope[j] * slope[j] + tiny
                weight[j] = shrink * weight[j] - rate * mean[j] / sqrtf(square[j])
