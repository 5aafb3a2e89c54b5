// A flight through a scattered voxel wood with a walking crowd, traced by WebGPU. Start it with examples/web/run.
// "?resolution=4" in the address sets the voxels to a metre.
import { loadStrew } from "strew";
import { createVoxelRenderer } from "strew/webgpu";
import { Crowd } from "./crowd.js";
import { Flight } from "./flight.js";
import { MODELS } from "./models.js";
import { Wood } from "./wood.js";

const PER_METRE = Number(new URLSearchParams(location.search).get("resolution")) || 8;
const COARSENESS = 4; // the voxels of the scene along one of a stand-in's
const WALKERS = 1000;
const FRAME_TIME = 25; // milliseconds, which the picture shrinks or grows to fit
const LEAST_WIDTH = 64; // pixels

const canvas = document.querySelector("canvas");
const say = (text) => (document.querySelector("#note").textContent = text);
const nextFrame = () => new Promise(requestAnimationFrame);
const coordinatesIn = async (file) => (await (await fetch(file)).json()).coordinates;

// One model at a time, with frames drawn in between.
async function sculpt(perMetre) {
  const models = {};
  for (const [name, model] of Object.entries(MODELS)) {
    models[name] = model(perMetre);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return models;
}

async function load() {
  const strew = await loadStrew();
  const pack = strew.loadPack(await (await fetch("wood.strewpack")).arrayBuffer());
  const paths = (await coordinatesIn("paths.geojson")).map((points) => strew.curve({ kind: "smooth", points }));
  const circuit = strew.curve({ kind: "smooth", points: await coordinatesIn("flight.geojson"), closed: true });

  const wood = new Wood(strew, pack, PER_METRE);
  const crowd = new Crowd(wood, paths, WALKERS);
  wood.layGround(paths);
  wood.plant(await sculpt(PER_METRE / COARSENESS), COARSENESS);
  wood.scene.commit();
  return { wood, crowd, flight: new Flight(wood, circuit, canvas) };
}

// The stand-ins keep drawing until the worker has all the fine scenery ready, and then it is swapped in at once.
async function refine(wood) {
  wood.plant(await sculpt(PER_METRE), 1);
  const worker = new Worker("worker.js", { type: "module" });
  await wood.scene.commitInWorker(worker).finally(() => worker.terminate());
}

// A frame's time goes with its pixels. Small misses are let pass, as a new size costs the renderer its textures.
function fitCanvas(milliseconds) {
  const factor = Math.sqrt(FRAME_TIME / milliseconds);
  const wanted = factor > 0.85 && factor < 1.2 ? canvas.width : canvas.width * Math.min(factor, 1.25);
  const width = Math.round(Math.min(Math.max(wanted, LEAST_WIDTH), innerWidth * devicePixelRatio));
  const height = Math.ceil((width * innerHeight) / innerWidth);
  if (width !== canvas.width || height !== canvas.height) {
    Object.assign(canvas, { width, height });
  }
}

async function run() {
  let loss;
  const renderer = await createVoxelRenderer({ canvas, onLost: (error) => (loss = error) });
  say("Growing the wood, and compiling shaders");
  const [, { wood, crowd, flight }] = await Promise.all([renderer.prepare(), load()]);
  const { scene } = wood;

  let feed;
  function upload() {
    feed?.dispose();
    feed = scene.feed();
    renderer.apply(feed.next(wood.lighting())); // all of the scene, this once
  }
  upload();

  async function recover() {
    if (loss.status === "out-of-memory") {
      throw loss; // another device would have no more
    }
    say(`Starting again, as ${loss.message}`);
    await renderer.recover();
    await renderer.prepare();
    upload();
  }

  let heatMap = false;
  addEventListener("keydown", ({ code }) => (heatMap = heatMap !== (code === "KeyH")));

  let scenery = "Stand-ins";
  refine(wood).then(
    () => (scenery = "Fine models"),
    (error) => (scenery = `Stand-ins only (${error.message})`),
  );

  let [seconds, spent, last] = [0, FRAME_TIME, await nextFrame()];
  for (;;) {
    const now = await nextFrame();
    const step = Math.min((now - last) / 1000, 0.25);
    [last, seconds] = [now, seconds + step];
    if (renderer.lost) {
      await recover();
    }

    scene.setDynamic([crowd.at(seconds)]);
    scene.commitDynamic();
    const bytes = renderer.apply(feed.next());

    fitCanvas(spent);
    const start = performance.now();
    renderer.draw({ camera: flight.advance(step), seconds, heatMap });
    say(`${scenery} · ${canvas.width} × ${canvas.height} · ${bytes.toLocaleString("en")} bytes uploaded`);
    await renderer.finished();
    spent = performance.now() - start;
  }
}

run().catch((error) => say(`The wood cannot be shown: ${error.message}`));
