/* The vectorised loops of dense layers. dense.h includes this file once for each instruction set, having defined
 * NAME(x), TARGET, LANES and BLOCK. Every width is a multiple of 16. */

#define vec NAME(vec)
#define AT(pointer) (*(vec *)(pointer))

/* A block of out += in . weights, held in registers. Each sum runs over k in order, whatever the block's shape. */
TARGET INLINE void NAME(block)(float *const *out, const float *const *in, const float *weights, ptrdiff_t depth,
                               ptrdiff_t width, ptrdiff_t column, int rows, int vectors) {
    vec sums[GROUP][BLOCK];
    for (int r = 0; r < rows; r++)
        for (int v = 0; v < vectors; v++) sums[r][v] = AT(out[r] + column + v * LANES);
    for (ptrdiff_t k = 0; k < depth; k++) {
        const float *row = weights + k * width + column;
        for (int r = 0; r < rows; r++)
            for (int v = 0; v < vectors; v++) sums[r][v] += in[r][k] * AT(row + v * LANES);
    }
    for (int r = 0; r < rows; r++)
        for (int v = 0; v < vectors; v++) AT(out[r] + column + v * LANES) = sums[r][v];
}

TARGET INLINE void NAME(blocks)(float *const *out, const float *const *in, const float *weights, ptrdiff_t depth,
                                ptrdiff_t width, int rows) {
    ptrdiff_t k = 0;
    for (; k + BLOCK * LANES <= width; k += BLOCK * LANES) NAME(block)(out, in, weights, depth, width, k, rows, BLOCK);
    for (; k + 2 * LANES <= width; k += 2 * LANES) NAME(block)(out, in, weights, depth, width, k, rows, 2);
    if (k < width) NAME(block)(out, in, weights, depth, width, k, rows, 1);
}

/* out[r] += in[r] . weights, for at most GROUP rows. */
TARGET static void NAME(multiply)(float *const *out, const float *const *in, int rows, const float *weights,
                                  ptrdiff_t depth, ptrdiff_t width) {
    switch (rows) { /* A constant count keeps the sums in registers. */
        case 1: NAME(blocks)(out, in, weights, depth, width, 1); break;
        case 2: NAME(blocks)(out, in, weights, depth, width, 2); break;
        case 3: NAME(blocks)(out, in, weights, depth, width, 3); break;
        case 4: NAME(blocks)(out, in, weights, depth, width, 4); break;
        case 5: NAME(blocks)(out, in, weights, depth, width, 5); break;
        case 6: NAME(blocks)(out, in, weights, depth, width, 6); break;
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
    NAME(multiply), NAME(open_gates), NAME(gate_slopes), NAME(match), NAME(add_scaled),
};

#undef vec
#undef AT
#undef NAME
#undef TARGET
#undef LANES
#undef BLOCK
