// Going on with another world or other streams.
#include "host.h"

enum { POSTS = 161, GRASS = 0, TREES, ROCKS, LAYERS };

// Grass avoids the trees, which have a mask and avoid a clearing. Rocks mind only the ground.
typedef struct valley {
    strew_world_def world;
    strew_layer_def layers[LAYERS];
    const strew_mask *mask;
    strew_proximity clearing;
} valley;

static const strew_mask *painted(size_t bare_sample) {
    float *samples = zeroed(POSTS * POSTS, sizeof *samples);
    for (size_t index = 0; index < POSTS * POSTS; index++) {
        samples[index] =
            index / POSTS / 6 == bare_sample / POSTS / 6 && index % POSTS / 6 == bare_sample % POSTS / 6 ? 0 : 1;
    }
    strew_mask_def def = strew_mask_def_default();
    def.name = "paint";
    def.image = (strew_image){samples, POSTS, POSTS, {0, 0}, 1, 1};
    return mask_of(def);
}

static valley *plain_valley(void) {
    valley *made = zeroed(1, sizeof *made);
    *made = (valley){world_on(ground_of(bumps, POSTS, 1)),
                     {named_layer("grass", 0.4, 0), named_layer("trees", 0.1, 2), named_layer("rocks", 0.1, 0)},
                     painted(0),
                     {disc(5, 5, 1)}};
    made->layers[GRASS].avoid = proximity((strew_proximity){.layer = "trees", 1});
    made->layers[GRASS].avoid_count = made->layers[TREES].avoid_count = made->layers[TREES].mask_count = 1;
    made->layers[TREES].avoid = &made->clearing;
    made->layers[TREES].masks = &made->mask;
    return made;
}

static const strew_world *world_for(const valley *given) {
    return world_of(given->world, given->layers, LAYERS);
}

// It holds the whole valley, in 100 cells for each layer.
static host *settled_in(const valley *given) {
    host *game = host_of(world_for(given), 200, 16, (strew_xz){80, 80});
    start(game);
    settle(game, PLENTY);
    return game;
}

// Each change is well inside one cell, so that only it and the first are within reach.
static void expect_local(host *game, const strew_world *world, size_t changed) {
    const uint64_t all = game->work;
    revise(game, world);
    settle(game, PLENTY);
    expect_whole(game);
    cr_assert_eq(game->counts[STREW_CELL_CHANGED], changed);
    cr_assert_eq(event_count(game), changed);
    cr_assert_leq(game->work, all * 2 / 100);
}

static double with_crater(double x, double z) {
    return bumps(x, z) - fmax(0, 3 - hypot(x - 88, z - 56));
}

Test(revisions, of_the_ground_redo_only_what_is_within_reach) {
    valley *made = plain_valley();
    host *game = settled_in(made);
    made->world.ground = ground_of(with_crater, POSTS, 1);
    expect_local(game, world_for(made), 3);
}

Test(revisions, of_a_mask_redo_only_what_is_within_reach) {
    valley *made = plain_valley();
    made->mask = painted(SIZE_MAX);
    host *game = settled_in(made);
    made->mask = painted(56 * POSTS + 56);
    expect_local(game, world_for(made), 2);
}

Test(revisions, of_a_shape_redo_only_what_is_within_reach) {
    valley *made = plain_valley();
    made->clearing.shape = disc(56, 56, 0.01);
    host *game = settled_in(made);
    made->clearing.shape = disc(56, 56, 5);
    expect_local(game, world_for(made), 2);
}

static const strew_world *with_trees_edited(const strew_world *world, const strew_overlay *overlay) {
    strew_layer_edits edits = {.layer = TREES};
    edits.edits = strew_overlay_edits(overlay, &edits.edit_count);
    strew_world *made = NULL;
    MUST(strew_world_revise(world, &(strew_revision){.edits = &edits, .edited_layer_count = 1}, &made, &error));
    return kept(made);
}

