// The map that explains: a dot for each candidate, in the colour of the rule that took it.
//
// Spacing comes before the other rules, and turns away many candidates for each that it keeps, evenly. Those are only
// a faint grain, and the dots are sized for the rest.
#include "base/tally.h"
#include "io/export/map.h"

#include <math.h>

// How much of the map may be covered by all the dots, and by the grain.
#define DOT_COVER 0.6
#define GRAIN_COVER 0.03

// The dots are all that this map has to say, so they may be this many times as wide as others.
#define EMPHASIS 1.35

#define PLACED_COLOR 0x17382a

// Each keeps its colour from one map to the next. The rules that most recipes use are the furthest apart.
static const uint32_t reason_colors[STREW_REASON_COUNT] = {
    [STREW_REASON_HEADROOM] = 0x00a6c0,   [STREW_REASON_SPACING] = 0x8c8c8c,  [STREW_REASON_HOLE] = 0xffffff,
    [STREW_REASON_SLOPE] = 0xf07d12,      [STREW_REASON_ALTITUDE] = 0x8a4fd0, [STREW_REASON_WATER] = 0x1450d8,
    [STREW_REASON_KEEP_CLEAR] = 0xffa98c, [STREW_REASON_CLASS] = 0x7d8a1c,    [STREW_REASON_MASK] = 0xe3c000,
    [STREW_REASON_COVER] = 0x9fd66b,      [STREW_REASON_INSIDE] = 0x5aa9f0,   [STREW_REASON_AVOID] = 0xdc2433,
    [STREW_REASON_NEAR] = 0x17b890,       [STREW_REASON_CUTOFF] = 0xc0a6ee,   [STREW_REASON_MODEL] = 0xf28cc4,
    [STREW_REASON_LEDGE] = 0xc8189c,      [STREW_REASON_OBSTACLE] = 0x85501e, [STREW_REASON_EDIT] = 0x2b2b66};

static void draw_rejected(strew_map *map, strew_job_layer *layer, float radius) {
    const double share = 1 / (double)map->job->layer_count;
    const uint64_t crowded_out = layer->tally.rejected[STREW_REASON_SPACING];
    const float grain = fminf(strew_map_dot_radius(map, crowded_out, GRAIN_COVER * share), radius / 3);
    const float cramped = crowded_out > 0 ? radius / 3 : radius; // spacing has not thinned those out yet
    for (strew_walk walk = strew_walk_start(map->job, layer, STREW_COLUMNS_REJECTED); strew_walk_next(&walk);) {
        for (size_t i = 0; i < walk.instances.count; i++) {
            const strew_reason reason = walk.instances.reasons[i];
            const float size = reason == STREW_REASON_SPACING    ? grain
                               : reason == STREW_REASON_HEADROOM ? cramped
                                                                 : radius;
            strew_map_draw_dot(map, strew_map_point_of(map, &walk.instances, i), size,
                               strew_color_of(reason_colors[reason]));
        }
    }
}

static float radius_for(const strew_map *map, const strew_tally *tally) {
    const double cover = DOT_COVER / (double)map->job->layer_count / (EMPHASIS * EMPHASIS);
    return (float)EMPHASIS *
           strew_map_dot_radius(map, tally->candidates - tally->rejected[STREW_REASON_SPACING], cover);
}

void strew_map_draw_reasons(strew_map *map) {
    strew_job *job = map->job;
    strew_tally sum = {0};
    for (size_t i = 0; i < job->layer_count; i++) {
        strew_job_layer *layer = &job->layers[i];
        strew_walk_count(job, layer);
        const strew_tally tally = layer->tally;
        draw_rejected(map, layer, radius_for(map, &tally));
        layer->tally = tally;
        strew_tally_add(&sum, &tally);
    }
    for (size_t i = 0; i < job->layer_count; i++) {
        strew_map_dot_layer(map, &job->layers[i], radius_for(map, &job->layers[i].tally), strew_color_of(PLACED_COLOR));
    }

    strew_map_set_title(map, "Candidates", job->layer_count, job->layers[0].def ? job->layers[0].def->name : "");
    strew_map_add_key(map, (strew_map_key){"placed", strew_color_of(PLACED_COLOR), STREW_SWATCH_DISC, sum.placed});
    for (strew_reason reason = 0; reason < STREW_REASON_COUNT; reason++) {
        const strew_swatch swatch = reason == STREW_REASON_SPACING ? STREW_SWATCH_GRAIN : STREW_SWATCH_DISC;
        if (sum.rejected[reason] > 0) {
            strew_map_add_key(map, (strew_map_key){strew_reason_name(reason), strew_color_of(reason_colors[reason]),
                                                   swatch, sum.rejected[reason]});
        }
    }
}
