// Painting: a layer or a profile offers instances under the brush, and those stay that find room among the group's.
#include "scene/paint.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/trig.h"
#include "world/edit.h"
#include "world/profile.h"

// A profile is applied to square cells that are fixed to the world, each with at least this many candidates.
#define CELL_CANDIDATES 256.0
#define LONGEST_CELL_SIDE ((int64_t)131072 * STREW_TICKS_PER_METRE)

static strew_status add_place(const strew_part *part, strew_places *places, size_t place, strew_error *error) {
    uint32_t *each = strew_grow(&part->set->allocator, places->each, places->count, &places->capacity,
                                places->count + 1, sizeof *each);
    if (!each) {
        return strew_out_of_memory(error);
    }
    places->each = each;
    each[places->count++] = (uint32_t)place;
    return STREW_OK;
}

strew_status strew_part_sweep(const strew_part *part, const strew_swath *swath, strew_places *places,
                              strew_error *error) {
    const strew_rect box = strew_swath_box(swath);
    const size_t count = part->set->count;
    for (size_t run = 0; run < strew_runs_of(count); run++) {
        if (!strew_swath_may_reach(swath, strew_rect_intersect(box, part->index.extents[run]))) {
            continue;
        }
        for (size_t at = run * STREW_BOX_RUN; at < count && at < (run + 1) * STREW_BOX_RUN; at++) {
            const strew_point point = strew_part_point(part, at);
            if (strew_rect_holds(box, point) && strew_swath_takes(swath, part->index.ids[at]) &&
                strew_swath_holds(swath, point)) {
                STREW_TRY(add_place(part, places, at, error));
            }
        }
    }
    return STREW_OK;
}

typedef struct painter {
    strew_delivery *delivery;
    const strew_allocator *allocator;
    const strew_brush *brush;
    strew_error *error;
    strew_swath swath;
    strew_newcomer *offers;
    size_t offer_count, offer_capacity;

    // For a profile.
    strew_profile profile;
    int64_t cell_side;
    strew_candidates candidates; // of one cell

    // What keeps instances apart.
    const strew_choice *choices;
    size_t choice_count;
    double spacing;
    strew_places *neighbours; // for each part
    strew_discs taken;
    strew_id_index ids;
} painter;

// ---- Offers

static strew_status offer(painter *work, strew_newcomer newcomer) {
    STREW_TRY(strew_check_count("instances under the brush", work->offer_count + 1, STREW_MAX_EDITS, work->error));
    strew_newcomer *offers = strew_grow(work->allocator, work->offers, work->offer_count, &work->offer_capacity,
                                        work->offer_count + 1, sizeof *offers);
    if (!offers) {
        return strew_out_of_memory(work->error);
    }
    work->offers = offers;
    offers[work->offer_count++] = newcomer;
    return STREW_OK;
}

static strew_status offer_layer(painter *work) {
    const strew_world *world = work->delivery->def->world;
    const strew_layer *layer = strew_layer_at(world, work->delivery->def->layer);
    work->choices = layer->def.choices;
    work->choice_count = layer->pattern.rooms.most > 0.0F ? layer->def.choice_count : 0;
    work->spacing = (double)layer->def.spacing;
    strew_sweepings found = {0};
    strew_status status = strew_brush_offers(world, layer, work->brush, &found, work->error);
    for (size_t index = 0; index < found.count && status == STREW_OK; index++) {
        const strew_posed *posed = &found.each[index].posed;
        const strew_xyz at = {strew_metres(posed->at.x), (double)posed->height, strew_metres(posed->at.z)};
        status = offer(work, (strew_newcomer){
                                 found.each[index].id, {at, posed->rotation, posed->scale}, posed->model, posed->rank});
    }
    strew_release(&world->allocator, found.each);
    return status;
}

static strew_region region_of(strew_rect rect) {
    return (strew_region){strew_metres(rect.min_x), strew_metres(rect.min_z), strew_metres(rect.max_x),
                          strew_metres(rect.max_z)};
}

