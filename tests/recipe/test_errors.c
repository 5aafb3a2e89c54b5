// Bad recipes. In each, ^ marks where the message must point.
#include "recipe/recipes.h"

Test(errors, top_level) {
    expect_error("^", "the file is empty");
    expect_error("^# only a comment\n", "the file is empty");
    expect_error("^ground: {flat: 0}\n", "starts with the line \"strew: 1\"");
    expect_error("^- a\n- b\n", "missing format version");
    expect_error("novelty: 1\nstrew: ^2\n", "format version 2, but this strew reads version 1");
    expect_error("strew: ^one\n", "strew must be a number");
    expect_error("^strew: 1\n" CUBES, "missing key \"ground\"");
    expect_error("^" FLAT, "at least one layer");
    expect_error(FLAT "layers: ^[a, b]\n", "layers must be a mapping");
    expect_error(FLAT "^layer: {}\n", "unknown key \"layer\" in the recipe; did you mean \"layers\"?");
    expect_error(FLAT "^SEED: 1\n", "did you mean \"seed\"?");
    expect_error(FLAT "^climate: fine\n", "choose from strew, seed, ground,");
    expect_error(FLAT "^region: [0, 0, 1, 1]\n", "duplicate key \"region\"; the first is on line 3");
    expect_error(FLAT "seed: ^-1\n", "from 0 to 18446744073709551615");
    expect_error(FLAT "seed: ^18446744073709551616\n", "from 0 to 18446744073709551615");
    expect_error(FLAT "seed: ^1.5\n", "whole number");
}

Test(errors, yaml) {
    const char *frame = "strew: 1\n%s";
    refuse(frame, "ground:\n^\tflat: 0\n", "not tabs");
    refuse(frame, "region: [0, 0, 1, 1\nseed^: 1\n", "that starts on line 2");
    refuse(frame, "seed: 1\n  ground^: 2\n", "not valid YAML");
    refuse(frame, "seed:\u00a0 1\n^ground: {}\n", "line 2 has a no-break space");
    refuse(frame, "seed: ^*lucky\n", "unknown alias *lucky");
    refuse(frame, "region: &self [^*self]\n", "unknown alias *self");
    refuse(frame, "seed: ^!!binary AA==\n", "tags");
    refuse(frame, "^[a]: 1\n", "a key must be a name");
    refuse(frame, "---\n^strew: 1\n", "a second YAML document");
    refuse(frame, "seed: ^\"a\\0b\"\n", "zero byte");
    refuse(frame, "<<: [{a: 1}, ^3]\n", "<< merges a mapping");
    refuse(frame, "<<: {a: 1}\n^<<: {b: 1}\n", "duplicate key \"<<\"");
    refuse(frame, "# caf\xe9^ in Latin-1\n", "save the file as UTF-8");
    refuse(frame, "^\"two\\nlines\": 1\n", "unknown key \"two lines\"");
}

Test(errors, ground) {
    write_png("grey.png", 2, 2, 1, (const uint8_t[]){0, 1, 2, 3});
    write_png("strip.png", 2, 1, 1, (const uint8_t[]){0, 1});
    scratch_text("broken.png", "not a picture");
    const char *frame = "strew: 1\n%s\n" CUBES;
    refuse(frame, "^ground:\n  step: 2", "missing key \"heightmap\", \"flat\", \"hills\" or \"mesh\" in ground");
    refuse(frame, "ground: {flat: ^0}", "needs \"region:");
    refuse(frame, "ground: {flat: 0, hills: ^{}}", "does not go with");
    refuse(frame, "ground: {flat: 0, step: ^2}", "\"step\" does not go with \"flat\"");
    refuse(frame, "ground: {flat: 0}\nregion: ^[10, 0, 0, 10]", "region is reversed or empty");
    refuse(frame, "ground: {flat: 0}\nregion: ^[0, 0, 10]", "[minX, minZ, maxX, maxZ], but is a list of 3");
    refuse(frame, "ground: {flat: 0}\nregion: [0, 0, ^1e9, 10]", "to 8388608");
    refuse(frame, "ground: {hills: {size: 8}}\nregion: ^[8, 0, 20, 8]", "off the ground, which covers [0, 0, 8, 8]");
    refuse(frame, "ground: {hills: {size: ^100000}}", "past the limit of 536870912");
    refuse(frame, "ground: {hills: {^wavelenght: 9}}", "did you mean \"wavelength\"?");
    refuse(frame, "ground: {hills: {size: 8}, holes: ^pits}", "unknown mask \"pits\"; the recipe has none");
    refuse(frame, "ground: {hills: {}, step: ^0}", "step is 0, but must be from 0.001");
    refuse(frame, "ground: {hills: {}, diagonal: ^mian}", "did you mean \"main\"?");
    refuse(frame, "ground: {heightmap: ^grey.png}", "add \"height: [min, max]\" for what its samples 0 and 255");
    refuse(frame, "ground: {heightmap: grey.png, height: ^[9, 1]}", "height is reversed: 9 is above 1");
    refuse(frame, "ground: {heightmap: ^grey.png, height: [0, 1], size: [3, 2]}", "for a RAW file only");
    refuse(frame, "ground: {heightmap: grey.png, encoding: ^terrain_rgb}", "did you mean \"terrain-rgb\"?");
    refuse(frame, "ground: {heightmap: grey.png, encoding: terrarium, height: ^[0, 1]}", "does not go with");
    refuse(frame, "ground: {heightmap: ^strip.png, height: [0, 1]}", "needs 2 x 2 posts");
    refuse(frame, "ground:\n  height: [0, 1]\n  heightmap: ^broken.png", "broken.png: ");
    refuse(frame, "ground: {heightmap: ^lost.png}", "lost.png: cannot read it: No such file");
}

