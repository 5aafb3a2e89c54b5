// What the renderer uploads, and what it does with updates that it cannot take.
import assert from "node:assert/strict";
import test from "node:test";

function testUploads({ inPage }) {
  test("a frame with 1,000 movers uploads at most 128,000 bytes in a few calls, and a still one none", async (context) => {
    const { first, moving, still, counts } = await inPage(async ({ strew, makeWood, uploadOf, compareHits }) => {
      const { scene, walk } = makeWood(strew, { side: 1024, trees: 1000, walkers: 1000 });
      const camera = { position: [500.5, 150, 500.2], target: [560, 30, 580] };
      const feed = scene.feed();
      const frame = () => uploadOf(feed.next(), { camera, heatMap: true });
      const first = await frame();
      const moving = [];
      for (let number = 1; number <= 8; number++) {
        walk(number / 10);
        moving.push(await frame());
      }
      return {
        first,
        moving,
        still: await frame(),
        counts: await compareHits(scene, { camera, width: 48, height: 40 }),
      };
    });
    context.diagnostic(`first ${first.bytes} bytes, then ${moving.map(({ bytes }) => bytes).join(", ")}`);
    assert.ok(first.bytes > 1e6);
    for (const { claimed, bytes, calls } of moving) {
      assert.ok(claimed > 20_000 && bytes <= 128_000 && calls <= 4, `${bytes} bytes in ${calls} calls`);
      assert.equal(bytes - claimed, 80, "all but the view is counted");
    }
    assert.deepEqual(still, { claimed: 0, calls: 0, bytes: 0 });
    assert.ok(counts.dynamic > 10 && counts.same >= 0.995 * counts.pixels, JSON.stringify(counts));
  });

  test("runs of any length reach their places, and buffers that grow keep their words", async () => {
    const { wrong, calls, made } = await inPage(async ({ device, renderer, randomFrom, callsOf, bytesOf }) => {
      const random = randomFrom(3);
      const copies = Array.from({ length: 6 }, () => new Uint32Array(500_000));
      const updateOf = (number, size) => {
        const [table, words] = [[], []];
        const counts = copies.map((copy) => {
          const before = table.length;
          for (let at = 0; ; at += Math.floor(random(0, 9))) {
            const length = random() < 0.0003 ? 5000 : Math.floor(random(1, 40));
            if (at + length > size) {
              return (table.length - before) / 2;
            }
            table.push(at, words.length + length);
            for (const end = at + length; at < end; at++) {
              words.push((copy[at] = random(1, 2 ** 30)));
            }
          }
        });
        return new Uint32Array([1, number, 0, 0, ...copies.map(() => size), ...counts].concat(table, words));
      };

      // The third fits in the room that the second was given, and the last takes more than one parcel.
      const updates = [1000, 1200, 1400, 250_000].map((size, number) => updateOf(number, size));
      let writes;
      const buffers = await callsOf(device, "createBuffer", async () => {
        writes = await callsOf(device.queue, "writeBuffer", () => updates.forEach((update) => renderer.apply(update)));
      });
      const made = buffers.filter(([{ label }]) => label !== "strew parcel").map(({ result }) => result);
      const wrong = [];
      for (const [number, buffer] of made.slice(-6).entries()) {
        const words = new Uint32Array((await bytesOf(buffer)).buffer);
        wrong.push(words.filter((word, at) => word !== copies[number][at]).length);
      }
      return { wrong, calls: writes.length, made: made.length };
    });
    assert.deepEqual(wrong, [0, 0, 0, 0, 0, 0]);
    assert.equal(made, 3 * 6);
    assert.ok(calls > 5 && calls < 50, `${calls} calls`);
  });
}

