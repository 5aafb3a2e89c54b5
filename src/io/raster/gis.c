// GeoTIFF, HGT and ASC files, through GDAL, with their steps in true metres.
#include "io/raster/gis.h"

#include "base/check.h"
#include "io/warn.h"

#include <math.h>

// No survey of a landscape has cells this small in metres, and few have larger ones in degrees.
#define SUSPECT_STEP 0.02

static strew_status check_step(const strew_dataset *dataset, const strew_raster *raster, strew_error *error) {
    const strew_raster_plan *plan = &dataset->pixels->plan;
    const double step = fmin(raster->step_x, raster->step_z);
    const bool seems_angular =
        !dataset->system && step < SUSPECT_STEP && fabs(plan->origin_east) <= 360 && fabs(plan->origin_north) <= 90;
    const char *advice = "; if it is in degrees, give it a coordinate system";
    if (!(step >= STREW_MIN_STEP)) {
        return strew_fail(error, STREW_INVALID, "its step of %g m is below the least of %g%s", step, STREW_MIN_STEP,
                          seems_angular ? advice : "");
    }
    if (seems_angular) {
        strew_warn(&dataset->def->logger, "%s: its step of %g is taken as metres%s", dataset->def->path, step, advice);
    }
    return STREW_OK;
}

// One step serves the whole raster, so it is the one at the middle.
static strew_status measure(const strew_dataset *dataset, strew_raster *raster, strew_error *error) {
    strew_raster_plan plan = dataset->pixels->plan;
    double metres[2];
    STREW_TRY(strew_measure_units(dataset->system, plan.origin_east + plan.width / 2 * dataset->cell[0],
                                  plan.origin_north - plan.depth / 2 * dataset->cell[1], metres, error));
    raster->step_x = dataset->cell[0] * metres[0];
    raster->step_z = dataset->cell[1] * metres[1];
    STREW_TRY(check_step(dataset, raster, error));
    plan.scale_x = metres[0];
    plan.scale_z = -metres[1];
    plan.width *= raster->step_x;
    plan.depth *= raster->step_z;
    raster->georeference = strew_georeference_create(dataset->system, plan);
    return raster->georeference ? STREW_OK : strew_out_of_memory(error);
}

static strew_status read_dataset(strew_dataset *dataset, strew_raster *raster, strew_error *error) {
    STREW_TRY(strew_dataset_open(dataset, error));
    raster->is_gis = dataset->pixels != NULL;
    if (raster->is_gis && dataset->def->onto) {
        return strew_dataset_place(dataset, raster, error);
    }
    if (raster->is_gis) {
        STREW_TRY(measure(dataset, raster, error));
    }
    return strew_band_read(dataset, (strew_window){0, 0, dataset->columns, dataset->rows}, raster, error);
}

strew_status strew_read_gis(const strew_raster_file *file, strew_raster *raster, strew_error *error) {
    strew_dataset dataset = {.def = file->def};
    STREW_TRY(strew_gdal_enter(&dataset.report, error));
    const strew_status status = read_dataset(&dataset, raster, error);
    strew_dataset_close(&dataset);
    strew_gdal_leave();
    return status;
}
