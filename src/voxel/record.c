// Working out a placement's record.
#include "voxel/record.h"

#include "base/check.h"
#include "base/trig.h"

#include <math.h>

// A sine this small is what rounding left of a right angle.
#define LEAST_SINE 2.0e-7

// More than all that the map can be out by, as a share of the numbers in it.
#define ROUNDING 0x1p-19

strew_voxel_placement strew_voxel_placement_default(void) {
    return (strew_voxel_placement){.rotation = {0.0F, 0.0F, 0.0F, 1.0F}, .scale = 1.0F, .stretch = {1.0F, 1.0F, 1.0F}};
}

void strew_voxel_placement_orient(strew_voxel_placement *placement, uint32_t orientation) {
    static const float yaws[STREW_VOXEL_ORIENTATIONS] = {0, 90, 0, 270, 180, 90, 180, 270};
    orientation %= STREW_VOXEL_ORIENTATIONS;
    placement->yaw_degrees = yaws[orientation];
    placement->mirror = strew_bit_count(orientation) % 2 != 0;
}

// The direction in the world of each of the model's axes.
static strew_status find_axes(const strew_voxel_placement *placement, double (*axes)[3], strew_error *error) {
    const double x = placement->rotation.x;
    const double y = placement->rotation.y;
    const double z = placement->rotation.z;
    const double w = placement->rotation.w;
    const double square = x * x + y * y + z * z + w * w;
    if (!(square > 0.0 && square < HUGE_VAL)) {
        (void)strew_fail(error, STREW_INVALID, "the rotation is %g, %g, %g, %g, but must be finite and not all 0", x, y,
                         z, w);
        return STREW_INVALID;
    }
    STREW_TRY(strew_check_number("the yaw", placement->yaw_degrees, -1.0e9, 1.0e9, error));
    const double twice = 2.0 / square;
    const double rotated[3][3] = {{1.0 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)},
                                  {twice * (x * y - z * w), 1.0 - twice * (x * x + z * z), twice * (y * z + x * w)},
                                  {twice * (x * z + y * w), twice * (y * z - x * w), 1.0 - twice * (x * x + y * y)}};
    const strew_turn yaw = strew_turn_of(placement->yaw_degrees);
    for (size_t axis = 0; axis < 3; axis++) {
        const double *from = rotated[axis];
        const double sign = axis == 0 && placement->mirror ? -1.0 : 1.0;
        const double turned[] = {yaw.cosine * from[0] + yaw.sine * from[2], from[1],
                                 yaw.cosine * from[2] - yaw.sine * from[0]};
        for (size_t part = 0; part < 3; part++) {
            axes[axis][part] = fabs(turned[part]) < LEAST_SINE ? 0.0 : sign * turned[part];
        }
    }
    return STREW_OK;
}

// `centre` is that of the record's origin, seen from the position. `anchor` is in the world's voxels.
static void set_row(float *row, const double *direction, const double *centre, double anchor, double scale) {
    double offset = anchor;
    double sum = 0.0;
    int parts = 0;
    for (size_t part = 0; part < 3; part++) {
        row[part] = (float)direction[part];
        offset += (double)row[part] * centre[part];
        sum += direction[part];
        parts += direction[part] != 0.0;
    }
    // Along one of the world's axes, only the offset's whole part counts. A centre that is exactly on a face goes to
    // the voxel on the world's positive side of it, so that a flipped model fills the same box.
    if (parts == 1 && scale == floor(scale)) {
        offset = sum > 0.0 ? floor(offset) + 0.5 : ceil(offset) - 0.5;
    }
    row[3] = (float)offset;
}

