// Profiles: their entries and samplers, loading one from a layer, and bad input.
#include "strokes.h"
#include "support/budget.h"

#include <stdlib.h>

Test(profile, on_terrain_it_is_quick_scatter_with_the_misses_kept) {
    const strew_ground *ground = ground_of(bumps, 49, 1);
    strew_profile profile = plain_profile(2000);
    profile.pose.scale = strew_scale_uniform(0.5F, 2);
    profile.pose.align = 0.7F;
    profile.slope.on = true;
    profile.slope.band.max = 25;
    strew_stroke stroke = stroke_on(ground);
    stroke.seed = 9;
    const strew_candidates made = apply(&profile, stroke);
    strew_instances quick = columns_for(2000);
    strew_scatter_on_surface_full(ground, stroke.area, 2000, (strew_range){0.5F, 2}, 25, 0.7F, 9, &quick, NULL);
    cr_assert(made.valid_count == quick.count && quick.count > 100);
    size_t next = 0;
    for (const strew_candidate *item = made.items; item < made.items + made.count; item++) {
        strew_surface surface;
        if (!strew_ground_sample(ground, item->position.x, item->position.z, &surface)) {
            cr_assert_str_eq(reason_of(item), "hole");
            continue;
        }
        cr_assert_str_eq(reason_of(item), surface.slope_degrees > 25 ? "slope" : "");
        cr_assert(item->position.y == surface.height && item->normal.x == surface.normal.x &&
                  item->normal.y == surface.normal.y && item->normal.z == surface.normal.z);
        if (item->valid) {
            cr_assert(item->id == quick.ids[next] && item->position.x == quick.positions[next].x &&
                      item->position.z == quick.positions[next].z && item->scale.y == quick.scales[next].y);
            cr_assert_arr_eq(&item->rotation, &quick.rotations[next++], sizeof item->rotation);
        }
    }
}

Test(profile, entries_have_their_weights_scales_and_rotations) {
    strew_choice entries[] = {strew_choice_default(), strew_choice_default(), strew_choice_default()};
    entries[0].weight = 3;
    entries[1].weight = 0;
    entries[2].scale = strew_scale_uniform(2, 3);
    entries[2].rotation_degrees.x = 90;
    strew_profile profile = plain_profile(0);
    profile.entries = entries;
    profile.entry_count = COUNT_OF(entries);
    profile.density = 1.25;
    profile.pose.offset = -0.5F;
    const strew_candidates made = apply(&profile, stroke_on(flat_ground()));
    cr_assert_eq(made.valid_count, 5120);
    int firsts = 0;
    for (const strew_candidate *item = made.items; item < made.items + made.count; item++) {
        const double up = turned(item->rotation, (vector){0, 1, 0}).y;
        firsts += item->entry == 0;
        cr_assert_eq(item->position.y, strew_ground_describe(flat_ground()).heights.min - 0.5);
        cr_assert(item->entry == 0 ? item->scale.x == 1 && up > 0.99999
                                   : item->entry == 2 && item->scale.x >= 2 && item->scale.x <= 3 && fabs(up) < 1e-5);
    }
    cr_assert(is_likely(firsts, 5120, 0.75));
}

// A floor at 1 m over the whole area, under a roof at 5 m over its western half.
Test(profile, rays_fall_from_a_mesh_grounds_ceiling) {
    strew_vertex vertices[] = {{{0, 1, 0}}, {{0, 1, 64}}, {{64, 1, 64}}, {{64, 1, 0}},
                               {{0, 5, 0}}, {{0, 5, 64}}, {{32, 5, 64}}, {{32, 5, 0}}};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    strew_mesh_part part = {.name = "house", .index_count = COUNT_OF(indices)};
    const strew_mesh mesh = {vertices, COUNT_OF(vertices),      indices, COUNT_OF(indices), &part,
                             1,        {{0, 1, 0}, {64, 5, 64}}};
    const strew_profile profile = plain_profile(600);
    for (int ceiling = 3; ceiling <= 9; ceiling += 6) {
        strew_mesh_ground_def def = strew_mesh_ground_def_default();
        def.mesh = &mesh;
        def.ceiling = (float)ceiling;
        strew_ground *ground;
        MUST(strew_mesh_ground_create(&def, &ground, &error));
        const strew_candidates made = apply(&profile, stroke_on(ground));
        strew_instances quick = columns_for(600);
        cr_assert_eq(strew_scatter_on_surface(ground, stroke_on(ground).area, 600, 0, &quick, NULL), 600);
        cr_assert_eq(made.valid_count, 600);
        for (size_t i = 0; i < made.count; i++) {
            cr_assert_float_eq(made.items[i].position.y, made.items[i].position.x <= 32 && ceiling > 5 ? 5 : 1, 1e-5);
            cr_assert_eq(made.items[i].position.y, quick.positions[i].y);
        }
        strew_ground_destroy(ground);
    }
}

