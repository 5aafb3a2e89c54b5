#include "render/ground_colors.h"

#include "base/check.h"
#include "field/cover_wide.h"
#include "world/world.h"

enum { FIRST_SHADE = STREW_STRATA + STREW_STRATA_COUNT, MOST_SHADES = 12 };

// What covers ground that has no colours of its own.
enum { GRASS, DRY_GRASS, ROCK, SAND, PLAIN_COVERS };

static const strew_vec3 plain_colors[PLAIN_COVERS] = {
    {0.12F, 0.235F, 0.05F}, {0.165F, 0.255F, 0.055F}, {0.25F, 0.23F, 0.2F}, {0.52F, 0.42F, 0.24F}};

static const strew_vec3 soil_colors[FIRST_SHADE - 1] = {{0.055F, 0.032F, 0.02F}, {0.11F, 0.063F, 0.035F},
                                                        {0.125F, 0.08F, 0.048F}, {0.105F, 0.072F, 0.048F},
                                                        {0.135F, 0.093F, 0.06F}, {0.1F, 0.078F, 0.06F}};

bool strew_has_cover_colors(const strew_builder *builder) {
    return builder->def->cover_colors && builder->def->world->cover_layer_count > 0;
}

static size_t cover_count(const strew_builder *builder) {
    return strew_has_cover_colors(builder) ? builder->def->world->cover_layer_count : PLAIN_COVERS;
}

static size_t shade_count(const strew_builder *builder) {
    const size_t room = (STREW_VOXEL_VALUES - FIRST_SHADE) / (cover_count(builder) + builder->def->stain_count);
    return room < MOST_SHADES ? room : MOST_SHADES;
}

strew_status strew_paint_ground(const strew_builder *builder) {
    const strew_diorama_def *def = builder->def;
    const strew_vec3 *covers = strew_has_cover_colors(builder) ? def->cover_colors : plain_colors;
    const size_t shades = shade_count(builder);
    strew_voxel_material materials[STREW_VOXEL_VALUES] = {0};
    size_t count = 1;
    for (; count < FIRST_SHADE; count++) {
        materials[count] = strew_matt(&builder->srgb, soil_colors[count - 1]);
    }
    for (size_t cover = 0; cover < cover_count(builder) + def->stain_count; cover++) {
        const strew_vec3 color =
            cover < cover_count(builder) ? covers[cover] : def->stains[cover - cover_count(builder)].color;
        for (size_t shade = 0; shade < shades; shade++) {
            // The lighter shades are warmer too.
            const float light = def->grain * (2.0F * (float)shade / (float)(shades - 1) - 1.0F);
            materials[count++] =
                strew_matt(&builder->srgb, (strew_vec3){color.x * (1.0F + light), color.y * (1.0F + 0.8F * light),
                                                        color.z * (1.0F + 0.5F * light)});
        }
    }
    return strew_voxel_scene_paint(builder->made->scene, 0, materials, count, builder->error);
}

// A column of the ground.
typedef struct place {
    const strew_builder *builder;
    strew_xz centre;
    wide_point point;
    uint64_t key;
} place;

static place place_of(const strew_builder *builder, int32_t column, int32_t row) {
    const strew_xz centre = strew_column_centre(builder, column, row);
    return (place){builder, centre, wide_point_at(strew_nearest_point(centre.x, centre.z)),
                   strew_hash((uint64_t)column << 32, (uint64_t)row + 1)};
}

static float draw_at(const place *at, uint64_t purpose) {
    return (float)strew_hash_unit(strew_hash(at->key, purpose));
}

// Its size is in voxels, so that it shows at any resolution.
static float noise_at(const place *at, double size) {
    const double metres = strew_low(strew_high(size / at->builder->made->info.resolution, 1.0), STREW_MAX_LENGTH);
    const strew_octave octave = {strew_noise_key(at->builder->world.seed, (uint64_t)size),
                                 strew_steps_per_tick_of(metres)};
    return wide_noise(octave, 2, at->point);
}

static uint8_t shade_of(const place *at, size_t cover) {
    const size_t shades = shade_count(at->builder);
    const float light = 0.6F * noise_at(at, 24) + 0.399F * draw_at(at, 0);
    return (uint8_t)(FIRST_SHADE + cover * shades + (size_t)(light * (float)shades));
}

// Covers mix by voxel where their weights are near each other's.
static size_t heaviest_cover(const place *at, float height, float normal_y) {
    const strew_world *world = at->builder->def->world;
    size_t heaviest = 0;
    float most = 0.0F;
    for (uint32_t layer = 0; layer < world->cover_layer_count; layer++) {
        const strew_cover_plan plan = strew_world_cover(world, layer);
        const float weight =
            wide_cover(&plan, world->info.seed, at->point, height, normal_y) * (0.5F + draw_at(at, layer + 2));
        heaviest = weight > most ? layer : heaviest;
        most = weight > most ? weight : most;
    }
    return heaviest;
}

static size_t plain_cover(const place *at, float height, float normal_y) {
    const float patches = noise_at(at, 90) + 0.2F * (draw_at(at, 2) - 0.5F);
    if (height < at->builder->world.water_level + 0.8F * patches) {
        return SAND;
    }
    return normal_y < 0.7F + 0.15F * patches ? ROCK : patches > 0.55F ? DRY_GRASS : GRASS;
}

// A stain's edge is ragged by about a voxel.
static uint8_t stain_at(const place *at) {
    const strew_diorama_def *def = at->builder->def;
    const double ragged =
        2.0 * (double)(def->grain * (2.0F * draw_at(at, 1) - 1.0F)) / at->builder->made->info.resolution;
    for (size_t index = def->stain_count; index-- > 0;) {
        const strew_stain *stain = &def->stains[index];
        const strew_region box = strew_shape_describe(stain->shape).region;
        const double reach = (double)stain->width / 2 + ragged;
        const strew_xz centre = at->centre;
        if (centre.x >= box.min_x - reach && centre.x <= box.max_x + reach && centre.z >= box.min_z - reach &&
            centre.z <= box.max_z + reach && strew_shape_distance(stain->shape, centre.x, centre.z) <= reach) {
            return shade_of(at, cover_count(at->builder) + index);
        }
    }
    return 0;
}

uint8_t strew_ground_value(const strew_builder *builder, int32_t column, int32_t row, float height, float normal_y) {
    const place at = place_of(builder, column, row);
    const uint8_t stain = stain_at(&at);
    return stain
               ? stain
               : shade_of(&at, (strew_has_cover_colors(builder) ? heaviest_cover : plain_cover)(&at, height, normal_y));
}
