// Kits as a recipe gives them, and the layers that follow curves with them.
#ifndef STREW_IO_RECIPE_KITS_H
#define STREW_IO_RECIPE_KITS_H

#include "io/recipe/loader.h"

// Lasts until loading ends.
struct strew_recipe_kit {
    strew_kit kit;
    strew_value parts, spans; // where its groups were written
    strew_catalog part_names;
};

// Reads a group's members and dealing. `value` is a mapping whose keys have been checked, or just the models.
// The group's name is the value's.
strew_status strew_load_group(strew_loader *loader, strew_value value, strew_model_use use, strew_kit_group *group);

// A mapping's `order`.
strew_status strew_value_order(strew_value mapping, strew_dealing *dealing);

// A span between the parts of `kit`. Its dealing stays as it is unless the value gives one.
strew_status strew_load_span(strew_loader *loader, const strew_recipe_kit *kit, strew_value value,
                             strew_kit_span *span);

// A layer's `switches` and `picks`, once it has its models and its kit.
strew_status strew_load_switches(strew_loader *loader, strew_value layer, strew_layer_def *def);
strew_status strew_load_picks(strew_loader *loader, strew_value layer, strew_layer_def *def);

// Where the pick of that index was written.
strew_value strew_find_pick(strew_value layer, size_t index);

#endif
