"""Sparse tanh layers, forward and backward. A feature id names a row of weights; a negative id is skipped."""

import numpy as np

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from corefkit_ext.simd cimport Loops, loops

cdef enum:
    MAX_ROWS = 64  # rows summed in one pass
    SIDE_BY_SIDE = 4  # few enough anaphors for their rows to stay in the first-level cache


cdef void add_named_rows(
    float* out, const float* weights, const int32_t* ids, Py_ssize_t count, Py_ssize_t width
) noexcept nogil:
    cdef const float* rows[MAX_ROWS]
    cdef int held = 0
    cdef Py_ssize_t k
    for k in range(count):
        if ids[k] >= 0:
            rows[held] = weights + ids[k] * width
            held += 1
            if held == MAX_ROWS:
                loops().add_rows(out, rows, held, width)
                held = 0
    loops().add_rows(out, rows, held, width)


def sum_rows(const float[:, ::1] weights, const int32_t[:, ::1] ids, float[:, ::1] out):
    """Add to each row of ``out`` the rows of ``weights`` that the same row of ``ids`` names."""
    if out.shape[0] != ids.shape[0] or out.shape[1] != weights.shape[1]:
        raise ValueError("out must have a row for each row of ids, as wide as the weights")
    cdef Py_ssize_t i
    with nogil:
        for i in range(ids.shape[0]):
            add_named_rows(&out[i, 0], &weights[0, 0], &ids[i, 0], ids.shape[1], out.shape[1])


def scatter_rows(const int32_t[:, ::1] ids, const float[:, ::1] slopes):
    """The gradient of ``sum_rows``: the distinct rows named, ascending, and the sum of the slopes that reach each."""
    if slopes.shape[0] != ids.shape[0]:
        raise ValueError("slopes must have a row for each row of ids")
    flat = np.asarray(ids).ravel()
    cdef int32_t[::1] position = np.zeros(flat.max(initial=-1) + 1, np.int32)
    cdef Py_ssize_t i, k, width = slopes.shape[1]
    with nogil:
        for i in range(ids.shape[0]):
            for k in range(ids.shape[1]):
                if ids[i, k] >= 0:
                    position[ids[i, k]] = 1
    rows = np.flatnonzero(np.asarray(position) > 0)
    np.asarray(position)[rows] = np.arange(len(rows), dtype=np.int32)
    values = np.zeros((len(rows), width), np.float32)
    cdef float[:, ::1] sums = values
    cdef const float* slope
    with nogil:
        for i in range(ids.shape[0]):
            slope = &slopes[i, 0]
            for k in range(ids.shape[1]):
                if ids[i, k] >= 0:
                    loops().add_rows(&sums[position[ids[i, k]], 0], &slope, 1, width)
    return rows, values


def tanh(values):
    """Replace a contiguous float32 array by its tanh, to within 5e-5, and return it."""
    if not values.flags.c_contiguous:
        raise ValueError("values must be contiguous")
    cdef float[::1] flat = values.reshape(-1)
    with nogil:
        loops().tanh(&flat[0], flat.shape[0])
    return values


def offset_scores(
    const float[:, ::1] rows, const float[:, ::1] offsets, const int64_t[::1] starts, const float[::1] output,
    float[::1] out,
):
    """``out[p] = output . tanh(rows[p] + offsets[i])``, where ``starts`` gives each i its run of rows."""
    cdef const float* pair[2]
    cdef Py_ssize_t i, p
    with nogil:
        for i in range(offsets.shape[0]):
            pair[0] = &offsets[i, 0]
            for p in range(starts[i] - starts[0], starts[i + 1] - starts[0]):
                pair[1] = &rows[p, 0]
                out[p] = loops().score(pair, 2, &output[0], output.shape[0])


