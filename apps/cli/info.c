// strew info: the facts about a heightmap, a mesh, a voxel file, a vector file, a recipe or a pack.
#include "report.h"
#include "selection.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static json_t *real_or_null(float value) {
    return isfinite(value) ? json_real((double)value) : json_null();
}

static json_t *vector_json(strew_vec3 vector) {
    return json_pack("[f, f, f]", (double)vector.x, (double)vector.y, (double)vector.z);
}

static exit_status print_raster(const arguments *asked, const strew_raster *raster) {
    strew_range range = {INFINITY, -INFINITY};
    uint64_t holes = 0;
    for (size_t i = 0; i < (size_t)raster->columns * raster->rows; i++) {
        const float sample = raster->samples[i];
        if (isfinite(sample)) {
            range = (strew_range){sample < range.min ? sample : range.min, sample > range.max ? sample : range.max};
        } else {
            holes++;
        }
    }
    if (has_flag(asked, FLAG_JSON)) {
        return strew_print_json(json_pack("{s:I, s:I, s:[f, f], s:o, s:o, s:I}", "columns", (json_int_t)raster->columns,
                                          "rows", (json_int_t)raster->rows, "step", raster->step_x, raster->step_z,
                                          "min", real_or_null(range.min), "max", real_or_null(range.max), "holes",
                                          (json_int_t)holes));
    }
    (void)printf("%s: a heightmap\n  posts      %u columns x %u rows\n", asked->operands[0], raster->columns,
                 raster->rows);
    if (raster->is_gis) {
        (void)printf("  step       %.8g x %.8g m\n  extent     %.8g x %.8g m\n", raster->step_x, raster->step_z,
                     raster->step_x * (raster->columns - 1), raster->step_z * (raster->rows - 1));
    }
    if (range.min <= range.max && raster->is_gis) {
        (void)printf("  heights    %.7g to %.7g m\n", (double)range.min, (double)range.max);
    } else if (range.min <= range.max) {
        (void)printf("  samples    %.7g to %.7g, where full scale is %.10g\n", (double)range.min, (double)range.max,
                     raster->full_scale);
    }
    (void)printf("  holes      %s post%s\n", strew_count_text(holes).text, strew_plural(holes));
    return EXIT_DONE;
}

static exit_status describe_raster(const arguments *asked) {
    strew_raster_def def = strew_raster_def_default();
    def.path = asked->operands[0];
    def.columns = asked->raw_columns;
    def.rows = asked->raw_rows;
    def.heights = true;
    def.logger = strew_warnings;
    strew_raster *raster = NULL;
    strew_error error;
    if (strew_raster_read(&def, &raster, &error) != STREW_OK) {
        return strew_report_failure(&error);
    }
    const exit_status status = print_raster(asked, raster);
    strew_raster_destroy(raster);
    return status;
}

static exit_status print_mesh(const arguments *asked, const strew_mesh *mesh) {
    const strew_vec3 min = mesh->bounds.min, max = mesh->bounds.max;
    if (has_flag(asked, FLAG_JSON)) {
        return strew_print_json(json_pack("{s:I, s:o, s:o}", "triangles", (json_int_t)(mesh->index_count / 3), "min",
                                          vector_json(min), "max", vector_json(max)));
    }
    (void)printf("%s: a mesh\n  triangles  %s, in %zu part%s\n", asked->operands[0],
                 strew_count_text(mesh->index_count / 3).text, mesh->part_count, strew_plural(mesh->part_count));
    (void)printf("  size       %g x %g x %g m\n  min        %g, %g, %g\n  max        %g, %g, %g\n",
                 (double)(max.x - min.x), (double)(max.y - min.y), (double)(max.z - min.z), (double)min.x,
                 (double)min.y, (double)min.z, (double)max.x, (double)max.y, (double)max.z);
    for (size_t i = 0; i < mesh->joint_count; i++) {
        const strew_joint *joint = &mesh->joints[i];
        (void)printf("  joint      %s: %g, %g, %g\n", joint->name, (double)joint->position.x, (double)joint->position.y,
                     (double)joint->position.z);
    }
    return EXIT_DONE;
}

static exit_status describe_mesh(const arguments *asked) {
    strew_mesh *mesh = NULL;
    strew_error error;
    if (strew_mesh_read(asked->operands[0], &strew_warnings, &mesh, &error) != STREW_OK) {
        return strew_report_failure(&error);
    }
    const exit_status status = print_mesh(asked, mesh);
    strew_mesh_destroy(mesh);
    return status;
}

