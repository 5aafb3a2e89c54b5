// The sections for masks, and for the images that they may share. A landform is packed as the image that it became.
#include "pack/sections.h"

#include "field/field.h"

static void code_image_entry(strew_codec *codec, const void *thing, size_t size) {
    size_t count = size / sizeof(float);
    strew_code_size(codec, &count);
    const float *samples = strew_code_samples(codec, thing, count, 1);
    if (strew_codec_makes(codec)) {
        (void)strew_ledger_append(&strew_pack_of(codec)->images, codec, samples, count * sizeof(float));
    }
}

void strew_code_images(strew_codec *codec) {
    strew_code_entries(codec, &strew_pack_of(codec)->images, code_image_entry);
}

static void code_image(strew_codec *codec, strew_image *image) {
    size_t count = (size_t)image->columns * image->rows;
    image->samples = strew_code_shared(codec, &strew_pack_of(codec)->images, image->samples, &count, sizeof(float));
    strew_code_u32(codec, &image->columns);
    strew_code_u32(codec, &image->rows);
    if (count != (uint64_t)image->columns * image->rows) {
        strew_codec_fail(codec, STREW_BAD_FILE, "an image does not have a sample for each column of each row");
    }
    strew_code_double(codec, &image->origin.x);
    strew_code_double(codec, &image->origin.z);
    strew_code_double(codec, &image->step_x);
    strew_code_double(codec, &image->step_z);
}

static void code_noise(strew_codec *codec, strew_noise *noise) {
    strew_code_float(codec, &noise->size);
    strew_code_u32(codec, &noise->octaves);
    strew_code_u64(codec, &noise->seed);
}

static void code_clumps(strew_codec *codec, strew_clumps *clumps) {
    strew_code_float(codec, &clumps->every);
    strew_code_float(codec, &clumps->radius);
    strew_code_float(codec, &clumps->fade);
    strew_code_u64(codec, &clumps->seed);
}

static void code_mask_def(strew_codec *codec, strew_mask_def *def) {
    strew_code_text(codec, &def->name);
    code_image(codec, &def->image);
    code_noise(codec, &def->noise);
    code_clumps(codec, &def->clumps);
    STREW_CODE_LIST(codec, int32_t, def->classes, def->class_count, strew_code_i32_item);
    strew_code_range(codec, &def->range);
    strew_code_float(codec, &def->threshold);
    strew_code_bool(codec, &def->invert);
}

static strew_mask_def mask_def_of(const strew_mask *mask) {
    const strew_field *field = &mask->field;
    return (strew_mask_def){.name = mask->name,
                            .image = mask->image,
                            .noise = field->noise,
                            .clumps = field->clumps,
                            .classes = field->classes.allowed,
                            .class_count = field->classes.count,
                            .range = field->range,
                            .threshold = field->threshold,
                            .invert = field->invert};
}

static void code_mask_entry(strew_codec *codec, const void *mask, size_t size) {
    (void)size;
    strew_mask_def def = mask ? mask_def_of(mask) : (strew_mask_def){.allocator = *codec->allocator};
    code_mask_def(codec, &def);
    strew_mask *made = NULL;
    if (strew_codec_makes(codec)) {
        codec->status = strew_mask_create(&def, &made, codec->error);
    }
    if (made && !strew_ledger_append(&strew_pack_of(codec)->borrowed.masks, codec, made, 0)) {
        strew_mask_destroy(made);
    }
}

void strew_code_masks(strew_codec *codec) {
    strew_code_entries(codec, &strew_pack_of(codec)->borrowed.masks, code_mask_entry);
}
