// The built-in plants and the rock.
#include "base/check.h"
#include "model/models.h"

static const strew_vector origin = {0.0, 0.0, 0.0};

static void sculpt_lumps(strew_sculptor *sculptor, const strew_lump *lumps, size_t count) {
    for (const strew_lump *lump = lumps; lump < lumps + count; lump++) {
        strew_sculpt_shade(sculptor, lump->centre.y - 0.6 * lump->radii.y, lump->centre.y + lump->radii.y);
        strew_sculpt_lump(sculptor, *lump);
    }
}

void strew_sculpt_pine(strew_sculptor *sculptor) {
    static const strew_paint needles = {"needles", {0.085, 0.25, 0.085}, {0.016, 0.075, 0.05}, 0.2, false};
    static const strew_paint bark = {"bark", {0.21, 0.105, 0.055}, {0.085, 0.045, 0.028}, 0.3, false};

    // Each tier is a star-shaped skirt, hollow below, whose tip is hidden in the next.
    static const struct {
        double rim, tip, radius;
        unsigned boughs;
    } tiers[] = {{1.9, 5.6, 2.75, 9}, {3.5, 7.0, 2.35, 8},  {5.1, 8.3, 1.95, 8},
                 {6.7, 9.6, 1.55, 7}, {8.2, 10.7, 1.15, 6}, {9.7, 12.0, 0.75, 5}};
    strew_sculpt_part(sculptor, &needles);
    strew_sculpt_shade(sculptor, 0.0, 11.0);
    for (size_t tier = 0; tier < STREW_COUNT_OF(tiers); tier++) {
        const double rim = tiers[tier].rim;
        const double radius = tiers[tier].radius;
        const strew_ring skirt[] = {
            {{0.0, rim + 0.4 * radius, 0.0}, 0.0}, {{0.0, rim, 0.0}, radius}, {{0.0, tiers[tier].tip, 0.0}, 0.0}};
        const strew_section star = {.sides = 2 * tiers[tier].boughs,
                                    .turn_degrees = 180.0 * strew_sculpt_chance(sculptor, 0),
                                    .roughness = 0.06,
                                    .notch = 0.24,
                                    .lift = 0.16};
        strew_sculpt_tube(sculptor, star, skirt, STREW_COUNT_OF(skirt));
    }

    static const strew_ring trunk[] = {{{0.0, -0.5, 0.0}, 0.48}, {{0.0, 0.45, 0.0}, 0.3}, {{0.0, 3.4, 0.0}, 0.21}};
    strew_sculpt_part(sculptor, &bark);
    strew_sculpt_tube(sculptor, (strew_section){.sides = 6, .roughness = 0.08}, trunk, STREW_COUNT_OF(trunk));
}

void strew_sculpt_oak(strew_sculptor *sculptor) {
    static const strew_paint leaves = {"leaves", {0.25, 0.41, 0.06}, {0.07, 0.185, 0.04}, 0.18, false};
    static const strew_paint bark = {"bark", {0.23, 0.14, 0.08}, {0.09, 0.058, 0.036}, 0.3, false};

    static const strew_lump crown[] = {{{0.1, 7.6, -0.1}, {2.9, 2.4, 2.9}, 32, 0.07},
                                       {{2.5, 5.6, 0.6}, {2.15, 1.7, 2.1}, 22, 0.07},
                                       {{-2.0, 6.0, 1.7}, {2.2, 1.75, 2.1}, 22, 0.07},
                                       {{-1.5, 5.3, -2.1}, {2.1, 1.6, 2.0}, 20, 0.07},
                                       {{1.6, 6.5, -2.2}, {1.6, 1.35, 1.6}, 16, 0.07}};
    strew_sculpt_part(sculptor, &leaves);
    sculpt_lumps(sculptor, crown, STREW_COUNT_OF(crown));

    static const strew_ring trunk[] = {
        {{0.0, -0.5, 0.0}, 0.95}, {{0.0, 0.6, 0.0}, 0.53}, {{0.12, 2.7, 0.05}, 0.43}, {{-0.1, 7.0, -0.1}, 0.0}};
    static const strew_ring limbs[][3] = {
        {{{0.1, 2.1, 0.05}, 0.3}, {{1.5, 3.6, 0.35}, 0.24}, {{2.6, 6.0, 0.6}, 0.0}},
        {{{0.05, 2.5, 0.05}, 0.3}, {{-1.1, 3.9, 0.95}, 0.22}, {{-2.0, 6.4, 1.7}, 0.0}},
        {{{0.05, 2.0, 0.0}, 0.28}, {{-0.8, 3.3, -1.1}, 0.21}, {{-1.5, 5.7, -2.1}, 0.0}}};
    strew_sculpt_part(sculptor, &bark);
    strew_sculpt_tube(sculptor, (strew_section){.sides = 7, .roughness = 0.1}, trunk, STREW_COUNT_OF(trunk));
    for (size_t limb = 0; limb < STREW_COUNT_OF(limbs); limb++) {
        strew_sculpt_tube(sculptor, (strew_section){.sides = 4}, limbs[limb], STREW_COUNT_OF(limbs[limb]));
    }
}