Test(errors, masks_and_cover) {
    write_png("grey.png", 2, 2, 1, (const uint8_t[]){0, 1, 2, 3});
    const char *frame = FLAT CUBES "%s\n";
    refuse(frame, "masks: {a: ^{invert: true}}",
           "missing key \"image\", \"noise\", \"clumps\", \"curvature\" or \"aspect\" in a");
    refuse(frame, "masks: {a: {noise: 1}, ^a: {noise: 2}}", "duplicate key \"a\"");
    refuse(frame, "masks: {a: {image: grey.png, noise: ^5}}", "does not go with");
    refuse(frame, "masks: {a: {image: grey.png, classes: 1, range: ^[0, 1]}}", "does not go with");
    refuse(frame, "masks: {a: {image: grey.png, classes: [1, ^2.5]}}", "a whole number");
    refuse(frame, "masks: {a: {image: grey.png, channel: ^red}}", "unknown channel \"red\"; choose from r, g, b, a");
    refuse(frame, "masks: {a: {image: grey.png, band: ^0}}", "from 1 to");
    refuse(frame, "masks: {a: {image: ^grey.png, band: 7}}", "grey.png: ");
    refuse(frame, "masks: {a: {noise: 5, range: ^[1, 1]}}", "range is empty");
    refuse(frame, "masks: {a: {noise: 5, threshold: ^0}}", "above 0");
    refuse(frame, "masks: {a: {noise: ^0.05, octaves: 4}}", "from 0.08");
    refuse(frame, "masks: {a: {noise: 5, invert: ^yes}}", "true or false");
    refuse(frame, "cover: {layers: [grass, ^grass]}", "duplicate cover layer");
    refuse(frame, "cover: {layers: [grass], splat: [grey.png, ^grey.png]}", "no layer to paint");
    refuse(frame, "cover: {layers: [grass], rules: [{layer: ^gras}]}", "did you mean \"grass\"?");
    refuse(frame, "cover: {layers: [grass], rules: [{layer: grass, strength: ^2}]}", "from 0 to 1");
}

Test(errors, layers) {
    const char *frame = FLAT "masks: {canopy: {noise: 9}}\nlayers:\n  pines:\n    models: builtin:pine\n    %s\n";
    refuse(frame, "^densty: 1", "unknown key \"densty\" in pines; did you mean \"density\"?");
    refuse(frame, "density: ^1001", "density is 1001, but must be from 1e-05 to 1000");
    refuse(frame, "density: ^-1", "density is -1");
    refuse(frame, "density: ^.inf", "density is .inf");
    refuse(frame, "density: ^.nan", "must be a number, but is \".nan\"");
    refuse(frame, "density: ^NaN", "must be a number");
    refuse(frame, "density: ^0,5", "with a point and no commas");
    refuse(frame, "density: ^1.5.2", "must be a number");
    refuse(frame, "density: ^\"0.5\"", "the quoted text \"0.5\"");
    refuse(frame, "density:^", "is empty");
    refuse(frame, "density: 1\n    ^density: 2", "duplicate key \"density\"; the first is on line 8");
    refuse(frame, "pattern: ^haltom", "did you mean \"halton\"?");
    refuse(frame, "grid: {step: [2, 3], jitter: ^2.5}", "from 0 to 2");
    refuse(frame, "grid: {step: 2}\n    density: ^1", "does not go with the grid's \"step\"");
    refuse(frame, "grid: ^{step: 2}\n    pattern: halton", "does not go with the halton pattern");

    frame = FLAT "masks: {canopy: {noise: 9}}\nlayers: {pines: {models: builtin:pine, density: 1, %s}}\n";
    refuse(frame, "slope: ^[35, 0]", "slope is reversed");
    refuse(frame, "slope: ^35", "[min, max]");
    refuse(frame, "slope: {range: [0, ^120]}", "slope is 120, but must be from 0 to 90");
    refuse(frame, "altitude: {range: [0, 1], fade: ^-1}", "fade is -1");
    refuse(frame, "altitude: ^{fade: 1}", "missing key \"range\"");
    refuse(frame, "altitude: [0, ^inf]", "must be a number, \".inf\" or \"-.inf\"");
    refuse(frame, "height: ^[0, 30]", "\"altitude\" says how high");
    refuse(frame, "color: ^[1, 0, 0]", "\"color\" belongs to a model");
    refuse(frame, "rotation: ^[0, 360]", "a layer's random turn is \"yaw\"");
    refuse(frame, "mask: [canopy, ^canpy]", "unknown mask \"canpy\"; did you mean \"canopy\"?");
    refuse(frame, "cover: ^grass", "unknown cover layer");
    refuse(frame, "classes: ^[1]", "the ground has no classes");
    refuse(frame, "cutoff: ^[0.8, 0.2]", "reversed");
    refuse(frame, "scale: ^0", "must not be 0");
    refuse(frame, "scale: {y: ^[-1, 1]}", "holds 0");
    refuse(frame, "yaw: ^[90, 0]", "reversed");
    refuse(frame, "align: ^1.5", "from 0 to 1");
    refuse(frame, "footprint: ^-1", "from 0 to 1000");
    expect_error(FLAT "layers:\n  ^pines:\n    models: builtin:pine\n",
                 "missing key \"density\" or \"spacing\" in pines");
    expect_error(FLAT "layers:\n  ^pines:\n    density: 1\n", "missing key \"models\" in pines");
    expect_error(FLAT "layers: {a: ^{models: builtin:pine, density: 1, footprint: 900, scale: 2}}\n", "footprint");
}

