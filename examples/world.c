// A forest with no recipe: make the ground, a world and a layer, then ask for a region into buffers of your own.
#include <strew/strew.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { POSTS = 257, BATCH = 1024 };

static strew_error error;

static void check(strew_status status) {
    if (status != STREW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// Hills, 512 m on a side. Any array of heights would do.
static strew_ground *make_ground(void) {
    static float heights[POSTS * POSTS];
    strew_hills_def hills = strew_hills_def_default();
    hills.columns = hills.rows = POSTS;
    hills.step_x = hills.step_z = 2;
    check(strew_hills_generate(&hills, heights, &error));

    strew_heightfield_def def = strew_heightfield_def_default();
    def.posts = (strew_posts){.columns = POSTS, .rows = POSTS, .step_x = 2, .step_z = 2, .heights = heights};
    strew_ground *ground;
    check(strew_heightfield_create(&def, &ground, &error));
    return ground;
}

// A pine to every 50 square metres, thinning out as the slope goes from 25 to 35 degrees.
static uint32_t add_pines(strew_world *world) {
    strew_choice pine = strew_choice_default();
    check(strew_world_add_model(world, &(strew_model){.name = "pine"}, &pine.model, &error));

    strew_layer_def def = strew_layer_def_default();
    def.name = "pines";
    def.choices = &pine;
    def.choice_count = 1;
    def.density = 0.02;
    def.habitat.slope_degrees = (strew_band){.min = 0, .max = 25, .fade_above = 10};
    def.pose.scale = strew_scale_uniform(0.8f, 1.2f);
    uint32_t layer;
    check(strew_world_add_layer(world, &def, &layer, &error));
    return layer;
}

// Prints what stands in a region. Columns that are left null, such as the rotations here, are not computed.
static void print_region(const strew_world *world, uint32_t layer, strew_region region) {
    static strew_vec3 positions[BATCH];
    static uint64_t ids[BATCH];
    strew_instances batch = {.capacity = BATCH, .positions = positions, .ids = ids};

    strew_request request = strew_request_default();
    request.layer = layer;
    request.region = region;

    strew_cursor *cursor;
    check(strew_cursor_create(world, &cursor, &error));
    check(strew_cursor_start(cursor, &request, &error));
    while (strew_cursor_next(cursor, &batch)) {
        for (size_t i = 0; i < batch.count; i++) {
            printf("0x%016" PRIx64 " at %.2f, %.2f, %.2f\n", ids[i], batch.origin.x + (double)positions[i].x,
                   (double)positions[i].y, batch.origin.z + (double)positions[i].z);
        }
    }
    const strew_tally tally = strew_cursor_tally(cursor);
    printf("%" PRIu64 " pines from %" PRIu64 " candidates\n", tally.placed, tally.candidates);
    strew_cursor_destroy(cursor);
}

int main(void) {
    strew_ground *ground = make_ground();

    strew_world_def def = strew_world_def_default();
    def.seed = 42;
    def.ground = ground;
    strew_world *world;
    check(strew_world_create(&def, &world, &error));

    const uint32_t pines = add_pines(world);
    print_region(world, pines, (strew_region){.min_x = 100, .min_z = 100, .max_x = 132, .max_z = 132});

    strew_world_destroy(world);
    strew_ground_destroy(ground);
    return EXIT_SUCCESS;
}
