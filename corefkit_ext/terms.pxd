from libc.stdint cimport int32_t, int64_t

# Added to a key by a term that has no value. Keys stay below 2**56, so any such key is negative.
cdef extern from *:
    const int64_t ABSENT "(-((int64_t)1 << 58))"

cdef struct Run:  # one anaphor and its candidates
    Py_ssize_t anaphor
    const int32_t* candidates
    Py_ssize_t count
    const int32_t* given  # the first row of values computed elsewhere, at this run's first pair
    Py_ssize_t given_stride


cdef class Term:
    cdef bint skips(self, Py_ssize_t anaphor) noexcept nogil
    cdef void add(self, const Run* run, int64_t stride, int64_t* keys) noexcept nogil
