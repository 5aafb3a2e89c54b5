// Pieces are compared by their bits, so a value that is not a number equals itself.
#include "world/differences.h"

#include "field/field.h"
#include "geometry/vector.h"
#include "ground/mesh_ground.h"

#define SAME_BITS(a, b) same_bytes(&(a), &(b), 1, sizeof(a))

static bool same_bytes(const void *a, const void *b, size_t count, size_t size) {
    return count == 0 || memcmp(a, b, count * size) == 0;
}

// Holds a region's maximum edges too.
static strew_rect rect_around(strew_region region) {
    return strew_rect_grown(strew_rect_of(region), 2);
}

static strew_rect with_point(strew_rect rect, double x, double z) {
    return strew_rect_join(rect, rect_around((strew_region){x, z, x, z}));
}

// ---- Lists

typedef struct list_pair {
    const void *earlier, *later;
    size_t earlier_count, later_count;
    bool (*are_same)(const void *earlier, size_t earlier_index, const void *later, size_t later_index);
    strew_rect (*rect_of)(const void *list, size_t index);
} list_pair;

// How many items two lists share at each end.
typedef struct ends {
    size_t head, tail;
} ends;

static ends shared_ends(const list_pair *lists) {
    const size_t a = lists->earlier_count, b = lists->later_count, most = a < b ? a : b;
    ends shared = {0};
    while (shared.head < most && lists->are_same(lists->earlier, shared.head, lists->later, shared.head)) {
        shared.head++;
    }
    while (shared.head + shared.tail < most &&
           lists->are_same(lists->earlier, a - 1 - shared.tail, lists->later, b - 1 - shared.tail)) {
        shared.tail++;
    }
    return shared;
}

// Lists of one length are compared item by item. Of others, all that lies between their shared ends is marked.
static void mark_lists(strew_marker *marker, strew_patches *patches, const list_pair *lists) {
    const ends shared = shared_ends(lists);
    const size_t earlier_end = lists->earlier_count - shared.tail, later_end = lists->later_count - shared.tail;
    for (size_t index = shared.head; index < earlier_end || index < later_end; index++) {
        if (earlier_end != later_end || !lists->are_same(lists->earlier, index, lists->later, index)) {
            strew_mark(marker, patches, index < earlier_end ? lists->rect_of(lists->earlier, index) : (strew_rect){0});
            strew_mark(marker, patches, index < later_end ? lists->rect_of(lists->later, index) : (strew_rect){0});
        }
    }
}

// ---- Lattices

typedef struct lattice_pair {
    const float *earlier, *later;
    size_t floats; // for each sample
    int64_t columns, rows;
    const strew_lattice *lattice;
} lattice_pair;

static bool same_axis(const strew_axis *a, const strew_axis *b) {
    return a->origin == b->origin && a->low == b->low && a->high == b->high && a->scale == b->scale &&
           a->last_cell == b->last_cell;
}

static bool same_lattice(const strew_lattice *a, const strew_lattice *b) {
    return same_axis(&a->x, &b->x) && same_axis(&a->z, &b->z);
}

static bool same_samples(const lattice_pair *pair, int64_t first, int64_t count) {
    const size_t start = (size_t)first * pair->floats;
    return same_bytes(pair->earlier + start, pair->later + start, (size_t)count, pair->floats * sizeof(float));
}

static int64_t tick_of(const strew_axis *axis, int64_t sample) {
    return axis->origin + (int64_t)((double)sample * 0x1p64 / (double)axis->scale);
}

// A sample is read as far as its neighbours.
static void mark_block(strew_marker *marker, strew_patches *patches, const lattice_pair *pair, strew_rect block) {
    strew_rect differing = {0};
    for (int64_t row = block.min_z; row < block.max_z; row++) {
        for (int64_t column = block.min_x; column < block.max_x; column++) {
            if (!same_samples(pair, row * pair->columns + column, 1)) {
                differing = strew_rect_join(differing, (strew_rect){column - 1, row - 1, column + 1, row + 1});
            }
        }
    }
    const strew_axis *x = &pair->lattice->x, *z = &pair->lattice->z;
    const strew_rect ticks = {tick_of(x, differing.min_x), tick_of(z, differing.min_z), tick_of(x, differing.max_x),
                              tick_of(z, differing.max_z)};
    strew_mark(marker, patches, strew_rect_is_empty(differing) ? differing : strew_rect_grown(ticks, 2));
}

