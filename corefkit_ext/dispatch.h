/* Compiles loops.h for each instruction set, and says which of them this processor can run. */

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "loops_api.h"

#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#define restrict __restrict
#endif

/* A minimax rational fit of tanh on [-5, 5], constant outside it. The absolute error is below 5e-5 everywhere. */
#define TANH_EDGE 5.0f
#define TANH_ABOVE(square) (0.99981008f + (square) * (0.101722259f + (square) * 0.000654918626f))
#define TANH_BELOW(square) (1.0f + (square) * (0.434503032f + (square) * 0.0126389222f))
#define TANH_RATIO(x, square) ((x) * TANH_ABOVE(square) / TANH_BELOW(square))

#define FOUR(statement) for (int j = 0; j < 4; j++) statement

static const float TAIL_MASK[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/* For layers narrower than one vector. */
static float narrow_score(const float *const *rows, int count, const float *output, ptrdiff_t width) {
    float total = 0;
    for (ptrdiff_t k = 0; k < width; k++) {
        float x = 0;
        for (int r = 0; r < count; r++) x += rows[r][k];
        x = x > TANH_EDGE ? TANH_EDGE : x < -TANH_EDGE ? -TANH_EDGE : x;
        total += output[k] * TANH_RATIO(x, x * x);
    }
    return total;
}

INLINE float adagrad_step(float weight, float *squares, float gradient, float rate, float l1) {
    *squares += gradient * gradient;
    float step = rate / (1.0f + sqrtf(*squares));
    float moved = weight - step * gradient;
    float size = fabsf(moved) - l1 * step;
    float shrunk = copysignf(size < 0 ? 0 : size, moved);
    return gradient == 0 ? weight : shrunk;
}

#undef MIN
#undef MAX

#define NAME(x) baseline_##x
#define TARGET
#if defined(__GNUC__) && defined(__x86_64__)
#define HAS_X86_LOOPS
#include <immintrin.h>
#define LANES 4
#define MIN _mm_min_ps
#define MAX _mm_max_ps
#elif defined(__GNUC__) && defined(__aarch64__)
#include <arm_neon.h>
#define LANES 4
#define MIN(a, b) ((vec)vminq_f32((float32x4_t)(a), (float32x4_t)(b)))
#define MAX(a, b) ((vec)vmaxq_f32((float32x4_t)(a), (float32x4_t)(b)))
#else
#define LANES 1
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#include "loops.h"

#ifdef HAS_X86_LOOPS
#define NAME(x) avx2_##x
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 8
#define MIN _mm256_min_ps
#define MAX _mm256_max_ps
#include "loops.h"

#define NAME(x) avx512_##x
#define TARGET __attribute__((target("avx512f,avx2,fma")))
#define LANES 16
#define MIN _mm512_min_ps
#define MAX _mm512_max_ps
#include "loops.h"
#endif

/* The loops of an instruction set, or NULL if this build or this processor lacks it. */
static const Loops *find_loops(const char *name) {
#ifdef HAS_X86_LOOPS
    int avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (!strcmp(name, "avx512") && avx2 && __builtin_cpu_supports("avx512f")) return &avx512_loops;
    if (!strcmp(name, "avx2") && avx2) return &avx2_loops;
#endif
    return strcmp(name, "baseline") ? NULL : &baseline_loops;
}
