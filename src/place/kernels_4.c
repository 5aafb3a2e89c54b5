// The stages for SSE2, NEON or wasm SIMD.
#include "place/kernels.h"

#ifdef STREW_FOUR_LANES
#define WIDE_WIDTH 4
#include "place/kernels_wide.h"

const strew_kernels strew_kernels_4 = WIDE_KERNELS;
#endif
