// The cells' lists, against looking at every voxel of the scene.
#include "figurine.h"
#include "voxel/bake.h"

typedef struct audit {
    size_t drawn, listed, missed;
    size_t by_blocks; // that the boxes around the occupied 2^3 blocks reach
} audit;

static bool is_listed(const strew_voxel_scene *scene, const strew_record_set *set, size_t record, strew_int3 voxel) {
    const strew_cell_list list = set->lists[set->cells[strew_cell_index(&scene->world, voxel)]];
    const uint32_t bit = strew_place_of_sub_cell(voxel);
    for (uint32_t index = list.first; index < list.first + list.count; index++) {
        if (set->listings[index].record == record) {
            return set->listings[index].sub_cells[bit / 32] >> bit % 32 & list.sub_cells >> bit & 1;
        }
    }
    return false;
}

static bool draws_in(const strew_record *record, figurine model, strew_voxel_box box) {
    const strew_int3 size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    EACH_VOXEL(step, size) {
        const strew_int3 voxel = {box.min.x + step.x, box.min.y + step.y, box.min.z + step.z};
        if (value_in(model, strew_record_map(record, voxel))) {
            return true;
        }
    }
    return false;
}

static size_t count_by_blocks(const strew_record *record, figurine model, strew_voxel_box part) {
    part.max = strew_cube_at((strew_int3){part.max.x - 1, part.max.y - 1, part.max.z - 1}, STREW_SUB_CELL_BITS).max;
    const strew_int3 size = {(part.max.x - part.min.x) / 16, part.max.y / 16, part.max.z / 16};
    bool *is_marked = calloc((size_t)size.x * size.y, size.z);
    size_t count = 0;
    const uint8_t *value = model.values;
    EACH_VOXEL(voxel, model.size) {
        const strew_voxel_box box =
            *value++ ? strew_box_intersect(strew_record_bounds(record, strew_cube_at(voxel, 1)), part)
                     : (strew_voxel_box){0};
        strew_voxel_box cube = strew_cube_at(box.min, STREW_SUB_CELL_BITS);
        for (bool is_more = !strew_box_is_empty(box); is_more;
             is_more = strew_next_cube(box, STREW_SUB_CELL_BITS, &cube)) {
            bool *mark =
                &is_marked[(cube.min.y / 16 * size.z + cube.min.z / 16) * size.x + (cube.min.x - part.min.x) / 16];
            count += !*mark;
            *mark = true;
        }
    }
    free(is_marked);
    return count;
}

// Bakes one instance, and also lists it as a mover. It looks at the sub-cells of `part`, which starts at 0 but for X.
static void check_in(strew_voxel_scene *scene, figurine model, strew_voxel_placement placement, strew_voxel_box part,
                     audit *tally) {
    MUST(strew_voxel_scene_set_static(scene, &placement, 1, &error));
    MUST(strew_voxel_scene_set_dynamic(scene, &placement, 1, &error));
    tally->by_blocks += count_by_blocks(scene->statics.records, model, part);
    strew_voxel_box cube = strew_cube_at(part.min, STREW_SUB_CELL_BITS);
    do {
        const bool is_drawn = draws_in(scene->statics.records, model, strew_box_intersect(cube, part));
        const bool is_baked = is_listed(scene, &scene->statics, 0, cube.min);
        tally->drawn += is_drawn;
        tally->listed += is_baked;
        tally->missed += is_drawn && !is_baked;
        cr_assert_eq(is_listed(scene, &scene->dynamics, 0, cube.min), is_baked);
    } while (strew_next_cube(part, STREW_SUB_CELL_BITS, &cube));
}

static void check(strew_voxel_scene *scene, figurine model, strew_voxel_placement placement, audit *tally) {
    check_in(scene, model, placement, (strew_voxel_box){.max = scene->world.size}, tally);
}

static void assert_tight(audit tally) {
    cr_assert_eq(tally.missed, 0);
    cr_assert(tally.drawn > 8 && tally.listed <= tally.by_blocks, "%zu drawn, %zu listed, %zu by blocks", tally.drawn,
              tally.listed, tally.by_blocks);
}

// Its voxels are so far apart that each sub-cell's listing hangs on one of them.
static figurine dust(strew_voxel_scene *scene, double scale) {
    const int32_t side = (int32_t)fmin(60 / scale + 3, 150);
    const double across = fmin(16 / scale, 40);
    return speckled(scene, (strew_int3){side, side + 1, side + 2}, fmin(0.7 / (across * across * across), 0.3));
}

