// A device that is missing, lost or short of memory.
import assert from "node:assert/strict";
import test from "node:test";
import { build } from "esbuild";

function testLoss({ inPage }) {
  test("a lost device is reported once, fails what waits on it, and is recovered from", async () => {
    const result = await inPage(async (kit) => {
      const { createVoxelRenderer, makeBlock, show, callsOf, failureOf, pixelsOn, countUnlikePixels } = kit;
      const { scene, view } = makeBlock();
      const heat = { camera: view.camera, heatMap: true };
      const canvas = new OffscreenCanvas(view.width, view.height);
      const told = [];
      let renderer;
      const [request] = await callsOf(GPUAdapter.prototype, "requestDevice", async () => {
        renderer = await createVoxelRenderer({ canvas, onLost: (error) => told.push(error.status) });
      });
      const device = await request.result;
      const largest = (await navigator.gpu.requestAdapter()).limits.maxStorageBufferBindingSize;
      const feed = show(scene, undefined, renderer);
      const waiting = failureOf(() => renderer.hits(view));
      device.destroy();
      await device.lost;

      const whileLost = [renderer.lost, renderer.apply(feed.next()), renderer.draw(heat), await renderer.finished()];
      const failures = [
        await waiting,
        await failureOf(() => renderer.hits(view)),
        await failureOf(() => renderer.prepare()),
      ];
      await Promise.all([renderer.recover(), renderer.recover()]);
      const stale = await failureOf(() => renderer.apply(feed.next()));
      show(scene, undefined, renderer);
      renderer.draw(heat);
      const unlike = countUnlikePixels(pixelsOn(canvas), scene.draw({ ...view, ...heat }).pixels);
      const recovered = {
        lost: renderer.lost,
        unlike,
        hasLargest: device.limits.maxStorageBufferBindingSize === largest,
      };
      renderer.dispose();
      await new Promise((resolve) => setTimeout(resolve, 50));
      return { told, whileLost, failures, stale, recovered };
    });
    assert.deepEqual(result.told, ["io-failed"]);
    assert.deepEqual(result.whileLost, [true, 0, undefined, undefined]);
    result.failures.forEach((failure) => assert.match(failure, /^io-failed: the graphics device was lost: ./));
    assert.match(result.stale, /^invalid: this is update number 2, but the renderer needs a new feed's first$/);
    assert.deepEqual(result.recovered, { lost: false, unlike: 0, hasLargest: true });
  });

  test("disposing is not a loss, cancels a read, and leaves the host its device", async () => {
    const result = await inPage(async ({ device, createVoxelRenderer, makeBlock, show, failureOf, compareHits }) => {
      const { scene, view } = makeBlock();
      const told = [];
      const renderer = await createVoxelRenderer({ device, onLost: (error) => told.push(error) });
      show(scene, undefined, renderer);
      const waiting = failureOf(() => renderer.hits(view));
      renderer.dispose();
      renderer.dispose();
      const failures = [await waiting, await failureOf(() => renderer.draw(view))];
      show(scene);
      const { same } = await compareHits(scene, view);
      return { told, failures, same, state: [renderer.disposed, renderer.lost] };
    });
    const failures = ["cancelled: the renderer has been disposed", "TypeError: the renderer has been disposed"];
    assert.deepEqual(result, { told: [], failures, same: 256, state: [true, false] });
  });

  // A software adapter's memory is the machine's, so the device is only made to say that it has run out.
  test("a device with no memory for the scene or for a picture says so, and can be used again", async () => {
    const result = await inPage(
      async ({ device, createVoxelRenderer, makeBlock, show, callsOf, failureOf, compareHits }) => {
        const { scene, view } = makeBlock();
        let onLost;
        const told = new Promise((resolve) => (onLost = resolve));
        const renderer = await createVoxelRenderer({ device, onLost });
        const { popErrorScope } = device;
        const runOut = () => popErrorScope.call(device).then(() => new GPUOutOfMemoryError("it is full"));
        device.popErrorScope = runOut;
        const [[filter]] = await callsOf(device, "pushErrorScope", () => show(scene, undefined, renderer));
        delete device.popErrorScope;
        const { status, message } = await told;
        const { lost } = renderer;
        await renderer.recover(device);
        show(scene, undefined, renderer);
        device.popErrorScope = runOut;
        const reading = failureOf(() => renderer.hits(view));
        delete device.popErrorScope;
        return {
          filter,
          status,
          message,
          lost,
          reading: await reading,
          same: (await compareHits(scene, view, renderer)).same,
        };
      },
    );
    const message = "the graphics device has no memory for the scene: it is full";
    const reading = "out-of-memory: the graphics device has no memory for the picture: it is full";
    assert.deepEqual(result, {
      filter: "out-of-memory",
      status: "out-of-memory",
      message,
      lost: true,
      reading,
      same: 256,
    });
  });
}

function testCompiling({ inPage }) {
  test("a shader that does not compile is reported, and never read as an empty picture", async () => {
    const failures = await inPage(async ({ createVoxelRenderer, makeBlock, show, failureOf }) => {
      const device = await (await navigator.gpu.requestAdapter()).requestDevice();
      const { createShaderModule } = device;
      device.createShaderModule = ({ code }) => createShaderModule.call(device, { code: `${code} nonsense` });
      const renderer = await createVoxelRenderer({ device, onLost() {} });
      const { scene, view } = makeBlock();
      device.pushErrorScope("validation");
      show(scene, undefined, renderer);
      const failures = [await failureOf(() => renderer.hits(view)), await failureOf(() => renderer.prepare())];
      device.destroy();
      return failures;
    });
    assert.match(failures[0], /^unsupported: the graphics device could not draw the picture: /);
    assert.match(failures[1], /^unsupported: this device could not compile a shader: /);
  });
}

function testWaiting({ inPage }) {
  test("finished prompts a browser that sees finished work only at a submit, and then leaves it alone", async () => {
    const later = await inPage(async ({ device: { queue }, renderer, callsOf }) => {
      queue.onSubmittedWorkDone = () => new Promise((resolve) => (queue.submit = resolve));
      await renderer.finished();
      delete queue.onSubmittedWorkDone;
      delete queue.submit;
      return (await callsOf(queue, "submit", () => new Promise((resolve) => setTimeout(resolve, 30)))).length;
    });
    assert.equal(later, 0);
  });
}

function testAbsence({ inPage, project, browser }) {
  test("without WebGPU or an adapter it says which, and leaves the canvas free", async () => {
    const { failures, isFree } = await inPage(async ({ createVoxelRenderer, failureOf }) => {
      const canvas = new OffscreenCanvas(1, 1);
      const refusing = { limits: {}, requestDevice: () => Promise.reject(new Error("too many")) };
      const failures = [];
      for (const value of [undefined, { requestAdapter: async () => null }, { requestAdapter: async () => refusing }]) {
        Object.defineProperty(navigator, "gpu", { value, configurable: true });
        failures.push(await failureOf(() => createVoxelRenderer({ canvas })));
      }
      delete navigator.gpu;
      return { failures, isFree: canvas.getContext("2d") !== null };
    });
    assert.match(failures[0], /^unsupported: there is no WebGPU here$/);
    assert.match(failures[1], /^unsupported: WebGPU has no adapter here/);
    assert.match(failures[2], /^unsupported: WebGPU's adapter gave no device: too many$/);
    assert.ok(isFree);
  });

  test("bundled, it needs no WebAssembly, and on a page that is not secure it says why it cannot work", async () => {
    const stdin = { contents: 'export * from "strew/webgpu";', resolveDir: project.root };
    const [{ text }] = (await build({ stdin, bundle: true, write: false, globalName: "webgpu" })).outputFiles;
    assert.doesNotMatch(text, /WebAssembly\.|\.wasm/);
    const blank = await browser.newPage();
    await blank.addScriptTag({ content: text });
    const failure = await blank.evaluate("webgpu.createVoxelRenderer().catch(String)");
    assert.match(failure, /^StrewError: WebGPU is only for pages that come by HTTPS or from localhost/);
  });
}

export function testDevices(gpu) {
  testLoss(gpu);
  testCompiling(gpu);
  testWaiting(gpu);
  testAbsence(gpu);
}