static void mark_lattices(strew_marker *marker, strew_patches *patches, const lattice_pair *pair) {
    enum { BLOCK = 16 };
    for (int64_t row = 0; row < pair->rows; row += BLOCK) {
        const int64_t end = strew_lesser(row + BLOCK, pair->rows);
        if (same_samples(pair, row * pair->columns, (end - row) * pair->columns)) {
            continue;
        }
        for (int64_t column = 0; column < pair->columns; column += BLOCK) {
            mark_block(marker, patches, pair,
                       (strew_rect){column, row, strew_lesser(column + BLOCK, pair->columns), end});
        }
    }
}

// ---- Grounds

static bool same_triangle(const void *earlier, size_t earlier_index, const void *later, size_t later_index) {
    bool is_same = strew_triangle_takes(earlier, earlier_index) == strew_triangle_takes(later, later_index);
    for (size_t corner = 0; corner < 3 && is_same; corner++) {
        const strew_vec3 a = strew_triangle_corner(earlier, earlier_index, corner);
        const strew_vec3 b = strew_triangle_corner(later, later_index, corner);
        is_same = SAME_BITS(a, b);
    }
    return is_same;
}

static strew_rect rect_of_triangle(const void *list, size_t index) {
    const strew_triangles *triangles = list;
    strew_rect rect = {0};
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vec3 at = strew_triangle_corner(triangles, index, corner);
        rect = with_point(rect, strew_metres(triangles->origin.x) + (double)at.x,
                          strew_metres(triangles->origin.z) + (double)at.z);
    }
    return rect;
}

// Whether the two differ at most in their posts or their triangles.
static bool are_laid_out_alike(const strew_ground *a, const strew_ground *b) {
    if (a->info.kind != b->info.kind) {
        return false;
    }
    switch (a->info.kind) {
    case STREW_GROUND_FLAT:
        return SAME_BITS(a->relief.level, b->relief.level);
    case STREW_GROUND_HEIGHTFIELD:
        return same_lattice(&a->relief.lattice, &b->relief.lattice) && a->info.diagonal == b->info.diagonal;
    case STREW_GROUND_MESH:
        return SAME_BITS(strew_ground_triangles(a)->origin, strew_ground_triangles(b)->origin) &&
               strew_ground_triangles(a)->ceiling == strew_ground_triangles(b)->ceiling;
    default:
        return false;
    }
}

void strew_mark_grounds(strew_marker *marker, strew_patches *patches, const strew_ground *earlier,
                        const strew_ground *later) {
    if (earlier == later) {
        return;
    }
    if (!are_laid_out_alike(earlier, later)) {
        strew_mark_everywhere(marker, patches);
    } else if (later->info.kind == STREW_GROUND_HEIGHTFIELD) {
        mark_lattices(marker, patches,
                      &(lattice_pair){earlier->relief.prepared, later->relief.prepared, STREW_POST_FLOATS,
                                      later->info.columns, later->info.rows, &later->relief.lattice});
    } else if (later->info.kind == STREW_GROUND_MESH) {
        const strew_triangles *a = strew_ground_triangles(earlier), *b = strew_ground_triangles(later);
        mark_lists(marker, patches, &(list_pair){a, b, a->count, b->count, same_triangle, rect_of_triangle});
    }
}

// ---- Masks

