// The voxel view's controls, notes and figures, which take the places of the tools and the statistics.
import { linear, slider, toggle } from "../controls.js";
import { button, byId, element, group, isTyping, liveText } from "../dom.js";
import type { Control } from "../dom.js";
import type { VoxelReport, Voxels } from "../parts.js";
import type { Diorama } from "../protocol.js";

const whole = new Intl.NumberFormat("en");
const brief = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function sizeText(bytes: number): string {
  const [unit, name] = bytes < 1e3 ? [1, "B"] : bytes < 1e6 ? [1e3, "kB"] : [1e6, "MB"];
  return `${brief.format(bytes / unit)} ${name}`;
}

type Figure = [words: string, title: string, show: (diorama: Diorama, report: VoxelReport) => string | null];

const FIGURES: Figure[] = [
  ["voxels", "The scene's size", ({ size }) => size.map(whole.format).join(" × ")],
  ["a metre", "The recipe's render.resolution, or one that suits", ({ resolution }) => brief.format(resolution)],
  ["instances", "In this part of the world", ({ instances }) => whole.format(instances)],
  ["uploaded", "Once, for the whole scene", (_, { uploaded }) => uploaded && sizeText(uploaded.scene)],
  ["a frame", "Uploaded for the last change", (_, { uploaded }) => (uploaded?.frame ? sizeText(uploaded.frame) : null)],
];

function hintFor({ diorama, isPreparing, isBuilding, isElsewhere, isFoggedOut }: VoxelReport): string {
  if (isPreparing || isBuilding) {
    return isPreparing ? "Preparing the graphics card…" : "Building the voxels…";
  }
  if (isElsewhere) {
    return diorama?.isFixed
      ? "The recipe's render.region lies elsewhere. Frame it goes there."
      : "The voxels lie elsewhere. Move here brings them, and Frame it goes to them.";
  }
  if (isFoggedOut) {
    return "From here the recipe's render.fog hides the voxels. Frame it goes nearer.";
  }
  const omission = diorama?.omitsSmall ? "Some instances are too small to show. " : "";
  return `${omission}Tools and overlays work in the mesh view: V or a tool's key goes back.`;
}

function sunSlider(voxels: Voxels, label: string, index: 0 | 1, least: number, most: number): Control {
  const set = (angle: number) => (voxels.sun = index === 0 ? [angle, voxels.sun[1]] : [voxels.sun[0], angle]);
  const binding = { get: () => voxels.sun[index], set, preview: set };
  return slider(label, linear(least, most, 1, "°"), binding, index === 0 ? "from" : "Sun");
}

function controls(voxels: Voxels, report: () => VoxelReport): Control {
  const option = (key: "isWalking" | "hasHeatMap") => ({
    get: () => voxels[key],
    set: (value: boolean) => (voxels[key] = value),
  });
  const mover = button("Move here", () => voxels.moveHere());
  const framer = button("Frame it", () => voxels.frame(), { title: "Go to the recipe's camera, or see it whole" });
  const walk = toggle("Walk", { ...option("isWalking"), get: () => voxels.isWalking && !!report().diorama?.hasCrowd });
  const sun = [sunSlider(voxels, "Sun elevation", 1, -12, 90), sunSlider(voxels, "Sun azimuth", 0, 0, 360)];
  const parts = [mover, framer, walk, toggle("Heat map", option("hasHeatMap")), ...sun];
  const line = group(element("div", { class: "line" }), ...parts);
  const refresh = () => {
    const { diorama, isElsewhere, isFoggedOut } = report();
    mover.disabled = diorama?.isFixed ?? false;
    mover.title = mover.disabled ? "The recipe's render.region is shown" : "Show the part in the middle of the view";
    framer.disabled = !diorama;
    framer.classList.toggle("primary", isElsewhere || isFoggedOut);
    walk.element.toggleAttribute("disabled", !diorama?.hasCrowd);
    sun.forEach(({ element }) => (element.hidden = !diorama));
    line.refresh();
  };
  return { element: line.element, refresh };
}

function figure([words, title, show]: Figure, report: () => VoxelReport): Control {
  const text = ({ diorama } = report()) => (diorama && show(diorama, report())) ?? "";
  const number = liveText(element("b"), text);
  const made = element("span", { title }, number.element, ` ${words}`);
  const refresh = () => {
    number.refresh();
    made.hidden = number.element.hidden;
  };
  return { element: made, refresh };
}

function listenForKey(voxels: Voxels): void {
  addEventListener("keydown", (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
    if (event.key.toLowerCase() === "v" && isPlain && !isTyping(event) && !document.querySelector(":modal")) {
      voxels.isOn = !voxels.isOn;
    }
  });
}

export function createVoxelBar(voxels: Voxels): void {
  let report = voxels.report;
  const now = () => report;
  const bar = group(
    byId("voxel-bar"),
    controls(voxels, now),
    liveText(element("p", { class: "hint quiet", role: "status" }), () => hintFor(report)),
    liveText(element("p", { class: "hint warning", role: "alert" }), () =>
      report.obstacle ? `This is the CPU's picture, because ${report.obstacle}` : "",
    ),
    liveText(element("p", { class: "hint error", role: "alert" }), () =>
      report.failure ? `The voxels cannot be shown: ${report.failure}` : "",
    ),
  );
  const figures = group(byId("voxel-figures"), ...FIGURES.map((each) => figure(each, now)));
  voxels.watch(() => {
    report = voxels.report;
    bar.element.hidden = !voxels.isOn;
    figures.element.hidden = !report.diorama;
    byId("tool-bar").hidden = byId("statistics").hidden = voxels.isOn;
    bar.refresh();
    figures.refresh();
  });
  listenForKey(voxels);
}
