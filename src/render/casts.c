// The scene's models. Each of the world's is voxelised once for each size at which it is used, in steps of the square
// root of two, so that its voxels are always from 0.5 to 0.71 of the scene's.
#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/diorama.h"
#include "render/mould.h"

#define ROOT_OF_TWO 1.4142135623730951

// A mould is made coarser until it is within these.
#define MOST_MOULD_VOXELS 16777216.0
#define MOST_MOULD_SIDE 4096.0

// Voxels of the scene. What is shorter than this is not thickened, which would make a flower into a boulder.
#define SHORTEST_THICKENED 3.0

#define OUTFIT_PURPOSE 0x6f7574666974

static strew_extent bounds_of(const strew_likeness *pose) {
    if (pose->mesh) {
        return (strew_extent){strew_vector_of(pose->mesh->bounds.min), strew_vector_of(pose->mesh->bounds.max)};
    }
    const strew_vector anchor = strew_anchor_of(pose->voxels);
    const strew_vector size = {pose->voxels->size.x, pose->voxels->size.y, pose->voxels->size.z};
    return (strew_extent){strew_vector_scale(anchor, -(double)pose->voxel_size),
                          strew_vector_scale(strew_vector_subtract(size, anchor), (double)pose->voxel_size)};
}

strew_status strew_open_wardrobes(strew_builder *builder) {
    const strew_diorama_def *def = builder->def;
    builder->models = strew_allocate(&def->allocator, builder->world.model_count, sizeof *builder->models);
    if (!builder->models) {
        return strew_out_of_memory(builder->error);
    }
    for (uint32_t model = 0; model < builder->world.model_count; model++) {
        strew_wardrobe *wardrobe = &builder->models[model];
        strew_model_look *look = &wardrobe->look;
        *wardrobe = (strew_wardrobe){.own.mesh = strew_world_model(def->world, model)->mesh};
        *look = def->model_looks ? def->model_looks[model] : *look;
        if (!look->poses && wardrobe->own.mesh) {
            *look = (strew_model_look){&wardrobe->own, 1, 1, look->lamp};
        }
        for (size_t pose = 0; look->poses && pose < (size_t)look->outfit_count * look->frame_count; pose++) {
            const strew_extent bounds = bounds_of(&look->poses[pose]);
            wardrobe->bounds = pose ? strew_extent_join(wardrobe->bounds, bounds) : bounds;
        }
    }
    return STREW_OK;
}

// The greatest level whose scale is at most this.
static int32_t level_of(double scale) {
    int exponent = 0;
    const double fraction = frexp(scale, &exponent);
    return 2 * (exponent - 1) + (2 * fraction >= ROOT_OF_TWO);
}

static double scale_of(int32_t level) {
    const int32_t odd = level & 1;
    return ldexp(odd ? ROOT_OF_TWO : 1.0, (level - odd) / 2);
}

// Lowers the axis that has the most voxels, until a mould of these sides has room for the model.
static void fit_levels(const double sides[3], double resolution, int32_t levels[3]) {
    for (;;) {
        double voxels[3];
        size_t longest = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            voxels[axis] = sides[axis] * resolution * scale_of(levels[axis]) + 2 * STREW_MOULD_MARGIN + 1;
            longest = voxels[axis] > voxels[longest] ? axis : longest;
        }
        if (!(voxels[longest] > MOST_MOULD_SIDE || voxels[0] * voxels[1] * voxels[2] > MOST_MOULD_VOXELS)) {
            return;
        }
        levels[longest]--;
    }
}

// An axis that is stretched more than the others goes up by whole doublings, which leaves fewer casts.
static strew_cast cast_for(const strew_builder *builder, const strew_wardrobe *wardrobe, strew_vec3 scale,
                           bool is_joined) {
    const double resolution = builder->made->info.resolution;
    const strew_vector size = strew_vector_subtract(wardrobe->bounds.max, wardrobe->bounds.min);
    const double scales[] = {fabs((double)scale.x), fabs((double)scale.y), fabs((double)scale.z)};
    const double least = strew_low(scales[0], strew_low(scales[1], scales[2]));
    const double length = strew_longest_axis(strew_vector_times(size, strew_vector_of(scale))) * resolution;
    strew_cast cast = {.thickens = is_joined || length >= SHORTEST_THICKENED};
    for (size_t axis = 0; axis < 3; axis++) {
        cast.levels[axis] = level_of(least) + level_of(scales[axis] / least) / 2 * 2;
    }
    const strew_likeness *pose = wardrobe->look.poses;
    if (!pose->mesh && 2 * resolution * least * (double)pose->voxel_size >= 1.0) {
        return (strew_cast){.levels = {INT32_MAX}};
    }
    return cast;
}

typedef struct glow {
    const strew_voxel_material *materials;
    strew_vector sum;
    double count;
} glow;

static void add_glow(void *context, strew_voxel voxel) {
    glow *found = context;
    if (found->materials[voxel.value].glow > 0.0F) {
        found->sum = strew_vector_add(found->sum, (strew_vector){voxel.x + 0.5, voxel.y + 0.5, voxel.z + 0.5});
        found->count++;
    }
}

