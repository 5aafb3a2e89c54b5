// A delivery that is prepared in another memory. It goes there as an order, and comes back as an answer.
#include "base/check.h"
#include "base/memory.h"
#include "voxel/parcel.h"
#include "voxel/stage.h"

// ---- What both sides know

static void code_def(strew_codec *codec, strew_voxel_model_def *def) {
    STREW_CODE_PLAIN(codec, def->size);
    strew_code_bool(codec, &def->has_anchor);
    STREW_CODE_PLAIN(codec, def->anchor);
    size_t dense_count = (size_t)def->size.x * (size_t)def->size.y * (size_t)def->size.z;
    strew_code_bytes(codec, &def->dense, &dense_count);
    strew_code_size(codec, &def->sparse_count);
    STREW_CODE_ARRAY(codec, def->sparse, def->sparse_count);
}

// Models are encoded in order, and those before a failure are kept.
static void code_outcome(strew_codec *codec, strew_delivery *delivery) {
    const char *message = delivery->error.message;
    strew_status status = delivery->status;
    STREW_CODE_ENUM(codec, status);
    strew_code_text(codec, &message);
    if (strew_codec_reads(codec) && message) {
        delivery->status = strew_fail(&delivery->error, status, "%s", message);
    }
    for (size_t index = 0; index < delivery->model_count; index++) {
        strew_staged_model *model = delivery->models[index];
        bool is_encoded = model->encoded != NULL;
        strew_code_bool(codec, &is_encoded);
        model->encoded = is_encoded ? strew_code_whole_model(codec, model->encoded) : NULL;
    }
    if (status == STREW_OK && delivery->scenery.placements) {
        strew_code_baked_set(codec, &delivery->baked, delivery->scenery.count, delivery->scene_size);
    }
}

// ---- The stage's side

static bool goes_with_order(const strew_staged_model *model) {
    return model->is_in_delivery || (model->has_been_scenery && model->namers > 0);
}

// Those that are to be encoded come in the same order as in the delivery, which was gathered in the same way.
static void write_models(strew_codec *codec, const strew_keys *models) {
    for (strew_staged_model *model = strew_keys_next(models, NULL); model;
         model = strew_keys_next(models, &model->keyed)) {
        if (!goes_with_order(model)) {
            continue;
        }
        strew_code_bool(codec, &(bool){true});
        strew_code_u64(codec, &model->keyed.key);
        strew_code_bool(codec, &model->is_in_delivery);
        if (model->is_in_delivery) {
            strew_voxel_model_def def = model->def; // a codec that fails clears the arrays that it is given
            code_def(codec, &def);
        } else {
            (void)strew_code_likeness(codec, model->coded);
        }
    }
    strew_code_bool(codec, &(bool){false});
}

static void write_order(strew_codec *codec, void *contents) {
    strew_voxel_stage *stage = contents;
    strew_delivery *delivery = &stage->delivery;
    strew_code_u64(codec, &stage->order_count); // so that no two orders have one seal
    STREW_CODE_PLAIN(codec, delivery->scene_size);
    strew_code_size(codec, &delivery->model_count);
    write_models(codec, &stage->models);
    strew_roster *scenery = &delivery->scenery;
    strew_code_bool(codec, &(bool){scenery->placements != NULL});
    if (scenery->placements) {
        strew_code_size(codec, &scenery->count);
        STREW_CODE_ARRAY(codec, scenery->placements, scenery->count);
        for (size_t index = 0; index < scenery->count; index++) {
            strew_code_u64(codec, &scenery->models[index]->keyed.key);
        }
    }
}

strew_status strew_order_write(strew_voxel_stage *stage, uint8_t **bytes, size_t *size, strew_error *error) {
    stage->order_count++;
    return strew_parcel_pack(STREW_PARCEL_ORDER, write_order, stage, &stage->delivery.allocator, bytes, size,
                             &stage->delivery.seal, error);
}

strew_status strew_order_read_answer(strew_voxel_stage *stage, const void *bytes, size_t size, strew_error *error) {
    strew_delivery *delivery = &stage->delivery;
    strew_codec codec;
    STREW_TRY(strew_parcel_open(STREW_PARCEL_ANSWER, bytes, size, &delivery->allocator, &codec, NULL, error));
    strew_seal answered = 0;
    strew_code_u64(&codec, &answered);
    if (answered != delivery->seal || !strew_stage_has_order_out(stage)) {
        return strew_fail(error, STREW_CANCELLED,
                          "the answer is to an order that has been answered or withdrawn, or to another stage's");
    }
    strew_error cause;
    codec.error = &cause;
    code_outcome(&codec, delivery);
    if (codec.status != STREW_OK) {
        delivery->status = strew_fail(&delivery->error, codec.status, "%s", cause.message);
    }
    return STREW_OK;
}

