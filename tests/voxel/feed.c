// A feed's copy shows what its scene does, whatever is done to that.
#include "feed_reader.h"

enum { KINDS = 4, MOST = 40, SHAPES = 6 };

static const strew_int3 size = {150, 70, 100};

// A scene that is changed at random: by its own calls, or with a stage for its models, palettes and sets.
typedef struct story {
    strew_voxel_scene *scene;
    strew_voxel_stage *stage;
    strew_voxel_model_def shapes[SHAPES];
    strew_voxel_model models[KINDS];
    strew_voxel_palette palettes[KINDS];
    strew_voxel_placement placements[2][MOST]; // static, and dynamic
    size_t counts[2];
    uint64_t next_key;
    strew_voxel_box touched; // by the last change, or near it
} story;

static strew_voxel_box box_around(strew_vec3 at, int reach) {
    const strew_int3 middle = {(int)at.x, (int)at.y, (int)at.z};
    return (strew_voxel_box){{middle.x - reach, middle.y - reach, middle.z - reach},
                             {middle.x + reach, middle.y + reach, middle.z + reach}};
}

static const strew_voxel_material *any_materials(void) {
    static strew_voxel_material materials[8];
    const int tint = whole(0, 9);
    for (int value = 0; value < 8; value++) {
        materials[value] = (strew_voxel_material){{value, tint, 3}, tint * 20, (float)(value % 3)};
    }
    return materials;
}

static void edit_world(story *tale) {
    const int reach = whole(0, 5) ? whole(1, 9) : 70;
    const strew_voxel_box box = box_around(tossed_into(size).position, reach);
    if (reach < 10 && whole(0, 1)) {
        const uint8_t *values = tale->shapes[SHAPES - 1].dense + 100000 + whole(0, 9999);
        RETRIED(strew_voxel_scene_write(tale->scene, box, values, error), true);
    } else {
        const uint8_t value = whole(0, 3) ? 0 : whole(1, 7);
        RETRIED(strew_voxel_scene_fill(tale->scene, box, value, error), true);
    }
    tale->touched = reach < 10 ? box : tale->touched;
}

// One that is still in use stays.
static void replace_model_and_palette(story *tale) {
    const int kind = whole(0, KINDS - 1);
    const strew_voxel_model_def *shape = &tale->shapes[whole(0, SHAPES - 1)];
    const strew_voxel_material *materials = any_materials();
    (void)strew_voxel_scene_remove_model(tale->scene, tale->models[kind], NULL);
    (void)strew_voxel_scene_remove_palette(tale->scene, tale->palettes[kind], NULL);
    RETRIED(strew_voxel_scene_add_model(tale->scene, shape, &tale->models[kind], error), true);
    RETRIED(strew_voxel_scene_add_palette(tale->scene, materials, 8, &tale->palettes[kind], error), true);
}

static void commit_set(story *tale, int set) {
    strew_voxel_instance instances[MOST];
    const uint64_t key = ++tale->next_key;
    const strew_voxel_model_def *shape = &tale->shapes[whole(0, SHAPES - 1)];
    RETRIED(strew_voxel_stage_add_model(tale->stage, key, shape, false, error), true);
    for (size_t at = 0; at < tale->counts[set]; at++) {
        instances[at] = (strew_voxel_instance){at % 2 ? key : 0, 1, tale->placements[set][at]};
    }
    RETRIED((set ? strew_voxel_stage_set_dynamic : strew_voxel_stage_set_static)(tale->stage, instances,
                                                                                 tale->counts[set], error),
            true);
    RETRIED(strew_voxel_stage_commit(tale->stage, error), true);
}

