// Writes a file's chunks. A chunk starts with its size, so each is first written to a sink that only counts.
#include "base/bytes.h"
#include "base/check.h"
#include "io/export/decimal.h"
#include "io/export/sink.h"
#include "io/export/target.h"
#include "io/vox/graph.h"
#include "io/vox/layout.h"
#include "io/vox/palette.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

typedef struct writer {
    const char *path;
    const strew_voxel_material *palette;
    strew_vox_layout layout;
} writer;

// A track's transform and shape follow these.
enum { ROOT_NODE, GROUP_NODE, FIRST_TRACK_NODE };

typedef void content(strew_sink *sink, const writer *self, size_t index);

static void put_integer(strew_sink *sink, int64_t value) {
    uint8_t bytes[4];
    strew_put_four_bytes(bytes, (uint64_t)value);
    strew_sink_write(sink, bytes, sizeof bytes);
}

static void put_size(strew_sink *sink, size_t size) {
    put_integer(sink, (int64_t)size);
}

static void put_pair(strew_sink *sink, const char *key, const char *value) {
    put_size(sink, strlen(key));
    strew_sink_write(sink, key, strlen(key));
    put_size(sink, strlen(value));
    strew_sink_write(sink, value, strlen(value));
}

static void put_number_pair(strew_sink *sink, const char *key, float value) {
    char text[STREW_NUMBER_ROOM + 1];
    *strew_put_floats(text, &value, 1) = 0;
    put_pair(sink, key, text);
}

// MAIN has only children, and no other chunk has any.
static void put_chunk(strew_sink *sink, const char *id, content *put, const writer *self, size_t index) {
    const bool is_main = strcmp(id, "MAIN") == 0;
    strew_sink counter = strew_sink_counter(sink);
    put(&counter, self, index);
    strew_sink_write(sink, id, 4);
    put_size(sink, is_main ? 0 : counter.size);
    put_size(sink, is_main ? counter.size : 0);
    if (sink->buffer) {
        put(sink, self, index);
    } else {
        strew_sink_write(sink, NULL, counter.size);
    }
}

static void put_model_size(strew_sink *sink, const writer *self, size_t index) {
    const strew_int3 size = self->layout.pieces[index].size;
    put_integer(sink, size.x);
    put_integer(sink, size.z);
    put_integer(sink, size.y);
}

static void put_voxels(strew_sink *sink, const writer *self, size_t index) {
    const strew_vox_piece *piece = &self->layout.pieces[index];
    put_size(sink, piece->count);
    if (!sink->buffer) {
        strew_sink_write(sink, NULL, 4 * piece->count);
        return;
    }
    const int32_t last_z = piece->corner.z + piece->size.z - 1;
    for (size_t place = 0; place < piece->count; place++) {
        const strew_voxel voxel = piece->voxels[place];
        const uint8_t bytes[4] = {(uint8_t)(voxel.x - piece->corner.x), (uint8_t)(last_z - voxel.z),
                                  (uint8_t)(voxel.y - piece->corner.y), voxel.value};
        strew_sink_write(sink, bytes, sizeof bytes);
    }
}

// Up to its count of keyframes. Its child is the next node.
static void start_transform(strew_sink *sink, size_t id, int32_t layer, size_t key_count) {
    put_size(sink, id);
    put_size(sink, 0);
    put_size(sink, id + 1);
    put_integer(sink, -1);
    put_integer(sink, layer);
    put_size(sink, key_count);
}

static void put_root(strew_sink *sink, const writer *self, size_t index) {
    (void)self;
    start_transform(sink, index, -1, 1);
    put_size(sink, 0);
}

static void put_group(strew_sink *sink, const writer *self, size_t index) {
    put_size(sink, index);
    put_size(sink, 0);
    put_size(sink, self->layout.track_count);
    for (size_t track = 0; track < self->layout.track_count; track++) {
        put_size(sink, FIRST_TRACK_NODE + 2 * track);
    }
}

// The opposite of `strew_vox_rotate`.
static int rotation_byte(const strew_vox_placement *placement) {
    int byte = 0;
    for (int column = 0; column < 3; column++) {
        const strew_int3 axis = strew_vox_from_z_up((strew_int3){column == 0, column == 1, column == 2});
        const strew_int3 image = strew_vox_to_z_up(strew_vox_direction(placement, axis));
        const int row = image.x ? 0 : image.y ? 1 : 2;
        byte |= (row < 2 ? column << 2 * row : 0) | (image.x + image.y + image.z < 0 ? 16 << row : 0);
    }
    return byte;
}

// Translations move evenly between keyframes, so a track that changes has one in every frame. So has the first track,
// as the last keyframe is all that says how many frames there are.
static size_t count_keys(const strew_vox_layout *layout, size_t track) {
    const strew_vox_placement *keys = layout->tracks + track * layout->frame_count;
    const bool is_still = memcmp(keys, keys + 1, (layout->frame_count - 1) * sizeof *keys) == 0;
    return is_still && track > 0 ? 1 : layout->frame_count;
}

// Starts a keyframe's dictionary, which has `others` pairs still to come.
static void start_key(strew_sink *sink, size_t key, size_t key_count, size_t others) {
    put_size(sink, others + (key_count > 1));
    if (key_count > 1) {
        put_number_pair(sink, "_f", (float)key);
    }
}

