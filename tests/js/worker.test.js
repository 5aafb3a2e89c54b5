// Commits in one of Node's worker threads, from the installed package.
import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import test from "node:test";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { Project } from "./project.js";

const project = new Project(test, {
  "worker.js": 'import "strew/worker";',
  "deaf.js": "setInterval(() => {}, 1000);",
  "broken.js": 'throw new Error("no wood today");',
});
const strew = await (await project.import("strew")).loadStrew();

function start(name) {
  const started = new Worker(project.path(name));
  started.unref();
  return started;
}
const worker = start("worker.js");

// Each model is a block whose value is its key, so a voxel tells which model is there.
function give(scene, key, set = "setStatic") {
  scene.addModel(key, { size: [4, 4, 4], dense: new Uint8Array(64).fill(key) });
  scene[set]([{ model: key, position: [set === "setStatic" ? 8 : 24, 0, 8] }]);
}
const shown = (scene) => [8, 24].map((x) => scene.at([x, 1, 8])?.value ?? 0);

// Model 1 is drawn as scenery, and model 2 waits to replace it.
function midway() {
  const scene = strew.voxelScene({ size: [32, 16, 16] });
  give(scene, 1);
  scene.commit();
  give(scene, 2);
  return scene;
}

// Stands before the worker, and notes what is sent.
function spy() {
  const orders = [];
  const postMessage = (message, transfer) => {
    worker.postMessage(message, transfer);
    orders.push(message.strew.order);
  };
  return { orders, postMessage, addEventListener() {} };
}

test("the worker's scene is a plain commit's", async () => {
  const dense = Uint8Array.from({ length: 20 * 40 * 20 }, (_, at) => ((at * at) % 11 < 4 ? 1 + (at % 5) : 0));
  const [here, there] = [0, 1].map(() => strew.voxelScene({ size: [200, 64, 200] }));
  for (const models of [["tree"], ["tree", "post"]]) {
    const set = Array.from({ length: 60 }, (_, id) => {
      return { model: models[id % models.length], id, position: [(id * 37) % 200, 0, id * 3.3], yaw: id * 17 };
    });
    for (const scene of [here, there]) {
      scene.addModel("tree", { size: [20, 40, 20], dense });
      if (models.length > 1) {
        scene.addModel("post", { size: [2, 3, 2], sparse: [0, 0, 0, 7, 1, 2, 1, 8] });
      }
      scene.setStatic(set);
    }
    here.commit();
    await there.commitInWorker(worker);
    const view = { width: 32, height: 24, camera: { position: [100, 120, -60], target: [100, 0, 100] } };
    assert.equal(there.describe().staticCount, 60);
    assert.deepEqual([there.describe(), there.draw(view)], [here.describe(), here.draw(view)]);
  }
});

test("movers are committed while the old scenery shows, and the order is transferred", async () => {
  const [scene, watched] = [midway(), spy()];
  scene.commitDynamic();
  const swapped = scene.commitInWorker(watched);
  give(scene, 3, "setDynamic");
  scene.commitDynamic();
  assert.deepEqual(shown(scene), [1, 3]);
  await swapped;
  assert.deepEqual([shown(scene), scene.hasModel(1)], [[2, 3], false]);
  await scene.commitInWorker(watched);
  assert.deepEqual(
    watched.orders.map((order) => order.byteLength),
    [0],
  );
});

test("calls that come while an order is out share the next, and scenes share a worker", async () => {
  const [scene, other, watched] = [midway(), midway(), spy()];
  const { signal } = new AbortController();
  const calls = [scene.commitInWorker(watched, { signal }), other.commitInWorker(worker)];
  for (const key of [3, 4, 5]) {
    give(scene, key);
    calls.push(scene.commitInWorker(watched, { signal }));
  }
  await calls[0];
  assert.deepEqual(shown(scene), [2, 0]);
  await Promise.all(calls);
  assert.deepEqual([shown(scene)[0], shown(other)[0], watched.orders.length], [5, 2, 2]);
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});

