// The routes of page/protocol.ts. Each leaves its answer in `asked.reply`, and is false if that is a refusal.
#ifndef STREW_STUDIO_ROUTES_H
#define STREW_STUDIO_ROUTES_H

#include "project.h"
#include "values.h"

// geometry.c
bool strew_get_mesh(const edition *shown, values asked);
bool strew_get_posts(const edition *shown, values asked);

// probes.c
bool strew_get_weights(const edition *shown, values asked);
bool strew_get_rejected(const edition *shown, values asked);
bool strew_get_instance(const edition *shown, values asked);
bool strew_get_explanation(const edition *shown, values asked);

// download.c
bool strew_get_export(project *open, values asked);

// The caller of these four holds the project's `writer`, and answers with the state if they succeed.
bool strew_post_change(project *open, values asked); // change.c
bool strew_post_cancel(project *open, values asked);
bool strew_post_undo(project *open, values asked); // steps.c
bool strew_post_redo(project *open, values asked);

// views.c
typedef struct views views;

views *strew_views_create(project *open);
void strew_views_destroy(views *all);
bool strew_post_cells(views *all, values asked);

// gallery.c
typedef struct gallery gallery;

gallery *strew_gallery_create(project *open);
void strew_gallery_destroy(gallery *self);
bool strew_post_diorama(gallery *self, values asked);
bool strew_post_leave(gallery *self, values asked);
bool strew_post_update(gallery *self, values asked);
bool strew_post_picture(gallery *self, values asked);

#endif
