// Flattening assimp's tree of nodes into one mesh.
#ifndef STREW_IO_MESH_SCENE_H
#define STREW_IO_MESH_SCENE_H

#include "io/mesh/import.h"

#include <strew/mesh.h>

strew_status strew_flatten_scene(const strew_mesh_source *source, const struct aiScene *scene, strew_mesh **mesh,
                                 strew_error *error);

#endif
