// glTF's materials pass through unchanged. Those of the older formats are read as Blender reads them: a colour such as
// OBJ's Kd is linear already, and a colour texture takes its place.
#include "io/mesh/material.h"

#include "base/check.h"
#include "base/exact.h"
#include "io/file.h"
#include "io/warn.h"
#include "model/storage.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <jansson.h>
#include <math.h>

enum { TEXTURE_SLOTS = 4 };

typedef struct cached_surface {
    strew_mapped_material surface;
    bool ready;
} cached_surface;

struct strew_surfaces {
    const strew_mesh_source *source;
    const struct aiScene *scene;
    strew_mesh *mesh;
    cached_surface *cache;   // for each of the scene's materials
    strew_texture *textures; // in the order that they were first named; empty for one that could not be read
    json_t *texture_places;  // a table from each name to its place among those
    uint64_t texture_bytes;
};

strew_surfaces *strew_surfaces_create(const strew_mesh_source *source, const struct aiScene *scene, strew_mesh *mesh) {
    strew_surfaces *surfaces = malloc(sizeof *surfaces);
    if (!surfaces) {
        return NULL;
    }
    const size_t count = (size_t)scene->mNumMaterials + 1;
    *surfaces = (strew_surfaces){.source = source,
                                 .scene = scene,
                                 .mesh = mesh,
                                 .cache = calloc(count, sizeof(cached_surface)),
                                 .textures = calloc(count * TEXTURE_SLOTS, sizeof(strew_texture)),
                                 .texture_places = json_object()};
    if (!surfaces->cache || !surfaces->textures || !surfaces->texture_places) {
        strew_surfaces_destroy(surfaces);
        return NULL;
    }
    return surfaces;
}

void strew_surfaces_destroy(strew_surfaces *surfaces) {
    if (surfaces) {
        free(surfaces->cache);
        free(surfaces->textures);
        json_decref(surfaces->texture_places);
        free(surfaces);
    }
}

// glTF refers to an embedded texture as "*" and its index, and FBX by the name of the file that it came from.
static const struct aiTexture *find_embedded(const strew_surfaces *surfaces, const char *name) {
    const struct aiScene *scene = surfaces->scene;
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (unsigned index = 0; surfaces->source->format != STREW_MESH_GLTF && index < scene->mNumTextures; index++) {
        if (strcmp(scene->mTextures[index]->mFilename.data, name) == 0) {
            return scene->mTextures[index];
        }
    }
    return NULL;
}

static strew_status attach_texture(strew_surfaces *surfaces, const char *name, const void *bytes, size_t size,
                                   strew_texture *texture, strew_error *error) {
    if (size < 8 || (memcmp(bytes, "\x89PNG\r\n\x1a\n", 8) != 0 && memcmp(bytes, "\xff\xd8\xff", 3) != 0)) {
        return strew_fail(error, STREW_UNSUPPORTED, "%s: it is not a PNG or JPEG file", name);
    }
    *texture = (strew_texture){strew_mesh_attach(surfaces->mesh, bytes, size), size};
    surfaces->texture_bytes += size;
    return texture->bytes ? STREW_OK : strew_out_of_memory(error);
}

static strew_status load_texture(strew_surfaces *surfaces, const char *name, strew_texture *texture,
                                 strew_error *error) {
    const struct aiTexture *embedded = find_embedded(surfaces, name);
    if (embedded) {
        // With no height, the width is the size of an image file.
        return attach_texture(surfaces, name, embedded->pcData, embedded->mHeight ? 0 : embedded->mWidth, texture,
                              error);
    }
    const uint64_t used = surfaces->texture_bytes;
    uint8_t *bytes = NULL;
    size_t size = 0;
    STREW_TRY(strew_read_companion(
        surfaces->source, name, used < STREW_MAX_MODEL_BYTES ? STREW_MAX_MODEL_BYTES - used : 0, &bytes, &size, error));
    const strew_status status = attach_texture(surfaces, name, bytes, size, texture, error);
    free(bytes);
    return status;
}

