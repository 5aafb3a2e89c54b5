// Prints all that the public headers give a program to rely on, a line each: functions with their types, the fields of
// structs in their order, other types, constants, macros, and the headers themselves.
//
//     node .ci/public_names.js HEADER... -- CLANG_FLAG...
import { execFileSync } from "node:child_process";

const words = process.argv.slice(2);
const headers = words.slice(0, words.indexOf("--")).map((header) => header.replace(/.*include\//, ""));
const flags = words.slice(words.indexOf("--") + 1);

function clang(...mode) {
  const input = headers.map((header) => `#include <${header}>\n`).join("");
  return execFileSync("clang", ["-xc", "-std=c11", ...flags, ...mode, "-"], { input, maxBuffer: 2 ** 30 }).toString();
}

function namesIn({ kind, name = "", type, inner = [] }) {
  const parts = (wanted) => inner.filter((part) => part.kind === wanted);
  switch (kind) {
    case "FunctionDecl":
      return [`${name} function ${type.qualType}`];
    case "TypedefDecl":
      return [`${name} type ${type.qualType}`];
    case "RecordDecl":
      return parts("FieldDecl").map((field, place) => `${name} field ${place} ${field.name} ${field.type.qualType}`);
    case "EnumDecl":
      return parts("EnumConstantDecl").map((constant) => `${constant.name} constant ${name}`.trim());
    default:
      return [];
  }
}

const declared = JSON.parse(clang("-fsyntax-only", "-Xclang", "-ast-dump=json")).inner.flatMap(namesIn);
const macros = [...clang("-E", "-dM").matchAll(/^#define (\w+)(?<!_H)\b/gm)].map(([, name]) => `${name} macro`);
const names = [...headers.map((header) => `${header} header`), ...declared, ...macros];

// An array that is as long as a list of constants may grow with it.
console.log(names.filter((line) => /^strew/i.test(line)).join("\n").replace(/\[\d+\]/g, "[]"));
