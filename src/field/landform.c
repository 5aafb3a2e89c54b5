// Both landforms compare a post's height with those on a ring around it.
#include "field/landform.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/ticks.h"
#include "base/trig.h"

enum {
    MOST_SPOKES = 16,
    MESH_STEPS = 512,      // along a mesh's longer side, when no radius is given
    MOST_MESH_STEPS = 2048 // and when one is
};

// The tangent of 5 degrees. Gentler slopes face their way less and less, so that nearly level ground is not speckled.
#define FULL_ASPECT_SLOPE 0.08748866352592401

// From a post to a point on its ring.
typedef struct spoke {
    double x, z;         // of length 1
    int64_t column, row; // the whole steps
    double across, down; // and the rest
} spoke;

// The second half of the spokes are opposite the first.
typedef struct ring {
    spoke spokes[MOST_SPOKES];
    int count;
    double radius;
} ring;

strew_status strew_landform_check(const strew_landform *landform, strew_error *error) {
    const strew_ground_kind kind = strew_ground_describe(landform->ground).kind;
    if (kind != STREW_GROUND_HEIGHTFIELD && kind != STREW_GROUND_MESH) {
        return strew_fail(error, STREW_INVALID, "curvature and aspect need a ground that is a heightfield or a mesh");
    }
    if (landform->kind != STREW_LANDFORM_CURVATURE && landform->kind != STREW_LANDFORM_ASPECT) {
        return strew_fail(error, STREW_INVALID, "%d is not a kind of landform", (int)landform->kind);
    }
    STREW_TRY(strew_check_number("the landform's radius", landform->radius, 0.0, STREW_MAX_LENGTH, error));
    return strew_check_number("the landform's facing", landform->facing_degrees, -360.0, 360.0, error);
}

// A heightfield's own posts, or a lattice over a mesh.
static strew_image lattice_over(const strew_ground_info *ground, double radius) {
    const strew_region region = ground->region;
    if (ground->kind == STREW_GROUND_HEIGHTFIELD) {
        return (strew_image){NULL,           ground->columns, ground->rows, {region.min_x, region.min_z},
                             ground->step_x, ground->step_z};
    }
    const double width = region.max_x - region.min_x;
    const double depth = region.max_z - region.min_z;
    const double side = strew_high(width, depth);
    const double wanted = radius > 0.0 && radius < side / MESH_STEPS ? radius : side / MESH_STEPS;
    const double step = strew_high(strew_high(wanted, side / MOST_MESH_STEPS), STREW_MIN_STEP);
    return (strew_image){
        NULL, (uint32_t)ceil(width / step) + 1, (uint32_t)ceil(depth / step) + 1, {region.min_x, region.min_z}, step,
        step};
}

static void find_heights(const strew_ground *ground, const strew_image *lattice, float *heights) {
    const bool has_posts = strew_ground_describe(ground).kind == STREW_GROUND_HEIGHTFIELD;
    for (uint32_t row = 0; row < lattice->rows; row++) {
        for (uint32_t column = 0; column < lattice->columns; column++) {
            strew_surface surface;
            const bool is_found = has_posts ? strew_heightfield_post(ground, column, row, &surface)
                                            : strew_ground_sample(ground, lattice->origin.x + column * lattice->step_x,
                                                                  lattice->origin.z + row * lattice->step_z, &surface);
            *heights++ = is_found ? surface.height : NAN;
        }
    }
}

// The smallest ring has only the four nearest posts: points between posts would blur it.
static ring ring_of(const strew_image *lattice, double radius) {
    const double step = strew_high(lattice->step_x, lattice->step_z);
    ring made = {.count = radius > step ? MOST_SPOKES : 4, .radius = strew_high(radius, step)};
    for (int index = 0; index < made.count; index++) {
        const strew_turn turn = strew_turn_of(360.0 * index / made.count);
        const double columns = turn.cosine * made.radius / lattice->step_x;
        const double rows = turn.sine * made.radius / lattice->step_z;
        made.spokes[index] = (spoke){
            turn.cosine,       turn.sine, (int64_t)floor(columns), (int64_t)floor(rows), columns - floor(columns),
            rows - floor(rows)};
    }
    return made;
}

// Not a number off the lattice, or beside a missing post.
static double height_at(const strew_image *heights, int64_t column, int64_t row, const spoke *toward) {
    const int64_t right = toward->across > 0.0;
    const int64_t below = toward->down > 0.0;
    column += toward->column;
    row += toward->row;
    if (column < 0 || row < 0 || column + right >= heights->columns || row + below >= heights->rows) {
        return NAN;
    }
    const float *first = heights->samples + row * heights->columns + column;
    const float *next = first + below * heights->columns;
    const double upper = (double)first[0] + ((double)first[right] - (double)first[0]) * toward->across;
    const double lower = (double)next[0] + ((double)next[right] - (double)next[0]) * toward->across;
    return upper + (lower - upper) * toward->down;
}

