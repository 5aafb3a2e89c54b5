// Scenes for ground that is no lattice.
#include "golden.h"

// With a few points off the ground.
static void digest_samples(golden_trial *trial, strew_ground *ground, const char *name) {
    const strew_region region = strew_ground_describe(ground).region;
    int hits = 0;
    for (int i = 0; i < 900; i++) {
        strew_surface surface = {0};
        hits += strew_ground_sample(ground, region.min_x + (region.max_x - region.min_x) * (i % 31) / 29,
                                    region.min_z + (region.max_z - region.min_z) * i / 900, &surface);
        digest_vector(&trial->hash, surface.normal);
        digest_floats(&trial->hash, &surface.height, 1);
    }
    require(hits > 100, "points land on the ground");
    strew_ground_destroy(ground);
    end_scene(trial, name);
}

// A strip that winds through the landscape's posts, so that some triangles are small and some cross all of it.
static void play_mesh(golden_trial *trial, float ceiling, const char *name) {
    static strew_vertex vertices[POSTS];
    static uint32_t indices[3 * POSTS];
    for (uint32_t post = 0; post < POSTS; post++) {
        const uint32_t row = post / COLUMNS;
        vertices[post].position =
            (strew_vec3){(float)(post % COLUMNS) * 1.7F, inputs()->heights[post], (float)row * 2.3F};
        indices[3 * post] = post;
        indices[3 * post + 1] = (post + 1) % POSTS;
        indices[3 * post + 2] = (post + (post % 50 ? COLUMNS : 777)) % POSTS;
    }
    const strew_mesh mesh = {vertices, POSTS, indices, .index_count = COUNT_OF(indices)};
    const strew_mesh_ground_def def = {&mesh, .origin = {-70000.3, 12.5}, .ceiling = ceiling};
    strew_ground *ground;
    check(strew_mesh_ground_create(&def, &ground, &last_error));
    digest_samples(trial, ground, name);
}

static void find_saddle(void *user, const strew_ground_query *query) {
    (void)user;
    for (size_t i = 0; i < query->count; i++) {
        query->height[i] = (float)(query->x[i] * query->z[i]);
        query->normal[i] = (strew_vec3){(float)-query->z[i], 1, (float)-query->x[i]};
    }
}

void play_ground_scenes(golden_trial *trial) {
    play_mesh(trial, 1000, "mesh ground");
    play_mesh(trial, 2, "mesh ground under a ceiling");
    strew_ground *ground;
    check(strew_callback_ground_create(&(strew_callback_ground_def){find_saddle, .region = {-2, -1, 3, 4}}, &ground,
                                       &last_error));
    digest_samples(trial, ground, "callback ground");
}
