// What a host sees: callbacks that it can chain, and the scenes that it must draw.
#include "vm.h"

Test(host, what_is_not_ours_gets_null) {
    cr_assert(strew_wren_load_module(NULL, "engine").source);
    cr_assert(!strew_wren_load_module(NULL, "game").source);
    cr_assert(strew_wren_bind_foreign_method(NULL, "engine", "Scene", true, "new()"));
    cr_assert(!strew_wren_bind_foreign_method(NULL, "game", "Scene", true, "new()"));
    cr_assert(!strew_wren_bind_foreign_method(NULL, "engine", "Scene", false, "new()"));
    cr_assert(!strew_wren_bind_foreign_method(NULL, "engine", "Spline", true, "count"));
    cr_assert(!strew_wren_bind_foreign_method(NULL, "engine", "Audio", true, "new()"));
    const char *others[][2] = {{"random", "Random"}, {"engine", "Audio"}};
    for (size_t i = 0; i < 2; i++) {
        const WrenForeignClassMethods methods = strew_wren_bind_foreign_class(NULL, others[i][0], others[i][1]);
        cr_assert(!methods.allocate && !methods.finalize);
    }
}

Test(host, only_a_scene_has_a_scene_behind_it) {
    machine on;
    start_machine(&on, false);
    (void)run(&on, "var scene = Scene.new()\nvar mesh = scene.createInstancedMesh(\"a\")\n"
                   "var empty = Empty.new()\nvar forged = Forged.like(scene)\nvar number = 1");
    cr_assert(scene_named(&on, "scene"));
    const char *others[] = {"mesh", "empty", "forged", "number", "Scene"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        cr_assert(!scene_named(&on, others[i]), "%s", others[i]);
    }
    wrenFreeVM(on.vm);
}

Test(host, a_vm_that_has_not_imported_the_module_has_no_scenes) {
    machine on = {.vm = wrenNewVM(NULL)};
    (void)run(&on, "import \"random\" for Random\nvar random = Random.new(1)");
    cr_assert(!scene_named(&on, "random"));
    wrenFreeVM(on.vm);
}

Test(host, its_own_sets_and_colliders_mix_with_a_scripts) {
    machine on;
    start_machine(&on, false);
    (void)run(&on, "var scene = Scene.new()\nvar first = scene.createInstancedMesh(\"first\")");
    strew_ground *ground;
    strew_instance_set *own;
    const strew_instance_set_def def = strew_instance_set_def_default();
    cr_assert(strew_flat_ground_create(3, NULL, &ground, NULL) == STREW_OK);
    cr_assert(strew_scene_add_collider(scene_named(&on, "scene"), ground, NULL) == STREW_OK);
    cr_assert(strew_scene_add_set(scene_named(&on, "scene"), &def, &own, NULL) == STREW_OK);
    cr_assert_str_eq(run(&on, "var third = scene.createInstancedMesh(\"third\", 5e6, 0)\n"
                              "third.useGpuInstancing = false\n"
                              "System.write([first.useGpuInstancing, third.useGpuInstancing,\n"
                              "    Scatter.onSurface(third, scene, 5e6, 0, 5e6 + 1, 1, 20, 1)])"),
                     "[true, false, 20]");
    const strew_instance_set_info third = strew_instance_set_describe(strew_scene_set(scene_named(&on, "scene"), 2));
    cr_assert(third.origin.x == 5e6 && third.count == 20 && third.instances[19].transform[13] == 3);
    for (size_t index = 0; index < 4; index++) {
        cr_assert(strew_wren_uses_gpu_instancing(on.vm, 0, index) == (index != 2));
    }
    wrenFreeVM(on.vm);
    strew_ground_destroy(ground);
}

Test(host, two_vms_share_nothing) {
    machine first, second;
    start_machine(&first, false);
    start_machine(&second, false);
    (void)run(&first, "var scene = Scene.new()");
    (void)run(&second, "var scene = Scene.new()");
    cr_assert(scene_named(&first, "scene") != scene_named(&second, "scene"));
    wrenFreeVM(first.vm);
    cr_assert_str_eq(run(&second, "System.write(Physics.groundPoint(scene, 0, 0))"), "null");
    cr_assert(wrenGetUserData(second.vm) == &second);
    wrenFreeVM(second.vm);
}
