// A scene's six buffers on a device, and the writing of updates into them.
import { bindGroup, mostBufferBytes } from "./device.js";
import { BufferUsage } from "./flags.js";
import type { Pipelines } from "./pipelines.js";
import { BUFFER_NAMES, type Run, type Update } from "./update.js";

// A run of this many words is worth a call of its own. Shorter ones go together in a parcel, for a shader to scatter.
const LONG_RUN_WORDS = 4096;

// Of a parcel, which then needs a quarter of the workgroups that every device allows.
const MOST_PARCEL_WORDS = 2 ** 20;
const SCATTER_GROUP_WORDS = 64;

// A buffer that is bound must hold what its shader declares, with one item in its array.
const LEAST_BYTES = 256;

// So that a scene that keeps growing is seldom copied.
const HEADROOM = 1.5;

const lengthOf = (run: Run) => run.end - run.start;

export class SceneCopy {
  /** The number of the update that it needs next. */
  next = 0;
  hasInstances = false;
  /** The buffers, as the tracing shaders take them. */
  bindings!: GPUBindGroup;

  readonly #device: GPUDevice;
  readonly #pipelines: Pipelines;
  /** The scene's, and then the parcel's. */
  readonly #buffers: GPUBuffer[] = [];
  #scatterBindings!: GPUBindGroup;

  constructor(device: GPUDevice, pipelines: Pipelines) {
    this.#device = device;
    this.#pipelines = pipelines;
  }

  /** Takes an update that has been checked. Returns how many bytes it uploaded. */
  write(update: Update): number {
    const parcels = parcelsOf(update);
    this.#reserve([...update.sizes, Math.max(0, ...parcels.map((parcel) => parcel.length))]);
    let uploaded = 0;
    for (const run of update.runs) {
      if (lengthOf(run) >= LONG_RUN_WORDS) {
        uploaded += this.#upload(run.buffer, run.address, update.words.subarray(run.start, run.end));
      }
    }
    for (const parcel of parcels) {
      uploaded += this.#upload(BUFFER_NAMES.length, 0, parcel);
      this.#scatter(parcel);
    }
    this.next = (update.number + 1) >>> 0;
    this.hasInstances = update.hasInstances;
    return uploaded;
  }

  destroy(): void {
    this.#buffers.forEach((buffer) => buffer.destroy());
  }

  #reserve(sizes: number[]): void {
    const grown = sizes.filter((words, number) => this.#grow(number, 4 * words));
    if (grown.length > 0) {
      const { sceneLayout, scatterLayout } = this.#pipelines;
      this.bindings = bindGroup(this.#device, sceneLayout, this.#buffers.slice(0, BUFFER_NAMES.length));
      this.#scatterBindings = bindGroup(this.#device, scatterLayout, this.#buffers);
    }
  }

  // A new buffer is all zeros, as the layout wants. The copy is submitted at once, ahead of the writes that follow it.
  #grow(number: number, bytes: number): boolean {
    const device = this.#device;
    const old = this.#buffers.at(number);
    if (old && old.size >= bytes) {
      return false;
    }
    const roomy = Math.min(4 * Math.ceil((HEADROOM * (old?.size ?? 0)) / 4), mostBufferBytes(device));
    this.#buffers[number] = device.createBuffer({
      label: `strew ${BUFFER_NAMES[number] ?? "parcel"}`,
      size: Math.max(bytes, roomy, LEAST_BYTES),
      usage: BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST,
    });
    if (old) {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(old, 0, this.#buffers[number], 0, old.size);
      device.queue.submit([encoder.finish()]);
      old.destroy();
    }
    return true;
  }

  #upload(number: number, address: number, words: Uint32Array): number {
    this.#device.queue.writeBuffer(this.#buffers[number], 4 * address, words);
    return words.byteLength;
  }

  #scatter(parcel: Uint32Array): void {
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.#pipelines.compute("scatter"));
    pass.setBindGroup(0, this.#scatterBindings);
    pass.dispatchWorkgroups(Math.ceil(parcel.length / SCATTER_GROUP_WORDS));
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
  }
}

// In the form that scatter.wgsl reads.
function parcelOf(source: Uint32Array, runs: Run[]): Uint32Array {
  const head = BUFFER_NAMES.length;
  const first = head + 2 * runs.length;
  const parcel = new Uint32Array(runs.reduce((sum, run) => sum + lengthOf(run), first));
  let end = 0;
  runs.forEach((run, number) => {
    parcel.set(source.subarray(run.start, run.end), first + end);
    end += lengthOf(run);
    parcel.fill(number + 1, run.buffer, head);
    parcel[head + 2 * number] = run.address;
    parcel[head + 2 * number + 1] = end;
  });
  return parcel;
}

function parcelsOf({ words, runs }: Update): Uint32Array[] {
  const groups: Run[][] = [];
  let room = 0;
  for (const run of runs.filter((each) => lengthOf(each) < LONG_RUN_WORDS)) {
    if (room < 2 + lengthOf(run)) {
      groups.push([]);
      room = MOST_PARCEL_WORDS;
    }
    groups[groups.length - 1].push(run);
    room -= 2 + lengthOf(run);
  }
  return groups.map((group) => parcelOf(words, group));
}
