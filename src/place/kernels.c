// Choosing the instruction set at run time.
#include "place/kernels.h"

static const strew_kernels *kernels_of(strew_isa isa) {
#ifdef STREW_HAS_AVX2
    if (isa == STREW_ISA_AVX2 && __builtin_cpu_supports("avx2")) {
        return &strew_kernels_8;
    }
#endif
#ifdef STREW_FOUR_LANES
    if (isa == STREW_FOUR_LANES) {
        return &strew_kernels_4;
    }
#endif
    return isa == STREW_ISA_SCALAR ? &strew_kernels_1 : NULL;
}

// For any one processor, the list runs from the slowest to the fastest.
static strew_isa resolve(strew_isa isa) {
    if (isa != STREW_ISA_BEST) {
        return isa;
    }
    int best = STREW_ISA_COUNT - 1;
    while (!kernels_of((strew_isa)best)) {
        best--;
    }
    return (strew_isa)best;
}

const strew_kernels *strew_kernels_for(strew_isa isa) {
    return kernels_of(resolve(isa));
}

bool strew_isa_available(strew_isa isa) {
    return strew_kernels_for(isa) != NULL;
}

const char *strew_isa_name(strew_isa isa) {
    static const char names[STREW_ISA_COUNT][8] = {
        [STREW_ISA_SCALAR] = "scalar", [STREW_ISA_SSE2] = "sse2", [STREW_ISA_AVX2] = "avx2",
        [STREW_ISA_NEON] = "neon",     [STREW_ISA_WASM] = "wasm",
    };
    return (unsigned)isa < STREW_ISA_COUNT ? names[resolve(isa)] : NULL;
}

strew_status strew_isa_check(strew_isa isa, strew_error *error) {
    if (strew_isa_available(isa)) {
        return STREW_OK;
    }
    const char *name = strew_isa_name(isa);
    return strew_fail(error, STREW_UNSUPPORTED, "this build or processor does not have %s",
                      name ? name : "that instruction set");
}
