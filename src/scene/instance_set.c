// An instance set's life: its prototype, its room and its bounds.
#include "scene/instance_set.h"

#include "base/check.h"
#include "base/memory.h"
#include "geometry/bounds.h"
#include "scene/kernels.h"

_Static_assert(sizeof(strew_set_instance) == 96, "shaders rely on the layout");

strew_prototype strew_prototype_default(void) {
    return (strew_prototype){.color = {1.0F, 1.0F, 1.0F, 1.0F}};
}

strew_instance_set_def strew_instance_set_def_default(void) {
    return (strew_instance_set_def){.prototype = strew_prototype_default()};
}

strew_status strew_check_color(const char *what, const float *color, strew_error *error) {
    for (size_t part = 0; color && part < 4; part++) {
        if (!isfinite(color[part])) {
            return strew_fail(error, STREW_INVALID, "%s is (%g, %g, %g, %g), but must be finite", what,
                              (double)color[0], (double)color[1], (double)color[2], (double)color[3]);
        }
    }
    return STREW_OK;
}

strew_status strew_prototype_settle(const strew_prototype *given, strew_prototype *settled, strew_error *error) {
    const strew_bounds bounds = given->mesh ? given->mesh->bounds : given->bounds;
    STREW_TRY(strew_check_bounds("a side of the prototype's bounds", bounds, error));
    STREW_TRY(strew_check_color("the prototype's colour", given->color, error));
    *settled = *given;
    settled->bounds = bounds;
    return STREW_OK;
}

