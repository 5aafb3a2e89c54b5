// Scene and InstancedMesh.
#include "shared.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

// A float holds every tick within this of 0.
#define EXACT_METRES 4096

typedef struct strew_wren_collider {
    strew_ground *ground;
    struct strew_wren_collider *next;
} strew_wren_collider;

static void let_go(strew_wren_stage *stage) {
    if (!stage || --stage->holders > 0) {
        return;
    }
    strew_scene_destroy(stage->scene);
    for (size_t i = 0; i < stage->member_count; i++) {
        strew_wren_mesh_let_go(stage->members[i].mesh);
    }
    while (stage->colliders) {
        strew_wren_collider *collider = stage->colliders;
        stage->colliders = collider->next;
        strew_ground_destroy(collider->ground);
        free(collider);
    }
    free(stage->members);
    free(stage);
}

// The data of both classes starts with the stage.
static void release(void *data) {
    let_go(*(strew_wren_stage **)data);
}

const strew_wren_class strew_wren_scene_class = {"Scene", "a Scene", sizeof(strew_wren_stage *), release};
const strew_wren_class strew_wren_instanced_mesh_class = {"InstancedMesh", "an InstancedMesh", sizeof(strew_wren_set),
                                                          release};

strew_wren_stage *strew_wren_stage_in(strew_wren_call *call, int slot) {
    strew_wren_stage **data = strew_wren_object(call, slot, "scene", &strew_wren_scene_class);
    return data ? *data : NULL;
}

void strew_wren_add_collider(strew_wren_call *call, strew_wren_stage *stage, strew_ground *ground) {
    strew_wren_collider *collider = strew_wren_needs(call, malloc(sizeof *collider));
    if (collider && strew_wren_blame(call, "scene", strew_scene_add_collider(stage->scene, ground, &call->error))) {
        *collider = (strew_wren_collider){ground, stage->colliders};
        stage->colliders = collider;
    } else {
        strew_ground_destroy(ground);
        free(collider);
    }
}

strew_scene *strew_wren_scene(WrenVM *vm, int slot) {
    strew_wren_stage **data = strew_wren_find(vm, slot, &strew_wren_scene_class);
    return data ? (*data)->scene : NULL;
}

bool strew_wren_uses_gpu_instancing(WrenVM *vm, int slot, size_t index) {
    strew_wren_stage **data = strew_wren_find(vm, slot, &strew_wren_scene_class);
    return !data || index >= (*data)->member_count || !(*data)->members[index].avoids_gpu_instancing;
}

static void new_scene(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "Scene.new"};
    strew_wren_stage **data = strew_wren_create(&call, &strew_wren_scene_class);
    if (data && strew_wren_needs(&call, *data = calloc(1, sizeof **data))) {
        (*data)->holders = 1;
        (void)strew_scene_create(NULL, &(*data)->scene, &call.error);
    }
    strew_wren_finish(&call);
}

// The host may have added sets since the last that a script did.
static strew_wren_set add_set(strew_wren_call *call, strew_wren_stage *stage, const strew_instance_set_def *def) {
    strew_wren_set added = {.stage = stage, .index = stage->member_count};
    while (strew_scene_set(stage->scene, added.index)) {
        added.index++;
    }
    strew_wren_member *members = realloc(stage->members, (added.index + 1) * sizeof *members);
    (void)strew_wren_needs(call, members);
    if (members) {
        stage->members = members;
        memset(members + stage->member_count, 0, (added.index + 1 - stage->member_count) * sizeof *members);
        if (strew_scene_add_set(stage->scene, def, &added.set, &call->error) == STREW_OK) {
            stage->member_count = added.index + 1;
        }
    }
    return added;
}

