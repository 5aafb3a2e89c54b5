// Brushes on groups, against brute force.
#include "groups/grove.h"
#include "support/meter.h"

static const strew_allocator plain;
static const strew_xz path[] = {{20, 15}, {90.5, 40}, {90.5, 40}, {50, 110.25}};
static const strew_brush wide = {path, COUNT_OF(path), 14, 1, 9};

static bool is_under(const strew_brush *brush, instance one) {
    for (size_t i = 1; i < brush->point_count; i++) {
        const strew_xz a = brush->path[i - 1], b = brush->path[i];
        const double length = hypot(b.x - a.x, b.z - a.z);
        const double along = (one.x - a.x) * (b.x - a.x) + (one.z - a.z) * (b.z - a.z);
        const double aside = (one.x - a.x) * (b.z - a.z) - (one.z - a.z) * (b.x - a.x);
        if (fmin(hypot(one.x - a.x, one.z - a.z), hypot(one.x - b.x, one.z - b.z)) <= brush->radius ||
            (along > 0 && along < length * length && fabs(aside) <= brush->radius * length)) {
            return true;
        }
    }
    return false;
}

static strew_scene_group_def source(int kind) {
    return kind ? as_profile(grove(3, 0, plain), 4) : grove(3, 0, plain);
}

Test(brushes, erasing_takes_what_is_under_the_path_or_a_share_of_it) {
    for (int kind = 0; kind < 2; kind++) {
        strew_scene *in = new_scene();
        const strew_scene_group group = place(in, source(kind));
        const list before = members_of(in, group);
        strew_brush light = wide;
        light.strength = 0.3F;
        size_t some, rest, none;
        MUST(strew_scene_erase(in, group, &light, &some, &error));
        MUST(strew_scene_erase(in, group, &wide, &rest, &error));
        MUST(strew_scene_erase(in, group, &wide, &none, &error));
        cr_assert(rest > 100 && none == 0 && is_likely((double)some, (double)(some + rest), 0.3));
        cr_assert_eq(strew_history_describe(strew_scene_history(in)).undo_count, 3);
        const list after = members_of(in, group);
        cr_assert(after.count == before.count - some - rest && is_subset(after, before));
        for (size_t i = 0; i < before.count; i++) {
            cr_assert_eq(!find_id(after, before.items[i].id), is_under(&wide, before.items[i]));
        }
        assert_bounds(strew_scene_group_set_at(in, group, 0).set);
    }
}

static double room_of(instance one) {
    return 0.75 + (one.model == 2 ? 0.5 * one.scale.x : 0);
}

Test(brushes, painting_refills_a_clearing_on_the_ground_and_keeps_the_spacing) {
    for (int kind = 0; kind < 2; kind++) {
        strew_scene *in = new_scene();
        const strew_scene_group_def def = source(kind);
        const strew_scene_group group = place(in, def);
        size_t erased, added, again;
        MUST(strew_scene_erase(in, group, &wide, &erased, &error));
        const list before = members_of(in, group);
        MUST(strew_scene_paint(in, group, &def, &wide, &added, &error));
        MUST(strew_scene_paint(in, group, &def, &wide, &again, &error));
        cr_assert(again == 0 && added > erased * 3 / 4 && added < erased * 5 / 4, "%zu for %zu", added, erased);
        for (strew_brush more = wide; ++more.seed < 13;) {
            MUST(strew_scene_paint(in, group, &def, &more, &again, &error));
            added += again;
        }
        const list after = members_of(in, group);
        cr_assert(after.count == before.count + added && is_subset(before, after));
        double tightest = INFINITY;
        for (const instance *one = after.items; one < after.items + after.count; one++) {
            cr_assert(find_id(before, one->id) || is_under(&wide, *one));
            cr_assert(fabs(one->y - bumps(one->x, one->z)) < 1);
            for (const instance *other = after.items; other < one; other++) {
                tightest =
                    fmin(tightest, hypot(one->x - other->x, one->z - other->z) - room_of(*one) - room_of(*other));
            }
        }
        cr_assert(tightest > -1e-3 && tightest < 0.05, "%g", tightest);
    }
}

Test(brushes, a_profile_with_a_count_paints_at_that_density_under_its_rules_and_only_once) {
    strew_scene *in = new_scene();
    strew_scene_group_def def = as_profile(grove(1, 4, plain), 1);
    strew_profile profile = *def.profile;
    profile.count = 128 * 128 / 2;
    profile.spacing.on = false;
    profile.height = (strew_band_rule){true, strew_band_default()};
    profile.height.band.min = 900;
    def.profile = &profile;
    const strew_scene_group group = place(in, def);
    strew_brush dab = {&(strew_xz){61, 70}, 1, 30, 0.5F};
    size_t added;
    MUST(strew_scene_paint(in, group, &def, &dab, &added, &error));
    cr_assert(added == 0 && strew_scene_describe_group(in, group).set_count == 0);
    dab.only_spacing = true;
    MUST(strew_scene_paint(in, group, &def, &dab, &added, &error));
    cr_assert(is_likely((double)added, 128.0 * 128 / 2, M_PI * 30 * 30 / (128 * 128) / 2));
    MUST(strew_scene_paint(in, group, &def, &dab, &added, &error));
    cr_assert(added == 0 && strew_scene_describe_group(in, group).set_count == 3);

    dab.radius = 10000;
    cr_assert_eq(strew_scene_paint(in, group, &def, &dab, NULL, NULL), STREW_TOO_LARGE);
    dab.radius = NAN;
    cr_assert_eq(strew_scene_erase(in, group, &dab, NULL, NULL), STREW_INVALID);
}

Test(brushes, a_small_stroke_on_a_million_instances_takes_little_memory) {
    meter used = {0};
    const strew_allocator allocator = metered(&used);
    strew_scene *in;
    MUST(strew_scene_create(&allocator, &in, &error));
    const strew_layer_def layer = plain_layer(1);
    strew_scene_group_def def = strew_scene_group_def_default();
    def.world = world_with(world_on(flat_ground()), &layer, 1);
    def.region = (strew_region){0, 0, 1001, 1005};
    const strew_scene_group group = place(in, def);
    cr_assert(strew_scene_describe_group(in, group).instance_count > 1000000);
    used.total = 0;
    const strew_brush dab = {&(strew_xz){500, 500}, 1, 5, 1};
    size_t added, erased;
    MUST(strew_scene_paint(in, group, &def, &dab, &added, &error));
    MUST(strew_scene_erase(in, group, &dab, &erased, &error));
    cr_assert(added > 40 && erased > added && used.total < 128000, "%zu bytes", used.total);
    strew_scene_destroy(in);
}
