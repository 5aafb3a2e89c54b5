// A game's loop: a player walks through the middle of a pack's world, whose cells come and go around them. If its
// ground is a heightfield, a shell makes a crater on the way.
//
//     strew pack forest.yaml -o forest.strewpack && example-game_loop forest.strewpack
#include <strew/strew.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 600, BUDGET = 50000 };

static strew_error error;

static void must(strew_status status) {
    if (status != STREW_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void *resized(void *memory, size_t size) {
    void *now = realloc(memory, size > 0 ? size : 1);
    must(now ? STREW_OK : strew_fail(&error, STREW_OUT_OF_MEMORY, "out of memory"));
    return now;
}

static strew_pack *load(const char *path) {
    FILE *file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    must(size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? STREW_OK
                                                    : strew_fail(&error, STREW_IO_FAILED, "cannot read %s", path));
    void *bytes = resized(NULL, (size_t)size);
    strew_pack_def def = strew_pack_def_default();
    def.bytes = bytes;
    def.size = fread(bytes, 1, (size_t)size, file);
    strew_pack *pack;
    must(strew_pack_load(&def, &pack, &error));
    free(bytes);
    (void)fclose(file);
    return pack;
}

// What the renderer keeps: for each of the streamer's slots, a set for each model. Null for a slot with no cell.
typedef struct renderer {
    strew_instance_set **sets;
    size_t set_count;
    size_t news[3]; // how much of each kind it has had
} renderer;

static void show(renderer *view, const strew_world *world, const strew_cell_event *event) {
    const size_t models = strew_world_describe(world).model_count;
    const size_t needed = (event->slot + 1) * models;
    if (!view->sets || view->set_count < needed) {
        view->sets = resized(view->sets, needed * sizeof(strew_instance_set *));
        while (view->set_count < needed) {
            view->sets[view->set_count++] = NULL;
        }
    }
    for (uint32_t model = 0; model < models; model++) {
        strew_instance_set **set = &view->sets[event->slot * models + model];
        strew_instance_set_destroy(*set);
        *set = NULL;
        if (event->kind != STREW_CELL_LEFT) {
            strew_instance_set_def def = strew_instance_set_def_default();
            def.prototype.mesh = strew_world_model(world, model)->mesh;
            def.origin = (strew_xz){event->region.min_x, event->region.min_z};
            must(strew_instance_set_create(&def, set, &error));
            must(strew_instance_set_append(*set, &event->instances, model, NULL, &error));
        }
    }
    view->news[event->kind]++;
}

// A real renderer would give the camera's matrix too, and draw the indices that come back.
static size_t draw(const renderer *view, strew_xyz eye) {
    size_t drawn = 0;
    for (size_t index = 0; index < view->set_count; index++) {
        if (view->sets[index]) {
            const strew_instance_set_info set = strew_instance_set_describe(view->sets[index]);
            strew_culling culling = strew_culling_default();
            culling.eye = (strew_vec3){(float)(eye.x - set.origin.x), (float)eye.y, (float)(eye.z - set.origin.z)};
            culling.distance = (strew_range){100, 250};
            uint32_t *visible = resized(NULL, set.count * sizeof *visible);
            drawn += strew_instance_set_cull(view->sets[index], &culling, visible, NULL);
            free(visible);
        }
    }
    return drawn;
}

// A copy of a heightfield, with a bowl in it.
static strew_ground *with_crater(const strew_ground *ground, strew_xz centre, double radius) {
    const strew_ground_info was = strew_ground_describe(ground);
    float *heights = resized(NULL, (size_t)was.columns * was.rows * sizeof *heights);
    for (uint32_t row = 0; row < was.rows; row++) {
        for (uint32_t column = 0; column < was.columns; column++) {
            const double away = hypot(was.region.min_x + column * was.step_x - centre.x,
                                      was.region.min_z + row * was.step_z - centre.z);
            strew_surface post;
            heights[(size_t)row * was.columns + column] =
                strew_heightfield_post(ground, column, row, &post) ? post.height - (float)fmax(radius - away, 0) : NAN;
        }
    }
    strew_heightfield_def def = strew_heightfield_def_default();
    def.posts = (strew_posts){was.columns, was.rows, was.step_x, was.step_z, was.diagonal, .heights = heights};
    def.origin = (strew_xz){was.region.min_x, was.region.min_z};
    strew_ground *dug;
    must(strew_heightfield_create(&def, &dug, &error));
    free(heights);
    return dug;
}

int main(int count, char **arguments) {
    must(count == 2 ? STREW_OK : strew_fail(&error, STREW_INVALID, "name a pack"));
    strew_pack *pack = load(arguments[1]);
    strew_streamer_def def = strew_streamer_def_default();
    def.world = strew_pack_describe(pack).world;
    const strew_world_info world = strew_world_describe(def.world);
    strew_streamer *streamer;
    must(strew_streamer_create(&def, &streamer, &error));

    renderer view = {0};
    strew_ground *dug = NULL;
    strew_world *shelled = NULL;
    size_t drawn = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const strew_xz player = {(world.region.min_x + world.region.max_x - FRAMES) / 2 + frame,
                                 (world.region.min_z + world.region.max_z) / 2};
        if (frame == FRAMES / 2 && strew_ground_describe(world.ground).kind == STREW_GROUND_HEIGHTFIELD) {
            dug = with_crater(world.ground, (strew_xz){player.x + 40, player.z}, 20);
            must(strew_world_revise(def.world, &(strew_revision){.ground = dug}, &shelled, &error));
            def.world = shelled;
            must(strew_streamer_revise(streamer, &def, &error));
        }
        strew_streamer_news news;
        must(strew_streamer_update(streamer, &player, 1, BUDGET, &news, &error));
        for (size_t index = 0; index < news.event_count; index++) {
            show(&view, def.world, &news.events[index]);
        }
        strew_surface underfoot = {0};
        (void)strew_ground_sample(dug ? dug : world.ground, player.x, player.z, &underfoot);
        drawn += draw(&view, (strew_xyz){player.x, (double)underfoot.height + 1.7, player.z});
    }
    printf("%zu cells entered, %zu changed and %zu left. A frame drew %zu instances\n", view.news[STREW_CELL_ENTERED],
           view.news[STREW_CELL_CHANGED], view.news[STREW_CELL_LEFT], drawn / FRAMES);

    for (size_t index = 0; index < view.set_count; index++) {
        strew_instance_set_destroy(view.sets[index]);
    }
    free(view.sets);
    strew_streamer_destroy(streamer);
    strew_world_destroy(shelled);
    strew_ground_destroy(dug);
    strew_pack_destroy(pack);
    return 0;
}
