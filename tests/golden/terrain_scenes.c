// Scenes for the terrain cell call. Each changes the plain stage in one respect.
#include "golden.h"

enum { SUB_CELLS = 3 };

typedef struct stage_def {
    strew_chunk chunk;
    strew_cover cover;
    strew_variety variety;
    strew_terrain_settings settings;
    const strew_keep_clear *keep_clear;
} stage_def;

static stage_def plain_stage(void) {
    stage_def plain = {
        .chunk = {.posts = input_posts(), .sub_cells = SUB_CELLS},
        .variety = strew_variety_default(),
        .settings = strew_terrain_settings_default(),
    };
    plain.variety.name = "golden";
    plain.variety.density = 0.11;
    plain.settings.seed = 42;
    plain.settings.origin = (strew_xz){-40.25, 1000.5};
    return plain;
}

typedef struct sub_cell_jobs {
    const stage_def *stage;
    batch_room rooms[SUB_CELLS * SUB_CELLS];
    strew_instances instances[SUB_CELLS * SUB_CELLS];
} sub_cell_jobs;

static void scatter_sub_cell(void *context, size_t index) {
    sub_cell_jobs *jobs = context;
    const stage_def *stage = jobs->stage;
    jobs->instances[index] = batch_columns(&jobs->rooms[index]);
    strew_terrain_scatter(&stage->chunk, &stage->cover, &stage->variety, &stage->settings, (int32_t)(index % SUB_CELLS),
                          (int32_t)(index / SUB_CELLS), stage->keep_clear, &jobs->instances[index]);
}

// Plays the stage as a scene, with a task for each sub-cell as in an engine, and leaves it plain for the next.
static void play(golden_trial *trial, stage_def *stage, const char *name) {
    stage->settings.isa = trial->isa;
    check(strew_terrain_check(&stage->chunk, &stage->cover, &stage->variety, &stage->settings, stage->keep_clear,
                              &last_error));
    static sub_cell_jobs jobs;
    jobs.stage = stage;
    strew_tasks_run(&trial->tasks, COUNT_OF(jobs.instances), scatter_sub_cell, &jobs);
    jobs.stage = NULL;

    size_t placed = 0;
    for (size_t i = 0; i < COUNT_OF(jobs.instances); i++) {
        digest_instances(&trial->hash, &jobs.instances[i]);
        placed += jobs.instances[i].count;
    }
    require(placed >= 50, "every scene of the terrain cell call places instances");
    digest_integer(&trial->hash, strew_terrain_candidate_count(&stage->chunk, &stage->variety));
    digest_integer(&trial->hash, strew_terrain_thinned_count(&stage->chunk, &stage->variety, stage->settings.thin));
    end_scene(trial, name);
    *stage = plain_stage();
}

static void play_patterns(golden_trial *trial, stage_def *stage) {
    play(trial, stage, "cell halton");

    stage->settings.thin = 0.37f;
    play(trial, stage, "cell halton thin");

    stage->variety.pattern = STREW_PATTERN_GRID;
    stage->variety.jitter = 0.9;
    play(trial, stage, "cell grid");

    stage->variety.pattern = STREW_PATTERN_GRID;
    stage->settings.thin = 0.37f;
    play(trial, stage, "cell grid thin");

    stage->settings.origin = (strew_xz){8000000.3, -5000000.7};
    stage->cover = input_cover();
    stage->variety.habitat.cover_layer = 0;
    play(trial, stage, "cell far origin");
}

