#include "render/mould.h"

#include "base/check.h"
#include "base/memory.h"

// How far bounds may pass a whole number of voxels without needing another.
#define SLACK 0.01

// The voxels below a surface that a turned model can show.
enum { SKIN_DEPTH = 4 };

// While the surface is drawn, a voxel's mark is the rank of its colour. Then it is one of these, or a depth below the
// surface from SURFACE on.
enum { UNKNOWN, OUTSIDE, ADDED, SURFACE, CORE = 128 };

typedef struct grid {
    const strew_mould *mould;
    strew_int3 size;
    size_t count;
    ptrdiff_t row, layer; // voxels from one to the next along Z, and along Y
    ptrdiff_t sides[6];   // the steps to a voxel's neighbours, with the one above first
    strew_vector anchor;
    uint8_t *values, *marks;
    const strew_voxel_material *materials;
    strew_swatches swatches;
} grid;

void strew_each_voxel(const strew_voxel_model_def *def, void (*visit)(void *context, strew_voxel voxel),
                      void *context) {
    for (size_t index = 0; index < def->sparse_count; index++) {
        if (def->sparse[index].value) {
            visit(context, def->sparse[index]);
        }
    }
    const uint8_t *value = def->dense;
    for (int32_t y = 0; value && y < def->size.y; y++) {
        for (int32_t z = 0; z < def->size.z; z++) {
            for (int32_t x = 0; x < def->size.x; x++, value++) {
                if (*value) {
                    visit(context, (strew_voxel){(uint16_t)x, (uint16_t)y, (uint16_t)z, *value});
                }
            }
        }
    }
}

// Of the colours in a voxel, one that glows wins, and otherwise the highest: a diorama is mostly seen from above.
static void offer(const grid *cells, strew_int3 voxel, double height, uint8_t value, bool glows) {
    const ptrdiff_t at = voxel.y * cells->layer + voxel.z * cells->row + voxel.x;
    const double share = height - voxel.y;
    const uint8_t rank = (uint8_t)(1 + 127 * glows + (int)(126 * strew_within(share, 0.0, 1.0)));
    if (rank >= cells->marks[at]) {
        cells->marks[at] = rank;
        cells->values[at] = value;
    }
}

static bool note_spot(void *context, const strew_spot *spot) {
    strew_swatches_add(&((grid *)context)->swatches, spot->material);
    return true;
}

static bool draw_spot(void *context, const strew_spot *spot) {
    const grid *cells = context;
    offer(cells, spot->voxel, spot->height, strew_swatches_find(&cells->swatches, spot->material),
          spot->material.glow > 0.0F);
    return true;
}

static strew_status draw_mesh(grid *cells, strew_voxel_material *materials, strew_error *error) {
    const strew_mould *mould = cells->mould;
    const strew_skin skin = {.mesh = mould->likeness->mesh,
                             .scale = mould->resolution,
                             .offset = cells->anchor,
                             .box = {{1, 1, 1}, {cells->size.x - 1, cells->size.y - 1, cells->size.z - 1}},
                             .srgb = mould->srgb,
                             .decoder = mould->def->decoder,
                             .grain = mould->def->grain,
                             .grain_size = 2};
    STREW_TRY(strew_skin_visit(&skin, note_spot, cells, error));
    strew_swatches_mix(&cells->swatches, materials);
    return strew_skin_visit(&skin, draw_spot, cells, error);
}

static void draw_voxel(void *context, strew_voxel voxel) {
    const grid *cells = context;
    const strew_likeness *likeness = cells->mould->likeness;
    const strew_vector own = strew_vector_subtract((strew_vector){voxel.x + 0.5, voxel.y + 0.5, voxel.z + 0.5},
                                                   strew_anchor_of(likeness->voxels));
    const strew_vector metres = strew_vector_scale(own, (double)likeness->voxel_size);
    const strew_vector at = strew_vector_add(strew_vector_times(metres, cells->mould->resolution), cells->anchor);
    offer(cells, (strew_int3){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z}, at.y, voxel.value,
          likeness->materials[voxel.value].glow > 0.0F);
}

// Spreads from a corner. A step past the end of a row or a layer lands in the margin, which is outside anyway.
static bool mark_outside(const grid *cells) {
    uint32_t *waiting = strew_allocate(&cells->mould->def->allocator, cells->count, sizeof *waiting);
    if (!waiting) {
        return false;
    }
    for (size_t at = 0; at < cells->count; at++) {
        cells->marks[at] = cells->values[at] ? SURFACE : UNKNOWN;
    }
    size_t count = 0;
    waiting[count++] = 0;
    cells->marks[0] = OUTSIDE;
    while (count > 0) {
        const ptrdiff_t from = (ptrdiff_t)waiting[--count];
        for (size_t side = 0; side < 6; side++) {
            const size_t next = (size_t)(from + cells->sides[side]);
            if (next < cells->count && cells->marks[next] == UNKNOWN) {
                cells->marks[next] = OUTSIDE;
                waiting[count++] = (uint32_t)next;
            }
        }
    }
    strew_release(&cells->mould->def->allocator, waiting);
    return true;
}

// A glow spreads before any other colour, so that a lamp's light can leave it.
static void color_from_depth(const grid *cells, ptrdiff_t at, int depth) {
    for (size_t side = 0; side < 6; side++) {
        const uint8_t value = cells->values[at + cells->sides[side]];
        if (cells->marks[at + cells->sides[side]] == SURFACE + depth &&
            (!cells->values[at] || cells->materials[value].glow > cells->materials[cells->values[at]].glow)) {
            cells->values[at] = value;
            cells->marks[at] = (uint8_t)(SURFACE + depth + 1);
        }
    }
}

