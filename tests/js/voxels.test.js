// The installed package's voxel scenes under Node, beside brute force and the native library.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { Matrix4, Quaternion, Vector3 } from "three";
import { recipe } from "../cli/program.js";
import { Project } from "./project.js";

const project = new Project(test);
const { loadStrew, StrewError } = await project.import("strew");
const strew = await loadStrew();

const SIZE = [32, 24, 28];
const lattice = ([width, height, depth]) =>
  Array.from({ length: width * height * depth }, (_, at) => [
    at % width,
    Math.floor(at / width / depth),
    Math.floor(at / width) % depth,
  ]);
const speckled = { size: [4, 5, 6], dense: new Uint8Array(120).map((_, at) => (at % 7) % 3), anchor: [1, 0, 2] };
const block = (value, side = 2) => ({ size: [side, side, side], dense: new Uint8Array(side ** 3).fill(value) });
const materials = [null, { color: [200, 90, 30], gloss: 180 }, { color: [20, 160, 250], glow: 2.5 }];
const still = { model: "speckled", palette: "bright", position: [9.5, 2, 12], yaw: 33, scale: 2, mirror: true };
const mover = { model: "speckled", palette: "bright", position: [20, 3, 15], rotation: [0.1, 0.2, 0.3, 0.9] };
Object.assign(mover, { stretch: [1, 2, 1.5], anchor: [2, 1, 3] });

// As in voxel_reference.c.
function furnished(module = strew) {
  const scene = module.voxelScene({ size: SIZE });
  scene.fill({ min: [0, 0, 1], max: [30, 2, 27] }, 7);
  scene.paint(6, materials.slice(1));
  scene.setPalette("bright", materials);
  scene.addModel("speckled", speckled);
  scene.setStatic([still]);
  scene.setDynamic([mover]);
  scene.commit();
  return scene;
}

// The value of `speckled` that a three.js matrix puts at a voxel. Undefined where rounding could decide it.
function valueBy(matrix, anchor, voxel) {
  const centre = new Vector3(...voxel).addScalar(0.5).applyMatrix4(matrix.clone().invert());
  const point = centre.add(new Vector3(...anchor)).toArray();
  if (point.some((along) => Math.abs(along - Math.round(along)) < 1e-3)) {
    return undefined;
  }
  const [x, y, z] = point.map(Math.floor);
  return [x, y, z].every((along, axis) => along >= 0 && along < speckled.size[axis])
    ? speckled.dense[x + 4 * (z + 6 * y)]
    : 0;
}

function matrixOf({ position, yaw = 0, rotation = [0, 0, 0, 1], scale = 1, stretch = [1, 1, 1], mirror }) {
  const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (yaw * Math.PI) / 180);
  const size = new Vector3(...stretch).multiplyScalar(scale).multiply(new Vector3(mirror ? -1 : 1, 1, 1));
  return new Matrix4().compose(new Vector3(...position), turn.multiply(new Quaternion(...rotation).normalize()), size);
}

test("pictures, tallies and a feed's first update have the native library's bits", () => {
  const plain = { width: 40, height: 30, camera: { position: [14, 18, 44], target: [16, 5, 12] } };
  const full = {
    ...{ ...plain, samples: 2, camera: { ...plain.camera, fov: 52 }, seconds: 2.5 },
    ...{ sun: { azimuth: 130, elevation: 12, strength: 0.8 }, clouds: 0.7, halo: 0.5 },
    ...{ viewDistance: 90, occlusionReach: 6, exposure: 1.3 },
    water: { level: 3.5, color: [0.02, 0.1, 0.2], clarity: 9, wavelength: 5 },
    lights: [
      { position: [15, 9, 22], color: [1, 0.6, 0.2], range: 18 },
      { position: Float32Array.of(4, 6, 20), color: [0, 0.5, 2], range: 12 },
    ],
  };
  const scene = furnished();
  const parts = [plain, full, { ...full, heatMap: true }].flatMap((options) => {
    const { width, height, pixels, tally } = scene.draw(options);
    assert.deepEqual([width, height, pixels.constructor], [40, 30, Uint8ClampedArray]);
    assert.deepEqual(new Set(pixels.filter((_, at) => at % 4 === 3)), new Set([255]));
    const counts = [tally.primaryRays, tally.primarySteps, tally.rays, tally.steps];
    return [pixels.filter((_, at) => at % 4 < 3), BigUint64Array.from(counts, BigInt)];
  });
  const ours = Buffer.concat([...parts, scene.feed().next(full)].map(({ buffer }) => Buffer.from(buffer)));
  assert.ok(ours.equals(execFileSync(process.env.STREW_VOXEL_REFERENCE, { maxBuffer: 2 ** 26 })));
});

