// All that a renderer keeps on one device: a scene, and the film that frames build up on. A loss ends it.
import { StrewError } from "../error.js";
import { checkBufferBytes, watch } from "./device.js";
import { Film, paddedRowBytes, reportBytes } from "./film.js";
import { Pipelines } from "./pipelines.js";
import { SceneCopy } from "./scene-copy.js";
import { MOST_SAMPLES, type Shot } from "./shot.js";
import { BUFFER_NAMES, type Update } from "./update.js";

// Firefox looks for finished work only every 100 ms, or when more is submitted. A host that sizes its picture by the
// time of a frame would shrink it to nothing.
const PROMPT_MILLISECONDS = 4;

export class Painter {
  readonly pipelines: Pipelines;
  /** Why it has ended, once it has. */
  ending?: StrewError;

  readonly #onLost: (error: StrewError) => void;
  /** Each rejects a promise that waits on the device. */
  readonly #waiting = new Set<(error: StrewError) => void>();
  #scene?: SceneCopy;
  #film?: Film;
  /** What is on the film, and with how many samples. */
  #shown = "";
  #samples = 0;

  constructor(
    readonly device: GPUDevice,
    readonly ownsDevice: boolean,
    onLost: (error: StrewError) => void,
  ) {
    this.pipelines = new Pipelines(device);
    this.#onLost = onLost;
    void device.lost.then(({ reason, message }) =>
      this.#lose(new StrewError("io-failed", `the graphics device was lost: ${message || reason}`)),
    );
  }

  apply(update: Update): number {
    const next = this.#scene?.next ?? 0;
    if (update.number !== 0 && update.number !== next) {
      const wanted = next === 0 ? "a new feed's first" : `number ${next}, or a new feed's first`;
      throw new StrewError("invalid", `this is update number ${update.number}, but the renderer needs ${wanted}`);
    }
    BUFFER_NAMES.forEach((name, buffer) =>
      checkBufferBytes(this.device, `the scene's ${name}`, 4 * update.sizes[buffer]),
    );
    if (update.number === 0 || !this.#scene) {
      this.#scene?.destroy();
      this.#scene = new SceneCopy(this.device, this.pipelines);
    }
    if (update.runs.length > 0) {
      this.#shown = "";
    }
    const scene = this.#scene;
    return this.#needMemory("the scene", () => scene.write(update));
  }

  draw(shot: Shot, target: GPUTexture): void {
    if (this.#film?.width !== shot.width || this.#film.height !== shot.height) {
      this.#film?.destroy();
      this.#film = this.#needMemory("the picture", () => new Film(this.device, this.pipelines, shot));
    }
    const shown = JSON.stringify(shot);
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.#samples = 0;
    }
    if (this.#scene && this.#samples < (shot.heatMap ? 1 : MOST_SAMPLES)) {
      this.#film.expose(this.#scene, shot, { firstSample: this.#samples });
      this.#samples += shot.samples;
    }
    this.#film.present(target);
  }

  /** Draws a shot on a film of its own, and has `download` read that. */
  async read<Result>(shot: Shot, wantsHits: boolean, download: (film: Film) => Promise<Result>): Promise<Result> {
    const { device } = this;
    const scene = this.#scene;
    if (!scene) {
      throw this.ending ?? new StrewError("invalid", "there is no scene to read: apply a feed's first update");
    }
    const hitCount = wantsHits ? shot.width * shot.height : 0;
    checkBufferBytes(device, "the picture", Math.max(reportBytes(hitCount), paddedRowBytes(shot.width) * shot.height));
    const expose = () => {
      const film = new Film(device, this.pipelines, shot, hitCount);
      film.expose(scene, shot, { firstSample: 0, wantsTally: !wantsHits, wantsHits });
      return download(film).finally(() => film.destroy());
    };
    const { result: exposure, fault: shortage } = watch(device, "out-of-memory", "the picture", () =>
      watch(device, "validation", "the picture", expose),
    );

    // A film that found no memory, or whose shader did not compile, may be read back as zeros, or not at all.
    const checked = Promise.allSettled([exposure.result]).then(async ([reading]) => {
      const cause = (await shortage) ?? (await exposure.fault);
      if (cause) {
        throw cause;
      }
      if (reading.status === "rejected") {
        throw new StrewError("io-failed", `the picture could not be read back: ${reading.reason}`);
      }
      return reading.value;
    });
    return this.whileAlive(checked);
  }

  /** A device that has gone has finished, though some browsers reject. */
  finished(): Promise<void> {
    const { queue } = this.device;
    const prompter = setInterval(() => queue.submit([]), PROMPT_MILLISECONDS);
    return queue
      .onSubmittedWorkDone()
      .catch(() => {})
      .finally(() => clearInterval(prompter));
  }

  /** Settles as `work` does, or rejects with the cause as soon as the painter ends. */
  whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.ending) {
        reject(this.ending);
      }
      this.#waiting.add(reject);
      void work.then(resolve, reject).finally(() => this.#waiting.delete(reject));
    });
  }

  end(cause: StrewError): void {
    this.ending ??= cause;
    this.#waiting.forEach((reject) => reject(cause));
    this.#scene?.destroy();
    this.#film?.destroy();
    this.#scene = this.#film = undefined;
    if (this.ownsDevice) {
      this.device.destroy();
    }
  }

  #lose(cause: StrewError): void {
    if (!this.ending) {
      this.end(cause);
      this.#onLost(cause);
    }
  }

  // By the time that a shortage is known, the old buffers have gone. So it is a loss.
  #needMemory<Result>(what: string, work: () => Result): Result {
    const { result, fault } = watch(this.device, "out-of-memory", what, work);
    void fault.then((cause) => cause && this.#lose(cause));
    return result;
  }
}
