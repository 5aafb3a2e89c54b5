// The section for the ground.
#include "pack/sections.h"

#include "base/memory.h"
#include "ground/mesh_ground.h"

#include <strew/mesh_ground.h>

static strew_status code_flat(strew_codec *codec, const strew_ground *ground, strew_ground **made) {
    float height = ground ? ground->relief.level : 0.0F;
    strew_code_float(codec, &height);
    return strew_codec_makes(codec) ? strew_flat_ground_create(height, codec->allocator, made, codec->error)
                                    : codec->status;
}

// ---- Heightfields

// The heights with the apron around them, as a definition has them.
static const float *surround(strew_codec *codec, const strew_posts *posts, const float *apron) {
    float *heights = strew_codec_room(codec, (size_t)posts->rows + 2, strew_posts_stride(posts) * sizeof(float));
    for (uint32_t row = 0; heights && row < posts->rows; row++) {
        memcpy(heights + strew_posts_index(posts, 0, row), posts->heights + (size_t)row * posts->columns,
               posts->columns * sizeof(float));
    }
    for (size_t place = 0; heights && place < strew_apron_count(posts); place++) {
        heights[strew_apron_index(posts, place)] = apron[place];
    }
    return heights;
}

// Holes are written as heights that are not numbers.
static void code_posts(strew_codec *codec, strew_posts *posts, const strew_ground *ground) {
    strew_code_u32(codec, &posts->columns);
    strew_code_u32(codec, &posts->rows);
    strew_code_double(codec, &posts->step_x);
    strew_code_double(codec, &posts->step_z);
    STREW_CODE_ENUM(codec, posts->diagonal);
    strew_code_bool(codec, &posts->apron);
    if (strew_codec_makes(codec)) {
        codec->status = strew_lattice_check(posts->columns, posts->rows, 2, posts->step_x, posts->step_z, codec->error);
    }
    posts->heights = strew_code_samples(codec, ground ? ground->relief.prepared + STREW_POST_HEIGHT : NULL,
                                        (uint64_t)posts->columns * posts->rows, STREW_POST_FLOATS);
    if (posts->apron) {
        const float *apron = strew_code_samples(codec, ground ? ground->apron : NULL, strew_apron_count(posts), 1);
        posts->heights = strew_codec_makes(codec) ? surround(codec, posts, apron) : NULL;
    }
}

static strew_heightfield_def heightfield_def_of(const strew_ground *ground) {
    const strew_ground_info *info = &ground->info;
    return (strew_heightfield_def){.posts = {.columns = info->columns,
                                             .rows = info->rows,
                                             .step_x = info->step_x,
                                             .step_z = info->step_z,
                                             .diagonal = info->diagonal,
                                             .apron = ground->apron != NULL},
                                   .origin = {info->region.min_x, info->region.min_z}};
}

static void code_heightfield_def(strew_codec *codec, strew_heightfield_def *def, const strew_ground *ground) {
    strew_code_double(codec, &def->origin.x);
    strew_code_double(codec, &def->origin.z);
    code_posts(codec, &def->posts, ground);
}

static strew_status code_heightfield(strew_codec *codec, const strew_ground *ground, strew_ground **made) {
    strew_heightfield_def def =
        ground ? heightfield_def_of(ground) : (strew_heightfield_def){.allocator = *codec->allocator};
    code_heightfield_def(codec, &def, ground);
    return strew_codec_makes(codec) ? strew_heightfield_create(&def, made, codec->error) : codec->status;
}

// ---- Meshes

static bool starts_run(const uint8_t *blocks, size_t triangle) {
    return !blocks[triangle] && (triangle == 0 || blocks[triangle - 1]);
}

// Gives the mesh a part for each run of triangles that take instances, after an empty one in case there are none.
static void add_runs(strew_codec *codec, const uint8_t *blocks, const char *name, strew_mesh *mesh) {
    size_t run_count = 1;
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        run_count += starts_run(blocks, triangle);
    }
    mesh->parts = strew_codec_room(codec, run_count, sizeof *mesh->parts);
    if (!mesh->parts) {
        return;
    }
    mesh->parts[mesh->part_count++].name = name;
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        if (starts_run(blocks, triangle)) {
            mesh->parts[mesh->part_count++] = (strew_mesh_part){.name = name, .first_index = 3 * triangle};
        }
        mesh->parts[mesh->part_count - 1].index_count += blocks[triangle] ? 0 : 3;
    }
}

// In place of the parts' names, a byte for each triangle says whether it only blocks.
static void code_mesh_ground_def(strew_codec *codec, strew_mesh_ground_def *def, const strew_triangles *triangles,
                                 strew_mesh *mesh) {
    static const char *const taking[] = {"ground"};
    _Static_assert(sizeof *triangles->blocks == 1, "a flag is a byte");
    strew_code_double(codec, &def->origin.x);
    strew_code_double(codec, &def->origin.z);
    strew_code_float(codec, &def->ceiling);
    const strew_bare_mesh bare = {triangles->positions, triangles->position_count, triangles->indices,
                                  3 * triangles->count};
    strew_code_bare_mesh(codec, &bare, mesh);
    def->mesh = mesh;
    const uint8_t *blocks = (const uint8_t *)triangles->blocks;
    size_t count = triangles->count;
    strew_code_bytes(codec, &blocks, &count);
    if (blocks && count != mesh->index_count / 3) {
        strew_codec_fail(codec, STREW_BAD_FILE, "it does not say of each triangle whether it takes instances");
    }
    if (blocks && strew_codec_makes(codec)) {
        add_runs(codec, blocks, taking[0], mesh);
        def->parts = taking;
        def->part_count = 1;
    }
}

static strew_status code_mesh_ground(strew_codec *codec, const strew_ground *ground, strew_ground **made) {
    const strew_triangles triangles = ground ? *strew_ground_triangles(ground) : (strew_triangles){0};
    strew_mesh_ground_def def = {.origin = {strew_metres(triangles.origin.x), strew_metres(triangles.origin.z)},
                                 .ceiling = triangles.ceiling,
                                 .allocator = *codec->allocator};
    strew_mesh mesh;
    code_mesh_ground_def(codec, &def, &triangles, &mesh);
    return strew_codec_makes(codec) ? strew_mesh_ground_create(&def, made, codec->error) : codec->status;
}

void strew_code_ground(strew_codec *codec) {
    strew_pack *pack = strew_pack_of(codec);
    const strew_ground *ground = pack->ground;
    strew_ground *made = NULL;
    switch (strew_code_constant(codec, ground ? ground->info.kind : 0)) {
    case STREW_GROUND_FLAT:
        codec->status = code_flat(codec, ground, &made);
        break;
    case STREW_GROUND_HEIGHTFIELD:
        codec->status = code_heightfield(codec, ground, &made);
        break;
    case STREW_GROUND_MESH:
        codec->status = code_mesh_ground(codec, ground, &made);
        break;
    default:
        strew_codec_fail(codec, STREW_INVALID, ground ? "its ground is a callback" : "the ground is of no known kind");
    }
    pack->ground = ground ? ground : made;
}
