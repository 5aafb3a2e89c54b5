// Writing a pack to a file. `strew_recipe_load` reads one.
#ifndef STREW_IO_PACK_FILE_H
#define STREW_IO_PACK_FILE_H

#include "../pack.h"

// By its first bytes, whatever its name.
STREW_API bool strew_is_pack_file(const char *path);

// A null `path` is standard output. A file is replaced only once the new one is whole. `size` may be null.
STREW_API strew_status strew_pack_write(const strew_pack_contents *contents, const char *path, size_t *size,
                                        strew_error *error);

#endif
