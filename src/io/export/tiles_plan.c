// Which tiles there are, whose they are, and what they are made from.
#include "io/export/tiles.h"

#include "base/check.h"
#include "base/hash.h"
#include "io/export/job.h"

#include <strew/pack.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

strew_cell strew_tiling_cell(const strew_tiling *tiling, size_t tile) {
    return (strew_cell){tiling->first.x + (int64_t)(tile % tiling->columns),
                        tiling->first.z + (int64_t)(tile / tiling->columns)};
}

strew_region strew_tiling_region(const strew_tiling *tiling, size_t tile) {
    const strew_region square = strew_cell_region(strew_tiling_cell(tiling, tile), tiling->def->size);
    return strew_region_intersect(square, tiling->region);
}

// Tiles are dealt out like cards, so that a dense wood is shared by all. Each round starts at another shard: otherwise
// a road along a column could fall to one alone.
bool strew_tiling_owns(const strew_tiling *tiling, size_t tile) {
    const uint64_t shards = tiling->def->shard_count;
    return (tile + strew_mix(tile / shards) % shards) % shards == tiling->def->shard - 1;
}

json_t *strew_region_json(strew_region region) {
    return json_pack("[ffff]", region.min_x, region.min_z, region.max_x, region.max_z);
}

static strew_status check_def(const strew_tiles_def *def, strew_error *error) {
    STREW_TRY(strew_check_number("the tiles' size", def->size, STREW_MIN_TILE_SIZE, STREW_MAX_TILE_SIZE, error));
    STREW_TRY(strew_check_number("the format", def->format, 0, STREW_FORMAT_COUNT - 1, error));
    STREW_TRY(strew_check_number("the number of shards", def->shard_count, 1, STREW_MAX_TILES, error));
    STREW_TRY(strew_check_number("the shard", def->shard, 1, def->shard_count, error));
    if (def->content.output_count > 0) {
        return strew_fail(error, STREW_INVALID, "%s: tiles go to a folder, and take no other outputs", def->folder);
    }
    if (def->content.ground && def->content.ground_mesh) {
        return strew_fail(error, STREW_INVALID, "%s: a mesh ground cannot be cut into tiles: leave the ground out",
                          def->folder);
    }
    // An export of no layers checks all the rest, but for what goes into a request.
    strew_export_def nothing = def->content;
    nothing.layers = (const bool[STREW_MAX_LAYERS]){false};
    nothing.progress = (strew_progress){0};
    STREW_TRY(strew_export(&nothing, NULL, error));
    const strew_region region = def->content.region;
    STREW_TRY(strew_check_number("the region's maxX", region.max_x, region.min_x, HUGE_VAL, error));
    STREW_TRY(strew_check_number("the region's maxZ", region.max_z, region.min_z, HUGE_VAL, error));
    return strew_check_number("thin", (double)def->content.thin, 0, 1, error);
}

static strew_status lay_out(strew_tiling *tiling) {
    const strew_tiles_def *def = tiling->def;
    const strew_region region =
        strew_region_intersect(def->content.region, strew_world_describe(def->content.world).region);
    tiling->region = region;
    if (strew_region_area(region) == 0) {
        return STREW_OK;
    }
    const strew_cell first = strew_cell_at(region.min_x, region.min_z, def->size);
    const strew_cell last =
        strew_cell_at(nextafter(region.max_x, -HUGE_VAL), nextafter(region.max_z, -HUGE_VAL), def->size);
    const int64_t columns = last.x - first.x + 1, rows = last.z - first.z + 1;
    if (columns * rows > STREW_MAX_TILES) {
        return strew_fail(tiling->error, STREW_TOO_LARGE,
                          "%s: %" PRId64 " x %" PRId64 " tiles are past the limit of %d: make them larger, or ask for "
                          "a smaller region",
                          def->folder, columns, rows, STREW_MAX_TILES);
    }
    tiling->first = first;
    tiling->columns = (size_t)columns;
    tiling->count = (size_t)(columns * rows);
    return STREW_OK;
}

