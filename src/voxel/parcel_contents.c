// Encoded models and baked sets, into a parcel and out of it.
#include "base/memory.h"
#include "voxel/parcel.h"

static void code_outline(strew_codec *codec, strew_coded_model *model) {
    size_t bytes = model->outline ? strew_outline_bytes(model->outline) : 0;
    strew_code_size(codec, &bytes);
    model->outline = strew_code_array(codec, model->outline, bytes, 1);
    if (model->outline && strew_codec_reads(codec)) {
        strew_outline_settle(model->outline);
    }
}

// Returns the model, unless it was being read and that has failed.
static strew_coded_model *if_whole(const strew_codec *codec, strew_coded_model *model) {
    if (codec->status != STREW_OK && strew_codec_reads(codec)) {
        model->volume.own_cells = 0; // they may not all have come, and they go with its pool
        strew_coded_model_destroy(NULL, model);
        return NULL;
    }
    return model;
}

strew_coded_model *strew_code_likeness(strew_codec *codec, strew_coded_model *model) {
    model = strew_codec_reads(codec) ? strew_coded_model_start(codec->allocator) : model;
    if (!model) {
        strew_codec_run_out(codec);
        return NULL;
    }
    STREW_CODE_PLAIN(codec, model->volume.size);
    STREW_CODE_PLAIN(codec, model->anchor);
    STREW_CODE_PLAIN(codec, model->bounds);
    code_outline(codec, model);
    return if_whole(codec, model);
}

// The slab that a filling names. One that is read gets a new number. Null if there is none, or after a failure.
static void *code_slab(strew_codec *codec, strew_slabs *slabs, strew_filling *filling) {
    if (*filling < STREW_VOXEL_VALUES || codec->status != STREW_OK) {
        return NULL;
    }
    const uint32_t number =
        strew_codec_reads(codec) ? strew_slab_take(slabs, codec->allocator) : *filling - STREW_VOXEL_VALUES;
    if (number == STREW_NO_SLAB) {
        strew_codec_run_out(codec);
        return NULL;
    }
    *filling = number + STREW_VOXEL_VALUES;
    void *slab = strew_slab_at(slabs, number, slabs->size);
    strew_code_plain(codec, slab, slabs->size);
    return codec->status == STREW_OK ? slab : NULL;
}

static void code_voxels(strew_codec *codec, strew_brick_pool *pool, strew_volume *volume) {
    STREW_CODE_PLAIN(codec, volume->cell_counts);
    strew_code_size(codec, &volume->own_bricks);
    strew_code_size(codec, &volume->own_cells);
    STREW_CODE_ARRAY(codec, volume->cells, strew_cell_count(volume));
    for (size_t index = 0; volume->cells && index < strew_cell_count(volume); index++) {
        strew_brick_cell *cell = code_slab(codec, &pool->cells, &volume->cells[index]);
        for (size_t place = 0; cell && place < STREW_BRICK_VOXELS; place++) {
            (void)code_slab(codec, &pool->bricks, &cell->bricks[place]);
        }
    }
    if (strew_codec_reads(codec) && !strew_brick_pool_trim(pool)) {
        strew_codec_run_out(codec);
    }
}

strew_coded_model *strew_code_whole_model(strew_codec *codec, strew_coded_model *model) {
    model = strew_code_likeness(codec, model);
    if (!model) {
        return NULL;
    }
    STREW_CODE_PLAIN(codec, model->top_value);
    STREW_CODE_PLAIN(codec, model->has_value);
    strew_halo *halo = &model->halo;
    STREW_CODE_PLAIN(codec, halo->first);
    STREW_CODE_PLAIN(codec, halo->counts);
    STREW_CODE_PLAIN(codec, halo->bits);
    STREW_CODE_ARRAY(codec, halo->words, strew_halo_bytes(halo) / sizeof *halo->words);
    code_voxels(codec, &model->own_pool, &model->volume);
    return if_whole(codec, model);
}

void strew_code_baked_set(strew_codec *codec, strew_record_set *set, size_t record_count, strew_int3 scene_size) {
    STREW_CODE_ARRAY(codec, set->records, record_count);
    if (record_count > 0) {
        strew_code_size(codec, &set->list_count);
        strew_code_size(codec, &set->listing_count);
        STREW_CODE_ARRAY(codec, set->cells, strew_cells_in(scene_size));
        STREW_CODE_ARRAY(codec, set->lists, set->list_count);
        STREW_CODE_ARRAY(codec, set->listed_cells, set->list_count);
        STREW_CODE_ARRAY(codec, set->listings, set->listing_count);
    }
    if (strew_codec_reads(codec)) {
        set->record_count = set->record_room = record_count;
        set->list_room = set->listed_cell_room = set->list_count;
        set->listing_room = set->listing_count;
    }
}
