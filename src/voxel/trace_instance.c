// Tracing a ray through the instances that a cell lists. Each narrows the part of the ray that it is sampled on: to its
// sub-cells, to its model's bounds, and then to its model's halo.
#include "voxel/probe.h"

#include <math.h>

// What floats may round off, here and in the map, as a share of the largest number that they work with.
#define ROUNDING 0x1p-20F

// Keeps the pace finite on an axis along which the ray does not move.
#define LEAST_SPEED 1e-12F

// Voxels: more than any ray's way through a cell.
#define BEYOND_CELL 128.0F

// The furthest that a voxel's centre is from any point in it.
#define HALF_DIAGONAL 0.8661F

#define TICKS ((float)STREW_TICKS_PER_VOXEL)

// On a way through one cell.
enum { MOST_SUB_CELLS = 10 };

// More would often be read for nothing, beyond a hit.
enum { BLOCKS_AT_ONCE = 8 };

// Compilers work on all the axes at once if there are four, so Z is there twice. They need the loop left whole.
enum { LANES = 4 };
#define LANES_OF(x, y, z)                                                                                              \
    { x, y, z, z }
#ifdef __GNUC__
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name
#define EACH_LANE(lane) _Pragma("GCC unroll 1") for (int lane = 0; (lane) < LANES; (lane)++)
#else
#define EACH_LANE(lane) for (int lane = 0; (lane) < LANES; (lane)++)
#endif

// The part of a path that is in one cell.
typedef struct passage {
    double start[3]; // where the centres of voxels have whole coordinates
    float direction[3], length;
    uint32_t count;                       // of the sub-cells that it crosses before the probe's limit
    uint64_t crossed[MOST_SUB_CELLS + 1]; // all of those before each
    strew_time times[MOST_SUB_CELLS + 1]; // when it enters each
} passage;

// A passage on a model's axes, before they are scaled. Distances along it are from its start.
typedef struct line {
    float start[LANES], speed[LANES];
    float pace[LANES]; // 1 / speed
    float scale[LANES];
    float doubt; // how far rounding may move a point
    float from, to;
} line;

PATH_INLINE float least(float a, float b) {
    return a < b ? a : b;
}

PATH_INLINE float most(float a, float b) {
    return a > b ? a : b;
}

PATH_INLINE strew_time ticks_of(float distance) {
    return (strew_time)(distance * TICKS) & ~(strew_time)STREW_AXIS_MASK;
}

// How far the centre of one of the world's voxels can be from a point in it, along one of the model's axes.
PATH_INLINE float blur_along(float x, float y, float z) {
    return (fabsf(x) + fabsf(y) + fabsf(z)) * 0.5F;
}

// From the centre of the record's origin.
PATH_INLINE strew_vec3 start_of(const passage *way, const strew_record *record) {
    return (strew_vec3){(float)(way->start[0] - record->origin[0]), (float)(way->start[1] - record->origin[1]),
                        (float)(way->start[2] - record->origin[2])};
}

// Most instances that are much smaller than a sub-cell get no further than this.
PATH_INLINE bool nears_ball(const passage *way, const strew_record *record) {
    const strew_vec3 start = start_of(way, record);
    const float *direction = way->direction;
    const float ahead = -(start.x * direction[0] + start.y * direction[1] + start.z * direction[2]);
    const float nearest = least((ahead + fabsf(ahead)) * 0.5F, way->length);
    const float x = start.x + direction[0] * nearest;
    const float y = start.y + direction[1] * nearest;
    const float z = start.z + direction[2] * nearest;
    const float radius = record->radius;
    return x * x + y * y + z * z <= radius * radius;
}

PATH_INLINE void start_line(const passage *way, const strew_record *record, line *ray) {
    const strew_vec3 start = start_of(way, record);
    const float *direction = way->direction;
    const float(*turn)[4] = record->turn;
    const float x[] = LANES_OF(turn[0][0], turn[1][0], turn[2][0]);
    const float y[] = LANES_OF(turn[0][1], turn[1][1], turn[2][1]);
    const float z[] = LANES_OF(turn[0][2], turn[1][2], turn[2][2]);
    const float offset[] = LANES_OF(turn[0][3], turn[1][3], turn[2][3]);
    const float scale[] = LANES_OF(record->scale[0], record->scale[1], record->scale[2]);
    const strew_voxel_box *bounds = &record->model->bounds;
    const int32_t min[] = LANES_OF(bounds->min.x, bounds->min.y, bounds->min.z);
    const int32_t max[] = LANES_OF(bounds->max.x, bounds->max.y, bounds->max.z);
    ray->doubt = ROUNDING * ((fabsf(start.x) + fabsf(start.y) + fabsf(start.z)) +
                             (fabsf(offset[0]) + fabsf(offset[1]) + fabsf(offset[2]) + 2 * BEYOND_CELL));
    float in[LANES];
    float out[LANES];
    EACH_LANE(lane) {
        const float at = (x[lane] * start.x + y[lane] * start.y) + (z[lane] * start.z + offset[lane]);
        const float speed = x[lane] * direction[0] + y[lane] * direction[1] + z[lane] * direction[2];
        const float pace = 1.0F / (speed + copysignf(LEAST_SPEED, speed));
        const float margin = blur_along(x[lane], y[lane], z[lane]) + ray->doubt;
        const float low = ((float)min[lane] * scale[lane] - margin - at) * pace;
        const float high = ((float)max[lane] * scale[lane] + margin - at) * pace;
        in[lane] = most(least(low, high), 0.0F);
        out[lane] = least(most(low, high), BEYOND_CELL);
        ray->start[lane] = at;
        ray->speed[lane] = speed;
        ray->pace[lane] = pace;
        ray->scale[lane] = scale[lane];
    }
    ray->from = most(most(in[0], in[1]), in[2]);
    ray->to = least(least(out[0], out[1]), out[2]);
}

