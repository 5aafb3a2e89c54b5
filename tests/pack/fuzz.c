// Any bytes as a pack: for libFuzzer, and for the tests' own mutations.
#include "pack/fuzz.h"

#include "pack/checksum.h"
#include "pack/samples.h"
#include "support/meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A sound pack may ask for a costly world, as a recipe may. This host will not go so far.
enum { MOST_BYTES = 32 << 20, MOST_CANDIDATES = 20000 };

static void insist(bool condition, const char *claim) {
    if (!condition) {
        (void)fprintf(stderr, "Failed: %s\n", claim);
        abort();
    }
}

static void put(uint8_t *at, uint64_t value, size_t size) {
    for (size_t index = 0; index < size; index++) {
        at[index] = (uint8_t)(value >> 8 * index);
    }
}

void repair(uint8_t *bytes, size_t size) {
    if (size >= HEADER_SIZE) {
        put(bytes + 16, size, 8);
        put(bytes + 12, strew_checksum(bytes + 16, size - 16), 4);
    }
}

static void use(strew_pack_contents contents) {
    const strew_request corner = {.region = {8, 10, 14, 17}, .thin = 1};
    for (strew_request request = corner; request.layer < strew_world_describe(contents.world).layer_count;
         request.layer++) {
        uint64_t bound = 0;
        if (strew_request_bound(contents.world, &request, &bound, NULL) == STREW_OK && bound <= MOST_CANDIDATES) {
            (void)layer_hash(contents.world, request.layer, request.region, NULL);
        }
    }
    size_t size = 0;
    const strew_status status = strew_pack_encode(&contents, NULL, 0, &size, NULL);
    insist(status == STREW_OK || status == STREW_OUT_OF_MEMORY, "what loads can be packed");
}

outcome try_pack(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size ? size : 1);
    insist(copy, "there is memory for a copy");
    memcpy(copy, bytes, size);
    repair(copy, size);
    meter used = {.limit = MOST_BYTES};
    strew_pack *pack = NULL;
    strew_error error = {0};
    const strew_status status =
        strew_pack_load(&(strew_pack_def){copy, size, .allocator = metered(&used)}, &pack, &error);
    free(copy);
    const outcome result = {status, used.peak};
    if (status == STREW_OK) {
        use(strew_pack_describe(pack));
    } else {
        insist(status == STREW_BAD_FILE || status == STREW_UNSUPPORTED || status == STREW_OUT_OF_MEMORY,
               "the status is one that the header names");
        insist(!pack && error.status == status && error.message[0], "a failure gives a message and no pack");
    }
    strew_pack_destroy(pack);
    insist(used.bytes == 0, "all memory is given back");
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    (void)try_pack(bytes, size);
    return 0;
}
