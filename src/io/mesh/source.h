// A model file on its way to assimp, which trusts what it is given. On a file that was cut short it may hang, abort or
// return half a mesh, and it passes over some data without a word. So each format is first checked and put into the
// form that assimp reads right. Errors in this folder give only the cause: `strew_mesh_read` adds the path.
#ifndef STREW_IO_MESH_SOURCE_H
#define STREW_IO_MESH_SOURCE_H

#include <strew/io/logger.h>
#include <strew/mesh.h>

#include <string.h>

#define STREW_MAX_MODEL_BYTES (UINT64_C(1) << 30) // for each file, and for all textures together
#define STREW_MAX_MODEL_TRIANGLES 10000000
#define STREW_MAX_MODEL_VERTICES 30000000
#define STREW_MAX_FACE_CORNERS 4096
#define STREW_MAX_NODE_DEPTH 256

typedef enum strew_mesh_format {
    STREW_MESH_GLTF,
    STREW_MESH_OBJ,
    STREW_MESH_FBX,
    STREW_MESH_DAE,
    STREW_MESH_PLY,
    STREW_MESH_STL
} strew_mesh_format;

// Asked before each file that a model names is opened. All zero allows every one.
typedef struct strew_companion_gate {
    bool (*allows)(void *user, const char *path);
    void *user;
} strew_companion_gate;

// As `strew_mesh_read`. A file that is not allowed counts as one that cannot be read.
strew_status strew_mesh_read_through(const char *path, const strew_logger *logger, strew_companion_gate gate,
                                     strew_mesh **mesh, strew_error *error);

typedef struct strew_mesh_source {
    const char *path;
    const strew_logger *logger;
    strew_companion_gate gate;
    strew_mesh_format format;
    uint8_t *bytes; // from malloc, and followed by a zero byte
    size_t size;
    uint64_t promised_triangles; // the fewest that the scene has if the file is sound
} strew_mesh_source;

// Each may replace the source's bytes. `error` is never null.
strew_status strew_prepare_gltf(strew_mesh_source *source, strew_error *error);
strew_status strew_prepare_glb(strew_mesh_source *source, strew_error *error);
strew_status strew_prepare_obj(strew_mesh_source *source, strew_error *error);
strew_status strew_prepare_fbx(strew_mesh_source *source, strew_error *error);
strew_status strew_prepare_dae(strew_mesh_source *source, strew_error *error);
strew_status strew_prepare_ply(strew_mesh_source *source, strew_error *error);
strew_status strew_prepare_stl(strew_mesh_source *source, strew_error *error);

// Drops a byte order mark, blank lines and the blanks around each line, and ends every line with a line feed.
strew_status strew_prepare_text(strew_mesh_source *source, strew_error *error);

// Reads a file that the model names, as `strew_file_read` does. A name from another machine, whose folders are not
// here, is looked for beside the model.
strew_status strew_read_companion(const strew_mesh_source *source, const char *name, uint64_t limit, uint8_t **bytes,
                                  size_t *size, strew_error *error);

// Makes text from a file fit for a name or a message: one line of UTF-8.
void strew_make_printable(char *text);

static inline bool strew_starts_with(const void *text, const char *prefix) {
    return text && strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline strew_status strew_damaged(strew_error *error, const char *cause) {
    (void)strew_fail(error, STREW_BAD_FILE, "%s", cause);
    return STREW_BAD_FILE;
}

// The length of the UTF-8 byte order mark that starts the source: 3 or 0.
size_t strew_mark_length(const strew_mesh_source *source);

#endif
