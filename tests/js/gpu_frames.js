// Which shaders the renderer compiles and when, and what its frames leave on a canvas or a texture.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root } from "../cli/program.js";

function testShaders({ inPage }) {
  test("a scene without instances gets a shader that has none of their code, and the same hits", async () => {
    const { lean, full } = await inPage(async ({ device, createVoxelRenderer, makeBlock, show, callsOf }) => {
      const { scene, view } = makeBlock();
      const renderer = await createVoxelRenderer({ device });
      const feed = show(scene, undefined, renderer);
      const survey = async () => {
        let hits;
        const modules = await callsOf(device, "createShaderModule", async () => (hits = await renderer.hits(view)));
        return { codes: modules.map(([{ code }]) => code), hits: [...hits.voxels, ...hits.faces] };
      };
      const lean = await survey();
      scene.addModel("speck", { size: [1, 1, 1], dense: Uint8Array.of(1) });
      scene.setDynamic([{ model: "speck", position: [12.5, 9, 18.5] }]);
      scene.commit();
      renderer.apply(feed.next());
      const full = await survey();
      renderer.dispose();
      return { lean, full };
    });
    assert.deepEqual([lean.codes.length, full.codes.length], [1, 1]);
    for (const word of [/\brecords\b/, /@group\(0\) @binding\(3\)/, /HALO_MASK/, /sub_cell/]) {
      assert.match(full.codes[0], word);
      assert.doesNotMatch(lean.codes[0], word);
    }
    assert.ok(lean.hits.some(Boolean));
    assert.deepEqual(lean.hits, full.hits);
  });

  test("after prepare, which blocks on no shader, no frame compiles one", async () => {
    const counts = await inPage(async ({ device, createVoxelRenderer, makeBlock, show, callsOf }) => {
      const { scene, view } = makeBlock();
      const renderer = await createVoxelRenderer({ device, canvas: new OffscreenCanvas(1, 1) });
      const blocking = await callsOf(device, "createComputePipeline", () => renderer.prepare());
      const later = await callsOf(device, "createShaderModule", async () => {
        scene.addModel("speck", { size: [1, 1, 1], dense: Uint8Array.of(1) });
        for (const set of [[], [{ model: "speck" }]]) {
          scene.setDynamic(set);
          scene.commit();
          show(scene, undefined, renderer);
          [true, false].forEach((heatMap) => renderer.draw({ camera: view.camera, heatMap }));
        }
      });
      renderer.dispose();
      return [blocking.length, later.length];
    });
    assert.deepEqual(counts, [0, 0]);
  });
}

function testTargets({ inPage }) {
  test("a frame is the picture that read gives, on a canvas and on textures, sRGB or not", async () => {
    const unlike = await inPage(async (kit) => {
      const { device, canvas, renderer, makeBlock, show, pixelsOn, bytesOf } = kit;
      const { scene, view } = makeBlock();
      const size = { width: 64, height: 9 };
      const { pixels } = (show(scene), await renderer.read({ ...view, ...size }));
      const drawOn = (target) => (show(scene), renderer.draw({ camera: view.camera }, target));
      Object.assign(canvas, size);
      drawOn();
      const pictures = [pixelsOn(canvas)];
      for (const format of ["rgba8unorm", "rgba8unorm-srgb"]) {
        const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
        const target = device.createTexture({ size, format, usage });
        drawOn(target);
        pictures.push(await bytesOf(target));
      }
      return pictures.map((picture) => Math.max(...picture.map((byte, at) => Math.abs(byte - pixels[at]))));
    });
    assert.deepEqual(unlike.slice(0, 2), [0, 0]);
    assert.ok(unlike[2] <= 1);
  });

  test("frames of one view add up to a smoother picture, until the view or the scene changes", async (context) => {
    const { errors, moved, edited } = await inPage(async (kit) => {
      const { canvas, renderer, makeBlock, show, pixelsOn, countUnlikePixels } = kit;
      const { scene, view } = makeBlock();
      const feed = show(scene);
      Object.assign(canvas, { width: view.width, height: view.height });
      const frame = (camera) => (renderer.apply(feed.next()), renderer.draw({ camera }), pixelsOn(canvas));
      const smooth = scene.draw({ ...view, samples: 64 }).pixels;
      const errorOf = (pixels) => pixels.reduce((sum, byte, at) => sum + (byte - smooth[at]) ** 2, 0);
      const errors = Array.from({ length: 12 }, () => errorOf(frame(view.camera)));
      const camera = { ...view.camera, fov: 50 };
      const unlikeFresh = async () =>
        countUnlikePixels(frame(camera), (await renderer.read({ ...view, camera })).pixels);
      const moved = await unlikeFresh();
      scene.fill({ min: [0, 0, 0], max: [32, 3, 32] }, 2);
      return { errors, moved, edited: await unlikeFresh() };
    });
    context.diagnostic(`squared errors: ${errors.join(", ")}`);
    assert.ok(errors.at(-1) < errors[0] / 4);
    assert.deepEqual([moved, edited], [0, 0]);
  });

  test("a picture that is drawn in bands has every row", async () => {
    const { rays, unlike, bands } = await inPage(
      async ({ strew, device, renderer, show, callsOf, countUnlikePixels }) => {
        show(strew.voxelScene({ size: [8, 8, 8] }));
        const view = {
          camera: { position: [4, 4, 20], target: [4, 0, 0], fov: 90 },
          width: 1,
          height: 24,
          heatMap: true,
        };
        const whole = await renderer.read(view);
        let banded;
        const calls = await callsOf(device.queue, "writeBuffer", async () => {
          banded = await renderer.read({ ...view, width: 513, samples: 1024 });
        });
        const middle = new Uint32Array(banded.pixels.buffer).filter((_, at) => at % 513 === 256);
        return { rays: banded.tally.rays, unlike: countUnlikePixels(middle, whole.pixels), bands: calls.length };
      },
    );
    assert.deepEqual({ rays, unlike, bands }, { rays: 513 * 24, unlike: 0, bands: 3 });
  });
}

