// What a feed sends and holds: no more than the change needs.
#include "feed_reader.h"
#include "voxel/scene.h"

enum { MOVERS = 1000, POSES = 8, MOST_BYTES = 128000 };

static const strew_int3 size = {2048, 128, 2048};

typedef struct town {
    strew_voxel_scene *scene;
    meter used;
    reader copy;
    strew_voxel_model poses[POSES];
    strew_voxel_placement houses[MOVERS], movers[MOVERS];
} town;

static void spread(const town *place, strew_voxel_placement *placements, double side) {
    for (int at = 0; at < MOVERS; at++) {
        placements[at] = placed_at(0, (float)uniform(20, 60), 0);
        placements[at].position.x = (float)uniform(100, 100 + side);
        placements[at].position.z = (float)uniform(100, 100 + side);
        placements[at].yaw_degrees = (float)uniform(0, 360);
        placements[at].model = place->poses[at % POSES];
    }
}

// Its people are the size of the built-in walker at 20 voxels per metre, and its copy is up to date.
static town *town_open(void) {
    town *place = zeroed(1, sizeof *place);
    place->scene = empty_scene(size, metered(&place->used));
    for (int pose = 0; pose < POSES; pose++) {
        const strew_voxel_model_def def = lump_of((strew_int3){9 + pose, 35, 14});
        MUST(strew_voxel_scene_add_model(place->scene, &def, &place->poses[pose], &error));
    }
    MUST(strew_voxel_scene_fill(place->scene, (strew_voxel_box){.max = {256, 5, 256}}, 1, &error));
    spread(place, place->houses, 1800);
    MUST(strew_voxel_scene_set_static(place->scene, place->houses, MOVERS, &error));
    place->copy = reader_of(place->scene);
    catch_up(&place->copy, NULL);
    return place;
}

static void town_close(town *place) {
    cr_assert_gt(compare_in(&place->copy, place->scene, (strew_voxel_box){{100, 20, 100}, {400, 90, 400}}, 101), 0);
    reader_release(&place->copy);
    strew_voxel_scene_destroy(place->scene);
    cr_assert_eq(place->used.bytes, 0);
}

static size_t send_movers(town *place) {
    MUST(strew_voxel_scene_set_dynamic(place->scene, place->movers, MOVERS, &error));
    return catch_up(&place->copy, NULL);
}

// A voxel a frame is 1.5 metres a second, at 30 frames a second. Each goes round in a circle of 36 frames.
static size_t walk(town *place, int frame) {
    for (int at = 0; at < MOVERS; at++) {
        strew_voxel_placement *mover = &place->movers[at];
        mover->yaw_degrees += 10;
        mover->position.x += (float)cos(RADIANS(mover->yaw_degrees));
        mover->position.z -= (float)sin(RADIANS(mover->yaw_degrees));
        mover->position.y += frame % 2 ? 0.2F : -0.2F;
        mover->model = place->poses[(at + frame) % POSES];
    }
    return send_movers(place);
}

Test(feed, a_thousand_walkers_send_little_and_allocate_nothing) {
    for (int side = 1800; side > 50; side /= 5) {
        town *place = town_open();
        spread(place, place->movers, side);
        send_movers(place);
        size_t requests = 0;
        for (int frame = 1; frame <= 3 * 72; frame++) {
            requests = frame == 2 * 72 ? place->used.requests : requests;
            cr_assert_leq(walk(place, frame), MOST_BYTES);
            cr_assert_eq(place->copy.sent[BRICKS] + place->copy.sent[CELLS] + place->copy.sent[MATERIALS], 0);
        }
        cr_assert_eq(place->used.requests, requests);
        town_close(place);
    }
}

Test(feed, only_the_mover_that_moves_is_sent) {
    town *place = town_open();
    spread(place, place->movers, 300);
    send_movers(place);
    cr_assert_eq(send_movers(place), HEADER_BYTES);
    place->movers[500].position.x += 0.25F;
    cr_assert_lt(send_movers(place), 200);
    cr_assert_gt(place->copy.sent[RECORDS], 0);
    MUST(strew_voxel_scene_set_static(place->scene, place->houses, MOVERS, &error));
    cr_assert_eq(catch_up(&place->copy, NULL), HEADER_BYTES);
    town_close(place);
}

Test(feed, a_small_edit_sends_its_brick) {
    town *place = town_open();
    MUST(strew_voxel_scene_fill(place->scene, (strew_voxel_box){{9, 5, 9}, {10, 6, 10}}, 2, &error));
    cr_assert_eq(catch_up(&place->copy, NULL), HEADER_BYTES + 8 + 576);
    MUST(strew_voxel_scene_fill(place->scene, (strew_voxel_box){{999, 99, 999}, {1000, 100, 1000}}, 2, &error));
    cr_assert_eq(catch_up(&place->copy, NULL), HEADER_BYTES + 3 * 8 + 576 + 2112 + 4);
    MUST(strew_voxel_scene_paint(place->scene, 2, materials_of(9), 1, &error));
    cr_assert_eq(catch_up(&place->copy, NULL), HEADER_BYTES + 8 + 4);
    strew_voxel_cut cut = {.center = place->houses[700].position, .radius = 2};
    cut.center.y += 20;
    MUST(strew_voxel_scene_carve(place->scene, STREW_VOXEL_STATIC, 700, &cut, &error));
    cr_assert_lt(catch_up(&place->copy, NULL), 5000);
    cr_assert(place->copy.sent[BRICKS] > 0 && place->copy.sent[RECORDS] == 1);
    town_close(place);
}

