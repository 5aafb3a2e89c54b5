// The top bar, and the keys for undo and redo.
import { switcher, toggle } from "../controls.js";
import { button, element, group, icon, liveText, setText } from "../dom.js";
import type { Control } from "../dom.js";
import { ICONS } from "../icons.js";
import type { Viewport, Voxels } from "../parts.js";
import type { LiveSession } from "../session.js";
import { exportMenu } from "./export.js";
import { help } from "./help.js";

function stepButton(session: LiveSession, way: "undo" | "redo", word: string): Control {
  const name = element("span", { class: "clip" });
  const made = button([icon(ICONS[way]), name], () => session[way](), { class: "plain step" });
  const refresh = () => {
    const step = session.state[way];
    made.title = made.ariaLabel = step === null ? word : `${word}: ${step}`;
    made.disabled = step === null || !session.canEdit;
    setText(name, step ?? word);
  };
  return { element: made, refresh };
}

function listenForSteps(session: LiveSession): void {
  addEventListener("keydown", (event) => {
    const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace(/^Key/, "").toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) {
      return;
    }
    // Text that is typed but not yet entered is the browser's to undo.
    const { target } = event;
    const isTyped =
      target instanceof HTMLInputElement && target.type === "text" && target.value !== target.defaultValue;
    if (isTyped || document.querySelector("dialog[open]")) {
      return;
    }
    event.preventDefault();
    if (session.canEdit) {
      void (event.shiftKey || key === "y" ? session.redo() : session.undo());
    }
  });
}

export function createTopBar(container: HTMLElement, session: LiveSession, viewport: Viewport, voxels: Voxels): void {
  const option = <Key extends "camera" | "hasWind" | "hasShadows">(key: Key) => ({
    get: () => viewport[key],
    set: (value: Viewport[Key]) => (viewport[key] = value),
  });
  const title = group(
    element("div", { class: "line title" }),
    element("span", { class: "brand" }, "strew"),
    liveText(element("h1", { class: "clip" }), () => session.state.name),
  );
  const voxelToggle = toggle("Voxels", { get: () => voxels.isOn, set: (isOn) => (voxels.isOn = isOn) });
  Object.assign(voxelToggle.element, { title: "See it in voxels (V)", ariaKeyShortcuts: "V" });
  const meshOptions = element("fieldset", { class: "line" });
  const bar = group(
    container,
    title,
    stepButton(session, "undo", "Undo"),
    stepButton(session, "redo", "Redo"),
    element("span", { class: "grow" }),
    switcher(
      "Camera",
      [
        ["orbit", "Orbit"],
        ["fly", "Fly"],
      ],
      option("camera"),
    ),
    button(icon(ICONS.frame), () => viewport.frame(), {
      class: "icon",
      "aria-label": "See it all",
      title: "See it all",
    }),
    element("hr"),
    group(meshOptions, toggle("Wind", option("hasWind")), toggle("Shadows", option("hasShadows"))),
    voxelToggle,
    element("hr"),
    ...help(),
    exportMenu(session),
  );
  session.watch(({ name }) => {
    document.title = `${name} – strew studio`;
    bar.refresh();
  });
  voxels.watch(() => {
    meshOptions.disabled = voxels.isOn;
    voxelToggle.refresh();
  });
  listenForSteps(session);
}
