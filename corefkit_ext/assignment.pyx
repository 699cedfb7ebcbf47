"""Maximum-weight matching in a sparse bipartite graph, by shortest augmenting paths."""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int64_t


cdef struct Entry:
    double distance
    int64_t column
    bint taken


cdef inline bint _before(Entry a, Entry b) noexcept nogil:
    # Weights tie often, and a free column ends the search: visiting it first saves walking the whole component.
    return a.distance < b.distance or (a.distance == b.distance and a.taken < b.taken)


cdef class _Search:
    """Adds rows to the matching one at a time. Column ``columns + row`` stands for leaving that row unmatched."""

    cdef const int64_t[::1] starts, targets
    cdef const double[::1] weights
    cdef int64_t columns, queued, reached
    cdef int64_t[::1] column_of, row_of, came_from, visited
    cdef double[::1] row_price, column_price, distance
    cdef unsigned char[::1] settled
    cdef unsigned char[::1] heap_bytes
    cdef Entry* heap

    def __init__(self, starts, targets, weights, columns):
        rows = len(starts) - 1
        self.starts, self.targets, self.weights, self.columns = starts, targets, weights, columns
        self.column_of = np.full(rows, -1, np.int64)
        self.row_price = np.zeros(rows)
        self.row_of = np.full(columns + rows, -1, np.int64)
        self.came_from = np.empty(columns + rows, np.int64)
        self.visited = np.empty(columns + rows, np.int64)
        self.column_price = np.zeros(columns + rows)
        self.distance = np.full(columns + rows, np.inf)
        self.settled = np.zeros(columns + rows, np.uint8)
        # One search scans each row at most once, so it queues each edge at most once.
        self.heap_bytes = np.empty((len(targets) + rows + 1) * sizeof(Entry), np.uint8)
        self.heap = <Entry*>&self.heap_bytes[0]

    cdef void push(self, Entry entry) noexcept nogil:
        cdef int64_t slot = self.queued
        self.queued += 1
        while slot and _before(entry, self.heap[(slot - 1) // 2]):
            self.heap[slot] = self.heap[(slot - 1) // 2]
            slot = (slot - 1) // 2
        self.heap[slot] = entry

    cdef int64_t pop(self) noexcept nogil:
        cdef int64_t nearest = self.heap[0].column, slot = 0, child = 1
        self.queued -= 1
        cdef Entry last = self.heap[self.queued]
        while child < self.queued:
            if child + 1 < self.queued and _before(self.heap[child + 1], self.heap[child]):
                child += 1
            if not _before(self.heap[child], last):
                break
            self.heap[slot] = self.heap[child]
            slot, child = child, 2 * child + 1
        self.heap[slot] = last
        return nearest

    cdef void relax(self, int64_t row, int64_t column, double distance) noexcept nogil:
        distance -= self.row_price[row] + self.column_price[column]
        if self.settled[column] or distance >= self.distance[column]:
            return
        if self.distance[column] == INFINITY:
            self.visited[self.reached] = column
            self.reached += 1
        self.distance[column] = distance
        self.came_from[column] = row
        self.push(Entry(distance, column, self.row_of[column] >= 0))

    cdef int64_t nearest_free_column(self, int64_t row) noexcept nogil:
        cdef int64_t edge, column = -1
        cdef double so_far = 0
        self.queued = self.reached = 0
        while row >= 0:
            for edge in range(self.starts[row], self.starts[row + 1]):
                self.relax(row, self.targets[edge], so_far - self.weights[edge])
            self.relax(row, self.columns + row, so_far)
            column = self.pop()
            while self.settled[column]:
                column = self.pop()
            self.settled[column] = True
            so_far, row = self.distance[column], self.row_of[column]
        return column

    cdef void add(self, int64_t new_row) noexcept nogil:
        cdef int64_t free = self.nearest_free_column(new_row), column, row, position
        cdef double length = self.distance[free]
        self.row_price[new_row] += length
        for position in range(self.reached):
            column = self.visited[position]
            if self.settled[column] and column != free:
                self.row_price[self.row_of[column]] += length - self.distance[column]
                self.column_price[column] -= length - self.distance[column]
            self.distance[column], self.settled[column] = INFINITY, False
        while free >= 0:
            row = self.came_from[free]
            self.row_of[free] = row
            free, self.column_of[row] = self.column_of[row], free


def best_matching(rows, columns, weights):
    """The edges, by position, of the heaviest matching. Edge ``i`` joins ``rows[i]`` to ``columns[i]``.

    No two edges may join the same row and column.
    """
    rows, columns = np.asarray(rows, np.int64), np.asarray(columns, np.int64)
    weights = np.asarray(weights, np.float64)
    if rows.ndim != 1 or not rows.shape == columns.shape == weights.shape:
        raise ValueError("rows, columns and weights must be flat and of one length")
    if not len(rows):
        return np.empty(0, np.int64)
    if min(rows.min(), columns.min()) < 0 or not np.abs(weights).max() < 1e100:
        raise ValueError("rows and columns cannot be negative, and weights must be finite")
    order = np.argsort(rows, kind="stable")
    starts = np.concatenate(([0], np.cumsum(np.bincount(rows)))).astype(np.int64)
    cdef _Search search = _Search(starts, columns[order], weights[order], columns.max() + 1)
    cdef int64_t row
    with nogil:
        for row in range(search.column_of.shape[0]):
            search.add(row)
    return np.flatnonzero(np.asarray(search.column_of)[rows] == columns)
