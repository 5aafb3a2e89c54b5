// Downward queries on the peers' terrain as triangles, beside Embree's packets of 8. Both have one thread.
#include "embree.h"
#include "measure.h"

#include "ground/ground.h"

#include <stdlib.h>

// The points come in squares, row after row, as a world's candidates do.
enum { SIDE = PEERS_POSTS - 1, SQUARE = 8, BLOCK = 256, BLOCKS = SIDE / SQUARE * (SIDE / SQUARE), PACKET = 8 };

typedef struct block {
    int32_t x[BLOCK], z[BLOCK]; // ticks
} block;

typedef struct contest {
    strew_mesh mesh;
    block *blocks;
    strew_ground *ground;
    RTCDevice device;
    RTCScene scene;
} contest;

static strew_mesh terrain_mesh(void) {
    const strew_posts posts = peers_terrain();
    strew_mesh mesh = {.vertices = allocate((size_t)PEERS_POSTS * PEERS_POSTS, sizeof *mesh.vertices),
                       .indices = allocate((size_t)6 * SIDE * SIDE, sizeof *mesh.indices)};
    for (uint32_t z = 0; z < PEERS_POSTS; z++) {
        for (uint32_t x = 0; x < PEERS_POSTS; x++) {
            const uint32_t post = (uint32_t)mesh.vertex_count++;
            const uint32_t quad[] = {0, PEERS_POSTS, PEERS_POSTS + 1, 0, PEERS_POSTS + 1, 1};
            mesh.vertices[post].position = (strew_vec3){(float)x, posts.heights[post], (float)z};
            for (size_t corner = 0; x < SIDE && z < SIDE && corner < COUNT_OF(quad); corner++) {
                mesh.indices[mesh.index_count++] = post + quad[corner];
            }
        }
    }
    free((void *)posts.heights);
    return mesh;
}

static int32_t even_bits(int32_t value) {
    return (value & 1) | (value >> 1 & 2) | (value >> 2 & 4) | (value >> 3 & 8);
}

// Sorted points follow a Morton curve through their square, with one anywhere in each of its 16 x 16 parts.
static void lay_points(block *blocks, bool sorted) {
    const int32_t square = SQUARE * STREW_TICKS_PER_METRE;
    const int32_t part = sorted ? square / 16 : square;
    for (int32_t index = 0; index < BLOCKS; index++) {
        for (int32_t point = 0; point < BLOCK; point++) {
            const int32_t step = sorted ? point : 0;
            blocks[index].x[point] =
                index % (SIDE / SQUARE) * square + even_bits(step) * part + (int32_t)(random() % part);
            blocks[index].z[point] =
                index / (SIDE / SQUARE) * square + even_bits(step >> 1) * part + (int32_t)(random() % part);
        }
    }
}

static size_t build_strew(void *context) {
    contest *both = context;
    strew_mesh_ground_def def = strew_mesh_ground_def_default();
    def.mesh = &both->mesh;
    strew_error error;
    strew_ground_destroy(both->ground);
    must(strew_mesh_ground_create(&def, &both->ground, &error), &error);
    return both->mesh.index_count / 3;
}

static size_t build_embree(void *context) {
    contest *both = context;
    if (both->scene) {
        rtcReleaseScene(both->scene);
    }
    both->scene = embree_scene_of(both->device, &both->mesh, RTC_SCENE_FLAG_NONE);
    return both->mesh.index_count / 3;
}

// Each returns its hits.
static size_t drop_strew(void *context) {
    const contest *both = context;
    const strew_dropper dropper = both->ground->relief.dropper;
    size_t hits = 0;
    for (const block *next = both->blocks; next < both->blocks + BLOCKS; next++) {
        float height[BLOCK], normal_x[BLOCK], normal_z[BLOCK];
        dropper.drop(dropper.source, &(strew_drops){BLOCK, {0, 0}, next->x, next->z, NULL, height, normal_x, normal_z});
        for (size_t point = 0; point < BLOCK; point++) {
            hits += isnan(normal_x[point]) ? 0U : 1U;
        }
    }
    return hits;
}

static size_t drop_embree(void *context) {
    const contest *both = context;
    _Alignas(32) const int valid[PACKET] = {-1, -1, -1, -1, -1, -1, -1, -1};
    struct RTCIntersectContext rays;
    rtcInitIntersectContext(&rays);
    rays.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    struct RTCRayHit8 packet = {0};
    size_t hits = 0;
    for (const block *next = both->blocks; next < both->blocks + BLOCKS; next++) {
        for (size_t first = 0; first < BLOCK; first += PACKET) {
            for (size_t lane = 0; lane < PACKET; lane++) {
                packet.ray.org_x[lane] = (float)next->x[first + lane] / STREW_TICKS_PER_METRE;
                packet.ray.org_y[lane] = 100;
                packet.ray.org_z[lane] = (float)next->z[first + lane] / STREW_TICKS_PER_METRE;
                packet.ray.dir_y[lane] = -1;
                packet.ray.tfar[lane] = INFINITY;
                packet.ray.mask[lane] = UINT32_MAX;
                packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
            }
            rtcIntersect8(valid, both->scene, &rays, &packet);
            for (size_t lane = 0; lane < PACKET; lane++) {
                hits += packet.hit.geomID[lane] != RTC_INVALID_GEOMETRY_ID;
            }
        }
    }
    return hits;
}

static void compare(const char *title, runner_job *ours, runner_job *theirs, contest *both, double target) {
    runner runners[] = {{.name = "strew", .run = ours, .context = both},
                        {.name = "Embree", .run = theirs, .context = both}};
    race(title, runners, COUNT_OF(runners));
    report("strew over Embree", runners[0].rate / runners[1].rate, target);
}

int main(void) {
    contest both = {
        .mesh = terrain_mesh(), .blocks = allocate(BLOCKS, sizeof(block)), .device = rtcNewDevice("threads=1")};
    compare("Indexing triangles", build_strew, build_embree, &both, 1);
    lay_points(both.blocks, true);
    compare("Downward queries, sorted along a Morton curve", drop_strew, drop_embree, &both, 1.5);
    lay_points(both.blocks, false);
    compare("Downward queries, in no order within squares of 8 m", drop_strew, drop_embree, &both, 1.5);
    return 0;
}
