// Writing files, and capturing scenes.
#include "support/files.h"
#include "vox/files.h"

#include <criterion/criterion.h>
#include <locale.h>
#include <math.h>
#include <strew/voxel/query.h>
#include <string.h>

Test(vox_write, keeps_every_way_of_standing_and_splits_large_models) {
    const strew_voxel_model_def models[] = {random_model(1, (strew_int3){5, 6, 7}, 60, 255),
                                            random_model(2, (strew_int3){601, 257, 300}, 500, 255),
                                            random_model(3, (strew_int3){8192, 256, 513}, 3, 255)};
    strew_vox_placement placements[2 * 48 + 1];
    for (int index = 0; index < 2 * 48; index++) {
        placements[index] = turned(index / 48, index % 48, (strew_int3){index % 5, -index, 3 * index});
    }
    placements[96] = turned(2, 0, (strew_int3){-4000, 7, 9});
    const strew_vox vox = {models, 3, &(strew_vox_frame){placements, 97}, 1};
    const strew_vox *back = written_and_read(&vox);
    expect_same_frames(back, &vox);
    cr_expect_leq(back->model_count, 1 + 3 * 2 * 2 + 3 + 2);
    for (size_t index = 0; index < 3; index++) {
        free((void *)models[index].sparse);
    }
}

Test(vox_write, keeps_frames_that_differ_in_what_they_show) {
    const strew_voxel_model_def models[] = {random_model(1, (strew_int3){3, 4, 5}, 20, 9),
                                            random_model(2, (strew_int3){300, 2, 3}, 50, 9)};
    const strew_vox_placement placements[] = {turned(0, 0, (strew_int3){50, 60, 70}),
                                              turned(1, 13, (strew_int3){51, 60, 70}),
                                              turned(0, 45, (strew_int3){90, 60, 75})};
    const strew_vox_frame frames[] = {{placements, 1}, {placements, 3}, {0}, {placements + 1, 2}, {placements + 1, 2}};
    const strew_vox vox = {models, 2, frames, 5};
    expect_same_frames(written_and_read(&vox), &vox);
    const strew_vox still = {models, 2, frames + 3, 2}, nothing = {models, 2, frames + 2, 1};
    expect_same_frames(written_and_read(&still), &still);
    expect_same_frames(written_and_read(&nothing), &nothing);
    free((void *)models[0].sparse);
    free((void *)models[1].sparse);
}

Test(vox_write, makes_a_frame_of_each_dense_model_and_keeps_the_palette) {
    const strew_voxel_model_def models[] = {{.size = {2, 2, 2}, .dense = (const uint8_t[]){0, 1, 2, 0, 3, 0, 0, 0}},
                                            {.size = {1, 1, 1}, .dense = (const uint8_t[]){255}}};
    strew_vox vox = {models, 2};
    for (int value = 1; value < 256; value++) {
        const bool glows = value % 5 == 0;
        vox.palette[value] = (strew_voxel_material){
            {value, 255 - value, value * 7}, glows ? 0 : value, glows ? (float)(value * value) / 65.1f : 0};
    }
    const strew_vox *back = written_and_read(&vox);
    cr_expect_str_eq(voxels_of(back, 0), "0,0,-1=1 -1,0,0=2 -1,1,-1=3");
    cr_expect_str_eq(voxels_of(back, 1), "0,0,-1=255");
    cr_expect_arr_eq(back->palette, vox.palette, sizeof vox.palette);
}

Test(vox_write, takes_no_notice_of_a_decimal_comma) {
    use_decimal_comma();
    const strew_vox vox = {&(strew_voxel_model_def){.size = {1, 1, 1}}, 1,
                           .palette = {[1].glow = 2.5f, [2].gloss = 99}};
    cr_expect_arr_eq(written_and_read(&vox)->palette, vox.palette, sizeof vox.palette);
    (void)setlocale(LC_NUMERIC, "C");
}

