// Deciding which of a spaced pattern's candidates win, by the definition itself and with no border.
//
// From any undecided candidate, step to the earliest unbeaten one that is too close to it, and so on. The steps end at
// one that has no earlier rival left, which therefore wins, and beats all that are too close to it. Buckets are made as
// the steps reach them, however far that is. Each decision is final and is the same from any start, so tiles cannot
// disagree. The cache only saves work: a bucket that is forgotten is made and decided again.
#ifndef STREW_PLACE_CONTEST_WIDE_H
#define STREW_PLACE_CONTEST_WIDE_H

#include "place/choose_wide.h"
#include "place/spacing.h"

enum { FOR_CELL_X = 100, FOR_CELL_Z, FOR_CELL_COLUMN, FOR_CELL_ROW, FOR_PRIORITY, NEIGHBOURS = 9 };

typedef struct contest {
    const strew_spaced_pattern *pattern;
    const strew_plan *plan;
    strew_word *tags, *cells;
    size_t lanes, cell_words;
    int32_t side; // of a bucket
} contest;

typedef struct contender {
    int64_t column, row;
    size_t lane;
} contender;

WIDE strew_block cell_in(const contest *game, size_t slot) {
    return (strew_block){game->cells + slot * game->cell_words, game->lanes, game->lanes, {0, 0}};
}

// Whether the slot holds this cell. If not, it is tagged as doing so.
WIDE bool is_remembered(const contest *game, size_t slot, int64_t column, int64_t row) {
    const uint64_t wanted = (uint64_t)row << 32 | (uint64_t)column;
    uint64_t tag;
    memcpy(&tag, game->tags + slot * STREW_TAG_WORDS, sizeof tag);
    if (tag != wanted) {
        memcpy(game->tags + slot * STREW_TAG_WORDS, &wanted, sizeof wanted);
    }
    return tag == wanted;
}

WIDE size_t ancestor_slot(const contest *game, uint32_t level, int64_t column, int64_t row) {
    return (size_t)(game->pattern->cache_columns * STREW_CACHE_ROWS + level * 4 + row % 2 * 2 + column % 2);
}

// Fills a cell's positions and priorities. The cell above it must be remembered.
static inline void fill_cell(const contest *game, uint32_t level, int64_t column, int64_t row, strew_block cell) {
    const strew_spaced_pattern *pattern = game->pattern;
    const uint64_t key = strew_hash(~pattern->key, strew_cell_number(pattern, level, column, row));
    const int32_t finest = (int32_t)pattern->finest_side;
    const int32_t side = finest << 2 * level;
    const float parts = (float)(1 << 2 * level);
    const int32_t first_priority = (int32_t)(pattern->top_level - level) << STREW_LEVEL_SHIFT;
    const strew_block above = cell_in(game, ancestor_slot(game, level + 1, column / 4, row / 4));
    for (size_t at = 0; at < cell.count; at += WIDE_WIDTH) {
        const wide_int lane = wide_lanes() + (int32_t)at;
        const wide_id id = {wide_scramble((wide_bits)lane + (uint32_t)key), (wide_bits){0} + (uint32_t)(key >> 32)};
        wide_int x = wide_truncate(wide_draw(id, FOR_CELL_X) * (float)finest);
        wide_int z = wide_truncate(wide_draw(id, FOR_CELL_Z) * (float)finest);
        wide_int place = wide_splat_int((int32_t)(row % 4 * 4 + column % 4));
        if (level > 0) {
            const wide_int across = wide_truncate(wide_draw(id, FOR_CELL_COLUMN) * parts);
            const wide_int down = wide_truncate(wide_draw(id, FOR_CELL_ROW) * parts);
            x += across * finest;
            z += down * finest;
            place = (down & 3) * 4 + (across & 3);
        }
        const wide_int draw = wide_truncate(wide_draw(id, FOR_PRIORITY) * (float)(1 << STREW_DRAW_BITS));
        wide_int priority = first_priority | draw << STREW_TIE_BITS | place << STREW_LANE_BITS | lane;
        if (level < pattern->top_level) {
            const wide_point handed = {wide_get_int(above, STREW_CELL_X, at) - (int32_t)(column % 4) * side,
                                       wide_get_int(above, STREW_CELL_Z, at) - (int32_t)(row % 4) * side,
                                       {0, 0}};
            const wide_mask is_here = wide_inside((strew_rect){0, 0, side, side}, handed);
            x = wide_pick_int(is_here, handed.x, x);
            z = wide_pick_int(is_here, handed.z, z);
            priority = wide_pick_int(is_here, wide_get_int(above, STREW_CELL_PRIORITY, at), priority);
        }
        wide_put_int(cell, STREW_CELL_X, at, x);
        wide_put_int(cell, STREW_CELL_Z, at, z);
        wide_put_int(cell, STREW_CELL_PRIORITY, at, priority);
        const wide_mask is_too_late = wide_less_int(wide_splat_int(pattern->last_priority), priority);
        wide_put_int(cell, STREW_CELL_STANDING, at, priority | (is_too_late & STREW_BEATEN));
    }
}

