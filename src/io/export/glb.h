// What the parts of the GLB writer share.
//
// A GLB states its sizes, and describes its data, before the data. So the content is produced twice: first into a sink
// that only counts, which leaves the plan below, and then for real. Instances are never all in memory.
#ifndef STREW_IO_EXPORT_GLB_H
#define STREW_IO_EXPORT_GLB_H

#include "io/export/decimal.h"
#include "io/export/sink.h"

#include <jansson.h>

typedef enum strew_glb_type {
    STREW_GLB_POSITION, // a vertex's
    STREW_GLB_NORMAL,
    STREW_GLB_UV,
    STREW_GLB_COLOR,
    STREW_GLB_INDEX,
    STREW_GLB_TRANSLATION, // an instance's
    STREW_GLB_ROTATION,
    STREW_GLB_SCALE,
    STREW_GLB_ID,
    STREW_GLB_RANK,
    STREW_GLB_TINT
} strew_glb_type;

// An array in the binary chunk. It becomes a buffer view and an accessor, which both have its index.
typedef struct strew_glb_array {
    strew_glb_type type;
    uint64_t offset;
    size_t count;
    strew_bounds bounds; // of positions and translations
} strew_glb_array;

// A node that holds one model's instances in one tile, or one piece of the ground.
typedef struct strew_glb_batch {
    size_t group; // its layer's place in the job; the ground and then the water come after the layers
    uint32_t model;
    size_t mesh;
    strew_xz origin;
    size_t count; // of instances; 0 for ground and water
    bool mirrored, tinted;
    size_t first; // of its arrays or, with plain nodes, of its children
} strew_glb_batch;

typedef struct strew_glb_image {
    strew_texture texture;
    uint64_t offset;
} strew_glb_image;

typedef struct strew_glb {
    strew_job *job;
    bool planning;
    strew_sink *json, *binary;

    strew_glb_array *arrays;
    size_t array_count, array_capacity;
    strew_glb_batch *batches;
    size_t batch_count, batch_capacity;
    strew_glb_image *images;
    size_t image_count, image_capacity;
    size_t plain_node_count;

    uint32_t *mesh_models; // the placed models, which are the first meshes
    size_t *model_meshes;  // the other way round, and 1 more; 0 for a model that was not placed
    size_t placed_model_count;

    json_t *meshes, *materials;
    json_t *material_indices; // by each material's text
} strew_glb;

// glb.c

// Writes `count` elements that lie `stride` bytes apart. While planning, returns the array's index.
size_t strew_glb_write_array(strew_glb *glb, strew_glb_type type, const void *elements, size_t stride, size_t count);

// These two are for planning. The second returns the index of the image, which is kept once however often it comes.
void strew_glb_add_batch(strew_glb *glb, strew_glb_batch batch);
size_t strew_glb_add_image(strew_glb *glb, strew_texture texture);

// Whether the job goes on, and the file still fits the format.
bool strew_glb_goes_on(strew_glb *glb);

// glb_instances.c: as arrays, or as plain nodes that open the JSON's list of nodes.
void strew_glb_write_instances(strew_glb *glb);

// glb_mesh.c: while planning, returns the mesh's index. `source` may be null.
size_t strew_glb_write_mesh(strew_glb *glb, const strew_mesh *mesh, const char *name, const char *source);

// glb_json.c

size_t strew_glb_element_size(strew_glb_type type);

// A JSON string, with any bytes that are not UTF-8 replaced. Null for null.
json_t *strew_glb_string(const char *text);

// Up to four floats, as the items of a JSON array.
typedef struct strew_glb_numbers {
    char text[4 * STREW_NUMBER_ROOM];
} strew_glb_numbers;

strew_glb_numbers strew_glb_floats(const void *floats, size_t count);

// The JSON that goes before the plain nodes, and all that goes after them.
void strew_glb_open_json(strew_glb *glb);
void strew_glb_finish_json(strew_glb *glb, uint64_t binary_size);

#endif
