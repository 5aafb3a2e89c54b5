#include "props.h"

int whole(int low, int high) {
    return (int)floor(uniform(low, high + 1));
}

size_t voxels_in(strew_int3 size) {
    return (size_t)size.x * size.y * size.z;
}

strew_int3 voxel_number(strew_int3 size, size_t number) {
    const int row = (int)number / size.x;
    return (strew_int3){(int)number % size.x, row / size.z, row % size.z};
}

strew_voxel_scene *empty_scene(strew_int3 size, strew_allocator allocator) {
    strew_voxel_scene *voxels = NULL;
    RETRIED(strew_voxel_scene_create(&(strew_voxel_scene_def){size, allocator}, &voxels, error), !voxels);
    return voxels;
}

strew_voxel_scene_info info_of(const strew_voxel_scene *voxels) {
    return strew_voxel_scene_describe(voxels);
}

strew_voxel_model_def block_of(strew_int3 size, uint8_t value) {
    return (strew_voxel_model_def){.size = size, .dense = memset(zeroed(voxels_in(size), 1), value, voxels_in(size))};
}

strew_voxel_model_def lump_of(strew_int3 size) {
    uint8_t *values = zeroed(voxels_in(size), 1);
    for (size_t number = 0; number < voxels_in(size); number++) {
        const strew_int3 at = voxel_number(size, number);
        const bool is_hollow = at.x > size.x / 2 && at.z > size.z / 3;
        values[number] = at.y < size.y / 2 ? (is_hollow ? 0 : 3) : whole(0, 2) ? 0 : (uint8_t)whole(1, 7);
    }
    return (strew_voxel_model_def){.size = size, .dense = values};
}

const strew_voxel_material *materials_of(uint8_t tint) {
    strew_voxel_material *materials = zeroed(STREW_VOXEL_VALUES, sizeof *materials);
    for (int value = 0; value < STREW_VOXEL_VALUES; value++) {
        materials[value] = (strew_voxel_material){.color = {(uint8_t)value, tint, 0}};
    }
    return materials;
}

strew_voxel_placement placed_at(float x, float y, float z) {
    strew_voxel_placement placement = strew_voxel_placement_default();
    placement.position = (strew_vec3){x, y, z};
    return placement;
}

strew_voxel_placement tossed_into(strew_int3 size) {
    strew_voxel_placement placement = strew_voxel_placement_default();
    placement.position.x = (float)uniform(0, size.x);
    placement.position.y = (float)uniform(-8, size.y - 8);
    placement.position.z = (float)uniform(0, size.z);
    placement.yaw_degrees = whole(0, 2) ? (float)uniform(0, 360) : 90.0F * (float)whole(0, 3);
    placement.rotation.x = whole(0, 1) ? (float)uniform(-1, 1) : 0;
    placement.mirror = whole(0, 1);
    placement.scale = whole(0, 1) ? 1 : (float)exp(uniform(-2, 1));
    placement.stretch.y = whole(0, 3) ? 1 : 0.4F;
    return placement;
}

strew_voxel_scene *yard_of(strew_int3 size, strew_allocator allocator, strew_voxel_placement *placements,
                           size_t count) {
    strew_voxel_scene *voxels = empty_scene(size, allocator);
    MUST(strew_voxel_scene_paint(voxels, 0, materials_of(0), 32, &error));
    MUST(strew_voxel_scene_fill(voxels, (strew_voxel_box){.max = {size.x, 3, size.z}}, 1, &error));
    strew_voxel_model models[3];
    strew_voxel_palette palettes[4] = {{0}, {20}};
    for (int at = 0; at < 3; at++) {
        const strew_voxel_model_def def = lump_of((strew_int3){5 + 16 * at, 8 + 16 * at, 6 + 14 * at});
        MUST(strew_voxel_scene_add_model(voxels, &def, &models[at], &error));
    }
    MUST(strew_voxel_scene_add_palette(voxels, materials_of(1), 8, &palettes[2], &error));
    MUST(strew_voxel_scene_add_palette(voxels, materials_of(2), 8, &palettes[3], &error));
    for (size_t at = 0; at < count; at++) {
        placements[at] = tossed_into(size);
        placements[at].model = models[(at + 2) % 3];
        placements[at].palette = palettes[(at + 3) % 4];
    }
    return voxels;
}

uint32_t *look_of(const strew_voxel_scene *voxels) {
    const strew_int3 size = info_of(voxels).size;
    uint32_t *look = calloc(voxels_in(size), sizeof *look);
    for (size_t number = 0; number < voxels_in(size); number++) {
        strew_voxel_sample sample;
        if (strew_voxel_scene_at(voxels, voxel_number(size, number), &sample)) {
            const uint8_t *color = sample.material.color;
            look[number] = 1U << 24 | color[0] << 16 | color[1] << 8 | color[2];
        }
    }
    return look;
}

bool looks_like(const strew_voxel_scene *voxels, const uint32_t *look) {
    uint32_t *now = look_of(voxels);
    const bool is_alike = memcmp(now, look, voxels_in(info_of(voxels).size) * sizeof *now) == 0;
    free(now);
    return is_alike;
}

uint8_t value_at(const strew_voxel_scene *voxels, int x, int y, int z) {
    strew_voxel_sample sample;
    return strew_voxel_scene_at(voxels, (strew_int3){x, y, z}, &sample) ? sample.value : 0;
}
