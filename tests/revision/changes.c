// Revised worlds, and where they are said to differ, against the instances of both.
#include "world/changes.h"
#include "edits/by_hand.h"
#include "support/budget.h"

enum { POSTS = 161, SIDE = POSTS - 1, TREES = 0, MUSHROOMS, GRASS, FENCE, STATUES, REEDS, LAYERS };

static const strew_region whole = {0, 0, SIDE, SIDE};

typedef struct pieces {
    float *heights, *weights;
    strew_xz road[12], statues[6], pond[8];
} pieces;

static pieces first_pieces(void) {
    pieces made = {heights_of(bumps, POSTS, POSTS, 1), zeroed((size_t)POSTS * POSTS, sizeof(float))};
    for (size_t at = 0; at < (size_t)POSTS * POSTS; at++) {
        made.weights[at] = (float)uniform(0.5, 1);
    }
    for (size_t at = 0; at < COUNT_OF(made.road); at++) {
        made.road[at] = (strew_xz){5 + 13.0 * (double)at, uniform(20, 30)};
    }
    for (size_t at = 0; at < COUNT_OF(made.statues); at++) {
        made.statues[at] = (strew_xz){uniform(0, SIDE), uniform(0, SIDE)};
    }
    for (size_t at = 0; at < COUNT_OF(made.pond); at++) {
        made.pond[at] = (strew_xz){100 + 45 * cos(M_PI / 4 * (double)at), 100 + 45 * sin(M_PI / 4 * (double)at)};
    }
    return made;
}

static strew_ground *ground_from(const pieces *given) {
    strew_heightfield_def def = strew_heightfield_def_default();
    def.posts.columns = def.posts.rows = POSTS;
    def.posts.heights = given->heights;
    return heightfield_of(def);
}

static const strew_mask *mask_from(const pieces *given) {
    strew_mask_def def = strew_mask_def_default();
    def.name = "woods";
    def.image = (strew_image){given->weights, POSTS, POSTS, {0, 0}, 1, 1};
    return mask_of(def);
}

static const strew_shape *named_shape(const char *name, const strew_figure *figures, size_t count) {
    strew_shape *shape = NULL;
    MUST(strew_shape_create(&(strew_shape_def){name, figures, count}, &shape, &error));
    return kept(shape);
}

static const strew_shape *road_from(const pieces *given) {
    return named_shape("road", &(strew_figure){STREW_FIGURE_LINE, given->road, COUNT_OF(given->road)}, 1);
}

static const strew_shape *pond_from(const pieces *given) {
    return named_shape("pond", &(strew_figure){STREW_FIGURE_POLYGON, given->pond, COUNT_OF(given->pond)}, 1);
}

static const strew_shape *statues_from(const pieces *given) {
    strew_figure figures[COUNT_OF(given->statues)];
    for (size_t at = 0; at < COUNT_OF(figures); at++) {
        figures[at] = (strew_figure){STREW_FIGURE_POINT, &given->statues[at], 1};
    }
    return named_shape("statues", figures, COUNT_OF(figures));
}

// Every piece is made anew, as it is when a recipe is loaded again.
static strew_world *world_from(const pieces *given, strew_allocator allocator) {
    const strew_mask *mask = mask_from(given);
    const strew_shape *road = road_from(given);
    strew_layer_def layers[LAYERS] = {named_layer("trees", 0.05, 2), named_layer("mushrooms", 0, 0),
                                      named_layer("grass", 0.4, 0),  strew_layer_def_along(road),
                                      named_layer("statues", 0, 0),  named_layer("reeds", 0.3, 0)};
    layers[TREES].masks = &mask;
    layers[TREES].mask_count = 1;
    layers[TREES].footprint = 2;
    layers[TREES].edge_scale = 0.5F;
    layers[TREES].avoid = (strew_proximity[]){{road, NULL, 2, 3}, {NULL, "statues", 4}};
    layers[TREES].avoid_count = 2;
    layers[MUSHROOMS].pattern = STREW_PATTERN_CHILDREN;
    layers[MUSHROOMS].children = (strew_children){"trees", {1, 3}, {1, 3}};
    layers[GRASS].avoid = (strew_proximity[]){{NULL, "mushrooms", 0.5F, 1}, {NULL, "fence", 1}};
    layers[GRASS].avoid_count = 2;
    layers[FENCE].name = "fence";
    layers[FENCE].along.every = 2;
    layers[FENCE].along.jitter = 1;
    (void)choices_for(&layers[FENCE], 2);
    layers[STATUES].pattern = STREW_PATTERN_POINTS;
    layers[STATUES].points = statues_from(given);
    layers[REEDS].inside = proximity((strew_proximity){pond_from(given), NULL, 1, 2});
    layers[REEDS].inside_count = 1;
    strew_world_def def = world_on(ground_from(given));
    def.allocator = allocator;
    return world_of(def, layers, LAYERS);
}

