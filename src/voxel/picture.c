// Aims a picture's camera, and draws its rows on the host's threads.
#include "base/check.h"
#include "base/memory.h"
#include "base/trig.h"
#include "voxel/picture_check.h"
#include "voxel/view.h"

strew_picture_def strew_picture_def_default(void) {
    return (strew_picture_def){
        .width = 1280,
        .height = 720,
        .samples = 4,
        .camera = {.target = {0, 0, -1}, .fov_degrees = 45},
        .sun = {.azimuth_degrees = 225, .elevation_degrees = 35, .strength = 1},
        .clouds = 0.4F,
        .halo = 1,
        .water = {.level = -INFINITY, .color = {0.015F, 0.085F, 0.11F}, .clarity = 16, .wavelength = 12},
        .view_distance = INFINITY,
        .occlusion_reach = 16,
        .exposure = 1,
    };
}

typedef struct drawing {
    strew_vista view;
    strew_basis lens; // right, down and ahead
    double focus;     // from the eye to the picture, in pixels
    uint8_t *pixels;
    strew_picture_tally *tallies; // one for each row that is drawn
} drawing;

// A camera that looks straight up or down has +X to its right.
static strew_basis lens_of(const strew_camera *camera) {
    const strew_vector ahead =
        strew_direction_of(strew_vector_subtract(strew_vector_of(camera->target), strew_vector_of(camera->position)));
    strew_vector right = {-ahead.z, 0, ahead.x};
    if (!strew_vector_normalize(&right)) {
        right = (strew_vector){1, 0, 0};
    }
    return (strew_basis){{right, strew_vector_cross(ahead, right), ahead}};
}

// From a camera at round numbers, many rays would run just through voxels' edges, and rounding would choose their side.
// Each leans by a few roundings of a float, so that a graphics card takes the same side.
static strew_vector direction_through(const drawing *work, double x, double y) {
    const strew_picture_def *def = work->view.def;
    const strew_vector straight = strew_direction_of(
        strew_out_of_basis(&work->lens, (strew_vector){x - def->width / 2.0, y - def->height / 2.0, work->focus}));
    return (strew_vector){straight.x * (1 + 0x1p-22), straight.y, straight.z * (1 - 0x1p-22)};
}

static void draw_heat(const drawing *work, const strew_eye *eye, uint8_t *pixel) {
    const strew_picture_def *def = work->view.def;
    strew_voxel_hit hit;
    (void)strew_eye_trace(eye, strew_vector_of(def->camera.position),
                          direction_through(work, eye->x + 0.5, eye->y + 0.5), (double)def->view_distance, &hit);
    eye->tally->primary_rays++;
    eye->tally->primary_steps += hit.steps;
    strew_heat_color(hit.steps, pixel);
}

// Every pixel has its samples in the same places, so edges are even. They are averaged after the tone curve, so the
// edges of bright things are smooth too.
static void draw_pixel(const drawing *work, strew_eye *eye, uint8_t *pixel) {
    const strew_picture_def *def = work->view.def;
    strew_rgb sum = {0, 0, 0};
    for (eye->sample = 0; eye->sample < def->samples; eye->sample++) {
        const double from_middle = eye->sample - (def->samples - 1) / 2.0;
        const double down = 0.5 + from_middle * 0.3819660113;
        const strew_vector direction =
            direction_through(work, eye->x + 0.5 + from_middle / def->samples, eye->y + (down - floor(down)));
        const strew_rgb light = strew_eye_look(eye, strew_vector_of(def->camera.position), direction);
        sum = strew_vector_add(sum, strew_tone_map(strew_vector_scale(light, (double)def->exposure)));
    }
    eye->tally->primary_rays += def->samples;
    const double dither = strew_fraction_of(strew_scramble(eye->y << 16, eye->x));
    strew_srgb_encode(&work->view.srgb, strew_vector_scale(sum, 1.0 / def->samples), dither, pixel);
}

static void draw_row(void *context, size_t index) {
    const strew_float_mode host = strew_float_mode_enter();
    const drawing *work = context;
    const strew_picture_def *def = work->view.def;
    strew_picture_tally tally = {0};
    strew_eye eye = {.view = &work->view, .y = def->first_row + (uint32_t)index, .tally = &tally};
    for (; eye.x < def->width; eye.x++) {
        uint8_t *pixel = work->pixels + 3 * ((size_t)eye.y * def->width + eye.x);
        if (def->heat_map) {
            draw_heat(work, &eye, pixel);
        } else {
            draw_pixel(work, &eye, pixel);
        }
    }
    work->tallies[index] = tally;
    strew_float_mode_leave(host);
}

static strew_status draw_rows(drawing *work, strew_picture_tally *tally, strew_error *error) {
    const strew_picture_def *def = work->view.def;
    const strew_allocator *allocator = &work->view.scene->pool.allocator;
    const size_t rows = def->row_count ? def->row_count : def->height;
    work->tallies = strew_allocate(allocator, rows, sizeof *work->tallies);
    if (!work->tallies) {
        return strew_out_of_memory(error);
    }
    strew_tasks_run(&def->tasks, rows, draw_row, work);
    strew_picture_tally sum = {0};
    for (const strew_picture_tally *row = work->tallies; row < work->tallies + rows; row++) {
        sum = (strew_picture_tally){sum.primary_rays + row->primary_rays, sum.primary_steps + row->primary_steps,
                                    sum.rays + row->rays, sum.steps + row->steps};
    }
    if (tally) {
        *tally = sum;
    }
    strew_release(allocator, work->tallies);
    return STREW_OK;
}

static strew_status draw(const strew_voxel_scene *scene, const strew_picture_def *def, uint8_t *pixels,
                         strew_picture_tally *tally, strew_error *error) {
    STREW_TRY(strew_check_picture(def, error));
    const strew_turn half_field = strew_turn_of((double)def->camera.fov_degrees / 2);
    drawing work = {.view = {.scene = scene,
                             .def = def,
                             .sky = strew_sky_make(def->sun, (double)def->clouds),
                             .lake = strew_lake_make(&def->water, scene->world.size, (double)def->seconds)},
                    .lens = lens_of(&def->camera),
                    .focus = def->height / 2.0 * half_field.cosine / half_field.sine,
                    .pixels = pixels};
    strew_srgb_table_fill(&work.view.srgb);
    strew_status status = strew_light_tree_build(&work.view.lights, def->lights, (uint32_t)def->light_count,
                                                 &scene->pool.allocator, error);
    if (status == STREW_OK) {
        status = draw_rows(&work, tally, error);
    }
    strew_light_tree_release(&work.view.lights, &scene->pool.allocator);
    return status;
}

strew_status strew_voxel_scene_draw(const strew_voxel_scene *scene, const strew_picture_def *def, uint8_t *pixels,
                                    strew_picture_tally *tally, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = draw(scene, def, pixels, tally, error);
    strew_float_mode_leave(host);
    return status;
}
