#include "voxel/jumble.h"

#include <math.h>
#include <stdlib.h>

// In the world's voxels.
#define DOUBT 2e-3

double between(strew_pcg32 *random, double low, double high) {
    return low + (high - low) * strew_pcg32_unit(random);
}

static size_t index_of(strew_int3 size, strew_int3 voxel) {
    return ((size_t)voxel.y * size.z + voxel.z) * size.x + voxel.x;
}

static bool holds(strew_int3 size, strew_int3 voxel) {
    return voxel.x >= 0 && voxel.y >= 0 && voxel.z >= 0 && voxel.x < size.x && voxel.y < size.y && voxel.z < size.z;
}

stamped *stamped_at(const jumble *heap, strew_int3 voxel) {
    return holds(heap->size, voxel) ? &heap->voxels[index_of(heap->size, voxel)] : NULL;
}

// Slots of the world come first, and then those of the one palette. Every fifth glows.
static strew_voxel_material material_of(uint32_t slot) {
    return (strew_voxel_material){{slot % 256, slot / 256, 7}, slot % 3, slot % 5 == 0 ? 2.0f : 0.0f};
}

strew_voxel_sample sample_of(const jumble *heap, stamped voxel) {
    if (voxel.owner == STREW_VOXEL_WORLD) {
        return (strew_voxel_sample){voxel.value, material_of(voxel.value)};
    }
    const strew_voxel_placement *placement =
        &heap->placements[voxel.instance + (voxel.owner == STREW_VOXEL_DYNAMIC ? heap->static_count : 0)];
    return (strew_voxel_sample){voxel.value, material_of(placement->palette.base + voxel.value), voxel.owner,
                                voxel.instance, placement->id};
}

bool is_same_sample(strew_voxel_sample a, strew_voxel_sample b) {
    return a.value == b.value && a.owner == b.owner && a.instance == b.instance && a.id == b.id &&
           memcmp(a.material.color, b.material.color, 3) == 0 && a.material.gloss == b.material.gloss &&
           a.material.glow == b.material.glow;
}

static strew_voxel_box random_box(strew_pcg32 *random, strew_int3 size, uint32_t largest) {
    strew_voxel_box box;
    box.min.x = (int32_t)strew_pcg32_below(random, size.x);
    box.min.y = (int32_t)strew_pcg32_below(random, size.y);
    box.min.z = (int32_t)strew_pcg32_below(random, size.z);
    box.max.x = (int32_t)fmin(box.min.x + 1 + (int32_t)strew_pcg32_below(random, largest), size.x);
    box.max.y = (int32_t)fmin(box.min.y + 1 + (int32_t)strew_pcg32_below(random, largest), size.y);
    box.max.z = (int32_t)fmin(box.min.z + 1 + (int32_t)strew_pcg32_below(random, largest), size.z);
    return box;
}

// Specks, with a lump now and then.
static uint8_t *random_values(strew_pcg32 *random, strew_int3 size, size_t count, uint32_t largest) {
    uint8_t *values = calloc((size_t)size.x * size.y, size.z);
    cr_assert(values);
    for (size_t index = 0; index < count; index++) {
        const strew_voxel_box box = random_box(random, size, index % 32 ? 2 : largest);
        const int value = 1 + (int)strew_pcg32_below(random, JUMBLE_VALUES - 1);
        for (strew_int3 row = box.min; row.y < box.max.y; row.y++) {
            for (row.z = box.min.z; row.z < box.max.z; row.z++) {
                memset(values + index_of(size, row), value, box.max.x - box.min.x);
            }
        }
    }
    return values;
}

static strew_vec3 random_vector(strew_pcg32 *random, double low, double high) {
    strew_vec3 vector;
    vector.x = (float)between(random, low, high);
    vector.y = (float)between(random, low, high);
    vector.z = (float)between(random, low, high);
    return vector;
}

static strew_voxel_placement random_placement(jumble *heap, strew_voxel_model model, strew_int3 size) {
    strew_pcg32 *random = &heap->random;
    strew_voxel_placement placement = strew_voxel_placement_default();
    const uint32_t traits = strew_pcg32_next(random);
    const strew_vec3 share = random_vector(random, -0.05, 1.05);
    placement.id = (uint64_t)strew_pcg32_next(random) << 20;
    placement.model = model;
    placement.position =
        (strew_vec3){share.x * (float)heap->size.x, share.y * (float)heap->size.y, share.z * (float)heap->size.z};
    placement.mirror = traits & 1;
    placement.yaw_degrees = traits & 6 ? (float)between(random, -360, 360) : (float)(traits >> 16 & 3) * 90;
    if (traits & 8) {
        const strew_vec3 axis = random_vector(random, -1, 1);
        placement.rotation = (strew_quat){axis.x, axis.y, axis.z, (float)between(random, -1, 1)};
    }
    // Only small models are made much larger, or one would fill the scene.
    const double largest = fmin(20, 100.0 / size.y);
    placement.scale = traits & 48 ? (float)exp(between(random, log(0.1), log(largest))) : 1;
    placement.scale = (traits & 48) == 48 && size.y < 10 ? (float)largest : placement.scale;
    placement.stretch = traits & 192 ? placement.stretch : random_vector(random, 0.3, 2);
    placement.has_anchor = (traits & 768) == 0;
    placement.anchor = random_vector(random, -3, 12);
    return placement;
}

