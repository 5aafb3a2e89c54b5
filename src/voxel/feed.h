// What a feed holds.
#ifndef STREW_VOXEL_INTERNAL_FEED_H
#define STREW_VOXEL_INTERNAL_FEED_H

#include "voxel/feed_shadow.h"
#include "voxel/scene.h"

#include <strew/voxel/feed.h>

// A plot of the index for each of a number of things. All zero is none.
typedef struct strew_plots {
    strew_plot *items;
    size_t count, room;
} strew_plots;

// Where one of the scene's sets is in the copy.
typedef struct strew_fed_set {
    uint64_t swaps; // the scene's count of them, when the copy last had all of it
    size_t first_record;
    strew_plots carved; // each instance's own volume
    strew_plot table;
    uint32_t *listed_cells; // among them is each that has a list
    size_t listed_count, listed_room;
} strew_fed_set;

struct strew_voxel_feed {
    const strew_voxel_scene *scene;
    strew_allocator allocator;
    uint32_t number;                  // of the next update
    uint64_t seen[STREW_DIARY_COUNT]; // the time of the last update, in each of the scene's diaries
    // Those of the bricks and cells stay empty, as they are sent straight from the pool.
    strew_shadow shadows[STREW_VOXEL_BUFFER_COUNT];
    strew_free_plots free_plots; // of the index
    strew_plots models;
    strew_fed_set statics, dynamics;
    uint32_t *lighting;
    size_t lighting_room;
    uint32_t *update;
    size_t update_room;
};

// Brings the shadows of the index, the records and the materials up to date. After a failure it can start again.
strew_status strew_feed_lay_out(strew_voxel_feed *feed, strew_error *error);

#endif
