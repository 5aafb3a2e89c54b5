// The sheet around a map: its legend, scale bar and notes. Pango sets the text, in any script that has a font.
//
// Lengths here are in points, of which a map of the default size has one to a pixel.
#include "io/export/map.h"

#include "base/memory.h"
#include "io/export/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <stdio.h>

#define MARGIN 24
#define PANEL_WIDTH 300
#define LINE_HEIGHT 30
#define SWATCH_WIDTH 28

// All but the keys: the title, the swatches of water and holes, the scale bar and the notes.
#define FIXED_HEIGHT 270

// The sheet grows taller than the map, if it must, to list this many keys.
#define KEYS_ALWAYS_LISTED 36

static const strew_color paper = {0.98F, 0.975F, 0.96F}, ink = {0.14F, 0.15F, 0.17F}, faint_ink = {0.42F, 0.43F, 0.45F};

typedef struct pen {
    cairo_t *cairo;
    PangoLayout *layout;
    double y; // the top of the next line
} pen;

typedef struct number {
    char text[STREW_NUMBER_ROOM];
} number;

double strew_map_scale(const strew_map *map) {
    return fmax((double)map->job->def->map_size / strew_export_def_default().map_size, 0.7);
}

void strew_map_set_title(strew_map *map, const char *subject, size_t layer_count, const char *first_name) {
    if (layer_count == 1) {
        (void)snprintf(map->title, sizeof map->title, "%s in %s", subject, first_name);
    } else {
        (void)snprintf(map->title, sizeof map->title, "%s in %zu layers", subject, layer_count);
    }
}

void strew_map_add_key(strew_map *map, strew_map_key key) {
    strew_map_key *keys =
        strew_grow(NULL, map->keys, map->key_count, &map->key_capacity, map->key_count + 1, sizeof key);
    if (strew_job_needs(map->job, keys)) {
        map->keys = keys;
        keys[map->key_count++] = key;
    }
}

// Rounded to a whole number of `1 / parts`.
static number length_text(double metres, double parts) {
    number result;
    *strew_put_floats(result.text, &(float){(float)(round(metres * parts) / parts)}, 1) = '\0';
    return result;
}

// With commas between the thousands, whatever the locale.
static number count_text(uint64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    number result = {{0}};
    for (int i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            result.text[at++] = ',';
        }
        result.text[at++] = digits[i];
    }
    return result;
}

static void use_color(const pen *with, strew_color color) {
    cairo_set_source_rgb(with->cairo, (double)color.red, (double)color.green, (double)color.blue);
}

// Sets one line of plain text between `left` and `right`, shortened if it is too long. Returns its width.
static double put_text(const pen *with, const char *text, double left, double right, PangoAlignment alignment) {
    char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_text(with->layout, valid, -1);
    g_free(valid);
    pango_layout_set_width(with->layout, pango_units_from_double(right - left));
    pango_layout_set_alignment(with->layout, alignment);
    cairo_move_to(with->cairo, left, with->y);
    pango_cairo_show_layout(with->cairo, with->layout);
    cairo_new_path(with->cairo);
    int width = 0;
    pango_layout_get_size(with->layout, &width, NULL);
    return pango_units_to_double(width);
}

static void STREW_PRINTF(2, 3) put_note(pen *with, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    use_color(with, faint_ink);
    (void)put_text(with, text, 0, PANEL_WIDTH, PANGO_ALIGN_LEFT);
    with->y += 0.8 * LINE_HEIGHT;
}

static void put_swatch(const pen *with, const strew_map_key *key) {
    use_color(with, key->color);
    if (key->swatch == STREW_SWATCH_LINE) {
        cairo_rectangle(with->cairo, 0, with->y + 9, 18, 2.5);
    } else if (key->swatch == STREW_SWATCH_GRAIN) {
        for (int i = 0; i < 13; i++) {
            cairo_rectangle(with->cairo, 1 + 1.2 * i, with->y + 2 + 1.2 * (5 * i % 13), 1.6, 1.6);
        }
    } else {
        cairo_arc(with->cairo, 9, with->y + 10, 8, 0, 2 * G_PI);
    }
    cairo_fill_preserve(with->cairo);
    use_color(with, strew_color_times(key->color, 0.7F)); // so that white shows on the paper
    cairo_set_line_width(with->cairo, 0.7);
    cairo_stroke(with->cairo);
}

static void put_keys(pen *with, const strew_map *map, size_t line_count) {
    const size_t listed = map->key_count <= line_count ? map->key_count : line_count - 1;
    for (size_t i = 0; i < listed; i++) {
        const strew_map_key *key = &map->keys[i];
        put_swatch(with, key);
        use_color(with, faint_ink);
        const double taken = put_text(with, key->swatch == STREW_SWATCH_LINE ? "" : count_text(key->count).text, 0,
                                      PANEL_WIDTH, PANGO_ALIGN_RIGHT);
        use_color(with, ink);
        (void)put_text(with, key->label, SWATCH_WIDTH, PANEL_WIDTH - taken - 12, PANGO_ALIGN_LEFT);
        with->y += LINE_HEIGHT;
    }
    if (listed < map->key_count) {
        put_note(with, "and %zu more", map->key_count - listed);
    }
}

