// The graphics card's rays meet what the processor's do, in as many steps.
import assert from "node:assert/strict";
import test from "node:test";

const SIZE = { width: 48, height: 40 };
const OVERLOOK = { camera: { position: [171.3, 88.6, 158.2], target: [85, 22, 88], fov: 36 }, ...SIZE };

// `share` of the pixels must show the owners named, or the test would prove little.
function assertSameHits(context, counts, owners, share = 0.5) {
  const { pixels, same, sameSteps, worstDistance } = counts;
  const report = JSON.stringify(counts);
  context.diagnostic(report);
  assert.ok(
    owners.every((owner) => counts[owner] > 0),
    report,
  );
  assert.ok(owners.reduce((sum, owner) => sum + counts[owner], 0) >= share * pixels, report);
  assert.ok(same >= 0.995 * pixels, report);
  assert.ok(worstDistance < 1e-4, report);
  return sameSteps / (counts.world + counts.static + counts.dynamic);
}

function testKinds({ inPage }) {
  for (const kind of ["square", "turned", "tilted", "mirrored", "enlarged", "shrunk", "stretched", "aligned"]) {
    test(`first hits on ${kind} instances are the processor's`, async (context) => {
      const counts = await inPage(
        ({ strew, makeClearing, thicketOf, show, compareHits }, [kind, view]) => {
          const scene = makeClearing(strew);
          scene.setStatic([1, 2].flatMap((seed) => thicketOf([kind], seed)));
          scene.commit();
          show(scene);
          return compareHits(scene, view);
        },
        [kind, OVERLOOK],
      );
      assert.ok(assertSameHits(context, counts, ["static"]) > 0.98);
    });
  }
}

function testChanges({ inPage }) {
  test("first hits stay the processor's while things move, are carved, stamped, built and replaced", async (context) => {
    const frames = await inPage(
      async ({ strew, renderer, KINDS, makeClearing, thicketOf, show, compareHits }, view) => {
        const scene = makeClearing(strew);
        const feed = show(scene);
        const kinds = Object.keys(KINDS);
        const carve = (owner) => {
          const carved = thicketOf(kinds, owner === "static" ? 1 : 2).slice(0, 24);
          carved.forEach(({ position: [x, y, z] }, at) =>
            scene.carve(owner, at, { center: [x, y + 14, z], radius: 11 }),
          );
        };
        const move = (by) => scene.setDynamic(thicketOf(kinds, 2, [by, 0, -by]));
        const changes = [
          () => [scene.setStatic(thicketOf(kinds, 1)), move(0)],
          () => [carve("static"), carve("dynamic")],
          () => move(3.3),
          () => [move(7.1), scene.fill({ min: [120, 0, 110], max: [133, 50, 121] }, 6)],
          () => [scene.stampInstance("static", 30), scene.fill({ min: [0, 20, 0], max: [70, 70, 70] }, 0)],
          () => scene.setStatic([3, 4, 5].flatMap((seed) => thicketOf(kinds, seed))),
        ];
        const results = [];
        for (const change of changes) {
          change();
          scene.commit();
          renderer.apply(feed.next());
          results.push(await compareHits(scene, view));
        }
        return results;
      },
      OVERLOOK,
    );
    frames.forEach((counts) => assert.ok(assertSameHits(context, counts, ["static", "dynamic"]) > 0.98));
    assert.equal(new Set(frames.map((counts) => JSON.stringify(counts))).size, frames.length);
  });
}

// An odd size puts a row and a column of rays in the planes of the grid.
const EYES = {
  "straight down, in a plane of the grid": { position: [96, 140, 96.37], target: [96, 0, 96.37] },
  "along an axis, from outside": { position: [100.37, 24, 260], target: [100.37, 24, 0], fov: 12 },
  "from the scene's face": { position: [170, 30.37, 100], target: [0, 30.37, 100], fov: 25 },
  "from among the instances, widely": { position: [101.5, 51.25, 99.75], target: [90, 0, 80], fov: 120 },
  "from afar": { position: [2100.3, 1500, 2400], target: [100, 20, 100], fov: 1.2 },
};

function testEyes({ inPage }) {
  const compare = (options) =>
    inPage(({ strew, KINDS, makeClearing, thicketOf, show, compareHits }, { size, corner, ...view }) => {
      const scene = makeClearing(strew, size, corner);
      scene.setStatic([1, 2].flatMap((seed) => thicketOf(Object.keys(KINDS), seed, corner)));
      scene.commit();
      show(scene);
      return compareHits(scene, { width: 47, height: 39, ...view });
    }, options);

  for (const [name, camera] of Object.entries(EYES)) {
    test(`first hits are the processor's ${name}`, async (context) => {
      assertSameHits(context, await compare({ camera }), ["static"]);
    });
  }
  test("an eye in a voxel meets it at once, and one that looks away from the scene meets nothing", async (context) => {
    assertSameHits(context, await compare({ camera: { position: [9.5, 9.5, 9.5], target: [0, 3, 1] } }), ["world"], 1);
    const away = await compare({ camera: { position: [-5, 20, 80], target: [-50, 20, 80] } });
    assert.deepEqual([away.same, away.world, away.static], [away.pixels, 0, 0]);
  });
  test("first hits are the processor's in the far corner of the largest scene", async (context) => {
    const corner = [65376, 0, 65376];
    const [position, target] = [OVERLOOK.camera.position, OVERLOOK.camera.target].map((point) =>
      point.map((part, axis) => part + corner[axis]),
    );
    const counts = await compare({ camera: { position, target, fov: 36 }, size: [65536, 64, 65536], corner });
    assert.ok(assertSameHits(context, counts, ["static"]) > 0.98);
  });
  test("first hits are the processor's from the other end of the longest scene", async (context) => {
    const camera = { position: [3.5, 30.2, 90.1], target: [65450, 28, 92], fov: 0.04 };
    const counts = await compare({ camera, size: [65536, 130, 165], corner: [65376, 0, 0], width: 23, height: 19 });
    assertSameHits(context, counts, ["static"]);
  });
}

