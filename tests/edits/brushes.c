// Erasing and adding along a path, against distances found by brute force.
#include "by_hand.h"
#include "solids/meshes.h"

typedef strew_status tool(strew_overlay *, const strew_world *, uint32_t, const strew_brush *, size_t *, strew_error *);

static const strew_xz zigzag[] = {{10, 10}, {30, 14}, {31, 14.5}, {12, 30}, {12, 30}, {70, 75}, {20, 8}};

// The world after a stroke.
static strew_world *drawn(tool *use, const strew_world *world, uint32_t layer, strew_brush brush) {
    const strew_layer_def *def = strew_world_layer(world, layer);
    strew_overlay *overlay = NULL;
    MUST(strew_overlay_create(def->edits, def->edit_count, NULL, &overlay, &error));
    size_t touched = 0, count = 0;
    MUST(use(overlay, world, layer, &brush, &touched, &error));
    const strew_edit *edits = strew_overlay_edits(overlay, &count);
    strew_world *made = edited(world, layer, edits, count);
    strew_overlay_destroy(overlay);
    const size_t before = collect_whole(world, layer).count;
    cr_assert_eq(collect_whole(made, layer).count, use == strew_overlay_paint ? before + touched : before - touched);
    return made;
}

static list only_in(list all, list others) {
    list found = {zeroed(all.count + 1, sizeof(instance))};
    for (size_t index = 0; index < all.count; index++) {
        found.items[found.count] = all.items[index];
        found.count += !find_id(others, all.items[index].id);
    }
    return found;
}

static list added_by(const strew_world *world, uint32_t layer, strew_brush brush) {
    return only_in(collect_whole(drawn(strew_overlay_paint, world, layer, brush), layer), collect_whole(world, layer));
}

static double distance_to_path(strew_brush brush, const instance *it) {
    double least = hypot(it->x - brush.path->x, it->z - brush.path->z);
    for (const strew_xz *to = brush.path + 1; to < brush.path + brush.point_count; to++) {
        const strew_vector a = {to[-1].x, 0, to[-1].z}, b = {to->x, 0, to->z};
        const double length = hypot(b.x - a.x, b.z - a.z);
        const double along = ((it->x - a.x) * (b.x - a.x) + (it->z - a.z) * (b.z - a.z)) / length;
        const double aside = fabs((it->x - a.x) * (b.z - a.z) - (it->z - a.z) * (b.x - a.x)) / length;
        least = fmin(least, along > 0 && along < length ? aside : hypot(it->x - b.x, it->z - b.z));
    }
    return least;
}

static strew_world *field_of(const strew_layer_def *layers, size_t count) {
    return world_of(world_on(ground_of(bumps, 81, 1)), layers, count);
}

Test(brushes, erase_what_they_reach_where_it_now_is) {
    const strew_layer_def layer = plain_layer(1);
    const strew_world *world = field_of(&layer, 1);
    strew_edit *edits = random_edits(collect_whole(world, 0), (strew_region){0, 0, 80, 80}, 600);
    for (size_t index = 0; index < 600; index++) {
        edits[index].id = edits[index].kinds == STREW_EDIT_ADD ? index : edits[index].id; // none hides a placed one
    }
    world = edited(world, 0, edits, 600);
    const list before = collect_whole(world, 0);
    strew_brush brush = {zigzag, COUNT_OF(zigzag), 3, 1};
    const list after = collect_whole(drawn(strew_overlay_erase, world, 0, brush), 0);
    for (const instance *it = before.items; it < before.items + before.count; it++) {
        const double gap = distance_to_path(brush, it);
        cr_assert((gap > 3) == is_subset((list){(instance *)it, 1}, after), "%g", gap);
    }
}

Test(brushes, erase_a_share_that_stays_put_as_the_path_grows) {
    const strew_layer_def layer = plain_layer(1);
    const strew_world *world = field_of(&layer, 1);
    const list before = collect_whole(world, 0);
    list left = before;
    for (size_t count = 1; count <= COUNT_OF(zigzag); count++) {
        const list next = collect_whole(drawn(strew_overlay_erase, world, 0, (strew_brush){zigzag, count, 3, 0.3F}), 0);
        cr_assert(is_subset(next, left));
        left = next;
    }
    const list least =
        collect_whole(drawn(strew_overlay_erase, world, 0, (strew_brush){zigzag, COUNT_OF(zigzag), 3, 1}), 0);
    cr_assert(is_likely((double)(before.count - left.count), (double)(before.count - least.count), 0.3));
}

Test(brushes, add_the_layers_density_under_its_rules) {
    for (int kind = 0; kind < 4; kind++) {
        strew_layer_def layers[] = {named_layer("grass", 1, kind == 3 ? 0.7F : 0), named_layer("trees", 0.02, 0)};
        layers[0].pattern = (strew_pattern)(kind % 3);
        layers[0].habitat.altitude.max = 2;
        layers[0].avoid = proximity((strew_proximity){.layer = "trees", 2});
        layers[0].avoid_count = 1;
        layers[0].pose.scale = strew_scale_uniform(2, 3);
        (void)choices_for(&layers[0], 3);
        const strew_world *world = field_of(layers, 2);
        const strew_brush brush = {zigzag, COUNT_OF(zigzag), 4, 0.5F, 7};
        const strew_world *bare = drawn(strew_overlay_erase, world, 0, (strew_brush){zigzag, COUNT_OF(zigzag), 4, 1});
        const list added = added_by(bare, 0, brush), trees = collect_whole(world, 1);
        uint32_t models = 0;
        for (const instance *it = added.items; it < added.items + added.count; it++) {
            cr_assert(distance_to_path(brush, it) <= 4 && it->y <= 2 && nearest_in(trees, it) >= 2 && it->scale.x >= 2);
            models |= 1U << it->model;
        }
        cr_assert_eq(models, 7);
        const double erased = (double)(collect_whole(world, 0).count - collect_whole(bare, 0).count);
        cr_assert_float_eq((double)added.count / erased, 0.5, 0.09);
        const list regardless = added_by(bare, 0, (strew_brush){zigzag, COUNT_OF(zigzag), 4, 0.5F, 7, true});
        cr_assert(regardless.count > added.count * 5 / 4 && is_subset(added, regardless));
    }
}

