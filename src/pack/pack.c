// A pack's header and the order of its sections. docs/packs.md describes the format.
#include "pack/sections.h"

#include "base/bytes.h"
#include "base/check.h"
#include "base/memory.h"
#include "pack/checksum.h"
#include "world/world.h"

#include <assert.h>

enum { MAGIC_SIZE = sizeof STREW_PACK_MAGIC - 1, CHECKED_FROM = 16, HEADER_SIZE = 24, TAG_SIZE = 4 };

// A section refers only to those before it. All of these are required.
static const struct section {
    char tag[TAG_SIZE + 1];
    bool lasts; // what is read from it is used as it is, so must last as long as the pack
    strew_section_coder *code;
} sections[] = {
    {"TEXS", true, strew_code_textures}, {"VERT", true, strew_code_vertices},   {"INDX", true, strew_code_indices},
    {"MESH", true, strew_code_meshes},   {"POSN", false, strew_code_positions}, {"GRND", false, strew_code_ground},
    {"IMGS", false, strew_code_images},  {"MASK", false, strew_code_masks},     {"CURV", false, strew_code_curves},
    {"SHAP", false, strew_code_shapes},  {"OBST", false, strew_code_obstacles}, {"WRLD", false, strew_code_world},
    {"MODL", false, strew_code_models},  {"LAYR", false, strew_code_layers},    {"NAME", true, strew_code_names},
};
enum { SECTION_COUNT = STREW_COUNT_OF(sections) };

typedef struct header {
    uint64_t magic;
    uint32_t version, checksum;
    uint64_t size;
} header;

static void code_header(strew_codec *codec, header *head) {
    strew_code_u64(codec, &head->magic);
    strew_code_u32(codec, &head->version);
    strew_code_u32(codec, &head->checksum);
    strew_code_u64(codec, &head->size);
}

// The number whose bytes are a text's first.
static uint64_t number_from(const char *text, size_t size) {
    return strew_unpack((const uint8_t *)text, size, false);
}

static void code_section_head(strew_codec *codec, uint32_t *tag, uint64_t *size) {
    strew_code_u32(codec, tag);
    strew_code_u64(codec, size);
}

void strew_code_entries(strew_codec *codec, const strew_ledger *ledger,
                        void (*code)(strew_codec *codec, const void *thing, size_t size)) {
    const bool reads = strew_codec_reads(codec);
    size_t count = ledger->count;
    strew_code_size(codec, &count);
    for (size_t index = 0; index < count && codec->status == STREW_OK; index++) {
        code(codec, reads ? NULL : ledger->things[index], reads ? 0 : ledger->sizes[index]);
    }
}

void strew_keep_text(strew_codec *codec, const char **text) {
    const size_t size = *text && strew_codec_makes(codec) ? strlen(*text) + 1 : 0;
    char *copy = size ? strew_codec_room(codec, size, 1) : NULL;
    if (copy) {
        *text = memcpy(copy, *text, size);
    }
}

static void release_ledgers(strew_pack *pack, const strew_allocator *allocator) {
    strew_ledger *const ledgers[] = {&pack->curves,  &pack->meshes,    &pack->textures, &pack->vertices,
                                     &pack->indices, &pack->positions, &pack->images};
    for (size_t index = 0; index < STREW_COUNT_OF(ledgers); index++) {
        strew_ledger_release(ledgers[index], allocator);
    }
    strew_borrowed_release(&pack->borrowed, allocator);
}

// ---- Writing

static void write_section(strew_codec *codec, const struct section *section, uint64_t *size) {
    uint32_t tag = (uint32_t)number_from(section->tag, TAG_SIZE);
    code_section_head(codec, &tag, size);
    const size_t start = codec->position;
    section->code(codec);
    *size = codec->position - start;
}

