// A layer's own copy of its definition, in one piece of memory.
#include "base/memory.h"
#include "world/world.h"

// Without `memory` it only adds up the size.
typedef struct copier {
    char *memory;
    size_t size;
} copier;

// Returns the copy, or null while there is no memory.
static void *take(copier *to, const void *source, size_t count, size_t size) {
    void *copy = to->memory ? to->memory + to->size : NULL;
    if (copy && count) {
        memcpy(copy, source, count * size);
    }
    to->size += (count * size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return copy;
}

static const char *take_text(copier *to, const char *text) {
    return text ? take(to, text, strlen(text) + 1, 1) : NULL;
}

static const strew_proximity *take_proximities(copier *to, const strew_proximity *given, size_t count) {
    strew_proximity *copy = take(to, given, count, sizeof *given);
    for (size_t index = 0; index < count; index++) {
        const char *layer = take_text(to, given[index].layer);
        if (copy) {
            copy[index].layer = layer;
        }
    }
    return copy;
}

static const strew_choice *take_choices(copier *to, const strew_choice *given, size_t count) {
    strew_choice *copy = take(to, given, count, sizeof *given);
    for (size_t index = 0; index < count; index++) {
        if (given[index].niche) {
            strew_niche niche = *given[index].niche;
            niche.masks = take(to, niche.masks, niche.mask_count, sizeof(const strew_mask *));
            const strew_niche *own = take(to, &niche, 1, sizeof niche);
            if (copy) {
                copy[index].niche = own;
            }
        }
    }
    return copy;
}

static strew_layer_def take_all(copier *to, const strew_layer_def *def) {
    strew_layer_def copy = *def;
    copy.name = take_text(to, def->name);
    copy.children.parent = take_text(to, def->children.parent);
    copy.choices = take_choices(to, def->choices, def->choice_count);
    copy.masks = take(to, def->masks, def->mask_count, sizeof(const strew_mask *));
    copy.habitat.classes = take(to, def->habitat.classes, def->habitat.class_count, sizeof(int32_t));
    copy.inside = take_proximities(to, def->inside, def->inside_count);
    copy.avoid = take_proximities(to, def->avoid, def->avoid_count);
    copy.nearby = take_proximities(to, def->nearby, def->nearby_count);
    return copy;
}

void *strew_layer_def_copy(const strew_allocator *allocator, const strew_layer_def *def, strew_layer_def *copy) {
    copier to = {0};
    (void)take_all(&to, def);
    to = (copier){.memory = strew_allocate(allocator, to.size, 1)};
    *copy = take_all(&to, def);
    return to.memory;
}
