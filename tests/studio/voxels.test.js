// The voxel view's routes: pictures against those of strew render, the feed's updates, and builds that give way.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Folder, cubes, recipe } from "../cli/program.js";
import { Studio } from "./server.js";

const CAMERA = { position: [20, 9, 22], target: [8, 1, 8] };
const SIZE = { width: 32, height: 20, samples: 2 };

const park = (render = {}) =>
  recipe({
    ground: { hills: { size: 16, height: [0, 2], wavelength: 12 } },
    water: 0.6,
    shapes: { path: { circle: [8, 8, 5] } },
    layers: {
      mats: { models: "mat.obj", spacing: 4 },
      lamps: { models: "builtin:lamp", along: "path", every: 16, light: 6 },
      people: { models: "builtin:walker", along: "path", every: 8, side: 1, walk: 1 },
    },
    render: { resolution: 2, size: [32, 20], samples: 2, time: 3, camera: { ...CAMERA, fov: 45 }, ...render },
  });

const order = (studio, more, status) =>
  studio.json("diorama", { view: "a", focus: [0, 0], bearing: 0, hidden: [], ...more }, status);
const momentOf = ({ number, seconds, sun }) => ({ diorama: number, seconds: seconds[0], sun });
const shotOf = (diorama) => ({ ...momentOf(diorama), ...CAMERA, ...SIZE, firstRow: 0, rowCount: SIZE.height });

async function bytesOf(studio, route, key, body) {
  const parcel = await studio.parcel(route, body);
  const { buffer, byteOffset, byteLength } = parcel.view(parcel[key]);
  return Buffer.from(buffer, byteOffset, byteLength);
}

test("a diorama in the studio", async (t) => {
  const folder = new Folder(t, {
    "recipe.yaml": park(),
    "mat.obj": "mtllib mat.mtl\nusemtl a\nv -1 1 -1\nv -1 1 1\nv 1 1 1\nv 1 1 -1\nvt 0.5 0.5\nf 1/1 2/1 3/1 4/1\n",
    "mat.mtl": "newmtl a\nKd 1 1 1\nmap_Kd red.png\n",
  });
  folder.run("convert -size 2x2 xc:red red.png");
  const studio = await Studio.start(t, folder);
  const diorama = await order(studio);
  const picture = (more) => bytesOf(studio, "picture", "pixels", { ...shotOf(diorama), ...more });
  const rendered = (flags) => {
    folder.run(`strew render recipe.yaml -o - ${flags} | convert png:- -depth 8 rgb:raw`);
    return folder.read("raw");
  };

  await t.test("looks as it does in strew render, whole or in bands", async () => {
    const expected = rendered("");
    assert.deepEqual(await picture(), expected);
    assert.deepEqual(await picture({ firstRow: 7, rowCount: 5 }), expected.subarray(7 * 96, 12 * 96));
    assert.deepEqual(await picture({ heatMap: true }), rendered("--heat-map"));
    assert.notDeepEqual(await picture({ sun: [0, 2] }), expected);
    assert.deepEqual(diorama.camera, CAMERA);
  });

  await t.test("is sent whole once, and then only as it changes", async () => {
    const update = (turn, seconds) => bytesOf(studio, "update", "update", { ...momentOf(diorama), turn, seconds });
    const [whole, step, rest] = [await update(0, 3), await update(1, 3.5), await update(2, 3.5)];
    const numberOf = (bytes) => bytes.readUint32LE(4);
    assert.deepEqual([whole, step, rest].map(numberOf), [0, 1, 2]);
    assert.equal(whole.readUint32LE(8) + whole.readUint32LE(12), diorama.instances);
    assert.ok(diorama.hasCrowd && rest.length < step.length && step.length < whole.length / 10);
    assert.equal(numberOf(await update(7, 3)), 0);
    assert.equal(numberOf(await update(8, 3)), 1);
  });

  await t.test("refuses bad values", async () => {
    for (const bad of [{ view: "a".repeat(999) }, { focus: [1e99, 0] }, { bearing: "0" }, { hidden: [1] }]) {
      await order(studio, bad, 400);
    }
    const bad = [{ seconds: -1 }, { sun: [0] }, { width: 4097 }, { samples: 17 }, { firstRow: 1 }, { target: [0, 0] }];
    const refused = [{ sun: [0, 91] }, { target: CAMERA.position }, { width: 4096, height: 4096, rowCount: 4096 }];
    for (const [status, changes] of Object.entries({ 400: bad, 404: [{ diorama: 99 }], 422: refused })) {
      for (const change of changes) {
        await studio.ask("picture", { ...shotOf(diorama), ...change }, Number(status));
      }
    }
  });

  await t.test("outlasts a build that is past a limit, which says what to change", async () => {
    await studio.change({ text: park({ region: [0, 0, 16, 16], resolution: 1000 }), isPreview: true });
    assert.match((await order(studio, {}, 422)).message, /16000 x 16000 voxels.* choose a smaller region/);
    assert.deepEqual(await picture(), rendered(""));
    await studio.json("cancel", {});
  });

  await t.test("makes way for the next, which leaves out hidden layers", async () => {
    const next = await order(studio, { hidden: ["people", "lamps", "deleted"] });
    await studio.ask("picture", shotOf(diorama), 404);
    assert.equal(next.hasCrowd, false);
    assert.deepEqual(await picture(momentOf(next)), rendered("--layer mats"));
  });
});

