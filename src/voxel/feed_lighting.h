// A picture's lighting as the words of a feed's last buffer, which docs/voxel-layout.md describes.
#ifndef STREW_VOXEL_FEED_LIGHTING_H
#define STREW_VOXEL_FEED_LIGHTING_H

#include <strew/voxel/picture.h>

// Checks and reads only the fields of `def` that feed.h calls its lighting. `*words` has `*room`, and grows if it must.
// On failure it, its words and `*count` are as they were.
strew_status strew_lighting_encode(const strew_picture_def *def, strew_int3 scene_size,
                                   const strew_allocator *allocator, uint32_t **words, size_t *room, size_t *count,
                                   strew_error *error);

#endif
