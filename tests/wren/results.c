// What scripts get: the bits that the C calls give, and answers that are known in closed form.
#include "vm.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static machine on;
static strew_ground *ground;
static strew_instance_set *expected;

// The same ground in Wren and in C. Its last post is missing.
static void start(void) {
    start_machine(&on, false);
    (void)run(&on, "var scene = Scene.new()\n"
                   "var mesh = scene.createInstancedMesh(\"grass\")\n"
                   "Physics.addStaticHeightfield(scene, [0, 1, 9, 2, 0, 5, 3, 7, null], 3, 3, 10, -10, -8)\n");
    const float heights[] = {0, 1, 9, 2, 0, 5, 3, 7, NAN};
    const strew_heightfield_def def = {
        .posts = {.columns = 3, .rows = 3, .step_x = 10, .step_z = 10, .heights = heights}, .origin = {-10, -8}};
    const strew_instance_set_def set = strew_instance_set_def_default();
    cr_assert(strew_heightfield_create(&def, &ground, NULL) == STREW_OK);
    cr_assert(strew_instance_set_create(&set, &expected, NULL) == STREW_OK);
}

static void stop(void) {
    wrenFreeVM(on.vm);
    strew_instance_set_destroy(expected);
    strew_ground_destroy(ground);
}

TestSuite(results, .init = start, .fini = stop);

static strew_instance_set_info made(void) {
    return strew_instance_set_describe(strew_scene_set(scene_named(&on, "scene"), 0));
}

// The call must return `placed`, and leave its set as the one in C is.
static void check_call(const char *call, size_t placed) {
    cr_assert(placed > 0);
    cr_assert_str_eq(run(&on, text_of("System.write(%s)", call)), text_of("%zu", placed));
    const strew_instance_set_info wanted = strew_instance_set_describe(expected), got = made();
    cr_assert(got.count == wanted.count);
    cr_assert_arr_eq(got.instances, wanted.instances, got.count * sizeof *got.instances, "%s", call);
}

static const struct {
    const char *text;
    uint64_t value;
} seeds[] = {{"0", 0},
             {"-0", 0},
             {"4294967297", 0x100000001},
             {"Num.maxSafeInteger", 0x1fffffffffffff},
             {"-1", UINT64_MAX},
             {"Num.minSafeInteger", 0xffe0000000000001}};

Test(results, each_seed_gives_the_bits_of_its_64_bit_seed) {
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        check_call(text_of("Scatter.onSurface(mesh, scene, -12, -9, 11, 13, 700, %s)", seeds[i].text),
                   strew_instance_set_scatter_on_surface(expected, ground, (strew_region){-12, -9, 11, 13}, 700,
                                                         seeds[i].value, NULL));
        strew_pcg32 random = strew_pcg32_from_seed(seeds[i].value);
        cr_assert_str_eq(run(&on, text_of("System.write(Random.new(%s).next())", seeds[i].text)),
                         text_of("%" PRIu32, strew_pcg32_next(&random)));
    }
}

Test(results, the_full_call_takes_a_number_or_a_bool_for_its_align) {
    const char *texts[] = {"0.3", "true", "false"};
    const float aligns[] = {0.3F, 1, 0};
    for (size_t i = 0; i < 3; i++) {
        check_call(text_of("Scatter.onSurfaceFull(mesh, scene, -9, -7, 8, 10, 900, 0.4, 2.1, 27, %s, 5)", texts[i]),
                   strew_instance_set_scatter_on_surface_full(expected, ground, (strew_region){-9, -7, 8, 10}, 900,
                                                              (strew_range){0.4F, 2.1F}, 27, aligns[i], 5, NULL));
    }
}