// A halo reaches one of the model's voxels out, which is not enough where those are much smaller than the world's.
PATH_INLINE bool halo_serves(const strew_record *record, float finest, float doubt) {
    const float margin = 3 * doubt;
    if (HALF_DIAGONAL + margin < finest) {
        return true;
    }
    bool serves = true;
    EACH_AXIS(axis) {
        const float *row = record->turn[axis];
        serves &= blur_along(row[0], row[1], row[2]) + margin < record->scale[axis];
    }
    return serves;
}

// Goes along a line from one block of a halo to the next.
typedef struct block_walker {
    strew_walker walker;
    strew_time strides[3];
    int32_t moves[3];
    int32_t place;
} block_walker;

// `base` is the time at the line's start. The line is moved by its doubt, so that where the halo's planes are also the
// world's, rounding does not choose which comes first, and a shader counts the same steps.
PATH_INLINE void start_blocks(const strew_record *record, const line *ray, strew_time base, strew_time time,
                              block_walker *blocks) {
    const strew_halo *halo = &record->model->halo;
    const int32_t sizes[] = {1, halo->counts[0] * halo->counts[2], halo->counts[0]};
    const float along = (float)(time - base) / TICKS;
    const int32_t first[] = LANES_OF(halo->first[0], halo->first[1], halo->first[2]);
    int32_t block[LANES];
    int32_t sign[LANES];
    float left[LANES];
    float across[LANES];
    EACH_LANE(lane) {
        const float side = (float)(1 << halo->bits) * ray->scale[lane];
        const float at = ray->start[lane] + ray->doubt + ray->speed[lane] * along;
        const float within = at * (1.0F / side) - (float)first[lane];
        const int32_t is_ahead = ray->pace[lane] > 0.0F;
        const float stride = side * ray->pace[lane];
        block[lane] = (int32_t)within;
        sign[lane] = 2 * is_ahead - 1;
        left[lane] = least(((float)(block[lane] + is_ahead) - within) * stride, BEYOND_CELL);
        across[lane] = least(fabsf(stride), BEYOND_CELL);
    }
    strew_time next[3];
    blocks->place = 0;
    EACH_AXIS(axis) {
        next[axis] = (time | STREW_AXIS_MASK) + 1 + axis + ticks_of(left[axis]);
        blocks->strides[axis] = ticks_of(across[axis]);
        blocks->moves[axis] = sign[axis] * sizes[axis];
        blocks->place += block[axis] * sizes[axis];
    }
    blocks->walker = strew_walker_of(strew_earlier(next[0], next[1]), strew_later(next[0], next[1]), next[2]);
}

// It reads a run of blocks before it samples any, and neither a branch nor an address depends on what it reads, so the
// processor need not wait for the halo.
PATH_INLINE bool cross_halo(strew_probe *probe, const strew_record *record, float doubt, const block_walker *blocks,
                            strew_time time, strew_time to) {
    const uint32_t *words = record->model->halo.words;
    strew_walker walker = blocks->walker;
    uint32_t place = (uint32_t)blocks->place;
    do {
        strew_time times[BLOCKS_AT_ONCE + 1];
        uint64_t inside = 0;
        uint32_t count = 0;
        do {
            inside |= (uint64_t)(words[place / 32] >> place % 32 & 1) << count;
            times[count++] = time;
            time = strew_walker_step(&walker, blocks->strides, 0);
            place += (uint32_t)blocks->moves[time & STREW_AXIS_MASK];
        } while (time < to && count < BLOCKS_AT_ONCE);
        times[count] = strew_earlier(time, to);
        probe->steps += count;
        if (inside && strew_sample_stretches(probe, record, doubt, times, inside)) {
            return true;
        }
    } while (time < to);
    return false;
}

