#include "ground/face_tree.h"

#include "base/memory.h"
#include "base/wide.h"

// Past UNEVEN_DEPTH, groups are cut in half by number, and STREW_MAX_GROUND_TRIANGLES can be halved 27 times.
enum { LEAF_TRIANGLES = 4, UNEVEN_DEPTH = 64, MOST_DEPTH = UNEVEN_DEPTH + 27 };

// In metres: far more than `across` can be out by rounding, anywhere in the world.
#define BAND_MARGIN 1e-6

typedef struct strew_face_node {
    strew_bounds box;
    float across_x, across_z; // the direction across the band
    double band_low, band_high;
    uint32_t first, count; // triangles in the order; or, with a count of 0, the first of two children
} face_node;

// X, Y and Z of each corner. The ends of the longest edge in plan come first.
enum { START = 0, END = 3, APEX = 6, COORDINATES = 9 };

typedef struct face {
    float at[COORDINATES];
    uint32_t triangle;
} face;

typedef struct spread {
    float low[COORDINATES], high[COORDINATES];
} spread;

static face face_of(const strew_triangles *triangles, uint32_t triangle) {
    face made = {.triangle = triangle};
    float longest = -1.0F;
    for (size_t corner = 0; corner < 3; corner++) {
        const strew_vec3 a = strew_triangle_corner(triangles, triangle, corner);
        const strew_vec3 b = strew_triangle_corner(triangles, triangle, (corner + 1) % 3);
        const float x = b.x - a.x;
        const float z = b.z - a.z;
        if (x * x + z * z > longest) {
            longest = x * x + z * z;
            // Parallel edges must run the same way. The line that divides the ways is at an angle that few builders
            // use.
            const bool forward = x + 0.37F * z > 0.0F;
            const strew_vec3 corners[3] = {forward ? a : b, forward ? b : a,
                                           strew_triangle_corner(triangles, triangle, (corner + 2) % 3)};
            memcpy(made.at, corners, sizeof made.at);
        }
    }
    return made;
}

static spread spread_of(const face *faces, size_t count) {
    spread all;
    memcpy(all.low, faces->at, sizeof all.low);
    memcpy(all.high, faces->at, sizeof all.high);
    for (size_t index = 1; index < count; index++) {
        for (size_t key = 0; key < COORDINATES; key++) {
            all.low[key] = wide_min(all.low[key], faces[index].at[key]);
            all.high[key] = wide_max(all.high[key], faces[index].at[key]);
        }
    }
    return all;
}

static float middle(const spread *all, size_t key) {
    return 0.5F * (all->low[key] + all->high[key]);
}

static strew_vec3 extreme(const float *at, float (*pick)(float, float)) {
    return (strew_vec3){pick(pick(at[START], at[END]), at[APEX]), pick(pick(at[START + 1], at[END + 1]), at[APEX + 1]),
                        pick(pick(at[START + 2], at[END + 2]), at[APEX + 2])};
}

static double across(const face_node *node, double x, double z) {
    return (double)node->across_x * x + (double)node->across_z * z;
}

static void enclose(face_node *node, const face *faces, const spread *all) {
    const float along_x = middle(all, END) - middle(all, START);
    const float along_z = middle(all, END + 2) - middle(all, START + 2);
    const float length = wide_max(fabsf(along_x) + fabsf(along_z), FLT_MIN);
    node->box = (strew_bounds){extreme(all->low, wide_min), extreme(all->high, wide_max)};
    node->across_x = -along_z / length;
    node->across_z = along_x / length;
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t index = 0; index < node->count; index++) {
        for (size_t corner = START; corner <= APEX; corner += 3) {
            const double offset = across(node, faces[index].at[corner], faces[index].at[corner + 2]);
            low = offset < low ? offset : low;
            high = offset > high ? offset : high;
        }
    }
    node->band_low = low - BAND_MARGIN;
    node->band_high = high + BAND_MARGIN;
}

// Cuts across the middle of the coordinate in which the edges' ends differ most. Returns how many come before the cut.
static uint32_t cut(face *faces, uint32_t count, const spread *all) {
    size_t widest = START;
    for (size_t key = START + 1; key < APEX; key++) {
        widest = all->high[key] - all->low[key] > all->high[widest] - all->low[widest] ? key : widest;
    }
    const float limit = middle(all, widest);
    uint32_t before = 0;
    for (uint32_t index = 0; index < count; index++) {
        const face next = faces[index];
        if (next.at[widest] < limit) {
            faces[index] = faces[before];
            faces[before++] = next;
        }
    }
    return before ? before : count / 2;
}

