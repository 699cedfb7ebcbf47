"""Dense layers over tokens: affine maps, LSTMs, and pointers from one token to another.

Products are not given to BLAS. Each row of inputs, and each matrix, is rounded to within 1/4,000 of its largest value
and multiplied as 16-bit integers. That is twice as fast, and since the sums are exact, a sentence comes out the same,
bit for bit, in any batch. Widths are multiples of 16.
"""

import numpy as np

from corefkit_ext import simd

from libc.math cimport expf
from libc.stdint cimport int16_t, int32_t
from libc.string cimport memcpy, memset


cdef extern from "dense.h":
    enum: GROUP, MAX_DEPTH
    ctypedef struct DenseLoops:
        float (*quantise)(int16_t*, const float*, Py_ssize_t) noexcept nogil
        void (*multiply)(float**, const float**, int, const int16_t*, float, Py_ssize_t, Py_ssize_t) noexcept nogil
        void (*open_gates)(float*, const float*, float*, Py_ssize_t) noexcept nogil
        void (*gate_slopes)(float*, const float*, const float*, const float*, float*, Py_ssize_t) noexcept nogil
        void (*match)(float*, const float*, const float*, const float*, int, Py_ssize_t) noexcept nogil
        void (*add_scaled)(float*, const float*, float, Py_ssize_t) noexcept nogil
    const DenseLoops* find_dense_loops(const char* name)

cdef enum:
    MAX_CHOICES = 256

cdef const DenseLoops* loops


def use(str name):
    """Run these kernels on one of the instruction sets of ``simd.available()`` from now on."""
    global loops
    if name not in simd.available():
        raise ValueError(f"this processor cannot run {name!r}")
    loops = find_dense_loops(name.encode())


use(simd.available().pop())


cdef aligned(Py_ssize_t rows, Py_ssize_t width):
    """An unfilled matrix whose rows start on cache lines."""
    if width % 16:
        raise ValueError("widths must be multiples of 16")
    spare = np.empty(rows * width + 16, np.float32)
    cdef float[::1] view = spare
    cdef Py_ssize_t skip = (-<size_t>&view[0] & 63) // 4
    return spare[skip:skip + rows * width].reshape(rows, width)


