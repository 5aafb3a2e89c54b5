// The legs of a path are cut into pieces, which are sorted by the cells that they reach. Each cell is then sifted once,
// and its instances are measured only against the legs that come near it.
#include "world/swath.h"

#include "base/check.h"
#include "base/sort.h"
#include "geometry/shape.h"
#include "world/edited.h"
#include "world/tiles.h"
#include "world/workspace.h"

#include <stddef.h>

// A longer path has larger cells.
enum { MOST_CELLS_ALONG = 16384 };

typedef struct piece {
    uint64_t cell;
    size_t leg;
    strew_rect rect; // what it reaches of the cell
} piece;

typedef struct sweeper {
    const strew_swath *swath;
    strew_workspace workspace;
    strew_sweepings *found;
    strew_error *error;
    int64_t side; // of a cell
    piece *pieces;
    size_t piece_count, piece_capacity;
} sweeper;

static strew_xz start_of(const strew_swath *swath, size_t leg) {
    return swath->path[leg > 0 ? leg - 1 : 0];
}

static strew_xz way_of(const strew_swath *swath, size_t leg) {
    return strew_xz_between(start_of(swath, leg), swath->path[leg]);
}

static double length_of(const strew_swath *swath, size_t leg) {
    return strew_xz_length(way_of(swath, leg));
}

static bool reaches(const strew_swath *swath, size_t leg, strew_point point) {
    const strew_xz way = way_of(swath, leg);
    const strew_xz arm = {strew_metres(point.x) - start_of(swath, leg).x,
                          strew_metres(point.z) - start_of(swath, leg).z};
    const double along = arm.x * way.x + arm.z * way.z;
    const double square = way.x * way.x + way.z * way.z;
    const double share = along <= 0.0 ? 0.0 : along >= square ? 1.0 : along / square;
    const strew_xz gap = {arm.x - way.x * share, arm.z - way.z * share};
    return gap.x * gap.x + gap.z * gap.z <= swath->radius * swath->radius;
}

double strew_swath_length(const strew_swath *swath) {
    double length = 0.0;
    for (size_t leg = 0; leg < swath->point_count; leg++) {
        length += length_of(swath, leg);
    }
    return length;
}

bool strew_swath_holds(const strew_swath *swath, strew_point point) {
    size_t leg = 0;
    while (leg < swath->point_count && !reaches(swath, leg, point)) {
        leg++;
    }
    return leg < swath->point_count;
}

bool strew_swath_may_reach(const strew_swath *swath, strew_rect rect) {
    const strew_point half = {(rect.max_x - rect.min_x) / 2, (rect.max_z - rect.min_z) / 2};
    strew_swath wider = *swath;
    wider.radius += strew_metres(half.x + half.z + 1);
    return !strew_rect_is_empty(rect) &&
           strew_swath_holds(&wider, (strew_point){rect.min_x + half.x, rect.min_z + half.z});
}

strew_rect strew_swath_box(const strew_swath *swath) {
    strew_rect box = {0};
    for (const strew_xz *point = swath->path; point < swath->path + swath->point_count; point++) {
        box = strew_rect_join(box, strew_rect_at(strew_nearest_point(point->x, point->z)));
    }
    return strew_rect_grown(box, strew_ticks_up(swath->radius) + 1);
}

// ---- Pieces

static strew_status add_pieces(sweeper *work, size_t leg, strew_rect rect) {
    const strew_world *world = work->workspace.world;
    const int64_t side = work->side;
    rect = strew_rect_intersect(rect, strew_rect_of(world->info.region));
    const strew_rect cells =
        strew_rect_is_empty(rect) ? (strew_rect){0} : strew_rect_cells(rect, (strew_point){0}, side, side);
    for (int64_t row = cells.min_z; row < cells.max_z; row++) {
        for (int64_t column = cells.min_x; column < cells.max_x; column++) {
            piece *pieces = strew_grow(&world->allocator, work->pieces, work->piece_count, &work->piece_capacity,
                                       work->piece_count + 1, sizeof *pieces);
            if (!pieces) {
                return strew_out_of_memory(work->error);
            }
            const strew_rect cell = {column * side, row * side, (column + 1) * side, (row + 1) * side};
            work->pieces = pieces;
            pieces[work->piece_count++] =
                (piece){(uint64_t)row << 32 | (uint32_t)column, leg, strew_rect_intersect(rect, cell)};
        }
    }
    return STREW_OK;
}