static void fill_inside(const grid *cells) {
    for (int depth = 0; depth < SKIN_DEPTH; depth++) {
        for (ptrdiff_t at = 0; at < (ptrdiff_t)cells->count; at++) {
            if (cells->marks[at] == UNKNOWN) {
                color_from_depth(cells, at, depth);
            }
        }
    }
    for (ptrdiff_t at = (ptrdiff_t)cells->count; at-- > 0;) {
        if (cells->marks[at] == UNKNOWN) {
            cells->values[at] = cells->values[at + cells->layer];
            cells->marks[at] = SURFACE + SKIN_DEPTH;
        }
    }
}

// Whether any voxel within `reach` on each axis has a mark from `least` to `most`.
static bool is_near(const grid *cells, ptrdiff_t at, ptrdiff_t reach, uint8_t least, uint8_t most) {
    for (ptrdiff_t y = -reach; y <= reach; y++) {
        for (ptrdiff_t z = -reach; z <= reach; z++) {
            for (ptrdiff_t x = -reach; x <= reach; x++) {
                const size_t other = (size_t)(at + y * cells->layer + z * cells->row + x);
                if (other < cells->count && cells->marks[other] >= least && cells->marks[other] <= most) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void grow_around(const grid *cells, ptrdiff_t at) {
    for (ptrdiff_t y = -1; y <= 1; y++) {
        for (ptrdiff_t z = -1; z <= 1; z++) {
            for (ptrdiff_t x = -1; x <= 1; x++) {
                const ptrdiff_t other = at + y * cells->layer + z * cells->row + x;
                const bool is_straight_above = y == 1 && z == 0 && x == 0;
                if (cells->marks[other] == OUTSIDE || (cells->marks[other] == ADDED && is_straight_above)) {
                    cells->marks[other] = ADDED;
                    cells->values[other] = cells->values[at];
                }
            }
        }
    }
}

// A core voxel has others all around it. What is far from any is thin, so the corners of thick things stay sharp.
static void thicken(const grid *cells) {
    for (ptrdiff_t at = 0; at < (ptrdiff_t)cells->count; at++) {
        const uint8_t mark = cells->marks[at];
        if (mark > SURFACE + 2 || (mark >= SURFACE && !is_near(cells, at, 1, OUTSIDE, OUTSIDE))) {
            cells->marks[at] = CORE;
        }
    }
    for (ptrdiff_t at = 0; at < (ptrdiff_t)cells->count; at++) {
        if (cells->marks[at] >= SURFACE && cells->marks[at] < CORE && !is_near(cells, at, 2, CORE, CORE)) {
            grow_around(cells, at);
        }
    }
}

static strew_status draw(grid *cells, strew_moulded *made, strew_error *error) {
    const strew_likeness *likeness = cells->mould->likeness;
    memset(cells->values, 0, cells->count);
    memset(cells->marks, 0, cells->count);
    if (likeness->mesh) {
        STREW_TRY(draw_mesh(cells, made->materials, error));
    } else {
        memcpy(made->materials, likeness->materials, sizeof made->materials);
        strew_each_voxel(likeness->voxels, draw_voxel, cells);
    }
    if (!mark_outside(cells)) {
        return strew_out_of_memory(error);
    }
    fill_inside(cells);
    if (cells->mould->thickens) {
        thicken(cells);
    }
    return STREW_OK;
}

// The bounds are in the middle, so that a wire is one voxel thick and not two.
static int32_t lay_axis(double low, double high, double resolution, double *anchor) {
    const double needed = ceil((high - low) * resolution - SLACK);
    const double side = (needed < 1.0 ? 1.0 : needed) + 2 * STREW_MOULD_MARGIN;
    *anchor = (side - (low + high) * resolution) / 2;
    return (int32_t)side;
}

strew_status strew_mould_make(const strew_mould *mould, strew_moulded *made, strew_error *error) {
    const strew_allocator *allocator = &mould->def->allocator;
    const strew_extent bounds = mould->bounds;
    grid cells = {.mould = mould, .materials = made->materials};
    cells.size = (strew_int3){lay_axis(bounds.min.x, bounds.max.x, mould->resolution.x, &cells.anchor.x),
                              lay_axis(bounds.min.y, bounds.max.y, mould->resolution.y, &cells.anchor.y),
                              lay_axis(bounds.min.z, bounds.max.z, mould->resolution.z, &cells.anchor.z)};
    cells.row = cells.size.x;
    cells.layer = cells.row * cells.size.z;
    cells.count = (size_t)(cells.layer * cells.size.y);
    memcpy(cells.sides, (ptrdiff_t[]){cells.layer, -cells.layer, cells.row, -cells.row, 1, -1}, sizeof cells.sides);
    cells.values = strew_allocate(allocator, cells.count, 1);
    cells.marks = strew_allocate(allocator, cells.count, 1);
    made->def = (strew_voxel_model_def){
        .size = cells.size, .dense = cells.values, .has_anchor = true, .anchor = strew_vector_round(cells.anchor)};
    const strew_status status = cells.values && cells.marks ? draw(&cells, made, error) : strew_out_of_memory(error);
    strew_release(allocator, cells.marks);
    return status;
}
