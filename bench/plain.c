#include "plain.h"

#include <math.h>

enum { CANDIDATES_PER_CELL = 256 };

plain_scatter plain_prepare(const strew_ground *ground, const strew_layer_def *layer, strew_instances batch) {
    const strew_ground_info info = strew_ground_describe(ground);
    plain_post *posts = allocate((size_t)info.columns * info.rows, sizeof *posts);
    for (uint32_t row = 0; row < info.rows; row++) {
        for (uint32_t column = 0; column < info.columns; column++) {
            strew_surface at = {.height = NAN, .normal = {NAN, NAN, NAN}};
            (void)strew_heightfield_post(ground, column, row, &at);
            posts[row * info.columns + column] = (plain_post){at.height, at.normal.x, at.normal.z};
        }
    }
    return (plain_scatter){info, posts, layer, batch};
}

// PCG32, as a number in [0, 1).
static inline float next_unit(uint64_t *state) {
    const uint64_t old = *state;
    *state = old * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    const uint32_t mixed = (uint32_t)((old ^ (old >> 18)) >> 27);
    const uint32_t turn = (uint32_t)(old >> 59);
    return (float)(((mixed >> turn) | (mixed << (-turn & 31))) >> 8) * 0x1p-24F;
}

static inline float blend(float a, float b, float c, float d, float u, float v) {
    const float near = a + (b - a) * u;
    return near + (c + (d - c) * u - near) * v;
}

size_t plain_run(void *context) {
    const plain_scatter job = *(const plain_scatter *)context;
    const strew_habitat habitat = job.layer->habitat;
    const strew_scale scale = job.layer->pose.scale;
    const float least_normal_y = cosf(habitat.slope_degrees.max * (float)(M_PI / 180));
    const float side = (float)sqrt(CANDIDATES_PER_CELL / job.layer->density);
    const float per_step_x = (float)(1 / job.ground.step_x);
    const float per_step_z = (float)(1 / job.ground.step_z);
    const int columns = (int)job.ground.columns;
    const int rows = (int)job.ground.rows;
    const int cells_across = (int)ceil(job.ground.region.max_x / (double)side);
    const int cells = cells_across * (int)ceil(job.ground.region.max_z / (double)side);
    size_t placed = 0;
    size_t at = 0;
    for (int cell = 0; cell < cells; cell++) {
        const int cell_row = cell / cells_across;
        const float left = (float)(cell % cells_across) * side;
        const float top = (float)cell_row * side;
        uint64_t state = (uint64_t)(cell + 1) * UINT64_C(0x9e3779b97f4a7c15);
        for (uint64_t index = 0; index < CANDIDATES_PER_CELL; index++) {
            const float x = left + next_unit(&state) * side;
            const float z = top + next_unit(&state) * side;
            const int column = (int)(x * per_step_x);
            const int row = (int)(z * per_step_z);
            if (column >= columns - 1 || row >= rows - 1) {
                continue;
            }
            const float u = x * per_step_x - (float)column;
            const float v = z * per_step_z - (float)row;
            const plain_post *a = &job.posts[row * columns + column];
            const plain_post *b = a + 1;
            const plain_post *c = a + columns;
            const plain_post *d = c + 1;
            const float y = u > v ? a->height + (b->height - a->height) * u + (d->height - b->height) * v
                                  : a->height + (c->height - a->height) * v + (d->height - c->height) * u;
            const float normal_x = blend(a->normal_x, b->normal_x, c->normal_x, d->normal_x, u, v);
            const float normal_z = blend(a->normal_z, b->normal_z, c->normal_z, d->normal_z, u, v);
            const float normal_y = sqrtf(1 - normal_x * normal_x - normal_z * normal_z);
            if (!(normal_y >= least_normal_y && y >= habitat.altitude.min && y <= habitat.altitude.max)) {
                continue;
            }
            const float half_yaw = next_unit(&state) * (float)M_PI;
            const float unit = 1 / sqrtf(2 + 2 * normal_y);
            const float sine = sinf(half_yaw) * unit;
            const float cosine = cosf(half_yaw) * unit;
            const float size = scale.min.x + next_unit(&state) * (scale.max.x - scale.min.x);
            job.batch.positions[at] = (strew_vec3){x, y, z};
            job.batch.rotations[at] = (strew_quat){normal_z * cosine + normal_x * sine, (1 + normal_y) * sine,
                                                   normal_z * sine - normal_x * cosine, (1 + normal_y) * cosine};
            job.batch.scales[at] = (strew_vec3){size, size, size};
            job.batch.models[at] = 0;
            job.batch.ids[at] = (uint64_t)cell << 32 | index;
            job.batch.ranks[at] = next_unit(&state);
            at = at + 1 < job.batch.capacity ? at + 1 : 0;
            placed++;
        }
    }
    return placed;
}
