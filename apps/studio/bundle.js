// Bundles the page, and writes its files as the C source that page.h declares.
//
//     node bundle.js OUT.c
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const page = fileURLToPath(new URL("page", import.meta.url));
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const { outputFiles, metafile } = buildSync({
  absWorkingDir: page,
  entryPoints: ["index.html", "main.ts", "style.css"],
  loader: { ".html": "copy", ".svg": "dataurl", ".glsl": "text", ".wgsl": "text" },
  outdir: "bundled",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  metafile: true,
  write: false,
});

// The whole licence of each package that went in.
function notices() {
  const packages = Object.keys(metafile.inputs).flatMap((input) => input.match(/.*node_modules\/[^/]+/) ?? []);
  return [...new Set(packages)]
    .sort()
    .map((folder) => `/*! ${path.basename(folder)}\n\n${fs.readFileSync(path.resolve(page, folder, "LICENSE"))}*/\n`)
    .join("");
}

// A compiler reads a string many times faster than a list of numbers. Question marks could make trigraphs.
function literal(bytes) {
  const escape = (letter) => `\\${letter.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const lines = bytes.toString("latin1").match(/[^]{1,2000}/g) ?? [""];
  return lines.map((line) => `"${line.replace(/[^ -~]|["\\?]/g, escape)}"`).join("\n");
}

const entries = outputFiles.map((file) => {
  const name = path.basename(file.path);
  const bytes = Buffer.from(file.text + (name === "main.js" ? notices() : ""));
  return `{"${name}", "${types[path.extname(name)]}; charset=utf-8", ${bytes.length},\n${literal(bytes)}},\n`;
});
fs.writeFileSync(
  process.argv[2],
  `#include "page.h"\n\nconst page_file strew_page_files[] = {\n${entries.join("")}{0}};\n`,
);
