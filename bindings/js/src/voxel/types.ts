// The plain data of voxel scenes. Lengths are voxels and angles degrees; space is right-handed with +Y up, and a voxel
// fills the unit cube from its own coordinates on.
import type { Columns, Instances, XYZ } from "../types.js";

/** Your own name for a model or a palette. 7 and 7n are one key, and "7" is another. */
export type VoxelKey = string | number | bigint;

/** Give `dense` or `sparse`. With neither, the model is empty. */
export interface VoxelModel {
  /** 1 to 8,192 on each axis. */
  size: XYZ;
  /** A value for each voxel, with 0 for empty. X runs fastest, then Z, then Y. */
  dense?: Uint8Array;
  /** x, y, z and value for each voxel, in any order. Of two in one place, the later counts. */
  sparse?: ArrayLike<number>;
  /** The point that an instance puts at its position. Default: the middle of its bottom face. */
  anchor?: XYZ;
  /** Keeps it when new scenery no longer names it. Default false. */
  stays?: boolean;
}

export interface VoxelMaterial {
  /** sRGB, 0 to 255. */
  color: XYZ;
  /** 0 is matt, and 255 a mirror's highlight. Default 0. */
  gloss?: number;
  /** The light that it gives off, in multiples of its colour; 0 to 1000. Default 0. */
  glow?: number;
}

/** About its anchor, the model is mirrored, then scaled, then turned by the rotation, and then by the yaw. */
export interface VoxelPlacement {
  /** It must have every value that the model uses. Default: the world's. */
  palette?: VoxelKey;
  /** Of the anchor. Default: the origin. */
  position?: XYZ;
  /** About +Y: 90 takes +X to -Z. Default 0. */
  yaw?: number;
  /** A quaternion, of any length but 0. Default: none. */
  rotation?: readonly [x: number, y: number, z: number, w: number];
  /** 0.001 to 1000, with the stretch. Default 1. */
  scale?: number;
  /** Multiplies the scale on each of the model's axes. Default 1. */
  stretch?: XYZ;
  /** X becomes -X. Default false. */
  mirror?: boolean;
  /** In place of the model's. */
  anchor?: XYZ;
  /** Your own, for queries to give back: 0 to 2^64 - 1. Default 0. */
  id?: number | bigint;
}

export interface VoxelInstance extends VoxelPlacement {
  model: VoxelKey;
}

/** What a scatter returned, as voxel instances with its rotations, scales and ids. */
export interface VoxelScatter {
  instances: Instances<Pick<Columns, "positions"> & Partial<Columns>>;
  /** What stands for each number in the `models` column. Its scale multiplies the instance's. */
  models: readonly Pick<VoxelInstance, "model" | "palette" | "scale" | "mirror" | "anchor">[];
  /** Multiplies the positions, but not the models. Default 1. */
  voxelsPerMetre?: number;
  /** The point of the world, in metres, that is the scene's origin. Default: the world's origin. */
  corner?: XYZ;
}

export interface VoxelClip {
  /** The keys of their models, in order. */
  poses: readonly VoxelKey[];
  /** 0 to a million. */
  posesPerSecond: number;
  /** Keeps its first pose before it starts and its last after it ends. Default false: it loops. */
  held?: boolean;
}

export interface VoxelMember extends VoxelPlacement {
  /** Its place in the crowd's variants. Default 0. */
  variant?: number;
  /** Its place in that variant's clips. Default 0. */
  clip?: number;
  /** Since its clip began. Default 0. */
  seconds?: number;
}

/** Each member becomes an instance of the pose that it is in. */
export interface VoxelCrowd {
  variants: readonly { clips: readonly VoxelClip[] }[];
  members: readonly VoxelMember[];
}

/** Instances are numbered through all the parts in order. Where two overlap, the earlier shows. */
export type VoxelSet = readonly (VoxelInstance | VoxelScatter | VoxelCrowd)[];

export type VoxelOwner = "world" | "static" | "dynamic";

export interface VoxelSample {
  /** In the world, or in the instance's model. */
  value: number;
  material: Required<VoxelMaterial>;
  owner: VoxelOwner;
  /** Its place in its set. This and the id are 0 for the world. */
  instance: number;
  id: bigint;
}

