// Checks a view, aims its camera, and lays both out as frame.wgsl reads them.
import * as check from "../check.js";
import { StrewError } from "../error.js";
import type { Camera } from "../voxel/types.js";
import type { Size, View } from "./types.js";

export const MOST_SAMPLES = 1024;
export const FRAME_BYTES = 80;

// Of coordinates and of seconds, as in the core.
const MOST = 1e6;

/** A view that has been checked, at a size. */
export interface Shot extends Size {
  eye: number[];
  right: number[];
  down: number[];
  /** From the eye to the middle of the picture, in pixels. */
  ahead: number[];
  samples: number;
  seconds: number;
  heatMap: boolean;
}

/** How many samples each pixel already has, and what the shader is to report. */
export interface Exposure {
  firstSample: number;
  wantsTally?: boolean;
  wantsHits?: boolean;
}

function invalid(message: string): never {
  throw new StrewError("invalid", message);
}

// Rounded as the core would hold it, so that both aim alike.
function modest(value: unknown, name: string): number {
  const given = check.number(value, name);
  return Math.abs(given) <= MOST
    ? Math.fround(given)
    : invalid(`${name} is ${given}, but must be from ${-MOST} to ${MOST}`);
}

function point(value: unknown, name: string): number[] {
  return Array.from(check.numbers(value, name, 3), (part) => modest(part, `a coordinate of ${name}`));
}

function normalized(vector: number[]): number[] | undefined {
  const length = Math.hypot(...vector);
  return length > 0 ? vector.map((part) => part / length) : undefined;
}

// A camera that looks straight up or down has +X to its right.
function aim(camera: Camera, height: number): Pick<Shot, "eye" | "right" | "down" | "ahead"> {
  const { position, target, fov = 45 } = check.options(camera, "the camera", ["position", "target", "fov"]);
  const eye = point(position, "the camera's position");
  const [x, y, z] =
    normalized(point(target, "the camera's target").map((part, axis) => part - eye[axis])) ??
    invalid("the camera is at its target, so it looks nowhere");
  if (!(check.number(fov, "fov") > 0 && fov < 180)) {
    invalid(`the camera's field of view is ${fov} degrees, but must be above 0 and below 180`);
  }
  const right = normalized([-z, 0, x]) ?? [1, 0, 0];
  const focus = height / 2 / Math.tan((Math.fround(fov) * Math.PI) / 360);
  const down = [y * right[2], z * right[0] - x * right[2], -y * right[0]];
  return { eye, right, down, ahead: [x * focus, y * focus, z * focus] };
}

export function shotOf(device: GPUDevice, view: View, size: Size): Shot {
  const { camera, samples = 1, seconds = 0, heatMap = false } = view;
  const width = check.whole(size.width, "width", 1);
  const height = check.whole(size.height, "height", 1);
  const most = device.limits.maxTextureDimension2D;
  if (Math.max(width, height) > most) {
    const message = `the picture is ${width} x ${height}, but this device's maxTextureDimension2D is ${most}`;
    throw new StrewError("too-large", message);
  }
  return {
    width,
    height,
    ...aim(camera, height),
    samples: check.whole(samples, "samples", 1, MOST_SAMPLES),
    seconds: modest(seconds, "seconds"),
    heatMap: check.flag(heatMap, "heatMap"),
  };
}

export function frameOf(shot: Shot, exposure: Exposure, firstRow: number): Uint32Array {
  const words = new Uint32Array(FRAME_BYTES / 4);
  new Float32Array(words.buffer).set([...shot.eye, shot.seconds, ...shot.right, 0, ...shot.down, 0, ...shot.ahead]);
  words[7] = shot.samples;
  words[11] = exposure.firstSample;
  words.set([firstRow, shot.width, shot.height, exposure.wantsTally ? 1 : 0, exposure.wantsHits ? 1 : 0], 15);
  return words;
}
