// The stages in plain C.
#include "place/kernels.h"
#include "place/kernels_wide.h"

const strew_kernels strew_kernels_1 = WIDE_KERNELS;
