"""Evaluates pair features for runs of candidates: counts their keys in training, and turns them into bundles of ids."""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from corefkit_ext.table cimport Table, table_close, table_entry, table_get, table_open
from corefkit_ext.terms cimport Run, Term

cdef enum:
    DENSE_KEYS = 1 << 16  # key spaces up to this size are looked up by index


cdef class Counts:
    """How often each key of one feature has been seen."""

    cdef Table table

    def __cinit__(self):
        table_open(&self.table, 8)

    def __dealloc__(self):
        table_close(&self.table)

    def at_least(self, int count):
        """The keys seen that often, ascending."""
        cdef Py_ssize_t places = <Py_ssize_t>1 << self.table.bits
        keys, counts = np.asarray(<int64_t[:places]>self.table.keys), np.asarray(<int32_t[:places]>self.table.values)
        return np.sort(keys[counts >= max(count, 1)]) - 1


cdef class Lookup:
    """One feature's vocabulary. Place 0 means no feature, place 1 a key that is not listed, place k + 2 ``keys[k]``.

    ``ids`` gives the feature id of each place, or -1. All keys are below ``space``.
    """

    cdef Table table
    cdef int32_t[::1] dense
    cdef bint is_dense
    cdef const int32_t[::1] ids

    def __cinit__(self, const int64_t[::1] keys, int64_t space, const int32_t[::1] ids):
        cdef Py_ssize_t k
        self.ids = ids
        self.is_dense = space <= DENSE_KEYS
        if self.is_dense:
            self.dense = np.ones(space + 1, np.int32)  # shifted by one, so that absent keys land on 0
            self.dense[0] = 0
            for k in range(keys.shape[0]):
                self.dense[keys[k] + 1] = k + 2
        else:
            table_open(&self.table, max(4, (3 * len(keys)).bit_length()))
            for k in range(keys.shape[0]):
                table_entry(&self.table, keys[k])[0] = k + 1

    def __dealloc__(self):
        table_close(&self.table)

    cdef void add_places(self, const int64_t* keys, Py_ssize_t count, int64_t stride, int64_t* joint) noexcept nogil:
        cdef const int32_t* dense
        cdef Py_ssize_t c
        if self.is_dense:
            dense = &self.dense[1]
            for c in range(count):
                joint[c] += stride * dense[max(keys[c], -1)]
        else:
            for c in range(count):
                if keys[c] >= 0:
                    joint[c] += stride * (1 + table_get(&self.table, keys[c]))


cdef struct Factor:
    PyObject* term
    int64_t stride


