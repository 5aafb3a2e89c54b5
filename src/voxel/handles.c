// A scene's models and palettes, and the handles by which callers name them.
#include "base/check.h"
#include "base/memory.h"
#include "voxel/scene.h"

#define MAX_GLOW 1000.0

static const strew_voxel_material grey = {{160, 160, 160}, 0, 0.0F};

strew_status strew_scene_take_model(strew_voxel_scene *scene, strew_coded_model *coded, strew_voxel_model *model,
                                    strew_error *error) {
    size_t index = scene->first_free_model;
    while (index < scene->model_count && scene->models[index].model) {
        index++;
    }
    STREW_TRY(strew_check_count("voxel models", index + 1, STREW_MAX_VOXEL_MODELS, error));
    strew_model_slot *slots = strew_grow(&scene->pool.allocator, scene->models, scene->model_count, &scene->model_room,
                                         index + 1, sizeof *slots);
    scene->models = slots ? slots : scene->models;
    strew_diary *diary = &scene->diaries[STREW_DIARY_MODELS];
    if (!slots || !strew_diary_reach(diary, &scene->pool.allocator, index + 1) ||
        !strew_volume_move(&coded->own_pool, &scene->pool, &coded->volume)) {
        return strew_out_of_memory(error);
    }
    if (index == scene->model_count) {
        slots[scene->model_count++].generation = 0;
    }
    slots[index].model = coded;
    coded->slot = (uint32_t)index;
    strew_diary_note(diary, index);
    scene->first_free_model = index + 1;
    *model = (strew_voxel_model){(uint32_t)index, ++slots[index].generation};
    return STREW_OK;
}

strew_status strew_voxel_scene_add_model(strew_voxel_scene *scene, const strew_voxel_model_def *def,
                                         strew_voxel_model *model, strew_error *error) {
    strew_coded_model *coded = NULL;
    STREW_TRY(strew_model_encode(def, &scene->pool.allocator, &coded, error));
    const strew_status status = strew_scene_take_model(scene, coded, model, error);
    if (status != STREW_OK) {
        strew_coded_model_destroy(NULL, coded);
    }
    return status;
}

strew_status strew_scene_find_model(const strew_voxel_scene *scene, strew_voxel_model model, strew_coded_model **coded,
                                    strew_error *error) {
    const bool is_live = model.index < scene->model_count && scene->models[model.index].generation == model.generation;
    *coded = is_live ? scene->models[model.index].model : NULL;
    if (!*coded) {
        (void)strew_fail(error, STREW_INVALID, "voxel model %u has been removed, or was never added",
                         (unsigned)model.index);
        return STREW_INVALID;
    }
    return STREW_OK;
}

strew_status strew_voxel_scene_remove_model(strew_voxel_scene *scene, strew_voxel_model model, strew_error *error) {
    strew_coded_model *coded = NULL;
    STREW_TRY(strew_scene_find_model(scene, model, &coded, error));
    if (coded->users) {
        return strew_fail(error, STREW_INVALID, "voxel model %u cannot be removed, as %zu instances still have it",
                          (unsigned)model.index, coded->users);
    }
    strew_coded_model_destroy(&scene->pool, coded);
    scene->models[model.index].model = NULL;
    strew_diary_note(&scene->diaries[STREW_DIARY_MODELS], model.index);
    scene->first_free_model = model.index < scene->first_free_model ? model.index : scene->first_free_model;
    return STREW_OK;
}

// Makes sure that there is a slot of this number. A new one is free, and grey.
static bool reach_palette(strew_voxel_scene *scene, size_t index) {
    if (index < scene->palette_count) {
        return true;
    }
    const strew_allocator *allocator = &scene->pool.allocator;
    const size_t base = index * STREW_VOXEL_VALUES;
    strew_palette_slot *slots =
        strew_grow(allocator, scene->palettes, index, &scene->palette_room, index + 1, sizeof *slots);
    scene->palettes = slots ? slots : scene->palettes;
    strew_voxel_material *materials = strew_grow(allocator, scene->materials, base, &scene->material_room,
                                                 base + STREW_VOXEL_VALUES, sizeof *materials);
    scene->materials = materials ? materials : scene->materials;
    if (!slots || !materials || !strew_diary_reach(&scene->diaries[STREW_DIARY_PALETTES], allocator, index + 1)) {
        return false;
    }
    for (size_t value = 0; value < STREW_VOXEL_VALUES; value++) {
        materials[base + value] = grey;
    }
    slots[scene->palette_count++] = (strew_palette_slot){0};
    return true;
}

bool strew_scene_start_palettes(strew_voxel_scene *scene) {
    if (!reach_palette(scene, 0)) {
        return false;
    }
    scene->palettes[0].count = STREW_VOXEL_VALUES;
    strew_diary_note(&scene->diaries[STREW_DIARY_PALETTES], 0);
    return true;
}

