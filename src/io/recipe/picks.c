// A layer's `switches` and `picks`, which name a kit's members as MODEL or GROUP.MODEL.
#include "io/recipe/kits.h"
#include "place/deck.h"

#include <string.h>

// What a name stands for. A group may use one model several times, so there may be more of that name.
typedef struct target {
    const strew_kit_group *group; // null for the layer's own models
    const char *member;           // null for the whole group, or in a pick for nothing
    uint32_t model;
    bool is_whole_group;
    const struct target *rival; // in another group, for a name that does not say which
} target;

// The names that one of the two keys takes.
typedef struct directory {
    strew_catalog names;
    strew_table targets;
} directory;

// A whole group, or one of the layer's own models, has no longer name to go by, so it keeps its short one.
static strew_status list_name(strew_loader *loader, directory *list, const char *name, target meant) {
    const target *first = name ? strew_table_find(&list->targets, name) : NULL;
    if (first && (!first->group || first->is_whole_group || first->group == meant.group)) {
        return STREW_OK;
    }
    target *kept = strew_pool_allocate(loader->scratch, 1, sizeof *kept);
    if (!kept || !name) {
        return strew_out_of_memory(loader->error);
    }
    *kept = meant;
    kept->rival = first;
    STREW_TRY(strew_table_set(&list->targets, name, kept, loader->error));
    return first ? STREW_OK : strew_catalog_add(&list->names, name, loader->error);
}

// These come last, so that a model that is called "none" keeps its name.
static strew_status list_nones(strew_loader *loader, const strew_layer_def *def, directory *list) {
    const strew_kit *kit = &def->along.kit;
    const bool is_taken = strew_table_find(&list->targets, "none") != NULL;
    STREW_TRY(def->choice_count && !is_taken ? list_name(loader, list, "none", (target){0}) : STREW_OK);
    for (size_t i = 0; i < kit->part_count + kit->span_count; i++) {
        const target nothing = {.group = strew_group_at(kit, i)};
        STREW_TRY(is_taken ? STREW_OK : list_name(loader, list, "none", nothing));
        STREW_TRY(list_name(loader, list, strew_pool_print(loader->scratch, "%s.none", nothing.group->name), nothing));
    }
    return STREW_OK;
}

// Picks may also name the layer's own models, and switches whole groups.
static strew_status list_names(strew_loader *loader, const strew_layer_def *def, bool for_picks, directory *list) {
    const strew_kit *kit = &def->along.kit;
    const size_t group_count = kit->part_count + kit->span_count;
    size_t room = def->choice_count + 1 + group_count;
    for (size_t i = 0; i < group_count; i++) {
        room += 2 * strew_group_at(kit, i)->member_count;
    }
    list->targets = (strew_table){.pool = loader->scratch};
    STREW_TRY(strew_catalog_start(&list->names, room, loader->scratch, loader->error));
    for (size_t i = 0; for_picks && i < def->choice_count; i++) {
        const char *name = strew_world_model(loader->world, def->choices[i].model)->name;
        STREW_TRY(list_name(loader, list, name, (target){.member = name}));
    }
    for (size_t i = 0; !for_picks && i < group_count; i++) {
        STREW_TRY(list_name(loader, list, strew_group_at(kit, i)->name,
                            (target){.group = strew_group_at(kit, i), .is_whole_group = true}));
    }
    for (size_t i = 0; i < group_count; i++) {
        const strew_kit_group *group = strew_group_at(kit, i);
        for (const strew_kit_member *member = group->members; member < group->members + group->member_count; member++) {
            const char *name = strew_world_model(loader->world, member->choice.model)->name;
            const target meant = {.group = group, .member = member->name, .model = member->choice.model};
            STREW_TRY(list_name(loader, list, name, meant));
            STREW_TRY(list_name(loader, list, strew_pool_print(loader->scratch, "%s.%s", group->name, name), meant));
        }
    }
    return for_picks ? list_nones(loader, def, list) : STREW_OK;
}

// What the key of a mapping's entry names.
static strew_status find_target(const directory *list, strew_value mapping, size_t index, const char *what,
                                const target **found) {
    strew_node key;
    const strew_value name = strew_value_key(mapping, index, &key);
    uint32_t place = 0;
    STREW_TRY(strew_catalog_find(&list->names, name, what, &place));
    *found = strew_table_find(&list->targets, key.text);
    if ((*found)->rival) {
        return STREW_REFUSE(name, "\"%s\" is in more than one group; write \"%s.%s\" or \"%s.%s\"", key.text,
                            (*found)->rival->group->name, key.text, (*found)->group->name, key.text);
    }
    return STREW_OK;
}

