// Painting a mask's PNG. Only the samples that the mask reads are changed, and only under the brush.
#include "change.h"
#include "picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Pixels along each side of a new image.
enum { LEAST_SIDE = 256, GREATEST_SIDE = 2048 };

enum { ALPHA_CHANNEL = 3 };

// Pixels that one stroke may look at: about a second's work.
#define MAX_STROKE_WORK 4.0e8

typedef struct painting {
    strew_brush brush;
    double weight, blank;
    strew_mask_image mask;
    strew_region extent; // where the corner pixels are
    bool *has_touched;
} painting;

// Pixels, both ends included.
typedef struct window {
    int64_t left, top, right, bottom;
} window;

// How much of each pixel a stroke covers. Where it crosses itself, it counts once.
typedef struct canvas {
    uint32_t columns, rows;
    strew_xz origin, step;
    double radius;
    float *cover;
} canvas;

static window window_around(const canvas *self, strew_xz from, strew_xz to) {
    const double left = (MIN(from.x, to.x) - self->radius - self->origin.x) / self->step.x;
    const double right = (MAX(from.x, to.x) + self->radius - self->origin.x) / self->step.x;
    const double top = (MIN(from.z, to.z) - self->radius - self->origin.z) / self->step.z;
    const double bottom = (MAX(from.z, to.z) + self->radius - self->origin.z) / self->step.z;
    return (window){(int64_t)CLAMP(ceil(left), 0, self->columns), (int64_t)CLAMP(ceil(top), 0, self->rows),
                    (int64_t)CLAMP(floor(right), -1, self->columns - 1.0),
                    (int64_t)CLAMP(floor(bottom), -1, self->rows - 1.0)};
}

// Full within half of the radius, and smoothly down to nothing at the rim.
static void cover_segment(const canvas *self, strew_xz from, strew_xz to, window part) {
    const strew_xz along = {to.x - from.x, to.z - from.z};
    const double per_length = 1 / MAX(along.x * along.x + along.z * along.z, DBL_MIN), per_radius = 1 / self->radius;
    for (int64_t row = part.top; row <= part.bottom; row++) {
        const double z = self->origin.z + (double)row * self->step.z - from.z;
        float *cover = self->cover + row * self->columns;
        for (int64_t column = part.left; column <= part.right; column++) {
            const double x = self->origin.x + (double)column * self->step.x - from.x;
            const double share = CLAMP((x * along.x + z * along.z) * per_length, 0, 1);
            const strew_xz gap = {x - share * along.x, z - share * along.z};
            const double inside = CLAMP(2 - 2 * sqrt(gap.x * gap.x + gap.z * gap.z) * per_radius, 0, 1);
            cover[column] = MAX(cover[column], (float)(inside * inside * (3 - 2 * inside)));
        }
    }
}

// Gives the pixels that it takes. Points that are close for the brush's size add nothing to see, and are passed over.
static double walk_path(const canvas *self, const strew_brush *brush, bool covers) {
    double work = 0;
    strew_xz from = brush->path[0];
    for (size_t i = 0; i < brush->point_count; i++) {
        const strew_xz to = brush->path[i];
        if (i + 1 < brush->point_count && hypot(to.x - from.x, to.z - from.z) < self->radius / 8) {
            continue;
        }
        const window part = window_around(self, from, to);
        work += (double)(MAX(part.right - part.left + 1, 0) * MAX(part.bottom - part.top + 1, 0));
        if (covers) {
            cover_segment(self, from, to, part);
        }
        from = to;
    }
    return work;
}

// The stored value that gives the mask a weight.
static double sample_for(const strew_mask_image *mask, double weight, double greatest) {
    const double low = (double)mask->range.min, high = (double)mask->range.max;
    return CLAMP(low + (mask->invert ? 1 - weight : weight) * (high - low), 0, greatest);
}

static void blend(const painting *self, const float *cover, size_t channel, picture *image) {
    const double target = sample_for(&self->mask, self->weight, image->is_wide ? UINT16_MAX : UINT8_MAX);
    const size_t width = image->is_wide ? 2 : 1;
    for (size_t i = 0; i < (size_t)image->columns * image->rows; i++) {
        if (cover[i] > 0) {
            uint8_t *sample = image->samples + (i * image->channels + channel) * width;
            const double was = image->is_wide ? sample[0] << 8 | sample[1] : sample[0];
            const long value = lrint(was + (target - was) * (double)(cover[i] * self->brush.strength));
            *self->has_touched |= value != lrint(was);
            sample[0] = (uint8_t)(value >> 8);
            sample[width - 1] = (uint8_t)value;
        }
    }
}

