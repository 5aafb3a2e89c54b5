// A voxel scene with its stage: a world of voxels, and shared models that are placed in it without a copy.
import * as check from "../check.js";
import type { Core, Reply } from "../core.js";
import { Handle, Resource } from "../resource.js";
import type { Bounds, XYZ } from "../types.js";
import { VoxelFeed } from "./feed.js";
import { draw } from "./picture.js";
import { withSet, writeInstance } from "./sets.js";
import { Stage, denseValues } from "./stage.js";
import type { CommitOptions, CommitWorker } from "./types.js";
import type { Picture, PictureOptions, VoxelCut, VoxelHit, VoxelInstance, VoxelKey, VoxelMaterial } from "./types.js";
import type { VoxelModel, VoxelOwner, VoxelRay, VoxelSample, VoxelSceneInfo, VoxelSet } from "./types.js";

// In the order of `strew_voxel_owner`.
const OWNERS: readonly VoxelOwner[] = ["world", "static", "dynamic"];

export interface VoxelSceneOptions {
  /** It runs from 0 to here, and nothing is outside. Up to 65,536 on each axis. */
  size: XYZ;
}

/** Edits and palettes show at once. Models and sets show after a commit. */
export class VoxelScene extends Resource {
  readonly size: XYZ;
  readonly #liveStage: Stage;

  /** @internal */
  constructor(core: Core, options: VoxelSceneOptions) {
    const size = check.wholeTriple(check.options(options, "the options", ["size"]).size, "size");
    const [scene, address] = core.reply(core.glue.strew_js_voxel_scene(...size)).two();
    const stage = new Stage(core, address);
    super(new Handle(core, scene, destroyerOf(stage)), "voxel scene");
    this.size = size;
    this.#liveStage = stage;
  }

  /** Sets the world's voxels in a box, which holds its minimum faces but not its maximum ones. 0 empties them. */
  fill(box: Bounds, value: number): void {
    const { core, address } = this.handle;
    core.reply(core.glue.strew_js_voxel_fill(address, ...cornersOf(box), check.whole(value, "value", 0, 255)));
  }

  /** The same, with a value for each voxel of the box. X runs fastest, then Z, then Y. */
  write(box: Bounds, values: Uint8Array): void {
    const { core, address } = this.handle;
    const corners = cornersOf(box);
    const [width, height, depth] = [0, 1, 2].map((axis) => Math.max(corners[axis + 3] - corners[axis], 0));
    core.withCopy(Uint8Array, denseValues(values, "values", width * height * depth), (copy) =>
      core.reply(core.glue.strew_js_voxel_write(address, ...corners, copy)),
    );
  }