static size_t check_strays(list own, list sorted_other, const strew_patches *patches, const char *name) {
    size_t strays = 0;
    for (const instance *it = own.items; it != own.items + own.count; it++) {
        if (!is_subset((list){(instance *)it, 1}, sorted_other)) {
            const strew_point at = strew_nearest_point(it->x, it->z);
            cr_assert(strew_patches_touch(patches, (strew_rect){at.x, at.z, at.x + 1, at.z + 1}),
                      "'%s' changes unnoticed at (%g, %g)", name, it->x, it->z);
            strays++;
        }
    }
    return strays;
}

typedef struct outcome {
    size_t changed;        // instances, of either world
    double shares[LAYERS]; // of the ground that is marked
} outcome;

static outcome compare(const strew_world *earlier, const strew_world *later) {
    strew_changes changes;
    MUST(strew_changes_between(earlier, later, &changes, &error));
    outcome found = {0};
    for (uint32_t layer = 0; layer < changes.layer_count; layer++) {
        const char *name = strew_world_layer(later, layer)->name;
        const list before = by_id(collect_layer(earlier, changes.earlier_layers[layer], whole));
        const list after = by_id(collect_layer(later, layer, whole));
        found.changed += check_strays(before, after, &changes.patches[layer], name);
        found.changed += check_strays(after, before, &changes.patches[layer], name);
        for (int z = 0; z < SIDE; z += 2) {
            for (int x = 0; x < SIDE; x += 2) {
                const strew_rect spot = strew_rect_of((strew_region){x, z, x + 0.01, z + 0.01});
                found.shares[layer] += strew_patches_touch(&changes.patches[layer], spot) * 4.0 / SIDE / SIDE;
            }
        }
    }
    strew_changes_release(later, &changes);
    return found;
}

static void fill_patch(float *samples, float low, float high) {
    const size_t column = (size_t)uniform(0, POSTS - 11), row = (size_t)uniform(0, POSTS - 11);
    for (size_t at = 0; at < 144; at++) {
        samples[(row + at / 12) * POSTS + column + at % 12] = (float)uniform(low, high);
    }
}

static strew_world *revised(const strew_world *world, strew_revision revision) {
    strew_world *made = NULL;
    MUST(strew_world_revise(world, &revision, &made, &error));
    return kept(made);
}

Test(changes, a_world_made_again_has_none) {
    const pieces given = first_pieces();
    const outcome found = compare(world_from(&given, (strew_allocator){0}), world_from(&given, (strew_allocator){0}));
    for (size_t layer = 0; layer < LAYERS; layer++) {
        cr_assert_eq(found.shares[layer], 0, "layer %zu", layer);
    }
}

Test(changes, ground_and_masks_reach_only_their_surroundings) {
    pieces given = first_pieces();
    const strew_world *world = world_from(&given, (strew_allocator){0});
    for (int round = 0; round < 8; round++) {
        const bool is_ground = round % 2;
        fill_patch(is_ground ? given.heights : given.weights, is_ground ? -20 : 0, 0.2F);
        const strew_mask *mask = mask_from(&given);
        const strew_world *next = revised(world, (strew_revision){ground_from(&given), &mask, 1});
        const outcome found = compare(world, next);
        cr_assert_gt(found.changed, 0);
        cr_assert(found.shares[GRASS] > 0 && found.shares[GRASS] < 0.08, "%g", found.shares[GRASS]);
        cr_assert(is_ground || found.shares[FENCE] + found.shares[REEDS] + found.shares[STATUES] == 0);
        world = next;
    }
    cr_assert_eq(compare(world, world_from(&given, (strew_allocator){0})).changed, 0);
}

