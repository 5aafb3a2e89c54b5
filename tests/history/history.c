// Undo and redo, on operations that each set a number.
#include "support/budget.h"

#include <strew/strew.h>

#include <criterion/criterion.h>
#include <stdio.h>

typedef struct document {
    int value, live;
    bool is_stuck;
} document;

typedef struct setting {
    document *target;
    int value;
} setting;

static strew_status swap(void *user, strew_error *error) {
    setting *step = user;
    if (step->target->is_stuck) {
        return strew_fail(error, STREW_IO_FAILED, "stuck");
    }
    const int earlier = step->target->value;
    step->target->value = step->value;
    step->value = earlier;
    return STREW_OK;
}

static void release(void *user) {
    ((setting *)user)->target->live--;
    free(user);
}

static strew_status set(strew_history *history, document *target, int value, size_t size) {
    setting *step = malloc(sizeof *step);
    cr_assert(step);
    *step = (setting){target, value};
    target->live++;
    char name[16];
    (void)snprintf(name, sizeof name, "%d", value);
    return strew_history_do(history, &(strew_operation){name, step, size, swap, release, .stands_alone = value > 0},
                            NULL);
}

static void expect_name(const char *name, bool exists, int value) {
    cr_assert_eq(name != NULL, exists);
    cr_assert(!name || strtol(name, NULL, 10) == value);
}

// The answer is a plain list of every value, with the size of the step that led to it.
Test(history, agrees_with_a_list_of_states) {
    enum { TURNS = 4000, LIMIT = 100 };
    static int values[TURNS + 2];
    static size_t sizes[TURNS + 2];
    size_t oldest = 0, at = 0, newest = 0;
    document target = {0};
    strew_history *history = NULL;
    cr_assert_eq(strew_history_create(LIMIT, NULL, &history, NULL), STREW_OK);
    uint32_t draw = 7;
    for (int turn = 1; turn <= TURNS; turn++) {
        draw = draw * 1664525 + 1013904223;
        const uint32_t choice = (draw >> 16) % 100;
        if (choice < 45) {
            newest = ++at;
            values[at] = turn;
            sizes[at] = choice == 0 ? SIZE_MAX : choice % 20;
            cr_assert_eq(set(history, &target, turn, sizes[at]), STREW_OK);
            size_t kept = at - 1;
            for (size_t total = sizes[at]; kept > oldest && total <= LIMIT && sizes[kept] <= LIMIT - total; kept--) {
                total += sizes[kept];
            }
            oldest = kept;
        } else if (choice < 75) {
            cr_assert_eq(strew_history_undo(history, NULL), at > oldest ? STREW_OK : STREW_INVALID);
            at -= at > oldest;
        } else if (choice < 99) {
            cr_assert_eq(strew_history_redo(history, NULL), at < newest ? STREW_OK : STREW_INVALID);
            at += at < newest;
        } else {
            strew_history_clear(history);
            oldest = newest = at;
        }
        const strew_history_info info = strew_history_describe(history);
        cr_assert(target.value == values[at] && (size_t)target.live == newest - oldest);
        cr_assert(info.undo_count == at - oldest && info.redo_count == newest - at);
        expect_name(info.undo_name, at > oldest, values[at]);
        expect_name(info.redo_name, at < newest, values[at + 1]);
    }
    strew_history_destroy(history);
    cr_assert_eq(target.live, 0);
}

Test(history, a_swap_that_fails_changes_nothing) {
    document target = {0};
    strew_history *history = NULL;
    cr_assert_eq(strew_history_create(100, NULL, &history, NULL), STREW_OK);
    cr_assert(set(history, &target, 1, 1) == STREW_OK && set(history, &target, 2, 1) == STREW_OK);
    cr_assert_eq(strew_history_undo(history, NULL), STREW_OK);
    target.is_stuck = true;
    cr_assert_eq(set(history, &target, 3, 1), STREW_IO_FAILED);
    cr_assert_eq(strew_history_undo(history, NULL), STREW_IO_FAILED);
    cr_assert_eq(strew_history_redo(history, NULL), STREW_IO_FAILED);
    const strew_history_info info = strew_history_describe(history);
    cr_assert(info.undo_count == 1 && info.redo_count == 1 && target.live == 2 && target.value == 1);
    strew_history_destroy(history);
}

Test(history, a_dropped_operation_is_passed_over) {
    document targets[4] = {0};
    strew_history *history = NULL;
    cr_assert_eq(strew_history_create(100, NULL, &history, NULL), STREW_OK);
    for (int i = 0; i < 4; i++) {
        cr_assert_eq(set(history, &targets[i], i + 1, 1), STREW_OK);
    }
    cr_assert_eq(strew_history_undo(history, NULL), STREW_OK);
    cr_assert_eq(strew_history_drop(history, false, NULL), STREW_OK);
    cr_assert(strew_history_undo(history, NULL) == STREW_OK && strew_history_undo(history, NULL) == STREW_OK);
    cr_assert_eq(strew_history_drop(history, true, NULL), STREW_OK);
    cr_assert(strew_history_redo(history, NULL) == STREW_OK && strew_history_redo(history, NULL) == STREW_OK);
    cr_assert_eq(strew_history_redo(history, NULL), STREW_INVALID);
    for (int i = 0; i < 4; i++) {
        cr_assert(targets[i].value == (i ? i + 1 : 0) && targets[i].live == i % 2);
    }
    strew_history_destroy(history);
}

Test(history, drops_nothing_that_others_may_rest_on) {
    document target = {0};
    strew_history *history = NULL;
    cr_assert_eq(strew_history_create(100, NULL, &history, NULL), STREW_OK);
    cr_assert_eq(strew_history_drop(history, false, NULL), STREW_INVALID);
    cr_assert_eq(set(history, &target, -1, 1), STREW_OK);
    cr_assert_eq(strew_history_drop(history, false, NULL), STREW_INVALID);
    cr_assert_eq(strew_history_drop(history, true, NULL), STREW_INVALID);
    cr_assert(strew_history_undo(history, NULL) == STREW_OK && target.value == 0);
    strew_history_destroy(history);
}

Test(history, survives_each_refusal_of_memory) {
    for (int refused = 0; refused < 8; refused++) {
        budget limit = {.left = refused};
        const strew_allocator allocator = allocator_within(&limit);
        document target = {0};
        strew_history *history = NULL;
        strew_status status = strew_history_create(100, &allocator, &history, NULL);
        while (status == STREW_OK) {
            const int earlier = target.value;
            status = set(history, &target, earlier + 1, 1);
            cr_assert_eq(target.value, earlier + (status == STREW_OK));
            cr_assert_eq(strew_history_describe(history).undo_count, (size_t)target.value);
        }
        cr_assert_eq(status, STREW_OUT_OF_MEMORY);
        strew_history_destroy(history);
        cr_assert(limit.live == 0 && target.live == 0);
    }
}
