// The world's instances, as placements. They are scattered twice: to size the scene, and then to fill it.
#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/trig_wide.h"
#include "render/diorama.h"
#include "world/cursor.h"

// Voxels. What is shorter would be shown far too large, or not at all.
#define SHORTEST_SHOWN (1.0 / 3)

// Metres beyond the region from which anyone walks in.
#define FARTHEST_WALK 1000.0

#define PHASE_PURPOSE 0x7068617365

typedef struct gatherer {
    strew_builder *builder;
    uint32_t layer, small_layers;
    strew_layer_look look;
    strew_voxel_placement *placements;
    size_t count;
} gatherer;

// Is given an instance's place in the batch.
typedef strew_status instance_visitor(gatherer *work, size_t index);

static strew_status visit_layer(gatherer *work, instance_visitor *visit, double done, double share) {
    strew_builder *builder = work->builder;
    const strew_region region = builder->made->info.region;
    const double reach = strew_low((double)work->look.walk * builder->def->seconds, FARTHEST_WALK);
    const strew_request request = {
        .layer = work->layer,
        .region =
            strew_region_intersect(builder->world.region, (strew_region){region.min_x - reach, region.min_z - reach,
                                                                         region.max_x + reach, region.max_z + reach}),
        .thin = builder->def->thin};
    STREW_TRY(strew_cursor_start(builder->cursor, &request, builder->error));
    while (strew_cursor_next_soon(builder->cursor, &builder->batch)) {
        for (size_t index = 0; index < builder->batch.count; index++) {
            STREW_TRY(visit(work, index));
        }
        STREW_TRY(strew_builder_report(builder, done + share * strew_cursor_progress(builder->cursor)));
    }
    return STREW_OK;
}

static strew_vector largest_of(strew_scale scale) {
    return strew_vector_greatest(strew_vector_absolute(strew_vector_of(scale.min)),
                                 strew_vector_absolute(strew_vector_of(scale.max)));
}

// Whether none of its instances could be large enough, so that it need not be scattered. Rows may stretch theirs,
// and a hand edit may give any model or scale.
static bool is_layer_too_small(const gatherer *work) {
    const strew_layer_def *layer = strew_world_layer(work->builder->def->world, work->layer);
    for (size_t index = 0; index < layer->edit_count; index++) {
        if (layer->edits[index].kinds & (STREW_EDIT_SCALE | STREW_EDIT_SWAP | STREW_EDIT_ADD)) {
            return false;
        }
    }
    const double layer_scale = strew_longest_axis(largest_of(layer->pose.scale));
    for (const strew_choice *choice = layer->choices;
         layer->pattern != STREW_PATTERN_ALONG && choice < layer->choices + layer->choice_count; choice++) {
        const strew_wardrobe *wardrobe = &work->builder->models[choice->model];
        const strew_vector size = strew_vector_subtract(wardrobe->bounds.max, wardrobe->bounds.min);
        const double length = layer_scale * strew_longest_axis(strew_vector_times(size, largest_of(choice->scale)));
        if (!wardrobe->look.poses || length * work->builder->made->info.resolution >= SHORTEST_SHOWN) {
            return false;
        }
    }
    return layer->pattern != STREW_PATTERN_ALONG;
}

// The progress runs from `start` to `end`.
static strew_status visit_instances(gatherer *work, instance_visitor *visit, double start, double end) {
    const double share = (end - start) / strew_high(work->builder->world.layer_count, 1);
    for (work->layer = 0; work->layer < work->builder->world.layer_count; work->layer++) {
        work->look = strew_look_of_layer(work->builder, work->layer);
        if (!strew_shows_layer(work->builder, work->layer)) {
            continue;
        }
        if (is_layer_too_small(work)) {
            work->small_layers++;
        } else {
            STREW_TRY(visit_layer(work, visit, start + share * work->layer, share));
        }
    }
    return STREW_OK;
}

static const strew_wardrobe *wardrobe_of(const gatherer *work, size_t index) {
    return &work->builder->models[work->builder->batch.models[index]];
}

static strew_xyz position_of(const gatherer *work, size_t index) {
    const strew_instances *batch = &work->builder->batch;
    const strew_vec3 at = batch->positions[index];
    return (strew_xyz){batch->origin.x + (double)at.x, (double)at.y, batch->origin.z + (double)at.z};
}

