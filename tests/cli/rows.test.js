// Rows and kits through every command, and on real terrain.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Vector3 } from "three";
import { instancesOf, loadScene } from "../export/readers.js";
import { matrixOf } from "../export/samples.js";
import { dataPath, Folder, needsData, recipe, root } from "./program.js";

const source = (name) => fs.readFileSync(path.join(root, name));
const lane = (t) =>
  new Folder(t, {
    "lane.yaml": source("examples/lane.yaml"),
    "power_line.kit.yaml": source("examples/power_line.kit.yaml"),
  });

function withData(t, files) {
  const folder = new Folder(t, files);
  fs.symlinkSync(dataPath("."), folder.path("data"));
  return folder;
}

// Where each of the rows puts each of some points of its model.
const posed = (rows, ...points) =>
  rows.flatMap((row) => points.map((point) => new Vector3(...point).applyMatrix4(matrixOf(row))));

const touching = (point, others) => others.filter((other) => other.distanceToSquared(point) < 0.002 ** 2).length;

// In plan, to the nearest edge of a line.
function distanceTo(line, { x, z }) {
  let least = Infinity;
  for (let i = 1; i < line.length; i++) {
    const [a, b] = [line[i - 1], line[i]];
    const [dx, dz] = [b.x - a.x, b.z - a.z];
    const share = Math.min(Math.max(((x - a.x) * dx + (z - a.z) * dz) / (dx * dx + dz * dz) || 0, 0), 1);
    least = Math.min(least, Math.hypot(a.x + share * dx - x, a.z + share * dz - z));
  }
  return least;
}

const isInside = (ring, { x, z }) =>
  ring.slice(1).filter((b, i) => {
    const a = ring[i];
    return a.z > z !== b.z > z && x < a.x + ((z - a.z) * (b.x - a.x)) / (b.z - a.z);
  }).length % 2 === 1;

test("stretched spans and turned parts survive the GLB", async (t) => {
  const folder = lane(t);
  for (const flag of ["", "--plain-nodes"]) {
    folder.run(`strew scatter lane.yaml --layer power --layer fence -o a.csv -o a.glb ${flag}`);
    const rows = folder.rows("a.csv");
    const found = instancesOf(await loadScene(folder.read("a.glb")));
    assert.deepEqual(new Set(rows.map((row) => row.model)), new Set(["pole", "can", "cable", "post", "plank"]));
    assert.equal(found.size, rows.length);
    for (const row of rows) {
      const corner = new Vector3(0.5, 1, 1).applyMatrix4(found.get(`${row.layer} ${row.id}`).matrix);
      assert.equal(touching(corner, posed([row], [0.5, 1, 1])), 1, row.id);
    }
  }
});

test("--region, --thin and --layer select from rows", (t) => {
  const folder = lane(t);
  const scattered = (flags) => {
    folder.run(`strew scatter lane.yaml -o a.csv ${flags}`);
    return folder.rows("a.csv").sort((a, b) => (a.layer + a.id < b.layer + b.id ? -1 : 1));
  };
  const all = scattered("");
  const selections = {
    "--region 97.3,0,151.7,190": (row) => row.x >= 97.3 && row.x < 151.7 && row.z < 190,
    "--thin 0.4": (row) => row.rank < 0.4,
    "--layer fence": (row) => row.layer === "fence",
  };
  for (const [flags, isSelected] of Object.entries(selections)) {
    assert.deepEqual(scattered(flags), all.filter(isSelected), flags);
  }
});

test("explain, info, bench and diff know rows", (t) => {
  const folder = lane(t);
  folder.run("strew scatter lane.yaml -o a.csv -o a.png");
  const rows = folder.rows("a.csv");
  const { fence } = folder.json("strew explain lane.yaml --json -o why.png").layers;
  assert.equal(fence.placed, rows.filter((row) => row.layer === "fence").length);
  assert.ok(fence.rejected.avoid > 0);
  assert.equal(fence.candidates, fence.placed + fence.rejected.avoid);
  const verdictAt = (place) => folder.json(`strew explain lane.yaml --json --at ${place}`).layers.fence.verdict;
  assert.equal(verdictAt("90,165"), "allowed, but only in its rows along its shape, paddock");
  assert.equal(verdictAt("144.5,170.5"), "nothing, because of avoid track");
  assert.deepEqual(folder.json("strew info lane.yaml --json").layers.power.models, ["pole", "can", "cable"]);
  assert.equal(folder.json("strew bench lane.yaml --json").instances, rows.length);
  folder.run("sed 's/can: .3, -2./can: 3/' lane.yaml > fewer.yaml");
  const { power } = folder.json("strew diff lane.yaml fewer.yaml --json -o changes.png").layers;
  assert.deepEqual([power.added, power.removed, power.moved, power.changed], [0, 1, 0, 0]);
});

test("an output may not replace a kit file", (t) => {
  const { stderr } = lane(t).run("strew scatter lane.yaml -o power_line.kit.yaml --format csv", 1);
  assert.match(stderr, /the recipe needs it/);
});

