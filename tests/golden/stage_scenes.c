// Scenes for the voxel stage, crowds and edits. Scenery is committed on a real thread while this one uses the scene,
// which is what ThreadSanitizer is there to watch.
#include "golden.h"

enum { SIDE = 72, HEIGHT = 24, MODEL_SIDE = 20, TREES = 9, MEMBERS = 6 };

// The keys of models. There are three poses.
enum { COARSE = 1, FINE, POSE, SPARE = POSE + 3 };

static void add_model(strew_voxel_stage *stage, uint64_t key, int32_t side) {
    static uint8_t values[MODEL_SIDE * MODEL_SIDE * MODEL_SIDE + SPARE];
    if (!values[0]) {
        for (uint32_t at = 0; at < COUNT_OF(values); at++) {
            values[at] = (uint8_t)((at * at / 7 + 1) % 5);
        }
    }
    const strew_voxel_model_def def = {.size = {side, side, side}, .dense = values + key};
    check(strew_voxel_stage_add_model(stage, key, &def, false, &last_error));
}

static strew_voxel_placement placement_of(int at, float scale) {
    strew_voxel_placement placement = strew_voxel_placement_default();
    placement.id = (uint64_t)at;
    placement.position = (strew_vec3){(float)(at * 29 % SIDE) + 0.25F, 1.0F, (float)(at * 47 % SIDE) + 0.625F};
    placement.yaw_degrees = (float)(at * 53);
    placement.scale = scale;
    return placement;
}

static void set_trees(strew_voxel_stage *stage, uint64_t model, int32_t side) {
    strew_voxel_instance trees[TREES];
    for (int at = 0; at < TREES; at++) {
        trees[at] = (strew_voxel_instance){model, 1, placement_of(at, (float)MODEL_SIDE / (float)side)};
    }
    add_model(stage, model, side);
    check(strew_voxel_stage_set_static(stage, trees, TREES, &last_error));
}

static void set_crowd(strew_voxel_stage *stage) {
    static const uint64_t poses[] = {POSE, POSE + 1, POSE + 2};
    static const strew_voxel_clip clips[] = {{poses, 3, 7.0F, false}, {poses, 3, 2.0F, true}};
    const strew_voxel_variant variant = {clips, 2};
    strew_voxel_member members[MEMBERS];
    for (int at = 0; at < MEMBERS; at++) {
        members[at] = (strew_voxel_member){0, (uint32_t)at % 2, (at - 2) * 0.375, 0, placement_of(at + 20, 1.5F)};
    }
    strew_voxel_instance instances[MEMBERS];
    check(strew_voxel_crowd_pose(&(strew_voxel_crowd){&variant, 1, members, MEMBERS}, instances, &last_error));
    check(strew_voxel_stage_set_dynamic(stage, instances, MEMBERS, &last_error));
}

// Of the voxels at one height.
static void digest_level(uint64_t *hash, const strew_voxel_scene *scene, int32_t y) {
    for (int32_t at = 0; at < SIDE * SIDE; at++) {
        strew_voxel_sample sample;
        if (strew_voxel_scene_at(scene, (strew_int3){at % SIDE, y, at / SIDE}, &sample)) {
            digest_integer(hash, (uint64_t)at << 32 | sample.id << 16 |
                                     (uint64_t)(sample.value << 8 | sample.material.color[0]));
        }
    }
}

static void end_with(golden_trial *trial, const strew_voxel_scene *scene, const char *name) {
    digest_level(&trial->hash, scene, 4);
    digest_level(&trial->hash, scene, 13);
    const strew_voxel_scene_info info = strew_voxel_scene_describe(scene);
    digest_integer(&trial->hash, info.model_count);
    digest_integer(&trial->hash, info.model_bricks);
    digest_integer(&trial->hash, strew_voxel_scene_stamp_cost(scene).bricks);
    end_scene(trial, name);
}

static void swap_in_fine_trees(strew_voxel_stage *stage, strew_voxel_scene *scene) {
    uint64_t coarse = 0;
    digest_level(&coarse, scene, 13);
    set_trees(stage, FINE, MODEL_SIDE);
    bool is_up_to_date = false;
    check(strew_voxel_stage_commit_in_background(stage, &is_up_to_date, &last_error));
    while (!is_up_to_date) {
        uint64_t now = 0;
        digest_level(&now, scene, 13);
        require(now == coarse, "the old scenery stays until the swap");
        check(strew_voxel_scene_fill(scene, (strew_voxel_box){.max = {SIDE, 1, SIDE}}, 1, &last_error));
        // A mover that cannot wait for the model that is being encoded.
        const strew_voxel_instance hidden = {FINE, 1, placement_of(0, 0.1F)};
        check(strew_voxel_stage_set_dynamic(stage, &hidden, 1, &last_error));
        check(strew_voxel_stage_commit_in_background(stage, &is_up_to_date, &last_error));
    }
    set_crowd(stage);
    check(strew_voxel_stage_commit(stage, &last_error));
}

static void start_spare_trees(strew_voxel_stage *stage) {
    set_trees(stage, SPARE, MODEL_SIDE);
    check(strew_voxel_stage_commit_in_background(stage, NULL, &last_error));
}

void play_stage_scenes(golden_trial *trial) {
    strew_voxel_scene *scene;
    strew_voxel_stage *stage;
    check(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {SIDE, HEIGHT, SIDE}}, &scene, &last_error));
    check(strew_voxel_stage_create(&(strew_voxel_stage_def){.scene = scene}, &stage, &last_error));
    const strew_voxel_material greens[] = {
        {.gloss = 0}, {.color = {10}}, {.color = {20}}, {.color = {30}}, {.color = {40}}};
    check(strew_voxel_stage_set_palette(stage, 1, greens, COUNT_OF(greens), &last_error));
    for (uint64_t pose = POSE; pose < SPARE; pose++) {
        add_model(stage, pose, 6);
    }
    set_trees(stage, COARSE, 5);
    set_crowd(stage);
    check(strew_voxel_stage_commit(stage, &last_error));
    end_with(trial, scene, "voxel placeholders and a crowd");

    swap_in_fine_trees(stage, scene);
    start_spare_trees(stage);
    strew_voxel_stage_cancel(stage);
    start_spare_trees(stage);
    set_trees(stage, FINE, MODEL_SIDE);
    check(strew_voxel_stage_commit(stage, &last_error));
    start_spare_trees(stage);
    end_with(trial, scene, "voxel scenery from the background");
    strew_voxel_stage_destroy(stage);

    const strew_voxel_cut cut = {{30.5F, 9.0F, 44.25F}, {2.0F, 0.0F, 5.0F}, 6.5F};
    check(strew_voxel_scene_carve(scene, STREW_VOXEL_STATIC, 1, &cut, &last_error));
    check(strew_voxel_scene_stamp_instance(scene, STREW_VOXEL_STATIC, 2, &last_error));
    end_with(trial, scene, "voxel carving and stamping");
    strew_voxel_scene_destroy(scene);
}
