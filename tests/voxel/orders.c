// Commits that travel as orders and answers.
#include "theatre.h"
#include "voxel/outline.h"
#include "voxel/scene.h"

typedef struct letter {
    uint8_t *bytes;
    size_t size;
} letter;

// A copy that lasts until the test ends, at an odd address. The original is freed.
static letter posted(letter original, const strew_allocator *allocator) {
    if (!original.bytes) {
        return original;
    }
    uint8_t *copy = memcpy((uint8_t *)zeroed(original.size + 2, 1) + 1, original.bytes, original.size);
    memset(original.bytes, 0xee, original.size);
    if (allocator->release) {
        allocator->release(allocator->user, original.bytes);
    } else {
        free(original.bytes);
    }
    return (letter){copy, original.size};
}

static letter order_of(const theatre *show) {
    letter order;
    RETRIED(strew_voxel_stage_make_order(show->stage, &order.bytes, &order.size, error), !order.bytes);
    return posted(order, &show->scene->pool.allocator);
}

static letter answer_to(letter order) {
    letter answer;
    MUST(strew_voxel_answer_order(order.bytes, order.size, NULL, &answer.bytes, &answer.size, &error));
    return posted(answer, &(strew_allocator){0});
}

static strew_status take(const theatre *show, letter answer, strew_error *error) {
    return strew_voxel_stage_commit_answer(show->stage, answer.bytes, answer.size, error);
}

static bool is_up_to_date(const theatre *show) {
    return order_of(show).size == 0;
}

// Model 1 is drawn as scenery, and an order is out that will replace it with model 2.
static theatre *midway(letter *order) {
    theatre *show = theatre_between_acts();
    *order = order_of(show);
    return show;
}

// ---- The result

enum { MODELS = 8, INSTANCES = 40 };

// Dense and sparse, with and without storeys, with a solid cell, and empty.
static void make_models(strew_voxel_model_def *defs) {
    for (int at = 0; at < MODELS; at++) {
        defs[at] = lump_of((strew_int3){whole(3, 70), whole(3, 70), whole(3, 40)});
    }
    defs[0] = lump_of((strew_int3){16, 150, 16});
    strew_voxel *voxels = zeroed(500, sizeof *voxels);
    for (int at = 0; at < 500; at++) {
        voxels[at] = (strew_voxel){(uint16_t)whole(0, 19), (uint16_t)whole(0, 899), (uint16_t)whole(0, 9), 5};
    }
    defs[1] = (strew_voxel_model_def){{20, 900, 10}, NULL, voxels, 500, true, {3, 400, 2}};
    defs[2] = block_of((strew_int3){64, 66, 64}, 2);
    defs[3] = (strew_voxel_model_def){.size = {9, 9, 9}};
}

#define SAME(one, other, array, count) (memcmp((one)->array, (other)->array, (count) * sizeof *(one)->array) == 0)

static void compare_models(const strew_coded_model *one, const strew_coded_model *other) {
    cr_assert(one->top_value == other->top_value && SAME(one, other, has_value, STREW_VOXEL_VALUES));
    cr_assert(SAME(one, other, halo.first, 3) && SAME(one, other, halo.counts, 3));
    cr_assert(one->halo.bits == other->halo.bits && SAME(one, other, halo.words, strew_halo_bytes(&one->halo) / 4));
}