WIDE strew_point bucket_corner(const contest *game, int64_t column, int64_t row) {
    const int64_t start = strew_cells_start(game->pattern);
    return (strew_point){start + column * game->side, start + row * game->side};
}

static inline void fill_rooms(const contest *game, int64_t column, int64_t row, strew_block bucket) {
    strew_block block = cell_in(game, strew_cached_cells(game->pattern));
    block.origin = bucket_corner(game, column, row);
    for (size_t lane = 0; lane < block.count; lane++) {
        const uint64_t id =
            strew_spaced_id(game->pattern, column, row, strew_column(bucket, STREW_CELL_PRIORITY)[lane].whole);
        strew_column(block, STREW_X)[lane] = strew_column(bucket, STREW_CELL_X)[lane];
        strew_column(block, STREW_Z)[lane] = strew_column(bucket, STREW_CELL_Z)[lane];
        strew_column(block, STREW_ID_LOW)[lane].bits = (uint32_t)id;
        strew_column(block, STREW_ID_HIGH)[lane].bits = (uint32_t)(id >> 32);
    }
    measure_room(game->plan, &block);
    for (size_t at = 0; at < block.count; at += WIDE_WIDTH) {
        wide_put(bucket, STREW_CELL_ROOM, at, wide_get(block, STREW_ROOM, at) * (float)STREW_TICKS_PER_METRE);
    }
}

static inline void fill_bucket(const contest *game, int64_t column, int64_t row, strew_block bucket) {
    const uint32_t own_level = game->pattern->bucket_level;

    // Up to the first ancestor that is remembered, and then down again.
    uint32_t level = own_level;
    for (uint32_t shift = 2; level < game->pattern->top_level; level++, shift += 2) {
        if (is_remembered(game, ancestor_slot(game, level + 1, column >> shift, row >> shift), column >> shift,
                          row >> shift)) {
            break;
        }
    }
    for (; level > own_level; level--) {
        const uint32_t shift = 2 * (level - own_level);
        fill_cell(game, level, column >> shift, row >> shift,
                  cell_in(game, ancestor_slot(game, level, column >> shift, row >> shift)));
    }
    fill_cell(game, own_level, column, row, bucket);
    if (game->pattern->rooms_differ) {
        fill_rooms(game, column, row, bucket);
    }
}

WIDE strew_block bucket_at(const contest *game, int64_t column, int64_t row) {
    const int64_t columns = game->pattern->cache_columns;
    const size_t slot = (size_t)((row & (STREW_CACHE_ROWS - 1)) * columns + (column & (columns - 1)));
    const strew_block bucket = cell_in(game, slot);
    if (!is_remembered(game, slot, column, row)) {
        fill_bucket(game, column, row, bucket);
    }
    return bucket;
}

// A contender, and the buckets that its rivals can be in.
typedef struct arena {
    strew_word *buckets[NEIGHBOURS];
    int32_t x, z;
    float room;
} arena;

WIDE arena arena_of(const contest *game, contender who) {
    arena around;
    for (int64_t near = 0; near < NEIGHBOURS; near++) {
        around.buckets[near] = bucket_at(game, who.column + near % 3 - 1, who.row + near / 3 - 1).words;
    }
    const strew_block own = {around.buckets[NEIGHBOURS / 2], game->lanes, game->lanes, {0, 0}};
    around.x = strew_column(own, STREW_CELL_X)[who.lane].whole;
    around.z = strew_column(own, STREW_CELL_Z)[who.lane].whole;
    around.room = game->pattern->rooms_differ ? strew_column(own, STREW_CELL_ROOM)[who.lane].real : game->pattern->room;
    return around;
}

// The margin outweighs the rounding, so two that pass are truly far enough apart. The test is the same from both sides.
WIDE wide_mask wide_is_too_close(const contest *game, const arena *around, int32_t near, strew_block bucket, size_t at,
                                 bool rooms_differ) {
    const wide_float across =
        wide_to_float(wide_get_int(bucket, STREW_CELL_X, at) + ((near % 3 - 1) * game->side - around->x));
    const wide_float down =
        wide_to_float(wide_get_int(bucket, STREW_CELL_Z, at) + ((near / 3 - 1) * game->side - around->z));
    const wide_float apart =
        (rooms_differ ? wide_get(bucket, STREW_CELL_ROOM, at) : wide_splat(around->room)) + around->room;
    return wide_less(across * across + down * down, apart * apart * (1.0F + 0x1p-19F));
}

