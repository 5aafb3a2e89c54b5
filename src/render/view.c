// From a view in metres to a picture in voxels, with a camera that frames the diorama.
#include "base/check.h"
#include "base/trig.h"
#include "render/diorama.h"

#include <assert.h>

// The share of the picture that the diorama fills, one way or the other.
#define FILL 0.95

// Degrees round to the left, where it lights one side of things and leaves the other in shade.
#define SUN_FROM_CAMERA 70.0

strew_view strew_view_default(void) {
    const strew_picture_def picture = strew_picture_def_default();
    return (strew_view){.width = picture.width,
                        .height = picture.height,
                        .samples = picture.samples,
                        .sun = {NAN, picture.sun.elevation_degrees, picture.sun.strength},
                        .clouds = picture.clouds,
                        .halo = picture.halo,
                        .exposure = picture.exposure,
                        .fov_degrees = 30.0F,
                        .azimuth_degrees = NAN,
                        .elevation_degrees = 30.0F,
                        .zoom = 1.0F,
                        .water_color = picture.water.color,
                        .water_clarity = 1.5F,
                        .ripples = 2.0F,
                        .fog = INFINITY};
}

static strew_status check_point(const char *what, strew_xyz point, strew_error *error) {
    STREW_TRY(strew_check_number(what, point.x, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error));
    STREW_TRY(strew_check_number(what, point.y, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error));
    return strew_check_number(what, point.z, -STREW_WORLD_LIMIT, STREW_WORLD_LIMIT, error);
}

// The picture checks the rest.
static strew_status check_view(const strew_view *view, strew_error *error) {
    STREW_TRY(strew_check_number("the picture's width", view->width, 1, STREW_MAX_PICTURE_SIDE, error));
    STREW_TRY(strew_check_number("the picture's height", view->height, 1, STREW_MAX_PICTURE_SIDE, error));
    STREW_TRY(check_point("the camera's position", view->position, error));
    STREW_TRY(check_point("the camera's target", view->target, error));
    STREW_TRY(strew_check_number("the field of view", (double)view->fov_degrees, 1, 170, error));
    STREW_TRY(strew_check_number("the camera's azimuth",
                                 isnan(view->azimuth_degrees) ? 0.0 : (double)view->azimuth_degrees, -STREW_MAX_DEGREES,
                                 STREW_MAX_DEGREES, error));
    STREW_TRY(strew_check_number("the camera's elevation", (double)view->elevation_degrees, -89, 89, error));
    return strew_check_number("the zoom", (double)view->zoom, (double)0.01F, 1000, error);
}

enum { MOST_POINTS = 2 * STREW_OUTLINE_SIDE * STREW_OUTLINE_SIDE };

// Points of the scene that should be in view. An empty one has two corners.
static size_t outline_points(const strew_diorama *diorama, strew_vector points[MOST_POINTS]) {
    const strew_region region = diorama->info.region;
    const strew_vector low = strew_vector_of(strew_in_scene(diorama, (strew_xyz){region.min_x, 0.0, region.min_z}));
    const strew_vector high = strew_vector_of(strew_in_scene(diorama, (strew_xyz){region.max_x, 0.0, region.max_z}));
    const double level = (double)strew_world_describe(diorama->world).water_level;
    const double water = diorama->has_water ? (level - diorama->info.origin.y) * diorama->info.resolution : 0.0;
    size_t count = 0;
    for (int row = 0; row < STREW_OUTLINE_SIDE; row++) {
        for (int column = 0; column < STREW_OUTLINE_SIDE; column++) {
            const strew_range heights = diorama->outline[row][column];
            const double x = low.x + (high.x - low.x) * column / (STREW_OUTLINE_SIDE - 1);
            const double z = low.z + (high.z - low.z) * row / (STREW_OUTLINE_SIDE - 1);
            if (heights.min <= heights.max) {
                points[count++] = (strew_vector){x, (double)heights.min, z};
                points[count++] = (strew_vector){x, strew_high((double)heights.max, water), z};
            }
        }
    }
    if (count == 0) {
        points[count++] = (strew_vector){low.x, 0.0, low.z};
        points[count++] = (strew_vector){high.x, 0.0, high.z};
    }
    return count;
}

// From its lowest corner, the ground faces the camera and shows the least soil. The south-east has a head start.
static double lowest_corner(const strew_diorama *diorama) {
    enum { LAST = STREW_OUTLINE_SIDE - 1 };
    static const struct {
        int row, column;
        double azimuth;
    } corners[] = {{LAST, LAST, 150}, {LAST, 0, 240}, {0, 0, 330}, {0, LAST, 60}};
    const double head_start = 0.1 * strew_voxel_scene_describe(diorama->scene).size.x;
    double azimuth = 0.0;
    double lowest = DBL_MAX;
    for (size_t index = 0; index < STREW_COUNT_OF(corners); index++) {
        double height = index ? head_start : 0.0;
        for (int along = 0; along <= LAST; along++) {
            height += (strew_high((double)diorama->outline[corners[index].row][along].max, 0) +
                       strew_high((double)diorama->outline[along][corners[index].column].max, 0)) /
                      STREW_OUTLINE_SIDE;
        }
        azimuth = height < lowest ? corners[index].azimuth : azimuth;
        lowest = strew_low(height, lowest);
    }
    return azimuth;
}