static void compare_scenes(const strew_voxel_scene *one, const strew_voxel_scene *other) {
    const strew_voxel_scene_info infos[] = {info_of(one), info_of(other)};
    cr_assert(infos[0].model_count == infos[1].model_count && infos[0].model_bricks == infos[1].model_bricks);
    cr_assert(infos[0].model_bytes == infos[1].model_bytes && infos[0].table_bytes == infos[1].table_bytes);
    cr_assert(infos[0].static_count == infos[1].static_count && infos[0].record_bytes == infos[1].record_bytes);
    cr_assert(looks_like(one, kept(look_of(other))));
    const strew_record_set *set = &one->statics;
    cr_assert(set->listing_count > 0 && SAME(set, &other->statics, listings, set->listing_count));
    cr_assert(SAME(set, &other->statics, lists, set->list_count));
    cr_assert(SAME(set, &other->statics, listed_cells, set->list_count));
    cr_assert(SAME(set, &other->statics, cells, strew_cell_count(&one->world)));
    size_t with_words = 0;
    for (size_t at = 0; at < set->record_count; at++) {
        with_words += set->records[at].model->outline->has_words;
        cr_assert_eq(set->records[at].id, other->statics.records[at].id);
        compare_models(set->records[at].model, other->statics.records[at].model);
    }
    cr_assert(with_words > 0 && with_words < set->record_count, "both kinds of outline have travelled");
}

// The second round has old models and new, and the third only old ones.
Test(orders, the_result_is_a_plain_commit_s) {
    const strew_int3 size = {130, 40, 66};
    strew_voxel_model_def defs[MODELS];
    make_models(defs);
    theatre shows[2];
    for (int at = 0; at < 2; at++) {
        shows[at].scene = empty_scene(size, (strew_allocator){0});
        MUST(strew_voxel_stage_create(&(strew_voxel_stage_def){.scene = shows[at].scene}, &shows[at].stage, &error));
        MUST(strew_voxel_stage_set_palette(shows[at].stage, 1, materials_of(1), 8, &error));
    }
    for (int round = 0; round < 3; round++) {
        const int models = round ? MODELS : MODELS / 2;
        strew_voxel_instance instances[INSTANCES];
        for (int at = 0; at < INSTANCES; at++) {
            instances[at] = (strew_voxel_instance){UINT64_MAX - at % models, at % 2, tossed_into(size)};
            instances[at].placement.id = at;
        }
        for (int at = 0; at < 2; at++) {
            for (int model = 0; model < models; model++) {
                MUST(strew_voxel_stage_add_model(shows[at].stage, UINT64_MAX - model, &defs[model], false, &error));
            }
            MUST(strew_voxel_stage_set_static(shows[at].stage, instances, INSTANCES, &error));
        }
        MUST(strew_voxel_stage_commit(shows[0].stage, &error));
        MUST(take(&shows[1], answer_to(order_of(&shows[1])), &error));
        compare_scenes(shows[0].scene, shows[1].scene);
    }
    for (int at = 0; at < 2; at++) {
        strew_voxel_stage_destroy(shows[at].stage);
        strew_voxel_scene_destroy(shows[at].scene);
    }
}

// ---- While an order is out

Test(orders, the_old_scenery_and_new_movers_show_until_one_swap) {
    letter order;
    theatre *show = midway(&order);
    add_block(show, 3, false);
    set_mover(show, 3);
    MUST(strew_voxel_stage_commit_dynamic(show->stage, &error));
    cr_assert(shows(show, 1, 3));
    set_mover(show, 1);
    bool is_done = true;
    MUST(strew_voxel_stage_commit_in_background(show->stage, &is_done, &error));
    cr_assert(!is_done && !show->job && shows(show, 1, 1));
    set_mover(show, 0);
    MUST(take(show, answer_to(order), &error));
    cr_assert(shows(show, 2, 0) && !strew_voxel_stage_has_model(show->stage, 1) && is_up_to_date(show));
    theatre_close(show);
}

Test(orders, a_mover_need_not_wait_for_a_model_that_is_away) {
    letter order;
    theatre *show = midway(&order);
    set_mover(show, 2);
    MUST(strew_voxel_stage_commit_dynamic(show->stage, &error));
    cr_assert(shows(show, 1, 2));
    MUST(take(show, answer_to(order), &error));
    cr_assert(shows(show, 2, 2) && info_of(show->scene).model_count == 1);
    theatre_close(show);
}

