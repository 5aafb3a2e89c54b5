#include "base/check.h"
#include "base/memory.h"
#include "field/field_wide.h"
#include "field/landform.h"

enum { SPARE_SAMPLES = 3 };

// An image may start far beyond the world's edge, but not so far that ticks lose count.
#define MAX_IMAGE_ORIGIN (16 * STREW_WORLD_LIMIT)

strew_mask_def strew_mask_def_default(void) {
    return (strew_mask_def){.noise = {.octaves = 1}, .range = {0.0F, 1.0F}};
}

static strew_status check_image(const strew_image *image, strew_error *error) {
    STREW_TRY(strew_lattice_check(image->columns, image->rows, 1, image->step_x, image->step_z, error));
    STREW_TRY(strew_check_number("the image's X", image->origin.x, -MAX_IMAGE_ORIGIN, MAX_IMAGE_ORIGIN, error));
    return strew_check_number("the image's Z", image->origin.z, -MAX_IMAGE_ORIGIN, MAX_IMAGE_ORIGIN, error);
}

static strew_status check_noise(const strew_mask_def *def, strew_error *error) {
    STREW_TRY(strew_check_number("the number of octaves", def->noise.octaves, 1, STREW_MAX_OCTAVES, error));
    const float least = (float)STREW_MIN_NOISE_SIZE * (float)(1U << (def->noise.octaves - 1));
    return strew_check_number("the noise's size", def->noise.size, least, STREW_MAX_LENGTH, error);
}

static strew_status check_clumps(const strew_clumps *clumps, strew_error *error) {
    STREW_TRY(strew_check_number("the distance between clumps", clumps->every, (float)STREW_MIN_NOISE_SIZE,
                                 STREW_MAX_LENGTH, error));
    STREW_TRY(strew_check_number("the clumps' radius", clumps->radius, 0.0, STREW_MAX_LENGTH, error));
    STREW_TRY(strew_check_number("the clumps' fade", clumps->fade, 0.0, STREW_MAX_LENGTH, error));
    // A radius and fade that add up to `every` as they were typed may not quite do so as floats.
    const float reach = clumps->radius + clumps->fade;
    if (reach == 0.0F || reach > clumps->every * (1.0F + 2 * FLT_EPSILON)) {
        return strew_fail(
            error, STREW_INVALID,
            "the clumps' radius and fade come to %g, but must be above 0 and at most the %g between clumps",
            (double)reach, (double)clumps->every);
    }
    return STREW_OK;
}

static strew_status check_source(const strew_mask_def *def, strew_error *error) {
    const bool has_noise = def->noise.size != 0.0F;
    const bool has_clumps = def->clumps.every != 0.0F;
    if ((def->image.samples != NULL) + has_noise + has_clumps + (def->landform.ground != NULL) != 1) {
        return strew_fail(error, STREW_INVALID,
                          "a mask needs just one source: an image or noise or clumps or a landform");
    }
    if (def->image.samples) {
        return check_image(&def->image, error);
    }
    if (def->class_count) {
        return strew_fail(error, STREW_INVALID, "classes need an image, not %s",
                          has_noise    ? "noise"
                          : has_clumps ? "clumps"
                                       : "a landform");
    }
    if (has_noise) {
        return check_noise(def, error);
    }
    return has_clumps ? check_clumps(&def->clumps, error) : strew_landform_check(&def->landform, error);
}

static strew_status check_mask(const strew_mask_def *def, strew_error *error) {
    STREW_TRY(check_source(def, error));
    STREW_TRY(strew_check_count("classes", def->class_count, STREW_MAX_CLASSES, error));
    STREW_TRY(strew_check_span("the mask's range", def->range, -1e30, 1e30, error));
    return strew_check_number("the threshold", def->threshold, 0.0, 1.0, error);
}