static strew_status offer_cell(painter *work, strew_rect cell) {
    strew_stroke stroke = work->delivery->def->stroke;
    stroke.area = region_of(cell);
    stroke.seed = strew_hash(strew_hash(work->swath.key, (uint64_t)cell.min_x), (uint64_t)cell.min_z);
    STREW_TRY(strew_profile_apply(&work->profile, &stroke, &work->candidates, work->error));
    for (size_t index = 0; index < work->candidates.count; index++) {
        const strew_candidate *candidate = &work->candidates.items[index];
        if (candidate->valid && strew_swath_takes(&work->swath, candidate->id) &&
            strew_swath_holds(&work->swath, strew_nearest_point(candidate->position.x, candidate->position.z))) {
            STREW_TRY(offer(work, strew_newcomer_of(&work->profile, candidate)));
        }
    }
    return STREW_OK;
}

// Quarters the world down to the cells that the path comes near.
static strew_status offer_cells(painter *work) {
    enum { MOST_WAITING = 3 * 64 };
    strew_rect waiting[MOST_WAITING] = {strew_rect_of(strew_region_default())};
    const strew_rect box = strew_swath_box(&work->swath);
    for (size_t count = 1; count > 0;) {
        const strew_rect square = waiting[--count];
        const int64_t half = (square.max_x - square.min_x) / 2;
        if (!strew_swath_may_reach(&work->swath, strew_rect_intersect(box, square))) {
            continue;
        }
        if (half < work->cell_side) {
            STREW_TRY(offer_cell(work, square));
            continue;
        }
        for (int64_t quarter = 0; quarter < 4; quarter++) {
            const strew_point corner = {square.min_x + quarter % 2 * half, square.min_z + quarter / 2 * half};
            waiting[count++] = (strew_rect){corner.x, corner.z, corner.x + half, corner.z + half};
        }
    }
    return STREW_OK;
}

// A profile that has a count has the density which that gives in its stroke's area.
static strew_status offer_profile(painter *work) {
    const strew_region area = work->delivery->def->stroke.area;
    strew_profile *profile = &work->profile;
    *profile = *work->delivery->def->profile;
    STREW_TRY(strew_profile_check(profile, profile->count ? area : (strew_region){0}, &(size_t){0}, work->error));
    if (profile->count) {
        const double square_metres = (area.max_x - area.min_x) * (area.max_z - area.min_z);
        if (square_metres == 0.0) {
            return strew_fail(work->error, STREW_INVALID,
                              "a brush needs the profile's density, or an area for its count");
        }
        profile->density = (double)profile->count / square_metres;
        profile->count = 0;
    }
    if (work->brush->only_spacing) {
        profile->rules = strew_profile_default().rules;
        profile->rule_count = strew_profile_default().rule_count;
        profile->slope.on = profile->height.on = profile->collision.on = false;
    }
    work->choices = profile->entries;
    work->choice_count = profile->spacing.on ? profile->entry_count : 0;
    work->spacing = (double)profile->spacing.distance;

    work->cell_side = 1;
    while (work->cell_side < LONGEST_CELL_SIDE &&
           strew_metres(work->cell_side) * strew_metres(work->cell_side) * profile->density < CELL_CANDIDATES) {
        work->cell_side *= 2;
    }
    const double reach = work->swath.radius + strew_metres(work->cell_side);
    const double most = profile->density * reach * (STREW_PI * reach + 2 * strew_swath_length(&work->swath));
    if (most > STREW_MAX_PROFILE_CANDIDATES) {
        return strew_fail(work->error, STREW_TOO_LARGE, "%.0f candidates under the brush are past the limit of %d",
                          most, STREW_MAX_PROFILE_CANDIDATES);
    }
    work->candidates.capacity =
        strew_profile_count(profile, region_of((strew_rect){0, 0, work->cell_side, work->cell_side}));
    work->candidates.items = strew_allocate(work->allocator, work->candidates.capacity, sizeof(strew_candidate));
    return work->candidates.items ? offer_cells(work) : strew_out_of_memory(work->error);
}

// ---- Room

// `choice_count` is 0 where nothing keeps instances apart.
static double room_of(const painter *work, uint32_t model, double size) {
    return work->choice_count ? work->spacing / 2 + strew_model_radius(work->choices, work->choice_count, model) * size
                              : 0.0;
}

static strew_disc disc_of_offer(const painter *work, const strew_newcomer *newcomer) {
    const strew_transform *transform = &newcomer->transform;
    return (strew_disc){transform->position.x, transform->position.z,
                        room_of(work, newcomer->model, (double)strew_size_in_plan(transform->scale))};
}

