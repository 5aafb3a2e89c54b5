// Checks a glTF document's default scene, and cuts the document down to what a static mesh needs.
#ifndef STREW_IO_MESH_GLTF_SCENE_H
#define STREW_IO_MESH_GLTF_SCENE_H

#include <strew/status.h>

#include <jansson.h>

// `triangles` gets how many the scene says that it has, not counting those that Draco compressed.
strew_status strew_gltf_simplify(json_t *document, uint64_t *triangles, strew_error *error);

#endif