Test(orders, movers_models_go_with_the_order_and_scenery_may_be_empty) {
    letter order;
    theatre *show = midway(&order);
    set_scenery(show, 0);
    set_mover(show, 2);
    order = order_of(show);
    cr_assert(shows(show, 1, 0) && info_of(show->scene).model_count == 1);
    MUST(take(show, answer_to(order), &error));
    cr_assert(shows(show, 0, 2));

    add_block(show, 3, false);
    order = order_of(show);
    REFUSED(strew_voxel_stage_release_model(show->stage, 3, &error), STREW_INVALID, "being encoded");
    MUST(take(show, answer_to(order), &error));
    set_mover(show, 3);
    cr_assert(info_of(show->scene).model_count == 2 && is_up_to_date(show) && shows(show, 0, 3));
    theatre_close(show);
}

Test(orders, newer_scenery_waits_its_turn_and_the_same_needs_no_order) {
    letter order;
    theatre *show = midway(&order);
    set_scenery(show, 1);
    MUST(strew_voxel_stage_commit_in_background(show->stage, NULL, &error));
    MUST(take(show, answer_to(order), &error));
    cr_assert(shows(show, 2, 0));
    MUST(take(show, answer_to(order_of(show)), &error));
    set_scenery(show, 1);
    cr_assert(is_up_to_date(show) && shows(show, 1, 0) && info_of(show->scene).model_count == 1);
    theatre_close(show);
}

Test(orders, an_order_takes_over_from_a_job) {
    theatre *show = theatre_open(-1);
    add_block(show, 1, false);
    set_scenery(show, 1);
    MUST(strew_voxel_stage_commit_in_background(show->stage, NULL, &error));
    add_block(show, 2, false);
    set_scenery(show, 2);
    MUST(take(show, answer_to(order_of(show)), &error));
    cr_assert(shows(show, 2, 0));
    theatre_close(show);
}

Test(orders, only_the_answer_to_the_order_that_is_out_is_taken) {
    enum { AGAIN, COMMIT, CANCEL, ANSWERED, WAYS };
    for (int way = 0; way < WAYS; way++) {
        letter order;
        theatre *show = midway(&order);
        const letter late = answer_to(order);
        if (way == AGAIN) {
            order = order_of(show);
        } else if (way == CANCEL) {
            strew_voxel_stage_cancel(show->stage);
        } else {
            MUST(way == COMMIT ? strew_voxel_stage_commit(show->stage, &error) : take(show, late, &error));
        }
        REFUSED(take(show, late, &error), STREW_CANCELLED, "answered or withdrawn");
        if (way == AGAIN) {
            cr_assert(shows(show, 1, 0));
            MUST(take(show, answer_to(order), &error));
        }
        cr_assert(shows(show, way == CANCEL ? 1 : 2, 0) && info_of(show->scene).model_count == 1);
        cr_assert(is_up_to_date(show));
        theatre_close(show);
    }
}

Test(orders, another_stage_s_answer_is_refused_and_a_stage_can_go_with_an_order_out) {
    letter order;
    theatre *show = midway(&order);
    theatre *other = theatre_open(-1);
    add_block(other, 3, false);
    REFUSED(take(show, answer_to(order_of(other)), &error), STREW_CANCELLED, "another stage's");
    theatre_close(other);
    theatre_close(show);
}

// ---- Failures

Test(orders, a_fault_in_the_work_comes_back_and_its_models_are_kept) {
    letter order;
    theatre *show = midway(&order);
    const strew_voxel_instance instances[] = {block_at(1, SCENERY_X), block_at(2, NAN)};
    MUST(strew_voxel_stage_set_static(show->stage, instances, 2, &error));
    set_mover(show, 1);
    REFUSED(take(show, answer_to(order_of(show)), &error), STREW_INVALID, "placement 1: the position");
    cr_assert(shows(show, 1, 1) && info_of(show->scene).model_count == 2);
    set_scenery(show, 2);
    MUST(take(show, answer_to(order_of(show)), &error));
    cr_assert(shows(show, 2, 1));
    theatre_close(show);
}

