// From a layer's definition to its plan.
#include "base/check.h"
#include "base/memory.h"
#include "world/tiles.h"
#include "world/world.h"

// A tile's kept candidates should still be in the second cache when they are posed. Smaller tiles spend more of their
// time on the patterns' runs that cross their edges.
enum { MOST_TILE_CANDIDATES = 16384 };

strew_layer_def strew_layer_def_default(void) {
    return (strew_layer_def){.habitat = strew_habitat_default(), .pose = strew_pose_default()};
}

static strew_status check_choices(const strew_world *world, const strew_layer_def *def, strew_error *error) {
    STREW_TRY(strew_check_count("models", def->choice_count, STREW_MAX_CHOICES, error));
    bool has_weight = false;
    for (size_t index = 0; index < def->choice_count; index++) {
        const strew_choice *choice = &def->choices[index];
        if (choice->model >= world->info.model_count) {
            return strew_fail(error, STREW_INVALID, "model %u is asked for, but the world has %u models", choice->model,
                              world->info.model_count);
        }
        STREW_TRY(strew_check_number("a model's weight", choice->weight, 0.0, FLT_MAX, error));
        STREW_TRY(strew_choice_check(choice, error));
        has_weight |= choice->weight > 0.0F;
    }
    if (!has_weight) {
        return strew_fail(error, STREW_INVALID,
                          def->choice_count ? "its models' weights add up to 0" : "it has no models");
    }
    return STREW_OK;
}

static strew_status check_layer(const strew_world *world, const strew_layer_def *def, strew_error *error) {
    STREW_TRY(check_choices(world, def, error));
    STREW_TRY(strew_habitat_check(&def->habitat, world->cover_layer_count, error));
    if (def->habitat.class_count && !world->class_map) {
        return strew_fail(error, STREW_INVALID, "it asks for classes, but the ground has no class map");
    }
    STREW_TRY(strew_check_count("masks", def->mask_count, STREW_MAX_MASKS, error));
    for (size_t index = 0; index < def->mask_count; index++) {
        if (!def->masks[index]) {
            return strew_fail(error, STREW_INVALID, "one of its masks is null");
        }
    }
    return strew_pose_check(&def->pose, error);
}

static bool copy_def(const strew_allocator *allocator, const strew_layer_def *def, strew_layer_def *copy) {
    *copy = *def;
    copy->name = strew_duplicate_text(allocator, def->name);
    copy->choices = strew_duplicate(allocator, def->choices, def->choice_count, sizeof *def->choices);
    copy->masks = strew_duplicate(allocator, def->masks, def->mask_count, sizeof(const strew_mask *));
    copy->habitat.classes = strew_duplicate(allocator, def->habitat.classes, def->habitat.class_count, sizeof(int32_t));
    return copy->name && copy->choices && copy->masks && copy->habitat.classes;
}

static strew_rules make_rules(const strew_world *world, const strew_layer_def *def) {
    strew_rules rules = strew_rules_make(&def->habitat, world->info.seed);
    rules.masks = def->masks;
    rules.mask_count = def->mask_count;
    rules.class_map = world->class_map ? &world->class_map->field.samples : NULL;
    if (rules.cover.layer != STREW_NO_COVER) {
        rules.cover.steps = world->cover_steps;
        rules.cover.step_count = world->cover_step_count;
        if (world->is_painted) {
            const strew_mask *painted = world->painted[rules.cover.layer];
            rules.cover.start = 0.0F;
            rules.cover.painted = painted ? &painted->field : NULL;
        }
    }
    return rules;
}

static double tile_bound(const strew_layer *layer) {
    return strew_pattern_bound(&layer->pattern, (strew_rect){0, 0, layer->tile_side, layer->tile_side});
}

static strew_status work_out(const strew_world *world, const strew_layer_def *given, strew_layer *layer,
                             strew_error *error) {
    if (!copy_def(&world->allocator, given, &layer->def)) {
        return strew_out_of_memory(error);
    }
    const strew_layer_def *def = &layer->def;
    strew_word *table = strew_allocate(&world->allocator, strew_choice_table_size(def->choice_count), sizeof *table);
    if (!table) {
        return strew_out_of_memory(error);
    }
    layer->plan = (strew_plan){.key = strew_name_key(world->info.seed, def->name),
                               .relief = &world->info.ground->relief,
                               .rules = make_rules(world, def),
                               .posing = strew_posing_make(&def->pose, def->choices, def->choice_count, table)};
    STREW_TRY(strew_posing_set_footprint(&layer->plan.posing, def->footprint, &world->info.ground->info, error));
    STREW_TRY(strew_pattern_work_out(def, layer->plan.key, &layer->pattern, error));
    for (layer->tile_side = STREW_LARGEST_TILE; tile_bound(layer) > MOST_TILE_CANDIDATES;) {
        layer->tile_side /= 2;
    }
    layer->tile_bound = (size_t)tile_bound(layer);
    return STREW_OK;
}

strew_status strew_layer_create(const strew_world *world, const strew_layer_def *def, strew_layer **layer,
                                strew_error *error) {
    STREW_TRY(check_layer(world, def, error));
    strew_layer *made = strew_allocate(&world->allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    *made = (strew_layer){0};
    const strew_status status = work_out(world, def, made, error);
    if (status != STREW_OK) {
        strew_layer_destroy(world, made);
        return status;
    }
    *layer = made;
    return STREW_OK;
}

void strew_layer_destroy(const strew_world *world, strew_layer *layer) {
    strew_release(&world->allocator, layer->plan.posing.choices.words);
    strew_release(&world->allocator, layer->def.habitat.classes);
    strew_release(&world->allocator, layer->def.masks);
    strew_release(&world->allocator, layer->def.choices);
    strew_release(&world->allocator, layer->def.name);
    strew_release(&world->allocator, layer);
}
