// The `obstacles` section, and the part of it that each layer minds.
#include "base/hash.h"
#include "io/recipe/loader.h"

#define MIN_SIZE 1.0e-6

enum { MAX_NAMED_OBSTACLES = 65536 };

static void destroy_obstacles(void *obstacles) {
    strew_obstacles_destroy(obstacles);
}

static strew_status read_placement(strew_value value, strew_solid *solid) {
    double place[3] = {0, 0, 0};
    STREW_TRY(strew_value_place(strew_value_get(value, "at"), "[x, y, z]", place));
    solid->position = (strew_xyz){place[0], place[1], place[2]};
    return strew_value_vector(strew_value_get(value, "rotation"), "[x, y, z]", -STREW_MAX_DEGREES, STREW_MAX_DEGREES,
                              &solid->rotation_degrees);
}

static strew_status read_box(strew_value box, strew_solid *solid) {
    solid->kind = STREW_SOLID_BOX;
    STREW_TRY(strew_value_mapping(box, STREW_NAMES("at", "size", "rotation")));
    STREW_TRY(strew_value_need(box, STREW_NAMES("size")));
    STREW_TRY(strew_value_axes(strew_value_get(box, "size"), MIN_SIZE, STREW_MAX_LENGTH, &solid->size));
    return read_placement(box, solid);
}

static strew_status read_sphere(strew_value sphere, strew_solid *solid) {
    solid->kind = STREW_SOLID_SPHERE;
    STREW_TRY(strew_value_mapping(sphere, STREW_NAMES("at", "radius")));
    STREW_TRY(strew_value_need(sphere, STREW_NAMES("radius")));
    STREW_TRY(strew_value_float(strew_value_get(sphere, "radius"), MIN_SIZE, STREW_MAX_LENGTH, &solid->radius));
    return read_placement(sphere, solid);
}

static strew_status read_solid(strew_loader *loader, strew_value value, strew_solid *solid) {
    const strew_value box = strew_value_get(value, "box");
    const strew_value mesh = strew_value_get(value, "mesh");
    *solid = strew_solid_default();
    STREW_TRY(strew_value_mapping(value, STREW_NAMES("box", "sphere", "mesh", "at", "rotation", "scale")));
    STREW_TRY(strew_value_need(value, STREW_NAMES("box", "sphere", "mesh")));
    if (!mesh.node) {
        STREW_TRY(strew_value_exclude(value, box.node ? "box" : "sphere", STREW_NAMES("at", "rotation", "scale")));
        return box.node ? read_box(box, solid) : read_sphere(strew_value_get(value, "sphere"), solid);
    }
    solid->kind = STREW_SOLID_MESH;
    STREW_TRY(read_placement(value, solid));
    STREW_TRY(strew_value_axes(strew_value_get(value, "scale"), MIN_SIZE, STREW_MAX_LENGTH, &solid->size));
    return strew_load_mesh(loader, mesh, &solid->mesh);
}

typedef struct solid_list {
    const strew_solid *solids;
    size_t count;
} solid_list;

static strew_status create_obstacles(strew_loader *loader, const strew_order *order, strew_piece *piece) {
    const solid_list *list = order->def;
    strew_obstacles *made = NULL;
    STREW_TRY(
        strew_value_blame(order->value, strew_obstacles_create(list->solids, list->count, NULL, &made, loader->error)));
    return strew_piece_keep(piece, made, destroy_obstacles, loader->error);
}

// Layers with the same list get the same set, which matters since each set has its own copy of its meshes' triangles.
static strew_status make_obstacles(strew_loader *loader, strew_value value, const strew_solid *solids, size_t count,
                                   const strew_obstacles **obstacles) {
    uint64_t key = 0;
    for (const strew_solid *solid = solids; solid < solids + count; solid++) {
        const double place[] = {solid->position.x, solid->position.y, solid->position.z, (double)solid->radius};
        const strew_vec3 form[] = {solid->rotation_degrees, solid->size};
        key = STREW_KEY_OF(STREW_KEY_OF(strew_key_address(strew_hash(key, solid->kind), solid->mesh), place), form);
    }
    const void *made = NULL;
    if (count > 0) {
        STREW_TRY(strew_obtain(
            loader, &(strew_order){create_obstacles, key, value, .def = &(solid_list){solids, count}}, &made));
    }
    *obstacles = made;
    return STREW_OK;
}

strew_status strew_load_obstacles(strew_loader *loader, strew_value obstacles) {
    STREW_TRY(strew_catalog_read(&loader->obstacle_names, obstacles, MAX_NAMED_OBSTACLES, loader->scratch));
    const size_t count = loader->obstacle_names.count;
    loader->solids = strew_pool_allocate(loader->scratch, count, sizeof *loader->solids);
    if (!loader->solids) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < count; i++) {
        STREW_TRY(read_solid(loader, strew_value_entry(obstacles, i), &loader->solids[i]));
    }
    return make_obstacles(loader, obstacles, loader->solids, count, &loader->all_obstacles);
}

static strew_status select_obstacles(strew_loader *loader, strew_value names, const strew_obstacles **obstacles) {
    size_t count = 0;
    STREW_TRY(strew_value_list(names, 0, MAX_NAMED_OBSTACLES, &count));
    strew_solid *solids = strew_pool_allocate(loader->scratch, count, sizeof *solids);
    if (!solids) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t index = 0;
        STREW_TRY(strew_catalog_find(&loader->obstacle_names, strew_value_item(names, i), "obstacle", &index));
        solids[i] = loader->solids[index];
    }
    return make_obstacles(loader, names, solids, count, obstacles);
}

strew_status strew_load_collision(strew_loader *loader, strew_value layer, strew_layer_def *def) {
    const strew_value names = strew_value_get(layer, "obstacles");
    const strew_value collider = strew_value_get(layer, "collider");
    const char *const colliders[] = {[STREW_COLLIDER_BOX] = "box", [STREW_COLLIDER_SPHERE] = "sphere", NULL};
    uint32_t chosen = def->collider;
    STREW_TRY(strew_value_choice(collider, "collider", colliders, &chosen));
    if (collider.node && !loader->all_obstacles) {
        return STREW_REFUSE(collider, "the recipe has no \"obstacles\" for a collider to meet");
    }
    def->collider = (strew_collider)chosen;
    def->obstacles = loader->all_obstacles;
    return names.node ? select_obstacles(loader, names, &def->obstacles) : STREW_OK;
}
