#include "feed_reader.h"

// Criterion's assertions are too slow to make for each word.
#define EXPECT(condition) ((condition) ? (void)0 : broken(#condition))

static void broken(const char *condition) {
    cr_assert_fail("the copy breaks %s", condition);
    abort();
}

reader reader_of(const strew_voxel_scene *voxels) {
    reader copy = {0};
    RETRIED(strew_voxel_feed_create(voxels, &copy.feed, error), !copy.feed);
    return copy;
}

void reader_release(reader *copy) {
    strew_voxel_feed_destroy(copy->feed);
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        free(copy->buffers[buffer]);
        free(copy->stamps[buffer]);
    }
}

static uint32_t *lengthened(uint32_t *words, size_t size, size_t wanted) {
    uint32_t *longer = realloc(words, wanted * sizeof *words);
    EXPECT(longer);
    memset(longer + size, 0, (wanted - size) * sizeof *words);
    return longer;
}

static void apply(reader *copy, const uint32_t *update, size_t word_count) {
    EXPECT(word_count >= 16 && update[0] == 1 && update[1] == copy->update_count);
    copy->update_count++;
    const uint32_t *run = update + 16;
    const uint32_t *words = run;
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        words += 2 * (size_t)update[10 + buffer];
    }
    size_t done = 0;
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        const size_t size = update[4 + buffer];
        EXPECT(size >= copy->sizes[buffer]);
        if (size > copy->sizes[buffer]) {
            copy->buffers[buffer] = lengthened(copy->buffers[buffer], copy->sizes[buffer], size);
            copy->stamps[buffer] = lengthened(copy->stamps[buffer], copy->sizes[buffer], size);
            copy->sizes[buffer] = size;
        }
        const size_t start = done;
        for (uint32_t left = update[10 + buffer]; left > 0; left--, run += 2) {
            EXPECT(run[1] > done);
            for (size_t address = run[0]; done < run[1]; address++) {
                EXPECT(address < size && copy->stamps[buffer][address] != copy->update_count);
                copy->stamps[buffer][address] = copy->update_count;
                copy->buffers[buffer][address] = words[done++];
            }
        }
        copy->sent[buffer] = done - start;
    }
    EXPECT(words + done == update + word_count);
    EXPECT(update[2] == copy->buffers[INDEX][1] && update[3] == copy->buffers[INDEX][4]);
}

size_t try_to_catch_up(reader *copy, const strew_picture_def *picture) {
    strew_voxel_update update = {0};
    const strew_status status = strew_voxel_feed_next(copy->feed, picture, &update, NULL);
    if (status != STREW_OK) {
        EXPECT(status == STREW_OUT_OF_MEMORY && !update.words);
        return 0;
    }
    apply(copy, update.words, update.word_count);
    return update.word_count * sizeof *update.words;
}

size_t catch_up(reader *copy, const strew_picture_def *picture) {
    const size_t bytes = try_to_catch_up(copy, picture);
    EXPECT(bytes > 0);
    return bytes;
}

static const uint32_t *words_at(const reader *copy, int buffer, size_t address, size_t count) {
    EXPECT(address + count <= copy->sizes[buffer]);
    return copy->buffers[buffer] + address;
}

static bool has_bit(const uint32_t *mask, size_t bit) {
    return mask[bit / 32] >> bit % 32 & 1;
}

static float float_in(const uint32_t *word) {
    float value;
    memcpy(&value, word, sizeof value);
    return value;
}

// Among `across` cubes to each axis, of `side` voxels each.
static size_t cube_of(const int32_t *voxel, int32_t side, int32_t across) {
    return ((size_t)(voxel[1] / side % across) * across + voxel[2] / side % across) * across + voxel[0] / side % across;
}

static size_t cell_of(const uint32_t *volume, const int32_t *voxel) {
    return ((size_t)(voxel[1] / 64) * volume[5] + voxel[2] / 64) * volume[3] + voxel[0] / 64;
}

static uint32_t value_in(const reader *copy, const uint32_t *volume, const int32_t *voxel) {
    if ((uint32_t)voxel[0] >= volume[0] || (uint32_t)voxel[1] >= volume[1] || (uint32_t)voxel[2] >= volume[2]) {
        return 0;
    }
    uint32_t filling = *words_at(copy, INDEX, volume[6] + cell_of(volume, voxel), 1);
    if (filling >= 256) {
        const uint32_t *cell = words_at(copy, CELLS, (size_t)(filling - 256) * 528, 528);
        filling = cell[16 + cube_of(voxel, 8, 8)];
        EXPECT(has_bit(cell, cube_of(voxel, 8, 8)) == (filling != 0));
    }
    if (filling >= 256) {
        const uint32_t *brick = words_at(copy, BRICKS, (size_t)(filling - 256) * 144, 144);
        const size_t place = cube_of(voxel, 1, 8);
        filling = brick[16 + place / 4] >> place % 4 * 8 & 255;
        EXPECT(has_bit(brick, place) == (filling != 0));
    }
    return filling;
}