static void expect_spaced(list added, list all, double spacing, const double *radii) {
    for (const instance *it = added.items; it < added.items + added.count; it++) {
        double slack = INFINITY;
        for (const instance *other = all.items; other < all.items + all.count; other++) {
            const double least = spacing + radii[it->model] * it->scale.x + radii[other->model] * other->scale.x;
            slack = other->id == it->id ? slack : fmin(slack, hypot(it->x - other->x, it->z - other->z) - least);
        }
        cr_assert_gt(slack, -1e-6);
    }
}

Test(brushes, keep_spacing_and_radii_and_only_add_more_as_the_path_grows) {
    strew_layer_def layer = named_layer("trees", 0.04, 1);
    strew_choice *choices = choices_for(&layer, 2);
    const double radii[] = {choices[0].radius = 0.25F, choices[1].radius = 0.75F};
    layer.pose.scale = strew_scale_uniform(0.5F, 1.5F);
    const strew_edit giant = {1, STREW_EDIT_ADD, {50, 0, 68}, false, {.w = 1}, {16, 16, 16}, 1};
    const strew_world *world = edited(field_of(&layer, 1), 0, &giant, 1);
    for (int is_fine = 0; is_fine < 2; is_fine++) {
        list added = {0};
        for (size_t count = 3; count <= COUNT_OF(zigzag); count += 2) {
            const strew_world *next =
                drawn(strew_overlay_paint, world, 0, (strew_brush){zigzag, count, is_fine ? 3 : 6, 1, 3});
            const list all = collect_whole(next, 0), more = only_in(all, collect_whole(world, 0));
            cr_assert(more.count > added.count && is_subset(added, more));
            expect_spaced(more, all, 1, radii);
            added = more;
        }
    }
}

Test(brushes, add_one_at_a_click_whatever_the_pattern) {
    strew_layer_def layers[] = {named_layer("trees", 0.01, 0), named_layer("wells", 0, 0), named_layer("cones", 0, 0),
                                strew_layer_def_along(disc(9, 9, 5))};
    layers[1].pattern = STREW_PATTERN_POINTS;
    layers[1].points = disc(9, 9, 1);
    layers[2].pattern = STREW_PATTERN_CHILDREN;
    layers[2].children = (strew_children){"trees", {10, 30}, {0, 1}};
    layers[3].name = "fence";
    layers[3].along.every = 1;
    (void)choices_for(&layers[3], 1);
    const strew_world *world = field_of(layers, COUNT_OF(layers));
    for (uint32_t click = 0; click < 6; click++) {
        const strew_brush brush = {&(strew_xz){20.5 + click, 40}, 1, 0.5, 1};
        const list added = added_by(world, click % 3, brush);
        cr_assert(added.count == 1 && added.items->x == 20.5 + click && added.items->z == 40);
        world = drawn(strew_overlay_paint, world, click % 3, brush);
    }
    cr_assert_float_eq(added_by(world, 2, (strew_brush){&(strew_xz){40, 40}, 1, 30, 1}).count, 0.2 * M_PI * 900, 120);

    strew_overlay *overlay = NULL;
    MUST(strew_overlay_create(NULL, 0, NULL, &overlay, &error));
    const strew_brush wrong[] = {{zigzag, 0, 1, 1}, {zigzag, 1, 0, 1}, {zigzag, 1, 1, 2}, {&(strew_xz){NAN}, 1, 1, 1}};
    size_t count = 0;
    for (size_t index = 0; index < COUNT_OF(wrong); index++) {
        cr_assert_eq(strew_overlay_erase(overlay, world, 0, &wrong[index], &count, NULL), STREW_INVALID);
    }
    strew_error error;
    cr_assert_eq(strew_overlay_paint(overlay, world, 3, &(strew_brush){zigzag, 1, 1, 1}, &count, &error),
                 STREW_INVALID);
    cr_assert_str_eq(error.message, "layer 'fence' is in rows along a curve, so a brush cannot add to it");
    strew_overlay_destroy(overlay);
}

Test(brushes, add_to_the_topmost_of_a_surface_layers_faces) {
    strew_mesh *mesh = empty_mesh(4);
    add_floor(mesh, 20, 0, 1);
    add_quad(mesh, (strew_vector){10, 1, 0}, (strew_vector){0, 0, 20}, (strew_vector){10, 10, 0});
    strew_layer_def layer = surface_layer(0.3, 0.5F);
    layer.faces.slope_degrees.max = 20;
    const strew_world *world = world_from(mesh, layer);
    const strew_world *next = drawn(strew_overlay_paint, world, 0, (strew_brush){&(strew_xz){10, 10}, 1, 9, 1});
    const list all = collect_whole(next, 0), added = only_in(all, collect_whole(world, 0));
    cr_assert_gt(added.count, 10);
    for (const instance *it = added.items; it < added.items + added.count; it++) {
        cr_assert(it->x <= 10 && it->y == 0);
    }
    expect_spaced(added, all, 0.5, (const double[]){0});
}
