// The program's commands, their flags, and what a command line asks of them.
#ifndef STREW_CLI_COMMAND_H
#define STREW_CLI_COMMAND_H

#include "../extensions.h"

#include <strew/io.h>

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef enum exit_status { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } exit_status;

// In the order that help lists them.
typedef enum flag {
    FLAG_OUTPUT,
    FLAG_MAP,
    FLAG_RENDERED,
    FLAG_PACKED,
    FLAG_HEIGHTS,
    FLAG_SPLAT,
    FLAG_MASK,
    FLAG_AT,
    FLAG_FORMAT,
    FLAG_REGION,
    FLAG_LAYER,
    FLAG_THIN,
    FLAG_SEED,
    FLAG_ENGINE,
    FLAG_GROUND,
    FLAG_PLAIN_NODES,
    FLAG_MAP_SIZE,
    FLAG_TILE,
    FLAG_SHARD,
    FLAG_RAW_SIZE,
    FLAG_RESOLUTION,
    FLAG_PICTURE_SIZE,
    FLAG_SAMPLES,
    FLAG_FRAMES,
    FLAG_HEAT_MAP,
    FLAG_PORT,
    FLAG_THREADS,
    FLAG_ISA,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_COUNT
} flag;

#define FLAG_BIT(which) (1U << (which))
_Static_assert(FLAG_COUNT <= 32, "each flag needs a bit of an unsigned");

typedef struct flag_def {
    const char *name, *short_name;
    const char *value; // what help calls it; null for a switch
    const char *help;
} flag_def;

extern const flag_def strew_flags[FLAG_COUNT];

typedef struct word_list {
    const char **words;
    size_t count;
} word_list;

typedef struct arguments {
    const struct command *command;
    const char *operands[2];
    unsigned given; // flags' bits
    word_list outputs, layers, masks;
    const char *splat_path;
    strew_output map;
    strew_xz at;
    strew_format format;
    strew_engine engine;
    strew_region region;
    float thin;
    uint64_t seed;
    uint32_t map_size, raw_columns, raw_rows, port, thread_count;
    double tile_size;
    uint32_t shard, shard_count;
    double resolution;
    uint32_t width, height, samples, frame_count;
    strew_isa isa;
} arguments;

static inline bool has_flag(const arguments *asked, flag which) {
    return (asked->given & FLAG_BIT(which)) != 0;
}

typedef struct command {
    const char *name;
    const char *operand;    // what help calls it
    bool takes_two;         // of them, in place of one
    bool may_write_nothing; // its -o is optional
    const char *summary, *details, *examples;
    unsigned flags; // their bits; --help needs none
    exit_status (*run)(const arguments *asked);
} command;

extern const command strew_init_command, strew_scatter_command, strew_info_command, strew_explain_command,
    strew_diff_command, strew_bench_command, strew_render_command, strew_pack_command, strew_ground_command,
    strew_run_command, strew_studio_command;

// arguments.c

// `words` follow the command's name. Release the arguments even if this fails.
exit_status strew_parse_arguments(const command *chosen, char **words, size_t word_count, arguments *asked);
void strew_release_arguments(arguments *asked);

// By the extension, in any case. STREW_FORMAT_COUNT for none.
strew_format strew_format_of_path(const char *path);

#define FORMAT_BIT(format) (1U << (format))
#define ALL_FORMATS (FORMAT_BIT(STREW_FORMAT_COUNT) - 1)

typedef struct format_list {
    char text[16 * STREW_FORMAT_COUNT];
} format_list;

// Such as ".csv, .glb or .png", where `prefix` is ".". `formats` has their bits.
format_list strew_list_formats(unsigned formats, const char *prefix);

// The export that the flags ask for, with no source yet.
strew_export_def strew_export_def_for(const arguments *asked, const strew_output *outputs, size_t output_count);

// scatter.c: gives each -o its format. `outputs` has room for them all.
exit_status strew_read_outputs(const arguments *asked, strew_output *outputs);

// help.c
void strew_print_overview(FILE *to, const command *const *commands, size_t count);
void strew_print_help(const command *chosen);

#endif
