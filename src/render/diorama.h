// What a diorama holds, and the steps that build it. Each has a file of its own, and diorama.c runs them in order.
#ifndef STREW_RENDER_DIORAMA_H
#define STREW_RENDER_DIORAMA_H

#include "geometry/space.h"
#include "render/swatches.h"

#include <strew/cursor.h>
#include <strew/diorama.h>
#include <strew/voxel/crowd.h>

// One frame of a model, as the scene has it.
typedef struct strew_cast_frame {
    strew_voxel_model model;
    strew_voxel_palette palette;
} strew_cast_frame;

// A model in one outfit, voxelised for instances of about one size.
typedef struct strew_cast {
    uint32_t outfit;
    int32_t levels[3];
    bool thickens;
    size_t next;             // the model's next cast, plus 1
    strew_vector resolution; // its voxels per metre
    strew_vec3 light;        // where a lamp is by default, in the model's own space
    size_t first_frame;
    uint32_t frame_count;
} strew_cast;

// A member of a crowd, as it is at 0 seconds.
typedef struct strew_mover {
    strew_voxel_member member; // its variant is its cast, and its seconds are cycles of its frames
    strew_xyz position;
    strew_xz heading; // of length 1, or 0 if it has none
    double walk, cycle;
    bool has_ground, floats, avoids_water;
    double lift;              // metres above the ground, or above a curve in space
    const strew_curve *curve; // null unless it is in a row
    double station, side;     // metres along that, and to the right of it
    bool has_light;
    strew_light light; // from the member's position
} strew_mover;

enum { STREW_OUTLINE_SIDE = 9 };

struct strew_diorama {
    strew_allocator allocator;
    const strew_world *world;
    strew_diorama_info info;
    strew_voxel_scene *scene;
    double seconds;
    bool has_water;

    // For the camera: the lowest and highest voxel at points of a lattice over the region.
    strew_range outline[STREW_OUTLINE_SIDE][STREW_OUTLINE_SIDE];

    strew_cast *casts;
    strew_cast_frame *frames;
    strew_mover *movers;
    strew_light *lights; // those that move come last
    size_t cast_count, frame_count, mover_count, still_light_count;
    size_t cast_room, frame_room;
};

// What a model's poses have in common.
typedef struct strew_wardrobe {
    strew_model_look look; // with at least one pose, or none for a model that has no mesh
    strew_likeness own;    // what that points to if the definition has no poses
    strew_extent bounds;   // metres, around all of them
    size_t first_cast;     // plus 1
} strew_wardrobe;

// What the instances come to.
typedef struct strew_census {
    size_t still, moving, lamps;
    uint64_t too_small;
    strew_extent extent;   // of the models, from the region's corner and height 0
    double tallest_walker; // metres: it may walk onto the highest ground
} strew_census;

typedef struct strew_builder {
    const strew_diorama_def *def;
    strew_diorama *made;
    strew_error *error;
    strew_world_info world;
    strew_srgb_table srgb;
    strew_wardrobe *models;
    strew_cursor *cursor;
    strew_instances batch;
    double done; // the progress last reported

    strew_census census;
    int32_t columns, rows; // of the ground
    int32_t margin;        // voxels around those, for what hangs over the edge
    float *heights;        // of each column, row after row; not a number on a hole. Null for a mesh
    uint8_t *surfaces;     // the value of each one's top voxel
    strew_range relief;    // metres: the lowest and highest ground
} strew_builder;

static inline double strew_longest_axis(strew_vector vector) {
    return strew_high(fabs(vector.x), strew_high(fabs(vector.y), fabs(vector.z)));
}

static inline strew_vec3 strew_in_scene(const strew_diorama *diorama, strew_xyz point) {
    const strew_xyz origin = diorama->info.origin;
    const strew_vector from = {point.x - origin.x, point.y - origin.y, point.z - origin.z};
    return strew_vector_round(strew_vector_scale(from, diorama->info.resolution));
}

// From the scene's origin to a point of it, in voxels along the axis on which that is furthest.
static inline double strew_voxels_away(strew_vec3 point) {
    return strew_high(fabs((double)point.x), strew_high(fabs((double)point.y), fabs((double)point.z)));
}

static inline bool strew_shows_layer(const strew_builder *builder, uint32_t layer) {
    return !builder->def->layers || builder->def->layers[layer];
}

static inline strew_layer_look strew_look_of_layer(const strew_builder *builder, uint32_t layer) {
    return builder->def->layer_looks ? builder->def->layer_looks[layer] : (strew_layer_look){0};
}

// Fails if the host cancels.
strew_status strew_builder_report(strew_builder *builder, double done);

// Fails once the ground and the models take too much memory.
strew_status strew_check_scene_size(const strew_builder *builder);

// Makes the outline hold a point of the scene.
void strew_outline_add(strew_builder *builder, strew_vec3 point);

// check.c
strew_status strew_diorama_check(const strew_diorama_def *def, strew_error *error);

// framing.c: the region, and then the resolution and the census.
strew_status strew_choose_region(strew_builder *builder);
strew_status strew_choose_resolution(strew_builder *builder);

// terrain.c, for ground that has one height at a point, and floors.c, for a mesh. Surveying finds the relief.
strew_status strew_survey_terrain(strew_builder *builder);
strew_status strew_build_terrain(strew_builder *builder);
void strew_survey_floors(strew_builder *builder);
strew_status strew_build_floors(strew_builder *builder);

// casts.c
strew_status strew_open_wardrobes(strew_builder *builder);

// The cast for an instance, which is made if there is none. What `is_joined` to others is thickened however small.
strew_status strew_find_cast(strew_builder *builder, uint32_t model, uint64_t id, strew_vec3 scale, bool is_joined,
                             size_t *cast);

// gather.c
strew_status strew_take_census(strew_builder *builder);
strew_status strew_place_instances(strew_builder *builder);

// movers.c: fills in how a mover walks, given its position and its member. `index` is its place in the batch.
void strew_set_off(const strew_builder *builder, uint32_t layer, size_t index, strew_mover *mover);
strew_status strew_move_crowds(strew_diorama *diorama, double seconds, strew_error *error);

#endif
