// Ground that has one height at each point, as columns of voxels: one is filled if its centre is below the surface.
#include "base/check.h"
#include "base/memory.h"
#include "render/ground_colors.h"

enum { TILE = 32, ROWS_AT_ONCE = 128, TOPSOIL_DEPTH = 3, STRATUM_DEPTH = 7 };

typedef struct survey {
    strew_builder *builder;
    int32_t first_row;
} survey;

static void survey_row(void *context, size_t index) {
    const survey *work = context;
    const strew_builder *builder = work->builder;
    const int32_t row = work->first_row + (int32_t)index;
    const strew_float_mode host = strew_float_mode_enter();
    for (int32_t column = 0; column < builder->columns; column++) {
        const size_t at = (size_t)row * (size_t)builder->columns + (size_t)column;
        const strew_xz centre = strew_column_centre(builder, column, row);
        strew_surface surface;
        const bool found = strew_ground_sample(builder->world.ground, centre.x, centre.z, &surface);
        builder->heights[at] = found ? surface.height : NAN;
        builder->surfaces[at] = found ? strew_ground_value(builder, column, row, surface.height, surface.normal.y) : 0;
    }
    strew_float_mode_leave(host);
}

strew_status strew_survey_terrain(strew_builder *builder) {
    const size_t count = (size_t)builder->columns * (size_t)builder->rows;
    builder->heights = strew_allocate(&builder->def->allocator, count, sizeof *builder->heights);
    builder->surfaces = strew_allocate(&builder->def->allocator, count, 1);
    if (!builder->heights || !builder->surfaces) {
        return strew_out_of_memory(builder->error);
    }
    memset(builder->heights, 0, count * sizeof *builder->heights); // the analyser cannot see the tasks fill them
    for (survey work = {builder, 0}; work.first_row < builder->rows; work.first_row += ROWS_AT_ONCE) {
        const size_t rows = (size_t)strew_low(builder->rows - work.first_row, ROWS_AT_ONCE);
        strew_tasks_run(&builder->world.tasks, rows, survey_row, &work);
        STREW_TRY(strew_builder_report(builder, 0.1 + 0.2 * work.first_row / builder->rows));
    }
    strew_range relief = {INFINITY, -INFINITY};
    for (size_t at = 0; at < count; at++) {
        relief.min = builder->heights[at] < relief.min ? builder->heights[at] : relief.min;
        relief.max = builder->heights[at] > relief.max ? builder->heights[at] : relief.max;
    }
    builder->relief = relief.min <= relief.max ? relief : strew_ground_describe(builder->world.ground).heights;
    return STREW_OK;
}

// The voxels in a column: 0 on a hole, and beyond the edge.
static int32_t top_of(const strew_builder *builder, int32_t column, int32_t row) {
    if (column < 0 || row < 0 || column >= builder->columns || row >= builder->rows) {
        return 0;
    }
    const float height = builder->heights[(size_t)row * (size_t)builder->columns + (size_t)column];
    const strew_diorama_info *info = &builder->made->info;
    return isnan(height) ? 0 : (int32_t)floor(((double)height - info->origin.y) * info->resolution + 0.5);
}

// A column is seen from the side down to its lowest neighbour.
static int32_t lowest_beside(const strew_builder *builder, int32_t column, int32_t row) {
    return (int32_t)strew_low(strew_low(top_of(builder, column - 1, row), top_of(builder, column + 1, row)),
                              strew_low(top_of(builder, column, row - 1), top_of(builder, column, row + 1)));
}

// Strata follow the surface, but more gently.
static uint8_t soil_at(int32_t top, int32_t y) {
    const int32_t depth = top - 1 - y;
    const uint32_t stratum = (uint32_t)(STREW_MAX_DIORAMA_SIDE + y - top / 2) / STRATUM_DEPTH;
    return (uint8_t)(depth <= TOPSOIL_DEPTH       ? STREW_TOPSOIL
                     : depth <= 3 * TOPSOIL_DEPTH ? STREW_SUBSOIL
                                                  : STREW_STRATA + (stratum + stratum / 3) % STREW_STRATA_COUNT);
}

