/* Compiles dense_loops.h for each instruction set of dispatch.h, whose vector types and tanh it uses. */

#include "dispatch.h"

#define GROUP 6 /* rows multiplied at once; times BLOCK, it must leave a few vector registers free */

typedef struct {
    void (*multiply)(float *const *, const float *const *, int, const float *, ptrdiff_t, ptrdiff_t);
    void (*open_gates)(float *, const float *, float *, ptrdiff_t);
    void (*gate_slopes)(float *, const float *, const float *, const float *, float *, ptrdiff_t);
    void (*match)(float *, const float *, const float *, const float *, int, ptrdiff_t);
    void (*add_scaled)(float *, const float *, float, ptrdiff_t);
} DenseLoops;

#define NAME(x) baseline_##x
#define TARGET
#define LANES ((int)(sizeof(baseline_vec) / sizeof(float)))
#define BLOCK 2
#include "dense_loops.h"

#ifdef HAS_X86_LOOPS
#define NAME(x) avx2_##x
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 8
#define BLOCK 2
#include "dense_loops.h"

#define NAME(x) avx512_##x
#define TARGET __attribute__((target("avx512f,avx2,fma")))
#define LANES 16
#define BLOCK 4
#include "dense_loops.h"
#endif

/* The loops of an instruction set, or NULL if this build or this processor lacks it. */
static const DenseLoops *find_dense_loops(const char *name) {
    if (!find_loops(name)) return NULL;
#ifdef HAS_X86_LOOPS
    if (!strcmp(name, "avx512")) return &avx512_dense;
    if (!strcmp(name, "avx2")) return &avx2_dense;
#endif
    return &baseline_dense;
}