static strew_status write_pack(strew_codec *codec, uint8_t *bytes, size_t capacity, size_t *size) {
    // Measuring from the last section to the first finds each thing before the section that holds it.
    uint64_t sizes[SECTION_COUNT] = {0};
    codec->position = HEADER_SIZE;
    for (size_t index = SECTION_COUNT; index-- > 0;) {
        write_section(codec, &sections[index], &sizes[index]);
    }
    STREW_TRY(codec->status);
    *size = codec->position;
    if (!bytes) {
        return STREW_OK;
    }
    if (capacity < *size) {
        return strew_fail(codec->error, STREW_INVALID, "it takes %.0f bytes, but there is room for %.0f", (double)*size,
                          (double)capacity);
    }
    codec->to = bytes;
    codec->position = HEADER_SIZE;
    for (size_t index = 0; index < SECTION_COUNT; index++) {
        write_section(codec, &sections[index], &sizes[index]);
    }
    // Twice, since the checksum covers the size.
    header head = {number_from(STREW_PACK_MAGIC, MAGIC_SIZE), STREW_PACK_VERSION, 0, *size};
    codec->position = 0;
    code_header(codec, &head);
    head.checksum = strew_checksum(bytes + CHECKED_FROM, *size - CHECKED_FROM);
    codec->position = 0;
    code_header(codec, &head);
    return codec->status;
}

strew_status strew_pack_encode(const strew_pack_contents *contents, void *bytes, size_t capacity, size_t *size,
                               strew_error *error) {
    assert(contents && contents->world && size);
    const strew_world *world = contents->world;
    strew_pack pack = {.ground = world->info.ground, .contents = *contents};
    strew_error cause;
    strew_codec codec = {.allocator = &world->allocator, .context = &pack, .error = &cause};
    *size = 0;
    const strew_status status = write_pack(&codec, bytes, capacity, size);
    release_ledgers(&pack, &world->allocator);
    return status == STREW_OK ? STREW_OK : strew_fail(error, status, "cannot pack the world: %s", cause.message);
}

// ---- Reading

static strew_status check_header(const uint8_t *bytes, size_t size, strew_error *error) {
    if (size < MAGIC_SIZE || memcmp(bytes, STREW_PACK_MAGIC, MAGIC_SIZE) != 0) {
        return strew_fail(error, STREW_BAD_FILE, "it is not a pack, or it was copied as text");
    }
    if (size < HEADER_SIZE) {
        return strew_fail(error, STREW_BAD_FILE, "the pack is cut short: it has only %.0f bytes", (double)size);
    }
    header head = {0};
    code_header(&(strew_codec){.from = bytes, .end = size}, &head);
    if (head.version == 0 || head.version > STREW_PACK_VERSION) {
        return strew_fail(error, head.version ? STREW_UNSUPPORTED : STREW_BAD_FILE,
                          "the pack has format version %.0f, but this strew reads version %d", (double)head.version,
                          STREW_PACK_VERSION);
    }
    if (head.size != size) {
        return strew_fail(error, STREW_BAD_FILE, "the pack is %s: it has %.0f bytes, but should have %.0f",
                          size < head.size ? "cut short" : "too long", (double)size, (double)head.size);
    }
    if (head.checksum != strew_checksum(bytes + CHECKED_FROM, size - CHECKED_FROM)) {
        return strew_fail(error, STREW_BAD_FILE, "the pack is damaged: its checksum is wrong");
    }
    return STREW_OK;
}

// What the calls that make things refuse is damage too, as no world that could be packed has it.
static strew_status read_section(strew_codec *codec, const struct section *section) {
    strew_pack *pack = strew_pack_of(codec);
    strew_arena *scratch = codec->arena;
    codec->arena = section->lasts ? pack->lasting : scratch;
    section->code(codec);
    if (section->lasts) {
        pack->lasting = codec->arena;
        codec->arena = scratch;
    }
    if (codec->position != codec->end) {
        strew_codec_fail(codec, STREW_BAD_FILE, "it has bytes to spare");
    }
    if (codec->status == STREW_OK || codec->status == STREW_OUT_OF_MEMORY) {
        return codec->status;
    }
    return strew_fail(codec->error, STREW_BAD_FILE, "the pack is damaged in its section %s: %s", section->tag,
                      codec->error->message);
}

