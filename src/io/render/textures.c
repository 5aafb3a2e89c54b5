// Dioramas with the textures of their meshes, each of which is decoded once.
#include <strew/io/render.h>

#include "base/check.h"

#include <assert.h>
#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

typedef struct strew_decoded {
    struct strew_decoded *next;
    strew_texture texture;
    strew_texels texels;
} strew_decoded;

static strew_status undecodable(strew_error *error) {
    return strew_fail(error, STREW_BAD_FILE, "a texture cannot be decoded: %s", stbi_failure_reason());
}

static strew_status decode_anew(strew_texture texture, strew_texels *texels, strew_error *error) {
    int width = 0, height = 0, channels = 0;
    STREW_TRY(strew_check_count("bytes in a texture", texture.size, INT_MAX, error));
    if (!stbi_info_from_memory(texture.bytes, (int)texture.size, &width, &height, &channels)) {
        return undecodable(error);
    }
    STREW_TRY(strew_check_count("pixels along a texture", (uint64_t)(width > height ? width : height),
                                STREW_MAX_TEXTURE_SIDE, error));
    texels->pixels = stbi_load_from_memory(texture.bytes, (int)texture.size, &width, &height, &channels, 4);
    texels->width = (uint32_t)width;
    texels->height = (uint32_t)height;
    return texels->pixels ? STREW_OK : undecodable(error);
}

// The models of a set often have a copy each of one texture.
static strew_status decode(void *user, strew_texture texture, strew_texels *texels, strew_error *error) {
    strew_decoded **newest = user;
    for (const strew_decoded *known = *newest; known; known = known->next) {
        if (known->texture.size == texture.size &&
            (known->texture.bytes == texture.bytes || memcmp(known->texture.bytes, texture.bytes, texture.size) == 0)) {
            *texels = known->texels;
            return STREW_OK;
        }
    }
    strew_decoded *decoded = malloc(sizeof *decoded);
    const strew_status status = decoded ? decode_anew(texture, texels, error) : strew_out_of_memory(error);
    if (status != STREW_OK) {
        free(decoded);
        return status;
    }
    *decoded = (strew_decoded){*newest, texture, *texels};
    *newest = decoded;
    return STREW_OK;
}

strew_status strew_diorama_create_textured(const strew_diorama_def *def, strew_diorama **diorama, strew_error *error) {
    assert(def);
    strew_decoded *newest = NULL;
    strew_diorama_def textured = *def;
    textured.decoder = (strew_decoder){decode, (void *)&newest};
    const strew_status status = strew_diorama_create(&textured, diorama, error);
    while (newest) {
        strew_decoded *decoded = newest;
        newest = decoded->next;
        stbi_image_free((void *)decoded->texels.pixels);
        free(decoded);
    }
    return status;
}
