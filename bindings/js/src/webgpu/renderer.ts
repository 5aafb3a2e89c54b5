// The renderer as its user sees it: it checks what it is given, and outlives the devices that it draws with.
/// <reference lib="esnext.disposable" preserve="true" />
import * as check from "../check.js";
import { StrewError } from "../error.js";
import type { Camera, Picture } from "../voxel/types.js";
import { requestDevice } from "./device.js";
import { TextureUsage } from "./flags.js";
import { Painter } from "./painter.js";
import { hitsOf, tallyOf } from "./report.js";
import { shotOf } from "./shot.js";
import type { Hits, RendererOptions, Size, View } from "./types.js";
import { readUpdate } from "./update.js";

const VIEW_KEYS = ["camera", "samples", "seconds", "heatMap"];
const SIZE_KEYS = ["width", "height"];

function checkKind<Value>(value: Value, name: string, ...kinds: string[]): Value {
  const isRight = value === undefined || kinds.includes(check.kindOf(value));
  return isRight ? value : check.refuse(name, `of the kind ${kinds.join(" or ")}`, value);
}

function contextOf(canvas: HTMLCanvasElement | OffscreenCanvas): GPUCanvasContext {
  const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
  if (!context) {
    throw new StrewError("invalid", "the canvas already has a context of another kind, so WebGPU cannot draw on it");
  }
  return context;
}

/** Rejects with the status "unsupported" where there is no WebGPU, and then leaves the canvas free for another use. */
export async function createVoxelRenderer(options: RendererOptions = {}): Promise<VoxelRenderer> {
  const {
    canvas,
    device,
    onLost = console.error,
  } = check.options(options, "the options", ["canvas", "device", "onLost"]);
  checkKind(canvas, "canvas", "HTMLCanvasElement", "OffscreenCanvas");
  if (typeof onLost !== "function") {
    check.refuse("onLost", "a function", onLost);
  }
  const chosen = checkKind(device, "device", "GPUDevice") ?? (await requestDevice());
  try {
    return new VoxelRenderer(chosen, !device, canvas && contextOf(canvas), onLost);
  } catch (error) {
    if (!device) {
      chosen.destroy();
    }
    throw error;
  }
}

/** Traces a voxel scene on a graphics card. It knows the scene only from a feed's updates. */
export class VoxelRenderer {
  readonly #context?: GPUCanvasContext;
  readonly #onLost: (error: StrewError) => void;
  #painter?: Painter;

  /** @internal */
  constructor(
    device: GPUDevice,
    ownsDevice: boolean,
    context: GPUCanvasContext | undefined,
    onLost: (error: StrewError) => void,
  ) {
    this.#context = context;
    this.#onLost = onLost;
    this.#start(device, ownsDevice);
  }

  get disposed(): boolean {
    return !this.#painter;
  }

  /** From a loss until `recover`. Meanwhile `apply` and `draw` do nothing, and `prepare`, `read` and `hits` reject. */
  get lost(): boolean {
    return this.#painter?.ending !== undefined;
  }

  /**
   * Takes a feed's next update, and returns how many bytes it uploaded. A feed's first starts afresh. One that is
   * damaged, out of order or too large for the device throws, and the old scene keeps drawing.
   */
  apply(update: ArrayBufferView | ArrayBuffer): number {
    const painter = this.#current();
    return painter.ending ? 0 : painter.apply(readUpdate(update));
  }

  /** Compiles every shader ahead, without blocking. Otherwise each is compiled when it is first needed. */
  async prepare(): Promise<void> {
    const painter = this.#current();
    await painter.whileAlive(painter.pipelines.prepare(this.#context && navigator.gpu.getPreferredCanvasFormat()));
  }

  /**
   * Draws a frame on the canvas, or on a texture of the host's device. While the view and the scene stay the same, each
   * frame adds its samples to the last, up to 1,024.
   */
  draw(view: View, target?: GPUTexture): void {
    const painter = this.#current();
    check.options(view, "the view", VIEW_KEYS);
    const size = checkKind(target, "target", "GPUTexture") ?? this.#context?.canvas;
    if (!size) {
      throw new StrewError("invalid", "there is nothing to draw on: give a target, or make the renderer with a canvas");
    }
    if (target && !(target.usage & TextureUsage.RENDER_ATTACHMENT && target.sampleCount === 1)) {
      throw new StrewError("invalid", "the target must have the usage RENDER_ATTACHMENT, and a sample count of 1");
    }
    if (!painter.ending && size.width > 0 && size.height > 0) {
      const shot = shotOf(painter.device, view, size);
      painter.draw(shot, target ?? (this.#context as GPUCanvasContext).getCurrentTexture());
    }
  }

  /** Resolves when all frames so far are drawn, or the device has gone. */
  async finished(): Promise<void> {
    await this.#current().finished();
  }

  /** One frame by itself, as RGBA in rows from the top: the picture that the processor draws of the same view. */
  async read(view: View & Size): Promise<Picture> {
    const painter = this.#current();
    const shot = shotOf(painter.device, check.options(view, "the view", [...VIEW_KEYS, ...SIZE_KEYS]), view);
    const [pixels, report] = await painter.read(shot, false, (film) =>
      Promise.all([film.readPixels(), film.readReport()]),
    );
    return { width: shot.width, height: shot.height, pixels, tally: tallyOf(report) };
  }

  /** What the ray through each pixel's centre meets first, within the view distance. */
  async hits(view: { camera: Camera } & Size): Promise<Hits> {
    const painter = this.#current();
    const { camera } = check.options(view, "the view", ["camera", ...SIZE_KEYS]);
    const shot = shotOf(painter.device, { camera, heatMap: true }, view);
    return hitsOf(await painter.read(shot, true, (film) => film.readReport()));
  }

  /** Goes on with a new device, or with the host's. The scene is then empty: apply a new feed's first update. */
  async recover(device?: GPUDevice): Promise<void> {
    const old = this.#current();
    const chosen = checkKind(device, "device", "GPUDevice") ?? (await requestDevice());
    if (this.#painter === old) {
      old.end(new StrewError("cancelled", "the renderer has moved to another device"));
      this.#start(chosen, !device);
    } else {
      // Meanwhile it was disposed of, or another call recovered it.
      chosen.destroy();
    }
  }

  /** Frees all that it has on the device, and the device if that is its own. This is not a loss. */
  dispose(): void {
    if (this.#painter) {
      this.#painter.end(new StrewError("cancelled", "the renderer has been disposed"));
      this.#painter = undefined;
      this.#context?.unconfigure();
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #current(): Painter {
    if (!this.#painter) {
      throw new TypeError("the renderer has been disposed");
    }
    return this.#painter;
  }

  #start(device: GPUDevice, ownsDevice: boolean): void {
    this.#context?.configure({ device, format: navigator.gpu.getPreferredCanvasFormat(), alphaMode: "opaque" });
    this.#painter = new Painter(device, ownsDevice, this.#onLost);
  }
}