// Null, or why it cannot be done.
static const char *paint_picture(const painting *self, picture *image) {
    const bool is_alpha = self->mask.channel == ALPHA_CHANNEL;
    if (is_alpha && image->channels % 2 != 0) {
        return "its alpha is one clear colour, and no channel";
    }
    if (image->columns < 2 || image->rows < 2) {
        return "it is only one pixel across";
    }
    const strew_region extent = self->extent;
    canvas sheet = {.columns = image->columns,
                    .rows = image->rows,
                    .origin = {extent.min_x, extent.min_z},
                    .step = {(extent.max_x - extent.min_x) / (image->columns - 1),
                             (extent.max_z - extent.min_z) / (image->rows - 1)}};
    // A smaller brush could pass between the pixels.
    sheet.radius = MAX(self->brush.radius, MAX(sheet.step.x, sheet.step.z));
    if (walk_path(&sheet, &self->brush, false) > MAX_STROKE_WORK) {
        return "the stroke is too long for so large a brush";
    }
    sheet.cover = g_new0(float, (size_t)image->columns * image->rows);
    walk_path(&sheet, &self->brush, true);
    blend(self, sheet.cover, is_alpha ? image->channels - 1 : image->channels > 2 ? self->mask.channel : 0, image);
    g_free(sheet.cover);
    return NULL;
}

// About a pixel for each post, or for each metre of other ground.
static GBytes *new_picture(const painting *self, strew_ground_info ground) {
    const double columns = ground.columns ? ground.columns : ceil(self->extent.max_x - self->extent.min_x) + 1;
    const double rows = ground.rows ? ground.rows : ceil(self->extent.max_z - self->extent.min_z) + 1;
    return strew_blank_picture((uint32_t)CLAMP(columns, LEAST_SIDE, GREATEST_SIDE),
                               (uint32_t)CLAMP(rows, LEAST_SIDE, GREATEST_SIDE),
                               (uint8_t)lrint(sample_for(&self->mask, self->blank, UINT8_MAX)));
}

static bool find_mask(const edition *base, const char *path, values action, strew_mask_image *found) {
    const char *name = json_string_value(json_object_get(action.object, "mask"));
    const strew_mask_image *masks = strew_recipe_describe(base->recipe).mask_images;
    const size_t count = strew_recipe_describe(base->recipe).mask_image_count;
    *found = (strew_mask_image){0};
    for (const strew_mask_image *mask = masks; mask < masks + count; mask++) {
        if ((name && strcmp(name, mask->name) != 0) || !strew_same_file(path, mask->path)) {
            continue;
        }
        if (found->path && (found->channel != mask->channel || found->invert != mask->invert)) {
            return strew_refuse(action.reply, HTTP_REFUSED, "masks \"%s\" and \"%s\" share %s: say which to paint",
                                found->name, mask->name, path);
        }
        *found = *mask;
    }
    if (!found->path) {
        return strew_refuse(action.reply, HTTP_REFUSED, "%s is not the image of one of the recipe's masks", path);
    }
    return !found->has_classes ||
           strew_refuse(action.reply, HTTP_REFUSED, "cannot paint %s: it holds classes, and no weights", path);
}

static bool paint_file(workbench *bench, painting *self, const char *path, values action, rewrite *result) {
    g_autoptr(GBytes) stand_in = strew_blank_picture(2, 2, 0);
    if (!strew_leads_to_png(path)) {
        return strew_refuse(action.reply, HTTP_REFUSED, "cannot paint %s: only a PNG image can be painted", path);
    }
    if (!strew_load_base(bench, path, stand_in, action.reply) || !find_mask(bench->base, path, action, &self->mask) ||
        !strew_begin_rewrite(bench, self->mask.path, result, action.reply)) {
        return false;
    }
    const strew_ground_info ground = strew_ground_describe(bench->base->info.ground);
    self->extent = ground.kind == STREW_GROUND_FLAT ? bench->base->info.region : ground.region;
    g_autoptr(GBytes) file = result->before ? g_bytes_ref(result->before) : new_picture(self, ground);
    picture image;
    strew_error error;
    const char *trouble = strew_picture_decode(file, &image, &error) ? error.message : paint_picture(self, &image);
    result->after = trouble ? NULL : strew_picture_encode(&image, bench->is_preview);
    strew_picture_free(&image);
    return result->after ||
           strew_refuse(action.reply, HTTP_REFUSED, "cannot paint %s: %s", path, trouble ? trouble : "it is damaged");
}

bool strew_paint(workbench *bench, values action, rewrite *result) {
    painting self = {.has_touched = &bench->has_touched};
    g_autofree strew_xz *points = NULL;
    const char *image = NULL;
    if (!strew_read_text(action, "image", &image) || !strew_read_brush(action, &self.brush, &points) ||
        !strew_read_number(action, "weight", 0, 1, &self.weight) ||
        !strew_read_number(action, "blank", 0, 1, &self.blank)) {
        return false;
    }
    g_autofree char *path = strew_recipe_resolve(bench->open->source.path, image);
    return path ? paint_file(bench, &self, path, action, result)
                : strew_refuse(action.reply, HTTP_FAILED, "out of memory");
}
