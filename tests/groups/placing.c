// What a group holds, how it is found, and how it follows its models.
#include "groups/grove.h"

static const strew_allocator plain;

Test(placing, a_layers_group_has_its_instances_in_the_region) {
    strew_scene *in = new_scene();
    strew_scene_group_def def = grove(UINT64_MAX, 0, plain);
    def.region = (strew_region){10, 20, 111, 99};
    const strew_scene_group group = place(in, def);
    const strew_scene_group_info info = strew_scene_describe_group(in, group);
    cr_assert_str_eq(info.name, "[Scatter] trees_Seed18446744073709551615");
    cr_assert_str_eq(info.plain_name, "trees");
    cr_assert(info.set_count == 3 && !strew_scene_group_set_at(in, group, 3).set);
    cr_assert_eq(strew_history_describe(strew_scene_history(in)).undo_count, 1);

    const list wanted = by_id(collect_region(def.world, def.region)), got = members_of(in, group);
    cr_assert(got.count == wanted.count && got.count > 300);
    for (size_t i = 0; i < got.count; i++) {
        const instance a = got.items[i], b = wanted.items[i];
        cr_assert(a.id == b.id && a.x == b.x && a.y == b.y && a.z == b.z && a.rank == b.rank && a.model == b.model &&
                  a.scale.x == b.scale.x);
    }
}

Test(placing, a_profiles_group_has_its_valid_candidates) {
    strew_scene *in = new_scene();
    const strew_scene_group_def def = as_profile(grove(1, 2, plain), 77);
    const strew_scene_group group = place(in, def);
    cr_assert_str_eq(strew_scene_describe_group(in, group).name, "[Scatter] copse_Seed77");
    strew_candidates wanted = {.capacity = strew_profile_count(def.profile, def.stroke.area)};
    wanted.items = zeroed(wanted.capacity, sizeof *wanted.items);
    MUST(strew_profile_apply(def.profile, &def.stroke, &wanted, &error));
    const list got = members_of(in, group);
    cr_assert(got.count == wanted.valid_count && got.count < wanted.count);
    double low_ranks = 0;
    for (const strew_candidate *one = wanted.items; one < wanted.items + wanted.count; one++) {
        const instance *found = find_id(got, one->id);
        cr_assert(one->valid ? found && found->x == one->position.x && found->z == one->position.z &&
                                   found->model == one->entry + 2
                             : !found);
        low_ranks += found && found->rank < 0.25F;
    }
    cr_assert(is_likely(low_ranks, (double)got.count, 0.25));
}

Test(placing, a_group_far_away_is_exact_whatever_its_region) {
    strew_layer_def layer = plain_layer(0.1);
    strew_world_def world = world_on(flat_ground());
    world.region = (strew_region){8e6, -7e6, 8e6 + 50, -7e6 + 50};
    strew_scene_group_def def = strew_scene_group_def_default();
    def.world = world_with(world, &layer, 1);
    strew_scene *in = new_scene();
    const list got = members_of(in, place(in, def)), wanted = by_id(collect_all(def.world));
    cr_assert(got.count == wanted.count && got.count > 100);
    for (size_t i = 0; i < got.count; i++) {
        cr_assert(got.items[i].x == wanted.items[i].x && got.items[i].z == wanted.items[i].z);
    }
}

static void assert_follows(const strew_scene *in, strew_scene_group group, size_t index, const strew_prototype *model) {
    const strew_instance_set *set = strew_scene_group_set_at(in, group, index).set;
    const strew_instance_set_info info = strew_instance_set_describe(set);
    cr_assert(info.count > 0 && info.prototype.mesh == model->mesh);
    cr_assert_eq(info.prototype.bounds.max.y, (model->mesh ? model->mesh->bounds : model->bounds).max.y);
    for (size_t at = 0; at < info.count; at++) {
        cr_assert_arr_eq(info.instances[at].color, model->color, sizeof model->color);
    }
    assert_bounds(set);
}

