// The golden test: every feature of the core gives its pinned bits, on every instruction set, on 1 to 8 threads, and
// in a host that flushes subnormal numbers to zero.
//
//     golden [ISA...]           checks, and also fails unless each named instruction set was among those that ran
//     golden --brief [ISA...]   the same for a slow build: each instruction set once, and then one number of threads
//     golden --pin              prints a new pins.inc
#include "golden.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

enum { MAX_THREADS = 8 };

#define EMPTY_HASH UINT64_C(0xcbf29ce484222325)

static const result pins[] = {
#include "pins.inc"
};

// Returns whether subnormal numbers are now flushed. WebAssembly has no such mode.
static bool set_flush_to_zero(bool on) {
#if defined(__SSE2__)
    const unsigned results_and_operands = 0x8040;
    _mm_setcsr(on ? _mm_getcsr() | results_and_operands : _mm_getcsr() & ~results_and_operands);
    return on;
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)on << 24) : "memory");
    return on;
#else
    (void)on;
    return false;
#endif
}

static bool is_flushing(void) {
    volatile float least_normal = 0x1p-126f;
    volatile float half = least_normal / 2;
    return half == 0;
}

void end_scene(golden_trial *trial, const char *name) {
    require(trial->result_count < MAX_SCENES, "there is room for every scene");
    for (size_t i = 0; i < trial->result_count; i++) {
        if (trial->results[i].hash == trial->hash) {
            printf("\"%s\" gives the same as \"%s\"\n", name, trial->results[i].name);
            require(false, "every scene shows something of its own");
        }
    }
    trial->results[trial->result_count++] = (result){name, trial->hash};
    trial->hash = EMPTY_HASH;
}

static void play_all(golden_trial *trial, strew_isa isa, uint32_t threads, bool flush) {
    // The pool comes second, so that its threads inherit the mode.
    const bool flushing = set_flush_to_zero(flush);
    strew_thread_pool *pool;
    check(strew_thread_pool_create(threads, NULL, &pool, &last_error));
    *trial = (golden_trial){.isa = isa, .tasks = strew_thread_pool_tasks(pool), .hash = EMPTY_HASH};
    trial->loads_packs = threads == 1 && flush && isa != STREW_ISA_SCALAR;

    play_world_scenes(trial);
    play_layer_scenes(trial);
    play_edit_scenes(trial);
    play_terrain_scenes(trial);
    play_ground_scenes(trial);
    play_quick_scenes(trial);
    play_curve_scenes(trial);
    play_source_scenes(trial);
    play_solid_scenes(trial);
    play_shape_scenes(trial);
    play_row_scenes(trial);
    play_set_scenes(trial);
    play_group_scenes(trial);
    play_stage_scenes(trial);
    play_feed_scenes(trial);
    play_placement_scenes(trial);
    play_picture_scenes(trial);
    play_ray_scenes(trial);
    play_diorama_scenes(trial);
    play_stream_scenes(trial);
    digest_integer(&trial->hash, trial->pack_hash);
    end_scene(trial, "packs");
    for (size_t i = 0; i < trial->result_count; i++) {
        digest_integer(&trial->hash, trial->results[i].hash);
    }
    end_scene(trial, "all");

    strew_thread_pool_destroy(pool);
    require(is_flushing() == flushing, "the host's floating-point mode is as it left it");
    set_flush_to_zero(false);
}

static void print_pins(void) {
    static golden_trial trial;
    play_all(&trial, STREW_ISA_SCALAR, 1, false);
    printf("// Written by scripts/pin-golden. A hash that changes is a change to users' worlds.\n");
    for (size_t i = 0; i < trial.result_count; i++) {
        printf("{\"%s\", 0x%016" PRIx64 "},\n", trial.results[i].name, trial.results[i].hash);
    }
}

static void check_pins(strew_isa isa, uint32_t threads, bool flush) {
    static golden_trial trial;
    play_all(&trial, isa, threads, flush);
    require(trial.result_count == COUNT_OF(pins), "there is a pin for each scene: scripts/pin-golden adds new ones");
    bool same = true;
    for (size_t i = 0; i < trial.result_count; i++) {
        if (trial.results[i].hash != pins[i].hash) {
            printf("%s, %" PRIu32 " threads%s: \"%s\" is 0x%016" PRIx64 ", but \"%s\" is pinned at 0x%016" PRIx64 "\n",
                   strew_isa_name(isa), threads, flush ? ", flush-to-zero" : "", trial.results[i].name,
                   trial.results[i].hash, pins[i].name, pins[i].hash);
            same = false;
        }
    }
    require(same, "every scene has its pinned hash. If the change is meant, run scripts/pin-golden");
}

static bool is_among(const char *name, const strew_isa *isas, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, strew_isa_name(isas[i])) == 0) {
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--pin") == 0) {
        print_pins();
        return EXIT_SUCCESS;
    }

    const bool is_brief = argc > 1 && strcmp(argv[1], "--brief") == 0;
    const uint32_t most_threads = is_brief ? 2 : MAX_THREADS;
    strew_isa ran[STREW_ISA_COUNT];
    size_t ran_count = 0;
    for (int isa = STREW_ISA_SCALAR; isa < STREW_ISA_COUNT; isa++) {
        if (strew_isa_available((strew_isa)isa)) {
            if (!is_brief) {
                check_pins((strew_isa)isa, 1, false);
            }
            check_pins((strew_isa)isa, 1, true);
            ran[ran_count++] = (strew_isa)isa;
        }
    }
    require(ran_count > 0, "some instruction set is available");

    // The instruction sets take turns at the thread counts.
    for (uint32_t threads = 2; threads <= most_threads; threads++) {
        check_pins(ran[threads % ran_count], threads, threads > MAX_THREADS / 2);
    }

    printf("%zu scenes give 0x%016" PRIx64 " on 1 to %" PRIu32 " threads with", COUNT_OF(pins) - 1,
           pins[COUNT_OF(pins) - 1].hash, most_threads);
    for (size_t i = 0; i < ran_count; i++) {
        printf(" %s", strew_isa_name(ran[i]));
    }
    printf("\n");
    for (int i = 1 + is_brief; i < argc; i++) {
        require(is_among(argv[i], ran, ran_count), "every instruction set that was asked for ran");
    }
    return EXIT_SUCCESS;
}