static void put_label(pen *with, const char *text, double left) {
    use_color(with, ink);
    (void)put_text(with, text, left, PANEL_WIDTH, PANGO_ALIGN_LEFT);
    with->y += LINE_HEIGHT;
}

static void put_water_swatch(pen *with, float level) {
    use_color(with, strew_map_water_color(0.5F));
    cairo_rectangle(with->cairo, 1, with->y + 2, 16, 16);
    cairo_fill(with->cairo);
    char label[STREW_NUMBER_ROOM + 16];
    (void)snprintf(label, sizeof label, "water, at %s m", length_text((double)level, 100).text);
    put_label(with, label, SWATCH_WIDTH);
}

static void put_hole_swatch(pen *with) {
    for (int i = 0; i < 16 * 16; i++) {
        const int column = i % 16, row = i / 16;
        use_color(with, strew_map_hole_color(column, row));
        cairo_rectangle(with->cairo, 1 + column, with->y + 2 + row, 1.5, 1.5);
        cairo_fill(with->cairo);
    }
    put_label(with, "no ground", SWATCH_WIDTH);
}

static void put_scale_bar(pen *with, double points_per_metre) {
    const double metres = strew_map_round_length((PANEL_WIDTH - 90) / points_per_metre);
    const double width = metres * points_per_metre;
    use_color(with, ink);
    cairo_rectangle(with->cairo, 0, with->y + 7, width / 2, 7);
    cairo_fill(with->cairo);
    cairo_set_line_width(with->cairo, 1);
    cairo_rectangle(with->cairo, 0.5, with->y + 7.5, width - 1, 6);
    cairo_stroke(with->cairo);

    const bool is_long = metres >= 1000;
    char label[STREW_NUMBER_ROOM + 4];
    (void)snprintf(label, sizeof label, "%s %s", length_text(is_long ? metres / 1000 : metres, 1e6).text,
                   is_long ? "km" : "m");
    (void)put_text(with, label, width + 10, PANEL_WIDTH, PANGO_ALIGN_LEFT);
    with->y += 1.2 * LINE_HEIGHT;
}

static void put_notes(pen *with, const strew_map *map) {
    const strew_region region = map->region;
    put_note(with, "X %s to %s m, rightward", length_text(region.min_x, 10).text, length_text(region.max_x, 10).text);
    put_note(with, "Z %s to %s m, downward", length_text(region.min_z, 10).text, length_text(region.max_z, 10).text);
    if (map->heights.min == map->heights.max) {
        put_note(with, "Level at %s m", length_text((double)map->heights.min, 10).text);
    } else if (map->heights.min < map->heights.max) {
        put_note(with, "Altitude %s to %s m", length_text((double)map->heights.min, 10).text,
                 length_text((double)map->heights.max, 10).text);
    }
    if (map->contour_step > 0) {
        put_note(with, "Contours every %s m", length_text(map->contour_step, 1000).text);
    }
}

// Fonts of its own, so that nothing is shared with the host or with other threads.
static PangoLayout *create_layout(cairo_t *cairo) {
    PangoFontMap *fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    pango_cairo_update_context(cairo, context);

    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_from_string("sans-serif 16px");
    pango_layout_set_font_description(layout, font);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_auto_dir(layout, false);

    pango_font_description_free(font);
    cairo_font_options_destroy(options);
    g_object_unref(context);
    g_object_unref(fonts);
    return layout;
}

cairo_surface_t *strew_map_create_sheet(const strew_map *map, int *map_left, int *map_top) {
    const double scale = strew_map_scale(map);
    const double listed = fmin((double)map->key_count, KEYS_ALWAYS_LISTED);
    const double panel_height = fmax(map->height / scale, listed * LINE_HEIGHT + FIXED_HEIGHT);
    const int margin = (int)(MARGIN * scale);
    *map_left = *map_top = margin;

    cairo_surface_t *sheet =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, map->width + (int)(PANEL_WIDTH * scale) + 3 * margin,
                                   (int)lround(panel_height * scale) + 2 * margin);
    pen with = {.cairo = cairo_create(sheet)};
    use_color(&with, paper);
    cairo_paint(with.cairo);
    use_color(&with, faint_ink);
    cairo_rectangle(with.cairo, margin - 1, margin - 1, map->width + 2, map->height + 2);
    cairo_fill(with.cairo);

    cairo_translate(with.cairo, map->width + 2 * margin, margin);
    cairo_scale(with.cairo, scale, scale);
    with.layout = create_layout(with.cairo);
    if (map->title[0]) {
        put_label(&with, map->title, 0);
    }
    put_keys(&with, map, (size_t)((panel_height - FIXED_HEIGHT) / LINE_HEIGHT));
    if (map->has_water) {
        put_water_swatch(&with, map->job->world.water_level);
    }
    if (map->has_holes) {
        put_hole_swatch(&with);
    }
    with.y += 0.7 * LINE_HEIGHT;
    put_scale_bar(&with, map->pixels_per_metre / scale);
    put_notes(&with, map);

    g_object_unref(with.layout);
    cairo_destroy(with.cairo);
    return sheet;
}
