"""The entities built so far while mentions are read left to right, and what each looks like to the next mention."""

import numpy as np

from libc.math cimport log2f
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memmove

from corefkit_ext.table cimport Table, table_close, table_entry, table_get, table_open

cdef enum:
    SIZE, DEPTH, FIXED_ROWS


cdef class Entities:
    """An entity is named by its first mention. Mentions are added in order, and a new document empties the list.

    ``describe`` gives one row each for: the entity's size; its depth in the list, ``limit`` if retired;
    then for each row of ``wanted``, whether any member has that code in ``offered``;
    then for each row of ``pooled``, 0 if the members' codes are all unknown, 1 if they conflict with the mention's, 2
    if some agree and 3 if all do. Where the mention's own code is negative the value is -1.
    """

    cdef const int32_t[::1] document
    cdef const uint8_t[::1] is_name
    cdef const int32_t[:, ::1] wanted, offered, pooled
    cdef int32_t[::1] entity, size, latest, previous, depth, live
    cdef float[::1] patience
    cdef uint8_t[::1] named
    cdef uint64_t[:, ::1] pools
    cdef Table members
    cdef Py_ssize_t limit, count

    def __cinit__(self, document, is_name, wanted, offered, pooled, Py_ssize_t limit):
        self.document, self.is_name, self.limit = document, is_name, limit
        self.wanted, self.offered, self.pooled = wanted, offered, pooled
        mentions = len(document)
        self.entity, self.size, self.latest, self.previous, self.depth = np.zeros((5, mentions), np.int32)
        self.patience, self.named = np.zeros(mentions, np.float32), np.zeros(mentions, np.uint8)
        self.pools = np.zeros((mentions, len(pooled)), np.uint64)
        self.live = np.zeros(limit + 1, np.int32)  # most recently mentioned first
        table_open(&self.members, 10)

    def __dealloc__(self):
        table_close(&self.members)

    def candidates(self):
        """The latest mention of each live entity, ascending."""
        result = np.empty(self.count, np.int32)
        cdef int32_t[::1] out = result
        cdef Py_ssize_t k
        for k in range(self.count):
            out[self.count - 1 - k] = self.latest[self.live[k]]
        return result

    def mentions_of(self, Py_ssize_t mention):
        """Every mention so far of the entity that this one is in, ascending."""
        found = []
        mention = self.latest[self.entity[mention]]
        while mention >= 0:
            found.append(mention)
            mention = self.previous[mention]
        return found[::-1]

    def describe(self, Py_ssize_t mention, const int32_t[::1] candidates):
        """The rows described above, with a column for each candidate."""
        result = self.empty_description(candidates.shape[0])
        self.fill(mention, candidates, 0, candidates.shape[0], result)
        return result

    def replay(
        self, Py_ssize_t first, const int64_t[::1] starts, const int32_t[::1] candidates, const int32_t[::1] antecedents
    ):
        """Describe the runs of the mentions from ``first`` on, adding each mention by its known antecedent."""
        result = self.empty_description(candidates.shape[0])
        cdef int32_t[:, ::1] out = result
        cdef Py_ssize_t i
        with nogil:
            for i in range(starts.shape[0] - 1):
                self.fill(first + i, candidates, starts[i], starts[i + 1], out)
                self.join(first + i, antecedents[first + i])
        return result

    def add(self, Py_ssize_t mention, Py_ssize_t antecedent):
        """Put the next mention in its antecedent's entity, or with -1 in a new one."""
        self.join(mention, antecedent)

    cdef empty_description(self, Py_ssize_t pairs):
        return np.empty((FIXED_ROWS + self.wanted.shape[0] + self.pooled.shape[0], pairs), np.int32)

    cdef inline int64_t member_key(self, Py_ssize_t entity, Py_ssize_t row, int32_t code) noexcept nogil:
        return (<int64_t>entity * self.wanted.shape[0] + row) << 31 | code

    cdef void fill(
        self, Py_ssize_t mention, const int32_t[::1] candidates, Py_ssize_t first, Py_ssize_t last, int32_t[:, ::1] out
    ) noexcept nogil:
        cdef Py_ssize_t matches = self.wanted.shape[0], p, row, entity
        cdef int32_t code, value
        cdef uint64_t pool
        for p in range(first, last):
            entity = self.entity[candidates[p]]
            out[SIZE, p], out[DEPTH, p] = self.size[entity], self.depth[entity]
            for row in range(matches):
                code = self.wanted[row, mention]
                value = -1 if code < 0 else table_get(&self.members, self.member_key(entity, row, code))
                out[FIXED_ROWS + row, p] = value
            for row in range(self.pooled.shape[0]):
                code, pool = self.pooled[row, mention], self.pools[entity, row]
                value = -1 if code < 0 else (pool != 0) + ((pool & bit(code)) != 0) + (pool == bit(code))
                out[FIXED_ROWS + matches + row, p] = value

    cdef int join(self, Py_ssize_t mention, Py_ssize_t antecedent) except -1 nogil:
        cdef Py_ssize_t entity = mention if antecedent < 0 else self.entity[antecedent], row
        self.entity[mention] = entity
        self.previous[mention] = -1 if antecedent < 0 else self.latest[entity]
        self.latest[entity] = mention
        self.size[entity] += 1
        self.named[entity] |= self.is_name[mention]
        # Larger entities, and those with a name, wait longer before they are retired.
        self.patience[entity] = (1 + 2 * log2f(self.size[entity])) * (1 + 2 * self.named[entity])
        for row in range(self.offered.shape[0]):
            if self.offered[row, mention] >= 0:
                table_entry(&self.members, self.member_key(entity, row, self.offered[row, mention]))[0] = 1
        for row in range(self.pooled.shape[0]):
            if self.pooled[row, mention] >= 0:
                self.pools[entity, row] |= bit(self.pooled[row, mention])
        self.move_to_front(entity, antecedent >= 0 and self.depth[entity] < self.limit, mention)
        if mention + 1 < self.document.shape[0] and self.document[mention + 1] != self.document[mention]:
            self.count = 0
        return 0

    cdef void move_to_front(self, Py_ssize_t entity, bint is_live, Py_ssize_t now) noexcept nogil:
        cdef Py_ssize_t place = self.depth[entity] if is_live else self.count, k
        cdef float staleness, stalest = -1
        if not is_live and self.count == self.limit:
            for k in range(self.count):
                staleness = (now - self.latest[self.live[k]]) / self.patience[self.live[k]]
                if staleness > stalest:
                    stalest, place = staleness, k
            self.depth[self.live[place]] = self.limit
        elif not is_live:
            self.count += 1
        memmove(&self.live[1], &self.live[0], place * sizeof(int32_t))
        self.live[0] = entity
        for k in range(place + 1):
            self.depth[self.live[k]] = k


cdef inline uint64_t bit(int32_t code) noexcept nogil:
    return <uint64_t>1 << (code & 63)
