// An instance set from the inside: the records that a renderer gets, and beside them what bounds and culling read.
#ifndef STREW_SCENE_INSTANCE_SET_H
#define STREW_SCENE_INSTANCE_SET_H

#include "place/attempts.h"

#include <strew/instance_set.h>

// A box holds so many instances in a row, so that a move measures only those again.
#define STREW_BOX_RUN 64

static inline size_t strew_runs_of(size_t count) {
    return (count + STREW_BOX_RUN - 1) / STREW_BOX_RUN;
}

enum { STREW_SPHERE_X, STREW_SPHERE_Y, STREW_SPHERE_Z, STREW_SPHERE_RADIUS, STREW_SPHERE_RANK, STREW_SPHERE_COLUMNS };

// One allocation, which starts with the records. Records and spheres have STREW_WIDEST spare places past the capacity.
typedef struct strew_set_store {
    strew_set_instance *instances;
    strew_block spheres;
    strew_bounds *boxes;
    size_t capacity;
} strew_set_store;

struct strew_instance_set {
    strew_allocator allocator;
    strew_isa isa;
    strew_prototype prototype;
    strew_point origin;
    strew_set_store store;
    size_t count;
    uint64_t version;
    char name[];
};

// Instances on their way into a set, with positions from its origin and rotations of unit length.
#define STREW_POSES_ROOM (STREW_ATTEMPT_BLOCK + 2 * STREW_WIDEST) // wide values may be read past the last
typedef struct strew_poses {
    size_t count; // at most STREW_ATTEMPT_BLOCK
    strew_vec3 positions[STREW_POSES_ROOM];
    strew_quat rotations[STREW_POSES_ROOM];
    strew_vec3 scales[STREW_POSES_ROOM];
    uint64_t ids[STREW_POSES_ROOM];
    float ranks[STREW_POSES_ROOM];
} strew_poses;

strew_status strew_check_color(const char *what, const float *color, strew_error *error);
strew_status strew_transform_check(const strew_transform *transform, strew_error *error);

// Writes `settled` only if the prototype is good.
strew_status strew_prototype_settle(const strew_prototype *given, strew_prototype *settled, strew_error *error);

static inline strew_transform strew_transform_in(const strew_instances *batch, size_t index) {
    const strew_vec3 at = batch->positions[index];
    return (strew_transform){{batch->origin.x + (double)at.x, (double)at.y, batch->origin.z + (double)at.z},
                             batch->rotations[index],
                             batch->scales[index]};
}

// One more, on its way into the set.
void strew_poses_push(strew_poses *poses, const strew_instance_set *set, const strew_transform *transform, uint64_t id,
                      float rank);

// Copies its instances to a store that has room for them, and changes places with that.
void strew_instance_set_move_in(strew_instance_set *set, strew_set_store *store);

// Adds them, in room that has been reserved. `tint` may be null.
void strew_instance_set_take(strew_instance_set *set, strew_poses *poses, const float *tint);

// Works out the spheres and the box of a run again, from its records.
void strew_instance_set_measure(strew_instance_set *set, size_t run);

#endif
