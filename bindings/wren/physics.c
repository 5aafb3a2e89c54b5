// Physics: a scene's colliders, and asking what is under a point.
#include "shared.h"

#include <strew/mesh_ground.h>

#include <math.h>
#include <stdlib.h>

// A ground's origin has no height, so the vertices are raised in a copy.
static strew_ground *create_mesh_ground(strew_wren_call *call, strew_mesh mesh, strew_xyz position) {
    strew_vertex *raised = strew_wren_needs(call, malloc(mesh.vertex_count * sizeof *raised));
    if (!raised) {
        return NULL;
    }
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        raised[i] = mesh.vertices[i];
        raised[i].position.y += (float)position.y;
    }
    mesh.vertices = raised;
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = &mesh;
    def.origin = (strew_xz){position.x, position.z};
    strew_ground *ground = NULL;
    (void)strew_wren_blame(call, "mesh", strew_mesh_ground_create(&def, &ground, &call->error));
    free(raised);
    return ground;
}

static void add_static_mesh(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "Physics.addStaticMesh"};
    strew_wren_stage *stage = strew_wren_stage_in(&call, 1);
    strew_wren_mesh **mesh = strew_wren_object(&call, 2, "mesh", &strew_wren_mesh_class);
    const strew_xyz position = strew_wren_point(&call, 3);
    strew_ground *ground = strew_wren_failed(&call) ? NULL : create_mesh_ground(&call, *(*mesh)->mesh, position);
    if (ground) {
        strew_wren_add_collider(&call, stage, ground);
    }
    strew_wren_return_null(&call);
}

// From the list in slot 2, where null is a missing post. Null once the call has failed.
static float *read_heights(strew_wren_call *call, uint64_t count) {
    WrenVM *vm = call->vm;
    if (wrenGetSlotType(vm, 2) != WREN_TYPE_LIST || (uint64_t)wrenGetListCount(vm, 2) != count) {
        strew_wren_expected(call, 2, "heights", "a List of columns x rows numbers");
    }
    float *heights =
        strew_wren_failed(call) ? NULL : strew_wren_needs(call, calloc((size_t)count + 1, sizeof *heights));
    for (int i = 0; heights && i < (int)count; i++) {
        wrenGetListElement(vm, 2, i, 0);
        heights[i] = wrenGetSlotType(vm, 0) == WREN_TYPE_NULL ? NAN : (float)strew_wren_length(call, 0, "");
        if (strew_wren_failed(call)) {
            (void)strew_fail(&call->error, STREW_INVALID, "heights[%d]%s", i, call->error.message);
            free(heights);
            return NULL;
        }
    }
    return heights;
}

static void add_static_heightfield(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "Physics.addStaticHeightfield"};
    strew_wren_stage *stage = strew_wren_stage_in(&call, 1);
    strew_heightfield_def def = strew_heightfield_def_default();
    def.posts.columns = (uint32_t)strew_wren_whole(&call, 3, "columns", 2, STREW_MAX_SAMPLES);
    def.posts.rows = (uint32_t)strew_wren_whole(&call, 4, "rows", 2, STREW_MAX_SAMPLES);
    def.posts.step_x = def.posts.step_z = strew_wren_number(&call, 5, "step", STREW_MIN_STEP, STREW_MAX_LENGTH);
    def.origin = (strew_xz){strew_wren_coordinate(&call, 6, "minX"), strew_wren_coordinate(&call, 7, "minZ")};
    float *heights = read_heights(&call, (uint64_t)def.posts.columns * def.posts.rows);
    def.posts.heights = heights;
    strew_ground *ground = NULL;
    if (heights && strew_wren_blame(&call, "heights", strew_heightfield_create(&def, &ground, &call.error))) {
        strew_wren_add_collider(&call, stage, ground);
    }
    free(heights);
    strew_wren_return_null(&call);
}

// By way of slot 1.
static void return_list(WrenVM *vm, const double *numbers, size_t count) {
    wrenSetSlotNewList(vm, 0);
    for (size_t i = 0; i < count; i++) {
        wrenSetSlotDouble(vm, 1, numbers[i]);
        wrenInsertInList(vm, 0, -1, 1);
    }
}

static void ground_point(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "Physics.groundPoint"};
    const strew_wren_stage *stage = strew_wren_stage_in(&call, 1);
    const double x = strew_wren_coordinate(&call, 2, "x");
    const double z = strew_wren_coordinate(&call, 3, "z");
    strew_surface surface;
    if (!strew_wren_failed(&call) && strew_ground_sample(strew_scene_ground(stage->scene), x, z, &surface)) {
        return_list(vm, (const double[]){x, surface.height, z}, 3);
    } else {
        strew_wren_return_null(&call);
    }
}

// Gives the numbers of a RayHit.
static void raycast_down(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "Physics.raycastDown"};
    const strew_wren_stage *stage = strew_wren_stage_in(&call, 1);
    const strew_xyz from = strew_wren_point(&call, 2);
    const double reach = strew_wren_number(&call, 5, "maxDistance", 0, INFINITY);
    strew_surface surface;
    if (!strew_wren_failed(&call) && strew_scene_cast_down(stage->scene, from, reach, &surface)) {
        const double y = surface.height;
        const strew_vec3 normal = surface.normal;
        return_list(vm, (const double[]){from.x, y, from.z, normal.x, normal.y, normal.z, from.y - y}, 7);
    } else {
        strew_wren_return_null(&call);
    }
}

const strew_wren_method strew_wren_physics_methods[] = {
    {"Physics", "static addStaticMesh(_,_,_,_,_)", add_static_mesh},
    {"Physics", "static addStaticHeightfield(_,_,_,_,_,_,_)", add_static_heightfield},
    {"Physics", "static groundPoint(_,_,_)", ground_point},
    {"Physics", "static raycastDown_(_,_,_,_,_)", raycast_down},
    {0},
};