static void expect_unwritten(const strew_vox *vox, const char *path, strew_status status, const char *words) {
    strew_error error = {0};
    cr_expect_eq(strew_vox_write(vox, path, &error), status, "%s", words);
    cr_expect(strstr(error.message, path) == error.message && strstr(error.message, words), "%s", error.message);
}

Test(vox_write, refuses_what_is_wrong_and_leaves_the_earlier_file) {
    const char *path = scratch_text("earlier.vox", "earlier");
    strew_voxel voxel = {1, 0, 0, 1};
    strew_voxel_model_def model = {.size = {1, 0, 1}, .sparse = &voxel, .sparse_count = 1};
    strew_vox_placement placement = {.model = 1, .origin = {INT32_MIN, 0, 0}};
    strew_vox vox = {&model, 0, &(strew_vox_frame){&placement, 1}, 1, {[9].glow = NAN}};
    expect_unwritten(&vox, path, STREW_INVALID, "count of models");
    vox.model_count = 1;
    expect_unwritten(&vox, path, STREW_INVALID, "is 1 x 0 x 1");
    model.size.y = 1;
    expect_unwritten(&vox, path, STREW_INVALID, "voxel 0 of model 0 is outside");
    voxel.x = 0;
    expect_unwritten(&vox, path, STREW_INVALID, "glow");
    vox.palette[9].glow = 0;
    expect_unwritten(&vox, path, STREW_INVALID, "past the last");
    placement.model = 0;
    expect_unwritten(&vox, path, STREW_INVALID, "from the origin");
    placement = (strew_vox_placement){.axes = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}}};
    expect_unwritten(&vox, path, STREW_INVALID, "not square");
    cr_expect_str_eq(file_content(path, NULL), "earlier");
    placement = turned(0, 0, (strew_int3){0});
    expect_unwritten(&vox, scratch_path("no/such.vox"), STREW_IO_FAILED, "folder does not exist");
    expect_unwritten(&vox, "/dev/full", STREW_IO_FAILED, "cannot write it");
}

static strew_voxel_scene *scene_of(strew_int3 size) {
    strew_voxel_scene *scene = NULL;
    cr_assert_eq(strew_voxel_scene_create(&(strew_voxel_scene_def){.size = size}, &scene, NULL), STREW_OK);
    return scene;
}

// Captures a box that lies in the scene, writes it and reads it back. Returns the greatest error in a colour channel.
static int error_of_capture(const strew_voxel_scene *scene, strew_voxel_box box) {
    strew_vox *vox = NULL;
    cr_assert_eq(strew_vox_capture(scene, box, &vox, NULL), STREW_OK);
    const strew_vox *flat = flattened(written_and_read(kept(vox)));
    const strew_voxel *next = flat->models[0].sparse, *end = next + flat->models[0].sparse_count;
    int worst = 0;
    bool agrees = next < end;
    for (strew_int3 at = box.min; at.y < box.max.y; at.y++) {
        for (at.z = box.min.z; at.z < box.max.z; at.z++) {
            for (at.x = box.min.x; at.x < box.max.x && agrees; at.x++) {
                strew_voxel_sample sample;
                if (strew_voxel_scene_at(scene, at, &sample)) {
                    const strew_voxel found = next < end ? *next++ : (strew_voxel){0};
                    agrees = found.value && found.x == at.x - box.min.x && found.y == at.y - box.min.y &&
                             found.z == at.z - box.min.z && flat->palette[found.value].glow == sample.material.glow;
                    for (int channel = 0; channel < 3; channel++) {
                        const int error =
                            abs(flat->palette[found.value].color[channel] - sample.material.color[channel]);
                        worst = error > worst ? error : worst;
                    }
                }
            }
        }
    }
    cr_expect(agrees && next == end);
    return worst;
}

