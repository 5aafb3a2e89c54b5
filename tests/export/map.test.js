// Maps, as GDAL reads them.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, asciiGrid, cubes, hillside, recipe } from "../cli/program.js";
import { readImage } from "./readers.js";

// Pixels around a map of 700, and between it and the legend.
const margin = 16;

const brightness = ([red, green, blue]) => (red + green + blue) / 3;
const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

function draw(t, files, flags = "") {
  const folder = new Folder(t, files);
  folder.run(`strew scatter a.yaml -o a.png -o a.csv --size 700 ${flags}`);
  const sheet = readImage(folder, "a.png");
  return { folder, sheet, at: (x, y) => sheet.at(margin + Math.floor(x), margin + Math.floor(y)) };
}

test("each instance is marked where it is, in its layer's colour in the legend", (t) => {
  const layer = { models: ["builtin:cube"], density: 0.00005 };
  const files = {
    "a.yaml": recipe({ ground: { flat: 0 }, region: [-350, 9000, 350, 9500], layers: { a: layer, b: layer } }),
  };
  const { folder, sheet, at } = draw(t, files);
  const swatches = { a: sheet.at(700 + 2 * margin + 6, margin + 7), b: sheet.at(700 + 2 * margin + 6, margin + 28) };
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
  const ramp = asciiGrid(
    [0, 1].map(() => [0, 100]),
    700,
  );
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
