"""Chooses, at import, the widest instruction set that this processor runs. Other kernels call through ``loops()``."""

cdef extern from "dispatch.h":
    const Loops* find_loops(const char* name)

cdef const Loops* chosen


cdef const Loops* loops() noexcept nogil:
    return chosen


def available():
    """The instruction sets that can run here, widest last."""
    return [name for name in ("baseline", "avx2", "avx512") if find_loops(name.encode()) != NULL]


def use(str name):
    """Run every kernel on this instruction set from now on."""
    global chosen
    if name not in available():
        raise ValueError(f"this processor cannot run {name!r}; it has {', '.join(available())}")
    chosen = find_loops(name.encode())


use(available().pop())
