// A damaged pack is an error, and never a crash or a huge allocation.
#include "pack/fuzz.h"
#include "pack/samples.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SECTION_HEAD_SIZE = 12, ROOM = 16384 };

typedef struct specimen {
    uint8_t bytes[ROOM];
    size_t size;
} specimen;

static specimen specimen_of(strew_ground_kind kind) {
    const strew_pack_contents contents = sample_world(kind, NULL);
    specimen made;
    must(strew_pack_encode(&contents, made.bytes, ROOM, &made.size, &last_error));
    return made;
}

static strew_status load(const specimen *pack) {
    strew_pack *loaded = NULL;
    const strew_status status = strew_pack_load(&(strew_pack_def){pack->bytes, pack->size}, &loaded, &last_error);
    strew_pack_destroy(loaded);
    return status;
}

static void expect_refusal(const specimen *pack, strew_status status, const char *cause) {
    cr_expect_eq(load(pack), status, "%s", cause);
    cr_expect(strstr(last_error.message, cause), "%s", last_error.message);
}

// No section of a sample needs more than two bytes for its length.
static size_t length_at(const specimen *pack, size_t section) {
    return pack->bytes[section + 4] + 256U * pack->bytes[section + 5];
}

static void set_length(specimen *pack, size_t section, size_t length) {
    pack->bytes[section + 4] = (uint8_t)length;
    pack->bytes[section + 5] = (uint8_t)(length >> 8);
}

static specimen spliced(specimen pack, size_t at, size_t removed, const void *added, size_t size) {
    memmove(pack.bytes + at + size, pack.bytes + at + removed, pack.size - at - removed);
    memcpy(pack.bytes + at, added, size);
    pack.size = pack.size + size - removed;
    repair(pack.bytes, pack.size);
    return pack;
}

Test(damage, is_noticed_anywhere) {
    specimen pack = specimen_of(STREW_GROUND_HEIGHTFIELD);
    for (size_t at = 0; at < pack.size; at += at < HEADER_SIZE ? 1 : 7) {
        pack.bytes[at] ^= 1U << at % 8;
        cr_assert_neq(load(&pack), STREW_OK);
        pack.bytes[at] ^= 1U << at % 8;
    }
    cr_expect_eq(load(&pack), STREW_OK);
}

Test(damage, is_named) {
    const specimen sound = specimen_of(STREW_GROUND_FLAT);
    specimen pack = sound;
    pack.bytes[200] ^= 1;
    expect_refusal(&pack, STREW_BAD_FILE, "its checksum is wrong");
    pack.size--;
    expect_refusal(&pack, STREW_BAD_FILE, "cut short");
    pack.size += 2;
    expect_refusal(&pack, STREW_BAD_FILE, "too long");
    pack.bytes[8] = STREW_PACK_VERSION + 1;
    expect_refusal(&pack, STREW_UNSUPPORTED, "format version");
    pack = spliced(sound, 6, 1, "", 0);
    expect_refusal(&pack, STREW_BAD_FILE, "copied as text");
    pack = spliced(sound, HEADER_SIZE + SECTION_HEAD_SIZE, 4, "\0\0\0", 4);
    expect_refusal(&pack, STREW_BAD_FILE, "in its section TEXS: it has bytes to spare");
    cr_expect_eq(strew_pack_load(&(strew_pack_def){0}, &(strew_pack *){NULL}, NULL), STREW_BAD_FILE);
}

Test(damage, an_unknown_section_is_passed_over_only_if_it_says_so) {
    const specimen sound = specimen_of(STREW_GROUND_FLAT);
    const size_t places[] = {HEADER_SIZE, sound.size};
    for (size_t index = 0; index < 2; index++) {
        specimen pack = spliced(sound, places[index], 0, "note\2\0\0\0\0\0\0\0hi", SECTION_HEAD_SIZE + 2);
        cr_expect_eq(load(&pack), STREW_OK);
        pack = spliced(pack, places[index], 4, "NOTE", 4);
        expect_refusal(&pack, STREW_UNSUPPORTED, "a section NOTE");
        pack = spliced(pack, places[index], 4, "MASK", 4);
        expect_refusal(&pack, STREW_BAD_FILE, "MASK is out of place");
        pack = spliced(pack, places[index], 4, "no\nt", 4);
        expect_refusal(&pack, STREW_BAD_FILE, "not four letters");
    }
}

// The section that is cut has its length put right too, so that the cut is met where it is.
Test(damage, every_truncation_is_an_error) {
    for (strew_ground_kind kind = STREW_GROUND_HEIGHTFIELD; kind <= STREW_GROUND_MESH; kind++) {
        const specimen sound = specimen_of(kind);
        specimen pack = sound;
        for (size_t size = 0, section = HEADER_SIZE; size < sound.size; size++) {
            if (size >= section + SECTION_HEAD_SIZE) {
                set_length(&pack, section, size - section - SECTION_HEAD_SIZE);
                section = length_at(&pack, section) == length_at(&sound, section) ? size : section;
            }
            cr_assert_eq(try_pack(pack.bytes, size).status, STREW_BAD_FILE, "%zu bytes", size);
        }
    }
}

// As a float, this word is not a number, so it asks for no costly world that would be sound.
Test(damage, no_count_takes_more_memory_than_the_bytes_could_fill) {
    specimen pack = specimen_of(STREW_GROUND_HEIGHTFIELD);
    const size_t usual = try_pack(pack.bytes, pack.size).most_held;
    size_t counts = 0;
    for (size_t at = HEADER_SIZE; at + 4 <= pack.size; at++) {
        const uint8_t *word = pack.bytes + at;
        if (word[0] && word[0] < 32 && !word[1] && !word[2] && !word[3]) {
            const specimen changed = spliced(pack, at, 4, "\xf0\xff\xff\x7f", 4);
            const outcome tried = try_pack(changed.bytes, changed.size);
            cr_assert(tried.status != STREW_OUT_OF_MEMORY && tried.most_held <= 2 * usual, "at %zu", at);
            counts++;
        }
    }
    cr_expect_gt(counts, 150);
}

Test(damage, mutations_with_the_checksum_repaired_do_no_harm) {
    static const uint32_t words[] = {0, 1, 2, 3, 6, 255, UINT32_MAX, 0x7f800000, 0xff800000, 0x80000000, 0xbf800000};
    enum { MUTANTS = 500 };
    strew_pcg32 random = strew_pcg32_make(6, 1);
    size_t loaded = 0;
    for (strew_ground_kind kind = 0; (int)kind < SAMPLE_COUNT; kind++) {
        const specimen sound = specimen_of(kind);
        for (int mutant = 0; mutant < MUTANTS; mutant++) {
            specimen pack = sound;
            for (int change = 0; change <= mutant % 3; change++) {
                const size_t at = HEADER_SIZE + strew_pcg32_next(&random) % (pack.size - HEADER_SIZE - 4);
                const uint32_t draw = strew_pcg32_next(&random);
                if (draw & 1) {
                    pack.bytes[at] ^= 1U << (draw >> 1) % 8;
                } else {
                    memcpy(pack.bytes + at, &words[(draw >> 1) % (sizeof words / sizeof *words)], sizeof *words);
                }
            }
            loaded += try_pack(pack.bytes, pack.size).status == STREW_OK;
        }
    }
    cr_expect(loaded > MUTANTS / 2 && loaded < 2 * MUTANTS, "%zu loaded", loaded);
}
