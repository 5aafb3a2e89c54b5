// The updates that keep a copy of a voxel scene, such as a graphics card's, the same as the scene.
import { Handle, Resource } from "../resource.js";
import { withLighting } from "./picture.js";
import type { Lighting } from "./types.js";

/** It keeps its scene's memory until it is disposed. */
export class VoxelFeed extends Resource {
  /** @internal */
  constructor(scene: Handle) {
    const { core } = scene;
    const address = core.reply(core.glue.strew_js_feed(scene.address)).next();
    super(new Handle(core, address, core.glue.strew_js_feed_destroy).borrow(scene), "feed");
  }

  /**
   * The first update has all of the scene, and each later one what has changed since the one before. Its buffer is
   * yours to keep or transfer.
   *
   * `lighting` replaces all of the last that was given, which at first is the default. It may be a whole picture's
   * options, whose other keys are not read.
   */
  next(lighting?: Lighting): Uint8Array<ArrayBuffer> {
    const { core, address } = this.handle;
    const next = () => core.reply(core.glue.strew_js_feed_next(address, lighting !== undefined));
    const reply = lighting === undefined ? next() : withLighting(core, lighting, next);
    return core.view(Uint8Array, ...reply.two()).slice();
  }
}
