// An engine's rows change axes as its own importer changes those of a glTF model, so that a model that was imported
// there stands as it does here. A reflection moves a rotation's axis as it moves a point, and then reverses it.
#include "io/export/csv_rows.h"

#include "base/trig.h"

#include <math.h>
#include <string.h>

// `x_sign` is -1 to reflect X.
static inline char *put_row(char *text, const strew_csv_batch *batch, size_t row, float x_sign) {
    const strew_instances *instances = batch->instances;
    const strew_vec3 position = instances->positions[row], scale = instances->scales[row];
    const strew_quat turn = instances->rotations[row];

    text = strew_put_id(text, instances->ids[row]);
    *text++ = ',';
    text = stpcpy(text, batch->layer_field);
    text = stpcpy(text, batch->model_fields[instances->models[row]]);
    text = strew_put_coordinate(text, (double)x_sign * (instances->origin.x + (double)position.x));
    *text++ = ',';
    text = strew_put_floats(text, &position.y, 1);
    *text++ = ',';
    text = strew_put_coordinate(text, instances->origin.z + (double)position.z);
    const float rest[] = {turn.x,  x_sign * turn.y, x_sign * turn.z, turn.w,
                          scale.x, scale.y,         scale.z,         instances->ranks[row]};
    *text++ = ',';
    text = strew_put_floats(text, rest, sizeof rest / sizeof *rest);
    *text++ = '\n';
    return text;
}

static char *put_plain_row(char *text, const strew_csv_batch *batch, size_t row) {
    return put_row(text, batch, row, 1);
}

static char *put_unity_row(char *text, const strew_csv_batch *batch, size_t row) {
    return put_row(text, batch, row, -1);
}

// Turns metres into centimetres by moving the decimal point, which rounds nothing. Returns the new end.
static char *in_centimetres(char *start, char *end) {
    char *digits = start + (*start == '-');
    char *point = memchr(digits, '.', (size_t)(end - digits));
    if (!point) {
        point = end++;
    }
    while (end < point + 3) {
        *end++ = '0';
    }
    point[0] = point[1];
    point[1] = point[2];
    point[2] = '.';
    end -= end == point + 3;
    const size_t zeros = digits[0] != '0' ? 0 : digits[1] != '0' ? 1 : 2;
    memmove(digits, digits + zeros, (size_t)(end - digits) - zeros);
    return end - zeros;
}

static float degrees(double radians) {
    return (float)remainder(radians * 180 / STREW_PI, 360);
}

// Pitch, yaw and roll. In Unreal's quaternion of a rotator, (w + y, z - x) has the angle (yaw + roll) / 2, and
// (w - y, z + x) has (yaw - roll) / 2. Their lengths give the pitch. Unlike an arcsine, this is precise near the poles.
static strew_vec3 rotator_of(strew_quat turn) {
    const double x = -(double)turn.x, y = -(double)turn.z, z = -(double)turn.y, w = (double)turn.w;
    const double half_sum = atan2(z - x, w + y), half_difference = atan2(z + x, w - y);
    const double pitch = 2 * atan2(hypot(w - y, z + x), hypot(w + y, z - x)) - STREW_PI / 2;
    return (strew_vec3){degrees(pitch), degrees(half_sum + half_difference), degrees(half_sum - half_difference)};
}

static char *put_labelled(char *text, const char *label, float value) {
    return strew_put_floats(stpcpy(text, label), &value, 1);
}

// A DataTable's row, with Y and Z swapped. An id is unique only in its layer, so the row's name has both.
static char *put_unreal_row(char *text, const strew_csv_batch *batch, size_t row) {
    const strew_instances *instances = batch->instances;
    const strew_vec3 position = instances->positions[row], scale = instances->scales[row];
    const strew_vec3 rotator = rotator_of(instances->rotations[row]);

    text = stpcpy(put_labelled(text, "", (float)batch->layer), "_");
    text = stpcpy(strew_put_id(text, instances->ids[row]), ",");
    text = stpcpy(stpcpy(text, batch->layer_field), batch->model_fields[instances->models[row]]);
    text = stpcpy(text, "\"(X=");
    text = stpcpy(in_centimetres(text, strew_put_coordinate(text, instances->origin.x + (double)position.x)), ",Y=");
    text = stpcpy(in_centimetres(text, strew_put_coordinate(text, instances->origin.z + (double)position.z)), ",Z=");
    text = in_centimetres(text, strew_put_floats(text, &position.y, 1));
    text = put_labelled(text, ")\",\"(Pitch=", rotator.x);
    text = put_labelled(text, ",Yaw=", rotator.y);
    text = put_labelled(text, ",Roll=", rotator.z);
    text = put_labelled(text, ")\",\"(X=", scale.x);
    text = put_labelled(text, ",Y=", scale.z);
    text = put_labelled(text, ",Z=", scale.y);
    text = put_labelled(text, ")\",", instances->ranks[row]);
    *text++ = '\n';
    return text;
}

strew_csv_dialect strew_csv_dialect_of(strew_engine engine) {
    switch (engine) {
    case STREW_ENGINE_NONE:
        return (strew_csv_dialect){"id,layer,model,x,y,z,qx,qy,qz,qw,sx,sy,sz,rank", put_plain_row};
    case STREW_ENGINE_UNREAL:
        return (strew_csv_dialect){"Name,Layer,Model,Asset,Location,Rotation,Scale,Rank", put_unreal_row};
    default:
        return (strew_csv_dialect){"id,layer,model,asset,x,y,z,qx,qy,qz,qw,sx,sy,sz,rank",
                                   engine == STREW_ENGINE_UNITY ? put_unity_row : put_plain_row};
    }
}