// The large model is only measured, and so needs no voxels of its own.
Test(orders, one_that_is_too_large_to_write_costs_no_model_its_voxels) {
    theatre *show = theatre_open(-1);
    const strew_voxel_model_def large = {{2048, 1024, 2048}, &(uint8_t){1}};
    MUST(strew_voxel_stage_add_model(show->stage, 9, &large, false, &error));
    for (uint64_t key = 1; key <= 7; key++) {
        add_block(show, key, true);
    }
    letter order;
    REFUSED(strew_voxel_stage_make_order(show->stage, &order.bytes, &order.size, &error), STREW_TOO_LARGE, "limit");
    MUST(strew_voxel_stage_release_model(show->stage, 9, &error));
    for (uint64_t key = 1; key <= 7; key++) {
        set_scenery(show, key);
        MUST(strew_voxel_stage_commit(show->stage, &error));
        cr_assert(shows(show, key, 0), "model %d", (int)key);
    }
    theatre_close(show);
}

// Gives bytes to the stage if there is one, and otherwise to the far side.
static strew_status give(const theatre *show, letter given, strew_error *error) {
    letter answer;
    return show ? take(show, given, error)
                : strew_voxel_answer_order(given.bytes, given.size, NULL, &answer.bytes, &answer.size, error);
}

static void spoil(const theatre *show, letter good) {
    enum { BUILD_AT = 8, SIZE_AT = 16, CHECKSUM_AT = 24 };
    REFUSED(give(show, (letter){good.bytes, good.size + 1}, &error), STREW_BAD_FILE, "too long");
    for (size_t at = 0; at < good.size; at++) {
        REFUSED(give(show, (letter){good.bytes, at}, &error), STREW_BAD_FILE, "cut short");
        good.bytes[at] ^= 1U << at % 8;
        if (at >= BUILD_AT && at < SIZE_AT) {
            REFUSED(give(show, good, &error), STREW_UNSUPPORTED, "another build");
        } else {
            const char *cause = at < BUILD_AT ? "are not an" : at < CHECKSUM_AT ? "should have" : "damaged";
            REFUSED(give(show, good, &error), STREW_BAD_FILE, cause);
        }
        good.bytes[at] ^= 1U << at % 8;
    }
}

Test(orders, every_cut_and_every_changed_byte_is_refused_and_does_no_harm) {
    letter order;
    theatre *show = midway(&order);
    const letter answer = answer_to(order);
    spoil(NULL, order);
    spoil(show, answer);
    REFUSED(give(show, order, &error), STREW_BAD_FILE, "not an answer");
    REFUSED(give(NULL, answer, &error), STREW_BAD_FILE, "not an order");
    cr_assert(shows(show, 1, 0));
    MUST(take(show, answer, &error));
    cr_assert(shows(show, 2, 0));
    theatre_close(show);
}

// Both sides draw on one budget.
Test(orders, no_refused_allocation_loses_or_leaks_anything) {
    for (int refused = 0, left = -1; left < 0; refused++) {
        theatre *show = theatre_open(refused);
        const strew_allocator allocator = allocator_within(&show->limit);
        add_block(show, 1, false);
        set_scenery(show, 1);
        RETRIED(strew_voxel_stage_commit(show->stage, error), true);
        add_block(show, 2, false);
        add_block(show, 3, false);
        const strew_voxel_instance instances[] = {block_at(2, SCENERY_X), block_at(1, MOVER_X)};
        RETRIED(strew_voxel_stage_set_static(show->stage, instances, 2, error), true);
        int rounds = 0;
        for (letter order = order_of(show); order.size; order = order_of(show)) {
            letter answer;
            RETRIED(strew_voxel_answer_order(order.bytes, order.size, &allocator, &answer.bytes, &answer.size, error),
                    !answer.bytes);
            const strew_status status = take(show, posted(answer, &allocator), NULL);
            cr_assert(status == STREW_OK || (status == STREW_OUT_OF_MEMORY && shows(show, 1, 0)));
            cr_assert_leq(++rounds, 2);
        }
        cr_assert(shows(show, 2, 1) && info_of(show->scene).model_count == 3);
        left = show->limit.left;
        theatre_close(show);
    }
}
