// strew diff, against a comparison of the two recipes' CSV files.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, cubes, recipe } from "./program.js";

const none = { added: 0, removed: 0, moved: 0, changed: 0, unchanged: 0 };

function changeBetween(before, after) {
  const differs = (keys) => keys.some((key) => before[key] !== after[key]);
  if (!before || !after) {
    return before ? "removed" : "added";
  }
  if (differs(["x", "y", "z"])) {
    return "moved";
  }
  return differs(["model", "qx", "qy", "qz", "qw", "sx", "sy", "sz"]) ? "changed" : "unchanged";
}

function compareFiles(folder, flags) {
  const [before, after] = ["a", "b"].map((name) => {
    folder.run(`strew scatter ${name}.yaml -o ${name}.csv ${flags}`);
    return new Map(folder.rows(`${name}.csv`).map((row) => [`${row.layer} ${row.id}`, row]));
  });
  const layers = {};
  for (const [key, { layer }] of new Map([...before, ...after])) {
    (layers[layer] ??= { ...none })[changeBetween(before.get(key), after.get(key))]++;
  }
  return layers;
}

const cube = { models: ["builtin:cube"], density: 0.02 };
const grid = (step) => ({ models: ["builtin:cube"], pattern: "grid", grid: { step } });
const world = (layers, more = {}) => recipe({ ground: { flat: 0 }, region: [-200, -150, 200, 150], layers, ...more });

// Each is an earlier and a later layer, and the changes between them. The region has a tile on each side of each axis.
const edits = {
  same: [cube, cube, "unchanged"],
  denser: [cube, { ...cube, density: 0.03 }, "added unchanged"],
  cleared: [cube, { ...cube, avoid: { pond: 5 } }, "removed unchanged"],
  raised: [cube, { ...cube, offset: 0.5 }, "moved"],
  turned: [cube, { ...cube, yaw: [0, 90] }, "changed"],
  scaled: [cube, { ...cube, scale: 2 }, "changed"],
  mixed: [cube, { ...cube, models: ["builtin:cube", "builtin:rock"] }, "changed unchanged"],
  regridded: [grid(1), grid(3), "removed moved"],
  gone: [cube, undefined, "removed"],
  fresh: [undefined, cube, "added"],
};
const shapes = { pond: { circle: [20, -10, 40] } };
const layersOf = (side) => Object.entries(edits).map(([name, edit]) => [name, edit[side]]);
const files = {
  "a.yaml": world(Object.fromEntries(layersOf(0)), { shapes }),
  // In another order, so that layers and models have other indices.
  "b.yaml": world(Object.fromEntries(layersOf(1).reverse()), { shapes }),
};

test("each kind of edit is counted as the two scatters show it", (t) => {
  const folder = new Folder(t, files);
  const { layers } = folder.json("strew diff a.yaml b.yaml --json");
  assert.deepEqual(layers, compareFiles(folder, ""));
  for (const [name, [, , changes]] of Object.entries(edits)) {
    const found = Object.keys(none).filter((change) => layers[name][change] > 0);
    assert.equal(found.join(" "), changes, name);
  }
  assert.deepEqual(folder.json("strew diff a.yaml b.yaml --json -o map.png --size 64 --threads 3").layers, layers);
  const row = Object.values(layers.denser).map((count) => count.toLocaleString("en-US"));
  assert.match(folder.run("strew diff a.yaml b.yaml").stdout, new RegExp(`^ +${row.join(" +")} +denser$`, "m"));
});

test("the flags select in both recipes, and a layer need be in only one", (t) => {
  const folder = new Folder(t, files);
  const flags = "--region -90.5,-80,60,70 --thin 0.5 --seed 9";
  const { gone, regridded, ...rest } = compareFiles(folder, flags);
  assert.deepEqual(folder.json(`strew diff a.yaml b.yaml ${flags} --json`).layers, { gone, regridded, ...rest });
  const chosen = folder.json(`strew diff a.yaml b.yaml ${flags} --layer gone --layer regridded --json`);
  assert.deepEqual(chosen.layers, { gone, regridded });
});

test("regions that lie far apart share nothing", (t) => {
  const far = { "a.yaml": cubes([0, 0, 20, 20], 5), "b.yaml": cubes([-8e6, 8e6, -8e6 + 20, 8e6 + 20], 5) };
  const folder = new Folder(t, far);
  assert.deepEqual(folder.json("strew diff a.yaml b.yaml --json").layers, compareFiles(folder, ""));
});

test("millions that move to other tiles are all found, by way of a file that leaves no trace", (t) => {
  const [a, b] = [1, 2].map((step) => world({ rows: grid(step) }, { region: [0, 0, 1200 * step, 1200] }));
  const folder = new Folder(t, { "a.yaml": a, "b.yaml": b });
  const { layers } = folder.json("TMPDIR=$PWD strew diff a.yaml b.yaml --json");
  assert.deepEqual(layers.rows, { ...none, removed: 1200 * 600, moved: 1200 * 600 });
  assert.match(folder.run("TMPDIR=missing strew diff a.yaml b.yaml -o a.png", 1).stderr, /^missing: .*TMPDIR/);
  assert.deepEqual(folder.names(), ["a.yaml", "b.yaml"]);
});

test("an error names the recipe that has it", (t) => {
  const bad = { "typo.yaml": "strew: 1\ngrund: 0\n", "vast.yaml": cubes([0, 0, 1e6, 1e6], 1) };
  const folder = new Folder(t, { ...files, ...bad });
  for (const name of ["typo.yaml", "vast.yaml", "missing.yaml"]) {
    for (const words of [`a.yaml ${name}`, `${name} a.yaml`]) {
      assert.ok(folder.run(`strew diff ${words}`, 1).stderr.startsWith(`${name}:`));
    }
  }
});
