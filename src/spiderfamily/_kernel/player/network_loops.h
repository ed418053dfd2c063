/* The network's loops. network.h includes this once for each kind of vector. */

#define SF_LANES ((int)(sizeof(sf_vector) / sizeof(int16_t)))
#define SF_PER_BLOCK (SF_SUIT_WIDTH / SF_LANES)

SF_TARGET static inline sf_vector SF_NAME(sf_load)(const void *from) {
    sf_vector loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

SF_TARGET static void SF_NAME(sf_add)(int16_t *sums, const int16_t *row, int width) {
    for (int i = 0; i < width; i += SF_LANES) {
        sf_vector sum = sf_add16(SF_NAME(sf_load)(sums + i), SF_NAME(sf_load)(row + i));
        memcpy(sums + i, &sum, sizeof sum);
    }
}

/* Add one block of each row, from `start` on, to the sums. */
SF_TARGET static inline void SF_NAME(sf_add_block)(
    sf_vector *sums, const sf_rows *rows, int start
) {
    for (int k = 0; k < rows->count; k++)
        for (int i = 0; i < SF_PER_BLOCK; i++)
            sums[i] = sf_add16(sums[i], SF_NAME(sf_load)(rows->rows[k] + start + i * SF_LANES));
}

SF_TARGET static void SF_NAME(sf_judge)(
    const sf_layer *layer, const sf_inputs *inputs, int32_t *results
) {
    enum { UNIT_VECTORS = 2 * SF_UNITS / SF_LANES };
    sf_vector active[SF_POOLED / SF_LANES], units[UNIT_VECTORS];
    int16_t first[SF_SUIT_WIDTH];
    int32_t totals[SF_UNITS];
    for (int start = 0; start < SF_WIDTH; start += SF_SUIT_WIDTH) {
        int suit = (start - SF_TABLE_WIDTH) / SF_SUIT_WIDTH; /* below 0 for the table */
        sf_vector sums[SF_PER_BLOCK], *out = active + (suit < 0 ? start : SF_TABLE_WIDTH) / SF_LANES;
        memset(sums, 0, sizeof sums);
        SF_NAME(sf_add_block)(sums, &inputs->piles, start);
        if (suit < 0) SF_NAME(sf_add_block)(sums, &inputs->table, start);
        else SF_NAME(sf_add_block)(sums, &inputs->suits[suit], 0);
        for (int i = 0; i < SF_PER_BLOCK; i++) {
            sf_vector sum = sums[i], clamped = sf_clamp16(sum, 2047);
            if (start == 0) memcpy(first + i * SF_LANES, &sum, sizeof sum);
            out[i] = suit > 0 ? sf_add16(out[i], clamped) : clamped;
        }
    }
    for (int i = 0; i < UNIT_VECTORS; i++)
        units[i] = SF_NAME(sf_load)(layer->biases + i * SF_LANES / 2);
    for (int k = 0; k < SF_POOLED / 2; k++) {
        int32_t pair;
        memcpy(&pair, (const char *)active + k * sizeof pair, sizeof pair);
        for (int i = 0; i < UNIT_VECTORS; i++)
            units[i] = sf_add_products(
                units[i], pair, SF_NAME(sf_load)(layer->weights[k][i * SF_LANES / 2]));
    }
    for (int i = 0; i < UNIT_VECTORS; i++) {
        sf_vector unit = units[i];
        memcpy(totals + i * SF_LANES / 2, &unit, sizeof unit);
    }
    sf_finish(layer, totals, first, results);
}

static const sf_loops SF_NAME(sf_all) = {SF_NAME(sf_add), SF_NAME(sf_judge)};

#undef SF_LANES
#undef SF_PER_BLOCK
#undef SF_NAME
#undef SF_TARGET
#undef SF_OP
#undef sf_vector
