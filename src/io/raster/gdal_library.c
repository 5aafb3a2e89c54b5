#include "io/raster/gdal_library.h"

#include "base/check.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

strew_gdal_functions strew_gdal;

static pthread_once_t load_once = PTHREAD_ONCE_INIT;
static strew_error load_error;

static void load(void) {
#define NAME_AND_POINTER(name) {#name, &strew_gdal.name},
    static const struct {
        const char *name;
        void *pointer;
    } functions[] = {STREW_GDAL_FUNCTIONS(NAME_AND_POINTER)};

    void *library = dlopen(STREW_GDAL_SONAME, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; i < STREW_COUNT_OF(functions); i++) {
        void *address = library ? dlsym(library, functions[i].name) : NULL;
        if (!address) {
            (void)strew_fail(&load_error, STREW_UNSUPPORTED, "GIS files need GDAL, which did not load: %s", dlerror());
            return;
        }
        memcpy(functions[i].pointer, &address, sizeof address);
    }
    strew_gdal.GDALRegister_GTiff();
    strew_gdal.GDALRegister_SRTMHGT();
    strew_gdal.GDALRegister_AAIGrid();
    strew_gdal.RegisterOGRGeoJSON();
    strew_gdal.RegisterOGRGeoPackage();
    strew_gdal.RegisterOGRShape();
}

// libtiff only warns of a tag that was cut off, though it may have held the step or the nodata value; and of too few
// strips or tiles for the size in the header, which GDAL would then fill with zeros.
static const char *loss_in_warning(const char *message) {
    if (strstr(message, "Incorrect count for \"Strip") || strstr(message, "Incorrect count for \"Tile")) {
        return "it has too few strips or tiles for the size in its header";
    }
    return strstr(message, "IO error") ? message : NULL;
}

static void CPL_STDCALL on_message(CPLErr severity, CPLErrorNum number, const char *message) {
    (void)number;
    strew_gdal_report *report = strew_gdal.CPLGetErrorHandlerUserData();
    const char *failure = severity >= CE_Failure ? message : loss_in_warning(message);
    if (failure && !report->failure[0]) {
        (void)snprintf(report->failure, sizeof report->failure, "%s", failure);
    }
}

// Old GeoJSON may give its coordinate system as a link. A null result would leave GDAL to fetch it after all.
static CPLHTTPResult *refuse_fetch(const char *address, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_user, CPLHTTPFetchWriteFunc write, void *write_user, void *user) {
    (void)options, (void)progress, (void)progress_user, (void)write, (void)write_user;
    strew_gdal_report *report = user;
    (void)snprintf(report->failure, sizeof report->failure, "it refers to %s, but only local files are read", address);
    CPLHTTPResult *result = strew_gdal.CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    return result;
}

strew_status strew_gdal_enter(strew_gdal_report *report, strew_error *error) {
    (void)pthread_once(&load_once, load);
    if (load_error.status != STREW_OK) {
        return strew_fail(error, load_error.status, "%s", load_error.message);
    }
    report->failure[0] = 0;
    strew_gdal.CPLPushErrorHandlerEx(on_message, report);
    (void)strew_gdal.CPLHTTPPushFetchCallback(refuse_fetch, report);
    return STREW_OK;
}

void strew_gdal_leave(void) {
    (void)strew_gdal.CPLHTTPPopFetchCallback();
    strew_gdal.CPLPopErrorHandler();
}

strew_gdal_path strew_gdal_local_path(const char *path) {
    strew_gdal_path local;
    (void)snprintf(local.text, sizeof local.text, "%s%s", path[0] == '/' ? "/." : "./", path);
    return local;
}
