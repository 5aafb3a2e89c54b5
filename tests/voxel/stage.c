// The stage's keys, its commits on the caller's thread, and what it releases.
#include "theatre.h"

static void commit(theatre *show) {
    MUST(strew_voxel_stage_commit(show->stage, &error));
}

static uint8_t tint_of_scenery(const theatre *show) {
    strew_voxel_sample sample;
    cr_assert(strew_voxel_scene_at(show->scene, (strew_int3){SCENERY_X, 1, 8}, &sample));
    return sample.material.color[1];
}

Test(stage, it_shows_what_the_scene_s_own_calls_do) {
    enum { COUNT = 20, STATICS = 14 };
    const strew_int3 size = {70, 40, 66};
    strew_voxel_scene *direct = empty_scene(size, (strew_allocator){0});
    strew_voxel_scene *staged = empty_scene(size, (strew_allocator){0});
    strew_voxel_stage *stage;
    MUST(strew_voxel_stage_create(&(strew_voxel_stage_def){.scene = staged}, &stage, &error));
    strew_voxel_placement placements[COUNT];
    strew_voxel_instance instances[COUNT];
    for (int at = 0; at < COUNT; at++) {
        const strew_voxel_model_def def = lump_of((strew_int3){whole(3, 40), whole(3, 40), whole(3, 40)});
        instances[at] = (strew_voxel_instance){UINT64_MAX / (at + 1), at + 1, tossed_into(size)};
        placements[at] = instances[at].placement;
        MUST(strew_voxel_scene_add_model(direct, &def, &placements[at].model, &error));
        MUST(strew_voxel_scene_add_palette(direct, materials_of(at), 8, &placements[at].palette, &error));
        MUST(strew_voxel_stage_add_model(stage, instances[at].model, &def, false, &error));
        MUST(strew_voxel_stage_set_palette(stage, at + 1, materials_of(at), 8, &error));
    }
    MUST(strew_voxel_scene_set_static(direct, placements, STATICS, &error));
    MUST(strew_voxel_scene_set_dynamic(direct, placements + STATICS, COUNT - STATICS, &error));
    MUST(strew_voxel_stage_set_static(stage, instances, STATICS, &error));
    MUST(strew_voxel_stage_set_dynamic(stage, instances + STATICS, COUNT - STATICS, &error));
    MUST(strew_voxel_stage_commit(stage, &error));
    strew_voxel_stage_destroy(stage);
    cr_assert(looks_like(staged, kept(look_of(direct))));
    cr_assert_eq(info_of(staged).model_bytes, info_of(direct).model_bytes);
    strew_voxel_scene_destroy(direct);
    strew_voxel_scene_destroy(staged);
}

Test(stage, a_model_is_uploaded_once_and_scenery_only_when_it_is_given) {
    theatre *show = theatre_open(-1);
    add_block(show, 1, false);
    set_scenery(show, 1);
    cr_assert(shows(show, 0, 0));
    commit(show);
    const strew_voxel_model_def other = block_of((strew_int3){4, 4, 4}, 9);
    MUST(strew_voxel_stage_add_model(show->stage, 1, &other, false, &error));
    const int requests = show->limit.left;
    commit(show);
    cr_assert_eq(show->limit.left, requests, "a commit with nothing to send allocates nothing");

    // A carving lasts as long as its set.
    MUST(strew_voxel_scene_carve(show->scene, STREW_VOXEL_STATIC, 0, &(strew_voxel_cut){.radius = 99}, &error));
    set_mover(show, 1);
    commit(show);
    cr_assert(shows(show, 0, 1));
    set_scenery(show, 1);
    commit(show);
    cr_assert(shows(show, 1, 1) && info_of(show->scene).model_count == 1);
    theatre_close(show);
}

Test(stage, old_scenery_s_models_go_unless_they_stay_or_move) {
    theatre *show = theatre_open(-1);
    strew_voxel_instance instances[4];
    for (int key = 1; key <= 4; key++) {
        add_block(show, key, key == 2);
        instances[key - 1] = block_at(key, SCENERY_X);
    }
    add_block(show, 5, false);
    MUST(strew_voxel_stage_set_static(show->stage, instances, 4, &error));
    commit(show);
    set_scenery(show, 4);
    set_mover(show, 3);
    commit(show);
    cr_assert(shows(show, 4, 3) && info_of(show->scene).model_count == 4);
    cr_assert_not(strew_voxel_stage_has_model(show->stage, 1));
    REFUSED(strew_voxel_stage_set_dynamic(show->stage, instances, 1, &error), STREW_INVALID,
            "placement 0: voxel model 1 has been released");
    add_block(show, 4, true);
    set_scenery(show, 0);
    set_mover(show, 0);
    commit(show);
    for (int key = 1; key <= 5; key++) {
        cr_assert_eq(strew_voxel_stage_has_model(show->stage, key), key != 1 && key != 3);
    }
    cr_assert_eq(info_of(show->scene).model_count, 3);
    theatre_close(show);
}