test("a file's nodes are listed as joints, and take parts", needsData, (t) => {
  const gate = "data/models/kaykit/fence_gate.gltf";
  const folder = withData(t, {
    "a.yaml": recipe({
      ground: { flat: 0 },
      region: [-9, -9, 9, 9],
      shapes: { line: { points: [[0, 0], [0, 5]] } },
      kits: { k: { parts: { gate, lamp: { models: "builtin:cube", at: "fence_gate_left" } } } },
      layers: { a: { along: "line", count: 2, kit: "k" } },
    }),
  });
  assert.match(folder.run(`strew info ${gate}`).stdout, /joint +fence_gate_left: 1.5, 0, 0\n/);
  folder.run("strew scatter a.yaml -o a.csv");
  const lamps = folder.rows("a.csv").filter((row) => row.model === "cube");
  assert.equal(touching(new Vector3(0, 0, 6.5), posed(lamps, [0, 0, 0])), 1);
});

test("Kenney's fence, which lies on a tile's edge, closes round a hillside", needsData, (t) => {
  const folder = withData(t, { "a.yaml": source("tests/cli/kenney_fence.yaml") });
  folder.run("strew scatter a.yaml -o a.csv");
  const panels = folder.rows("a.csv").filter((row) => row.layer === "pen");
  assert.equal(panels.filter((row) => row.model === "fence_gate").length, 1);
  const starts = posed(panels, [-0.5, 0, -0.465]);
  assert.ok(starts.length > 20);
  assert.ok(posed(panels, [0.5, 0, -0.465]).every((end) => touching(end, starts) === 1));
  assert.ok(starts.some(({ x, z }) => Math.hypot(x - 20, z - 20) < 0.002));
});

test("Red Butte: wires hang from poles, the fence has no gap, and the forest keeps off", needsData, (t) => {
  const folder = withData(t, { "a.yaml": source("tests/cli/red_butte.yaml") });
  folder.run("strew scatter a.yaml -o a.csv");
  const rows = folder.rows("a.csv");
  const named = (pattern) => rows.filter((row) => pattern.test(row.model));
  // The vectors share the terrain's projection. Its first post is half a cell from the corner that GDAL reports.
  const [left, step, , top] = folder.json("gdalinfo -json data/terrain/red_butte_dem.tif").geoTransform;
  const [road, shore] = ["road", "reservoir"].map((name) => {
    const { coordinates } = JSON.parse(folder.read(`data/vector/red_butte_${name}.geojson`)).features[0].geometry;
    const line = name === "road" ? coordinates : coordinates[0];
    return line.map(([x, y]) => ({ x: x - left - step / 2, z: top - y - step / 2 }));
  });

  const pillars = posed(named(/pillar/), [0, 0.9, 0]);
  const panels = named(/seperate|gate/);
  assert.deepEqual([panels.length, named(/gate/).length], [pillars.length, 1]);
  assert.ok(named(/broken/).length > 10);
  const [starts, ends] = [posed(panels, [-2, 0.9, 0]), posed(panels, [2, 0.9, 0])];
  for (const pillar of pillars) {
    assert.deepEqual([touching(pillar, starts), touching(pillar, ends)], [1, 1]);
    assert.ok(distanceTo(shore, pillar) < 0.01);
  }
  // A pillar's shaft is 0.4 m wide.
  for (const { x, z } of posed(panels, [-2, 0.4, 0], [-2, 1.4, 0], [2, 0.4, 0], [2, 1.4, 0])) {
    assert.ok(pillars.some((pillar) => Math.hypot(pillar.x - x, pillar.z - z) < 0.2));
  }
  assert.ok(shore.every(({ x, z }) => pillars.some((pillar) => Math.hypot(pillar.x - x, pillar.z - z) < 0.01)));

  // Each wire is followed, piece by piece, from an insulator to the same one of the next pole.
  const poles = named(/pole/);
  const cables = named(/cable/);
  const [heads, tails] = [posed(cables, [-0.5, 0, 0]), posed(cables, [0.5, 0, 0])];
  const pieceFrom = (point) => heads.findIndex((head) => touching(point, [head]));
  assert.ok(poles.length > 70 && poles.every((pole) => Math.abs(distanceTo(road, pole) - 4) < 4));
  assert.equal(cables.length, (poles.length - 1) * 3 * 8);
  for (const joint of [[0, 8.5, -0.95], [0, 9, 0], [0, 8.5, 0.95]]) {
    const insulators = posed(poles, joint);
    const wired = insulators.filter((point) => pieceFrom(point) >= 0);
    assert.equal(wired.length, poles.length - 1);
    for (const start of wired) {
      const wire = [start];
      while (wire.length <= 8) {
        wire.push(tails[pieceFrom(wire.at(-1))]);
      }
      assert.equal(touching(wire[8], insulators), 1);
      assert.ok(Math.abs((start.y + wire[8].y) / 2 - wire[4].y - 0.8) < 0.005);
    }
  }
  assert.ok(folder.json("strew explain a.yaml --layer power --json").layers.power.rejected.hole > 0);

  // The smooth road strays a few metres from the file's straight edges.
  const trees = named(/pine|oak/);
  assert.ok(trees.length > 3000);
  assert.ok(trees.every((tree) => distanceTo(road, tree) > 10));
  assert.ok(trees.every((tree) => distanceTo(shore, tree) > 7.99 && !isInside(shore, tree)));
});
