// Checks a picture's definition, in whole or in part.
#ifndef STREW_VOXEL_PICTURE_CHECK_H
#define STREW_VOXEL_PICTURE_CHECK_H

#include <strew/voxel/picture.h>

strew_status strew_check_picture(const strew_picture_def *def, strew_error *error);

// Only its sun, clouds, lights, halo, water, view distance, occlusion and exposure.
strew_status strew_check_lighting(const strew_picture_def *def, strew_error *error);

#endif
