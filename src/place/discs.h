// Discs that are added one at a time, and whether another would overlap any of them.
#ifndef STREW_PLACE_DISCS_H
#define STREW_PLACE_DISCS_H

#include <strew/host.h>

// In metres, within the world.
typedef struct strew_disc {
    double x, z, radius;
} strew_disc;

// Discs are hashed by the square cell that holds their centre.
typedef struct strew_discs {
    struct strew_discs_member *members; // numbered from 1, so that 0 can end a chain
    uint32_t *buckets;                  // the first member of each chain
    uint32_t count, bucket_count;
    double largest_radius, cell_side;
} strew_discs;

// With room for `capacity` discs. Release it even if this fails.
strew_status strew_discs_start(strew_discs *discs, uint32_t capacity, const strew_allocator *allocator,
                               strew_error *error);
void strew_discs_release(const strew_discs *discs, const strew_allocator *allocator);

// Discs that only touch do not overlap. The cells grow to suit the disc, so it need never look at more than nine.
bool strew_discs_overlap(strew_discs *discs, strew_disc disc);
void strew_discs_add(strew_discs *discs, strew_disc disc);

#endif