// Undoes each step of a placement in turn, for a way in the world.
static void take_back(const strew_voxel_placement *placement, double *way) {
    const double yaw = placement->yaw_degrees * M_PI / 180;
    const double v[] = {way[0] * cos(yaw) - way[2] * sin(yaw), way[1], way[0] * sin(yaw) + way[2] * cos(yaw)};
    const double u[] = {-placement->rotation.x, -placement->rotation.y, -placement->rotation.z};
    const double w = placement->rotation.w;
    const double square = u[0] * u[0] + u[1] * u[1] + u[2] * u[2];
    const double dot = u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    for (int axis = 0; axis < 3; axis++) {
        const double cross = u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3];
        way[axis] = ((w * w - square) * v[axis] + 2 * dot * u[axis] + 2 * w * cross) / (w * w + square);
    }
    way[0] *= placement->mirror ? -1 : 1;
}

static uint8_t value_near(const strew_voxel_model_def *model, const double *point, const double *doubt, int corner) {
    const strew_int3 voxel = {(int32_t)floor(point[0] + (corner & 1 ? doubt[0] : -doubt[0])),
                              (int32_t)floor(point[1] + (corner & 2 ? doubt[1] : -doubt[1])),
                              (int32_t)floor(point[2] + (corner & 4 ? doubt[2] : -doubt[2]))};
    return holds(model->size, voxel) ? model->dense[index_of(model->size, voxel)] : 0;
}

static void stamp_voxel(stamped *voxel, const strew_voxel_model_def *model, const double *point, const double *doubt,
                        stamped mark) {
    if (voxel->value || point[0] < -1 || point[1] < -1 || point[2] < -1 || point[0] > model->size.x + 1 ||
        point[1] > model->size.y + 1 || point[2] > model->size.z + 1) {
        return;
    }
    mark.value = value_near(model, point, doubt, 0);
    mark.is_doubtful = voxel->is_doubtful;
    for (int corner = 1; corner < 8; corner++) {
        mark.is_doubtful |= value_near(model, point, doubt, corner) != mark.value;
    }
    *voxel = mark;
}

static void stamp(jumble *heap, const strew_voxel_placement *placement, const strew_voxel_model_def *model,
                  stamped mark) {
    const strew_vec3 given =
        placement->has_anchor ? placement->anchor : (strew_vec3){(float)model->size.x / 2, 0, (float)model->size.z / 2};
    const double anchor[] = {given.x, given.y, given.z};
    const double scale[] = {(double)placement->scale * placement->stretch.x,
                            (double)placement->scale * placement->stretch.y,
                            (double)placement->scale * placement->stretch.z};
    const double doubt[] = {DOUBT / scale[0], DOUBT / scale[1], DOUBT / scale[2]};
    const double reach = 1 + hypot(hypot((model->size.x + 12) * scale[0], (model->size.y + 12) * scale[1]),
                                   (model->size.z + 12) * scale[2]);
    double ways[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        take_back(placement, ways[axis]);
    }
    const strew_vec3 at = placement->position;
    for (int32_t y = (int32_t)fmax(0, at.y - reach); y < heap->size.y && y < at.y + reach; y++) {
        for (int32_t z = (int32_t)fmax(0, at.z - reach); z < heap->size.z && z < at.z + reach; z++) {
            for (int32_t x = (int32_t)fmax(0, at.x - reach); x < heap->size.x && x < at.x + reach; x++) {
                double point[3];
                for (int axis = 0; axis < 3; axis++) {
                    const double way = (x + 0.5 - at.x) * ways[0][axis] + (y + 0.5 - at.y) * ways[1][axis] +
                                       (z + 0.5 - at.z) * ways[2][axis];
                    point[axis] = anchor[axis] + way / scale[axis];
                }
                stamp_voxel(stamped_at(heap, (strew_int3){x, y, z}), model, point, doubt, mark);
            }
        }
    }
}

