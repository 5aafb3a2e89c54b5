// The store of bricks, against plain arrays: what it holds, and what that costs.
#include "props.h"

static bool holds(const strew_voxel_scene *voxels, const uint8_t *values) {
    const strew_int3 size = info_of(voxels).size;
    for (size_t number = 0; number < voxels_in(size); number++) {
        const strew_int3 at = voxel_number(size, number);
        if (value_at(voxels, at.x, at.y, at.z) != values[number]) {
            return false;
        }
    }
    return true;
}

static bool is_within(strew_int3 size, strew_int3 at) {
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < size.x && at.y < size.y && at.z < size.z;
}

static size_t number_of(strew_int3 size, strew_int3 at) {
    return ((size_t)at.y * size.z + at.z) * size.x + at.x;
}

// Bricks with more than one value, where beyond the size counts as 0.
static size_t mixed_bricks(strew_int3 size, const uint8_t *values) {
    const strew_int3 bricks = {(size.x + 7) / 8, (size.y + 7) / 8, (size.z + 7) / 8};
    size_t count = 0;
    for (size_t brick = 0; brick < voxels_in(bricks); brick++) {
        const strew_int3 at = voxel_number(bricks, brick);
        const uint8_t first = values[number_of(size, (strew_int3){at.x * 8, at.y * 8, at.z * 8})];
        bool is_mixed = false;
        for (int place = 0; place < 512 && !is_mixed; place++) {
            const strew_int3 voxel = {at.x * 8 + place % 8, at.y * 8 + place / 64, at.z * 8 + place / 8 % 8};
            is_mixed = first != (is_within(size, voxel) ? values[number_of(size, voxel)] : 0);
        }
        count += is_mixed;
    }
    return count;
}

// Each voxel is given twice or not at all, in a scattered order, and the first time with the wrong value.
static strew_voxel_model_def as_sparse(strew_voxel_model_def dense) {
    const size_t count = voxels_in(dense.size);
    strew_voxel *voxels = zeroed(2 * count, sizeof *voxels);
    size_t used = 0;
    for (size_t turn = 0; count && turn < 2 * count; turn++) {
        const size_t number = turn * 1000003 % count;
        const strew_int3 at = voxel_number(dense.size, number);
        if (dense.dense[number] || number % 5 == 0) {
            voxels[used++] = (strew_voxel){at.x, at.y, at.z, turn < count ? 200 : dense.dense[number]};
        }
    }
    return (strew_voxel_model_def){.size = dense.size, .sparse = voxels, .sparse_count = used};
}

static strew_voxel_placement in_the_corner(strew_voxel_model model) {
    strew_voxel_placement placement = placed_at(0, 0, 0);
    placement.model = model;
    placement.has_anchor = true;
    return placement;
}

Test(store, dense_and_sparse_models_hold_the_same_voxels_at_the_same_cost) {
    const strew_int3 sizes[] = {{1, 1, 1}, {8, 8, 8}, {9, 17, 7}, {70, 33, 66}, {3, 200, 5}};
    for (size_t at = 0; at < COUNT_OF(sizes); at++) {
        const strew_voxel_model_def dense = lump_of(sizes[at]);
        const strew_voxel_model_def defs[] = {dense, as_sparse(dense)};
        size_t bytes[2];
        for (size_t kind = 0; kind < 2; kind++) {
            strew_voxel_scene *voxels = empty_scene(sizes[at], (strew_allocator){0});
            strew_voxel_model model;
            MUST(strew_voxel_scene_add_model(voxels, &defs[kind], &model, &error));
            const strew_voxel_placement placement = in_the_corner(model);
            MUST(strew_voxel_scene_set_static(voxels, &placement, 1, &error));
            cr_assert(holds(voxels, dense.dense));
            cr_assert_eq(info_of(voxels).model_bricks, mixed_bricks(sizes[at], dense.dense));
            bytes[kind] = info_of(voxels).model_bytes;
            strew_voxel_scene_destroy(voxels);
        }
        cr_assert_eq(bytes[0], bytes[1]);
    }
}

