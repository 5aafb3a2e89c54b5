// Points and rays against a brute-force stamp of random scenes.
#include "voxel/jumble.h"
#include "voxel/trace.h"

#include <math.h>

// Voxels. A ray that is in a voxel for less than this may go round it.
#define GRAZE 1e-5

TestSuite(rays, .timeout = 300);

static const strew_int3 scene_size = {150, 70, 131};

Test(rays, points_are_as_stamped) {
    size_t owned[3] = {0};
    size_t doubtful = 0;
    for (uint64_t seed = 0; seed < 2; seed++) {
        jumble heap = jumble_make(seed, scene_size, 24, 12);
        for (strew_int3 at = {0, -1, 0}; at.y <= heap.size.y; at.y++) {
            for (at.z = -1; at.z <= heap.size.z; at.z++) {
                for (at.x = -1; at.x <= heap.size.x; at.x++) {
                    const stamped voxel = stamped_at(&heap, at) ? *stamped_at(&heap, at) : (stamped){0};
                    strew_voxel_sample sample;
                    const bool is_filled = strew_voxel_scene_at(heap.scene, at, &sample);
                    doubtful += voxel.is_doubtful;
                    owned[voxel.owner] += voxel.value != 0;
                    if (!voxel.is_doubtful &&
                        (voxel.value ? !is_filled || !is_same_sample(sample, sample_of(&heap, voxel)) : is_filled)) {
                        cr_assert_fail("seed %d at %d, %d, %d", (int)seed, at.x, at.y, at.z);
                    }
                }
            }
        }
        jumble_release(&heap);
    }
    cr_expect(owned[0] > 10000 && owned[1] > 10000 && owned[2] > 10000, "%zu %zu %zu", owned[0], owned[1], owned[2]);
    cr_expect_lt(doubtful, (owned[1] + owned[2]) / 20);
}

typedef struct line {
    double origin[3], direction[3], reach;
} line;

static line line_of(const strew_voxel_ray *ray) {
    const double length = hypot(hypot((double)ray->direction.x, ray->direction.y), ray->direction.z);
    return (line){{ray->origin.x, ray->origin.y, ray->origin.z},
                  {ray->direction.x / length, ray->direction.y / length, ray->direction.z / length},
                  ray->reach};
}

static double crossing(const line *ray, int axis, int32_t voxel, bool is_leaving) {
    const double direction = ray->direction[axis];
    return direction == 0 ? (is_leaving ? INFINITY : -INFINITY)
                          : (voxel + ((direction > 0) == is_leaving) - ray->origin[axis]) / direction;
}

// The distance to the first voxel in the way that the ray more than grazes, or infinity.
static double walk(const jumble *heap, const line *ray, bool passes_glow, bool *has_grazed) {
    const int32_t sides[] = {heap->size.x, heap->size.y, heap->size.z};
    int32_t at[] = {(int32_t)floor(ray->origin[0]), (int32_t)floor(ray->origin[1]), (int32_t)floor(ray->origin[2])};
    for (double entered = 0; entered <= ray->reach + GRAZE;) {
        int next = 0;
        for (int axis = 0; axis < 3; axis++) {
            if ((at[axis] < 0 && ray->direction[axis] <= 0) || (at[axis] >= sides[axis] && ray->direction[axis] >= 0)) {
                return INFINITY;
            }
            next = crossing(ray, axis, at[axis], true) < crossing(ray, next, at[next], true) ? axis : next;
        }
        const double left = crossing(ray, next, at[next], true);
        const bool is_graze = left - entered < GRAZE || (entered > 0 && entered > ray->reach - GRAZE);
        const stamped *voxel = stamped_at(heap, (strew_int3){at[0], at[1], at[2]});
        if (!is_graze && voxel && voxel->value && !(passes_glow && sample_of(heap, *voxel).material.glow > 0)) {
            return entered;
        }
        if (left > 1e6) {
            return INFINITY;
        }
        *has_grazed |= is_graze && left > 0;
        entered = left;
        at[next] += ray->direction[next] > 0 ? 1 : -1;
    }
    return INFINITY;
}

