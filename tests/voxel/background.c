// Background commits, with each job run at the moment that the test chooses. The golden test runs them on real threads.
#include "theatre.h"

// Whether the stage is then up to date.
static bool frame(theatre *show) {
    bool is_up_to_date = false;
    MUST(strew_voxel_stage_commit_in_background(show->stage, &is_up_to_date, &error));
    return is_up_to_date;
}

// Model 1 is drawn as scenery, and a job waits that will replace it with model 2.
static theatre *midway(void) {
    theatre *show = theatre_between_acts();
    cr_assert_not(frame(show));
    return show;
}

Test(background, the_old_scenery_and_new_movers_show_until_one_swap) {
    theatre *show = midway();
    add_block(show, 3, false);
    set_mover(show, 3);
    cr_assert(!frame(show) && shows(show, 1, 3));
    REFUSED(strew_voxel_stage_release_model(show->stage, 2, &error), STREW_INVALID, "still names it");
    run_job(show);
    cr_assert(shows(show, 1, 3) && info_of(show->scene).model_count == 2);
    cr_assert(frame(show) && shows(show, 2, 3));
    cr_assert_not(strew_voxel_stage_has_model(show->stage, 1));
    cr_assert(frame(show) && show->job_count == 1);
    theatre_close(show);
}

Test(background, a_mover_need_not_wait_for_a_model_that_the_job_has) {
    theatre *show = midway();
    set_mover(show, 2);
    cr_assert(!frame(show) && shows(show, 1, 2));
    run_job(show);
    cr_assert(frame(show) && shows(show, 2, 2) && info_of(show->scene).model_count == 1);
    theatre_close(show);
}

Test(background, models_alone_are_encoded_there_too) {
    theatre *show = theatre_open(-1);
    add_block(show, 1, false);
    cr_assert(!frame(show) && info_of(show->scene).model_count == 0);
    REFUSED(strew_voxel_stage_release_model(show->stage, 1, &error), STREW_INVALID, "being encoded");
    run_job(show);
    cr_assert(frame(show) && info_of(show->scene).model_count == 1);
    theatre_close(show);
}

Test(background, the_latest_scenery_waits_its_turn_and_keeps_its_models) {
    theatre *show = midway();
    add_block(show, 3, false);
    set_scenery(show, 3);
    cr_assert_not(frame(show));
    set_scenery(show, 1);
    run_job(show);
    cr_assert(!frame(show) && shows(show, 2, 0));
    run_job(show);
    cr_assert(frame(show) && shows(show, 1, 0));
    cr_assert(show->job_count == 2 && info_of(show->scene).model_count == 1);
    theatre_close(show);
}

Test(background, scenery_that_is_given_every_frame_is_baked_once) {
    theatre *show = midway();
    set_scenery(show, 2);
    cr_assert_not(frame(show));
    run_job(show);
    for (int frames = 0; frames < 3; frames++) {
        set_scenery(show, 2);
        cr_assert(frame(show) && shows(show, 2, 0) && show->job_count == 1);
    }
    cr_assert_not(strew_voxel_stage_has_model(show->stage, 1));

    strew_voxel_instance block = block_at(2, SCENERY_X);
    block.placement.id++;
    MUST(strew_voxel_stage_set_static(show->stage, &block, 1, &error));
    cr_assert(!frame(show) && show->job_count == 2);
    theatre_close(show);
}

Test(background, the_same_scenery_again_undoes_a_carving) {
    theatre *show = midway();
    MUST(strew_voxel_stage_commit(show->stage, &error));
    const strew_voxel_cut all = {.radius = 100};
    MUST(strew_voxel_scene_carve(show->scene, STREW_VOXEL_STATIC, 0, &all, &error));
    cr_assert(shows(show, 0, 0));
    set_scenery(show, 2);
    MUST(strew_voxel_stage_commit(show->stage, &error));
    cr_assert(shows(show, 2, 0));
    theatre_close(show);
}

Test(background, a_plain_commit_finishes_or_overtakes_the_job) {
    for (int way = 0; way < 4; way++) {
        const bool has_run = way & 1;
        const uint64_t latest = way & 2 ? 3 : 2;
        theatre *show = midway();
        if (has_run) {
            run_job(show);
        }
        if (latest == 3) {
            add_block(show, 3, false);
            set_scenery(show, 3);
        }
        MUST(strew_voxel_stage_commit(show->stage, &error));
        cr_assert(shows(show, latest, 0) && info_of(show->scene).model_count == 1 && frame(show));
        theatre_close(show);
    }
}

Test(background, cancelling_forgets_all_that_has_not_arrived) {
    for (int has_run = 0; has_run < 2; has_run++) {
        theatre *show = midway();
        if (has_run) {
            run_job(show);
        }
        set_mover(show, 2);
        strew_voxel_stage_cancel(show->stage);
        cr_assert(frame(show) && shows(show, 1, 0));
        cr_assert(strew_voxel_stage_has_model(show->stage, 1) && !strew_voxel_stage_has_model(show->stage, 2));
        theatre_close(show);
    }
}

Test(background, a_stage_can_be_destroyed_before_or_after_its_job_runs) {
    theatre_close(midway());
    theatre *show = midway();
    run_job(show);
    theatre_close(show);
}

Test(background, a_failed_job_is_reported_and_the_old_scenery_stays) {
    theatre *show = midway();
    strew_voxel_instance instances[] = {block_at(1, SCENERY_X), block_at(1, NAN)};
    MUST(strew_voxel_stage_set_static(show->stage, instances, 2, &error));
    run_job(show);
    cr_assert_not(frame(show));
    run_job(show);
    set_mover(show, 2);
    bool is_up_to_date = true;
    REFUSED(strew_voxel_stage_commit_in_background(show->stage, &is_up_to_date, &error), STREW_INVALID,
            "placement 1: the position");
    cr_assert(!is_up_to_date && shows(show, 2, 2) && !show->job);
    set_scenery(show, 1);
    cr_assert_not(frame(show));
    run_job(show);
    cr_assert(frame(show) && shows(show, 1, 2));
    theatre_close(show);
}

Test(background, no_refused_allocation_loses_or_leaks_anything) {
    const strew_voxel_material *materials = materials_of(1);
    for (int refused = 0, left = -1; left < 0; refused++) {
        theatre *show = theatre_open(refused);
        RETRIED(strew_voxel_stage_set_palette(show->stage, 1, materials, 4, error),
                info_of(show->scene).palette_count == 0);
        add_block(show, 1, false);
        set_scenery(show, 1);
        RETRIED(strew_voxel_stage_commit(show->stage, error), shows(show, 0, 0));
        add_block(show, 2, false);
        add_block(show, 3, false);
        set_scenery(show, 2);
        set_mover(show, 3);
        bool is_up_to_date = false;
        for (int frames = 0; frames < 5 && !is_up_to_date; frames++) {
            RETRIED(strew_voxel_stage_commit_in_background(show->stage, &is_up_to_date, error),
                    value_at(show->scene, SCENERY_X, 1, 8) == 1);
            if (show->job) {
                run_job(show);
            }
        }
        cr_assert(is_up_to_date && shows(show, 2, 3) && info_of(show->scene).model_count == 2);
        left = show->limit.left;
        theatre_close(show);
    }
}
