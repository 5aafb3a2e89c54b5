// Seeded voxel scenes for the WebGPU tests and benchmark.

export function randomFrom(seed) {
  return (low = 0, high = 1) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * seed) / 2 ** 32;
  };
}

function modelOf(size, valueAt) {
  const [width, height, depth] = size;
  const dense = new Uint8Array(width * height * depth).map((_, at) =>
    valueAt(at % width, Math.floor(at / width / depth), Math.floor(at / width) % depth),
  );
  return { size, dense };
}

// No two of its sides are alike, so a wrong turn or mirror shows.
function makeTree(height) {
  const random = randomFrom(height);
  const radius = height / 4;
  return modelOf([2 * radius, height, 2 * radius], (x, y, z) => {
    const out = Math.hypot(x - radius, (y - 0.68 * height) * 0.8, (z - radius) * 1.15);
    const isTrunk = Math.hypot(x - radius, z - radius) < height / 24 && y < 0.7 * height;
    return isTrunk ? 2 : out < radius && out > radius - 3 && random() < 0.45 ? 3 + (x % 2) : 0;
  });
}

function makeWalker(stride) {
  return modelOf([6, 14, 8], (x, y, z) => {
    const swing = y < 6 ? (x < 3 ? stride : -stride) * (1 - y / 6) : 0;
    return Math.abs(z - 3.5 - swing) < 1.5 && (y < 11 || (x > 0 && x < 4)) ? 5 + (y > 10) : 0;
  });
}

const POSES = ["left", "passing", "right"];

function makeScene(strew, size) {
  const scene = strew.voxelScene({ size });
  const colors = [
    [104, 150, 70],
    [100, 72, 48],
    [60, 120, 50],
    [84, 140, 56],
    [190, 70, 50],
    [230, 190, 160],
  ].map((color) => ({ color }));
  scene.paint(1, colors);
  scene.addModel("tree", makeTree(40));
  scene.addModel("giant", makeTree(88));
  scene.addModel(
    "block",
    modelOf([18, 16, 24], (x, y, z) => (y < 8 || x < 8 ? 5 : z < 5 ? 6 : 0)),
  );
  POSES.forEach((pose, index) => scene.addModel(pose, { ...makeWalker(2.5 * (index - 1)), stays: true }));
  return scene;
}

// How each kind of instance is placed.
export const KINDS = {
  square: (random) => ({ yaw: 90 * Math.floor(random(0, 4)) }),
  turned: (random) => ({ yaw: random(0, 360) }),
  tilted: (random) => ({ rotation: [random(-1), random(-1), random(-1), random(-1)] }),
  mirrored: (random) => ({ mirror: true, yaw: random() < 0.5 ? 0 : random(0, 360) }),
  enlarged: (random) => ({ scale: random(1, 3), yaw: random(0, 360) }),
  shrunk: (random) => ({ model: "giant", scale: random(0.08, 0.7), yaw: random(0, 360) }),
  stretched: (random) => ({ stretch: [random(0.4, 2.5), random(0.4, 2), random(0.4, 2.5)], ...KINDS.tilted(random) }),

  // The centres of the world's voxels fall exactly on the model's faces.
  aligned: (random) => ({
    scale: [0.5, 0.75, 1.5, 2.5, 3][Math.floor(random(0, 5))],
    position: [random(20, 140), 8, random(20, 140)].map((part) => Math.round(2 * part) / 2),
    ...KINDS.square(random),
  }),
};

// Instances of some kinds, so close that they overlap, in 160 voxels square from `corner`.
export function thicketOf(kinds, seed, corner = [0, 0, 0]) {
  const random = randomFrom(seed);
  return Array.from({ length: 48 }, (_, index) => {
    const position = [random(20, 140), random(4, 20), random(20, 140)];
    const model = ["tree", "block", "tree"][index % 3];
    const instance = { model, position, ...KINDS[kinds[index % kinds.length]](random) };
    return { ...instance, position: instance.position.map((part, axis) => part + corner[axis]) };
  });
}

// Ground for a thicket, with whole cells, whole bricks and single voxels in it.
export function makeClearing(strew, size = [170, 130, 165], corner = [0, 0, 0]) {
  const scene = makeScene(strew, size);
  const at = (point) => point.map((part, axis) => part + corner[axis]);
  const random = randomFrom(5);
  scene.fill({ min: at([0, 0, 0]), max: at([160, 8, 160]) }, 1);
  scene.fill({ min: at([0, 0, 0]), max: at([64, 64, 64]) }, 2);
  for (let post = 0; post < 40; post++) {
    const [x, y, z] = [random(0, 155), random(9, 30), random(0, 155)].map(Math.floor);
    scene.fill({ min: at([x, 8, z]), max: at([x + 3, y, z + 2]) }, 1 + (post % 6));
  }
  return scene;
}

// Rolling ground with trees. `walk` puts the crowd where it is at a time.
export function makeWood(strew, { side, trees, walkers }) {
  const scene = makeScene(strew, [side, 192, side]);
  const random = randomFrom(8);
  const heightAt = (x, z) => Math.floor(20 + 8 * Math.sin((x >> 4) / 5) + 7 * Math.cos((z >> 4) / 4));
  for (let x = 0; x < side; x += 16) {
    for (let z = 0; z < side; z += 16) {
      scene.fill({ min: [x, 0, z], max: [x + 16, heightAt(x, z), z + 16] }, 1);
    }
  }
  const onGround = (x, z) => [x, heightAt(x, z), z];
  scene.setStatic(
    Array.from({ length: trees }, () => ({
      model: random() < 0.25 ? "giant" : "tree",
      position: onGround(random(0, side), random(0, side)),
      yaw: random(0, 360),
      scale: random(0.8, 1.4),
      mirror: random() < 0.5,
    })),
  );
  const starts = Array.from({ length: walkers }, () => [random(40, side - 40), random(40, side - 40), random(0, 6.28)]);
  const variants = [{ clips: [{ poses: [...POSES, "passing"], posesPerSecond: 8 }] }];
  function walk(seconds) {
    const members = starts.map(([x, z, phase]) => {
      const angle = phase + seconds / 2;
      const position = onGround(x + 30 * Math.sin(angle), z + 30 * Math.cos(angle));
      return { position, yaw: 90 + (angle * 180) / Math.PI, seconds: seconds + phase };
    });
    scene.setDynamic([{ variants, members }]);
    scene.commit();
  }
  walk(0);
  return { scene, walk };
}
