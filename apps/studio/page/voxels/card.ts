// Draws on the graphics card, with the npm package's renderer and the updates that the program sends.
import { createVoxelRenderer, type VoxelRenderer } from "../../../../bindings/js/src/webgpu/index.js";
import { fetchParcel, NOT_FOUND, RequestError, UNREACHABLE } from "../client.js";
import { element } from "../dom.js";
import { messageOf, notify } from "../notify.js";
import type { Diorama, UpdateParcel, UpdateRequest, Vector } from "../protocol.js";
import { FIELD_OF_VIEW } from "../protocol.js";
import { Errand } from "../view/errand.js";
import type { Moment, Painter, Shot, Sketch } from "./painter.js";
import { isSame, requestFor, resize, sizeOf, timed } from "./painter.js";

const MOST_PIXEL_RATIO = 2;

// A frame cannot be stopped, and a browser takes the device away from one that is too long.
const LONGEST_FRAME_MILLISECONDS = 1500;

// A still picture gathers so many frames, or as many as fit in this time.
const [FINE_FRAMES, FINE_MILLISECONDS] = [16, 6000];

// A card that is lost again this soon after it is ready would only be lost a third. Compiling may take longer.
const PROBATION_MILLISECONDS = 10000;

export interface Studio {
  /** Something has changed that may call for a frame. */
  onNews(): void;
  /** The program no longer has that diorama. */
  onGone(diorama: Diorama): void;
}

function inVoxels({ origin, resolution }: Diorama, [x, y, z]: Vector): Vector {
  return [(x - origin[0]) * resolution, (y - origin[1]) * resolution, (z - origin[2]) * resolution];
}

export class Card implements Painter {
  readonly canvas = element("canvas");
  readonly aimMilliseconds = 33;
  moment: Moment | null = null;
  isPreparing = false;
  /** Bytes: for the whole scene, and for the update since then that came last. */
  uploaded: { scene: number; frame: number | null } = { scene: 0, frame: null };

  #renderer: VoxelRenderer | null = null;
  #wanted: Moment | null = null;
  #gone: Diorama | null = null;
  #turn = 0;
  #recoveredAt = -Infinity;
  // Why it cannot draw at all, and why it cannot draw one diorama.
  #absence: string | null = null;
  #refusal: { diorama: Diorama; message: string } | null = null;
  readonly #errand = new Errand(
    () => this.#catchUp(),
    () => this.studio.onNews(),
  );

  constructor(private readonly studio: Studio) {}

  get isBehind(): boolean {
    return this.isPreparing || this.#errand.isBusy;
  }

  obstacleTo(diorama: Diorama | null): string | null {
    return this.#absence ?? (this.#refusal?.diorama === diorama ? this.#refusal.message : null);
  }

  /** Gets a device and compiles the shaders, unless that is done. */
  async prepare(): Promise<void> {
    if (this.isPreparing || this.#renderer?.lost === false) {
      return;
    }
    [this.isPreparing, this.#absence] = [true, null];
    const wasLost = this.#renderer !== null;
    try {
      await this.#renderer?.recover();
      this.#renderer ??= await createVoxelRenderer({ canvas: this.canvas, onLost: (error) => this.#onLost(error) });
      await this.#renderer.prepare();
      this.#recoveredAt = wasLost ? performance.now() : -Infinity;
    } catch (error) {
      this.#absence = messageOf(error);
    }
    this.isPreparing = false;
    this.studio.onNews();
  }

  follow(moment: Moment): void {
    if (this.#renderer?.lost) {
      void this.prepare();
    } else if (!this.isPreparing && moment.diorama !== this.#gone && !isSame(moment, this.#wanted)) {
      this.#wanted = moment;
      this.#errand.start();
    }
  }

  /** The next moment that it follows starts from the whole scene. */
  forget(): void {
    this.moment = this.#wanted = null;
  }

  async sketch(shot: Shot, coarseness: number): Promise<void> {
    const { diorama, seconds } = shot.moment;
    const [position, target] = [inVoxels(diorama, shot.camera.position), inVoxels(diorama, shot.camera.target)];
    resize(this.canvas, sizeOf(shot, Math.min(devicePixelRatio, MOST_PIXEL_RATIO), coarseness));
    this.#renderer?.draw({ camera: { position, target, fov: FIELD_OF_VIEW }, seconds, heatMap: shot.heatMap });
    await this.#renderer?.finished();
  }

  // Each frame's time is heeded, since a sketch's may have gone on uploading the scene.
  async *refine(shot: Shot, { coarseness, milliseconds }: Sketch): AsyncGenerator<void> {
    for (let [frames, spent] = [1, 0]; ; frames++, spent += milliseconds) {
      const steps = Math.min(coarseness, Math.floor(Math.log2(LONGEST_FRAME_MILLISECONDS / milliseconds)));
      if (steps > 0) {
        [coarseness, frames, spent] = [coarseness - steps, 0, 0];
      } else if (frames >= (shot.heatMap ? 2 : FINE_FRAMES) || spent > FINE_MILLISECONDS) {
        return;
      }
      milliseconds = await timed(() => this.sketch(shot, coarseness));
      yield;
    }
  }

  async #catchUp(): Promise<void> {
    const wanted = this.#wanted;
    if (!wanted || isSame(wanted, this.moment) || this.obstacleTo(wanted.diorama)) {
      return;
    }
    const turn = wanted.diorama === this.moment?.diorama ? this.#turn : 0;
    // Should the answer be lost, the next request is out of turn and brings the whole scene.
    this.#turn = 0;
    try {
      const body: UpdateRequest = { ...requestFor(wanted), turn };
      const { head, bytes } = await fetchParcel<UpdateParcel>("update", { body });
      if (this.#renderer?.lost === false && this.#wanted && (turn === 0 || this.moment)) {
        const size = this.#renderer.apply(bytes(head.update));
        this.uploaded = turn === 0 ? { scene: size, frame: null } : { ...this.uploaded, frame: size };
        [this.moment, this.#turn] = [wanted, turn + 1];
        this.studio.onNews();
      }
    } catch (error) {
      const status = error instanceof RequestError ? error.status : null;
      if (status === NOT_FOUND) {
        this.#gone = wanted.diorama;
        this.studio.onGone(wanted.diorama);
      } else if (status === UNREACHABLE) {
        throw error; // the errand tries again
      } else {
        this.#refusal = { diorama: wanted.diorama, message: messageOf(error) };
        this.forget();
      }
    }
  }

  #onLost(error: Error): void {
    if (performance.now() - this.#recoveredAt < PROBATION_MILLISECONDS) {
      this.#absence = `once more ${error.message}`;
    } else if (this.#wanted) {
      notify(`The scene is being uploaded again, because ${error.message}`, "note");
    }
    this.forget();
    this.studio.onNews();
  }
}