static strew_status add_frame(strew_builder *builder, strew_cast *cast, const strew_voxel_model_def *voxels,
                              const strew_voxel_material *materials) {
    strew_diorama *made = builder->made;
    strew_cast_frame *frames = strew_grow(&made->allocator, made->frames, made->frame_count, &made->frame_room,
                                          made->frame_count + 1, sizeof *frames);
    if (!frames) {
        return strew_out_of_memory(builder->error);
    }
    made->frames = frames;
    strew_cast_frame *frame = &frames[made->frame_count];
    STREW_TRY(strew_voxel_scene_add_model(made->scene, voxels, &frame->model, builder->error));
    STREW_TRY(
        strew_voxel_scene_add_palette(made->scene, materials, STREW_VOXEL_VALUES, &frame->palette, builder->error));
    if (made->frame_count++ == cast->first_frame) {
        glow found = {.materials = materials};
        strew_each_voxel(voxels, add_glow, &found);
        const strew_vector above = {voxels->size.x / 2.0, voxels->size.y + 2.0, voxels->size.z / 2.0};
        const strew_vector at = strew_vector_subtract(
            found.count > 0 ? strew_vector_scale(found.sum, 1 / found.count) : above, strew_anchor_of(voxels));
        cast->light = strew_vector_round(
            (strew_vector){at.x / cast->resolution.x, at.y / cast->resolution.y, at.z / cast->resolution.z});
    }
    STREW_TRY(strew_check_scene_size(builder));
    return strew_builder_report(builder, 0.0);
}

static strew_status mould_frame(strew_builder *builder, strew_cast *cast, const strew_likeness *pose,
                                strew_extent bounds) {
    const strew_mould mould = {pose, bounds, cast->resolution, cast->thickens, builder->def, &builder->srgb};
    strew_moulded moulded = {0};
    strew_status status = strew_mould_make(&mould, &moulded, builder->error);
    if (status == STREW_OK) {
        status = add_frame(builder, cast, &moulded.def, moulded.materials);
    }
    strew_release(&builder->def->allocator, moulded.def.dense);
    return status;
}

static strew_status make_cast(strew_builder *builder, const strew_wardrobe *wardrobe, strew_cast *cast) {
    const strew_likeness *poses = wardrobe->look.poses + (size_t)cast->outfit * wardrobe->look.frame_count;
    const double own = poses->mesh ? DBL_MAX : 1 / (double)poses->voxel_size;
    const bool is_own = cast->levels[0] == INT32_MAX;
    cast->resolution = (strew_vector){own, own, own};
    if (!is_own) {
        const strew_vector size = strew_vector_subtract(wardrobe->bounds.max, wardrobe->bounds.min);
        const double fine = 2 * builder->made->info.resolution;
        int32_t levels[] = {cast->levels[0], cast->levels[1], cast->levels[2]};
        fit_levels((const double[]){size.x, size.y, size.z}, fine, levels);
        const strew_vector scales = {scale_of(levels[0]), scale_of(levels[1]), scale_of(levels[2])};
        cast->resolution = strew_vector_least(cast->resolution, strew_vector_scale(scales, fine));
    }
    cast->first_frame = builder->made->frame_count;
    cast->frame_count = wardrobe->look.frame_count;
    for (const strew_likeness *pose = poses; pose < poses + cast->frame_count; pose++) {
        STREW_TRY(is_own ? add_frame(builder, cast, pose->voxels, pose->materials)
                         : mould_frame(builder, cast, pose, wardrobe->bounds));
    }
    return STREW_OK;
}

strew_status strew_find_cast(strew_builder *builder, uint32_t model, uint64_t id, strew_vec3 scale, bool is_joined,
                             size_t *cast) {
    strew_diorama *made = builder->made;
    strew_wardrobe *wardrobe = &builder->models[model];
    strew_cast wanted = cast_for(builder, wardrobe, scale, is_joined);
    wanted.outfit = (uint32_t)(strew_hash(id, OUTFIT_PURPOSE) % wardrobe->look.outfit_count);
    for (size_t next = wardrobe->first_cast; next; next = made->casts[*cast].next) {
        const strew_cast *known = &made->casts[ *cast = next - 1];
        if (known->outfit == wanted.outfit && known->thickens == wanted.thickens &&
            memcmp(known->levels, wanted.levels, sizeof wanted.levels) == 0) {
            return STREW_OK;
        }
    }
    strew_cast *casts = strew_grow(&made->allocator, made->casts, made->cast_count, &made->cast_room,
                                   made->cast_count + 1, sizeof *casts);
    if (!casts) {
        return strew_out_of_memory(builder->error);
    }
    made->casts = casts;
    const strew_status status = make_cast(builder, wardrobe, &wanted);
    if (status != STREW_OK) {
        return strew_fail(builder->error, status, "model \"%s\": %s", strew_world_model(made->world, model)->name,
                          builder->error ? builder->error->message : "");
    }
    wanted.next = wardrobe->first_cast;
    *cast = made->cast_count++;
    casts[*cast] = wanted;
    wardrobe->first_cast = made->cast_count;
    return STREW_OK;
}
