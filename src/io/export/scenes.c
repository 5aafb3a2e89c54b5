// The world that stands in for the instance sets and groups of some scenes.
#include "io/export/scenes.h"

#include "base/check.h"

#include <strew/scene_group.h>

#include <assert.h>
#include <glib.h>
#include <math.h>

// Metres around the outermost origins, so that a map has some size and a region's open edges leave none out.
#define MARGIN 1.0

// A lone set, or else a group.
typedef struct member {
    const strew_scene *scene;
    const strew_instance_set *set;
    strew_scene_group group;
} member;

typedef struct stand_in {
    GArray *members;
    strew_job_source *sources;             // for each member
    GHashTable *layer_names, *model_names; // those that are taken
    GHashTable *shared_models;             // the first set of each, by its prototype in its scene
    strew_choice *choices;                 // of the layer that is being added
    strew_ground *ground;
    strew_world *world;
} stand_in;

static strew_job_source source_of(const member *given) {
    if (given->set) {
        strew_job_source source = {.sets = g_new0(strew_job_set, 1), .set_count = 1};
        source.sets->set = given->set;
        return source;
    }
    const strew_scene_group_info info = strew_scene_describe_group(given->scene, given->group);
    const strew_job_source source = {info.name, g_new0(strew_job_set, info.set_count), info.set_count};
    for (size_t index = 0; index < info.set_count; index++) {
        const strew_scene_group_set set = strew_scene_group_set_at(given->scene, given->group, index);
        source.sets[index] = (strew_job_set){.set = set.set, .ids = set.ids};
    }
    return source;
}

static void list_members(stand_in *made, const strew_scene *const *scenes, size_t count) {
    for (size_t scene = 0; scene < count; scene++) {
        member next = {.scene = scenes[scene]};
        for (size_t index = 0; (next.set = strew_scene_set(next.scene, index)); index++) {
            g_array_append_val(made->members, next);
        }
        while (strew_scene_next_group(next.scene, &next.group)) {
            g_array_append_val(made->members, next);
        }
    }
    made->sources = g_new0(strew_job_source, made->members->len + 1);
    for (size_t index = 0; index < made->members->len; index++) {
        made->sources[index] = source_of(&g_array_index(made->members, member, index));
    }
}

static strew_region with_origins(strew_region region, const strew_instance_set *of) {
    const strew_instance_set_info set = strew_instance_set_describe(of);
    for (size_t i = 0; i < set.count; i++) {
        const double x = set.origin.x + (double)set.instances[i].transform[12];
        const double z = set.origin.z + (double)set.instances[i].transform[14];
        region =
            (strew_region){fmin(region.min_x, x), fmin(region.min_z, z), fmax(region.max_x, x), fmax(region.max_z, z)};
    }
    return region;
}

static strew_region region_of(const stand_in *made) {
    strew_region region = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (const strew_job_source *source = made->sources; source < made->sources + made->members->len; source++) {
        for (size_t index = 0; index < source->set_count; index++) {
            region = with_origins(region, source->sets[index].set);
        }
    }
    if (region.min_x > region.max_x) {
        region = (strew_region){0};
    }
    return strew_region_intersect(
        (strew_region){region.min_x - MARGIN, region.min_z - MARGIN, region.max_x + MARGIN, region.max_z + MARGIN},
        strew_region_default());
}

// `taken` owns the name that is returned.
static const char *claim_name(GHashTable *taken, const char *wanted, uint32_t index) {
    GString *name = g_string_new(*wanted ? wanted : "set");
    while (g_hash_table_contains(taken, name->str)) {
        g_string_append_printf(name, "-%u", (unsigned)index + 1);
    }
    char *claimed = g_string_free(name, FALSE);
    (void)g_hash_table_add(taken, claimed);
    return claimed;
}

static strew_status add_model(stand_in *made, const char *name, strew_prototype prototype, uint32_t layer,
                              uint32_t *index, strew_error *error) {
    const strew_model model = {
        .name = claim_name(made->model_names, name, layer), .mesh = prototype.mesh, .bounds = prototype.bounds};
    return strew_world_add_model(made->world, &model, index, error);
}

