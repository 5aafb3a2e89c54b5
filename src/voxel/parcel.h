// A parcel: bytes that go from one instance of this build to another. Structs travel as they lie in memory, so that
// packing and unpacking are little more than copying.
#ifndef STREW_VOXEL_PARCEL_H
#define STREW_VOXEL_PARCEL_H

#include "base/codec.h"
#include "voxel/table.h"

typedef enum strew_parcel_kind { STREW_PARCEL_ORDER, STREW_PARCEL_ANSWER } strew_parcel_kind;

// The checksum of a parcel's contents, which also tells it from others.
typedef uint64_t strew_seal;

// `code` describes the contents, and is called twice. The caller frees the bytes. `seal` may be null.
strew_status strew_parcel_pack(strew_parcel_kind kind, strew_item_coder *code, void *contents,
                               const strew_allocator *allocator, uint8_t **bytes, size_t *size, strew_seal *seal,
                               strew_error *error);

// Checks a parcel, and starts a codec that reads its contents and reports to `error`. `seal` may be null.
strew_status strew_parcel_open(strew_parcel_kind kind, const void *bytes, size_t size, const strew_allocator *allocator,
                               strew_codec *codec, strew_seal *seal, strew_error *error);

// A thing as it lies in memory.
void strew_code_plain(strew_codec *codec, void *thing, size_t size);
#define STREW_CODE_PLAIN(codec, thing) strew_code_plain(codec, &(thing), sizeof(thing))

// The same for an array whose length is known already. Returns it, or a new allocation with the one that was read,
// which is null after a failure.
void *strew_code_array(strew_codec *codec, const void *items, size_t count, size_t size);
#define STREW_CODE_ARRAY(codec, items, count) ((items) = strew_code_array(codec, items, count, sizeof *(items)))

// Each returns the model, or the one that was read, which is null after a failure. A likeness has only what baking
// reads. A whole model is one that no scene has taken in.
strew_coded_model *strew_code_likeness(strew_codec *codec, strew_coded_model *model);
strew_coded_model *strew_code_whole_model(strew_codec *codec, strew_coded_model *model);

// A baked set of so many records. Those that are read have yet to be given their models and volumes.
void strew_code_baked_set(strew_codec *codec, strew_record_set *set, size_t record_count, strew_int3 scene_size);

#endif
