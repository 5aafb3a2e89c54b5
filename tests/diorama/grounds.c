// The ground's voxels, the choice of a part and a camera, and the limits.
#include "core/vectors.h"
#include "diorama/dioramas.h"
#include "support/budget.h"

static strew_world *bare(strew_world_def def) {
    return world_of(def, builtin("cube"), layer_at(&(strew_xz){-999, -999}, 1));
}

Test(grounds, each_column_is_filled_to_the_height_at_its_centre_far_from_the_origin) {
    strew_heightfield_def def = strew_heightfield_def_default();
    float *heights = heights_of(bumps, 21, 21, 2);
    heights[5 * 21 + 7] = NAN;
    def.posts = (strew_posts){.columns = 21, .rows = 21, .step_x = 2, .step_z = 2, .heights = heights};
    def.origin = (strew_xz){8000000.5, -7000000.25};
    const strew_ground *ground = heightfield_of(def);
    const strew_diorama *diorama = diorama_of(def_of(bare(world_on(ground)), strew_ground_describe(ground).region, 2));
    const double bottom = strew_diorama_describe(diorama).origin.y + 0.25;
    int holes = 0;
    for (int column = 0; column < 80 * 80; column++) {
        const int row = column / 80;
        const double x = def.origin.x + (column % 80 + 0.5) / 2, z = def.origin.z + (row + 0.5) / 2;
        strew_surface surface = {.height = -INFINITY};
        holes += !strew_ground_sample(ground, x, z, &surface);
        int filled = 0;
        while (sample_at(diorama, x, bottom + filled / 2.0, z).value) {
            filled++;
        }
        cr_assert_eq(filled, fmax(0, floor((surface.height - bottom) * 2) + 1), "at %.2f, %.2f", x, z);
    }
    cr_expect_eq(holes, 8 * 8);
}

static double ramp(double x, double z) {
    (void)z;
    return x / 2;
}

Test(grounds, cover_and_stains_colour_the_top_and_soil_the_sides) {
    strew_cover_rule rule = strew_cover_rule_default();
    rule.layer = 1;
    rule.altitude.min = 5;
    strew_world_def world = world_on(ground_of(ramp, 21, 1));
    world.cover = (strew_cover){2, &rule, 1};
    strew_diorama_def def = def_of(bare(world), (strew_region){0, 0, 20, 20}, 2);
    def.cover_colors = (strew_vec3[]){{1, 0, 0}, {0, 1, 0}};
    def.stains = &(strew_stain){layer_at(&(strew_xz){15, 15}, 1).points, 4, {0, 0, 1}};
    def.stain_count = 1;
    const strew_diorama *diorama = diorama_of(def);
    const struct {
        double x, z;
        int channel;
    } places[] = {{9.25, 5.25, 0}, {10.75, 5.25, 1}, {15.25, 16.75, 2}, {15.25, 17.25, 1}};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        const double top = floor(places[index].x + 0.5) / 2 - 0.25;
        const strew_voxel_sample found = sample_at(diorama, places[index].x, top, places[index].z);
        cr_expect_eq(found.material.color[places[index].channel], 255, "%zu", index);
    }
    const strew_voxel_material soil = sample_at(diorama, 15.25, 3, 0.25).material;
    cr_expect(soil.color[0] > soil.color[1] && soil.color[1] > soil.color[2] && soil.color[2] > 0);
}

Test(grounds, a_mesh_keeps_the_room_between_its_floors_and_walkers_keep_to_theirs) {
    const strew_vec3 corners[] = {{0, 0, 0}, {0, 0, 8}, {8, 0, 8}, {0, 0, 0}, {8, 0, 8}, {8, 0, 0},
                                  {4, 3, 0}, {4, 3, 8}, {8, 3, 8}, {4, 3, 0}, {8, 3, 8}, {8, 3, 0}};
    strew_mesh_ground_def level = strew_mesh_ground_def_default();
    level.mesh = mesh_of(corners, COUNT_OF(corners));
    level.origin.x = 100;
    strew_ground *ground = NULL;
    MUST(strew_mesh_ground_create(&level, &ground, &error));
    const strew_world *world = world_of(world_on(kept(ground)), builtin("cube"), layer_at(&(strew_xz){102, 2}, 1));
    strew_diorama_def def = def_of(world, (strew_region){100, 0, 108, 8}, 4);
    def.ground_mesh = level.mesh;
    def.ground_origin.x = 100;
    def.layer_looks = &(strew_layer_look){.walk = 2};
    strew_diorama *diorama = diorama_of(def);
    for (int y = -2; y < 16; y++) {
        cr_expect_eq(sample_at(diorama, 106, (y + 0.5) / 4, 6).value != 0, y == -1 || y == 11, "%d", y);
        cr_expect_eq(sample_at(diorama, 103.9, (y + 0.5) / 4, 6).value != 0, y == -1, "%d", y);
    }
    MUST(strew_diorama_pose(diorama, 2, &error));
    cr_expect_lt(distance(bulk_of(diorama).centre, (vector){106, 0.5, 2}), 0.01);
}