// One voxel more covers the half diagonal of the world's voxels, and what the map rounds off.
static uint16_t radius_of(const strew_record *record, strew_voxel_box bounds) {
    const double lows[] = {bounds.min.x, bounds.min.y, bounds.min.z};
    const double highs[] = {bounds.max.x, bounds.max.y, bounds.max.z};
    double square = 0.0;
    for (size_t axis = 0; axis < 3; axis++) {
        const double scale = record->scale[axis];
        const double middle = (lows[axis] + highs[axis]) / 2 * scale - (double)record->turn[axis][3];
        const double furthest = fabs(middle) + (highs[axis] - lows[axis]) / 2 * scale;
        square += furthest * furthest;
    }
    const double radius = sqrt(square) * 1.0001 + 1.0;
    return radius < UINT16_MAX ? (uint16_t)(radius + 1.0) : 0;
}

strew_status strew_record_make(const strew_voxel_placement *placement, strew_coded_model *model, strew_record *record,
                               strew_error *error) {
    const strew_vec3 anchor = placement->has_anchor ? placement->anchor : model->anchor;
    STREW_TRY(strew_check_point("the position", placement->position, error));
    STREW_TRY(strew_check_point("the anchor", anchor, error));
    STREW_TRY(strew_check_number("the scale", placement->scale, 0.0, FLT_MAX, error));
    double axes[3][3];
    STREW_TRY(find_axes(placement, axes, error));
    const double anchors[] = {anchor.x, anchor.y, anchor.z};
    const double positions[] = {placement->position.x, placement->position.y, placement->position.z};
    const float stretches[] = {placement->stretch.x, placement->stretch.y, placement->stretch.z};
    *record =
        (strew_record){.base = placement->palette.base, .model = model, .volume = &model->volume, .id = placement->id};
    double centre[3];
    for (size_t axis = 0; axis < 3; axis++) {
        record->scale[axis] = placement->scale * stretches[axis];
        STREW_TRY(strew_check_number("the scale, with the stretch,", record->scale[axis], STREW_MIN_VOXEL_SCALE,
                                     STREW_MAX_VOXEL_SCALE, error));
        const double position = positions[axis];
        record->origin[axis] = position < 0.0 ? 0 : position > UINT16_MAX ? UINT16_MAX : (uint16_t)position;
        centre[axis] = record->origin[axis] + 0.5 - position;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const double scale = record->scale[axis];
        set_row(record->turn[axis], axes[axis], centre, anchors[axis] * scale, scale);
    }
    record->radius = radius_of(record, model->bounds);
    return STREW_OK;
}

strew_world_axis strew_record_world_axis(const strew_record *record, size_t part) {
    const strew_int3 size = record->model->volume.size;
    const double sides[] = {size.x, size.y, size.z};
    strew_world_axis world = {.start = record->origin[part]};
    for (size_t axis = 0; axis < 3; axis++) {
        const double direction = record->turn[axis][part];
        const double offset = record->turn[axis][3];
        const double scale = record->scale[axis];
        world.steps[axis] = direction * scale;
        world.start -= direction * offset;
        world.slack += (fabs(offset) + sides[axis] * scale) * ROUNDING;
    }
    return world;
}

static int32_t whole_above(double value) {
    const double held = value < -1.0e9 ? -1.0e9 : value > 1.0e9 ? 1.0e9 : value;
    const int32_t whole = (int32_t)held;
    return whole + (held > whole);
}

strew_voxel_box strew_record_bounds(const strew_record *record, strew_voxel_box in_model) {
    if (strew_box_is_empty(in_model)) {
        return (strew_voxel_box){0};
    }
    const double lows[] = {in_model.min.x, in_model.min.y, in_model.min.z};
    const double highs[] = {in_model.max.x, in_model.max.y, in_model.max.z};
    int32_t min[3];
    int32_t max[3];
    for (size_t part = 0; part < 3; part++) {
        const strew_world_axis world = strew_record_world_axis(record, part);
        double middle = world.start;
        double reach = world.slack;
        for (size_t axis = 0; axis < 3; axis++) {
            middle += world.steps[axis] * (lows[axis] + highs[axis]) / 2;
            reach += fabs(world.steps[axis]) * (highs[axis] - lows[axis]) / 2;
        }
        min[part] = whole_above(middle - reach);
        max[part] = whole_above(middle + reach);
    }
    return (strew_voxel_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}
