// Which voxels a placement shows: against stamping, enlargement, and the same sums in doubles.
#include "figurine.h"

static const strew_int3 small = {20, 10, 20};

// Copies a model into the box that is centred on the position. Where that is between two, the box is the lower.
static void stamp_square(figurine model, uint32_t orientation, strew_vec3 position, figurine into) {
    const bool swaps = orientation & STREW_VOXEL_SWAP_XZ;
    const int32_t width = swaps ? model.size.z : model.size.x;
    const int32_t depth = swaps ? model.size.x : model.size.z;
    const strew_int3 first = {(int32_t)ceil(position.x - width / 2.0 - 0.5), (int32_t)ceil(position.y - 0.5),
                              (int32_t)ceil(position.z - depth / 2.0 - 0.5)};
    memset(into.values, 0, (size_t)into.size.x * into.size.y * into.size.z);
    EACH_VOXEL(voxel, model.size) {
        int32_t x = swaps ? voxel.z : voxel.x;
        int32_t z = swaps ? voxel.x : voxel.z;
        x = first.x + (orientation & STREW_VOXEL_FLIP_X ? width - 1 - x : x);
        z = first.z + (orientation & STREW_VOXEL_FLIP_Z ? depth - 1 - z : z);
        into.values[((first.y + voxel.y) * into.size.z + z) * into.size.x + x] = value_in(model, voxel);
    }
}

Test(placements, each_orientation_equals_stamping) {
    static const strew_int3 sizes[] = {{4, 3, 6}, {5, 4, 7}, {4, 2, 9}, {1, 1, 2}};
    static const strew_vec3 positions[] = {{10, 2, 9}, {9.5F, 2.5F, 10.5F}, {10, 3, 9.5F}, {9.3F, 1.7F, 10.8F}};
    strew_voxel_scene *scene = empty_scene(small);
    const figurine stamp = speckled(scene, small, 0);
    for (size_t trial = 0; trial < COUNT_OF(sizes) * COUNT_OF(positions); trial++) {
        const figurine model = speckled(scene, sizes[trial / COUNT_OF(positions)], 1);
        const strew_vec3 position = positions[trial % COUNT_OF(positions)];
        for (uint32_t orientation = 0; orientation < STREW_VOXEL_ORIENTATIONS; orientation++) {
            strew_voxel_placement placement = placed(model, position.x, position.y, position.z);
            strew_voxel_placement_orient(&placement, orientation);
            MUST(strew_voxel_scene_set_static(scene, &placement, 1, &error));
            stamp_square(model, orientation, position, stamp);
            size_t wrong = 0;
            EACH_VOXEL(voxel, small) {
                wrong += value_seen(scene, voxel) != value_in(stamp, voxel);
            }
            cr_assert_eq(wrong, 0, "trial %zu, orientation %u", trial, orientation);
        }
    }
}

static figurine enlarged(strew_voxel_scene *scene, figurine model, strew_int3 times) {
    const strew_int3 size = {model.size.x * times.x, model.size.y * times.y, model.size.z * times.z};
    uint8_t *values = zeroed((size_t)size.x * size.y, size.z);
    uint8_t *next = values;
    EACH_VOXEL(voxel, size) {
        *next++ = value_in(model, (strew_int3){voxel.x / times.x, voxel.y / times.y, voxel.z / times.z});
    }
    return figurine_of(scene, size, values);
}

Test(placements, a_whole_scale_equals_enlargement) {
    const strew_int3 size = {40, 40, 40};
    strew_voxel_scene *scenes[] = {empty_scene(size), empty_scene(size)};
    for (uint32_t trial = 0; trial < 36; trial++) {
        const int32_t scale = 2 + (int32_t)trial % 6;
        const int32_t stretch = trial % 5 ? 1 : 3;
        const figurine coarse = speckled(scenes[0], (strew_int3){3, 2, 4}, 1);
        const figurine fine = enlarged(scenes[1], coarse, (strew_int3){scale, scale * stretch, scale});
        strew_voxel_placement placement = placed(coarse, 20 + trial % 2 * 0.5, 12.5, 19 + trial % 7 * 0.25);
        strew_voxel_placement_orient(&placement, trial);
        placement.yaw_degrees += trial < 24 ? 0 : 15.0F * (float)trial;
        placement.rotation = trial < 30 ? placement.rotation : any_rotation();
        strew_voxel_placement stand_in = placement;
        stand_in.scale = (float)scale;
        stand_in.stretch.y = (float)stretch;
        placement.model = fine.model;
        MUST(strew_voxel_scene_set_static(scenes[0], &stand_in, 1, &error));
        MUST(strew_voxel_scene_set_static(scenes[1], &placement, 1, &error));
        size_t wrong = 0;
        size_t seen = 0;
        EACH_VOXEL(voxel, size) {
            const uint8_t value = value_seen(scenes[0], voxel);
            wrong += value != value_seen(scenes[1], voxel);
            seen += value != 0;
        }
        cr_assert(wrong == 0 && seen > 150, "trial %u: %zu of %zu differ", trial, wrong, seen);
    }
}