// Each model's voxels count once, however often it is placed.
static exit_status print_voxels(const arguments *asked, const strew_vox *vox) {
    uint64_t voxels = 0;
    for (size_t i = 0; i < vox->model_count; i++) {
        voxels += vox->models[i].sparse_count;
    }
    if (has_flag(asked, FLAG_JSON)) {
        return strew_print_json(
            json_pack("{s:I, s:I}", "models", (json_int_t)vox->model_count, "voxels", (json_int_t)voxels));
    }
    const strew_voxel_box box = strew_vox_box(vox);
    const strew_int3 size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    (void)printf("%s: a voxel file\n  models     %s\n  voxels     %s\n", asked->operands[0],
                 strew_count_text(vox->model_count).text, strew_count_text(voxels).text);
    (void)printf("  frames     %s\n  placements %s\n", strew_count_text(vox->frame_count).text,
                 strew_count_text(vox->frames[0].placement_count).text);
    (void)printf("  box        %d x %d x %d voxels, or %g x %g x %g m\n", size.x, size.y, size.z,
                 size.x * STREW_VOX_METRES_PER_VOXEL, size.y * STREW_VOX_METRES_PER_VOXEL,
                 size.z * STREW_VOX_METRES_PER_VOXEL);
    return EXIT_DONE;
}

static exit_status describe_voxels(const arguments *asked) {
    strew_vox *vox = NULL;
    strew_error error;
    if (strew_vox_read(asked->operands[0], &vox, &error) != STREW_OK) {
        return strew_report_failure(&error);
    }
    const exit_status status = print_voxels(asked, vox);
    strew_vox_destroy(vox);
    return status;
}

static exit_status describe_vector(const arguments *asked) {
    strew_vector_info info;
    strew_error error;
    if (strew_vector_describe(asked->operands[0], &strew_warnings, &info, &error) != STREW_OK) {
        return strew_report_failure(&error);
    }
    if (has_flag(asked, FLAG_JSON)) {
        return strew_print_json(json_pack("{s:I, s:I, s:I, s:I, s:[f, f], s:[f, f], s:b}", "points",
                                          (json_int_t)info.point_count, "lines", (json_int_t)info.line_count,
                                          "polygons", (json_int_t)info.polygon_count, "holes",
                                          (json_int_t)info.hole_count, "min", info.min_x, info.min_y, "max", info.max_x,
                                          info.max_y, "degrees", info.is_in_degrees));
    }
    (void)printf("%s: a vector file\n  points     %s\n  lines      %s\n  polygons   %s, with %s hole%s\n",
                 asked->operands[0], strew_count_text(info.point_count).text, strew_count_text(info.line_count).text,
                 strew_count_text(info.polygon_count).text, strew_count_text(info.hole_count).text,
                 strew_plural(info.hole_count));
    (void)printf("  %-9s  %.10g to %.10g\n  %-9s  %.10g to %.10g\n", info.is_in_degrees ? "longitude" : "x", info.min_x,
                 info.max_x, info.is_in_degrees ? "latitude" : "y", info.min_y, info.max_y);
    return EXIT_DONE;
}

// The name of one of a layer's own models or, after those, of its kit's. Null past the last.
static const char *model_name(const strew_world *world, const strew_layer_def *layer, size_t index) {
    const strew_kit *kit = &layer->along.kit;
    if (index < layer->choice_count) {
        return strew_world_model(world, layer->choices[index].model)->name;
    }
    index -= layer->choice_count;
    for (size_t i = 0; i < kit->part_count + kit->span_count; i++) {
        const strew_kit_group *group =
            i < kit->part_count ? &kit->parts[i].group : &kit->spans[i - kit->part_count].group;
        if (index < group->member_count) {
            return strew_world_model(world, group->members[index].choice.model)->name;
        }
        index -= group->member_count;
    }
    return NULL;
}

static json_t *layer_json(const strew_world *world, const strew_layer_def *layer) {
    json_t *names = json_array();
    for (size_t i = 0; model_name(world, layer, i); i++) {
        if (json_array_append_new(names, json_string(model_name(world, layer, i))) != 0) {
            json_decref(names);
            return NULL;
        }
    }
    return json_pack("{s:o}", "models", names);
}

// A program may pack a model with no mesh.
static size_t triangle_count(const strew_model *model) {
    return model->mesh ? model->mesh->index_count / 3 : 0;
}

