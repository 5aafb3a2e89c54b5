pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)

target_sources(strew-io PRIVATE
  cover.c document.c files.c ground.c layers.c masks.c models.c pool.c ranges.c recipe.c suggest.c table.c value.c)
target_link_libraries(strew-io PRIVATE PkgConfig::yaml)