// Only the band that can be seen goes through `values`. All below is one value, whose bricks cost nothing.
static strew_status build_tile(strew_builder *builder, strew_voxel_box tile, uint8_t *values) {
    int32_t shown[TILE][TILE] = {{0}};
    tile.min.y = INT32_MAX;
    for (int32_t row = tile.min.z; row < tile.max.z; row++) {
        for (int32_t column = tile.min.x; column < tile.max.x; column++) {
            const int32_t top = top_of(builder, column, row);
            const int32_t lowest = (int32_t)strew_low(lowest_beside(builder, column, row), strew_high(top - 1, 0));
            shown[row - tile.min.z][column - tile.min.x] = lowest;
            tile.min.y = lowest < tile.min.y ? lowest : tile.min.y;
            tile.max.y = top > tile.max.y ? top : tile.max.y;
        }
    }
    const size_t width = (size_t)(tile.max.x - tile.min.x);
    const size_t layer = width * (size_t)(tile.max.z - tile.min.z);
    memset(values, 0, layer * (size_t)(tile.max.y - tile.min.y));
    for (int32_t row = tile.min.z; row < tile.max.z; row++) {
        for (int32_t column = tile.min.x; column < tile.max.x; column++) {
            const int32_t top = top_of(builder, column, row);
            const int32_t lowest = shown[row - tile.min.z][column - tile.min.x];
            const uint8_t surface = builder->surfaces[(size_t)row * (size_t)builder->columns + (size_t)column];
            size_t at = (size_t)(row - tile.min.z) * width + (size_t)(column - tile.min.x);
            for (int32_t y = tile.min.y; y < top; y++, at += layer) {
                const bool is_cut = lowest == 0 && y < top - 1;
                values[at] = is_cut ? soil_at(top, y) : y >= lowest ? surface : STREW_SUBSOIL;
            }
            const strew_vec3 corner = {(float)(column + builder->margin), (float)top, (float)(row + builder->margin)};
            if (top > 0 && (lowest == 0 || (column | row) % 8 == 0)) {
                strew_outline_add(builder, corner);
                strew_outline_add(builder, (strew_vec3){corner.x, (float)lowest, corner.z});
            }
        }
    }
    const int32_t margin = builder->margin;
    const strew_voxel_box band = {{tile.min.x + margin, tile.min.y, tile.min.z + margin},
                                  {tile.max.x + margin, tile.max.y, tile.max.z + margin}};
    const strew_voxel_box below = {{band.min.x, 0, band.min.z}, {band.max.x, band.min.y, band.max.z}};
    STREW_TRY(strew_voxel_scene_fill(builder->made->scene, below, STREW_SUBSOIL, builder->error));
    return strew_voxel_scene_write(builder->made->scene, band, values, builder->error);
}

static strew_status build_tiles(strew_builder *builder, uint8_t *values) {
    for (int32_t row = 0; row < builder->rows; row += TILE) {
        for (int32_t column = 0; column < builder->columns; column += TILE) {
            const strew_voxel_box tile = {{column, 0, row},
                                          {(int32_t)strew_low(column + TILE, builder->columns), 0,
                                           (int32_t)strew_low(row + TILE, builder->rows)}};
            STREW_TRY(build_tile(builder, tile, values));
        }
        STREW_TRY(strew_builder_report(builder, 0.3 + 0.2 * row / builder->rows));
        STREW_TRY(strew_check_scene_size(builder));
    }
    return STREW_OK;
}

strew_status strew_build_terrain(strew_builder *builder) {
    STREW_TRY(strew_paint_ground(builder));
    const size_t height = (size_t)strew_voxel_scene_describe(builder->made->scene).size.y;
    uint8_t *values = strew_allocate(&builder->def->allocator, height, (size_t)TILE * TILE);
    const strew_status status = values ? build_tiles(builder, values) : strew_out_of_memory(builder->error);
    strew_release(&builder->def->allocator, values);
    return status;
}
