// Choosing what part of a world to show, and how finely.
#include "base/check.h"
#include "render/diorama.h"

// A part is this many of its largest model wide. A region up to SPARE times as wide is shown whole, and so is a
// wider mesh, since a level is hard to know by a part.
#define MODELS_ACROSS 20.0
#define SPARE 1.5
#define SPARE_FOR_MESH 4.0
#define LEAST_SIDE 24.0 // metres

// Voxels along the longer side, and at most from the bottom to the top.
#define USUAL_SIDE 800.0
#define USUAL_HEIGHT 2000.0
#define FINEST_RESOLUTION 64.0

// The most candidates in a part, and about the most in all the parts that are tried.
#define USUAL_CANDIDATES 2.0e6
#define PROBED_CANDIDATES 4.0e6

enum { PROBES_ACROSS = 4, PROBED_LAYERS = 16, RELIEF_SAMPLES = 32 };

static double longer_side(strew_region region) {
    return strew_high(region.max_x - region.min_x, region.max_z - region.min_z);
}

static double size_of_choice(const strew_builder *builder, const strew_layer_def *layer, const strew_choice *choice) {
    const strew_extent bounds = builder->models[choice->model].bounds;
    const strew_scale *scales[] = {&choice->scale, &layer->pose.scale};
    strew_vector size = strew_vector_subtract(bounds.max, bounds.min);
    for (size_t index = 0; index < 2; index++) {
        const strew_vector both =
            strew_vector_add(strew_vector_of(scales[index]->min), strew_vector_of(scales[index]->max));
        size = strew_vector_times(size, strew_vector_scale(both, 0.5));
    }
    return strew_longest_axis(size);
}

// Spans are as long as their gaps, so they do not count.
static double largest_model(const strew_builder *builder) {
    double largest = 0.0;
    for (uint32_t index = 0; index < builder->world.layer_count; index++) {
        const strew_layer_def *layer = strew_world_layer(builder->def->world, index);
        if (!strew_shows_layer(builder, index)) {
            continue;
        }
        for (size_t choice = 0; choice < layer->choice_count; choice++) {
            largest = strew_high(largest, size_of_choice(builder, layer, &layer->choices[choice]));
        }
        for (size_t part = 0; layer->pattern == STREW_PATTERN_ALONG && part < layer->along.kit.part_count; part++) {
            const strew_kit_member *base = layer->along.kit.parts[part].group.members;
            largest = strew_high(largest, size_of_choice(builder, layer, &base->choice));
        }
    }
    return largest;
}

// A square around a point, moved and then cut to lie in the world.
static strew_region part_around(const strew_builder *builder, strew_xz middle, double side) {
    const strew_region whole = builder->world.region;
    const double x = strew_high(whole.min_x, strew_low(floor(middle.x - side / 2), whole.max_x - side));
    const double z = strew_high(whole.min_z, strew_low(floor(middle.z - side / 2), whole.max_z - side));
    return strew_region_intersect(whole, (strew_region){x, z, x + side, z + side});
}

static strew_xz point_of(strew_region region, double across, double down) {
    return (strew_xz){region.min_x + across * (region.max_x - region.min_x),
                      region.min_z + down * (region.max_z - region.min_z)};
}

static strew_request request_for(const strew_builder *builder, uint32_t layer, strew_region region) {
    return (strew_request){.layer = layer, .region = region, .thin = builder->def->thin};
}

// Infinite where a request would be refused.
static double candidates_of(const strew_builder *builder, uint32_t layer, strew_region region) {
    const strew_request request = request_for(builder, layer, region);
    uint64_t bound = 0;
    return !strew_shows_layer(builder, layer)                                             ? 0.0
           : strew_request_bound(builder->def->world, &request, &bound, NULL) == STREW_OK ? (double)bound
                                                                                          : HUGE_VAL;
}

static double candidates_in(const strew_builder *builder, strew_region region) {
    double sum = 0.0;
    for (uint32_t layer = 0; layer < builder->world.layer_count; layer++) {
        sum += candidates_of(builder, layer, region);
    }
    return sum;
}

