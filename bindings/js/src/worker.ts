// "strew/worker": makes the Web Worker that runs it answer `commitInWorker`.
import { serve } from "./voxel/post.js";

if (!("WorkerGlobalScope" in globalThis)) {
  throw new Error("strew/worker is for a worker to run, not for a page");
}
addEventListener("message", ({ data }) => serve(data));
