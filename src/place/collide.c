// Rejecting the candidates that would overlap an obstacle once they are posed.
#include "geometry/body.h"
#include "place/scalar_stages.h"

enum { AT_ONCE = 32 };

size_t strew_weigh_obstacles(const strew_plan *plan, strew_block block, strew_pose_stage *pose) {
    const strew_surroundings *around = plan->surroundings;
    strew_vec3 positions[AT_ONCE];
    strew_quat rotations[AT_ONCE];
    strew_vec3 scales[AT_ONCE];
    strew_instances posed = {.positions = positions, .rotations = rotations, .scales = scales};
    size_t in = 0;
    for (size_t first = 0; first < block.count; first += AT_ONCE) {
        const strew_block part = strew_block_part(block, first, AT_ONCE);
        pose(plan, &part, 0, part.count, &posed, 0);
        for (size_t at = 0; at < part.count; at++) {
            if (!strew_is_in(part, at)) {
                continue;
            }
            // Each is its own origin: a float would round a neighbour of the tile differently from one tile to the
            // next.
            const strew_point point = strew_block_point(part, at);
            posed.origin = (strew_xz){strew_metres(point.x), strew_metres(point.z)};
            positions[at].x = positions[at].z = 0.0F;
            const size_t choice = around->species_count > 1 ? strew_column(part, STREW_CHOICE)[at].bits : 0;
            const strew_body body = strew_body_of(around->collider, around->species[choice].bounds, &posed, at);
            if (strew_obstacles_overlap(around->obstacles, &body)) {
                strew_column(part, STREW_WEIGHT)[at].real = 0.0F;
            } else {
                in++;
            }
        }
    }
    return in;
}
