// A diorama: its ground, its voxelised models, its crowd and its camera.
#include "golden.h"

static void digest_scene(uint64_t *hash, const strew_voxel_scene *scene) {
    const strew_int3 size = strew_voxel_scene_describe(scene).size;
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t z = 0; z < size.z; z++) {
            for (int32_t x = 0; x < size.x; x++) {
                strew_voxel_sample sample;
                if (strew_voxel_scene_at(scene, (strew_int3){x, y, z}, &sample)) {
                    const uint8_t *color = sample.material.color;
                    digest_integer(hash, sample.id +
                                             (uint64_t)(color[0] << 16 | color[1] << 8 | color[2]) * (uint64_t)(x + 1));
                }
            }
        }
    }
}

static void play_diorama(golden_trial *trial, const strew_world *world) {
    strew_diorama_def def = strew_diorama_def_default();
    def.world = world;
    def.region = (strew_region){4, 6, 16, 16};
    def.resolution = 3;
    def.layer_looks = (const strew_layer_look[]){{.walk = 1.25F}};
    strew_diorama *diorama;
    check(strew_diorama_create(&def, &diorama, &last_error));
    check(strew_diorama_pose(diorama, 1.5, &last_error));
    const strew_voxel_scene *scene = strew_diorama_describe(diorama).scene;
    require(strew_voxel_scene_describe(scene).dynamic_count > 3, "the diorama has a crowd");
    digest_scene(&trial->hash, scene);

    const strew_view view = strew_view_default();
    strew_picture_def picture;
    check(strew_diorama_view(diorama, &view, &picture, &last_error));
    digest_vector(&trial->hash, picture.camera.position);
    digest_vector(&trial->hash, picture.camera.target);
    strew_diorama_destroy(diorama);
    end_scene(trial, "diorama");
}

void play_diorama_scenes(golden_trial *trial) {
    strew_heightfield_def relief = strew_heightfield_def_default();
    relief.posts = input_posts();
    strew_ground *ground;
    check(strew_heightfield_create(&relief, &ground, &last_error));
    const strew_world_def def = world_on(trial, ground);
    strew_world *world;
    check(strew_world_create(&def, &world, &last_error));
    strew_mesh *mesh;
    check(strew_builtin_create("walker", NULL, &mesh, &last_error));
    check(strew_world_add_model(world, &(strew_model){.name = "walker", .mesh = mesh}, NULL, &last_error));

    const strew_choice choice = strew_choice_default();
    strew_layer_def layer = strew_layer_def_default();
    layer.name = "crowd";
    layer.choices = &choice;
    layer.choice_count = 1;
    layer.density = 0.15;
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
    play_diorama(trial, world);
    play_pack(trial, world, strew_region_default());
    strew_world_destroy(world);
    strew_mesh_destroy(mesh);
    strew_ground_destroy(ground);
}
