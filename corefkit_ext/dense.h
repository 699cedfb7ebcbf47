/* Compiles dense_loops.h for each instruction set of dispatch.h, whose vector types and tanh it uses. */

#include <stdint.h>

#include "dispatch.h"

#define GROUP 6 /* rows multiplied at once; times BLOCK, it must leave a few vector registers free */
#define LEVELS 2047
#define MAX_DEPTH 512 /* MAX_DEPTH * LEVELS * LEVELS fits in 31 bits */

#if defined(__GNUC__)
#define TO_FLOATS(sums) __builtin_convertvector(sums, vec)
#else
#define TO_FLOATS(sums) ((float)(sums))
#endif

typedef struct {
    float (*quantise)(int16_t *, const float *, ptrdiff_t);
    void (*multiply)(float *const *, const float *const *, int, const int16_t *, float, ptrdiff_t, ptrdiff_t);
    void (*open_gates)(float *, const float *, float *, ptrdiff_t);
    void (*gate_slopes)(float *, const float *, const float *, const float *, float *, ptrdiff_t);
    void (*match)(float *, const float *, const float *, const float *, int, ptrdiff_t);
    void (*add_scaled)(float *, const float *, float, ptrdiff_t);
} DenseLoops;

#define NAME(x) baseline_##x
#define TARGET
#define LANES ((int)(sizeof(baseline_vec) / sizeof(float)))
#define BLOCK 2
#ifdef HAS_X86_LOOPS
#define ADD_PAIRS(sum, a, b) ((sum) + (ivec)_mm_madd_epi16((__m128i)(a), (__m128i)(b)))
#else
#define LOW_HALF(x) ((((x) & 0xFFFF) ^ 0x8000) - 0x8000)
#define ADD_PAIRS(sum, a, b) ((sum) + LOW_HALF(a) * LOW_HALF(b) + ((a) >> 16) * ((b) >> 16))
#endif
#include "dense_loops.h"

#ifdef HAS_X86_LOOPS
#define NAME(x) avx2_##x
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 8
#define BLOCK 2
#define ADD_PAIRS(sum, a, b) ((sum) + (ivec)_mm256_madd_epi16((__m256i)(a), (__m256i)(b)))
#include "dense_loops.h"

#define NAME(x) avx512_##x
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vnni,avx2,fma")))
#define LANES 16
#define BLOCK 4
#define ADD_PAIRS(sum, a, b) (ivec) _mm512_dpwssd_epi32((__m512i)(sum), (__m512i)(a), (__m512i)(b))
#include "dense_loops.h"
#endif

/* The loops of an instruction set, or NULL if this build or this processor lacks it. */
static const DenseLoops *find_dense_loops(const char *name) {
    if (!find_loops(name)) return NULL;
#ifdef HAS_X86_LOOPS
    if (!strcmp(name, "avx512")) return __builtin_cpu_supports("avx512vnni") ? &avx512_dense : &avx2_dense;
    if (!strcmp(name, "avx2")) return &avx2_dense;
#endif
    return &baseline_dense;
}
