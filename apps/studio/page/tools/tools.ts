// The tool bar and the inspector, and the pointer and keys that drive the current tool.
import { button, byId, element, group, icon, iconButton, isTyping, liveText, slots } from "../dom.js";
import type { Control } from "../dom.js";
import { ICONS } from "../icons.js";
import type { Session, Viewport, Voxels } from "../parts.js";
import type { Selection } from "../selection.js";
import { addTool, eraseTool, gladeTool, paintTool } from "./brushes.js";
import { areaTool, curveTool } from "./draw.js";
import { Outlines } from "./outlines.js";
import { CLICK_PIXELS, distance, pixelOf } from "./plan.js";
import { selectTool } from "./select.js";
import { shapeSubject } from "./shape.js";
import { isUndoKey } from "./tool.js";
import type { Drag, Subject, Tool, Workshop } from "./tool.js";

class Toolbox implements Workshop {
  subject: Subject | null = null;
  readonly handles = element("fieldset", { id: "handles", class: "editing", "aria-label": "Handles" });
  private readonly bar = byId("tool-bar");
  private readonly tools: [select: Tool, ...others: Tool[]];
  private readonly controls: Control;
  private tool: Tool;
  private drag: Drag | null = null;
  /** A press that the camera has, while it may yet turn out to be a click. */
  private press: PointerEvent | null = null;

  constructor(
    readonly session: Session,
    readonly viewport: Viewport,
    readonly layer: Selection,
    private readonly voxels: Voxels,
  ) {
    const outlines = new Outlines(session, viewport);
    const inspectShape = (name: string) => this.inspect(shapeSubject(this, outlines, name));
    this.tool = selectTool(this, outlines, inspectShape);
    const brushes = [gladeTool, paintTool, eraseTool, addTool].map((make) => make(this));
    this.tools = [this.tool, ...brushes, curveTool(this, inspectShape), areaTool(this, inspectShape)];
    this.controls = this.buildBar();
    byId("view").after(this.handles);
    this.listen();
    session.watch(() => this.refresh());
    layer.watch(() => this.refresh());
    voxels.watch(() => voxels.isOn && this.putAway());
  }

  refresh(): void {
    this.subject?.refresh();
    this.controls.refresh();
  }

  inspect(subject: Subject | null): void {
    if (subject) this.choose(this.tools[0]);
    this.subject?.close();
    this.subject = subject;
    const close = iconButton(ICONS.cross, "Close the inspector", () => this.inspect(null));
    const header = element("header", { class: "line" }, element("h2", { class: "grow clip" }, subject?.title), close);
    byId("inspector").replaceChildren(...(subject ? [header, subject.element] : []));
    this.refresh();
  }

  start(drag: Drag, event: PointerEvent): void {
    this.drag = drag;
    this.viewport.canvas.setPointerCapture(event.pointerId);
  }

  private choose(tool: Tool): void {
    if (tool === this.tool) return;
    this.endDrag()?.cancel();
    this.tool.leave?.();
    this.tool = tool;
    this.viewport.canvas.style.cursor = tool === this.tools[0] ? "" : "crosshair";
    this.refresh();
  }

  /** The voxel view has no rings, handles or outlines. */
  private putAway(): void {
    this.endDrag()?.cancel();
    this.choose(this.tools[0]);
    if (this.subject) this.inspect(null);
  }

  private endDrag(): Drag | null {
    const { drag } = this;
    this.drag = null;
    return drag;
  }

  private buildBar(): Control {
    const buttons = this.tools.map((tool, index): Control => {
      const key = String(index + 1);
      const content = [icon(tool.icon), tool.name, element("small", { "aria-hidden": "true" }, key)];
      const made = button(content, () => this.choose(tool), { class: "plain", "aria-keyshortcuts": key });
      return { element: made, refresh: () => made.setAttribute("aria-pressed", String(tool === this.tool)) };
    });
    return group(
      this.bar,
      group(element("div", { class: "tools" }), ...buttons),
      slots(element("div"), () => [[this.tool.name, () => this.tool.options]]),
      liveText(element("p", { class: "hint quiet", role: "status" }), () => this.tool.hint()),
    );
  }

  /** Presses and keys are caught on their way down, so that the tool has its say before the camera and the menus. */
  private listen(): void {
    const { canvas } = this.viewport;
    byId("view").addEventListener("pointerdown", (event) => this.onPress(event), { capture: true });
    canvas.addEventListener("pointermove", (event) => {
      if (this.press && distance(pixelOf(event), pixelOf(this.press)) >= CLICK_PIXELS) this.press = null;
      this.tool.hover?.(this.voxels.isOn ? null : event);
      this.drag?.move(event);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (this.press) this.tool.click?.(event);
      this.press = null;
      this.endDrag()?.finish();
    });
    canvas.addEventListener("pointercancel", () => this.endDrag()?.cancel());
    canvas.addEventListener("pointerleave", () => this.tool.hover?.(null));
    addEventListener("keydown", (event) => {
      if (!this.onKey(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }, { capture: true });
  }

  private get isUsable(): boolean {
    return !this.bar.matches(":disabled") && this.session.state.world !== null;
  }

  private onPress(event: PointerEvent): void {
    const isForTool = event.button === 0 && event.isPrimary && !event.altKey && this.isUsable && !this.voxels.isOn;
    const drag = (isForTool && this.tool.grab?.(event)) || null;
    this.viewport.isLeftButtonFree = drag === null;
    this.press = isForTool && !drag ? event : null;
    if (drag) this.start(drag, event);
  }

  private onKey(event: KeyboardEvent): boolean {
    if (this.drag && (event.key === "Escape" || isUndoKey(event))) {
      this.endDrag()?.cancel();
      return true;
    }
    if (this.drag || !this.isUsable || isTyping(event) || document.querySelector(":modal, :popover-open")) return false;
    if (this.tool.press?.(event)) return true;
    // By the key's place, since some keyboards need Shift for a digit.
    const tool = event.key === "Escape" ? this.tools[0] : this.tools[Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1];
    if (!tool || event.ctrlKey || event.metaKey || event.altKey) return false;
    this.voxels.isOn &&= event.key === "Escape";
    if (tool === this.tool) return false;
    this.choose(tool);
    return true;
  }
}

export function createTools(session: Session, viewport: Viewport, layer: Selection, voxels: Voxels): void {
  new Toolbox(session, viewport, layer, voxels);
}
