// The package's entry point, for browsers and workers.
import { type LoadOptions, type Strew, download, start } from "./strew.js";

export type { Batches } from "./batches.js";
export { createColumns } from "./columns.js";
export type { Curve, CurveOptions, CurveScatter } from "./curve.js";
export { type Status, StrewError } from "./error.js";
export type { Ground, Heightfield, MeshGround, Surface, SurfaceScatter } from "./ground.js";
export type { LayerRequest, Pack, PackOptions } from "./pack.js";
export type { Stream, Streamer, StreamerNews, StreamerOptions } from "./streamer.js";
export type * from "./types.js";
export type { VoxelFeed } from "./voxel/feed.js";
export type { VoxelScene, VoxelSceneOptions } from "./voxel/scene.js";
export type * from "./voxel/types.js";
export type { LoadOptions, Strew };

/** Starts an instance of the WebAssembly module. One is enough for a page or a worker. */
export function loadStrew(options: LoadOptions = {}): Promise<Strew> {
  return start(options, download);
}
