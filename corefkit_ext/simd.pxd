cdef extern from "loops_api.h":
    ctypedef struct Loops:
        void (*tanh)(float*, Py_ssize_t) noexcept nogil
        void (*add_rows)(float*, const float**, int, Py_ssize_t) noexcept nogil
        float (*score)(const float**, int, const float*, Py_ssize_t) noexcept nogil
        void (*adagrad)(float*, float*, float*, const float*, Py_ssize_t, float, float, float) noexcept nogil

cdef const Loops* loops() noexcept nogil
