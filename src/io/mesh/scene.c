// Lists each mesh of each node with its transform, which sizes the result, and then makes a part of each. Named nodes
// become joints.
#include "io/mesh/scene.h"

#include "base/check.h"
#include "io/mesh/joint.h"
#include "model/storage.h"

#include <assimp/metadata.h>

typedef struct piece_list {
    const struct aiScene *scene;
    strew_piece *pieces;
    size_t count, capacity;
    size_t triangles;
    bool has_joints; // the other formats have no nodes, whatever assimp makes of their objects
    strew_affine file_axes;
    strew_joint *joints;
    size_t joint_count, joint_capacity;
} piece_list;

static const strew_affine identity = {.x = {1.0, 0.0, 0.0}, .y = {0.0, 1.0, 0.0}, .z = {0.0, 0.0, 1.0}};

static strew_affine place_node(const strew_affine *parent, const struct aiNode *node) {
    const struct aiMatrix4x4 *at = &node->mTransformation;
    return (strew_affine){
        strew_affine_direction(parent, (strew_vector){(double)at->a1, (double)at->b1, (double)at->c1}),
        strew_affine_direction(parent, (strew_vector){(double)at->a2, (double)at->b2, (double)at->c2}),
        strew_affine_direction(parent, (strew_vector){(double)at->a3, (double)at->b3, (double)at->c3}),
        strew_affine_point(parent, (strew_vector){(double)at->a4, (double)at->b4, (double)at->c4})};
}

static double setting_of(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned index = 0; settings && index < settings->mNumProperties; index++) {
        const struct aiMetadataEntry *entry = &settings->mValues[index];
        if (strcmp(settings->mKeys[index].data, key) == 0) {
            return entry->mType == AI_INT32    ? (double)*(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : fallback;
        }
    }
    return fallback;
}

// An FBX file says which of its axes point right, up and to the front, and how many centimetres its unit is. assimp
// only reports that.
static strew_affine fbx_frame(const struct aiScene *scene) {
    const double metres = setting_of(scene, "UnitScaleFactor", 1.0) / 100.0;
    const double right = setting_of(scene, "CoordAxis", 0.0);
    const double up = setting_of(scene, "UpAxis", 1.0);
    const double front = setting_of(scene, "FrontAxis", 2.0);
    strew_vector axes[3];
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = (strew_vector){right == axis ? metres * setting_of(scene, "CoordAxisSign", 1.0) : 0.0,
                                    up == axis ? metres * setting_of(scene, "UpAxisSign", 1.0) : 0.0,
                                    front == axis ? metres * setting_of(scene, "FrontAxisSign", 1.0) : 0.0};
    }
    return (strew_affine){.x = axes[0], .y = axes[1], .z = axes[2]};
}

static strew_status list_piece(piece_list *list, strew_piece piece, strew_error *error) {
    for (unsigned face = 0; face < piece.mesh->mNumFaces; face++) {
        piece.triangles += piece.mesh->mFaces[face].mNumIndices == 3;
    }
    if (piece.triangles == 0) {
        return STREW_OK;
    }
    list->triangles += piece.triangles;
    STREW_TRY(strew_check_count("triangles", list->triangles, STREW_MAX_MODEL_TRIANGLES, error));
    strew_piece *grown = strew_grow(NULL, list->pieces, list->count, &list->capacity, list->count + 1, sizeof piece);
    if (!grown) {
        return strew_out_of_memory(error);
    }
    list->pieces = grown;
    list->pieces[list->count++] = piece;
    return STREW_OK;
}

static strew_status list_joint(piece_list *list, const struct aiNode *node, const strew_affine *frame,
                               strew_error *error) {
    strew_joint joint;
    if (!list->has_joints || !strew_joint_of(node, frame, &list->file_axes, &joint)) {
        return STREW_OK;
    }
    strew_joint *grown =
        strew_grow(NULL, list->joints, list->joint_count, &list->joint_capacity, list->joint_count + 1, sizeof joint);
    if (!grown) {
        return strew_out_of_memory(error);
    }
    list->joints = grown;
    list->joints[list->joint_count++] = joint;
    return STREW_OK;
}

// FBX's geometric transforms move a node's mesh, but not the node. assimp puts them above it, and undoes them below.
static bool moves_only_mesh(const struct aiNode *node) {
    const char *kind = strstr(node->mName.data, STREW_FBX_PIVOT "Geometric");
    return kind && !strstr(kind, "Inverse");
}

