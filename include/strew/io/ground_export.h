// Writing a world's ground as an engine's terrain: 16-bit heights, splat maps, and the numbers that its importer needs.
#ifndef STREW_IO_GROUND_EXPORT_H
#define STREW_IO_GROUND_EXPORT_H

#include "../world.h"
#include "logger.h"

// The equal steps from a ground's lowest post to its highest. Unity keeps no more, and 16 bits hold twice as many, so
// heights that lie on them reach every engine unchanged.
#define STREW_HEIGHT_STEPS 32766

// Cover layers and masks together.
#define STREW_MAX_SPLAT_LAYERS 128

// The splat maps' layers are the world's cover layers, or one named "base" if it has none, and then the masks. Each
// mask is painted over the layers before it.
typedef struct strew_ground_export_def {
    const strew_world *world; // required. Its ground is a heightfield, and is written whole
    const char *path;         // required: of the heights. It ends in .r16, .raw or .png, in any case
    const char *splat_path;   // ends in .png; further maps are named after it. Default null, for no splat maps
    strew_engine engine;      // Godot, Unity or Unreal. Default STREW_ENGINE_NONE, for a recipe's own conventions

    const char *const *cover_names; // one for each cover layer. Default null, which calls each "cover"
    const strew_named_mask *masks;
    size_t mask_count; // default 0

    strew_progress progress;
    strew_logger logger; // hears of what the engine would refuse, or would leave instances off its terrain
} strew_ground_export_def;

// A field of an importer, in the engine's axes and units.
typedef struct strew_import_setting {
    const char *name;
    double numbers[3];
    size_t number_count;
    const char *text; // in place of numbers; otherwise null
} strew_import_setting;

typedef struct strew_ground_file {
    const char *path;
    const char *channels[4]; // what each holds: "heights", a layer's name, or "holes"
    size_t channel_count;    // 1 to 4. An RGBA file's other channels are 0
} strew_ground_file;

// What an export will write. It borrows all that its definition points to.
typedef struct strew_ground_export {
    const strew_ground_file *files; // the heights, and then any splat maps and any map of holes
    size_t file_count;
    const strew_import_setting *settings;
    size_t setting_count;
    double gap; // the most metres by which the engine's terrain lies above or below the ground
} strew_ground_export;

STREW_API strew_ground_export_def strew_ground_export_def_default(void);

// Writes nothing yet.
STREW_API strew_status strew_ground_export_create(const strew_ground_export_def *def, strew_ground_export **planned,
                                                  strew_error *error);
STREW_API void strew_ground_export_destroy(strew_ground_export *planned);

// Replaces no file until all are written whole.
STREW_API strew_status strew_ground_export_write(const strew_ground_export *planned, strew_error *error);

#endif
