// Finds the hand edits that do nothing, because their instance, ground, model or layer is gone, and warns of them.
#include "base/memory.h"
#include "io/recipe/edits_file.h"
#include "io/recipe/loader.h"
#include "io/recipe/suggest.h"

#include <strew/overlay.h>

#include <inttypes.h>
#include <stdio.h>

enum { SHOWN_IDS = 3 };

// `entry` is where it was written, or null.
static strew_status add(strew_loader *loader, strew_orphan orphan, const strew_edit_entry *entry) {
    strew_orphan *orphans = strew_grow(NULL, loader->orphans, loader->orphan_count, &loader->orphan_room,
                                       loader->orphan_count + 1, sizeof *orphans);
    if (!orphans) {
        return strew_out_of_memory(loader->error);
    }
    orphan.line = entry ? entry->start.line : 0;
    orphan.column = entry ? entry->start.column : 0;
    loader->orphans = orphans;
    orphans[loader->orphan_count++] = orphan;
    return STREW_OK;
}

// Of the orphans from `first` on, which have one layer and one cause.
static void warn(const strew_loader *loader, size_t first, const char *advice) {
    const size_t count = loader->orphan_count - first;
    if (count == 0 || !loader->edits) {
        return;
    }
    const strew_orphan *orphans = &loader->orphans[first];
    char ids[64 * (SHOWN_IDS + 1)];
    int length = 0;
    for (size_t i = 0; i < count && i < SHOWN_IDS; i++) {
        length += snprintf(ids + length, sizeof ids - (size_t)length, "%s0x%016" PRIx64 " (line %zu)", i ? ", " : "",
                           orphans[i].id, orphans[i].line);
    }
    if (count > SHOWN_IDS) {
        (void)snprintf(ids + length, sizeof ids - (size_t)length, " and %zu more", count - SHOWN_IDS);
    }
    static const char *const causes[][2] = {
        [STREW_ORPHAN_INSTANCE] = {"its instance is gone", "their instances are gone"},
        [STREW_ORPHAN_GROUND] = {"the world has no ground at its new place",
                                 "the world has no ground at their new places"},
        [STREW_ORPHAN_MODEL] = {"the recipe lacks its model", "the recipe lacks their models"},
        [STREW_ORPHAN_LAYER] = {"the recipe has no such layer", "the recipe has no such layer"}};
    strew_warn(&loader->logger, "%s:%zu:%zu: %zu %s of layer \"%s\" %s nothing, since %s: %s%s%s",
               loader->edits_document.path, orphans->line, orphans->column, count, count > 1 ? "edits" : "edit",
               orphans->layer, count > 1 ? "do" : "does", causes[orphans->cause][count > 1], ids, *advice ? "; " : "",
               advice);
}

// Of an edit that the world says does nothing. One that adds has no instance to lose.
static strew_orphan_cause cause_of(const strew_world_info *world, const strew_edit *edit) {
    if (!(edit->kinds & (STREW_EDIT_MOVE | STREW_EDIT_ADD))) {
        return STREW_ORPHAN_INSTANCE;
    }
    const strew_xyz to = edit->position;
    const strew_region region = world->region;
    const bool has_ground = to.x >= region.min_x && to.x <= region.max_x && to.z >= region.min_z &&
                            to.z <= region.max_z && strew_ground_sample(world->ground, to.x, to.z, &(strew_surface){0});
    return has_ground && !(edit->kinds & STREW_EDIT_ADD) ? STREW_ORPHAN_INSTANCE : STREW_ORPHAN_GROUND;
}

