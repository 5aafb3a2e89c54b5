// Stamping and carving, against what queries of the instances show.
#include "props.h"

enum { COUNT = 12, STATICS = 8 };

static const strew_int3 yard = {75, 37, 67};

static void set_both(strew_voxel_scene *voxels, const strew_voxel_placement *placements) {
    MUST(strew_voxel_scene_set_static(voxels, placements, STATICS, &error));
    MUST(strew_voxel_scene_set_dynamic(voxels, placements + STATICS, COUNT - STATICS, &error));
}

static void clear_both(strew_voxel_scene *voxels) {
    MUST(strew_voxel_scene_set_static(voxels, NULL, 0, &error));
    MUST(strew_voxel_scene_set_dynamic(voxels, NULL, 0, &error));
}

Test(edits, stamping_in_order_gives_what_the_instances_show) {
    for (int round = 0; round < 4; round++) {
        strew_voxel_placement placements[COUNT];
        strew_voxel_scene *voxels = yard_of(yard, (strew_allocator){0}, placements, COUNT);
        placements[COUNT - 1].scale = round == 0 ? 40 : round == 1 ? 0.03F : 1;
        set_both(voxels, placements);
        const uint32_t *look = kept(look_of(voxels));
        clear_both(voxels);
        cr_assert_not(looks_like(voxels, look));
        for (int at = 0; at < COUNT; at++) {
            MUST(strew_voxel_scene_stamp(voxels, &placements[at], &error));
        }
        cr_assert(looks_like(voxels, look));
        strew_voxel_scene_destroy(voxels);
    }
}

Test(edits, a_material_takes_its_like_or_the_highest_unpainted_slot) {
    strew_voxel_scene *voxels = empty_scene((strew_int3){8, 8, 8}, (strew_allocator){0});
    const strew_voxel_model_def def = {.size = {2, 1, 1}, .dense = (uint8_t[]){2, 200}, .has_anchor = true};
    strew_voxel_placement placement = placed_at(0, 0, 0);
    MUST(strew_voxel_scene_add_model(voxels, &def, &placement.model, &error));
    MUST(strew_voxel_scene_paint(voxels, 0, materials_of(0), 254, &error));
    const uint8_t tints[] = {0, 1, 1};
    for (int y = 0; y < 3; y++) {
        placement.position.y = (float)y;
        MUST(strew_voxel_scene_add_palette(voxels, materials_of(tints[y]), 201, &placement.palette, &error));
        MUST(strew_voxel_scene_stamp(voxels, &placement, &error));
        cr_assert(value_at(voxels, 0, y, 0) == (y ? 255 : 2) && value_at(voxels, 1, y, 0) == (y ? 254 : 200));
    }
    placement.position.y = 5;
    MUST(strew_voxel_scene_add_palette(voxels, materials_of(2), 201, &placement.palette, &error));
    const uint32_t *look = kept(look_of(voxels));
    REFUSED(strew_voxel_scene_stamp(voxels, &placement, &error), STREW_TOO_LARGE, "no slot left");
    cr_assert(looks_like(voxels, look));
    strew_voxel_scene_destroy(voxels);
}

Test(edits, swapping_instances_for_stamps_in_any_order_leaves_the_picture) {
    strew_voxel_placement placements[COUNT];
    strew_voxel_scene *voxels = yard_of(yard, (strew_allocator){0}, placements, COUNT);
    set_both(voxels, placements);
    MUST(strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0,
                                 &(strew_voxel_cut){placements[0].position, .radius = 14}, &error));
    cr_assert_eq(info_of(voxels).carved_count, 1);
    const uint32_t *look = kept(look_of(voxels));
    for (int turn = 0; turn < COUNT; turn++) {
        const int at = (turn * 5 + 9) % COUNT;
        const strew_voxel_owner set = at < STATICS ? STREW_VOXEL_STATIC : STREW_VOXEL_DYNAMIC;
        MUST(strew_voxel_scene_stamp_instance(voxels, set, at % STATICS, &error));
        REFUSED(strew_voxel_scene_stamp_instance(voxels, set, at % STATICS, &error), STREW_INVALID, "has been swapped");
        cr_assert(turn % 4 != 0 || looks_like(voxels, look));
    }
    cr_assert_eq(info_of(voxels).carved_count, 0);
    clear_both(voxels);
    cr_assert(looks_like(voxels, look));
    strew_voxel_scene_destroy(voxels);
}