// From an instance's origin to a point of its model, in metres.
static strew_vector posed(const gatherer *work, size_t index, strew_vector point) {
    const strew_quat turn = work->builder->batch.rotations[index];
    const strew_vec3 scaled =
        strew_vector_round(strew_vector_times(point, strew_vector_of(work->builder->batch.scales[index])));
    const wide_vec3 turned =
        wide_rotate((wide_quat){turn.x, turn.y, turn.z, turn.w}, (wide_vec3){scaled.x, scaled.y, scaled.z});
    return strew_vector_of((strew_vec3){turned.x, turned.y, turned.z});
}

// Around the posed model, from the instance's origin.
static strew_extent extent_of(const gatherer *work, size_t index) {
    const strew_extent bounds = wardrobe_of(work, index)->bounds;
    const strew_vector half = strew_vector_scale(strew_vector_subtract(bounds.max, bounds.min), 0.5);
    const strew_vector reach =
        strew_vector_add(strew_vector_add(strew_vector_absolute(posed(work, index, (strew_vector){.x = half.x})),
                                          strew_vector_absolute(posed(work, index, (strew_vector){.y = half.y}))),
                         strew_vector_absolute(posed(work, index, (strew_vector){.z = half.z})));
    return strew_extent_around(posed(work, index, strew_vector_add(bounds.min, half)), reach);
}

static bool is_too_small(const gatherer *work, size_t index) {
    const strew_extent bounds = wardrobe_of(work, index)->bounds;
    const strew_vector size = strew_vector_times(strew_vector_subtract(bounds.max, bounds.min),
                                                 strew_vector_of(work->builder->batch.scales[index]));
    return strew_longest_axis(size) * work->builder->made->info.resolution < SHORTEST_SHOWN;
}

static bool moves(const gatherer *work, size_t index) {
    return work->look.walk > 0.0F || wardrobe_of(work, index)->look.frame_count > 1;
}

// Null for none.
static const strew_lamp *lamp_of(const gatherer *work, size_t index) {
    const strew_lamp *own = &wardrobe_of(work, index)->look.lamp;
    return own->range > 0.0F ? own : work->look.lamp.range > 0.0F ? &work->look.lamp : NULL;
}

static strew_status count_instance(gatherer *work, size_t index) {
    strew_builder *builder = work->builder;
    strew_census *census = &builder->census;
    if (!wardrobe_of(work, index)->look.poses) {
        return strew_fail(builder->error, STREW_INVALID, "model \"%s\" has no mesh to show",
                          strew_world_model(builder->def->world, builder->batch.models[index])->name);
    }
    if (is_too_small(work, index)) {
        census->too_small++;
        return STREW_OK;
    }
    ++*(moves(work, index) ? &census->moving : &census->still);
    census->lamps += lamp_of(work, index) != NULL;
    if (census->still + census->moving > STREW_MAX_DIORAMA_INSTANCES) {
        return strew_fail(builder->error, STREW_TOO_LARGE,
                          "the region has more than %d instances; choose a smaller region, fewer layers or a thinning",
                          STREW_MAX_DIORAMA_INSTANCES);
    }
    if (census->lamps + builder->def->light_count > STREW_MAX_LIGHTS) {
        return strew_fail(
            builder->error, STREW_TOO_LARGE,
            "layer \"%s\" brings the lights past the limit of %d; choose a smaller region or fewer lights",
            strew_world_layer(builder->def->world, work->layer)->name, STREW_MAX_LIGHTS);
    }
    const strew_xyz position = position_of(work, index);
    const strew_region region = builder->made->info.region;
    const strew_vector from = {position.x - region.min_x, position.y, position.z - region.min_z};
    const strew_extent around = extent_of(work, index);
    census->extent = strew_extent_join(
        census->extent, (strew_extent){strew_vector_add(from, around.min), strew_vector_add(from, around.max)});
    census->tallest_walker = strew_high(census->tallest_walker, work->look.walk > 0.0F ? around.max.y : 0.0);
    return STREW_OK;
}

strew_status strew_take_census(strew_builder *builder) {
    builder->census = (strew_census){.extent = strew_extent_empty()};
    gatherer work = {.builder = builder};
    STREW_TRY(visit_instances(&work, count_instance, 0.0, 0.1));
    builder->made->info.too_small_layers = work.small_layers;
    builder->made->info.too_small = builder->census.too_small;
    return STREW_OK;
}