// The compass bearing from a camera's target to its position.
static double bearing_of(strew_camera camera) {
    strew_vector back = strew_vector_subtract(strew_vector_of(camera.position), strew_vector_of(camera.target));
    back.y = 0.0;
    return strew_vector_normalize(&back)
               ? copysign(strew_acos(strew_low(strew_high(-back.z, -1), 1)), back.x) * STREW_DEGREES_PER_RADIAN
               : 0.0;
}

// Each edge of the picture is a plane, which is pushed in until it touches a point. Two opposite ones then meet where
// the camera could be, and it stands back as far as the farther pair asks.
static strew_camera camera_around(const strew_diorama *diorama, const strew_view *view) {
    const strew_turn around =
        strew_turn_of(isnan(view->azimuth_degrees) ? lowest_corner(diorama) : (double)view->azimuth_degrees);
    const strew_turn above = strew_turn_of((double)view->elevation_degrees);
    const strew_turn half = strew_turn_of((double)view->fov_degrees / 2);
    const strew_vector back = {around.sine * above.cosine, above.sine, -around.cosine * above.cosine};
    const strew_vector right = {-around.cosine, 0.0, -around.sine};
    const strew_basis basis = {{right, strew_vector_cross(back, right), back}};
    const double slope_up = FILL * half.sine / half.cosine;
    const double slope_right = slope_up * view->width / view->height;

    strew_vector points[MOST_POINTS];
    const size_t count = outline_points(diorama, points);
    double edges[4] = {-DBL_MAX, -DBL_MAX, -DBL_MAX, -DBL_MAX};
    strew_vector mean = {0.0, 0.0, 0.0};
    for (size_t index = 0; index < count; index++) {
        const strew_vector at = strew_into_basis(&basis, points[index]);
        edges[0] = strew_high(edges[0], slope_right * at.z + at.x);
        edges[1] = strew_high(edges[1], slope_right * at.z - at.x);
        edges[2] = strew_high(edges[2], slope_up * at.z + at.y);
        edges[3] = strew_high(edges[3], slope_up * at.z - at.y);
        mean = strew_vector_step(mean, at, 1.0 / (double)count);
    }
    const double eye = strew_high((edges[0] + edges[1]) / (2 * slope_right), (edges[2] + edges[3]) / (2 * slope_up));

    // What is near looks larger, so the picture's middle is not the diorama's. Zooming in goes toward the latter.
    const strew_vector framed = {(edges[0] - edges[1]) / 2, (edges[2] - edges[3]) / 2, mean.z};
    const double share = strew_low(1 / (double)(view->zoom * view->zoom), 1);
    const strew_vector middle =
        strew_out_of_basis(&basis, strew_vector_step(mean, strew_vector_subtract(framed, mean), share));
    const strew_vector target = view->has_target ? strew_vector_of(strew_in_scene(diorama, view->target)) : middle;
    const strew_vector position =
        strew_vector_add(target, strew_vector_scale(back, (eye - mean.z + 1) / (double)view->zoom));
    return (strew_camera){view->has_position ? strew_in_scene(diorama, view->position) : strew_vector_round(position),
                          strew_vector_round(target), view->fov_degrees};
}

// The picture would refuse it too, but in voxels that the user has never seen.
static strew_status check_distance(const strew_diorama *diorama, strew_camera camera, strew_error *error) {
    const double voxels = strew_high(strew_voxels_away(camera.position), strew_voxels_away(camera.target));
    if (voxels <= STREW_MAX_LENGTH) {
        return STREW_OK;
    }
    const double resolution = diorama->info.resolution;
    return strew_fail(error, STREW_INVALID,
                      "the camera or its target is %.0f m from the region, but at %g voxels per metre the limit is "
                      "%.0f m; move it nearer, or lower the resolution",
                      voxels / resolution, resolution, STREW_MAX_LENGTH / resolution);
}

strew_status strew_diorama_view(const strew_diorama *diorama, const strew_view *view, strew_picture_def *picture,
                                strew_error *error) {
    assert(diorama && view && picture);
    STREW_TRY(check_view(view, error));
    const strew_float_mode host = strew_float_mode_enter();
    const strew_world_info world = strew_world_describe(diorama->world);
    const float resolution = (float)diorama->info.resolution;
    *picture = strew_picture_def_default();
    picture->width = view->width;
    picture->height = view->height;
    picture->samples = view->samples;
    picture->camera = camera_around(diorama, view);
    picture->sun = view->sun;
    if (isnan(view->sun.azimuth_degrees)) {
        picture->sun.azimuth_degrees = (float)(bearing_of(picture->camera) + SUN_FROM_CAMERA);
    }
    picture->lights = diorama->lights;
    picture->light_count = diorama->info.light_count;
    if (diorama->has_water) {
        picture->water =
            (strew_voxel_water){strew_in_scene(diorama, (strew_xyz){.y = (double)world.water_level}).y,
                                view->water_color, view->water_clarity * resolution, view->ripples * resolution};
    }
    picture->view_distance = view->fog * resolution;
    picture->clouds = view->clouds;
    picture->halo = view->halo;
    picture->exposure = view->exposure;
    picture->seconds = (float)diorama->seconds;
    picture->heat_map = view->heat_map;
    picture->tasks = world.tasks;
    const strew_status status = check_distance(diorama, picture->camera, error);
    strew_float_mode_leave(host);
    return status;
}
