// Work that asks the program for something: one run at a time, and another after it if it was asked for meanwhile.
import { NOT_FOUND, RequestError, UNREACHABLE } from "../client.js";

const RETRY_MILLISECONDS = 1000;

export class Errand {
  /** Why the last run was refused. */
  failure: string | null = null;
  #isRunning = false;
  #isWanted = false;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly onDone: () => void,
  ) {}

  get isBusy(): boolean {
    return this.#isRunning;
  }

  start(): void {
    this.#isWanted = true;
    if (!this.#isRunning) {
      void this.#run();
    }
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#isWanted) {
      this.#isWanted = false;
      try {
        await this.work();
        this.failure = null;
      } catch (error) {
        if (error instanceof RequestError && error.status === UNREACHABLE) {
          await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
          this.#isWanted = true;
        } else {
          // What is not found belongs to a world that has gone, and the news of the next one starts another run.
          const isStale = error instanceof RequestError && error.status === NOT_FOUND;
          this.failure = isStale ? null : (error as Error).message;
        }
      }
    }
    this.#isRunning = false;
    this.onDone();
  }
}
