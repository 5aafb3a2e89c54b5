// Groups: profiles and layers that are placed in a scene, for an editor to scatter again, brush and delete.
//
// Each call that changes the scene is one operation of its history. One that fails changes nothing, and leaves none.
// Undoing and redoing them takes no memory, and cannot fail.
#ifndef STREW_SCENE_GROUP_H
#define STREW_SCENE_GROUP_H

#include "history.h"
#include "overlay.h"
#include "profile.h"
#include "scene.h"

// The scene owns it. Its limit starts at 1 GiB.
STREW_API strew_history *strew_scene_history(const strew_scene *scene);

// Adds a model, or replaces the one of that name: its instances in every group take its mesh, bounds and colour.
STREW_API strew_status strew_scene_put_model(strew_scene *scene, const char *name, const strew_prototype *prototype,
                                             strew_error *error);

// Null for a name that the scene does not have. Lasts until the scene changes.
STREW_API const strew_prototype *strew_scene_model(const strew_scene *scene, const char *name);

// Where a group's instances come from. The scene keeps none of it, but borrows the meshes of the models that it takes.
typedef struct strew_scene_group_def {
    const char *name; // default: the layer's. A profile needs one

    // Has the layer, and names the models. One that the scene has no model of that name for is added to it, in white.
    const strew_world *world;
    uint32_t layer;      // default 0
    strew_region region; // of the layer, as in a request. Default: the whole world

    const strew_profile *profile;   // takes the layer's place. Default null
    strew_stroke stroke;            // of the profile
    const char *const *model_names; // with no world: the scene's models, by the numbers in the profile's entries
    size_t model_count;
} strew_scene_group_def;

STREW_API strew_scene_group_def strew_scene_group_def_default(void);

// A handle. It finds its group whenever undo and redo bring that back, and never finds another. All zero is none.
typedef struct strew_scene_group {
    uint32_t slot, generation;
} strew_scene_group;

// `group` may be null.
STREW_API strew_status strew_scene_place_group(strew_scene *scene, const strew_scene_group_def *def,
                                               strew_scene_group *group, strew_error *error);

// Replaces its name and all its instances, those from a brush too. The handle stays.
STREW_API strew_status strew_scene_rescatter_group(strew_scene *scene, strew_scene_group group,
                                                   const strew_scene_group_def *def, strew_error *error);

STREW_API strew_status strew_scene_delete_group(strew_scene *scene, strew_scene_group group, strew_error *error);

// One stroke of a brush, which goes by the instances' origins. `count`, which may be null, is how many it erased or
// added. One that finds none leaves no operation. Erasing changes the order of the instances that stay.
STREW_API strew_status strew_scene_erase(strew_scene *scene, strew_scene_group group, const strew_brush *brush,
                                         size_t *count, strew_error *error);

// Adds instances by the rules of the definition's layer or profile, which need not be the group's, and keeps its
// spacing from those that the group has. The brush takes the place of the region or area.
STREW_API strew_status strew_scene_paint(strew_scene *scene, strew_scene_group group, const strew_scene_group_def *def,
                                         const strew_brush *brush, size_t *count, strew_error *error);

// Steps from one group to the next, starting from none. False after the last.
STREW_API bool strew_scene_next_group(const strew_scene *scene, strew_scene_group *group);

// An instance set of a group, named for its model. Its origin is in the middle of the instances that it came with.
typedef struct strew_scene_group_set {
    const strew_instance_set *set;
    const uint64_t *ids; // of its instances, in their order
} strew_scene_group_set;

// What it points to lasts until the scene changes.
typedef struct strew_scene_group_info {
    const char *name;       // "[Scatter] <name>_Seed<seed>". Null if the handle finds no group
    const char *plain_name; // the definition's, or the layer's
    uint64_t seed;          // the world's, or the stroke's for a profile
    size_t set_count;       // one for each model that it has been given instances of
    size_t instance_count;
} strew_scene_group_info;

STREW_API strew_scene_group_info strew_scene_describe_group(const strew_scene *scene, strew_scene_group group);

// All null past the last. No two of these sets in a scene ever have the same version.
STREW_API strew_scene_group_set strew_scene_group_set_at(const strew_scene *scene, strew_scene_group group,
                                                         size_t index);

#endif
