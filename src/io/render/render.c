// A render from start to end: open the outputs, build the diorama, draw each frame, and only then replace the files.
#include <strew/io/render.h>

#include "base/check.h"
#include "io/export/sink.h"
#include "io/export/target.h"

#include <strew/io/vox.h>

#include <assert.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>

// For the progress, building counts as drawing this many samples.
#define BUILDING_WORK 2.0e6

// Samples for each thread between one look at the progress and the next, and the fewest rows that keep it busy.
#define BAND_WORK 200000.0
#define BAND_ROWS 8.0

typedef struct render {
    const strew_render_def *def;
    strew_error *error;
    strew_diorama *diorama;
    uint8_t *pixels;
    strew_target *targets; // of the frames
    size_t frame_count, opened;
    double work, work_done; // in samples
} render;

strew_render_def strew_render_def_default(void) {
    return (strew_render_def){.diorama = strew_diorama_def_default(),
                              .view = strew_view_default(),
                              .frame_count = 1,
                              .frames_per_second = 24};
}

static bool goes_on(void *user, double unused) {
    (void)unused;
    const render *self = user;
    const strew_progress progress = self->def->diorama.progress;
    return !progress.report || progress.report(progress.user, fmin(self->work_done / self->work, 1));
}

static bool goes_on_building(void *user, double done) {
    ((render *)user)->work_done = done * BUILDING_WORK;
    return goes_on(user, done);
}

static strew_status check_progress(render *self) {
    return goes_on(self, 0) ? STREW_OK : strew_fail(self->error, STREW_CANCELLED, "cancelled");
}

static double time_of(const strew_render_def *def, size_t frame) {
    return def->start_seconds + (double)frame / def->frames_per_second;
}

static strew_status build(render *self) {
    strew_diorama_def def = self->def->diorama;
    def.seconds = time_of(self->def, self->def->frame_count - 1);
    def.progress = (strew_progress){goes_on_building, self};
    return strew_diorama_create_textured(&def, &self->diorama, self->error);
}

static strew_status draw(render *self) {
    strew_picture_def picture;
    STREW_TRY(strew_diorama_view(self->diorama, &self->def->view, &picture, self->error));
    const double row_work = (double)picture.width * picture.samples;
    const double band = fmax(picture.tasks.thread_count, 1) * BAND_ROWS * ceil(BAND_WORK / row_work / BAND_ROWS);
    for (; picture.first_row < picture.height; picture.first_row += picture.row_count) {
        picture.row_count = (uint32_t)fmin(band, picture.height - picture.first_row);
        STREW_TRY(strew_voxel_scene_draw(strew_diorama_describe(self->diorama).scene, &picture, self->pixels, NULL,
                                         self->error));
        self->work_done += row_work * picture.row_count;
        STREW_TRY(check_progress(self));
    }
    return STREW_OK;
}

static strew_status write_picture(render *self, strew_target *target) {
    const strew_view *view = &self->def->view;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = view->width, .height = view->height, .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    strew_job job = {.def = &(strew_export_def){.progress = {goes_on, self}}};
    void *bytes = strew_job_needs(&job, malloc(size));
    if (bytes && png_image_write_to_memory(&image, bytes, &size, 0, self->pixels, 0, NULL)) {
        strew_sink sink = strew_sink_open(&job, target->name, target->descriptor);
        strew_sink_write(&sink, bytes, size);
        strew_sink_close(&sink);
    } else if (bytes) {
        (void)strew_cannot_write(target->name, image.message, &job.error);
    }
    free(bytes);
    return strew_job_failed(&job) ? strew_fail(self->error, job.error.status, "%s", job.error.message)
                                  : strew_target_close(target, self->error);
}

// A process can have only so many files open, so each frame's is opened in its turn.
static strew_status open_frame(render *self, size_t frame) {
    if (frame < self->opened || frame >= self->frame_count) {
        return STREW_OK;
    }
    self->opened++;
    return strew_target_open(&self->targets[frame], self->def->pictures[frame], self->error);
}

