/* The arithmetic of the player's network.

   It is all in whole numbers, so every machine gets the same result. The loops are
   plain ones that compilers turn into vector instructions. */

#include <stdint.h>
#include <string.h>

#define SF_WIDTH 128 /* sums in the first layer */
#define SF_UNITS 32  /* units in the second */

/* What one feature, or several added up, gives to the first layer and to the result. */
typedef struct {
    int16_t sums[SF_WIDTH]; /* in 512ths */
    int32_t direct;         /* in 4096ths */
    int32_t padding[7];
} sf_row;

typedef struct {
    int16_t weights[SF_UNITS][SF_WIDTH]; /* in 1024ths, from -4 to 4 */
    int32_t biases[SF_UNITS];            /* in 512ths of 1024ths */
    int32_t outputs[SF_UNITS];           /* in 1024ths, from -2 to 2 */
} sf_layer;

#if defined(__GNUC__)
#define SF_INLINE static inline __attribute__((always_inline))
#else
#define SF_INLINE static __inline
#endif

SF_INLINE int32_t sf_clamp(int32_t x, int32_t most) { return x < 0 ? 0 : x > most ? most : x; }

#if defined(__GNUC__)
typedef uint16_t sf_lanes __attribute__((vector_size(32), aligned(2), may_alias));
#else
typedef uint16_t sf_lanes;
#endif

SF_INLINE void sf_add_plain(sf_row *out, const sf_row *const *rows, int count) {
    enum { STEPS = SF_WIDTH * sizeof(int16_t) / sizeof(sf_lanes) };
    sf_lanes sums[STEPS] = {0};
    int32_t direct = 0;
    for (int k = 0; k < count; k++) {
        const sf_lanes *row = (const sf_lanes *)rows[k]->sums;
        for (int i = 0; i < STEPS; i++) sums[i] += row[i];
        direct += rows[k]->direct;
    }
    for (int i = 0; i < STEPS; i++) ((sf_lanes *)out->sums)[i] = sums[i];
    out->direct = direct;
}

SF_INLINE int32_t sf_output_plain(const sf_layer *layer, const sf_row *total) {
    int16_t active[SF_WIDTH];
    int32_t units[SF_UNITS];
    int64_t output = 0;
    for (int i = 0; i < SF_WIDTH; i++) {
        int16_t sum = total->sums[i] < 0 ? 0 : total->sums[i];
        active[i] = sum > 2047 ? 2047 : sum;
    }
    for (int k = 0; k < SF_UNITS; k++) {
        int32_t sum = 0;
        for (int i = 0; i < SF_WIDTH; i++) sum += active[i] * layer->weights[k][i];
        units[k] = sum;
    }
    for (int k = 0; k < SF_UNITS; k++)
        output += (sf_clamp(units[k] + layer->biases[k], 8 << 19) >> 9) * layer->outputs[k];
    return total->direct + (int32_t)(output / 256);
}

/* Where the processor has wider vectors, use a second copy compiled for them. */
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
#define SF_WIDE __attribute__((target("avx2")))
#define sf_has_wide() __builtin_cpu_supports("avx2")
#else
#define SF_WIDE
#define sf_has_wide() 0
#endif

SF_WIDE static void sf_add_wide(sf_row *out, const sf_row *const *rows, int count) {
    sf_add_plain(out, rows, count);
}

SF_WIDE static int32_t sf_output_wide(const sf_layer *layer, const sf_row *total) {
    return sf_output_plain(layer, total);
}

static inline void sf_add(sf_row *out, const sf_row *const *rows, int count) {
    if (sf_has_wide()) sf_add_wide(out, rows, count);
    else sf_add_plain(out, rows, count);
}

/* The network's result for the sum of a position's rows, in 4096ths. */
static inline int32_t sf_output(const sf_layer *layer, const sf_row *total) {
    return sf_has_wide() ? sf_output_wide(layer, total) : sf_output_plain(layer, total);
}