void strew_sculpt_bush(strew_sculptor *sculptor) {
    static const strew_paint leaves = {"leaves", {0.17, 0.34, 0.07}, {0.035, 0.115, 0.035}, 0.2, false};
    static const strew_lump clumps[] = {{{0.0, 0.52, 0.0}, {0.66, 0.68, 0.64}, 24, 0.08},
                                        {{0.55, 0.27, 0.2}, {0.46, 0.46, 0.46}, 16, 0.08},
                                        {{-0.48, 0.24, 0.34}, {0.42, 0.42, 0.42}, 14, 0.08},
                                        {{-0.2, 0.3, -0.5}, {0.48, 0.5, 0.44}, 14, 0.08}};
    strew_sculpt_part(sculptor, &leaves);
    sculpt_lumps(sculptor, clumps, STREW_COUNT_OF(clumps));
}

// A leaf that rises from `root`, bends toward `heading` and ends in a point.
static void sculpt_blade(strew_sculptor *sculptor, strew_vector root, double heading, double reach, double height,
                         double width) {
    const strew_vector knee = strew_sculpt_point(root, heading, 0.35 * reach, 0.62 * height);
    const strew_vector left = strew_sculpt_point(knee, heading + 90.0, 0.5 * width, 0.0);
    const strew_vector right = strew_sculpt_point(knee, heading - 90.0, 0.5 * width, 0.0);
    strew_sculpt_quad(sculptor, strew_sculpt_point(root, heading + 90.0, 0.3 * width, 0.0),
                      strew_sculpt_point(root, heading - 90.0, 0.3 * width, 0.0), right, left);
    strew_sculpt_triangle(sculptor, left, right, strew_sculpt_point(root, heading, reach, height));
}

void strew_sculpt_grass(strew_sculptor *sculptor) {
    static const strew_paint blades = {"blades", {0.36, 0.5, 0.09}, {0.09, 0.22, 0.04}, 0.2, true};
    enum { BLADES = 13 };
    strew_sculpt_part(sculptor, &blades);
    strew_sculpt_shade(sculptor, 0.0, 0.36);
    for (unsigned blade = 0; blade < BLADES; blade++) {
        // Blades in the middle of the tuft stand tall, and those outside lean away.
        const double outward = (blade + 0.5) / BLADES;
        const double heading = 137.5 * blade + 15.0 * strew_sculpt_chance(sculptor, 0);
        const double height = 0.52 - 0.24 * outward + 0.05 * strew_sculpt_chance(sculptor, 1);
        sculpt_blade(sculptor, strew_sculpt_point(origin, heading, 0.02 + 0.06 * outward, -0.04), heading,
                     0.07 + 0.19 * outward, height, 0.055);
    }
}

