// Meshes, as a prim for each part: in USD, sidedness and colours belong to a whole prim.
#include "geometry/bounds.h"
#include "io/export/looks.h"
#include "io/export/usd.h"

#include <stdlib.h>

// The vertices that one part uses, numbered anew.
typedef struct subset {
    const strew_vertex *all;
    uint32_t *numbers; // for each of the mesh's vertices, 1 more than its new number; 0 if the part does not use it
    uint32_t *members; // the other way round
    uint32_t count;
} subset;

static const strew_vertex *member(const subset *used, size_t number) {
    return &used->all[used->members[number]];
}

static void write_faces(const strew_usd *usd, const uint32_t *indices, size_t index_count, subset *used) {
    strew_usd_start_array(usd, "int[] faceVertexCounts");
    for (size_t face = 0; face < index_count / 3; face++) {
        strew_usd_integer(usd, face, 3);
    }
    strew_usd_end_array(usd, false);
    strew_usd_start_array(usd, "int[] faceVertexIndices");
    for (size_t i = 0; i < index_count; i++) {
        if (used->numbers[indices[i]] == 0) {
            used->members[used->count++] = indices[i];
            used->numbers[indices[i]] = used->count;
        }
        strew_usd_integer(usd, i, used->numbers[indices[i]] - 1);
    }
    strew_usd_end_array(usd, false);
}

static void write_points(const strew_usd *usd, const subset *used) {
    strew_bounds bounds = strew_bounds_at(member(used, 0)->position);
    strew_usd_start_array(usd, "point3f[] points");
    for (size_t i = 0; i < used->count; i++) {
        const strew_vec3 point = member(used, i)->position;
        bounds = strew_bounds_with(bounds, point);
        strew_usd_vector(usd, i, point);
    }
    strew_usd_end_array(usd, false);
    strew_usd_extent(usd, bounds);
    strew_usd_start_array(usd, "normal3f[] normals");
    for (size_t i = 0; i < used->count; i++) {
        strew_usd_vector(usd, i, member(used, i)->normal);
    }
    strew_usd_end_array(usd, true);
}

// USD counts from a texture's bottom.
static void write_texture_coordinates(const strew_usd *usd, const subset *used) {
    strew_usd_start_array(usd, "texCoord2f[] primvars:st");
    for (size_t i = 0; i < used->count; i++) {
        const float *uv = member(used, i)->uv;
        strew_usd_floats(usd, i, (const float[]){uv[0], 1 - uv[1]}, 2);
    }
    strew_usd_end_array(usd, true);
}

// Some channels of the material's colour times each vertex's. A part that is not painted needs them only once.
static void write_channels(const strew_usd *usd, const subset *used, bool is_painted, const float factor[4],
                           size_t first, size_t width) {
    for (size_t i = 0; i < (is_painted ? used->count : 1); i++) {
        const float *own = member(used, i)->color;
        const float color[] = {own[0] * factor[0], own[1] * factor[1], own[2] * factor[2], own[3] * factor[3]};
        strew_usd_floats(usd, i, color + first, width);
    }
    strew_usd_end_array(usd, is_painted);
}

static void write_part(const strew_usd *usd, const strew_mesh *mesh, const strew_mesh_part *part, subset *used) {
    const strew_material *material = &part->material;
    const bool is_painted = strew_part_has_vertex_colors(mesh, part);
    STREW_USD_LINE(usd, "uniform token subdivisionScheme = \"none\"");
    STREW_USD_LINE(usd, "uniform bool doubleSided = %d", material->double_sided);
    write_faces(usd, mesh->indices + part->first_index, part->index_count, used);
    write_points(usd, used);
    if (strew_material_has_textures(material)) {
        write_texture_coordinates(usd, used);
    }
    strew_usd_start_array(usd, "color3f[] primvars:displayColor");
    write_channels(usd, used, is_painted, material->color, 0, 3);
    if (material->alpha_mode != STREW_ALPHA_OPAQUE) {
        strew_usd_start_array(usd, "float[] primvars:displayOpacity");
        write_channels(usd, used, is_painted, material->color, 3, 1);
    }
    while (used->count > 0) {
        used->numbers[used->members[--used->count]] = 0;
    }
}

void strew_usd_write_meshes(strew_usd *usd, const char *scope, const strew_mesh *mesh) {
    uint32_t *room = strew_job_needs(usd->sink->job, calloc(mesh->vertex_count, 2 * sizeof *room));
    for (size_t i = 0; room && i < mesh->part_count; i++) {
        if (mesh->parts[i].index_count == 0) {
            continue;
        }
        subset used = {.all = mesh->vertices, .numbers = room, .members = room + mesh->vertex_count};
        const strew_usd_name name = strew_usd_part_name(mesh, i);
        STREW_USD_LINE(usd, "def Mesh \"%s\" (prepend apiSchemas = [\"MaterialBindingAPI\"])", name.text);
        strew_usd_open(usd);
        STREW_USD_LINE(usd, "rel material:binding = <%s/Materials/%s>", scope, name.text);
        write_part(usd, mesh, &mesh->parts[i], &used);
        strew_usd_close(usd);
    }
    free(room);
}
