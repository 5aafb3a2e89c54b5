// Hashing results, and stopping on a failure. The hash is FNV-1a, so that it owes nothing to the core's own.
#include "golden.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

strew_error last_error;

void require(bool condition, const char *claim) {
    if (!condition) {
        printf("Failed: %s\n", claim);
        exit(EXIT_FAILURE);
    }
}

void check(strew_status status) {
    require(status == STREW_OK, last_error.message);
}

static void digest_bytes(uint64_t *hash, uint64_t value, size_t count) {
    uint64_t state = *hash;
    for (size_t i = 0; i < count; i++, value >>= 8) {
        state = (state ^ (value & 0xff)) * UINT64_C(0x100000001b3);
    }
    *hash = state;
}

void digest_integer(uint64_t *hash, uint64_t value) {
    digest_bytes(hash, value, sizeof value);
}

void digest_floats(uint64_t *hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        digest_bytes(hash, bits, sizeof bits);
    }
}

void digest_double(uint64_t *hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    digest_integer(hash, bits);
}

void digest_vector(uint64_t *hash, strew_vec3 vector) {
    digest_floats(hash, (const float[]){vector.x, vector.y, vector.z}, 3);
}

void digest_instances(uint64_t *hash, const strew_instances *instances) {
    for (size_t i = 0; i < instances->count; i++) {
        const strew_vec3 position = instances->positions[i];
        const strew_quat turn = instances->rotations[i];
        digest_double(hash, instances->origin.x + (double)position.x);
        digest_double(hash, instances->origin.z + (double)position.z);
        digest_floats(hash, (const float[]){position.y, turn.x, turn.y, turn.z, turn.w, instances->ranks[i]}, 6);
        digest_vector(hash, instances->scales[i]);
        digest_integer(hash, instances->models[i]);
        digest_integer(hash, instances->ids[i]);
    }
}

strew_instances batch_columns(batch_room *batch) {
    return (strew_instances){
        .capacity = BATCH_CAPACITY,
        .positions = batch->positions,
        .rotations = batch->rotations,
        .scales = batch->scales,
        .models = batch->models,
        .ids = batch->ids,
        .ranks = batch->ranks,
    };
}
