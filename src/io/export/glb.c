// GLB: the container, and the order in which its content is planned and then written.
#include "io/export/glb.h"

#include "base/memory.h"
#include "geometry/bounds.h"
#include "io/export/formats.h"
#include "io/export/ground_pieces.h"

#define HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

// The file's size has 32 bits. This leaves room for the headers and the JSON's padding.
#define CONTENT_LIMIT (UINT32_MAX - HEADER_SIZE - 2 * CHUNK_HEADER_SIZE - 3)

static size_t padding_after(uint64_t size) {
    return (size_t)((4 - size % 4) % 4);
}

static strew_bounds bounds_of(const char *points, size_t stride, size_t count) {
    strew_vec3 point;
    memcpy(&point, points, sizeof point);
    strew_bounds bounds = strew_bounds_at(point);
    for (size_t i = 1; i < count; i++) {
        memcpy(&point, points + i * stride, sizeof point);
        bounds = strew_bounds_with(bounds, point);
    }
    return bounds;
}

// One of the plan's lists, with room for one more. Null if that fails the job.
static void *grow(strew_glb *glb, void *list, size_t count, size_t *capacity, size_t size) {
    return strew_job_needs(glb->job, strew_grow(NULL, list, count, capacity, count + 1, size));
}

static size_t plan_array(strew_glb *glb, strew_glb_array array) {
    strew_glb_array *arrays = grow(glb, glb->arrays, glb->array_count, &glb->array_capacity, sizeof array);
    if (!arrays) {
        return 0;
    }
    glb->arrays = arrays;
    arrays[glb->array_count] = array;
    return glb->array_count++;
}

size_t strew_glb_write_array(strew_glb *glb, strew_glb_type type, const void *elements, size_t stride, size_t count) {
    strew_glb_array array = {.type = type, .offset = glb->binary->size, .count = count};
    const size_t size = strew_glb_element_size(type);
    if (stride == size || glb->planning) {
        strew_sink_write(glb->binary, elements, count * size);
    } else {
        for (size_t i = 0; i < count; i++) {
            strew_sink_write(glb->binary, (const char *)elements + i * stride, size);
        }
    }
    if (!glb->planning) {
        return 0;
    }
    if (type == STREW_GLB_POSITION || type == STREW_GLB_TRANSLATION) {
        array.bounds = bounds_of(elements, stride, count);
    }
    return plan_array(glb, array);
}

void strew_glb_add_batch(strew_glb *glb, strew_glb_batch batch) {
    strew_glb_batch *batches = grow(glb, glb->batches, glb->batch_count, &glb->batch_capacity, sizeof batch);
    if (batches) {
        glb->batches = batches;
        batches[glb->batch_count++] = batch;
    }
}

size_t strew_glb_add_image(strew_glb *glb, strew_texture texture) {
    for (size_t i = 0; i < glb->image_count; i++) {
        const strew_texture known = glb->images[i].texture;
        if (known.size == texture.size && memcmp(known.bytes, texture.bytes, texture.size) == 0) {
            return i;
        }
    }
    strew_glb_image *images = grow(glb, glb->images, glb->image_count, &glb->image_capacity, sizeof *images);
    if (!images) {
        return 0;
    }
    glb->images = images;
    images[glb->image_count] = (strew_glb_image){.texture = texture};
    return glb->image_count++;
}

bool strew_glb_goes_on(strew_glb *glb) {
    if (glb->planning && !strew_job_failed(glb->job) && glb->json->size + glb->binary->size > CONTENT_LIMIT) {
        (void)strew_fail(&glb->job->error, STREW_TOO_LARGE,
                         "%s: it would be past the 4 GB that a GLB can hold; write a smaller region or fewer layers, "
                         "thin them, or write CSV",
                         glb->json->name);
    }
    return strew_job_goes_on(glb->job);
}

