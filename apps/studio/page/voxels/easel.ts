// Decides when to draw and how finely: quick sketches while anything moves, finer pictures once it is still, and then
// nothing.
import type { Painter, Shot, Sketch } from "./painter.js";
import { isSame, timed } from "./painter.js";

const [FIRST_COARSENESS, MOST_COARSENESS] = [6, 8];

// A fine frame may keep the user waiting, so it must be sure that they have stopped.
const STILL_MILLISECONDS = 250;

export interface Subject {
  /** Who is to draw what, or null while there is nothing to draw. */
  pose(): { painter: Painter; shot: Shot } | null;
  /** After each frame, and when it has come to rest. */
  onFrame(drawn: Painter | null): void;
  onFailure(shot: Shot, error: unknown): void;
}

interface Work {
  painter: Painter;
  shot: Shot;
  stillAt: number;
  /** Null once there are no more. */
  steps: AsyncGenerator<void> | null;
}

export class Easel {
  isBusy = false;
  readonly #coarseness = new Map<Painter, number>();
  #work: Work | null = null;
  #hasNews = false;

  constructor(private readonly subject: Subject) {}

  wake(): void {
    this.#hasNews = true;
    if (!this.isBusy) {
      void this.#run();
    }
  }

  async #run(): Promise<void> {
    this.isBusy = true;
    while (this.#hasNews) {
      await new Promise(requestAnimationFrame);
      this.#hasNews = false;
      const next = this.subject.pose();
      if (!next) {
        this.#work = null;
        continue;
      }
      try {
        const hasMore = await this.#step(next.painter, next.shot);
        this.#hasNews ||= hasMore;
      } catch (error) {
        this.#work = { ...next, stillAt: 0, steps: null };
        this.subject.onFailure(next.shot, error);
      }
    }
    this.isBusy = false;
    this.subject.onFrame(null);
  }

  // Returns whether there may be more to do.
  async #step(painter: Painter, shot: Shot): Promise<boolean> {
    const work = this.#work;
    if (work?.painter !== painter || !isSame(work.shot, shot)) {
      const coarseness = this.#coarseness.get(painter) ?? FIRST_COARSENESS;
      const sketch = { coarseness, milliseconds: await timed(() => painter.sketch(shot, coarseness)) };
      this.#learn(painter, sketch);
      const stillAt = performance.now() + STILL_MILLISECONDS;
      this.#work = { painter, shot, stillAt, steps: painter.refine(shot, sketch) };
    } else if (painter.isBehind || !work.steps) {
      return false;
    } else if (performance.now() < work.stillAt) {
      return true;
    } else if ((await work.steps.next()).done) {
      work.steps = null;
    }
    this.subject.onFrame(painter);
    return true;
  }

  // A step halves or doubles the time, so the band in which it stays put is wider than that.
  #learn(painter: Painter, { coarseness, milliseconds }: Sketch): void {
    const excess = Math.log2(milliseconds / painter.aimMilliseconds);
    const change = excess > 0.6 ? Math.min(Math.round(excess), 2) : excess < -0.6 ? -1 : 0;
    this.#coarseness.set(painter, Math.min(Math.max(coarseness + change, 0), MOST_COARSENESS));
  }
}