Test(stage, what_a_set_names_cannot_be_released) {
    theatre *show = theatre_open(-1);
    add_block(show, 1, true);
    MUST(strew_voxel_stage_set_palette(show->stage, 7, materials_of(1), 2, &error));
    strew_voxel_instance instance = block_at(1, MOVER_X);
    instance.palette = 7;
    MUST(strew_voxel_stage_set_dynamic(show->stage, &instance, 1, &error));
    for (int step = 0; step < 2; step++) {
        REFUSED(strew_voxel_stage_release_model(show->stage, 1, &error), STREW_INVALID, "still names it");
        REFUSED(strew_voxel_stage_release_palette(show->stage, 7, &error), STREW_INVALID, "still names it");
        commit(show);
        set_mover(show, 0);
    }
    strew_voxel_placement placement;
    MUST(strew_voxel_stage_resolve(show->stage, &instance, &placement, &error));
    cr_assert_neq(strew_voxel_scene_remove_model(show->scene, placement.model, NULL), STREW_OK);
    MUST(strew_voxel_stage_release_palette(show->stage, 7, &error));
    REFUSED(strew_voxel_stage_set_static(show->stage, &instance, 1, &error), STREW_INVALID,
            "palette 7 has been released");
    MUST(strew_voxel_stage_release_model(show->stage, 1, &error));
    REFUSED(strew_voxel_stage_release_model(show->stage, 1, &error), STREW_INVALID, "has been released");
    cr_assert(info_of(show->scene).model_count == 0 && info_of(show->scene).palette_count == 0);
    add_block(show, 1, false);
    REFUSED(strew_voxel_stage_resolve(show->stage, &(strew_voxel_instance){1}, &placement, &error), STREW_INVALID,
            "not been committed");
    REFUSED(strew_voxel_stage_add_model(show->stage, 2, &(strew_voxel_model_def){0}, false, &error), STREW_INVALID,
            "side");
    theatre_close(show);
}

Test(stage, a_palette_that_is_too_short_fails_until_it_is_set_again) {
    theatre *show = theatre_open(-1);
    add_block(show, 3, false);
    REFUSED(strew_voxel_stage_set_palette(show->stage, 0, materials_of(1), 3, &error), STREW_INVALID, "cannot be 0");
    MUST(strew_voxel_stage_set_palette(show->stage, 7, materials_of(1), 3, &error));
    strew_voxel_instance instance = block_at(3, SCENERY_X);
    instance.palette = 7;
    MUST(strew_voxel_stage_set_static(show->stage, &instance, 1, &error));
    set_mover(show, 3);
    REFUSED(strew_voxel_stage_commit(show->stage, &error), STREW_INVALID, "ends before value 3");
    cr_assert(shows(show, 0, 3));
    MUST(strew_voxel_stage_set_palette(show->stage, 7, materials_of(2), 4, &error));
    commit(show);
    cr_assert_eq(tint_of_scenery(show), 2);
    MUST(strew_voxel_stage_set_palette(show->stage, 7, materials_of(3), 4, &error));
    cr_assert(tint_of_scenery(show) == 3 && info_of(show->scene).palette_count == 1);
    theatre_close(show);
}

Test(stage, thousands_of_small_models_need_little_more_memory_than_they_keep) {
    enum { COUNT = 2000 };
    meter used = {0};
    strew_voxel_scene *voxels = empty_scene((strew_int3){8, 8, 8}, metered(&used));
    strew_voxel_stage *stage;
    MUST(strew_voxel_stage_create(&(strew_voxel_stage_def){.scene = voxels}, &stage, &error));
    const strew_voxel_model_def def = block_of((strew_int3){3, 3, 3}, 1);
    for (uint64_t key = 0; key < COUNT; key++) {
        MUST(strew_voxel_stage_add_model(stage, key << 32, &def, false, &error));
    }
    MUST(strew_voxel_stage_commit(stage, &error));
    cr_assert_eq(info_of(voxels).model_count, COUNT);
    cr_assert_lt(used.peak, 2 * used.bytes);
    for (uint64_t key = 0; key < COUNT; key++) {
        MUST(strew_voxel_stage_release_model(stage, key << 32, &error));
    }
    cr_assert_eq(info_of(voxels).model_count, 0);
    strew_voxel_stage_destroy(stage);
    strew_voxel_scene_destroy(voxels);
}