// Some instances stay as they were, some take a step, and some are new.
static void replace_set(story *tale) {
    const int set = whole(0, 1);
    const size_t count = whole(0, 7) ? (size_t)whole(1, whole(0, 3) ? 4 : MOST) : 0;
    for (size_t at = 0; at < count; at++) {
        strew_voxel_placement *placement = &tale->placements[set][at];
        if (at >= tale->counts[set] || whole(0, 2) == 0) {
            *placement = tossed_into(size);
        }
        placement->position.x += (float)whole(0, 1) * 2.5F;
        placement->model = tale->models[at % KINDS];
        placement->palette = at % 3 == 2 ? (strew_voxel_palette){0} : tale->palettes[at % KINDS];
    }
    tale->counts[set] = count;
    if (tale->stage) {
        commit_set(tale, set);
    } else {
        RETRIED((set ? strew_voxel_scene_set_dynamic : strew_voxel_scene_set_static)(tale->scene, tale->placements[set],
                                                                                     count, error),
                true);
    }
}

// It may be one that has been stamped already, and that is refused.
static void edit_instance(story *tale) {
    const int set = whole(0, 1);
    if (tale->counts[set] == 0) {
        return;
    }
    const strew_voxel_owner owner = set ? STREW_VOXEL_DYNAMIC : STREW_VOXEL_STATIC;
    const uint32_t at = (uint32_t)whole(0, (int)tale->counts[set] - 1);
    const strew_voxel_cut cut = {.center = tale->placements[set][at].position, .radius = (float)uniform(2, 14)};
    const bool is_carved = whole(0, 3);
    strew_status status = STREW_OUT_OF_MEMORY;
    while (status == STREW_OUT_OF_MEMORY) {
        status = is_carved ? strew_voxel_scene_carve(tale->scene, owner, at, &cut, NULL)
                           : strew_voxel_scene_stamp_instance(tale->scene, owner, at, NULL);
    }
    tale->touched = box_around(cut.center, 9);
}

static void stamp(story *tale) {
    strew_voxel_placement placement = tossed_into(size);
    placement.scale = 0.5F;
    placement.model = tale->models[whole(0, KINDS - 1)];
    placement.palette = tale->palettes[whole(0, KINDS - 1)];
    RETRIED(strew_voxel_scene_stamp(tale->scene, &placement, error), true);
    tale->touched = box_around(placement.position, 9);
}

static void paint(story *tale) {
    const strew_voxel_material *materials = any_materials();
    if (tale->stage && whole(0, 1)) {
        RETRIED(strew_voxel_stage_set_palette(tale->stage, 1, materials, 8, error), true);
    } else {
        MUST(strew_voxel_scene_paint(tale->scene, (uint32_t)whole(0, 4), materials, 4, &error));
    }
}

static void (*const changes[])(story *) = {replace_set, edit_instance, edit_world, replace_model_and_palette,
                                           replace_set, edit_instance, stamp,      paint};

static void make_shapes(strew_voxel_model_def *shapes) {
    static const strew_int3 sizes[SHAPES] = {{1, 1, 1},    {9, 14, 7},  {20, 20, 20},
                                             {130, 9, 12}, {30, 8, 25}, {70, 40, 66}};
    for (int at = 0; at < SHAPES; at++) {
        shapes[at] = lump_of(sizes[at]);
    }
}

static void start(story *tale, strew_allocator allocator, bool has_stage) {
    tale->scene = empty_scene(size, allocator);
    for (int kind = 0; kind < KINDS; kind++) {
        RETRIED(strew_voxel_scene_add_model(tale->scene, &tale->shapes[kind + 1], &tale->models[kind], error), true);
        RETRIED(strew_voxel_scene_add_palette(tale->scene, any_materials(), 8, &tale->palettes[kind], error), true);
    }
    if (has_stage) {
        RETRIED(strew_voxel_stage_create(&(strew_voxel_stage_def){tale->scene}, &tale->stage, error), true);
        RETRIED(strew_voxel_stage_add_model(tale->stage, 0, &tale->shapes[2], true, error), true);
        RETRIED(strew_voxel_stage_set_palette(tale->stage, 1, any_materials(), 8, error), true);
    }
}

static void end(story *tale) {
    strew_voxel_stage_destroy(tale->stage);
    strew_voxel_scene_destroy(tale->scene);
}

static size_t compare(const reader *copy, const story *tale, size_t stride) {
    return compare_in(copy, tale->scene, (strew_voxel_box){.max = size}, stride) +
           compare_in(copy, tale->scene, tale->touched, 1);
}

