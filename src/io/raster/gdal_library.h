// GDAL, loaded when the first GIS file is read. It brings in over a hundred other libraries, and linking it would make
// every run of every program wait for them.
#ifndef STREW_IO_RASTER_GDAL_LIBRARY_H
#define STREW_IO_RASTER_GDAL_LIBRARY_H

#include <strew/status.h>

#include <cpl_http.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <gdal_alg.h>
#include <gdal_frmts.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

// GDAL exports these to C, but declares them only in a C++ header.
void RegisterOGRGeoJSON(void);
void RegisterOGRGeoPackage(void);
void RegisterOGRShape(void);

// clang-format off
#define STREW_GDAL_FUNCTIONS(X)                                                                                        \
    X(CPLGetErrorHandlerUserData) X(CPLPopErrorHandler) X(CPLPushErrorHandlerEx)                                       \
    X(GDALApproxTransform) X(GDALClose) X(GDALCreateApproxTransformer) X(GDALDataTypeIsComplex)                        \
    X(GDALDataTypeIsFloating) X(GDALDataTypeIsSigned) X(GDALDestroyApproxTransformer) X(GDALGetDataTypeSizeBits)       \
    X(GDALGetGCPCount) X(GDALGetGeoTransform) X(GDALGetMaskBand) X(GDALGetMaskFlags) X(GDALGetMetadataItem)            \
    X(GDALGetRasterBand) X(GDALGetRasterCount) X(GDALGetRasterDataType) X(GDALGetRasterOffset) X(GDALGetRasterScale)   \
    X(GDALGetRasterUnitType) X(GDALGetRasterXSize) X(GDALGetRasterYSize) X(GDALGetSpatialRef) X(GDALOpenEx)            \
    X(GDALRasterIO) X(GDALRegister_AAIGrid) X(GDALRegister_GTiff) X(GDALRegister_SRTMHGT)                              \
    X(OCTDestroyCoordinateTransformation) X(OCTNewCoordinateTransformation) X(OCTTransform)                            \
    X(OSRCloneGeogCS) X(OSRDemoteTo2D) X(OSRDestroySpatialReference) X(OSRExportToWktEx) X(OSRGetAngularUnits)         \
    X(OSRGetLinearUnits) X(OSRGetName) X(OSRGetSemiMajor) X(OSRGetSemiMinor) X(OSRGetTargetLinearUnits)                \
    X(OSRIsGeographic) X(OSRIsProjected) X(OSRIsSame) X(OSRIsVertical) X(OSRNewSpatialReference)                       \
    X(CPLCalloc) X(CPLHTTPPopFetchCallback) X(CPLHTTPPushFetchCallback) X(GDALDatasetGetLayer)                         \
    X(GDALDatasetGetLayerCount) X(OGR_F_Destroy) X(OGR_F_GetGeometryRef) X(OGR_G_DestroyGeometry)                      \
    X(OGR_G_GetGeometryCount) X(OGR_G_GetGeometryRef) X(OGR_G_GetGeometryType) X(OGR_G_GetLinearGeometry)              \
    X(OGR_G_GetPointCount) X(OGR_G_GetPoints) X(OGR_G_HasCurveGeometry) X(OGR_G_IsEmpty) X(OGR_GT_Flatten)             \
    X(OGR_L_GetGeomType) X(OGR_L_GetNextFeature) X(OGR_L_GetSpatialRef)                                                \
    X(RegisterOGRGeoJSON) X(RegisterOGRGeoPackage) X(RegisterOGRShape)                                                 \
    X(OSRSetAxisMappingStrategy) X(VSIFCloseL) X(VSIFileFromMemBuffer) X(VSIFree) X(VSIUnlink)
// clang-format on

typedef struct strew_gdal_functions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name being declared
#define STREW_GDAL_POINTER(name) __typeof__(name) *name;
    STREW_GDAL_FUNCTIONS(STREW_GDAL_POINTER)
} strew_gdal_functions;

// Filled once `strew_gdal_enter` has succeeded on any thread.
extern strew_gdal_functions strew_gdal;

// The first failure that GDAL reported, or the empty text. Later ones only pass it up the stack.
typedef struct strew_gdal_report {
    char failure[512];
} strew_gdal_report;

// Loads GDAL if need be. Until `strew_gdal_leave`, what it says on this thread goes to `report` and is not printed,
// and it fetches no address that a file names.
strew_status strew_gdal_enter(strew_gdal_report *report, strew_error *error);
void strew_gdal_leave(void);

// Room for any path that the system opens, with a prefix or a suffix.
typedef struct strew_gdal_path {
    char text[4200];
} strew_gdal_path;

// GDAL gives meaning to names that start with such as /vsicurl/ or GTIFF_DIR:, but not once a dot comes first.
strew_gdal_path strew_gdal_local_path(const char *path);

#endif
