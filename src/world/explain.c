// Explaining a point: one candidate is sown there, and the sieve is watched.
#include "base/check.h"
#include "base/memory.h"
#include "world/workspace.h"

static strew_status explain(const strew_world *world, uint32_t index, double x, double z,
                            strew_explanation *explanation, strew_error *error) {
    STREW_TRY(strew_layer_index_check(world, index, error));
    if (!strew_in_world(x, z)) {
        return strew_fail(error, STREW_INVALID, "(%g, %g) is not within %.0f m of the origin", x, z, STREW_WORLD_LIMIT);
    }
    strew_surface surface;
    if (!strew_ground_sample(world->info.ground, x, z, &surface)) {
        explanation->factors[explanation->count++] = (strew_factor){STREW_REASON_HOLE, "", 0.0F};
        return STREW_OK;
    }
    const strew_layer *layer = strew_layer_at(world, index);
    void *memory = strew_allocate(&world->allocator, strew_workspace_size(world, layer, 1, false), 1);
    if (!memory) {
        return strew_out_of_memory(error);
    }
    const strew_point point = strew_nearest_point(x, z);
    strew_workspace workspace = strew_workspace_make(world, layer, 1, false, memory);
    strew_workspace_enter(&workspace, (strew_rect){point.x, point.z, point.x + 1, point.z + 1}, point);
    workspace.sieve.explanation = explanation;
    const strew_seed seed = {point, layer->plan.key, surface.height, surface.normal, STREW_REASON_COUNT};
    strew_sow_seed(world->kernels, &workspace.sieve, &seed);
    world->kernels->sift(&workspace.sieve);
    strew_release(&world->allocator, memory);
    return STREW_OK;
}

strew_status strew_world_explain(const strew_world *world, uint32_t layer, double x, double z, strew_factor *factors,
                                 size_t *count, strew_error *error) {
    strew_explanation explanation = {.factors = factors, .product = 1.0F};
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = explain(world, layer, x, z, &explanation, error);
    strew_float_mode_leave(host);
    *count = explanation.count;
    return status;
}
