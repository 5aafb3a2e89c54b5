// Crowds. Where a member is depends only on the time, so frames may be posed in any order.
#include "base/check.h"
#include "base/memory.h"
#include "base/trig_wide.h"
#include "render/diorama.h"
#include "world/world.h"

// On a mesh, a walker keeps to its own floor by finding it again after each pace, from this far above.
#define PACE 0.5
#define STEP_UP 0.6
#define MOST_PACES 256.0

// Metres: how nearly a walker's place on its curve is found.
#define COARSE_SEARCH 0.25
#define FINE_SEARCH 1e-4

static void turn(float degrees, double *a, double *b) {
    const strew_turn by = strew_turn_of((double)degrees);
    const double along = *a * by.cosine - *b * by.sine;
    *b = *a * by.sine + *b * by.cosine;
    *a = along;
}

static strew_xz level_direction(double x, double z) {
    const double length = sqrt(x * x + z * z);
    return length > 1e-6 ? (strew_xz){x / length, z / length} : (strew_xz){0.0, 0.0};
}

// The way that +X points once the model's own rotation has set it right, and the instance has turned it.
static strew_xz heading_of(const strew_layer_def *layer, const strew_instances *batch, size_t index) {
    strew_vector forward = {1.0, 0.0, 0.0};
    for (size_t choice = 0; choice < layer->choice_count; choice++) {
        if (layer->choices[choice].model == batch->models[index]) {
            const strew_vec3 degrees = layer->choices[choice].rotation_degrees;
            turn(-degrees.z, &forward.x, &forward.y);
            turn(-degrees.y, &forward.z, &forward.x);
            turn(-degrees.x, &forward.y, &forward.z);
            break;
        }
    }
    const strew_vec3 scaled = strew_vector_round(strew_vector_times(forward, strew_vector_of(batch->scales[index])));
    const strew_quat own = batch->rotations[index];
    const wide_vec3 turned =
        wide_rotate((wide_quat){own.x, own.y, own.z, own.w}, (wide_vec3){scaled.x, scaled.y, scaled.z});
    return level_direction((double)turned.x, (double)turned.z);
}

static double gap_to(const strew_curve *curve, double station, strew_xyz point) {
    const strew_xyz at = strew_curve_frame(curve, NULL, station).position;
    return strew_vector_length((strew_vector){at.x - point.x, curve->draped ? 0.0 : at.y - point.y, at.z - point.z});
}

// A curve cannot come nearer faster than it runs, so the search leaps over all that is far away.
static void join_nearest_row(const strew_rows *rows, strew_mover *mover) {
    double nearest = DBL_MAX;
    for (const strew_row *row = rows->each; row < rows->each + rows->count; row++) {
        const double length = strew_curve_length(row->curve);
        for (double station = 0.0; station < length + COARSE_SEARCH;) {
            const double gap = gap_to(row->curve, station, mover->position);
            if (gap < nearest) {
                nearest = gap;
                mover->curve = row->curve;
                mover->station = strew_low(station, length);
            }
            station += strew_high(COARSE_SEARCH, strew_high(gap - nearest, gap / 4));
        }
    }
    for (double step = COARSE_SEARCH + nearest; mover->curve && step > FINE_SEARCH;) {
        const bool is_ahead = gap_to(mover->curve, mover->station + step, mover->position) < nearest;
        const double station = mover->station + (is_ahead ? step : -step);
        const double gap = gap_to(mover->curve, station, mover->position);
        mover->station = gap < nearest ? station : mover->station;
        nearest = strew_low(gap, nearest);
        step /= 2;
    }
}

// Not a number where there is no ground.
static double ground_below(const strew_ground *ground, double x, double z, double ceiling) {
    strew_surface surface;
    if (!strew_ground_sample(ground, x, z, &surface)) {
        return (double)NAN;
    }
    if (!ground->relief.dropper.drop || (double)surface.height <= ceiling) {
        return (double)surface.height;
    }
    const strew_point origin = strew_nearest_point(x, z);
    float found[3];
    strew_dropper_find(&ground->relief.dropper, &origin, 1, (const int32_t[]){0, 0}, &(float){(float)ceiling}, found);
    return (double)(isnan(found[1]) ? NAN : found[0]);
}

