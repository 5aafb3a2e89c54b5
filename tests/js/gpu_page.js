// What the WebGPU tests have in their page. They share one renderer where they can, since compiling takes seconds.
import { loadStrew } from "strew";
import { createVoxelRenderer } from "strew/webgpu";

export { makeGarden } from "./gpu_garden.js";
export * from "./gpu_scenes.js";
export { createVoxelRenderer };

// With WebGPU's default limits.
export const newDevice = async () => (await navigator.gpu.requestAdapter()).requestDevice();

export const strew = await loadStrew();
export const device = await newDevice();
export const canvas = new OffscreenCanvas(16, 16);
export const renderer = await createVoxelRenderer({ device, canvas });

// Starts a renderer on a scene, and returns the feed of its later updates.
export function show(scene, lighting, on = renderer) {
  const feed = scene.feed();
  on.apply(feed.next(lighting));
  return feed;
}

// A scene of one block, with a view that shows it.
export function makeBlock() {
  const scene = strew.voxelScene({ size: [32, 32, 32] });
  scene.fill({ min: [5, 0, 9], max: [21, 19, 27] }, 1);
  return { scene, view: { camera: { position: [40.2, 30.1, 45.7], target: [13, 9, 18] }, width: 16, height: 16 } };
}

// The arguments of each call of a method while `work` runs, with what it returned as their `result`.
export async function callsOf(object, method, work) {
  const calls = [];
  const original = object[method];
  object[method] = function (...given) {
    calls.push(given);
    return (given.result = original.apply(this, given));
  };
  try {
    await work();
  } finally {
    object[method] = original;
  }
  return calls;
}

// What `work` throws or rejects with, as text.
export async function failureOf(work) {
  try {
    await work();
    return "it did not fail";
  } catch (error) {
    return `${error.status ?? error.name}: ${error.message}`;
  }
}

// What really reaches the queue while an update is applied and a frame is drawn.
export async function uploadOf(update, view) {
  let claimed;
  const calls = await callsOf(device.queue, "writeBuffer", () => {
    claimed = renderer.apply(update);
    renderer.draw(view);
  });
  return { claimed, calls: calls.length, bytes: calls.reduce((sum, [, , data]) => sum + data.byteLength, 0) };
}

// All of a buffer, or of a texture that is 64 pixels wide.
export async function bytesOf(source) {
  const size = source.size ?? 256 * source.height;
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  if (source instanceof GPUBuffer) {
    encoder.copyBufferToBuffer(source, 0, buffer, 0, size);
  } else {
    encoder.copyTextureToBuffer({ texture: source }, { buffer, bytesPerRow: 256 }, [64, source.height]);
  }
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return new Uint8Array(buffer.getMappedRange());
}

// A canvas's RGBA, in the task that drew it.
export function pixelsOn(source) {
  const context = new OffscreenCanvas(source.width, source.height).getContext("2d", { willReadFrequently: true });
  context.drawImage(source, 0, 0);
  return context.getImageData(0, 0, source.width, source.height).data;
}

export function countUnlikePixels(a, b) {
  const [left, right] = [a, b].map((bytes) => new Uint32Array(bytes.buffer));
  return left.filter((pixel, at) => pixel !== right[at]).length + Math.abs(left.length - right.length);
}

const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

const LEAN = [1 + 2 ** -22, 1, 1 - 2 ** -22];

// The rays of a picture, as docs/webgpu.md gives them.
function* directionsOf({ camera, width, height }) {
  const ahead = unit(camera.target.map((part, axis) => Math.fround(part) - Math.fround(camera.position[axis])));
  const right = ahead[0] || ahead[2] ? unit(cross(ahead, [0, 1, 0])) : [1, 0, 0];
  const down = cross(ahead, right);
  const focus = height / 2 / Math.tan(((camera.fov ?? 45) * Math.PI) / 360);
  for (let y = 0.5 - height / 2; y < height / 2; y++) {
    for (let x = 0.5 - width / 2; x < width / 2; x++) {
      const straight = unit(ahead.map((part, axis) => right[axis] * x + down[axis] * y + part * focus));
      yield straight.map((part, axis) => part * LEAN[axis]);
    }
  }
}

// Counts the pixels whose first hit is the processor's, those that show each owner, and those of the same steps.
export async function compareHits(scene, view, on = renderer) {
  const hits = await on.hits(view);
  const counts = { pixels: 0, same: 0, world: 0, static: 0, dynamic: 0, sameSteps: 0, worstDistance: 0 };
  for (const direction of directionsOf(view)) {
    const at = counts.pixels++;
    const wanted = scene.trace({ origin: view.camera.position, direction });
    if (!wanted) {
      counts.same += hits.values[at] === 0;
      continue;
    }
    counts[wanted.owner]++;
    const [voxel, face] = [hits.voxels, hits.faces].map((column) => column.subarray(3 * at, 3 * at + 3));
    const found = [voxel, face, ["world", "static", "dynamic"][hits.owners[at]], hits.instances[at], hits.values[at]];
    if (String(found) === String([wanted.voxel, wanted.face, wanted.owner, wanted.instance, wanted.value])) {
      counts.same++;
      counts.sameSteps += hits.steps[at] === wanted.steps;
      const error = Math.abs(hits.distances[at] - wanted.distance) / Math.max(wanted.distance, 1);
      counts.worstDistance = Math.max(counts.worstDistance, error);
    }
  }
  return counts;
}