// ---- The far side

// As much of a stage as its delivery needs.
typedef struct workshop {
    strew_keys models;
    strew_delivery delivery;
} workshop;

static void read_model(strew_codec *codec, workshop *shop, size_t most_to_encode) {
    uint64_t key = 0;
    strew_code_u64(codec, &key);
    strew_staged_model *model = strew_keys_make(&shop->models, codec->allocator, key, sizeof *model);
    if (!model) {
        strew_codec_run_out(codec);
        return;
    }
    strew_code_bool(codec, &model->is_in_delivery);
    if (!model->is_in_delivery) {
        model->coded = strew_code_likeness(codec, NULL);
    } else if (shop->delivery.model_count < most_to_encode) {
        shop->delivery.models[shop->delivery.model_count++] = model;
        code_def(codec, &model->def);
    } else {
        strew_codec_fail(codec, STREW_BAD_FILE, "the order has more models than it says");
    }
}

static void read_scenery(strew_codec *codec, const strew_keys *models, strew_roster *scenery) {
    strew_code_size(codec, &scenery->count);
    STREW_CODE_ARRAY(codec, scenery->placements, scenery->count);
    scenery->models = strew_codec_room(codec, scenery->count, sizeof(strew_staged_model *));
    for (size_t index = 0; index < scenery->count && codec->status == STREW_OK; index++) {
        uint64_t key = 0;
        strew_code_u64(codec, &key);
        scenery->models[index] = strew_keys_find(models, key);
        if (!scenery->models[index]) {
            strew_codec_fail(codec, STREW_BAD_FILE, "the order names a model that it does not have");
        }
    }
}

static bool is_there_more(strew_codec *codec) {
    bool is_there = false;
    strew_code_bool(codec, &is_there);
    return is_there;
}

static void read_order(strew_codec *codec, workshop *shop) {
    strew_delivery *delivery = &shop->delivery;
    size_t to_encode = 0;
    strew_code_u64(codec, &(uint64_t){0});
    STREW_CODE_PLAIN(codec, delivery->scene_size);
    strew_code_size(codec, &to_encode);
    delivery->models = strew_codec_room(codec, to_encode, sizeof(strew_staged_model *));
    while (is_there_more(codec)) {
        read_model(codec, shop, to_encode);
    }
    if (is_there_more(codec)) {
        read_scenery(codec, &shop->models, &delivery->scenery);
    }
}

static void write_answer(strew_codec *codec, void *contents) {
    strew_delivery *delivery = contents;
    strew_code_u64(codec, &delivery->seal);
    code_outcome(codec, delivery);
}

static void clear_workshop(workshop *shop) {
    const strew_allocator *allocator = &shop->delivery.allocator;
    for (strew_staged_model *model = strew_keys_next(&shop->models, NULL); model;
         model = strew_keys_next(&shop->models, &model->keyed)) {
        strew_coded_model_destroy(NULL, model->is_in_delivery ? model->encoded : model->coded);
        strew_release(allocator, model->def.sparse);
    }
    strew_keys_release(&shop->models, allocator);
    strew_release(allocator, shop->delivery.scenery.placements);
    strew_set_release(&shop->delivery.baked, allocator);
}

strew_status strew_voxel_answer_order(const void *order, size_t order_size, const strew_allocator *allocator,
                                      uint8_t **answer, size_t *answer_size, strew_error *error) {
    *answer = NULL;
    *answer_size = 0;
    workshop shop = {.delivery.allocator = strew_allocator_or_default(allocator)};
    strew_codec codec;
    STREW_TRY(strew_parcel_open(STREW_PARCEL_ORDER, order, order_size, allocator, &codec, &shop.delivery.seal, error));
    read_order(&codec, &shop);
    strew_status status = codec.status;
    if (status == STREW_OK) {
        strew_delivery_prepare(&shop.delivery, NULL);
        status = strew_parcel_pack(STREW_PARCEL_ANSWER, write_answer, &shop.delivery, allocator, answer, answer_size,
                                   NULL, error);
    }
    clear_workshop(&shop);
    strew_arena_release(codec.arena, allocator);
    return status;
}
