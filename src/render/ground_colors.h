// The world's own palette: soil, and a few shades of each thing that covers the ground.
#ifndef STREW_RENDER_GROUND_COLORS_H
#define STREW_RENDER_GROUND_COLORS_H

#include "render/diorama.h"

// The first values.
enum { STREW_TOPSOIL = 1, STREW_SUBSOIL, STREW_STRATA, STREW_STRATA_COUNT = 4 };

// Whether the definition has colours for the world's cover.
bool strew_has_cover_colors(const strew_builder *builder);

strew_status strew_paint_ground(const strew_builder *builder);

// The value for the surface in a column of the ground. Any thread may ask.
uint8_t strew_ground_value(const strew_builder *builder, int32_t column, int32_t row, float height, float normal_y);

static inline strew_xz strew_column_centre(const strew_builder *builder, int32_t column, int32_t row) {
    const strew_diorama_info *info = &builder->made->info;
    return (strew_xz){strew_low(info->region.min_x + (column + 0.5) / info->resolution, info->region.max_x),
                      strew_low(info->region.min_z + (row + 0.5) / info->resolution, info->region.max_z)};
}

#endif