Test(tables, no_turn_or_scale_is_missed) {
    static const double scales[] = {0.1, 0.37, 0.8, 1, 1.6, 3, 7.7, 20};
    strew_voxel_scene *scene = empty_scene((strew_int3){70, 50, 69});
    for (size_t which = 0; which < COUNT_OF(scales); which++) {
        audit tally = {0};
        const figurine model = scales[which] < 0.5
                                   ? speckled(scene, (strew_int3){90, 70, 80}, 0.000004 / pow(scales[which], 3))
                                   : dust(scene, scales[which]);
        for (int trial = 0; trial < 10; trial++) {
            strew_voxel_placement placement = placed(model, uniform(10, 60), uniform(5, 30), uniform(10, 60));
            placement.scale = (float)scales[which];
            placement.mirror = trial % 2;
            placement.yaw_degrees = (float)uniform(0, 360);
            placement.rotation = trial % 3 ? any_rotation() : placement.rotation;
            if (trial >= 6) {
                placement.stretch = (strew_vec3){(float)uniform(0.5, 2), (float)uniform(0.5, 2), 1};
            }
            check(scene, model, placement, &tally);
        }
        assert_tight(tally);
    }
}

Test(tables, a_model_that_lies_square_on_its_side_is_listed_exactly) {
    strew_voxel_scene *scene = empty_scene((strew_int3){80, 48, 64});
    audit tally = {0};
    for (uint32_t trial = 0; trial < 24; trial++) {
        const figurine model = dust(scene, 1);
        strew_voxel_placement placement = placed(model, 30 + trial * 0.5, trial * 0.5 - 4, 40 - trial * 0.5);
        strew_voxel_placement_orient(&placement, trial);
        placement.rotation.x = 1;
        check(scene, model, placement, &tally);
    }
    assert_tight(tally);
    cr_assert_eq(tally.listed, tally.drawn);
}

Test(tables, an_upright_instance_is_not_missed_at_any_height) {
    strew_voxel_scene *scene = empty_scene((strew_int3){66, 1130, 30});
    const figurine tall = speckled(scene, (strew_int3){13, 1100, 10}, 0.0012);
    audit tally = {0};
    for (uint32_t trial = 0; trial < 16; trial++) {
        strew_voxel_placement placement = placed(tall, uniform(54, 68), trial * 7.0 - 40, uniform(-2, 20));
        strew_voxel_placement_orient(&placement, trial);
        placement.yaw_degrees += trial % 3 ? (float)uniform(0, 90) : 0;
        placement.position.y += trial % 2 ? 0.5F : 0.2F;
        check_in(scene, tall, placement, (strew_voxel_box){{32, 0, 0}, scene->world.size}, &tally);
        cr_assert(strew_is_upright(scene->statics.records) &&
                  scene->statics.records->model->outline->storey_count == 2);
    }
    assert_tight(tally);
}

Test(tables, a_wide_upright_instance_is_not_missed) {
    const strew_int3 size = {150, 120, 90};
    strew_voxel_scene *scene = empty_scene((strew_int3){140, 40, 130});
    const figurine wide = speckled(scene, size, 0.0003);
    audit tally = {0};
    for (int trial = 0; trial < 8; trial++) {
        strew_voxel_placement placement = placed(wide, uniform(0, 140), uniform(-70, 0), uniform(0, 130));
        placement.yaw_degrees = (float)uniform(0, 360);
        placement.mirror = trial % 2;
        placement.scale = trial < 4 ? 1 : (float)uniform(0.7, 1.4);
        check(scene, wide, placement, &tally);
        cr_assert(strew_is_upright(scene->statics.records));
    }
    assert_tight(tally);
}

// At the larger scales, a storey is higher than the 64 sub-cells of a word.
Test(tables, an_upright_instance_is_not_missed_at_any_scale) {
    static const float scales[] = {0.3F, 0.7F, 0.93F, 1, 1.17F, 1.4F, 2, 2.9F, 4};
    strew_voxel_scene *scene = empty_scene((strew_int3){32, 1300, 30});
    const figurine tall = speckled(scene, (strew_int3){9, 800, 10}, 0.004);
    for (size_t which = 0; which < COUNT_OF(scales); which++) {
        audit tally = {0};
        for (int trial = 0; trial < 3; trial++) {
            const bool is_hanging = trial == 2;
            strew_voxel_placement placement =
                placed(tall, uniform(10, 22), uniform(-40, 40) + (is_hanging ? 1280 : 0), uniform(10, 22));
            placement.scale = scales[which];
            placement.yaw_degrees = (float)uniform(0, 360);
            placement.rotation.x = is_hanging ? 1.0F : 0.0F;
            placement.rotation.w = 1.0F - placement.rotation.x;
            if (trial == 1) {
                placement.mirror = true;
                placement.stretch = (strew_vec3){(float)uniform(0.5, 1), 1, (float)uniform(0.5, 1)};
            }
            check(scene, tall, placement, &tally);
            cr_assert(strew_is_upright(scene->statics.records) && scene->statics.records->model->outline->has_words);
        }
        assert_tight(tally);
    }
}

