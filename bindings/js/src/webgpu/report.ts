// Taking apart what the shaders report: the tally of frame.wgsl, and the hits of main_survey.wgsl.
import type { Tally } from "../voxel/types.js";
import type { Hits } from "./types.js";

export const TALLY_BYTES = 32;
export const HIT_BYTES = 20;

export function tallyOf(report: ArrayBuffer): Tally {
  const [primaryRays, primarySteps, rays, steps] = Array.from(new BigUint64Array(report, 0, 4), Number);
  return { primaryRays, primarySteps, rays, steps };
}

export function hitsOf(report: ArrayBuffer): Hits {
  const words = new Uint32Array(report, TALLY_BYTES);
  const floats = new Float32Array(report, TALLY_BYTES);
  const count = words.byteLength / HIT_BYTES;
  const hits = {
    values: new Uint8Array(count),
    owners: new Uint8Array(count),
    instances: new Uint32Array(count),
    voxels: new Int32Array(3 * count),
    faces: new Int8Array(3 * count),
    distances: new Float32Array(count),
    steps: new Uint32Array(count),
  };
  for (let pixel = 0, at = 0; pixel < count; pixel++, at += HIT_BYTES / 4) {
    hits.steps[pixel] = words[at];
    const packed = words[at + 1];
    if (packed === 0) {
      continue;
    }
    hits.values[pixel] = packed & 0xff;
    hits.owners[pixel] = (packed >> 8) & 3;
    for (let axis = 0; axis < 3; axis++) {
      hits.faces[3 * pixel + axis] = ((packed >> (10 + 2 * axis)) & 3) - 1;
    }
    hits.voxels[3 * pixel] = packed >>> 16;
    hits.voxels[3 * pixel + 1] = words[at + 2] & 0xffff;
    hits.voxels[3 * pixel + 2] = words[at + 2] >>> 16;
    hits.instances[pixel] = words[at + 3];
    hits.distances[pixel] = floats[at + 4];
  }
  return hits;
}
