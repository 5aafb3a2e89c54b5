// Keeps a copy of a voxel scene in plain arrays, where an engine would have a graphics card's buffers.
#include <strew/voxel.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct buffer {
    uint32_t *words;
    size_t size;
} buffer;

static void enlarge(buffer *to, size_t size) {
    if (size > to->size) {
        uint32_t *words = realloc(to->words, size * sizeof *words);
        if (!words) {
            exit(EXIT_FAILURE);
        }
        memset(words + to->size, 0, (size - to->size) * sizeof *words);
        *to = (buffer){words, size};
    }
}

static void apply(buffer *buffers, const uint32_t *update) {
    const uint32_t *sizes = update + 4;
    const uint32_t *run_counts = update + 10;
    const uint32_t *run = update + 16;
    const uint32_t *words = run;
    for (int index = 0; index < STREW_VOXEL_BUFFER_COUNT; index++) {
        words += 2 * (size_t)run_counts[index];
    }
    uint32_t start = 0;
    for (int index = 0; index < STREW_VOXEL_BUFFER_COUNT; index++) {
        enlarge(&buffers[index], sizes[index]);
        for (uint32_t left = run_counts[index]; left > 0; left--, run += 2) {
            memcpy(buffers[index].words + run[0], words + start, (run[1] - start) * sizeof *words);
            start = run[1];
        }
    }
}

static void check(strew_status status, const strew_error *error) {
    if (status != STREW_OK) {
        (void)fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    strew_error error;
    strew_voxel_scene *scene = NULL;
    strew_voxel_feed *feed = NULL;
    check(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = {256, 64, 256}}, &scene, &error), &error);
    check(strew_voxel_feed_create(scene, &feed, &error), &error);
    check(strew_voxel_scene_fill(scene, (strew_voxel_box){.max = {256, 4, 256}}, 1, &error), &error);

    buffer buffers[STREW_VOXEL_BUFFER_COUNT] = {{0}};
    for (uint8_t value = 7; value <= 8; value++) {
        check(strew_voxel_scene_fill(scene, (strew_voxel_box){.max = {1, 1, 1}}, value, &error), &error);
        strew_voxel_update update;
        check(strew_voxel_feed_next(feed, NULL, &update, &error), &error);
        apply(buffers, update.words);

        // The first voxel of the first brick of the world's first cell, each of which has a payload here.
        const uint32_t *index = buffers[STREW_VOXEL_BUFFER_INDEX].words;
        const size_t cell = index[index[index[0] + 6]] - 256;
        const size_t brick = buffers[STREW_VOXEL_BUFFER_CELLS].words[cell * 528 + 16] - 256;
        const unsigned voxel = buffers[STREW_VOXEL_BUFFER_BRICKS].words[brick * 144 + 16] & 255;
        printf("after %zu bytes, the copy has %u\n", update.word_count * sizeof *update.words, voxel);
    }

    for (int index = 0; index < STREW_VOXEL_BUFFER_COUNT; index++) {
        free(buffers[index].words);
    }
    strew_voxel_feed_destroy(feed);
    strew_voxel_scene_destroy(scene);
    return 0;
}
