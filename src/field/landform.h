// Landforms: the ground's curvature or aspect, worked out into an image.
#ifndef STREW_FIELD_LANDFORM_H
#define STREW_FIELD_LANDFORM_H

#include <strew/mask.h>

strew_status strew_landform_check(const strew_landform *landform, strew_error *error);

// For a landform that passed the check. The caller releases the image's samples.
strew_status strew_landform_image(const strew_landform *landform, const strew_allocator *allocator, strew_image *image,
                                  strew_error *error);

#endif
