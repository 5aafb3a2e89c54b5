// "strew/webgpu" from the installed package, in Chromium. All its tests share one page.
import test from "node:test";
import { testDevices } from "./gpu_devices.js";
import { testFrames } from "./gpu_frames.js";
import { openGpuPage } from "./gpu_harness.js";
import { testLight } from "./gpu_light.js";
import { testRays } from "./gpu_rays.js";
import { testUpdates } from "./gpu_updates.js";

const gpu = await openGpuPage(test);
testRays(gpu);
testLight(gpu);
testUpdates(gpu);
testFrames(gpu);
testDevices(gpu);
