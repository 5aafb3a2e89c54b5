// The glue is the public calls with their structs laid flat, so that JavaScript need not know how C lays them out.
//
// A call takes numbers, and leaves its results in a reply: as doubles, which hold any address or size with no sign.
// One that can fail returns its status.
#ifndef STREW_JS_GLUE_H
#define STREW_JS_GLUE_H

#include <strew/status.h>

#include <string.h>

#define EXPORT __attribute__((visibility("default")))

extern double strew_js_numbers[32];
extern strew_error strew_js_error;

#define REPLY(...) memcpy(strew_js_numbers, (const double[]){__VA_ARGS__}, sizeof(const double[]){__VA_ARGS__})
#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))
#define XYZ(vector) (vector).x, (vector).y, (vector).z

#endif
