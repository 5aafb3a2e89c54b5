#include "groups/grove.h"

#include "support/files.h"

#include <stdio.h>

enum { MODELS_SEEN = 8 };

strew_scene_group_def grove(uint64_t seed, uint32_t first_model, strew_allocator allocator) {
    strew_choice choices[3];
    for (uint32_t i = 0; i < COUNT_OF(choices); i++) {
        choices[i] = strew_choice_default();
        choices[i].model = first_model + i;
        choices[i].scale = strew_scale_uniform(0.5F, 2);
    }
    choices[2].radius = 0.5F;
    strew_layer_def layer = plain_layer(0.06);
    layer.choices = choices;
    layer.choice_count = COUNT_OF(choices);
    layer.spacing = 1.5F;
    strew_world_def world = world_on(ground_of(bumps, 65, 2));
    world.seed = seed;
    world.allocator = allocator;
    strew_scene_group_def def = strew_scene_group_def_default();
    def.world = world_with(world, &layer, 1);
    def.stroke.allocator = allocator;
    return def;
}

strew_scene_group_def as_profile(strew_scene_group_def def, uint64_t seed) {
    strew_profile *profile = zeroed(1, sizeof *profile);
    MUST(strew_profile_from_layer(def.world, def.layer, profile, &error));
    def.name = "copse";
    def.profile = profile;
    def.stroke.area = (strew_region){0, 0, 128, 128};
    def.stroke.sampler.ground = strew_world_describe(def.world).ground;
    def.stroke.seed = seed;
    return def;
}

strew_scene *new_scene(void) {
    strew_scene *made;
    MUST(strew_scene_create(NULL, &made, &error));
    return kept(made);
}

strew_scene_group place(strew_scene *in, strew_scene_group_def def) {
    strew_scene_group group;
    MUST(strew_scene_place_group(in, &def, &group, &error));
    return group;
}

list members_of(const strew_scene *in, strew_scene_group group) {
    const strew_scene_group_info info = strew_scene_describe_group(in, group);
    list all = {.items = zeroed(info.instance_count + 1, sizeof(instance))};
    for (size_t index = 0; index < info.set_count; index++) {
        const strew_scene_group_set part = strew_scene_group_set_at(in, group, index);
        const strew_instance_set_info set = strew_instance_set_describe(part.set);
        for (size_t at = 0; at < set.count; at++) {
            const strew_set_instance *record = &set.instances[at];
            const float scale = record->effects[STREW_EFFECT_SCALE];
            all.items[all.count++] = (instance){.id = part.ids[at],
                                                .x = set.origin.x + record->transform[12],
                                                .y = record->transform[13],
                                                .z = set.origin.z + record->transform[14],
                                                .rank = record->effects[STREW_EFFECT_RANK],
                                                .scale = {scale, scale, scale},
                                                .model = (uint32_t)strtoul(set.name + strlen("model "), NULL, 10)};
        }
    }
    return by_id(all);
}

static void put(FILE *to, const void *bytes, size_t size) {
    cr_assert(size == 0 || fwrite(bytes, size, 1, to) == 1);
}

// Culling shows the spheres and ranks that a set keeps beside its records.
static void put_set(FILE *to, strew_scene_group_set part) {
    const strew_instance_set_info set = strew_instance_set_describe(part.set);
    const strew_bounds bounds = strew_instance_set_bounds(part.set);
    (void)fprintf(to, "%s %a %a %zu", set.name, set.origin.x, set.origin.z, set.count);
    put(to, &set.prototype, sizeof set.prototype);
    put(to, set.instances, set.count * sizeof *set.instances);
    put(to, part.ids, set.count * sizeof *part.ids);
    put(to, &bounds, sizeof bounds);
    uint32_t *visible = calloc(set.count + 1, sizeof *visible);
    put(to, visible,
        strew_instance_set_cull(part.set, &(strew_culling){.distance = {5, 70}}, visible, NULL) * sizeof *visible);
    free(visible);
}

static snapshot take_snapshot(const strew_scene *in) {
    snapshot taken;
    FILE *to = open_memstream(&taken.bytes, &taken.size);
    for (int model = 0; model < MODELS_SEEN; model++) {
        const strew_prototype *prototype = strew_scene_model(in, text_of("model %d", model));
        (void)fputc(prototype != NULL, to);
        put(to, prototype, prototype ? sizeof *prototype : 0);
    }
    for (strew_scene_group group = {0}; strew_scene_next_group(in, &group);) {
        const strew_scene_group_info info = strew_scene_describe_group(in, group);
        (void)fprintf(to, "%u %u %s %s", group.slot, group.generation, info.name, info.plain_name);
        for (size_t index = 0; index < info.set_count; index++) {
            put_set(to, strew_scene_group_set_at(in, group, index));
        }
    }
    cr_assert_eq(fclose(to), 0);
    return taken;
}

snapshot snapshot_of(const strew_scene *in) {
    const snapshot taken = take_snapshot(in);
    return (snapshot){kept(taken.bytes), taken.size};
}

void assert_unchanged(const strew_scene *in, snapshot earlier) {
    const snapshot now = take_snapshot(in);
    cr_assert(now.size == earlier.size && memcmp(now.bytes, earlier.bytes, now.size) == 0);
    free(now.bytes);
}
