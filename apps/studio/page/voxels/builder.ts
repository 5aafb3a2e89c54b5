// Asks the program for dioramas. A quick build is left to finish, so that a drag shows as it goes, and a slow one gives
// way to the next.
import { fetchJson } from "../client.js";
import { messageOf } from "../notify.js";
import type { Diorama, DioramaRequest } from "../protocol.js";

const PATIENCE_MILLISECONDS = 1000;

export type Order = Omit<DioramaRequest, "view">;

interface Build {
  stop: AbortController;
  isOverdue: boolean;
}

export class Builder {
  /** The last that was built. */
  diorama: Diorama | null = null;
  /** Why the one after that was not. */
  failure: string | null = null;

  readonly #view = crypto.randomUUID();
  #waiting: Order | null = null;
  #running: Build | null = null;

  constructor(private readonly onNews: () => void) {}

  get isBusy(): boolean {
    return this.#running !== null;
  }

  order(order: Order): void {
    this.#waiting = order;
    if (this.#running?.isOverdue !== false) {
      void this.#start();
    }
  }

  /** Frees what the program holds, even while the page is closing. */
  leave(): void {
    this.#running?.stop.abort();
    this.#waiting = this.#running = null;
    fetchJson("leave", { body: { view: this.#view }, keepalive: true }).catch(() => undefined);
  }

  async #start(): Promise<void> {
    if (!this.#waiting) {
      return;
    }
    const body: DioramaRequest = { view: this.#view, ...this.#waiting };
    this.#waiting = null;
    this.#running?.stop.abort();
    const mine: Build = (this.#running = { stop: new AbortController(), isOverdue: false });
    const timer = setTimeout(() => {
      mine.isOverdue = true;
      void this.#start();
    }, PATIENCE_MILLISECONDS);
    const answer = await fetchJson<Diorama>("diorama", { body, signal: mine.stop.signal }).catch(messageOf);
    clearTimeout(timer);
    if (this.#running === mine) {
      [this.diorama, this.failure] = typeof answer === "string" ? [this.diorama, answer] : [answer, null];
      this.#running = null;
      void this.#start();
      this.onNews();
    }
  }
}
