// What the renderer takes and gives.
import type { StrewError } from "../error.js";
import type { Camera } from "../voxel/types.js";

export interface View {
  camera: Camera;
  /** Rays from the eye for each pixel, 1 to 1,024. Default 1. */
  samples?: number;
  /** Moves the ripples. At most a million in size. Default 0. */
  seconds?: number;
  /** Shows the steps of a ray through each pixel's centre, in place of the scene. Default false. */
  heatMap?: boolean;
}

/** In pixels, from 1 to the device's `maxTextureDimension2D`. */
export interface Size {
  width: number;
  height: number;
}

/** What the ray through each pixel's centre meets first, in rows from the top. A miss has only its steps. */
export interface Hits {
  /** In the world, or in the instance's model: 1 to 255, or 0 for a miss. */
  values: Uint8Array;
  /** 0 for the world, 1 for a static instance and 2 for a dynamic one. */
  owners: Uint8Array;
  /** The instance's place in its set. */
  instances: Uint32Array;
  /** X, Y and Z for each. */
  voxels: Int32Array;
  /** X, Y and Z of the outward normal of the face that the ray came in by; 0 if it starts inside. */
  faces: Int8Array;
  /** From the eye, in voxels. */
  distances: Float32Array;
  steps: Uint32Array;
}

export interface RendererOptions {
  /** `draw` fills it, at its own width and height. */
  canvas?: HTMLCanvasElement | OffscreenCanvas;
  /** The host's own, which the renderer never destroys. Default: a new one, with the adapter's largest limits. */
  device?: GPUDevice;
  /** Told once when the device is lost, or has no memory for the scene. Default: `console.error`. */
  onLost?: (error: StrewError) => void;
}