// What is wrong with a hit, or null. It must be on the ray, and be reached from an empty voxel.
static const char *fault_of_hit(const jumble *heap, const line *ray, const strew_voxel_hit *hit) {
    const stamped *voxel = stamped_at(heap, hit->voxel);
    if (!voxel || !voxel->value || !is_same_sample(hit->sample, sample_of(heap, *voxel))) {
        return "the sample";
    }
    const int32_t at[] = {hit->voxel.x, hit->voxel.y, hit->voxel.z};
    const int32_t face[] = {hit->face.x, hit->face.y, hit->face.z};
    double entered = 0;
    double left = ray->reach;
    double through_face = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (ray->direction[axis] == 0 ? at[axis] != floor(ray->origin[axis]) || face[axis]
                                      : face[axis] * ray->direction[axis] > 0) {
            return "the layer or the face";
        }
        entered = fmax(entered, crossing(ray, axis, at[axis], false));
        left = fmin(left, crossing(ray, axis, at[axis], true));
        through_face = face[axis] ? crossing(ray, axis, at[axis], false) : through_face;
    }
    const int faces = abs(face[0]) + abs(face[1]) + abs(face[2]);
    const stamped *before = stamped_at(heap, (strew_int3){at[0] + face[0], at[1] + face[1], at[2] + face[2]});
    return entered > left + GRAZE                                           ? "the voxel"
           : fabs(hit->distance - entered) > GRAZE + entered * 1e-7         ? "the distance"
           : faces != (entered > 0) || fabs(through_face - entered) > GRAZE ? "the face"
           : faces && before && before->value                               ? "the way in"
                                                                            : NULL;
}

static const char *fault_of_ray(const jumble *heap, const strew_voxel_ray *ray, size_t *hits) {
    const line exact = line_of(ray);
    bool has_grazed = false;
    const double first = walk(heap, &exact, false, &has_grazed);
    strew_voxel_hit hit;
    uint32_t steps = 0;
    const bool is_hit = strew_voxel_scene_trace(heap->scene, ray, &hit);
    if (is_hit ? hit.distance > first + GRAZE + first * 1e-7 : isfinite(first)) {
        return "it went through a voxel";
    }
    if (strew_scene_blocks(heap->scene, ray, false, &steps) != is_hit) {
        return "the shadow ray";
    }
    const bool is_shaded = isfinite(walk(heap, &exact, true, &has_grazed));
    if (strew_scene_blocks(heap->scene, ray, true, &steps) != is_shaded && (is_shaded || !has_grazed)) {
        return "the ray through glowing voxels";
    }
    if (is_hit) {
        hits[hit.sample.owner]++;
    }
    return is_hit ? fault_of_hit(heap, &exact, &hit) : NULL;
}

// From inside and outside; from corners, edges, faces and centres; along axes, faces and diagonals, and nearly so.
static strew_voxel_ray random_ray(jumble *heap) {
    static const float awkward[] = {0, -0.0f, 0, 1, -1, 1, -1, 2, -3, 1e-4f, -1e-7f, 1e-12f, -1e-30f, 1e-44f};
    strew_pcg32 *random = &heap->random;
    const uint32_t traits = strew_pcg32_next(random);
    const double sides[] = {heap->size.x, heap->size.y, heap->size.z};
    float origin[3];
    float direction[3];
    for (int axis = 0; axis < 3; axis++) {
        const double margin = traits & 3 ? 0 : 60;
        const double place = between(random, -margin, sides[axis] + margin);
        origin[axis] = (float)(traits & 4 ? place : traits & 8 ? round(place) : round(place * 2) / 2);
        direction[axis] = traits & 16 ? (float)(between(random, 0, sides[axis]) - place)
                                      : awkward[strew_pcg32_below(random, sizeof awkward / sizeof *awkward)];
    }
    direction[1] = direction[0] == 0 && direction[1] == 0 && direction[2] == 0 ? -1 : direction[1];
    return (strew_voxel_ray){{origin[0], origin[1], origin[2]},
                             {direction[0], direction[1], direction[2]},
                             traits & 96 ? INFINITY : (float)between(random, 0, 80)};
}

// Each owner that the scene has must be hit by a fair share of the rays.
static void check_rays(jumble *heap, size_t count) {
    size_t hits[3] = {0};
    for (size_t index = 0; index < count; index++) {
        const strew_voxel_ray ray = random_ray(heap);
        const char *fault = fault_of_ray(heap, &ray, hits);
        if (fault) {
            cr_assert_fail("%s, for ray %zu from %.9g, %.9g, %.9g along %.9g, %.9g, %.9g", fault, index, ray.origin.x,
                           ray.origin.y, ray.origin.z, ray.direction.x, ray.direction.y, ray.direction.z);
        }
    }
    cr_expect_gt(hits[STREW_VOXEL_WORLD], count / 500);
    cr_expect_geq(hits[STREW_VOXEL_STATIC], heap->static_count ? count / 500 : 0);
    cr_expect_geq(hits[STREW_VOXEL_DYNAMIC], heap->count > heap->static_count ? count / 500 : 0);
}

