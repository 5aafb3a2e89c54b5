// Turning assimp's materials into glTF's.
#ifndef STREW_IO_MESH_MATERIAL_H
#define STREW_IO_MESH_MATERIAL_H

#include "io/mesh/import.h"

#include <strew/mesh.h>

// A material, and how the vertices that use it get their texture coordinates.
typedef struct strew_mapped_material {
    strew_material material;
    unsigned uv_set;
    double uv_matrix[2][3]; // from assimp's (u, v, 1) to glTF's u and v
} strew_mapped_material;

// Converts each material when it is first asked for, and reads each texture once.
typedef struct strew_surfaces strew_surfaces;

// Textures are attached to `mesh`. Null on failure.
strew_surfaces *strew_surfaces_create(const strew_mesh_source *source, const struct aiScene *scene, strew_mesh *mesh);
void strew_surfaces_destroy(strew_surfaces *surfaces);

strew_status strew_surface_of(strew_surfaces *surfaces, const struct aiMesh *piece, strew_mapped_material *surface,
                              strew_error *error);

#endif
