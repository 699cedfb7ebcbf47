"""Latent-antecedent losses and their slopes with respect to the scores.

Mention i chooses among the links ``starts[i]`` to ``starts[i + 1]`` and "new", which is right when no link is. Costs
are (false link, false new, wrong link). Ties go to the earliest link, and "new" comes last. Each function returns the
summed loss and fills zeroed slopes.
"""

from libc.math cimport INFINITY, exp, expf, log
from libc.stdint cimport int64_t, uint8_t

cdef enum:
    NEW = -1


cdef inline Py_ssize_t best_correct(
    const float[::1] link, const uint8_t[::1] correct, Py_ssize_t first, Py_ssize_t last
) noexcept nogil:
    cdef Py_ssize_t best = NEW, p
    for p in range(first, last):
        if correct[p] and (best == NEW or link[p] > link[best]):
            best = p
    return best


cdef inline void push(
    float[::1] link_slopes, float[::1] new_slopes, Py_ssize_t mention, Py_ssize_t option, float slope
) noexcept nogil:
    if option == NEW:
        new_slopes[mention] += slope
    else:
        link_slopes[option] += slope


def slack_margin(
    const float[::1] link, const float[::1] new, const int64_t[::1] starts, const uint8_t[::1] correct,
    (float, float, float) costs, float[::1] link_slopes, float[::1] new_slopes,
):
    """The largest ``cost * (1 + score - best correct score)`` over the options."""
    cdef Py_ssize_t i, p, right, wrong
    cdef float target, cost, worst, violation
    cdef double total = 0
    with nogil:
        for i in range(new.shape[0]):
            right = best_correct(link, correct, starts[i], starts[i + 1])
            target = new[i] if right == NEW else link[right]
            cost = costs[0] if right == NEW else costs[2]
            worst, wrong = 0, right
            for p in range(starts[i], starts[i + 1]):
                violation = cost * (1 + link[p] - target)
                if violation > worst and not correct[p]:
                    worst, wrong = violation, p
            if right != NEW and costs[1] * (1 + new[i] - target) > worst:
                worst, wrong, cost = costs[1] * (1 + new[i] - target), NEW, costs[1]
            if wrong != right:
                total += worst
                push(link_slopes, new_slopes, i, wrong, cost)
                push(link_slopes, new_slopes, i, right, -cost)
    return total


def one_best_margin(
    const float[::1] link, const float[::1] new, const int64_t[::1] starts, const uint8_t[::1] correct,
    (float, float, float) costs, float[::1] link_slopes, float[::1] new_slopes,
):
    """``cost - (best correct score - predicted score)`` when the prediction is wrong, else zero."""
    cdef Py_ssize_t i, p, right, chosen
    cdef float best, cost
    cdef double total = 0
    with nogil:
        for i in range(new.shape[0]):
            right = best_correct(link, correct, starts[i], starts[i + 1])
            best, chosen = -INFINITY, NEW
            for p in range(starts[i], starts[i + 1]):
                if link[p] > best:
                    best, chosen = link[p], p
            if new[i] > best:
                best, chosen = new[i], NEW
            if chosen != right:
                cost = costs[0] if right == NEW else costs[1] if chosen == NEW else costs[2]
                total += cost + best - (new[i] if right == NEW else link[right])
                push(link_slopes, new_slopes, i, chosen, 1)
                push(link_slopes, new_slopes, i, right, -1)
    return total


def softmax_margin(
    const float[::1] link, const float[::1] new, const int64_t[::1] starts, const uint8_t[::1] correct,
    (float, float, float) costs, float[::1] link_slopes, float[::1] new_slopes, float floor,
):
    """Minus the log probability of the correct options, with costs added to the scores before normalising.

    A link's slope smaller than ``floor`` is carried over to the next option, which spares most pairs a backward pass.
    Dropping it instead would leave slopes that do not sum to zero, and all scores would drift.
    """
    cdef Py_ssize_t i, p, right
    cdef float link_cost, new_score, top, target, slope, carried
    cdef double total = 0, everything, gold
    with nogil:
        for i in range(new.shape[0]):
            right = best_correct(link, correct, starts[i], starts[i + 1])
            link_cost = costs[0] if right == NEW else costs[2]
            new_score = new[i] if right == NEW else new[i] + costs[1]
            target = new[i] if right == NEW else link[right]
            top = new_score
            for p in range(starts[i], starts[i + 1]):
                link_slopes[p] = link[p] + (0 if correct[p] else link_cost)
                top = max(top, link_slopes[p])
            everything, gold = exp(new_score - top), right == NEW
            for p in range(starts[i], starts[i + 1]):
                link_slopes[p] = expf(link_slopes[p] - top) if link_slopes[p] > top - 30 else 0
                everything += link_slopes[p]
                if correct[p]:
                    gold += exp(link[p] - target)
            total += top + log(everything) - target - log(gold)
            carried = 0
            new_slopes[i] = exp(new_score - top) / everything - (right == NEW)
            for p in range(starts[i], starts[i + 1]):
                slope = link_slopes[p] / everything
                if correct[p]:
                    slope -= exp(link[p] - target) / gold
                slope += carried
                link_slopes[p] = slope if max(slope, -slope) >= floor else 0
                carried = slope - link_slopes[p]
            new_slopes[i] += carried
    return total
