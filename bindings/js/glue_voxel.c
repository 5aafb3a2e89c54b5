// The calls on a voxel scene and its stage. src/voxel/glue.ts declares them.
#include "glue.h"

#include <strew/voxel.h>

#include <stddef.h>

_Static_assert(sizeof(strew_voxel) == 8 && offsetof(strew_voxel, value) == 6,
               "src/voxel/stage.ts writes a sparse voxel as four 16-bit numbers");

#define SAMPLE(of)                                                                                                     \
    (of).value, (of).material.color[0], (of).material.color[1], (of).material.color[2], (of).material.gloss,           \
        (of).material.glow, (of).owner, (of).instance, (uint32_t)(of).id, (uint32_t)((of).id >> 32)

EXPORT void strew_js_voxel_sizes(void) {
    REPLY(sizeof(strew_voxel_material), sizeof(strew_voxel_instance), sizeof(strew_voxel_member),
          sizeof(strew_voxel_clip), sizeof(strew_voxel_variant));
}

// The scene and its world

EXPORT strew_status strew_js_voxel_scene(int32_t x, int32_t y, int32_t z) {
    strew_voxel_scene *scene = NULL;
    strew_voxel_stage *stage = NULL;
    strew_status status =
        strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {x, y, z}}, &scene, &strew_js_error);
    if (status == STREW_OK) {
        status = strew_voxel_stage_create(&(strew_voxel_stage_def){.scene = scene}, &stage, &strew_js_error);
    }
    REPLY(ADDRESS(scene), ADDRESS(stage));
    if (status != STREW_OK) {
        strew_voxel_scene_destroy(scene);
    }
    return status;
}

EXPORT void strew_js_voxel_scene_destroy(strew_voxel_scene *scene, strew_voxel_stage *stage) {
    strew_voxel_stage_destroy(stage);
    strew_voxel_scene_destroy(scene);
}

EXPORT void strew_js_voxel_describe(const strew_voxel_scene *scene) {
    const strew_voxel_scene_info info = strew_voxel_scene_describe(scene);
    REPLY(info.model_count, info.palette_count, info.static_count, info.dynamic_count, info.carved_count,
          info.world_bricks, info.model_bricks, info.world_bytes, info.model_bytes, info.record_bytes,
          info.table_bytes);
}

