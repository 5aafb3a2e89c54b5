// Writing a world's instances to files.
#ifndef STREW_IO_EXPORT_H
#define STREW_IO_EXPORT_H

#include "../cursor.h"

#endif
