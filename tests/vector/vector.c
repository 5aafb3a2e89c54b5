// Reading vector files, with and without a georeferenced ground.
#include "support/files.h"

#include <criterion/criterion.h>
#include <math.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <strew/io/vector.h>
#include <string.h>
#include <unistd.h>

// Each takes the fields of a definition, starting with the path.
#define READ(...) read_shape((strew_vector_def){.path = __VA_ARGS__})
#define REFUSE(status, cause, ...) expect_refusal((strew_vector_def){.path = __VA_ARGS__}, status, cause)

#define EXPECT_WARNING(text) cr_expect(strstr(warnings, text), "the warnings were: %s", warnings)

// Of the last read.
static char warnings[4096];

static void note(void *user, const char *message) {
    (void)user;
    (void)snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

// The last few shapes stay reachable until the test ends.
static const strew_shape *read_shape(strew_vector_def def) {
    static strew_shape *shapes[32];
    static size_t count;
    strew_error error = {0};
    warnings[0] = 0;
    def.logger.warn = note;
    cr_assert_eq(strew_vector_read(&def, &shapes[count], &error), STREW_OK, "%s", error.message);
    return shapes[count++];
}

static void expect_refusal(strew_vector_def def, strew_status status, const char *cause) {
    strew_shape *shape;
    strew_error error = {0};
    cr_expect_eq(strew_vector_read(&def, &shape, &error), status, "%s: %s", def.path, error.message);
    cr_expect(!shape && strstr(error.message, def.path) == error.message && strstr(error.message, cause), "%s",
              error.message);
}

static const strew_georeference *ground_in(const char *name) {
    static strew_raster *raster;
    const strew_raster_def def = {.path = data_path(text_of("terrain/%s", name))};
    cr_assert_eq(strew_raster_read(&def, &raster, NULL), STREW_OK);
    return raster->georeference;
}

static const char *json(const char *name, const char *text) {
    return scratch_text(name, as_json(text));
}

static const char *convert(const char *source, const char *name, const char *options) {
    run_in_scratch(text_of("ogr2ogr %s '%s' '%s'", options, name, source));
    return scratch_path(name);
}

// Formats differ in which way round they store a ring, so shapes are compared by their distances.
static void expect_alike(const strew_shape *shape, const strew_shape *other, double tolerance) {
    const strew_shape_info info = strew_shape_describe(shape);
    cr_assert_eq(info.figure_count, strew_shape_describe(other).figure_count);
    for (const strew_figure *figure = info.figures; figure < info.figures + info.figure_count; figure++) {
        for (const strew_xz *point = figure->points; point < figure->points + figure->point_count; point++) {
            cr_assert_float_eq(strew_shape_distance(shape, point->x + 1, point->z + 2),
                               strew_shape_distance(other, point->x + 1, point->z + 2), tolerance);
        }
    }
}

static const char every_kind[] =
    "{'type': 'FeatureCollection', 'features': [\r\n"
    "{'type': 'Feature', 'geometry': {'type': 'MultiPoint', 'coordinates': [[100.5, 0, 7], [110, 0, 7]]}},\r\n"
    "{'type': 'Feature', 'geometry': null},\r\n"
    "{'type': 'Feature', 'geometry': {'type': 'Polygon', 'coordinates': []}},\r\n"
    "{'type': 'Feature', 'geometry': {'type': 'LineString', 'coordinates': [[5, 5]]}},\r\n"
    "{'type': 'Feature', 'geometry': {'type': 'GeometryCollection', 'geometries': [\r\n"
    "  {'type': 'MultiLineString', 'coordinates': [[[0, 50], [20, 50]]]},\r\n"
    "  {'type': 'MultiPolygon', 'coordinates': [[[[0, 0], [20, 0], [20, 20], [0, 20], [0, 0]],\r\n"
    "                                            [[5, 5], [5, 15], [15, 15], [15, 5], [5, 5]]]]}]}}]}\r\n";

Test(vector, every_kind_of_geometry_is_read_as_metres) {
    const strew_shape *shape = READ(json("all.geojson", every_kind), .name = "all");
    EXPECT_WARNING("all.geojson: skipped 3 geometries");
    cr_expect(!strstr(warnings, "degrees"));
    cr_expect_str_eq(strew_shape_describe(shape).name, "all");
    cr_expect_eq(strew_shape_describe(shape).figure_count, 5);
    cr_expect_eq(strew_shape_distance(shape, 100.5, 3), 3);
    cr_expect_eq(strew_shape_distance(shape, 10, 46), 4);
    cr_expect_eq(strew_shape_distance(shape, 10, 10), 5);
    cr_expect_eq(strew_shape_distance(shape, 2, 10), -2);
}

Test(vector, files_as_people_save_them) {
    const strew_shape *clean = READ(json("clean.json", every_kind));
    expect_alike(clean, READ(json("Forêt du nord.GEOJSON", text_of("\xef\xbb\xbf\r\n%s", every_kind))), 0);
}

Test(vector, curves_and_every_layer_of_a_geopackage) {
    scratch_text("pond.csv", "id,WKT\n1,\"CURVEPOLYGON(CIRCULARSTRING(-10 0,10 0,-10 0))\"\n");
    scratch_text("well.csv", "id,WKT\n1,\"POINT(50 0)\"\n");
    scratch_text("notes.csv", "id,note\n1,dry\n");
    convert("pond.csv", "site.gpkg", "");
    convert("notes.csv", "site.gpkg", "-update");
    const strew_shape *site = READ(convert("well.csv", "site.gpkg", "-update"));
    cr_expect_str_empty(warnings);
    cr_expect_float_eq(strew_shape_distance(site, 3, 4), -5, 0.01);
    cr_expect_eq(strew_shape_distance(site, 50, 1), 1);
}

Test(vector, buildings_land_in_one_place_whatever_the_system_and_format) {
    const strew_georeference *onto = ground_in("alexandria_dtm_2m.tif");
    const char *source = data_path("vector/alexandria_buildings_utm.geojson");
    const strew_shape *town = READ(source, .onto = onto);
    const strew_shape_info info = strew_shape_describe(town);
    size_t buildings = 0;
    for (size_t i = 0; i < info.figure_count; i++) {
        buildings += info.figures[i].kind == STREW_FIGURE_POLYGON;
    }
    cr_expect_eq(buildings, 84);
    // The first post is in the middle of the first pixel, whose corner is at (321498, 4298018).
    cr_expect_float_eq(info.region.min_x, 321604.7 - 321499, 0.01);
    cr_expect_float_eq(info.region.min_z, 4298017 - 4297941.34, 0.01);
    expect_alike(town, READ(data_path("vector/alexandria_buildings.geojson"), .onto = onto), 0.01);
    expect_alike(town, READ(convert(source, "web.gpkg", "-t_srs EPSG:3857"), .onto = onto), 0.01);
    convert(source, "feet.shp", "-t_srs EPSG:2283");
    run_in_scratch("for e in shp shx dbf prj; do mv feet.$e FEET.$(echo $e | tr a-z A-Z); done");
    run_in_scratch("sed -i '1s/^/\xef\xbb\xbf/' FEET.PRJ");
    expect_alike(town, READ(scratch_path("FEET.SHP"), .onto = onto, .region = {0, 0, 564, 516}), 0.01);
    cr_expect_str_empty(warnings);

    convert(source, "bare.shp", "");
    run_in_scratch("rm bare.prj");
    expect_alike(town, READ(scratch_path("bare.shp"), .onto = onto), 0);
    EXPECT_WARNING("names no coordinate system");
    const strew_shape *moved = READ(source, .onto = onto, .origin = {100, -50});
    cr_expect_eq(strew_shape_distance(moved, 300, 150), strew_shape_distance(town, 200, 200));
}

Test(vector, a_canyons_road_reservoir_and_boundary) {
    const strew_georeference *onto = ground_in("red_butte_dem.tif");
    const struct {
        const char *name;
        size_t points;
        double west, north;
    } files[] = {{"road", 81, 431021.693, 4515506.38},
                 {"reservoir", 35, 431477.145, 4514610.57},
                 {"rna", 668, 430567.551, 4519520.04}};
    for (size_t i = 0; i < 3; i++) {
        const char *path = data_path(text_of("vector/red_butte_%s.geojson", files[i].name));
        const strew_shape *shape = READ(path, .onto = onto);
        const strew_shape_info info = strew_shape_describe(shape);
        cr_expect(info.figures->point_count == files[i].points && info.has_area == (i > 0));
        cr_expect_float_eq(info.region.min_x, files[i].west - 430567.2077 - 26.477018 / 2, 0.01);
        cr_expect_float_eq(info.region.min_z, 4519510.88 - 26.477018 / 2 - files[i].north, 0.02);
        expect_alike(shape, READ(convert(path, text_of("%zu.shp", i), "-t_srs EPSG:4269"), .onto = onto), 0.01);
    }
}

Test(vector, a_file_that_misses_the_ground_says_by_how_much) {
    const strew_region region = {0, 0, 100, 100};
    READ(json("near.json", "{'type': 'Point', 'coordinates': [130, 140]}"), .region = region);
    EXPECT_WARNING("near.json: it lies 50.0 m from the ground");
    REFUSE(STREW_INVALID, "9000.0 km from the ground",
           json("far.json", "{'type': 'Point', 'coordinates': [9000100, 0]}"), .region = region);
    READ(data_path("vector/red_butte_road.geojson"), .onto = ground_in("alexandria_dtm_2m.tif"), .region = region);
    EXPECT_WARNING(" km from the ground\n");
}

Test(vector, degrees_and_metres_are_not_mistaken_for_each_other) {
    READ(json("a.json", "{'type': 'LineString', 'coordinates': [[-77.054, 38.808], [-77.05, 38.812]]}"));
    EXPECT_WARNING("seems to be in degrees");
    REFUSE(STREW_BAD_FILE, "should be in degrees",
           json("b.json", "{'type': 'Point', 'coordinates': [321604, 4297575]}"),
           .onto = ground_in("alexandria_dtm_2m.tif"));
}

Test(vector, bad_files_are_refused_with_the_cause) {
    REFUSE(STREW_IO_FAILED, "No such file", scratch_path("none.geojson"));
    REFUSE(STREW_UNSUPPORTED, ".geojson", scratch_text("a.kml", "<kml/>"));
    REFUSE(STREW_BAD_FILE, "not a GeoJSON file", scratch_text("empty.geojson", ""));
    REFUSE(STREW_BAD_FILE, "not a GeoJSON file", scratch_text("vrt.geojson", "<OGRVRTDataSource></OGRVRTDataSource>"));
    REFUSE(STREW_BAD_FILE, "GeoJSON", json("cut.geojson", text_of("%.300s", every_kind)));
    REFUSE(STREW_BAD_FILE, "GeoPackage", scratch_text("a.gpkg", "text"));
    REFUSE(STREW_BAD_FILE, "no points, lines", json("no.json", "{'type': 'FeatureCollection', 'features': []}"));
    REFUSE(STREW_BAD_FILE, "not a pair of numbers",
           json("nan.json", "{'type': 'LineString', 'coordinates': [[0, 0], [NaN, 1]]}"));
    const char *line = json("line.json", "{'type': 'LineString', 'coordinates': [[0, 0], [10, 0], [20, 5]]}");
    const char *path = convert(line, "line.shp", "");
    run_in_scratch("truncate -s -20 line.shp");
    REFUSE(STREW_BAD_FILE, "damaged shapefile", path);
    run_in_scratch("rm line.shx");
    REFUSE(STREW_BAD_FILE, "line.shx", path);
}

Test(vector, a_link_in_a_file_is_not_followed, .timeout = 60) {
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    const char *text = text_of("{'type': 'FeatureCollection', 'crs': {'type': 'link', 'properties': {'href': "
                               "'http://127.0.0.1:%d/crs'}}, 'features': [{'type': 'Feature', 'geometry': "
                               "{'type': 'Point', 'coordinates': [1, 2]}}]}",
                               ntohs(address.sin_port));
    REFUSE(STREW_BAD_FILE, "only local files are read", json("link.geojson", text));
    cr_expect_eq(accept(listener, NULL, NULL), -1);
    close(listener);
}