Test(feed, endless_swaps_take_no_more_room) {
    town *place = town_open();
    const strew_voxel_model_def defs[] = {lump_of((strew_int3){70, 9, 20}), lump_of((strew_int3){5, 5, 5}),
                                          lump_of((strew_int3){30, 30, 30})};
    strew_voxel_model last = {0};
    size_t sizes[BUFFERS];
    for (int round = 0; round < 90; round++) {
        strew_voxel_model model;
        MUST(strew_voxel_scene_add_model(place->scene, &defs[round % 3], &model, &error));
        spread(place, place->houses, round % 2 ? 1800 : 300);
        spread(place, place->movers, round % 3 ? 200 : 1800);
        place->houses[0].model = model;
        MUST(strew_voxel_scene_set_static(place->scene, place->houses, MOVERS - round % 5 * 100, &error));
        cr_assert_eq(strew_voxel_scene_remove_model(place->scene, last, NULL), round ? STREW_OK : STREW_INVALID);
        last = model;
        for (uint32_t at = 0; at < 20; at++) {
            const strew_voxel_cut cut = {.center = place->houses[at].position, .radius = 5};
            MUST(strew_voxel_scene_carve(place->scene, STREW_VOXEL_STATIC, at, &cut, &error));
        }
        send_movers(place);
        if (round == 30) {
            memcpy(sizes, place->copy.sizes, sizeof sizes);
        }
    }
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        cr_assert_leq(place->copy.sizes[buffer], sizes[buffer] + sizes[buffer] / 20, "buffer %d", buffer);
    }
    town_close(place);
}

// The large model comes back in the small one's slot, and its own stays empty.
Test(feed, a_removed_model_s_place_in_the_index_is_free_at_once) {
    town *place = town_open();
    const strew_voxel_model_def small = lump_of((strew_int3){5, 5, 5});
    const strew_voxel_model_def large = lump_of((strew_int3){70, 40, 40});
    strew_voxel_model models[2];
    MUST(strew_voxel_scene_add_model(place->scene, &small, &models[0], &error));
    MUST(strew_voxel_scene_add_model(place->scene, &large, &models[1], &error));
    catch_up(&place->copy, NULL);
    const size_t words = place->copy.sizes[INDEX];
    MUST(strew_voxel_scene_remove_model(place->scene, models[0], &error));
    MUST(strew_voxel_scene_remove_model(place->scene, models[1], &error));
    MUST(strew_voxel_scene_add_model(place->scene, &large, &place->houses[0].model, &error));
    catch_up(&place->copy, NULL);
    cr_assert_eq(place->houses[0].model.index, models[0].index);
    cr_assert_eq(place->copy.sizes[INDEX], words);
    town_close(place);
}

Test(feed, the_memory_of_a_large_update_is_not_kept) {
    town *place = town_open();
    MUST(strew_voxel_scene_fill(place->scene, (strew_voxel_box){.max = {800, 3, 800}}, 2, &error));
    const size_t bytes = catch_up(&place->copy, NULL);
    const size_t held = place->used.bytes;
    cr_assert_eq(catch_up(&place->copy, NULL), HEADER_BYTES);
    cr_assert(bytes > 5000000 && held - place->used.bytes >= bytes - HEADER_BYTES);
    town_close(place);
}

Test(feed, lighting_is_kept_and_only_its_changes_are_sent) {
    town *place = town_open();
    strew_picture_def picture = strew_picture_def_default();
    cr_assert_eq(catch_up(&place->copy, &picture), HEADER_BYTES);
    picture.exposure = 2;
    cr_assert_eq(catch_up(&place->copy, &picture), HEADER_BYTES + 8 + 4);
    picture.exposure = -1;
    strew_voxel_update update;
    MUST(strew_voxel_scene_fill(place->scene, (strew_voxel_box){{100, 20, 100}, {140, 40, 140}}, 3, &error));
    REFUSED(strew_voxel_feed_next(place->copy.feed, &picture, &update, &error), STREW_INVALID, "exposure");
    catch_up(&place->copy, NULL);
    cr_assert_eq(place->copy.sent[LIGHTING], 0);
    cr_assert_eq(place->copy.buffers[LIGHTING][1], 0x40000000);
    town_close(place);
}

// Such a pool takes 16 GiB, so this one only claims to have the pages.
Test(feed, a_buffer_past_32_bits_is_refused) {
    town *place = town_open();
    strew_slabs *bricks = &place->scene->pool.bricks;
    const size_t page_count = bricks->page_count;
    bricks->page_count = 466034;
    strew_voxel_update update;
    REFUSED(strew_voxel_feed_next(place->copy.feed, NULL, &update, &error), STREW_TOO_LARGE,
            "4294969344 words in one of a feed's buffers or updates are past the limit of 4294967295");
    bricks->page_count = page_count;
    cr_assert_eq(catch_up(&place->copy, NULL), HEADER_BYTES);
    town_close(place);
}