export interface VoxelRay {
  /** It may be outside the scene. */
  origin: XYZ;
  /** Of any length. */
  direction: XYZ;
  /** It ends this many voxels on. Default: Infinity. */
  reach?: number;
}

export interface VoxelHit extends VoxelSample {
  voxel: XYZ;
  /** The outward normal of the one that the ray came in by; all 0 if it starts inside. */
  face: XYZ;
  distance: number;
  /** How many cells, bricks and voxels it looked at. */
  steps: number;
}

/** All that is within `radius` of a box. A sphere has no size, and a plain box no radius. */
export interface VoxelCut {
  center: XYZ;
  size?: XYZ;
  radius?: number;
}

export interface VoxelSceneInfo {
  modelCount: number;
  paletteCount: number;
  staticCount: number;
  dynamicCount: number;
  /** Instances that have a copy of their own. */
  carvedCount: number;
  /** Bricks that have a payload. Those of carved instances count as models'. */
  worldBricks: number;
  modelBricks: number;
  /** Of bricks and their indexes. */
  worldBytes: number;
  modelBytes: number;
  /** Of the instances. */
  recordBytes: number;
  /** Of the cells' lists. */
  tableBytes: number;
}

export interface Camera {
  position: XYZ;
  target: XYZ;
  /** From the top of the picture to its bottom; above 0, below 180. Default 45. */
  fov?: number;
}

export interface Sun {
  /** On a compass: 0 is north, which is -Z, and 90 is east, which is +X. Default 225. */
  azimuth?: number;
  /** -90 to 90. The sky and the sunlight's colour follow it. Default 35. */
  elevation?: number;
  /** Multiplies its light, or at night the moon's. Default 1. */
  strength?: number;
}

/** A point light, which casts shadows. It shines through glowing voxels, so it may be inside a lamp. */
export interface Light {
  position: XYZ;
  /** Linear RGB. At 1, it lights a face at a quarter of its range as a high sun would. */
  color: XYZ;
  /** It has faded to nothing there. */
  range: number;
}

/** Fills all that is empty below a level. */
export interface Water {
  level: number;
  /** Of deep water: linear RGB, 0 to 1. Default 0.015, 0.085, 0.11. */
  color?: XYZ;
  /** The voxels through which half the light gets. Default 16. */
  clarity?: number;
  /** From one ripple to the next, or 0 for a still surface. Default 12. */
  wavelength?: number;
}

export interface Lighting {
  sun?: Sun;
  /** 0 for a clear sky, to 1 for one that is nearly covered. Default 0.4. */
  clouds?: number;
  /** Up to 65,536. Default: none. */
  lights?: readonly Light[];
  /** Multiplies the glow of the air round each light. Default 1. */
  halo?: number;
  /** Default: none. */
  water?: Water;
  /** Fog thickens up to here, where rays end. Default: Infinity, for no fog. */
  viewDistance?: number;
  /** Things within it shade each other from the sky; 0 for not at all. Default 16. */
  occlusionReach?: number;
  /** Multiplies all light. Default 1. */
  exposure?: number;
}

export interface PictureOptions extends Lighting {
  /** 1 to 16,384. Default 1280. */
  width?: number;
  /** Default 720. */
  height?: number;
  /** Rays from the eye for each pixel; 1 to 1,024. Default 4. */
  samples?: number;
  /** Default: from the origin toward -Z. */
  camera?: Camera;
  /** Moves the ripples. Default 0. */
  seconds?: number;
  /** Shows the steps of a ray through each pixel's centre, in place of the scene. Default false. */
  heatMap?: boolean;
}

export interface Tally {
  primaryRays: number;
  primarySteps: number;
  /** Of all kinds. */
  rays: number;
  steps: number;
}

export interface Picture {
  width: number;
  height: number;
  /** RGBA in sRGB, with rows from the top, as `ImageData` takes them. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
  tally: Tally;
}

/** A Web Worker, or one of Node's worker threads, that runs "strew/worker". */
export interface CommitWorker {
  postMessage(message: unknown, transfer: never[]): void;
}

export interface CommitOptions {
  /** An `AbortSignal`, which stops the wait. What was to be committed is kept for the next commit. */
  signal?: { readonly aborted: boolean };
}