Test(grounds, the_default_part_finds_the_one_thing_in_a_wide_world) {
    strew_world_def wide = world_on(flat_ground());
    wide.region = (strew_region){0, 0, 50000, 50000};
    const strew_world *world = world_of(wide, builtin("cube"), layer_at(&(strew_xz){31234, 777}, 1));
    const strew_diorama *diorama = diorama_of(def_of(world, strew_region_default(), 0));
    const strew_region part = strew_diorama_describe(diorama).region;
    cr_expect_eq(part.max_x - part.min_x, 24);
    cr_expect_eq(sample_at(diorama, 31234, 0.5, 777).owner, STREW_VOXEL_STATIC);
}

Test(grounds, the_camera_has_the_ground_in_view_and_filling_the_picture) {
    const strew_diorama *diorama = diorama_of(def_of(bare(world_on(flat_ground())), (strew_region){0, 0, 60, 30}, 2));
    const strew_diorama_info info = strew_diorama_describe(diorama);
    for (int trial = 0; trial < 20; trial++) {
        strew_view view = strew_view_default();
        view.azimuth_degrees = trial ? (float)uniform(0, 360) : view.azimuth_degrees;
        view.elevation_degrees = (float)uniform(10, 80);
        view.width = (uint32_t)uniform(300, 2000);
        strew_picture_def picture;
        MUST(strew_diorama_view(diorama, &view, &picture, &error));
        const vector eye = {picture.camera.position.x, picture.camera.position.y, picture.camera.position.z};
        const vector ahead = {picture.camera.target.x - eye.x, picture.camera.target.y - eye.y,
                              picture.camera.target.z - eye.z};
        const double level = hypot(ahead.x, ahead.z), length = hypot(level, ahead.y);
        const vector right = {-ahead.z / level, 0, ahead.x / level};
        const vector up = {-ahead.x * ahead.y / level / length, level / length, -ahead.z * ahead.y / level / length};
        cr_expect(!trial || fabs(remainder(atan2(-ahead.x, ahead.z) - RADIANS(view.azimuth_degrees), 2 * M_PI)) < 1e-4);
        double farthest = 0;
        for (int corner = 0; corner < 8; corner++) {
            const vector to = {((corner & 1 ? 60 : 0) - info.origin.x) * 2 - eye.x,
                               (corner & 2 ? -info.origin.y * 2 : 0) - eye.y,
                               ((corner & 4 ? 30 : 0) - info.origin.z) * 2 - eye.z};
            const double half = dot(to, ahead) / length * tan(RADIANS(15));
            farthest = fmax(farthest, fmax(fabs(dot(to, up)), fabs(dot(to, right)) * view.height / view.width) / half);
        }
        cr_expect(farthest > 0.9 && farthest < 1, "%g", farthest);
    }
}

Test(grounds, a_distant_light_is_left_out_and_a_distant_camera_is_refused_in_metres) {
    strew_diorama_def def = def_of(bare(world_on(flat_ground())), (strew_region){0, 0, 2, 2}, 20);
    def.lights = (const strew_fixed_light[]){{{60000, 3, 0}, .range = 10}, {{-5, 3, 0}, .range = 10}};
    def.light_count = 2;
    const strew_diorama *diorama = diorama_of(def);
    strew_view view = strew_view_default();
    view.width = view.height = 1;
    strew_picture_def picture;
    MUST(strew_diorama_view(diorama, &view, &picture, &error));
    cr_expect_eq(picture.light_count, 1);
    MUST(strew_voxel_scene_draw(strew_diorama_describe(diorama).scene, &picture, (uint8_t[3]){0}, NULL, &error));

    view.has_position = true;
    view.position = (strew_xyz){60000, 3, 0};
    strew_error refusal;
    cr_assert_eq(strew_diorama_view(diorama, &view, &picture, &refusal), STREW_INVALID);
    cr_expect(strstr(refusal.message, "is 60000 m from") && strstr(refusal.message, "is 50000 m;"), "%s",
              refusal.message);
}