// The first is at the bottom, where the normal is straight down.
static const char *on_a_ball(strew_profile_step_context *context, strew_candidate *candidate) {
    const double y = -1 + 2 * (double)context->index / (double)(context->count - 1);
    const double angle = 2 * M_PI * strew_pcg32_unit(&context->random);
    const double ring = sqrt(1 - y * y);
    candidate->normal = (strew_vec3){(float)(10 * ring * cos(angle)), (float)(10 * y), (float)(10 * ring * sin(angle))};
    candidate->position = (strew_xyz){32.0 + candidate->normal.x, candidate->normal.y, 32.0 + candidate->normal.z};
    return NULL;
}

Test(profile, a_sampler_may_bring_any_surface) {
    strew_profile profile = plain_profile(601);
    profile.pose.align = 1;
    profile.slope = (strew_band_rule){true, {100, 180, 0, 0}};
    strew_stroke stroke = stroke_on(NULL);
    stroke.sampler.step = on_a_ball;
    const strew_candidates made = apply(&profile, stroke);
    for (const strew_candidate *item = made.items; item < made.items + made.count; item++) {
        const vector outward = {(item->position.x - 32) / 10, item->position.y / 10, (item->position.z - 32) / 10};
        cr_assert_lt(distance(outward, (vector){item->normal.x, item->normal.y, item->normal.z}), 1e-6);
        cr_assert_lt(distance(outward, turned(item->rotation, (vector){0, 1, 0})), 1e-4, "at %g", item->position.y);
        cr_assert_str_eq(reason_of(item), outward.y > cos(RADIANS(100)) ? "slope" : "");
    }
}

static const char *along_a_row(strew_profile_step_context *context, strew_candidate *candidate) {
    candidate->position.x = (double)context->index + 0.1;
    candidate->position.z = context->index == 5 ? NAN : *(const double *)context->user;
    return context->index == 7 ? "seventh" : NULL;
}

Test(profile, a_samplers_points_land_on_the_ground) {
    const strew_ground *ground = ground_of(bumps, 49, 1);
    const strew_profile profile = plain_profile(70);
    double z = 20;
    strew_stroke stroke = stroke_on(ground);
    stroke.sampler = (strew_sampler){ground, along_a_row, &z};
    const strew_candidates made = apply(&profile, stroke);
    for (size_t i = 0; i < made.count; i++) {
        const strew_candidate *item = &made.items[i];
        const char *off_the_ground = i >= 64 ? "inside" : i >= 48 ? "hole" : "";
        cr_assert_str_eq(reason_of(item), i == 5 ? "invalid" : i == 7 ? "seventh" : off_the_ground);
        strew_surface surface;
        if (item->valid) {
            cr_assert(fabs(item->position.x - ((double)i + 0.1)) < 1.0 / 4096 && item->position.z == z);
            cr_assert(strew_ground_sample(ground, item->position.x, item->position.z, &surface) &&
                      item->position.y == surface.height);
        }
    }
}