Test(changes, a_moved_point_reaches_its_edges_and_its_row) {
    pieces given = first_pieces();
    const strew_world *world = world_from(&given, (strew_allocator){0});
    for (size_t round = 0; round < 12; round++) {
        strew_xz *const moved[] = {&given.road[round / 3 * 11 / 3], &given.pond[round * 7 / 10],
                                   &given.statues[round / 2]};
        moved[round % 3]->x += uniform(-5, 5);
        moved[round % 3]->z += uniform(3, 8);
        const strew_shape *shapes[] = {road_from(&given), pond_from(&given), statues_from(&given)};
        const strew_world *next = revised(world, (strew_revision){.shapes = shapes, .shape_count = 3});
        const outcome found = compare(world, next);
        cr_assert_gt(found.changed, 0);
        cr_assert(found.shares[TREES] < 0.06 && found.shares[REEDS] < 0.2 && found.shares[FENCE] < 0.25);
        world = next;
    }
    cr_assert_eq(compare(world, world_from(&given, (strew_allocator){0})).changed, 0);
}

static strew_world *with_edits(const strew_world *world, uint32_t layer, const strew_edit *edits, size_t count) {
    return revised(world,
                   (strew_revision){.edits = &(strew_layer_edits){layer, edits, count}, .edited_layer_count = 1});
}

Test(changes, edits_reach_only_their_old_and_new_places) {
    const pieces given = first_pieces();
    const strew_world *plain = world_from(&given, (strew_allocator){0});
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        const list all = collect_layer(plain, layer, whole);
        const strew_world *world = with_edits(plain, layer, random_edits(all, whole, 4), 4);
        const outcome few = compare(plain, world);
        cr_assert(few.changed > 0 && few.shares[GRASS] < 0.1, "layer %u: %g", layer, few.shares[GRASS]);
        const size_t count = all.count < 40 ? all.count : 40;
        strew_edit *edits = random_edits(all, whole, count);
        const strew_world *more = with_edits(world, layer, edits, count);
        cr_assert_gt(compare(world, more).changed, 0);
        cr_assert_eq(compare(more, revised(more, (strew_revision){0})).shares[GRASS], 0);
        cr_assert_lt(compare(more, with_edits(more, layer, edits + 1, count - 1)).shares[GRASS], 0.03);
    }
}

Test(changes, a_moved_instance_is_changed_from_where_it_came_from_and_where_it_went) {
    pieces given = first_pieces();
    const strew_world *plain = world_from(&given, (strew_allocator){0});
    const instance tree = *collect_layer(plain, TREES, (strew_region){40, 60, 60, 80}).items;
    const strew_world *world = with_edits(plain, TREES, &(strew_edit){tree.id, STREW_EDIT_MOVE, {130.5, 0, 140.5}}, 1);
    const strew_region target = {130, 140, 131, 141};
    cr_assert(find_id(by_id(collect_layer(world, TREES, target)), tree.id));

    for (size_t at = 0; at < 4; at++) {
        given.weights[((size_t)tree.z + at / 2) * POSTS + (size_t)tree.x + at % 2] = 0;
    }
    const strew_mask *mask = mask_from(&given);
    const strew_world *masked = revised(world, (strew_revision){.masks = &mask, .mask_count = 1});
    cr_assert_not(find_id(by_id(collect_layer(masked, TREES, whole)), tree.id));
    cr_assert_lt(compare(world, masked).shares[GRASS], 0.03);

    given.heights[140 * POSTS + 130] = given.heights[141 * POSTS + 131] = NAN;
    const strew_world *holed = revised(world, (strew_revision){ground_from(&given)});
    cr_assert(is_subset((list){(instance *)&tree, 1}, by_id(collect_layer(holed, TREES, whole))));
    cr_assert_lt(compare(world, holed).shares[GRASS], 0.05);
}

