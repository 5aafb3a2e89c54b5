// Brushes. What one adds is a swath of a twin of the layer: the same rules, models and poses, on a pattern of its own.
// That pattern is fixed to the world, and spacing is settled along the path, so a longer path only adds more.
#include "world/brush.h"

#include "base/check.h"
#include "base/sort.h"
#include "place/discs.h"
#include "world/edit.h"
#include "world/edit_plan.h"
#include "world/overlay.h"
#include "world/workspace.h"

#include <stddef.h>

// Where a brush's disc would get fewer candidates than this, the first gets just one, in its middle.
#define FEWEST_UNDER_A_DISC 2.0

enum { MOST_SPOTS_TRIED = 64 };

strew_brush strew_brush_default(void) {
    return (strew_brush){.radius = 5.0, .strength = 1.0F};
}

typedef struct stroke {
    strew_overlay *overlay;
    const strew_world *world;
    const strew_layer *layer;
    const strew_brush *brush;
    strew_error *error;
    strew_swath swath;
    strew_sweepings found;
    strew_edit *edits; // with room for one for each that is found
    size_t edit_count;

    // For adding.
    strew_layer twin;
    strew_sweepings neighbours;
    strew_discs taken;
} stroke;

static strew_status make_room_for_edits(stroke *work) {
    work->edits = strew_allocate(&work->world->allocator, work->found.count, sizeof *work->edits);
    return work->edits ? STREW_OK : strew_out_of_memory(work->error);
}

static strew_status erase(stroke *work) {
    STREW_TRY(strew_sweep(work->world, work->layer, &work->swath, &work->found, work->error));
    STREW_TRY(make_room_for_edits(work));
    for (; work->edit_count < work->found.count; work->edit_count++) {
        work->edits[work->edit_count] =
            (strew_edit){.id = work->found.each[work->edit_count].id, .kinds = STREW_EDIT_REMOVE};
    }
    return STREW_OK;
}

// ---- The twin

// Children have as many as their parents give them. 0 where there is no telling.
static double density_of(const strew_world *world, const strew_layer *layer) {
    double each = 1.0;
    for (const strew_layer *parent; (parent = strew_parent_layer(world, layer)); layer = parent) {
        each *= (layer->pattern.children.fewest + layer->pattern.children.most) / 2.0;
    }
    const double density = each * layer->pattern.density;
    return density < STREW_MAX_DENSITY ? density : STREW_MAX_DENSITY;
}

static void drop_rules(strew_layer *twin) {
    const strew_habitat anywhere = strew_habitat_default();
    strew_surroundings *around = &twin->surroundings;
    twin->plan.rules = strew_rules_make(&anywhere, twin->plan.rules.world_seed);
    around->inside.count = around->avoid.count = around->nearby.count = 0;
    around->water.matters = around->has_niches = around->minds_ledges = false;
    around->obstacles = NULL;
    twin->needs += twin->need_count - 1;
    twin->need_count = 1;
}

// It borrows all that the layer has. A pattern that is even, such as a grid, gets Halton's.
static strew_status make_twin(stroke *work) {
    const strew_pattern_plan *pattern = &work->layer->pattern;
    strew_layer *twin = &work->twin;
    *twin = *work->layer;
    twin->edits = NULL;
    twin->plan.key = strew_mix(work->swath.key);
    twin->plan.surroundings = &twin->surroundings;
    twin->plan.seeds_bring_surface = false;
    if (work->brush->only_spacing) {
        drop_rules(twin);
    }
    const double density = density_of(work->world, work->layer);
    if (pattern->is_spaced && twin->surroundings.has_niches == work->layer->surroundings.has_niches) {
        twin->pattern.spaced.key = twin->plan.key;
    } else if (pattern->kind == STREW_PATTERN_HALTON || pattern->kind == STREW_PATTERN_GRID) {
        const double at_least = density > STREW_MIN_DENSITY ? density : STREW_MIN_DENSITY;
        twin->pattern =
            (strew_pattern_plan){.kind = STREW_PATTERN_HALTON, .halton = strew_halton_make(at_least, twin->plan.key)};
    } else {
        twin->pattern = (strew_pattern_plan){.kind = STREW_PATTERN_RANDOM, .random = strew_random_make(density)};
    }
    twin->pattern.density = density;
    return strew_layer_choose_tiles(work->world, twin, work->error);
}

// ---- Candidates

