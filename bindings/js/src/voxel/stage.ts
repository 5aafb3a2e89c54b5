// A scene's stage: its models and palettes by key, and the copies of models' arrays that wait for a commit.
import * as check from "../check.js";
import type { Address, Core, StatusCode } from "../core.js";
import { Courier } from "./courier.js";
import { Keys } from "./keys.js";
import type { VoxelKey, VoxelMaterial, VoxelModel } from "./types.js";

const MATERIAL_KEYS = ["color", "gloss", "glow"];

/** The bytes of C's structs. */
type Sizes = Record<"material" | "instance" | "member" | "clip" | "variant", number>;

export class Stage {
  readonly models = new Keys("voxel model");
  readonly palettes = new Keys("palette");
  readonly courier = new Courier(this);
  readonly sizes: Sizes;
  readonly #arrays = new Map<number, Address>(); // by their model's code
  #sweepAt = 64;

  constructor(
    readonly core: Core,
    readonly address: Address,
  ) {
    core.glue.strew_js_voxel_sizes();
    const reply = core.reply();
    const [material, instance, member, clip] = reply.four();
    this.sizes = { material, instance, member, clip, variant: reply.next() };
  }

  /** Throws if a call failed, naming the caller's keys. */
  must(status: StatusCode): void {
    if (status) {
      throw this.core.error(status, (message) => this.palettes.reword(this.models.reword(message)));
    }
  }

  hasModel(key: VoxelKey): boolean {
    return Boolean(this.core.glue.strew_js_voxel_has_model(this.address, this.models.find(key)));
  }

  addModel(key: VoxelKey, model: VoxelModel): void {
    const { core } = this;
    check.options(model, "the model", ["size", "dense", "sparse", "anchor", "stays"]);
    const size = check.wholeTriple(model.size, "size");
    const anchor = check.triple(model.anchor === undefined ? [0, 0, 0] : model.anchor, "anchor");
    const rest = [model.anchor !== undefined, ...anchor, check.flag(model.stays ?? false, "stays")] as const;
    const add = (code: number, ...arrays: [dense: Address, sparse: Address, count: number]) =>
      this.must(core.glue.strew_js_voxel_add_model(this.address, code, ...size, ...arrays, ...rest));
    if (this.hasModel(key)) {
      return add(this.models.get(key), 0, 0, 0);
    }

    const bytes = bytesOf(model, size[0] * size[1] * size[2]);
    this.#sweep();
    this.models.add(key, (code) => {
      const copy = core.allocate(bytes.length);
      this.#arrays.set(code, copy);
      core.view(Uint8Array, copy, bytes.length).set(bytes);
      try {
        add(code, model.dense ? copy : 0, model.sparse ? copy : 0, model.sparse ? model.sparse.length / 4 : 0);
      } catch (error) {
        this.#freeArray(code);
        throw error;
      }
    });
  }

  releaseModel(key: VoxelKey): void {
    const code = this.models.get(key);
    this.must(this.core.glue.strew_js_voxel_release_model(this.address, code));
    this.models.remove(key);
    this.#freeArray(code);
  }

  /** The codes of the models whose arrays are kept. */
  waitingModels(): number[] {
    return [...this.#arrays.keys()];
  }

  /** For models that have been committed, cancelled or destroyed. */
  freeArrays(codes = this.waitingModels()): void {
    codes.forEach((code) => this.#freeArray(code));
  }

  setPalette(key: VoxelKey, materials: readonly (VoxelMaterial | null)[]): void {
    const known = this.palettes.find(key);
    const set = (code: number) =>
      this.withMaterials(materials, 0, (...items) =>
        this.core.glue.strew_js_voxel_set_palette(this.address, code, ...items),
      );
    return known ? set(known) : this.palettes.add(key, set);
  }

  releasePalette(key: VoxelKey): void {
    this.must(this.core.glue.strew_js_voxel_release_palette(this.address, this.palettes.get(key)));
    this.palettes.remove(key);
  }

  /** Lends `use` the materials of the values from `first` on. Value 0 is never seen, so it may have none. */
  withMaterials(given: unknown, first: number, use: (materials: Address, count: number) => StatusCode): void {
    const materials = check.list(given, "the materials") as (VoxelMaterial | null)[];
    this.core.withRoom(materials.length * this.sizes.material, (room) => {
      materials.forEach((entry, index) => {
        const material = entry ?? (first + index === 0 ? { color: [0, 0, 0] } : entry);
        const name = `material ${index}`;
        const { color, gloss = 0, glow = 0 } = check.options(material as VoxelMaterial, name, MATERIAL_KEYS);
        this.core.glue.strew_js_voxel_material(
          room + index * this.sizes.material,
          ...check.wholeTriple(color, `${name}'s color`, 0, 255),
          check.whole(gloss, `${name}'s gloss`, 0, 255),
          check.number(glow, `${name}'s glow`),
        );
      });
      this.must(use(room, materials.length));
    });
  }

  #freeArray(code: number): void {
    this.core.glue.strew_js_free(this.#arrays.get(code) ?? 0);
    this.#arrays.delete(code);
  }

  // The stage releases old scenery's models without a word. Their keys go whenever the number of keys has doubled.
  #sweep(): void {
    const { codes } = this.models;
    if (codes.size >= this.#sweepAt) {
      codes.forEach((_, key) => this.hasModel(key) || codes.delete(key));
      this.#sweepAt = 2 * codes.size + 64;
    }
  }
}

/** A value for each of so many voxels. */
export function denseValues(values: unknown, name: string, count: number): Uint8Array {
  if (check.kindOf(values) !== "Uint8Array") {
    check.refuse(name, "a Uint8Array", values);
  }
  const { length } = values as Uint8Array;
  if (length !== count) {
    throw new RangeError(`${name} must have a value for each of ${count} voxels, not ${length}`);
  }
  return values as Uint8Array;
}

// A model's voxels, as C lays them out.
function bytesOf({ dense, sparse }: VoxelModel, volume: number): Uint8Array {
  if (sparse === undefined) {
    return dense === undefined ? new Uint8Array() : denseValues(dense, "dense", volume);
  }
  if (dense !== undefined) {
    throw new TypeError("a model is dense or sparse, not both");
  }
  const numbers = check.numbers(sparse, "sparse");
  if (numbers.length % 4) {
    throw new RangeError(`sparse must have four numbers for each voxel, not ${numbers.length} in all`);
  }
  const words = new Uint16Array(numbers.length);
  for (let at = 0; at < words.length; at++) {
    const isValue = at % 4 === 3;
    words[at] = check.whole(numbers[at], isValue ? "a sparse value" : "a sparse coordinate", 0, isValue ? 255 : 65535);
  }
  return new Uint8Array(words.buffer);
}