Test(changes, edited_layers_follow_the_ground_and_masks) {
    pieces given = first_pieces();
    const strew_world *world = world_from(&given, (strew_allocator){0});
    for (uint32_t layer = 0; layer < STATUES; layer++) {
        world = with_edits(world, layer, random_edits(collect_layer(world, layer, whole), whole, 60), 60);
    }
    for (int round = 0; round < 8; round++) {
        fill_patch(round % 2 ? given.heights : given.weights, round % 2 ? -20 : 0, 0.2F);
        fill_patch(given.heights, NAN, NAN);
        const strew_mask *mask = mask_from(&given);
        const strew_world *next = revised(world, (strew_revision){ground_from(&given), &mask, 1});
        cr_assert_gt(compare(world, next).changed, 0);
        world = next;
    }
}

static strew_world *avoiding(const strew_figure *figures, size_t count) {
    strew_layer_def grass = named_layer("grass", 0.2, 0);
    grass.avoid = proximity((strew_proximity){named_shape("town", figures, count), NULL, 1});
    grass.avoid_count = 1;
    return world_of(world_on(flat_ground()), &grass, 1);
}

Test(changes, figures_may_come_and_go) {
    const strew_figure yard = {STREW_FIGURE_POLYGON, (strew_xz[]){{0, 0}, {70, 0}, {70, 70}, {0, 70}}, 4};
    const strew_figure hole = {STREW_FIGURE_HOLE, (strew_xz[]){{10, 10}, {60, 10}, {60, 60}}, 3};
    const strew_figure house = {STREW_FIGURE_POLYGON, (strew_xz[]){{100, 100}, {110, 100}, {110, 110}}, 3};
    const strew_figure well = {STREW_FIGURE_CIRCLE, &(strew_xz){140, 20}, 1, 6};
    const strew_world *first = avoiding((strew_figure[]){yard, hole, well}, 3);
    const outcome added = compare(first, avoiding((strew_figure[]){yard, hole, house, well}, 4));
    cr_assert(added.changed > 0 && added.shares[0] < 0.01);
    const outcome removed = compare(first, avoiding((strew_figure[]){yard, hole}, 2));
    cr_assert(removed.changed > 0 && removed.shares[0] < 0.01);
    cr_assert_gt(compare(first, avoiding((strew_figure[]){yard, house, hole, well}, 4)).changed, 100);
}

Test(changes, rivals_of_different_sizes_pass_a_change_on) {
    pieces given = first_pieces();
    const strew_mask *mask = mask_from(&given);
    strew_layer_def shrubs = named_layer("shrubs", 0, 0.5F);
    strew_choice *choices = choices_for(&shrubs, 2);
    strew_niche niche = strew_niche_default();
    niche.masks = &mask;
    niche.mask_count = 1;
    choices[0].niche = &niche;
    choices[0].radius = 0.7F;
    const strew_world *world = world_of(world_on(ground_from(&given)), &shrubs, 1);
    fill_patch(given.weights, 0, 0);
    mask = mask_from(&given);
    const outcome found = compare(world, revised(world, (strew_revision){.masks = &mask, .mask_count = 1}));
    cr_assert(found.changed > 0 && found.shares[0] < 0.3);
}

Test(changes, a_moved_vertex_reaches_its_triangles) {
    enum { CORNERS = 17 };
    strew_mesh mesh = {zeroed((size_t)CORNERS * CORNERS, sizeof(strew_vertex)), (size_t)CORNERS * CORNERS,
                       zeroed((size_t)6 * CORNERS * CORNERS, sizeof(uint32_t))};
    for (uint32_t at = 0; at < CORNERS * CORNERS; at++) {
        const uint32_t column = at % CORNERS, row = at / CORNERS;
        mesh.vertices[at].position = (strew_vec3){(float)column * 10, (float)uniform(0, 3), (float)row * 10};
        const uint32_t quad[] = {at, at + CORNERS, at + 1, at + 1, at + CORNERS, at + CORNERS + 1};
        for (size_t corner = 0; corner < 6 && column + 1 < CORNERS && row + 1 < CORNERS; corner++) {
            mesh.indices[mesh.index_count++] = quad[corner];
        }
    }
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = &mesh;
    strew_ground *grounds[2];
    MUST(strew_mesh_ground_create(&def, &grounds[0], &error));
    mesh.vertices[100].position.y += 2;
    MUST(strew_mesh_ground_create(&def, &grounds[1], &error));
    const strew_layer_def grass = named_layer("grass", 0.2, 0);
    const strew_world *world = world_of(world_on(kept(grounds[0])), &grass, 1);
    const outcome found = compare(world, revised(world, (strew_revision){kept(grounds[1])}));
    cr_assert(found.changed > 0 && found.shares[0] < 0.03);
}

