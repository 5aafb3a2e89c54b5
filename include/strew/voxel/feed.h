// A feed keeps a copy of a voxel scene up to date in memory that is not strew's, such as a graphics card's. The copy is
// a few flat buffers of 32-bit words, which docs/voxel-layout.md describes.
#ifndef STREW_VOXEL_FEED_H
#define STREW_VOXEL_FEED_H

#include "picture.h"

// The first word of every update. Another layout would have another number, and be given only on request.
#define STREW_VOXEL_LAYOUT 1

typedef enum strew_voxel_buffer {
    STREW_VOXEL_BUFFER_BRICKS,
    STREW_VOXEL_BUFFER_CELLS,
    STREW_VOXEL_BUFFER_INDEX,
    STREW_VOXEL_BUFFER_RECORDS,
    STREW_VOXEL_BUFFER_MATERIALS,
    STREW_VOXEL_BUFFER_LIGHTING,
    STREW_VOXEL_BUFFER_COUNT
} strew_voxel_buffer;

// What to write into the copy. It has no pointers, so it can be sent to another thread or machine as it is.
typedef struct strew_voxel_update {
    const uint32_t *words; // last until the feed's next call
    size_t word_count;
} strew_voxel_update;

// One thread uses it at a time. It only reads its scene, which must outlive it and may have any number of feeds.
// It calls the scene's allocator, so feeds on several threads need one that is safe for that.
typedef struct strew_voxel_feed strew_voxel_feed;

STREW_API strew_status strew_voxel_feed_create(const strew_voxel_scene *scene, strew_voxel_feed **feed,
                                               strew_error *error);
STREW_API void strew_voxel_feed_destroy(strew_voxel_feed *feed);

// The first update has all of the scene, and each later one what has changed since the one before. A call that fails
// loses nothing.
//
// The lighting is `picture`'s sun, clouds, lights, halo, water, view distance, occlusion and exposure. Null keeps the
// last that was given, which at first is the default.
STREW_API strew_status strew_voxel_feed_next(strew_voxel_feed *feed, const strew_picture_def *picture,
                                             strew_voxel_update *update, strew_error *error);

#endif