// A scene's groups share its models, so each mesh is written once.
static strew_status find_model(stand_in *made, uint32_t layer, strew_job_set *set, strew_error *error) {
    const member *owner = &g_array_index(made->members, member, layer);
    const strew_instance_set_info info = strew_instance_set_describe(set->set);
    const strew_prototype *shared = owner->set ? NULL : strew_scene_model(owner->scene, info.name);
    const strew_job_set *first = g_hash_table_lookup(made->shared_models, shared);
    if (first) {
        set->model = first->model;
        return STREW_OK;
    }
    if (shared) {
        (void)g_hash_table_insert(made->shared_models, (void *)shared, set);
    }
    return add_model(made, info.name, info.prototype, layer, &set->model, error);
}

// A layer needs a model, so a group that has none gets one that is never placed.
static strew_status add_layer(stand_in *made, uint32_t index, strew_error *error) {
    const member *owner = &g_array_index(made->members, member, index);
    strew_job_source *source = &made->sources[index];
    const char *name = owner->set ? strew_instance_set_describe(owner->set).name
                                  : strew_scene_describe_group(owner->scene, owner->group).plain_name;
    strew_choice *choices = made->choices = g_renew(strew_choice, made->choices, source->set_count + 1);
    *choices = strew_choice_default();
    strew_layer_def layer = strew_layer_def_default();
    layer.name = claim_name(made->layer_names, name, index);
    layer.choices = choices;
    layer.choice_count = CLAMP(source->set_count, 1, STREW_MAX_CHOICES);
    layer.density = STREW_MIN_DENSITY;
    source->node_name = owner->set ? layer.name : source->node_name;
    if (source->set_count == 0) {
        STREW_TRY(add_model(made, source->node_name, strew_prototype_default(), index, &choices->model, error));
    }
    for (size_t set = 0; set < source->set_count; set++) {
        STREW_TRY(find_model(made, index, &source->sets[set], error));
        choices[set] = strew_choice_default();
        choices[set].model = source->sets[set].model;
    }
    return strew_world_add_layer(made->world, &layer, NULL, error);
}

static strew_status export_through(stand_in *made, strew_export_def def, strew_tally *tallies, strew_error *error) {
    if (made->members->len > STREW_MAX_LAYERS) {
        return strew_fail(error, STREW_TOO_LARGE, "an export holds at most %d instance sets and groups",
                          STREW_MAX_LAYERS);
    }
    STREW_TRY(strew_flat_ground_create(0, NULL, &made->ground, error));
    strew_world_def world = strew_world_def_default();
    world.ground = made->ground;
    world.region = region_of(made);
    STREW_TRY(strew_world_create(&world, &made->world, error));
    for (uint32_t index = 0; index < made->members->len; index++) {
        STREW_TRY(add_layer(made, index, error));
    }
    def.world = made->world;
    def.ground = def.reasons = false;
    return strew_export_sets(&def, made->sources, tallies, error);
}

strew_status strew_export_scenes(const strew_export_def *def, const strew_scene *const *scenes, size_t count,
                                 strew_tally *tallies, strew_error *error) {
    assert(def && (scenes || count == 0));
    stand_in made = {.members = g_array_new(FALSE, FALSE, sizeof(member)),
                     .layer_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .model_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .shared_models = g_hash_table_new(NULL, NULL)};
    list_members(&made, scenes, count);
    const strew_status status = export_through(&made, *def, tallies, error);
    strew_world_destroy(made.world);
    strew_ground_destroy(made.ground);
    for (size_t index = 0; index < made.members->len; index++) {
        g_free(made.sources[index].sets);
    }
    g_free(made.sources);
    g_free(made.choices);
    g_hash_table_destroy(made.shared_models);
    g_hash_table_destroy(made.model_names);
    g_hash_table_destroy(made.layer_names);
    (void)g_array_free(made.members, TRUE);
    return status;
}