static void create_instanced_mesh(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "Scene.createInstancedMesh"};
    strew_wren_stage *stage = *(strew_wren_stage **)strew_wren_receiver(vm);
    strew_instance_set_def def = strew_instance_set_def_default();
    def.name = strew_wren_string(&call, 1, "name");
    const bool has_origin = wrenGetSlotCount(vm) > 2;
    if (has_origin) {
        def.origin = (strew_xz){strew_wren_coordinate(&call, 2, "originX"), strew_wren_coordinate(&call, 3, "originZ")};
    }
    const strew_wren_set added = strew_wren_failed(&call) ? (strew_wren_set){0} : add_set(&call, stage, &def);
    if (added.set) {
        stage->members[added.index].finds_origin = !has_origin;
    }

    // Held first: the new object takes the Scene's slot, and making it may collect the Scene.
    stage->holders++;
    strew_wren_set *data = strew_wren_create(&call, &strew_wren_instanced_mesh_class);
    if (data) {
        *data = added;
    } else {
        let_go(stage);
    }
    strew_wren_finish(&call);
}

static strew_instance_set *own_set(WrenVM *vm) {
    return ((strew_wren_set *)strew_wren_receiver(vm))->set;
}

static strew_wren_member *member_of(const strew_wren_set *set) {
    return &set->stage->members[set->index];
}

static double origin_for(double coordinate) {
    return fabs(coordinate) <= EXACT_METRES ? 0 : round(coordinate);
}

// A place that is outside the world leaves the origin alone, and is refused by the call that follows.
void strew_wren_find_origin(const strew_wren_set *set, double x, double z) {
    if (member_of(set)->finds_origin && strew_instance_set_describe(set->set).count == 0) {
        (void)strew_instance_set_move_origin(set->set, origin_for(x), origin_for(z), NULL);
    }
}

static void read_color(strew_wren_call *call, int slot, float color[4]) {
    color[3] = 1;
    const size_t count = strew_wren_floats(call, slot, "color", "[r, g, b] or [r, g, b, a]", 3, 4, color);
    for (size_t i = 0; i < count; i++) {
        if (color[i] < 0) {
            strew_wren_refuse(call, "color[%zu] must be 0 or more, not %g", i, (double)color[i]);
        }
    }
}

static void set_mesh(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "InstancedMesh.setMesh"};
    const strew_wren_set *self = strew_wren_receiver(vm);
    strew_wren_mesh **mesh = strew_wren_object(&call, 1, "mesh", &strew_wren_mesh_class);
    strew_prototype prototype = strew_prototype_default();
    if (wrenGetSlotCount(vm) > 2) {
        read_color(&call, 2, prototype.color);
    }
    if (!strew_wren_failed(&call)) {
        prototype.mesh = (*mesh)->mesh;
        if (strew_wren_blame(&call, "mesh", strew_instance_set_replace_prototype(self->set, &prototype, &call.error))) {
            (*mesh)->holders++;
            strew_wren_mesh_let_go(member_of(self)->mesh);
            member_of(self)->mesh = *mesh;
        }
    }
    strew_wren_return_null(&call);
}

static strew_quat read_rotation(strew_wren_call *call, int slot) {
    if (wrenGetSlotType(call->vm, slot) == WREN_TYPE_NUM) {
        const double half = fmod(strew_wren_length(call, slot, "rotation"), 360) * RADIANS_PER_DEGREE / 2;
        return (strew_quat){.y = (float)sin(half), .w = (float)cos(half)};
    }
    float parts[4] = {0};
    (void)strew_wren_floats(call, slot, "rotation", "a yaw in degrees or [x, y, z, w]", 4, 4, parts);
    if (parts[0] == 0 && parts[1] == 0 && parts[2] == 0 && parts[3] == 0) {
        strew_wren_refuse(call, "rotation must not be all zero");
    }
    return (strew_quat){parts[0], parts[1], parts[2], parts[3]};
}

static strew_vec3 read_scale(strew_wren_call *call, int slot) {
    float parts[3] = {0};
    if (wrenGetSlotType(call->vm, slot) == WREN_TYPE_NUM) {
        parts[0] = parts[1] = parts[2] = (float)strew_wren_length(call, slot, "scale");
    } else {
        (void)strew_wren_floats(call, slot, "scale", "a number or [x, y, z]", 3, 3, parts);
    }
    return (strew_vec3){parts[0], parts[1], parts[2]};
}