static void put_transform(strew_sink *sink, const writer *self, size_t track) {
    const strew_vox_layout *layout = &self->layout;
    const size_t key_count = count_keys(layout, track);
    start_transform(sink, FIRST_TRACK_NODE + 2 * track, 0, key_count);
    for (size_t key = 0; key < key_count; key++) {
        const strew_vox_placement *placement = &layout->tracks[track * layout->frame_count + key];
        const strew_int3 pivot = strew_vox_pivot(layout->pieces[placement->model].size);
        const strew_int3 at = strew_vox_to_z_up(strew_vox_point(placement, pivot));
        char text[64];
        start_key(sink, key, key_count, 2);
        put_number_pair(sink, "_r", (float)rotation_byte(placement));
        (void)snprintf(text, sizeof text, "%d %d %d", at.x, at.y, at.z);
        put_pair(sink, "_t", text);
    }
}

static void put_shape(strew_sink *sink, const writer *self, size_t track) {
    const size_t key_count = count_keys(&self->layout, track);
    put_size(sink, FIRST_TRACK_NODE + 2 * track + 1);
    put_size(sink, 0);
    put_size(sink, key_count);
    for (size_t key = 0; key < key_count; key++) {
        put_size(sink, self->layout.tracks[track * self->layout.frame_count + key].model);
        start_key(sink, key, key_count, 0);
    }
}

static void put_layer(strew_sink *sink, const writer *self, size_t index) {
    (void)self;
    put_size(sink, index);
    put_size(sink, 0);
    put_integer(sink, -1);
}

// From value 1, so the last entry is the unused one.
static void put_colors(strew_sink *sink, const writer *self, size_t first) {
    for (size_t value = first; value < first + STREW_VOXEL_VALUES; value++) {
        const uint8_t *color = self->palette[value % STREW_VOXEL_VALUES].color;
        strew_sink_write(sink, (const uint8_t[]){color[0], color[1], color[2], 255}, 4);
    }
}

// A file's material either emits or shines. One whose type is metal, but that has none in it, is a plastic.
static void put_material(strew_sink *sink, const writer *self, size_t value) {
    const strew_voxel_material *material = &self->palette[value];
    float emission = material->glow, power = 0;
    while (emission > 1) {
        emission /= (float)STREW_VOX_POWER_STEP;
        power++;
    }
    const bool emits = emission > 0;
    put_size(sink, value);
    put_size(sink, 3);
    put_pair(sink, "_type", emits ? "_emit" : "_metal");
    put_number_pair(sink, emits ? "_emit" : "_rough", emits ? emission : 1 - (float)material->gloss / 255);
    put_number_pair(sink, emits ? "_flux" : "_metal", power);
}

static void put_main(strew_sink *sink, const writer *self, size_t unused) {
    (void)unused;
    for (size_t index = 0; index < self->layout.piece_count; index++) {
        put_chunk(sink, "SIZE", put_model_size, self, index);
        put_chunk(sink, "XYZI", put_voxels, self, index);
    }
    put_chunk(sink, "nTRN", put_root, self, ROOT_NODE);
    put_chunk(sink, "nGRP", put_group, self, GROUP_NODE);
    for (size_t track = 0; track < self->layout.track_count; track++) {
        put_chunk(sink, "nTRN", put_transform, self, track);
        put_chunk(sink, "nSHP", put_shape, self, track);
    }
    put_chunk(sink, "LAYR", put_layer, self, 0);
    put_chunk(sink, "RGBA", put_colors, self, 1);
    for (size_t value = 1; value < STREW_VOXEL_VALUES; value++) {
        if (self->palette[value].gloss || self->palette[value].glow > 0) {
            put_chunk(sink, "MATL", put_material, self, value);
        }
    }
}

static strew_status write_to(strew_target *target, const writer *self, strew_error *error) {
    STREW_TRY(strew_target_open(target, self->path, error));
    strew_job job = {.def = &(strew_export_def){0}};
    strew_sink sink = strew_sink_open(&job, target->name, target->descriptor);
    strew_sink_write(&sink, "VOX ", 4);
    put_integer(&sink, self->layout.frame_count > 1 ? 200 : 150); // keyframes came with 200
    put_chunk(&sink, "MAIN", put_main, self, 0);
    strew_sink_close(&sink);
    if (strew_job_failed(&job)) {
        return strew_fail(error, job.error.status, "%s", job.error.message);
    }
    STREW_TRY(strew_target_close(target, error));
    return strew_target_commit(target, error);
}

static strew_status lay_out(const strew_vox *vox, void *layout, strew_error *error) {
    return strew_vox_lay_out(vox, layout, error);
}

strew_status strew_vox_write(const strew_vox *vox, const char *path, strew_error *error) {
    assert(vox);
    writer self = {.path = path, .palette = vox->palette};
    strew_error cause = {0};
    strew_status status = strew_vox_with_frames(vox, lay_out, &self.layout, &cause);
    if (status == STREW_OK) {
        strew_target target;
        status = write_to(&target, &self, error);
        strew_target_release(&target);
    } else {
        (void)strew_fail(error, status, "%s: %s", path ? path : "standard output", cause.message);
    }
    strew_vox_layout_release(&self.layout);
    return status;
}