// Puts one candidate at the path's start, in place of those that the first disc has.
static strew_status sow_at_start(stroke *work) {
    const strew_world *world = work->world;
    strew_sweepings *found = &work->found;
    size_t count = 0;
    for (size_t index = 0; index < found->count; index++) {
        found->each[count] = found->each[index];
        count += found->each[index].leg > 0;
    }
    found->count = count;
    strew_swept *each = strew_grow(&world->allocator, found->each, count, &found->capacity, count + 1, sizeof *each);
    found->each = each ? each : found->each;
    strew_workspace workspace;
    void *memory = each ? strew_workspace_allocate(world, &work->twin, 1, &workspace) : NULL;
    if (!memory) {
        return strew_out_of_memory(work->error);
    }
    const strew_point at = strew_nearest_point(work->brush->path->x, work->brush->path->z);
    const uint64_t id = strew_hash(strew_hash(work->twin.plan.key, (uint64_t)at.x), (uint64_t)at.z);
    if (strew_swath_takes(&work->swath, id) && strew_rect_holds(strew_rect_of(world->info.region), at)) {
        strew_workspace_enter(&workspace, strew_rect_at(at), at);
        strew_sow_seed(world->kernels, &workspace.sieve,
                       &(strew_seed){.at = at, .id = id, .rejected = STREW_REASON_COUNT});
        world->kernels->sift(&workspace.sieve);
    }
    if (workspace.sieve.kept.count > 0) {
        strew_block_pad(workspace.sieve.kept, strew_kept_columns(&work->twin.plan, false));
        each[found->count++] = (strew_swept){id, 0, strew_pose_one(world, &work->twin, &workspace.sieve.kept, 0)};
    }
    strew_release(&world->allocator, memory);
    return STREW_OK;
}

// In the order of the legs that reach them, and within a leg in that of their ids, which is random.
static strew_status find_candidates(stroke *work) {
    const strew_allocator *allocator = &work->world->allocator;
    strew_sweepings *found = &work->found;
    STREW_TRY(make_twin(work));
    STREW_TRY(strew_sweep(work->world, &work->twin, &work->swath, found, work->error));
    if (STREW_PI * work->brush->radius * work->brush->radius * work->twin.pattern.density < FEWEST_UNDER_A_DISC) {
        STREW_TRY(sow_at_start(work));
    }
    return strew_sort(allocator, found->each, found->count, sizeof(strew_swept), offsetof(strew_swept, id)) &&
                   strew_sort(allocator, found->each, found->count, sizeof(strew_swept), offsetof(strew_swept, leg))
               ? STREW_OK
               : strew_out_of_memory(work->error);
}

// ---- Spacing

double strew_model_radius(const strew_choice *choices, size_t count, uint32_t model) {
    float radius = 0.0F;
    for (const strew_choice *choice = choices; choice < choices + count; choice++) {
        radius = (choice->model == model || model == UINT32_MAX) && choice->radius > radius ? choice->radius : radius;
    }
    return (double)radius;
}

static strew_disc disc_of(const strew_layer_def *def, const strew_posed *posed) {
    return (strew_disc){strew_metres(posed->at.x), strew_metres(posed->at.z),
                        strew_model_radius(def->choices, def->choice_count, posed->model) *
                                (double)strew_size_in_plan(posed->scale) +
                            (double)def->spacing / 2};
}

static strew_status take_neighbours(stroke *work) {
    const strew_layer *layer = work->layer;
    double widest = 0.0;
    for (size_t index = 0; index < work->found.count; index++) {
        const double radius = disc_of(&layer->def, &work->found.each[index].posed).radius;
        widest = radius > widest ? radius : widest;
    }
    const double edited = layer->edits ? strew_model_radius(layer->def.choices, layer->def.choice_count, UINT32_MAX) *
                                             (double)layer->edits->largest_size
                                       : 0.0;
    strew_swath around = work->swath;
    around.radius +=
        widest + (double)layer->pattern.rooms.most + (edited < STREW_MAX_SPACING ? edited : STREW_MAX_SPACING);
    around.share = 1.0F;
    STREW_TRY(strew_sweep(work->world, layer, &around, &work->neighbours, work->error));
    STREW_TRY(strew_discs_start(&work->taken, (uint32_t)(work->neighbours.count + work->found.count),
                                &work->world->allocator, work->error));
    for (size_t index = 0; index < work->neighbours.count; index++) {
        strew_discs_add(&work->taken, disc_of(&layer->def, &work->neighbours.each[index].posed));
    }
    return STREW_OK;
}

static bool claim_room(stroke *work, const strew_posed *posed) {
    const strew_disc disc = disc_of(&work->layer->def, posed);
    if (strew_discs_overlap(&work->taken, disc)) {
        return false;
    }
    strew_discs_add(&work->taken, disc);
    return true;
}

// ---- Adding

// The one rule that the surface pattern keeps for itself, and that a brush can follow.
static bool suits_faces(const stroke *work, strew_point at) {
    const strew_layer_def *def = &work->layer->def;
    strew_seed footing;
    if (def->pattern != STREW_PATTERN_SURFACE || work->brush->only_spacing ||
        !strew_find_footing(work->world, work->layer, at, &footing)) {
        return true;
    }
    const double degrees = strew_acos(footing.normal.y < 1.0F ? (double)footing.normal.y : 1.0) * 180.0 / STREW_PI;
    return degrees >= (double)def->faces.slope_degrees.min && degrees <= (double)def->faces.slope_degrees.max;
}

static void note_any_spot(void *context, strew_rect spot) {
    (void)spot;
    *(bool *)context = true;
}

