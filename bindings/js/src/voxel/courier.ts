// Commits in a worker, as the scene's thread sees them. One order is out at a time, and calls that come meanwhile share
// the next.
import * as check from "../check.js";
import { StrewError } from "../error.js";
import { ask } from "./post.js";
import type { Stage } from "./stage.js";
import type { CommitOptions, CommitWorker } from "./types.js";

export class Courier {
  #count = { begun: 0, done: 0 }; // of commits. A cancel starts a new count
  #trip?: AbortController; // of the order that is out. It is aborted however that ends

  constructor(private readonly stage: Stage) {}

  async commit(worker: CommitWorker, options: CommitOptions): Promise<void> {
    const signal = check.options(options, "the options", ["signal"]).signal as AbortSignal | undefined;
    if (typeof worker?.postMessage !== "function") {
      check.refuse("the worker", "a Worker", worker);
    }
    if (signal !== undefined && typeof signal?.throwIfAborted !== "function") {
      check.refuse("signal", "an AbortSignal", signal);
    }
    const count = this.#count;
    const wanted = count.begun + 1;
    while (count.done < wanted) {
      if (count !== this.#count) {
        throw new StrewError("cancelled", "the commit was cancelled, or its scene disposed");
      }
      signal?.throwIfAborted();
      await (this.#trip ? ended(this.#trip.signal, signal) : this.#send(worker, signal));
    }
  }

  /** Runs a commit on this thread, in place of any in a worker. */
  overtake(commit: () => void): void {
    this.#endTrip();
    commit();
    this.#count.done = ++this.#count.begun;
  }

  cancel(): void {
    this.#endTrip();
    this.#count = { begun: 0, done: 0 };
  }

  async #send(worker: CommitWorker, signal?: AbortSignal): Promise<void> {
    const { stage } = this;
    const { core } = stage;
    const number = ++this.#count.begun;
    stage.must(core.glue.strew_js_voxel_make_order(stage.address));
    const order = core.takeBytes(...core.reply().two());
    const ordered = stage.waitingModels();
    if (order.length > 0) {
      const trip = (this.#trip = new AbortController());
      try {
        const answer = await Promise.race([ask(worker, core.module, order, trip.signal), ended(trip.signal, signal)]);
        if (!answer || trip.signal.aborted || signal?.aborted) {
          return;
        }
        core.withCopy(Uint8Array, answer, (copy) =>
          stage.must(core.glue.strew_js_voxel_commit_answer(stage.address, copy, answer.length)),
        );
      } finally {
        if (this.#trip === trip) {
          this.#endTrip();
        }
      }
    }
    stage.freeArrays(ordered);
    this.#count.done = number;
  }

  #endTrip(): void {
    this.#trip?.abort();
    this.#trip = undefined;
  }
}

// Settles when either is aborted. A caller's signal may serve many commits, so it is let go with the trip.
function ended(trip: AbortSignal, callers?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      callers?.removeEventListener("abort", end);
      resolve();
    };
    trip.addEventListener("abort", end);
    callers?.addEventListener("abort", end);
  });
}
