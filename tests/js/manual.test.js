// The examples in the manual and in the package's README run, and users' files pass the package's types.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root } from "../cli/program.js";
import { Project } from "./project.js";

const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const project = new Project(test, {}, ["three", "@types/three"]);
project.pack("forest", read("examples/forest.yaml"));

// A page's examples are one program.
const programIn = (page) => [...read(page).matchAll(/^```js\n(.*?)^```$/gms)].map((match) => match[1]).join("");

function typeCheck(sources, flags) {
  const names = sources.map((_, index) => `source-${index}.ts`);
  sources.forEach((source, index) => project.write(names[index], source));
  const tsc = path.join(root, "node_modules/typescript/bin/tsc");
  project.succeed(process.execPath, [tsc, "--strict", "--noEmit", "--target", "es2022", ...flags, ...names]);
}

const manual = ["docs/javascript.md", "docs/javascript-voxels.md"];

for (const page of [...manual, "bindings/js/README.md"]) {
  test(`the examples in ${page} print what their comments say`, () => {
    project.write("example.js", programIn(page));
    const promised = [...programIn(page).matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => match[1]);
    assert.ok(promised.length > 0);
    assert.deepEqual(project.succeed(process.execPath, ["example.js"]).trimEnd().split("\n"), promised);
  });
}

test("the manual's examples are valid TypeScript for a bundler", () => {
  const readFile = "declare function readFile(path: string): Promise<Uint8Array>;";
  const sources = manual.map((page) => programIn(page).replace(/^import .*"node:.*$/gm, "") + readFile);
  typeCheck(sources, ["--module", "esnext", "--moduleResolution", "bundler", "--skipLibCheck"]);
});

test("the types need neither the DOM's nor Node's, and catch mistakes", () => {
  const source = `
    import { loadStrew, StrewError, type Instances, type Status } from "strew";
    const strew = await loadStrew();
    using pack = strew.loadPack(new Uint8Array(), { seed: 1n });
    export const all: Instances = pack.scatter({ layer: "pines" });
    export const status = (error: unknown): Status | false => error instanceof StrewError && error.status;
    for (const batch of pack.batches({ layer: "pines" }, { ids: new BigUint64Array(9) })) {
      batch.ids[0] satisfies bigint;
      // @ts-expect-error: it was not asked for
      batch.positions;
    }
    for (const event of strew.streamer({ pack }).update([[0, 0]]).events) {
      // @ts-expect-error: a cell that leaves has none
      event.instances;
    }
    // @ts-expect-error: a region has four numbers
    pack.scatter({ layer: "pines", region: [0, 0, 1] });`;
  typeCheck([source], ["--module", "nodenext", "--lib", "es2022"]);
});
