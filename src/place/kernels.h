// Which instruction sets this build has. Each is a file that includes "place/kernels_wide.h" at its own width.
#ifndef STREW_PLACE_KERNELS_H
#define STREW_PLACE_KERNELS_H

#include "place/sieve.h"

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 9)
#if defined(__SSE2__)
#define STREW_FOUR_LANES STREW_ISA_SSE2
#elif defined(__AARCH64EL__)
#define STREW_FOUR_LANES STREW_ISA_NEON
#elif defined(__wasm_simd128__)
#define STREW_FOUR_LANES STREW_ISA_WASM
#endif
// With Microsoft's runtime, Clang cannot ask the processor what it has.
#if defined(__x86_64__) && !defined(_MSC_VER)
#define STREW_HAS_AVX2
#endif
#endif

// What lies between these is compiled for AVX2, so that its file needs no flags of its own. Include system headers
// before them.
#ifdef __clang__
#define STREW_BEGIN_AVX2 _Pragma("clang attribute push(__attribute__((target(\"avx2,popcnt\"))), apply_to = function)")
#define STREW_END_AVX2 _Pragma("clang attribute pop")
#else
#define STREW_BEGIN_AVX2 _Pragma("GCC target(\"avx2,popcnt\")")
#define STREW_END_AVX2
#endif

extern const strew_kernels strew_kernels_1, strew_kernels_4, strew_kernels_8;

#endif
