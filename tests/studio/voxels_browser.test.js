// The voxel view in Chromium: the graphics card's picture against the processor's, and all that can befall the card.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Folder, recipe } from "../cli/program.js";
import { SOFTWARE_WEBGPU } from "../export/browser.js";
import { Artist } from "./artist.js";
import { Studio, ownerFor } from "./server.js";

const yard = (color) =>
  recipe({
    ground: { flat: 0 },
    region: [0, 0, 12, 12],
    shapes: { middle: { spots: [[5, 7]] }, gate: { spots: [[1, 1]] } },
    layers: {
      block: { models: [{ file: "builtin:cube", color, scale: 4 }], at: "middle" },
      people: { models: "builtin:walker", at: "gate", yaw: 0, walk: 0.1 },
    },
    render: { resolution: 2 },
  });

// Runs in the page, where `card` then says whether there is WebGPU and how large a buffer may be.
function rigCard() {
  const card = (window.card = { isThere: false, mostBytes: Infinity, devices: [], frames: 0 });
  const wrap = ({ prototype }, key, part, change) => {
    const own = Object.getOwnPropertyDescriptor(prototype, key)[part];
    Object.defineProperty(prototype, key, {
      [part](...given) {
        return change(own.apply(this, given));
      },
    });
  };
  wrap(Navigator, "gpu", "get", (gpu) => (card.isThere ? gpu : undefined));
  wrap(GPUSupportedLimits, "maxStorageBufferBindingSize", "get", (bytes) => Math.min(bytes, card.mostBytes));
  wrap(GPUAdapter, "requestDevice", "value", async (device) => card.devices[card.devices.push(await device) - 1]);
  wrap(GPUCanvasContext, "getCurrentTexture", "value", (texture) => (card.frames++, texture));

  // Each shader takes seconds to compile in software, so the mesh view gets no WebGL, and a pipeline is made when it is
  // first used.
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
  };
  GPUDevice.prototype.createComputePipelineAsync = async function (descriptor) {
    let made;
    return () => (made ??= this.createComputePipeline(descriptor));
  };
  const { setPipeline } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.setPipeline = function (make) {
    setPipeline.call(this, make());
  };
}

// The mean, out of 255.
const gap = (a, b) => a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;

test("the voxel view", async (t) => {
  const owner = ownerFor(t);
  const folder = new Folder(owner, { "recipe.yaml": yard("#ff0000") });
  const studio = await Studio.start(owner, folder);
  const artist = await Artist.open(owner, studio, { scale: 0.05, flags: SOFTWARE_WEBGPU, script: rigCard });
  const { page } = artist;
  page.setDefaultTimeout(60_000);

  const words = (selector) => page.locator(selector).innerText();
  const picture = async () => {
    await artist.rest();
    await artist.until(() => document.querySelector('#voxels[aria-busy="false"] canvas'));
    await page.screenshot({ path: folder.path("shot.png"), clip: { x: 530, y: 200, width: 400, height: 300 } });
    folder.run("convert shot.png -depth 8 rgb:raw");
    return folder.read("raw");
  };
  const repaint = async (color) => {
    const built = page.waitForResponse("**/diorama");
    fs.writeFileSync(folder.path("recipe.yaml"), yard(color));
    await built;
    return picture();
  };
  const assertAlike = (a, b) => assert.ok(gap(a, b) < gap(red, blue) / 4, `${gap(a, b)} of ${gap(red, blue)}`);
  let red, blue, heat;

  await t.test("says that there is no WebGPU, and shows the CPU's picture of each recipe", async () => {
    await artist.press("v");
    red = await picture();
    assert.match(await words("#voxel-bar"), /CPU's picture, because there is no WebGPU/);
    blue = await repaint("#0000ff");
    assert.ok(gap(red, blue) > 5, `${gap(red, blue)}`);
    await artist.click("Heat map");
    heat = await picture();
    assert.ok(gap(heat, blue) > gap(red, blue));
  });

  await t.test("goes back to meshes for a tool", async () => {
    assert.ok(await artist.find("button", "Shadows").isDisabled());
    await artist.press("2");
    assert.equal(await artist.find("button", "Glade").getAttribute("aria-pressed"), "true");
    assert.ok(await page.locator("#voxels").isHidden());
  });

  await t.test("draws the same heat map with WebGPU, and then rests", async () => {
    await page.evaluate(() => (window.card.isThere = true));
    await artist.click("Voxels");
    assertAlike(await picture(), heat);
    assert.doesNotMatch(await words("#voxel-bar"), /CPU/);
    const frames = await page.evaluate(() => window.card.frames);
    await picture();
    assert.ok(frames > 0 && frames === (await page.evaluate(() => window.card.frames)));
  });

  await t.test("reports a lost device, and goes on to draw the CPU's pictures on another", async () => {
    // In one go, so that the new device need not compile the heat map's shader.
    await artist.find("button", "Heat map").evaluate((button) => (window.card.devices[0].destroy(), button.click()));
    await artist.shows("#messages", "device was lost");
    await artist.find("button", "Dismiss").dispatchEvent("click");
    assertAlike(await picture(), blue);
    assertAlike(await repaint("#ff0000"), red);
    assert.doesNotMatch(await words("#voxel-bar"), /CPU/);
    assert.equal(await page.evaluate(() => window.card.devices.length), 2);
  });

  await t.test("uploads little for each step of a crowd", async () => {
    await artist.click("Walk");
    for (let step = 0; step < 3; step++) {
      await page.waitForResponse("**/update");
    }
    await artist.click("Walk");
    const [, scene, frame] = /([\d.]+) kB uploaded\s+([\d.]+ k?)B a frame/.exec(await words("#voxel-figures"));
    assert.ok(parseFloat(frame) * (frame.endsWith("k") ? 1 : 0.001) < scene / 10, `${frame}B of ${scene} kB`);
  });

  await t.test("gives both sizes of a scene that is too large, and shows the CPU's picture", async () => {
    await page.evaluate(() => (window.card.mostBytes = 4000));
    assertAlike(await repaint("#0000ff"), blue);
    assert.match(await words("#voxel-bar"), /CPU's picture, because .* [\d,]+ bytes, but .* 4,000/);
  });

  // A page may ask once more of a diorama that has just been replaced.
  assert.deepEqual(artist.faults.filter((fault) => !fault.includes("404")), []);
});
