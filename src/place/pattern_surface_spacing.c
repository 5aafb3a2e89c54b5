// Candidates are taken in rounds, each a band of priorities. Most lose to a winner of an earlier round, and are dropped
// as the patches are walked, while their neighbours are in the cache. Only the rest are stored and sorted.
#include "place/pattern_surface_spacing.h"

#include "base/check.h"
#include "base/memory.h"
#include "place/pattern_surface_balls.h"

#define CANDIDATES_PER_SQUARE 16.0 // whose side is two typical rooms
#define FIRST_ROUND_SHARE (1.0 / 64)
#define HEADROOM_SAMPLES 16384.0

// Of the count that a density asks for.
#define MOST_SHARE 1.02

typedef struct contender {
    strew_ball ball;
    strew_winner name;
} contender;

typedef struct contest {
    const strew_face_list *faces;
    const strew_headroom *headroom;
    const strew_allocator *allocator;
    strew_rooms rooms;
    strew_balls balls;
    strew_outcome *outcome;
    size_t winner_capacity;
    double start, end; // of this round's priorities
    contender *contenders;
    size_t contender_count, contender_capacity;
} contest;

strew_status strew_check_candidates(const strew_face_list *faces, double limit, strew_error *error) {
    if (limit <= STREW_MAX_SURFACE_CANDIDATES / faces->area) {
        return STREW_OK;
    }
    return strew_fail(error, STREW_TOO_LARGE,
                      "%.3g square metres of faces need %.3g candidates, past the limit of %.3g: lower the density, "
                      "widen the spacing or choose fewer faces",
                      faces->area, faces->area * limit, STREW_MAX_SURFACE_CANDIDATES);
}

// From a sample that does not depend on the density, so that more density never asks for fewer instances.
static double area_with_headroom(const strew_face_list *faces, const strew_headroom *headroom) {
    double samples = 0.0;
    double clear = 0.0;
    strew_patch_walk walk;
    strew_patch_walk_begin(&walk, faces, faces->rect, HEADROOM_SAMPLES / faces->area);
    for (uint32_t face = 0; headroom->metres > 0.0 && face < faces->count; face++) {
        for (strew_patch_walk_enter(&walk, faces->numbers[face]); strew_patch_walk_next(&walk);) {
            for (uint32_t point = strew_points_below(&walk, walk.limit); point-- > 0;) {
                samples++;
                clear += strew_has_headroom(headroom, &walk, point);
            }
        }
    }
    return clear < samples ? faces->area * clear / samples : faces->area;
}

// The cheap tests come first. False if there is no memory.
static bool consider(contest *held, const strew_patch_walk *walk, uint32_t face, uint32_t point) {
    const strew_seed seed = strew_patch_seed(walk, point);
    strew_ball ball = {{strew_metres(seed.at.x), (double)seed.height, strew_metres(seed.at.z)},
                       (double)held->rooms.least};
    if (strew_balls_overlap(&held->balls, &ball)) {
        return true;
    }
    const double room = (double)strew_seed_room(held->faces->plan, &seed);
    if (room > ball.radius) {
        ball.radius = room;
        if (strew_balls_overlap(&held->balls, &ball)) {
            return true;
        }
    }
    if (!strew_has_headroom(held->headroom, walk, point)) {
        return true;
    }
    contender *contenders = strew_grow(held->allocator, held->contenders, held->contender_count,
                                       &held->contender_capacity, held->contender_count + 1, sizeof *contenders);
    if (!contenders) {
        return false;
    }
    held->contenders = contenders;
    contenders[held->contender_count++] =
        (contender){ball, {strew_point_priority(walk, point), face, walk->patch.number * STREW_PATCH_POINTS + point}};
    return true;
}