static strew_status write_vox(const render *self) {
    const strew_voxel_scene *scene = strew_diorama_describe(self->diorama).scene;
    strew_vox *vox = NULL;
    strew_error cause;
    if (strew_vox_capture(scene, (strew_voxel_box){.max = strew_voxel_scene_describe(scene).size}, &vox, &cause) !=
        STREW_OK) {
        return strew_fail(self->error, cause.status, "%s: %s%s", self->def->vox, cause.message,
                          cause.status == STREW_TOO_LARGE ? "; choose a lower resolution or a smaller region" : "");
    }
    const strew_status status = strew_vox_write(vox, self->def->vox, self->error);
    strew_vox_destroy(vox);
    return status;
}

static strew_status run(render *self, strew_render_report *report) {
    const strew_render_def *def = self->def;
    STREW_TRY(open_frame(self, 0));
    STREW_TRY(build(self));
    for (size_t frame = 0; frame < self->frame_count; frame++) {
        STREW_TRY(open_frame(self, frame));
        STREW_TRY(strew_diorama_pose(self->diorama, time_of(def, frame), self->error));
        STREW_TRY(draw(self));
        STREW_TRY(write_picture(self, &self->targets[frame]));
    }
    STREW_TRY(strew_diorama_pose(self->diorama, def->start_seconds, self->error));
    if (report) {
        const strew_diorama_info info = strew_diorama_describe(self->diorama);
        *report = (strew_render_report){info, strew_voxel_scene_describe(info.scene),
                                        strew_voxel_scene_stamp_cost(info.scene)};
        report->diorama.scene = NULL;
    }
    STREW_TRY(check_progress(self));
    STREW_TRY(def->vox ? write_vox(self) : STREW_OK);
    for (size_t frame = 0; frame < self->frame_count; frame++) {
        STREW_TRY(strew_target_commit(&self->targets[frame], self->error));
    }
    return STREW_OK;
}

static strew_status check_def(const strew_render_def *def, strew_error *error) {
    STREW_TRY(strew_check_number("the count of frames", def->frame_count, 1, STREW_MAX_RENDER_FRAMES, error));
    STREW_TRY(strew_check_number("the frames per second", def->frames_per_second, 0.01, 1000, error));
    STREW_TRY(strew_check_number("the first frame's time", def->start_seconds, 0, STREW_MAX_SECONDS, error));
    STREW_TRY(strew_check_number("the picture's samples", def->view.samples, 1, STREW_MAX_PICTURE_SAMPLES, error));
    STREW_TRY(strew_check_number("the picture's width", def->view.width, 1, STREW_MAX_PICTURE_SIDE, error));
    return strew_check_number("the picture's height", def->view.height, 1, STREW_MAX_PICTURE_SIDE, error);
}

strew_status strew_render(const strew_render_def *def, strew_render_report *report, strew_error *error) {
    assert(def && def->diorama.world);
    STREW_TRY(check_def(def, error));
    const size_t pixel_count = (size_t)def->view.width * def->view.height;
    render self = {.def = def, .error = error, .frame_count = def->pictures ? def->frame_count : 0};
    self.work = BUILDING_WORK + (double)pixel_count * def->view.samples * (double)self.frame_count;
    self.pixels = malloc(self.frame_count ? 3 * pixel_count : 1);
    self.targets = calloc(self.frame_count + 1, sizeof *self.targets);

    // The .vox file has a writer of its own. This finds out before any work whether that can succeed.
    strew_target trial = {.descriptor = -1};
    strew_status status = def->vox ? strew_target_open(&trial, def->vox, error) : STREW_OK;
    if (status == STREW_OK) {
        status = self.pixels && self.targets ? run(&self, report) : strew_out_of_memory(error);
    }
    strew_target_release(&trial);
    while (self.opened > 0) {
        strew_target_release(&self.targets[--self.opened]);
    }
    strew_diorama_destroy(self.diorama);
    free(self.targets);
    free(self.pixels);
    return status;
}