// `shared` has the sub-cells that both it and the passage are in.
static bool cross_instance(strew_probe *probe, const strew_record *record, const passage *way, uint64_t shared) {
    line ray;
    start_line(way, record, &ray);
    if (ray.from > ray.to || !record->volume) {
        return false;
    }
    uint32_t first = 0;
    uint32_t end = 1;
    for (uint32_t index = 1; index < way->count; index++) {
        first += (shared & way->crossed[index]) == 0;
        end += (shared & ~way->crossed[index]) != 0;
    }
    const strew_time base = way->times[0];
    const strew_time from = strew_later(way->times[first], base + ticks_of(ray.from));
    const strew_time to = strew_earlier(strew_earlier(way->times[end], probe->limit), base + ticks_of(ray.to) + 1);
    if (from >= to) {
        return false;
    }
    const float finest = least(least(record->scale[0], record->scale[1]), record->scale[2]);
    if (finest < 1.0F / 8 || ray.doubt >= finest / 8) {
        return strew_map_voxels(probe, record, from, to);
    }
    if (!halo_serves(record, finest, ray.doubt)) {
        return strew_sample_stretches(probe, record, ray.doubt / finest, (const strew_time[]){from, to}, 1);
    }
    block_walker blocks;
    start_blocks(record, &ray, base, from, &blocks);
    return cross_halo(probe, record, ray.doubt / finest, &blocks, from, to);
}

PATH_INLINE void plan_passage(strew_probe *probe, strew_time time, strew_time to, passage *way) {
    const strew_path *path = &probe->path;
    const int32_t *moves = probe->sub_cell_moves;
    if (probe->sub_cells_time != time) {
        const strew_int3 voxel = strew_path_voxel(path, time);
        probe->sub_cells = strew_walker_at(path, voxel, STREW_SUB_CELL_BITS);
        probe->sub_cell = (int32_t)strew_place_of_sub_cell(voxel);
    } else {
        // The last step left the previous cell, and comes round into this one.
        probe->sub_cell -= 4 * moves[time & STREW_AXIS_MASK];
    }
    strew_walker walker = probe->sub_cells;
    int32_t place = probe->sub_cell;
    uint64_t crossed = 0;
    size_t count = 0;
    do {
        way->crossed[count] = crossed;
        way->times[count++] = time;
        crossed |= UINT64_C(1) << place;
        time = strew_walker_step(&walker, path->stride, STREW_SUB_CELL_BITS);
        place += moves[time & STREW_AXIS_MASK];
    } while (time < to);
    way->crossed[count] = crossed;
    way->times[count] = to;
    way->count = (uint32_t)count;
    probe->sub_cells = walker;
    probe->sub_cells_time = time;
    probe->sub_cell = place;
}

PATH_INLINE void cross_list(strew_probe *probe, strew_voxel_owner owner, const strew_record_set *set, uint32_t number,
                            passage *way) {
    uint64_t crossed = way->crossed[way->count];
    if (!number || !(set->lists[number].sub_cells & crossed)) {
        return;
    }
    const strew_path *path = &probe->path;
    const double distance = (double)way->times[0] / STREW_TICKS_PER_VOXEL;
    EACH_AXIS(axis) {
        way->start[axis] = path->origin[axis] + path->direction[axis] * distance - 0.5;
        way->direction[axis] = (float)path->direction[axis];
    }
    way->length = (float)(way->times[way->count] - way->times[0]) / TICKS;
    const strew_listing *listing = set->listings + set->lists[number].first;
    for (const strew_listing *end = listing + set->lists[number].count; listing < end; listing++) {
        const uint64_t shared = (listing->sub_cells[0] | (uint64_t)listing->sub_cells[1] << 32) & crossed;
        if (!shared) {
            continue;
        }
        probe->steps++;
        const strew_record *record = &set->records[listing->record];
        if ((!record->radius || nears_ball(way, record)) && cross_instance(probe, record, way, shared)) {
            probe->owner = owner;
            probe->instance = listing->record;
            while (way->count && (probe->takes_any || way->times[way->count - 1] >= probe->limit)) {
                way->count--;
            }
            crossed = way->crossed[way->count];
            if (!crossed) {
                return;
            }
        }
    }
}

void strew_probe_lists(strew_probe *probe, uint32_t statics, uint32_t dynamics, strew_time from, strew_time to) {
    passage way;
    plan_passage(probe, from, to, &way);
    probe->steps += way.count;
    cross_list(probe, STREW_VOXEL_STATIC, &probe->scene->statics, statics, &way);
    cross_list(probe, STREW_VOXEL_DYNAMIC, &probe->scene->dynamics, dynamics, &way);
}
