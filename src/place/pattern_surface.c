// TODO(solids): a stand-in so that the library links. Replace this whole file; on a conflict, keep yours.
#include "place/pattern_surface.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

strew_status strew_surface_pattern_create(const strew_ground *ground, const strew_plan *plan, strew_faces faces,
                                          strew_rooms rooms, double *density, const strew_allocator *allocator,
                                          strew_surface_pattern **pattern, strew_error *error) {
    return strew_fail(error, STREW_UNSUPPORTED, "the surface pattern has not landed yet");
}

void strew_surface_pattern_destroy(strew_surface_pattern *pattern) {
}

double strew_surface_pattern_bound(const strew_surface_pattern *pattern, int64_t side, bool with_rejected) {
    return 0;
}

void strew_surface_pattern_sow(const strew_surface_pattern *pattern, const strew_kernels *kernels, strew_sieve *sieve) {
}
