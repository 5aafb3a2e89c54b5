// The map of a comparison: the later world in grey, and over it a dot for each difference.
#include "io/export/map.h"

#include "io/export/diff.h"

// How much of the map may be covered by the grey dots, and by the coloured ones.
#define BACKDROP_COVER 0.15
#define DOT_COVER 0.4

// More lines than this, from where instances were, would only be a tangle.
#define MOST_TRAILS 2000

// Apart in lightness as well as hue, for those who cannot tell red from green.
static const uint32_t change_colors[STREW_CHANGE_COUNT] = {[STREW_CHANGE_ADDED] = 0x12a873,
                                                           [STREW_CHANGE_REMOVED] = 0xc81e2d,
                                                           [STREW_CHANGE_MOVED] = 0x2457d6,
                                                           [STREW_CHANGE_CHANGED] = 0xf2b01e,
                                                           [STREW_CHANGE_UNCHANGED] = 0xa3a3a0};

typedef struct brush {
    strew_map *map;
    float radius;
    bool has_trails;
} brush;

static void draw_difference(void *context, const strew_difference *difference) {
    const brush *with = context;
    const strew_color color = strew_color_of(change_colors[difference->change]);
    const strew_map_point at = strew_map_point_at(with->map, difference->x, difference->z);
    if (difference->change == STREW_CHANGE_MOVED && with->has_trails) {
        strew_map_draw_line(with->map, strew_map_point_at(with->map, difference->from_x, difference->from_z), at,
                            color);
    }
    strew_map_draw_dot(with->map, at, with->radius, color);
}

static uint64_t difference_count(const uint64_t *counts) {
    return counts[STREW_CHANGE_ADDED] + counts[STREW_CHANGE_REMOVED] + counts[STREW_CHANGE_MOVED] +
           counts[STREW_CHANGE_CHANGED];
}

void strew_map_draw_changes(strew_map *map) {
    strew_job *job = map->job;
    uint64_t sums[STREW_CHANGE_COUNT] = {0};
    size_t changed_layers = 0;
    for (strew_layer_pair *pair = job->pairs; pair < job->pairs + job->pair_count; pair++) {
        strew_diff_compare(job, pair, NULL, NULL);
        for (strew_change change = 0; change < STREW_CHANGE_COUNT; change++) {
            sums[change] += pair->diff.counts[change];
        }
        changed_layers += difference_count(pair->diff.counts) > 0;
        if (pair->after) {
            const double cover = BACKDROP_COVER / (double)job->layer_count;
            strew_map_dot_layer(map, pair->after, 0.75F * strew_map_dot_radius(map, pair->after->tally.placed, cover),
                                strew_color_of(change_colors[STREW_CHANGE_UNCHANGED]));
        }
    }
    for (strew_layer_pair *pair = job->pairs; pair < job->pairs + job->pair_count; pair++) {
        const uint64_t count = difference_count(pair->diff.counts);
        if (count > 0) {
            brush with = {map, strew_map_dot_radius(map, count, DOT_COVER / (double)changed_layers),
                          pair->diff.counts[STREW_CHANGE_MOVED] <= MOST_TRAILS};
            strew_diff_compare(job, pair, draw_difference, &with);
        }
    }

    strew_map_set_title(map, "Changes", job->pair_count, job->pairs[0].diff.name);
    for (strew_change change = 0; change < STREW_CHANGE_COUNT; change++) {
        strew_map_add_key(map, (strew_map_key){strew_change_name(change), strew_color_of(change_colors[change]),
                                               STREW_SWATCH_DISC, sums[change]});
    }
}
