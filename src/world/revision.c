// A revised world is made as any other is, from the earlier one's definitions with some of their pieces swapped.
#include <strew/revision.h>

#include "base/check.h"
#include "base/memory.h"
#include "world/layer_codec.h"
#include "world/world.h"

typedef const char *name_of(const void *piece);

static const char *name_of_mask(const void *mask) {
    return ((const strew_mask *)mask)->name;
}

static const char *name_of_shape(const void *shape) {
    return strew_shape_describe(shape).name;
}

static strew_status swap(const char *what, name_of *name, const void *piece, strew_ledger *ledger, strew_error *error) {
    if (!piece || !*name(piece)) {
        return strew_fail(error, STREW_INVALID, "a revision's %s needs the name of the one that it replaces", what);
    }
    bool is_used = false;
    for (size_t index = 0; index < ledger->count; index++) {
        if (strcmp(name(ledger->things[index]), name(piece)) == 0) {
            ledger->things[index] = piece;
            is_used = true;
        }
    }
    return is_used ? STREW_OK : strew_fail(error, STREW_INVALID, "the world uses no %s named '%s'", what, name(piece));
}

// The world's own masks are its cover layers' painted ones, and then its class map.
typedef struct draft {
    const strew_allocator *allocator;
    strew_borrowed borrowed;
    strew_arena *arena;
    strew_layer_bytes *layers;
    uint32_t mask_numbers[STREW_MAX_COVER_LAYERS + 1];
} draft;

static strew_status write_draft(const strew_world *world, draft *to, strew_error *error) {
    strew_codec codec = {.allocator = to->allocator, .error = error};
    for (size_t index = 0; index <= STREW_MAX_COVER_LAYERS; index++) {
        const strew_mask *mask = index < STREW_MAX_COVER_LAYERS ? world->painted[index] : world->class_map;
        to->mask_numbers[index] = strew_ledger_number(&to->borrowed.masks, &codec, mask);
    }
    STREW_TRY(codec.status);
    to->layers = strew_arena_take(&to->arena, to->allocator, world->info.layer_count, sizeof *to->layers);
    if (!to->layers) {
        return strew_out_of_memory(error);
    }
    for (uint32_t index = 0; index < world->info.layer_count; index++) {
        strew_layer_def def = *strew_world_layer(world, index);
        def.edit_count = 0; // they borrow nothing, and may be many
        STREW_TRY(strew_layer_encode(&def, &to->borrowed, to->allocator, &to->arena, &to->layers[index], error));
    }
    return STREW_OK;
}

static strew_status read_draft(const strew_world *world, const strew_revision *revision, draft *from,
                               strew_world **revised, strew_error *error) {
    const strew_mask *masks[STREW_MAX_COVER_LAYERS + 1];
    for (size_t index = 0; index <= STREW_MAX_COVER_LAYERS; index++) {
        masks[index] = from->mask_numbers[index] ? from->borrowed.masks.things[from->mask_numbers[index] - 1] : NULL;
    }
    strew_world_def def = strew_world_definition(world);
    def.ground = revision->ground ? revision->ground : def.ground;
    def.painted = def.painted ? masks : NULL;
    def.class_map = masks[STREW_MAX_COVER_LAYERS];
    STREW_TRY(strew_world_create(&def, revised, error));
    for (uint32_t index = 0; index < world->info.model_count; index++) {
        STREW_TRY(strew_world_add_model(*revised, strew_world_model(world, index), NULL, error));
    }
    const uint32_t count = world->info.layer_count;
    strew_layer_def *layers = strew_arena_take(&from->arena, from->allocator, count, sizeof *layers);
    if (!layers) {
        return strew_out_of_memory(error);
    }
    for (uint32_t index = 0; index < count; index++) {
        STREW_TRY(strew_layer_decode(from->layers[index], &from->borrowed, from->allocator, &from->arena,
                                     &layers[index], error));
        layers[index].edits = strew_world_layer(world, index)->edits;
        layers[index].edit_count = strew_world_layer(world, index)->edit_count;
    }
    for (size_t index = 0; index < revision->edited_layer_count; index++) {
        const strew_layer_edits *given = &revision->edits[index];
        STREW_TRY(strew_layer_index_check(world, given->layer, error));
        layers[given->layer].edits = given->edits;
        layers[given->layer].edit_count = given->edit_count;
    }
    return strew_world_add_layers(*revised, layers, count, NULL, error);
}

static strew_status revise(const strew_world *world, const strew_revision *revision, draft *work, strew_world **revised,
                           strew_error *error) {
    STREW_TRY(write_draft(world, work, error));
    for (size_t index = 0; index < revision->mask_count; index++) {
        STREW_TRY(swap("mask", name_of_mask, revision->masks[index], &work->borrowed.masks, error));
    }
    for (size_t index = 0; index < revision->shape_count; index++) {
        STREW_TRY(swap("shape", name_of_shape, revision->shapes[index], &work->borrowed.shapes, error));
    }
    return read_draft(world, revision, work, revised, error);
}

strew_status strew_world_revise(const strew_world *world, const strew_revision *revision, strew_world **revised,
                                strew_error *error) {
    *revised = NULL;
    draft work = {.allocator = &world->allocator};
    const strew_status status = revise(world, revision, &work, revised, error);
    strew_borrowed_release(&work.borrowed, work.allocator);
    strew_arena_release(work.arena, work.allocator);
    if (status != STREW_OK) {
        strew_world_destroy(*revised);
        *revised = NULL;
    }
    return status;
}
