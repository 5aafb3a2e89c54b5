// Every candidate's fate is settled when the pattern is made, and kept as two bits. Its place is worked out again
// whenever it is sown.
#include "place/pattern_surface.h"

#include "base/bits.h"
#include "base/check.h"
#include "base/memory.h"
#include "base/trig.h"
#include "place/pattern_surface_spacing.h"

enum {
    LEVELS = 38,      // of squares, from one tick to more than the world
    LIGHT_LOAD = 1024 // candidates in a square that is not worth quartering
};

// A face that is meant to be just at the end of a range of slopes counts as in it.
#define COSINE_SLACK 1e-6

// One bit for each of a patch's points. Those that are candidates and have neither bit lost to the spacing.
typedef struct fates {
    uint32_t kept, cramped;
} fates;

typedef struct load {
    double kept, all;
} load;

struct strew_surface_pattern {
    strew_allocator allocator;
    strew_face_list faces;
    double limit;     // the candidates are those with a priority below this
    uint32_t *starts; // where each face's fates start. They go by their patches' numbers
    fates *fates;
    strew_bvh tree;    // of the faces
    load most[LEVELS]; // in any one square of a lattice whose side is 2^level ticks
};

static fates *fates_of(const strew_surface_pattern *pattern, uint32_t face, uint32_t patch) {
    return &pattern->fates[pattern->starts[face] + patch - 1];
}

static void choose_faces(strew_face_list *list, strew_range slope_degrees) {
    const double most = strew_turn_of((double)slope_degrees.min).cosine + COSINE_SLACK;
    const double least = strew_turn_of((double)slope_degrees.max).cosine - COSINE_SLACK;
    for (uint32_t triangle = 0; triangle < list->triangles->count; triangle++) {
        const strew_facet facet = strew_triangle_facet(list->triangles, triangle);
        const strew_vector facing = strew_facet_facing(&facet);
        const double twice_area = sqrt(strew_vector_square(facing));
        if (twice_area > 0.0 && facing.y >= least * twice_area && facing.y <= most * twice_area &&
            strew_triangle_takes(list->triangles, triangle)) {
            list->numbers[list->count++] = triangle;
            list->area += twice_area / 2;
        }
    }
}

// Drops the faces that have no candidate, which on a fine mesh may be nearly all. Leaves in `places` where each went.
static void keep_sown_faces(strew_surface_pattern *pattern, uint32_t *places) {
    strew_face_list *faces = &pattern->faces;
    strew_patch_walk walk;
    strew_patch_walk_begin(&walk, faces, faces->rect, pattern->limit);
    uint32_t count = 0;
    for (uint32_t face = 0; face < faces->count; face++) {
        places[face] = count;
        strew_patch_walk_enter(&walk, faces->numbers[face]);
        if (strew_patch_walk_next(&walk) && strew_points_below(&walk, pattern->limit) > 0) {
            faces->numbers[count++] = faces->numbers[face];
        }
    }
    faces->count = count;
}

static bool make_room_for_fates(strew_surface_pattern *pattern) {
    const strew_face_list *faces = &pattern->faces;
    pattern->starts = strew_allocate(&pattern->allocator, faces->count, sizeof *pattern->starts);
    if (!pattern->starts) {
        return false;
    }
    strew_patch_walk walk;
    strew_patch_walk_begin(&walk, faces, faces->rect, pattern->limit);
    uint32_t count = 0;
    for (uint32_t face = 0; face < faces->count; face++) {
        pattern->starts[face] = count;
        strew_patch_walk_enter(&walk, faces->numbers[face]);
        count += strew_patch_walk_span(&walk) - 1;
    }
    pattern->fates = strew_allocate(&pattern->allocator, count, sizeof *pattern->fates);
    return pattern->fates != NULL;
}

static void mark_headroom(strew_surface_pattern *pattern, const strew_headroom *headroom, bool is_spaced) {
    const strew_face_list *faces = &pattern->faces;
    strew_patch_walk walk;
    strew_patch_walk_begin(&walk, faces, faces->rect, pattern->limit);
    for (uint32_t face = 0; face < faces->count; face++) {
        for (strew_patch_walk_enter(&walk, faces->numbers[face]); strew_patch_walk_next(&walk);) {
            const uint32_t count = strew_points_below(&walk, pattern->limit);
            uint32_t cramped = 0;
            for (uint32_t point = 0; headroom->metres > 0.0 && point < count; point++) {
                cramped |= (uint32_t)!strew_has_headroom(headroom, &walk, point) << point;
            }
            const uint32_t all = (uint32_t)((UINT64_C(1) << count) - 1);
            *fates_of(pattern, face, walk.patch.number) = (fates){is_spaced ? 0 : all & ~cramped, cramped};
        }
    }
}