// Each node starts as a leaf, and is split if it holds too many.
static bool grow(strew_face_tree *tree, face *faces, uint32_t count, const strew_allocator *allocator) {
    size_t capacity = count / 2 + 1;
    tree->nodes = strew_allocate(allocator, capacity, sizeof *tree->nodes);
    if (!tree->nodes) {
        return false;
    }
    tree->nodes[0] = (face_node){.count = count};
    uint32_t node_count = 1;
    struct task {
        uint32_t node, depth;
    } waiting[MOST_DEPTH + 1] = {{0, 0}};
    for (size_t left = 1; left > 0;) {
        const struct task task = waiting[--left];
        const uint32_t first = tree->nodes[task.node].first;
        const uint32_t held = tree->nodes[task.node].count;
        const spread all = spread_of(faces + first, held);
        enclose(&tree->nodes[task.node], faces + first, &all);
        if (held <= LEAF_TRIANGLES) {
            continue;
        }
        face_node *nodes = strew_grow(allocator, tree->nodes, node_count, &capacity, node_count + 2, sizeof *nodes);
        if (!nodes) {
            return false;
        }
        tree->nodes = nodes;
        const uint32_t before = task.depth < UNEVEN_DEPTH ? cut(faces + first, held, &all) : held / 2;
        nodes[task.node].first = node_count;
        nodes[task.node].count = 0;
        nodes[node_count] = (face_node){.first = first, .count = before};
        waiting[left++] = (struct task){node_count++, task.depth + 1};
        nodes[node_count] = (face_node){.first = first + before, .count = held - before};
        waiting[left++] = (struct task){node_count++, task.depth + 1};
    }
    return true;
}

bool strew_face_tree_build(strew_face_tree *tree, const strew_triangles *triangles, const uint32_t *chosen,
                           size_t count, const strew_allocator *allocator) {
    *tree = (strew_face_tree){0};
    if (count == 0) {
        return true;
    }
    face *faces = strew_allocate(allocator, count, sizeof *faces);
    if (!faces) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        faces[index] = face_of(triangles, chosen[index]);
    }
    if (grow(tree, faces, (uint32_t)count, allocator)) {
        tree->order = strew_allocate(allocator, count, sizeof *tree->order);
    }
    for (size_t index = 0; tree->order && index < count; index++) {
        tree->order[index] = faces[index].triangle;
    }
    strew_release(allocator, faces);
    return tree->order != NULL;
}

void strew_face_tree_release(const strew_face_tree *tree, const strew_allocator *allocator) {
    strew_release(allocator, tree->order);
    strew_release(allocator, tree->nodes);
}

// Whether the fall passes through the node's bounds. Which test fails cannot be predicted, so all are made.
static inline bool passes(const face_node *node, const strew_fall *fall) {
    const strew_bounds *box = &node->box;
    const float x = (float)fall->x; // rounding cannot take it past a float
    const float z = (float)fall->z;
    const double offset = across(node, fall->x, fall->z);
    return (x >= box->min.x) & (x <= box->max.x) & (z >= box->min.z) & (z <= box->max.z) & (offset >= node->band_low) &
           (offset <= node->band_high) & (box->min.y <= fall->ceiling);
}

void strew_face_tree_try(const strew_face_tree *tree, const strew_triangles *triangles, strew_fall *fall) {
    const face_node *waiting[MOST_DEPTH + 1];
    waiting[0] = tree->nodes;
    for (size_t left = passes(tree->nodes, fall); left > 0;) {
        const face_node *node = waiting[--left];
        if (node->box.max.y < fall->height) {
            continue;
        }
        for (uint32_t index = 0; index < node->count; index++) {
            strew_meeting meeting = {.fall = fall, .triangle = tree->order[node->first + index]};
            if (strew_meet(&meeting, triangles)) {
                strew_land(&meeting, triangles);
            }
        }
        if (node->count == 0) {
            // The higher child goes first, since a landing there may spare the other.
            const face_node *children = &tree->nodes[node->first];
            const size_t higher = children[1].box.max.y > children[0].box.max.y;
            waiting[left] = &children[1 - higher];
            left += passes(&children[1 - higher], fall);
            waiting[left] = &children[higher];
            left += passes(&children[higher], fall);
        }
    }
}
