// Every field of a layer's definition, in the order that docs/packs.md gives. A change here changes the pack format.
#include "world/layer_codec.h"

#include "base/check.h"

// ---- What is borrowed

void strew_borrowed_release(strew_borrowed *borrowed, const strew_allocator *allocator) {
    strew_ledger_release(&borrowed->masks, allocator);
    strew_ledger_release(&borrowed->shapes, allocator);
    strew_ledger_release(&borrowed->obstacles, allocator);
    strew_ledger_release(&borrowed->models, allocator);
}

static strew_borrowed *borrowed_by(const strew_codec *codec) {
    return codec->context;
}

void strew_code_mask_reference(strew_codec *codec, void *item) {
    const strew_mask **mask = item;
    *mask = strew_code_reference(codec, &borrowed_by(codec)->masks, *mask);
}

static void code_shape_reference(strew_codec *codec, const strew_shape **shape) {
    *shape = strew_code_reference(codec, &borrowed_by(codec)->shapes, *shape);
}

static void code_model_index(strew_codec *codec, uint32_t *model) {
    strew_borrowed *borrowed = borrowed_by(codec);
    strew_code_u32(codec, model);
    if (borrowed->world && codec->to) {
        (void)strew_ledger_number(&borrowed->models, codec, strew_world_model(borrowed->world, *model));
    }
}

// ---- Choices

static void code_scale(strew_codec *codec, strew_scale *scale) {
    strew_code_vec3(codec, &scale->min);
    strew_code_vec3(codec, &scale->max);
    strew_code_bool(codec, &scale->per_axis);
}

static void code_niche(strew_codec *codec, void *item) {
    strew_niche *niche = item;
    strew_code_band(codec, &niche->slope_degrees);
    strew_code_band(codec, &niche->altitude);
    STREW_CODE_LIST(codec, const strew_mask *, niche->masks, niche->mask_count, strew_code_mask_reference);
}

static void code_choice(strew_codec *codec, void *item) {
    strew_choice *choice = item;
    code_model_index(codec, &choice->model);
    strew_code_float(codec, &choice->weight);
    code_scale(codec, &choice->scale);
    strew_code_float(codec, &choice->tilt_degrees);
    strew_code_vec3(codec, &choice->rotation_degrees);
    strew_code_float(codec, &choice->radius);
    size_t niche_count = choice->niche != NULL;
    STREW_CODE_LIST(codec, strew_niche, choice->niche, niche_count, code_niche);
    choice->niche = niche_count ? choice->niche : NULL;
    strew_code_vec3(codec, &choice->pivot);
}

// ---- Kits

void strew_code_joint(strew_codec *codec, void *item) {
    strew_joint *joint = item;
    strew_code_text(codec, &joint->name);
    strew_code_vec3(codec, &joint->position);
    strew_code_quat(codec, &joint->rotation);
}

static void code_member(strew_codec *codec, void *item) {
    strew_kit_member *member = item;
    strew_code_text(codec, &member->name);
    code_choice(codec, &member->choice);
    strew_code_bool(codec, &member->enabled);
    STREW_CODE_ENUM(codec, member->role);
    STREW_CODE_LIST(codec, strew_joint, member->joints, member->joint_count, strew_code_joint);
}

static void code_group(strew_codec *codec, strew_kit_group *group) {
    strew_code_text(codec, &group->name);
    STREW_CODE_LIST(codec, strew_kit_member, group->members, group->member_count, code_member);
    STREW_CODE_ENUM(codec, group->dealing);
    STREW_CODE_LIST(codec, strew_joint, group->joints, group->joint_count, strew_code_joint);
}

static void code_socket(strew_codec *codec, void *item) {
    strew_socket *socket = item;
    strew_code_text(codec, &socket->part);
    strew_code_text(codec, &socket->joint);
}

static void code_part(strew_codec *codec, void *item) {
    strew_kit_part *part = item;
    code_group(codec, &part->group);
    code_socket(codec, &part->on);
    strew_code_text(codec, &part->own_joint);
    STREW_CODE_ENUM(codec, part->freedom);
    strew_code_vec3(codec, &part->axis);
    strew_code_range(codec, &part->turn_degrees);
}