// `written` is null for a pack. Otherwise it has every id of the layer's edits.
static strew_status find_lost_instances(strew_loader *loader, uint32_t layer, const strew_edits_name *written) {
    const strew_world_info world = strew_world_describe(loader->world);
    const strew_layer_def *def = strew_world_layer(loader->world, layer);
    bool *are_lost = strew_pool_allocate(loader->scratch, def->edit_count, sizeof *are_lost);
    if (!are_lost) {
        return strew_out_of_memory(loader->error);
    }
    STREW_TRY(strew_world_find_orphans(loader->world, layer, are_lost, loader->error));
    for (strew_orphan_cause cause = STREW_ORPHAN_INSTANCE; cause <= STREW_ORPHAN_GROUND; cause++) {
        const size_t first = loader->orphan_count;
        const strew_entry_place *place = written ? loader->edits->order + written->first : NULL;
        for (size_t i = 0; i < def->edit_count; i++) {
            while (place && place->key != def->edits[i].id) {
                place++; // both are in order of id
            }
            if (are_lost[i] && cause_of(&world, &def->edits[i]) == cause) {
                const strew_orphan orphan = {.layer = def->name, .id = def->edits[i].id, .cause = cause};
                STREW_TRY(add(loader, orphan, place ? place->entry : NULL));
            }
        }
        warn(loader, first, "");
    }
    return STREW_OK;
}

// Names a model of the file's that the world lacks, and offers the world's. Null if memory ran out.
static const char *advice_on_model(strew_loader *loader, uint32_t lacking) {
    const uint32_t count = strew_world_describe(loader->world).model_count;
    const char **names = strew_pool_allocate(loader->scratch, (size_t)count + 1, sizeof(const char *));
    if (!names) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        names[i] = strew_world_model(loader->world, i)->name;
    }
    const strew_edits_name *name = loader->edits->models.first;
    while (name->index != lacking) {
        name = name->next;
    }
    return strew_pool_print(loader->scratch, "none is named \"%s\"; %s", name->text,
                            strew_suggest(name->text, names).text);
}

// Adds one for each id of a layer that is gone, or else for each entry whose model is.
static strew_status find_lost_names(strew_loader *loader, const strew_edits_name *layer) {
    const bool has_layer = strew_catalog_has(&loader->layer_names, layer->text);
    strew_orphan orphan = {.layer = strew_pool_print(loader->lasting, "%s", layer->text),
                           .cause = has_layer ? STREW_ORPHAN_MODEL : STREW_ORPHAN_LAYER};
    if (!orphan.layer) {
        return strew_out_of_memory(loader->error);
    }
    const size_t first = loader->orphan_count;
    const strew_edit_entry *earliest = NULL;
    const strew_entry_place *places = loader->edits->order + layer->first;
    for (const strew_entry_place *place = places; place < places + layer->count; place++) {
        const bool is_listed = loader->orphan_count > first && orphan.id == place->key;
        if (!is_listed &&
            (!has_layer || strew_entry_edit(place->entry, loader->edited_models).model == STREW_NO_MODEL)) {
            orphan.id = place->key;
            STREW_TRY(add(loader, orphan, place->entry));
            earliest = earliest ? earliest : place->entry;
        }
    }
    if (!earliest) {
        return STREW_OK;
    }
    const char *advice =
        has_layer ? advice_on_model(loader, earliest->edit.model)
                  : strew_pool_print(loader->scratch, "%s", strew_suggest(layer->text, loader->layer_names.names).text);
    if (!advice) {
        return strew_out_of_memory(loader->error);
    }
    warn(loader, first, advice);
    return STREW_OK;
}

strew_status strew_find_orphans(strew_loader *loader) {
    const strew_edits_file *file = loader->edits;
    for (uint32_t layer = 0; layer < strew_world_describe(loader->world).layer_count; layer++) {
        const strew_layer_def *def = strew_world_layer(loader->world, layer);
        if (def->edit_count > 0) {
            STREW_TRY(
                find_lost_instances(loader, layer, file ? strew_table_find(&file->layers.by_text, def->name) : NULL));
        }
    }
    for (const strew_edits_name *layer = file ? file->layers.first : NULL; layer; layer = layer->next) {
        STREW_TRY(find_lost_names(loader, layer));
    }
    return STREW_OK;
}
