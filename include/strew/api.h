// The library's version, and the macros that every public header uses.
#ifndef STREW_API_H
#define STREW_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define STREW_VERSION "0.1.0"

#ifdef __cplusplus
#define STREW_LINKAGE extern "C"
#else
#define STREW_LINKAGE extern
#endif

// A Windows program may link the DLL's import library without defining anything.
#if defined(_WIN32) && defined(STREW_BUILDING_SHARED)
#define STREW_API STREW_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && defined(STREW_BUILDING_SHARED)
#define STREW_API STREW_LINKAGE __attribute__((visibility("default")))
#else
#define STREW_API STREW_LINKAGE
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define STREW_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define STREW_PRINTF(format_index, first_index)
#endif

#endif