// A long rod that is all but square on the grid has many centres within rounding of a face.
Test(tables, bounds_allow_for_the_rounding_of_the_map) {
    strew_voxel_scene *scene = empty_scene((strew_int3){STREW_MAX_VOXEL_SCENE_SIDE, 1, 1});
    const figurine rod = speckled(scene, (strew_int3){STREW_MAX_VOXEL_MODEL_SIDE, 1, 1}, 1);
    strew_voxel_placement placement = placed(rod, 32000.3, 0, 0.5);
    placement.scale = 8.123F;
    placement.yaw_degrees = 0.001F;
    MUST(strew_voxel_scene_set_dynamic(scene, &placement, 1, &error));
    size_t outside = 0;
    for (int32_t x = 0; x < 64000; x++) {
        const strew_int3 seen = strew_record_map(scene->dynamics.records, (strew_int3){x, 0, 0});
        const strew_voxel_box bounds = strew_record_bounds(scene->dynamics.records, strew_cube_at(seen, 0));
        outside += x < bounds.min.x || x >= bounds.max.x;
    }
    cr_assert_eq(outside, 0);
}

// The map's numbers are at their largest, and so is its rounding.
Test(tables, nothing_is_missed_far_from_the_anchor) {
    strew_voxel_scene *scene = empty_scene((strew_int3){STREW_MAX_VOXEL_SCENE_SIDE, 32, 64});
    const figurine model = speckled(scene, (strew_int3){40, 100, 40}, 0.0005);
    audit tally = {0};
    for (int trial = 0; trial < 30; trial++) {
        const double yaw = uniform(0, 360);
        const double away = 900000;
        strew_voxel_placement placement =
            placed(model, 65500 + away * cos(RADIANS(yaw)), -30, 30 - away * sin(RADIANS(yaw)));
        placement.yaw_degrees = (float)yaw;
        placement.scale = trial % 2 ? 1 : 1.25F;
        placement.anchor = (strew_vec3){(float)(away / placement.scale + 20), 0, 20};
        placement.has_anchor = true;
        check_in(scene, model, placement, (strew_voxel_box){{65456, 0, 0}, scene->world.size}, &tally);
    }
    assert_tight(tally);
}

Test(tables, solid_bricks_and_cells_are_listed) {
    const strew_int3 size = {70, 66, 72};
    strew_voxel_scene *scene = empty_scene((strew_int3){100, 90, 100});
    const figurine block = figurine_of(scene, size, memset(zeroed(70 * 66, 72), 9, (size_t)70 * 66 * 72));
    audit tally = {0};
    for (int trial = 0; trial < 4; trial++) {
        strew_voxel_placement placement = placed(block, 50, 30, 50);
        placement.rotation = trial ? any_rotation() : placement.rotation;
        check(scene, block, placement, &tally);
    }
    assert_tight(tally);
}

Test(tables, a_cell_lists_any_number_in_their_order) {
    enum { MANY = 70000 };
    strew_voxel_scene *scene = empty_scene((strew_int3){128, 64, 64});
    const figurine dot = speckled(scene, (strew_int3){1, 1, 1}, 1);
    strew_voxel_placement *placements = zeroed(MANY, sizeof *placements);
    for (size_t index = 0; index < MANY; index++) {
        placements[index] = placed(dot, index < MANY - 1 ? 70.5 : 71.5, 3, 3.5);
    }
    MUST(strew_voxel_scene_set_static(scene, placements, MANY, &error));
    strew_voxel_sample first;
    strew_voxel_sample last;
    cr_assert(strew_voxel_scene_at(scene, (strew_int3){70, 3, 3}, &first) && first.instance == 0);
    cr_assert(strew_voxel_scene_at(scene, (strew_int3){71, 3, 3}, &last) && last.instance == MANY - 1);
}