static void code_span(strew_codec *codec, void *item) {
    strew_kit_span *span = item;
    code_group(codec, &span->group);
    STREW_CODE_LIST(codec, strew_socket, span->sockets, span->socket_count, code_socket);
    strew_code_float(codec, &span->sag);
    strew_code_u32(codec, &span->pieces);
    strew_code_bool(codec, &span->steps);
    strew_code_bool(codec, &span->overhead);
}

static void code_kit(strew_codec *codec, strew_kit *kit) {
    STREW_CODE_LIST(codec, strew_kit_part, kit->parts, kit->part_count, code_part);
    STREW_CODE_LIST(codec, strew_kit_span, kit->spans, kit->span_count, code_span);
}

// ---- Rows

static void code_switch(strew_codec *codec, void *item) {
    strew_switch *given = item;
    strew_code_text(codec, &given->group);
    strew_code_text(codec, &given->member);
    strew_code_bool(codec, &given->enabled);
}

static void code_pick(strew_codec *codec, void *item) {
    strew_pick *pick = item;
    strew_code_text(codec, &pick->group);
    strew_code_text(codec, &pick->member);
    strew_code_i32(codec, &pick->station);
    strew_code_u32(codec, &pick->figure);
}

static void code_along(strew_codec *codec, strew_along *along) {
    code_shape_reference(codec, &along->shape);
    strew_code_double(codec, &along->every);
    strew_code_double(codec, &along->step);
    strew_code_u32(codec, &along->count);
    strew_code_double(codec, &along->start_margin);
    strew_code_double(codec, &along->end_margin);
    STREW_CODE_LIST(codec, double, along->sides, along->side_count, strew_code_double_item);
    strew_code_bool(codec, &along->alternate);
    strew_code_float(codec, &along->corner_degrees);
    strew_code_float(codec, &along->jitter);
    strew_code_vec3(codec, &along->wobble_degrees);
    for (size_t axis = 0; axis < STREW_COUNT_OF(along->quarter_turns); axis++) {
        strew_code_i32(codec, &along->quarter_turns[axis]);
    }
    STREW_CODE_ENUM(codec, along->up);
    STREW_CODE_ENUM(codec, along->order);
    code_kit(codec, &along->kit);
    STREW_CODE_LIST(codec, strew_switch, along->switches, along->switch_count, code_switch);
    STREW_CODE_LIST(codec, strew_pick, along->picks, along->pick_count, code_pick);
}

// ---- Layers

static void code_grid(strew_codec *codec, strew_grid *grid) {
    strew_code_double(codec, &grid->column_step);
    strew_code_double(codec, &grid->row_step);
    strew_code_double(codec, &grid->angle_degrees);
    strew_code_double(codec, &grid->jitter);
}

static void code_children(strew_codec *codec, strew_children *children) {
    strew_code_text(codec, &children->parent);
    strew_code_range(codec, &children->count);
    strew_code_range(codec, &children->distance);
}

static void code_faces(strew_codec *codec, strew_faces *faces) {
    strew_code_range(codec, &faces->slope_degrees);
    strew_code_float(codec, &faces->headroom);
}

static void code_habitat(strew_codec *codec, strew_habitat *habitat) {
    strew_code_band(codec, &habitat->slope_degrees);
    strew_code_band(codec, &habitat->altitude);
    strew_code_u32(codec, &habitat->cover_layer);
    STREW_CODE_LIST(codec, int32_t, habitat->classes, habitat->class_count, strew_code_i32_item);
    strew_code_range(codec, &habitat->cutoff);
}

static void code_water_rule(strew_codec *codec, strew_water_rule *rule) {
    STREW_CODE_ENUM(codec, rule->use);
    strew_code_float(codec, &rule->margin);
    strew_code_float(codec, &rule->fade);
}

static void code_proximity(strew_codec *codec, void *item) {
    strew_proximity *proximity = item;
    code_shape_reference(codec, &proximity->shape);
    strew_code_text(codec, &proximity->layer);
    strew_code_float(codec, &proximity->distance);
    strew_code_float(codec, &proximity->fade);
    strew_code_float(codec, &proximity->elsewhere);
}

static void code_pose(strew_codec *codec, strew_pose *pose) {
    code_scale(codec, &pose->scale);
    strew_code_range(codec, &pose->yaw_degrees);
    strew_code_float(codec, &pose->align);
    strew_code_float(codec, &pose->offset);
}

