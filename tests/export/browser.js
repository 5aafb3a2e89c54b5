// Opens a GLB in viewer.js, in Chromium. The page's requests are answered from files, so nothing touches the network.
import path from "node:path";
import { chromium } from "playwright-core";
import { root } from "../cli/program.js";

const imports = { three: "/node_modules/three/build/three.module.js", "three/": "/node_modules/three/" };
const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script><body style="margin: 0">`;

export const CHROMIUM = process.env.STREW_CHROMIUM ?? "/usr/bin/chromium";

// WebGPU, on an adapter that is software.
export const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

export function openBrowser(flags = []) {
  return chromium.launch({
    executablePath: CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags],
  });
}

// Hands `use` a blank page. Any error on it is thrown.
export async function withPage(size, use) {
  const browser = await openBrowser();
  try {
    const page = await browser.newPage({ viewport: size });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    const result = await use(page);
    if (errors.length > 0) {
      throw new Error(errors.join("\n"));
    }
    return result;
  } finally {
    await browser.close();
  }
}

// Hands `use` the page, where the viewer is `window.viewer`.
export function withViewer(glbPath, size, use) {
  return withPage(size, async (page) => {
    await page.route("http://localhost/**", (route) => {
      const wanted = new URL(route.request().url()).pathname;
      if (wanted === "/") {
        return route.fulfill({ contentType: "text/html", body: html });
      }
      return route.fulfill({ path: wanted === "/scene.glb" ? glbPath : path.join(root, wanted) });
    });
    await page.goto("http://localhost/");
    await page.evaluate(async () => {
      const { Viewer } = await import("/tests/export/viewer.js");
      window.viewer = await Viewer.open("/scene.glb");
    });
    return use(page);
  });
}
