"""Small operations on columns of integer codes, where -1 means no value.

These keep the GIL: each takes microseconds, less than it costs to get the GIL back from a busy thread. Users' own
detectors build columns too, so codes and rows are checked here.
"""

import numpy as np

from cpython.dict cimport PyDict_GetItemWithError
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint8_t

ctypedef fused index_t:
    int32_t
    int64_t


def intern(list items):
    """A code for each item, and the distinct items in order of appearance. None has no code."""
    result = np.empty(len(items), np.int32)
    cdef int32_t[::1] codes = result
    cdef dict code_of = {None: -1}
    cdef list values = []
    cdef PyObject* known
    cdef Py_ssize_t k
    for k in range(codes.shape[0]):
        item = items[k]
        known = PyDict_GetItemWithError(code_of, item)
        if known == NULL:
            code_of[item] = codes[k] = len(values)
            values.append(item)
        else:
            codes[k] = <object>known
    return result, values


def take(const int32_t[::1] codes, const index_t[::1] rows):
    """``codes[rows]``, with -1 for a negative row."""
    result = np.empty(rows.shape[0], np.int32)
    cdef int32_t[::1] out = result
    cdef Py_ssize_t k
    for k in range(rows.shape[0]):
        if rows[k] >= codes.shape[0]:
            raise IndexError(f"row {rows[k]} is outside a column of {codes.shape[0]}")
        out[k] = codes[rows[k]] if rows[k] >= 0 else -1
    return result


def compact(const int32_t[::1] codes, Py_ssize_t size):
    """The codes renumbered without gaps, and the old code of each new one, ascending."""
    cdef int32_t[::1] shifted = np.zeros(size + 1, np.int32)
    cdef int32_t* renumbered = &shifted[1]
    cdef Py_ssize_t k
    cdef list kept = []
    for k in range(codes.shape[0]):
        if not -1 <= codes[k] < size:
            raise IndexError(f"code {codes[k]} is outside a column's {size} values")
        renumbered[codes[k]] = 1
    for k in range(size):
        if renumbered[k]:
            renumbered[k] = len(kept)
            kept.append(k)
    shifted[0] = -1
    result = np.empty(codes.shape[0], np.int32)
    cdef int32_t[::1] out = result
    for k in range(codes.shape[0]):
        out[k] = renumbered[codes[k]]
    return result, kept


def test(const int32_t[::1] codes, values, predicate):
    """Whether each row's value satisfies the predicate, which is asked once for each value that occurs."""
    cdef Py_ssize_t size = len(values), k
    result = np.empty(codes.shape[0], np.uint8)
    cdef uint8_t[::1] out = result, answers = np.full(size + 1, 2, np.uint8)  # 2 means not asked yet
    cdef int32_t code
    cdef bint answer
    answers[0] = False
    for k in range(codes.shape[0]):
        code = codes[k]
        if not -1 <= code < size:
            raise IndexError(f"code {code} is outside a column's {size} values")
        if answers[code + 1] == 2:
            answer = predicate(values[code])
            answers[code + 1] = answer
        out[k] = answers[code + 1]
    return result.view(np.bool_)


def join_ranges(
    const int32_t[::1] codes, list words, const int32_t[::1] start, const int32_t[::1] end, str separator
):
    """The words of each range as one string. A lone word is reused, and so keeps its hash."""
    cdef list joined = []
    cdef Py_ssize_t k, row
    for k in range(start.shape[0]):
        if start[k] < 0 or end[k] > codes.shape[0]:
            raise IndexError(f"range {start[k]} to {end[k]} is outside a column of {codes.shape[0]}")
        for row in range(start[k], end[k]):
            if not 0 <= codes[row] < len(words):
                raise IndexError(f"row {row} has no word")
        if end[k] == start[k] + 1:
            joined.append(words[codes[start[k]]])
        else:
            joined.append(separator.join([words[codes[row]] for row in range(start[k], end[k])]))
    return joined


def translate(const int32_t[::1] codes, values, dict numbers):
    """Each row's number in a dictionary, 0 if its value is not there, and -1 if it has none."""
    cdef Py_ssize_t size = len(values), k
    result = np.empty(codes.shape[0], np.int32)
    cdef int32_t[::1] out = result, found = np.full(size + 1, -2, np.int32)  # -2 means not looked up yet
    cdef int32_t code
    found[0] = -1
    for k in range(codes.shape[0]):
        code = codes[k]
        if not -1 <= code < size:
            raise IndexError(f"code {code} is outside a column's {size} values")
        if found[code + 1] == -2:
            found[code + 1] = numbers.get(values[code], 0)
        out[k] = found[code + 1]
    return result
