// The current layer's panel.
import { actionMenu, row, switcher } from "../controls.js";
import { button, element, group, iconButton, liveText, slots } from "../dom.js";
import type { Control, Slot } from "../dom.js";
import { ICONS } from "../icons.js";
import type { Session, Viewport, Voxels } from "../parts.js";
import { deleteLayer } from "../recipe/layers.js";
import { keysOf } from "../recipe/values.js";
import type { Selection } from "../selection.js";
import { LayerEditor } from "./editor.js";
import { habitatOffers, habitatRules } from "./habitat.js";
import { ownModelAdder, ownModels, spanModelAdder, spanModelRules } from "./models.js";
import { placementOffers, placementRules } from "./placement.js";
import { poseRules } from "./pose.js";
import { SEED_CAUTION, seedControl } from "./seed.js";

type OverlayKind = "weight" | "rejected" | null;

const OVERLAYS: [OverlayKind, string][] = [
  [null, "None"],
  ["weight", "Weight"],
  ["rejected", "Rejected"],
];

/** The keys that have controls. */
const SHOWN = new Set([
  ...["models", "span", "seed", "pattern", "density", "spacing", "grid", "at", "around"],
  ...["along", "every", "step", "count", "side", "jitter"],
  ...["slope", "altitude", "clumps", "mask", "inside", "avoid", "near"],
  ...["scale", "edge_scale", "yaw", "align", "offset", "footprint"],
]);

function section(title: string, rules: () => Slot[], ...extras: Control[]): Slot {
  const build = () => {
    const heading = group(element("div", { class: "line" }), element("h3", { class: "grow" }, title), ...extras);
    return group(element("section", { "aria-label": title }), heading, slots(element("div"), rules));
  };
  return [title, build];
}

function note(text: () => string, className = "quiet"): Control {
  return liveText(element("p", { class: className }), text);
}

function ruleAdder(editor: LayerEditor): Control {
  const offers = () => [...placementOffers(editor), ...habitatOffers(editor)];
  const add = (text: string) => {
    const offer = offers().find((each) => each.text === text);
    return offer && editor.commit(`Add ${text.replace(/^./, (letter) => letter.toLowerCase())}`, offer.change);
  };
  return actionMenu("Add a rule", () => offers().map(({ text, heading }) => [text, text, heading]), add);
}

function handEdits(editor: LayerEditor): Slot[] {
  const { session, name } = editor;
  const counted = (count = 0) => (count === 1 ? "1 edit" : `${count.toLocaleString("en")} edits`);
  const orphans = (): Control => {
    const lost = () => {
      const count = editor.placed?.orphans;
      return `${counted(count)} ${count === 1 ? "has lost its instance" : "have lost their instances"}.`;
    };
    const forget = () =>
      session.commit({ name: `Forget lost edits of ${name}`, action: { kind: "forget", layer: name } });
    return group(element("div", { class: "line" }), note(lost, "warning grow"), button("Forget lost edits", forget));
  };
  return [
    ["count", () => note(() => `${counted(editor.placed?.edits)}. ${SEED_CAUTION}`)],
    ...(editor.placed?.orphans ? [["orphans", orphans] as const] : []),
  ];
}

function otherKeys(editor: LayerEditor): string[] {
  const ofSpan = editor.has("span", "file") ? [] : keysOf(editor.get("span")).filter((key) => key !== "models");
  return [...keysOf(editor.get()).filter((key) => !SHOWN.has(key)), ...ofSpan.map((key) => `span.${key}`)];
}

function panel(editor: LayerEditor, overlay: Control): Control {
  const { session, name } = editor;
  const remove = () => session.commit({ name: `Delete ${name}`, settings: (recipe) => deleteLayer(recipe, name) });
  const title = group(
    element("div", { class: "line" }),
    element("h2", { class: "grow clip", title: name }, name),
    seedControl(session, name),
    iconButton(ICONS.bin, `Delete ${name}`, remove),
  );
  const anywhere: Slot = ["anywhere", () => note(() => "Anywhere, until you add a rule.")];
  const others: Slot = [
    "others",
    () => note(() => `${otherKeys(editor).join(", ")}. The studio leaves these as they are.`),
  ];
  const where = () => (habitatRules(editor).length > 0 ? habitatRules(editor) : [anywhere]);
  const edits = section("Hand edits", () => handEdits(editor));
  const models = section("Models", () => ownModels(editor), ownModelAdder(editor));
  const span = section("Span", () => spanModelRules(editor), spanModelAdder(editor));
  const rules = [
    section("Placement", () => placementRules(editor)),
    section("Where", where, ruleAdder(editor)),
    section("Pose", () => poseRules(editor)),
  ];
  const sections = slots(element("div"), () => [
    ...(editor.placed?.edits ? [edits] : []),
    models,
    ...(editor.has("along") ? [span] : []),
    ...rules,
    ...(otherKeys(editor).length > 0 ? [section("Also in the recipe", () => [others])] : []),
  ]);
  return group(element("div"), group(element("header"), title, overlay), sections);
}

export function createLayerPanel(
  container: HTMLElement,
  session: Session,
  selection: Selection,
  viewport: Viewport,
  voxels: Voxels,
): void {
  let kind: OverlayKind = null;
  const showOverlay = () => {
    const layer = selection.get();
    viewport.overlay = kind && layer !== null ? { kind, layer } : null;
  };
  const choose = (chosen: OverlayKind) => {
    kind = chosen;
    voxels.isOn &&= chosen === null;
    showOverlay();
  };
  const overlay = () => row("Overlay", undefined, switcher("Overlay", OVERLAYS, { get: () => kind, set: choose }));
  const shown = slots(container, () => {
    const name = selection.get();
    if (name === null || session.recipe === undefined) {
      return [];
    }
    return [[name, () => panel(new LayerEditor(session, name), overlay())]];
  });
  session.watch(shown.refresh);
  selection.watch(shown.refresh);
  selection.watch(showOverlay);
  voxels.watch(() => {
    if (voxels.isOn && kind !== null) {
      choose(null);
      shown.refresh();
    }
  });
}