Test(results, a_spline_follows_each_change) {
    const strew_xyz points[] = {{-8, 1, -6}, {0.1, 4, -3}, {7, 2, 0}, {-5, 0, 9}};
    (void)run(&on, "var path = Spline.new()\npath.addPoint(-8, 1, -6)\npath.addPoint(0.1, 4, -3)");
    const char *changes[] = {"path.addPoint(7, 2, 0)", "path.addPoint(-5, 0, 9)", "path.closed = true",
                             "path.draped = true"};
    for (size_t i = 0; i < 4; i++) {
        const strew_curve_def def = {
            .kind = STREW_CURVE_SMOOTH, .points = points, .point_count = i ? 4 : 3, .closed = i > 1, .draped = i > 2};
        strew_curve *curve;
        cr_assert(strew_curve_create(&def, &curve, NULL) == STREW_OK);
        (void)run(&on, changes[i]);
        check_call("Scatter.alongSpline(mesh, path, 300, 0.7, 0.5, 1.5, 9)",
                   strew_instance_set_scatter_along_curve(expected, curve, ground, 300, 0.7F, (strew_range){0.5F, 1.5F},
                                                          9, NULL));
        cr_assert_str_eq(run(&on, "System.write(path.length)"), text_of("%.14g", strew_curve_length(curve)));
        strew_curve_destroy(curve);
    }
    cr_assert_str_eq(run(&on, "System.write([path.count, path.closed, path.draped])"), "[4, true, true]");
}

Test(results, random_draws_from_one_pcg32_stream) {
    strew_pcg32 random = strew_pcg32_from_seed(3);
    const double a = strew_pcg32_unit(&random), b = strew_pcg32_unit(&random), c = strew_pcg32_unit(&random);
    const uint32_t d = strew_pcg32_below(&random, 1000), e = strew_pcg32_below(&random, 12);
    cr_assert_str_eq(
        run(&on,
            "var r = Random.new(3)\nSystem.write([r.float(), r.float(8), r.float(-2, 2), r.int(1000), r.int(-5, 7)])"),
        text_of("[%.14g, %.14g, %.14g, %d, %d]", a, 8 * b, 4 * c - 2, (int)d, (int)e - 5));
}

Test(results, only_registered_colliders_catch_instances) {
    cr_assert_str_eq(run(&on, "var bare = Scene.new()\n"
                              "var floor = bare.createInstancedMesh(\"floor\")\n"
                              "floor.setMesh(Graphics.newMesh([[-9, 0, -9], [0, 0, 9], [9, 0, -9]], \"triangles\"))\n"
                              "floor.addInstance(0, 0, 0)\n"
                              "System.write([Scatter.onSurface(floor, bare, -1, -1, 1, 1, 50, 1), floor.count,\n"
                              "    Physics.groundPoint(bare, 0, 0), Physics.raycastDown(bare, 0, 5, 0)])"),
                     "[0, 1, null, null]");
}

Test(results, rays_find_each_floor) {
    (void)run(&on, "var roof = Graphics.newMesh([[-2, 0, -2], [0, 0, 2], [2, 0, -2]], \"triangles\")\n"
                   "Physics.addStaticMesh(scene, roof, -10, 6, 2)\n"
                   "var hit = Physics.raycastDown(scene, -10, 10, 2)");
    cr_assert_str_eq(run(&on, "System.write([hit.point, hit.normal[1], hit.distance])"), "[[-10, 6, 2], 1, 4]");
    cr_assert_str_eq(run(&on, "System.write(Physics.raycastDown(scene, -10, 5, 2).point)"), "[-10, 2, 2]");
    cr_assert_str_eq(run(&on, "System.write(Physics.raycastDown(scene, -10, 5, 2, 2.5))"), "null");
    cr_assert_str_eq(run(&on,
                         "System.write([[-10, 2], [-5, -8], [8, 10]].map {|p| Physics.groundPoint(scene, p[0], p[1])}"
                         ".toList)"),
                     "[[-10, 6, 2], [-5, 0.5, -8], null]");
}

static void check_floats(const void *got, const float *wanted, size_t count) {
    float values[20];
    memcpy(values, got, count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        cr_assert(fabsf(values[i] - wanted[i]) < 1e-6F, "number %zu is %g, not %g", i, values[i], wanted[i]);
    }
}

