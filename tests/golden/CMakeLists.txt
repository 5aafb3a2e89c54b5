add_executable(golden curve_scenes.c digest.c diorama_scenes.c edit_scenes.c feed_scenes.c ground_scenes.c group_scenes.c inputs.c layer_scenes.c main.c packs.c picture_scenes.c placement_scenes.c quick_scenes.c ray_scenes.c row_scenes.c set_scenes.c shape_scenes.c solid_scenes.c source_scenes.c stage_scenes.c stream_scenes.c terrain_scenes.c world_scenes.c)
strew_configure(golden)
target_link_libraries(golden PRIVATE strew::strew)
add_test(NAME golden COMMAND golden)
