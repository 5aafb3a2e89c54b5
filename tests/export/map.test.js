// Maps, as GDAL reads them.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, asciiGrid, cubes, hillside, recipe } from "../cli/program.js";
import { readImage } from "./readers.js";

// Pixels around a map of 700, and between it and the legend.
const margin = 16;

const brightness = ([red, green, blue]) => (red + green + blue) / 3;
const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

// Both are drawn at one pixel to the metre.
const square = { region: [0, 0, 700, 700] };
const ramp = asciiGrid(
  [0, 1].map(() => [0, 100]),
  700,
);

const grid = (step, more) => ({ models: ["builtin:cube"], grid: { step }, ...more });

function draw(t, files, flags = "", command = "scatter a.yaml -o a.csv") {
  const folder = new Folder(t, files);
  folder.run(`strew ${command} -o a.png --size 700 ${flags}`);
  const sheet = readImage(folder, "a.png");
  const at = (x, y) => sheet.at(margin + Math.floor(x), margin + Math.floor(y));
  return { folder, sheet, at, swatch: (line) => sheet.at(700 + 2 * margin + 6, margin + 7 + 21 * line) };
}

test("each instance is marked where it is, in its layer's colour in the legend", (t) => {
  const layer = { models: ["builtin:cube"], density: 0.00005 };
  const files = {
    "a.yaml": recipe({ ground: { flat: 0 }, region: [-350, 9000, 350, 9500], layers: { a: layer, b: layer } }),
  };
  const { folder, at, swatch } = draw(t, files);
  const swatches = { a: swatch(0), b: swatch(1) };
  assert.ok(distance(swatches.a, swatches.b) > 60);
  const rows = folder.rows("a.csv");
  assert.ok(rows.length > 20);
  for (const row of rows) {
    assert.ok(distance(at(row.x + 350, row.z - 9000), swatches[row.layer]) < 30);
  }
});

test("slopes that face north-west are lighter, and holes are dark", (t) => {
  const ridge = [0, 20, 40, 60, 40, 20, 0, 0];
  const rows = ridge.map((_, row) => ridge.map((height, column) => (row === 5 && column === 1 ? -9999 : height)));
  const layers = { cubes: { models: ["builtin:cube"], density: 0.001 } };
  const files = { "a.asc": asciiGrid(rows, 100), "a.yaml": recipe({ ground: { heightmap: "a.asc" }, layers }) };
  const { at } = draw(t, files, "--thin 0");
  assert.ok(brightness(at(160, 100)) > brightness(at(440, 100)) + 30);
  assert.ok([at(5, 405), at(195, 595)].every((color) => brightness(color) < 125));
  assert.ok([at(5, 395), at(205, 595)].every((color) => brightness(color) > 150));
});

test("a million instances are shading that follows their density", (t) => {
  const layers = { cubes: { models: ["builtin:cube"], density: 4, altitude: { range: [100, 100], fade: 100 } } };
  const folder = new Folder(t, { "a.asc": ramp, "a.yaml": recipe({ ground: { heightmap: "a.asc" }, layers }) });
  folder.run("strew scatter a.yaml -o a.png --size 700");
  const sheet = readImage(folder, "a.png");
  const columnMean = (x) =>
    Array.from({ length: 600 }, (_, y) => brightness(sheet.at(x, 50 + y))).reduce((a, b) => a + b) / 600;
  const means = [40, 240, 440, 640].map(columnMean);
  assert.ok(
    means.every((mean, i) => i === 0 || mean < means[i - 1] - 3),
    `${means}`,
  );
});

test("the scale bar is true", (t) => {
  // At 7 pixels to the metre, the longest round length that fits is 20 m.
  const { sheet } = draw(t, { "a.yaml": cubes([0, 0, 100, 50], 0.01) });
  const darkRun = (y) => {
    let length = 0;
    while (brightness(sheet.at(700 + 2 * margin + length, y)) < 200) {
      length++;
    }
    return length;
  };
  assert.equal(Math.max(...Array.from({ length: sheet.height }, (_, y) => darkRun(y))), 140);
});

test("the legend draws names letter by letter, whatever they hold", (t) => {
  const names = ["Chene", "Chêne", "Chéne", "Дуб", "Бук", "<b>Chene</b>", "Chene\nvert", "Chene".repeat(200)];
  const pictures = names.map((name) => {
    const layers = { [name]: { models: ["builtin:cube"], density: 1 } };
    const folder = new Folder(t, { "a.yaml": recipe({ ground: { flat: 0 }, region: [0, 0, 9, 9], layers }) });
    const { stderr } = folder.run("strew scatter a.yaml -o a.png --size 64 --thin 0");
    assert.doesNotMatch(stderr, /pango/i);
    return folder.read("a.png", "base64");
  });
  assert.equal(new Set(pictures).size, names.length);
});