static strew_status check_origin(double x, double z, strew_error *error) {
    STREW_TRY(strew_check_number("the set's origin X", x, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    return strew_check_number("the set's origin Z", z, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error);
}

static strew_status create(const strew_instance_set_def *def, strew_instance_set **set, strew_error *error) {
    strew_prototype prototype;
    STREW_TRY(strew_prototype_settle(&def->prototype, &prototype, error));
    STREW_TRY(check_origin(def->origin.x, def->origin.z, error));
    STREW_TRY(strew_isa_check(def->isa, error));
    const char *name = def->name ? def->name : "";
    const size_t name_size = strlen(name) + 1;
    strew_instance_set *made = strew_allocate(&def->allocator, 1, sizeof *made + name_size);
    if (!made) {
        return strew_out_of_memory(error);
    }
    *made = (strew_instance_set){.allocator = def->allocator,
                                 .isa = def->isa,
                                 .prototype = prototype,
                                 .origin = strew_nearest_point(def->origin.x, def->origin.z)};
    memcpy(made->name, name, name_size);
    *set = made;
    return STREW_OK;
}

strew_status strew_instance_set_create(const strew_instance_set_def *def, strew_instance_set **set,
                                       strew_error *error) {
    *set = NULL;
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = create(def, set, error);
    strew_float_mode_leave(host);
    return status;
}

void strew_instance_set_destroy(strew_instance_set *set) {
    if (set) {
        strew_release(&set->allocator, set->store.instances);
        strew_release(&set->allocator, set);
    }
}

strew_status strew_instance_set_move_origin(strew_instance_set *set, double x, double z, strew_error *error) {
    if (set->count) {
        return strew_fail(error, STREW_INVALID, "a set's origin cannot move while it has instances");
    }
    STREW_TRY(check_origin(x, z, error));
    const strew_float_mode host = strew_float_mode_enter();
    set->origin = strew_nearest_point(x, z);
    strew_float_mode_leave(host);
    set->version++;
    return STREW_OK;
}

strew_instance_set_info strew_instance_set_describe(const strew_instance_set *set) {
    return (strew_instance_set_info){.name = set->name,
                                     .prototype = set->prototype,
                                     .origin = {strew_metres(set->origin.x), strew_metres(set->origin.z)},
                                     .instances = set->store.instances,
                                     .count = set->count,
                                     .capacity = set->store.capacity,
                                     .version = set->version};
}

// ---- Room

static bool make_store(size_t capacity, const strew_allocator *allocator, strew_set_store *store) {
    const size_t runs = strew_runs_of(capacity + STREW_WIDEST);
    const size_t places = runs * STREW_BOX_RUN;
    const size_t place_size = sizeof(strew_set_instance) + STREW_SPHERE_COLUMNS * sizeof(strew_word);
    strew_set_instance *instances = strew_allocate(allocator, runs, STREW_BOX_RUN * place_size + sizeof(strew_bounds));
    if (instances) {
        const strew_block spheres = {.words = (strew_word *)(instances + places), .capacity = places};
        *store = (strew_set_store){instances, spheres, (strew_bounds *)strew_column(spheres, STREW_SPHERE_COLUMNS),
                                   capacity};
    }
    return instances != NULL;
}

// With what fills the last wide value, which the loops read and then ignore.
static void copy_store(const strew_set_store *from, size_t count, const strew_set_store *to) {
    memcpy(to->instances, from->instances, strew_padded(count) * sizeof *to->instances);
    for (size_t column = 0; column < STREW_SPHERE_COLUMNS; column++) {
        memcpy(strew_column(to->spheres, column), strew_column(from->spheres, column),
               strew_padded(count) * sizeof(strew_word));
    }
    memcpy(to->boxes, from->boxes, strew_runs_of(count) * sizeof *to->boxes);
}

void strew_instance_set_move_in(strew_instance_set *set, strew_set_store *store) {
    const strew_set_store old = set->store;
    if (set->count) {
        copy_store(&old, set->count, store);
    }
    set->store = *store;
    *store = old;
}

strew_status strew_instance_set_reserve(strew_instance_set *set, size_t more, strew_error *error) {
    if (more <= set->store.capacity - set->count) {
        return STREW_OK;
    }
    STREW_TRY(strew_check_count("instances in one set", more, STREW_MAX_SET_INSTANCES, error));
    STREW_TRY(strew_check_count("instances in one set", set->count + more, STREW_MAX_SET_INSTANCES, error));
    const int64_t capacity =
        strew_clamp(2 * (int64_t)set->store.capacity, (int64_t)(set->count + more), STREW_MAX_SET_INSTANCES);
    strew_set_store grown;
    if (!make_store((size_t)capacity, &set->allocator, &grown)) {
        return strew_out_of_memory(error);
    }
    strew_instance_set_move_in(set, &grown);
    strew_release(&set->allocator, grown.instances);
    return STREW_OK;
}

void strew_instance_set_take(strew_instance_set *set, strew_poses *poses, const float *tint) {
    const size_t count = poses->count;
    memset(poses->positions + count, 0, STREW_WIDEST * sizeof *poses->positions);
    memset(poses->rotations + count, 0, STREW_WIDEST * sizeof *poses->rotations);
    memset(poses->scales + count, 0, STREW_WIDEST * sizeof *poses->scales);
    memset(poses->ids + count, 0, STREW_WIDEST * sizeof *poses->ids);
    memset(poses->ranks + count, 0, STREW_WIDEST * sizeof *poses->ranks);
    const strew_scene_kernels *kernels = strew_scene_kernels_for(count == 1 ? STREW_ISA_SCALAR : set->isa);
    for (size_t first = 0; first < count;) {
        const size_t held = set->count % STREW_BOX_RUN;
        const size_t more = count - first < STREW_BOX_RUN - held ? count - first : STREW_BOX_RUN - held;
        const strew_bounds added = kernels->record(set, poses, first, more, tint ? tint : set->prototype.color);
        strew_bounds *box = &set->store.boxes[set->count / STREW_BOX_RUN];
        *box = held ? strew_bounds_join(*box, added) : added;
        first += more;
        set->count += more;
    }
    set->version += count > 0;
    poses->count = 0;
}

void strew_instance_set_clear(strew_instance_set *set) {
    set->version += set->count > 0;
    set->count = 0;
}

// ---- Bounds

void strew_instance_set_measure(strew_instance_set *set, size_t run) {
    const size_t left = set->count - run * STREW_BOX_RUN;
    set->store.boxes[run] = strew_scene_kernels_for(set->isa)->measure(set, run * STREW_BOX_RUN,
                                                                       left < STREW_BOX_RUN ? left : STREW_BOX_RUN);
}

strew_status strew_instance_set_replace_prototype(strew_instance_set *set, const strew_prototype *prototype,
                                                  strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = strew_prototype_settle(prototype, &set->prototype, error);
    if (status == STREW_OK) {
        for (size_t run = 0; run < strew_runs_of(set->count); run++) {
            strew_instance_set_measure(set, run);
        }
        set->version++;
    }
    strew_float_mode_leave(host);
    return status;
}

strew_bounds strew_instance_set_bounds(const strew_instance_set *set) {
    const strew_float_mode host = strew_float_mode_enter();
    strew_bounds bounds = set->count ? set->store.boxes[0] : (strew_bounds){0};
    for (size_t run = 1; run < strew_runs_of(set->count); run++) {
        bounds = strew_bounds_join(bounds, set->store.boxes[run]);
    }
    strew_float_mode_leave(host);
    return bounds;
}
