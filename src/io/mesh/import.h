// Running assimp on a prepared source.
#ifndef STREW_IO_MESH_IMPORT_H
#define STREW_IO_MESH_IMPORT_H

#include "io/mesh/source.h"

#include <assimp/scene.h>

// A scene whose faces have at most three corners, all of them valid indices. Free it with `aiReleaseImport`.
strew_status strew_import_scene(const strew_mesh_source *source, const struct aiScene **scene, strew_error *error);

#endif
