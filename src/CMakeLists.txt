strew_add_library(strew strew
  base/exact.c
  base/status.c
  base/trig.c)
add_subdirectory(model)

if(NOT WIN32 AND NOT CMAKE_SYSTEM_NAME MATCHES "WASI|Emscripten")
  find_package(Threads REQUIRED)
  target_link_libraries(strew PRIVATE Threads::Threads PUBLIC m)
endif()

if(STREW_IO)
  add_subdirectory(io)
endif()
