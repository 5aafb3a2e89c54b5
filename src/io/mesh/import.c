// assimp opens no file itself. It is handed the prepared source, and asks here for material libraries and buffers.
#include "io/mesh/import.h"

#include "base/check.h"
#include "io/file.h"
#include "io/warn.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct open_file {
    struct aiFile calls; // first, so that assimp's pointer to it is one to the whole
    uint8_t *bytes;
    size_t size, position;
    struct open_file *next;
} open_file;

typedef struct file_system {
    struct aiFileIO calls; // likewise
    const strew_mesh_source *source;
    open_file *files;          // assimp leaves some open when it fails
    strew_error first_failure; // assimp goes on to guess other names, which the user never wrote
} file_system;

static size_t read_file(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    const size_t available = size ? (file->size - file->position) / size : 0;
    const size_t given = count < available ? count : available;
    if (given) {
        memcpy(buffer, file->bytes + file->position, given * size);
    }
    file->position += given * size;
    return given;
}

static size_t tell_position(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t tell_size(struct aiFile *handle) {
    return ((open_file *)handle)->size;
}

static enum aiReturn seek_file(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    const size_t position = offset + (origin == aiOrigin_SET   ? 0
                                      : origin == aiOrigin_CUR ? file->position
                                                               : file->size);
    if (position > file->size) {
        return aiReturn_FAILURE;
    }
    file->position = position;
    return aiReturn_SUCCESS;
}

static strew_status load_companion(const strew_mesh_source *model, const char *name, strew_mesh_source *companion,
                                   strew_error *error) {
    *companion = (strew_mesh_source){0};
    STREW_TRY(strew_read_companion(model, name, STREW_MAX_MODEL_BYTES, &companion->bytes, &companion->size, error));
    if (model->format == STREW_MESH_OBJ && strew_prepare_text(companion, error) != STREW_OK) {
        free(companion->bytes);
        return strew_fail(error, error->status, "%s: %s", name, error->message);
    }
    return STREW_OK;
}

static void close_file(struct aiFileIO *calls, struct aiFile *handle) {
    file_system *system = (file_system *)calls;
    open_file *file = (open_file *)handle;
    for (open_file **link = &system->files; *link; link = &(*link)->next) {
        if (*link == file) {
            *link = file->next;
            break;
        }
    }
    if (file->bytes != system->source->bytes) {
        free(file->bytes);
    }
    free(file);
}

static struct aiFile *open_named(struct aiFileIO *calls, const char *name, const char *mode) {
    (void)mode;
    file_system *system = (file_system *)calls;
    strew_mesh_source content = *system->source;
    strew_error failure = {0};
    open_file *file = malloc(sizeof *file);
    if (!file || (strcmp(name, strew_path_name(content.path)) != 0 &&
                  load_companion(system->source, name, &content, &failure) != STREW_OK)) {
        if (system->first_failure.status == STREW_OK) {
            system->first_failure = failure;
        }
        free(file);
        return NULL;
    }
    *file = (open_file){
        .calls = {.ReadProc = read_file, .TellProc = tell_position, .FileSizeProc = tell_size, .SeekProc = seek_file},
        .bytes = content.bytes,
        .size = content.size,
        .next = system->files};
    system->files = file;
    return &file->calls;
}

static strew_status run_assimp(file_system *system, const struct aiScene **scene, strew_error *error) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1); // or it makes up a mesh for a rig
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);

    // The C API keeps its last error in a global variable.
    static pthread_mutex_t error_lock = PTHREAD_MUTEX_INITIALIZER;
    (void)pthread_mutex_lock(&error_lock);
    *scene = aiImportFileExWithProperties(strew_path_name(system->source->path), 0, &system->calls, settings);
    if (!*scene) {
        (void)strew_fail(error, STREW_BAD_FILE, "it is damaged, or is not what its name says: %s", aiGetErrorString());
    }
    (void)pthread_mutex_unlock(&error_lock);
    aiReleasePropertyStore(settings);
    while (system->files) {
        open_file *file = system->files;
        system->files = file->next;
        close_file(&system->calls, &file->calls);
    }
    return *scene ? STREW_OK : STREW_BAD_FILE;
}

// What assimp's triangulation takes for granted. Its own validation also refuses sound geometry, for a flaw in a
// camera or a bone.
static strew_status check_faces(const struct aiMesh *mesh, strew_error *error) {
    for (unsigned index = 0; index < mesh->mNumFaces; index++) {
        const struct aiFace *face = &mesh->mFaces[index];
        STREW_TRY(strew_check_count("corners of one face", face->mNumIndices, STREW_MAX_FACE_CORNERS, error));
        if (face->mNumIndices == 0) {
            return strew_damaged(error, "a face has no corners");
        }
        for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
            if (!mesh->mVertices || face->mIndices[corner] >= mesh->mNumVertices) {
                return strew_damaged(error, "a face refers to a vertex that does not exist");
            }
            const struct aiVector3D at = mesh->mVertices[face->mIndices[corner]];
            if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z)) {
                return strew_damaged(error, "a vertex's position is NaN or infinite");
            }
        }
    }
    return STREW_OK;
}

strew_status strew_import_scene(const strew_mesh_source *source, const struct aiScene **scene, strew_error *error) {
    file_system system = {.calls = {.OpenProc = open_named, .CloseProc = close_file}, .source = source};
    strew_status status = run_assimp(&system, scene, error);
    const strew_error *missing = &system.first_failure;
    if (status != STREW_OK) {
        return source->format == STREW_MESH_GLTF && missing->status != STREW_OK
                   ? strew_fail(error, missing->status, "it needs the buffer %s", missing->message)
                   : status;
    }
    if (source->format == STREW_MESH_OBJ && missing->status != STREW_OK) {
        strew_warn(source->logger, "%s: going on without the material library %s", source->path, missing->message);
    }
    for (unsigned index = 0; status == STREW_OK && index < (*scene)->mNumMeshes; index++) {
        status = check_faces((*scene)->mMeshes[index], error);
    }
    if (status != STREW_OK) {
        aiReleaseImport(*scene);
        return status;
    }
    *scene = aiApplyPostProcessing(*scene, aiProcess_Triangulate); // which releases the scene if it fails
    return *scene ? STREW_OK : strew_damaged(error, "its faces cannot be cut into triangles");
}
