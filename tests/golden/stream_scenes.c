// The streamer's news.
#include "golden.h"

static strew_world *make_world(const golden_trial *trial, const strew_ground *ground, float clearance) {
    const strew_world_def def = world_on(trial, ground);
    strew_world *world;
    check(strew_world_create(&def, &world, &last_error));
    const strew_model model = {.name = "box", .bounds = {{-0.3F, 0, -1.1F}, {0.7F, 4, 0.2F}}};
    check(strew_world_add_model(world, &model, NULL, &last_error));
    strew_choice choice = strew_choice_default();
    choice.tilt_degrees = 25;
    strew_layer_def layer = strew_layer_def_default();
    layer.name = "trees";
    layer.choices = &choice;
    layer.choice_count = 1;
    layer.density = 0.02;
    layer.pose.scale = strew_scale_uniform(0.5F, 2);
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
    layer.name = "grass";
    layer.density = 1;
    layer.avoid = &(strew_proximity){.layer = "trees", .distance = clearance};
    layer.avoid_count = 1;
    check(strew_world_add_layer(world, &layer, NULL, &last_error));
    return world;
}

// Returns whether the cap ever kept a cell out.
static bool play_walk(golden_trial *trial, strew_streamer *streamer, strew_xz *viewers) {
    bool was_capped = false;
    for (int step = 0; step < 12; step++) {
        viewers[0].x += 1.3;
        viewers[1].z -= 0.7;
        strew_streamer_news news;
        check(strew_streamer_update(streamer, viewers, 2, 3000, &news, &last_error));
        for (const strew_cell_event *event = news.events; event < news.events + news.event_count; event++) {
            digest_integer(&trial->hash, event->slot * 8 + event->layer * 4 + event->kind);
            digest_integer(&trial->hash, (uint64_t)(event->cell.x * 1000 + event->cell.z));
            digest_instances(&trial->hash, &event->instances);
            digest_vector(&trial->hash, event->bounds.min);
            digest_vector(&trial->hash, event->bounds.max);
        }
        digest_integer(&trial->hash, news.work * 2 + news.has_more);
        was_capped |= news.is_capped;
    }
    return was_capped;
}

void play_stream_scenes(golden_trial *trial) {
    strew_heightfield_def posts = strew_heightfield_def_default();
    posts.posts = input_posts();
    strew_ground *ground;
    check(strew_heightfield_create(&posts, &ground, &last_error));
    strew_world *worlds[] = {make_world(trial, ground, 1), make_world(trial, ground, 1.1F)};
    strew_streamer_def def = strew_streamer_def_default();
    def.world = worlds[0];
    def.streams = (const strew_stream[]){{30, 0, 1}, {22, 7.3, 0.9F}};
    strew_streamer *streamer;
    check(strew_streamer_create(&def, &streamer, &last_error));
    strew_xz viewers[] = {{20.1, 30.2}, {70, 85}};
    require(!play_walk(trial, streamer, viewers), "the default cap holds every cell");
    end_scene(trial, "streaming");

    def.world = worlds[1];
    def.memory_cap = 490000;
    check(strew_streamer_revise(streamer, &def, &last_error));
    require(play_walk(trial, streamer, viewers), "a small cap keeps some cells out");
    end_scene(trial, "streaming, revised and capped");
    strew_streamer_destroy(streamer);
    strew_world_destroy(worlds[1]);
    strew_world_destroy(worlds[0]);
    strew_ground_destroy(ground);
}
