// Works the studio's page with the mouse and the keys alone, and waits on what the page shows.
// Screenshots go to the folder that STREW_SCREENSHOTS names, if any.
import assert from "node:assert/strict";
import path from "node:path";
import { openBrowser } from "../export/browser.js";

const screenshots = process.env.STREW_SCREENSHOTS;

// Drawing in software costs by the pixel and by the triangle.
const [SCALE, TRIANGLES] = screenshots ? [1, 300_000] : [0.25, 30_000];

export const shifted = ([x, y], right, down) => [x + right, y + down];

export class Artist {
  // Each error that the page logs, and each address that it asks for outside the studio's own.
  faults = [];

  // `flags` are the browser's, and `script` runs in the page before its own.
  static async open(test, studio, { scale = SCALE, flags, script = "" } = {}) {
    const artist = new Artist();
    const browser = await openBrowser(flags);
    test.after(() => browser.close());
    const look = { viewport: { width: 1100, height: 650 }, deviceScaleFactor: scale };
    const page = (artist.page = await browser.newPage({ ...look, reducedMotion: "reduce" }));
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => artist.faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && artist.faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(studio.address) || artist.faults.push(request.url()));
    await page.addInitScript(script);
    await page.goto(`${studio.address}#triangles=${TRIANGLES}`);
    await artist.click("Shadows");
    await artist.rest();
    artist.inspector = page.getByRole("group", { name: "Inspector" });
    return artist;
  }

  find(role, name) {
    return this.page.getByRole(role, { name, exact: true });
  }

  async middleOf(name) {
    const { x, y, width, height } = await this.find("button", name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  // A button by its name, or a pixel. Playwright's own click waits for several frames, which are slow here.
  async click(target) {
    await this.page.mouse.click(...(typeof target === "string" ? await this.middleOf(target) : target));
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  async type(name, text) {
    await this.find("textbox", name).fill(text);
    await this.press("Enter");
    await this.find("textbox", name).blur();
  }

  // Leaves the button down.
  async hold(first, ...rest) {
    await this.page.mouse.move(...first);
    await this.page.mouse.down();
    for (const pixel of rest) {
      await this.page.mouse.move(...pixel);
    }
  }

  release() {
    return this.page.mouse.up();
  }

  async drag(...pixels) {
    await this.hold(...pixels);
    await this.release();
  }

  async zoom(pixel, amount) {
    await this.page.mouse.move(...pixel);
    // The wheel's event comes some time after the call returns.
    const watch = () => ({ turned: new Promise((resolve) => addEventListener("wheel", () => resolve())) });
    const watcher = await this.page.evaluateHandle(watch);
    await this.page.mouse.wheel(0, -amount * SCALE);
    await watcher.evaluate(({ turned }) => turned);
    await this.rest();
  }

  // Until the view shows the world as it now is.
  rest() {
    return this.until(() => document.querySelector('canvas[aria-busy="false"]'));
  }

  until(isSo, argument) {
    return this.page.waitForFunction(isSo, argument, { polling: 20 });
  }

  // Until that is the next step to undo.
  offers(step) {
    const label = step === null ? "Undo" : `Undo: ${step}`;
    return this.until((name) => [...document.querySelectorAll("button")].some((any) => any.ariaLabel === name), label);
  }

  async saved(step) {
    await this.offers(step);
    await this.rest();
  }

  // Until the part of the page that a selector finds has that text in it.
  shows(selector, text) {
    return this.until(([part, words]) => document.querySelector(part)?.textContent.includes(words), [selector, text]);
  }

  // Clicks a pixel with Select, and gives the inspector's title.
  async inspect(pixel) {
    await this.press("Escape");
    await this.click(pixel);
    await this.until(() => document.querySelector("#inspector p, #inspector output"));
    return this.inspector.getByRole("heading").textContent();
  }

  // Clicks around a pixel, further and further out, until the inspector has a title. Gives the pixel where it did.
  async seek(title, [x, y]) {
    for (let turn = 0; turn < 100; turn++) {
      const pixel = [x + 7 * Math.sqrt(turn) * Math.cos(2.4 * turn), y + 7 * Math.sqrt(turn) * Math.sin(2.4 * turn)];
      if ((await this.inspect(pixel)) === title) {
        return pixel;
      }
    }
    assert.fail(`nothing near ${x}, ${y} is "${title}"`);
  }

  async instance() {
    const [id, position] = await Promise.all(["Id", "Position"].map((name) => this.find("status", name).textContent()));
    const [x, , z] = position.split(", ").map(Number);
    return { id, x, z };
  }

  async photograph(name) {
    if (screenshots) {
      await this.rest();
      await this.page.screenshot({ path: path.join(screenshots, `${name}.png`) });
    }
  }
}
