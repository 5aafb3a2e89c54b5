// The stages for AVX2.
#include "place/kernels.h"

#ifdef STREW_HAS_AVX2
#include <immintrin.h>
#include <string.h>

STREW_BEGIN_AVX2
#define WIDE_WIDTH 8
#include "place/kernels_wide.h"

const strew_kernels strew_kernels_8 = WIDE_KERNELS;
STREW_END_AVX2
#endif