cdef class Program:
    """Pair features bound to one table of mentions. Each is a list of (term, stride), whose sum is its key.

    Runs are given as ``starts`` into ``candidates`` for the anaphors from ``first`` on. ``given`` has a row for each
    Given term and a column for each pair.
    """

    cdef list features
    cdef Factor* factors
    cdef int64_t[::1] factor_starts

    def __cinit__(self, list features):
        self.features = features  # owns the terms
        flat = [factor for feature in features for factor in feature]
        self.factor_starts = np.cumsum([0, *map(len, features)], dtype=np.int64)
        self.factors = <Factor*>calloc(len(flat) + 1, sizeof(Factor))
        if self.factors == NULL:
            raise MemoryError()
        cdef Term term
        for k, (term, stride) in enumerate(flat):
            self.factors[k] = Factor(<PyObject*>term, stride)

    def __dealloc__(self):
        free(self.factors)

    cdef bint evaluate(self, Py_ssize_t feature, const Run* run, int64_t* keys) noexcept nogil:
        """Fill in the key of each pair of the run, unless none has one."""
        cdef Py_ssize_t k, first = self.factor_starts[feature], last = self.factor_starts[feature + 1]
        for k in range(first, last):
            if (<Term>self.factors[k].term).skips(run.anaphor):
                return False
        memset(keys, 0, run.count * sizeof(int64_t))
        for k in range(first, last):
            (<Term>self.factors[k].term).add(run, self.factors[k].stride, keys)
        return True

    def count(
        self, Py_ssize_t feature, Counts counts not None, Py_ssize_t first, const int64_t[::1] starts,
        const int32_t[::1] candidates, const int32_t[:, ::1] given,
    ):
        """Add one feature's keys to ``counts``."""
        cdef int64_t[::1] keys = np.empty(longest_run(starts) + 1, np.int64)
        cdef Py_ssize_t i, c
        cdef int32_t* seen
        cdef Run run
        with nogil:
            for i in range(starts.shape[0] - 1):
                run = run_of(first, i, starts, candidates, given)
                if self.evaluate(feature, &run, &keys[0]):
                    for c in range(run.count):
                        if keys[c] >= 0:
                            seen = table_entry(&counts.table, keys[c])
                            seen[0] += seen[0] < 1 << 30

    def encode(
        self, Bundler bundler not None, Py_ssize_t first, const int64_t[::1] starts, const int32_t[::1] candidates,
        const int32_t[:, ::1] given,
    ):
        """Each pair's bundle in each of the bundler's groups, then the bundles as starts into a list of feature ids."""
        cdef Py_ssize_t groups = bundler.group_starts.shape[0] - 1, longest = longest_run(starts) + 1, i, g, k, c
        result = np.empty((candidates.shape[0], groups), np.int32)
        cdef int32_t[:, ::1] bundle_of = result
        cdef int64_t[:, ::1] scratch = np.empty((2, longest), np.int64)
        cdef int64_t* keys = &scratch[0, 0]
        cdef int64_t* joint = &scratch[1, 0]
        cdef int32_t* number
        cdef Run run
        cdef Table bundles
        table_open(&bundles, max(4, min(13, (groups * len(candidates)).bit_length())))
        try:
            with nogil:
                for i in range(starts.shape[0] - 1):
                    run = run_of(first, i, starts, candidates, given)
                    for g in range(groups):
                        memset(joint, 0, run.count * sizeof(int64_t))
                        for k in range(bundler.group_starts[g], bundler.group_starts[g + 1]):
                            if self.evaluate(bundler.members[k], &run, keys):
                                (<Lookup>bundler.lookups[k]).add_places(keys, run.count, bundler.strides[k], joint)
                        for c in range(run.count):
                            number = table_entry(&bundles, joint[c] * groups + g)
                            if number[0] == 0:
                                number[0] = bundles.size
                            bundle_of[starts[i] + c, g] = number[0] - 1
            return (result, *bundler.spell(&bundles))
        finally:
            table_close(&bundles)


cdef class Bundler:
    """Features sorted into groups. The places that one pair has in a group's vocabularies make one bundle.

    The product of a group's vocabulary sizes, times the number of groups, must stay below 2**62.
    """

    cdef list owned
    cdef PyObject** lookups
    cdef int64_t[::1] group_starts, members, strides

    def __cinit__(self, list lookups, list groups):
        members = [feature for group in groups for feature in group]
        self.owned = [<Lookup?>lookups[feature] for feature in members]
        self.members = np.array(members, np.int64)
        self.group_starts = np.cumsum([0, *map(len, groups)], dtype=np.int64)
        self.strides = np.ones(len(members), np.int64)
        self.lookups = <PyObject**>calloc(len(members) + 1, sizeof(PyObject*))
        if self.lookups == NULL:
            raise MemoryError()
        cdef Py_ssize_t g, k
        for g in range(len(groups)):
            for k in range(self.group_starts[g], self.group_starts[g + 1]):
                self.lookups[k] = <PyObject*>self.owned[k]
                if k > self.group_starts[g]:
                    self.strides[k] = self.strides[k - 1] * (<Lookup>self.lookups[k - 1]).ids.shape[0]

    def __dealloc__(self):
        free(self.lookups)

    cdef tuple spell(self, const Table* bundles):
        """List the feature ids of each bundle."""
        cdef Py_ssize_t groups = self.group_starts.shape[0] - 1, room = 0, filled = 0, place, b, g, k
        cdef int64_t[::1] keys = np.empty(bundles.size + 1, np.int64)
        cdef int64_t joint, size
        cdef int32_t id
        with nogil:
            for place in range(<Py_ssize_t>1 << bundles.bits):
                if bundles.keys[place]:
                    keys[bundles.values[place] - 1] = bundles.keys[place] - 1
                    g = (bundles.keys[place] - 1) % groups
                    room += self.group_starts[g + 1] - self.group_starts[g]
        starts_array, ids_array = np.zeros(bundles.size + 1, np.int32), np.empty(room, np.int32)
        cdef int32_t[::1] starts = starts_array, ids = ids_array
        with nogil:
            for b in range(bundles.size):
                joint, g = keys[b] // groups, keys[b] % groups
                for k in range(self.group_starts[g], self.group_starts[g + 1]):
                    size = (<Lookup>self.lookups[k]).ids.shape[0]
                    id = (<Lookup>self.lookups[k]).ids[joint % size]
                    joint //= size
                    if id >= 0:
                        ids[filled] = id
                        filled += 1
                starts[b + 1] = filled
        return starts_array, ids_array[:filled]


