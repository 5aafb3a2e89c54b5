// Hills are octaves of lattice noise. Each is turned against the one before, which hides the lattice, and the finer
// ones are weaker low down, which leaves the valleys smooth as if they had silted up.
#include "base/check.h"
#include "field/noise_wide.h"

#include <strew/hills.h>

enum { OCTAVES = 6 };

strew_hills_def strew_hills_def_default(void) {
    return (strew_hills_def){
        .columns = 513, .rows = 513, .step_x = 1.0, .step_z = 1.0, .heights = {0.0F, 100.0F}, .wavelength = 250.0F};
}

static float noise_at(uint64_t key, double x, double z) {
    const double column = floor(x);
    const double row = floor(z);
    const int64_t repeat = (INT64_C(1) << 30) - 1;
    return wide_noise_in_cell(key, (wide_cell){(int32_t)((int64_t)column & repeat), (int32_t)((int64_t)row & repeat),
                                               (float)(x - column), (float)(z - row)});
}

// From 0 to 1. `x` and `z` count hills.
static float height_at(uint64_t key, double x, double z) {
    float height = 0.5F;
    float strength = 0.62F;
    for (uint64_t octave = 0; octave < OCTAVES; octave++) {
        const double turned_x = 1.6 * x + 1.2 * z + 1000.37;
        z = 1.6 * z - 1.2 * x + 1000.71;
        x = turned_x;
        const float roughness = octave < 2 ? 1.0F : 0.3F + height;
        height += (noise_at(strew_hash(key, octave), x, z) - 0.5F) * strength * roughness;
        strength *= 0.41F;
    }
    return wide_ease(wide_saturate(height));
}

static strew_status generate(const strew_hills_def *def, float *heights, strew_error *error) {
    STREW_TRY(strew_lattice_check(def->columns, def->rows, 2, def->step_x, def->step_z, error));
    STREW_TRY(strew_check_range("the hills' height", def->heights, -STREW_MAX_LENGTH, STREW_MAX_LENGTH, error));
    STREW_TRY(strew_check_number("the distance between hills", def->wavelength, 1.0, STREW_MAX_LENGTH, error));
    const uint64_t key = strew_name_key(def->seed, "hills");
    const double hills_per_column = def->step_x / (double)def->wavelength;
    const double hills_per_row = def->step_z / (double)def->wavelength;
    for (uint32_t row = 0; row < def->rows; row++) {
        for (uint32_t column = 0; column < def->columns; column++) {
            const float share = height_at(key, column * hills_per_column, row * hills_per_row);
            *heights++ = wide_min(wide_blend(def->heights.min, def->heights.max, share), def->heights.max);
        }
    }
    return STREW_OK;
}

strew_status strew_hills_generate(const strew_hills_def *def, float *heights, strew_error *error) {
    const strew_float_mode host = strew_float_mode_enter();
    const strew_status status = generate(def, heights, error);
    strew_float_mode_leave(host);
    return status;
}