// With round numbers, up to a tenth of the rays would run just through voxels' edges.
const ROUND_EYES = [
  { position: [96, 128, 96], target: [96, 0, 96], fov: 90 },
  { position: [100, 28, 160], target: [100, 28, 0], fov: 90 },
  { position: [96, 100, 196], target: [96, 0, 96], fov: 60 },
];

function testRoundEyes({ inPage }) {
  test("from cameras at round numbers, first hits and the heat map are the processor's", async (context) => {
    for (const camera of ROUND_EYES) {
      const { counts, unlike } = await inPage(
        async ({ strew, renderer, makeClearing, thicketOf, show, compareHits, countUnlikePixels }, view) => {
          const scene = makeClearing(strew);
          scene.setStatic(thicketOf(["turned", "mirrored", "enlarged"], 1));
          scene.commit();
          show(scene);
          const heat = { ...view, heatMap: true };
          const unlike = countUnlikePixels((await renderer.read(heat)).pixels, scene.draw(heat).pixels);
          return { counts: await compareHits(scene, view), unlike };
        },
        { camera, width: 30, height: 30 },
      );
      assertSameHits(context, counts, ["static"], 0.1);
      assert.ok(unlike <= 0.01 * counts.pixels, `${unlike} pixels differ`);
    }
  });
}

function testHeat({ inPage }) {
  test("the heat map and its tally are the processor's, with instances and without, and in fog", async (context) => {
    const results = await inPage(async ({ strew, renderer, makeWood, show, compareHits, countUnlikePixels }, size) => {
      const { scene } = makeWood(strew, { side: 384, trees: 150, walkers: 100 });
      const view = { camera: { position: [5.5, 70, 9.2], target: [200, 30, 180] }, ...size };
      const feed = show(scene);
      const compare = async (lighting) => {
        renderer.apply(feed.next(lighting));
        const found = await renderer.read({ ...view, heatMap: true });
        const wanted = scene.draw({ ...view, ...lighting, heatMap: true });
        return { unlike: countUnlikePixels(found.pixels, wanted.pixels), found: found.tally, wanted: wanted.tally };
      };
      const maps = [await compare({}), await compare({ viewDistance: 90 })];
      scene.setStatic([]);
      scene.setDynamic([]);
      scene.commit();
      return { maps: [...maps, await compare({})], bare: await compareHits(scene, view) };
    }, SIZE);
    for (const { unlike, found, wanted } of results.maps) {
      context.diagnostic(`${unlike} pixels differ; ${found.steps} steps, and ${wanted.steps} on the processor`);
      assert.ok(unlike <= 0.02 * SIZE.width * SIZE.height);
      assert.deepEqual([found.primaryRays, found.rays, found.primarySteps], [wanted.rays, wanted.rays, found.steps]);
      assert.ok(Math.abs(found.steps / wanted.steps - 1) < 0.002);
    }
    assert.ok(assertSameHits(context, results.bare, ["world"]) > 0.995);
  });
}

// A lamp is in a dull block. That is hidden by a glowing one where this comes first, and then the light gets out.
function testGlow({ inPage }) {
  test("a lamp shines through the instance that shows, if that glows, as on the processor", async () => {
    const [glowing, dull] = await inPage(async ({ strew, renderer, show }) => {
      const scene = strew.voxelScene({ size: [48, 32, 48] });
      scene.fill({ min: [0, 0, 0], max: [48, 2, 48] }, 1);
      scene.setPalette("glowing", [null, { color: [9, 9, 9], glow: 1 }]);
      scene.addModel("block", { size: [6, 6, 6], dense: new Uint8Array(6 ** 3).fill(1) });
      const block = { model: "block", position: [24, 8, 24], yaw: 20 };
      const lamp = { position: [24, 11, 24], color: [3, 3, 3], range: 60 };
      const lighting = { sun: { elevation: -30 }, lights: [lamp], halo: 0 };
      const view = { camera: { position: [40, 20, 44], target: [24, 2, 24] }, width: 16, height: 12, samples: 1 };
      const sumOf = ({ pixels, tally }) => ({
        light: pixels.reduce((sum, byte) => sum + byte, -255 * 16 * 12),
        ...tally,
      });
      const results = [];
      for (const set of [
        [{ ...block, palette: "glowing" }, block],
        [block, { ...block, palette: "glowing" }],
      ]) {
        scene.setStatic(set);
        scene.commit();
        show(scene, lighting);
        results.push([await renderer.read(view), scene.draw({ ...view, ...lighting })].map(sumOf));
      }
      return results;
    });
    assert.ok(glowing[0].light > 2 * dull[0].light);
    for (const [found, wanted] of [glowing, dull]) {
      assert.ok(Math.abs(found.light / wanted.light - 1) < 0.01, JSON.stringify({ found, wanted }));
    }
  });
}

export function testRays(gpu) {
  testKinds(gpu);
  testChanges(gpu);
  testEyes(gpu);
  testRoundEyes(gpu);
  testHeat(gpu);
  testGlow(gpu);
}
