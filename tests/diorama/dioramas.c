#include "diorama/dioramas.h"

strew_mesh *builtin(const char *name) {
    strew_mesh *mesh = NULL;
    MUST(strew_builtin_create(name, NULL, &mesh, &error));
    return kept(mesh);
}

strew_mesh *mesh_of(const strew_vec3 *corners, size_t count) {
    strew_mesh *mesh = zeroed(1, sizeof *mesh);
    *mesh = (strew_mesh){zeroed(count, sizeof(strew_vertex)), count, zeroed(count, sizeof(uint32_t)), count,
                         zeroed(1, sizeof(strew_mesh_part)),  1,     {corners[0], corners[0]}};
    mesh->parts[0] = (strew_mesh_part){"all", 0, count, {.color = {1, 1, 1, 1}, .roughness = 1, .alpha_cutoff = 0.5F}};
    for (uint32_t index = 0; index < count; index++) {
        const strew_vec3 at = corners[index], low = mesh->bounds.min, high = mesh->bounds.max;
        mesh->vertices[index] = (strew_vertex){.position = at, .uv = {at.x, at.z}, .color = {1, 1, 1, 1}};
        mesh->indices[index] = index;
        mesh->bounds = (strew_bounds){{fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)},
                                      {fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)}};
    }
    return mesh;
}

strew_layer_def layer_at(const strew_xz *spots, size_t count) {
    strew_figure *figures = zeroed(count, sizeof *figures);
    for (size_t index = 0; index < count; index++) {
        figures[index] = (strew_figure){STREW_FIGURE_POINT, &spots[index], 1};
    }
    strew_shape *shape = NULL;
    MUST(strew_shape_create(&(strew_shape_def){.figures = figures, .figure_count = count}, &shape, &error));
    strew_layer_def layer = plain_layer(0);
    layer.pattern = STREW_PATTERN_POINTS;
    layer.points = kept(shape);
    layer.pose.yaw_degrees = (strew_range){0, 0};
    return layer;
}

strew_world *world_of(strew_world_def def, const strew_mesh *mesh, strew_layer_def layer) {
    strew_world *world = NULL;
    MUST(strew_world_create(&def, &world, &error));
    MUST(strew_world_add_model(world, &(strew_model){.name = "model", .mesh = mesh}, NULL, &error));
    MUST(strew_world_add_layer(world, &layer, NULL, &error));
    return kept(world);
}

strew_diorama_def def_of(const strew_world *world, strew_region region, double resolution) {
    strew_diorama_def def = strew_diorama_def_default();
    def.world = world;
    def.region = region;
    def.resolution = resolution;
    def.grain = 0;
    return def;
}

strew_diorama *diorama_of(strew_diorama_def def) {
    strew_diorama *diorama = NULL;
    MUST(strew_diorama_create(&def, &diorama, &error));
    return kept(diorama);
}

bulk bulk_of(const strew_diorama *diorama) {
    const strew_diorama_info info = strew_diorama_describe(diorama);
    const strew_int3 size = strew_voxel_scene_describe(info.scene).size;
    const double side = 1 / info.resolution;
    bulk found = {.low = {INFINITY, INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY, -INFINITY}};
    double count = 0;
    for (int32_t index = 0; index < size.x * size.y * size.z; index++) {
        const strew_int3 voxel = {index % size.x, index / size.x / size.z, index / size.x % size.z};
        strew_voxel_sample sample;
        if (strew_voxel_scene_at(info.scene, voxel, &sample) && sample.owner != STREW_VOXEL_WORLD) {
            const vector at = {info.origin.x + voxel.x * side, info.origin.y + voxel.y * side,
                               info.origin.z + voxel.z * side};
            count++;
            found.centre = (vector){found.centre.x + at.x, found.centre.y + at.y, found.centre.z + at.z};
            found.low = (vector){fmin(found.low.x, at.x), fmin(found.low.y, at.y), fmin(found.low.z, at.z)};
            found.high = (vector){fmax(found.high.x, at.x + side), fmax(found.high.y, at.y + side),
                                  fmax(found.high.z, at.z + side)};
        }
    }
    found.volume = count * side * side * side;
    found.centre = (vector){found.centre.x / count + side / 2, found.centre.y / count + side / 2,
                            found.centre.z / count + side / 2};
    return found;
}

strew_voxel_sample sample_at(const strew_diorama *diorama, double x, double y, double z) {
    const strew_diorama_info info = strew_diorama_describe(diorama);
    const strew_int3 voxel = {(int32_t)floor((x - info.origin.x) * info.resolution),
                              (int32_t)floor((y - info.origin.y) * info.resolution),
                              (int32_t)floor((z - info.origin.z) * info.resolution)};
    strew_voxel_sample sample;
    return strew_voxel_scene_at(info.scene, voxel, &sample) ? sample : (strew_voxel_sample){0};
}
