// The ranges of a picture's fields.
#include "voxel/picture_check.h"

#include "base/check.h"
#include "geometry/vector.h"

#include <math.h>

// Of coordinates and lengths in voxels, of seconds, and of what multiplies light.
#define MOST 1.0e6
#define LEAST_LENGTH 0.001

typedef struct bounded {
    const char *what;
    double value, low, high;
} bounded;

static strew_status check_all(const bounded *numbers, size_t count, strew_error *error) {
    for (const bounded *number = numbers; number < numbers + count; number++) {
        STREW_TRY(strew_check_number(number->what, number->value, number->low, number->high, error));
    }
    return STREW_OK;
}

static strew_status check_light(const strew_light *light, strew_error *error) {
    STREW_TRY(strew_check_vector("a coordinate of its position", light->position, -MOST, MOST, error));
    STREW_TRY(strew_check_vector("a channel of its colour", light->color, 0, MOST, error));
    return strew_check_number("its range", (double)light->range, LEAST_LENGTH, MOST, error);
}

static strew_status check_lights(const strew_picture_def *def, strew_error *error) {
    STREW_TRY(strew_check_count("lights", def->light_count, STREW_MAX_LIGHTS, error));
    if (def->light_count > 0 && !def->lights) {
        return strew_fail(error, STREW_INVALID, "the picture has a count of lights, but no array of them");
    }
    for (uint32_t index = 0; index < def->light_count; index++) {
        strew_error cause;
        if (check_light(&def->lights[index], &cause) != STREW_OK) {
            return strew_fail(error, STREW_INVALID, "light %u: %s", (unsigned)index, cause.message);
        }
    }
    return STREW_OK;
}

static strew_status check_camera(const strew_camera *camera, strew_error *error) {
    STREW_TRY(strew_check_vector("a coordinate of the camera's position", camera->position, -MOST, MOST, error));
    STREW_TRY(strew_check_vector("a coordinate of the camera's target", camera->target, -MOST, MOST, error));
    if (strew_vec3_equals(camera->position, camera->target)) {
        return strew_fail(error, STREW_INVALID, "the camera is at its target, so it looks nowhere");
    }
    if (!(camera->fov_degrees > 0 && camera->fov_degrees < 180)) {
        return strew_fail(error, STREW_INVALID,
                          "the camera's field of view is %g degrees, but must be above 0 and below 180",
                          (double)camera->fov_degrees);
    }
    return STREW_OK;
}

strew_status strew_check_lighting(const strew_picture_def *def, strew_error *error) {
    const double endless = (double)INFINITY;
    const double wavelength = (double)def->water.wavelength;
    const bounded numbers[] = {
        {"the sun's azimuth", (double)def->sun.azimuth_degrees, -MOST, MOST},
        {"the sun's elevation", (double)def->sun.elevation_degrees, -90, 90},
        {"the sun's strength", (double)def->sun.strength, 0, MOST},
        {"the share of clouds", (double)def->clouds, 0, 1},
        {"the lights' halo", (double)def->halo, 0, MOST},
        {"the water's level", (double)def->water.level, -endless, endless},
        {"the water's clarity", (double)def->water.clarity, LEAST_LENGTH, MOST},
        {"the water's wavelength", wavelength, wavelength > 0 ? LEAST_LENGTH : 0, MOST},
        {"the view distance", (double)def->view_distance, LEAST_LENGTH, endless},
        {"the occlusion's reach", (double)def->occlusion_reach, 0, MOST},
        {"the exposure", (double)def->exposure, 0, MOST},
    };
    STREW_TRY(check_all(numbers, STREW_COUNT_OF(numbers), error));
    STREW_TRY(strew_check_vector("a channel of the water's colour", def->water.color, 0, 1, error));
    return check_lights(def, error);
}

strew_status strew_check_picture(const strew_picture_def *def, strew_error *error) {
    const bounded numbers[] = {
        {"the picture's width", def->width, 1, STREW_MAX_PICTURE_SIDE},
        {"the picture's height", def->height, 1, STREW_MAX_PICTURE_SIDE},
        {"the number of samples", def->samples, 1, STREW_MAX_PICTURE_SAMPLES},
        {"the first row", def->first_row, 0, def->height - 1.0},
        {"the number of rows", def->row_count, def->first_row > 0, (double)def->height - def->first_row},
        {"the time in seconds", (double)def->seconds, -MOST, MOST},
    };
    STREW_TRY(check_all(numbers, STREW_COUNT_OF(numbers), error));
    STREW_TRY(check_camera(&def->camera, error));
    return strew_check_lighting(def, error);
}