// `own` is the frame without those.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static strew_status list_node(piece_list *list, const struct aiNode *node, strew_affine frame, const strew_affine *own,
                              unsigned depth, strew_error *error) {
    STREW_TRY(strew_check_count("levels of nodes", depth, STREW_MAX_NODE_DEPTH, error));
    for (unsigned index = 0; index < node->mNumMeshes; index++) {
        if (node->mMeshes[index] >= list->scene->mNumMeshes) {
            return strew_damaged(error, "a node refers to a mesh that does not exist");
        }
        const strew_piece piece = {.mesh = list->scene->mMeshes[node->mMeshes[index]], .frame = frame, .node = node};
        STREW_TRY(list_piece(list, piece, error));
    }
    for (unsigned index = 0; index < node->mNumChildren; index++) {
        const struct aiNode *child = node->mChildren[index];
        const bool is_pivot = strstr(child->mName.data, STREW_FBX_PIVOT) != NULL;
        const strew_affine placed = place_node(&frame, child);
        const strew_affine *childs_own = moves_only_mesh(node) || moves_only_mesh(child) ? own : &placed;
        STREW_TRY(list_joint(list, child, childs_own, error));
        STREW_TRY(list_node(list, child, placed, childs_own, depth + !is_pivot, error));
    }
    return STREW_OK;
}

static strew_status list_scene(const strew_mesh_source *source, piece_list *list, strew_error *error) {
    const struct aiNode *root = list->scene->mRootNode;
    if (root) {
        list->file_axes = source->format == STREW_MESH_FBX ? fbx_frame(list->scene) : place_node(&identity, root);
        STREW_TRY(list_node(list, root, list->file_axes, &list->file_axes, 0, error));
    }
    if (list->triangles < source->promised_triangles) {
        return strew_damaged(error, "a face refers to a vertex that does not exist");
    }
    return list->triangles ? STREW_OK : strew_damaged(error, "it has no triangles");
}

// Null on failure.
static const char *attach_name(strew_mesh *mesh, const char *name) {
    char *copy = strew_mesh_attach(mesh, name, strlen(name) + 1);
    if (copy) {
        strew_make_printable(copy);
    }
    return copy;
}

static strew_status fill_joints(const piece_list *list, strew_mesh *mesh, strew_error *error) {
    bool is_whole = strew_mesh_set_joints(mesh, list->joints, list->joint_count);
    for (size_t index = 0; is_whole && index < mesh->joint_count; index++) {
        mesh->joints[index].name = attach_name(mesh, mesh->joints[index].name);
        is_whole = mesh->joints[index].name != NULL;
    }
    return is_whole ? STREW_OK : strew_out_of_memory(error);
}

static strew_status fill_parts(const strew_mesh_source *source, const piece_list *list, strew_surfaces *surfaces,
                               strew_mesh *mesh, strew_error *error) {
    size_t vertex_capacity = 0;
    for (size_t index = 0; index < list->count; index++) {
        const strew_piece *piece = &list->pieces[index];
        strew_mapped_material surface;
        STREW_TRY(strew_surface_of(surfaces, piece->mesh, &surface, error));
        const strew_mesh_part part = {.name = attach_name(mesh, piece->node->mName.data),
                                      .first_index = mesh->index_count,
                                      .index_count = 3 * piece->triangles,
                                      .material = surface.material};
        if (!part.name) {
            return strew_out_of_memory(error);
        }
        mesh->parts[mesh->part_count++] = part;
        STREW_TRY(
            strew_append_triangles(mesh, &vertex_capacity, piece, &surface, source->format != STREW_MESH_GLTF, error));
    }
    strew_mesh_measure(mesh);
    return fill_joints(list, mesh, error);
}

static strew_status make_mesh(const strew_mesh_source *source, const piece_list *list, strew_mesh **result,
                              strew_error *error) {
    strew_mesh *mesh = strew_mesh_allocate(NULL, 0, 3 * list->triangles, list->count);
    strew_surfaces *surfaces = mesh ? strew_surfaces_create(source, list->scene, mesh) : NULL;
    const strew_status status = surfaces ? fill_parts(source, list, surfaces, mesh, error) : strew_out_of_memory(error);
    strew_surfaces_destroy(surfaces);
    if (status == STREW_OK) {
        *result = mesh;
    } else {
        strew_mesh_destroy(mesh);
    }
    return status;
}

strew_status strew_flatten_scene(const strew_mesh_source *source, const struct aiScene *scene, strew_mesh **mesh,
                                 strew_error *error) {
    const strew_mesh_format format = source->format;
    piece_list list = {.scene = scene,
                       .has_joints = format == STREW_MESH_GLTF || format == STREW_MESH_FBX || format == STREW_MESH_DAE};
    strew_status status = list_scene(source, &list, error);
    if (status == STREW_OK) {
        status = make_mesh(source, &list, mesh, error);
    }
    free(list.pieces);
    free(list.joints);
    return status;
}