static void code_edit(strew_codec *codec, void *item) {
    strew_edit *edit = item;
    strew_code_u64(codec, &edit->id);
    strew_code_u32(codec, &edit->kinds);
    if (edit->kinds <= STREW_EDIT_REMOVE) { // most edits are removals, which use none of the values
        return;
    }
    strew_code_double(codec, &edit->position.x);
    strew_code_double(codec, &edit->position.y);
    strew_code_double(codec, &edit->position.z);
    strew_code_bool(codec, &edit->keeps_height);
    strew_code_quat(codec, &edit->rotation);
    strew_code_vec3(codec, &edit->scale);
    code_model_index(codec, &edit->model);
}

void strew_code_layer(strew_codec *codec, void *item) {
    strew_layer_def *def = item;
    strew_code_text(codec, &def->name);
    strew_code_u64(codec, &def->seed);
    STREW_CODE_LIST(codec, strew_choice, def->choices, def->choice_count, code_choice);

    STREW_CODE_ENUM(codec, def->pattern);
    strew_code_double(codec, &def->density);
    strew_code_float(codec, &def->spacing);
    code_grid(codec, &def->grid);
    code_shape_reference(codec, &def->points);
    code_children(codec, &def->children);
    code_faces(codec, &def->faces);
    if (def->pattern == STREW_PATTERN_ALONG) { // any other's is never checked, so may hold anything
        code_along(codec, &def->along);
    }

    code_habitat(codec, &def->habitat);
    code_water_rule(codec, &def->water);
    STREW_CODE_LIST(codec, const strew_mask *, def->masks, def->mask_count, strew_code_mask_reference);
    STREW_CODE_LIST(codec, strew_proximity, def->inside, def->inside_count, code_proximity);
    STREW_CODE_LIST(codec, strew_proximity, def->avoid, def->avoid_count, code_proximity);
    STREW_CODE_LIST(codec, strew_proximity, def->nearby, def->nearby_count, code_proximity);

    code_pose(codec, &def->pose);
    strew_code_float(codec, &def->edge_scale);
    code_shape_reference(codec, &def->face);
    strew_code_float(codec, &def->footprint);
    strew_code_float(codec, &def->ledge);
    def->obstacles = strew_code_reference(codec, &borrowed_by(codec)->obstacles, def->obstacles);
    STREW_CODE_ENUM(codec, def->collider);
    STREW_CODE_LIST(codec, strew_edit, def->edits, def->edit_count, code_edit);
}

strew_status strew_layer_encode(const strew_layer_def *def, strew_borrowed *borrowed, const strew_allocator *allocator,
                                strew_arena **arena, strew_layer_bytes *encoded, strew_error *error) {
    strew_codec codec = {.allocator = allocator, .arena = *arena, .context = borrowed, .error = error};
    strew_layer_def given = *def;
    strew_code_layer(&codec, &given);
    codec.to = strew_codec_room(&codec, codec.position, 1);
    codec.position = 0;
    strew_code_layer(&codec, &given);
    *arena = codec.arena;
    *encoded = (strew_layer_bytes){codec.to, codec.position};
    return codec.status;
}

strew_status strew_layer_decode(strew_layer_bytes encoded, strew_borrowed *borrowed, const strew_allocator *allocator,
                                strew_arena **arena, strew_layer_def *def, strew_error *error) {
    strew_codec codec = {.from = encoded.bytes,
                         .end = encoded.size,
                         .allocator = allocator,
                         .arena = *arena,
                         .context = borrowed,
                         .error = error};
    *def = (strew_layer_def){0};
    strew_code_layer(&codec, def);
    *arena = codec.arena;
    return codec.status;
}

strew_status strew_layer_copy(const strew_layer_def *def, const strew_allocator *allocator, strew_arena **arena,
                              strew_layer_def *copy, strew_error *error) {
    strew_borrowed borrowed = {0};
    strew_layer_bytes encoded;
    strew_status status = strew_layer_encode(def, &borrowed, allocator, arena, &encoded, error);
    if (status == STREW_OK) {
        status = strew_layer_decode(encoded, &borrowed, allocator, arena, copy, error);
    }
    strew_borrowed_release(&borrowed, allocator);
    return status;
}