cdef class PairLayer:
    """A factorised tanh layer over pairs: anaphor row + antecedent row + one row for each of the pair's bundles.

    A bundle is a list of feature ids that many pairs share, so its rows are summed once, here. Several threads may
    call the methods at once, for different anaphors.
    """

    cdef const float[:, ::1] anaphors, antecedents, weights
    cdef const int64_t[::1] starts
    cdef const int32_t[::1] candidates
    cdef const int32_t[:, ::1] bundle_of
    cdef float[:, ::1] sums
    cdef size_t[::1] bundle_rows

    def __init__(
        self, const float[:, ::1] anaphors, const float[:, ::1] antecedents, const float[:, ::1] weights,
        const int64_t[::1] starts, const int32_t[::1] candidates, const int32_t[:, ::1] bundle_of,
        const int32_t[::1] bundle_starts, const int32_t[::1] bundle_ids,
    ):
        if bundle_of.shape[1] > MAX_ROWS - 2:
            raise ValueError(f"a pair may have at most {MAX_ROWS - 2} bundles")
        self.anaphors, self.antecedents, self.weights = anaphors, antecedents, weights
        self.starts, self.candidates, self.bundle_of = starts, candidates, bundle_of
        self.sum_bundles(bundle_starts, bundle_ids)

    cdef sum_bundles(self, const int32_t[::1] starts, const int32_t[::1] ids):
        """Point each bundle at its row: none, one of the weights themselves, or a sum."""
        cdef Py_ssize_t count = starts.shape[0] - 1, width = self.weights.shape[1], summed = 0, b, k, live
        cdef const float* only = NULL
        self.bundle_rows = np.zeros(count, np.uintp)
        with nogil:
            for b in range(count):
                live = 0
                for k in range(starts[b], starts[b + 1]):
                    if ids[k] >= 0:
                        live += 1
                        only = &self.weights[ids[k], 0]
                self.bundle_rows[b] = <size_t>only if live == 1 else live > 1
                summed += live > 1
        self.sums = aligned_matrix(np.empty, summed, width)
        summed = 0
        with nogil:
            for b in range(count):
                if self.bundle_rows[b] == 1:
                    memset(&self.sums[summed, 0], 0, width * sizeof(float))
                    add_named_rows(
                        &self.sums[summed, 0], &self.weights[0, 0], &ids[starts[b]], starts[b + 1] - starts[b], width
                    )
                    self.bundle_rows[b] = <size_t>&self.sums[summed, 0]
                    summed += 1

    cdef inline int gather(self, const float** rows, Py_ssize_t anaphor, Py_ssize_t pair) noexcept nogil:
        cdef int count = 2
        cdef Py_ssize_t g
        rows[0] = &self.anaphors[anaphor, 0]
        rows[1] = &self.antecedents[self.candidates[pair], 0]
        for g in range(self.bundle_of.shape[1]):
            rows[count] = <const float*>self.bundle_rows[self.bundle_of[pair, g]]
            count += rows[count] != NULL
        return count

    def scores(self, const int64_t[::1] anaphors, const float[::1] output, float[::1] out):
        """Write ``output . activations`` for each pair of these anaphors at the pair's own place in ``out``."""
        cdef const float* rows[MAX_ROWS]
        cdef Py_ssize_t first = 0, last, longest, place, i, k, p
        cdef int count
        cdef const Loops* chosen = loops()
        with nogil:
            # A few anaphors go down their candidates side by side, so a candidate's rows are fetched once for them all.
            while first < anaphors.shape[0]:
                last, longest = min(first + SIDE_BY_SIDE, anaphors.shape[0]), 0
                for k in range(first, last):
                    longest = max(longest, self.starts[anaphors[k] + 1] - self.starts[anaphors[k]])
                for place in range(longest):
                    for k in range(first, last):
                        i = anaphors[k]
                        p = self.starts[i] + place
                        if p < self.starts[i + 1]:
                            count = self.gather(rows, i, p)
                            out[p] = chosen.score(rows, count, &output[0], output.shape[0])
                first = last

    def activations(self, Py_ssize_t first, Py_ssize_t last):
        """The layer's output for each pair of these anaphors."""
        cdef Py_ssize_t offset = self.starts[first], width = self.weights.shape[1], i, p
        result = np.empty((self.starts[last] - offset, width), np.float32)
        cdef float[:, ::1] out = result
        cdef const float* rows[MAX_ROWS]
        cdef int count
        with nogil:
            for i in range(first, last):
                for p in range(self.starts[i], self.starts[i + 1]):
                    count = self.gather(rows, i, p)
                    memcpy(&out[p - offset, 0], rows[0], width * sizeof(float))
                    loops().add_rows(&out[p - offset, 0], rows + 1, count - 1, width)
                    loops().tanh(&out[p - offset, 0], width)
        return result


def aligned_zeros(Py_ssize_t rows, Py_ssize_t width):
    """A float32 matrix that starts on a cache line, so that no vector load straddles two if the width allows."""
    return aligned_matrix(np.zeros, rows, width)


cdef aligned_matrix(allocate, Py_ssize_t rows, Py_ssize_t width):
    spare = allocate(rows * width + 16, np.float32)
    cdef float[::1] view = spare
    cdef Py_ssize_t skip = (-<size_t>&view[0] & 63) // 4
    return spare[skip:skip + rows * width].reshape(rows, width)