static bool is_in_cut(strew_voxel_cut cut, strew_int3 at) {
    const double x = fmax(fabs(at.x + 0.5 - cut.center.x) - cut.size.x / 2, 0);
    const double y = fmax(fabs(at.y + 0.5 - cut.center.y) - cut.size.y / 2, 0);
    const double z = fmax(fabs(at.z + 0.5 - cut.center.z) - cut.size.z / 2, 0);
    return sqrt(x * x + y * y + z * z) <= cut.radius;
}

Test(edits, carving_empties_the_cut_and_reaches_no_further_than_a_voxel_of_the_model) {
    const strew_int3 size = {48, 40, 48};
    for (int round = 0; round < 12; round++) {
        strew_voxel_placement placement;
        strew_voxel_scene *voxels = yard_of(size, (strew_allocator){0}, &placement, 1);
        MUST(strew_voxel_scene_fill(voxels, (strew_voxel_box){.max = size}, 0, &error));
        const bool is_square = round < 3;
        const strew_voxel_placement square = {
            .model = placement.model, .rotation.w = 1, .scale = 1, .stretch = {1, 1, 1}};
        placement = is_square ? square : placement;
        placement.position = (strew_vec3){24.3F, 16, 23.6F};
        placement.scale = fmaxf(placement.scale, 0.4F);
        MUST(strew_voxel_scene_set_dynamic(voxels, &placement, 1, &error));
        const uint32_t *before = kept(look_of(voxels));
        const strew_voxel_cut cut = {
            {23.2F, 19, 24.9F}, round % 3 ? (strew_vec3){9, 30, 4.5F} : (strew_vec3){0}, round % 3 == 1 ? 0 : 7.3F};
        MUST(strew_voxel_scene_carve(voxels, STREW_VOXEL_DYNAMIC, 0, &cut, &error));
        const uint32_t *after = kept(look_of(voxels));
        strew_voxel_cut wider = cut;
        wider.radius += is_square ? 0 : 1.74F * placement.scale;
        size_t wrong = 0;
        size_t taken = 0;
        for (size_t number = 0; number < voxels_in(size); number++) {
            const strew_int3 at = voxel_number(size, number);
            const bool has_changed = after[number] != before[number];
            wrong += is_in_cut(cut, at) ? after[number] != 0 : has_changed && (after[number] || !is_in_cut(wider, at));
            taken += has_changed;
        }
        cr_assert(wrong == 0 && taken > 0, "round %d: %zu wrong of %zu", round, wrong, taken);
        strew_voxel_scene_destroy(voxels);
    }
}

Test(edits, a_carved_instance_alone_pays_for_the_bricks_that_changed_until_its_set_is_replaced) {
    strew_voxel_scene *voxels = empty_scene((strew_int3){160, 40, 40}, (strew_allocator){0});
    const strew_voxel_model_def def = lump_of((strew_int3){80, 40, 40});
    strew_voxel_placement placements[] = {placed_at(40, 0, 20), placed_at(120, 0, 20)};
    MUST(strew_voxel_scene_add_model(voxels, &def, &placements[0].model, &error));
    placements[1].model = placements[0].model;
    MUST(strew_voxel_scene_set_static(voxels, placements, 2, &error));
    const strew_voxel_scene_info before = info_of(voxels);
    uint32_t *look = kept(look_of(voxels));

    // It misses this instance, and lies in the other.
    MUST(strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0, &(strew_voxel_cut){{100, 9, 9}, .radius = 5}, &error));
    cr_assert(info_of(voxels).carved_count == 0 && looks_like(voxels, look));
    const strew_voxel_cut cut = {{8, 24, 8}, {8, 8, 8}};
    MUST(strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0, &cut, &error));
    cr_assert(info_of(voxels).carved_count == 1 && info_of(voxels).model_bricks == before.model_bricks + 8);
    uint32_t *carved = kept(look_of(voxels));
    for (size_t number = 0; number < voxels_in(before.size); number++) {
        carved[number] = is_in_cut(cut, voxel_number(before.size, number)) ? 0 : look[number];
    }
    cr_assert(looks_like(voxels, carved));
    MUST(strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0, &(strew_voxel_cut){.radius = 1e6F}, &error));
    cr_assert_eq(info_of(voxels).model_bricks, before.model_bricks);
    MUST(strew_voxel_scene_set_static(voxels, placements, 2, &error));
    cr_assert(info_of(voxels).model_bytes == before.model_bytes && looks_like(voxels, look));
    strew_voxel_scene_destroy(voxels);
}