// A placement mirrors only in X. To mirror in another axis is to do that, and then to turn halfway round the third.
static strew_voxel_placement placement_of(const gatherer *work, size_t index, const strew_cast *cast) {
    const strew_diorama *made = work->builder->made;
    const strew_instances *batch = &work->builder->batch;
    const strew_vec3 scale = batch->scales[index];
    const strew_quat own = batch->rotations[index];
    const bool flips_y = scale.y < 0.0F;
    const bool flips_z = scale.z < 0.0F;
    const wide_quat half_turn = flips_y ? (flips_z ? (wide_quat){.x = 1.0F} : (wide_quat){.z = 1.0F})
                                        : (flips_z ? (wide_quat){.y = 1.0F} : (wide_quat){.w = 1.0F});
    const wide_quat turn = wide_compose((wide_quat){own.x, own.y, own.z, own.w}, half_turn);
    const strew_vector size = strew_vector_scale(strew_vector_absolute(strew_vector_of(scale)), made->info.resolution);

    strew_voxel_placement placement = strew_voxel_placement_default();
    placement.id = batch->ids[index];
    placement.model = made->frames[cast->first_frame].model;
    placement.palette = made->frames[cast->first_frame].palette;
    placement.position = strew_in_scene(made, position_of(work, index));
    placement.rotation = (strew_quat){turn.x, turn.y, turn.z, turn.w};
    placement.stretch = strew_vector_round(
        (strew_vector){size.x / cast->resolution.x, size.y / cast->resolution.y, size.z / cast->resolution.z});
    placement.mirror = (scale.x < 0.0F) != (flips_y != flips_z);
    return placement;
}

static strew_status place_instance(gatherer *work, size_t index) {
    strew_builder *builder = work->builder;
    strew_diorama *made = builder->made;
    if (is_too_small(work, index)) {
        return STREW_OK;
    }
    const uint64_t id = builder->batch.ids[index];
    const bool is_joined = strew_world_layer(made->world, work->layer)->pattern == STREW_PATTERN_ALONG;
    size_t cast = 0;
    STREW_TRY(
        strew_find_cast(builder, builder->batch.models[index], id, builder->batch.scales[index], is_joined, &cast));
    const strew_voxel_placement placement = placement_of(work, index, &made->casts[cast]);
    const strew_vec3 at = placement.position;
    const float top = (float)(extent_of(work, index).max.y * made->info.resolution);
    strew_outline_add(builder, (strew_vec3){at.x, at.y + top, at.z});

    const strew_lamp *lamp = lamp_of(work, index);
    strew_light light = {0};
    if (lamp) {
        const strew_vector point = strew_vector_of(lamp->has_position ? lamp->position : made->casts[cast].light);
        light = (strew_light){strew_vector_round(strew_vector_scale(posed(work, index, point), made->info.resolution)),
                              lamp->color, (float)((double)lamp->range * made->info.resolution)};
    }
    if (moves(work, index)) {
        strew_mover *mover = &made->movers[made->mover_count++];
        const double phase = strew_hash_unit(strew_hash(id, PHASE_PURPOSE));
        *mover = (strew_mover){.member = {.variant = (uint32_t)cast, .seconds = phase, .placement = placement},
                               .position = position_of(work, index),
                               .has_light = lamp != NULL,
                               .light = light};
        strew_set_off(builder, work->layer, index, mover);
        return STREW_OK;
    }
    work->placements[work->count++] = placement;
    if (lamp) {
        light.position = (strew_vec3){at.x + light.position.x, at.y + light.position.y, at.z + light.position.z};
        made->lights[made->still_light_count++] = light;
    }
    return STREW_OK;
}

static strew_status place_all(gatherer *work) {
    strew_builder *builder = work->builder;
    strew_diorama *made = builder->made;
    for (size_t index = 0; index < builder->def->light_count; index++) {
        const strew_fixed_light *light = &builder->def->lights[index];
        const strew_light placed = {strew_in_scene(made, light->position), light->color,
                                    (float)((double)light->range * made->info.resolution)};
        // One in a distant part of the world lights nothing here, and may be further off than a picture allows.
        if (strew_voxels_away(placed.position) - (double)placed.range < STREW_MAX_VOXEL_SCENE_SIDE) {
            made->lights[made->still_light_count++] = placed;
        }
    }
    STREW_TRY(visit_instances(work, place_instance, 0.5, 0.8));
    return strew_voxel_scene_set_static(made->scene, work->placements, work->count, builder->error);
}

strew_status strew_place_instances(strew_builder *builder) {
    strew_diorama *made = builder->made;
    const strew_census *census = &builder->census;
    gatherer work = {.builder = builder};
    work.placements = strew_allocate(&made->allocator, census->still, sizeof *work.placements);
    made->movers = strew_allocate(&made->allocator, census->moving, sizeof *made->movers);
    made->lights = strew_allocate(&made->allocator, census->lamps + builder->def->light_count, sizeof *made->lights);
    const strew_status status =
        work.placements && made->movers && made->lights ? place_all(&work) : strew_out_of_memory(builder->error);
    strew_release(&made->allocator, work.placements);
    return status;
}
