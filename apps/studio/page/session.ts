// Follows the program's state, and sends it changes one at a time, each made to the newest text of the recipe.
import { RequestError, UNREACHABLE, fetchJson } from "./client.js";
import { messageOf, notify } from "./notify.js";
import type { Operation, Session, Stop } from "./parts.js";
import type { Change, State } from "./protocol.js";
import { readRecipe } from "./recipe/read.js";
import { splice } from "./recipe/splice.js";

const CONFLICT = 409;
const MOST_TRIES = 5;
const RETRY_MILLISECONDS = 100;
const POLL_AGAIN_MILLISECONDS = 2000;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class LiveSession implements Session {
  state!: State;
  recipe: unknown;
  isStopped = false;
  /** Why the page cannot read the recipe. Its reader is stricter than the program's about indentation. */
  unreadable: string | null = null;

  private readonly listeners = new Set<(state: State) => void>();
  private queue: Promise<unknown> = Promise.resolve();
  /** The preview that waits its turn. */
  private waiting: { operation: Operation | null } | null = null;
  private isPreviewing = false;

  static async open(): Promise<LiveSession> {
    const session = new LiveSession();
    // A page that was closed in the middle of a drag has left its preview.
    await session.post("cancel");
    void session.follow();
    return session;
  }

  get canEdit(): boolean {
    return !this.isStopped && this.state.error === null && this.unreadable === null;
  }

  watch(listener: (state: State) => void): Stop {
    this.listeners.add(listener);
    listener(this.state);
    return () => this.listeners.delete(listener);
  }

  preview(operation: Operation): void {
    if (this.waiting) {
      this.waiting.operation = operation;
      return;
    }
    const mine: { operation: Operation | null } = (this.waiting = { operation });
    void this.enqueue(async () => {
      if (this.waiting === mine) {
        this.waiting = null;
      }
      // A drag may pass through values that do not load. If it ends on one, the commit says so.
      if (mine.operation) {
        await this.send(mine.operation, true).catch(() => undefined);
      }
    });
  }

  cancel(): void {
    void this.finish(() => Promise.resolve());
  }

  commit(operation: Operation): Promise<boolean> {
    return this.finish(() => this.send(operation, false));
  }

  async undo(): Promise<void> {
    await this.finish(async () => this.state.undo !== null && this.post("undo"));
  }

  async redo(): Promise<void> {
    await this.finish(async () => this.state.redo !== null && this.post("redo"));
  }

  private enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result;
    return result;
  }

  /** Does something in place of any preview, which is gone afterwards whether it worked or not. */
  private finish(task: () => Promise<unknown>): Promise<boolean> {
    if (this.waiting) {
      this.waiting.operation = null;
    }
    this.waiting = null;
    return this.enqueue(async () => {
      try {
        await task();
        return true;
      } catch (error) {
        notify(messageOf(error));
        return false;
      } finally {
        if (this.isPreviewing) {
          await this.post("cancel").catch(() => undefined);
        }
      }
    });
  }

  private async send({ name, settings, action }: Operation, isPreview: boolean): Promise<void> {
    for (let tries = 1; ; tries++) {
      const { text: saved, stamp, error } = this.state;
      if (error !== null) {
        throw new Error("Nothing was changed, because the recipe has an error");
      }
      const text = splice(saved, settings?.(this.recipe) ?? []);
      if (text === saved && !action) {
        return isPreview && this.isPreviewing ? this.post("cancel") : undefined;
      }
      try {
        return await this.post("change", { stamp, name, isPreview, action, text: text === saved ? undefined : text });
      } catch (failure) {
        if (!(failure instanceof RequestError) || failure.status !== CONFLICT || tries === MOST_TRIES) {
          throw failure;
        }
      }
      await pause((tries - 1) * RETRY_MILLISECONDS);
      await this.catchUp();
    }
  }

  private async post(route: "change" | "undo" | "redo" | "cancel", change?: Change): Promise<void> {
    const state = await fetchJson<State>(route, { body: change ?? {} });
    this.isPreviewing = change?.isPreview ?? false;
    this.take(state);
  }

  private async catchUp(): Promise<void> {
    this.take(await fetchJson<State>("state"));
  }

  private async follow(): Promise<never> {
    for (;;) {
      const query = { after: this.isStopped ? 0 : this.state.version };
      const answer = await fetchJson<State>("state", { query }).catch((error: unknown) => {
        // A program that is busy or short of memory is still there. One that was started again has another token.
        const status = error instanceof RequestError ? error.status : UNREACHABLE;
        return status < 500 ? "stopped" : "busy";
      });
      if (this.isStopped !== (answer === "stopped")) {
        this.isStopped = !this.isStopped;
        this.tell();
      }
      if (typeof answer === "string") {
        await pause(POLL_AGAIN_MILLISECONDS);
      } else {
        this.take(answer);
      }
    }
  }

  /** A change's answer and the poll bring the same states, in either order. */
  private take(state: State): void {
    const earlier: State | undefined = this.state;
    if (earlier && state.version <= earlier.version) {
      return;
    }
    this.state = state;
    // The values that go with the last good world stay, so that the panels do not empty while someone types.
    if (state.error === null && (state.text !== earlier?.text || earlier.error !== null)) {
      try {
        this.recipe = readRecipe(state.text);
        this.unreadable = null;
      } catch (error) {
        this.unreadable = messageOf(error);
      }
    }
    this.tell();
  }

  /** A listener's fault must not stop the others, or the polling. */
  private tell(): void {
    for (const listener of [...this.listeners]) {
      try {
        listener(this.state);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