Test(edits, rays_pass_through_a_carving_and_meet_a_stamped_copy) {
    strew_voxel_scene *voxels = empty_scene((strew_int3){64, 32, 32}, (strew_allocator){0});
    const strew_voxel_model_def def = block_of((strew_int3){32, 32, 32}, 1);
    strew_voxel_placement placement = placed_at(32, 0, 16);
    MUST(strew_voxel_scene_add_model(voxels, &def, &placement.model, &error));
    MUST(strew_voxel_scene_set_static(voxels, &placement, 1, &error));
    MUST(
        strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0, &(strew_voxel_cut){{16, 16, 16}, .radius = 11}, &error));
    const strew_voxel_ray ray = {{0, 16.5F, 16.5F}, {1, 0, 0}, INFINITY};
    strew_voxel_hit hit;
    cr_assert(strew_voxel_scene_trace(voxels, &ray, &hit) && hit.voxel.x == 27 &&
              hit.sample.owner == STREW_VOXEL_STATIC);
    MUST(strew_voxel_scene_stamp_instance(voxels, STREW_VOXEL_STATIC, 0, &error));
    cr_assert(strew_voxel_scene_trace(voxels, &ray, &hit) && hit.voxel.x == 27 &&
              hit.sample.owner == STREW_VOXEL_WORLD);
    MUST(strew_voxel_scene_fill(voxels, (strew_voxel_box){.max = {64, 32, 32}}, 0, &error));
    cr_assert_not(strew_voxel_scene_trace(voxels, &ray, &hit));
    strew_voxel_scene_destroy(voxels);
}

Test(edits, a_bad_cut_or_instance_is_refused_with_its_cause) {
    strew_voxel_placement placements[COUNT];
    strew_voxel_scene *voxels = yard_of(yard, (strew_allocator){0}, placements, COUNT);
    set_both(voxels, placements);
    const strew_voxel_cut cuts[] = {{.center.y = NAN}, {.size.z = -1}, {.radius = INFINITY}};
    const char *causes[] = {"center", "size", "radius"};
    for (int at = 0; at < 3; at++) {
        REFUSED(strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0, &cuts[at], &error), STREW_INVALID, causes[at]);
    }
    REFUSED(strew_voxel_scene_carve(voxels, STREW_VOXEL_WORLD, 0, cuts, &error), STREW_INVALID, "not in the world");
    REFUSED(strew_voxel_scene_stamp_instance(voxels, STREW_VOXEL_DYNAMIC, 4, &error), STREW_INVALID,
            "no dynamic instance 4");
    strew_voxel_scene_destroy(voxels);
}

Test(edits, an_edit_that_ran_out_of_memory_is_finished_by_calling_again) {
    const strew_voxel_model_def def = lump_of((strew_int3){48, 32, 32});
    const strew_voxel_cut cut = {{24, 24, 16}, {99, 5, 99}};
    const uint32_t *look = NULL;
    budget limit = {.left = -1};
    for (int refused = -1; refused <= 0 || limit.left < 0; refused++) {
        limit = (budget){.left = -1};
        strew_voxel_scene *voxels = empty_scene(def.size, allocator_within(&limit));
        strew_voxel_placement placement = placed_at(24, 0, 16);
        MUST(strew_voxel_scene_add_model(voxels, &def, &placement.model, &error));
        MUST(strew_voxel_scene_set_static(voxels, &placement, 1, &error));
        limit.left = refused;
        RETRIED(strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0, &cut, error), true);
        look = look ? look : kept(look_of(voxels));
        RETRIED(strew_voxel_scene_stamp_instance(voxels, STREW_VOXEL_STATIC, 0, error), looks_like(voxels, look));
        cr_assert(looks_like(voxels, look));
        strew_voxel_scene_destroy(voxels);
        cr_assert_eq(limit.live, 0);
    }
}