void strew_set_off(const strew_builder *builder, uint32_t layer, size_t index, strew_mover *mover) {
    const strew_layer *own = strew_layer_at(builder->def->world, layer);
    const strew_layer_look look = strew_look_of_layer(builder, layer);
    mover->cycle = look.cycle > 0.0F ? (double)look.cycle : 1.0;
    mover->walk = (double)look.walk;
    if (mover->walk == 0.0) {
        return;
    }
    const strew_xyz at = mover->position;
    const double ground = ground_below(builder->world.ground, at.x, at.z, at.y + STEP_UP);
    mover->heading = heading_of(&own->def, &builder->batch, index);
    mover->floats = own->def.water.use == STREW_WATER_FLOAT;
    mover->avoids_water = own->def.water.use == STREW_WATER_AVOID;
    mover->has_ground = !isnan((float)ground);
    mover->lift = mover->has_ground ? at.y - ground : 0.0;
    if (own->pattern.kind == STREW_PATTERN_ALONG) {
        join_nearest_row(&own->pattern.along.rows, mover);
    }
    if (mover->curve) {
        const strew_frame frame = strew_curve_frame(mover->curve, NULL, mover->station);
        const strew_xz along = level_direction((double)frame.tangent.x, (double)frame.tangent.z);
        mover->walk *= mover->heading.x * along.x + mover->heading.z * along.z < -1e-3 ? -1 : 1;
        mover->heading = along;
        mover->side = (at.z - frame.position.z) * along.x - (at.x - frame.position.x) * along.z;
        mover->lift = mover->curve->draped ? mover->lift : at.y - frame.position.y;
    }
}

// At an open curve's end, a walker starts again from the other. Gives the turn since it set off, at any length.
static wide_quat follow_curve(const strew_mover *mover, double distance, strew_xyz *at) {
    const double length = strew_curve_length(mover->curve);
    const double station = mover->station + distance;
    const strew_frame frame = strew_curve_frame(mover->curve, NULL, station - length * floor(station / length));
    const strew_xz from = mover->heading;
    const strew_xz to = level_direction((double)frame.tangent.x, (double)frame.tangent.z);
    *at = (strew_xyz){frame.position.x - mover->side * to.z, frame.position.y + mover->lift,
                      frame.position.z + mover->side * to.x};
    const strew_xz half = level_direction(1.0 + from.x * to.x + from.z * to.z, from.z * to.x - from.x * to.z);
    return half.x == 0.0 && half.z == 0.0 ? (wide_quat){.y = 1.0F}
                                          : (wide_quat){.y = (float)half.z, .w = (float)half.x};
}

static double floor_ahead(const strew_ground *ground, const strew_mover *mover, double distance) {
    const int paces = ground->relief.dropper.drop ? (int)strew_low(ceil(distance / PACE), MOST_PACES) : 1;
    const double step_up = STEP_UP * strew_high(1.0, distance / (PACE * MOST_PACES));
    double height = mover->position.y - mover->lift;
    for (int pace = 1; pace <= paces && !isnan((float)height); pace++) {
        const double gone = distance * pace / paces;
        height = ground_below(ground, mover->position.x + gone * mover->heading.x,
                              mover->position.z + gone * mover->heading.z, height + step_up);
    }
    return height;
}

// False while it is outside the region, or where its layer could not stand: over a hole, or in or out of water.
static bool walk(const strew_diorama *diorama, const strew_mover *mover, double seconds, strew_xyz *at,
                 wide_quat *turned) {
    const strew_world_info world = strew_world_describe(diorama->world);
    const strew_region region = diorama->info.region;
    const double distance = mover->walk * seconds;
    *at = mover->position;
    *turned = (wide_quat){.w = 1.0F};
    if (distance != 0.0 && mover->curve) {
        *turned = follow_curve(mover, distance, at);
    } else {
        at->x += distance * mover->heading.x;
        at->z += distance * mover->heading.z;
    }
    if (!(at->x >= region.min_x && at->x < region.max_x && at->z >= region.min_z && at->z < region.max_z)) {
        return false;
    }
    if (distance == 0.0 || !mover->has_ground || (mover->curve && !mover->curve->draped)) {
        return true;
    }
    const double ground =
        mover->curve ? ground_below(world.ground, at->x, at->z, DBL_MAX) : floor_ahead(world.ground, mover, distance);
    const bool is_wet = ground < (double)world.water_level;
    at->y = mover->floats ? mover->position.y : ground + mover->lift;
    return !isnan((float)ground) && (mover->floats ? is_wet : !(is_wet && mover->avoids_water));
}