// What a layer has in a region: how many, and where the one of least id is, which is as good as any.
static strew_status probe(strew_builder *builder, uint32_t layer, strew_region region, double *count, strew_xz *one) {
    const strew_request request = request_for(builder, layer, region);
    strew_instances batch = {
        .capacity = builder->batch.capacity, .positions = builder->batch.positions, .ids = builder->batch.ids};
    uint64_t least = UINT64_MAX;
    *count = 0.0;
    STREW_TRY(strew_cursor_start(builder->cursor, &request, builder->error));
    while (strew_cursor_next(builder->cursor, &batch)) {
        *count += (double)batch.count;
        for (size_t index = 0; index < batch.count; index++) {
            if (batch.ids[index] <= least) {
                least = batch.ids[index];
                *one = (strew_xz){batch.origin.x + (double)batch.positions[index].x,
                                  batch.origin.z + (double)batch.positions[index].z};
            }
        }
    }
    return strew_builder_report(builder, 0.0);
}

typedef struct search {
    double side, best, spent;
    size_t layer_count;
    uint32_t layers[PROBED_LAYERS];
} search;

// Having some of every layer counts for far more than having many of one.
static strew_status consider(strew_builder *builder, search *found, strew_xz middle) {
    const strew_region part = part_around(builder, middle, found->side);
    const double cost = candidates_in(builder, part);
    if (found->spent + cost > PROBED_CANDIDATES) {
        return STREW_OK;
    }
    found->spent += cost;
    double score = 0.0;
    for (size_t index = 0; index < found->layer_count; index++) {
        double count = 0.0;
        STREW_TRY(probe(builder, found->layers[index], part, &count, &middle));
        const double plenty = sqrt(sqrt(count));
        score += plenty / (plenty + 1.0);
    }
    if (score > found->best * 1.01) {
        found->best = score;
        builder->made->info.region = part;
    }
    return STREW_OK;
}

// Tries the middle, an instance of each layer that is quick to scatter whole, and a lattice of places.
static strew_status find_busiest_part(strew_builder *builder, double side) {
    const strew_region whole = builder->world.region;
    search found = {.side = side};
    for (uint32_t layer = 0; layer < builder->world.layer_count && found.layer_count < PROBED_LAYERS; layer++) {
        if (strew_shows_layer(builder, layer)) {
            found.layers[found.layer_count++] = layer;
        }
    }
    STREW_TRY(consider(builder, &found, point_of(whole, 0.5, 0.5)));
    for (size_t index = 0; index < found.layer_count; index++) {
        double count = 0.0;
        strew_xz one = {0};
        if (candidates_of(builder, found.layers[index], whole) <= USUAL_CANDIDATES) {
            STREW_TRY(probe(builder, found.layers[index], whole, &count, &one));
        }
        STREW_TRY(count > 0.0 ? consider(builder, &found, one) : STREW_OK);
    }
    for (int row = 0; row < PROBES_ACROSS; row++) {
        for (int column = 0; column < PROBES_ACROSS; column++) {
            const strew_xz middle = point_of(whole, (column + 0.5) / PROBES_ACROSS, (row + 0.5) / PROBES_ACROSS);
            STREW_TRY(consider(builder, &found, middle));
        }
    }
    return STREW_OK;
}

static strew_status choose_part(strew_builder *builder) {
    const strew_diorama_def *def = builder->def;
    const strew_region whole = builder->world.region;
    const strew_xz middle = def->has_focus ? def->focus : point_of(whole, 0.5, 0.5);
    double side = ceil(def->resolution > 0.0 ? USUAL_SIDE / def->resolution
                                             : strew_high(LEAST_SIDE, MODELS_ACROSS * largest_model(builder)));
    side = longer_side(whole) <= (def->ground_mesh && def->resolution == 0.0 ? SPARE_FOR_MESH : SPARE) * side
               ? longer_side(whole)
               : side;
    while (side > 1.0 && candidates_in(builder, part_around(builder, middle, side)) > USUAL_CANDIDATES) {
        side = floor(0.8 * side);
    }
    side = side > 0.0 ? side : 1.0;
    builder->made->info.region = part_around(builder, middle, side);
    return def->has_focus || side >= longer_side(whole) ? STREW_OK : find_busiest_part(builder, side);
}

