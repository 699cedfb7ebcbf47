"""The terms that pair features are products of. Each gives a pair a small whole number, or no value.

Columns have one code for each mention, negative for none. A term adds ``value * stride`` to the key of every
candidate of one anaphor, so the choice between terms is made once for each run and not once for each pair.
"""

import numpy as np

from libc.stdint cimport uint32_t, uint64_t


cdef class Term:
    cdef bint skips(self, Py_ssize_t anaphor) noexcept nogil:
        """Whether no pair of this anaphor has a value."""
        return False

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        pass


cdef class ColumnTerm(Term):
    """A term over one column of the anaphor and one of the antecedent."""

    cdef const int32_t[::1] mine, theirs

    def __init__(self, mine, theirs):
        self.mine, self.theirs = mine, theirs

    cdef bint skips(self, Py_ssize_t anaphor) noexcept nogil:
        return self.mine[anaphor] < 0


cdef class OfAnaphor(ColumnTerm):
    def __init__(self, codes):
        super().__init__(codes, codes)

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef int64_t value = self.mine[run.anaphor] * stride
        cdef Py_ssize_t c
        if value:
            for c in range(run.count):
                keys[c] += value


cdef class OfAntecedent(Term):
    cdef const int32_t[::1] theirs

    def __init__(self, codes):
        self.theirs = codes

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        add_codes(&self.theirs[0], run.candidates, run.count, stride, keys)


cdef inline void add_codes(
    const int32_t* codes, const int32_t* candidates, Py_ssize_t count, int64_t stride, int64_t* keys
) noexcept nogil:
    cdef Py_ssize_t c
    cdef int64_t code
    for c in range(count):
        code = codes[candidates[c]]
        keys[c] += unless_absent(code * stride, code)


cdef inline int64_t unless_absent(int64_t value, int64_t code) noexcept nogil:
    """``value``, or ABSENT if ``code`` is negative, without a branch that would be mispredicted."""
    cdef int64_t missing = -<int64_t>(code < 0)
    return (value & ~missing) | (ABSENT & missing)


cdef class Same(ColumnTerm):
    """1 if the codes are equal, else 0."""

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef const int32_t* theirs = &self.theirs[0]
        cdef const int32_t* candidates = run.candidates
        cdef int32_t mine = self.mine[run.anaphor], code
        cdef Py_ssize_t c, count = run.count
        for c in range(count):
            code = theirs[candidates[c]]
            keys[c] += unless_absent(stride & -<int64_t>(code == mine), code)


cdef class MatchRank(ColumnTerm):
    """0 if the codes differ; else 1 for the closest match, 2 for the next and so on, up to ``cap``."""

    cdef const int32_t[::1] occurrence
    cdef int cap

    def __init__(self, codes, occurrence, cap):
        super().__init__(codes, codes)
        self.occurrence, self.cap = occurrence, cap

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef int32_t mine = self.mine[run.anaphor], j
        cdef Py_ssize_t c
        for c in range(run.count):
            j = run.candidates[c]
            if self.theirs[j] == mine:
                keys[c] += stride * max(1, min(self.cap, self.occurrence[run.anaphor] - self.occurrence[j]))


cdef class Distance(ColumnTerm):
    """``bins[d]`` for the absolute difference d of two positions; the last bin holds all larger ones."""

    cdef const int32_t[::1] bins

    def __init__(self, positions, bins):
        super().__init__(positions, positions)
        self.bins = bins

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef const int32_t* theirs = &self.theirs[0]
        cdef const int32_t* bins = &self.bins[0]
        cdef const int32_t* candidates = run.candidates
        cdef int64_t mine = self.mine[run.anaphor], last = self.bins.shape[0] - 1, position, gap
        cdef Py_ssize_t c, count = run.count
        for c in range(count):
            position = theirs[candidates[c]]
            gap = max(mine - position, position - mine)
            keys[c] += unless_absent(stride * bins[min(gap, last)], position)


cdef class Nested(Term):
    """1 if either span lies within the other, else 0."""

    cdef const int32_t[::1] start, end

    def __init__(self, start, end):
        self.start, self.end = start, end

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef int64_t start = self.start[run.anaphor], end = self.end[run.anaphor]
        cdef Py_ssize_t c, j
        for c in range(run.count):
            j = run.candidates[c]
            keys[c] += stride & -<int64_t>((self.start[j] - start) * (self.end[j] - end) <= 0)


