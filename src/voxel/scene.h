// What a voxel scene holds.
#ifndef STREW_VOXEL_INTERNAL_SCENE_H
#define STREW_VOXEL_INTERNAL_SCENE_H

#include "voxel/table.h"

#include <strew/voxel/query.h>

// A place for a model or a palette. Its generation goes up whenever it is taken.
typedef struct strew_model_slot {
    strew_coded_model *model; // null while it is free
    uint32_t generation;
} strew_model_slot;

// Each has STREW_VOXEL_VALUES materials to itself, so that its base is its place times that. The first is the world's.
typedef struct strew_palette_slot {
    uint32_t count; // 0 while it is free
    uint32_t generation;
    size_t users; // instances in the scene's sets, or on their way there from a stage
} strew_palette_slot;

// What feeds follow.
typedef enum strew_diary_kind {
    STREW_DIARY_BRICKS,
    STREW_DIARY_CELLS,
    STREW_DIARY_WORLD, // groups of its cells' fillings
    STREW_DIARY_MODELS,
    STREW_DIARY_PALETTES,
    STREW_DIARY_STATICS, // groups of records that have been carved or stamped, perhaps in an earlier set
    STREW_DIARY_DYNAMICS,
    STREW_DIARY_COUNT
} strew_diary_kind;

struct strew_voxel_scene {
    strew_brick_pool pool;
    strew_volume world;
    strew_model_slot *models;
    size_t model_count, model_room, first_free_model;
    strew_palette_slot *palettes;
    size_t palette_count, palette_room, first_free_palette;
    strew_voxel_material *materials;
    size_t material_room;
    bool is_painted[STREW_VOXEL_VALUES]; // of the world's slots. Stamping may take the others
    strew_record_set statics, dynamics;
    strew_record_set spare; // the next dynamic set is made here, so that a failure leaves the last one whole
    strew_oven oven;        // kept for its memory
    strew_diary diaries[STREW_DIARY_COUNT];
    uint64_t static_swaps, dynamic_swaps; // how often each set has been replaced
};

// False if memory has run out.
bool strew_scene_start_palettes(strew_voxel_scene *scene);

// For slots that are all in one palette.
void strew_scene_set_materials(strew_voxel_scene *scene, size_t first, const strew_voxel_material *materials,
                               size_t count);

// Takes over an encoded model if it succeeds.
strew_status strew_scene_take_model(strew_voxel_scene *scene, strew_coded_model *coded, strew_voxel_model *model,
                                    strew_error *error);

// Each fails for what has been removed. A palette must also have every value up to `top_value`.
strew_status strew_scene_find_model(const strew_voxel_scene *scene, strew_voxel_model model, strew_coded_model **coded,
                                    strew_error *error);
strew_status strew_scene_check_palette(const strew_voxel_scene *scene, strew_voxel_palette palette, uint8_t top_value,
                                       strew_error *error);

// Changes the first `count` materials of an added palette, which grows to that many if it has fewer.
strew_status strew_scene_repaint(strew_voxel_scene *scene, strew_voxel_palette palette,
                                 const strew_voxel_material *materials, size_t count, strew_error *error);

strew_status strew_scene_make_record(const strew_voxel_scene *scene, const strew_voxel_placement *placement,
                                     strew_record *record, strew_error *error);

// Puts an instance's place in its set before the message, and returns `status`.
strew_status strew_blame_instance(size_t index, strew_status status, strew_error *error);

// Finds an instance in order to change it, and notes that. Fails for one that has left its set.
strew_status strew_scene_open_record(strew_voxel_scene *scene, strew_voxel_owner set, uint32_t instance,
                                     strew_record **record, strew_error *error);

static inline bool strew_record_is_carved(const strew_record *record) {
    return record->volume && record->volume != &record->model->volume;
}

// It shows nothing from now on, and a carved copy is freed.
void strew_record_drop_volume(strew_brick_pool *pool, strew_record *record);

// Replaces the static set with a baked one whose models and palettes are all the scene's, and counts their users. The
// old one is released, with its carved volumes, each of which is an allocation of its own. `set` is left empty.
void strew_scene_swap_statics(strew_voxel_scene *scene, strew_record_set *set);

void strew_scene_release_sets(strew_voxel_scene *scene);

#endif