EXPORT strew_status strew_js_voxel_fill(strew_voxel_scene *scene, int32_t min_x, int32_t min_y, int32_t min_z,
                                        int32_t max_x, int32_t max_y, int32_t max_z, uint8_t value) {
    const strew_voxel_box box = {{min_x, min_y, min_z}, {max_x, max_y, max_z}};
    return strew_voxel_scene_fill(scene, box, value, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_write(strew_voxel_scene *scene, int32_t min_x, int32_t min_y, int32_t min_z,
                                         int32_t max_x, int32_t max_y, int32_t max_z, const uint8_t *values) {
    const strew_voxel_box box = {{min_x, min_y, min_z}, {max_x, max_y, max_z}};
    return strew_voxel_scene_write(scene, box, values, &strew_js_error);
}

// Materials and models

EXPORT void strew_js_voxel_material(strew_voxel_material *material, uint8_t red, uint8_t green, uint8_t blue,
                                    uint8_t gloss, float glow) {
    *material = (strew_voxel_material){{red, green, blue}, gloss, glow};
}

EXPORT strew_status strew_js_voxel_paint(strew_voxel_scene *scene, uint32_t first,
                                         const strew_voxel_material *materials, size_t count) {
    return strew_voxel_scene_paint(scene, first, materials, count, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_set_palette(strew_voxel_stage *stage, double key,
                                               const strew_voxel_material *materials, size_t count) {
    return strew_voxel_stage_set_palette(stage, (uint64_t)key, materials, count, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_release_palette(strew_voxel_stage *stage, double key) {
    return strew_voxel_stage_release_palette(stage, (uint64_t)key, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_add_model(strew_voxel_stage *stage, double key, int32_t x, int32_t y, int32_t z,
                                             const uint8_t *dense, const strew_voxel *sparse, size_t sparse_count,
                                             bool has_anchor, float anchor_x, float anchor_y, float anchor_z,
                                             bool stays) {
    const strew_voxel_model_def def = {.size = {x, y, z},
                                       .dense = dense,
                                       .sparse = sparse,
                                       .sparse_count = sparse_count,
                                       .has_anchor = has_anchor,
                                       .anchor = {anchor_x, anchor_y, anchor_z}};
    return strew_voxel_stage_add_model(stage, (uint64_t)key, &def, stays, &strew_js_error);
}

EXPORT bool strew_js_voxel_has_model(const strew_voxel_stage *stage, double key) {
    return strew_voxel_stage_has_model(stage, (uint64_t)key);
}

EXPORT strew_status strew_js_voxel_release_model(strew_voxel_stage *stage, double key) {
    return strew_voxel_stage_release_model(stage, (uint64_t)key, &strew_js_error);
}

// Sets

static strew_voxel_placement placement; // for the next instance or member to take

EXPORT void strew_js_voxel_place(uint64_t id, float x, float y, float z, float yaw, float scale, bool mirror) {
    placement = strew_voxel_placement_default();
    placement.id = id;
    placement.position = (strew_vec3){x, y, z};
    placement.yaw_degrees = yaw;
    placement.scale = scale;
    placement.mirror = mirror;
}

EXPORT void strew_js_voxel_rotate(float x, float y, float z, float w) {
    placement.rotation = (strew_quat){x, y, z, w};
}

EXPORT void strew_js_voxel_stretch(float x, float y, float z) {
    placement.stretch = (strew_vec3){x, y, z};
}

EXPORT void strew_js_voxel_anchor(float x, float y, float z) {
    placement.anchor = (strew_vec3){x, y, z};
    placement.has_anchor = true;
}

EXPORT void strew_js_voxel_instance(strew_voxel_instance *instance, double model, double palette) {
    *instance = (strew_voxel_instance){(uint64_t)model, (uint64_t)palette, placement};
}

EXPORT void strew_js_voxel_member(strew_voxel_member *member, uint32_t variant, uint32_t clip, double seconds,
                                  double palette) {
    *member = (strew_voxel_member){variant, clip, seconds, (uint64_t)palette, placement};
}

EXPORT void strew_js_voxel_pose(uint64_t *pose, double model) {
    *pose = (uint64_t)model;
}

EXPORT void strew_js_voxel_clip(strew_voxel_clip *clip, const uint64_t *poses, uint32_t pose_count,
                                float poses_per_second, bool held) {
    *clip = (strew_voxel_clip){poses, pose_count, poses_per_second, held};
}

EXPORT void strew_js_voxel_variant(strew_voxel_variant *variant, const strew_voxel_clip *clips, uint32_t clip_count) {
    *variant = (strew_voxel_variant){clips, clip_count};
}

EXPORT strew_status strew_js_voxel_crowd(const strew_voxel_variant *variants, uint32_t variant_count,
                                         const strew_voxel_member *members, size_t member_count,
                                         strew_voxel_instance *instances) {
    const strew_voxel_crowd crowd = {variants, variant_count, members, member_count};
    return strew_voxel_crowd_pose(&crowd, instances, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_set_static(strew_voxel_stage *stage, const strew_voxel_instance *instances,
                                              size_t count) {
    return strew_voxel_stage_set_static(stage, instances, count, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_set_dynamic(strew_voxel_stage *stage, const strew_voxel_instance *instances,
                                               size_t count) {
    return strew_voxel_stage_set_dynamic(stage, instances, count, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_commit(strew_voxel_stage *stage) {
    return strew_voxel_stage_commit(stage, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_commit_dynamic(strew_voxel_stage *stage) {
    return strew_voxel_stage_commit_dynamic(stage, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_make_order(strew_voxel_stage *stage) {
    uint8_t *order = NULL;
    size_t size = 0;
    const strew_status status = strew_voxel_stage_make_order(stage, &order, &size, &strew_js_error);
    REPLY(ADDRESS(order), size);
    return status;
}

EXPORT strew_status strew_js_voxel_answer_order(const uint8_t *order, size_t order_size) {
    uint8_t *answer = NULL;
    size_t size = 0;
    const strew_status status = strew_voxel_answer_order(order, order_size, NULL, &answer, &size, &strew_js_error);
    REPLY(ADDRESS(answer), size);
    return status;
}

EXPORT strew_status strew_js_voxel_commit_answer(strew_voxel_stage *stage, const uint8_t *answer, size_t size) {
    return strew_voxel_stage_commit_answer(stage, answer, size, &strew_js_error);
}

EXPORT void strew_js_voxel_cancel(strew_voxel_stage *stage) {
    strew_voxel_stage_cancel(stage);
}

// Queries

EXPORT bool strew_js_voxel_at(const strew_voxel_scene *scene, int32_t x, int32_t y, int32_t z) {
    strew_voxel_sample sample = {0};
    const bool found = strew_voxel_scene_at(scene, (strew_int3){x, y, z}, &sample);
    REPLY(SAMPLE(sample));
    return found;
}

EXPORT bool strew_js_voxel_trace(const strew_voxel_scene *scene, float x, float y, float z, float toward_x,
                                 float toward_y, float toward_z, float reach) {
    const strew_voxel_ray ray = {{x, y, z}, {toward_x, toward_y, toward_z}, reach};
    strew_voxel_hit hit = {0};
    const bool found = strew_voxel_scene_trace(scene, &ray, &hit);
    REPLY(XYZ(hit.voxel), XYZ(hit.face), hit.distance, hit.steps, SAMPLE(hit.sample));
    return found;
}

// Edits

EXPORT strew_status strew_js_voxel_stamp(strew_voxel_scene *scene, const strew_voxel_stage *stage,
                                         const strew_voxel_instance *instance) {
    strew_voxel_placement resolved;
    const strew_status status = strew_voxel_stage_resolve(stage, instance, &resolved, &strew_js_error);
    return status == STREW_OK ? strew_voxel_scene_stamp(scene, &resolved, &strew_js_error) : status;
}

EXPORT strew_status strew_js_voxel_stamp_instance(strew_voxel_scene *scene, strew_voxel_owner set, uint32_t instance) {
    return strew_voxel_scene_stamp_instance(scene, set, instance, &strew_js_error);
}

EXPORT strew_status strew_js_voxel_carve(strew_voxel_scene *scene, strew_voxel_owner set, uint32_t instance, float x,
                                         float y, float z, float size_x, float size_y, float size_z, float radius) {
    const strew_voxel_cut cut = {{x, y, z}, {size_x, size_y, size_z}, radius};
    return strew_voxel_scene_carve(scene, set, instance, &cut, &strew_js_error);
}