Test(changes, a_changed_rule_reaches_the_layers_that_depend_on_it) {
    wood made = random_wood();
    const strew_world *earlier = world_of(made.world, made.layers, WOOD_LAYERS);
    const strew_layer_def rocks = made.layers[3];
    made.layers[3] = made.layers[2];
    made.layers[2] = rocks;
    made.layers[1].children.count.max = 4;
    const strew_world *later = world_of(made.world, made.layers, WOOD_LAYERS);
    strew_changes changes;
    MUST(strew_changes_between(earlier, later, &changes, &error));
    const bool differs[] = {true, true, false, false, false};
    const uint32_t earlier_layers[] = {0, 1, 3, 2, 4};
    for (size_t layer = 0; layer < WOOD_LAYERS; layer++) {
        cr_assert_eq(changes.earlier_layers[layer], earlier_layers[layer]);
        cr_assert_eq(changes.patches[layer].count > 0, differs[layer], "layer %zu", layer);
    }
    strew_changes_release(later, &changes);
}

Test(changes, many_small_ones_are_all_covered) {
    strew_marker marker = {0};
    strew_patches patches = {0};
    strew_rect marked[3000];
    for (size_t at = 0; at < COUNT_OF(marked); at++) {
        const strew_point corner = strew_nearest_point(uniform(0, 1000), uniform(0, 1000));
        marked[at] = (strew_rect){corner.x, corner.z, corner.x + 1, corner.z + 1};
        strew_mark(&marker, &patches, marked[at]);
    }
    cr_assert_leq(patches.count, 512);
    for (size_t at = 0; at < COUNT_OF(marked); at++) {
        cr_assert(strew_patches_touch(&patches, marked[at]));
    }
    free(patches.each);
}

Test(revision, names_what_the_world_does_not_use) {
    const pieces given = first_pieces();
    const strew_world *world = world_from(&given, (strew_allocator){0});
    const strew_shape *shape = disc(0, 0, 1);
    strew_world *next = NULL;
    strew_error error;
    cr_assert_eq(strew_world_revise(world, &(strew_revision){.shapes = &shape, .shape_count = 1}, &next, &error),
                 STREW_INVALID);
    cr_assert_str_eq(error.message, "the world uses no shape named 'shape'");
    cr_assert_null(next);
}

Test(revision, keeps_cover_classes_and_region) {
    const scene made = random_scene(STREW_PATTERN_RANDOM);
    const strew_world *world = world_of(made.world, &made.layer, 1);
    const list before = collect_all(world);
    cr_assert(before.count > 0 && is_same(before, collect_all(revised(world, (strew_revision){0}))));
}

Test(revision, loses_nothing_when_memory_runs_out) {
    static budget limit = {-1};
    pieces given = first_pieces();
    const strew_world *world = world_from(&given, allocator_within(&limit));
    const int held = limit.live;
    fill_patch(given.heights, -20, 0);
    const strew_revision revision = {ground_from(&given)};
    strew_status status = STREW_OUT_OF_MEMORY;
    for (int allowed = 0; status != STREW_OK; allowed += 3) {
        cr_assert_eq(status, STREW_OUT_OF_MEMORY);
        limit.left = allowed;
        strew_world *next = NULL;
        status = strew_world_revise(world, &revision, &next, NULL);
        if (status == STREW_OK) {
            strew_changes changes;
            status = strew_changes_between(world, next, &changes, NULL);
            strew_changes_release(next, &changes);
        }
        strew_world_destroy(next);
        cr_assert_eq(limit.live, held);
    }
}