Test(results, instances_are_added_tinted_moved_and_cleared) {
    cr_assert_str_eq(
        run(&on, "mesh.setMesh(Graphics.newBuiltinMesh(\"cube\"), [0.5, 0.25, 0])\n"
                 "System.write([mesh.addInstance(1, 2, 3, 90, 2), mesh.addInstanceColored(0, 0, 0, [1, 0, 0, 0.5])])\n"
                 "mesh.moveInstance(1, 4, 5, 6, [3, 0, 0, 0], [1, 2, 3])"),
        "[0, 1]");
    check_floats(&made().instances[0], (float[]){0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 1, 2, 3, 1, 0.5F, 0.25F, 0, 1},
                 20);
    check_floats(&made().instances[1], (float[]){1, 0, 0, 0, 0, -2, 0, 0, 0, 0, -3, 0, 4, 5, 6, 1, 1, 0, 0, 0.5F}, 20);
    cr_assert_str_eq(run(&on, "mesh.clear()\nSystem.write([mesh.name, mesh.count])"), "[grass, 0]");
}

Test(results, vertices_take_their_optional_parts) {
    cr_assert_str_eq(run(&on, "var shape = Graphics.newMesh([[0, 0, 1], [2, 0, 1, 0.5, 1],\n"
                              "    [0, 3, 1, 0, 0, 0, 4, 3, 0.25, 0.5, 0.75]], \"triangles\")\n"
                              "mesh.setMesh(shape)\nSystem.write(shape.triangleCount)"),
                     "1");
    const strew_mesh *mesh = made().prototype.mesh;
    check_floats(&mesh->vertices[0], (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1}, 12);
    check_floats(&mesh->vertices[1], (float[]){2, 0, 1, 0, 0, 1, 0.5F, 1, 1, 1, 1, 1}, 12);
    check_floats(&mesh->vertices[2], (float[]){0, 3, 1, 0, 0.8F, 0.6F, 0, 0, 0.25F, 0.5F, 0.75F, 1}, 12);
    check_floats(&mesh->bounds, (float[]){0, 0, 1, 2, 3, 1}, 6);
}

// Every instance is within `reach` of the place, and not all are on the 0.5 m steps that floats from 0 would have.
static void assert_made_around(double x, double z, double reach) {
    const strew_instance_set_info got = made();
    bool is_fine = false;
    for (size_t i = 0; i < got.count; i++) {
        const double at_x = got.origin.x + got.instances[i].transform[12];
        cr_assert(fabs(at_x - x) <= reach && fabs(got.origin.z + got.instances[i].transform[14] - z) <= reach);
        is_fine = is_fine || fmod(at_x, 0.5) != 0;
    }
    cr_assert(is_fine);
}

Test(results, a_set_with_no_origin_goes_where_its_first_instances_are) {
    (void)run(&on, "Physics.addStaticHeightfield(scene, [0, 0, 0, 0], 2, 2, 20, 5e6, -7e6)");
    cr_assert_str_eq(run(&on, "System.write(Scatter.onSurface(mesh, scene, 5e6, -7e6, 5e6 + 20, -7e6 + 20, 99, 1))"),
                     "99");
    assert_made_around(5e6 + 10, -7e6 + 10, 10);
    (void)run(&on, "mesh.addInstance(5e6 + 9000, 0, -7e6)");
    cr_assert(made().origin.x == 5e6 + 10 && made().origin.z == -7e6 + 10);

    (void)run(&on, "mesh.clear()\nmesh.addInstance(-8e6 + 0.125, 0, 3)");
    assert_made_around(-8e6 + 0.125, 3, 0);
    (void)run(&on,
              "mesh.clear()\nvar path = Spline.new()\npath.addPoint(6e6, 0, 6e6)\npath.addPoint(6e6 + 10, 0, 6e6)\n"
              "path.draped = true\nScatter.alongSpline(mesh, path, 8, 0, 1, 1, 1)");
    assert_made_around(6e6 + 5, 6e6, 5);

    (void)run(&on, "scene.createInstancedMesh(\"fixed\", 0, 0).addInstance(5e6, 0, 0)");
    strew_instance_set *fixed = strew_scene_set(scene_named(&on, "scene"), 1);
    cr_assert(strew_instance_set_describe(fixed).origin.x == 0);
    cr_assert(strew_instance_set_move_origin(fixed, 1, 1, NULL) == STREW_INVALID);
}
