// Every scene's world goes through a pack, which has the same bytes on any machine and gives the same instances.
#include "golden.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 24 }; // it has the checksum of the rest

static uint8_t *pack_of(const strew_world *world, size_t *size) {
    const strew_pack_contents contents = {.world = world};
    check(strew_pack_encode(&contents, NULL, 0, size, &last_error));
    uint8_t *bytes = malloc(*size);
    require(bytes, "there is memory for a pack");
    check(strew_pack_encode(&contents, bytes, *size, size, &last_error));
    return bytes;
}

static uint64_t hash_of(const strew_world *world, strew_region region) {
    static batch_room room;
    strew_instances instances = batch_columns(&room);
    uint64_t hash = 0;
    strew_cursor *cursor;
    check(strew_cursor_create(world, &cursor, &last_error));
    for (uint32_t layer = 0; layer < strew_world_describe(world).layer_count; layer++) {
        check(strew_cursor_start(cursor, &(strew_request){layer, region, 1, false}, &last_error));
        while (strew_cursor_next(cursor, &instances)) {
            digest_instances(&hash, &instances);
        }
    }
    strew_cursor_destroy(cursor);
    return hash;
}

static void load(const golden_trial *trial, const strew_world *world, strew_region region, const uint8_t *bytes,
                 size_t size) {
    strew_pack *pack;
    check(strew_pack_load(&(strew_pack_def){.bytes = bytes, .size = size, .isa = trial->isa}, &pack, &last_error));
    const strew_world *loaded = strew_pack_describe(pack).world;
    const uint64_t hash = hash_of(loaded, region);
    require(hash != 0 && hash == hash_of(world, region), "a pack gives the instances of its world");
    size_t size_again;
    uint8_t *again = pack_of(loaded, &size_again);
    require(size_again == size && memcmp(again, bytes, size) == 0, "a loaded pack is packed as the same bytes");
    free(again);
    strew_pack_destroy(pack);
}

void play_pack(golden_trial *trial, const strew_world *world, strew_region region) {
    size_t size;
    uint8_t *bytes = pack_of(world, &size);
    for (size_t i = 0; i < HEADER_SIZE; i++) {
        digest_integer(&trial->pack_hash, bytes[i]);
    }
    if (trial->loads_packs) {
        load(trial, world, region, bytes, size);
    }
    free(bytes);
}
