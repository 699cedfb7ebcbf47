"""Walks over constituency and dependency trees. The stub documents each function."""

from libc.stdint cimport int32_t

import numpy as np

cdef enum:
    LABEL, START, END, HEAD, PARENT, FIELDS


cdef struct Child:
    int32_t label
    int32_t head


cdef struct Rules:
    const int32_t *ranks
    const unsigned char *rightmost
    const unsigned char *punctuation
    Py_ssize_t width
    int32_t conjunction


cdef check_range(const int32_t[::1] values, Py_ssize_t low, Py_ssize_t high, str name):
    if values.shape[0] and not (low <= np.min(values) and np.max(values) < high):
        raise ValueError(f"{name} out of range")


cdef Py_ssize_t head_child(const Child *children, Py_ssize_t count, int32_t label, const Rules *rules) noexcept nogil:
    cdef const int32_t *ranks = rules.ranks + label * rules.width
    cdef const unsigned char *rightmost = rules.rightmost + label * rules.width
    cdef Py_ssize_t k, best = 0
    cdef int32_t rank, best_rank
    for k in range(1, count):
        rank, best_rank = ranks[children[k].label], ranks[children[best].label]
        if rank < best_rank or (rank == best_rank and rightmost[children[k].label]):
            best = k
    if best >= 2 and children[best - 1].label == rules.conjunction and not rules.punctuation[children[best - 2].label]:
        return best - 2
    return best


def build_phrases(
    const int32_t[::1] opened, const int32_t[::1] opens, const int32_t[::1] closes, const int32_t[::1] tags,
    const int32_t[:, ::1] ranks, const unsigned char[:, ::1] rightmost, const unsigned char[::1] punctuation,
    int32_t conjunction,
):
    cdef Py_ssize_t length = tags.shape[0], count = opened.shape[0], width = punctuation.shape[0]
    if opens.shape[0] != length or closes.shape[0] != length or np.sum(opens) != count or np.sum(closes) != count:
        raise ValueError("the brackets do not match the tokens and labels")
    if ranks.shape[1] != width or rightmost.shape[1] != width or rightmost.shape[0] != ranks.shape[0]:
        raise ValueError("the head rules differ in shape")
    check_range(opens, 0, count + 1, "opening brackets")
    check_range(closes, 0, count + 1, "closing brackets")
    check_range(np.cumsum(np.subtract(opens, closes), dtype=np.int32), 0, count + 1, "bracket depth")
    check_range(opened, 0, min(ranks.shape[0], width), "phrase labels")
    check_range(tags, 0, width, "tags")

    phrase_array, attachment_array = np.full((FIELDS, count), -1, np.int32), np.full(length, -1, np.int32)
    cdef int32_t[:, ::1] phrases = phrase_array
    cdef int32_t[::1] attachments = attachment_array
    cdef int32_t[::1] first_child = np.empty(count, np.int32)
    cdef int32_t[:, ::1] stack = np.empty((length + 1, 2), np.int32)
    cdef Child *children = <Child *> &stack[0, 0]
    cdef Rules rules = Rules(&ranks[0, 0], &rightmost[0, 0], &punctuation[0], width, conjunction)
    cdef Py_ssize_t k, first, top = 0
    cdef int32_t token, _bracket, head, current = -1, made = 0
    with nogil:
        for token in range(length):
            for _bracket in range(opens[token]):
                phrases[LABEL, made], phrases[START, made], phrases[PARENT, made] = opened[made], token, current
                first_child[made] = top
                current = made
                made += 1
            children[top] = Child(tags[token], token)
            top += 1
            for _bracket in range(closes[token]):
                first = first_child[current]
                head = children[first + head_child(children + first, top - first, opened[current], &rules)].head
                for k in range(first, top):
                    if children[k].head != head:
                        attachments[children[k].head] = current
                phrases[END, current], phrases[HEAD, current] = token + 1, head
                children[first] = Child(opened[current], head)
                top = first + 1
                current = phrases[PARENT, current]
    return phrase_array, attachment_array


def subtree_bounds(const int32_t[::1] parents):
    cdef Py_ssize_t length = parents.shape[0]
    check_range(parents, -1, length, "parents")
    start_array, end_array = np.arange(length, dtype=np.int32), np.arange(1, length + 1, dtype=np.int32)
    cdef int32_t[::1] starts = start_array, ends = end_array
    cdef int32_t[::1] waiting = np.bincount(np.add(parents, 1), minlength=length + 1)[1:].astype(np.int32)
    cdef Py_ssize_t leaf, token, parent
    with nogil:
        for leaf in range(length):
            token = leaf
            # A token passes its bounds up once all of its children have, which in a cycle never happens.
            while waiting[token] == 0 and parents[token] >= 0:
                waiting[token] = -1
                parent = parents[token]
                starts[parent] = min(starts[parent], starts[token])
                ends[parent] = max(ends[parent], ends[token])
                waiting[parent] -= 1
                token = parent
    return start_array, end_array


def outward_tokens(
    const int32_t[::1] parents, const int32_t[::1] weights, const int32_t[::1] starts, const int32_t[::1] ends
):
    cdef Py_ssize_t count = starts.shape[0], length = parents.shape[0]
    if weights.shape[0] != length or ends.shape[0] != count:
        raise ValueError("the arrays differ in length")
    check_range(starts, 0, length, "span starts")
    check_range(ends, 1, length + 1, "span ends")
    head_array = np.empty(count, np.int32)
    cdef int32_t[::1] heads = head_array
    cdef Py_ssize_t span
    cdef int32_t token, best
    with nogil:
        for span in range(count):
            best = -1
            for token in range(starts[span], ends[span]):
                if not starts[span] <= parents[token] < ends[span] and (best < 0 or weights[token] >= weights[best]):
                    best = token
            heads[span] = best if best >= 0 else ends[span] - 1
    return head_array
