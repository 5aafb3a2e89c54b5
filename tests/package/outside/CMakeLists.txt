# A project that uses strew. The tests copy it, with examples/world.c, out of the source tree.
cmake_minimum_required(VERSION 3.21)
project(outside LANGUAGES C)

if(STREW_URL)
  include(FetchContent)
  FetchContent_Declare(strew GIT_REPOSITORY "${STREW_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(strew)
elseif(WITH_RECIPES)
  find_package(strew 0.1 REQUIRED COMPONENTS io)
  add_executable(recipe recipe.c)
  target_link_libraries(recipe PRIVATE strew::io)
else()
  find_package(strew 0.1 REQUIRED)
endif()

add_executable(world world.c)
target_link_libraries(world PRIVATE strew::strew)