Test(revisions, by_a_brush_redo_only_the_cells_that_it_reaches) {
    const valley *made = plain_valley();
    const strew_world *world = world_for(made);
    host *game = settled_in(made);
    const uint64_t all = game->work;
    strew_overlay *overlay = NULL;
    MUST(strew_overlay_create(NULL, 0, NULL, &overlay, &error));
    size_t count = 0;
    MUST(strew_overlay_erase(overlay, world, TREES, &(strew_brush){&(strew_xz){56, 56}, 1, 5, 1}, &count, &error));
    world = with_trees_edited(world, overlay);
    expect_local(game, world, 2);

    game->work = all;
    MUST(strew_overlay_paint(overlay, world, TREES, &(strew_brush){&(strew_xz){120, 24}, 1, 6, 1}, &count, &error));
    expect_local(game, with_trees_edited(world, overlay), 2);
    strew_overlay_destroy(overlay);
}

Test(revisions, may_reorder_add_and_remove_layers) {
    valley *made = plain_valley();
    host *game = settled_in(made);
    const strew_layer_def layers[] = {made->layers[ROCKS], made->layers[TREES], made->layers[GRASS],
                                      named_layer("ferns", 0.1, 0)};
    revise(game, world_of(made->world, layers, 3));
    settle(game, PLENTY);
    cr_assert(game->work == 0 && event_count(game) == 0);
    revise(game, world_of(made->world, layers + 1, 1));
    revise(game, world_of(made->world, layers + 1, 3));
    settle(game, 10000);
    expect_whole(game);
    cr_assert(game->counts[STREW_CELL_LEFT] == 200 && game->counts[STREW_CELL_ENTERED] == 200);
}

Test(revisions, keep_each_cell_until_it_is_replaced) {
    valley *made = plain_valley();
    host *game = settled_in(made);
    made->layers[ROCKS].pose.offset = 1;
    revise(game, world_for(made));
    do {
        update(game, 1000);
        cr_assert(game->news.cell_count == 300 && game->news.events[0].kind == STREW_CELL_CHANGED);
    } while (game->news.has_more);
    expect_whole(game);
    cr_assert_eq(game->counts[STREW_CELL_CHANGED], 100);
}

Test(revisions, that_change_no_instance_make_no_news) {
    valley *made = plain_valley();
    host *game = settled_in(made);
    made->layers[ROCKS].habitat.altitude.max = 5000;
    revise(game, world_for(made));
    settle(game, PLENTY);
    cr_assert(game->work > 0 && event_count(game) == 0);
}

static const strew_shape *dots(const strew_xz *points, bool is_reversed) {
    strew_figure figures[3];
    for (size_t index = 0; index < 3; index++) {
        figures[index] = (strew_figure){STREW_FIGURE_POINT, &points[is_reversed ? 2 - index : index], 1};
    }
    strew_shape *shape;
    MUST(strew_shape_create(&(strew_shape_def){NULL, figures, 3}, &shape, &error));
    return kept(shape);
}

Test(revisions, the_same_instances_in_another_order_are_no_news) {
    const strew_xz points[] = {{1, 2}, {5, 2}, {9, 2}};
    const strew_world *worlds[2];
    for (size_t index = 0; index < 2; index++) {
        strew_layer_def layer = plain_layer(0);
        layer.pattern = STREW_PATTERN_POINTS;
        layer.points = dots(points, index);
        layer.habitat.altitude.max = 10 + (float)index;
        worlds[index] = world_of(world_on(flat_ground()), &layer, 1);
    }
    cr_assert_not(is_same(collect_all(worlds[0]), collect_all(worlds[1])));
    host *game = host_of(worlds[0], 50, 16, (strew_xz){0});
    start(game);
    settle(game, PLENTY);
    revise(game, worlds[1]);
    settle(game, PLENTY);
    cr_assert(game->work > 0 && event_count(game) == 0);
}