// The seed is text, because many readers of JSON would round it.
static json_t *recipe_json(const selection *chosen) {
    const strew_world_info *info = &chosen->info;
    json_t *layers = json_object(), *models = json_object();
    for (uint32_t i = 0; i < info->layer_count; i++) {
        const strew_layer_def *layer = strew_world_layer(chosen->world, i);
        layers = strew_json_with(layers, layer->name, layer_json(chosen->world, layer));
    }
    for (uint32_t i = 0; i < info->model_count; i++) {
        const strew_model *model = strew_world_model(chosen->world, i);
        models = strew_json_with(
            models, model->name,
            json_pack("{s:s?, s:I}", "source", model->source, "triangles", (json_int_t)triangle_count(model)));
    }
    return json_pack("{s:o, s:[f, f, f, f], s:o, s:o}", "seed", json_sprintf("%" PRIu64, info->seed), "region",
                     info->region.min_x, info->region.min_z, info->region.max_x, info->region.max_z, "layers", layers,
                     "models", models);
}

static exit_status describe_recipe(selection *chosen, void *context) {
    const char *kind = context;
    if (has_flag(chosen->asked, FLAG_JSON)) {
        return strew_print_json(recipe_json(chosen));
    }
    const strew_world_info *info = &chosen->info;
    const strew_ground_info ground = strew_ground_describe(info->ground);
    (void)printf("%s: %s\n  seed       %" PRIu64 "\n  region     %.10g,%.10g,%.10g,%.10g\n", chosen->asked->operands[0],
                 kind, info->seed, info->region.min_x, info->region.min_z, info->region.max_x, info->region.max_z);
    if (ground.kind == STREW_GROUND_FLAT) {
        (void)printf("  ground     flat, at %g m\n", (double)ground.heights.min);
    } else if (ground.kind == STREW_GROUND_MESH) {
        (void)printf("  ground     a mesh, from %g to %g m high\n", (double)ground.heights.min,
                     (double)ground.heights.max);
    } else {
        (void)printf("  ground     %u x %u posts, %g x %g m apart, from %g to %g m high\n", ground.columns, ground.rows,
                     ground.step_x, ground.step_z, (double)ground.heights.min, (double)ground.heights.max);
    }
    for (uint32_t i = 0; i < info->layer_count; i++) {
        const strew_layer_def *layer = strew_world_layer(chosen->world, i);
        (void)printf("  layer      %s", layer->name);
        for (size_t k = 0; model_name(chosen->world, layer, k); k++) {
            (void)printf("%s %s", k == 0 ? ":" : ",", model_name(chosen->world, layer, k));
        }
        (void)putchar('\n');
    }
    for (uint32_t i = 0; i < info->model_count; i++) {
        const strew_model *model = strew_world_model(chosen->world, i);
        (void)printf("  model      %s: %s, %s triangles\n", model->name, model->source ? model->source : "no source",
                     strew_count_text(triangle_count(model)).text);
    }
    return EXIT_DONE;
}

static exit_status run(const arguments *asked) {
    // A file that only has a pack's name is read as one too, to say what is wrong with it.
    if (strew_is_pack_file(asked->operands[0]) || has_extension(asked->operands[0], ".strewpack")) {
        return strew_with_selection(asked, describe_recipe, (char[]){"a pack"});
    }
    if (strew_is_raster_path(asked->operands[0])) {
        return describe_raster(asked);
    }
    if (strew_is_vox_path(asked->operands[0])) {
        return describe_voxels(asked);
    }
    if (strew_is_mesh_path(asked->operands[0])) {
        return describe_mesh(asked);
    }
    if (strew_is_vector_path(asked->operands[0])) {
        return describe_vector(asked);
    }
    if (is_recipe_path(asked->operands[0])) {
        return strew_with_selection(asked, describe_recipe, (char[]){"a recipe"});
    }
    (void)fprintf(stderr,
                  "%s: its extension is not that of a heightmap, a mesh, a vector file, a recipe or a pack; "
                  "strew info --help lists them\n",
                  asked->operands[0]);
    return EXIT_FAILED;
}

const command strew_info_command = {
    .name = "info",
    .operand = "FILE",
    .summary = "describe a heightmap, a mesh, a vector file, a recipe or a pack",
    .details = "Reads a file as a scatter would, and describes it. The extension says what it is:\n"
               "a heightmap (.png .exr .raw .r16 .tif .tiff .hgt .asc),\n"
               "a mesh (.glb .gltf .obj .fbx .dae .ply .stl), a MagicaVoxel file (.vox),\n"
               "a GIS vector file (.geojson .json .shp .gpkg), a recipe (.yaml .yml) or a pack (any name).",
    .examples = "  strew info forest.yaml\n"
                "  strew info valley.r16 --size 714,975 --json\n",
    .flags = FLAG_BIT(FLAG_RAW_SIZE) | FLAG_BIT(FLAG_JSON),
    .run = run,
};