  /** Sets the world's materials, from value `first` on. They start as matt grey. */
  paint(first: number, materials: readonly (VoxelMaterial | null)[]): void {
    const { core, address } = this.handle;
    this.#stage.withMaterials(materials, check.whole(first, "first"), (...items) =>
      core.glue.strew_js_voxel_paint(address, first, ...items),
    );
  }

  /**
   * The next commit encodes it. If the scene has the key already, only `stays` counts.
   *
   * Once a static set has named a model, it is released when new scenery is swapped in and no set names it any more.
   */
  addModel(key: VoxelKey, model: VoxelModel): void {
    this.#stage.addModel(key, model);
  }

  hasModel(key: VoxelKey): boolean {
    return this.#stage.hasModel(key);
  }

  /** Throws while a set names it. */
  releaseModel(key: VoxelKey): void {
    this.#stage.releaseModel(key);
  }

  /** Adds or repaints a palette: a material for each value. Value 0 is empty, so the first may be null. */
  setPalette(key: VoxelKey, materials: readonly (VoxelMaterial | null)[]): void {
    this.#stage.setPalette(key, materials);
  }

  /** Throws while a set names it. */
  releasePalette(key: VoxelKey): void {
    this.#stage.releasePalette(key);
  }

  /** Replaces the scenery, at the next commit. */
  setStatic(set: VoxelSet): void {
    const stage = this.#stage;
    withSet(stage, set, (...items) => stage.core.glue.strew_js_voxel_set_static(stage.address, ...items));
  }

  /** Replaces the movers, at the next commit. That takes the same time however much scenery there is. */
  setDynamic(set: VoxelSet): void {
    const stage = this.#stage;
    withSet(stage, set, (...items) => stage.core.glue.strew_js_voxel_set_dynamic(stage.address, ...items));
  }

  /** Encodes new models and sends new sets. If a set fails, the scene keeps the old one until it is mended. */
  commit(): void {
    const stage = this.#stage;
    stage.courier.overtake(() => stage.must(stage.core.glue.strew_js_voxel_commit(stage.address)));
    stage.freeArrays();
  }

  /** Sends only the movers, with any new models that they name: the call for each frame while a worker is busy. */
  commitDynamic(): void {
    const stage = this.#stage;
    stage.must(stage.core.glue.strew_js_voxel_commit_dynamic(stage.address));
  }

  /**
   * A commit whose models are encoded, and whose scenery is baked, by a worker that runs "strew/worker". The scene
   * keeps its old scenery and can be used meanwhile. It resolves once all that was given before the call is swapped in.
   */
  async commitInWorker(worker: CommitWorker, options: CommitOptions = {}): Promise<void> {
    await this.#stage.courier.commit(worker, options);
  }

  /** Forgets the sets and models that have not been committed. */
  cancel(): void {
    const stage = this.#stage;
    stage.core.glue.strew_js_voxel_cancel(stage.address);
    stage.courier.cancel();
    stage.freeArrays();
  }

  /** Undefined where it is empty. */
  at(voxel: XYZ): VoxelSample | undefined {
    const { core, address } = this.handle;
    const found = core.glue.strew_js_voxel_at(address, ...check.wholeTriple(voxel, "the voxel"));
    return found ? readSample(core.reply()) : undefined;
  }

  /** The first voxel that a ray enters, if any. */
  trace(ray: VoxelRay): VoxelHit | undefined {
    const { core, address } = this.handle;
    const { origin, direction, reach = Infinity } = check.options(ray, "the ray", ["origin", "direction", "reach"]);
    const line = [...check.triple(origin, "origin"), ...check.triple(direction, "direction")] as const;
    if (!core.glue.strew_js_voxel_trace(address, ...line, check.number(reach, "reach"))) {
      return undefined;
    }
    const reply = core.reply();
    const place = { voxel: reply.three(), face: reply.three(), distance: reply.next(), steps: reply.next() };
    return Object.assign(place, readSample(reply));
  }

  /** Takes voxels from one instance alone, named as a query names it, until its set is replaced. */
  carve(owner: VoxelOwner, instance: number, cut: VoxelCut): void {
    const { core, address } = this.handle;
    const { center, size = [0, 0, 0], radius = 0 } = check.options(cut, "the cut", ["center", "size", "radius"]);
    const box = [...check.triple(center, "center"), ...check.triple(size, "size")] as const;
    core.reply(
      core.glue.strew_js_voxel_carve(address, ...memberOf(owner, instance), ...box, check.number(radius, "radius")),
    );
  }

  /** Copies an instance of a committed model into the world's empty voxels. */
  stamp(instance: VoxelInstance): void {
    const stage = this.#stage;
    const { core, address } = this.handle;
    core.withRoom(stage.sizes.instance, (room) => {
      writeInstance(stage, instance, room);
      stage.must(core.glue.strew_js_voxel_stamp(address, stage.address, room));
    });
  }

  /** Swaps an instance for a copy, in the world, of the voxels that it shows. The picture stays the same. */
  stampInstance(owner: VoxelOwner, instance: number): void {
    const { core, address } = this.handle;
    core.reply(core.glue.strew_js_voxel_stamp_instance(address, ...memberOf(owner, instance)));
  }

  describe(): VoxelSceneInfo {
    const { core, address } = this.handle;
    core.glue.strew_js_voxel_describe(address);
    const reply = core.reply();
    const [modelCount, paletteCount, staticCount, dynamicCount] = reply.four();
    const [carvedCount, worldBricks, modelBricks] = reply.three();
    const [worldBytes, modelBytes, recordBytes, tableBytes] = reply.four();
    const counts = { modelCount, paletteCount, staticCount, dynamicCount, carvedCount };
    return { ...counts, worldBricks, modelBricks, worldBytes, modelBytes, recordBytes, tableBytes };
  }

  /** Traces a picture on the processor. It is the native library's, bit for bit. */
  draw(picture: PictureOptions): Picture {
    return draw(this.handle, picture);
  }

  /** The updates that a renderer takes. A scene may have any number of feeds. */
  feed(): VoxelFeed {
    return new VoxelFeed(this.handle);
  }

  // Throws once the scene has been disposed.
  get #stage(): Stage {
    return this.handle && this.#liveStage;
  }
}

// Made apart from the scene, which a closure in its constructor would keep from being collected.
function destroyerOf(stage: Stage) {
  return (scene: number) => {
    stage.core.glue.strew_js_voxel_scene_destroy(scene, stage.address);
    stage.courier.cancel();
    stage.freeArrays();
  };
}

function cornersOf(box: Bounds) {
  const { min, max } = check.options(box, "the box", ["min", "max"]);
  return [...check.wholeTriple(min, "min"), ...check.wholeTriple(max, "max")] as const;
}

function memberOf(owner: VoxelOwner, instance: number) {
  return [check.choice(owner, "owner", OWNERS), check.whole(instance, "instance")] as const;
}

function readSample(reply: Reply): VoxelSample {
  return {
    value: reply.next(),
    material: { color: reply.three(), gloss: reply.next(), glow: reply.next() },
    owner: OWNERS[reply.next()],
    instance: reply.next(),
    id: BigInt(reply.next()) | (BigInt(reply.next()) << 32n),
  };
}
