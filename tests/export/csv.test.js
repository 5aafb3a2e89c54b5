// CSV files, as other programs read them.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, cubes, recipe } from "../cli/program.js";

const header = "id,layer,model,x,y,z,qx,qy,qz,qw,sx,sy,sz,rank\n";

test("a row is as plain as its values allow", (t) => {
  const layer = { pattern: "grid", yaw: 0, scale: 0.8, offset: -0.25 };
  const folder = new Folder(t, { "a.yaml": cubes([-5000010, 0, -5000000, 10], 0.01, layer) });
  const { stdout } = folder.run("strew scatter a.yaml -o -");
  assert.ok(stdout.startsWith(header));
  assert.match(
    stdout.slice(header.length),
    /^0x[0-9a-f]{16},cubes,cube,-5000005,-0.25,5,0,0,0,1,0.8,0.8,0.8,0\.\d+\n$/,
  );
});

test("an empty result is the header alone", (t) => {
  const folder = new Folder(t, { "a.yaml": cubes([0, 0, 10, 10], 1) });
  assert.equal(folder.run("strew scatter a.yaml -o - --thin 0").stdout, header);
});

test("names stay text, and can be had back", (t) => {
  const guarded = ["=1+1", "+x", "-x", "@SUM(A1)", "'quoted", "  =1+1", '=HYPERLINK("a","b")', "\t=1"];
  const plain = ['say "hi"', "a,b", "a;b", "two\nlines", "</script>", "木 é", "a=b", "x".repeat(1000)];
  const names = [...guarded, ...plain];
  const layerOf = (name) => [name, { models: [{ file: "builtin:cube", name }], grid: { step: 10 } }];
  const layers = Object.fromEntries(names.map(layerOf));
  const folder = new Folder(t, { "a.yaml": recipe({ ground: { flat: 0 }, region: [0, 0, 10, 10], layers }) });
  folder.run("strew scatter a.yaml -o a.csv && ogr2ogr -f GeoJSON a.json a.csv");
  assert.deepEqual(
    JSON.parse(folder.read("a.json")).features.map(({ properties }) => [properties.layer, properties.model]),
    [...guarded.map((name) => `'${name}`), ...plain].map((field) => [field, field]),
  );
});
