// The `kits` section, and kit files: parts, spans, and the joints where they meet.
#include "io/recipe/kits.h"

#include <string.h>

enum { MAX_KITS = 1024 };

// PART, PART.JOINT or JOINT. A joint's own name may have dots, as Blender's "Empty.001" has. A part cannot be on
// itself, so `own_name` may also be that of a joint.
static strew_status read_socket(strew_loader *loader, const strew_recipe_kit *kit, strew_value value,
                                const char *own_name, strew_socket *socket) {
    const char *text = NULL;
    STREW_TRY(strew_value_text(value, &text));
    *socket = (strew_socket){.joint = text};
    if (!text) {
        return STREW_OK;
    }
    if (strew_catalog_has(&kit->part_names, text) && strcmp(text, own_name) != 0) {
        *socket = (strew_socket){.part = text};
        return STREW_OK;
    }
    char *part = strew_pool_print(loader->scratch, "%s", text);
    if (!part) {
        return strew_out_of_memory(loader->error);
    }
    for (char *dot = strrchr(part, '.'); dot; dot = strrchr(part, '.')) {
        *dot = '\0';
        if (strew_catalog_has(&kit->part_names, part)) {
            *socket = (strew_socket){.part = part, .joint = text + (dot - part) + 1};
            break;
        }
    }
    return STREW_OK;
}

static strew_status read_freedom(strew_value value, strew_kit_part *part) {
    enum { ALL = 3 };
    const strew_value axis = strew_value_get(value, "free");
    STREW_TRY(strew_value_only_with(value, STREW_NAMES("turn"), STREW_NAMES("free")));
    if (strew_value_is_word(axis)) {
        uint32_t index = 0;
        STREW_TRY(strew_value_choice(axis, "axis", STREW_NAMES("x", "y", "z", "all"), &index));
        part->freedom = index == ALL ? STREW_FREEDOM_ALL : STREW_FREEDOM_AXIS;
        part->axis =
            index == ALL ? part->axis : (strew_vec3){(float)(index == 0), (float)(index == 1), (float)(index == 2)};
    } else if (axis.node) {
        part->freedom = STREW_FREEDOM_AXIS;
        STREW_TRY(strew_value_vector(axis, "x, y, z, all or an axis as [x, y, z]", -STREW_MAX_LENGTH, STREW_MAX_LENGTH,
                                     &part->axis));
    }
    return strew_value_range(strew_value_get(value, "turn"), -STREW_MAX_DEGREES, STREW_MAX_DEGREES,
                             &part->turn_degrees);
}

static strew_status read_part(strew_loader *loader, const strew_recipe_kit *kit, strew_value value,
                              strew_kit_part *part) {
    *part = strew_kit_part_default();
    if (strew_value_is(value, STREW_NODE_MAPPING)) {
        STREW_TRY(strew_value_mapping(value, STREW_NAMES("models", "start", "end", "corner", "spare", "order", "joints",
                                                         "at", "by", "free", "turn")));
    }
    STREW_TRY(strew_load_group(loader, value, STREW_MODEL_OF_PART, &part->group));
    STREW_TRY(read_socket(loader, kit, strew_value_get(value, "at"), value.name, &part->on));
    STREW_TRY(strew_value_text(strew_value_get(value, "by"), &part->own_joint));
    return read_freedom(value, part);
}

static strew_status read_climb(strew_value climb, bool *steps) {
    enum { PITCH, STEP };
    uint32_t chosen = PITCH;
    STREW_TRY(strew_value_choice(climb, "way to climb", STREW_NAMES("pitch", "step"), &chosen));
    *steps = chosen == STEP;
    return STREW_OK;
}

strew_status strew_load_span(strew_loader *loader, const strew_recipe_kit *kit, strew_value value,
                             strew_kit_span *span) {
    const strew_value at = strew_value_get(value, "at");
    if (strew_value_is(value, STREW_NODE_MAPPING)) {
        STREW_TRY(strew_value_mapping(value, STREW_NAMES("models", "start", "end", "spare", "order", "at", "sag",
                                                         "pieces", "climb", "overhead")));
    }
    STREW_TRY(strew_load_group(loader, value, STREW_MODEL_OF_SPAN, &span->group));
    STREW_TRY(strew_value_list(at, 1, STREW_MAX_JOINTS, &span->socket_count));
    strew_socket *sockets = strew_pool_allocate(loader->scratch, span->socket_count, sizeof *sockets);
    if (!sockets) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < span->socket_count; i++) {
        STREW_TRY(read_socket(loader, kit, strew_value_item(at, i), "", &sockets[i]));
    }
    span->sockets = sockets;
    STREW_TRY(strew_value_float(strew_value_get(value, "sag"), 0, STREW_MAX_REACH, &span->sag));
    STREW_TRY(strew_value_unsigned(strew_value_get(value, "pieces"), 1, STREW_MAX_PIECES, &span->pieces));
    STREW_TRY(read_climb(strew_value_get(value, "climb"), &span->steps));
    return strew_value_flag(strew_value_get(value, "overhead"), &span->overhead);
}