Test(errors, models) {
    write_triangle("oak.obj");
    scratch_text("broken.glb", "glTF");
    const char *frame = FLAT "layers:\n  trees:\n    density: 1\n    %s\n";
    refuse(frame, "models: ^[]", "models needs 1 or more");
    refuse(frame, "models: [^builtin:pien]", "unknown built-in model \"pien\"; did you mean \"pine\"?");
    refuse(frame, "models: [^pine]", "did you mean \"builtin:pine\"?");
    refuse(frame, "models: [^lost.glb]", "lost.glb: cannot read");
    refuse(frame, "models: [{file: ^broken.glb}]", "broken.glb: ");
    refuse(frame, "models: [^{weight: 1}]", "missing key \"file\"");
    refuse(frame, "models: [{file: oak.obj, ^colour: red}]", "did you mean \"color\"?");
    refuse(frame, "models: [{file: oak.obj, color: ^red}]", "\"#rrggbb\"");
    refuse(frame, "models: [{file: oak.obj, weight: ^-1}]", "weight is -1");
    refuse(frame, "^models:\n    - {file: oak.obj, weight: 0}", "the total weight of the models is zero");
    refuse(frame, "models:\n    - oak.obj\n    - ^builtin:oak", "named \"oak\": the one on line 8 has another file");
    refuse(frame, "models: [oak.obj, ^{file: oak.obj, metallic: 0}]", "another metallic, roughness or color");
}

Test(errors, an_alias_bomb_is_refused_without_being_built) {
    const char *text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 30; level++) {
        const char *alias = text_of("*a%d, ", level - 1);
        const char *three = text_of("%s%s%s", alias, alias, alias);
        // Level 5 is the first to hold more than half a million values, so the first alias to it passes the limit.
        text = text_of("%sa%d: &a%d [%s%s%s%s]\n", text, level, level, level == 6 ? "^" : "", three, three, three);
    }
    cr_expect_eq(expect_error(text, "past the limit of 1000000 keys and values"), STREW_TOO_LARGE);
}

static const char *repeated(char letter, int count) {
    return memset((char *)text_of("%*s", count, ""), letter, (size_t)count);
}

Test(errors, limits_of_size_and_nesting) {
    cr_expect_eq(expect_error(text_of("%s^%s", repeated('[', 32), repeated('[', 1000000)), "32 levels"),
                 STREW_TOO_LARGE);
    cr_expect_eq(expect_error(text_of("seed: ^%s", repeated('1', 4097)), "4096 bytes"), STREW_TOO_LARGE);
    cr_expect_eq(error_of_file(scratch_text("large.yaml", repeated('\n', (16 << 20) + 1))).status, STREW_TOO_LARGE);

    const char *masks = "";
    for (int i = 0; i < 1024; i++) {
        masks = text_of("%s  m%d: {noise: 9}\n", masks, i);
    }
    load(text_of(FLAT CUBES "masks:\n%s", masks));
    expect_error(text_of(FLAT CUBES "^masks:\n%s  more: {noise: 9}\n", masks), "past the limit of 1024");
    expect_error(text_of(FLAT "layers: {a: {models: a, density: 1, mask: ^forest}}\nmasks:\n%s", masks), ", ...");
}

Test(errors, a_missing_recipe_is_named_and_the_error_is_optional) {
    strew_recipe_def def = strew_recipe_def_default();
    def.path = scratch_path("lost.yaml");
    cr_expect_str_eq(error_of_file(def.path).message,
                     text_of("%s: cannot read it: No such file or directory", def.path));
    strew_recipe *recipe = NULL;
    def.path = scratch_text("bad.yaml", FLAT);
    cr_expect_eq(strew_recipe_load(&def, &recipe, NULL), STREW_INVALID);
}
