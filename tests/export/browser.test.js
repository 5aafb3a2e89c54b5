// GLB files, as three.js draws them in Chromium. Screenshots go to the folder that STREW_SCREENSHOTS names, if any.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { Folder, cubes, dataPath, needsData, recipe } from "../cli/program.js";
import { withViewer } from "./browser.js";
import { validJson } from "./readers.js";

async function keepScreenshot(page, name) {
  if (process.env.STREW_SCREENSHOTS) {
    await page.screenshot({ path: path.join(process.env.STREW_SCREENSHOTS, name), timeout: 0 });
  }
}

function missoulaForest() {
  const kenney = (...names) => names.map((name) => ({ file: dataPath(`models/kenney/${name}.glb`), metallic: 0 }));
  return recipe({
    ground: { heightmap: dataPath("terrain/missoula_valley.tif") },
    region: [15000, 9000, 16000, 10000],
    layers: {
      trees: { models: kenney("tree_pineDefaultA", "tree_oak", "tree_default"), density: 0.003, scale: [8, 12] },
      rocks: { models: kenney("rock_largeA"), density: 0.0003, scale: 10, align: 1 },
    },
  });
}

test("a square kilometre of Missoula is a forest standing on its ground", needsData, async (t) => {
  const folder = new Folder(t, { "a.yaml": missoulaForest() });
  folder.run("strew scatter a.yaml -o a.glb --ground");
  await validJson(folder.read("a.glb"));

  await withViewer(folder.path("a.glb"), { width: 960, height: 540 }, async (page) => {
    const samples = await page.evaluate(() => window.viewer.measure(10));
    assert.ok(samples.length > 100);
    assert.ok(samples.every(({ gap }) => Math.abs(gap) < 0.01));
    assert.ok(samples.filter(({ height }) => height > 8 && height < 21).length > samples.length / 2);

    const view = await page.evaluate(() => {
      const { viewer } = window;
      const above = (x, z, lift) => [x, viewer.heightAt(x, z) + lift, z];
      viewer.look({ from: above(15990, 9990, 700), at: above(15600, 9600, 0) });
      const wideCalls = viewer.draw();
      viewer.look({ from: above(15030, 9030, 60), at: above(15029, 9029, 0) });
      const closeCalls = viewer.draw();
      viewer.look({ from: above(15800, 9900, 110), at: above(15620, 9650, 0) });
      return { wideCalls, closeCalls, ...viewer.instancePixels() };
    });
    await keepScreenshot(page, "missoula.png");
    const [red, green] = view.color;
    assert.ok(view.share > 0.15 && view.share < 0.9, `instances cover ${view.share} of the picture`);
    assert.ok(green > 120 && green > red, `their colour is ${view.color}`);
    assert.ok(view.closeCalls < view.wideCalls / 2, `${view.closeCalls} of ${view.wideCalls} draw calls were left`);
  });
});

// A cube that is mirrored is still the same cube. Drawn inside out, it would show other faces, in another light.
test("mirrored copies are lit from outside", async (t) => {
  const colors = [];
  for (const [scale, flags] of [[4], [{ x: -4, y: 4, z: 4 }], [{ x: 4, y: 4, z: -4 }, "--plain-nodes"]]) {
    const folder = new Folder(t, { "a.yaml": cubes([0, 0, 10, 10], 0.01, { pattern: "grid", yaw: 20, scale }) });
    folder.run(`strew scatter a.yaml -o a.glb ${flags ?? ""}`);
    const centre = await withViewer(folder.path("a.glb"), { width: 64, height: 64 }, (page) =>
      page.evaluate(() => {
        window.viewer.look({ from: [5, 20, 9], at: [5, 2, 5] });
        return [...window.viewer.pixels().subarray(4 * (32 * 64 + 32), 4 * (32 * 64 + 33))];
      }),
    );
    colors.push(centre);
  }
  assert.ok(colors[0][0] > 100 && colors[0][3] === 255, `the plain cube's top is ${colors[0]}`);
  assert.deepEqual(colors.slice(1), [colors[0], colors[0]]);
});

test("a textured model is drawn in its texture's colours", needsData, async (t) => {
  const models = [dataPath("models/kaykit/tree_single_A.gltf")];
  const folder = new Folder(t, { "a.yaml": cubes([0, 0, 10, 10], 0.3, { models, scale: 2 }) });
  folder.run("strew scatter a.yaml -o a.glb");
  const { color } = await withViewer(folder.path("a.glb"), { width: 200, height: 200 }, (page) =>
    page.evaluate(() => {
      window.viewer.look({ from: [5, 12, 18], at: [5, 0, 5] });
      return window.viewer.instancePixels();
    }),
  );
  assert.ok(color[1] > 1.5 * color[0], `the trees are ${color}`);
});
