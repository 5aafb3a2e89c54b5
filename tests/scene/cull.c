// Culling, against the camera's own geometry in doubles.
#include "core/vectors.h"
#include "scene/sets.h"

enum { COUNT = 3003 };

static const double near_depth = 12, half_width = 0.9, half_height = 0.5; // the last two at a depth of 1

// The depths that the near and far planes are given.
typedef struct convention {
    double at_near, at_far;
} convention;

typedef struct camera {
    vector eye, right, up, ahead;
    double far_depth;
} camera;

static void write_matrix(camera from, convention depth, float *matrix) {
    // Depth is constant + slope / distance.
    const double slope = (depth.at_near - depth.at_far) / (1 / near_depth - 1 / from.far_depth);
    const double constant = depth.at_far - slope / from.far_depth;
    const vector axes[] = {from.right, from.up, from.ahead, from.ahead};
    const double factors[] = {1 / half_width, 1 / half_height, constant, 1};
    for (int row = 0; row < 4; row++) {
        matrix[row] = (float)(axes[row].x * factors[row]);
        matrix[4 + row] = (float)(axes[row].y * factors[row]);
        matrix[8 + row] = (float)(axes[row].z * factors[row]);
        matrix[12 + row] = (float)(-dot(axes[row], from.eye) * factors[row] + (row == 2 ? slope : 0));
    }
}

// Metres by which an instance passes its worst test: negative if it should go.
static double margin(const strew_set_instance *record, camera from, strew_range thinning) {
    const strew_bounds bounds = lopsided_def().prototype.bounds;
    const vector low = mapped(record, corner_of(bounds, 0));
    const vector high = mapped(record, corner_of(bounds, 7));
    const vector centre = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    double radius = 0;
    for (int corner = 0; corner < 8; corner++) {
        radius = fmax(radius, distance(centre, mapped(record, corner_of(bounds, corner))));
    }
    const vector away = {centre.x - from.eye.x, centre.y - from.eye.y, centre.z - from.eye.z};
    const double depth = dot(away, from.ahead);
    const double inside = fmin(fmin(depth - near_depth, from.far_depth - depth),
                               fmin((depth * half_width - fabs(dot(away, from.right))) / hypot(1, half_width),
                                    (depth * half_height - fabs(dot(away, from.up))) / hypot(1, half_height)));
    const double share = (thinning.max - distance(centre, from.eye)) / (thinning.max - thinning.min);
    return fmin(inside + radius, (share - record->effects[STREW_EFFECT_RANK]) * (thinning.max - thinning.min));
}

static camera random_camera(double far_depth) {
    const double half_pitch = uniform(-0.7, 0.7);
    const double half_yaw = uniform(0, M_PI);
    const strew_quat q = {(float)(cos(half_yaw) * sin(half_pitch)), (float)(sin(half_yaw) * cos(half_pitch)),
                          (float)(-sin(half_yaw) * sin(half_pitch)), (float)(cos(half_yaw) * cos(half_pitch))};
    return (camera){{uniform(-9, 9), uniform(-9, 9), uniform(-9, 9)},
                    turned(q, (vector){1, 0, 0}),
                    turned(q, (vector){0, 1, 0}),
                    turned(q, (vector){0, 0, -1}),
                    far_depth};
}

// The same instances for each instruction set, or null. Some have been moved since they were added.
static void make_sets(strew_instance_set **sets) {
    for (strew_instance_set_def def = lopsided_def(); def.isa < STREW_ISA_COUNT; def.isa++) {
        sets[def.isa] = strew_isa_available(def.isa) ? set_of(def) : NULL;
    }
    for (size_t i = 0; i < COUNT; i++) {
        const strew_transform first = random_transform(50);
        const strew_transform second = random_transform(50);
        for (int isa = 0; isa < STREW_ISA_COUNT; isa++) {
            if (sets[isa]) {
                MUST(strew_instance_set_add(sets[isa], &first, NULL, &error));
                MUST(i % 100 ? STREW_OK : strew_instance_set_move(sets[isa], i / 2, &second, &error));
            }
        }
    }
}

