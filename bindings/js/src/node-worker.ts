// "strew/worker" for Node's worker threads.
import { parentPort } from "node:worker_threads";
import { serve } from "./voxel/post.js";

if (!parentPort) {
  throw new Error("strew/worker is for a worker to run, not for the main thread");
}
parentPort.on("message", serve);
