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