test("the part is around the focus, unless the recipe has a region", async (t) => {
  const world = (render) => recipe({ ...JSON.parse(cubes([0, 0, 1e6, 1e6], 0.001)), render });
  const folder = new Folder(t, { "recipe.yaml": world({ resolution: 10, camera: { position: [0, 9, 0] } }) });
  const studio = await Studio.start(t, folder);
  const around = await order(studio, { focus: [900000, 500] });
  assert.deepEqual([around.region, around.isFixed], [[899960, 460, 900040, 540], false]);
  assert.ok(Math.abs(around.camera.position[0] - 900000) < 1000, "the recipe's camera is for another part");

  const text = world({ region: [10, 20, 18, 24], resolution: 1 });
  fs.writeFileSync(folder.path("recipe.yaml"), text);
  await studio.until((state) => state.text === text);
  const fixed = await order(studio, { focus: [900000, 500] });
  assert.deepEqual([fixed.region, fixed.isFixed], [[10, 20, 18, 24], true]);

  // Four pages have a diorama each, until they leave.
  const others = [];
  for (const view of "bcde") {
    others.push(await order(studio, { view }));
  }
  await studio.json("leave", { view: "c" });
  for (const [index, diorama] of [fixed, ...others].entries()) {
    await studio.ask("update", { ...momentOf(diorama), turn: 0 }, [404, 200, 404, 200, 200][index]);
  }
});

test("a slow build holds nothing up, and gives way to the next, to leaving and to Ctrl+C", async (t) => {
  // Nearly a billion candidates, of which none is placed.
  const vast = JSON.parse(cubes([0, 0, 2000, 2000], 200, { altitude: [5, 6] }));
  const folder = new Folder(t, { "recipe.yaml": recipe({ ...vast, render: { region: vast.region, resolution: 1 } }) });
  const studio = await Studio.start(null, folder, "recipe.yaml", { words: ["--threads", "1"] });
  t.after(() => studio.child.kill("SIGKILL"));
  const begin = (view) => {
    const body = JSON.stringify({ view, focus: [0, 0], bearing: 0, hidden: [] });
    return fetch(`${studio.address}diorama`, { method: "POST", body }).then(
      ({ status }) => status,
      () => "cut off",
    );
  };

  // Whichever comes first gives way, and the other is then under way.
  const pair = [begin("a"), begin("a")];
  assert.equal(await Promise.race(pair), 409);
  await studio.ask("explain?x=1&z=1");
  await studio.json("leave", { view: "a" });
  assert.deepEqual(await Promise.all(pair), [409, 409]);

  const last = [begin("b"), begin("b")];
  await Promise.race(last);
  await studio.stop("SIGINT");
  assert.ok(!(await Promise.all(last)).includes(200));
});
