// Starting the WebAssembly module, and all that can be made with it.
import * as check from "./check.js";
import { Core } from "./core.js";
import { type Curve, type CurveOptions, createCurve } from "./curve.js";
import { type Ground, type Heightfield, type MeshGround } from "./ground.js";
import { createFlatGround, createHeightfield, createMeshGround } from "./ground.js";
import { type Pack, type PackOptions, loadPack } from "./pack.js";
import { Streamer, type StreamerOptions } from "./streamer.js";
import { VoxelScene, type VoxelSceneOptions } from "./voxel/scene.js";

export interface LoadOptions {
  /** strew.wasm: its URL, its bytes or a `WebAssembly.Module`. Default: the file beside this package's code. */
  wasm?: string | object;
}

/** One instance of the module, with a memory of its own. Its calls are synchronous, and copy what they are given. */
export class Strew {
  readonly version: string;
  readonly #core: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
    this.version = core.text(core.glue.strew_js_version());
  }

  /** The bytes that its memory has grown to. What is disposed is used again, but the memory never shrinks. */
  get memory(): number {
    return this.#core.glue.memory.buffer.byteLength;
  }

  /** From the bytes that `strew pack` wrote. */
  loadPack(bytes: ArrayBufferLike | ArrayBufferView, options: PackOptions = {}): Pack {
    return loadPack(this.#core, bytes, options);
  }

  streamer(options: StreamerOptions): Streamer {
    return new Streamer(this.#core, options);
  }

  flatGround(height = 0): Ground {
    return createFlatGround(this.#core, height);
  }

  heightfield(options: Heightfield): Ground {
    return createHeightfield(this.#core, options);
  }

  meshGround(options: MeshGround): Ground {
    return createMeshGround(this.#core, options);
  }

  curve(options: CurveOptions): Curve {
    return createCurve(this.#core, options);
  }

  voxelScene(options: VoxelSceneOptions): VoxelScene {
    return new VoxelScene(this.#core, options);
  }
}

/** @internal */
export async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(
      `${response.url} gave status ${response.status}. Serve strew.wasm there, or pass loadStrew its place as wasm`,
    );
  }
  return response.arrayBuffer();
}

/** @internal `read` gets the bytes at a URL. */
export async function start(options: LoadOptions, read: (url: string | URL) => Promise<unknown>): Promise<Strew> {
  // Bundlers look for this very form of `new URL`.
  const { wasm = new URL("./strew.wasm", import.meta.url) } = check.options(options, "the options", ["wasm"]);
  const source = typeof wasm === "string" || wasm instanceof URL ? await read(wasm) : wasm;
  const module =
    check.kindOf(source) === "WebAssembly.Module"
      ? (source as WebAssembly.Module)
      : await WebAssembly.compile(check.bytes(source, "wasm").slice());
  return new Strew(await Core.start(module));
}
