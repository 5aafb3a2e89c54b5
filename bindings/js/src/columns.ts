// Instances on their way out of WebAssembly's memory, and into arrays that are the caller's.
import * as check from "./check.js";
import type { Address, ArrayType, Core, Reply } from "./core.js";
import type { Columns, Instances } from "./types.js";

type Column = Columns[keyof Columns];

interface Layout {
  name: keyof Columns;
  type: ArrayType<Column> & (new (length: number) => Column);
  /** Numbers for each instance. */
  width: number;
}

// In the order of `strew_instances`.
const LAYOUTS: readonly Layout[] = [
  { name: "positions", type: Float32Array, width: 3 },
  { name: "rotations", type: Float32Array, width: 4 },
  { name: "scales", type: Float32Array, width: 3 },
  { name: "models", type: Uint32Array, width: 1 },
  { name: "ids", type: BigUint64Array, width: 1 },
  { name: "ranks", type: Float32Array, width: 1 },
];

const ALIGNMENT = 16;

/** Every column, with room for so many instances. */
export function createColumns(capacity: number): Columns {
  check.whole(capacity, "capacity");
  const entries = LAYOUTS.map(({ name, type, width }) => [name, new type(capacity * width)]);
  return Object.fromEntries(entries) as Columns;
}

/** @internal Checks a caller's columns, and says how many instances the shortest holds. */
export function roomIn(columns: Partial<Columns>, noun: string): number {
  check.options(columns, noun, [...LAYOUTS.map(({ name }) => name), "count", "origin"]);
  let capacity = Infinity;
  for (const { name, type, width } of LAYOUTS) {
    const column = columns[name];
    if (column !== undefined) {
      if (check.kindOf(column) !== type.name) {
        check.refuse(name, `a ${type.name}`, column);
      }
      capacity = Math.min(capacity, Math.floor(column.length / width));
    }
  }
  return capacity;
}

/** @internal How many instances a caller's columns have room for, which is 1 or more. */
export function capacityOf(into: Partial<Columns>): number {
  const capacity = roomIn(into, "into");
  if (capacity === 0 || capacity === Infinity) {
    throw new RangeError("into must have one or more columns, each with room for an instance");
  }
  return capacity;
}

/** @internal Columns for the core to write, in one block of its memory: those that `like` has, or else all. */
export class Staging {
  readonly size: number;
  readonly #offsets: (number | undefined)[] = [];

  constructor(
    private readonly capacity: number,
    like?: Partial<Columns>,
  ) {
    this.size = 0;
    for (const { name, type, width } of LAYOUTS) {
      const isWanted = !like || like[name];
      this.#offsets.push(isWanted ? this.size : undefined);
      this.size += isWanted ? Math.ceil((capacity * width * type.BYTES_PER_ELEMENT) / ALIGNMENT) * ALIGNMENT : 0;
    }
  }

  /** Has the next scatter write to the block at `address`. */
  aim(core: Core, address: Address): void {
    core.glue.strew_js_aim(
      this.capacity,
      ...this.#offsets.map((offset) => (offset === undefined ? 0 : address + offset)),
    );
  }
}

// Both are of one type, which TypeScript cannot tell from a union.
function copy(source: Column, target: Column, offset = 0): void {
  (target as Float32Array).set(source as Float32Array, offset);
}

/** @internal Copies the instances that come next in a reply: to the start of `into`, or else to new arrays. */
export function readInstances<Chosen extends Partial<Columns> = Columns>(
  core: Core,
  reply: Reply,
  into?: Chosen,
): Instances<Chosen> {
  const count = reply.next();
  const instances: Record<string, unknown> = { count, origin: reply.two() };
  for (const { name, type, width } of LAYOUTS) {
    const address = reply.next();
    if (address) {
      const source = core.view(type, address, count * width);
      const target = into?.[name]?.subarray(0, source.length) ?? new type(source.length);
      copy(source, target);
      instances[name] = target;
    }
  }
  return instances as Instances<Chosen>;
}

/** @internal Runs a quick call of `count` attempts. `scatter` returns its status. */
export function scatterQuickly<Chosen extends Partial<Columns>>(
  core: Core,
  count: number,
  into: Chosen | undefined,
  scatter: () => number,
): Instances<Chosen> {
  const staging = new Staging(into === undefined ? count : Math.min(count, capacityOf(into)), into);
  return core.withRoom(staging.size, (address) => {
    staging.aim(core, address);
    return readInstances(core, core.reply(scatter()), into);
  });
}

/** @internal The batches as one, with their positions moved to `origin`. */
export function joinInstances(batches: readonly Instances[], origin: Instances["origin"]): Instances {
  const count = batches.reduce((sum, batch) => sum + batch.count, 0);
  const joined = { count, origin, ...createColumns(count) };
  let first = 0;
  for (const batch of batches) {
    for (const { name, width } of LAYOUTS) {
      copy(batch[name], joined[name], first * width);
    }
    const [shiftX, shiftZ] = [batch.origin[0] - origin[0], batch.origin[1] - origin[1]];
    for (let at = 3 * first; (shiftX || shiftZ) && at < 3 * (first + batch.count); at += 3) {
      joined.positions[at] += shiftX;
      joined.positions[at + 2] += shiftZ;
    }
    first += batch.count;
  }
  return joined;
}
