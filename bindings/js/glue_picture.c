// The calls that show a voxel scene: the processor's picture, and feeds. src/voxel/glue.ts declares them.
#include "glue.h"

#include <strew/voxel.h>

_Static_assert(sizeof(strew_light) == 7 * sizeof(float), "src/voxel/picture.ts writes lights as runs of floats");

static strew_picture_def picture; // for the next drawing or update

EXPORT void strew_js_picture_defaults(void) {
    const strew_picture_def def = strew_picture_def_default();
    REPLY(def.width, def.height, def.samples, XYZ(def.camera.position), XYZ(def.camera.target), def.camera.fov_degrees,
          def.sun.azimuth_degrees, def.sun.elevation_degrees, def.sun.strength, def.clouds, def.halo, def.water.level,
          XYZ(def.water.color), def.water.clarity, def.water.wavelength, def.view_distance, def.occlusion_reach,
          def.exposure, def.seconds);
}

// Starts a new picture, which the next two add to.
EXPORT void strew_js_picture_lighting(float azimuth, float elevation, float strength, float clouds,
                                      const strew_light *lights, size_t light_count, float halo, float view_distance,
                                      float occlusion_reach, float exposure) {
    picture = strew_picture_def_default();
    picture.sun = (strew_sun){azimuth, elevation, strength};
    picture.clouds = clouds;
    picture.lights = lights;
    picture.light_count = light_count;
    picture.halo = halo;
    picture.view_distance = view_distance;
    picture.occlusion_reach = occlusion_reach;
    picture.exposure = exposure;
}

EXPORT void strew_js_picture_water(float level, float red, float green, float blue, float clarity, float wavelength) {
    picture.water = (strew_voxel_water){level, {red, green, blue}, clarity, wavelength};
}

EXPORT void strew_js_picture_view(uint32_t width, uint32_t height, uint32_t samples, float x, float y, float z,
                                  float target_x, float target_y, float target_z, float fov, float seconds,
                                  bool heat_map) {
    picture.width = width;
    picture.height = height;
    picture.samples = samples;
    picture.camera = (strew_camera){{x, y, z}, {target_x, target_y, target_z}, fov};
    picture.seconds = seconds;
    picture.heat_map = heat_map;
}

// Leaves four bytes for each pixel. They are spread from the last, so that none is overwritten before it has moved.
EXPORT strew_status strew_js_voxel_draw(const strew_voxel_scene *scene, uint8_t *pixels) {
    strew_picture_tally tally = {0};
    const strew_status status = strew_voxel_scene_draw(scene, &picture, pixels, &tally, &strew_js_error);
    for (size_t pixel = status == STREW_OK ? (size_t)picture.width * picture.height : 0; pixel-- > 0;) {
        memmove(pixels + 4 * pixel, pixels + 3 * pixel, 3);
        pixels[4 * pixel + 3] = UINT8_MAX;
    }
    REPLY((double)tally.primary_rays, (double)tally.primary_steps, (double)tally.rays, (double)tally.steps);
    return status;
}

EXPORT strew_status strew_js_feed(const strew_voxel_scene *scene) {
    strew_voxel_feed *feed = NULL;
    const strew_status status = strew_voxel_feed_create(scene, &feed, &strew_js_error);
    REPLY(ADDRESS(feed));
    return status;
}

EXPORT void strew_js_feed_destroy(strew_voxel_feed *feed) {
    strew_voxel_feed_destroy(feed);
}

EXPORT strew_status strew_js_feed_next(strew_voxel_feed *feed, bool has_lighting) {
    strew_voxel_update update = {0};
    const strew_status status = strew_voxel_feed_next(feed, has_lighting ? &picture : NULL, &update, &strew_js_error);
    REPLY(ADDRESS(update.words), update.word_count * sizeof *update.words);
    return status;
}
