// "strew/webgpu" from the installed package, in Chromium. All its tests share one page.
import test from "node:test";
import { openGpuPage } from "./gpu_harness.js";
import { testRays } from "./gpu_rays.js";

const gpu = await openGpuPage(test);
testRays(gpu);
