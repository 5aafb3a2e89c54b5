// One instance of strew.wasm: its calls, and the only code that touches its memory.
//
// Any call may grow the memory, which detaches every view of it. So no view is kept, and none is handed to a caller.
import { STATUSES, StrewError } from "./error.js";
import type { VoxelGlue } from "./voxel/glue.js";

export type Address = number;
export type StatusCode = number;

/** The functions of glue.c, which says what each replies. */
export interface Glue extends VoxelGlue {
  memory: WebAssembly.Memory;
  _initialize(): void;
  strew_js_reply(): number;
  strew_js_message(): number;
  strew_js_version(): number;
  strew_js_allocate(size: number): StatusCode;
  strew_js_free(memory: Address): void;
  strew_js_aim(capacity: number, ...columns: Address[]): void;

  strew_js_flat_ground(height: number): StatusCode;
  strew_js_heightfield(
    heights: Address,
    ...lattice: [columns: number, rows: number, stepX: number, stepZ: number, diagonal: number, x: number, z: number]
  ): StatusCode;
  strew_js_mesh_ground(
    ...mesh: [vertices: Address, count: number, indices: Address, count: number, x: number, z: number, ceiling: number]
  ): StatusCode;
  strew_js_ground_destroy(ground: Address): void;
  strew_js_ground_describe(ground: Address): void;
  strew_js_ground_sample(ground: Address, x: number, z: number): boolean;
  strew_js_ground_heights(ground: Address, heights: Address): void;
  strew_js_curve(
    kind: number,
    points: Address,
    count: number,
    radius: number,
    closed: boolean,
    draped: boolean,
  ): StatusCode;
  strew_js_curve_destroy(curve: Address): void;

  strew_js_on_surface(
    ground: Address,
    ...job: [...Rectangle, count: number, ...Scale, maxSlope: number, align: number, seed: bigint]
  ): StatusCode;
  strew_js_along_curve(
    curve: Address,
    ...job: [ground: Address, count: number, jitter: number, ...Scale, seed: bigint]
  ): StatusCode;

  strew_js_pack_load(bytes: Address, size: number, hasSeed: boolean, seed: bigint): StatusCode;
  strew_js_pack_destroy(pack: Address): void;
  strew_js_pack_describe(pack: Address): bigint;
  strew_js_pack_ground_mesh(pack: Address): void;
  strew_js_pack_layer(pack: Address, index: number): void;
  strew_js_pack_model(pack: Address, index: number): void;
  strew_js_mesh(mesh: Address): void;
  strew_js_mesh_part(mesh: Address, index: number): void;

  strew_js_cursor(pack: Address, ...request: [layer: number, ...Rectangle, thin: number]): StatusCode;
  strew_js_cursor_next(cursor: Address): boolean;
  strew_js_cursor_destroy(cursor: Address): void;

  strew_js_streamer_defaults(): void;
  strew_js_set_stream(streams: Address, layer: number, distance: number, cellSide: number, thin: number): void;
  strew_js_streamer(streamer: Address, pack: Address, streams: Address, slack: number, memoryCap: number): StatusCode;
  strew_js_streamer_destroy(streamer: Address): void;
  strew_js_streamer_update(streamer: Address, viewers: Address, count: number, budget: bigint): StatusCode;
  strew_js_event(index: number): void;
}

type Rectangle = [minX: number, minZ: number, maxX: number, maxZ: number];
type Scale = [min: number, max: number];

export interface ArrayType<View> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
}

const REPLY_LENGTH = 32;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The numbers that a call left, to be taken in the order that glue.c gives them. */
export class Reply {
  #taken = 0;

  constructor(private readonly numbers: Float64Array) {}

  next(): number {
    return this.numbers[this.#taken++];
  }

  two(): [number, number] {
    return [this.next(), this.next()];
  }

  three(): [number, number, number] {
    return [this.next(), this.next(), this.next()];
  }

  four(): [number, number, number, number] {
    return [this.next(), this.next(), this.next(), this.next()];
  }
}

export class Core {
  readonly glue: Glue;
  readonly #reply: Address;

  static async start(module: WebAssembly.Module): Promise<Core> {
    return new Core(module, await WebAssembly.instantiate(module));
  }

  private constructor(
    readonly module: WebAssembly.Module,
    instance: WebAssembly.Instance,
  ) {
    this.glue = instance.exports as unknown as Glue;
    this.glue._initialize();
    this.#reply = this.glue.strew_js_reply();
  }

  /** Good only until the next call into the module. */
  view<View>(type: ArrayType<View>, address: Address, length: number): View {
    return new type(this.glue.memory.buffer, address, length);
  }

  /** "" for a null pointer. */
  text(address: Address): string {
    const rest = new Uint8Array(this.glue.memory.buffer, address);
    return address ? decoder.decode(rest.subarray(0, rest.indexOf(0))) : "";
  }

  /** Why the last call failed, with this status. */
  error(status: StatusCode, reword = (message: string) => message): StrewError {
    return new StrewError(STATUSES[status - 1], reword(this.text(this.glue.strew_js_message())));
  }

  /** The last call's reply. Given that call's status, it throws if the call failed. */
  reply(status: StatusCode = 0): Reply {
    if (status) {
      throw this.error(status);
    }
    return new Reply(this.view(Float64Array, this.#reply, REPLY_LENGTH).slice());
  }

  allocate(size: number): Address {
    return this.reply(this.glue.strew_js_allocate(size)).next();
  }

  /** A copy of bytes that the module allocated, which are freed. */
  takeBytes(address: Address, size: number): Uint8Array<ArrayBuffer> {
    try {
      return this.view(Uint8Array, address, size).slice();
    } finally {
      this.glue.strew_js_free(address);
    }
  }

  /** Lends `use` so many bytes. */
  withRoom<Result>(size: number, use: (address: Address) => Result): Result {
    const address = this.allocate(size);
    try {
      return use(address);
    } finally {
      this.glue.strew_js_free(address);
    }
  }

  /** Lends `use` a copy of `values`, as an array of `type`. */
  withCopy<Result>(
    type: ArrayType<{ set(values: ArrayLike<number>): void }>,
    values: ArrayLike<number>,
    use: (address: Address) => Result,
  ): Result {
    return this.withRoom(values.length * type.BYTES_PER_ELEMENT, (address) => {
      this.view(type, address, values.length).set(values);
      return use(address);
    });
  }
}