test("an empty region, a sliver and a hundred layers each give a picture", (t) => {
  for (const flags of ["--region 900,900,999,999", "--region -100,0,200,0.001"]) {
    assert.ok(draw(t, { "a.yaml": hillside() }, flags).sheet.width > 700);
  }
  const layers = Object.fromEntries(
    Array.from({ length: 100 }, (_, i) => [`n${i}`, { models: ["builtin:cube"], density: 1 }]),
  );
  assert.ok(draw(t, { "a.yaml": recipe({ ground: { flat: 0 }, region: [0, 0, 9, 1], layers }) }).sheet.height < 1000);
});

test("explain draws each candidate in the colour that the legend gives its reason", (t) => {
  const shapes = { pond: { circle: [200, 300, 100] } };
  const layers = { a: grid(20, { altitude: [0, 72], avoid: { pond: 0 } }) };
  const files = { "a.asc": ramp, "a.yaml": recipe({ ground: { heightmap: "a.asc" }, shapes, layers }) };
  const { at, swatch } = draw(t, files, "", "explain a.yaml");
  const [placed, altitude, avoid] = [1, 2, 3].map(swatch);
  assert.ok(distance(placed, altitude) > 100 && distance(altitude, avoid) > 100 && distance(avoid, placed) > 100);
  for (let x = 10; x < 700; x += 20) {
    const expected = x > 500 ? altitude : Math.abs(x - 200) < 100 ? avoid : placed;
    assert.ok(distance(at(x, 310), expected) < 30, `at ${x}`);
  }
});

test("spacing's many losers do not bury the other reasons", (t) => {
  const layers = { a: { models: ["builtin:cube"], spacing: 4, slope: [10, 20] } };
  const files = { "a.yaml": recipe({ ground: { flat: 0 }, ...square, layers }) };
  const { at, swatch } = draw(t, files, "", "explain a.yaml");
  const pixels = Array.from({ length: 10000 }, (_, i) => at(7 * (i % 100), 7 * Math.floor(i / 100)));
  assert.ok(pixels.filter((color) => distance(color, swatch(3)) < 60).length > 2000);
});

test("diff draws each change where it is, in its colour, and covers both regions", (t) => {
  const world = (region, layers) => recipe({ ground: { flat: 0 }, region, layers });
  const files = {
    "a.yaml": world([0, 0, 500, 700], { a: grid(100), b: grid(140), c: grid(220) }),
    "b.yaml": world([100, 0, 700, 700], { a: grid(100), b: grid(140, { offset: 1 }), c: grid(220, { scale: 2 }) }),
  };
  const { at, swatch } = draw(t, files, "", "diff a.yaml b.yaml");
  const places = [at(650, 350), at(50, 350), at(210, 350), at(330, 330), at(250, 450)];
  places.forEach((color, change) => {
    const distances = places.map((_, other) => distance(color, swatch(1 + other)));
    assert.ok(distances[change] < 45 && distances[change] === Math.min(...distances), `${change}: ${distances}`);
  });
});

test("water covers the ground below its level", (t) => {
  const flooded = recipe({ ground: { heightmap: "a.asc" }, water: 300 / 7, layers: { a: grid(9) } });
  const { at } = draw(t, { "a.asc": ramp, "a.yaml": flooded }, "--thin 0");
  const isBlue = ([red, , blue]) => blue > red + 30;
  assert.deepEqual([5, 298, 302, 695].map((x) => isBlue(at(x, 50))), [true, true, false, false]);
});

test("the shapes that layers use are outlined, and avoided areas are shaded", (t) => {
  const shapes = {
    pond: { circle: [200.5, 200.5, 100] },
    field: { circle: [1e6 + 600.5, 200.5, 1e6] },
    road: { points: [[-5e6, 500.5], [5e6, 500.5]] },
    unused: { circle: [400.5, 200.5, 50] },
  };
  const layers = { a: grid(9, { avoid: { pond: 1, road: 1 }, inside: "field" }) };
  const { at } = draw(t, { "a.yaml": recipe({ ground: { flat: 0 }, ...square, shapes, layers }) }, "--thin 0");
  const plain = brightness(at(20, 20));
  assert.ok([at(100, 200), at(200, 300), at(600, 200), at(333, 500)].every((color) => brightness(color) < plain - 100));
  assert.ok([at(96, 200), at(650, 200), at(350, 200), at(333, 504)].every((color) => brightness(color) === plain));
  assert.ok(brightness(at(200, 200)) < plain - 20 && brightness(at(200, 200)) > plain - 70);
});

test("on a mesh, a wall between two floors shows, and a gap is a hole", (t) => {
  const floor = (x0, x1, y) => `v ${x0} ${y} 0\nv ${x0} ${y} 700\nv ${x1} ${y} 700\nv ${x1} ${y} 0\nf -4 -3 -2 -1\n`;
  const files = {
    "a.obj": floor(0, 200, 60) + floor(200, 400, 0) + floor(500, 700, 0),
    "a.yaml": recipe({ ground: { mesh: "a.obj" }, layers: { a: grid(9) } }),
  };
  const { at } = draw(t, files, "--thin 0");
  const [top, wall, shadow, low, gap] = [100, 199, 205, 300, 450].map((x) => brightness(at(x, 300)));
  assert.ok(top > low && low > shadow + 15 && shadow > wall + 15 && gap < 125, `${[top, wall, shadow, low, gap]}`);
});
