// Once the rules have sifted a window, what was removed or moved is taken out of the kept block, and the arrivals are
// put in. They are all posed as any candidates are, and then the edited ones are written over.
#include "world/edited.h"

#include "base/check.h"
#include "base/memory.h"
#include "place/origin.h"
#include "world/edit.h"

#include <strew/overlay.h>

// ---- Sifting

typedef enum fate { UNTOUCHED, CHANGED, REMOVED, DEPARTED } fate;

// Whether the instance of an edit that moves or adds is at its new place.
static bool has_arrived(const strew_world *world, const strew_layer *layer, uint32_t edit) {
    const uint32_t number = layer->edits->arrival_numbers[edit];
    strew_seed footing;
    return number != STREW_NO_NUMBER &&
           strew_find_footing(world, layer, layer->edits->arrivals[number].posed.at, &footing);
}

// Of an instance that the rules place. One that is added with the same id takes its place.
static inline fate fate_of(const strew_world *world, const strew_layer *layer, uint64_t id) {
    const uint32_t number = strew_id_number(&layer->edits->ids, id);
    if (number == STREW_NO_NUMBER) {
        return UNTOUCHED;
    }
    const strew_edit *edit = &layer->def.edits[number];
    if (strew_edit_gives(edit, STREW_EDIT_MOVE)) {
        return has_arrived(world, layer, number) ? DEPARTED : UNTOUCHED;
    }
    return edit->kinds == STREW_EDIT_REMOVE ? REMOVED : CHANGED;
}

// Moves the candidates from `first` to `end` back, to follow the `*count` that are left so far.
static void close_up(strew_block kept, size_t column_count, size_t first, size_t end, size_t *count) {
    for (size_t column = 0; *count < first && first < end && column < column_count; column++) {
        strew_word *words = strew_column(kept, column);
        memmove(words + *count, words + first, (end - first) * sizeof *words);
    }
    *count += end - first;
}

// Leaves in the kept block those that stay, or else those that were removed.
static void take_out(const strew_world *world, const strew_layer *layer, strew_sieve *sieve, bool wants_removed) {
    const strew_block kept = sieve->kept;
    const size_t column_count = strew_pattern_columns(&layer->pattern, &layer->plan, false);
    size_t first = 0; // of the run that is to be left
    sieve->kept.count = 0;
    for (size_t at = 0; at < kept.count; at++) {
        const fate own = fate_of(world, layer, strew_block_id(kept, at));
        if (own == UNTOUCHED && !wants_removed) {
            continue;
        }
        sieve->holds_edited |= own == CHANGED;
        sieve->tally.placed -= own >= REMOVED;
        sieve->tally.rejected[STREW_REASON_EDIT] += own == REMOVED;
        sieve->tally.candidates -= own == DEPARTED;
        if (wants_removed ? own != REMOVED : own >= REMOVED) {
            close_up(kept, column_count, first, at, &sieve->kept.count);
            first = at + 1;
        }
    }
    close_up(kept, column_count, first, kept.count, &sieve->kept.count);
}

// It gets what a crowd needs, and values that are harmless to pose.
static void take_in(const strew_world *world, const strew_layer *layer, strew_sieve *sieve,
                    const strew_arrival *arrival) {
    const strew_edit *edit = &layer->def.edits[arrival->edit];
    strew_seed seed;
    if (!strew_find_footing(world, layer, arrival->posed.at, &seed)) {
        return;
    }
    sieve->tally.candidates++;
    sieve->tally.placed++;

    // The room for the children of a random pattern is not a certain bound. This keeps memory safe even so.
    if (sieve->wants_rejected || sieve->kept.count + STREW_WIDEST >= sieve->kept.capacity) {
        return;
    }
    const size_t at = sieve->kept.count++;
    for (size_t column = strew_pattern_columns(&layer->pattern, &layer->plan, false); column-- > 0;) {
        strew_column(sieve->kept, column)[at].bits = 0;
    }
    seed.id = edit->id;
    seed.height = edit->keeps_height ? arrival->posed.height - layer->plan.posing.offset : seed.height;
    strew_put_seed(sieve->kept, at, &seed);
    strew_column(sieve->kept, STREW_RANK)[at].real = arrival->posed.rank;
    sieve->holds_edited = true;
}

