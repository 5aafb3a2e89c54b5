// A copy of a scene that is kept, and read, as docs/voxel-layout.md says. It uses nothing of strew's but the updates.
#ifndef STREW_TESTS_FEED_READER_H
#define STREW_TESTS_FEED_READER_H

#include "props.h"

enum { BRICKS, CELLS, INDEX, RECORDS, MATERIALS, LIGHTING, BUFFERS, HEADER_BYTES = 64 };

typedef struct reader {
    strew_voxel_feed *feed;
    uint32_t *buffers[BUFFERS];
    uint32_t *stamps[BUFFERS]; // for each word, how many updates there had been when it was last written
    size_t sizes[BUFFERS];
    uint32_t update_count;
    size_t sent[BUFFERS]; // words, by the last update
} reader;

reader reader_of(const strew_voxel_scene *voxels);
void reader_release(reader *copy);

// Each applies the next update, and returns its bytes. The first returns 0 if memory is refused.
size_t try_to_catch_up(reader *copy, const strew_picture_def *picture);
size_t catch_up(reader *copy, const strew_picture_def *picture);

// Checks the copy against `strew_voxel_scene_at`, at each `stride`th voxel of a box. Returns how many are instances'.
size_t compare_in(const reader *copy, const strew_voxel_scene *voxels, strew_voxel_box box, size_t stride);

#endif