test("a model that is added while an order is out keeps its voxels", async () => {
  const scene = midway();
  const swapped = scene.commitInWorker(worker);
  give(scene, 3);
  await swapped;
  scene.addModel("other", { size: [4, 4, 4], dense: new Uint8Array(64).fill(9) });
  scene.commit();
  assert.deepEqual(
    [6, 7, 8, 9].map((x) => scene.at([x, 0, 6])?.value),
    [3, 3, 3, 3],
  );
});

test("a plain commit overtakes the worker, and a cancel or a disposal rejects", async () => {
  const deaf = start("deaf.js");
  const scene = midway();
  const overtaken = scene.commitInWorker(deaf);
  scene.commit();
  await overtaken;
  for (const stop of ["cancel", "dispose"]) {
    assert.deepEqual(shown(scene), [2, 0]);
    give(scene, 3);
    const calls = [scene.commitInWorker(deaf), scene.commitInWorker(deaf)];
    scene[stop]();
    await Promise.all(calls.map((call) => assert.rejects(call, { name: "StrewError", status: "cancelled" })));
  }
  await assert.rejects(scene.commitInWorker(worker), /has been disposed/);
  await deaf.terminate();
});

test("a fault in the scenery comes back with its message", async () => {
  const scene = midway();
  scene.setStatic([{ model: 2, position: [NaN, 0, 0] }]);
  await assert.rejects(scene.commitInWorker(worker), { status: "invalid", message: /placement 0: the position/ });
  assert.deepEqual(shown(scene), [1, 0]);
});

test("a worker that is missing, throws, stops or is given up loses nothing", async () => {
  const scene = midway();
  const broken = start("broken.js");
  await assert.rejects(scene.commitInWorker(broken), /the worker failed: no wood today/);
  await assert.rejects(scene.commitInWorker(broken), /no wood today/);
  await assert.rejects(scene.commitInWorker(start("missing.js")), /the worker failed: .*missing\.js/);

  const deaf = start("deaf.js");
  const control = new AbortController();
  const abandoned = scene.commitInWorker(deaf, { signal: control.signal });
  control.abort();
  await assert.rejects(abandoned, { name: "AbortError" });
  await assert.rejects(scene.commitInWorker(worker, { signal: control.signal }), { name: "AbortError" });

  const gone = start("deaf.js");
  await Promise.all([once(gone, "exit"), gone.terminate()]);
  await assert.rejects(scene.commitInWorker(gone), /the worker has stopped/);

  // A call that waits behind the failure goes to its own worker.
  const [stopped, next] = [scene.commitInWorker(deaf), scene.commitInWorker(worker)];
  assert.deepEqual(shown(scene), [1, 0]);
  deaf.terminate();
  await assert.rejects(stopped, /the worker has stopped/);
  await next;
  assert.deepEqual(shown(scene), [2, 0]);
});

test("what the worker refuses is reported", async () => {
  const postMessage = (message, transfer) => {
    message.strew.order[40] ^= 1;
    worker.postMessage(message, transfer);
  };
  const damaging = { postMessage, addEventListener() {} };
  await assert.rejects(midway().commitInWorker(damaging), { status: "bad-file", message: /the order is damaged/ });
});

test("mistakes are named", async () => {
  await assert.rejects(midway().commitInWorker("worker.js"), /the worker must be a Worker, not string/);
  await assert.rejects(midway().commitInWorker(worker, { signal: new AbortController() }), /must be an AbortSignal/);
  await assert.rejects(project.import("strew/worker"), /not for the main thread/);
});

test("a bundler keeps the worker, and nothing of Node's", async () => {
  const { outputFiles } = await build({ entryPoints: [project.path("worker.js")], bundle: true, write: false });
  assert.match(outputFiles[0].text, /addEventListener\("message"/);
});
