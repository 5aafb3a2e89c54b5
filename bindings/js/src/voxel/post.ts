// The messages between a scene's thread and a worker. Each order brings a port for its answer, so one worker can serve
// many scenes, and its owner's own listeners hear nothing.
import { Core } from "../core.js";
import { type Status, StrewError } from "../error.js";
import type { CommitWorker } from "./types.js";

type Bytes = Uint8Array<ArrayBuffer>;
type Request = { strew: { module: WebAssembly.Module; order: Bytes; port: MessagePort } };
type Response = { answer: Bytes } | { status?: Status; message: string };

type NodeWorker = { threadId: number; on(event: "error" | "exit", listener: (value: Error) => void): void };

// Each is aborted, with the cause, when its worker fails. One that has failed would leave a second order unanswered.
const lives = new WeakMap<CommitWorker, AbortSignal>();

function watch(worker: Worker | NodeWorker): AbortSignal {
  const life = new AbortController();
  const fail = (what: string, cause?: unknown) => life.abort(new Error(`the worker ${what}`, { cause }));
  if ("threadId" in worker) {
    worker.on("error", (error) => fail(`failed: ${error?.message}`, error));
    worker.on("exit", () => fail("has stopped"));
    if (worker.threadId < 0) {
      fail("has stopped");
    }
  } else {
    worker.addEventListener("error", ({ message }) =>
      fail(message ? `failed: ${message}` : 'did not load: check its URL, and that its type is "module"'),
    );
  }
  return life.signal;
}

/** Takes the order's memory with it. Once `trip` is aborted, which it must be in the end, nothing more is heard. */
export function ask(worker: CommitWorker, module: WebAssembly.Module, order: Bytes, trip: AbortSignal): Promise<Bytes> {
  return new Promise((resolve, reject) => {
    const life = lives.get(worker) ?? watch(worker as Worker);
    lives.set(worker, life);
    life.throwIfAborted();
    const fail = () => reject(life.reason);
    life.addEventListener("abort", fail);

    const { port1: here, port2: port } = new MessageChannel();
    trip.addEventListener("abort", () => {
      life.removeEventListener("abort", fail);
      here.close();
    });
    here.onmessage = ({ data }: MessageEvent<Response>) => {
      if ("answer" in data) {
        resolve(data.answer);
      } else {
        const message = `the worker failed: ${data.message}`;
        reject(data.status ? new StrewError(data.status, message) : new Error(message));
      }
    };
    (worker as Worker).postMessage({ strew: { module, order, port } } satisfies Request, [order.buffer, port]);
  });
}

/** In the worker: answers a message if it is an order. */
export async function serve(data: unknown): Promise<void> {
  const request = (data as Partial<Request> | null)?.strew;
  if (!request?.port) {
    return;
  }
  const { module, order, port } = request;
  try {
    // An instance's memory never shrinks, so each order gets one that can be collected afterwards.
    const core = await Core.start(module);
    const made = core.withCopy(Uint8Array, order, (copy) =>
      core.reply(core.glue.strew_js_voxel_answer_order(copy, order.length)),
    );
    const answer = core.takeBytes(...made.two());
    port.postMessage({ answer } satisfies Response, [answer.buffer]);
  } catch (error) {
    const { status, message } = error as StrewError;
    port.postMessage({ status, message } satisfies Response);
  }
}
