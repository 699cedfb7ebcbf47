"""Makes a forest of parents that were chosen one token at a time."""

import numpy as np

from libc.stdint cimport int32_t


def break_cycles(int32_t[::1] parents, const float[::1] confidence):
    """Make the least confident token of each cycle a root, with parent -1. A token that is its own parent is one."""
    cdef Py_ssize_t count = parents.shape[0], first, token, weakest, other
    if confidence.shape[0] != count or np.asarray(parents).max(initial=-1) >= count:
        raise ValueError("each token needs a confidence, and a parent among the tokens")
    cdef int32_t[::1] reached_from = np.full(count, -1, np.int32)
    with nogil:
        for first in range(count):
            token = first
            while token >= 0 and reached_from[token] < 0:
                reached_from[token] = first
                token = parents[token]
            if token >= 0 and reached_from[token] == first:
                weakest, other = token, parents[token]
                while other != token:
                    if confidence[other] < confidence[weakest]:
                        weakest = other
                    other = parents[other]
                parents[weakest] = -1
