// Writes a scene's groups as a.csv, a.glb, a.usda and so on, for each format's tests to read back.
//
// "Pair" is a profile with instances at x = 99 and 101, so that its origin is at 100. "trees" is the first layer of
// a.yaml, placed four times: whole, then deleted, then erased by a brush, and in an empty region.
#include <strew/io.h>
#include <strew/strew.h>

#include <stdio.h>
#include <stdlib.h>

static strew_error error;

static void check(strew_status status) {
    if (status != STREW_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        abort();
    }
}

static const char *stand_in_line(strew_profile_step_context *context, strew_candidate *candidate) {
    candidate->position.x = 99 + 2 * (double)context->index;
    candidate->position.z = 0;
    return NULL;
}

static strew_scene_group place_pair(strew_scene *scene) {
    const strew_choice entry = strew_choice_default();
    strew_profile profile = strew_profile_default();
    profile.entries = &entry;
    profile.entry_count = 1;
    profile.count = 2;
    const strew_scene_group_def def = {.name = "Pair",
                                       .profile = &profile,
                                       .stroke = {.area = {90, -10, 110, 10}, .sampler.step = stand_in_line, .seed = 9},
                                       .model_names = (const char *[]){"pine"},
                                       .model_count = 1};
    strew_scene_group group;
    check(strew_scene_place_group(scene, &def, &group, &error));
    return group;
}

int main(void) {
    strew_recipe_def source = strew_recipe_def_default();
    source.path = "a.yaml";
    strew_recipe *recipe;
    check(strew_recipe_load(&source, &recipe, &error));
    strew_scene *scene;
    check(strew_scene_create(NULL, &scene, &error));
    strew_scene_group_def def = strew_scene_group_def_default();
    def.world = strew_recipe_world(recipe);
    strew_scene_group deleted, erased;
    check(strew_scene_place_group(scene, &def, NULL, &error));
    check(strew_scene_place_group(scene, &def, &deleted, &error));
    check(strew_scene_place_group(scene, &def, &erased, &error));
    check(strew_scene_erase(scene, erased, &(strew_brush){&(strew_xz){0, 0}, 1, STREW_MAX_REACH, 1}, NULL, &error));
    def.region = (strew_region){0};
    check(strew_scene_place_group(scene, &def, NULL, &error));
    const strew_scene_group pair = place_pair(scene);
    check(strew_scene_delete_group(scene, deleted, &error));
    printf("%g\n", strew_instance_set_describe(strew_scene_group_set_at(scene, pair, 0).set).origin.x);

    const strew_output outputs[STREW_FORMAT_COUNT] = {{"a.csv", STREW_FORMAT_CSV}, {"a.glb", STREW_FORMAT_GLB},
                                                      {"a.png", STREW_FORMAT_PNG}, {"a.usda", STREW_FORMAT_USDA},
                                                      {"a.ply", STREW_FORMAT_PLY}, {"a.tscn", STREW_FORMAT_TSCN}};
    strew_export_def export = strew_export_def_default();
    export.outputs = outputs;
    export.output_count = STREW_FORMAT_COUNT;
    check(strew_export_scenes(&export, (const strew_scene *[]){scene}, 1, NULL, &error));
    strew_scene_destroy(scene);
    strew_recipe_destroy(recipe);
    return 0;
}
