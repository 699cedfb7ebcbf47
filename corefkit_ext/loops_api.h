/* The entry points of one instruction set; loops.h says what each does. */

#pragma once
#include <stddef.h>

typedef struct {
    void (*tanh)(float *, ptrdiff_t);
    void (*add_rows)(float *, const float *const *, int, ptrdiff_t);
    float (*score)(const float *const *, int, const float *, ptrdiff_t);
    void (*adagrad)(float *, float *, float *, const float *, ptrdiff_t, float, float, float);
} Loops;
