// A shadow is a feed's own copy of one buffer. It finds the words that a write changes, and keeps track of them until
// they have been sent.
#ifndef STREW_VOXEL_FEED_SHADOW_H
#define STREW_VOXEL_FEED_SHADOW_H

#include <strew/host.h>
#include <strew/status.h>

// All zero is empty.
typedef struct strew_shadow {
    uint32_t *words;
    size_t size, room;
    uint64_t *unsent; // a bit for each word. 64 of them are a block
    size_t block_count, block_room;
    uint32_t *queue; // the blocks that have an unsent word. It has room for all
    size_t queue_count, queue_room;
} strew_shadow;

// An update's runs, as they are gathered. With null arrays they are only counted.
typedef struct strew_runs {
    uint32_t *heads, *words;
    uint64_t count, word_count;
    uint64_t end; // the address after the last run, or UINT64_MAX if the next must not be joined to it
} strew_runs;

// Fails for more words than 32 bits can count.
strew_status strew_check_words(uint64_t count, strew_error *error);

void strew_runs_add(strew_runs *runs, size_t address, const void *words, size_t count);

// Makes it at least so large, with zeros.
strew_status strew_shadow_reach(strew_shadow *shadow, const strew_allocator *allocator, uint64_t size,
                                strew_error *error);
void strew_shadow_release(strew_shadow *shadow, const strew_allocator *allocator);

void strew_shadow_write(strew_shadow *shadow, size_t address, const void *words, size_t count);
void strew_shadow_gather(const strew_shadow *shadow, strew_runs *runs);
void strew_shadow_mark_sent(strew_shadow *shadow);

// A part of a shadow that has been lent out. All zero is none.
typedef struct strew_plot {
    uint32_t address, size;
} strew_plot;

// Plots come in four sizes to each doubling, and one that is given back waits for the next that needs its size.
enum { STREW_PLOT_SIZES = 4 * 32 };

// The first free plot of each size, or 0. Each has the address of the next as its first word, which is not sent.
typedef struct strew_free_plots {
    uint32_t first[STREW_PLOT_SIZES];
} strew_free_plots;

// Makes a plot suit `size` words, in a shadow that is not empty. If it has to move, it leaves its words behind. A
// failure leaves it as it was.
strew_status strew_plot_fit(strew_plot *plot, uint64_t size, strew_shadow *shadow, strew_free_plots *free_plots,
                            const strew_allocator *allocator, strew_error *error);
void strew_plot_give_back(strew_plot *plot, strew_shadow *shadow, strew_free_plots *free_plots);

#endif