test("every voxel is the world's, or what three.js's matrices take from a model", () => {
  const scene = furnished();
  scene.setStatic([{ ...still, id: 2n ** 64n - 3n }]);
  scene.setDynamic([{ ...mover, id: 5 }]);
  scene.commit();
  const seen = { world: 0, static: 0, dynamic: 0 };
  for (const voxel of lattice(SIZE)) {
    const [x, y, z] = voxel;
    const [value, owner, id] = [
      [x < 30 && y < 2 && z >= 1 && z < 27 ? 7 : 0, "world", 0n],
      [valueBy(matrixOf(still), speckled.anchor, voxel), "static", 2n ** 64n - 3n],
      [valueBy(matrixOf(mover), mover.anchor, voxel), "dynamic", 5n],
    ].find(([found]) => found !== 0) ?? [0];
    if (value !== undefined) {
      const material = { gloss: 0, glow: 0, ...materials[value === 7 ? 2 : value] };
      assert.deepEqual(scene.at(voxel), value ? { value, material, owner, instance: 0, id } : undefined, `${voxel}`);
      seen[owner]++;
    }
  }
  assert.ok(seen.world === 1560 && seen.static > 400 && seen.dynamic > 100, JSON.stringify(seen));
});

test("a ray down each column meets its highest voxel", () => {
  const scene = furnished();
  for (const [x, , z] of lattice([32, 1, 28])) {
    const y = Array.from({ length: 24 }, (_, height) => scene.at([x, height, z])).findLastIndex(Boolean);
    const ray = { origin: [x + 0.5, 30, z + 0.5], direction: [0, -3, 0] };
    const hit = scene.trace(ray);
    const expected = { voxel: [x, y, z], face: [0, 1, 0], distance: 29 - y, steps: hit?.steps, ...scene.at([x, y, z]) };
    assert.deepEqual(hit, y < 0 ? undefined : expected);
    assert.equal(scene.trace({ ...ray, reach: 28.5 - y }), undefined);
  }
});

test("written values, dense models and sparse ones are laid out alike, and are copied", () => {
  const voxels = lattice(speckled.size);
  const sparse = voxels.flatMap((voxel, at) => [...voxel, 9, ...voxel, speckled.dense[at]]);
  const [dense, typed] = [speckled.dense.slice(), Uint16Array.from(sparse)];
  const scene = strew.voxelScene({ size: [16, 5, 6] });
  scene.write({ min: [0, 0, 0], max: speckled.size }, dense);
  [{ dense }, { sparse }, { sparse: typed }].forEach((form, key) => {
    scene.addModel(key, { size: speckled.size, anchor: [0, 0, 0], ...form });
  });
  [dense, sparse, typed].forEach((array) => array.fill(3));
  scene.setStatic([0n, 1, 2].map((model, at) => ({ model, position: [4 + 4 * at, 0, 0] })));
  scene.commit();
  for (const left of [0, 4, 8, 12]) {
    assert.deepEqual(
      voxels.map(([x, y, z]) => scene.at([left + x, y, z])?.value ?? 0),
      [...speckled.dense],
    );
  }
});

test("a scatter's columns place models as three.js would, with a negative scale on any axes", () => {
  const scene = strew.voxelScene({ size: [24, 24, 24] });
  scene.addModel("speckled", speckled);
  const turn = new Quaternion(0.3, -0.5, 0.2, 0.7).normalize();
  for (const signs of lattice([2, 2, 2])) {
    const scales = signs.map((sign, axis) => (sign ? -1 : 1) * (1 + axis / 4));
    const instances = { count: 1, origin: [1000, -500], positions: Float32Array.of(4, 9, 2) };
    Object.assign(instances, { rotations: Float32Array.from(turn), scales: Float32Array.from(scales) });
    const models = [{ model: "speckled", scale: 1.25, mirror: true, anchor: [2, 1, 3] }];
    scene.setStatic([{ instances, models, voxelsPerMetre: 4, corner: [1001, 6, -501] }]);
    scene.commit();
    const size = new Vector3(...scales).multiply(new Vector3(-1.25, 1.25, 1.25));
    const matrix = new Matrix4().compose(new Vector3(12, 12, 12), turn, size);
    const known = lattice([24, 24, 24])
      .filter((_, at) => at % 5 === 0)
      .map((voxel) => [voxel, valueBy(matrix, [2, 1, 3], voxel)])
      .filter(([, value]) => value !== undefined);
    assert.ok(known.filter(([, value]) => value).length > 30);
    assert.ok(
      known.every(([voxel, value]) => (scene.at(voxel)?.value ?? 0) === value),
      `${scales}`,
    );
  }
});