cdef Py_ssize_t longest_run(const int64_t[::1] starts) noexcept nogil:
    cdef Py_ssize_t longest = 0, i
    for i in range(starts.shape[0] - 1):
        longest = max(longest, starts[i + 1] - starts[i])
    return longest


cdef inline Run run_of(
    Py_ssize_t first, Py_ssize_t i, const int64_t[::1] starts, const int32_t[::1] candidates,
    const int32_t[:, ::1] given,
) noexcept nogil:
    return Run(first + i, &candidates[starts[i]], starts[i + 1] - starts[i], &given[0, starts[i]], given.shape[1])


def spell_pairs(
    const int32_t[:, ::1] bundle_of, const int32_t[::1] bundle_starts, const int32_t[::1] bundle_ids, Py_ssize_t width
):
    """The feature ids of each pair, padded to ``width`` with -1."""
    result = np.full((bundle_of.shape[0], width), -1, np.int32)
    cdef int32_t[:, ::1] out = result
    cdef Py_ssize_t p, g, k, filled
    with nogil:
        for p in range(bundle_of.shape[0]):
            filled = 0
            for g in range(bundle_of.shape[1]):
                for k in range(bundle_starts[bundle_of[p, g]], bundle_starts[bundle_of[p, g] + 1]):
                    out[p, filled] = bundle_ids[k]
                    filled += 1
    return result


def list_candidates(Py_ssize_t first, const int32_t[::1] window_start, const int32_t[:, ::1] far):
    """Runs for the anaphors from ``first`` on: the distinct far matches of each, then every mention in its window.

    Each row of ``far`` is ascending, and padded with -1.
    """
    cdef Py_ssize_t count = window_start.shape[0], room = far.shape[0] * far.shape[1], filled = 0, i, k
    for i in range(count):
        room += first + i - window_start[i]
    starts_array, candidates_array = np.zeros(count + 1, np.int64), np.empty(room, np.int32)
    cdef int64_t[::1] starts = starts_array
    cdef int32_t[::1] candidates = candidates_array
    with nogil:
        for i in range(count):
            for k in range(far.shape[1]):
                if far[i, k] >= 0 and (k == 0 or far[i, k] != far[i, k - 1]):
                    candidates[filled] = far[i, k]
                    filled += 1
            for k in range(window_start[i], first + i):
                candidates[filled] = k
                filled += 1
            starts[i + 1] = filled
    return starts_array, candidates_array[:filled]


def renumber(const int32_t[::1] candidates):
    """The distinct candidates, ascending, and each pair's place among them."""
    cdef Py_ssize_t p, k, distinct = 0
    cdef int32_t low = 0x7FFFFFFF, high = -1
    with nogil:
        for p in range(candidates.shape[0]):
            low, high = min(low, candidates[p]), max(high, candidates[p])
    span = high - low + 1 if high >= 0 else 0
    distinct_array, places_array = np.empty(min(span, len(candidates)), np.int32), np.empty(len(candidates), np.int32)
    cdef int32_t[::1] place_of = np.zeros(span, np.int32), mentions = distinct_array, places = places_array
    with nogil:
        for p in range(candidates.shape[0]):
            place_of[candidates[p] - low] = 1
        for k in range(place_of.shape[0]):
            if place_of[k]:
                place_of[k], mentions[distinct] = distinct, low + k
                distinct += 1
        for p in range(candidates.shape[0]):
            places[p] = place_of[candidates[p] - low]
    return distinct_array[:distinct], places_array
