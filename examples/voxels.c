// An avenue of a thousand trees that share one model.
#include <strew/voxel.h>

#include <stdio.h>

enum { TREES = 1000, BARK = 1, LEAF = 2 };

static strew_status plant(strew_voxel_scene *scene, strew_error *error) {
    const strew_voxel voxels[] = {{1, 0, 1, BARK}, {1, 1, 1, BARK}, {0, 2, 1, LEAF}, {1, 2, 1, LEAF}, {1, 2, 2, LEAF}};
    const strew_voxel_model_def def = {.size = {3, 3, 3}, .sparse = voxels, .sparse_count = 5};
    strew_voxel_placement tree = strew_voxel_placement_default();
    const strew_status status = strew_voxel_scene_add_model(scene, &def, &tree.model, error);
    if (status != STREW_OK) {
        return status;
    }
    static strew_voxel_placement trees[TREES];
    tree.scale = 4;
    for (int index = 0; index < TREES; index++) {
        tree.id = (uint64_t)index;
        tree.position = (strew_vec3){10 + 20 * (float)index, 0, 32};
        tree.yaw_degrees = 37 * (float)index;
        trees[index] = tree;
    }
    return strew_voxel_scene_set_static(scene, trees, TREES, error);
}

int main(void) {
    strew_voxel_scene *scene = NULL;
    strew_error error;
    if (strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {20000, 64, 64}}, &scene, &error) != STREW_OK ||
        plant(scene, &error) != STREW_OK) {
        puts(error.message);
        strew_voxel_scene_destroy(scene);
        return 1;
    }
    strew_voxel_sample sample;
    if (strew_voxel_scene_at(scene, (strew_int3){10010, 9, 32}, &sample)) {
        printf("tree %d has %s there\n", (int)sample.id, sample.value == LEAF ? "a leaf" : "bark");
    }
    strew_voxel_scene_destroy(scene);
    return 0;
}