// Room for posing every mover.
typedef struct troupe {
    uint64_t *keys; // each frame's is its place in the diorama's
    strew_voxel_clip *clips;
    strew_voxel_variant *variants;
    strew_voxel_member *members;
    strew_voxel_instance *instances;
    strew_voxel_placement *placements;
    strew_light *lights;
    size_t count, light_count;
} troupe;

static void add_member(const strew_diorama *diorama, const strew_mover *mover, double seconds, troupe *all) {
    strew_xyz at;
    wide_quat turned;
    if (!walk(diorama, mover, seconds, &at, &turned)) {
        return;
    }
    strew_voxel_member *member = &all->members[all->count++];
    const strew_quat own = mover->member.placement.rotation;
    const wide_quat rotation = wide_compose(turned, (wide_quat){own.x, own.y, own.z, own.w});
    const strew_vec3 position = strew_in_scene(diorama, at);
    *member = mover->member;
    member->seconds += seconds / mover->cycle;
    member->placement.position = position;
    member->placement.rotation = (strew_quat){rotation.x, rotation.y, rotation.z, rotation.w};
    if (mover->has_light) {
        const strew_light *light = &mover->light;
        const wide_vec3 arm = wide_rotate(turned, (wide_vec3){light->position.x, light->position.y, light->position.z});
        all->lights[all->light_count++] =
            (strew_light){{position.x + arm.x, position.y + arm.y, position.z + arm.z}, light->color, light->range};
    }
}

static strew_status pose(strew_diorama *diorama, double seconds, troupe *all, strew_error *error) {
    for (size_t frame = 0; frame < diorama->frame_count; frame++) {
        all->keys[frame] = frame;
    }
    for (size_t index = 0; index < diorama->cast_count; index++) {
        const strew_cast *cast = &diorama->casts[index];
        all->clips[index] =
            (strew_voxel_clip){all->keys + cast->first_frame, cast->frame_count, (float)cast->frame_count, false};
        all->variants[index] = (strew_voxel_variant){&all->clips[index], 1};
    }
    for (size_t index = 0; index < diorama->mover_count; index++) {
        add_member(diorama, &diorama->movers[index], seconds, all);
    }
    const strew_voxel_crowd crowd = {all->variants, (uint32_t)diorama->cast_count, all->members, all->count};
    STREW_TRY(strew_voxel_crowd_pose(&crowd, all->instances, error));
    for (size_t index = 0; index < all->count; index++) {
        const strew_cast_frame *frame = &diorama->frames[all->instances[index].model];
        all->placements[index] = all->instances[index].placement;
        all->placements[index].model = frame->model;
        all->placements[index].palette = frame->palette;
    }
    STREW_TRY(strew_voxel_scene_set_dynamic(diorama->scene, all->placements, all->count, error));
    memcpy(diorama->lights + diorama->still_light_count, all->lights, all->light_count * sizeof *all->lights);
    diorama->info.light_count = diorama->still_light_count + all->light_count;
    diorama->seconds = seconds;
    return STREW_OK;
}

strew_status strew_move_crowds(strew_diorama *diorama, double seconds, strew_error *error) {
    const strew_allocator *allocator = &diorama->allocator;
    troupe all = {.keys = strew_allocate(allocator, diorama->frame_count, sizeof *all.keys),
                  .clips = strew_allocate(allocator, diorama->cast_count, sizeof *all.clips),
                  .variants = strew_allocate(allocator, diorama->cast_count, sizeof *all.variants),
                  .members = strew_allocate(allocator, diorama->mover_count, sizeof *all.members),
                  .instances = strew_allocate(allocator, diorama->mover_count, sizeof *all.instances),
                  .placements = strew_allocate(allocator, diorama->mover_count, sizeof *all.placements),
                  .lights = strew_allocate(allocator, diorama->mover_count, sizeof *all.lights)};
    const void *const arrays[] = {all.keys,      all.clips,      all.variants, all.members,
                                  all.instances, all.placements, all.lights};
    const bool has_room =
        all.keys && all.clips && all.variants && all.members && all.instances && all.placements && all.lights;
    const strew_status status = has_room ? pose(diorama, seconds, &all, error) : strew_out_of_memory(error);
    for (size_t index = 0; index < STREW_COUNT_OF(arrays); index++) {
        strew_release(allocator, arrays[index]);
    }
    return status;
}
