// A loaded pack is the world that was packed.
#include "pack/samples.h"
#include "support/budget.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static strew_pack *load(packed pack) {
    strew_pack *loaded = NULL;
    must(strew_pack_load(&(strew_pack_def){pack.bytes, pack.size}, &loaded, &last_error));
    return loaded;
}

static void expect_bytes(strew_pack_contents contents, packed wanted) {
    const packed again = pack_of(contents);
    cr_assert_eq(again.size, wanted.size);
    cr_expect_arr_eq(again.bytes, wanted.bytes, wanted.size);
    free(again.bytes);
}

static size_t times_in(packed pack, const void *bytes, size_t size) {
    size_t count = 0;
    for (size_t at = 0; at + size <= pack.size; at++) {
        count += memcmp(pack.bytes + at, bytes, size) == 0;
    }
    return count;
}

Test(round_trip, gives_the_same_instances_and_the_same_bytes) {
    for (strew_ground_kind kind = 0; (int)kind < SAMPLE_COUNT; kind++) {
        const strew_pack_contents source = sample_world(kind, NULL);
        const packed pack = pack_of(source);

        // From an odd address, and from bytes that are gone by the time that it is used.
        uint8_t *odd = malloc(pack.size + 1);
        strew_pack *loaded = load((packed){memcpy(odd + 1, pack.bytes, pack.size), pack.size});
        memset(odd, 0xa5, pack.size + 1);

        const strew_world *world = strew_pack_describe(loaded).world;
        cr_assert_eq(strew_world_describe(world).layer_count, strew_world_describe(source.world).layer_count);
        for (uint32_t layer = 0; layer < strew_world_describe(world).layer_count; layer++) {
            size_t count = 0;
            cr_expect_eq(layer_hash(world, layer, strew_region_default(), &count),
                         layer_hash(source.world, layer, strew_region_default(), NULL));
            cr_expect_geq(count, 3, "%s on %s", strew_world_layer(world, layer)->name, sample_name(kind));
        }
        expect_bytes(strew_pack_describe(loaded), pack);
        strew_pack_destroy(loaded);
        free(odd);
        free(pack.bytes);
    }
}

Test(round_trip, keeps_the_surface_at_aprons_holes_blockers_and_ceilings) {
    for (strew_ground_kind kind = STREW_GROUND_HEIGHTFIELD; kind <= STREW_GROUND_MESH; kind++) {
        const strew_pack_contents source = sample_world(kind, NULL);
        const packed pack = pack_of(source);
        strew_pack *loaded = load(pack);
        const strew_ground *before = strew_world_describe(source.world).ground;
        const strew_ground *after = strew_world_describe(strew_pack_describe(loaded).world).ground;
        size_t holes = 0;
        for (int row = 0; row <= 20; row++) {
            for (int column = 0; column <= 20; column++) {
                strew_surface a = {0}, b = {0};
                const bool found = strew_ground_sample(before, column + 0.5, row - 0.25, &a);
                cr_assert_eq(strew_ground_sample(after, column + 0.5, row - 0.25, &b), found);
                cr_assert(a.height == b.height && a.normal.x == b.normal.x && a.normal.z == b.normal.z);
                holes += !found;
            }
        }
        cr_expect(holes > 10 && holes < 200);
        strew_pack_destroy(loaded);
        free(pack.bytes);
    }
}