// Only opposite points count, so that an even slope has no curvature at the ground's edge either.
static double curvature_of(const ring *around, const double *rises) {
    double sum = 0.0;
    int count = 0;
    for (int index = 0; index < around->count / 2; index++) {
        const double pair = rises[index] + rises[index + around->count / 2];
        if (!isnan((float)pair)) {
            sum -= pair;
            count += 2;
        }
    }
    return count ? sum / count : 0.0;
}

// From the plane through the post that fits the ring best.
static double aspect_of(const ring *around, const double *rises, strew_turn facing) {
    struct {
        double xx, xz, zz, x_rise, z_rise;
    } sum = {0};
    for (int index = 0; index < around->count; index++) {
        const spoke *toward = &around->spokes[index];
        if (!isnan((float)rises[index])) {
            sum.xx += toward->x * toward->x;
            sum.xz += toward->x * toward->z;
            sum.zz += toward->z * toward->z;
            sum.x_rise += toward->x * rises[index];
            sum.z_rise += toward->z * rises[index];
        }
    }
    const double determinant = sum.xx * sum.zz - sum.xz * sum.xz;
    if (determinant < 1e-6) {
        return 0.5;
    }
    const double east = (sum.x_rise * sum.zz - sum.z_rise * sum.xz) / (determinant * around->radius);
    const double south = (sum.z_rise * sum.xx - sum.x_rise * sum.xz) / (determinant * around->radius);
    const double fall = south * facing.cosine - east * facing.sine;
    return 0.5 + 0.5 * fall / strew_high(sqrt(east * east + south * south), FULL_ASPECT_SLOPE);
}

static void find_form(const strew_landform *landform, const strew_image *heights, float *values) {
    const ring around = ring_of(heights, landform->radius);
    const strew_turn facing = strew_turn_of(landform->facing_degrees);
    const float *height = heights->samples;
    for (uint32_t row = 0; row < heights->rows; row++) {
        for (uint32_t column = 0; column < heights->columns; column++, height++) {
            double rises[MOST_SPOKES] = {0};
            for (int index = 0; index < around.count; index++) {
                rises[index] = height_at(heights, column, row, &around.spokes[index]) - (double)*height;
            }
            const double value = landform->kind == STREW_LANDFORM_CURVATURE ? curvature_of(&around, rises)
                                                                            : aspect_of(&around, rises, facing);
            *values++ = isnan(*height) ? NAN : (float)value;
        }
    }
}

static float mean_around(const strew_image *values, int64_t column, int64_t row) {
    float sum = 0.0F;
    int count = 0;
    for (int64_t z = strew_greater(row - 1, 0); z < strew_lesser(row + 2, values->rows); z++) {
        for (int64_t x = strew_greater(column - 1, 0); x < strew_lesser(column + 2, values->columns); x++) {
            const float value = values->samples[z * values->columns + x];
            sum += isnan(value) ? 0.0F : value;
            count += !isnan(value);
        }
    }
    return count ? sum / (float)count : NAN;
}

// A mesh ends between samples. Those just beyond it take their neighbours' mean, so that it has a value to its edge.
static void spread(const strew_image *values, float *spread_values) {
    const float *value = values->samples;
    for (uint32_t row = 0; row < values->rows; row++) {
        for (uint32_t column = 0; column < values->columns; column++, value++) {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): find_form has written every sample.
            *spread_values++ = isnan(*value) ? mean_around(values, column, row) : *value;
        }
    }
}

strew_status strew_landform_image(const strew_landform *landform, const strew_allocator *allocator, strew_image *image,
                                  strew_error *error) {
    const strew_ground_info ground = strew_ground_describe(landform->ground);
    strew_image lattice = lattice_over(&ground, landform->radius);
    const size_t count = (size_t)lattice.columns * lattice.rows;
    float *samples = strew_allocate(allocator, count, sizeof *samples);
    float *form = strew_allocate(allocator, count, sizeof *form);
    if (!samples || !form) {
        strew_release(allocator, form);
        strew_release(allocator, samples);
        return strew_out_of_memory(error);
    }
    find_heights(landform->ground, &lattice, samples);
    lattice.samples = samples;
    find_form(landform, &lattice, form);
    lattice.samples = form;
    spread(&lattice, samples);
    strew_release(allocator, form);
    *image = lattice;
    image->samples = samples;
    return STREW_OK;
}