function testMistakes({ inPage }) {
  test("a mistake in a view or a target is named", async () => {
    const failures = await inPage(async ({ device, renderer, createVoxelRenderer, makeBlock, show, failureOf }) => {
      const { scene, view } = makeBlock();
      const { camera } = view;
      show(scene);
      const bare = await createVoxelRenderer({ device });
      const taken = new OffscreenCanvas(1, 1).getContext("2d").canvas;
      const unfit = device.createTexture({ size: [4, 4], format: "rgba8unorm", usage: GPUTextureUsage.COPY_SRC });
      const mistakes = [
        () => renderer.draw({ camera, heatmap: true }),
        () => renderer.draw({ camera: { ...camera, target: camera.position } }),
        () => renderer.draw({ camera: { ...camera, position: [0, NaN, 0] } }),
        () => renderer.draw({ camera: { ...camera, fov: 180 } }),
        () => renderer.draw({ camera, samples: 0 }),
        () => renderer.draw({ camera }, unfit),
        () => renderer.read({ ...view, width: 8193 }),
        () => renderer.hits({ camera, width: 4000, height: 4000 }),
        () => bare.draw({ camera }),
        () => bare.read(view),
        () => createVoxelRenderer({ device, canvas: taken }),
        () => createVoxelRenderer({ canvas: "#view" }),
      ];
      return Promise.all(mistakes.map(failureOf));
    });
    [
      /^TypeError: "heatmap" is not a key of the view/,
      /^invalid: the camera is at its target/,
      /^invalid: a coordinate of the camera's position is NaN/,
      /^invalid: the camera's field of view is 180 degrees/,
      /^RangeError: samples must be a whole number from 1 to 1024/,
      /^invalid: the target must have the usage RENDER_ATTACHMENT/,
      /^too-large: the picture is 8193 x 16, but this device's maxTextureDimension2D is 8192$/,
      /^too-large: the picture would take 320,000,032 bytes/,
      /^invalid: there is nothing to draw on/,
      /^invalid: there is no scene to read/,
      /^invalid: the canvas already has a context of another kind/,
      /^TypeError: canvas must be .* not string$/,
    ].forEach((pattern, at) => assert.match(failures[at], pattern));
  });
}

function testManual({ inPage, project }) {
  const manual = fs.readFileSync(path.join(root, "docs/webgpu.md"), "utf8");
  const program = [...manual.matchAll(/^```js\n(.*?)^```$/gms)].map((match) => match[1]).join("");

  // It is lent the page's device, which has compiled its shaders already.
  test("the manual's example draws, and prints what its comments say", async () => {
    project.write("manual.js", `${program}\nexport { canvas };`);
    const { printed, colors } = await inPage(async ({ device, callsOf, pixelsOn }) => {
      document.body.innerHTML = '<canvas width="16" height="12">';
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async () => device;
      const frames = [];
      const { requestAnimationFrame } = window;
      window.requestAnimationFrame = (frame) => frames.push(frame);
      let example;
      const logs = await callsOf(console, "log", async () => (example = await import("/manual.js")));
      GPUAdapter.prototype.requestDevice = requestDevice;
      frames[0](1000);
      window.requestAnimationFrame = requestAnimationFrame;
      return { printed: logs.map((words) => words.join(" ")), colors: new Set(pixelsOn(example.canvas)).size };
    });
    assert.deepEqual(
      printed,
      [...program.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => match[1]),
    );
    assert.ok(printed.length > 0 && colors > 20);
  });
}

export function testFrames(gpu) {
  testShaders(gpu);
  testTargets(gpu);
  testMistakes(gpu);
  testManual(gpu);
}
