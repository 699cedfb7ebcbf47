"""Sparse weight updates. ``moved`` gathers age * change, from which a learner recovers averaged weights."""

from libc.stdint cimport int64_t

from corefkit_ext.simd cimport loops


cdef check(const float[:, ::1] weights, const int64_t[::1] rows, const float[:, ::1] values):
    """Gradients may come from a user's scorer, so they are checked here."""
    if values.shape[0] != rows.shape[0] or values.shape[1] != weights.shape[1]:
        raise ValueError("a gradient needs one row of values, as wide as the weights, for each row that it names")
    cdef Py_ssize_t k
    for k in range(rows.shape[0]):
        if not 0 <= rows[k] < weights.shape[0]:
            raise IndexError(f"a gradient names row {rows[k]} of weights that have {weights.shape[0]}")


def adagrad(
    float[:, ::1] weights, float[:, ::1] squares, float[:, ::1] moved, const int64_t[::1] rows,
    const float[:, ::1] values, float rate, float l1, float age,
):
    """One composite mirror descent step on the named rows. ``moved`` may be None."""
    check(weights, rows, values)
    cdef Py_ssize_t k, row
    cdef bint averaging = moved is not None
    with nogil:
        for k in range(rows.shape[0]):
            row = rows[k]
            loops().adagrad(
                &weights[row, 0], &squares[row, 0], &moved[row, 0] if averaging else NULL, &values[k, 0],
                weights.shape[1], rate, l1, age,
            )


def descend(
    float[:, ::1] weights, float[:, ::1] moved, const int64_t[::1] rows, const float[:, ::1] values, float step,
    float age,
):
    """Move the named rows ``step`` against their gradient. ``moved`` may be None."""
    check(weights, rows, values)
    cdef Py_ssize_t k, j
    cdef bint averaging = moved is not None
    with nogil:
        for k in range(rows.shape[0]):
            for j in range(weights.shape[1]):
                weights[rows[k], j] -= step * values[k, j]
                if averaging:
                    moved[rows[k], j] -= age * step * values[k, j]
