// Voxelised models, against their volumes, their colours and where their instances are.
#include "diorama/dioramas.h"

static const strew_region yard = {-2, -2, 2, 2};

static strew_diorama_def one_of(const strew_mesh *mesh, strew_choice choice, float lift, double resolution) {
    strew_layer_def layer = layer_at(&(strew_xz){0, 0}, 1);
    layer.choices = &choice;
    layer.pose.offset = lift;
    return def_of(world_of(world_on(flat_ground()), mesh, layer), yard, resolution);
}

static strew_mesh *square(void) {
    return mesh_of((strew_vec3[]){{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {0, 0, 0}, {1, 0, 1}, {1, 0, 0}}, 6);
}

Test(models, a_cube_has_its_volume_and_no_hollow_however_it_is_turned) {
    strew_choice choice = strew_choice_default();
    const bulk upright = bulk_of(diorama_of(one_of(builtin("cube"), choice, 0, 8)));
    cr_expect_eq(upright.volume, 1);
    cr_expect_eq(distance(upright.low, (vector){-0.5, 0, -0.5}), 0);
    choice.rotation_degrees = (strew_vec3){20, 35, 50};
    cr_expect_float_eq(bulk_of(diorama_of(one_of(builtin("cube"), choice, 1, 8))).volume, 1, 0.03);
}

// Every voxel of a mould that the surface touches counts, and those are half as large as the scene's.
Test(models, a_sphere_is_within_half_a_voxel_of_its_radius) {
    enum { SIDES = 24 };
    strew_vec3 corners[SIDES * SIDES * 3];
    for (int index = 0; index < SIDES * SIDES * 3; index++) {
        const int quad = index / 6, row = quad / SIDES + "001011"[index % 6] - '0';
        const double around = 2 * M_PI * (quad % SIDES + "011010"[index % 6] - '0') / SIDES,
                     down = 2 * M_PI * row / SIDES;
        corners[index] =
            (strew_vec3){(float)(sin(down) * cos(around)), (float)cos(down), (float)(sin(down) * sin(around))};
    }
    const bulk ball =
        bulk_of(diorama_of(one_of(mesh_of(corners, COUNT_OF(corners)), strew_choice_default(), 1.5F, 10)));
    const double radius = cbrt(ball.volume * 3 / (4 * M_PI));
    cr_expect(radius > 1 && radius < 1.05, "%g", radius);
    cr_expect_lt(distance(ball.centre, (vector){0, 1.5, 0}), 0.05);
}

// The model has an arm along each of its axes, and nothing on their other sides.
Test(models, each_mirror_and_stretch_puts_the_voxels_where_the_instance_says) {
    const strew_vec3 o = {0, 0, 0}, x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    const strew_mesh *mesh = mesh_of((strew_vec3[]){o, y, x, o, x, z, o, z, y, x, y, z}, 12);
    for (int signs = 0; signs < 8; signs++) {
        strew_choice choice = strew_choice_default();
        const strew_vec3 scale = {signs & 1 ? -1.9F : 1.9F, signs & 2 ? -0.8F : 0.8F, signs & 4 ? -1.2F : 1.2F};
        choice.scale = (strew_scale){scale, scale};
        choice.rotation_degrees = (strew_vec3){10, 40, -25};
        const strew_diorama_def def = one_of(mesh, choice, 2, 8);
        const instance placed = collect_region(def.world, yard).items[0];
        const strew_diorama *diorama = diorama_of(def);
        for (int side = 0; side < 6; side++) {
            double own[] = {0.12, 0.12, 0.12};
            own[side / 2] = side % 2 ? -0.6 : 0.6;
            const vector arm = turned(
                placed.rotation, (vector){own[0] * placed.scale.x, own[1] * placed.scale.y, own[2] * placed.scale.z});
            const strew_voxel_sample found = sample_at(diorama, placed.x + arm.x, placed.y + arm.y, placed.z + arm.z);
            cr_expect_eq(found.id, side % 2 ? 0 : placed.id, "signs %d, side %d", signs, side);
        }
    }
}

Test(models, a_stretched_wire_has_no_gap_at_any_angle) {
    for (int trial = 0; trial < 12; trial++) {
        strew_choice choice = strew_choice_default();
        choice.scale = (strew_scale){{3.6F, 1, 1}, {3.6F, 1, 1}};
        choice.rotation_degrees = (strew_vec3){(float)uniform(0, 90), (float)uniform(-30, 30), (float)uniform(-30, 30)};
        const strew_diorama_def def = one_of(builtin("cable"), choice, (float)uniform(2, 3), 4);
        const strew_diorama *diorama = diorama_of(def);
        for (int column = -5; column < 5; column++) {
            int count = 0;
            for (int place = 0; place < 16 * 16; place++) {
                const int row = place / 16;
                count += sample_at(diorama, (column + 0.5) / 4, 0.6 + row / 4.0, -1.9 + place % 16 / 4.0).value != 0;
            }
            cr_expect(count >= 1 && count <= 8, "trial %d has %d voxels in column %d", trial, count, column);
        }
    }
}

Test(models, a_turned_sheet_has_no_pinhole) {
    strew_choice choice = strew_choice_default();
    choice.rotation_degrees = (strew_vec3){33, 21, -38};
    choice.scale = strew_scale_uniform(1.3F, 1.3F);
    const strew_diorama_def def = one_of(square(), choice, 2, 10);
    const strew_diorama_info info = strew_diorama_describe(diorama_of(def));
    const strew_quat rotation = collect_region(def.world, yard).items[0].rotation;
    const vector down = turned(rotation, (vector){0, -1, 0});
    for (int ray = 0; ray < 2000; ray++) {
        const vector from = turned(rotation, (vector){uniform(0.15, 1.15), 0.35, uniform(0.15, 1.15)});
        const strew_vec3 origin = {(float)((from.x - info.origin.x) * 10), (float)((from.y + 2 - info.origin.y) * 10),
                                   (float)((from.z - info.origin.z) * 10)};
        strew_voxel_hit hit;
        cr_assert(strew_voxel_scene_trace(
            info.scene, &(strew_voxel_ray){origin, {(float)down.x, (float)down.y, (float)down.z}, 7}, &hit));
    }
}

static strew_status decode_four(void *user, strew_texture texture, strew_texels *texels, strew_error *error) {
    (void)user;
    *texels = (strew_texels){2, 2, texture.bytes};
    return texture.size == 16 ? STREW_OK : strew_fail(error, STREW_BAD_FILE, "no good");
}

static void expect_color(strew_voxel_sample sample, int red, int green, int blue) {
    const uint8_t *color = sample.material.color;
    cr_expect(color[0] == red && color[1] == green && color[2] == blue, "%d %d %d", color[0], color[1], color[2]);
}

Test(models, a_texture_colours_and_cuts_and_emission_glows) {
    static const uint8_t texels[] = {200, 10, 10, 255, 10, 200, 10, 255, 10, 10, 200, 255, 9, 9, 9, 100};
    strew_mesh *mesh = square();
    strew_material *material = &mesh->parts[0].material;
    material->color_texture = (strew_texture){texels, sizeof texels};
    material->alpha_mode = STREW_ALPHA_MASK;
    strew_diorama_def def = one_of(mesh, strew_choice_default(), 1.0625F, 8);
    def.decoder.decode = decode_four;
    const strew_diorama *textured = diorama_of(def);
    expect_color(sample_at(textured, 0.2, 1.06, 0.2), 200, 10, 10);
    expect_color(sample_at(textured, 0.8, 1.06, 0.2), 10, 200, 10);
    expect_color(sample_at(textured, 0.2, 1.06, 0.8), 10, 10, 200);
    cr_expect_eq(sample_at(textured, 0.8, 1.06, 0.8).value, 0);
    cr_expect_eq(sample_at(textured, 0.2, 1.06, 0.2).material.glow, 0);

    material->color_texture.size = 3;
    strew_error error;
    cr_expect_eq(strew_diorama_create(&def, &(strew_diorama *){NULL}, &error), STREW_BAD_FILE);
    cr_expect_str_eq(error.message, "model \"model\": no good");

    *material = (strew_material){.color = {1, 1, 1, 1}, .emissive = {1, 0.5F, 0}};
    const strew_voxel_sample glowing = sample_at(diorama_of(def), 0.8, 1.06, 0.8);
    expect_color(glowing, 255, 188, 0);
    cr_expect_gt(glowing.material.glow, 1);
}

Test(models, more_colours_than_a_palette_holds_stay_near_their_own) {
    strew_mesh *mesh = square();
    for (strew_vertex *vertex = mesh->vertices; vertex < mesh->vertices + 6; vertex++) {
        vertex->color[0] = 0.1F + 0.9F * vertex->position.x;
        vertex->color[1] = 0.1F + 0.9F * vertex->position.z;
    }
    const strew_diorama *diorama = diorama_of(one_of(mesh, strew_choice_default(), 1 + 1.0F / 64, 32));
    for (int trial = 0; trial < 100; trial++) {
        const double x = uniform(0.05, 0.95), z = uniform(0.05, 0.95);
        const strew_voxel_material found = sample_at(diorama, x, 1.01, z).material;
        cr_expect_float_eq(found.color[0], 255 * (1.055 * pow(0.1 + 0.9 * x, 1 / 2.4) - 0.055), 16);
        cr_expect_float_eq(found.color[1], 255 * (1.055 * pow(0.1 + 0.9 * z, 1 / 2.4) - 0.055), 16);
    }
}

Test(models, voxels_of_its_own_are_kept_or_merged) {
    uint8_t values[10 * 10 * 10];
    strew_voxel_material materials[STREW_VOXEL_VALUES] = {0};
    for (size_t index = 0; index < sizeof values; index++) {
        values[index] = (uint8_t)(1 + index % 7);
    }
    const strew_likeness pose = {NULL, &(strew_voxel_model_def){.size = {10, 10, 10}, .dense = values}, materials,
                                 0.1F};
    strew_diorama_def def = one_of(NULL, strew_choice_default(), 0, 10);
    def.model_looks = &(strew_model_look){&pose, 1, 1};
    const strew_diorama *fine = diorama_of(def);
    for (int index = 0; index < 1000; index++) {
        const int y = index / 100, z = index / 10 % 10;
        cr_assert_eq(sample_at(fine, -0.45 + 0.1 * (index % 10), 0.05 + 0.1 * y, -0.45 + 0.1 * z).value, values[index]);
    }
    def.resolution = 2;
    cr_expect_eq(bulk_of(diorama_of(def)).volume, 1);
}

Test(models, that_a_hand_edit_makes_large_are_shown_in_a_layer_of_tiny_ones) {
    strew_layer_def layer = layer_at(&(strew_xz){2, 2}, 1);
    layer.pose.scale = strew_scale_uniform(0.001F, 0.001F);
    layer.edits = &(strew_edit){1, STREW_EDIT_ADD, {10, 0, 12}, false, {.w = 1}, {2, 2, 2}};
    layer.edit_count = 1;
    const strew_world *world = world_of(world_on(flat_ground()), builtin("rock"), layer);
    const bulk found = bulk_of(diorama_of(def_of(world, (strew_region){0, 0, 20, 20}, 4)));
    cr_assert(found.volume > 0 && hypot(found.centre.x - 10, found.centre.z - 12) < 1);
}