Test(store, uniform_bricks_and_cells_cost_nothing) {
    strew_voxel_scene *voxels = empty_scene((strew_int3){256, 128, 256}, (strew_allocator){0});
    const size_t bare = info_of(voxels).world_bytes;
    MUST(strew_voxel_scene_fill(voxels, (strew_voxel_box){{0, 0, 0}, {256, 64, 256}}, 5, &error));
    cr_assert_eq(info_of(voxels).world_bytes, bare);
    MUST(strew_voxel_scene_fill(voxels, (strew_voxel_box){{0, 64, 0}, {64, 88, 64}}, 6, &error));
    cr_assert(info_of(voxels).world_bytes > bare && info_of(voxels).world_bricks == 0);
    MUST(strew_voxel_scene_fill(voxels, (strew_voxel_box){{0, 88, 0}, {64, 91, 64}}, 6, &error));
    cr_assert_eq(info_of(voxels).world_bricks, 64);
    const strew_voxel_model_def rest = block_of((strew_int3){64, 37, 64}, 6);
    MUST(strew_voxel_scene_write(voxels, (strew_voxel_box){{0, 91, 0}, {64, 128, 64}}, rest.dense, &error));
    cr_assert_eq(info_of(voxels).world_bytes, bare);

    strew_voxel_model model;
    const strew_voxel_model_def solid = block_of((strew_int3){128, 64, 64}, 9);
    MUST(strew_voxel_scene_add_model(voxels, &solid, &model, &error));
    cr_assert_eq(info_of(voxels).model_bricks, 0);
    strew_voxel_scene_destroy(voxels);
}

// Its faces are often a brick's or a cell's, and may be outside the scene.
static strew_voxel_box random_box(strew_int3 size) {
    const int step = 1 << 3 * whole(0, 2);
    const int sides[] = {size.x, size.y, size.z};
    int ends[2][3];
    for (int axis = 0; axis < 3; axis++) {
        ends[0][axis] = whole(-10, sides[axis]) / step * step;
        ends[1][axis] = ends[0][axis] + whole(1, 40 / step + 1) * step;
    }
    return (strew_voxel_box){{ends[0][0], ends[0][1], ends[0][2]}, {ends[1][0], ends[1][1], ends[1][2]}};
}

Test(store, random_edits_give_what_a_plain_array_does) {
    const strew_int3 size = {131, 69, 64};
    meter used = {0};
    strew_voxel_scene *voxels = empty_scene(size, metered(&used));
    const size_t bare = info_of(voxels).world_bytes;
    uint8_t *plain = zeroed(voxels_in(size), 1);
    const uint8_t *noise = lump_of((strew_int3){64, 64, 64}).dense;
    for (int edit = 1; edit <= 120; edit++) {
        const strew_voxel_box box = random_box(size);
        const strew_int3 extent = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
        const bool is_fill = whole(0, 2);
        const uint8_t value = (uint8_t)whole(0, 2);
        MUST(is_fill ? strew_voxel_scene_fill(voxels, box, value, &error)
                     : strew_voxel_scene_write(voxels, box, noise, &error));
        for (size_t number = 0; number < voxels_in(extent); number++) {
            const strew_int3 step = voxel_number(extent, number);
            const strew_int3 at = {box.min.x + step.x, box.min.y + step.y, box.min.z + step.z};
            if (is_within(size, at)) {
                plain[number_of(size, at)] = is_fill ? value : noise[number];
            }
        }
        if (edit % 30 == 0) {
            cr_assert(holds(voxels, plain));
            cr_assert_eq(info_of(voxels).world_bricks, mixed_bricks(size, plain));
        }
    }
    const strew_voxel_box everything = {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}};
    MUST(strew_voxel_scene_fill(voxels, everything, 0, &error));
    cr_assert_eq(info_of(voxels).world_bytes, bare);
    cr_assert_lt(used.bytes, used.peak / 20);
    strew_voxel_scene_destroy(voxels);
    cr_assert_eq(used.bytes, 0);
}

