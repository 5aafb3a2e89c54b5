// Meshes that cannot be ground, and running out of memory.
#include "soup.h"

#include <stdio.h>
#include <stdlib.h>

static void refused(strew_mesh_ground_def def, const char *cause) {
    strew_ground *ground;
    strew_error error = {0};
    cr_assert_neq(strew_mesh_ground_create(&def, &ground, &error), STREW_OK, "%s", cause);
    cr_assert(!ground && strstr(error.message, cause), "%s", error.message);
}

Test(mesh_errors, a_bad_mesh_is_refused_with_its_cause) {
    strew_mesh mesh = empty_soup(2);
    strew_mesh_ground_def def = def_of(&mesh, INFINITY);
    refused(strew_mesh_ground_def_default(), "no triangles");
    refused(def, "no triangles");
    add_floor(&mesh, "yard", 0, 0, 4, 0);
    refused(def_of(&mesh, NAN), "ceiling");
    def.origin.x = STREW_WORLD_LIMIT - 1;
    refused(def, "is not within");
    def.origin.x = NAN;
    refused(def, "origin X");
    def.origin.x = 0;
    mesh.vertices[4].position.y = NAN;
    refused(def, "vertex 4");
    mesh.vertices[2].position.x = INFINITY;
    refused(def, "vertex 2");
    mesh.indices[5] = 6;
    refused(def, "triangle 1 of the ground's mesh uses vertex 6");
    mesh.index_count = 5;
    refused(def, "5 indices");
    mesh.index_count = 3 * (STREW_MAX_GROUND_TRIANGLES + 1);
    refused(def, "past the limit");
}

Test(mesh_errors, an_unknown_part_is_refused_with_the_names_that_there_are) {
    strew_mesh mesh = empty_soup(400);
    strew_mesh_ground_def def = def_of(&mesh, INFINITY);
    def.parts = (const char *[]){"flor"};
    def.part_count = 1;
    add_floor(&mesh, NULL, 0, 0, 1, 0);
    refused(def, "no named parts");
    add_floor(&mesh, "floor", 0, 0, 1, 0);
    add_floor(&mesh, "floor", 0, 0, 1, 0);
    add_floor(&mesh, "roof", 0, 0, 1, 0);
    refused(def, "no part \"flor\": it has \"floor\", \"roof\"");
    char names[100][16];
    for (int index = 0; index < 100; index++) {
        (void)snprintf(names[index], sizeof names[index], "room %d", index);
        add_floor(&mesh, names[index], 0, 0, 1, 0);
    }
    refused(def, "\" and more");
    mesh.parts[1].index_count = 3000;
    refused(def, "part 1");
}

typedef struct ration {
    int failing, live;
} ration;

static void *take(void *user, size_t size) {
    ration *memory = user;
    const bool fails = memory->failing-- == 0;
    memory->live += !fails;
    return fails ? NULL : malloc(size);
}

static void give_back(void *user, void *block) {
    free(block);
    ((ration *)user)->live--;
}

Test(mesh_errors, any_allocation_may_fail_and_nothing_leaks) {
    strew_mesh tower = empty_soup(300);
    for (int storey = 0; storey < 150; storey++) {
        add_floor(&tower, "floor", 0, 0, 9, (float)storey);
    }
    strew_ground *ground = NULL;
    int failing = 0;
    for (; !ground; failing++) {
        ration memory = {failing, 0};
        const strew_mesh_ground_def def = {&tower, {0, 0}, INFINITY, &tower.parts->name, 1, {take, give_back, &memory}};
        const strew_status status = strew_mesh_ground_create(&def, &ground, NULL);
        cr_assert_eq(status, memory.failing < 0 ? STREW_OUT_OF_MEMORY : STREW_OK);
        strew_ground_destroy(ground);
        cr_assert_eq(memory.live, 0);
    }
    cr_assert_gt(failing, 10);
}
