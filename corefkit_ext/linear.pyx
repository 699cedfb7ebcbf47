"""Linear scores over prefixed features.

The weights are one flat table with a row of ``width`` columns for each feature. Column 0 is the plain feature, and
each prefix picks one more. Feature ids here are table rows, and negative ids and columns are skipped.
"""

import numpy as np

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcmp, memcpy

from corefkit_ext.table cimport Table, table_close, table_entry, table_open

cdef enum:
    MAX_COLUMNS = 32

MAX_PREFIXES = MAX_COLUMNS - 1


cdef class Cells:
    """The table cells that each option of some mentions adds up.

    ``offsets`` are the table's first rows for: a mention that starts an entity, an anaphor, an antecedent, a pair's
    slot, and the bias of "new". ``slots`` maps pair feature ids to slots, or to -1 while they have none. ``prefixes``
    has a row for each mention: its columns when new, then as an anaphor, which ``antecedent_prefixes`` is added to.
    """

    cdef const int32_t[:, ::1] mentions, antecedents, bundle_of, prefixes, antecedent_prefixes
    cdef const int32_t[::1] candidates, bundle_starts, bundle_ids, slots
    cdef const int64_t[::1] starts
    cdef int64_t width, new_row, anaphor_row, antecedent_row, pair_row, bias_row

    def __init__(
        self, int64_t width, tuple offsets, slots, mentions, antecedents, prefixes, antecedent_prefixes, starts,
        candidates, bundle_of, bundle_starts, bundle_ids,
    ):
        self.width, self.slots = width, slots
        self.new_row, self.anaphor_row, self.antecedent_row, self.pair_row, self.bias_row = offsets
        self.mentions, self.antecedents = mentions, antecedents
        self.prefixes, self.antecedent_prefixes = prefixes, antecedent_prefixes
        self.starts, self.candidates = starts, candidates
        self.bundle_of, self.bundle_starts, self.bundle_ids = bundle_of, bundle_starts, bundle_ids
        if self.antecedent_prefixes.shape[1] >= MAX_COLUMNS:
            raise ValueError(f"at most {MAX_PREFIXES} prefixes fit")

    cdef inline int columns(self, int32_t* out, Py_ssize_t mention, Py_ssize_t pair) noexcept nogil:
        """The columns of a link, or with a negative ``pair`` of "new"."""
        cdef Py_ssize_t k, prefixes = self.antecedent_prefixes.shape[1]
        cdef int count = 1
        out[0] = 0
        for k in range(prefixes):
            if pair < 0:
                out[count] = self.prefixes[mention, k]
            else:
                out[count] = self.prefixes[mention, prefixes + k] + self.antecedent_prefixes[self.candidates[pair], k]
            count += out[count] > 0
        return count

    cdef inline float total(
        self, const float* table, const int32_t* ids, Py_ssize_t length, const int32_t* columns, int count
    ) noexcept nogil:
        cdef float total = 0
        cdef Py_ssize_t k
        for k in range(length):
            if ids[k] >= 0:
                total += cells_of(table + ids[k] * self.width, columns, count)
        return total

    def scores(self, const float[:, ::1] weights):
        """The score of each link, and of each mention's "new"."""
        link_array = np.empty(self.candidates.shape[0], np.float32)
        new_array = np.empty(self.mentions.shape[0], np.float32)
        cdef float[::1] link = link_array, new = new_array
        cdef const float* table = &weights[0, 0]
        cdef const float* pairs = table + self.pair_row * self.width
        cdef int32_t[MAX_COLUMNS] columns, last_columns
        cdef Py_ssize_t length = self.mentions.shape[1], i, p, g, k, slot
        cdef int count, last_count
        cdef float own = 0, score
        with nogil:
            for i in range(self.mentions.shape[0]):
                count, last_count = self.columns(columns, i, -1), 0
                new[i] = cells_of(table + self.bias_row * self.width, columns, count) + self.total(
                    table + self.new_row * self.width, &self.mentions[i, 0], length, columns, count
                )
                for p in range(self.starts[i], self.starts[i + 1]):
                    count = self.columns(columns, i, p)
                    if count != last_count or memcmp(columns, last_columns, count * sizeof(int32_t)):
                        own = self.total(
                            table + self.anaphor_row * self.width, &self.mentions[i, 0], length, columns, count
                        )
                        last_count = count
                        memcpy(last_columns, columns, count * sizeof(int32_t))
                    score = own + self.total(
                        table + self.antecedent_row * self.width, &self.antecedents[self.candidates[p], 0], length,
                        columns, count,
                    )
                    for g in range(self.bundle_of.shape[1]):
                        for k in range(
                            self.bundle_starts[self.bundle_of[p, g]], self.bundle_starts[self.bundle_of[p, g] + 1]
                        ):
                            slot = self.slots[self.bundle_ids[k]]
                            if slot >= 0:
                                score += cells_of(pairs + slot * self.width, columns, count)
                    link[p] = score
        return link_array, new_array

    def gradient(self, const float[::1] link_slopes, const float[::1] new_slopes, int32_t[::1] slots, int used):
        """The distinct cells with a slope and their summed slopes, then the number of slots in use.

        A pair feature without a slot takes the next one.
        """
        cdef int32_t[MAX_COLUMNS] columns
        cdef Py_ssize_t length = self.mentions.shape[1], i, p, g, k
        cdef int count
        cdef float slope
        cdef Table sums  # its values hold the bits of floats
        table_open(&sums, 11)
        try:
            with nogil:
                for i in range(self.mentions.shape[0]):
                    if new_slopes[i] != 0:
                        count = self.columns(columns, i, -1)
                        self.add(&sums, self.bias_row, columns, count, new_slopes[i])
                        self.add_each(&sums, self.new_row, &self.mentions[i, 0], length, columns, count, new_slopes[i])
                    for p in range(self.starts[i], self.starts[i + 1]):
                        slope = link_slopes[p]
                        if slope == 0:
                            continue
                        count = self.columns(columns, i, p)
                        self.add_each(&sums, self.anaphor_row, &self.mentions[i, 0], length, columns, count, slope)
                        self.add_each(
                            &sums, self.antecedent_row, &self.antecedents[self.candidates[p], 0], length, columns,
                            count, slope,
                        )
                        for g in range(self.bundle_of.shape[1]):
                            for k in range(
                                self.bundle_starts[self.bundle_of[p, g]], self.bundle_starts[self.bundle_of[p, g] + 1]
                            ):
                                if slots[self.bundle_ids[k]] < 0:
                                    slots[self.bundle_ids[k]] = used
                                    used += 1
                                self.add(&sums, self.pair_row + slots[self.bundle_ids[k]], columns, count, slope)
            return (*entries_of(&sums), used)
        finally:
            table_close(&sums)

    cdef int add(self, Table* sums, int64_t row, const int32_t* columns, int count, float slope) except -1 nogil:
        cdef int k
        cdef int32_t* bits
        cdef float total
        for k in range(count):
            bits = table_entry(sums, row * self.width + columns[k])
            memcpy(&total, bits, sizeof(float))
            total += slope
            memcpy(bits, &total, sizeof(float))
        return 0

    cdef int add_each(
        self, Table* sums, int64_t offset, const int32_t* ids, Py_ssize_t length, const int32_t* columns, int count,
        float slope,
    ) except -1 nogil:
        cdef Py_ssize_t k
        for k in range(length):
            if ids[k] >= 0:
                self.add(sums, offset + ids[k], columns, count, slope)
        return 0


cdef inline float cells_of(const float* row, const int32_t* columns, int count) noexcept nogil:
    cdef float total = row[0]
    cdef int k
    for k in range(1, count):
        total += row[columns[k]]
    return total


cdef tuple entries_of(const Table* sums):
    cells_array, values_array = np.empty(sums.size, np.int64), np.empty((sums.size, 1), np.float32)
    cdef int64_t[::1] cells = cells_array
    cdef float[:, ::1] values = values_array
    cdef Py_ssize_t place, filled = 0
    with nogil:
        for place in range(<Py_ssize_t>1 << sums.bits):
            if sums.values[place]:
                cells[filled] = sums.keys[place] - 1
                memcpy(&values[filled, 0], &sums.values[place], sizeof(float))
                filled += 1
    return cells_array[:filled], values_array[:filled]
