#include "easel.h"

strew_voxel_scene *bare_scene(void) {
    const strew_voxel_material materials[VALUES] = {[WHITE] = {{255, 255, 255}},
                                                    [RED] = {{255, 0, 0}},
                                                    [GLOWING] = {{255, 0, 0}, 0, 0.5f},
                                                    [MIRROR] = {{0, 0, 0}, 255}};
    strew_voxel_scene *scene = NULL;
    MUST(strew_voxel_scene_create(&(strew_voxel_scene_def){{SIDE, SIDE, SIDE}}, &scene, &error));
    MUST(strew_voxel_scene_paint(scene, 0, materials, VALUES, &error));
    return kept(scene);
}

strew_voxel_scene *floored_scene(void) {
    strew_voxel_scene *scene = bare_scene();
    fill(scene, (strew_int3){0, 0, 0}, (strew_int3){SIDE, FLOOR, SIDE}, WHITE);
    return scene;
}

void fill(strew_voxel_scene *scene, strew_int3 min, strew_int3 max, uint8_t value) {
    MUST(strew_voxel_scene_fill(scene, (strew_voxel_box){min, max}, value, &error));
}

strew_picture_def plain_def(void) {
    strew_picture_def def = strew_picture_def_default();
    def.width = 48;
    def.height = 32;
    def.camera.position = (strew_vec3){130, 50, 140};
    def.camera.target = (strew_vec3){64, FLOOR, 64};
    def.clouds = 0;
    def.halo = 0;
    return def;
}

strew_picture_def night_def(void) {
    strew_picture_def def = plain_def();
    def.sun = (strew_sun){.elevation_degrees = -90};
    return def;
}

picture draw(const strew_voxel_scene *scene, const strew_picture_def *def) {
    picture drawn = {def->width, def->height, zeroed((size_t)def->width * def->height, 3)};
    MUST(strew_voxel_scene_draw(scene, def, drawn.pixels, &drawn.tally, &error));
    return drawn;
}

bool same_pixels(picture a, picture b) {
    return memcmp(a.pixels, b.pixels, (size_t)a.width * a.height * 3) == 0;
}

static double channel_light(picture drawn, size_t channel) {
    const size_t count = (size_t)drawn.width * drawn.height;
    double sum = 0;
    for (size_t pixel = 0; pixel < count; pixel++) {
        const double coded = drawn.pixels[3 * pixel + channel] / 255.0;
        sum += coded <= 0.04045 ? coded / 12.92 : pow((coded + 0.055) / 1.055, 2.4);
    }
    const double shown = sum / (double)count;
    return pow(0.5 * shown * shown / (1 - shown * shown), 1 / 2.5);
}

rgb light_along(const strew_voxel_scene *scene, strew_picture_def def, strew_vec3 from, strew_vec3 to) {
    def.width = def.height = 8;
    def.camera = (strew_camera){from, to, 0.01f};
    const picture drawn = draw(scene, &def);
    const rgb mixed = {channel_light(drawn, 0), channel_light(drawn, 1), channel_light(drawn, 2)};
    const double grey = 0.04 * (0.2126 * mixed.red + 0.7152 * mixed.green + 0.0722 * mixed.blue);
    const double gain = 0.96 * def.exposure;
    return (rgb){(mixed.red - grey) / gain, (mixed.green - grey) / gain, (mixed.blue - grey) / gain};
}

rgb light_on_floor(const strew_voxel_scene *scene, strew_picture_def def, float x, float z) {
    return light_along(scene, def, (strew_vec3){x, FLOOR + 0.5f, z}, (strew_vec3){x, FLOOR, z});
}