static strew_samples copy_image(const strew_image *image, float *room) {
    const size_t count = (size_t)image->columns * image->rows;
    for (size_t index = 0; index < count + SPARE_SAMPLES; index++) {
        room[index] = index < count && fabsf(image->samples[index]) <= FLT_MAX ? image->samples[index] : NAN;
    }
    const strew_point origin = strew_nearest_point(image->origin.x, image->origin.z);
    const strew_lattice lattice = strew_lattice_make(origin, image->columns, image->rows, image->step_x, image->step_z);
    const strew_point half_step = strew_nearest_point(image->step_x / 2, image->step_z / 2);
    return (strew_samples){.floats = room,
                           .next_column = image->columns > 1,
                           .next_row = image->rows > 1 ? image->columns : 0,
                           .lattice = lattice,
                           .extent = {origin.x - half_step.x, origin.z - half_step.z,
                                      origin.x + lattice.x.high + half_step.x,
                                      origin.z + lattice.z.high + half_step.z}};
}

static strew_status copy_mask(const strew_mask_def *def, strew_mask **mask, strew_error *error) {
    const size_t sample_count = def->image.samples ? (size_t)def->image.columns * def->image.rows : 0;
    strew_mask *made = strew_allocate(&def->allocator, 1, sizeof *made);
    int32_t *classes = strew_duplicate(&def->allocator, def->classes, def->class_count, sizeof *classes);
    float *samples =
        sample_count ? strew_allocate(&def->allocator, sample_count + SPARE_SAMPLES, sizeof *samples) : NULL;
    char *name = strew_duplicate_text(&def->allocator, def->name ? def->name : "");
    if (!made || !name || !classes || (sample_count && !samples)) {
        strew_release(&def->allocator, name);
        strew_release(&def->allocator, samples);
        strew_release(&def->allocator, classes);
        strew_release(&def->allocator, made);
        return strew_out_of_memory(error);
    }
    made->name = name;
    made->image = samples ? def->image : (strew_image){0};
    made->image.samples = samples;
    made->allocator = def->allocator;
    made->field =
        (strew_field){.samples = samples ? copy_image(&def->image, samples) : (strew_samples){0},
                      .noise = def->noise,
                      .noise_scale = def->noise.size > 0.0F ? strew_steps_per_tick_of(def->noise.size) : 0,
                      .clumps = def->clumps,
                      .clump_scale = def->clumps.every > 0.0F ? strew_steps_per_tick_of(def->clumps.every) : 0,
                      .classes = {classes, def->class_count},
                      .range = def->range,
                      .threshold = def->threshold,
                      .invert = def->invert};
    *mask = made;
    return STREW_OK;
}

static strew_status create_mask(const strew_mask_def *def, strew_mask **mask, strew_error *error) {
    STREW_TRY(check_mask(def, error));
    if (!def->landform.ground) {
        return copy_mask(def, mask, error);
    }
    strew_mask_def with_image = *def;
    STREW_TRY(strew_landform_image(&def->landform, &def->allocator, &with_image.image, error));
    const strew_status status = copy_mask(&with_image, mask, error);
    strew_release(&def->allocator, with_image.image.samples);
    return status;
}

strew_status strew_mask_create(const strew_mask_def *def, strew_mask **mask, strew_error *error) {
    *mask = NULL;
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = create_mask(def, mask, error);
    strew_float_mode_leave(host);
    return status;
}

void strew_mask_destroy(strew_mask *mask) {
    if (mask) {
        strew_release(&mask->allocator, mask->field.samples.floats);
        strew_release(&mask->allocator, mask->field.classes.allowed);
        strew_release(&mask->allocator, mask->name);
        strew_release(&mask->allocator, mask);
    }
}

float strew_mask_sample(const strew_mask *mask, uint64_t world_seed, double x, double z) {
    const strew_float_mode host = strew_float_mode_enter();
    const float weight = strew_in_world(x, z)
                             ? wide_field(&mask->field, world_seed, wide_point_at(strew_nearest_point(x, z)))
                             : (float)mask->field.invert;
    strew_float_mode_leave(host);
    return weight;
}