// x, y, z, rotation and scale.
static strew_transform read_transform(strew_wren_call *call, int first_slot) {
    strew_transform transform = {.position = strew_wren_point(call, first_slot)};
    transform.rotation = read_rotation(call, first_slot + 3);
    transform.scale = read_scale(call, first_slot + 4);
    return transform;
}

static void add_instance(WrenVM *vm) {
    const bool is_colored = wrenGetSlotCount(vm) > 6;
    strew_wren_call call = {.vm = vm,
                            .method = is_colored ? "InstancedMesh.addInstanceColored" : "InstancedMesh.addInstance"};
    const strew_wren_set self = *(strew_wren_set *)strew_wren_receiver(vm);
    const size_t index = strew_instance_set_describe(self.set).count;
    const strew_transform transform = read_transform(&call, 1);
    float color[4];
    if (is_colored) {
        read_color(&call, 6, color);
    }
    if (!strew_wren_failed(&call)) {
        strew_wren_find_origin(&self, transform.position.x, transform.position.z);
        (void)strew_instance_set_add(self.set, &transform, is_colored ? color : NULL, &call.error);
    }
    strew_wren_return_number(&call, (double)index);
}

static void move_instance(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "InstancedMesh.moveInstance"};
    strew_instance_set *set = own_set(vm);
    const size_t count = strew_instance_set_describe(set).count;
    if (count == 0) {
        strew_wren_refuse(&call, "index names no instance, as there are none");
    }
    const size_t index = (size_t)strew_wren_whole(&call, 1, "index", 0, (double)count - 1);
    const strew_transform transform = read_transform(&call, 2);
    if (!strew_wren_failed(&call)) {
        (void)strew_instance_set_move(set, index, &transform, &call.error);
    }
    strew_wren_return_null(&call);
}

static void clear(WrenVM *vm) {
    strew_instance_set_clear(own_set(vm));
    wrenSetSlotNull(vm, 0);
}

static void get_count(WrenVM *vm) {
    wrenSetSlotDouble(vm, 0, (double)strew_instance_set_describe(own_set(vm)).count);
}

static void get_name(WrenVM *vm) {
    wrenSetSlotString(vm, 0, strew_instance_set_describe(own_set(vm)).name);
}

static void get_use_gpu_instancing(WrenVM *vm) {
    wrenSetSlotBool(vm, 0, !member_of(strew_wren_receiver(vm))->avoids_gpu_instancing);
}

static void set_use_gpu_instancing(WrenVM *vm) {
    strew_wren_call call = {.vm = vm, .method = "InstancedMesh.useGpuInstancing"};
    const bool value = strew_wren_bool(&call, 1, "the value");
    if (!strew_wren_failed(&call)) {
        member_of(strew_wren_receiver(vm))->avoids_gpu_instancing = !value;
        wrenSetSlotBool(vm, 0, value);
    }
    strew_wren_finish(&call);
}

const strew_wren_method strew_wren_scene_methods[] = {
    {"Scene", "static new()", new_scene},
    {"Scene", "createInstancedMesh(_)", create_instanced_mesh},
    {"Scene", "createInstancedMesh(_,_,_)", create_instanced_mesh},
    {"InstancedMesh", "setMesh(_)", set_mesh},
    {"InstancedMesh", "setMesh(_,_)", set_mesh},
    {"InstancedMesh", "addInstance(_,_,_,_,_)", add_instance},
    {"InstancedMesh", "addInstanceColored(_,_,_,_,_,_)", add_instance},
    {"InstancedMesh", "moveInstance(_,_,_,_,_,_)", move_instance},
    {"InstancedMesh", "clear()", clear},
    {"InstancedMesh", "count", get_count},
    {"InstancedMesh", "name", get_name},
    {"InstancedMesh", "useGpuInstancing", get_use_gpu_instancing},
    {"InstancedMesh", "useGpuInstancing=(_)", set_use_gpu_instancing},
    {0},
};