void strew_scene_set_materials(strew_voxel_scene *scene, size_t first, const strew_voxel_material *materials,
                               size_t count) {
    if (count > 0) {
        memcpy(scene->materials + first, materials, count * sizeof *materials);
        strew_diary_note(&scene->diaries[STREW_DIARY_PALETTES], first / STREW_VOXEL_VALUES);
    }
}

static strew_status check_materials(const strew_voxel_material *materials, size_t count, strew_error *error) {
    for (size_t index = 0; index < count; index++) {
        STREW_TRY(strew_check_number("a material's glow", (double)materials[index].glow, 0.0, MAX_GLOW, error));
    }
    return STREW_OK;
}

strew_status strew_voxel_scene_paint(strew_voxel_scene *scene, uint32_t first, const strew_voxel_material *materials,
                                     size_t count, strew_error *error) {
    if (first > STREW_VOXEL_VALUES || count > STREW_VOXEL_VALUES - first) {
        return strew_fail(error, STREW_INVALID, "%zu materials from slot %u on do not fit in the world's %d", count,
                          (unsigned)first, STREW_VOXEL_VALUES);
    }
    STREW_TRY(check_materials(materials, count, error));
    for (size_t index = 0; index < count; index++) {
        scene->is_painted[first + index] = true;
    }
    strew_scene_set_materials(scene, first, materials, count);
    return STREW_OK;
}

static strew_status check_palette_def(const strew_voxel_material *materials, size_t count, strew_error *error) {
    STREW_TRY(strew_check_number("the number of a palette's materials", (double)count, 1, STREW_VOXEL_VALUES, error));
    return check_materials(materials, count, error);
}

strew_status strew_voxel_scene_add_palette(strew_voxel_scene *scene, const strew_voxel_material *materials,
                                           size_t count, strew_voxel_palette *palette, strew_error *error) {
    STREW_TRY(check_palette_def(materials, count, error));
    size_t index = scene->first_free_palette;
    while (index < scene->palette_count && scene->palettes[index].count) {
        index++;
    }
    STREW_TRY(strew_check_count("palettes", index, STREW_MAX_VOXEL_PALETTES, error));
    if (!reach_palette(scene, index)) {
        return strew_out_of_memory(error);
    }
    strew_scene_set_materials(scene, index * STREW_VOXEL_VALUES, materials, count);
    scene->palettes[index].count = (uint32_t)count;
    scene->first_free_palette = index + 1;
    *palette = (strew_voxel_palette){(uint32_t)index * STREW_VOXEL_VALUES, ++scene->palettes[index].generation};
    return STREW_OK;
}

strew_status strew_scene_check_palette(const strew_voxel_scene *scene, strew_voxel_palette palette, uint8_t top_value,
                                       strew_error *error) {
    const size_t index = palette.base / STREW_VOXEL_VALUES;
    if (index >= scene->palette_count || scene->palettes[index].count == 0 ||
        scene->palettes[index].generation != palette.generation) {
        return strew_fail(error, STREW_INVALID, "the palette at %u has been removed, or was never added",
                          (unsigned)palette.base);
    }
    if (palette.base % STREW_VOXEL_VALUES + top_value >= scene->palettes[index].count) {
        return strew_fail(error, STREW_INVALID, "the palette at %u ends before value %d, which the model uses",
                          (unsigned)palette.base, top_value);
    }
    return STREW_OK;
}

strew_status strew_scene_repaint(strew_voxel_scene *scene, strew_voxel_palette palette,
                                 const strew_voxel_material *materials, size_t count, strew_error *error) {
    STREW_TRY(strew_scene_check_palette(scene, palette, 0, error));
    STREW_TRY(check_palette_def(materials, count, error));
    strew_scene_set_materials(scene, palette.base, materials, count);
    strew_palette_slot *slot = &scene->palettes[palette.base / STREW_VOXEL_VALUES];
    slot->count = count > slot->count ? (uint32_t)count : slot->count;
    return STREW_OK;
}

strew_status strew_voxel_scene_remove_palette(strew_voxel_scene *scene, strew_voxel_palette palette,
                                              strew_error *error) {
    const size_t index = palette.base / STREW_VOXEL_VALUES;
    STREW_TRY(strew_scene_check_palette(scene, palette, 0, error));
    if (index == 0) {
        return strew_fail(error, STREW_INVALID, "the world's own palette cannot be removed");
    }
    if (scene->palettes[index].users) {
        return strew_fail(error, STREW_INVALID, "the palette at %u cannot be removed, as %zu instances still have it",
                          (unsigned)palette.base, scene->palettes[index].users);
    }
    scene->palettes[index].count = 0;
    scene->first_free_palette = index < scene->first_free_palette ? index : scene->first_free_palette;
    return STREW_OK;
}