test("a pack's layer keeps its ids and models, and is numbered after what comes before it", () => {
  const ground = { hills: { size: 200, height: [5, 60] }, step: 4, origin: [-100, -100] };
  const trees = { models: ["builtin:pine", { file: "builtin:oak", tilt: 10, scale: [-1.2, -0.8] }], spacing: 5 };
  const pack = strew.loadPack(project.pack("hills", recipe({ ground, layers: { trees } })));
  const instances = pack.scatter({ layer: "trees", region: [-100, -100, 0, 0] });
  const scene = strew.voxelScene({ size: [1600, 1000, 1600] });
  pack.models.forEach(({ name }, index) => scene.addModel(name, block(index + 1, 3)));
  const models = pack.models.map(({ name }) => ({ model: name, anchor: [1.5, 1.5, 1.5] }));
  const first = { model: pack.models[0].name, position: [-50, 0, 0] };
  scene.setStatic([first, { instances, models, voxelsPerMetre: 16, corner: [-100, 0, -100] }]);
  scene.commit();
  assert.ok(new Set(instances.models).size > 1);
  instances.ids.forEach((id, index) => {
    const [x, y, z] = instances.positions.subarray(3 * index);
    const sample = scene.at([x + 100, y, z + 100].map((metres) => Math.floor(16 * metres)));
    assert.deepEqual([sample.id, sample.instance, sample.value], [id, index + 1, instances.models[index] + 1]);
  });
});

test("each member of a crowd is in the pose of its variant, clip and time", () => {
  const scene = strew.voxelScene({ size: [400, 4, 4] });
  [1, 2, 3, 4, 5].forEach((value) => scene.addModel(`pose ${value}`, block(value)));
  scene.setPalette(0, Array(6).fill({ color: [1, 2, 3] }));
  const clip = (values, posesPerSecond, held) => ({ poses: values.map((n) => `pose ${n}`), posesPerSecond, held });
  const variants = [{ clips: [clip([1, 2, 3], 4)] }, { clips: [clip([5], 0), clip([4, 2, 5, 1], 2, true)] }];
  const members = Array.from({ length: 90 }, (_, id) => ({
    ...[{}, { variant: 1 }, { variant: 1, clip: 1, palette: 0 }][id % 3],
    ...{ id, seconds: (id - 30) / 16, position: [4 * id + 6, 0, 2], yaw: 90 * id },
  }));
  scene.setDynamic([
    { model: "pose 1", position: [2, 0, 2] },
    { variants, members },
    { variants: [], members: [] },
  ]);
  scene.commit();
  for (const { id, seconds, position } of members) {
    const held = [4, 2, 5, 1][Math.min(Math.max(Math.floor(2 * seconds), 0), 3)];
    const looped = [1, 2, 3].at(Math.floor(4 * seconds) % 3);
    const found = scene.at(position);
    assert.deepEqual([found.value, found.instance, found.id], [[looped, 5, held][id % 3], id + 1, BigInt(id)]);
    assert.equal(found.material.color[0] === 1, id % 3 === 2);
  }
});

test("carving takes a cut from one instance, and stamping keeps what shows", () => {
  const scene = strew.voxelScene({ size: [20, 8, 8] });
  scene.addModel("block", { ...block(4, 8), anchor: [0, 0, 0] });
  scene.setDynamic([{ model: "block" }, { model: "block", position: [8, 0, 0] }]);
  scene.commit();
  scene.carve("dynamic", 1, { center: [8, 4, 3], size: [2, 4, 0], radius: 2 });
  assert.equal(scene.describe().carvedCount, 1);
  scene.stampInstance("dynamic", 1);
  scene.stamp({ model: "block", position: [18, 0, 0] });
  for (const [x, y, z] of lattice(scene.size)) {
    const gap = Math.hypot(Math.max(Math.abs(x - 7.5) - 1, 0), Math.max(Math.abs(y - 3.5) - 2, 0), z - 2.5);
    const expected = x < 8 ? "dynamic" : gap <= 2 || x === 16 || x === 17 ? undefined : "world";
    assert.equal(scene.at([x, y, z])?.owner, expected, `${[x, y, z]}`);
  }
});

