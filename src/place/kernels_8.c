// The stages for AVX2. Pragmas choose the instructions, so that the file needs no flags of its own.
#include "place/kernels.h"

#ifdef STREW_HAS_AVX2
#include <immintrin.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,popcnt")
#endif

#define WIDE_WIDTH 8
#include "place/kernels_wide.h"

const strew_kernels strew_kernels_8 = WIDE_KERNELS;

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