// Returns how many switches a target takes, and writes them unless `switches` is null.
static size_t switches_for(const target *meant, bool enabled, strew_switch *switches) {
    const strew_kit_group *group = meant->group;
    size_t count = 0;
    for (size_t i = 0; i < (meant->member ? group->member_count : 1); i++) {
        if (meant->member && group->members[i].choice.model != meant->model) {
            continue;
        }
        if (switches) {
            switches[count] = (strew_switch){group->name, meant->member ? group->members[i].name : NULL, enabled};
        }
        count++;
    }
    return count;
}

static strew_status read_switches(const directory *list, strew_value mapping, strew_switch *switches, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < mapping.node->count; i++) {
        const target *meant = NULL;
        bool enabled = false;
        STREW_TRY(find_target(list, mapping, i, "group or model", &meant));
        STREW_TRY(strew_value_flag(strew_value_entry(mapping, i), &enabled));
        *count += switches_for(meant, enabled, switches ? switches + *count : NULL);
    }
    return STREW_OK;
}

strew_status strew_load_switches(strew_loader *loader, strew_value layer, strew_layer_def *def) {
    const strew_value mapping = strew_value_get(layer, "switches");
    size_t count = 0;
    STREW_TRY(strew_value_named(mapping, STREW_MAX_SWITCHES, &count));
    if (count == 0) {
        return STREW_OK;
    }
    directory list;
    STREW_TRY(list_names(loader, def, false, &list));
    STREW_TRY(read_switches(&list, mapping, NULL, &count));
    strew_switch *switches = strew_pool_allocate(loader->scratch, count, sizeof *switches);
    if (!switches) {
        return strew_out_of_memory(loader->error);
    }
    def->along.switches = switches;
    return read_switches(&list, mapping, switches, &def->along.switch_count);
}

static strew_status read_pick(strew_value value, const strew_shape *shape, strew_pick *pick) {
    strew_value station = value;
    double number = 0;
    if (strew_value_is(value, STREW_NODE_MAPPING)) {
        STREW_TRY(strew_value_mapping(value, STREW_NAMES("station", "figure")));
        STREW_TRY(strew_value_need(value, STREW_NAMES("station")));
        station = strew_value_get(value, "station");
    }
    STREW_TRY(strew_value_whole(station, -STREW_MAX_STATIONS, STREW_MAX_STATIONS, &number));
    pick->station = (int32_t)number;
    pick->figure = STREW_EVERY_FIGURE;
    return strew_value_unsigned(strew_value_get(value, "figure"), 0,
                                (uint32_t)strew_shape_describe(shape).figure_count - 1, &pick->figure);
}

strew_status strew_load_picks(strew_loader *loader, strew_value layer, strew_layer_def *def) {
    const strew_value mapping = strew_value_get(layer, "picks");
    size_t name_count = 0;
    size_t total = 0;
    STREW_TRY(strew_value_named(mapping, STREW_MAX_PICKS, &name_count));
    if (name_count == 0) {
        return STREW_OK;
    }
    for (size_t i = 0, count = 0; i < name_count; i++, total += count) {
        STREW_TRY(strew_value_list(strew_value_entry(mapping, i), 1, STREW_MAX_PICKS - total, &count));
    }
    strew_pick *picks = strew_pool_allocate(loader->scratch, total, sizeof *picks);
    if (!picks) {
        return strew_out_of_memory(loader->error);
    }
    def->along.picks = picks;
    def->along.pick_count = total;
    directory list;
    STREW_TRY(list_names(loader, def, true, &list));
    for (size_t i = 0, count = 0; i < name_count; i++) {
        const strew_value places = strew_value_entry(mapping, i);
        const target *meant = NULL;
        STREW_TRY(find_target(&list, mapping, i, "model", &meant));
        STREW_TRY(strew_value_list(places, 1, STREW_MAX_PICKS, &count));
        for (size_t j = 0; j < count; j++, picks++) {
            *picks = (strew_pick){.group = meant->group ? meant->group->name : NULL, .member = meant->member};
            STREW_TRY(read_pick(strew_value_item(places, j), def->along.shape, picks));
        }
    }
    return STREW_OK;
}

strew_value strew_find_pick(strew_value layer, size_t index) {
    const strew_value mapping = strew_value_get(layer, "picks");
    for (size_t i = 0;; i++) {
        const strew_value places = strew_value_entry(mapping, i);
        const size_t count = strew_value_is(places, STREW_NODE_LIST) ? places.node->count : 1;
        if (index < count) {
            return strew_value_item(places, index);
        }
        index -= count;
    }
}
