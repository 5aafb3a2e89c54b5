// Scenes for the world. Each changes the plain stage in one respect, so a changed hash names the feature that moved.
#include "golden.h"

#include <math.h>
#include <string.h>

enum { MAX_STAGE_MASKS = 3, CHOICES = 20, MAX_ASKERS = 4 };

typedef struct stage_def {
    strew_heightfield_def heightfield;
    bool flat;
    strew_world_def world;
    bool painted, classed;
    strew_layer_def layer;
    strew_choice choices[CHOICES];
    strew_mask_def masks[MAX_STAGE_MASKS];
    strew_request request;
    size_t askers; // threads that make the request at once
} stage_def;

static stage_def plain_stage(void) {
    stage_def plain = {
        .heightfield = strew_heightfield_def_default(),
        .world = strew_world_def_default(),
        .layer = strew_layer_def_default(),
        .request = strew_request_default(),
        .askers = 1,
    };
    plain.heightfield.posts = input_posts();
    plain.heightfield.origin = (strew_xz){-40.25, -70.5};
    plain.world.seed = 42;
    plain.layer.name = "golden";
    plain.layer.density = 0.13;
    plain.layer.choice_count = 1;
    for (uint32_t i = 0; i < CHOICES; i++) {
        plain.choices[i] = strew_choice_default();
        plain.choices[i].model = i;
    }
    return plain;
}

// Samples that cover most of the ground, on a lattice that is not the posts'.
static strew_mask_def image_mask(const float *samples) {
    strew_mask_def def = strew_mask_def_default();
    def.image = (strew_image){samples, COLUMNS, ROWS, .origin = {-37.1, -75.3}, .step_x = 1.9, .step_z = 2.1};
    return def;
}

static strew_mask_def noise_mask(uint32_t octaves) {
    strew_mask_def def = strew_mask_def_default();
    def.noise = (strew_noise){.size = 19, .octaves = octaves, .seed = 7};
    return def;
}

static strew_mask *create_mask(strew_mask_def def) {
    strew_mask *mask;
    check(strew_mask_create(&def, &mask, &last_error));
    return mask;
}

typedef struct askers {
    const strew_world *world;
    const strew_request *request;
    uint64_t hashes[MAX_ASKERS];
} askers;

static void ask(void *context, size_t index) {
    askers *all = context;
    uint64_t *hash = &all->hashes[index];
    static batch_room rooms[MAX_ASKERS];
    strew_instances instances = batch_columns(&rooms[index]);
    strew_cursor *cursor;
    check(strew_cursor_create(all->world, &cursor, &last_error));
    check(strew_cursor_start(cursor, all->request, &last_error));
    while (strew_cursor_next(cursor, &instances)) {
        digest_instances(hash, &instances);
    }
    const strew_tally tally = strew_cursor_tally(cursor);
    require(tally.placed >= 50, "every scene of the world places instances");
    // By name and only where there are any, so that a new reason leaves these hashes as they are.
    for (int reason = 0; reason < STREW_REASON_COUNT; reason++) {
        for (const char *name = strew_reason_name((strew_reason)reason); tally.rejected[reason] && *name; name++) {
            digest_integer(hash, tally.rejected[reason] * (uint64_t)*name);
        }
    }
    strew_cursor_destroy(cursor);
}

// Plays the stage as a scene, and leaves it plain for the next.
static void play(golden_trial *trial, stage_def *stage, const char *name) {
    strew_ground *ground;
    check(stage->flat ? strew_flat_ground_create(3.7f, NULL, &ground, &last_error)
                      : strew_heightfield_create(&stage->heightfield, &ground, &last_error));

    enum { PAINT = MAX_STAGE_MASKS, CLASS_MAP = PAINT + COVER_LAYERS, ALL_MASKS };
    strew_mask *masks[ALL_MASKS] = {0};
    for (size_t i = 0; i < stage->layer.mask_count; i++) {
        masks[i] = create_mask(stage->masks[i]);
    }
    for (size_t i = 0; stage->painted && i < COVER_LAYERS; i++) {
        masks[PAINT + i] = create_mask(image_mask(inputs()->paint[i]));
    }
    masks[CLASS_MAP] = stage->classed ? create_mask(image_mask(inputs()->class_samples)) : NULL;

    stage->world.ground = ground;
    stage->world.painted = stage->painted ? (const strew_mask *const *)&masks[PAINT] : NULL;
    stage->world.class_map = masks[CLASS_MAP];
    stage->world.isa = trial->isa;
    stage->world.tasks = trial->tasks;
    strew_world *world;
    check(strew_world_create(&stage->world, &world, &last_error));
    require(strew_world_describe(world).isa == trial->isa, "the world uses the instruction set that it is given");

    for (size_t i = 0; i < stage->layer.choice_count; i++) {
        const char letter[] = {(char)('a' + i), '\0'};
        check(strew_world_add_model(world, &(strew_model){.name = letter}, NULL, &last_error));
    }
    stage->layer.choices = stage->choices;
    stage->layer.masks = (const strew_mask *const *)masks;
    check(strew_world_add_layer(world, &stage->layer, NULL, &last_error));

    // A lone asker leaves the pool to the world. Several keep it busy, so each does its own work.
    askers all = {.world = world, .request = &stage->request};
    strew_tasks_run(stage->askers > 1 ? &trial->tasks : &(strew_tasks){0}, stage->askers, ask, &all);
    for (size_t i = 0; i < stage->askers; i++) {
        digest_integer(&trial->hash, all.hashes[i]);
    }
    end_scene(trial, name);

    play_pack(trial, world, stage->request.region);
    strew_world_destroy(world);
    for (size_t i = 0; i < ALL_MASKS; i++) {
        strew_mask_destroy(masks[i]);
    }
    strew_ground_destroy(ground);
    *stage = plain_stage();
}