typedef struct blossom {
    strew_vector centre;
    double radius;
    strew_vector facing; // in plan: the way that it nods, and how far
} blossom;

// A point of a blossom, in shares of its radius.
static strew_vector blossom_point(const blossom *flower, double heading, double distance, double height) {
    strew_vector point = strew_sculpt_point(strew_vector_scale(flower->facing, height), heading, distance, height);
    point.y -= strew_vector_dot(flower->facing, strew_sculpt_point(origin, heading, distance, 0.0));
    return strew_vector_add(flower->centre, strew_vector_scale(point, flower->radius));
}

void strew_sculpt_flower(strew_sculptor *sculptor) {
    static const strew_paint petals = {"petals", {0.9, 0.3, 0.42}, {0.7, 0.12, 0.26}, 0.6, true};
    static const strew_paint hearts = {"hearts", {0.95, 0.62, 0.05}, {0.8, 0.38, 0.02}, 0.5, true};
    static const strew_paint stems = {"stems", {0.2, 0.4, 0.08}, {0.06, 0.19, 0.04}, 0.2, true};
    static const blossom flowers[] = {{{0.02, 0.42, -0.04}, 0.078, {0.2, 0.0, 0.35}},
                                      {{-0.11, 0.31, 0.03}, 0.07, {-0.5, 0.0, 0.3}},
                                      {{0.11, 0.24, 0.04}, 0.06, {0.55, 0.0, -0.1}}};
    const blossom *end = flowers + STREW_COUNT_OF(flowers);
    enum { PETALS = 6, PETAL_DEGREES = 360 / PETALS };

    strew_sculpt_part(sculptor, &petals);
    for (const blossom *flower = flowers; flower < end; flower++) {
        for (int heading = 0; heading < 360; heading += PETAL_DEGREES) {
            strew_sculpt_quad(sculptor, flower->centre, blossom_point(flower, heading - 26.0, 0.76, 0.3),
                              blossom_point(flower, heading, 1.0, 0.26),
                              blossom_point(flower, heading + 26.0, 0.76, 0.3));
        }
    }

    strew_sculpt_part(sculptor, &hearts);
    for (const blossom *flower = flowers; flower < end; flower++) {
        for (int heading = 0; heading < 360; heading += PETAL_DEGREES) {
            strew_sculpt_triangle(sculptor, blossom_point(flower, heading, 0.32, 0.15),
                                  blossom_point(flower, heading + PETAL_DEGREES, 0.32, 0.15),
                                  blossom_point(flower, 0.0, 0.0, 0.34));
        }
    }

    strew_sculpt_part(sculptor, &stems);
    strew_sculpt_shade(sculptor, -0.05, 0.2);
    for (const blossom *flower = flowers; flower < end; flower++) {
        const strew_vector top = flower->centre;
        const strew_ring stem[] = {
            {{0.0, -0.04, 0.0}, 0.0}, {{0.55 * top.x, 0.4 * top.y, 0.55 * top.z}, 0.007}, {top, 0.005}};
        strew_sculpt_tube(sculptor, (strew_section){.sides = 3}, stem, STREW_COUNT_OF(stem));
    }
    for (unsigned leaf = 0; leaf < 4; leaf++) {
        sculpt_blade(sculptor, (strew_vector){0.0, -0.03, 0.0}, 20.0 + 97.0 * leaf, 0.16, 0.2 - 0.02 * leaf, 0.045);
    }
}

void strew_sculpt_rock(strew_sculptor *sculptor) {
    static const strew_paint stone = {"stone", {0.37, 0.355, 0.32}, {0.15, 0.15, 0.155}, 0.25, false};
    static const strew_lump boulders[] = {{{-0.08, 0.27, 0.0}, {0.78, 0.62, 0.6}, 22, 0.15},
                                          {{0.56, 0.08, 0.36}, {0.36, 0.3, 0.32}, 12, 0.15}};
    strew_sculpt_part(sculptor, &stone);
    sculpt_lumps(sculptor, boulders, STREW_COUNT_OF(boulders));
}
