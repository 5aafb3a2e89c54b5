// Checking a diorama's definition.
#include "base/check.h"
#include "render/diorama.h"
#include "world/world.h"

#define MAX_BRIGHTNESS 1000.0

static strew_status check_place(const char *what, strew_xz place, strew_error *error) {
    STREW_TRY(strew_check_number(what, place.x, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    return strew_check_number(what, place.z, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error);
}

static strew_status check_lamp(const strew_lamp *lamp, strew_error *error) {
    STREW_TRY(strew_check_number("a lamp's range", (double)lamp->range, 0, STREW_MAX_LENGTH, error));
    STREW_TRY(strew_check_point("a lamp's position", lamp->position, error));
    return strew_check_vector("a lamp's colour", lamp->color, 0, MAX_BRIGHTNESS, error);
}

static strew_status check_voxels(const strew_likeness *pose, strew_error *error) {
    const strew_voxel_model_def *voxels = pose->voxels;
    const strew_int3 size = voxels->size;
    STREW_TRY(strew_check_number("a model's voxel size", (double)pose->voxel_size, 0.001, 1000, error));
    STREW_TRY(strew_check_vector("a voxel model's side", (strew_vec3){(float)size.x, (float)size.y, (float)size.z}, 1,
                                 STREW_MAX_VOXEL_MODEL_SIDE, error));
    STREW_TRY(strew_check_vector("a voxel model's anchor", voxels->has_anchor ? voxels->anchor : (strew_vec3){0},
                                 -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error));
    for (size_t index = 0; index < voxels->sparse_count; index++) {
        const strew_voxel voxel = voxels->sparse[index];
        if (voxel.x >= size.x || voxel.y >= size.y || voxel.z >= size.z) {
            return strew_fail(error, STREW_INVALID, "voxel %zu is outside its model", index);
        }
    }
    return STREW_OK;
}

static strew_status check_model_look(const strew_model_look *look, strew_error *error) {
    STREW_TRY(check_lamp(&look->lamp, error));
    const double count = (double)look->outfit_count * look->frame_count;
    STREW_TRY(look->poses ? strew_check_number("a model's count of poses", count, 1, STREW_MAX_POSES, error)
                          : STREW_OK);
    for (size_t index = 0; look->poses && index < (size_t)count; index++) {
        const strew_likeness *pose = &look->poses[index];
        const bool has_voxels = pose->voxels && pose->materials && pose->voxel_size == look->poses->voxel_size;
        if (look->poses->mesh ? !pose->mesh : pose->mesh || !has_voxels) {
            return strew_fail(error, STREW_INVALID,
                              "a model's poses must all be meshes, or all be voxels of one size with materials");
        }
        STREW_TRY(pose->mesh ? STREW_OK : check_voxels(pose, error));
    }
    return STREW_OK;
}

static strew_status check_looks(const strew_diorama_def *def, strew_error *error) {
    const strew_world_info world = strew_world_describe(def->world);
    for (uint32_t model = 0; def->model_looks && model < world.model_count; model++) {
        STREW_TRY(check_model_look(&def->model_looks[model], error));
    }
    for (uint32_t layer = 0; def->layer_looks && layer < world.layer_count; layer++) {
        const strew_layer_look *look = &def->layer_looks[layer];
        STREW_TRY(check_lamp(&look->lamp, error));
        STREW_TRY(strew_check_number("a layer's walk", (double)look->walk, 0, STREW_MAX_WALK, error));
        STREW_TRY(strew_check_number("a layer's cycle", look->cycle == 0.0F ? 1.0 : (double)look->cycle, (double)0.01F,
                                     STREW_MAX_SECONDS, error));
    }
    for (uint32_t layer = 0; def->cover_colors && layer < def->world->cover_layer_count; layer++) {
        STREW_TRY(strew_check_vector("a cover layer's colour", def->cover_colors[layer], 0, 1, error));
    }
    return STREW_OK;
}

static strew_status check_extras(const strew_diorama_def *def, strew_error *error) {
    STREW_TRY(strew_check_count("stains", def->stain_count, STREW_MAX_STAINS, error));
    for (size_t index = 0; index < def->stain_count; index++) {
        if (!def->stains[index].shape) {
            return strew_fail(error, STREW_INVALID, "stain %zu has no shape", index);
        }
        STREW_TRY(strew_check_number("a stain's width", (double)def->stains[index].width, 0, STREW_MAX_LENGTH, error));
        STREW_TRY(strew_check_vector("a stain's colour", def->stains[index].color, 0, 1, error));
    }
    STREW_TRY(strew_check_count("lights", def->light_count, STREW_MAX_LIGHTS, error));
    for (size_t index = 0; index < def->light_count; index++) {
        const strew_fixed_light *light = &def->lights[index];
        STREW_TRY(check_place("a light's position", (strew_xz){light->position.x, light->position.z}, error));
        STREW_TRY(
            strew_check_number("a light's height", light->position.y, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error));
        STREW_TRY(strew_check_number("a light's range", (double)light->range, (double)0.001F, STREW_MAX_LENGTH, error));
        STREW_TRY(strew_check_vector("a light's colour", light->color, 0, MAX_BRIGHTNESS, error));
    }
    return STREW_OK;
}

strew_status strew_diorama_check(const strew_diorama_def *def, strew_error *error) {
    STREW_TRY(strew_region_check("the diorama's region", def->region, error));
    STREW_TRY(strew_check_number("the thinning", (double)def->thin, 0, 1, error));
    STREW_TRY(strew_check_number("the resolution", def->resolution == 0.0 ? 1.0 : def->resolution, STREW_MIN_RESOLUTION,
                                 STREW_MAX_RESOLUTION, error));
    STREW_TRY(strew_check_number("the grain", (double)def->grain, 0, 1, error));
    STREW_TRY(strew_check_number("the latest time", def->seconds, 0, STREW_MAX_SECONDS, error));
    STREW_TRY(check_place("the focus", def->focus, error));
    STREW_TRY(check_place("the ground's origin", def->ground_origin, error));
    STREW_TRY(check_looks(def, error));
    return check_extras(def, error);
}
