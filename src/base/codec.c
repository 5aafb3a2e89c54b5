#include "base/codec.h"

#include "base/memory.h"

#include <assert.h>
#include <stddef.h>

#define QUIET_FLOAT UINT32_C(0x7fc00000)
#define QUIET_DOUBLE UINT64_C(0x7ff8000000000000)

// ---- Memory

struct strew_arena {
    strew_arena *next;
    max_align_t room[];
};

void *strew_arena_take(strew_arena **arena, const strew_allocator *allocator, size_t count, size_t size) {
    const bool fits = count <= (SIZE_MAX - sizeof(strew_arena)) / size;
    strew_arena *block = fits ? strew_allocate(allocator, 1, sizeof *block + count * size) : NULL;
    if (!block) {
        return NULL;
    }
    block->next = *arena;
    *arena = block;
    return block->room;
}

void strew_arena_release(strew_arena *arena, const strew_allocator *allocator) {
    while (arena) {
        strew_arena *next = arena->next;
        strew_release(allocator, arena);
        arena = next;
    }
}

void strew_codec_fail(strew_codec *codec, strew_status status, const char *message) {
    if (codec->status == STREW_OK) {
        codec->status = strew_fail(codec->error, status, "%s", message);
    }
}

static void *take_room(strew_codec *codec, size_t count, size_t size) {
    void *room = codec->status == STREW_OK ? strew_arena_take(&codec->arena, codec->allocator, count, size) : NULL;
    if (!room) {
        strew_codec_run_out(codec);
    }
    return room;
}

void *strew_codec_room(strew_codec *codec, size_t count, size_t size) {
    void *room = take_room(codec, count, size);
    return room ? memset(room, 0, count * size) : NULL;
}

// ---- Numbers

// Whether so many things of `size` bytes can come next.
static inline bool has_space(strew_codec *codec, uint64_t count, size_t size) {
    const size_t end = strew_codec_reads(codec) ? codec->end : SIZE_MAX;
    if (count > (end - codec->position) / size) {
        if (strew_codec_reads(codec)) {
            strew_codec_fail(codec, STREW_BAD_FILE, "it ends too soon");
        } else {
            strew_codec_fail(codec, STREW_TOO_LARGE, "it has more bytes than this machine can address");
        }
    }
    return codec->status == STREW_OK;
}