Test(placing, every_group_follows_a_model_and_so_does_what_undo_brings_back) {
    strew_scene *in = new_scene();
    const strew_scene_group first = place(in, grove(1, 0, plain)),
                            second = place(in, as_profile(grove(1, 1, plain), 2));
    const strew_prototype box = *strew_scene_model(in, "model 1");
    strew_mesh *mesh;
    MUST(strew_builtin_create("pine", NULL, &mesh, &error));
    const strew_prototype pine = {.mesh = kept(mesh), .color = {0.1F, 0.5F, 0.2F, 1}};
    const uint64_t version = strew_instance_set_describe(strew_scene_group_set_at(in, first, 1).set).version;
    MUST(strew_scene_put_model(in, "model 1", &pine, &error));
    cr_assert(strew_instance_set_describe(strew_scene_group_set_at(in, first, 1).set).version > version);
    assert_follows(in, first, 0, &box);

    const strew_brush everywhere = {&(strew_xz){64, 64}, 1, 100, 1};
    MUST(strew_scene_erase(in, first, &everywhere, NULL, &error));
    MUST(strew_scene_delete_group(in, second, &error));
    MUST(strew_history_undo(strew_scene_history(in), &error));
    MUST(strew_history_undo(strew_scene_history(in), &error));
    assert_follows(in, first, 1, &pine);
    assert_follows(in, second, 0, &pine);
    assert_follows(in, place(in, grove(5, 1, plain)), 0, &pine);

    // This replacement misses the deleted group, and is undone before that returns.
    MUST(strew_scene_delete_group(in, second, &error));
    MUST(strew_scene_put_model(in, "model 1", &box, &error));
    assert_follows(in, first, 1, &box);
    MUST(strew_history_undo(strew_scene_history(in), &error));
    MUST(strew_history_undo(strew_scene_history(in), &error));
    assert_follows(in, first, 1, &pine);
    assert_follows(in, second, 0, &pine);
}

Test(placing, a_handle_survives_undo_and_never_finds_another_group) {
    strew_scene *in = new_scene();
    strew_history *history = strew_scene_history(in);
    const strew_scene_group_def other = grove(2, 0, plain);
    const strew_scene_group first = place(in, grove(1, 0, plain));
    MUST(strew_scene_rescatter_group(in, first, &other, &error));
    cr_assert_str_eq(strew_scene_describe_group(in, first).name, "[Scatter] trees_Seed2");
    MUST(strew_scene_delete_group(in, first, &error));
    const strew_scene_group second = place(in, other);
    cr_assert(second.slot == first.slot && !strew_scene_describe_group(in, first).name);
    cr_assert_eq(strew_scene_delete_group(in, first, NULL), STREW_INVALID);
    for (int step = 0; step < 3; step++) {
        MUST(strew_history_undo(history, &error));
    }
    cr_assert_str_eq(strew_scene_describe_group(in, first).name, "[Scatter] trees_Seed1");
    MUST(strew_history_undo(history, &error));
    (void)place(in, other);
    cr_assert(!strew_scene_describe_group(in, first).name && !strew_scene_describe_group(in, second).name);
    cr_assert_null(strew_scene_describe_group(in, (strew_scene_group){0}).name);
}

static void assert_refused(strew_scene *in, strew_scene_group_def def, const char *cause) {
    const snapshot before = snapshot_of(in);
    const size_t steps = strew_history_describe(strew_scene_history(in)).undo_count;
    strew_error error = {0};
    cr_assert_neq(strew_scene_place_group(in, &def, NULL, &error), STREW_OK);
    cr_assert(strstr(error.message, cause), "%s", error.message);
    cr_assert_eq(strew_history_describe(strew_scene_history(in)).undo_count, steps);
    assert_unchanged(in, before);
}

Test(placing, bad_input_is_named_and_leaves_no_step) {
    strew_scene *in = new_scene();
    strew_scene_group_def def = grove(1, 0, plain);
    assert_refused(in, strew_scene_group_def_default(), "needs a profile, or a world");
    assert_refused(in, (strew_scene_group_def){.world = def.world, .layer = 1}, "layer 1");
    def = as_profile(def, 1);
    def.name = NULL;
    assert_refused(in, def, "needs a name");
    def.name = "copse";
    def.world = NULL;
    assert_refused(in, def, "entry 0 is model 0");
    def.model_names = (const char *[]){"model 0", "model 0", "model 0"};
    def.model_count = 3;
    assert_refused(in, def, "no model 'model 0'");
    MUST(strew_scene_put_model(in, "model 0", &(strew_prototype){0}, &error));
    assert_refused(in, def, "named twice");
    cr_assert_eq(strew_scene_put_model(in, "model 0", &(strew_prototype){.color = {NAN}}, NULL), STREW_INVALID);
    cr_assert_eq(strew_scene_put_model(in, "", &(strew_prototype){0}, NULL), STREW_INVALID);
}