// What lets a ray skip space must hold every voxel of a model.
static void check_bounds(const reader *copy, const uint32_t *volume, const int32_t *voxel) {
    size_t blocks[3];
    for (int axis = 0; axis < 3; axis++) {
        EXPECT((uint32_t)voxel[axis] >= volume[7 + axis] && (uint32_t)voxel[axis] < volume[10 + axis]);
        blocks[axis] = (size_t)((voxel[axis] >> volume[19]) - (int32_t)volume[13 + axis]);
        EXPECT(blocks[axis] < volume[16 + axis]);
    }
    const size_t bit = (blocks[1] * volume[18] + blocks[2]) * volume[16] + blocks[0];
    EXPECT(has_bit(words_at(copy, INDEX, volume[20], bit / 32 + 1), bit));
}

static uint32_t value_of_record(const reader *copy, const uint32_t *record, const int32_t *voxel) {
    if (!record[15]) {
        return 0;
    }
    const float x = (float)(voxel[0] - (int32_t)(record[16] & 0xffff));
    const float y = (float)(voxel[1] - (int32_t)(record[16] >> 16));
    const float z = (float)(voxel[2] - (int32_t)(record[17] & 0xffff));
    int32_t place[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t *t = record + 4 * axis;
        const float sum = (float_in(t) * x + float_in(t + 2) * z) + (float_in(t + 1) * y + float_in(t + 3));
        place[axis] = (int32_t)floorf(sum / float_in(record + 12 + axis));
    }
    const uint32_t *volume = words_at(copy, INDEX, record[15], 21);
    const uint32_t value = value_in(copy, volume, place);
    if (value) {
        const float radius = (float)(record[17] >> 16);
        EXPECT(radius == 0 || x * x + y * y + z * z <= radius * radius);
        check_bounds(copy, volume, place);
    }
    return value;
}

static strew_voxel_sample sample_with(const reader *copy, uint32_t value, uint32_t base) {
    const uint32_t *slot = words_at(copy, MATERIALS, 2 * (size_t)(base + value), 2);
    const strew_voxel_material material = {
        {slot[0] & 255, slot[0] >> 8 & 255, slot[0] >> 16 & 255}, slot[0] >> 24, float_in(slot + 1)};
    return (strew_voxel_sample){.value = (uint8_t)value, .material = material};
}

static strew_voxel_sample sample_at(const reader *copy, const int32_t *voxel) {
    const uint32_t *start = words_at(copy, INDEX, 0, 7);
    const uint32_t *world = words_at(copy, INDEX, start[0], 7);
    uint32_t value = value_in(copy, world, voxel);
    if (value) {
        return sample_with(copy, value, 0);
    }
    for (const uint32_t *set = start + 1; set < start + 7; set += 3) {
        EXPECT((set[0] == 0) == (set[2] == 0));
        const uint32_t address = set[2] ? *words_at(copy, INDEX, set[2] + cell_of(world, voxel), 1) : 0;
        const uint32_t *list = words_at(copy, INDEX, address, 3);
        uint32_t masks[2] = {0};
        for (size_t at = 0; address && at < list[2]; at++) {
            const uint32_t *listing = words_at(copy, INDEX, address + 3 + 3 * at, 3);
            EXPECT(listing[0] < set[0]);
            masks[0] |= listing[1];
            masks[1] |= listing[2];
            const uint32_t *record = words_at(copy, RECORDS, 20 * (size_t)(set[1] + listing[0]), 20);
            value = has_bit(listing + 1, cube_of(voxel, 16, 4)) ? value_of_record(copy, record, voxel) : 0;
            if (value) {
                EXPECT(has_bit(list, cube_of(voxel, 16, 4)));
                strew_voxel_sample sample = sample_with(copy, value, record[18]);
                sample.owner = set == start + 1 ? STREW_VOXEL_STATIC : STREW_VOXEL_DYNAMIC;
                sample.instance = listing[0];
                return sample;
            }
        }
        EXPECT(!address || (masks[0] == list[0] && masks[1] == list[1]));
    }
    return (strew_voxel_sample){0};
}

size_t compare_in(const reader *copy, const strew_voxel_scene *voxels, strew_voxel_box box, size_t stride) {
    const strew_int3 limit = info_of(voxels).size;
    const strew_int3 size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    size_t count = 0;
    for (size_t number = copy->update_count % stride; number < voxels_in(size); number += stride) {
        const strew_int3 offset = voxel_number(size, number);
        const int32_t at[] = {box.min.x + offset.x, box.min.y + offset.y, box.min.z + offset.z};
        if (at[0] < 0 || at[1] < 0 || at[2] < 0 || at[0] >= limit.x || at[1] >= limit.y || at[2] >= limit.z) {
            continue;
        }
        strew_voxel_sample wanted = {0};
        strew_voxel_scene_at(voxels, (strew_int3){at[0], at[1], at[2]}, &wanted);
        const strew_voxel_sample found = sample_at(copy, at);
        if (found.value != wanted.value || found.owner != wanted.owner || found.instance != wanted.instance ||
            memcmp(found.material.color, wanted.material.color, 3) != 0 ||
            found.material.gloss != wanted.material.gloss || found.material.glow != wanted.material.glow) {
            cr_assert_fail("after %u updates, the copy has %d at %d, %d, %d, and the scene %d", copy->update_count,
                           found.value, at[0], at[1], at[2], wanted.value);
        }
        count += wanted.owner != STREW_VOXEL_WORLD;
    }
    return count;
}