static void expect_refusal(strew_diorama_def def, strew_status status, const char *words) {
    strew_error error;
    cr_assert_eq(strew_diorama_create(&def, &(strew_diorama *){NULL}, &error), status, "%s", words);
    cr_expect_not_null(strstr(error.message, words), "%s", error.message);
}

static bool stop(void *user, double done) {
    (void)user;
    return done < 0.4;
}

Test(grounds, too_much_is_refused_with_what_to_change) {
    const strew_world *world = world_of(world_on(flat_ground()), builtin("cube"), plain_layer(1));
    expect_refusal(def_of(world, (strew_region){0, 0, 1000, 1000}, 50), STREW_TOO_LARGE, "a resolution of 4 or less");
    expect_refusal(def_of(world, (strew_region){0, 0, 16, 16}, 900), STREW_TOO_LARGE, "a resolution of 250 or less");
    expect_refusal(def_of(world, (strew_region){0, 0, 90000, 90000}, 0), STREW_TOO_LARGE, "a smaller region");
    expect_refusal(def_of(world, (strew_region){0, 0, 0, 9}, 0), STREW_INVALID, "holds no area");
    expect_refusal(def_of(world, (strew_region){0, 0, 9, 9}, NAN), STREW_INVALID, "resolution");
    strew_diorama_def def = def_of(world, (strew_region){0, 0, 300, 300}, 1);
    def.layer_looks = &(strew_layer_look){.lamp.range = 3};
    expect_refusal(def, STREW_TOO_LARGE, "lights past the limit");
    def = def_of(world, (strew_region){0, 0, 9, 9}, 1);
    def.progress.report = stop;
    expect_refusal(def, STREW_CANCELLED, "cancelled");
    def.world = world_of(world_on(flat_ground()), NULL, plain_layer(1));
    expect_refusal(def, STREW_INVALID, "has no mesh");
}

Test(grounds, what_is_under_a_third_of_a_voxel_is_left_out) {
    const strew_region field = {0, 0, 50, 50};
    strew_layer_def layer = plain_layer(0.1);
    layer.pose.scale = strew_scale_uniform(1, 2);
    const strew_world *world = world_of(world_on(flat_ground()), builtin("cube"), layer);
    const list all = collect_region(world, field);
    size_t small = 0;
    for (size_t index = 0; index < all.count; index++) {
        small += all.items[index].scale.x * 0.2 < 1.0 / 3;
    }
    const strew_diorama_info some = strew_diorama_describe(diorama_of(def_of(world, field, 0.2)));
    cr_expect(some.too_small == small && small > 0 && some.too_small_layers == 0);
    cr_expect_eq(strew_voxel_scene_describe(some.scene).static_count, all.count - small);
    cr_expect_eq(strew_diorama_describe(diorama_of(def_of(world, field, 0.16))).too_small_layers, 1);
}

Test(grounds, memory_comes_from_the_host_and_all_goes_back) {
    const strew_world *world = world_of(world_on(flat_ground()), builtin("rock"), layer_at(&(strew_xz){2, 2}, 1));
    strew_status status = STREW_OUT_OF_MEMORY;
    for (int allowed = 0; status != STREW_OK; allowed++) {
        budget memory = {.left = allowed};
        strew_diorama_def def = def_of(world, (strew_region){0, 0, 4, 4}, 2);
        def.allocator = allocator_within(&memory);
        def.layer_looks = &(strew_layer_look){.walk = 1};
        strew_diorama *diorama = NULL;
        status = strew_diorama_create(&def, &diorama, NULL);
        cr_assert(status == STREW_OK ? allowed > 10 : status == STREW_OUT_OF_MEMORY && !diorama);
        strew_diorama_destroy(diorama);
        cr_assert_eq(memory.live, 0);
    }
}