static void change_something(valley *made, host *game) {
    strew_stream *stream = &game->streams[(size_t)uniform(0, LAYERS)];
    switch ((int)uniform(0, 7)) {
    case 0:
        stream->distance = uniform(0, 1) < 0.2 ? 0 : uniform(10, 60);
        break;
    case 1:
        stream->cell_side = uniform(0, 1) < 0.5 ? 16 : uniform(8, 30);
        break;
    case 2:
        stream->thin = (float)fmin(1, uniform(0, 2));
        break;
    case 3:
        made->layers[ROCKS].density = uniform(0.001, 0.1);
        break;
    case 4:
        made->world.region = (strew_region){uniform(0, 70), uniform(0, 70), uniform(90, 160), 160};
        break;
    case 5:
        made->clearing.shape = disc(uniform(50, 110), uniform(50, 110), uniform(1, 30));
        break;
    default:
        game->viewers[0] = (strew_xz){uniform(50, 110), uniform(50, 110)};
    }
}

Test(revisions, may_come_faster_than_they_are_worked_off) {
    valley *made = plain_valley();
    made->layers[TREES].spacing = 0;
    host *game = settled_in(made);
    for (int step = 1; step <= 120; step++) {
        change_something(made, game);
        revise(game, world_for(made));
        update(game, (uint64_t)uniform(0, 3000));
        if (step % 8 == 0) {
            settle(game, 5000);
            expect_whole(game);
        }
    }
}

static void find_heights(void *user, const strew_ground_query *query) {
    for (size_t index = 0; index < query->count; index++) {
        const bool is_in_pit = fabs(query->x[index] - 24) < 7 && fabs(query->z[index] - 8) < 7;
        query->height[index] = is_in_pit ? *(const float *)user : 0;
    }
}

Test(revisions, a_callback_ground_is_redone_where_it_is_touched) {
    float pit = 0;
    strew_callback_ground_def def = strew_callback_ground_def_default();
    def.find = find_heights;
    def.user = &pit;
    strew_ground *ground;
    MUST(strew_callback_ground_create(&def, &ground, &error));
    const strew_layer_def layer = plain_layer(0.5);
    host *game = host_of(world_of(world_on(kept(ground)), &layer, 1), 60, 16, (strew_xz){0});
    start(game);
    settle(game, PLENTY);
    const uint64_t each = game->work / game->news.cell_count;
    pit = -4;
    MUST(strew_streamer_touch_ground(game->streamer, (strew_region){17, 1, 31, 15}, &error));
    settle(game, PLENTY);
    expect_whole(game);
    cr_assert(game->work == each && game->counts[STREW_CELL_CHANGED] == 1);
    pit = -2;
    MUST(strew_streamer_touch_ground(game->streamer, (strew_region){-INFINITY, -INFINITY, INFINITY, INFINITY}, &error));
    settle(game, PLENTY);
    cr_assert_eq(event_count(game), 1);
    cr_assert_eq(strew_streamer_touch_ground(game->streamer, (strew_region){0, 0, NAN, 1}, NULL), STREW_INVALID);
}

Test(revisions, of_a_callback_ground_carry_a_moved_instance_along) {
    float pit = 0;
    strew_callback_ground_def def = strew_callback_ground_def_default();
    def.find = find_heights;
    def.user = &pit;
    strew_ground *ground;
    MUST(strew_callback_ground_create(&def, &ground, &error));
    strew_layer_def layer = plain_layer(0.5);
    const uint64_t id = scatter_layer(kept(ground), layer, (strew_region){-30, -30, -20, -20}).items->id;
    layer.edits = &(strew_edit){id, STREW_EDIT_MOVE, {24, 0, 8}};
    layer.edit_count = 1;
    const strew_world *world = world_of(world_on(ground), &layer, 1);
    host *game = host_of(world, 60, 16, (strew_xz){0});
    start(game);
    settle(game, PLENTY);
    for (int is_hole = 0; is_hole < 2; is_hole++) {
        pit = is_hole ? NAN : -4;
        MUST(strew_streamer_touch_ground(game->streamer, (strew_region){17, 1, 31, 15}, &error));
        settle(game, PLENTY);
        expect_whole(game);
        const instance *moved = find_id(by_id(collect_region(world, (strew_region){-30, -30, 30, 30})), id);
        cr_assert(is_hole ? moved->x < -20 : moved->x == 24 && moved->y == -4);
    }
}
