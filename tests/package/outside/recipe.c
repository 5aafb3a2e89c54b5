// Scatters a recipe to CSV: recipe RECIPE OUT
#include <strew/io.h>

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    strew_recipe_def recipe_def = strew_recipe_def_default();
    recipe_def.path = argv[1];
    strew_recipe *recipe;
    strew_error error;
    strew_status status = strew_recipe_load(&recipe_def, &recipe, &error);
    if (status == STREW_OK) {
        strew_export_def export_def = strew_export_def_default();
        export_def.world = strew_recipe_world(recipe);
        export_def.outputs = &(strew_output){.path = argv[2], .format = STREW_FORMAT_CSV};
        export_def.output_count = 1;
        status = strew_export(&export_def, NULL, &error);
        strew_recipe_destroy(recipe);
    }
    if (status != STREW_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    return status != STREW_OK;
}