// Compilers know these two for a plain load and store.
static inline uint32_t get_word(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline void put_word(uint8_t *at, uint32_t word) {
    at[0] = (uint8_t)word;
    at[1] = (uint8_t)(word >> 8);
    at[2] = (uint8_t)(word >> 16);
    at[3] = (uint8_t)(word >> 24);
}

static inline uint32_t bits_of(const float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    return bits << 1 > UINT32_C(0xff000000) ? QUIET_FLOAT : bits;
}

uint32_t strew_code_constant(strew_codec *codec, uint32_t value) {
    if (!has_space(codec, 1, sizeof value)) {
        return strew_codec_reads(codec) ? 0 : value;
    }
    if (codec->from) {
        value = get_word(codec->from + codec->position);
    } else if (codec->to) {
        put_word(codec->to + codec->position, value);
    }
    codec->position += sizeof value;
    return value;
}

void strew_code_u32(strew_codec *codec, uint32_t *value) {
    *value = strew_code_constant(codec, *value);
}

void strew_code_i32(strew_codec *codec, int32_t *value) {
    strew_code_u32(codec, (uint32_t *)value);
}

void strew_code_u64(strew_codec *codec, uint64_t *value) {
    const uint64_t low = strew_code_constant(codec, (uint32_t)*value);
    *value = low | (uint64_t)strew_code_constant(codec, (uint32_t)(*value >> 32)) << 32;
}

void strew_code_size(strew_codec *codec, size_t *value) {
    if (*value != (uint32_t)*value) {
        strew_codec_fail(codec, STREW_TOO_LARGE, "a list or a file in it is past the limit of 4294967295 entries");
    }
    *value = strew_code_constant(codec, (uint32_t)*value);
}

void strew_code_bool(strew_codec *codec, bool *value) {
    const uint32_t word = strew_code_constant(codec, *value);
    if (word > 1) {
        strew_codec_fail(codec, STREW_BAD_FILE, "a flag is neither 0 nor 1");
    }
    *value = word == 1;
}

void strew_code_float(strew_codec *codec, float *value) {
    const uint32_t bits = strew_code_constant(codec, bits_of(value));
    memcpy(value, &bits, sizeof bits);
}

void strew_code_floats(strew_codec *codec, float *values, size_t count) {
    for (size_t index = 0; index < count; index++) {
        strew_code_float(codec, &values[index]);
    }
}

void strew_code_double(strew_codec *codec, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = bits << 1 > UINT64_C(0xffe0000000000000) ? QUIET_DOUBLE : bits;
    strew_code_u64(codec, &bits);
    memcpy(value, &bits, sizeof bits);
}

void strew_code_vec3(strew_codec *codec, strew_vec3 *vector) {
    strew_code_float(codec, &vector->x);
    strew_code_float(codec, &vector->y);
    strew_code_float(codec, &vector->z);
}

void strew_code_quat(strew_codec *codec, strew_quat *quat) {
    strew_code_float(codec, &quat->x);
    strew_code_float(codec, &quat->y);
    strew_code_float(codec, &quat->z);
    strew_code_float(codec, &quat->w);
}

void strew_code_bounds(strew_codec *codec, strew_bounds *bounds) {
    strew_code_vec3(codec, &bounds->min);
    strew_code_vec3(codec, &bounds->max);
}

void strew_code_range(strew_codec *codec, strew_range *range) {
    strew_code_float(codec, &range->min);
    strew_code_float(codec, &range->max);
}

void strew_code_band(strew_codec *codec, strew_band *band) {
    strew_code_float(codec, &band->min);
    strew_code_float(codec, &band->max);
    strew_code_float(codec, &band->fade_below);
    strew_code_float(codec, &band->fade_above);
}

// ---- Runs of things

void strew_code_bytes(strew_codec *codec, const uint8_t **bytes, size_t *size) {
    *size = *bytes ? *size : 0;
    strew_code_size(codec, size);
    if (!has_space(codec, *size, 1) || *size == 0) {
        *bytes = NULL;
        *size = 0;
    } else if (codec->from) {
        *bytes = codec->from + codec->position;
    } else if (codec->to && *bytes) {
        memcpy(codec->to + codec->position, *bytes, *size);
    }
    codec->position += *size;
}

void strew_code_text(strew_codec *codec, const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t size = *text ? strlen(*text) + 1 : 0;
    strew_code_bytes(codec, &bytes, &size);
    if (bytes && (bytes[size - 1] != 0 || strlen((const char *)bytes) != size - 1)) {
        strew_codec_fail(codec, STREW_BAD_FILE, "a text does not end where its length says");
        bytes = NULL;
    }
    *text = (const char *)bytes;
}

void strew_code_i32_item(strew_codec *codec, void *item) {
    strew_code_i32(codec, item);
}

void strew_code_u32_item(strew_codec *codec, void *item) {
    strew_code_u32(codec, item);
}

void strew_code_double_item(strew_codec *codec, void *item) {
    strew_code_double(codec, item);
}

// Where an item is described, when the one in a list may not be touched.
typedef union stand_in {
    max_align_t aligned;
    uint8_t bytes[1024];
} stand_in;

static size_t least_size(strew_item_coder *code, size_t size, void *context) {
    stand_in zero;
    memset(&zero, 0, size);
    strew_codec ruler = {.context = context};
    code(&ruler, &zero);
    return ruler.position;
}

static void *read_items(strew_codec *codec, size_t count, size_t size, strew_item_coder *code) {
    const bool is_possible = has_space(codec, count, least_size(code, size, codec->context));
    char *items = is_possible ? strew_codec_room(codec, count, size) : NULL;
    for (size_t index = 0; items && index < count && codec->status == STREW_OK; index++) {
        code(codec, items + index * size);
    }
    return items;
}

void *strew_code_list(strew_codec *codec, const void *items, size_t *count, size_t size, strew_item_coder *code) {
    static const max_align_t none;
    assert(size <= sizeof(stand_in));
    strew_code_size(codec, count);
    if (*count && strew_codec_reads(codec)) {
        items = read_items(codec, *count, size, code);
        *count = items ? *count : 0;
    } else {
        for (size_t index = 0; index < *count && codec->status == STREW_OK; index++) {
            stand_in item;
            memcpy(&item, (const char *)items + index * size, size);
            code(codec, &item);
        }
    }
    return (void *)(*count ? items : &none);
}

const float *strew_code_samples(strew_codec *codec, const float *samples, uint64_t count, size_t stride) {
    if (!has_space(codec, count, sizeof(float))) {
        return NULL;
    }
    const size_t first = codec->position;
    codec->position += (size_t)count * sizeof(float);
    if (codec->from) {
        float *room = take_room(codec, (size_t)count, sizeof *room);
        const uint8_t *from = codec->from + first;
        for (size_t index = 0; room && index < count; index++) {
            const uint32_t bits = get_word(from + index * sizeof bits);
            memcpy(&room[index], &bits, sizeof bits);
        }
        return room;
    }
    uint8_t *to = codec->to;
    for (size_t index = 0; to && index < count; index++) {
        put_word(to + first + index * sizeof(float), bits_of(&samples[index * stride]));
    }
    return samples;
}
