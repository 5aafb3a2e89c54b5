// The loops of sets and scenes for AVX2.
#include "scene/kernels.h"

#ifdef STREW_HAS_AVX2
#include <immintrin.h>
#include <string.h>

STREW_BEGIN_AVX2
#define WIDE_WIDTH 8
#include "scene/kernels_wide.h"

const strew_scene_kernels strew_scene_kernels_8 = WIDE_SCENE_KERNELS;
STREW_END_AVX2
#endif
