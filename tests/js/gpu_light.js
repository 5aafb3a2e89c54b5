// The renderer's light against the processor's, pixel by pixel, in a view for each thing that light does.
import assert from "node:assert/strict";
import test from "node:test";
import { extremes, features } from "./gpu_garden.js";

// By how many levels a channel may differ on average, and the share of pixels that may differ by more than one.
const MOST_MEAN = 0.05;
const MOST_UNLIKE = 0.005;

function differenceOf(a, b) {
  assert.equal(a.length, b.length);
  let [sum, unlike] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    const gaps = [0, 1, 2].map((channel) => Math.abs(a[at + channel] - b[at + channel]));
    sum += gaps[0] + gaps[1] + gaps[2];
    unlike += Math.max(...gaps) > 1;
  }
  return { mean: sum / 3 / (a.length / 4), unlike: unlike / (a.length / 4) };
}

// In the page. The last picture is the processor's without the feature.
async function drawBothWays({ strew, renderer, show, makeGarden }, { picture, without, garden }) {
  const whole = { width: 36, height: 24, samples: 2, ...picture };
  const { width, height, samples, camera, seconds } = whole;
  const scene = makeGarden(strew);
  show(scene, whole);
  const pictures = [await renderer.read({ width, height, samples, camera, seconds }), scene.draw(whole)];
  if (without || garden) {
    pictures.push(makeGarden(strew, garden).draw({ ...whole, ...without }));
  }
  return pictures;
}

function assertAlike(context, gpu, cpu) {
  const { mean, unlike } = differenceOf(gpu.pixels, cpu.pixels);
  context.diagnostic(`mean ${mean.toFixed(4)}, unlike ${unlike.toFixed(4)}, rays ${gpu.tally.rays}:${cpu.tally.rays}`);
  assert.ok(mean <= MOST_MEAN && unlike <= MOST_UNLIKE, `a mean of ${mean}, with ${unlike} of the pixels unlike`);
  assert.equal(gpu.tally.primaryRays, cpu.tally.primaryRays);
  for (const [count, slack] of Object.entries({ rays: 0.002, primarySteps: 0.01, steps: 0.01 })) {
    const [got, wanted] = [gpu.tally[count], cpu.tally[count]];
    assert.ok(Math.abs(got - wanted) <= slack * wanted, `${got} ${count}, not ${wanted}`);
  }
}

// In the page. It gives the first frame and the last, and the processor's pictures with as many samples and with more.
function buildUp({ strew, renderer, canvas, show, makeGarden, pixelsOn }, { picture, frames }) {
  const scene = makeGarden(strew);
  show(scene, picture);
  const drawn = Array.from({ length: frames }, () => {
    renderer.draw({ camera: picture.camera });
    return pixelsOn(canvas);
  });
  const draw = (samples) => scene.draw({ ...picture, width: canvas.width, height: canvas.height, samples }).pixels;
  return { first: drawn[0], last: drawn.at(-1), asMany: draw(frames), settled: draw(256) };
}

export function testLight({ inPage }) {
  for (const [name, feature] of Object.entries(features)) {
    test(`it draws as the processor does: ${name}`, async (context) => {
      const [gpu, cpu, without] = await inPage(drawBothWays, feature);
      assertAlike(context, gpu, cpu);
      const { mean } = differenceOf(without.pixels, cpu.pixels);
      assert.ok(mean > 50 * MOST_MEAN, `without it, the picture changes by a mean of only ${mean}`);
    });
  }

  for (const [name, picture] of Object.entries(extremes)) {
    test(`it draws as the processor does: ${name}`, async (context) => {
      const [gpu, cpu] = await inPage(drawBothWays, { picture: { samples: 1, ...picture } });
      assertAlike(context, gpu, cpu);
    });
  }

  test("frames of one sample settle on the processor's picture", async (context) => {
    const picture = { ...features["lights that share a shadow ray"].picture, sun: { azimuth: 130, strength: 0.3 } };
    const { settled, ...pictures } = await inPage(buildUp, { picture, frames: 32 });
    const [first, last, asMany] = Object.values(pictures).map((pixels) => differenceOf(pixels, settled).mean);
    context.diagnostic(`from ${first.toFixed(2)} to ${last.toFixed(2)}; the processor has ${asMany.toFixed(2)}`);
    assert.ok(last < first / 5 && last < 1.6 * asMany, `from ${first} to ${last}; the processor has ${asMany}`);
  });
}
