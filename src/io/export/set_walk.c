// The walk over instance sets, one after another: their instances in the order of their tiles, with each matrix taken
// apart again.
#include "io/export/looks.h"
#include "io/export/scenes.h"

#include "geometry/vector.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

// An instance, and the tile that it is in.
typedef struct stop {
    int32_t row, column;
    uint32_t index;
} stop;

// Lent to one walk at a time.
struct strew_set_route {
    float tints[4 * STREW_WALK_CAPACITY];
    size_t count, next;
    stop stops[];
};

static bool is_tinted(const strew_instance_set_info *set) {
    for (size_t i = 0; i < set->count; i++) {
        const float *color = set->instances[i].color;
        if (!strew_is_opaque_white(color)) {
            return true;
        }
    }
    return false;
}

void strew_job_take_sets(strew_job *job, const strew_job_source *sources, unsigned walk_count) {
    size_t most = 0;
    job->work = 0;
    for (strew_job_layer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        layer->source = &sources[layer->index];
        g_free(layer->node_name);
        layer->node_name = g_strdup(layer->source->node_name);
        layer->density = 0;
        for (size_t index = 0; index < layer->source->set_count; index++) {
            const strew_instance_set_info set = strew_instance_set_describe(layer->source->sets[index].set);
            layer->is_tinted = layer->is_tinted || is_tinted(&set);
            layer->density += (double)set.count / strew_region_area(job->world.region);
            job->work += walk_count * (double)set.count;
            most = set.count > most ? set.count : most;
        }
    }
    job->route = strew_job_needs(job, malloc(sizeof *job->route + most * sizeof(stop)));
}

static int by_tile(const void *first, const void *second) {
    const stop *a = first, *b = second;
    if (a->row != b->row) {
        return a->row < b->row ? -1 : 1;
    }
    if (a->column != b->column) {
        return a->column < b->column ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

// A set may have an instance on the world's far edge, which no region holds.
static double within_world(double coordinate) {
    return fmin(fmax(coordinate, -STREW_WORLD_LIMIT), STREW_WORLD_LIMIT - 1.0 / STREW_TICKS_PER_METRE);
}

static void plan_route(strew_walk *walk, const strew_instance_set_info *set) {
    const strew_region region = walk->job->region;
    struct strew_set_route *route = walk->job->route;
    route->count = route->next = 0;
    for (size_t i = 0; i < set->count; i++) {
        const strew_set_instance *instance = &set->instances[i];
        const double x = within_world(set->origin.x + (double)instance->transform[12]);
        const double z = within_world(set->origin.z + (double)instance->transform[14]);
        if (x >= region.min_x && x < region.max_x && z >= region.min_z && z < region.max_z &&
            instance->effects[STREW_EFFECT_RANK] < walk->job->def->thin) {
            const strew_cell tile = strew_cell_at(x, z, walk->tile_side);
            route->stops[route->count++] = (stop){(int32_t)tile.z, (int32_t)tile.x, (uint32_t)i};
        }
    }
    qsort(route->stops, route->count, sizeof(stop), by_tile);
    walk->layer->tally.candidates += route->count;
    walk->layer->tally.placed += route->count;
}

static strew_vector axis_of(const float *transform, size_t axis) {
    return (strew_vector){transform[4 * axis], transform[4 * axis + 1], transform[4 * axis + 2]};
}

// A matrix does not say which of its axes was mirrored, so it is always X.
static void take_apart(const float *transform, strew_quat *rotation, strew_vec3 *scale) {
    strew_vector axes[3] = {axis_of(transform, 0), axis_of(transform, 1), axis_of(transform, 2)};
    const double sign = strew_vector_dot(strew_vector_cross(axes[0], axes[1]), axes[2]) < 0 ? -1 : 1;
    double lengths[3];
    for (size_t axis = 0; axis < 3; axis++) {
        lengths[axis] = sqrt(strew_vector_dot(axes[axis], axes[axis]));
    }
    *scale = (strew_vec3){(float)(sign * lengths[0]), (float)lengths[1], (float)lengths[2]};

    // An axis with a scale of 0 has lost its direction, which the other two still give.
    const strew_vector x = lengths[0] > 0 ? strew_vector_scale(axes[0], sign) : strew_vector_cross(axes[1], axes[2]);
    const strew_vector y = lengths[1] > 0 ? axes[1] : strew_vector_cross(axes[2], axes[0]);
    *rotation = strew_rotation_to(x, y);
}

static void put_instance(strew_walk *walk, const strew_job_set *from, const strew_set_instance *instance,
                         uint32_t index) {
    strew_instances *batch = &walk->instances;
    const size_t at = batch->count++;
    if (batch->positions) {
        strew_quat rotation;
        batch->positions[at] = (strew_vec3){instance->transform[12], instance->transform[13], instance->transform[14]};
        take_apart(instance->transform, batch->rotations ? &batch->rotations[at] : &rotation, &batch->scales[at]);
        batch->models[at] = from->model;
    }
    if (batch->ids) {
        batch->ids[at] = from->ids ? from->ids[index] : index;
        batch->ranks[at] = instance->effects[STREW_EFFECT_RANK];
    }
    memcpy(&walk->job->route->tints[4 * at], instance->color, sizeof instance->color);
}

bool strew_walk_next_of_set(strew_walk *walk) {
    if (!strew_job_goes_on(walk->job)) {
        return false;
    }
    const strew_job_source *source = walk->layer->source;
    struct strew_set_route *route = walk->job->route;
    while (walk->sets_started == 0 || route->next == route->count) {
        if (walk->sets_started == source->set_count) {
            return false;
        }
        const strew_instance_set_info next = strew_instance_set_describe(source->sets[walk->sets_started++].set);
        plan_route(walk, &next);
    }
    const strew_job_set *from = &source->sets[walk->sets_started - 1];
    const strew_instance_set_info set = strew_instance_set_describe(from->set);
    const stop first = route->stops[route->next];
    walk->tile = strew_cell_region((strew_cell){first.column, first.row}, walk->tile_side);
    walk->tints = walk->layer->is_tinted ? route->tints : NULL;
    walk->instances.origin = set.origin;
    walk->instances.count = 0;
    for (; route->next < route->count && walk->instances.count < walk->instances.capacity; route->next++) {
        const stop next = route->stops[route->next];
        if (next.row != first.row || next.column != first.column) {
            break;
        }
        put_instance(walk, from, &set.instances[next.index], next.index);
    }
    walk->job->work_done += (double)walk->instances.count;
    return true;
}
