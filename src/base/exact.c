#include "base/exact.h"

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>

// MXCSR with every exception masked, and the six flags that only record them.
enum { DEFAULT_MODE = 0x1f80, FLAGS = 0x3f };

static strew_float_mode read_mode(void) {
    return _mm_getcsr();
}

static void write_mode(strew_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

enum { DEFAULT_MODE = 0, FLAGS = 0 };

static strew_float_mode read_mode(void) {
    strew_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(strew_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else // WebAssembly has only the default mode. On other processors the host has to keep it.

enum { DEFAULT_MODE = 0, FLAGS = 0 };

static strew_float_mode read_mode(void) {
    return DEFAULT_MODE;
}

static void write_mode(strew_float_mode mode) {
    (void)mode;
}

#endif

static int is_default(strew_float_mode mode) {
    return (mode & ~(strew_float_mode)FLAGS) == DEFAULT_MODE;
}

strew_float_mode strew_float_mode_enter(void) {
    const strew_float_mode host = read_mode();
    if (!is_default(host)) {
        write_mode(DEFAULT_MODE);
    }
    return host;
}

void strew_float_mode_leave(strew_float_mode host) {
    if (!is_default(host)) {
        write_mode(host);
    }
}
