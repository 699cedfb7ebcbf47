/* The vectorised loops of dense layers. dense.h includes this file once for each instruction set, having defined
 * NAME(x), TARGET, LANES, BLOCK and ADD_PAIRS. Every width is a multiple of 16. */

#define vec NAME(vec)
#define AT(pointer) (*(vec *)(pointer))

#define ivec NAME(ivec)
#if defined(__GNUC__)
typedef int32_t ivec __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#else
typedef int32_t ivec;
#endif

/* Writes the values as whole multiples, at most LEVELS, of the unit that it returns. */
TARGET static float NAME(quantise)(int16_t *restrict levels, const float *restrict values, ptrdiff_t count) {
    int32_t top = 0; /* Magnitudes order as their bits do, and a maximum of integers can be vectorised. */
    for (ptrdiff_t k = 0; k < count; k++) {
        int32_t bits;
        memcpy(&bits, values + k, sizeof bits);
        bits &= INT32_MAX;
        top = bits > top ? bits : top;
    }
    float largest;
    memcpy(&largest, &top, sizeof largest);
    if (!(largest > 1e-15f && largest < 1e30f)) { /* What is not finite passes through, so that divergence is seen. */
        memset(levels, 0, count * sizeof *levels);
        return largest < 1 ? 0 : NAN;
    }
    float scale = LEVELS / largest;
    for (ptrdiff_t k = 0; k < count; k++) /* The offset makes the cast, which truncates, round. */
        levels[k] = (int16_t)((int32_t)(values[k] * scale + (LEVELS + 1.5f)) - LEVELS - 1);
    return largest / LEVELS;
}

/* A block of the product, held in registers. A lane multiplies two inputs by their two weights at once. */
TARGET INLINE void NAME(block)(float *const *out, const int16_t *in, const float *units, const int16_t *weights,
                               ptrdiff_t depth, ptrdiff_t width, ptrdiff_t column, int rows, int vectors) {
    ivec sums[GROUP][BLOCK];
    for (int r = 0; r < rows; r++)
        for (int v = 0; v < vectors; v++) sums[r][v] = (ivec){0};
    for (ptrdiff_t k = 0; k < depth; k += 2) {
        const ivec *row = (const ivec *)(weights + k * width + 2 * column);
        for (int r = 0; r < rows; r++) {
            int32_t pair;
            memcpy(&pair, in + r * MAX_DEPTH + k, sizeof pair);
            for (int v = 0; v < vectors; v++) sums[r][v] = ADD_PAIRS(sums[r][v], (ivec){0} + pair, row[v]);
        }
    }
    for (int r = 0; r < rows; r++)
        for (int v = 0; v < vectors; v++) AT(out[r] + column + v * LANES) += units[r] * TO_FLOATS(sums[r][v]);
}

TARGET INLINE void NAME(blocks)(float *const *out, const int16_t *in, const float *units, const int16_t *weights,
                                ptrdiff_t depth, ptrdiff_t width, int rows) {
    ptrdiff_t k = 0;
    for (; k + BLOCK * LANES <= width; k += BLOCK * LANES)
        NAME(block)(out, in, units, weights, depth, width, k, rows, BLOCK);
    for (; k < width; k += LANES) NAME(block)(out, in, units, weights, depth, width, k, rows, 1);
}

/* out[r] += unit * in[r] . weights, for at most GROUP rows. The weights' rows are interleaved in twos. */
TARGET static void NAME(multiply)(float *const *out, const float *const *in, int rows, const int16_t *weights,
                                  float unit, ptrdiff_t depth, ptrdiff_t width) {
    int16_t levels[GROUP * MAX_DEPTH];
    float units[GROUP];
    for (int r = 0; r < rows; r++) units[r] = unit * NAME(quantise)(levels + r * MAX_DEPTH, in[r], depth);
    switch (rows) { /* A constant count keeps the sums in registers. */
        case 1: NAME(blocks)(out, levels, units, weights, depth, width, 1); break;
        case 2: NAME(blocks)(out, levels, units, weights, depth, width, 2); break;
        case 3: NAME(blocks)(out, levels, units, weights, depth, width, 3); break;
        case 4: NAME(blocks)(out, levels, units, weights, depth, width, 4); break;
        case 5: NAME(blocks)(out, levels, units, weights, depth, width, 5); break;
        case 6: NAME(blocks)(out, levels, units, weights, depth, width, 6); break;
    }
}

TARGET INLINE vec NAME(sigmoid)(vec x) { return 0.5f + 0.5f * NAME(tanh_lanes)(0.5f * x); }

/* One LSTM step. `state` is the input, forget and output gates, the update and the cell, each `width` wide; the first
 * four come in as sums and are left activated. `before` is the previous cell, and may be this one. */
TARGET static void NAME(open_gates)(float *state, const float *before, float *out, ptrdiff_t width) {
    for (ptrdiff_t k = 0; k < width; k += LANES) {
        float *at = state + k;
        vec input = AT(at) = NAME(sigmoid)(AT(at));
        vec forget = AT(at + width) = NAME(sigmoid)(AT(at + width));
        vec output = AT(at + 2 * width) = NAME(sigmoid)(AT(at + 2 * width));
        vec update = AT(at + 3 * width) = NAME(tanh_lanes)(AT(at + 3 * width));
        vec cell = AT(at + 4 * width) = forget * AT(before + k) + input * update;
        AT(out + k) = output * NAME(tanh_lanes)(cell);
    }
}

/* The step's derivative, from the slope of its output and the slope that `carry` brings back to its cell. */
TARGET static void NAME(gate_slopes)(float *slopes, const float *state, const float *before, const float *out_slope,
                                     float *carry, ptrdiff_t width) {
    for (ptrdiff_t k = 0; k < width; k += LANES) {
        const float *at = state + k;
        vec input = AT(at), forget = AT(at + width), output = AT(at + 2 * width), update = AT(at + 3 * width);
        vec shown = NAME(tanh_lanes)(AT(at + 4 * width));
        vec cell = AT(carry + k) + AT(out_slope + k) * output * (1.0f - shown * shown);
        AT(slopes + k) = cell * update * input * (1.0f - input);
        AT(slopes + k + width) = cell * AT(before + k) * forget * (1.0f - forget);
        AT(slopes + k + 2 * width) = AT(out_slope + k) * shown * output * (1.0f - output);
        AT(slopes + k + 3 * width) = cell * input * (1.0f - update * update);
        AT(carry + k) = cell * forget;
    }
}

/* scores[j] = query . (keys[j] + distances[j]) */
TARGET static void NAME(match)(float *scores, const float *query, const float *keys, const float *distances, int count,
                               ptrdiff_t width) {
    for (int j = 0; j < count; j++, keys += width, distances += width) {
        vec sum = {0};
        for (ptrdiff_t k = 0; k < width; k += LANES) sum += AT(query + k) * (AT(keys + k) + AT(distances + k));
        scores[j] = NAME(sum_lanes)(sum);
    }
}

/* out += scale * row */
TARGET static void NAME(add_scaled)(float *out, const float *row, float scale, ptrdiff_t width) {
    for (ptrdiff_t k = 0; k < width; k += LANES) AT(out + k) += scale * AT(row + k);
}

static const DenseLoops NAME(dense) = {
    NAME(quantise), NAME(multiply), NAME(open_gates), NAME(gate_slopes), NAME(match), NAME(add_scaled),
};

#undef vec
#undef ivec
#undef AT
#undef NAME
#undef TARGET
#undef LANES
#undef BLOCK
#undef ADD_PAIRS
