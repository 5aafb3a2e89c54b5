// Scenes for what the core makes besides instances: hills, the built-in models, and samples of ground and masks.
#include "golden.h"

static void play_hills(golden_trial *trial) {
    static float heights[POSTS];
    const strew_hills_def def = {COLUMNS,           ROWS,     .step_x = 7.3, .step_z = 9, .heights = {-20, 130},
                                 .wavelength = 170, .seed = 3};
    check(strew_hills_generate(&def, heights, &last_error));
    digest_floats(&trial->hash, heights, POSTS);
    end_scene(trial, "hills");
}

static void digest_mesh(uint64_t *hash, const strew_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const strew_vertex *vertex = &mesh->vertices[i];
        digest_vector(hash, vertex->position);
        digest_vector(hash, vertex->normal);
        digest_floats(hash, vertex->uv, COUNT_OF(vertex->uv));
        digest_floats(hash, vertex->color, COUNT_OF(vertex->color));
    }
    for (size_t i = 0; i < mesh->index_count; i++) {
        digest_integer(hash, mesh->indices[i]);
    }
    for (size_t i = 0; i < mesh->part_count; i++) {
        const strew_material *material = &mesh->parts[i].material;
        digest_integer(hash, mesh->parts[i].index_count);
        digest_floats(hash, material->color, COUNT_OF(material->color));
        digest_floats(hash, (const float[]){material->metallic, material->roughness}, 2);
    }
    digest_vector(hash, mesh->bounds.min);
    digest_vector(hash, mesh->bounds.max);
}

static void play_builtins(golden_trial *trial) {
    for (size_t i = 0; strew_builtin_name(i); i++) {
        strew_mesh *mesh;
        check(strew_builtin_create(strew_builtin_name(i), NULL, &mesh, &last_error));
        digest_mesh(&trial->hash, mesh);
        strew_mesh_destroy(mesh);
        end_scene(trial, strew_builtin_name(i));
    }
}

static void play_ground_samples(golden_trial *trial) {
    strew_heightfield_def def = strew_heightfield_def_default();
    def.posts = input_posts();
    strew_ground *ground;
    check(strew_heightfield_create(&def, &ground, &last_error));
    for (int i = 0; i < 200; i++) {
        strew_surface surface;
        require(strew_ground_sample(ground, i * 37 % 440 * 0.25, i * 0.5, &surface), "the ground has a surface");
        digest_floats(&trial->hash, &surface.height, 1);
        digest_vector(&trial->hash, surface.normal);
        digest_double(&trial->hash, surface.slope_degrees);
    }
    strew_ground_destroy(ground);
    end_scene(trial, "ground samples");
}

// An instance shows only which side of its keep draw a weight fell. This shows every bit of one.
static void play_mask_samples(golden_trial *trial, const strew_mask_def *def, const char *name) {
    strew_mask *mask;
    check(strew_mask_create(def, &mask, &last_error));
    for (int i = 0; i < 200; i++) {
        const float weight = strew_mask_sample(mask, 42, i * 37 % 440 * 0.25, i * 0.5);
        digest_floats(&trial->hash, &weight, 1);
    }
    strew_mask_destroy(mask);
    end_scene(trial, name);
}

void play_source_scenes(golden_trial *trial) {
    play_hills(trial);
    play_builtins(trial);
    play_ground_samples(trial);

    strew_mask_def image = strew_mask_def_default();
    image.image = (strew_image){inputs()->paint[1], COLUMNS, ROWS, .step_x = 1.9, .step_z = 2.1};
    play_mask_samples(trial, &image, "image samples");

    strew_mask_def noise = strew_mask_def_default();
    noise.noise = (strew_noise){.size = 19, .octaves = 4, .seed = 7};
    play_mask_samples(trial, &noise, "noise samples");
}
