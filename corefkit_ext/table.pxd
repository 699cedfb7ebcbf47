# A hash table from non-negative 64-bit keys to 32-bit values, for use without the GIL.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free

cdef struct Table:
    int64_t* keys  # each key plus one, so that zero means empty
    int32_t* values
    int64_t size
    int bits


cdef inline int table_open(Table* table, int bits) except -1 nogil:
    table.keys = <int64_t*>calloc(<size_t>1 << bits, sizeof(int64_t))
    table.values = <int32_t*>calloc(<size_t>1 << bits, sizeof(int32_t))
    table.size, table.bits = 0, bits
    if table.keys == NULL or table.values == NULL:
        table_close(table)
        with gil:
            raise MemoryError()
    return 0


cdef inline void table_close(Table* table) noexcept nogil:
    free(table.keys)
    free(table.values)
    table.keys, table.values = NULL, NULL


cdef inline uint64_t table_place(const Table* table, int64_t key) noexcept nogil:
    cdef uint64_t place = (<uint64_t>key * 0x9E3779B97F4A7C15ULL) >> (64 - table.bits)
    while table.keys[place] != 0 and table.keys[place] != key + 1:
        place = (place + 1) & ((<uint64_t>1 << table.bits) - 1)
    return place


cdef inline int32_t table_get(const Table* table, int64_t key) noexcept nogil:
    """The key's value, or zero."""
    return table.values[table_place(table, key)]


cdef inline int table_grow(Table* table) except -1 nogil:
    cdef Table larger
    cdef uint64_t old, place
    table_open(&larger, table.bits + 1)
    for old in range(<uint64_t>1 << table.bits):
        if table.keys[old] != 0:
            place = table_place(&larger, table.keys[old] - 1)
            larger.keys[place], larger.values[place] = table.keys[old], table.values[old]
    larger.size = table.size
    table_close(table)
    table[0] = larger
    return 0


cdef inline int32_t* table_entry(Table* table, int64_t key) except NULL nogil:
    """Where the key's value is kept; a new key starts at zero. Valid until the next call."""
    cdef uint64_t place = table_place(table, key)
    if table.keys[place] == 0:
        if 2 * table.size >= <int64_t>1 << table.bits:
            table_grow(table)
            place = table_place(table, key)
        table.keys[place] = key + 1
        table.size += 1
    return &table.values[place]