static strew_voxel_palette make_world(jumble *heap) {
    cr_assert_eq(strew_voxel_scene_create(&(strew_voxel_scene_def){heap->size}, &heap->scene, NULL), STREW_OK);
    strew_voxel_material materials[STREW_VOXEL_VALUES + JUMBLE_VALUES];
    for (uint32_t slot = 0; slot < STREW_VOXEL_VALUES + JUMBLE_VALUES; slot++) {
        materials[slot] = material_of(slot);
    }
    strew_voxel_palette palette;
    cr_assert_eq(strew_voxel_scene_paint(heap->scene, 0, materials, STREW_VOXEL_VALUES, NULL), STREW_OK);
    cr_assert_eq(
        strew_voxel_scene_add_palette(heap->scene, materials + STREW_VOXEL_VALUES, JUMBLE_VALUES, &palette, NULL),
        STREW_OK);
    const size_t count = (size_t)heap->size.x * heap->size.y * heap->size.z;
    uint8_t *values = random_values(&heap->random, heap->size, 200, 40);
    cr_assert_eq(strew_voxel_scene_write(heap->scene, (strew_voxel_box){.max = heap->size}, values, NULL), STREW_OK);
    heap->voxels = calloc(count, sizeof *heap->voxels);
    cr_assert(heap->voxels);
    for (size_t index = 0; index < count; index++) {
        heap->voxels[index].value = values[index];
    }
    free(values);
    return palette;
}

jumble jumble_make(uint64_t seed, strew_int3 size, size_t static_count, size_t dynamic_count) {
    static const struct {
        strew_int3 size;
        size_t boxes;
        uint32_t largest;
    } kinds[JUMBLE_MODELS] = {{{1, 1, 1}, 1, 1},       {{3, 5, 4}, 4, 2},      {{13, 21, 9}, 40, 6},
                              {{40, 33, 47}, 700, 20}, {{90, 70, 75}, 40, 30}, {{130, 140, 66}, 1500, 40}};
    jumble heap = {strew_pcg32_from_seed(seed), .size = size, .static_count = static_count,
                   .count = static_count + dynamic_count};
    const strew_voxel_palette palettes[] = {make_world(&heap), {0}, {101}};
    strew_voxel_model models[JUMBLE_MODELS];
    for (size_t index = 0; index < JUMBLE_MODELS; index++) {
        heap.models[index] =
            (strew_voxel_model_def){kinds[index].size, random_values(&heap.random, kinds[index].size,
                                                                     kinds[index].boxes, kinds[index].largest)};
        cr_assert_eq(strew_voxel_scene_add_model(heap.scene, &heap.models[index], &models[index], NULL), STREW_OK);
    }
    for (size_t index = 0; index < heap.count; index++) {
        const size_t kind = strew_pcg32_below(&heap.random, JUMBLE_MODELS);
        strew_voxel_placement *placement = &heap.placements[index];
        *placement = random_placement(&heap, models[kind], kinds[kind].size);
        // Every ninth has the world's, and so can be stamped as it is.
        placement->palette = palettes[(index + 1) % 3];
        // Some stand on others.
        placement->position = index % 4 == 3 ? heap.placements[index / 3].position : placement->position;
        const bool is_static = index < static_count;
        stamp(&heap, placement, &heap.models[kind],
              (stamped){0, is_static ? STREW_VOXEL_STATIC : STREW_VOXEL_DYNAMIC,
                        is_static ? index : index - static_count});
    }
    cr_assert_eq(strew_voxel_scene_set_static(heap.scene, heap.placements, static_count, NULL), STREW_OK);
    cr_assert_eq(strew_voxel_scene_set_dynamic(heap.scene, heap.placements + static_count, dynamic_count, NULL),
                 STREW_OK);
    return heap;
}

void jumble_settle(jumble *heap, bool all) {
    for (strew_int3 at = {0}; at.y < heap->size.y; at.y++) {
        for (at.z = 0; at.z < heap->size.z; at.z++) {
            for (at.x = 0; at.x < heap->size.x; at.x++) {
                stamped *voxel = stamped_at(heap, at);
                if (all || voxel->is_doubtful) {
                    strew_voxel_sample sample = {0};
                    strew_voxel_scene_at(heap->scene, at, &sample);
                    *voxel = (stamped){sample.value, sample.owner, sample.instance};
                }
            }
        }
    }
}

void jumble_release(jumble *heap) {
    for (size_t index = 0; index < JUMBLE_MODELS; index++) {
        free((void *)heap->models[index].dense);
    }
    free(heap->voxels);
    strew_voxel_scene_destroy(heap->scene);
}