cdef class Given(Term):
    """One row of the values that were computed elsewhere for each pair."""

    cdef Py_ssize_t row

    def __init__(self, row):
        self.row = row

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef const int32_t* values = run.given + self.row * run.given_stride
        cdef Py_ssize_t c
        for c in range(run.count):
            keys[c] += unless_absent(values[c] * stride, values[c])


cdef inline uint64_t bit_of(uint64_t item) noexcept nogil:
    return <uint64_t>1 << ((item * 0x9E3779B97F4A7C15ULL) >> 58)


cdef class Sequences:
    """Runs of one array of items, each with a 64-bit summary that rules most comparisons out at once."""

    cdef const uint32_t[::1] items
    cdef const int64_t[::1] start, end
    cdef uint64_t[::1] summary

    def __init__(self, items, start, end, bint ordered):
        self.items, self.start, self.end = items, start, end
        self.summary = np.zeros(len(start), np.uint64)
        cdef Py_ssize_t s, k
        with nogil:
            for s in range(self.start.shape[0]):
                for k in range(self.start[s], self.end[s]):
                    self.summary[s] |= bit_of(self.items[k])
                    if ordered and k > self.start[s]:
                        self.summary[s] |= bit_of(<uint64_t>self.items[k - 1] << 32 | self.items[k])

    cdef bint holds(self, Py_ssize_t outer, Py_ssize_t inner) noexcept nogil:
        """Whether one run occurs, in order, inside another."""
        cdef const uint32_t* wanted = &self.items[self.start[inner]]
        cdef Py_ssize_t length = self.end[inner] - self.start[inner], at, k
        for at in range(self.start[outer], self.end[outer] - length + 1):
            k = 0
            while k < length and self.items[at + k] == wanted[k]:
                k += 1
            if k == length:
                return True
        return False

    cdef Py_ssize_t shared(self, Py_ssize_t these, Py_ssize_t among) noexcept nogil:
        """How many items of one run occur in another."""
        cdef Py_ssize_t found = 0, a, b
        for a in range(self.start[these], self.end[these]):
            for b in range(self.start[among], self.end[among]):
                if self.items[a] == self.items[b]:
                    found += 1
                    break
        return found


cdef class Contains(ColumnTerm):
    """1 if the anaphor's string contains the antecedent's, or with ``reverse`` is contained in it; else 0."""

    cdef Sequences strings
    cdef bint reverse

    def __init__(self, mine, theirs, Sequences strings not None, bint reverse):
        super().__init__(mine, theirs)
        self.strings, self.reverse = strings, reverse

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef const uint64_t* summary = &self.strings.summary[0]
        cdef Py_ssize_t mine = self.mine[run.anaphor], theirs, outer, inner, c
        for c in range(run.count):
            theirs = self.theirs[run.candidates[c]]
            outer, inner = (theirs, mine) if self.reverse else (mine, theirs)
            if theirs < 0:
                keys[c] += ABSENT
            elif (summary[inner] & ~summary[outer]) == 0 and self.strings.holds(outer, inner):
                keys[c] += stride


cdef class Overlap(Term):
    """How two mentions' sets relate: 0 disjoint, 1 crossing, 2 the anaphor's within, 3 the antecedent's, 4 equal.

    An empty set on the anaphor's side gives no value.
    """

    cdef Sequences sets

    def __init__(self, Sequences sets not None):
        self.sets = sets

    cdef bint skips(self, Py_ssize_t anaphor) noexcept nogil:
        return self.sets.summary[anaphor] == 0

    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil:
        cdef const uint64_t* summary = &self.sets.summary[0]
        cdef Py_ssize_t i = run.anaphor, j, c, found
        for c in range(run.count):
            j = run.candidates[c]
            if summary[i] & summary[j]:
                found = self.sets.shared(i, j)
                if found:
                    keys[c] += stride * (
                        1 + (found == self.sets.end[i] - self.sets.start[i])
                        + 2 * (self.sets.shared(j, i) == self.sets.end[j] - self.sets.start[j])
                    )
