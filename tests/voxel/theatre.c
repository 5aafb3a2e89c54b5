#include "theatre.h"

static void hold_job(void *user, void (*job)(void *context), void *context) {
    theatre *show = user;
    cr_assert_null(show->job);
    show->job = job;
    show->context = context;
    show->job_count++;
}

theatre *theatre_open(int refused) {
    theatre *show = zeroed(1, sizeof *show);
    show->limit.left = refused;
    show->scene = empty_scene((strew_int3){32, 16, 16}, allocator_within(&show->limit));
    const strew_voxel_stage_def def = {.scene = show->scene, .runner = {hold_job, show}};
    RETRIED(strew_voxel_stage_create(&def, &show->stage, error), !show->stage);
    return show;
}

void run_job(theatre *show) {
    cr_assert_not_null(show->job);
    show->job(show->context);
    show->job = NULL;
}

void theatre_close(theatre *show) {
    strew_voxel_stage_destroy(show->stage);
    strew_voxel_scene_destroy(show->scene);
    if (show->job) {
        run_job(show);
    }
    cr_assert_eq(show->limit.live, 0);
}

void add_block(theatre *show, uint64_t key, bool stays) {
    const strew_voxel_model_def def = block_of((strew_int3){4, 4, 4}, (uint8_t)key);
    RETRIED(strew_voxel_stage_add_model(show->stage, key, &def, stays, error),
            !strew_voxel_stage_has_model(show->stage, key));
}

strew_voxel_instance block_at(uint64_t key, float x) {
    return (strew_voxel_instance){.model = key, .placement = placed_at(x, 0, 8)};
}

void set_scenery(theatre *show, uint64_t key) {
    const strew_voxel_instance instance = block_at(key, SCENERY_X);
    RETRIED(strew_voxel_stage_set_static(show->stage, &instance, key != 0, error), true);
}

void set_mover(theatre *show, uint64_t key) {
    const strew_voxel_instance instance = block_at(key, MOVER_X);
    RETRIED(strew_voxel_stage_set_dynamic(show->stage, &instance, key != 0, error), true);
}

bool shows(const theatre *show, uint64_t scenery, uint64_t mover) {
    return value_at(show->scene, SCENERY_X, 1, 8) == scenery && value_at(show->scene, MOVER_X, 1, 8) == mover;
}

theatre *theatre_between_acts(void) {
    theatre *show = theatre_open(-1);
    add_block(show, 1, false);
    set_scenery(show, 1);
    MUST(strew_voxel_stage_commit(show->stage, &error));
    add_block(show, 2, false);
    set_scenery(show, 2);
    return show;
}
