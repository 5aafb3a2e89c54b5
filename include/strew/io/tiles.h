// Writing a world as a folder of tiles with a manifest, and keeping that folder up to date.
#ifndef STREW_IO_TILES_H
#define STREW_IO_TILES_H

#include "export.h"

// What the manifest's "strew_tiles" says.
#define STREW_MANIFEST_VERSION 1

// Metres along a tile's side.
#define STREW_MIN_TILE_SIZE 0.01
#define STREW_MAX_TILE_SIZE (2 * STREW_WORLD_LIMIT)

// In the whole of an export's region, empty ones included. It is also the most shards.
#define STREW_MAX_TILES 1048576

typedef struct strew_tiles_def {
    strew_export_def content; // what goes into the tiles. It has no outputs, and `ground` cannot be a `ground_mesh`
    const char *folder;       // required; made if it is missing
    strew_format format;      // default STREW_FORMAT_GLB
    double size;              // metres, from STREW_MIN_TILE_SIZE to STREW_MAX_TILE_SIZE. Default 256
    uint32_t shard;           // which share of the tiles to write, from 1 to `shard_count`. Default 1
    uint32_t shard_count;     // from 1 to STREW_MAX_TILES. Default 1
} strew_tiles_def;

STREW_API strew_tiles_def strew_tiles_def_default(void);

typedef struct strew_tiles_report {
    uint64_t instances;                 // in the shard's tiles
    uint32_t written, unchanged, empty; // each of the shard's tiles is one of these. An empty one has no file
    uint32_t skipped;                   // those of them that an earlier call had finished, and were not scattered
    uint32_t removed;                   // files that are no longer part of the result
    uint32_t spared;                    // files that would have been removed, had nobody changed them
    bool is_whole;                      // every shard is done, and the folder has its manifest
} strew_tiles_report;

// Makes the folder hold what `def` selects, whatever earlier calls wrote there, and touches only the files that differ.
// A call that fails, is cancelled or is killed leaves each tile whole, and the next call goes on from there. A world
// that cannot be packed is scattered again each time, and only a call with a single shard gives it a manifest.
//
// Different shards of one count may write to a folder at once. Nothing else may.
//
// `tallies` is as for `strew_export`, but counts only the tiles that were scattered. It and `report` may be null.
STREW_API strew_status strew_export_tiles(const strew_tiles_def *def, strew_tiles_report *report, strew_tally *tallies,
                                          strew_error *error);

#endif
