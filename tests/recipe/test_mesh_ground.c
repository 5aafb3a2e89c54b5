// Ground that is a mesh, and layers on its faces.
#include "recipe/recipes.h"

// A yard of 20 x 20 m. A deck lies 3 m over its western half, with a top and an underside, and a wall of 5 m stands on
// its northern edge.
static const char *on_house(const char *keys) {
    scratch_text("house.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\n"
                              "v 0 3 0\nv 0 3 20\nv 10 3 20\nv 10 3 0\n"
                              "v 0 2.75 0\nv 0 2.75 20\nv 10 2.75 20\nv 10 2.75 0\n"
                              "v 20 5 0\nv 0 5 0\n"
                              "o yard\nf 1 2 3 4\no deck\nf 5 6 7 8\nf 12 11 10 9\no wall\nf 1 4 13 14\n");
    return text_of("strew: 1\nground: {mesh: house.obj, %s}\n", keys);
}

static size_t count_at(placed layer, double height) {
    size_t count = 0;
    FOR_EACH(one, layer) {
        count += fabs(one->y - height) < 1e-4;
    }
    return count;
}

Test(mesh_ground, instances_fall_from_the_ceiling_onto_the_named_parts) {
    const placed top = cubes(on_house(""), "grid: {step: 1}");
    cr_expect(top.count == 400 && count_at(top, 3) == 200 && count_at(top, 0) == 200);
    cr_expect_eq(count_at(cubes(on_house("ceiling: 2"), "grid: {step: 1}"), 0), 400);
    const placed yard = cubes(on_house("parts: yard"), "grid: {step: 1}");
    cr_expect(yard.count == 200 && count_at(yard, 0) == 200);
    cr_expect_eq(cubes(on_house("parts: [yard, deck]"), "grid: {step: 1}").count, 400);
}

Test(mesh_ground, images_lie_on_its_bounds_wherever_its_origin_is) {
    write_png("east.png", 2, 1, 1, (const uint8_t[]){0, 255});
    const placed layer =
        cubes(text_of("%smasks: {m: {image: east.png, threshold: 0.75}}\n", on_house("origin: [100, -50]")),
              "grid: {step: 1}, mask: m");
    cr_expect_eq(layer.count, 100);
    cr_expect_eq(count_in(layer, (strew_region){115, -50, 120, -30}), 100);
}

Test(mesh_ground, a_surface_is_floors_walls_ceilings_or_all) {
    const char *house = on_house("");
    const placed floors = cubes(house, "density: 4, surface: floors");
    expect_about(count_at(floors, 0), 1600);
    expect_about(count_at(floors, 3), 800);
    cr_expect_eq(count_at(floors, 0) + count_at(floors, 3), floors.count);
    const placed walls = cubes(house, "density: 4, surface: walls");
    expect_about(walls.count, 400);
    cr_expect_eq(count_in(walls, (strew_region){0, 0, 20, 0.001}), walls.count);
    const placed ceilings = cubes(house, "density: 4, surface: ceilings, align: 1");
    expect_about(ceilings.count, 800);
    cr_expect_eq(count_at(ceilings, 2.75), ceilings.count);
    cr_expect(near_vector(turned(ceilings.all, (strew_vec3){0, 1, 0}), (strew_vec3){0, -1, 0}));
    expect_about(cubes(house, "density: 4, surface: all").count, 3600);
    expect_about(cubes(house, "density: 4, surface: {slope: [80, 180]}").count, 1200);
    expect_about(cubes(house, "density: 4, surface: all, slope: [170, 180]").count, 800);
}

Test(mesh_ground, floors_need_their_headroom) {
    expect_about(count_at(cubes(on_house(""), "density: 4, surface: {headroom: 2.5}"), 0), 1600);
    const placed tall = cubes(on_house(""), "density: 4, surface: {headroom: 2.9}");
    expect_about(count_at(tall, 0), 800);
    expect_about(tall.count, 1600);
}

Test(mesh_ground, a_footprint_may_not_overhang_a_ledge) {
    const strew_region brink = {9, 5, 10, 15};
    cr_expect_eq(count_in(cubes(on_house(""), "grid: {step: 1}, footprint: 1"), brink), 0);
    cr_expect_eq(count_in(cubes(on_house(""), "grid: {step: 1}, footprint: 1, ledge: 4"), brink), 10);
}

Test(mesh_ground, the_recipe_gives_its_mesh_only_if_the_ground_is_one) {
    const char *const heads[] = {on_house("origin: [3, 4]"), FLAT};
    for (size_t i = 0; i < 2; i++) {
        strew_recipe_def def = strew_recipe_def_default();
        def.path = scratch_text("recipe.yaml", text_of("%s" CUBES, heads[i]));
        strew_recipe *recipe = NULL;
        cr_assert_eq(strew_recipe_load(&def, &recipe, NULL), STREW_OK);
        const strew_mesh *mesh = strew_recipe_describe(recipe).contents.ground_mesh;
        cr_expect(i == 0 ? mesh && mesh->index_count == 24 : !mesh);
        cr_expect_eq(strew_recipe_describe(recipe).contents.ground_origin.z, i == 0 ? 4 : 0);
        strew_recipe_destroy(recipe);
    }
}

Test(mesh_ground, errors) {
    expect_error(on_house("parts: [yard, ^roof]"), "unknown part \"roof\"; choose from yard, deck, wall");
    expect_error(on_house("step: ^2"), "\"step\" does not go with \"mesh\"");
    expect_error(text_of("%sregion: ^[30, 0, 40, 10]\n", on_house("")), "which covers [0, 0, 20, 20]");
    expect_error("strew: 1\nground: {hills: {}, ceiling: ^2}\n", "\"ceiling\" goes only with \"mesh\"");
    const char *frame = text_of("%slayers: {a: {models: builtin:cube, density: 1, %%s}}\n", on_house(""));
    refuse(frame, "surface: ^floor", "did you mean \"floors\"?");
    refuse(frame, "surface: all, pattern: ^halton", "\"pattern\" does not go with \"surface\"");
    refuse(frame, "slope: [0, ^120]", "must be from 0 to 90");
    refuse(frame, "ledge: ^1", "\"ledge\" goes only with \"footprint\"");
    frame = FLAT "layers: {a: {models: builtin:cube, density: 1, %s}}\n";
    refuse(frame, "surface: ^all", "needs a ground that is a \"mesh\"");
    refuse(frame, "footprint: 1, ledge: ^1", "needs a ground that is a \"mesh\"");
}
