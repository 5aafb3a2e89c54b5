// The surface pattern: random points by area on a mesh ground's faces, spaced in 3D if the layer asks for that.
#ifndef STREW_PLACE_PATTERN_SURFACE_H
#define STREW_PLACE_PATTERN_SURFACE_H

#include "place/seed.h"

typedef struct strew_surface_pattern strew_surface_pattern;

// The least, the typical and the greatest `strew_seed_room` in a layer. All 0 for no spacing.
typedef struct strew_rooms {
    float least, typical, most;
} strew_rooms;

// `density` is 0 for as many as the spacing allows, and is set to the density that the pattern has.
// The ground is a mesh. It and the plan outlive the pattern.
strew_status strew_surface_pattern_create(const strew_ground *ground, const strew_plan *plan, strew_faces faces,
                                          strew_rooms rooms, double *density, const strew_allocator *allocator,
                                          strew_surface_pattern **pattern, strew_error *error);
void strew_surface_pattern_destroy(strew_surface_pattern *pattern);

// The most seeds in any square of this side, in ticks, wherever it lies. `with_rejected` counts those too.
double strew_surface_pattern_bound(const strew_surface_pattern *pattern, int64_t side, bool with_rejected);

// Sows each seed in the sieve's window with its surface, in an order that the window does not affect.
void strew_surface_pattern_sow(const strew_surface_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve);

#endif