test("models and palettes come and go by their keys", () => {
  const scene = furnished();
  const invalid = (message) => (error) => error instanceof StrewError && error.message.includes(message);
  assert.throws(() => scene.releaseModel("speckled"), invalid('voxel model "speckled" cannot be released'));
  assert.throws(() => scene.releasePalette("bright"), invalid('palette "bright" cannot be released'));

  scene.addModel(7, block(1));
  assert.deepEqual([7, 7n, "7"].map((key) => scene.hasModel(key)), [true, true, false]);
  assert.throws(() => scene.stamp({ model: 7 }), invalid("voxel model 7 has not been committed"));
  scene.setStatic([{ model: 7 }]);
  scene.cancel();
  assert.throws(() => scene.setStatic([still, { model: 7 }]), invalid("voxel model 7 has been released"));

  scene.setDynamic([]);
  scene.addModel("kept", block(1));
  scene.addModel("kept", { ...block(2), stays: true });
  for (const model of ["kept", ...Array(200).keys()]) {
    scene.addModel(model, block(2));
    scene.setStatic([{ model, position: [5, 5, 5] }]);
    scene.commit();
    assert.equal(scene.at([5, 5, 5]).value, model === "kept" ? 1 : 2);
  }
  assert.deepEqual(["speckled", "kept", 198, 199].map((key) => scene.hasModel(key)), [false, true, false, true]);
  scene.releaseModel("kept");
  scene.releasePalette("bright");
  const { modelCount, paletteCount, staticCount, dynamicCount } = scene.describe();
  assert.deepEqual([modelCount, paletteCount, staticCount, dynamicCount], [1, 0, 1, 0]);
});

test("a commit that fails keeps the old scenery, and works once the cause is mended", () => {
  const scene = furnished();
  scene.addModel("block", block(3));
  scene.setStatic([{ model: "block", palette: "bright", position: [2, 20, 2] }]);
  assert.throws(() => scene.commit(), /ends before value 3/);
  assert.equal(scene.at([2, 20, 2]), undefined);
  scene.setPalette("bright", [...materials, { color: [9, 8, 7] }]);
  scene.commit();
  assert.deepEqual(scene.at([2, 20, 2]).material.color, [9, 8, 7]);
});