// Unless `is_tight`, it may keep more than it needs to.
static void assert_culls(strew_instance_set **sets, const strew_culling *culling, camera from, bool is_tight) {
    uint32_t visible[COUNT];
    uint32_t again[COUNT];
    const size_t count = strew_instance_set_cull(sets[0], culling, visible, NULL);
    cr_assert_gt(count, 10);
    const strew_set_instance *records = strew_instance_set_describe(sets[0]).instances;
    size_t next = 0;
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const bool is_kept = next < count && visible[next] == i;
        const double spare = margin(&records[i], from, culling->distance);
        wrong += is_kept ? is_tight && spare < -1e-3 : spare > 1e-3;
        next += is_kept;
    }
    cr_assert_eq(wrong, 0);
    cr_assert_eq(next, count);
    for (int isa = 1; isa < STREW_ISA_COUNT; isa++) {
        if (sets[isa]) {
            cr_assert_eq(strew_instance_set_cull(sets[isa], culling, again, NULL), count);
            cr_assert_arr_eq(again, visible, count * sizeof *visible);
        }
    }
}

Test(cull, matches_brute_force_for_every_depth_convention_and_instruction_set) {
    strew_instance_set *sets[STREW_ISA_COUNT];
    make_sets(sets);
    const convention conventions[] = {{-1, 1}, {1, -1}, {0, 1}, {1, 0}};
    for (int round = 0; round < 32; round++) {
        const convention depth = conventions[round % 4];
        const camera from = random_camera(round & 4 ? INFINITY : 40);
        float matrix[16];
        write_matrix(from, depth, matrix);
        strew_culling culling = {.view_projection = matrix,
                                 .eye = {(float)from.eye.x, (float)from.eye.y, (float)from.eye.z},
                                 .distance = round & 8 ? (strew_range){15, 60} : (strew_range){900, 1000}};
        assert_culls(sets, &culling, from, round % 4 < 2);
        culling.zero_to_one_depth = round % 4 >= 2;
        assert_culls(sets, &culling, from, true);
    }
}

Test(cull, writes_no_further_than_the_count) {
    for (strew_instance_set_def def = lopsided_def(); def.isa < STREW_ISA_COUNT; def.isa++) {
        strew_instance_set *set = strew_isa_available(def.isa) ? set_of(def) : NULL;
        const strew_culling all = strew_culling_default();
        for (size_t count = 0; set && count < 20; count++) {
            uint32_t visible[32];
            visible[count] = 777;
            cr_assert_eq(strew_instance_set_cull(set, &all, visible, NULL), count);
            cr_assert(visible[count] == 777 && (count == 0 || visible[count - 1] == count - 1));
            const strew_transform given = random_transform(1e6);
            MUST(strew_instance_set_add(set, &given, NULL, &error));
        }
    }
}

Test(cull, equal_distances_cut_hard_and_bad_input_is_an_error) {
    strew_instance_set *set = set_of(strew_instance_set_def_default());
    for (strew_transform given = strew_transform_default(); given.position.x < 20; given.position.x++) {
        MUST(strew_instance_set_add(set, &given, NULL, &error));
    }
    uint32_t visible[20];
    cr_assert_eq(strew_instance_set_cull(set, &(strew_culling){.distance = {7, 7}}, visible, NULL), 8);
    cr_assert_eq(strew_instance_set_cull(set, &(strew_culling){.distance = {7, INFINITY}}, visible, NULL), 20);
    const strew_culling bad[] = {{.distance = {9, 8}},
                                 {.distance = {-1, 8}},
                                 {.distance = {NAN, 8}},
                                 {.eye = {0, INFINITY, 0}},
                                 {.view_projection = (const float[16]){[15] = NAN}}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        strew_error failure = {0};
        cr_assert_eq(strew_instance_set_cull(set, &bad[i], visible, &failure), 0);
        cr_assert_eq(failure.status, STREW_INVALID);
    }
}
