#include "voxel/feed_shadow.h"

#include "base/bits.h"
#include "base/check.h"
#include "base/extend.h"

enum { BLOCK = 64 };

strew_status strew_check_words(uint64_t count, strew_error *error) {
    return strew_check_count("words in one of a feed's buffers or updates", count, UINT32_MAX, error);
}

void strew_runs_add(strew_runs *runs, size_t address, const void *words, size_t count) {
    const bool is_new = address != runs->end;
    runs->count += is_new;
    if (runs->heads) {
        uint32_t *head = runs->heads + 2 * (runs->count - 1);
        head[0] = is_new ? (uint32_t)address : head[0];
        head[1] = (uint32_t)(runs->word_count + count);
        memcpy(runs->words + runs->word_count, words, count * sizeof *runs->words);
    }
    runs->word_count += count;
    runs->end = (uint64_t)address + count;
}

strew_status strew_shadow_reach(strew_shadow *shadow, const strew_allocator *allocator, uint64_t size,
                                strew_error *error) {
    if (size <= shadow->size) {
        return STREW_OK;
    }
    STREW_TRY(strew_check_words(size, error));
    const size_t blocks = (size_t)(size / BLOCK) + 2; // so that a run can look past the end
    uint64_t *unsent =
        strew_extend(allocator, shadow->unsent, &shadow->block_count, &shadow->block_room, blocks, sizeof *unsent);
    shadow->unsent = unsent ? unsent : shadow->unsent;
    uint32_t *queue =
        strew_grow(allocator, shadow->queue, shadow->queue_count, &shadow->queue_room, blocks, sizeof *queue);
    shadow->queue = queue ? queue : shadow->queue;
    uint32_t *words = unsent && queue ? strew_extend(allocator, shadow->words, &shadow->size, &shadow->room,
                                                     (size_t)size, sizeof *words)
                                      : NULL;
    shadow->words = words ? words : shadow->words;
    return words ? STREW_OK : strew_out_of_memory(error);
}

void strew_shadow_release(strew_shadow *shadow, const strew_allocator *allocator) {
    strew_release(allocator, shadow->words);
    strew_release(allocator, shadow->unsent);
    strew_release(allocator, shadow->queue);
}

static void mark_unsent(strew_shadow *shadow, size_t block, uint64_t bits) {
    if (bits && !shadow->unsent[block]) {
        shadow->queue[shadow->queue_count++] = (uint32_t)block;
    }
    shadow->unsent[block] |= bits;
}

void strew_shadow_write(strew_shadow *shadow, size_t address, const void *words, size_t count) {
    const char *from = words;
    uint32_t *to = shadow->words + address;
    while (count > 0) {
        const size_t part = count < BLOCK - address % BLOCK ? count : BLOCK - address % BLOCK;
        uint64_t changed = 0;
        for (size_t index = part; index-- > 0;) {
            uint32_t word;
            memcpy(&word, from + index * sizeof word, sizeof word);
            changed = changed * 2 + (word != to[index]);
            to[index] = word;
        }
        mark_unsent(shadow, address / BLOCK, changed << address % BLOCK);
        from += part * sizeof *to;
        to += part;
        address += part;
        count -= part;
    }
}

// The unsent words of a block, with the gaps of one or two words between them: a new run's head would cost as much.
static uint64_t words_to_send(const strew_shadow *shadow, size_t block) {
    const uint64_t before = block ? shadow->unsent[block - 1] : 0;
    const uint64_t here = shadow->unsent[block];
    const uint64_t after = shadow->unsent[block + 1];
    const uint64_t one_back = here << 1 | before >> 63;
    const uint64_t two_back = here << 2 | before >> 62;
    const uint64_t one_on = here >> 1 | after << 63;
    const uint64_t two_on = here >> 2 | after << 62;
    return here | (one_back & (one_on | two_on)) | (two_back & one_on);
}

// Neighbouring blocks are taken in order, from the first of them, so that their runs are joined.
void strew_shadow_gather(const strew_shadow *shadow, strew_runs *runs) {
    for (size_t place = 0; place < shadow->queue_count; place++) {
        size_t block = shadow->queue[place];
        if (block && shadow->unsent[block - 1]) {
            continue;
        }
        for (; shadow->unsent[block]; block++) {
            for (uint64_t bits = words_to_send(shadow, block); bits;) {
                const uint32_t start = strew_lowest_bit(bits);
                const uint64_t carried = bits + (UINT64_C(1) << start);
                const uint32_t end = carried ? strew_lowest_bit(carried) : BLOCK;
                strew_runs_add(runs, block * BLOCK + start, shadow->words + block * BLOCK + start, end - start);
                bits &= carried;
            }
        }
    }
}

void strew_shadow_mark_sent(strew_shadow *shadow) {
    while (shadow->queue_count > 0) {
        shadow->unsent[shadow->queue[--shadow->queue_count]] = 0;
    }
}

// Rounds a size up to three significant bits, and returns the number of that size.
static size_t round_size(uint64_t *size) {
    const uint32_t shift = *size <= 8 ? 0 : strew_bit_width((*size - 1) >> 3);
    const uint64_t steps = ((*size - 1) >> shift) + 1;
    *size = steps << shift;
    return 4 * (size_t)shift + (size_t)steps;
}

void strew_plot_give_back(strew_plot *plot, strew_shadow *shadow, strew_free_plots *free_plots) {
    if (plot->address) {
        uint64_t size = plot->size;
        uint32_t *first = &free_plots->first[round_size(&size)];
        shadow->words[plot->address] = *first;
        *first = plot->address;
        *plot = (strew_plot){0};
    }
}

strew_status strew_plot_fit(strew_plot *plot, uint64_t size, strew_shadow *shadow, strew_free_plots *free_plots,
                            const strew_allocator *allocator, strew_error *error) {
    STREW_TRY(strew_check_words(size, error));
    uint32_t *first = &free_plots->first[round_size(&size)];
    uint64_t held = plot->size;
    if (plot->address && first == &free_plots->first[round_size(&held)]) {
        return STREW_OK;
    }
    const uint32_t address = *first ? *first : (uint32_t)shadow->size;
    if (*first) {
        *first = shadow->words[address];
        mark_unsent(shadow, address / BLOCK, UINT64_C(1) << address % BLOCK);
    } else {
        STREW_TRY(strew_shadow_reach(shadow, allocator, address + size, error));
    }
    strew_plot_give_back(plot, shadow, free_plots);
    *plot = (strew_plot){address, (uint32_t)size};
    return STREW_OK;
}