Test(profile, one_from_a_layer_places_about_as_many) {
    const struct {
        double density;
        float spacing, radius;
    } cases[] = {{0.3, 0, 0}, {0.3, 1, 0}, {0, 1.5F, 0}, {0, 0.5F, 0.4F}};
    const strew_ground *ground = ground_of(bumps, 129, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        strew_choice choice = strew_choice_default();
        choice.radius = cases[i].radius;
        strew_layer_def layer = plain_layer(cases[i].density);
        layer.choices = &choice;
        layer.choice_count = 1;
        layer.spacing = cases[i].spacing;
        layer.pose.align = 0.5F;
        layer.habitat.altitude.max = 1000;
        const strew_world *world = world_with(world_on(ground), &layer, 1);
        strew_profile profile;
        MUST(strew_profile_from_layer(world, 0, &profile, &error));
        cr_assert(!profile.slope.on && !profile.collision.on && profile.spacing.on == (layer.spacing > 0));
        cr_assert(profile.height.on && profile.height.band.max == 1000 && profile.pose.align == 0.5F);
        strew_stroke stroke = stroke_on(ground);
        stroke.area = strew_ground_describe(ground).region;
        const double ratio = (double)apply(&profile, stroke).valid_count / (double)collect_all(world).count;
        cr_assert(fabs(ratio - 1) < 0.05, "case %zu: %g", i, ratio);
        cr_assert_eq(strew_profile_from_layer(world, 1, &profile, NULL), STREW_INVALID);
    }
}

static void assert_refused(const strew_profile *profile, strew_stroke stroke, const char *cause) {
    strew_candidate items[10] = {{.id = 77}};
    strew_candidates list = {.capacity = COUNT_OF(items), .items = items, .count = 1};
    strew_error error = {0};
    cr_assert_neq(strew_profile_apply(profile, &stroke, &list, &error), STREW_OK, "%s", cause);
    cr_assert_not_null(strstr(error.message, cause), "%s", error.message);
    cr_assert(list.count == 1 && items[0].id == 77);
}

#define REFUSES(change, cause)                                                                                         \
    do {                                                                                                               \
        strew_profile profile = plain_profile(10);                                                                     \
        strew_stroke stroke = stroke_on(flat_ground());                                                                \
        (void)(change);                                                                                                \
        assert_refused(&profile, stroke, cause);                                                                       \
    } while (0)

Test(profile, bad_input_is_named_and_leaves_the_list) {
    REFUSES(profile.entry_count = 0, "no entries");
    strew_choice entry = strew_choice_default();
    REFUSES((entry.weight = 0, profile.entries = &entry), "the entries' weights add up to 0");
    REFUSES((entry.weight = -1, profile.entries = &entry), "weight is -1");
    REFUSES(profile.count = 11, "room for 10");
    REFUSES(profile.count = SIZE_MAX, "past the limit");
    REFUSES((profile.count = 0, profile.density = NAN), "the density");
    REFUSES(profile.pose.align = 2, "align");
    REFUSES((profile.slope = (strew_band_rule){true, {9, 1}}), "the slope is reversed");
    REFUSES((profile.height = (strew_band_rule){true, {NAN, 1}}), "the height");
    REFUSES((profile.spacing = (strew_spacing_rule){true, -1}), "the spacing");
    REFUSES(profile.collision.on = true, "no obstacles");
    REFUSES((profile.spacing.on = true, profile.rule_count = 2), "the spacing rule is on");
    REFUSES((profile.rules = &(strew_profile_rule){STREW_RULE_CUSTOM}, profile.rule_count = 1), "no step");
    REFUSES(stroke.sampler.ground = NULL, "the sampler");
    REFUSES(stroke.area.max_x = -1, "the area");
    REFUSES(stroke.area.max_x = 300000, "the area reaches");
}

Test(profile, running_out_of_memory_leaves_the_list) {
    strew_profile profile = plain_profile(10);
    profile.spacing.on = true;
    for (int allowed = 0; allowed < 3; allowed++) {
        budget memory = {.left = allowed};
        strew_stroke stroke = stroke_on(flat_ground());
        stroke.allocator = allocator_within(&memory);
        assert_refused(&profile, stroke, "out of memory");
        cr_assert_eq(memory.live, 0);
    }
}

Test(profile, an_empty_area_gives_an_empty_list) {
    const strew_profile profile = plain_profile(10);
    strew_stroke stroke = stroke_on(flat_ground());
    stroke.area.max_z = 0;
    cr_assert_eq(apply(&profile, stroke).count, 0);
}