static bool write_ground_piece(void *context, const strew_ground_piece *piece) {
    strew_glb *glb = context;
    strew_glb_batch batch = {.group = glb->job->layer_count + piece->is_water, .origin = piece->origin};
    batch.mesh = strew_glb_write_mesh(glb, piece->mesh, strew_job_group_name(glb->job, batch.group), NULL);
    if (glb->planning) {
        strew_glb_add_batch(glb, batch);
    }
    return strew_glb_goes_on(glb);
}

// The part of the binary chunk that follows the instances.
static void write_geometry(strew_glb *glb) {
    for (size_t i = 0; i < glb->placed_model_count && strew_glb_goes_on(glb); i++) {
        const strew_model *model = strew_world_model(glb->job->def->world, glb->mesh_models[i]);
        if (model->mesh && model->mesh->index_count > 0) {
            (void)strew_glb_write_mesh(glb, model->mesh, model->name, model->source);
        } else {
            (void)strew_fail(&glb->job->error, STREW_INVALID, "%s: the model \"%s\" has no mesh to put in it",
                             glb->json->name, model->name);
        }
    }
    if (glb->job->def->ground) {
        strew_visit_ground(glb->job, write_ground_piece, glb);
    }
    for (size_t i = 0; i < glb->image_count; i++) {
        strew_glb_image *image = &glb->images[i];
        image->offset = glb->binary->size;
        strew_sink_write(glb->binary, image->texture.bytes, image->texture.size);
        strew_sink_write(glb->binary, "\0\0\0", padding_after(image->texture.size));
    }
}

static void write_chunk_header(strew_sink *sink, uint64_t size, const char type[4]) {
    strew_sink_write(sink, &(uint32_t){(uint32_t)size}, 4);
    strew_sink_write(sink, type, 4);
}

static void write_planned(strew_glb *glb, strew_sink *sink, uint64_t json_size, uint64_t binary_size) {
    const uint64_t json_chunk = json_size + padding_after(json_size);
    const uint64_t binary_part = binary_size > 0 ? CHUNK_HEADER_SIZE + binary_size : 0;
    const uint32_t version_and_size[] = {2, (uint32_t)(HEADER_SIZE + CHUNK_HEADER_SIZE + json_chunk + binary_part)};
    const bool plain = glb->job->def->plain_nodes;
    glb->planning = false;
    glb->json = glb->binary = sink;

    strew_sink_write(sink, "glTF", 4);
    strew_sink_write(sink, version_and_size, sizeof version_and_size);
    write_chunk_header(sink, json_chunk, "JSON");
    strew_glb_open_json(glb);
    if (plain) {
        strew_glb_write_instances(glb);
    }
    strew_glb_finish_json(glb, binary_size);
    strew_sink_write(sink, "   ", padding_after(json_size));

    if (binary_size > 0) {
        write_chunk_header(sink, binary_size, "BIN");
        if (!plain) {
            strew_glb_write_instances(glb);
        }
        write_geometry(glb);
    }
}

void strew_write_glb(strew_job *job, strew_sink *sink) {
    strew_sink json = strew_sink_counter(sink), binary = strew_sink_counter(sink);
    strew_glb glb = {.job = job, .planning = true, .json = &json, .binary = &binary};
    glb.mesh_models = strew_job_needs(job, calloc(job->world.model_count + 1, sizeof *glb.mesh_models));
    glb.model_meshes = strew_job_needs(job, calloc(job->world.model_count + 1, sizeof *glb.model_meshes));
    glb.meshes = strew_job_needs(job, json_array());
    glb.materials = strew_job_needs(job, json_array());
    glb.material_indices = strew_job_needs(job, json_object());

    strew_glb_open_json(&glb);
    strew_glb_write_instances(&glb);
    write_geometry(&glb);
    if (strew_glb_goes_on(&glb)) {
        strew_glb_finish_json(&glb, binary.size);
    }
    if (strew_glb_goes_on(&glb)) {
        write_planned(&glb, sink, json.size, binary.size);
    }

    json_decref(glb.material_indices);
    json_decref(glb.materials);
    json_decref(glb.meshes);
    free(glb.model_meshes);
    free(glb.mesh_models);
    free(glb.images);
    free(glb.batches);
    free(glb.arrays);
}