static void follow(bool has_stage) {
    story tale = {0};
    make_shapes(tale.shapes);
    start(&tale, (strew_allocator){0}, has_stage);
    reader quick = reader_of(tale.scene);
    reader slow = reader_of(tale.scene);
    size_t seen = 0;
    for (int step = 0; step < 300; step++) {
        changes[whole(0, COUNT_OF(changes) - 1)](&tale);
        catch_up(&quick, NULL);
        seen += compare(&quick, &tale, 211);
        cr_assert_eq(catch_up(&quick, NULL), HEADER_BYTES);
        if (whole(0, 14) == 0) {
            catch_up(&slow, NULL);
            compare(&slow, &tale, 53);
        }
    }
    cr_assert_gt(seen, 20000);
    reader late = reader_of(tale.scene);
    catch_up(&late, NULL);
    compare(&late, &tale, 7);
    reader_release(&late);
    reader_release(&slow);
    reader_release(&quick);
    end(&tale);
}

Test(feed, copies_follow_every_change_at_any_pace) {
    follow(false);
}

Test(feed, copies_follow_a_stage) {
    follow(true);
}

// Each update is refused its first allocation, then its second, and so on, and at times the scene moves on in between.
Test(feed, a_refused_allocation_loses_nothing) {
    story tale = {0};
    make_shapes(tale.shapes);
    budget limit = {.left = -1};
    start(&tale, allocator_within(&limit), false);
    int refusals = 0;
    for (int round = 0; round < 6; round++) {
        limit.left = 0;
        reader copy = reader_of(tale.scene);
        for (int step = 0; step < 8; step++) {
            for (int allowed = 0, is_done = false; !is_done; allowed++) {
                if (allowed == 0 || whole(0, 2) == 0) {
                    limit.left = whole(0, 3);
                    changes[whole(0, COUNT_OF(changes) - 1)](&tale);
                }
                limit.left = allowed < 30 ? allowed % (2 + 3 * round) : -1;
                is_done = try_to_catch_up(&copy, NULL) > 0;
                refusals += !is_done;
            }
            limit.left = -1;
            compare(&copy, &tale, 101);
        }
        reader_release(&copy);
    }
    cr_assert_gt(refusals, 40);
    end(&tale);
    cr_assert_eq(limit.live, 0);
}

// A carved instance gets a cell of its own, and keeps it though the memory for its brick is then refused.
Test(feed, a_carve_that_fails_part_way_reaches_the_copy) {
    const strew_voxel_model_def def = lump_of((strew_int3){32, 32, 32});
    strew_status status = STREW_OUT_OF_MEMORY;
    for (int allowed = 0; status != STREW_OK; allowed++) {
        budget limit = {.left = -1};
        strew_voxel_scene *voxels = empty_scene((strew_int3){64, 64, 64}, allocator_within(&limit));
        strew_voxel_placement placement = placed_at(32, 8, 32);
        MUST(strew_voxel_scene_add_model(voxels, &def, &placement.model, &error));
        // Specks fill the pool's pages, so that the next brick needs a new one.
        while (info_of(voxels).world_bricks + info_of(voxels).model_bricks < 128) {
            const int at = (int)info_of(voxels).world_bricks;
            const strew_int3 corner = {at % 8 * 8, 48 + at / 64 * 8, at / 8 % 8 * 8};
            const strew_voxel_box speck = {corner, {corner.x + 1, corner.y + 1, corner.z + 1}};
            MUST(strew_voxel_scene_fill(voxels, speck, 1, &error));
        }
        MUST(strew_voxel_scene_set_static(voxels, &placement, 1, &error));
        reader copy = reader_of(voxels);
        catch_up(&copy, NULL);
        limit.left = allowed;
        status =
            strew_voxel_scene_carve(voxels, STREW_VOXEL_STATIC, 0, &(strew_voxel_cut){{20, 12, 20}, .radius = 2}, NULL);
        limit.left = -1;
        catch_up(&copy, NULL);
        cr_assert_gt(compare_in(&copy, voxels, (strew_voxel_box){.max = {64, 64, 64}}, 31), 0);
        reader_release(&copy);
        strew_voxel_scene_destroy(voxels);
    }
}