// The earliest unbeaten candidate that is too close, which is the contender itself if it has no such rival.
WIDE contender earliest_near(const contest *game, const arena *around, contender who, bool rooms_differ) {
    wide_int earliest = wide_splat_int(STREW_BEATEN);
    wide_int where = wide_splat_int(0);
    for (int32_t near = 0; near < NEIGHBOURS; near++) {
        const strew_block bucket = {around->buckets[near], game->lanes, game->lanes, {0, 0}};
        const wide_int before = earliest;
        for (size_t at = 0; at < bucket.count; at += WIDE_WIDTH) {
            const wide_mask is_close = wide_is_too_close(game, around, near, bucket, at, rooms_differ);
            earliest = wide_min_int(earliest,
                                    wide_pick_int(is_close, wide_get_int(bucket, STREW_CELL_STANDING, at), earliest));
        }
        where = wide_pick_int(wide_less_int(earliest, before), wide_splat_int(near), where);
    }
    int32_t places[WIDE_WIDTH];
    memcpy(places, &where, sizeof places);
    const size_t lane = (uint32_t)wide_least(earliest) % STREW_MOST_LANES;
    return (contender){who.column + places[lane % WIDE_WIDTH] % 3 - 1, who.row + places[lane % WIDE_WIDTH] / 3 - 1,
                       lane};
}

WIDE void win(const contest *game, const arena *around, size_t lane, bool rooms_differ) {
    for (int32_t near = 0; near < NEIGHBOURS; near++) {
        const strew_block bucket = {around->buckets[near], game->lanes, game->lanes, {0, 0}};
        for (size_t at = 0; at < bucket.count; at += WIDE_WIDTH) {
            const wide_mask is_close = wide_is_too_close(game, around, near, bucket, at, rooms_differ);
            wide_put_int(bucket, STREW_CELL_STANDING, at,
                         wide_get_int(bucket, STREW_CELL_STANDING, at) | (is_close & STREW_BEATEN));
        }
    }
    const strew_block own = {around->buckets[NEIGHBOURS / 2], game->lanes, game->lanes, {0, 0}};
    strew_column(own, STREW_CELL_STANDING)[lane].whole = strew_column(own, STREW_CELL_PRIORITY)[lane].whole | INT32_MIN;
}

// Steps from a contender to a winner, which may be itself.
WIDE void decide_one(const contest *game, contender who, bool rooms_differ) {
    for (;;) {
        const arena around = arena_of(game, who);
        const contender next = earliest_near(game, &around, who, rooms_differ);
        if (next.lane == who.lane && next.column == who.column && next.row == who.row) {
            win(game, &around, who.lane, rooms_differ);
            return;
        }
        who = next;
    }
}

WIDE int32_t earliest_undecided(strew_block bucket) {
    wide_int earliest = wide_splat_int(STREW_BEATEN);
    for (size_t at = 0; at < bucket.count; at += WIDE_WIDTH) {
        const wide_int standing = wide_get_int(bucket, STREW_CELL_STANDING, at);
        earliest =
            wide_min_int(earliest, wide_pick_int(wide_less_int(standing, wide_splat_int(0)), earliest, standing));
    }
    return wide_least(earliest);
}

static inline strew_block settle(const strew_spaced_pattern *pattern, const strew_sieve *sieve, int64_t column,
                                 int64_t row) {
    const contest game = {.pattern = pattern,
                          .plan = sieve->plan,
                          .tags = sieve->contest,
                          .cells = sieve->contest + strew_cached_cells(pattern) * STREW_TAG_WORDS,
                          .lanes = pattern->lanes,
                          .cell_words = strew_cell_words(pattern),
                          .side = (int32_t)strew_cell_side(pattern, pattern->bucket_level)};
    for (;;) {
        strew_block bucket = bucket_at(&game, column, row);
        const int32_t priority = earliest_undecided(bucket);
        if (priority == STREW_BEATEN) {
            bucket.origin = bucket_corner(&game, column, row);
            return bucket;
        }
        const contender first = {column, row, (uint32_t)priority % STREW_MOST_LANES};
        if (pattern->rooms_differ) {
            decide_one(&game, first, true);
        } else {
            decide_one(&game, first, false);
        }
    }
}

#endif