strew_status strew_choose_region(strew_builder *builder) {
    const strew_region asked = builder->def->region;
    const strew_region all = strew_region_default();
    const strew_region whole = builder->world.region;
    strew_region *region = &builder->made->info.region;
    *region = strew_region_intersect(asked, whole);
    if (!(region->max_x > region->min_x && region->max_z > region->min_z)) {
        return strew_fail(builder->error, STREW_INVALID,
                          "the region holds no area of the world, which is %.10g,%.10g,%.10g,%.10g", whole.min_x,
                          whole.min_z, whole.max_x, whole.max_z);
    }
    if (asked.min_x == all.min_x && asked.min_z == all.min_z && asked.max_x == all.max_x && asked.max_z == all.max_z) {
        STREW_TRY(choose_part(builder));
    }
    if (candidates_in(builder, *region) > STREW_MAX_DIORAMA_CANDIDATES) {
        return strew_fail(builder->error, STREW_TOO_LARGE,
                          "the region's candidates are past the limit of %.0f; choose a smaller region or fewer layers",
                          STREW_MAX_DIORAMA_CANDIDATES);
    }
    return STREW_OK;
}

// The greatest of 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6 and 8, times a power of ten, that is at most `limit`.
static double round_resolution(double limit) {
    static const double steps[] = {8, 6, 5, 4, 3, 2.5, 2, 1.5, 1.25, 1};
    for (int divisor = 1; divisor <= 10000000; divisor *= 10) {
        for (size_t step = 0; step < STREW_COUNT_OF(steps); step++) {
            if (100 * steps[step] / divisor <= limit) {
                return 100 * steps[step] / divisor;
            }
        }
    }
    return STREW_MIN_RESOLUTION;
}

// Near enough to choose a resolution by.
static double rough_height(const strew_builder *builder) {
    const strew_ground_info ground = strew_ground_describe(builder->world.ground);
    double low = builder->def->ground_mesh ? (double)ground.heights.min : DBL_MAX;
    double high = builder->def->ground_mesh ? (double)ground.heights.max : -DBL_MAX;
    for (int row = 0; row < RELIEF_SAMPLES; row++) {
        for (int column = 0; column < RELIEF_SAMPLES; column++) {
            const strew_xz at =
                point_of(builder->made->info.region, (column + 0.5) / RELIEF_SAMPLES, (row + 0.5) / RELIEF_SAMPLES);
            strew_surface surface;
            if (strew_ground_sample(builder->world.ground, at.x, at.z, &surface)) {
                low = strew_low(low, (double)surface.height);
                high = strew_high(high, (double)surface.height);
            }
        }
    }
    high = strew_high(high, strew_high(builder->census.extent.max.y, (double)builder->world.water_level));
    return high > low ? high - low : 0.0;
}

static strew_status use_resolution(strew_builder *builder, double resolution) {
    const strew_region region = builder->made->info.region;
    const double width = region.max_x - region.min_x;
    const double depth = region.max_z - region.min_z;
    const double columns = strew_high(1, floor(width * resolution + 0.5));
    const double rows = strew_high(1, floor(depth * resolution + 0.5));
    if (columns * rows > STREW_MAX_DIORAMA_COLUMNS || strew_high(columns, rows) > STREW_MAX_DIORAMA_SIDE) {
        const double most =
            strew_low(sqrt(STREW_MAX_DIORAMA_COLUMNS / (width * depth)), STREW_MAX_DIORAMA_SIDE / longer_side(region));
        return strew_fail(builder->error, STREW_TOO_LARGE,
                          "%g x %g m at %g voxels per metre would be %.0f x %.0f voxels, which is too many; choose a "
                          "smaller region, or a resolution of %g or less",
                          width, depth, resolution, columns, rows, round_resolution(0.999 * most));
    }
    builder->made->info.resolution = resolution;
    builder->columns = (int32_t)columns;
    builder->rows = (int32_t)rows;
    return strew_take_census(builder);
}

strew_status strew_choose_resolution(strew_builder *builder) {
    if (builder->def->resolution > 0.0) {
        return use_resolution(builder, builder->def->resolution);
    }
    const double across = strew_low(FINEST_RESOLUTION, 1.125 * USUAL_SIDE / longer_side(builder->made->info.region));
    STREW_TRY(use_resolution(builder, round_resolution(across)));
    const double height = rough_height(builder);
    return height * builder->made->info.resolution > USUAL_HEIGHT
               ? use_resolution(builder, round_resolution(USUAL_HEIGHT / height))
               : STREW_OK;
}
