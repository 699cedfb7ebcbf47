"""Follows each mention's best option, and shares probability out among the entities that it could join."""

import numpy as np

from libc.math cimport INFINITY, expf
from libc.stdint cimport int32_t, int64_t, uint8_t

cdef enum:
    OPTIONS = 3


cdef class Clashes:
    """Pools what is known of each entity, to tell which ones a mention does not fit. It serves one decoder.

    A mention clashes with an entity if its ``referents`` share no bit with those common to the entity's mentions, or
    if the entity holds one of the mentions in its row of ``apart``, which is padded with -1.
    """

    cdef uint8_t[::1] referents
    cdef const int32_t[:, ::1] apart
    cdef float penalty

    def __init__(self, referents, const int32_t[:, ::1] apart, float penalty):
        self.referents, self.apart, self.penalty = np.array(referents, np.uint8), apart, penalty

    cdef inline float cost(self, Py_ssize_t mention, int32_t entity, const int32_t* entity_of) noexcept nogil:
        cdef Py_ssize_t k
        if not self.referents[mention] & self.referents[entity]:
            return self.penalty
        for k in range(self.apart.shape[1]):
            if self.apart[mention, k] >= 0 and entity_of[self.apart[mention, k]] == entity:
                return self.penalty
        return 0

    cdef inline void join(self, Py_ssize_t mention, int32_t entity) noexcept nogil:
        cdef uint8_t common = self.referents[mention] & self.referents[entity]
        # A link made in spite of a clash shows that one side was misjudged, so either reading stays open.
        self.referents[entity] = common if common else self.referents[mention] | self.referents[entity]


cdef class Decoder:
    """Takes the scores of a table's mentions in order, a block at a time.

    For each mention it keeps: ``options``, the best link into each of its three best entities, padded with -1;
    ``shares``, the softmax probability of all links into each of those, then of "new"; and ``linked``, whether the best
    link scored at least as high as "new". With ``clashes``, a link first loses their penalty if it clashes.
    """

    cdef readonly object options, shares, linked
    cdef int32_t[:, ::1] _options
    cdef float[:, ::1] _shares
    cdef uint8_t[::1] _linked
    cdef int32_t[::1] entity
    cdef float sharpness
    cdef Clashes clashes

    def __init__(self, Py_ssize_t mentions, float temperature, Clashes clashes=None):
        self.clashes = clashes
        self._options = self.options = np.full((mentions, OPTIONS), -1, np.int32)
        self._shares = self.shares = np.zeros((mentions, OPTIONS + 1), np.float32)
        self._linked = self.linked = np.zeros(mentions, np.uint8)
        self.entity = np.arange(mentions, dtype=np.int32)
        self.sharpness = 1 / temperature

    def decode(
        self, Py_ssize_t first, const int64_t[::1] starts, const int32_t[::1] candidates, const float[::1] link,
        const float[::1] new,
    ):
        """Decide the mentions from ``first`` on, and return the last one's antecedent, or -1."""
        cdef Py_ssize_t i, last = first + new.shape[0] - 1
        with nogil:
            for i in range(new.shape[0]):
                self.decide(first + i, &candidates[starts[i]], &link[starts[i]], starts[i + 1] - starts[i], new[i])
        return self._options[last, 0] if last >= first and self._linked[last] else -1

    cdef void decide(
        self, Py_ssize_t mention, const int32_t* candidates, const float* link, Py_ssize_t count, float new
    ) noexcept nogil:
        cdef int32_t* options = &self._options[mention, 0]
        cdef float* shares = &self._shares[mention, 0]
        cdef float[OPTIONS] best
        cdef Py_ssize_t c, k
        cdef float top, total, weight
        for k in range(OPTIONS):
            best[k] = -INFINITY
        for c in range(count):
            if link[c] > best[OPTIONS - 1]:
                self.rank(options, best, candidates[c], link[c] - self.cost(mention, candidates[c]))
        top = max(new, best[0])
        total = shares[OPTIONS] = expf((new - top) * self.sharpness)
        for c in range(count):
            weight = (link[c] - top) * self.sharpness
            if weight > -14:  # anything smaller is below a millionth
                weight = expf(weight - self.cost(mention, candidates[c]) * self.sharpness)
                total += weight
                for k in range(OPTIONS):
                    if options[k] >= 0 and self.entity[options[k]] == self.entity[candidates[c]]:
                        shares[k] += weight
        for k in range(OPTIONS + 1):
            shares[k] /= total
        if options[0] >= 0 and best[0] >= new:
            self._linked[mention] = True
            self.entity[mention] = self.entity[options[0]]
            if self.clashes is not None:
                self.clashes.join(mention, self.entity[mention])

    cdef inline float cost(self, Py_ssize_t mention, int32_t candidate) noexcept nogil:
        return 0 if self.clashes is None else self.clashes.cost(mention, self.entity[candidate], &self.entity[0])

    cdef inline void rank(self, int32_t* options, float* best, int32_t candidate, float score) noexcept nogil:
        """Put a link among the best, in place of its entity's earlier one or else of the last."""
        cdef Py_ssize_t k = 0
        while k < OPTIONS - 1 and options[k] >= 0 and self.entity[options[k]] != self.entity[candidate]:
            k += 1
        if score <= best[k]:
            return
        while k > 0 and score > best[k - 1]:
            options[k], best[k] = options[k - 1], best[k - 1]
            k -= 1
        options[k], best[k] = candidate, score


def follow_links(const int32_t[::1] antecedents):
    """The first mention of each mention's entity. An antecedent is an earlier mention, or -1."""
    result = np.empty(antecedents.shape[0], np.int32)
    cdef int32_t[::1] entity = result
    cdef Py_ssize_t i
    with nogil:
        for i in range(antecedents.shape[0]):
            entity[i] = i if antecedents[i] < 0 else entity[antecedents[i]]
    return result
