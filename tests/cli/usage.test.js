// Help, and what the program says to a command line that it cannot follow.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, hillside } from "./program.js";

const mistakes = [
  ["", /Usage: strew COMMAND/],
  ["scater a.yaml", /unknown command scater; did you mean scatter\?/],
  ["--verison", /did you mean --version\?/],
  ["help bnech", /did you mean bench\?/],
  ["frobnicate", /unknown command frobnicate\n/],
  ["init", /needs a DIR/],
  ["scatter -o a.csv", /needs a RECIPE/],
  ["scatter a.yaml", /needs somewhere to write/],
  ["scatter a.yaml a.csv", /takes one RECIPE/],
  ["scatter a.yaml -o", /-o needs OUT/],
  ["scatter a.yaml -o a.txt", /cannot tell the format of a\.txt/],
  ["scatter a.yaml -o a.vox", /strew render writes \.vox files/],
  ["scatter a.yaml -o a.csv --format glb", /contradicts/],
  ["scatter a.yaml -o - --engine usd", /godot, unity or unreal, not "usd"/],
  ["scatter a.yaml -o - --format xml", /takes csv, glb.* not "xml"/],
  ["scatter a.yaml -o a.csv --regoin 0,0,1,1", /did you mean --region\?/],
  ["scatter a.yaml -o a.glb --plain", /did you mean --plain-nodes\?/],
  ["scatter a.yaml -o a.glb -ground", /did you mean --ground\?/],
  ["scatter a.yaml -o a.glb --ground=yes", /takes no value/],
  ["scatter a.yaml -o a.csv --layer Tree", /no layer "Tree"; did you mean trees\?/],
  ["scatter a.yaml -o a.csv --layer trees,rocks", /give --layer once for each/],
  ["bench a.yaml -o a.csv", /unknown flag -o/],
  ["explain a.yaml -o a.csv", /ends in \.png, not "a\.csv"/],
  ["explain a.yaml -o a.png -o b.png", /only one file/],
  ["explain a.yaml --at 1,2 -o a.png", /does not go with --output/],
  ...["1", "1,2,3", "1,nan", "1e9,0"].map((value) => [`explain a.yaml --at ${value}`, /--at takes two numbers/]),
  ["diff a.yaml", /needs two RECIPEs/],
  ["diff a.yaml a.yaml b.yaml", /takes two RECIPEs, but "b\.yaml" follows/],
  ["diff a.yaml a.yaml --layer rock", /neither recipe has a layer "rock"; did you mean rocks\?/],
  ...["0,0,1", "0,0,1,1,1", "0,0,1,x", "nan,0,1,1", "5,0,1,1", "''"].map((value) => [
    `explain a.yaml --region ${value}`,
    /--region takes/,
  ]),
  ...["--thin 1.5", "--thin -1", "--thin 0,5", "--seed -1", "--seed 1.5", "--seed 18446744073709551616"]
    .concat("--threads 0", "--threads 257", "--isa mmx", "--size 63", "--size 1e3")
    .map((flag) => [`scatter a.yaml -o a.png ${flag}`, new RegExp(`${flag.split(" ")[0]} takes`)]),
  ["bench a.yaml --isa wasm", /has no wasm/],
  ["info a.r16 --size 5", /COLUMNS,ROWS/],
];

test("wrong usage exits with 2, says why and writes nothing", (t) => {
  const folder = new Folder(t, { "a.yaml": hillside() });
  for (const [words, message] of mistakes) {
    const { stdout, stderr } = folder.run(`strew ${words}`, 2);
    assert.match(stderr, message);
    assert.equal(stdout, "");
  }
  assert.deepEqual(folder.names(), ["a.yaml"]);
});

test("every command has help that fits a terminal", (t) => {
  const folder = new Folder(t);
  const overview = folder.run("strew --help").stdout;
  for (const command of ["init", "scatter", "render", "pack", "run", "info", "explain", "diff", "bench"]) {
    assert.match(overview, new RegExp(`^  ${command} `, "m"));
    const help = folder.run(`strew ${command} --help`).stdout;
    assert.ok(help.startsWith(`Usage: strew ${command} `) && help.includes(`\n  strew ${command} `));
    assert.ok(help.split("\n").every((line) => line.length <= 100));
    assert.equal(folder.run(`strew help ${command}`).stdout, help);
  }
  assert.match(folder.run("strew --version").stdout, /^strew \d+\.\d+\.\d+\n$/);
});

test("bad input exits with 1, and the message starts with the file", (t) => {
  const folder = new Folder(t, {
    "typo.yaml": "strew: 1\nground: {flat: 0}\nregoin: [0, 0, 1, 1]\n",
    "vast.yaml":
      "strew: 1\nground: {flat: 0}\nregion: [0, 0, 1e6, 1e6]\nlayers: {a: {models: builtin:cube, density: 1}}",
    "cut.png": "\x89PNG",
    "notes.txt": "",
  });
  for (const command of ["scatter -o a.csv", "render -o a.png --region 0,0,1e6,1e6", "explain", "bench"]) {
    assert.match(folder.run(`strew ${command} typo.yaml`, 1).stderr, /^typo\.yaml:3:1: /);
    assert.match(folder.run(`strew ${command} vast.yaml`, 1).stderr, /^vast\.yaml:.*limit/);
  }
  for (const name of ["cut.png", "bear.vox"]) {
    assert.ok(folder.run(`strew scatter ${name} -o a.csv`, 1).stderr.startsWith(`${name}: it is not a recipe, but`));
  }
  for (const name of ["typo.yaml", "cut.png", "notes.txt", "missing.glb"]) {
    assert.ok(folder.run(`strew info ${name}`, 1).stderr.startsWith(`${name}:`));
  }
});