Test(placements, a_whole_scale_is_exact_across_the_longest_scene) {
    strew_voxel_scene *scene = empty_scene((strew_int3){STREW_MAX_VOXEL_SCENE_SIDE, 1, 1});
    const figurine rod = speckled(scene, (strew_int3){STREW_MAX_VOXEL_MODEL_SIDE, 1, 1}, 1);
    static const int32_t scales[] = {7, 49, 107, 241, 999};
    for (size_t trial = 0; trial < 2 * COUNT_OF(scales); trial++) {
        const int32_t scale = scales[trial / 2];
        strew_voxel_placement placement = placed(rod, 1000.5, 0, 0.5);
        placement.scale = (float)scale;
        placement.mirror = trial % 2;
        MUST(strew_voxel_scene_set_static(scene, &placement, 1, &error));
        size_t wrong = 0;
        for (int32_t x = 0; x < STREW_MAX_VOXEL_SCENE_SIDE; x++) {
            const int32_t along = (x - 1000 + rod.size.x / 2 * scale) / scale;
            wrong += value_seen(scene, (strew_int3){x, 0, 0}) !=
                     value_in(rod, (strew_int3){placement.mirror ? rod.size.x - 1 - along : along, 0, 0});
        }
        cr_assert_eq(wrong, 0, "scale %d", scale);
    }
}

// Takes a point of the model into the world, a step at a time as the header tells it.
static strew_int3 where_drawn(const strew_voxel_placement *placement, double x, double y, double z) {
    x = (x - placement->anchor.x) * placement->scale * placement->stretch.x * (placement->mirror ? -1 : 1);
    y = (y - placement->anchor.y) * placement->scale * placement->stretch.y;
    z = (z - placement->anchor.z) * placement->scale * placement->stretch.z;
    const strew_quat q = placement->rotation;
    const double twice = 2.0 / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    const double t[] = {twice * (q.y * z - q.z * y), twice * (q.z * x - q.x * z), twice * (q.x * y - q.y * x)};
    x += q.w * t[0] + q.y * t[2] - q.z * t[1];
    y += q.w * t[1] + q.z * t[0] - q.x * t[2];
    z += q.w * t[2] + q.x * t[1] - q.y * t[0];
    const double yaw = RADIANS(placement->yaw_degrees);
    return (strew_int3){(int32_t)floor(placement->position.x + x * cos(yaw) + z * sin(yaw)),
                        (int32_t)floor(placement->position.y + y),
                        (int32_t)floor(placement->position.z + z * cos(yaw) - x * sin(yaw))};
}

// At a scale of 2 or more, the voxel that holds the centre of one of the model's has its own centre in that one.
Test(placements, it_is_mirrored_then_scaled_then_turned) {
    strew_voxel_scene *scene = empty_scene((strew_int3){300, 300, 300});
    const figurine model = speckled(scene, (strew_int3){5, 7, 6}, 0.8);
    for (int trial = 0; trial < 100; trial++) {
        strew_voxel_placement placement = placed(model, uniform(140, 160), uniform(140, 160), uniform(140, 160));
        placement.rotation = any_rotation();
        placement.yaw_degrees = (float)uniform(-720, 720);
        placement.scale = (float)uniform(2, 4);
        placement.stretch = (strew_vec3){(float)uniform(1, 2), (float)uniform(1, 2), (float)uniform(1, 2)};
        placement.anchor = (strew_vec3){(float)uniform(-2, 6), (float)uniform(-2, 6), (float)uniform(-2, 6)};
        placement.has_anchor = true;
        placement.mirror = trial % 2;
        MUST(strew_voxel_scene_set_dynamic(scene, &placement, 1, &error));
        size_t wrong = 0;
        EACH_VOXEL(voxel, model.size) {
            const strew_int3 drawn = where_drawn(&placement, voxel.x + 0.5, voxel.y + 0.5, voxel.z + 0.5);
            wrong += value_seen(scene, drawn) != value_in(model, voxel);
        }
        cr_assert_eq(wrong, 0, "trial %d", trial);
    }
}
