// All of libstrew-io: recipes, and the files that they read and write. Paths are UTF-8.
#ifndef STREW_IO_H
#define STREW_IO_H

#include "io/edits_file.h"
#include "io/export.h"
#include "io/ground_export.h"
#include "io/logger.h"
#include "io/mesh_file.h"
#include "io/pack_file.h"
#include "io/raster.h"
#include "io/recipe.h"
#include "io/render.h"
#include "io/spelling.h"
#include "io/tiles.h"
#include "io/vector.h"
#include "io/vox.h"
#include "strew.h"

#endif
