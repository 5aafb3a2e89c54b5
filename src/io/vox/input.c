#include "io/vox/input.h"

#include "base/bytes.h"

#include <jansson.h>
#include <string.h>

strew_vox_input strew_vox_take(strew_vox_input *input, size_t size) {
    if (size > input->size) {
        STREW_VOX_REJECT(input, "it ends before all that it promises");
    }
    const strew_vox_input taken = {input->bytes, strew_vox_is_sound(input) ? size : 0, input->error};
    input->bytes += taken.size;
    input->size = strew_vox_is_sound(input) ? input->size - size : 0;
    return taken;
}

int32_t strew_vox_take_integer(strew_vox_input *input) {
    const strew_vox_input taken = strew_vox_take(input, 4);
    return (int32_t)strew_unpack(taken.bytes, taken.size, false);
}

size_t strew_vox_take_count(strew_vox_input *input, const char *things, size_t least_size) {
    const int32_t count = strew_vox_take_integer(input);
    if (count < 0 || (size_t)count > input->size / least_size) {
        STREW_VOX_REJECT(input, "it claims %d %s, but has only %zu bytes left", count, things, input->size);
        return 0;
    }
    return (size_t)count;
}

static strew_vox_input take_text(strew_vox_input *input) {
    return strew_vox_take(input, strew_vox_take_count(input, "bytes of text", 1));
}

strew_vox_input strew_vox_take_pairs(strew_vox_input *input) {
    const size_t count = strew_vox_take_count(input, "attributes", 8);
    strew_vox_input pairs = *input;
    for (size_t index = 0; index < 2 * count && strew_vox_is_sound(input); index++) {
        (void)take_text(input);
    }
    pairs.size = strew_vox_is_sound(input) ? pairs.size - input->size : 0;
    return pairs;
}

bool strew_vox_is_text(strew_vox_input input, const char *text) {
    return input.bytes && input.size == strlen(text) && memcmp(input.bytes, text, input.size) == 0;
}

strew_vox_input strew_vox_find(strew_vox_input pairs, const char *key) {
    while (pairs.size) {
        const strew_vox_input name = take_text(&pairs);
        const strew_vox_input value = take_text(&pairs);
        if (strew_vox_is_text(name, key)) {
            return value;
        }
    }
    return (strew_vox_input){.error = pairs.error};
}

// They are spelt as JSON's are, and Jansson's reading does not depend on the locale. It stops at a number's end.
void strew_vox_find_numbers(strew_vox_input pairs, const char *key, double *numbers, size_t count) {
    strew_vox_input value = strew_vox_find(pairs, key);
    for (size_t index = 0; value.bytes && index < count; index++) {
        json_error_t end;
        const size_t flags =
            JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | (index + 1 < count ? JSON_DISABLE_EOF_CHECK : 0);
        json_t *number = value.size <= 256 ? json_loadb((const char *)value.bytes, value.size, flags, &end) : NULL;
        if (json_is_real(number)) {
            numbers[index] = json_real_value(number);
            (void)strew_vox_take(&value, (size_t)end.position);
        } else {
            STREW_VOX_REJECT(&pairs, "its %s is not %zu number%s", key, count, count == 1 ? "" : "s");
        }
        json_decref(number);
    }
}
