// Packs: a world and all that it borrows as one run of bytes, which the core loads with no other library.
#ifndef STREW_PACK_H
#define STREW_PACK_H

#include "world.h"

// What `strew_pack_encode` writes. Every earlier version loads too.
#define STREW_PACK_VERSION 1

// The eight bytes that every pack starts with.
#define STREW_PACK_MAGIC "\x89STREW\r\n"

typedef struct strew_pack_contents {
    const strew_world *world;      // required. A callback ground cannot be packed
    const strew_mesh *ground_mesh; // what a mesh ground looks like. May be null
    strew_xz ground_origin;        // where that mesh's origin is, in metres

    const char *const *cover_names; // one for each of the world's cover layers. Default null
    const strew_named_mask *masks;  // for a host to find by name, whether or not a layer uses them
    size_t mask_count;              // default 0
} strew_pack_contents;

// Sets `*size` to the pack's size, and writes the pack if `bytes` is not null. Too small a `capacity` is an error.
// The same contents give the same bytes on any machine. Each mesh needs triangles, finite numbers and bounds that hold
// its vertices.
STREW_API strew_status strew_pack_encode(const strew_pack_contents *contents, void *bytes, size_t capacity,
                                         size_t *size, strew_error *error);

typedef struct strew_pack_def {
    const void *bytes; // at any alignment. They need not outlive the call
    size_t size;
    const uint64_t *seed;      // takes the place of the pack's. Default null
    strew_allocator allocator; // these three are the world's
    strew_tasks tasks;
    strew_isa isa;
} strew_pack_def;

// A world, with the ground, masks, shapes, obstacles and meshes that it borrows.
typedef struct strew_pack strew_pack;

STREW_API strew_pack_def strew_pack_def_default(void);

// Damaged bytes are STREW_BAD_FILE, and a later version's are STREW_UNSUPPORTED.
STREW_API strew_status strew_pack_load(const strew_pack_def *def, strew_pack **pack, strew_error *error);
STREW_API void strew_pack_destroy(strew_pack *pack);

// They last as long as the pack.
STREW_API strew_pack_contents strew_pack_describe(const strew_pack *pack);

#endif
