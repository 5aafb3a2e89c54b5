#include "ground/ground.h"

strew_relief strew_relief_borrow(const strew_posts *posts, strew_point origin) {
    return (strew_relief){
        .lattice = strew_lattice_make(origin, posts->columns, posts->rows, posts->step_x, posts->step_z),
        .diagonal = posts->diagonal,
        .window = {0, 0, posts->columns, posts->rows},
        .borrowed = posts,
    };
}

void strew_relief_narrow(strew_relief *relief, strew_rect rect) {
    strew_lattice *lattice = &relief->lattice;
    relief->window = strew_lattice_samples(lattice, rect);
    lattice->x.low = rect.min_x - lattice->x.origin;
    lattice->z.low = rect.min_z - lattice->z.origin;
    lattice->x.high = rect.max_x - 1 - lattice->x.origin;
    lattice->z.high = rect.max_z - 1 - lattice->z.origin;
}

void strew_relief_prepare(strew_relief *relief, float *room) {
    strew_posts_prepare(relief->borrowed, relief->window, room);
    relief->prepared = room;
    relief->borrowed = NULL;
}

void strew_relief_prepare_quads(const strew_relief *relief, const uint32_t *corners, size_t count, float *room) {
    const uint32_t stride = (uint32_t)(relief->window.max_x - relief->window.min_x);
    for (size_t quad = 0; quad < count; quad++, room += 4 * STREW_POST_FLOATS) {
        const int64_t column = relief->window.min_x + corners[quad] / STREW_POST_FLOATS % stride;
        const int64_t row = relief->window.min_z + corners[quad] / STREW_POST_FLOATS / stride;
        strew_posts_prepare(relief->borrowed, (strew_rect){column, row, column + 2, row + 2}, room);
    }
}

void strew_dropper_find(const strew_dropper *dropper, const strew_point *origin, size_t count, const int32_t *ticks,
                        const float *ceiling, float *surfaces) {
    dropper->drop(dropper->source, &(strew_drops){count, *origin, ticks, ticks + count, ceiling, surfaces,
                                                  surfaces + count, surfaces + 2 * count});
}