function testRefusals({ inPage }) {
  test("an update that is damaged or out of order is refused, and the right one still follows", async () => {
    const { failures, counts } = await inPage(async ({ renderer, makeBlock, show, failureOf, compareHits }) => {
      const { scene, view } = makeBlock();
      const feed = show(scene);
      const [next, later] = [3, 9].map((y) => (scene.fill({ min: [0, y, 0], max: [30, y + 2, 30] }, 2), feed.next()));
      const changed = (at, word) => new Uint32Array(next.buffer).with(at, word);
      const bad = [later, [1, 2], next.subarray(0, 63), next.subarray(0, -4), changed(0, 7), changed(10, 2 ** 31)];
      const failures = [];
      for (const update of [...bad, changed(16, 2 ** 31)]) {
        failures.push(await failureOf(() => renderer.apply(update)));
      }
      renderer.apply(Uint8Array.of(0, ...next).subarray(1));
      failures.push(await failureOf(() => renderer.apply(next)));
      renderer.apply(later.buffer);
      return { failures, counts: await compareHits(scene, view) };
    });
    const wanted = [
      /^invalid: this is update number 2, but the renderer needs number 1, or a new feed's first$/,
      /^TypeError: the update must be an ArrayBuffer or a view of one, not Array$/,
      /^invalid: .* it has 63 bytes/,
      /^invalid: .* it has \d+ words, but its runs call for \d+$/,
      /^invalid: .* it starts with 7, and not with the layout's number, 1$/,
      /^invalid: .* it has \d+ words, but its runs call for 4\d{9}$/,
      /^invalid: .* run 0 does not lie within the \d+ words of the bricks$/,
      /^invalid: this is update number 1, but the renderer needs number 2/,
    ];
    wanted.forEach((pattern, at) => assert.match(failures[at], pattern));
    assert.equal(counts.same, counts.pixels);
  });

  // Its two grids of cells take 64 MiB each, and a device may bind 128 MiB unless it asks for more.
  test("a scene past the device's limits is refused with both sizes, and the old one keeps drawing", async () => {
    const { failure, counts } = await inPage(async ({ strew, renderer, makeBlock, show, failureOf, compareHits }) => {
      const { scene, view } = makeBlock();
      const feed = show(scene);
      const vast = strew.voxelScene({ size: [65536, 1024, 65536] });
      vast.addModel("speck", { size: [1, 1, 1], dense: Uint8Array.of(1) });
      vast.setStatic([{ model: "speck", position: [9, 9, 9] }]);
      vast.commit();
      const vastFeed = vast.feed();
      const failure = await failureOf(() => renderer.apply(vastFeed.next()));
      [vastFeed, vast].forEach((resource) => resource.dispose());
      scene.fill({ min: [0, 0, 0], max: [32, 3, 32] }, 2);
      renderer.apply(feed.next());
      return { failure, counts: await compareHits(scene, view) };
    });
    const sizes =
      /^too-large: the scene's index would take ([\d,]+) bytes, .* maxStorageBufferBindingSize is 134,217,728$/;
    assert.ok(Number(failure.match(sizes)?.[1].replaceAll(",", "")) > 2 ** 27, failure);
    assert.ok(counts.same === counts.pixels && counts.world > 100);
  });

  test("a ray ends in a list that claims to be endless", async () => {
    const steps = await inPage(async ({ renderer }) => {
      const [world, fillings, table, list] = [7, 14, 15, 16];
      const index = [world, 1, 0, table, 0, 0, 0, 64, 64, 64, 1, 1, 1, fillings, 0, list, -1, -1, 2 ** 30];
      const far = new Uint32Array(Float32Array.of(1000).buffer)[0];
      const head = [1, 0, 1, 0, 0, 0, index.length, 0, 0, 1, 0, 0, 1, 0, 0, 1];
      renderer.apply(Uint32Array.of(...head, 0, index.length, 0, index.length + 1, ...index, far));
      const camera = { position: [1, 1, 1], target: [1, 1, 9] };
      return (await renderer.hits({ camera, width: 1, height: 1 })).steps[0];
    });
    assert.equal(steps, 1 + 4, "the cell and its sub-cells");
  });
}

export function testUpdates(gpu) {
  testUploads(gpu);
  testRefusals(gpu);
}
