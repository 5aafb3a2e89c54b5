#include "render/skin.h"

#include "base/check.h"
#include "base/hash.h"

// The glow of a material whose emission is 1, which is the most that a model file can say.
#define FULL_GLOW 4.0F
#define FAINTEST_EMISSION 0.004F

// What blends is kept where it hides at least this much of what is behind it.
#define BLEND_CUTOFF 0.25F

typedef struct painter {
    const strew_skin *skin;
    strew_spot_visitor *visit;
    void *context;
    bool goes_on;
    const strew_material *material;
    strew_texels colors, emission; // with no pixels for none
    const strew_vertex *corners[3];
    strew_vector normal;
} painter;

// Textures repeat.
static size_t texel_along(double place, uint32_t size) {
    const double texel = (place - floor(place)) * size;
    return texel >= 0.0 && texel < size ? (size_t)texel : 0;
}

static void apply_texture(const painter *with, const strew_texels *image, const double shares[3], float color[4]) {
    if (!image->pixels) {
        return;
    }
    double uv[2] = {0.0, 0.0};
    for (size_t corner = 0; corner < 3; corner++) {
        uv[0] += shares[corner] * (double)with->corners[corner]->uv[0];
        uv[1] += shares[corner] * (double)with->corners[corner]->uv[1];
    }
    const uint8_t *texel =
        image->pixels + 4 * (texel_along(uv[1], image->height) * image->width + texel_along(uv[0], image->width));
    for (size_t channel = 0; channel < 3; channel++) {
        color[channel] *= (float)with->skin->srgb->levels[texel[channel]];
    }
    color[3] *= (float)texel[3] / 255;
}

// Three shades, so that the palette has room for them.
static float grain_at(const strew_skin *skin, strew_int3 voxel) {
    const int32_t size = skin->grain_size;
    const uint64_t place =
        (uint64_t)(voxel.x / size) << 40 | (uint64_t)(voxel.y / size) << 20 | (uint64_t)(voxel.z / size);
    return 1.0F + 0.5F * skin->grain * ((float)(strew_hash(1, place) % 3) - 1.0F);
}

static strew_voxel_material material_of(const painter *with, const strew_sliver *sliver, float color[4]) {
    const strew_material *material = with->material;
    float emission[4] = {material->emissive[0], material->emissive[1], material->emissive[2], 1.0F};
    apply_texture(with, &with->emission, sliver->shares, emission);
    float brightest = 0.0F;
    for (size_t channel = 0; channel < 3; channel++) {
        brightest = emission[channel] > brightest ? emission[channel] : brightest;
    }
    const bool glows = brightest >= FAINTEST_EMISSION;
    const float grain = grain_at(with->skin, sliver->voxel);
    for (size_t channel = 0; channel < 3; channel++) {
        color[channel] += glows ? strew_saturate(brightest) * (emission[channel] / brightest - color[channel])
                                : (grain - 1.0F) * color[channel];
    }
    strew_voxel_material found = strew_matt(with->skin->srgb, (strew_vec3){color[0], color[1], color[2]});
    const float smoothness = strew_saturate(1.0F - material->roughness);
    found.gloss = (uint8_t)(UINT8_MAX * smoothness * smoothness);
    found.glow = glows ? 1000.0F * strew_saturate(FULL_GLOW * brightest / 1000.0F) : 0.0F;
    return found;
}

static void paint(void *context, const strew_sliver *sliver) {
    painter *with = context;
    const strew_material *material = with->material;
    float color[4] = {0};
    for (size_t channel = 0; channel < 4; channel++) {
        for (size_t corner = 0; corner < 3; corner++) {
            color[channel] += (float)sliver->shares[corner] * with->corners[corner]->color[channel];
        }
        color[channel] *= material->color[channel];
    }
    apply_texture(with, &with->colors, sliver->shares, color);
    const bool is_clear = material->alpha_mode != STREW_ALPHA_OPAQUE &&
                          color[3] < (material->alpha_mode == STREW_ALPHA_MASK ? material->alpha_cutoff : BLEND_CUTOFF);
    if (with->goes_on && !is_clear) {
        const strew_spot spot = {sliver->voxel, sliver->height, with->normal, material_of(with, sliver, color)};
        with->goes_on = with->visit(with->context, &spot);
    }
}

static strew_status decode(strew_decoder decoder, strew_texture texture, strew_texels *image, strew_error *error) {
    *image = (strew_texels){0};
    return decoder.decode && texture.bytes ? decoder.decode(decoder.user, texture, image, error) : STREW_OK;
}

strew_status strew_skin_visit(const strew_skin *skin, strew_spot_visitor *visit, void *context, strew_error *error) {
    const strew_mesh *mesh = skin->mesh;
    painter with = {.skin = skin, .visit = visit, .context = context, .goes_on = true};
    const strew_slicer slicer = {skin->box, paint, &with};
    for (size_t index = 0; index < mesh->part_count && with.goes_on; index++) {
        const strew_mesh_part *part = &mesh->parts[index];
        with.material = &part->material;
        STREW_TRY(decode(skin->decoder, part->material.color_texture, &with.colors, error));
        STREW_TRY(decode(skin->decoder, part->material.emissive_texture, &with.emission, error));
        for (size_t first = 0; first + 2 < part->index_count && with.goes_on; first += 3) {
            strew_facet facet;
            for (size_t corner = 0; corner < 3; corner++) {
                with.corners[corner] = &mesh->vertices[mesh->indices[part->first_index + first + corner]];
                const strew_vector position = strew_vector_of(with.corners[corner]->position);
                facet.corners[corner] = strew_vector_add(strew_vector_times(position, skin->scale), skin->offset);
            }
            with.normal = strew_facet_facing(&facet);
            if (strew_vector_normalize(&with.normal)) {
                strew_slice(&slicer, facet);
            }
        }
    }
    return STREW_OK;
}
