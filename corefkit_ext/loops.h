/* The vectorised loops, written once. dispatch.h includes this file once for each instruction set, having defined
 * NAME(x), TARGET, LANES, and MIN and MAX over `vec`. Rows need no alignment and may have any width. */

#define vec NAME(vec)
#if LANES > 1
typedef float vec __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#else
typedef float vec;
#endif
#define AT(pointer) (*(vec *)(pointer))
#define SPLAT(x) ((vec){0} + (x))

TARGET INLINE vec NAME(tanh_lanes)(vec x) {
    /* The value comes second so that a NaN passes through, and divergence is seen. */
    x = MIN(SPLAT(TANH_EDGE), MAX(SPLAT(-TANH_EDGE), x));
    vec square = x * x;
    return TANH_RATIO(x, square);
}

TARGET INLINE float NAME(sum_lanes)(vec v) {
#if LANES > 1
    typedef float quarter __attribute__((vector_size(16)));
    quarter parts[LANES / 4];
    memcpy(parts, &v, sizeof parts);
    for (int k = 1; k < LANES / 4; k++) parts[0] += parts[k];
    return (parts[0][0] + parts[0][2]) + (parts[0][1] + parts[0][3]);
#else
    return v;
#endif
}

TARGET static void NAME(tanh)(float *values, ptrdiff_t count) {
    ptrdiff_t k = 0;
    for (; k + LANES <= count; k += LANES) AT(values + k) = NAME(tanh_lanes)(AT(values + k));
    if (k < count) {
        /* The tail takes the same instructions, so a value's result does not depend on its position. */
        vec tail = {0};
        memcpy(&tail, values + k, (count - k) * sizeof(float));
        tail = NAME(tanh_lanes)(tail);
        memcpy(values + k, &tail, (count - k) * sizeof(float));
    }
}

/* out += the sum of `count` rows. Four running sums stay in registers while the rows go by. */
TARGET static void NAME(add_rows)(float *out, const float *const *rows, int count, ptrdiff_t width) {
    ptrdiff_t k = 0;
    for (; k + 4 * LANES <= width; k += 4 * LANES) {
        vec a = AT(out + k), b = AT(out + k + LANES), c = AT(out + k + 2 * LANES), d = AT(out + k + 3 * LANES);
        for (int r = 0; r < count; r++) {
            const float *row = rows[r] + k;
            a += AT(row), b += AT(row + LANES), c += AT(row + 2 * LANES), d += AT(row + 3 * LANES);
        }
        AT(out + k) = a, AT(out + k + LANES) = b, AT(out + k + 2 * LANES) = c, AT(out + k + 3 * LANES) = d;
    }
    for (; k + LANES <= width; k += LANES) {
        vec a = AT(out + k);
        for (int r = 0; r < count; r++) a += AT(rows[r] + k);
        AT(out + k) = a;
    }
    for (int r = 0; r < count && k < width; r++)
        for (ptrdiff_t j = k; j < width; j++) out[j] += rows[r][j];
}

TARGET INLINE vec NAME(activation)(const float *const *rows, int count, ptrdiff_t k) {
    vec sum = AT(rows[0] + k);
    for (int r = 1; r < count; r++) sum += AT(rows[r] + k);
    return NAME(tanh_lanes)(sum);
}

TARGET INLINE float NAME(score_rows)(const float *const *rows, int count, const float *output, ptrdiff_t width) {
    vec totals[4] = {{0}};
    ptrdiff_t k = 0;
    /* Four vectors go through each stage together. One alone is a long chain of dependent steps, and the processor
     * does not look far enough ahead to overlap the chains itself. */
    for (; k + 4 * LANES <= width; k += 4 * LANES) {
        vec x[4], square[4], above[4], below[4];
        FOUR(x[j] = AT(rows[0] + k + j * LANES));
        for (int r = 1; r < count; r++) FOUR(x[j] += AT(rows[r] + k + j * LANES));
        FOUR(x[j] = MAX(SPLAT(-TANH_EDGE), x[j]));
        FOUR(x[j] = MIN(SPLAT(TANH_EDGE), x[j]));
        FOUR(square[j] = x[j] * x[j]);
        FOUR(x[j] *= AT(output + k + j * LANES));
        FOUR(above[j] = TANH_ABOVE(square[j]));
        FOUR(below[j] = TANH_BELOW(square[j]));
        FOUR(totals[j] += x[j] * above[j] / below[j]);
    }
    vec total = (totals[0] + totals[1]) + (totals[2] + totals[3]);
    for (; k + LANES <= width; k += LANES) total += AT(output + k) * NAME(activation)(rows, count, k);
    if (k < width) {
        /* The last vector overlaps its neighbour, and the lanes counted already are masked out. */
        ptrdiff_t last = width - LANES;
        vec mask = AT(TAIL_MASK + 16 - LANES + (width - k));
        total += mask * AT(output + last) * NAME(activation)(rows, count, last);
    }
    return NAME(sum_lanes)(total);
}

/* output . tanh(the sum of `count` rows), in one pass that stores nothing. */
TARGET static float NAME(score)(const float *const *rows, int count, const float *output, ptrdiff_t width) {
    if (width < LANES) return narrow_score(rows, count, output, width);
    switch (count) { /* A constant count unrolls the sum and keeps the row pointers in registers. */
        case 2: return NAME(score_rows)(rows, 2, output, width);
        case 3: return NAME(score_rows)(rows, 3, output, width);
        case 4: return NAME(score_rows)(rows, 4, output, width);
        case 5: return NAME(score_rows)(rows, 5, output, width);
        case 6: return NAME(score_rows)(rows, 6, output, width);
        case 7: return NAME(score_rows)(rows, 7, output, width);
        case 8: return NAME(score_rows)(rows, 8, output, width);
        default: return NAME(score_rows)(rows, count, output, width);
    }
}

/* One composite mirror descent step on a row, skipping zero gradients. `moved`, if given, gains age * the change. */
TARGET static void NAME(adagrad)(float *restrict weights, float *restrict squares, float *restrict moved,
                                 const float *restrict gradient, ptrdiff_t width, float rate, float l1, float age) {
    if (moved)
        for (ptrdiff_t k = 0; k < width; k++) {
            float updated = adagrad_step(weights[k], squares + k, gradient[k], rate, l1);
            moved[k] += age * (updated - weights[k]);
            weights[k] = updated;
        }
    else
        for (ptrdiff_t k = 0; k < width; k++) weights[k] = adagrad_step(weights[k], squares + k, gradient[k], rate, l1);
}

static const Loops NAME(loops) = {NAME(tanh), NAME(add_rows), NAME(score), NAME(adagrad)};

#undef vec
#undef AT
#undef SPLAT
#undef NAME
#undef TARGET
#undef LANES
#undef MIN
#undef MAX