static void play_patterns(golden_trial *trial, stage_def *stage) {
    play(trial, stage, "random");

    stage->layer.pattern = STREW_PATTERN_HALTON;
    play(trial, stage, "halton");

    stage->layer.pattern = STREW_PATTERN_GRID;
    play(trial, stage, "grid");

    stage->layer.pattern = STREW_PATTERN_GRID;
    stage->layer.density = 0;
    stage->layer.grid = (strew_grid){.column_step = 2.1, .row_step = 4.3, .angle_degrees = 27, .jitter = 0.6};
    play(trial, stage, "orchard");

    stage->layer.density = STREW_MAX_DENSITY;
    stage->request.region = (strew_region){-0.7, -0.6, 0.5, 0.7};
    play(trial, stage, "densest");

    stage->flat = true;
    stage->layer.density = STREW_MIN_DENSITY;
    stage->request.region = (strew_region){-6000, -5000, 7000, 6000};
    play(trial, stage, "sparsest");

    // Enough work that every thread gets some.
    stage->layer.density = 6;
    stage->layer.habitat.slope_degrees.max = 25;
    play(trial, stage, "crowded");

    stage->askers = MAX_ASKERS;
    stage->layer.density = 1;
    stage->painted = true;
    stage->world.cover = input_cover();
    stage->layer.habitat.cover_layer = 0;
    play(trial, stage, "many askers");

    stage->world.seed = UINT64_MAX;
    play(trial, stage, "seed");

    stage->request.thin = 0.37f;
    play(trial, stage, "thin");
}

static void play_grounds(golden_trial *trial, stage_def *stage) {
    stage->flat = true;
    stage->world.region = (strew_region){-50.5, -20.1, 60.3, 80};
    play(trial, stage, "flat");

    stage->heightfield.posts.diagonal = STREW_DIAGONAL_ANTI;
    play(trial, stage, "anti-diagonal");

    stage->heightfield.posts.holes = inputs()->holes;
    stage->layer.pose.align = 1;
    play(trial, stage, "holes");

    static float heights[POSTS];
    memcpy(heights, inputs()->heights, sizeof heights);
    for (size_t post = 0; post < POSTS; post += 41) {
        heights[post] = NAN;
    }
    stage->heightfield.posts.heights = heights;
    stage->layer.pose.align = 1;
    play(trial, stage, "missing heights");

    stage->heightfield.posts.apron = true;
    stage->heightfield.posts.columns -= 2;
    stage->heightfield.posts.rows -= 2;
    stage->layer.pose.align = 1;
    play(trial, stage, "apron");

    // The ground lies across a line where the instances' origin moves.
    stage->heightfield.origin = (strew_xz){8192.0 * 1000 + 4096 - 50.3, -5000000.7};
    stage->masks[stage->layer.mask_count++] = noise_mask(2);
    play(trial, stage, "far origin");

    stage->heightfield.posts.heights = inputs()->tiny;
    play(trial, stage, "subnormal heights");
}

static void play_habitats(golden_trial *trial, stage_def *stage) {
    strew_habitat *habitat = &stage->layer.habitat;

    habitat->slope_degrees = (strew_band){.min = 15, .max = 40};
    play(trial, stage, "slope");

    habitat->slope_degrees = (strew_band){.min = 25, .max = 35, .fade_below = 20, .fade_above = 12};
    play(trial, stage, "slope fade");

    habitat->altitude = (strew_band){.min = -8, .max = 15};
    play(trial, stage, "altitude");

    habitat->altitude = (strew_band){.min = -3, .max = 6, .fade_below = 14, .fade_above = 9};
    play(trial, stage, "altitude fade");

    habitat->altitude = (strew_band){.min = 0, .max = 0, .fade_below = 25, .fade_above = 25};
    habitat->cutoff = (strew_range){0.3f, 0.8f};
    play(trial, stage, "cut-offs");

    stage->classed = true;
    habitat->classes = (const int32_t[]){1, 4};
    habitat->class_count = 2;
    play(trial, stage, "classes");

    stage->painted = true;
    stage->world.cover.layer_count = COVER_LAYERS;
    habitat->cover_layer = 1;
    play(trial, stage, "painted cover");

    stage->world.cover = input_cover();
    habitat->cover_layer = 0;
    play(trial, stage, "cover rules");

    stage->painted = true;
    stage->world.cover = input_cover();
    habitat->cover_layer = 2;
    play(trial, stage, "cover rules over paint");
}

