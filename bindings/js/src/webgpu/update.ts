// Reading and checking a feed's update, as docs/voxel-layout.md lays it out.
import { bytes } from "../check.js";
import { StrewError } from "../error.js";

export const BUFFER_NAMES = ["bricks", "cells", "index", "records", "materials", "lighting"] as const;

const LAYOUT = 1;
const SIZES_AT = 4;
const RUN_COUNTS_AT = 10;
const HEAD_WORDS = 16;

/** Words for one of the buffers. `start` and `end` are their place in the update. */
export interface Run {
  buffer: number;
  address: number;
  start: number;
  end: number;
}

export interface Update {
  words: Uint32Array;
  number: number;
  hasInstances: boolean;
  /** Of each buffer, in words. */
  sizes: number[];
  runs: Run[];
}

function damaged(cause: string): never {
  throw new StrewError("invalid", `this is not a whole update from a feed: ${cause}`);
}

function wordsOf(source: ArrayBufferView | ArrayBuffer): Uint32Array {
  const given = bytes(source, "the update");
  if (given.length % 4 !== 0 || given.length < 4 * HEAD_WORDS) {
    damaged(`it has ${given.length} bytes, but must have a multiple of 4, and at least ${4 * HEAD_WORDS}`);
  }
  const aligned = given.byteOffset % 4 === 0 ? given : given.slice();
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

function runsOf(words: Uint32Array, sizes: number[]): Run[] {
  const counts = words.subarray(RUN_COUNTS_AT, HEAD_WORDS);
  const first = counts.reduce((sum, count) => sum + 2 * count, HEAD_WORDS);
  const length = first === HEAD_WORDS || first > words.length ? first : first + words[first - 1];
  if (length !== words.length) {
    damaged(`it has ${words.length} words, but its runs call for ${length}`);
  }
  const runs: Run[] = [];
  let start = first;
  counts.forEach((count, buffer) => {
    for (let left = count; left > 0; left--) {
      const address = words[HEAD_WORDS + 2 * runs.length];
      const end = first + words[HEAD_WORDS + 2 * runs.length + 1];
      if (end < start || address + end - start > sizes[buffer]) {
        damaged(`run ${runs.length} does not lie within the ${sizes[buffer]} words of the ${BUFFER_NAMES[buffer]}`);
      }
      runs.push({ buffer, address, start, end });
      start = end;
    }
  });
  return runs;
}

export function readUpdate(source: ArrayBufferView | ArrayBuffer): Update {
  const words = wordsOf(source);
  const [layout, number, statics, dynamics] = words;
  if (layout !== LAYOUT) {
    damaged(`it starts with ${layout}, and not with the layout's number, ${LAYOUT}`);
  }
  const sizes = Array.from(words.subarray(SIZES_AT, RUN_COUNTS_AT));
  return { words, number, hasInstances: statics + dynamics > 0, sizes, runs: runsOf(words, sizes) };
}
