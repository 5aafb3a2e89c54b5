// A town around Alexandria's real buildings. The recipe reads them in degrees; the checks read the copy that ogr2ogr
// put in the terrain's UTM coordinates.
#include "recipe/recipes.h"

#include <jansson.h>

enum { BUILDINGS = 84, MOST_CORNERS = 64 };

// The terrain's first post in UTM, and its pixels' size.
#define FIRST_EAST 321499.0
#define FIRST_NORTH 4298017.0
#define PIXEL 2.0

// Metres. The UTM file is rounded to centimetres.
#define TOLERANCE 0.02

typedef struct outline {
    strew_xz corners[MOST_CORNERS]; // the last repeats the first
    size_t count;
} outline;

static outline outlines[BUILDINGS];

static void read_outlines(const strew_world *world, strew_xz origin) {
    const strew_ground_info ground = strew_ground_describe(strew_world_describe(world).ground);
    json_t *file = json_load_file(data_path("vector/alexandria_buildings_utm.geojson"), 0, NULL);
    const json_t *features = json_object_get(file, "features");
    cr_assert_eq(json_array_size(features), BUILDINGS);
    for (size_t i = 0; i < BUILDINGS; i++) {
        json_t *ring = NULL;
        cr_assert_eq(json_unpack(json_array_get(features, i), "{s{s[[o!]!]}}", "geometry", "coordinates", &ring), 0);
        outlines[i].count = json_array_size(ring);
        cr_assert_leq(outlines[i].count, MOST_CORNERS);
        for (size_t corner = 0; corner < outlines[i].count; corner++) {
            double east = 0;
            double north = 0;
            cr_assert_eq(json_unpack(json_array_get(ring, corner), "[FF]", &east, &north), 0);
            outlines[i].corners[corner] = (strew_xz){origin.x + (east - FIRST_EAST) / PIXEL * ground.step_x,
                                                     origin.z + (FIRST_NORTH - north) / PIXEL * ground.step_z};
        }
    }
    json_decref(file);
}

// Negative inside.
static double distance_to_outline(const instance *one, const outline *building) {
    double least = INFINITY;
    bool inside = false;
    for (size_t i = 1; i < building->count; i++) {
        const strew_xz a = {building->corners[i - 1].x - one->x, building->corners[i - 1].z - one->z};
        const strew_xz b = {building->corners[i].x - one->x, building->corners[i].z - one->z};
        const strew_xz edge = {b.x - a.x, b.z - a.z};
        const double along = fmin(fmax(-(a.x * edge.x + a.z * edge.z) / (edge.x * edge.x + edge.z * edge.z), 0), 1);
        least = fmin(least, hypot(a.x + along * edge.x, a.z + along * edge.z));
        inside ^= (a.z > 0) != (b.z > 0) && a.x - a.z / edge.z * edge.x > 0;
    }
    return inside ? -least : least;
}

// The least and greatest distance from a layer's instances to their nearest buildings.
static strew_range distances_to_buildings(placed layer) {
    strew_range range = {INFINITY, -INFINITY};
    FOR_EACH(one, layer) {
        double nearest = INFINITY;
        for (size_t i = 0; i < BUILDINGS; i++) {
            nearest = fmin(nearest, distance_to_outline(one, &outlines[i]));
        }
        range = (strew_range){fminf(range.min, (float)nearest), fmaxf(range.max, (float)nearest)};
    }
    return range;
}

static const strew_world *load_town(strew_xz origin) {
    return load(
        text_of("strew: 1\nground: {heightmap: '%s', origin: [%g, %g]}\nshapes: {buildings: {file: '%s'}}\nlayers:\n"
                "  masts: {models: builtin:pole, at: buildings}\n"
                "  hedges: {models: builtin:bush, spacing: 3.5, avoid: {buildings: 1}, near: {buildings: 3}}\n"
                "  flowers: {models: builtin:flower, around: {layer: trees, count: [0, 3], distance: [1, 8]}, avoid: "
                "buildings}\n"
                "  trees: {models: [builtin:oak, builtin:pine], spacing: 12, avoid: {buildings: 6, hedges: 3}}\n",
                data_path("terrain/alexandria_dtm_2m.tif"), origin.x, origin.z,
                data_path("vector/alexandria_buildings.geojson")));
}

Test(town, nothing_stands_in_or_too_near_a_building) {
    const strew_xz origin = {-300, 1000};
    const strew_world *world = load_town(origin);
    read_outlines(world, origin);

    const strew_range hedges = distances_to_buildings(scatter(world, "hedges"));
    cr_expect_float_eq(hedges.min, 1, TOLERANCE);
    cr_expect_float_eq(hedges.max, 3, TOLERANCE);
    const placed trees = scatter(world, "trees");
    cr_expect_gt(trees.count, 800);
    cr_expect_float_eq(distances_to_buildings(trees).min, 6.25, 0.25 + TOLERANCE);
    cr_expect_gt(distances_to_buildings(scatter(world, "flowers")).min, -TOLERANCE);

    // The terrain has nodata under a few buildings, where a mast may find no ground.
    const placed masts = scatter(world, "masts");
    size_t with_one = 0;
    for (size_t i = 0; i < BUILDINGS; i++) {
        size_t count = 0;
        FOR_EACH(one, masts) {
            count += distance_to_outline(one, &outlines[i]) < 0;
        }
        with_one += count == 1;
    }
    cr_expect_eq(with_one, masts.count);
    cr_expect_geq(masts.count, BUILDINGS - 3);
    cr_expect_eq(masts.count + masts.tally.rejected[STREW_REASON_HOLE], BUILDINGS);
}

Test(town, its_tiles_add_up_to_the_whole) {
    const strew_world *world = load_town((strew_xz){0, 0});
    expect_seamless(world, 128);
    expect_seamless(world, 61.7);
}