// Leaves `texture` empty if the material has none of that type, or, with a warning, if it cannot be read.
static strew_status find_texture(strew_surfaces *surfaces, const struct aiMaterial *from, enum aiTextureType type,
                                 strew_texture *texture, strew_error *error) {
    struct aiString name;
    if (aiGetMaterialString(from, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS) {
        return STREW_OK;
    }
    const json_t *known = json_object_get(surfaces->texture_places, name.data);
    const size_t place = known ? (size_t)json_integer_value(known) : json_object_size(surfaces->texture_places);
    if (!known) {
        strew_error cause;
        const strew_status status = load_texture(surfaces, name.data, &surfaces->textures[place], &cause);
        if (status == STREW_OUT_OF_MEMORY ||
            json_object_set_new_nocheck(surfaces->texture_places, name.data, json_integer((json_int_t)place)) != 0) {
            return strew_out_of_memory(error);
        }
        if (status != STREW_OK) {
            strew_make_printable(cause.message);
            strew_warn(surfaces->source->logger, "%s: going on without the texture %s", surfaces->source->path,
                       cause.message);
        }
    }
    *texture = surfaces->textures[place];
    return STREW_OK;
}

// assimp's keys are macros for three arguments: a name, a texture type and an index.
static float number_of(const struct aiMaterial *from, const char *key, unsigned type, unsigned index, float fallback) {
    float value = 0.0F;
    return aiGetMaterialFloatArray(from, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : fallback;
}

static int integer_of(const struct aiMaterial *from, const char *key, unsigned type, unsigned index) {
    int value = 0;
    return aiGetMaterialIntegerArray(from, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : 0;
}

static bool text_is(const struct aiMaterial *from, const char *key, unsigned type, unsigned index, const char *text) {
    struct aiString value;
    return aiGetMaterialString(from, key, type, index, &value) == aiReturn_SUCCESS && strcmp(value.data, text) == 0;
}

static void fill_rgb(float *rgb, struct aiColor4D color) {
    rgb[0] = strew_saturate(color.r);
    rgb[1] = strew_saturate(color.g);
    rgb[2] = strew_saturate(color.b);
}

static void read_gltf_factors(const struct aiMaterial *from, strew_material *material) {
    // KHR_materials_pbrSpecularGlossiness leaves the metallic factor at its default of 1.
    const float glossiness = number_of(from, AI_MATKEY_GLOSSINESS_FACTOR, NAN);
    if (!isnan(glossiness)) {
        material->metallic = 0.0F;
        material->roughness = strew_saturate(1.0F - glossiness);
    }
    material->alpha_cutoff = strew_saturate(number_of(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F));
    material->alpha_mode = text_is(from, AI_MATKEY_GLTF_ALPHAMODE, "MASK")    ? STREW_ALPHA_MASK
                           : text_is(from, AI_MATKEY_GLTF_ALPHAMODE, "BLEND") ? STREW_ALPHA_BLEND
                                                                              : STREW_ALPHA_OPAQUE;
}

static void read_older_factors(const struct aiMaterial *from, strew_material *material) {
    if (material->color_texture.bytes) {
        fill_rgb(material->color, (struct aiColor4D){1.0F, 1.0F, 1.0F, 1.0F});
    }
    // Exporters disagree on which end of the scale is opaque, and none means a model to be invisible.
    const float opacity = strew_saturate(number_of(from, AI_MATKEY_OPACITY, 1.0F));
    material->color[3] = opacity > 0.0F ? opacity : 1.0F;
    // Leaves are cut out by an opacity map, which is nearly always the colour texture's own alpha.
    const bool cut_out = aiGetMaterialTextureCount(from, aiTextureType_OPACITY) > 0;
    material->alpha_mode = material->color[3] < 1.0F ? STREW_ALPHA_BLEND
                           : cut_out                 ? STREW_ALPHA_MASK
                                                     : STREW_ALPHA_OPAQUE;
}

static void read_factors(const struct aiMaterial *from, bool is_gltf, strew_material *material) {
    struct aiColor4D color = {1.0F, 1.0F, 1.0F, 1.0F};
    struct aiColor4D emissive = {0};
    (void)aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    (void)aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &emissive);
    fill_rgb(material->color, color);
    fill_rgb(material->emissive, emissive);
    material->color[3] = strew_saturate(color.a);

    const float shine = sqrtf(strew_saturate(number_of(from, AI_MATKEY_SHININESS, 0.0F) / 1000.0F));
    material->roughness = strew_saturate(number_of(from, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F - shine));
    material->metallic = strew_saturate(number_of(from, AI_MATKEY_METALLIC_FACTOR, 0.0F));
    material->double_sided = integer_of(from, AI_MATKEY_TWOSIDED) != 0;
    material->alpha_cutoff = 0.5F;
    (is_gltf ? read_gltf_factors : read_older_factors)(from, material);
}

// assimp's V runs upward, for every format. For KHR_texture_transform it negates the rotation and moves the offset to
// turn about the texture's centre; this undoes both, and applies the transform as the extension defines it.
static void read_mapping(const struct aiMaterial *from, enum aiTextureType type, bool is_gltf,
                         strew_mapped_material *surface) {
    float values[5] = {0.0F, 0.0F, 1.0F, 1.0F, 0.0F}; // as an aiUVTransform
    unsigned count = STREW_COUNT_OF(values);
    (void)aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM(type, 0), values, &count);
    const double move_u = (double)values[0];
    const double move_v = (double)values[1];
    const double scale_u = (double)values[2];
    const double scale_v = (double)values[3];
    const double sine = is_gltf ? sin(-(double)values[4]) : 0.0;
    const double cosine = is_gltf ? cos((double)values[4]) : 1.0;
    const double offset_u = move_u - 0.5 * scale_u * (1.0 + sine - cosine);
    const double offset_v = 0.5 * scale_v * (sine + cosine - 1.0) + 1.0 - scale_v - move_v;
    const double matrix[2][3] = {{cosine * scale_u, -sine * scale_v, sine * scale_v + offset_u},
                                 {-sine * scale_u, -cosine * scale_v, cosine * scale_v + offset_v}};
    memcpy(surface->uv_matrix, matrix, sizeof matrix);
    surface->uv_set = (unsigned)integer_of(from, AI_MATKEY_UVWSRC(type, 0));
}

static bool same_mapping(const strew_mapped_material *a, const strew_mapped_material *b) {
    bool same = a->uv_set == b->uv_set;
    for (size_t cell = 0; cell < 6; cell++) {
        same = same && a->uv_matrix[cell / 3][cell % 3] == b->uv_matrix[cell / 3][cell % 3];
    }
    return same;
}

// A vertex has one pair of texture coordinates, so the first texture's mapping has to serve them all.
static strew_status read_textures(strew_surfaces *surfaces, const struct aiMaterial *from, bool is_gltf,
                                  strew_mapped_material *surface, strew_error *error) {
    strew_material *material = &surface->material;
    const struct {
        enum aiTextureType type;
        strew_texture *texture;
    } slots[TEXTURE_SLOTS] = {
        {aiTextureType_DIFFUSE, &material->color_texture},
        {aiTextureType_NORMALS, &material->normal_texture},
        {aiTextureType_EMISSIVE, &material->emissive_texture},
        {is_gltf ? aiTextureType_METALNESS : aiTextureType_NONE, &material->metallic_roughness_texture}};
    read_mapping(from, aiTextureType_DIFFUSE, is_gltf, surface);
    bool mapped = false;
    for (size_t slot = 0; slot < TEXTURE_SLOTS; slot++) {
        STREW_TRY(find_texture(surfaces, from, slots[slot].type, slots[slot].texture, error));
        if (!slots[slot].texture->bytes) {
            continue;
        }
        strew_mapped_material own = *surface;
        read_mapping(from, slots[slot].type, is_gltf, &own);
        if (mapped && !same_mapping(surface, &own)) {
            strew_warn(surfaces->source->logger,
                       "%s: going on without a texture whose coordinates differ from the others' in its material",
                       surfaces->source->path);
            *slots[slot].texture = (strew_texture){0};
        } else {
            *surface = own;
            mapped = true;
        }
    }
    return STREW_OK;
}

strew_status strew_surface_of(strew_surfaces *surfaces, const struct aiMesh *piece, strew_mapped_material *surface,
                              strew_error *error) {
    if (piece->mMaterialIndex >= surfaces->scene->mNumMaterials) {
        return strew_damaged(error, "a mesh refers to a material that does not exist");
    }
    const struct aiMaterial *from = surfaces->scene->mMaterials[piece->mMaterialIndex];
    const bool is_gltf = surfaces->source->format == STREW_MESH_GLTF;
    cached_surface *cached = &surfaces->cache[piece->mMaterialIndex];
    if (!cached->ready) {
        STREW_TRY(read_textures(surfaces, from, is_gltf, &cached->surface, error));
        read_factors(from, is_gltf, &cached->surface.material);
        cached->ready = true;
    }
    *surface = cached->surface;
    // The grey that assimp makes up for a mesh with no material must not darken the colours of its vertices.
    if (!is_gltf && piece->mColors[0] && text_is(from, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME)) {
        fill_rgb(surface->material.color, (struct aiColor4D){1.0F, 1.0F, 1.0F, 1.0F});
    }
    return STREW_OK;
}
