// Voxel worlds with shared models. These know nothing of layers, and every length in them is in voxels.
#ifndef STREW_VOXEL_H
#define STREW_VOXEL_H

#include "voxel/crowd.h"
#include "voxel/edit.h"
#include "voxel/feed.h"
#include "voxel/model.h"
#include "voxel/picture.h"
#include "voxel/placement.h"
#include "voxel/query.h"
#include "voxel/scene.h"
#include "voxel/stage.h"

#endif