// Whether the two differ at most in their samples.
static bool are_read_alike(const strew_field *a, const strew_field *b) {
    const bool is_same_source =
        (a->samples.floats != NULL) == (b->samples.floats != NULL) && a->samples.next_row == b->samples.next_row &&
        a->samples.next_column == b->samples.next_column && same_lattice(&a->samples.lattice, &b->samples.lattice) &&
        SAME_BITS(a->samples.extent, b->samples.extent) && SAME_BITS(a->noise, b->noise) &&
        a->clumps.every == b->clumps.every && a->clumps.radius == b->clumps.radius &&
        a->clumps.fade == b->clumps.fade && a->clumps.seed == b->clumps.seed;
    return is_same_source && a->classes.count == b->classes.count &&
           same_bytes(a->classes.allowed, b->classes.allowed, a->classes.count, sizeof(int32_t)) &&
           SAME_BITS(a->range, b->range) && a->threshold == b->threshold && a->invert == b->invert;
}

void strew_mark_masks(strew_marker *marker, strew_patches *patches, const strew_mask *earlier,
                      const strew_mask *later) {
    if (earlier == later) {
        return;
    }
    if (!earlier || !later || !are_read_alike(&earlier->field, &later->field)) {
        strew_mark_everywhere(marker, patches);
    } else if (later->field.samples.floats) {
        const strew_samples *samples = &later->field.samples;
        mark_lattices(marker, patches,
                      &(lattice_pair){earlier->field.samples.floats, samples->floats, 1,
                                      samples->lattice.x.last_cell + 1 + (samples->next_column > 0),
                                      samples->lattice.z.last_cell + 1 + (samples->next_row > 0), &samples->lattice});
    }
}

// ---- Shapes

static bool same_point(const void *earlier, size_t earlier_index, const void *later, size_t later_index) {
    return SAME_BITS(((const strew_xz *)earlier)[earlier_index], ((const strew_xz *)later)[later_index]);
}

// Of the points from the last of the shared head to the first of the shared tail, as if they were a ring.
static strew_rect rect_between_ends(const strew_figure *figure, ends shared) {
    const size_t count = figure->point_count;
    const bool is_open = figure->kind == STREW_FIGURE_LINE;
    const size_t first = count + shared.head - !(is_open && shared.head == 0);
    const size_t last = 2 * count - shared.tail - (is_open && shared.tail == 0);
    strew_rect rect = {0};
    for (size_t index = first; index <= last; index++) {
        rect = with_point(rect, figure->points[index % count].x, figure->points[index % count].z);
    }
    return strew_rect_grown(rect, figure->kind == STREW_FIGURE_CIRCLE ? strew_ticks_up(figure->radius) : 0);
}

static strew_rect rect_of_figure(const void *list, size_t index) {
    return rect_between_ends((const strew_figure *)list + index, (ends){0});
}

static bool same_figure(const void *earlier, size_t earlier_index, const void *later, size_t later_index) {
    const strew_figure *a = (const strew_figure *)earlier + earlier_index;
    const strew_figure *b = (const strew_figure *)later + later_index;
    return a->kind == b->kind && a->radius == b->radius && a->point_count == b->point_count &&
           same_bytes(a->points, b->points, a->point_count, sizeof *a->points);
}

// Whether a hole that is the same in both may be cut from another polygon now.
static bool may_move_holes(const list_pair *figures) {
    const strew_figure *a = figures->earlier, *b = figures->later;
    const size_t count = figures->later_count, tail = shared_ends(figures).tail;
    if (figures->earlier_count != count) {
        return tail > 0 && b[count - tail].kind == STREW_FIGURE_HOLE;
    }
    size_t index = 1;
    while (index < count && (b[index].kind != STREW_FIGURE_HOLE || a[index - 1].kind == b[index - 1].kind)) {
        index++;
    }
    return index < count;
}