static bool gather(contest *held) {
    held->contender_count = 0;
    strew_patch_walk walk;
    strew_patch_walk_begin(&walk, held->faces, held->faces->rect, held->end);
    for (uint32_t face = 0; face < held->faces->count; face++) {
        for (strew_patch_walk_enter(&walk, held->faces->numbers[face]); strew_patch_walk_next(&walk);) {
            const uint32_t end = strew_points_below(&walk, held->end);
            for (uint32_t point = strew_points_below(&walk, held->start); point < end; point++) {
                if (!consider(held, &walk, face, point)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool admit(contest *held, const contender *next) {
    if (strew_balls_overlap(&held->balls, &next->ball)) {
        return true;
    }
    strew_outcome *outcome = held->outcome;
    strew_winner *winners = strew_grow(held->allocator, outcome->winners, outcome->count, &held->winner_capacity,
                                       outcome->count + 1, sizeof *winners);
    if (!winners) {
        return false;
    }
    outcome->winners = winners;
    winners[outcome->count++] = next->name;
    return strew_balls_add(&held->balls, &next->ball, held->allocator);
}

// Priorities are spread evenly, so as many sorted lists as there are contenders each stay short.
static bool decide(contest *held) {
    const size_t count = held->contender_count;
    const contender *contenders = held->contenders;
    if (count == 0) {
        return true;
    }
    uint32_t *links = strew_allocate(held->allocator, 2 * count + 1, sizeof *links); // counted from 1
    if (!links) {
        return false;
    }
    uint32_t *heads = links + count;
    memset(heads, 0, (count + 1) * sizeof *heads);
    for (size_t index = 0; index < count; index++) {
        const double priority = contenders[index].name.priority;
        uint32_t *link = &heads[(size_t)((priority - held->start) / (held->end - held->start) * (double)count)];
        while (*link && contenders[*link - 1].name.priority <= priority) {
            link = &links[*link - 1];
        }
        links[index] = *link;
        *link = (uint32_t)index + 1;
    }
    bool has_memory = true;
    for (size_t list = 0; list <= count; list++) {
        for (uint32_t next = heads[list]; next && has_memory; next = links[next - 1]) {
            has_memory = admit(held, &contenders[next - 1]);
        }
    }
    strew_release(held->allocator, links);
    return has_memory;
}

// The next of a fixed ladder of priorities, about 1% apart. Stopping on a rung, and not at an exact count, lets most
// edits to the mesh leave the far parts of it as they were.
static double rung_above(double priority) {
    uint64_t bits;
    memcpy(&bits, &priority, sizeof bits);
    bits = (bits | ((UINT64_C(1) << 46) - 1)) + 1;
    memcpy(&priority, &bits, sizeof bits);
    return priority;
}

// Runs rounds until more than `most` have won, or every candidate has been seen.
static strew_status run_rounds(contest *held, double density, double most, strew_error *error) {
    const double side = 2.0 * (double)held->rooms.typical;
    const double last = CANDIDATES_PER_SQUARE / (side * side);
    const double allowed = STREW_MAX_SURFACE_CANDIDATES / held->faces->area;
    STREW_TRY(strew_check_candidates(held->faces, density > 0.0 && density < last ? density : last, error));

    double end = density > 0.0 && density < last * FIRST_ROUND_SHARE ? 1.25 * density : last * FIRST_ROUND_SHARE;
    while (held->end < last && (double)held->outcome->count <= most) {
        end = end < last ? end : last;
        held->start = held->end;
        held->end = end > allowed && held->start < allowed ? allowed : end;
        STREW_TRY(strew_check_candidates(held->faces, held->end, error));
        if (!gather(held) || !decide(held)) {
            return strew_out_of_memory(error);
        }
        if (most == 0.0) {
            break; // with no headroom anywhere, a first winner would never come
        }
        end *= 2;
    }
    held->outcome->limit = held->end;
    return STREW_OK;
}

static void stop_short(strew_outcome *outcome, size_t wanted, size_t most) {
    const double rung = wanted ? rung_above(outcome->winners[wanted - 1].priority) : outcome->limit;
    const double too_many = most < outcome->count ? outcome->winners[most].priority : outcome->limit;
    outcome->limit = rung < too_many ? rung : too_many;
    while (outcome->count > 0 && outcome->winners[outcome->count - 1].priority >= outcome->limit) {
        outcome->count--;
    }
}

strew_status strew_space_out(const strew_face_list *faces, const strew_headroom *headroom, strew_rooms rooms,
                             double density, const strew_allocator *allocator, strew_outcome *outcome,
                             strew_error *error) {
    *outcome = (strew_outcome){.density = density};
    const double area = area_with_headroom(faces, headroom);
    const double wanted = floor(density * area + 0.5);
    const double most = density > 0.0 ? floor(wanted * MOST_SHARE) : DBL_MAX;
    contest held = {.faces = faces,
                    .headroom = headroom,
                    .allocator = allocator,
                    .rooms = rooms,
                    .balls = strew_balls_make(rooms),
                    .outcome = outcome};
    const strew_status status = run_rounds(&held, density, most, error);
    strew_release(allocator, held.contenders);
    strew_balls_release(&held.balls, allocator);
    STREW_TRY(status);

    if (density > 0.0 && (double)outcome->count >= wanted) {
        stop_short(outcome, (size_t)wanted, (size_t)most);
    } else {
        outcome->density = outcome->count ? (double)outcome->count / area : 0.0;
    }
    return STREW_OK;
}
