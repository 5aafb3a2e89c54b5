// The list of keys.
import { element } from "../dom.js";

const COMMAND = /Mac|iPad/.test(navigator.userAgent) ? "Cmd" : "Ctrl";

const KEYS: [keys: string[], effect: string][] = [
  [["Drag"], "Orbit, or look around. With a brush, hold Alt or use the right button"],
  [["Shift", "Drag"], "Pan, as the middle button does"],
  [["Wheel"], "Zoom toward the pointer"],
  [["W", "A", "S", "D"], "Move; faster with Shift"],
  [["Q", "E"], "Sink and rise, while flying"],
  [["V"], "Switch between meshes and voxels"],
  [["1 to 7"], "Take up a tool"],
  [["[", "]"], "Make the brush smaller or larger"],
  [["Esc"], "Drop a stroke, a drag or a drawing"],
  [["Delete"], "Remove what is selected"],
  [["←", "→"], "Step a slider"],
  [["Enter"], "Set what you typed; Esc drops it"],
  [[COMMAND, "Z"], "Undo"],
  [[COMMAND, "Shift", "Z"], "Redo"],
];

/** A button, and what it opens. */
export function help(): HTMLElement[] {
  const lines = KEYS.flatMap(([keys, effect]) => [
    element("dt", { class: "line" }, ...keys.map((key) => element("kbd", {}, key))),
    element("dd", {}, effect),
  ]);
  const attributes = { id: "help", class: "card", popover: true, role: "dialog", "aria-label": "Keys" };
  return [
    element("button", { class: "plain", popovertarget: "help" }, "Keys"),
    element("div", attributes, element("h2", {}, "Keys"), element("dl", {}, ...lines)),
  ];
}
