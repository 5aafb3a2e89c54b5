// A parcel's wrapping, and the plain runs of memory inside it.
#include "voxel/parcel.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "voxel/outline.h"

static const struct {
    char magic[8];
    const char *name;
} kinds[] = {[STREW_PARCEL_ORDER] = {"strew?\n", "order"}, [STREW_PARCEL_ANSWER] = {"strew!\n", "answer"}};

typedef struct wrapping {
    char magic[8];
    uint64_t build, size;
    strew_seal seal;
} wrapping;

// It is stored as it lies in memory, so it differs with the order of bytes too.
static uint64_t this_build(void) {
    const size_t sizes[] = {sizeof(void *),      sizeof(strew_voxel_placement), sizeof(strew_record),
                            sizeof(strew_brick), sizeof(strew_outline),         sizeof(strew_listing)};
    uint64_t build = strew_name_key(0, STREW_VERSION);
    for (size_t index = 0; index < STREW_COUNT_OF(sizes); index++) {
        build = strew_hash(build, sizes[index]);
    }
    return build;
}

enum { LANES = 4 };

static inline void stir(uint64_t *lanes, const uint8_t *bytes) {
    for (size_t lane = 0; lane < LANES; lane++) {
        uint64_t word;
        memcpy(&word, bytes + lane * sizeof word, sizeof word);
        lanes[lane] = strew_mix(lanes[lane] + word + STREW_GOLDEN_GAMMA);
    }
}

// Every step is one to one, so no change within one word goes unseen. A pack's CRC would take longer than all the rest
// that the scene's thread does.
static strew_seal seal_of(const uint8_t *bytes, size_t size) {
    uint64_t lanes[LANES] = {0};
    size_t at = sizeof(wrapping);
    for (; size - at >= sizeof lanes; at += sizeof lanes) {
        stir(lanes, bytes + at);
    }
    uint8_t rest[sizeof lanes] = {0};
    stir(lanes, memcpy(rest, bytes + at, size - at));
    strew_seal seal = size;
    for (size_t lane = 0; lane < LANES; lane++) {
        seal = strew_hash(seal, lanes[lane]);
    }
    return seal;
}

strew_status strew_parcel_pack(strew_parcel_kind kind, strew_item_coder *code, void *contents,
                               const strew_allocator *allocator, uint8_t **bytes, size_t *size, strew_seal *seal,
                               strew_error *error) {
    strew_error cause;
    strew_codec ruler = {.position = sizeof(wrapping), .error = &cause};
    code(&ruler, contents);
    if (ruler.status != STREW_OK) {
        return strew_fail(error, ruler.status, "the %s cannot be written: %s", kinds[kind].name, cause.message);
    }
    uint8_t *made = strew_allocate(allocator, ruler.position, 1);
    if (!made) {
        return strew_out_of_memory(error);
    }
    code(&(strew_codec){.to = made, .position = sizeof(wrapping)}, contents);
    wrapping outside = {.build = this_build(), .size = ruler.position, .seal = seal_of(made, ruler.position)};
    memcpy(outside.magic, kinds[kind].magic, sizeof outside.magic);
    *bytes = memcpy(made, &outside, sizeof outside);
    *size = ruler.position;
    if (seal) {
        *seal = outside.seal;
    }
    return STREW_OK;
}

strew_status strew_parcel_open(strew_parcel_kind kind, const void *bytes, size_t size, const strew_allocator *allocator,
                               strew_codec *codec, strew_seal *seal, strew_error *error) {
    const char *name = kinds[kind].name;
    wrapping outside;
    if (size < sizeof outside) {
        return strew_fail(error, STREW_BAD_FILE, "the %s is cut short: it has only %zu bytes", name, size);
    }
    memcpy(&outside, bytes, sizeof outside);
    if (memcmp(outside.magic, kinds[kind].magic, sizeof outside.magic) != 0) {
        return strew_fail(error, STREW_BAD_FILE, "these bytes are not an %s", name);
    }
    if (outside.build != this_build()) {
        return strew_fail(error, STREW_UNSUPPORTED, "the %s comes from another build of strew", name);
    }
    if (outside.size != size) {
        return strew_fail(error, STREW_BAD_FILE, "the %s is %s: it has %zu bytes, but should have %.0f", name,
                          size < outside.size ? "cut short" : "too long", size, (double)outside.size);
    }
    if (outside.seal != seal_of(bytes, size)) {
        return strew_fail(error, STREW_BAD_FILE, "the %s is damaged: its checksum is wrong", name);
    }
    *codec =
        (strew_codec){.from = bytes, .position = sizeof outside, .end = size, .allocator = allocator, .error = error};
    if (seal) {
        *seal = outside.seal;
    }
    return STREW_OK;
}

void strew_code_plain(strew_codec *codec, void *thing, size_t size) {
    const uint8_t *bytes = thing;
    size_t found = size;
    strew_code_bytes(codec, &bytes, &found);
    if (found != size) {
        strew_codec_fail(codec, STREW_BAD_FILE, "a part of an order or an answer has the wrong length");
    } else if (bytes && strew_codec_reads(codec)) {
        memcpy(thing, bytes, size);
    }
}

void *strew_code_array(strew_codec *codec, const void *items, size_t count, size_t size) {
    if (!strew_codec_reads(codec)) {
        strew_code_plain(codec, (void *)items, count * size);
        return (void *)items;
    }
    void *room = codec->status == STREW_OK ? strew_allocate(codec->allocator, count, size) : NULL;
    if (!room) {
        strew_codec_run_out(codec);
        return NULL;
    }
    strew_code_plain(codec, room, count * size);
    if (codec->status != STREW_OK) {
        strew_release(codec->allocator, room);
        return NULL;
    }
    return room;
}
