// What a commit costs the page's thread: doing all of it, against writing an order and taking in the worker's answer.
import { Worker } from "node:worker_threads";
import { loadStrew } from "../build/js/package/dist/node.js";

const [KINDS, WIDTH, HEIGHT] = [4, 160, 320]; // trees of 8 x 16 m, at 20 voxels to the metre
const SPACING = 64;
const ROUNDS = 3;

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

// A stem, and a crown of small clumps of leaves.
function tree() {
  const sparse = [];
  const put = (corner, side, value) => {
    for (let at = 0; at < side ** 3; at++) {
      const step = [at % side, Math.floor(at / side) % side, Math.floor(at / side ** 2)];
      sparse.push(...corner.map((start, axis) => Math.floor(start) + step[axis]), value);
    }
  };
  for (let y = 0; y < HEIGHT / 2; y += 8) {
    put([WIDTH / 2 - 4, y, WIDTH / 2 - 4], 8, 1);
  }
  for (let clumps = 0; clumps < 25_000; ) {
    const [x, y, z] = [random(), random(), random()];
    if (Math.hypot(x - 0.5, y - 0.5, z - 0.5) < 0.5) {
      put([x * (WIDTH - 2), (HEIGHT - 2) * (0.3 + 0.7 * y), z * (WIDTH - 2)], 2, 2 + (clumps++ % 3));
    }
  }
  return { size: [WIDTH, HEIGHT, WIDTH], sparse: Uint16Array.from(sparse) };
}

const trees = Array.from({ length: KINDS }, tree);
const worker = new Worker(new URL("../build/js/package/dist/node-worker.js", import.meta.url));
const strew = await loadStrew();

// The milliseconds for which this thread is busy.
async function busy(side, set, commit) {
  const scene = strew.voxelScene({ size: [side, 512, side] });
  trees.forEach((model, key) => scene.addModel(key, model));
  scene.setStatic(set);
  await new Promise(setImmediate);
  const before = performance.eventLoopUtilization();
  await commit(scene);
  const { active } = performance.eventLoopUtilization(before);
  scene.dispose();
  return active;
}

console.log(`\nA commit of ${KINDS} trees of ${WIDTH} x ${HEIGHT} x ${WIDTH} voxels, on the page's thread`);
for (const count of [1_000, 10_000, 100_000]) {
  const side = Math.ceil(Math.sqrt(count)) * SPACING;
  const set = Array.from({ length: count }, (_, id) => {
    return { model: id % KINDS, position: [random() * side, 0, random() * side], yaw: random() * 360 };
  });
  let [whole, shared] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    whole = Math.min(whole, await busy(side, set, (scene) => scene.commit()));
    shared = Math.min(shared, await busy(side, set, (scene) => scene.commitInWorker(worker)));
  }
  const times = `${whole.toFixed(0)} ms alone, ${shared.toFixed(0)} ms with a worker`;
  console.log(`  ${String(count).padStart(6)} instances: ${times}, ${(whole / shared).toFixed(1)} times less`);
}
await worker.terminate();