static uint32_t first_arrival_from(const strew_edit_plan *plan, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = plan->arrival_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (plan->arrivals[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The window lies on the squares that its corners are in, of a level whose squares are as large as it is.
static void take_arrivals(const strew_world *world, const strew_layer *layer, strew_sieve *sieve) {
    const strew_edit_plan *plan = layer->edits;
    const strew_rect window = sieve->window;
    const uint32_t level = strew_z_level(strew_rect_longer_side(window));
    uint64_t squares[4];
    for (size_t corner = 0; corner < STREW_COUNT_OF(squares); corner++) {
        const strew_point point = {corner & 1 ? window.max_x - 1 : window.min_x,
                                   corner & 2 ? window.max_z - 1 : window.min_z};
        const uint64_t square = squares[corner] = strew_z_square(strew_z_key(point), level);
        if ((corner & 1 && square == squares[corner - 1]) || (corner & 2 && square == squares[corner - 2])) {
            continue;
        }
        for (const strew_arrival *arrival = plan->arrivals + first_arrival_from(plan, square);
             arrival < plan->arrivals + plan->arrival_count && strew_z_square(arrival->key, level) == square;
             arrival++) {
            if (strew_rect_holds(window, arrival->posed.at) && arrival->posed.rank < sieve->thin) {
                take_in(world, layer, sieve, arrival);
            }
        }
    }
}

// A sieve that wants the rejected candidates does not keep the placed ones, so they are sifted beforehand.
static void keep_removed(const strew_world *world, const strew_layer *layer, strew_sieve *sieve) {
    strew_sieve placed = *sieve;
    placed.wants_rejected = false;
    strew_pattern_sift(&layer->pattern, world->kernels, &placed);
    placed.tally = sieve->tally;
    take_out(world, layer, &placed, true);
    sieve->tally = placed.tally; // which may have wrapped below 0, until the second sifting counts what it took out
    sieve->kept.count = placed.kept.count;
    for (size_t at = 0; at < sieve->kept.count; at++) {
        strew_column(sieve->kept, STREW_REASON)[at].bits = STREW_REASON_EDIT;
    }
}

void strew_layer_sift(const strew_world *world, const strew_layer *layer, strew_sieve *sieve) {
    const bool has_edits = layer->edits && !strew_rect_is_empty(sieve->window);
    const bool may_lose = has_edits && strew_may_hold_edited(layer, sieve->window);
    sieve->holds_edited = false;
    if (may_lose && sieve->wants_rejected) {
        keep_removed(world, layer, sieve);
    }
    strew_pattern_sift(&layer->pattern, world->kernels, sieve);
    if (may_lose && !sieve->wants_rejected) {
        take_out(world, layer, sieve, false);
    }
    if (has_edits) {
        take_arrivals(world, layer, sieve);
    }
}

// ---- Posing

static float height_on(const strew_layer *layer, const strew_seed *footing, const strew_posed *posed) {
    return strew_origin_height_posed(&layer->plan, footing, posed->rotation, posed->scale, posed->model);
}

static strew_posed pose_edited(const strew_world *world, const strew_layer *layer, const strew_block *kept, size_t at,
                               uint32_t number) {
    const strew_edit *edit = &layer->def.edits[number];
    const bool is_in_row = layer->pattern.kind == STREW_PATTERN_ALONG;
    const strew_seed footing = strew_seed_at(*kept, at);
    if (!strew_edit_gives(edit, STREW_EDIT_MOVE)) {
        strew_posed posed = strew_pose_one(world, layer, kept, at);
        strew_edit_pose(edit, &posed);
        if (!is_in_row && strew_edit_gives(edit, STREW_EDIT_TURN | STREW_EDIT_SCALE)) {
            posed.height = height_on(layer, &footing, &posed);
        }
        return posed;
    }
    strew_posed posed = layer->edits->arrivals[layer->edits->arrival_numbers[number]].posed;
    if (!edit->keeps_height) {
        posed.height = is_in_row ? footing.height + posed.height : height_on(layer, &footing, &posed);
    }
    return posed;
}

static void write_over(const strew_posed *posed, const strew_instances *to, size_t target) {
    if (to->positions) {
        to->positions[target].y = posed->height;
    }
    if (to->rotations) {
        to->rotations[target] = posed->rotation;
    }
    if (to->scales) {
        to->scales[target] = posed->scale;
    }
    if (to->models) {
        to->models[target] = posed->model;
    }
}

// The number of the edit that has a say in a kept instance's pose, or STREW_NO_NUMBER.
static inline uint32_t edit_in_force(const strew_world *world, const strew_layer *layer, const strew_block *kept,
                                     size_t at) {
    const uint32_t number = strew_id_number(&layer->edits->ids, strew_block_id(*kept, at));
    const bool moves = number != STREW_NO_NUMBER && strew_edit_gives(&layer->def.edits[number], STREW_EDIT_MOVE);
    return moves && !has_arrived(world, layer, number) ? STREW_NO_NUMBER : number;
}

strew_posed strew_layer_pose_one(const strew_world *world, const strew_layer *layer, const strew_sieve *sieve,
                                 size_t at) {
    const uint32_t number = sieve->holds_edited ? edit_in_force(world, layer, &sieve->kept, at) : STREW_NO_NUMBER;
    return number == STREW_NO_NUMBER ? strew_pose_one(world, layer, &sieve->kept, at)
                                     : pose_edited(world, layer, &sieve->kept, at, number);
}

void strew_layer_pose(const strew_world *world, const strew_layer *layer, const strew_sieve *sieve, size_t first,
                      size_t count, const strew_instances *instances, size_t target) {
    strew_pattern_pose(&layer->pattern, world->kernels)(sieve->plan, &sieve->kept, first, count, instances, target);
    for (size_t index = 0; sieve->holds_edited && index < count; index++) {
        const uint32_t number = edit_in_force(world, layer, &sieve->kept, first + index);
        if (number != STREW_NO_NUMBER) {
            const strew_posed posed = pose_edited(world, layer, &sieve->kept, first + index, number);
            write_over(&posed, instances, target + index);
        }
    }
}

// ---- Orphans

static void note_found(void *context, uint32_t number, const strew_block *kept, size_t at) {
    (void)kept;
    (void)at;
    ((bool *)context)[number] = false;
}

static strew_status find_orphans(const strew_world *world, const strew_layer *layer, bool *orphans,
                                 strew_error *error) {
    for (size_t number = 0; number < layer->def.edit_count; number++) {
        orphans[number] = true;
    }
    STREW_TRY(strew_visit_originals(world, layer, &layer->edits->ids, note_found, orphans, error));
    for (uint32_t number = 0; number < layer->def.edit_count; number++) {
        if (strew_edit_gives(&layer->def.edits[number], STREW_EDIT_MOVE)) {
            orphans[number] = !has_arrived(world, layer, number);
        }
    }
    return STREW_OK;
}

strew_status strew_world_find_orphans(const strew_world *world, uint32_t layer, bool *orphans, strew_error *error) {
    STREW_TRY(strew_layer_index_check(world, layer, error));
    const strew_layer *own = strew_layer_at(world, layer);
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = own->edits ? find_orphans(world, own, orphans, error) : STREW_OK;
    strew_float_mode_leave(host);
    return status;
}
