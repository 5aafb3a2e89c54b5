// The generators, quick scatter and profiles.
#include "golden.h"

static const strew_region patch = {-7.3, 4.1, 90, 121};

static void play_random(golden_trial *trial) {
    strew_pcg32 random = strew_pcg32_from_seed(2024);
    for (uint32_t bound = 1; bound < UINT32_MAX / 3; bound *= 3) {
        digest_integer(&trial->hash, strew_pcg32_below(&random, bound));
        digest_double(&trial->hash, strew_pcg32_unit(&random));
    }
    end_scene(trial, "pcg32");
}

static void play_quick(golden_trial *trial, const strew_ground *ground) {
    static batch_room room;
    strew_instances instances = batch_columns(&room);
    require(strew_scatter_on_surface(ground, patch, 700, 5, &instances, NULL) > 0, "quick scatter places some");
    digest_instances(&trial->hash, &instances);
    end_scene(trial, "quick scatter");

    strew_scatter_on_surface_full(ground, patch, 5000, (strew_range){0.5F, 3}, 28, 0.8F, 6, &instances, NULL);
    require(instances.count == BATCH_CAPACITY, "a second quick scatter fills the columns");
    digest_instances(&trial->hash, &instances);
    end_scene(trial, "quick scatter in full");
}

static void play_stroke(golden_trial *trial, const strew_profile *profile, strew_sampler sampler, const char *name) {
    static strew_candidate items[BATCH_CAPACITY];
    strew_candidates list = {.capacity = BATCH_CAPACITY, .items = items};
    strew_stroke stroke = strew_stroke_default();
    stroke.area = patch;
    stroke.sampler = sampler;
    stroke.seed = 8;
    stroke.isa = trial->isa;
    check(strew_profile_apply(profile, &stroke, &list, &last_error));
    require(list.valid_count > 0 && list.valid_count < list.count, "a profile accepts some and rejects some");
    for (const strew_candidate *item = items; item < items + list.count; item++) {
        const strew_quat turn = item->rotation;
        digest_integer(&trial->hash, item->id + item->entry);
        digest_double(&trial->hash, item->position.x);
        digest_double(&trial->hash, item->position.y);
        digest_double(&trial->hash, item->position.z);
        digest_vector(&trial->hash, item->normal);
        digest_floats(&trial->hash, (const float[]){turn.x, turn.y, turn.z, turn.w}, 4);
        digest_vector(&trial->hash, item->scale);
        for (const char *letter = item->valid ? "" : item->reason; *letter; letter++) {
            digest_integer(&trial->hash, (unsigned char)*letter);
        }
    }
    end_scene(trial, name);
}

static const char *face_anywhere(strew_profile_step_context *context, strew_candidate *candidate) {
    candidate->normal.x = (float)strew_pcg32_below(&context->random, 9) - 4;
    candidate->normal.y = (float)strew_pcg32_below(&context->random, 9) - 4;
    candidate->position.y = strew_pcg32_below(&context->random, 20);
    return NULL;
}

static void play_profiles(golden_trial *trial, const strew_ground *ground) {
    strew_choice entries[] = {strew_choice_default(), strew_choice_default(), strew_choice_default()};
    entries[0].tilt_degrees = 12;
    entries[1].scale = strew_scale_uniform(0.7F, 1.9F);
    entries[1].radius = 1.1F;
    entries[2].rotation_degrees = (strew_vec3){10, 20, 30};
    strew_profile profile = strew_profile_default();
    profile.entries = entries;
    profile.entry_count = COUNT_OF(entries);
    profile.density = 0.08;
    profile.pose.align = 0.6F;
    profile.slope = (strew_band_rule){true, {0, 30, 0, 80}};
    profile.height = (strew_band_rule){true, {-10, 15, 6, 4}};
    profile.spacing = (strew_spacing_rule){true, 2.5F};
    play_stroke(trial, &profile, (strew_sampler){.ground = ground}, "profile on terrain");
    play_stroke(trial, &profile, (strew_sampler){.step = face_anywhere}, "profile with its own sampler");
}

void play_quick_scenes(golden_trial *trial) {
    strew_heightfield_def def = strew_heightfield_def_default();
    def.posts = input_posts();
    def.posts.holes = inputs()->holes;
    strew_ground *ground;
    check(strew_heightfield_create(&def, &ground, &last_error));
    play_random(trial);
    play_quick(trial, ground);
    play_profiles(trial, ground);
    strew_ground_destroy(ground);
}
