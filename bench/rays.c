// Primary rays from eye height in the voxel wood, against a plain walk over the same bricks and lists.
//
//     bench-rays VOXELS_PER_METRE...
#include "measure.h"
#include "voxel/trace.h"
#include "wood.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { VIEWS = 8, COLUMNS = 640, ROWS = 360, BAND_ROWS = 20, BAND = COLUMNS * BAND_ROWS };

#define EYE_HEIGHT 1.7

typedef bool tracer(const strew_voxel_scene *scene, const strew_voxel_ray *ray, strew_voxel_hit *hit);

typedef struct contestant {
    const char *name;
    tracer *trace;
    strew_voxel_hit *hits; // of the latest band; all zero but for the steps where it missed
    double seconds, steps;
} contestant;

static bool sample_plainly(const strew_voxel_scene *scene, strew_int3 voxel, strew_voxel_sample *sample) {
    const uint8_t ground = strew_value_at(&scene->pool, &scene->world, voxel);
    if (ground) {
        *sample = (strew_voxel_sample){.value = ground, .material = scene->materials[ground]};
        return true;
    }
    const strew_record_set *set = &scene->statics;
    const strew_cell_list *list = &set->lists[set->cells[strew_cell_index(&scene->world, voxel)]];
    for (uint32_t index = list->first; index < list->first + list->count; index++) {
        const uint32_t instance = set->listings[index].record;
        const strew_record *record = &set->records[instance];
        const uint8_t value = strew_record_value(&scene->pool, record, voxel);
        if (value) {
            *sample = (strew_voxel_sample){value, scene->materials[record->base + value], STREW_VOXEL_STATIC, instance,
                                           record->id};
            return true;
        }
    }
    return false;
}

// Amanatides and Woo's walk, for a ray that starts in the scene.
static bool trace_plainly(const strew_voxel_scene *scene, const strew_voxel_ray *ray, strew_voxel_hit *hit) {
    const double origin[] = {ray->origin.x, ray->origin.y, ray->origin.z};
    const double direction[] = {ray->direction.x, ray->direction.y, ray->direction.z};
    double next[3];
    double stride[3];
    for (int axis = 0; axis < 3; axis++) {
        const double share = origin[axis] - floor(origin[axis]);
        stride[axis] = 1 / fabs(direction[axis]);
        next[axis] = (direction[axis] < 0 ? share : 1 - share) * stride[axis];
    }
    const strew_int3 sign = {direction[0] < 0 ? -1 : 1, direction[1] < 0 ? -1 : 1, direction[2] < 0 ? -1 : 1};
    strew_int3 voxel = {(int32_t)origin[0], (int32_t)origin[1], (int32_t)origin[2]};
    uint32_t steps = 1;
    for (; strew_volume_holds(&scene->world, voxel) && !sample_plainly(scene, voxel, &hit->sample); steps++) {
        if (next[0] <= next[1] && next[0] <= next[2]) {
            voxel.x += sign.x;
            next[0] += stride[0];
        } else if (next[1] <= next[2]) {
            voxel.y += sign.y;
            next[1] += stride[1];
        } else {
            voxel.z += sign.z;
            next[2] += stride[2];
        }
    }
    hit->voxel = voxel;
    hit->steps = steps;
    return strew_volume_holds(&scene->world, voxel);
}

static void trace_band(contestant *who, const strew_voxel_scene *scene, const strew_voxel_ray *rays) {
    const clock_t start = clock();
    for (size_t index = 0; index < BAND; index++) {
        strew_voxel_hit *hit = &who->hits[index];
        if (!who->trace(scene, &rays[index], hit)) {
            *hit = (strew_voxel_hit){.steps = hit->steps};
        }
        who->steps += hit->steps;
    }
    who->seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
}

static bool is_in_the_open(const strew_voxel_scene *scene, strew_vec3 eye, float room) {
    for (int spoke = 0; spoke < 64; spoke++) {
        const strew_voxel_ray ray = {
            eye, {cosf((float)spoke), 0.1F * (float)(spoke % 5 - 2), sinf((float)spoke)}, room};
        if (strew_voxel_scene_trace(scene, &ray, &(strew_voxel_hit){0})) {
            return false;
        }
    }
    return true;
}

