// A thousand voxel trees: coarse ones at once, and fine ones when another thread has them ready.
#include <strew/voxel.h>

#include <stdio.h>

enum { TREES = 1000, COARSE = 1, FINE = 2, GREENS = 1 };

// A ball on a pole, `side` voxels across, in memory that lasts until it has been committed.
static strew_voxel_model_def tree_of(uint8_t *values, int side) {
    for (int at = 0; at < side * side * side; at++) {
        const int x = at % side * 2 + 1 - side;
        const int z = at / side % side * 2 + 1 - side;
        const int y = at / side / side * 2 + 1 - side * 4 / 3;
        values[at] = (x * x + y * y + z * z) * 9 < side * side * 4 ? 2 : y < 0 && (x * x + z * z) * 32 <= side * side;
    }
    return (strew_voxel_model_def){.size = {side, side, side}, .dense = values};
}

static bool plant(strew_voxel_stage *stage, uint64_t key, strew_voxel_model_def tree, strew_error *error) {
    static strew_voxel_instance trees[TREES];
    for (int at = 0; at < TREES; at++) {
        trees[at] = (strew_voxel_instance){key, GREENS, strew_voxel_placement_default()};
        trees[at].placement.position = (strew_vec3){(float)(at % 40 * 30 + 20), 0, (float)(at - at % 40) * 0.75F + 20};
        trees[at].placement.yaw_degrees = (float)at * 137.5F;
        trees[at].placement.scale = 32.0F / (float)tree.size.x;
    }
    return strew_voxel_stage_add_model(stage, key, &tree, false, error) == STREW_OK &&
           strew_voxel_stage_set_static(stage, trees, TREES, error) == STREW_OK;
}

static bool grow(strew_voxel_stage *stage, strew_error *error) {
    static uint8_t coarse[8 * 8 * 8];
    static uint8_t fine[32 * 32 * 32];
    const strew_voxel_material greens[3] = {[1] = {.color = {90, 60, 40}}, [2] = {.color = {60, 130, 50}}};
    if (strew_voxel_stage_set_palette(stage, GREENS, greens, 3, error) != STREW_OK ||
        !plant(stage, COARSE, tree_of(coarse, 8), error) || strew_voxel_stage_commit(stage, error) != STREW_OK ||
        !plant(stage, FINE, tree_of(fine, 32), error)) {
        return false;
    }
    for (bool is_up_to_date = false; !is_up_to_date;) {
        // A game would set its movers before this, and draw a frame after it.
        if (strew_voxel_stage_commit_in_background(stage, &is_up_to_date, error) != STREW_OK) {
            return false;
        }
    }
    return true;
}

int main(void) {
    strew_error error;
    strew_voxel_scene *scene = NULL;
    strew_voxel_stage *stage = NULL;
    const bool has_grown =
        strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {1216, 32, 768}}, &scene, &error) == STREW_OK &&
        strew_voxel_stage_create(&(strew_voxel_stage_def){.scene = scene}, &stage, &error) == STREW_OK &&
        grow(stage, &error);
    if (has_grown) {
        const strew_voxel_scene_info info = strew_voxel_scene_describe(scene);
        printf("%zu trees share %zu model in %zu KiB; stamped, they would take %zu KiB\n", info.static_count,
               info.model_count, (info.world_bytes + info.model_bytes + info.record_bytes + info.table_bytes) / 1024,
               (size_t)(strew_voxel_scene_stamp_cost(scene).bytes / 1024));
    } else {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    strew_voxel_stage_destroy(stage);
    strew_voxel_scene_destroy(scene);
    return has_grown ? 0 : 1;
}
