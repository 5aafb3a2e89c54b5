// Values as little-endian bytes, and back. A struct is described once, by a function that hands each of its fields to
// the calls here: they read the field if the codec is writing, and fill it if the codec is reading.
#ifndef STREW_BASE_CODEC_H
#define STREW_BASE_CODEC_H

#include <strew/host.h>
#include <strew/types.h>

// Memory that is released together. Null is none.
typedef struct strew_arena strew_arena;

// Uninitialised room for `count` things of `size` bytes. Null on failure.
void *strew_arena_take(strew_arena **arena, const strew_allocator *allocator, size_t count, size_t size);
void strew_arena_release(strew_arena *arena, const strew_allocator *allocator);

// With `from` it reads, and with `to` it writes. With neither it only measures, which shows how large `to` must be.
// After a failure it reads zeros, so a caller need only look at `status` before it uses what was read.
typedef struct strew_codec {
    const uint8_t *from;
    uint8_t *to;
    size_t position;
    size_t end;                       // of what may be read
    const strew_allocator *allocator; // may be null
    strew_arena *arena;               // the lists that were read, for the caller to release
    void *context;                    // for the functions that describe structs
    strew_status status;              // of the first failure
    strew_error *error;               // may be null
} strew_codec;

static inline bool strew_codec_reads(const strew_codec *codec) {
    return codec->from != NULL;
}

// Only the first failure is kept.
void strew_codec_fail(strew_codec *codec, strew_status status, const char *message);

static inline void strew_codec_run_out(strew_codec *codec) {
    strew_codec_fail(codec, STREW_OUT_OF_MEMORY, "out of memory");
}

// Zeroed room in the codec's arena. Null after any failure.
void *strew_codec_room(strew_codec *codec, size_t count, size_t size);

void strew_code_bool(strew_codec *codec, bool *value);
void strew_code_u32(strew_codec *codec, uint32_t *value);
void strew_code_i32(strew_codec *codec, int32_t *value);
void strew_code_u64(strew_codec *codec, uint64_t *value);
void strew_code_size(strew_codec *codec, size_t *value); // as 32 bits

// Whatever is not a number is written as the same quiet NaN, since processors differ in those that they make.
void strew_code_float(strew_codec *codec, float *value);
void strew_code_floats(strew_codec *codec, float *values, size_t count);
void strew_code_double(strew_codec *codec, double *value);

// As 32 bits, with no check of its range.
uint32_t strew_code_constant(strew_codec *codec, uint32_t value);
#define STREW_CODE_ENUM(codec, field) ((field) = strew_code_constant(codec, (uint32_t)(field)))

// Either may be null. What is read points into the codec's bytes.
void strew_code_text(strew_codec *codec, const char **text);
void strew_code_bytes(strew_codec *codec, const uint8_t **bytes, size_t *size);

void strew_code_vec3(strew_codec *codec, strew_vec3 *vector);
void strew_code_quat(strew_codec *codec, strew_quat *quat);
void strew_code_bounds(strew_codec *codec, strew_bounds *bounds);
void strew_code_range(strew_codec *codec, strew_range *range);
void strew_code_band(strew_codec *codec, strew_band *band);

// Describes one item of a list. No item may take fewer bytes than one that is all zero.
typedef void strew_item_coder(strew_codec *codec, void *item);

strew_item_coder strew_code_i32_item, strew_code_u32_item, strew_code_double_item;

// A count and then the items, which are left as they are when writing. Returns them, or those that were read: never
// null, and never more than the bytes that remain could hold.
void *strew_code_list(strew_codec *codec, const void *items, size_t *count, size_t size, strew_item_coder *code);
#define STREW_CODE_LIST(codec, type, items, count, code)                                                               \
    ((items) = (type *)strew_code_list(codec, items, &(count), sizeof(type), code))

// Floats whose count is known already, and that lie `stride` floats apart when writing. Returns those that were read.
const float *strew_code_samples(strew_codec *codec, const float *samples, uint64_t count, size_t stride);

#endif
