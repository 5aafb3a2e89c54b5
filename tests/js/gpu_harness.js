// A page with WebGPU and the installed package. Its requests are answered from files, so nothing touches the network.
import path from "node:path";
import { root } from "../cli/program.js";
import { openBrowser, SOFTWARE_WEBGPU } from "../export/browser.js";
import { Project } from "./project.js";

const dist = "/node_modules/strew/dist";
const imports = { strew: `${dist}/index.js`, "strew/webgpu": `${dist}/webgpu/index.js` };
const html = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`;

// `owner.after` is given what there is to clear up.
export async function openGpuPage(owner, launch = () => openBrowser(SOFTWARE_WEBGPU)) {
  const project = new Project(owner);
  const browser = await launch();
  owner.after(() => browser.close());
  const page = await browser.newPage();

  // Chromium gives WebGPU's uncaptured errors as warnings.
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  await page.route("http://localhost/**", (route) => {
    const wanted = new URL(route.request().url()).pathname;
    const file = wanted.startsWith("/tests/") ? path.join(root, wanted) : project.path(wanted);
    return route.fulfill(wanted === "/" ? { contentType: "text/html", body: html } : { path: file });
  });
  await page.goto("http://localhost/");
  const kit = await page.evaluateHandle(() => import("/tests/js/gpu_page.js"));

  // Calls `work` in the page, with what gpu_page.js exports and with `argument`. Any complaint of the page's is thrown.
  async function inPage(work, argument) {
    const result = await kit.evaluate(work, argument).catch((error) => void complaints.push(error.stack));
    await kit.evaluate(({ renderer }) => renderer.finished());
    if (complaints.length > 0) {
      throw new Error(complaints.splice(0).join("\n"));
    }
    return result;
  }
  return { project, browser, page, inPage };
}