test("misuse is refused with its cause, and changes nothing", () => {
  const scene = furnished();
  const feed = scene.feed();
  const before = feed.next();
  const box = { min: [0, 0, 0], max: [2, 2, 2] };
  const instances = { count: 1, origin: [0, 0], positions: new Float32Array(3) };
  const crowd = (member, clip) => ({
    variants: [{ clips: [{ poses: ["speckled"], posesPerSecond: 1, ...clip }] }],
    members: [{}, member],
  });
  for (const [call, type, message] of [
    [() => strew.voxelScene({ size: [1, 1] }), RangeError, "size must have 3 numbers"],
    [() => strew.voxelScene({ size: [1, 0, 1] }), StrewError, "0"],
    [() => scene.fill(box, 256), RangeError, "value must be a whole number from 0 to 255"],
    [() => scene.fill({ ...box, max: [2, 2.5, 2] }, 1), RangeError, "each of max must be a whole number"],
    [() => scene.write(box, new Uint8Array(7)), RangeError, "each of 8 voxels, not 7"],
    [() => scene.write(box, new Float32Array(8)), TypeError, "values must be a Uint8Array"],
    [() => scene.paint(255, materials.slice(1)), StrewError, "do not fit"],
    [() => scene.paint(1, materials), TypeError, "material 0 must be an object, not null"],
    [() => scene.setPalette("new", [{ colour: [0, 0, 0] }]), TypeError, '"colour" is not a key'],
    [() => scene.setPalette("new", [{ color: [0, 0.5, 0] }]), RangeError, "from 0 to 255, not 0.5"],
    [() => scene.setPalette("new", [{ color: [0, 0, 0], glow: -1 }]), StrewError, "glow"],
    [() => scene.releasePalette("new"), StrewError, 'palette "new" has been released, or was never added'],
    [() => scene.addModel({}, speckled), TypeError, "a key must be a string, a number or a bigint"],
    [() => scene.addModel("new", { ...speckled, size: [4, 5, 7] }), RangeError, "each of 140 voxels"],
    [() => scene.addModel("new", { ...speckled, sparse: [] }), TypeError, "not both"],
    [() => scene.addModel("new", { size: SIZE, sparse: [0, 0, 0] }), RangeError, "four numbers for each voxel"],
    [() => scene.addModel("new", { size: SIZE, sparse: [0, 0, 0, 256] }), RangeError, "a sparse value"],
    [() => scene.addModel("new", { size: SIZE, sparse: [0, 24, 0, 1] }), StrewError, "24"],
    [() => scene.setStatic(still), TypeError, "a set must be an array"],
    [() => scene.setStatic([still, null]), TypeError, "item 1 of the set: an instance must be an object"],
    [() => scene.setStatic([{ ...still, angle: 1 }]), TypeError, '"angle" is not a key of an instance'],
    [() => scene.setStatic([{ ...still, position: [0, "1", 0] }]), TypeError, "each of position must be a number"],
    [() => scene.setStatic([{ ...still, id: -1n }]), RangeError, "id must be from 0"],
    [() => scene.setStatic([{ instances, models: [] }]), RangeError, "has model 0, but models has 0"],
    [() => scene.setStatic([{ instances: { ...instances, count: 2 }, models: [] }]), RangeError, "count"],
    [() => scene.setDynamic([crowd({ time: 1 })]), TypeError, 'member 1: "time" is not a key'],
    [() => scene.setDynamic([crowd({ clip: 1 })]), StrewError, "member 1: it has clip 1"],
    [() => scene.setDynamic([crowd({}, { poses: ["new"] })]), StrewError, 'voxel model "new"'],
    [() => scene.carve("world", 0, { center: [0, 0, 0] }), StrewError, "not in the world"],
    [() => scene.stampInstance("static", 1), StrewError, "there is no static instance 1"],
    [() => scene.trace({ origin: [0, 0, 0] }), TypeError, "direction must be an array"],
    [() => scene.draw({ width: 0 }), RangeError, "width must be a whole number from 1 to 16384"],
    [() => scene.draw({ width: 1, samples: 0 }), StrewError, "samples"],
    [() => scene.draw({ camera: { position: [0, 0, 0], fovy: 1 } }), TypeError, '"fovy" is not a key of camera'],
    [() => feed.next({ water: {} }), TypeError, "the water's level must be a number"],
    [() => feed.next({ fog: 1 }), TypeError, '"fog" is not a key'],
    [() => feed.next({ sun: { elevation: 91 } }), StrewError, "elevation"],
  ]) {
    assert.throws(call, (error) => error.constructor === type && error.message.includes(message), String(call));
  }
  scene.commit();
  assert.equal(scene.hasModel("new"), false);
  assert.deepEqual(scene.feed().next(), before);
});

test("an update is the caller's own, and only the first has the scenery", () => {
  const scene = furnished();
  const feed = scene.feed();
  const first = feed.next();
  const { length } = structuredClone(first, { transfer: [first.buffer] });
  assert.ok(feed.next().length < length / 10);
  assert.equal(scene.feed().next().length, length);
});

test("frames, new scenery, failures and disposal in either order leave no memory behind", async () => {
  const own = await loadStrew();
  const members = Array.from({ length: 300 }, (_, id) => ({ position: [id % 30, 2, id / 12] }));
  const crowd = { variants: [{ clips: [{ poses: Array(999).fill("speckled"), posesPerSecond: 1 }] }], members };
  const lights = Array(300).fill({ position: [1, 2, 3], color: [1, 1, 1], range: 1 });
  const large = block(0, 48);
  const kept = furnished(own);
  const keptFeed = kept.feed();
  const frame = (number) => {
    kept.addModel(number, large);
    kept.setStatic([{ model: number }]);
    kept.setDynamic([crowd]);
    assert.throws(() => kept.setDynamic([crowd, { ...crowd, variants: [] }]));
    assert.throws(() => kept.addModel("bad", { ...large, anchor: [NaN, 0, 0] }));
    kept.commit();
    keptFeed.next({ lights });
    kept.addModel("unwanted", large);
    void (number % 2 ? kept.cancel() : kept.releaseModel("unwanted"));

    const scene = furnished(own);
    const feed = scene.feed();
    scene.addModel("waiting", large);
    if (number % 2) {
      scene.dispose();
      assert.throws(() => scene.hasModel("waiting"), /the voxel scene has been disposed/);
      assert.ok(feed.next().length > 0);
    }
    [feed, scene, feed].forEach((resource) => resource.dispose());
    assert.throws(() => feed.next(), /the feed has been disposed/);
  };
  [...Array(20).keys()].forEach(frame);
  const { memory } = own;
  for (let number = 20; number < 150; number++) {
    frame(number);
  }
  assert.equal(own.memory, memory);
});