Test(vox_capture, placements_draw_in_a_scene_as_they_flatten) {
    const strew_voxel_model_def model = random_model(4, (strew_int3){5, 6, 7}, 150, 200);
    strew_voxel_scene *scene = scene_of((strew_int3){70, 20, 20});
    strew_voxel_model handle;
    cr_assert_eq(strew_voxel_scene_add_model(scene, &model, &handle, NULL), STREW_OK);
    strew_vox_placement placements[48];
    strew_voxel_placement instances[48];
    for (int way = 0; way < 48; way++) {
        placements[way] = turned(0, way, (strew_int3){10 + way, 10, 10});
        instances[way] = strew_vox_place(&placements[way]);
        instances[way].model = handle;
    }
    cr_assert_eq(strew_voxel_scene_set_dynamic(scene, instances, 48, NULL), STREW_OK);
    const strew_vox *flat = flattened(&(strew_vox){&model, 1, &(strew_vox_frame){placements, 48}, 1});
    const strew_voxel_box box = strew_vox_box(flat);
    for (size_t index = 0; index < flat->models[0].sparse_count; index++) {
        const strew_voxel voxel = flat->models[0].sparse[index];
        const strew_int3 at = {box.min.x + voxel.x, box.min.y + voxel.y, box.min.z + voxel.z};
        strew_voxel_sample sample;
        cr_assert(strew_voxel_scene_at(scene, at, &sample) && sample.value == voxel.value);
    }
    strew_vox *captured = NULL;
    cr_assert_eq(strew_vox_capture(scene, (strew_voxel_box){{-5, -5, -5}, {99, 99, INT32_MAX}}, &captured, NULL),
                 STREW_OK);
    cr_expect_eq(kept(captured)->models[0].sparse_count, flat->models[0].sparse_count);
    cr_expect_eq(captured->models[0].size.z, 20);
    cr_expect_eq(strew_vox_capture(scene, (strew_voxel_box){{70, 0, 0}, {80, 9, 9}}, &captured, NULL), STREW_INVALID);
    strew_voxel_scene_destroy(scene);
    free((void *)model.sparse);
}

Test(vox_capture, keeps_255_materials_exactly_and_merges_more) {
    const strew_voxel_model_def model = random_model(5, (strew_int3){12, 12, 12}, 3000, 254);
    strew_voxel_scene *scene = scene_of((strew_int3){300, 20, 30});
    cr_assert_eq(strew_voxel_scene_fill(scene, (strew_voxel_box){.max = {300, 3, 30}}, 1, NULL), STREW_OK);
    strew_voxel_placement trees[16];
    for (int tree = 0; tree < 16; tree++) {
        strew_voxel_material materials[255];
        for (int value = 0; value < 255; value++) {
            materials[value] =
                (strew_voxel_material){{value % 16 * 17, value / 16 * 17, tree * 17}, 0, (float)(value == 77 && !tree)};
        }
        trees[tree] = strew_voxel_placement_default();
        trees[tree].position = (strew_vec3){10.25f + 18.0f * (float)tree, 2, 15};
        trees[tree].yaw_degrees = 23.0f * (float)tree;
        cr_assert_eq(strew_voxel_scene_add_model(scene, &model, &trees[tree].model, NULL), STREW_OK);
        cr_assert_eq(strew_voxel_scene_add_palette(scene, materials, 255, &trees[tree].palette, NULL), STREW_OK);
    }
    cr_assert_eq(strew_voxel_scene_set_static(scene, trees, 1, NULL), STREW_OK);
    cr_expect_eq(error_of_capture(scene, (strew_voxel_box){.max = {300, 20, 30}}), 0);
    cr_assert_eq(strew_voxel_scene_set_static(scene, trees, 16, NULL), STREW_OK);
    // The colours fill the cube. 255 equal boxes would be 40 wide, so halving should stray by no more than that.
    const int error = error_of_capture(scene, (strew_voxel_box){{3, 1, 2}, {283, 19, 29}});
    cr_expect(error > 0 && error <= 40, "%d", error);
    strew_voxel_scene_destroy(scene);
    free((void *)model.sparse);
}
