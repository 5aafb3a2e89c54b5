// A diorama of one edition, which a page is looking at: through a feed, or in pictures that are drawn here.
#ifndef STREW_STUDIO_EXHIBIT_H
#define STREW_STUDIO_EXHIBIT_H

#include "project.h"
#include "values.h"

// Any thread may use one that it holds.
typedef struct exhibit exhibit;

// What a `DioramaRequest` asks for.
typedef struct exhibit_def {
    uint32_t number;
    strew_xz focus;
    double bearing;
    const json_t *hidden; // a list of layers' names
    strew_progress progress;
} exhibit_def;

// Of the edition that is shown. Answers with a `Diorama`, or else with a refusal and null.
exhibit *strew_exhibit_create(project *open, const exhibit_def *def, answer *reply);

exhibit *strew_exhibit_hold(exhibit *self);
void strew_exhibit_release(exhibit *self); // which may be null

// The routes `update` and `picture`.
bool strew_exhibit_update(exhibit *self, values asked);
bool strew_exhibit_picture(exhibit *self, values asked);

#endif
