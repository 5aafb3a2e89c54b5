// The WebGPU renderer in Chromium beside the processor, on a wood with a crowd of 1,000. It needs scripts/build-js.
// Frames are timed only on a real graphics card, which --hardware asks for.
//
//     node webgpu.mjs [--hardware]
import { chromium } from "playwright-core";
import { CHROMIUM } from "../tests/export/browser.js";
import { openGpuPage } from "../tests/js/gpu_harness.js";

const WOOD = { side: 2048, trees: 4000, walkers: 1000 };
const CAMERA = { position: [700.5, 150, 720.2], target: [1000, 20, 1040] };
const FRAMES = 120;
const [LEAST_SAME, MOST_BYTES] = [0.995, 128_000];

// Runs in the page.
async function measure({ strew, device, canvas, renderer, makeWood, uploadOf, compareHits }, { wood, camera, frames }) {
  const timed = async (work) => {
    await renderer.finished();
    const start = performance.now();
    await work();
    await renderer.finished();
    return performance.now() - start;
  };
  const { scene, walk } = makeWood(strew, wood);
  const feed = scene.feed();
  const compiling = await timed(() => renderer.prepare());
  const uploads = [await uploadOf(feed.next(), { camera, heatMap: true })];
  for (let frame = 1; frame <= frames; frame++) {
    walk(frame / 60);
    uploads.push(await uploadOf(feed.next(), { camera, heatMap: true }));
  }
  const firstFrame = await timed(() => renderer.read({ camera, width: 1, height: 1 }));
  const view = { camera, width: 320, height: 180 };
  const counts = await compareHits(scene, view);
  const tallies = [(await renderer.read(view)).tally, scene.draw({ ...view, samples: 1 }).tally];

  const { vendor, architecture, isFallbackAdapter } = device.adapterInfo;
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|software|warp/i.test(architecture);
  Object.assign(canvas, { width: 1920, height: 1080 });
  const drawAll = () => Array.from({ length: frames }, (_, frame) => renderer.draw({ camera, seconds: frame }));
  const frameTime = isSoftware ? undefined : (await timed(drawAll)) / frames;
  return { adapter: `${vendor} ${architecture}`, compiling, firstFrame, uploads, counts, tallies, frameTime };
}

function print({ adapter, compiling, firstFrame, uploads: [first, ...later], counts, tallies, frameTime }) {
  const line = (what, figures) => console.log(`  ${what.padEnd(44)} ${figures}`);
  const percent = (part, whole) => `${((100 * part) / whole).toFixed(3)}%`;
  const verdict = (isMet) => (isMet ? "met" : "MISSED");
  const beside = (steps, rays) => tallies.map((tally) => (tally[steps] / tally[rays]).toFixed(2)).join(", processor ");
  const most = (key) => Math.max(...later.map((upload) => upload[key]));
  const mean = Math.round(later.reduce((sum, { bytes }) => sum + bytes, 0) / later.length);
  const isSame = counts.same >= LEAST_SAME * counts.pixels;

  console.log(`\nWebGPU on ${adapter}: ${WOOD.trees} trees and ${WOOD.walkers} walkers, at 320 x 180`);
  line("pixels that show an instance", percent(counts.static + counts.dynamic, counts.pixels));
  line(
    "first hits that are the processor's",
    `${percent(counts.same, counts.pixels)} (at least 99.5%: ${verdict(isSame)})`,
  );
  line("hits in as many steps", percent(counts.sameSteps, counts.world + counts.static + counts.dynamic));
  line("steps for each primary ray", beside("primarySteps", "primaryRays"));
  line("steps for each ray", beside("steps", "rays"));
  line("bytes of the first upload", first.bytes);
  line(
    "bytes of a frame: mean, most",
    `${mean}, ${most("bytes")} (at most ${MOST_BYTES}: ${verdict(most("bytes") <= MOST_BYTES)})`,
  );
  line("writes to the queue in a frame, at most", most("calls"));
  line("prepare(), and the first picture after it", `${compiling.toFixed(0)} ms, ${firstFrame.toFixed(0)} ms`);
  line("a frame at 1920 x 1080", frameTime ? `${frameTime.toFixed(2)} ms` : "not timed: the adapter is software");
}

const onHardware = () =>
  chromium.launch({
    executablePath: CHROMIUM,
    args: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--enable-gpu"],
  });
const chores = [];
try {
  const owner = { after: (chore) => chores.push(chore) };
  const { inPage } = await openGpuPage(owner, process.argv.includes("--hardware") ? onHardware : undefined);
  print(await inPage(measure, { wood: WOOD, camera: CAMERA, frames: FRAMES }));
} finally {
  await Promise.all(chores.map((chore) => chore()));
}