// Patterns whose ids do not tell have so few that a clash is past all likelihood.
static bool is_id_taken(const stroke *work, uint64_t id) {
    const strew_edit_plan *plan = work->layer->edits;
    bool is_taken =
        strew_overlay_find(work->overlay, id) || (plan && strew_id_number(&plan->ids, id) != STREW_NO_NUMBER);
    if (strew_spots_to_try(work->world, work->layer) <= MOST_SPOTS_TRIED) {
        strew_visit_spots(work->world, work->layer, id, note_any_spot, &is_taken);
    }
    return is_taken;
}

static strew_status find_offers(stroke *work) {
    if (work->layer->pattern.kind == STREW_PATTERN_ALONG) {
        return strew_fail(work->error, STREW_INVALID,
                          "layer '%s' is in rows along a curve, so a brush cannot add to it", work->layer->def.name);
    }
    STREW_TRY(find_candidates(work));
    size_t count = 0;
    for (size_t index = 0; index < work->found.count; index++) {
        work->found.each[count] = work->found.each[index];
        count += suits_faces(work, work->found.each[index].posed.at);
    }
    work->found.count = count;
    return STREW_OK;
}

strew_status strew_brush_offers(const strew_world *world, const strew_layer *layer, const strew_brush *brush,
                                strew_sweepings *found, strew_error *error) {
    stroke work = {.world = world,
                   .layer = layer,
                   .brush = brush,
                   .error = error,
                   .swath = strew_brush_swath(brush, layer->plan.key)};
    const strew_status status = find_offers(&work);
    *found = work.found;
    return status;
}

static strew_status add(stroke *work) {
    const bool keeps_apart = work->layer->pattern.rooms.most > 0.0F;
    STREW_TRY(find_offers(work));
    STREW_TRY(keeps_apart ? take_neighbours(work) : STREW_OK);
    STREW_TRY(make_room_for_edits(work));
    for (size_t index = 0; index < work->found.count; index++) {
        const uint64_t id = work->found.each[index].id;
        const strew_posed *posed = &work->found.each[index].posed;
        if ((!keeps_apart || claim_room(work, posed)) && !is_id_taken(work, id)) {
            work->edits[work->edit_count++] =
                (strew_edit){.id = id,
                             .kinds = STREW_EDIT_ADD,
                             .position = {strew_metres(posed->at.x), 0.0, strew_metres(posed->at.z)},
                             .rotation = posed->rotation,
                             .scale = posed->scale,
                             .model = posed->model};
        }
    }
    return STREW_OK;
}

// ---- Either

typedef strew_status tool(stroke *work);

strew_status strew_brush_check(const strew_brush *brush, strew_error *error) {
    if (brush->point_count == 0) {
        return strew_fail(error, STREW_INVALID, "a brush's path needs a point");
    }
    STREW_TRY(strew_check_count("points in a brush's path", brush->point_count, STREW_MAX_CURVE_POINTS, error));
    for (const strew_xz *point = brush->path; point < brush->path + brush->point_count; point++) {
        if (!strew_in_world(point->x, point->z)) {
            return strew_fail(error, STREW_INVALID, "(%g, %g) is not within %.0f m of the origin", point->x, point->z,
                              STREW_WORLD_LIMIT);
        }
    }
    if (!(brush->radius > 0.0 && brush->radius <= STREW_MAX_REACH)) {
        return strew_fail(error, STREW_INVALID, "the brush's radius is %g, but must be above 0 and up to %g",
                          brush->radius, STREW_MAX_REACH);
    }
    return strew_check_number("the brush's strength", brush->strength, 0.0, 1.0, error);
}

static strew_status draw(stroke *work, uint32_t layer, tool *use) {
    const strew_brush *brush = work->brush;
    STREW_TRY(strew_layer_index_check(work->world, layer, work->error));
    STREW_TRY(strew_brush_check(brush, work->error));
    work->layer = strew_layer_at(work->world, layer);
    work->swath = strew_brush_swath(brush, work->layer->plan.key);
    STREW_TRY(use(work));
    return strew_overlay_apply(work->overlay, work->edits, work->edit_count, work->error);
}

static strew_status draw_and_release(stroke work, uint32_t layer, tool *use, size_t *count) {
    const strew_allocator *allocator = &work.world->allocator;
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = draw(&work, layer, use);
    strew_float_mode_leave(host);
    strew_discs_release(&work.taken, allocator);
    strew_release(allocator, work.neighbours.each);
    strew_release(allocator, work.edits);
    strew_release(allocator, work.found.each);
    *count = status == STREW_OK ? work.edit_count : 0;
    return status;
}

strew_status strew_overlay_erase(strew_overlay *overlay, const strew_world *world, uint32_t layer,
                                 const strew_brush *brush, size_t *count, strew_error *error) {
    return draw_and_release((stroke){.overlay = overlay, .world = world, .brush = brush, .error = error}, layer, erase,
                            count);
}

strew_status strew_overlay_paint(strew_overlay *overlay, const strew_world *world, uint32_t layer,
                                 const strew_brush *brush, size_t *count, strew_error *error) {
    return draw_and_release((stroke){.overlay = overlay, .world = world, .brush = brush, .error = error}, layer, add,
                            count);
}