// Somewhere in the middle of the wood, with a metre of room about it.
static strew_vec3 find_eye(const strew_voxel_scene *scene, int per_metre, strew_pcg32 *random) {
    for (;;) {
        const double x = WOOD_SIDE * (0.25 + strew_pcg32_unit(random) / 2);
        const double z = WOOD_SIDE * (0.25 + strew_pcg32_unit(random) / 2);
        const strew_vec3 eye = {(float)(x * per_metre), (float)((wood_ground(x, z) + EYE_HEIGHT) * per_metre),
                                (float)(z * per_metre)};
        if (is_in_the_open(scene, eye, (float)per_metre)) {
            return eye;
        }
    }
}

// For a level camera that sees 60 degrees from top to bottom.
static void aim_band(strew_vec3 eye, double heading, int first_row, strew_voxel_ray *rays) {
    const double pixel = 2 * tan(M_PI / 6) / ROWS;
    for (int row = first_row; row < first_row + BAND_ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const double right = (column + 0.5 - COLUMNS / 2.0) * pixel;
            const strew_vec3 direction = {(float)(sin(heading) + right * cos(heading)),
                                          (float)((ROWS / 2.0 - row - 0.5) * pixel),
                                          (float)(right * sin(heading) - cos(heading))};
            *rays++ = (strew_voxel_ray){eye, direction, INFINITY};
        }
    }
}

static void compare(const strew_voxel_hit *ours, const strew_voxel_hit *plain) {
    for (size_t index = 0; index < BAND; index++) {
        const strew_voxel_hit a = ours[index];
        const strew_voxel_hit b = plain[index];
        const bool is_same = a.voxel.x == b.voxel.x && a.voxel.y == b.voxel.y && a.voxel.z == b.voxel.z &&
                             a.sample.value == b.sample.value && a.sample.id == b.sample.id;
        must(is_same ? STREW_OK : STREW_INVALID, &(strew_error){.message = "the two walks hit different voxels"});
    }
}

// Each ray is traced once, since a second pass would find its bricks in the cache. For the same reason, the two take
// turns at going first.
static void measure(int per_metre) {
    wood *made = wood_make(per_metre);
    strew_voxel_ray *rays = allocate(BAND, sizeof *rays);
    strew_voxel_hit *hits = allocate(2 * (size_t)BAND, sizeof *hits);
    contestant both[] = {{.name = "strew", .trace = strew_voxel_scene_trace, .hits = hits},
                         {.name = "a plain walk", .trace = trace_plainly, .hits = hits + BAND}};
    strew_pcg32 random = strew_pcg32_from_seed(1);
    for (int view = 0; view < VIEWS; view++) {
        const strew_vec3 eye = find_eye(made->scene, per_metre, &random);
        for (int band = 0; band < ROWS / BAND_ROWS; band++) {
            aim_band(eye, (view + 0.3) * 2 * M_PI / VIEWS, band * BAND_ROWS, rays);
            trace_band(&both[(view + band) % 2], made->scene, rays);
            trace_band(&both[(view + band + 1) % 2], made->scene, rays);
            compare(both[0].hits, both[1].hits);
        }
    }
    printf("\nRays in the wood, at %d voxels a metre\n", per_metre);
    const double count = (double)VIEWS * COLUMNS * ROWS;
    for (size_t index = 0; index < COUNT_OF(both); index++) {
        printf("  %-44s %7.0f rays a second, of %.0f steps\n", both[index].name, count / both[index].seconds,
               both[index].steps / count);
    }
    report("strew against the plain walk", both[1].seconds / both[0].seconds, 10);
    free(hits);
    free(rays);
    wood_destroy(made);
}

int main(int argc, char **argv) {
    for (int index = 1; index < argc; index++) {
        const long per_metre = strtol(argv[index], NULL, 10);
        must(per_metre >= 4 && per_metre <= 100 ? STREW_OK : STREW_INVALID,
             &(strew_error){.message = "the wood has 4 to 100 voxels a metre"});
        measure((int)per_metre);
    }
    return EXIT_SUCCESS;
}
