#include "voxel/slabs.h"

#include "base/memory.h"

enum { MOST_PAGES = 1 << 25 };

static bool reserve(strew_slabs *slabs, const strew_allocator *allocator, size_t more) {
    strew_page *pages = slabs->page_count + more <= MOST_PAGES
                            ? strew_grow(allocator, slabs->pages, slabs->page_count, &slabs->page_room,
                                         slabs->page_count + more, sizeof *pages)
                            : NULL;
    slabs->pages = pages ? pages : slabs->pages;
    return pages &&
           (!slabs->diary || strew_diary_reach(slabs->diary, allocator, (slabs->page_count + more) * STREW_PAGE_SLABS));
}

// The first page with room. It may have no memory, and may be a new one, for which the list must have a place.
static strew_page *open_page(strew_slabs *slabs) {
    while (slabs->first_open < slabs->page_count && slabs->pages[slabs->first_open].used == UINT64_MAX) {
        slabs->first_open++;
    }
    if (slabs->first_open == slabs->page_count) {
        slabs->pages[slabs->page_count++] = (strew_page){0};
    }
    return &slabs->pages[slabs->first_open];
}

static uint32_t take_from(const strew_slabs *slabs, strew_page *page) {
    const uint32_t place = strew_lowest_bit(~page->used);
    page->used |= UINT64_C(1) << place;
    return (uint32_t)(page - slabs->pages) * STREW_PAGE_SLABS + place;
}

// Gives a page new memory, for `count` slabs, and keeps those that are in use. False if memory has run out.
static bool resize(const strew_slabs *slabs, const strew_allocator *allocator, strew_page *page, size_t count) {
    char *memory = strew_allocate(allocator, count * slabs->size + STREW_CACHE_LINE, 1);
    if (!memory) {
        return false;
    }
    char *aligned = strew_first_line(memory);
    if (page->memory) {
        memcpy(aligned, page->slabs, strew_bit_width(page->used) * slabs->size);
    }
    strew_release(allocator, page->memory);
    *page = (strew_page){aligned, memory, page->used};
    return true;
}

uint32_t strew_slab_take(strew_slabs *slabs, const strew_allocator *allocator) {
    if (!reserve(slabs, allocator, 1)) {
        return STREW_NO_SLAB;
    }
    strew_page *page = open_page(slabs);
    return page->memory || resize(slabs, allocator, page, STREW_PAGE_SLABS) ? take_from(slabs, page) : STREW_NO_SLAB;
}

void strew_slab_give_back(strew_slabs *slabs, const strew_allocator *allocator, uint32_t number) {
    const size_t index = number / STREW_PAGE_SLABS;
    strew_page *page = &slabs->pages[index];
    page->used &= ~(UINT64_C(1) << number % STREW_PAGE_SLABS);
    slabs->first_open = index < slabs->first_open ? index : slabs->first_open;
    if (page->used == 0) {
        strew_release(allocator, page->memory);
        *page = (strew_page){0};
    }
}

void strew_slabs_release(strew_slabs *slabs, const strew_allocator *allocator) {
    for (size_t index = 0; index < slabs->page_count; index++) {
        strew_release(allocator, slabs->pages[index].memory);
    }
    strew_release(allocator, slabs->pages);
    *slabs = (strew_slabs){.size = slabs->size};
}

static bool set_trimmed(strew_slabs *slabs, const strew_allocator *allocator, bool is_trimmed) {
    strew_page *last = slabs->page_count ? &slabs->pages[slabs->page_count - 1] : NULL;
    if (last && last->used && is_trimmed != slabs->is_trimmed &&
        !resize(slabs, allocator, last, is_trimmed ? strew_bit_width(last->used) : STREW_PAGE_SLABS)) {
        return false;
    }
    slabs->is_trimmed = is_trimmed;
    return true;
}

bool strew_slabs_trim(strew_slabs *slabs, const strew_allocator *allocator) {
    return set_trimmed(slabs, allocator, true);
}

bool strew_slabs_make_room(strew_slabs *slabs, const strew_allocator *allocator, strew_slabs *others) {
    return set_trimmed(others, allocator, false) && reserve(slabs, allocator, others->page_count);
}

// Slabs are copied into the gaps that there are, and what is left of their page then becomes one of these.
static void absorb_page(strew_slabs *slabs, strew_page *given, uint32_t *numbers) {
    while (given->used) {
        strew_page *page = open_page(slabs);
        if (!page->memory) {
            *page = *given;
            for (; given->used; given->used &= given->used - 1) {
                const uint32_t place = strew_lowest_bit(given->used);
                numbers[place] = (uint32_t)(page - slabs->pages) * STREW_PAGE_SLABS + place;
                strew_diary_note(slabs->diary, numbers[place]);
            }
            *given = (strew_page){0};
            return;
        }
        const uint32_t place = strew_lowest_bit(given->used);
        numbers[place] = take_from(slabs, page);
        strew_diary_note(slabs->diary, numbers[place]);
        memcpy(strew_slab_at(slabs, numbers[place], slabs->size), given->slabs + place * slabs->size, slabs->size);
        given->used &= given->used - 1;
    }
}

void strew_slabs_absorb(strew_slabs *slabs, const strew_allocator *allocator, strew_slabs *others, uint32_t *numbers) {
    for (size_t index = 0; index < others->page_count; index++) {
        absorb_page(slabs, &others->pages[index], numbers + index * STREW_PAGE_SLABS);
    }
    strew_slabs_release(others, allocator);
}