Test(store, models_that_come_and_go_keep_their_voxels_and_give_memory_back) {
    enum { MODELS = 12 };
    const strew_int3 size = {40, 40, 40};
    meter used = {0};
    strew_voxel_scene *voxels = empty_scene(size, metered(&used));
    const size_t bare = used.bytes;
    strew_voxel_model_def defs[MODELS];
    strew_voxel_model models[MODELS];
    for (int turn = 0; turn < 5 * MODELS; turn++) {
        const int at = turn < MODELS ? turn : whole(0, MODELS - 1);
        if (turn >= MODELS) {
            MUST(strew_voxel_scene_remove_model(voxels, models[at], &error));
        }
        defs[at] = lump_of((strew_int3){40, whole(1, 40), 40});
        MUST(strew_voxel_scene_add_model(voxels, &defs[at], &models[at], &error));
    }
    for (int at = 0; at < MODELS; at++) {
        const strew_voxel_placement placement = in_the_corner(models[at]);
        MUST(strew_voxel_scene_set_static(voxels, &placement, 1, &error));
        cr_assert(holds(voxels, memcpy(zeroed(voxels_in(size), 1), defs[at].dense, voxels_in(defs[at].size))));
        MUST(strew_voxel_scene_set_static(voxels, NULL, 0, &error));
        MUST(strew_voxel_scene_remove_model(voxels, models[at], &error));
    }
    const strew_voxel_scene_info info = info_of(voxels);
    cr_assert(info.model_count == 0 && info.model_bricks == 0 && info.model_bytes == 0);
    // The diaries keep an entry for each place that the pool has had, but that is less than one page of 64 bricks.
    cr_assert_lt(used.bytes - bare, 64 * 576);
    strew_voxel_scene_destroy(voxels);
}

Test(store, no_refused_allocation_loses_or_leaks_anything) {
    const strew_int3 size = {72, 16, 40};
    const strew_voxel_model_def dense = lump_of(size);
    const strew_voxel_model_def defs[] = {dense, as_sparse(dense)};
    const strew_voxel_material *materials = materials_of(1);
    budget limit = {.left = -1};
    for (int refused = 0; limit.left < 0; refused++) {
        limit = (budget){.left = refused};
        strew_voxel_scene *voxels = empty_scene(size, allocator_within(&limit));
        const size_t bare = info_of(voxels).world_bytes;
        RETRIED(strew_voxel_scene_fill(voxels, (strew_voxel_box){.max = {1, 1, 1}}, 1, error),
                info_of(voxels).world_bytes == bare);
        RETRIED(strew_voxel_scene_write(voxels, (strew_voxel_box){.max = size}, dense.dense, error), true);
        strew_voxel_placement placement;
        for (size_t kind = 0; kind < 2; kind++) {
            strew_voxel_model model;
            RETRIED(strew_voxel_scene_add_model(voxels, &defs[kind], &model, error),
                    info_of(voxels).model_count == kind);
            placement = in_the_corner(model);
            RETRIED(strew_voxel_scene_add_palette(voxels, materials, 8, &placement.palette, error),
                    info_of(voxels).palette_count == kind);
        }
        cr_assert(holds(voxels, dense.dense));
        RETRIED(strew_voxel_scene_fill(voxels, (strew_voxel_box){.max = size}, 0, error), true);
        RETRIED(strew_voxel_scene_set_static(voxels, &placement, 1, error), info_of(voxels).static_count == 0);
        cr_assert(holds(voxels, dense.dense));
        strew_voxel_scene_destroy(voxels);
        cr_assert_eq(limit.live, 0, "after refusing allocation %d", refused);
    }
}
