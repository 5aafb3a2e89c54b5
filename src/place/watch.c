// Watching a sieve: keeping the candidates that it rejects, or noting each rule's weight for a single one.
#include "place/scalar_stages.h"

// The candidate's weight starts afresh for each rule, but for the cut-off, which is about their product.
static size_t note_factor(strew_explanation *explanation, strew_block block, strew_reason reason, const char *name) {
    float *weight = &strew_column(block, STREW_WEIGHT)->real;
    const float factor = reason == STREW_REASON_CUTOFF ? (float)(*weight > 0.0F) : *weight;
    explanation->factors[explanation->count++] = (strew_factor){reason, name, factor};
    explanation->product *= factor;
    *weight = 1.0F;
    strew_column(block, STREW_KEEP_DRAW)->real = FLT_MIN;
    return reason != STREW_REASON_HOLE || factor > 0.0F;
}

size_t strew_watch_rule(strew_sieve *sieve, strew_block block, strew_reason reason, const char *name) {
    if (sieve->explanation) {
        return note_factor(sieve->explanation, block, reason, name);
    }
    size_t in = 0;
    for (size_t at = 0; at < block.count; at++) {
        uint32_t *own = &strew_column(block, STREW_REASON)[at].bits;
        if (*own != STREW_REASON_COUNT) {
            strew_column(block, STREW_WEIGHT)[at].real = 0.0F;
        } else if (strew_is_in(block, at)) {
            in++;
        } else {
            *own = reason;
        }
        if (isnan(strew_column(block, STREW_NORMAL_X)[at].real)) {
            strew_put_surface(block, at, 0.0F, (strew_vec3){0.0F, 1.0F, 0.0F});
        }
    }
    return in;
}

void strew_keep_rejected(strew_sieve *sieve, strew_block block) {
    for (size_t at = 0; at < block.count; at++) {
        if (strew_column(block, STREW_REASON)[at].bits != STREW_REASON_COUNT) {
            for (size_t column = 0; column < STREW_COLUMNS; column++) {
                strew_column(sieve->kept, column)[sieve->kept.count] = strew_column(block, column)[at];
            }
            sieve->kept.count++;
        }
    }
}
