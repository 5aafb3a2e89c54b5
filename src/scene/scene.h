// A scene from the inside.
#ifndef STREW_SCENE_SCENE_H
#define STREW_SCENE_SCENE_H

#include "scene/colliders.h"
#include "scene/part.h"

#include <strew/scene_group.h>

// A group's instances, as it was last scattered and has been brushed since. Both names follow it in its allocation.
typedef struct strew_planting {
    const char *name, *plain_name;
    uint64_t seed;
    strew_part *parts;
    size_t part_count, part_capacity;
} strew_planting;

// A free one is all zero. No generation is given out twice in a scene.
typedef struct strew_group_slot {
    strew_planting *planting;
    uint32_t generation;
} strew_group_slot;

struct strew_scene {
    strew_allocator allocator;
    strew_instance_set **sets;
    size_t set_count, set_capacity;
    strew_colliders colliders;

    strew_history *history;
    strew_scene_model_link *models; // the newest first
    strew_group_slot *slots;
    size_t slot_count, slot_capacity;
    uint32_t last_generation;
    uint64_t last_version; // of the groups' sets
};

// ---- group.c

// Null if the handle finds none. Then it fills `error`.
strew_planting *strew_planting_of(const strew_scene *scene, strew_scene_group group, strew_error *error);

// `planting` may be null.
void strew_planting_destroy(const strew_scene *scene, strew_planting *planting);

// ---- models.c

strew_scene_model_link *strew_model_named(strew_scene_model_link *models, const char *name);

// The models that a step brings to a scene: those from `newest` up to `base`, which is the newest that it had before.
typedef struct strew_new_models {
    strew_scene_model_link *newest, *base;
} strew_new_models;

static inline strew_new_models strew_no_new_models(const strew_scene *scene) {
    return (strew_new_models){scene->models, scene->models};
}

strew_status strew_new_models_add(const strew_scene *scene, strew_new_models *models, const char *name,
                                  const strew_prototype *prototype, strew_error *error);

// For models that are not in the scene, or with the scene itself.
void strew_new_models_release(const strew_scene *scene, strew_new_models models);

#endif
