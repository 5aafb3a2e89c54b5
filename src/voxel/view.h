// What all the rays of a picture share, and what each sample of a pixel has to itself.
#ifndef STREW_VOXEL_VIEW_H
#define STREW_VOXEL_VIEW_H

#include "voxel/film.h"
#include "voxel/light_tree.h"
#include "voxel/sky.h"
#include "voxel/trace.h"
#include "voxel/water.h"

// How far off a surface a ray starts: two steps of a float, at the far side of the largest scene.
#define STREW_RAY_GAP (1.0 / 128)

typedef struct strew_vista {
    const strew_voxel_scene *scene;
    const strew_picture_def *def;
    strew_sky sky;
    strew_lake lake;
    strew_light_tree lights;
    strew_srgb_table srgb;
} strew_vista;

typedef struct strew_eye {
    const strew_vista *view;
    uint32_t x, y, sample;
    strew_picture_tally *tally;
} strew_eye;

// What draws are for. Each has two numbers.
typedef enum strew_draw_use { STREW_DRAW_SKY, STREW_DRAW_SUN, STREW_DRAW_LIGHT, STREW_DRAW_GLOSS } strew_draw_use;

typedef struct strew_draw_pair {
    double u, v;
} strew_draw_pair;

// The draws for one of the `count` rays that a sample has for a use. A pixel's rays cover the unit square evenly.
strew_draw_pair strew_eye_draw(const strew_eye *eye, strew_draw_use use, uint32_t ray, uint32_t count);

// A direction, moved across itself to a point in a disc. With a radius of 1 it is lifted from there to the hemisphere,
// which is how a matt face gathers light.
strew_vector strew_spread(strew_vector direction, double radius, strew_draw_pair draw);

// `strew_scene_trace` and `strew_scene_blocks`, counted.
bool strew_eye_trace(const strew_eye *eye, strew_vector origin, strew_vector direction, double reach,
                     strew_voxel_hit *hit);
bool strew_eye_blocked(const strew_eye *eye, strew_vector origin, strew_vector direction, double reach,
                       bool passes_glow);

// The light that reaches the eye along a ray.
strew_rgb strew_eye_look(const strew_eye *eye, strew_vector origin, strew_vector direction);

#endif
