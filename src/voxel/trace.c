// Tracing a ray cell by cell: through the world's bricks, and then through the instances that each cell lists.
#include "voxel/probe.h"

PATH_INLINE bool find_in_world(strew_probe *probe, uint32_t value, strew_time time) {
    if (probe->passes_glow && probe->scene->materials[value].glow > 0.0F) {
        return false;
    }
    probe->limit = time;
    probe->value = (uint8_t)value;
    probe->owner = STREW_VOXEL_WORLD;
    return true;
}

PATH_INLINE bool cross_brick(strew_probe *probe, const strew_brick *brick, strew_time time, strew_time to) {
    const strew_path *path = &probe->path;
    const strew_int3 voxel = strew_path_voxel(path, time);
    strew_walker walker = strew_walker_at(path, voxel, 0);
    uint32_t place = strew_place_in_cube(voxel, 0);
    do {
        probe->steps++;
        if (strew_is_filled(brick->filled, place) && find_in_world(probe, brick->values[place], time)) {
            return true;
        }
        time = strew_walker_step(&walker, path->stride, 0);
        place += (uint32_t)probe->cube_moves[time & STREW_AXIS_MASK];
    } while (time < to);
    return false;
}

static bool cross_world_cell(strew_probe *probe, strew_filling filling, strew_time time, strew_time to) {
    if (filling < STREW_VOXEL_VALUES) {
        return find_in_world(probe, filling, time);
    }
    const strew_path *path = &probe->path;
    const strew_brick_pool *pool = &probe->scene->pool;
    const strew_brick_cell *cell = strew_cell_of(pool, filling);
    const strew_int3 voxel = strew_path_voxel(path, time);
    strew_walker walker = strew_walker_at(path, voxel, STREW_BRICK_BITS);
    uint32_t place = strew_place_in_cube(voxel, STREW_BRICK_BITS);
    do {
        probe->steps++;
        if (strew_is_filled(cell->filled, place)) {
            const strew_filling brick = cell->bricks[place];
            if (brick < STREW_VOXEL_VALUES
                    ? find_in_world(probe, brick, time)
                    : cross_brick(probe, strew_brick_of(pool, brick), time, strew_earlier(walker.first, to))) {
                return true;
            }
        }
        time = strew_walker_step(&walker, path->stride, STREW_BRICK_BITS);
        place += (uint32_t)probe->cube_moves[time & STREW_AXIS_MASK];
    } while (time < to);
    return false;
}

// It is compiled once with instances, and once without a trace of them.
PATH_INLINE void cross_cells(strew_probe *probe, bool has_instances) {
    const strew_path *path = &probe->path;
    const strew_voxel_scene *scene = probe->scene;
    const strew_int3 counts = scene->world.cell_counts;
    const int32_t moves[] = {strew_path_move(path, 0, 1), strew_path_move(path, 1, counts.x * counts.z),
                             strew_path_move(path, 2, counts.x)};
    strew_time time = path->start;
    const strew_int3 voxel = strew_path_voxel(path, time);
    strew_walker walker = strew_walker_at(path, voxel, STREW_CELL_BITS);
    int32_t cell = (int32_t)strew_cell_index(&scene->world, voxel);
    do {
        probe->steps++;
        const strew_filling filling = scene->world.cells[cell];
        if (filling && cross_world_cell(probe, filling, time, strew_earlier(walker.first, path->end)) &&
            (probe->takes_any || probe->limit == time)) {
            return;
        }
        if (has_instances) {
            const uint32_t statics = scene->statics.cells ? scene->statics.cells[cell] : 0;
            const uint32_t dynamics = scene->dynamics.cells ? scene->dynamics.cells[cell] : 0;
            if (statics | dynamics) {
                strew_probe_lists(probe, statics, dynamics, time, strew_earlier(walker.first, probe->limit));
            }
        }
        time = strew_walker_step(&walker, path->stride, STREW_CELL_BITS);
        cell += moves[time & STREW_AXIS_MASK];
    } while (time < probe->limit);
}

static bool run(strew_probe *probe, const strew_voxel_scene *scene, const strew_voxel_ray *ray) {
    probe->scene = scene;
    probe->steps = 0;
    probe->value = 0;
    probe->instance = 0;
    if (!strew_path_make(ray, scene->world.size, &probe->path)) {
        return false;
    }
    probe->limit = probe->path.end;
    probe->cube_moves[0] = strew_path_move(&probe->path, 0, 1);
    probe->cube_moves[1] = strew_path_move(&probe->path, 1, 64);
    probe->cube_moves[2] = strew_path_move(&probe->path, 2, 8);
    if (scene->statics.record_count || scene->dynamics.record_count) {
        probe->sub_cells_time = -1;
        probe->sub_cell_moves[0] = strew_path_move(&probe->path, 0, 1);
        probe->sub_cell_moves[1] = strew_path_move(&probe->path, 1, 16);
        probe->sub_cell_moves[2] = strew_path_move(&probe->path, 2, 4);
        cross_cells(probe, true);
    } else {
        cross_cells(probe, false);
    }
    return probe->value != 0;
}

bool strew_scene_blocks(const strew_voxel_scene *scene, const strew_voxel_ray *ray, bool passes_glow, uint32_t *steps) {
    strew_probe probe;
    probe.takes_any = true;
    probe.passes_glow = passes_glow;
    const bool is_blocked = run(&probe, scene, ray);
    *steps += probe.steps;
    return is_blocked;
}

bool strew_scene_trace(const strew_voxel_scene *scene, const strew_voxel_ray *ray, strew_voxel_hit *hit) {
    strew_probe probe;
    probe.takes_any = false;
    probe.passes_glow = false;
    const bool is_hit = run(&probe, scene, ray);
    hit->steps = probe.steps;
    if (!is_hit) {
        return false;
    }
    const strew_path *path = &probe.path;
    int32_t face[3];
    EACH_AXIS(axis) {
        face[axis] = (probe.limit & STREW_AXIS_MASK) != axis ? 0 : path->flip[axis] ? 1 : -1;
    }
    hit->voxel = strew_path_voxel(path, probe.limit);
    hit->face = (strew_int3){face[0], face[1], face[2]};
    hit->distance = (float)(path->approach + (double)(probe.limit & ~STREW_AXIS_MASK) / STREW_TICKS_PER_VOXEL);
    hit->sample = strew_sample_make(scene, probe.owner, probe.instance, probe.value);
    return true;
}

bool strew_voxel_scene_trace(const strew_voxel_scene *scene, const strew_voxel_ray *ray, strew_voxel_hit *hit) {
    const strew_float_mode host = strew_float_mode_enter();
    const bool is_hit = strew_scene_trace(scene, ray, hit);
    strew_float_mode_leave(host);
    return is_hit;
}