// The limit on candidates is for each tile. Mostly the whole region is within it, and then so are they.
static strew_status check_candidates(const strew_tiling *tiling, uint32_t layer) {
    const strew_export_def *content = &tiling->def->content;
    strew_request request = {.layer = layer, .region = tiling->region, .thin = content->thin};
    uint64_t bound = 0;
    if (strew_request_bound(content->world, &request, &bound, NULL) == STREW_OK) {
        return STREW_OK;
    }
    for (size_t tile = 0; tile < tiling->count; tile++) {
        request.region = strew_tiling_region(tiling, tile);
        strew_error cause;
        if (strew_request_bound(content->world, &request, &bound, &cause) != STREW_OK) {
            return strew_fail(tiling->error, cause.status, "%s: the tiles are too large: in one, %s",
                              tiling->def->folder, cause.message);
        }
    }
    return STREW_OK;
}

// Whatever in the definition can change a tile's bytes has to be here, or a tile would be skipped when it changes.
static strew_status describe_settings(strew_tiling *tiling) {
    const strew_tiles_def *def = tiling->def;
    const strew_export_def *content = &def->content;
    const strew_world_info world = strew_world_describe(content->world);
    char seed[24];
    (void)snprintf(seed, sizeof seed, "%" PRIu64, world.seed);
    const char *engine = strew_engine_name(content->engine);
    json_t *layers = json_array();
    tiling->settings =
        json_pack("{si ss ss sf so ss so sf s{ss? sb sb si sb}}", "strew_tiles", STREW_MANIFEST_VERSION, "generator",
                  "strew " STREW_VERSION, "format", strew_format_name(def->format), "tile_size", def->size, "region",
                  strew_region_json(tiling->region), "seed", seed, "layers", layers, "thin", (double)content->thin,
                  "options", "engine", engine, "ground", content->ground, "plain_nodes", content->plain_nodes,
                  "map_size", (int)content->map_size, "reasons", content->reasons);
    for (uint32_t layer = 0; tiling->settings && layer < world.layer_count; layer++) {
        if (content->layers && !content->layers[layer]) {
            continue;
        }
        STREW_TRY(check_candidates(tiling, layer));
        g_autofree char *name = g_utf8_make_valid(strew_world_layer(content->world, layer)->name, -1);
        if (json_array_append_new(layers, json_string(name)) != 0) {
            return strew_out_of_memory(tiling->error);
        }
    }
    return tiling->settings ? STREW_OK : strew_out_of_memory(tiling->error);
}

// A pack holds the world and all that it borrows, in the same bytes on any machine.
static strew_status hash_inputs(strew_tiling *tiling) {
    char *settings = json_dumps(tiling->settings, 0);
    if (!settings) {
        return strew_out_of_memory(tiling->error);
    }
    tiling->inputs = strew_digest_after(tiling->inputs, settings, strlen(settings));
    free(settings);

    const strew_pack_contents contents = {.world = tiling->def->content.world};
    size_t size = 0;
    if (strew_pack_encode(&contents, NULL, 0, &size, NULL) != STREW_OK) {
        return STREW_OK;
    }
    void *pack = malloc(size);
    const strew_status status =
        pack ? strew_pack_encode(&contents, pack, size, &size, tiling->error) : strew_out_of_memory(tiling->error);
    if (status == STREW_OK) {
        tiling->inputs = strew_digest_after(tiling->inputs, pack, size);
        tiling->knows_inputs = true;
    }
    free(pack);
    return status;
}

strew_status strew_tiling_plan(strew_tiling *tiling) {
    STREW_TRY(check_def(tiling->def, tiling->error));
    STREW_TRY(lay_out(tiling));
    STREW_TRY(describe_settings(tiling));
    return hash_inputs(tiling);
}
