// What a scene is traced onto: a picture of one size, the sums of its samples, and the shaders' report.
import { bindGroup } from "./device.js";
import { BufferUsage, MAP_TO_READ, TextureUsage } from "./flags.js";
import type { Pipelines } from "./pipelines.js";
import { HIT_BYTES, TALLY_BYTES } from "./report.js";
import type { SceneCopy } from "./scene-copy.js";
import { FRAME_BYTES, frameOf, type Exposure, type Shot } from "./shot.js";
import type { Size } from "./types.js";

// Of a workgroup, in pixels.
const GROUP_SIDE = 8;

// Systems reset a graphics card that is busy with one command for seconds, so more than this is drawn in bands.
const MOST_SAMPLES_AT_ONCE = 2 ** 22;

// Rows of a texture are copied to multiples of this many bytes.
const ROW_ALIGNMENT = 256;

export const paddedRowBytes = (width: number) => Math.ceil((4 * width) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
export const reportBytes = (hitCount: number) => TALLY_BYTES + HIT_BYTES * Math.max(hitCount, 1);

export class Film {
  readonly width: number;
  readonly height: number;

  readonly #device: GPUDevice;
  readonly #pipelines: Pipelines;
  readonly #frame: GPUBuffer;
  readonly #report: GPUBuffer;
  readonly #picture: GPUTexture;
  /** A shader cannot read and write one texture of this format, so two take turns. */
  readonly #sums: GPUTexture[];
  readonly #bindings: GPUBindGroup[];

  constructor(device: GPUDevice, pipelines: Pipelines, { width, height }: Size, hitCount = 0) {
    const usage = TextureUsage.STORAGE_BINDING | TextureUsage.TEXTURE_BINDING | TextureUsage.COPY_SRC;
    const texture = (label: string, format: GPUTextureFormat) =>
      device.createTexture({ label: `strew ${label}`, size: [width, height], format, usage });
    const buffer = (label: string, size: number, uses: number) =>
      device.createBuffer({ label: `strew ${label}`, size, usage: uses });
    this.width = width;
    this.height = height;
    this.#device = device;
    this.#pipelines = pipelines;
    this.#frame = buffer("frame", FRAME_BYTES, BufferUsage.UNIFORM | BufferUsage.COPY_DST);
    this.#report = buffer("report", reportBytes(hitCount), BufferUsage.STORAGE | BufferUsage.COPY_SRC);
    this.#picture = texture("picture", "rgba8unorm");
    const [even, odd] = (this.#sums = [texture("sums", "rgba32float"), texture("sums", "rgba32float")]);
    this.#bindings = [
      bindGroup(device, pipelines.frameLayout, [this.#frame, this.#report, this.#picture, even, odd]),
      bindGroup(device, pipelines.frameLayout, [this.#frame, this.#report, this.#picture, odd, even]),
    ];
  }

  expose(scene: SceneCopy, shot: Shot, exposure: Exposure): void {
    const device = this.#device;
    const shader = `${scene.hasInstances ? "full" : "lean"} ${shot.heatMap ? "survey" : "picture"}` as const;
    const groups = Math.ceil(MOST_SAMPLES_AT_ONCE / (GROUP_SIDE * shot.width * shot.samples));
    for (let row = 0; row < shot.height; row += groups * GROUP_SIDE) {
      device.queue.writeBuffer(this.#frame, 0, frameOf(shot, exposure, row));
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(this.#pipelines.compute(shader));
      pass.setBindGroup(0, scene.bindings);
      pass.setBindGroup(1, this.#bindings[0]);
      const groupsLeft = Math.ceil((shot.height - row) / GROUP_SIDE);
      pass.dispatchWorkgroups(Math.ceil(shot.width / GROUP_SIDE), Math.min(groups, groupsLeft));
      pass.end();
      device.queue.submit([encoder.finish()]);
    }
    this.#bindings.reverse();
  }

  /** A film that has not been exposed is black. */
  present(target: GPUTexture): void {
    const device = this.#device;
    const pipeline = this.#pipelines.present(target.format);
    const view = target.createView({ dimension: "2d", mipLevelCount: 1, arrayLayerCount: 1 });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroup(device, pipeline.getBindGroupLayout(0), [this.#picture]));
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  readReport(): Promise<ArrayBuffer> {
    const { size } = this.#report;
    return this.#download(size, (encoder, buffer) => encoder.copyBufferToBuffer(this.#report, 0, buffer, 0, size));
  }

  async readPixels(): Promise<Uint8ClampedArray<ArrayBuffer>> {
    const { width, height } = this;
    const bytesPerRow = paddedRowBytes(width);
    const padded = await this.#download(bytesPerRow * height, (encoder, buffer) =>
      encoder.copyTextureToBuffer({ texture: this.#picture }, { buffer, bytesPerRow }, [width, height]),
    );
    const pixels = new Uint8ClampedArray(4 * width * height);
    for (let row = 0; row < height; row++) {
      pixels.set(new Uint8Array(padded, row * bytesPerRow, 4 * width), row * 4 * width);
    }
    return pixels;
  }

  /** What has been submitted is still carried out. */
  destroy(): void {
    [this.#frame, this.#report, this.#picture, ...this.#sums].forEach((resource) => resource.destroy());
  }

  async #download(size: number, copy: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void): Promise<ArrayBuffer> {
    const device = this.#device;
    const buffer = device.createBuffer({ size, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    copy(encoder, buffer);
    device.queue.submit([encoder.finish()]);
    try {
      await buffer.mapAsync(MAP_TO_READ);
      return buffer.getMappedRange().slice(0);
    } finally {
      buffer.destroy();
    }
  }
}
