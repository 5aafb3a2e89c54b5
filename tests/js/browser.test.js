// The installed package in Chromium. Screenshots go to the folder that STREW_SCREENSHOTS names, if any.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import test from "node:test";
import { build } from "esbuild";
import { recipe, root } from "../cli/program.js";
import { withPage } from "../export/browser.js";
import { Project } from "./project.js";
import { assertSameRows, bakedRows, world } from "./world.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const imports = { strew: "/node_modules/strew/dist/index.js", three: "/node_modules/three/build/three.module.js" };
const read = (name) => fs.readFileSync(path.join(root, name));

const project = new Project(
  test,
  {
    "blank.html": `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`,
    "survey.js": read("tests/js/survey.js"),
    "worker.js": `
      import * as library from "${imports.strew}";
      import { survey } from "/survey.js";
      onmessage = async ({ data }) => postMessage(await survey(library, data).catch(String));`,
    "commits.js": 'import "strew/worker";',
    "index.html": read("examples/web/index.html"),
    "source.js": read("examples/web/main.js"),
  },
  ["three"],
);

const server = http.createServer((request, response) => {
  const file = project.path(new URL(request.url, "http://host").pathname);
  fs.readFile(file, (error, content) => {
    response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
    response.end(content);
  });
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const site = `http://127.0.0.1:${server.address().port}`;

// Tries a worker that does not load, twice, then one that is terminated, and then a sound one.
async function commitInWorkers(page) {
  await build({ entryPoints: [project.path("commits.js")], outfile: project.path("bundle.js"), bundle: true });
  const outcomes = await page.evaluate(async () => {
    const scene = (await (await import("strew")).loadStrew()).voxelScene({ size: [16, 16, 16] });
    scene.addModel("block", { size: [2, 2, 2], dense: new Uint8Array(8).fill(7) });
    scene.setStatic([{ model: "block", position: [8, 0, 8] }]);
    const outcome = (...call) => scene.commitInWorker(...call).then(() => scene.at([8, 1, 8]).value, String);
    const start = (url) => new Worker(url, { type: "module" });
    const wrong = start("/blank.html");
    const failures = [await outcome(wrong), await outcome(wrong)];
    const terminated = start("/bundle.js");
    terminated.terminate();
    failures.push(await outcome(terminated, { signal: AbortSignal.timeout(20) }));
    return [...failures, await outcome(start("/bundle.js"))];
  });
  assert.match(outcomes.join("\n"), /^(Error: the worker did not load.*\n){2}TimeoutError.*\n7$/);
}

test("one recipe has identical instances baked, and whole or streamed in a page and in a worker", async (t) => {
  project.pack("world", world);
  const baked = bakedRows(project, "world");
  const results = await withPage({ width: 64, height: 64 }, async (page) => {
    await page.goto(`${site}/blank.html`);
    await t.test("in the same browser, a bundled worker commits a voxel scene", () => commitInWorkers(page));
    // As one string, which Playwright passes on far faster than thousands.
    return page.evaluate(async () => {
      const bytes = await (await fetch("/world.strewpack")).arrayBuffer();
      const worker = new Worker("/worker.js", { type: "module" });
      const answer = new Promise((resolve, reject) => Object.assign(worker, { onmessage: resolve, onerror: reject }));
      worker.postMessage(bytes);
      const { survey } = await import("/survey.js");
      return JSON.stringify({ page: await survey(await import("strew"), bytes), worker: (await answer).data });
    });
  });
  for (const [place, result] of Object.entries(JSON.parse(results))) {
    for (const way of ["whole", "batched", "streamed"]) {
      assert.ok(result[way], `${place}: ${result}`);
      assertSameRows(result[way], baked, `${way} in the ${place}`);
    }
  }
});

test("a texture is drawn the right way up, and a mirrored instance shows its front", async () => {
  project.run("convert -size 8x4 xc:red xc:blue -append PNG24:sign.png");
  project.write("sign.mtl", "newmtl paint\nmap_Kd sign.png\n");
  const corners = "v -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
  project.write("sign.obj", `mtllib sign.mtl\nusemtl paint\n${corners}f 1/1 2/2 3/3 4/4\n`);
  const layers = { signs: { models: ["sign.obj"], density: 1 } };
  project.pack("sign", recipe({ ground: { flat: 0 }, region: [0, 0, 1, 1], layers }));

  const pixels = await withPage({ width: 64, height: 64 }, async (page) => {
    await page.goto(`${site}/blank.html`);
    return page.evaluate(async () => {
      const THREE = await import("three");
      const { createInstancedMeshes, createPrototypes } = await import("/node_modules/strew/dist/three.js");
      const strew = await (await import("strew")).loadStrew();
      const sign = strew.loadPack(await (await fetch("/sign.strewpack")).arrayBuffer());
      const prototypes = await createPrototypes(sign.models);
      prototypes[0].material[0].side = THREE.FrontSide;
      const signs = createInstancedMeshes(prototypes, {
        count: 2,
        origin: [0, -5],
        positions: Float32Array.of(-1, 0, 0, 1, 0, 0),
        rotations: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1),
        scales: Float32Array.of(1, 1, 1, -1, 1, 1),
      });
      const renderer = new THREE.WebGLRenderer();
      renderer.setSize(8, 8);
      const scene = new THREE.Scene().add(...signs, new THREE.AmbientLight(0xffffff, 3));
      renderer.render(scene, new THREE.OrthographicCamera(-2, 2, 2, 0));
      const gl = renderer.getContext();
      return [
        [2, 6],
        [6, 6],
        [2, 2],
        [6, 2],
      ].map(([x, y]) => {
        const pixel = new Uint8Array(4);
        gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return [...pixel.subarray(0, 3)].map((level) => Number(level > 128)).join("");
      });
    });
  });
  assert.deepEqual(pixels, ["100", "100", "001", "001"]);
});

test("the example, bundled, streams the forest in", async () => {
  project.pack("forest", read("examples/forest.yaml"));
  await build({
    entryPoints: [project.path("source.js")],
    outfile: project.path("main.js"),
    bundle: true,
    format: "esm",
  });
  fs.copyFileSync(project.path("node_modules/strew/dist/strew.wasm"), project.path("strew.wasm"));

  // Drawing in software is slow, so without a screenshot to take it sees only a little way.
  const folder = process.env.STREW_SCREENSHOTS;
  await withPage(folder ? { width: 960, height: 540 } : { width: 96, height: 64 }, async (page) => {
    await page.goto(`${site}/index.html${folder ? "" : "?distance=40"}`);
    await page.getByText(/^[1-9][\d,]* instances in [1-9]\d* cells$/).waitFor({ timeout: 120_000 });
    if (folder) {
      await page.screenshot({ path: path.join(folder, "web.png"), timeout: 0 });
    }
  });
});