Test(round_trip, keeps_models_and_stores_what_they_share_once) {
    const strew_pack_contents source = sample_world(STREW_GROUND_MESH, NULL);
    const packed pack = pack_of(source);
    strew_pack *loaded = load(pack);
    const strew_pack_contents contents = strew_pack_describe(loaded);
    const strew_model *wedge = strew_world_model(contents.world, 0), *bare = strew_world_model(contents.world, 2);
    const strew_mesh *given = strew_world_model(source.world, 0)->mesh, *mesh = wedge->mesh;
    cr_expect_str_eq(wedge->source, "wedge.glb");
    cr_expect_str_eq(wedge->assets[STREW_ENGINE_UNREAL], "/Game/Wedge");
    cr_expect(!wedge->assets[STREW_ENGINE_UNITY] && !bare->source && !bare->mesh && bare->bounds.max.y == 2);
    cr_assert(mesh->vertex_count == 4 && mesh->index_count == 12 && mesh->part_count == 2 && mesh->joint_count == 1);
    cr_expect_arr_eq(mesh->vertices, given->vertices, 4 * sizeof(strew_vertex));
    cr_expect_arr_eq(mesh->indices, given->indices, 12 * sizeof(uint32_t));
    cr_expect_str_eq(mesh->joints->name, "tip");
    cr_expect_str_eq(mesh->parts[1].name, "sides");
    const strew_material *material = &mesh->parts[1].material;
    cr_expect(material->emissive[2] == 0.9F && material->alpha_mode == STREW_ALPHA_MASK && material->double_sided);
    cr_expect_str_eq((const char *)material->normal_texture.bytes, "stands for a JPEG");
    cr_expect(material->metallic_roughness_texture.size == 9 && !mesh->parts[0].material.color_texture.bytes);
    cr_expect(contents.ground_mesh->vertex_count == 10 && contents.ground_origin.z == -0.25);
    cr_expect_str_eq(contents.cover_names[1], "dirt");
    cr_assert(contents.mask_count == 1 && contents.masks->mask == strew_world_layer(contents.world, 1)->masks[1]);
    cr_expect_str_eq(contents.masks->name, "patches");

    cr_expect_eq(strew_world_model(contents.world, 1)->mesh->vertices, mesh->vertices);
    cr_expect_eq(times_in(pack, "stands for a PNG", 16), 1);
    cr_expect_eq(times_in(pack, given->indices, 12 * sizeof(uint32_t)), 1);
    cr_expect_eq(times_in(pack, (const float[]){1, 2, 3, 2}, 4 * sizeof(float)), 1, "two masks have that image");
    cr_expect_eq(times_in(pack, "lane", 5), 1);
    strew_pack_destroy(loaded);
    free(pack.bytes);
}

Test(round_trip, takes_another_seed) {
    const strew_pack_contents source = sample_world(STREW_GROUND_FLAT, NULL);
    const packed pack = pack_of(source);
    strew_pack *loaded = NULL;
    must(strew_pack_load(&(strew_pack_def){pack.bytes, pack.size, &(uint64_t){9}}, &loaded, &last_error));
    cr_expect_eq(strew_world_describe(strew_pack_describe(loaded).world).seed, 9);
    cr_expect_neq(world_hash(strew_pack_describe(loaded).world), world_hash(source.world));
    strew_pack_destroy(loaded);
    free(pack.bytes);
}

// Whatever later versions write, these files must load and give these instances.
Test(frozen, version_1_gives_its_pinned_instances) {
    static const uint64_t pins[SAMPLE_COUNT] = {
#include "version1/pins.inc"
    };
    for (strew_ground_kind kind = 0; (int)kind < SAMPLE_COUNT; kind++) {
        packed pack;
        const char *path = text_of("%s/tests/pack/version1/%s.strewpack", STREW_SOURCE_DIR, sample_name(kind));
        pack.bytes = (uint8_t *)file_content(path, &pack.size);
        cr_assert_eq(pack.bytes[8], 1);
        strew_pack *loaded = load(pack);
        cr_expect_eq(world_hash(strew_pack_describe(loaded).world), pins[kind]);
#if STREW_PACK_VERSION == 1
        expect_bytes(strew_pack_describe(loaded), pack);
#endif
        strew_pack_destroy(loaded);
    }
}

Test(writing, needs_room) {
    const strew_pack_contents source = sample_world(STREW_GROUND_FLAT, NULL);
    const packed pack = pack_of(source);
    size_t size = 0;
    memset(pack.bytes, 7, pack.size);
    cr_expect_eq(strew_pack_encode(&source, pack.bytes, pack.size - 1, &size, &last_error), STREW_INVALID);
    cr_expect(size == pack.size && strstr(last_error.message, "there is room for"));
    cr_expect_eq(times_in(pack, "\7", 1), pack.size);
    free(pack.bytes);
}