static strew_status mark_fates(strew_surface_pattern *pattern, const strew_headroom *headroom,
                               const strew_outcome *spaced, strew_error *error) {
    uint32_t *places = strew_allocate(&pattern->allocator, pattern->faces.count, sizeof *places);
    if (!places) {
        return strew_out_of_memory(error);
    }
    keep_sown_faces(pattern, places);
    const bool has_memory = make_room_for_fates(pattern);
    if (has_memory) {
        mark_headroom(pattern, headroom, spaced != NULL);
        for (size_t index = 0; spaced && index < spaced->count; index++) {
            const strew_winner winner = spaced->winners[index];
            fates_of(pattern, places[winner.face], winner.point / STREW_PATCH_POINTS)->kept |=
                UINT32_C(1) << winner.point % STREW_PATCH_POINTS;
        }
    }
    strew_release(&pattern->allocator, places);
    return has_memory ? STREW_OK : strew_out_of_memory(error);
}

static strew_status settle(strew_surface_pattern *pattern, const strew_headroom *headroom, strew_rooms rooms,
                           double *density, strew_error *error) {
    if (rooms.most == 0.0F) {
        pattern->limit = *density;
        STREW_TRY(strew_check_candidates(&pattern->faces, pattern->limit, error));
        return mark_fates(pattern, headroom, NULL, error);
    }
    strew_outcome outcome;
    strew_status status =
        strew_space_out(&pattern->faces, headroom, rooms, *density, &pattern->allocator, &outcome, error);
    if (status == STREW_OK) {
        pattern->limit = outcome.limit;
        *density = outcome.density;
        status = mark_fates(pattern, headroom, &outcome, error);
    }
    strew_release(&pattern->allocator, outcome.winners);
    return status;
}

static strew_extent extent_of(const void *context, uint32_t face) {
    const strew_face_list *faces = context;
    const strew_facet facet = strew_triangle_facet(faces->triangles, faces->numbers[face]);
    return strew_facet_extent(&facet);
}

// Visits the patches, of every face, that may have a seed in a window.
typedef struct window_walk {
    strew_bvh_walk faces;
    uint32_t face;
    strew_patch_walk patches;
} window_walk;

static void begin_window(window_walk *walk, const strew_surface_pattern *pattern, strew_rect window) {
    strew_patch_walk_begin(&walk->patches, &pattern->faces, window, pattern->limit);
    walk->faces = (strew_bvh_walk){.tree = &pattern->tree, .within = walk->patches.window};
    walk->face = 0;
}

static const fates *next_patch(window_walk *walk, const strew_surface_pattern *pattern) {
    while (!strew_patch_walk_next(&walk->patches)) {
        if (!strew_bvh_next(&walk->faces, &walk->face)) {
            return NULL;
        }
        strew_patch_walk_enter(&walk->patches, pattern->faces.numbers[walk->face]);
    }
    return fates_of(pattern, walk->face, walk->patches.patch.number);
}

// Counts whole patches, so it errs high.
static load load_on(const strew_surface_pattern *pattern, strew_rect window) {
    load sum = {0};
    window_walk walk;
    begin_window(&walk, pattern, window);
    for (const fates *patch; (patch = next_patch(&walk, pattern));) {
        sum.kept += strew_bit_count(patch->kept);
        sum.all += strew_points_below(&walk.patches, pattern->limit);
    }
    return sum;
}

static uint32_t level_for(int64_t side) {
    uint32_t level = 0;
    while (level + 1 < LEVELS && INT64_C(1) << level < side) {
        level++;
    }
    return level;
}

// Quarters the ground's square, and those quarters, while they are heavy and larger than the patches.
static void measure_loads(strew_surface_pattern *pattern) {
    struct square {
        strew_point corner;
        uint32_t level;
    } waiting[3 * LEVELS + 1];
    const strew_rect rect = pattern->faces.rect;
    const uint32_t top = level_for(strew_greater(rect.max_x - rect.min_x, rect.max_z - rect.min_z));
    waiting[0] = (struct square){{rect.min_x, rect.min_z}, top};
    for (size_t count = 1; count > 0;) {
        const struct square next = waiting[--count];
        const int64_t side = INT64_C(1) << next.level;
        const strew_point at = next.corner;
        const load found = load_on(pattern, (strew_rect){at.x, at.z, at.x + side, at.z + side});
        const bool is_last = next.level == 0 || found.all <= LIGHT_LOAD ||
                             strew_metres(side) * strew_metres(side) * pattern->limit <= LIGHT_LOAD;
        for (uint32_t level = is_last ? 0 : next.level; level < LEVELS; level++) {
            load *most = &pattern->most[level];
            *most = (load){found.kept > most->kept ? found.kept : most->kept,
                           found.all > most->all ? found.all : most->all};
        }
        for (int64_t quarter = 0; !is_last && quarter < 4; quarter++) {
            waiting[count++] =
                (struct square){{at.x + quarter % 2 * side / 2, at.z + quarter / 2 * side / 2}, next.level - 1};
        }
    }
}

