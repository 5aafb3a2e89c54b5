// Freeing a mesh, whichever library made it.
#include "model/storage.h"

void strew_mesh_destroy(strew_mesh *mesh) {
    if (!mesh) {
        return;
    }
    strew_mesh_storage *storage = (strew_mesh_storage *)mesh;
    while (storage->attachments) {
        strew_mesh_attachment *attachment = storage->attachments;
        storage->attachments = attachment->next;
        strew_release(&storage->allocator, attachment);
    }
    strew_release(&storage->allocator, mesh->vertices);
    strew_release(&storage->allocator, mesh->indices);
    strew_release(&storage->allocator, mesh->parts);
    strew_release(&storage->allocator, storage);
}