// Moving a few points of a long road, or of a lake's shore, changes only what lies between their neighbours.
static bool mark_reshaped(strew_marker *marker, strew_patches *patches, const list_pair *figures) {
    const ends others = shared_ends(figures);
    const size_t changed = figures->later_count - others.head - others.tail;
    if (figures->earlier_count != figures->later_count || changed != 1) {
        return false;
    }
    const strew_figure *a = (const strew_figure *)figures->earlier + others.head;
    const strew_figure *b = (const strew_figure *)figures->later + others.head;
    if (a->kind != b->kind || a->kind == STREW_FIGURE_CIRCLE || a->kind == STREW_FIGURE_POINT) {
        return false;
    }
    const ends shared =
        shared_ends(&(list_pair){a->points, b->points, a->point_count, b->point_count, same_point, NULL});
    strew_mark(marker, patches, strew_rect_join(rect_between_ends(a, shared), rect_between_ends(b, shared)));
    return true;
}

void strew_mark_shapes(strew_marker *marker, strew_patches *patches, const strew_shape *earlier,
                       const strew_shape *later) {
    const strew_shape_info a = strew_shape_describe(earlier), b = strew_shape_describe(later);
    const list_pair figures = {a.figures, b.figures, a.figure_count, b.figure_count, same_figure, rect_of_figure};
    if (earlier == later) {
        return;
    }
    if (may_move_holes(&figures)) {
        strew_mark(marker, patches, strew_rect_join(rect_around(a.region), rect_around(b.region)));
    } else if (!mark_reshaped(marker, patches, &figures)) {
        mark_lists(marker, patches, &figures);
    }
}

// ---- Patterns

static bool same_row(const void *earlier, size_t earlier_index, const void *later, size_t later_index) {
    const strew_along_pattern *before = earlier, *after = later;
    const strew_row *a = &before->rows.each[earlier_index], *b = &after->rows.each[later_index];
    const strew_curve *from = a->curve, *to = b->curve;
    return a->key == b->key && (a->figure == b->figure || after->along->pick_count == 0) &&
           from->closed == to->closed && from->draped == to->draped && from->is_straight == to->is_straight &&
           from->knot_count == to->knot_count && same_bytes(from->knots, to->knots, to->knot_count, sizeof *to->knots);
}

static strew_rect rect_of_row(const void *list, size_t index) {
    const strew_along_pattern *pattern = list;
    return strew_rect_grown(rect_around(strew_curve_region(pattern->rows.each[index].curve)), pattern->reach);
}

static bool same_anchor(const void *earlier, size_t earlier_index, const void *later, size_t later_index) {
    const strew_anchor *a = (const strew_anchor *)earlier + earlier_index,
                       *b = (const strew_anchor *)later + later_index;
    return SAME_BITS(a->at, b->at) && a->twins == b->twins;
}

static strew_rect rect_of_anchor(const void *list, size_t index) {
    return strew_rect_at(((const strew_anchor *)list)[index].at);
}

void strew_mark_patterns(strew_marker *marker, strew_patches *patches, const strew_pattern_plan *earlier,
                         const strew_pattern_plan *later) {
    if (later->kind == STREW_PATTERN_ALONG) {
        const strew_along_pattern *a = &earlier->along, *b = &later->along;
        mark_lists(marker, patches, &(list_pair){a, b, a->rows.count, b->rows.count, same_row, rect_of_row});
    } else if (later->kind == STREW_PATTERN_POINTS) {
        const strew_points_pattern *a = &earlier->points, *b = &later->points;
        mark_lists(marker, patches,
                   &(list_pair){a->anchors, b->anchors, a->count, b->count, same_anchor, rect_of_anchor});
    }
}

bool strew_models_are_same(const strew_model *earlier, const strew_model *later) {
    const size_t joint_count = later->mesh ? later->mesh->joint_count : 0;
    bool is_same = strew_vec3_equals(earlier->bounds.min, later->bounds.min) &&
                   strew_vec3_equals(earlier->bounds.max, later->bounds.max) &&
                   (earlier->mesh ? earlier->mesh->joint_count : 0) == joint_count;
    for (size_t index = 0; is_same && index < joint_count; index++) {
        const strew_joint *a = &earlier->mesh->joints[index], *b = &later->mesh->joints[index];
        is_same = strcmp(a->name, b->name) == 0 && strew_vec3_equals(a->position, b->position) &&
                  a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
                  a->rotation.w == b->rotation.w;
    }
    return is_same;
}
