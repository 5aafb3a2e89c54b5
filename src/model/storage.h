// The memory behind a mesh that strew made. It is all inline, as libstrew-io makes meshes too and the core exports
// nothing but its public names.
#ifndef STREW_MODEL_STORAGE_H
#define STREW_MODEL_STORAGE_H

#include "base/memory.h"
#include "geometry/bounds.h"

#include <strew/mesh.h>

// A name, a texture or the joints. These are listed apart from the materials, which the mesh's holder may overwrite.
typedef struct strew_mesh_attachment {
    struct strew_mesh_attachment *next;
    uint8_t bytes[];
} strew_mesh_attachment;

// The mesh's three arrays and the attachments all come from `allocator`.
typedef struct strew_mesh_storage {
    strew_mesh mesh;
    strew_allocator allocator;
    strew_mesh_attachment *attachments;
} strew_mesh_storage;

// A mesh whose counts are 0, with room for as many things as the arguments say. Null on failure.
static inline strew_mesh *strew_mesh_allocate(const strew_allocator *allocator, size_t vertices, size_t indices,
                                              size_t parts) {
    strew_mesh_storage *storage = strew_allocate(allocator, 1, sizeof *storage);
    if (!storage) {
        return NULL;
    }
    *storage = (strew_mesh_storage){.allocator = strew_allocator_or_default(allocator)};
    strew_mesh *mesh = &storage->mesh;
    mesh->vertices = strew_allocate(allocator, vertices, sizeof *mesh->vertices);
    mesh->indices = strew_allocate(allocator, indices, sizeof *mesh->indices);
    mesh->parts = strew_allocate(allocator, parts, sizeof *mesh->parts);
    if (!mesh->vertices || !mesh->indices || !mesh->parts) {
        strew_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

// A copy of some bytes that lasts as long as the mesh. Null on failure.
static inline void *strew_mesh_attach(strew_mesh *mesh, const void *bytes, size_t size) {
    strew_mesh_storage *storage = (strew_mesh_storage *)mesh;
    strew_mesh_attachment *attachment = strew_allocate(&storage->allocator, 1, sizeof *attachment + size);
    if (!attachment) {
        return NULL;
    }
    attachment->next = storage->attachments;
    storage->attachments = attachment;
    return memcpy(attachment->bytes, bytes, size);
}

// Copies the joints, but not their names. False on failure.
static inline bool strew_mesh_set_joints(strew_mesh *mesh, const strew_joint *joints, size_t count) {
    _Static_assert(offsetof(strew_mesh_attachment, bytes) % _Alignof(strew_joint) == 0, "joints can be attached");
    mesh->joints = count ? strew_mesh_attach(mesh, joints, count * sizeof *joints) : NULL;
    mesh->joint_count = mesh->joints ? count : 0;
    return mesh->joint_count == count;
}

// Sets the bounds of a mesh that has at least one vertex.
static inline void strew_mesh_measure(strew_mesh *mesh) {
    strew_bounds bounds = strew_bounds_at(mesh->vertices[0].position);
    for (size_t index = 1; index < mesh->vertex_count; index++) {
        bounds = strew_bounds_with(bounds, mesh->vertices[index].position);
    }
    mesh->bounds = bounds;
}

#endif