static void play_grounds(golden_trial *trial, stage_def *stage) {
    stage->chunk.posts.diagonal = STREW_DIAGONAL_ANTI;
    play(trial, stage, "cell anti-diagonal");

    stage->chunk.posts.holes = inputs()->holes;
    stage->variety.pose.align = 1;
    play(trial, stage, "cell holes");

    stage->chunk.posts.apron = true;
    stage->chunk.posts.columns -= 2;
    stage->chunk.posts.rows -= 2;
    stage->variety.pose.align = 1;
    play(trial, stage, "cell apron");

    stage->chunk.posts.heights = inputs()->tiny;
    play(trial, stage, "cell subnormal heights");

    stage->variety.choice.model = 2;
    stage->variety.choice.tilt_degrees = 12;
    stage->variety.choice.rotation_degrees = (strew_vec3){5, 10, 15};
    stage->variety.pose = (strew_pose){strew_scale_uniform(0.5f, 2), {10, 200}, .align = 0.6f, .offset = 0.1f};
    play(trial, stage, "cell pose");
}

static void play_habitats(golden_trial *trial, stage_def *stage) {
    strew_habitat *habitat = &stage->variety.habitat;

    habitat->slope_degrees = (strew_band){.min = 15, .max = 40};
    habitat->altitude = (strew_band){.min = -15, .max = 20};
    play(trial, stage, "cell bands");

    habitat->slope_degrees = (strew_band){.min = 25, .max = 35, .fade_below = 20, .fade_above = 22};
    habitat->altitude = (strew_band){.min = -3, .max = 6, .fade_below = 24, .fade_above = 19};
    habitat->cutoff = (strew_range){0.2f, 0.9f};
    play(trial, stage, "cell fades and cut-offs");

    stage->chunk.classes = inputs()->classes;
    habitat->classes = (const int32_t[]){1, 4};
    habitat->class_count = 2;
    play(trial, stage, "cell classes");

    stage->chunk.painted = inputs()->painted;
    stage->cover = input_cover();
    habitat->cover_layer = 2;
    play(trial, stage, "cell cover");

    // Sub-cells so small and dense that it pays to look for factors that are constant under them.
    stage->chunk.sub_cells = 20;
    stage->chunk.painted = inputs()->painted;
    stage->variety.density = 8;
    stage->cover = input_cover();
    habitat->cover_layer = 1;
    habitat->altitude = (strew_band){.min = 5, .max = 15, .fade_below = 1, .fade_above = 2};
    play(trial, stage, "cell shortcuts");

    stage->settings.shortcuts = false;
    stage->cover = input_cover();
    habitat->cover_layer = 1;
    play(trial, stage, "cell without shortcuts");

    static uint8_t texels[90 * 70];
    strew_keep_clear mask = {.texels = texels, .columns = 90, .rows = 70};
    const strew_footprint footprints[] = {
        {.position.x = 0, .position.z = 1040, .half_x = 22, .half_z = 7, .yaw_degrees = 33, .radius = 1.5f},
        {.position.x = 65, .position.z = 1100, .radius = 17},
    };
    stage->keep_clear = strew_keep_clear_fill(&mask, &stage->chunk, &stage->settings, footprints, COUNT_OF(footprints));
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        digest_integer(&trial->hash, texels[i] != 0);
    }
    require(stage->keep_clear, "the footprints mark the keep-clear mask");
    play(trial, stage, "cell keep-clear");
}

static void play_weights(golden_trial *trial, stage_def *stage) {
    stage->chunk.painted = inputs()->painted;
    stage->cover = input_cover();
    stage->settings.isa = trial->isa;
    for (int i = 0; i < 200; i++) {
        float weights[COVER_LAYERS];
        const double x = -40 + i * 37 % 440 * 0.25, z = 1001 + i * 0.5;
        require(strew_terrain_weights(&stage->chunk, &stage->cover, &stage->settings, x, z, weights),
                "points on the chunk have weights");
        digest_floats(&trial->hash, weights, COVER_LAYERS);
    }
    end_scene(trial, "cell weights");
}

void play_terrain_scenes(golden_trial *trial) {
    stage_def stage = plain_stage();
    play_patterns(trial, &stage);
    play_grounds(trial, &stage);
    play_habitats(trial, &stage);
    play_weights(trial, &stage);
}