static strew_mask_def *add_mask(stage_def *stage, strew_mask_def def) {
    stage->masks[stage->layer.mask_count] = def;
    return &stage->masks[stage->layer.mask_count++];
}

static void play_masks(golden_trial *trial, stage_def *stage) {
    const strew_mask_def image = image_mask(inputs()->paint[0]);

    add_mask(stage, image);
    play(trial, stage, "image mask");

    add_mask(stage, image)->range = (strew_range){0.2f, 0.7f};
    play(trial, stage, "mask range");

    add_mask(stage, image)->threshold = 0.45f;
    play(trial, stage, "mask threshold");

    add_mask(stage, image)->invert = true;
    play(trial, stage, "inverted mask");

    static float samples[POSTS];
    for (size_t post = 0; post < POSTS; post++) {
        samples[post] = inputs()->holes[post] ? NAN : inputs()->paint[0][post];
    }
    add_mask(stage, image_mask(samples));
    play(trial, stage, "mask with gaps");

    strew_mask_def *classes = add_mask(stage, image_mask(inputs()->class_samples));
    classes->classes = (const int32_t[]){0, 2, 3};
    classes->class_count = 3;
    play(trial, stage, "class mask");

    add_mask(stage, noise_mask(1));
    play(trial, stage, "noise mask");

    add_mask(stage, noise_mask(STREW_MAX_OCTAVES));
    play(trial, stage, "noise octaves");

    add_mask(stage, image);
    add_mask(stage, noise_mask(3))->invert = true;
    add_mask(stage, image_mask(inputs()->paint[2]));
    play(trial, stage, "several masks");
}

static void play_poses(golden_trial *trial, stage_def *stage) {
    strew_pose *pose = &stage->layer.pose;

    stage->layer.choice_count = 3;
    stage->choices[0].weight = 3;
    stage->choices[1].weight = 0.7f;
    stage->choices[1].scale = strew_scale_uniform(2, 3);
    stage->choices[2].tilt_degrees = 9;
    play(trial, stage, "weighted models");

    // More than one vector can hold.
    stage->layer.choice_count = CHOICES;
    for (size_t i = 0; i < CHOICES; i++) {
        stage->choices[i].weight = (float)(i % 7);
        stage->choices[i].scale = strew_scale_uniform(1, (float)(i + 1));
    }
    play(trial, stage, "many models");

    pose->scale = strew_scale_uniform(0.7f, 1.9f);
    play(trial, stage, "uniform scale");

    pose->scale = (strew_scale){.min = {0.5f, 1, -2}, .max = {1.5f, 3, -0.3f}, .per_axis = true};
    stage->choices[0].scale = strew_scale_uniform(0.9f, 1.1f);
    play(trial, stage, "scale per axis");

    pose->yaw_degrees = (strew_range){-500, 35};
    play(trial, stage, "yaw");

    pose->align = 1;
    play(trial, stage, "align");

    pose->align = 0.4f;
    play(trial, stage, "partial align");

    pose->offset = -0.35f;
    play(trial, stage, "offset");

    stage->choices[0].tilt_degrees = 170;
    play(trial, stage, "tilt");

    stage->choices[0].rotation_degrees = (strew_vec3){-90, 33, 7};
    play(trial, stage, "model rotation");

    stage->layer.footprint = 0.8f;
    play(trial, stage, "footprint");

    stage->heightfield.posts.holes = inputs()->holes;
    stage->layer.footprint = 1.3f;
    stage->choices[0].tilt_degrees = 12;
    stage->choices[0].rotation_degrees = (strew_vec3){5, 10, 15};
    *pose = (strew_pose){strew_scale_uniform(0.5f, 2), .yaw_degrees = {10, 200}, .align = 0.6f, .offset = 0.1f};
    play(trial, stage, "whole pose");
}

void play_world_scenes(golden_trial *trial) {
    stage_def stage = plain_stage();
    play_patterns(trial, &stage);
    play_grounds(trial, &stage);
    play_habitats(trial, &stage);
    play_masks(trial, &stage);
    play_poses(trial, &stage);
}