static strew_status read_groups(strew_loader *loader, strew_value value, strew_recipe_kit *kit) {
    size_t span_count = 0;
    kit->parts = strew_value_get(value, "parts");
    kit->spans = strew_value_get(value, "spans");
    STREW_TRY(strew_catalog_read(&kit->part_names, kit->parts, STREW_MAX_KIT_GROUPS, loader->scratch));
    const size_t part_count = kit->part_names.count;
    STREW_TRY(strew_value_named(kit->spans, STREW_MAX_KIT_GROUPS - part_count, &span_count));
    if (part_count + span_count == 0) {
        return STREW_REFUSE(value, "a kit needs one or more \"parts\" or \"spans\"");
    }
    strew_kit_part *parts = strew_pool_allocate(loader->scratch, part_count, sizeof *parts);
    strew_kit_span *spans = strew_pool_allocate(loader->scratch, span_count, sizeof *spans);
    if (!parts || !spans) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < part_count; i++) {
        STREW_TRY(read_part(loader, kit, strew_value_entry(kit->parts, i), &parts[i]));
    }
    for (size_t i = 0; i < span_count; i++) {
        STREW_TRY(strew_load_span(loader, kit, strew_value_entry(kit->spans, i), &spans[i]));
    }
    kit->kit = (strew_kit){parts, part_count, spans, span_count};
    return STREW_OK;
}

static strew_status read_file(strew_loader *loader, strew_value file, strew_recipe_kit *kit) {
    const strew_named_file *named = NULL;
    STREW_TRY(strew_find_document(loader, file, &named));
    const strew_recipe_kit *known = strew_table_find(&loader->kit_files, named->identity);
    if (known) {
        *kit = *known;
        return STREW_OK;
    }
    strew_document *document = strew_pool_allocate(loader->scratch, 1, sizeof *document);
    if (!document) {
        return strew_out_of_memory(loader->error);
    }
    *document = (strew_document){.path = named->path,
                                 .source = named->source,
                                 .bytes = named->bytes,
                                 .size = named->size,
                                 .error = loader->error};
    const strew_status status = strew_document_read(document, loader->scratch);
    // A file that cannot be read has no line of its own to fail at.
    STREW_TRY(status == STREW_IO_FAILED ? strew_value_blame(file, status) : status);
    const strew_value root = strew_value_root(document, "the kit");
    STREW_TRY(strew_check_version(root, "kit"));
    STREW_TRY(strew_value_mapping(root, STREW_NAMES("strew", "parts", "spans")));
    STREW_TRY(read_groups(loader, root, kit));
    return strew_table_set(&loader->kit_files, named->identity, kit, loader->error);
}

static strew_status read_kit(strew_loader *loader, strew_value value, strew_recipe_kit *kit) {
    if (strew_value_is(value, STREW_NODE_PLAIN) || strew_value_is(value, STREW_NODE_QUOTED)) {
        return read_file(loader, value, kit);
    }
    if (!strew_value_is(value, STREW_NODE_MAPPING)) {
        return strew_value_mismatch(value, "a kit file, or a mapping with \"parts\" and \"spans\"");
    }
    STREW_TRY(strew_value_mapping(value, STREW_NAMES("parts", "spans")));
    return read_groups(loader, value, kit);
}

strew_status strew_load_kits(strew_loader *loader, strew_value kits) {
    STREW_TRY(strew_catalog_read(&loader->kit_names, kits, MAX_KITS, loader->scratch));
    loader->kits = strew_pool_allocate(loader->scratch, loader->kit_names.count, sizeof *loader->kits);
    if (!loader->kits) {
        return strew_out_of_memory(loader->error);
    }
    for (size_t i = 0; i < loader->kit_names.count; i++) {
        STREW_TRY(read_kit(loader, strew_value_entry(kits, i), &loader->kits[i]));
    }
    return STREW_OK;
}
