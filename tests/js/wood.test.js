// The example page with the voxel wood, bundled against the installed package, at a few pixels in Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { build } from "esbuild";
import { root } from "../cli/program.js";
import { openGpuPage } from "./gpu_harness.js";

const { project, page } = await openGpuPage(test);
fs.cpSync(path.join(root, "examples/web/voxels"), project.root, { recursive: true });
fs.copyFileSync(project.path("node_modules/strew/dist/strew.wasm"), project.path("strew.wasm"));
project.run("strew pack wood.yaml -o wood.strewpack");
const entryPoints = ["main.js", "worker.js"].map((name) => project.path(name));
await build({ entryPoints, outdir: project.root, allowOverwrite: true, bundle: true, format: "esm" });
await page.setViewportSize({ width: 8, height: 4 });

// Runs in the page, before it. It notes what each frame writes to storage buffers, and keeps the worker's order back
// for two frames, however quick the worker is.
function watch() {
  const watched = (window.watched = { frames: [] });
  let [bytes, held] = [0, undefined];
  const { writeBuffer } = GPUQueue.prototype;
  GPUQueue.prototype.writeBuffer = function (buffer, offset, data) {
    bytes += buffer.usage & GPUBufferUsage.STORAGE ? data.byteLength : 0;
    writeBuffer.call(this, buffer, offset, data);
  };
  const { configure, getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.configure = function (options) {
    watched.device = options.device;
    configure.call(this, options);
  };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...message) {
    held = { frames: 2, send: () => postMessage.apply(this, message) };
  };
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    const frame = { bytes, isWaiting: held?.frames > 0 };
    bytes = 0;
    queueMicrotask(() => watched.frames.push({ ...frame, note: document.querySelector("#note").textContent }));
    if (frame.isWaiting && --held.frames === 0) {
      held.send();
    }
    return getCurrentTexture.call(this);
  };
}

// Software takes many seconds to compile the shaders that trace, and webgpu.test.js tests them. Here they do nothing.
function skipTracing() {
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function ({ label, code }) {
    const idle = "@compute @workgroup_size(1) fn idle() {}";
    return createShaderModule.call(this, { label, code: code.includes("@compute") ? idle : code });
  };
}

test("the wood shows stand-ins, swaps once while its crowd walks, and then uploads little", async () => {
  await page.addInitScript(watch);
  await page.addInitScript(skipTracing);
  await page.goto("http://localhost/index.html?resolution=2");
  const hasSettled = () => window.watched.frames.filter(({ note }) => note.startsWith("Fine")).length >= 3;
  await page.waitForFunction(hasSettled, null, { timeout: 120_000, polling: 50 });
  const frames = await page.evaluate(() => window.watched.frames);

  const swap = frames.findIndex(({ note }) => note.startsWith("Fine models"));
  assert.ok(swap >= 2 && frames.slice(0, swap).every(({ note }) => note.startsWith("Stand-ins · 8 × 4")));
  const large = frames.flatMap(({ bytes }, number) => (bytes > 128_000 ? [number] : []));
  assert.deepEqual(large, [0, swap]);
  assert.equal(frames.filter(({ isWaiting, bytes }) => isWaiting && bytes > 10_000).length, 2);
  assert.ok(frames.at(-1).note.endsWith(` ${frames.at(-1).bytes.toLocaleString("en")} bytes uploaded`));
});

test("it goes on after its device is lost, with all of the scene again", async () => {
  const [{ bytes }] = await page.evaluate(() => (window.watched.device.destroy(), window.watched.frames.splice(0)));
  const hasRecovered = (least) => window.watched.frames.some((frame) => frame.bytes > least);
  await page.waitForFunction(hasRecovered, 0.9 * bytes, { timeout: 120_000, polling: 50 });
});

test("without WebGPU, it says so", async () => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.reload();
  await page.getByText("The wood cannot be shown: there is no WebGPU here").waitFor({ state: "attached" });
});