// As in PNG, a tag that starts in lower case marks a section that a reader may pass over.
static strew_status check_unknown(uint32_t tag, strew_error *error) {
    char text[TAG_SIZE + 1] = "";
    for (size_t index = 0; index < TAG_SIZE; index++) {
        text[index] = (char)(tag >> 8 * index & 0xff);
        if ((text[index] | 0x20) < 'a' || (text[index] | 0x20) > 'z') {
            return strew_fail(error, STREW_BAD_FILE, "the pack is damaged: a section's tag is not four letters");
        }
    }
    for (size_t index = 0; index < SECTION_COUNT; index++) {
        if (strcmp(text, sections[index].tag) == 0) {
            return strew_fail(error, STREW_BAD_FILE, "the pack is damaged: its section %s is out of place", text);
        }
    }
    return text[0] >= 'a' ? STREW_OK
                          : strew_fail(error, STREW_UNSUPPORTED,
                                       "the pack has a section %s, which this strew does not know", text);
}

static strew_status read_sections(strew_codec *codec, size_t size) {
    size_t next = 0;
    for (codec->position = HEADER_SIZE; codec->position < size; codec->position = codec->end) {
        uint32_t tag = 0;
        uint64_t length = 0;
        codec->end = size;
        code_section_head(codec, &tag, &length);
        if (codec->status != STREW_OK || length > size - codec->position) {
            return strew_fail(codec->error, STREW_BAD_FILE, "the pack is damaged: a section runs past its end");
        }
        codec->end = codec->position + (size_t)length;
        const bool is_next = next < SECTION_COUNT && tag == number_from(sections[next].tag, TAG_SIZE);
        STREW_TRY(is_next ? read_section(codec, &sections[next++]) : check_unknown(tag, codec->error));
    }
    return next == SECTION_COUNT ? STREW_OK
                                 : strew_fail(codec->error, STREW_BAD_FILE, "the pack is damaged: it has no section %s",
                                              sections[next].tag);
}

strew_pack_def strew_pack_def_default(void) {
    return (strew_pack_def){.isa = STREW_ISA_BEST};
}

strew_status strew_pack_load(const strew_pack_def *def, strew_pack **pack, strew_error *error) {
    assert(def && (def->bytes || !def->size) && pack);
    *pack = NULL;
    STREW_TRY(strew_isa_check(def->isa, error));
    STREW_TRY(check_header(def->bytes, def->size, error));
    strew_pack *made = strew_allocate(&def->allocator, 1, sizeof *made);
    if (!made) {
        return strew_out_of_memory(error);
    }
    *made = (strew_pack){.def = *def};
    strew_error cause = {0};
    strew_codec codec = {.from = def->bytes, .allocator = &def->allocator, .context = made, .error = &cause};
    const strew_status status = read_sections(&codec, def->size);
    strew_arena_release(codec.arena, &def->allocator);
    if (status != STREW_OK) {
        strew_pack_destroy(made);
        return strew_fail(error, status, "%s", cause.message);
    }
    *pack = made;
    return STREW_OK;
}

void strew_pack_destroy(strew_pack *pack) {
    if (!pack) {
        return;
    }
    const strew_borrowed *borrowed = &pack->borrowed;
    strew_world_destroy(pack->world);
    for (size_t index = 0; index < borrowed->obstacles.count; index++) {
        strew_obstacles_destroy((strew_obstacles *)borrowed->obstacles.things[index]);
    }
    for (size_t index = 0; index < borrowed->shapes.count; index++) {
        strew_shape_destroy((strew_shape *)borrowed->shapes.things[index]);
    }
    for (size_t index = 0; index < pack->curves.count; index++) {
        strew_curve_destroy((strew_curve *)pack->curves.things[index]);
    }
    for (size_t index = 0; index < borrowed->masks.count; index++) {
        strew_mask_destroy((strew_mask *)borrowed->masks.things[index]);
    }
    strew_ground_destroy((strew_ground *)pack->ground);
    strew_arena_release(pack->lasting, &pack->def.allocator);
    release_ledgers(pack, &pack->def.allocator);
    strew_release(&pack->def.allocator, pack);
}

strew_pack_contents strew_pack_describe(const strew_pack *pack) {
    return pack->contents;
}