static strew_status fill(strew_surface_pattern *pattern, strew_faces faces, strew_rooms rooms, double *density,
                         strew_error *error) {
    const strew_allocator *allocator = &pattern->allocator;
    strew_face_list *list = &pattern->faces;
    list->numbers = strew_allocate(allocator, list->triangles->count, sizeof *list->numbers);
    if (!list->numbers) {
        return strew_out_of_memory(error);
    }
    choose_faces(list, faces.slope_degrees);
    if (list->count == 0) {
        return STREW_OK;
    }

    strew_headroom headroom;
    strew_status status = strew_headroom_make(list->triangles, faces.headroom, allocator, &headroom, error);
    if (status == STREW_OK) {
        status = settle(pattern, &headroom, rooms, density, error);
    }
    strew_bvh_release(&headroom.tree, allocator);
    STREW_TRY(status);
    STREW_TRY(strew_bvh_build(&pattern->tree, list->count, extent_of, list, allocator, error));
    measure_loads(pattern);
    return STREW_OK;
}

strew_status strew_surface_pattern_create(const strew_ground *ground, const strew_plan *plan, strew_faces faces,
                                          strew_rooms rooms, double *density, const strew_allocator *allocator,
                                          strew_surface_pattern **pattern, strew_error *error) {
    *pattern = strew_allocate(allocator, 1, sizeof **pattern);
    if (!*pattern) {
        return strew_out_of_memory(error);
    }
    **pattern = (strew_surface_pattern){.allocator = strew_allocator_or_default(allocator),
                                        .faces = {.triangles = strew_ground_triangles(ground),
                                                  .plan = plan,
                                                  .rect = strew_rect_of(ground->info.region)}};
    const strew_status status = fill(*pattern, faces, rooms, density, error);
    if (status != STREW_OK) {
        strew_surface_pattern_destroy(*pattern);
        *pattern = NULL;
    }
    return status;
}

void strew_surface_pattern_destroy(strew_surface_pattern *pattern) {
    if (pattern) {
        strew_bvh_release(&pattern->tree, &pattern->allocator);
        strew_release(&pattern->allocator, pattern->fates);
        strew_release(&pattern->allocator, pattern->starts);
        strew_release(&pattern->allocator, pattern->faces.numbers);
        strew_release(&pattern->allocator, pattern);
    }
}

// A square lies on no more than four of a lattice's, if they are as large.
double strew_surface_pattern_bound(const strew_surface_pattern *pattern, int64_t side, bool with_rejected) {
    const load each = pattern->most[level_for(side)];
    const load whole = pattern->most[LEVELS - 1];
    const double four = 4 * (with_rejected ? each.all : each.kept);
    const double all = with_rejected ? whole.all : whole.kept;
    return four < all ? four : all;
}

void strew_surface_pattern_sow(const strew_surface_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve) {
    window_walk walk;
    begin_window(&walk, pattern, sieve->window);
    for (const fates *patch; (patch = next_patch(&walk, pattern));) {
        const uint32_t count = strew_points_below(&walk.patches, pattern->limit);
        uint32_t sown = (uint32_t)((UINT64_C(1) << count) - 1);
        if (walk.patches.is_within && !sieve->wants_rejected) {
            const uint32_t rejected = count - strew_bit_count(patch->kept);
            sieve->tally.candidates += rejected;
            sieve->tally.rejected[STREW_REASON_HEADROOM] += strew_bit_count(patch->cramped);
            sieve->tally.rejected[STREW_REASON_SPACING] += rejected - strew_bit_count(patch->cramped);
            sown = patch->kept;
        }
        for (; sown; sown &= sown - 1) {
            const uint32_t bit = sown & (0 - sown);
            strew_seed seed = strew_patch_seed(&walk.patches, strew_bit_count(bit - 1));
            if (!(patch->kept & bit)) {
                seed.rejected = patch->cramped & bit ? STREW_REASON_HEADROOM : STREW_REASON_SPACING;
            }
            strew_sow_seed(kernels, sieve, &seed);
        }
    }
}