cdef class Matrix:
    """Weights and a bias, copied into the form in which they are multiplied."""

    cdef int16_t[:, ::1] levels
    cdef const float[::1] bias
    cdef float unit
    cdef readonly Py_ssize_t depth, width

    def __init__(self, weights, bias=None):
        cdef const float[:, ::1] values = np.ascontiguousarray(weights)
        self.depth, self.width = values.shape[0], values.shape[1]
        self.bias = np.zeros(self.width, np.float32) if bias is None else bias.copy()
        if self.depth % 2 or not 0 < self.depth <= MAX_DEPTH or self.bias.shape[0] != self.width:
            raise ValueError(f"weights need an even number of rows, at most {MAX_DEPTH}, and a bias for each column")
        cdef int16_t[:, ::1] plain = np.empty((self.depth, self.width), np.int16)
        self.levels = aligned(self.depth // 2, self.width).view(np.int16)
        cdef Py_ssize_t k, j
        cdef int16_t* paired
        cdef const int16_t* row
        with nogil:
            self.unit = loops.quantise(&plain[0, 0], &values[0, 0], self.depth * self.width)
            for k in range(self.depth // 2):
                paired, row = &self.levels[k, 0], &plain[2 * k, 0]
                for j in range(self.width):
                    paired[2 * j], paired[2 * j + 1] = row[j], row[self.width + j]

    cdef void add_products(self, float** out, const float** inputs, int rows) noexcept nogil:
        loops.multiply(out, inputs, rows, &self.levels[0, 0], self.unit, self.depth, self.width)

    cdef void set_products(self, float** out, const float** inputs, int rows) noexcept nogil:
        cdef int r
        for r in range(rows):
            memcpy(out[r], &self.bias[0], self.width * sizeof(float))
        self.add_products(out, inputs, rows)

    def apply(self, const float[:, ::1] inputs):
        """``inputs @ weights + bias``."""
        if inputs.shape[1] != self.depth:
            raise ValueError("the weights need a row for each input")
        result = aligned(inputs.shape[0], self.width)
        cdef float[:, ::1] out = result
        cdef const float* sources[GROUP]
        cdef float* targets[GROUP]
        cdef Py_ssize_t first = 0, rows, r
        with nogil:
            while first < inputs.shape[0]:
                rows = min(<Py_ssize_t>GROUP, inputs.shape[0] - first)
                for r in range(rows):
                    sources[r], targets[r] = &inputs[first + r, 0], &out[first + r, 0]
                self.set_products(targets, sources, rows)
                first += rows
        return result


cdef class Recurrence:
    """An LSTM's passes, in one direction, over sentences that stand end to end. ``bounds`` is where they meet.

    Sentences of like length go through together, so that each weight is loaded once for several of them.
    """

    cdef const int32_t[::1] firsts, lengths
    cdef int step
    cdef Py_ssize_t tokens

    def __init__(self, bounds, bint backwards):
        lengths = np.diff(bounds)
        if bounds[0] != 0 or (lengths <= 0).any():
            raise ValueError("bounds must rise from 0")
        order = np.argsort(-lengths, kind="stable")
        self.firsts = (bounds[1:] - 1 if backwards else bounds[:len(lengths)])[order].astype(np.int32)
        self.lengths = lengths[order].astype(np.int32)
        self.step = -1 if backwards else 1
        self.tokens = bounds[len(lengths)]

    cdef inline int running(self, Py_ssize_t group, int time) noexcept nogil:
        """How many sentences of the group that begins at ``group`` are longer than ``time``."""
        cdef int rows = 0
        while rows < GROUP and group + rows < self.lengths.shape[0] and self.lengths[group + rows] > time:
            rows += 1
        return rows

    def forward(
        self, const float[:, ::1] inputs, Matrix entering not None, Matrix recurrent not None, float[:, :] out,
        bint remember,
    ):
        """Fill ``out``. With ``remember``, return every token's gates and cell, which ``backward`` needs."""
        cdef Py_ssize_t width = out.shape[1], group = 0, token
        if (entering.depth, entering.width, recurrent.depth, recurrent.width) != (
            inputs.shape[1], 4 * width, width, 4 * width
        ):
            raise ValueError("the weights do not fit the inputs and the output")
        if not inputs.shape[0] == out.shape[0] == self.tokens or out.strides[1] != sizeof(float):
            raise ValueError("the inputs and the output need a contiguous row for each token")
        memory = aligned(self.tokens if remember else GROUP, 5 * width)
        cdef float[:, ::1] states = memory
        cdef const float[::1] zeros = np.zeros(width, np.float32)
        cdef const float* sources[GROUP]
        cdef const float* outputs[GROUP]
        cdef const float* cells[GROUP]
        cdef float* sums[GROUP]
        cdef int time, rows, r
        with nogil:
            while group < self.lengths.shape[0]:
                for time in range(self.lengths[group]):
                    rows = self.running(group, time)
                    for r in range(rows):
                        token = self.firsts[group + r] + time * self.step
                        sources[r], sums[r] = &inputs[token, 0], &states[token if remember else r, 0]
                    entering.set_products(sums, sources, rows)
                    if time:
                        recurrent.add_products(sums, outputs, rows)
                    for r in range(rows):
                        token = self.firsts[group + r] + time * self.step
                        loops.open_gates(sums[r], cells[r] if time else &zeros[0], &out[token, 0], width)
                        outputs[r], cells[r] = &out[token, 0], sums[r] + 4 * width
                group += GROUP
        return memory if remember else None

    def backward(self, const float[:, ::1] states, Matrix transposed not None, float[:, ::1] out_slopes):
        """The slopes of the gates' sums, from the recurrent weights ``transposed``. It uses ``out_slopes`` up."""
        cdef Py_ssize_t width = out_slopes.shape[1], group = 0, token
        if (states.shape[1], transposed.depth, transposed.width) != (5 * width, 4 * width, width):
            raise ValueError("the states and weights do not fit the slopes")
        if not states.shape[0] == out_slopes.shape[0] == self.tokens:
            raise ValueError("the states and slopes need a row for each token")
        result = aligned(self.tokens, 4 * width)
        cdef float[:, ::1] slopes = result, carries = aligned(GROUP, width)
        cdef const float[::1] zeros = np.zeros(width, np.float32)
        cdef const float* sources[GROUP]
        cdef float* earlier[GROUP]
        cdef int time, rows, r
        with nogil:
            while group < self.lengths.shape[0]:
                memset(&carries[0, 0], 0, GROUP * width * sizeof(float))
                for time in reversed(range(self.lengths[group])):
                    rows = self.running(group, time)
                    for r in range(rows):
                        token = self.firsts[group + r] + time * self.step
                        loops.gate_slopes(
                            &slopes[token, 0], &states[token, 0],
                            &states[token - self.step, 4 * width] if time else &zeros[0],
                            &out_slopes[token, 0], &carries[r, 0], width,
                        )
                        if time:
                            sources[r], earlier[r] = &slopes[token, 0], &out_slopes[token - self.step, 0]
                    if time:
                        transposed.add_products(earlier, sources, rows)
                group += GROUP
        return result


cdef class Pointers:
    """For each query, a softmax over the tokens from ``lows`` up to ``highs``.

    Token ``j`` scores ``query . (keys[j] + distances[j - anchor])``, where the query's anchor is the token that the
    first row of ``distances`` would stand for.
    """

    cdef const float[:, ::1] queries, keys, distances
    cdef const int32_t[::1] anchors, lows, highs

    def __init__(
        self, const float[:, ::1] queries, const float[:, ::1] keys, const float[:, ::1] distances,
        const int32_t[::1] anchors, const int32_t[::1] lows, const int32_t[::1] highs,
    ):
        if not queries.shape[1] == keys.shape[1] == distances.shape[1] or keys.shape[1] % 16:
            raise ValueError("queries, keys and distances must share a width that is a multiple of 16")
        if not queries.shape[0] == anchors.shape[0] == lows.shape[0] == highs.shape[0]:
            raise ValueError("each query needs an anchor and a range")
        cdef Py_ssize_t i, reach = min(distances.shape[0], <Py_ssize_t>MAX_CHOICES)
        for i in range(lows.shape[0]):
            if not max(0, anchors[i]) <= lows[i] < highs[i] <= min(keys.shape[0], anchors[i] + reach):
                raise ValueError("a range is empty, or outside the keys or the distances")
        self.queries, self.keys, self.distances = queries, keys, distances
        self.anchors, self.lows, self.highs = anchors, lows, highs

    cdef int softmax(self, Py_ssize_t i, float* chances) noexcept nogil:
        cdef int low = self.lows[i], count = self.highs[i] - low, j
        loops.match(
            chances, &self.queries[i, 0], &self.keys[low, 0], &self.distances[low - self.anchors[i], 0], count,
            self.keys.shape[1],
        )
        cdef float top = chances[0], total = 0
        for j in range(count):
            top = max(top, chances[j])
        for j in range(count):
            chances[j] = expf(chances[j] - top) if chances[j] > top - 12 else 0
            total += chances[j]
        for j in range(count):
            chances[j] /= total
        return count

    def best(self, int count):
        """Each query's ``count`` likeliest tokens, and their probabilities; zero where it has no more."""
        result = np.empty((self.lows.shape[0], count), np.int32), np.empty((self.lows.shape[0], count), np.float32)
        cdef int32_t[:, ::1] tokens = result[0]
        cdef float[:, ::1] probabilities = result[1]
        cdef float chances[MAX_CHOICES]
        cdef Py_ssize_t i
        cdef int choices, rank, j, top
        with nogil:
            for i in range(self.lows.shape[0]):
                choices = self.softmax(i, chances)
                for rank in range(count):
                    top = 0
                    for j in range(1, choices):
                        if chances[j] > chances[top]:
                            top = j
                    tokens[i, rank], probabilities[i, rank] = self.lows[i] + top, chances[top]
                    chances[top] = 0
        return result

    def probabilities(self, const int32_t[::1] targets):
        """The probability of each query's target; zero if that is out of its range."""
        self.check(targets)
        result = np.zeros(targets.shape[0], np.float32)
        cdef float[::1] out = result
        cdef float chances[MAX_CHOICES]
        cdef Py_ssize_t i
        with nogil:
            for i in range(targets.shape[0]):
                if self.lows[i] <= targets[i] < self.highs[i]:
                    self.softmax(i, chances)
                    out[i] = chances[targets[i] - self.lows[i]]
        return result

    def slopes(self, const int32_t[::1] targets):
        """The gradient of the targets' log loss for the queries, keys and distances. Those out of range have none."""
        self.check(targets)
        result = np.zeros_like(self.queries), np.zeros_like(self.keys), np.zeros_like(self.distances)
        cdef float[:, ::1] queries = result[0], keys = result[1], distances = result[2]
        cdef float chances[MAX_CHOICES]
        cdef Py_ssize_t i, token, distance, width = keys.shape[1]
        cdef int count, j
        with nogil:
            for i in range(targets.shape[0]):
                if not self.lows[i] <= targets[i] < self.highs[i]:
                    continue
                count = self.softmax(i, chances)
                chances[targets[i] - self.lows[i]] -= 1
                for j in range(count):
                    if chances[j] != 0:
                        token = self.lows[i] + j
                        distance = token - self.anchors[i]
                        loops.add_scaled(&queries[i, 0], &self.keys[token, 0], chances[j], width)
                        loops.add_scaled(&queries[i, 0], &self.distances[distance, 0], chances[j], width)
                        loops.add_scaled(&keys[token, 0], &self.queries[i, 0], chances[j], width)
                        loops.add_scaled(&distances[distance, 0], &self.queries[i, 0], chances[j], width)
        return result

    cdef check(self, const int32_t[::1] targets):
        if targets.shape[0] != self.lows.shape[0]:
            raise ValueError("each query needs a target")