static void check_scene(uint64_t seed, strew_int3 size, size_t statics, size_t dynamics, size_t rays) {
    jumble heap = jumble_make(seed, size, statics, dynamics);
    jumble_settle(&heap, false);
    check_rays(&heap, rays);
    jumble_release(&heap);
}

Test(rays, meet_the_first_stamped_voxel) {
    for (uint64_t seed = 10; seed < 13; seed++) {
        check_scene(seed, scene_size, 24, 12, 12000);
    }
}

Test(rays, need_no_instances_of_either_set) {
    check_scene(20, scene_size, 0, 0, 8000);
    check_scene(21, (strew_int3){64, 128, 64}, 20, 0, 8000);
    check_scene(22, (strew_int3){65, 63, 129}, 0, 20, 8000);
}

// A carved copy has its model's halo and sub-cells, which now say too much.
Test(rays, follow_carving_and_stamping) {
    jumble heap = jumble_make(23, scene_size, 24, 12);
    const strew_voxel_cut cut = {{75, 35, 65}, {40, 0, 20}, 30};
    for (uint32_t index = 0; index < heap.count; index++) {
        const bool is_static = index < heap.static_count;
        const strew_voxel_owner set = is_static ? STREW_VOXEL_STATIC : STREW_VOXEL_DYNAMIC;
        const uint32_t instance = is_static ? index : index - heap.static_count;
        cr_assert_eq(index % 9 ? strew_voxel_scene_carve(heap.scene, set, instance, &cut, NULL)
                               : strew_voxel_scene_stamp_instance(heap.scene, set, instance, NULL),
                     STREW_OK);
    }
    jumble_settle(&heap, true);
    check_rays(&heap, 8000);
    jumble_release(&heap);
}

// Here the scene's own points are the answer, since the map's rounding is no longer small.
Test(rays, agree_with_points_at_the_limits_of_size_and_scale) {
    enum { SPECKS = 3000, BLOCK = 130, COUNT = 16 };
    static strew_voxel specks[SPECKS];
    static uint8_t block[BLOCK * BLOCK * BLOCK];
    static const float stretches[] = {0.001f, 0.05f, 0.51f, 0.72f, 1, 1, 3, 1000};
    jumble heap = jumble_make(24, (strew_int3){130, 66, 130}, 0, 0);
    for (size_t index = 1; index < SPECKS; index++) {
        specks[index].x = 8191 - strew_pcg32_below(&heap.random, 60);
        specks[index].y = 300 - strew_pcg32_below(&heap.random, 60);
        specks[index].z = 8191 - strew_pcg32_below(&heap.random, 60);
        specks[index].value = 1 + index % 9;
    }
    specks[0].value = 1;
    memset(block, 2, sizeof block);
    const strew_voxel_model_def defs[] = {{{8192, 301, 8192}, NULL, specks, SPECKS, true, {8160, 270, 8160}},
                                          {{BLOCK, BLOCK, BLOCK}, block, NULL, 0, true, {10, 120, 10}}};
    strew_voxel_model models[2];
    for (size_t index = 0; index < 2; index++) {
        cr_assert_eq(strew_voxel_scene_add_model(heap.scene, &defs[index], &models[index], NULL), STREW_OK);
    }
    for (uint32_t index = 0; index < COUNT; index++) {
        strew_voxel_placement *placement = &heap.placements[index];
        *placement = strew_voxel_placement_default();
        placement->model = models[index % 8 == 7];
        placement->position = (strew_vec3){8.1f * (float)index, 20, 8.3f * (float)(index * 7 % COUNT)};
        placement->yaw_degrees = index % 3 ? 47.0f * (float)index : 0;
        placement->rotation.x = index % 4 == 1 ? 0.3f : 0;
        placement->scale = index % 8 == 7 ? 1 : stretches[index % 8];
        placement->stretch.z = index > 8 && index % 8 != 7 ? stretches[COUNT - index] / placement->scale : 1;
    }
    heap.count = heap.static_count = COUNT;
    cr_assert_eq(strew_voxel_scene_set_static(heap.scene, heap.placements, COUNT, NULL), STREW_OK);
    jumble_settle(&heap, true);
    check_rays(&heap, 12000);
    jumble_release(&heap);
}