static void find_nothing(void *user, const strew_ground_query *query) {
    (void)user;
    (void)query;
}

Test(writing, refuses_a_callback_ground) {
    strew_callback_ground_def callback = strew_callback_ground_def_default();
    callback.find = find_nothing;
    strew_ground *ground = NULL;
    must(strew_callback_ground_create(&callback, &ground, &last_error));
    strew_world_def def = strew_world_def_default();
    def.ground = ground;
    strew_world *world = NULL;
    must(strew_world_create(&def, &world, &last_error));
    cr_expect_eq(strew_pack_encode(&(strew_pack_contents){world}, NULL, 0, &(size_t){0}, &last_error), STREW_INVALID);
    cr_expect_str_eq(last_error.message, "cannot pack the world: its ground is a callback");
    strew_world_destroy(world);
    strew_ground_destroy(ground);
}

Test(writing, refuses_a_mesh_that_would_not_load) {
    strew_pack_contents contents = sample_world(STREW_GROUND_FLAT, NULL);
    const char *const causes[] = {"not finite",    "a vertex that it does not have", "not a run",
                                  "a part of one", "its bounds do not hold",         "alpha mode",
                                  "no name"};
    for (size_t fault = 0; fault < sizeof causes / sizeof *causes; fault++) {
        strew_mesh *mesh = NULL;
        must(strew_builtin_create("pole", NULL, &mesh, &last_error));
        mesh->vertices[1].uv[1] = fault == 0 ? INFINITY : 0;
        mesh->indices[2] = fault == 1 ? (uint32_t)mesh->vertex_count : 0;
        mesh->parts[mesh->part_count - 1].index_count += fault == 2 ? 3 : 0;
        mesh->index_count -= fault == 3;
        mesh->bounds.max.y -= fault == 4 ? 0.01F : 0;
        mesh->parts->material.alpha_mode = fault == 5 ? 3 : 0;
        mesh->joints->name = fault == 6 ? NULL : "";
        contents.ground_mesh = mesh;
        cr_expect_eq(strew_pack_encode(&contents, NULL, 0, &(size_t){0}, &last_error), STREW_INVALID);
        cr_expect(strstr(last_error.message, causes[fault]), "%s", last_error.message);
        strew_mesh_destroy(mesh);
    }
}

Test(memory, may_run_out_at_any_allocation) {
    for (strew_ground_kind kind = 0; (int)kind < SAMPLE_COUNT; kind++) {
        static budget limit;
        limit = (budget){.left = -1};
        const strew_allocator allocator = allocator_within(&limit);
        const strew_pack_contents source = sample_world(kind, &allocator);
        const packed pack = pack_of(source);
        const int held = limit.live;
        int refused = 0;
        for (strew_status status = STREW_OUT_OF_MEMORY; status != STREW_OK; refused++) {
            limit.left = refused;
            status = strew_pack_encode(&source, pack.bytes, pack.size, &(size_t){0}, NULL);
            cr_assert_eq(status, limit.left < 0 ? STREW_OUT_OF_MEMORY : STREW_OK);
            cr_assert_eq(limit.live, held);
        }
        cr_expect_gt(refused, 8);
        refused = 0;
        for (strew_status status = STREW_OUT_OF_MEMORY; status != STREW_OK; refused++) {
            limit.left = refused;
            strew_pack *loaded = NULL;
            status = strew_pack_load(&(strew_pack_def){pack.bytes, pack.size, .allocator = allocator}, &loaded, NULL);
            cr_assert_eq(status, limit.left < 0 ? STREW_OUT_OF_MEMORY : STREW_OK);
            cr_assert_eq(loaded != NULL, status == STREW_OK);
            strew_pack_destroy(loaded);
            cr_assert_eq(limit.live, held);
        }
        cr_expect_gt(refused, 100);
        free(pack.bytes);
    }
}