static double square_of_axis(const float *axis) {
    return (double)axis[0] * (double)axis[0] + (double)axis[1] * (double)axis[1] + (double)axis[2] * (double)axis[2];
}

// The definition's number for a part's model, or one that no choice has.
static uint32_t number_of(const painter *work, const strew_part *part) {
    for (size_t index = 0; index < work->choice_count; index++) {
        if (strcmp(strew_delivery_model_name(work->delivery, work->choices[index].model), part->model->name) == 0) {
            return work->choices[index].model;
        }
    }
    return STREW_MAX_MODELS;
}

static void take_room(painter *work, const strew_part *part, const strew_places *places) {
    const uint32_t model = number_of(work, part);
    for (size_t at = 0; at < places->count; at++) {
        const float *transform = part->set->store.instances[places->each[at]].transform;
        const double x = square_of_axis(transform), z = square_of_axis(transform + 8);
        const strew_point point = strew_part_point(part, places->each[at]);
        strew_discs_add(&work->taken, (strew_disc){strew_metres(point.x), strew_metres(point.z),
                                                   room_of(work, model, sqrt(x > z ? x : z))});
        (void)strew_id_index_add(&work->ids, part->index.ids[places->each[at]]);
    }
}

// An id goes with a place, so an offer that the group already has is among the neighbours.
static strew_status find_neighbours(painter *work) {
    const strew_planting *planting = work->delivery->joins;
    double widest = 0.0;
    for (size_t index = 0; index < work->offer_count; index++) {
        const double radius = disc_of_offer(work, &work->offers[index]).radius;
        widest = radius > widest ? radius : widest;
    }
    size_t count = work->offer_count;
    for (size_t index = 0; index < planting->part_count; index++) {
        const strew_part *part = &planting->parts[index];
        strew_swath around = work->swath;
        around.share = 1.0F;
        around.radius +=
            1.0 + widest + room_of(work, number_of(work, part), (double)part->largest_scale); // 1 m for rounding
        STREW_TRY(strew_part_sweep(part, &around, &work->neighbours[index], work->error));
        count += work->neighbours[index].count;
    }
    STREW_TRY(strew_check_count("instances around the brush", count, STREW_MAX_PROFILE_CANDIDATES, work->error));
    STREW_TRY(strew_discs_start(&work->taken, (uint32_t)count, work->allocator, work->error));
    if (!strew_id_index_start(&work->ids, count, work->allocator)) {
        return strew_out_of_memory(work->error);
    }
    for (size_t index = 0; index < planting->part_count; index++) {
        take_room(work, &planting->parts[index], &work->neighbours[index]);
    }
    return STREW_OK;
}

static strew_status paint(painter *work) {
    STREW_TRY(work->delivery->def->profile ? offer_profile(work) : offer_layer(work));
    STREW_TRY(find_neighbours(work));
    size_t count = 0;
    for (size_t index = 0; index < work->offer_count; index++) {
        const strew_disc disc = disc_of_offer(work, &work->offers[index]);
        if (work->choice_count && strew_discs_overlap(&work->taken, disc)) {
            continue;
        }
        if (strew_id_index_add(&work->ids, work->offers[index].id)) {
            strew_discs_add(&work->taken, disc);
            work->offers[count++] = work->offers[index];
        }
    }
    return strew_deliver_list(work->delivery, work->offers, count, work->error);
}

strew_status strew_deliver_paint(strew_delivery *delivery, const strew_brush *brush, strew_error *error) {
    const strew_allocator *allocator = &delivery->scene->allocator;
    const size_t part_count = delivery->joins->part_count;
    painter work = {.delivery = delivery,
                    .allocator = allocator,
                    .brush = brush,
                    .error = error,
                    .swath = strew_brush_swath(brush, delivery->def->stroke.seed),
                    .neighbours = strew_allocate(allocator, part_count, sizeof(strew_places))};
    if (!work.neighbours) {
        return strew_out_of_memory(error);
    }
    memset(work.neighbours, 0, part_count * sizeof *work.neighbours);
    const strew_status status = paint(&work);
    for (size_t index = 0; index < part_count; index++) {
        strew_release(allocator, work.neighbours[index].each);
    }
    strew_id_index_release(&work.ids, allocator);
    strew_discs_release(&work.taken, allocator);
    strew_release(allocator, work.neighbours);
    strew_release(allocator, work.candidates.items);
    strew_release(allocator, work.offers);
    return status;
}