static strew_status cut_path(sweeper *work) {
    const strew_swath *swath = work->swath;
    const double length = strew_swath_length(swath);
    work->side = STREW_TICKS_PER_METRE;
    while (strew_metres(work->side) < 2 * swath->radius || strew_metres(work->side) * MOST_CELLS_ALONG < length) {
        work->side *= 2;
    }
    for (size_t leg = 0; leg < swath->point_count; leg++) {
        const strew_xz start = start_of(swath, leg), way = way_of(swath, leg);
        const uint32_t count = (uint32_t)(length_of(swath, leg) / strew_metres(work->side)) + 1;
        strew_rect from = strew_rect_at(strew_nearest_point(start.x, start.z));
        for (uint32_t step = 1; step <= count; step++) {
            const strew_rect to =
                strew_rect_at(strew_nearest_point(start.x + way.x * step / count, start.z + way.z * step / count));
            STREW_TRY(
                add_pieces(work, leg, strew_rect_grown(strew_rect_join(from, to), strew_ticks_up(swath->radius) + 1)));
            from = to;
        }
    }
    return strew_sort(&work->workspace.world->allocator, work->pieces, work->piece_count, sizeof(piece),
                      offsetof(piece, cell))
               ? STREW_OK
               : strew_out_of_memory(work->error);
}

// ---- Instances

static strew_status take(sweeper *work, size_t at, size_t leg) {
    const strew_workspace *workspace = &work->workspace;
    strew_sweepings *found = work->found;
    STREW_TRY(strew_check_count("instances under the brush", found->count + 1, STREW_MAX_EDITS, work->error));
    strew_swept *each = strew_grow(&workspace->world->allocator, found->each, found->count, &found->capacity,
                                   found->count + 1, sizeof *each);
    if (!each) {
        return strew_out_of_memory(work->error);
    }
    found->each = each;
    each[found->count++] =
        (strew_swept){strew_block_id(workspace->sieve.kept, at), leg,
                      strew_layer_pose_one(workspace->world, workspace->layer, &workspace->sieve, at)};
    return STREW_OK;
}

static strew_status sweep_cell(sweeper *work, const piece *first, const piece *end) {
    const strew_block *kept = &work->workspace.sieve.kept;
    strew_rect rect = {0};
    for (const piece *next = first; next < end; next++) {
        rect = strew_rect_join(rect, next->rect);
    }
    for (strew_tiles tiles = strew_tiles_begin(rect, work->workspace.layer->tile_sides[false]); !tiles.done;
         strew_tiles_advance(&tiles)) {
        strew_workspace_sift(&work->workspace, tiles.tile, tiles.origin);
        for (size_t at = 0; at < kept->count; at++) {
            const strew_point point = strew_block_point(*kept, at);
            const piece *next = strew_swath_takes(work->swath, strew_block_id(*kept, at)) ? first : end;
            while (next < end && !(strew_rect_holds(next->rect, point) && reaches(work->swath, next->leg, point))) {
                next++;
            }
            STREW_TRY(next < end ? take(work, at, next->leg) : STREW_OK);
        }
    }
    return STREW_OK;
}

static strew_status sweep(sweeper *work) {
    STREW_TRY(cut_path(work));
    for (size_t first = 0, end = 0; first < work->piece_count; first = end) {
        while (end < work->piece_count && work->pieces[end].cell == work->pieces[first].cell) {
            end++;
        }
        STREW_TRY(sweep_cell(work, work->pieces + first, work->pieces + end));
    }
    return STREW_OK;
}

strew_status strew_sweep(const strew_world *world, const strew_layer *layer, const strew_swath *swath,
                         strew_sweepings *found, strew_error *error) {
    sweeper work = {.swath = swath, .found = found, .error = error};
    void *memory = strew_workspace_allocate(world, layer, layer->tile_sides[false], &work.workspace);
    const strew_status status = memory ? sweep(&work) : strew_out_of_memory(error);
    strew_release(&world->allocator, work.pieces);
    strew_release(&world->allocator, memory);
    return status;
}
