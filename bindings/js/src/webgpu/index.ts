// "strew/webgpu": draws a voxel scene on a graphics card. It loads no WebAssembly, and takes updates from anywhere.
export { StrewError, type Status } from "../error.js";
export type { Camera, Picture, Tally } from "../voxel/types.js";
export { createVoxelRenderer, type VoxelRenderer } from "./renderer.js";
export type { Hits, RendererOptions, Size, View } from "./types.js";
