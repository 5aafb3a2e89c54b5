// Groups: a layer and a profile that are placed, brushed, given another model, and taken back.
#include "golden.h"

static void digest_groups(golden_trial *trial, const strew_scene *scene) {
    for (strew_scene_group group = {0}; strew_scene_next_group(scene, &group);) {
        const strew_scene_group_info info = strew_scene_describe_group(scene, group);
        for (const char *letter = info.name; *letter; letter++) {
            digest_integer(&trial->hash, (unsigned char)*letter);
        }
        for (size_t index = 0; index < info.set_count; index++) {
            const strew_scene_group_set part = strew_scene_group_set_at(scene, group, index);
            const strew_instance_set_info set = strew_instance_set_describe(part.set);
            digest_set(trial, part.set);
            digest_double(&trial->hash, set.origin.x);
            digest_double(&trial->hash, set.origin.z);
            for (size_t at = 0; at < set.count; at++) {
                digest_integer(&trial->hash, part.ids[at]);
            }
        }
    }
}

static strew_world *create_woods(const golden_trial *trial, const strew_ground *ground) {
    strew_world_def def = world_on(trial, ground);
    def.seed = UINT64_MAX;
    strew_world *world;
    check(strew_world_create(&def, &world, &last_error));
    check(strew_world_add_model(world, &(strew_model){.name = "pine", .bounds = {{-1, 0, -1}, {1, 9, 1}}}, NULL,
                                &last_error));
    check(strew_world_add_model(world, &(strew_model){.name = "oak", .bounds = {{-2, 0, -3}, {3, 6, 2}}}, NULL,
                                &last_error));
    strew_choice choices[] = {strew_choice_default(), strew_choice_default()};
    choices[1].model = 1;
    choices[1].radius = 0.4F;
    choices[1].scale = strew_scale_uniform(0.5F, 2);
    strew_layer_def layer = strew_layer_def_default();
    layer.name = "woods";
    layer.choices = choices;
    layer.choice_count = COUNT_OF(choices);
    layer.spacing = 2;
    layer.density = 0.05;
    layer.pose.align = 0.5F;
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
    return world;
}

static void place_and_brush(strew_scene *scene, const strew_scene_group_def *def) {
    static const strew_xz path[] = {{10.3, 20.1}, {50, 44.4}, {31, 70}};
    strew_brush brush = {path, COUNT_OF(path), 9.5, 0.7F, 3, false};
    strew_scene_group group;
    size_t erased, added;
    check(strew_scene_place_group(scene, def, &group, &last_error));
    check(strew_scene_erase(scene, group, &brush, &erased, &last_error));
    brush.seed++;
    check(strew_scene_paint(scene, group, def, &brush, &added, &last_error));
    require(erased > 0 && added > 0, "both brushes change the group");
}

void play_group_scenes(golden_trial *trial) {
    strew_heightfield_def hills = strew_heightfield_def_default();
    hills.posts = input_posts();
    strew_ground *ground;
    check(strew_heightfield_create(&hills, &ground, &last_error));
    strew_world *world = create_woods(trial, ground);
    strew_scene *scene;
    check(strew_scene_create(NULL, &scene, &last_error));

    strew_scene_group_def def = strew_scene_group_def_default();
    def.world = world;
    place_and_brush(scene, &def);
    strew_profile profile;
    check(strew_profile_from_layer(world, 0, &profile, &last_error));
    def.name = "copse";
    def.profile = &profile;
    def.stroke = (strew_stroke){.area = {3, 4, 70, 80}, .sampler.ground = ground, .seed = 5, .isa = trial->isa};
    place_and_brush(scene, &def);
    const strew_prototype birch = {.bounds = {{-0.5F, 0, -0.7F}, {0.6F, 7.7F, 0.5F}}, .color = {0.9F, 0.8F, 0.7F, 1}};
    check(strew_scene_put_model(scene, "oak", &birch, &last_error));
    digest_groups(trial, scene);
    for (int step = 0; step < 3; step++) {
        check(strew_history_undo(strew_scene_history(scene), &last_error));
    }
    digest_groups(trial, scene);
    end_scene(trial, "groups");

    strew_scene_destroy(scene);
    strew_world_destroy(world);
    strew_ground_destroy(ground);
}
