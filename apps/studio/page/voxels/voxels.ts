// The voxel view. It lies over the mesh view, whose camera it shares, and joins the dioramas that the program builds to
// whichever painter can draw them.
import { NOT_FOUND, RequestError } from "../client.js";
import { element } from "../dom.js";
import { messageOf } from "../notify.js";
import type { Session, Stop, Viewport, VoxelReport, Voxels } from "../parts.js";
import type { Diorama, Point, Sun, Vector } from "../protocol.js";
import { Builder, type Order } from "./builder.js";
import { Card } from "./card.js";
import { Easel } from "./easel.js";
import type { Painter, Shot } from "./painter.js";
import { Processor } from "./processor.js";

// Seconds that crowds walk between two frames. Each frame must differ to lead to the next, and a hidden tab has none.
const [SHORTEST_STRIDE, LONGEST_STRIDE] = [0.001, 1];

// The share of the way through the fog at which little can be made out.
const THICK_FOG = 0.7;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

// Metres from a point to the scene's box.
function gapTo({ origin, size, resolution }: Diorama, point: Vector): number {
  const nearest = (at: number, axis: number) => clamp(at, origin[axis], origin[axis] + size[axis] / resolution);
  return Math.hypot(...point.map((at, axis) => at - nearest(at, axis)));
}

class VoxelView implements Voxels {
  readonly #frame = element("div", { id: "voxels", role: "img", "aria-label": "The world in voxels", hidden: true });
  readonly #listeners = new Set<() => void>();
  readonly #processor = new Processor();
  readonly #card = new Card({
    onNews: () => this.#wake(),
    onGone: (diorama) => this.#onGone(diorama),
  });
  readonly #easel = new Easel({
    pose: () => this.#pose(),
    onFrame: (painter) => this.#onFrame(painter),
    onFailure: ({ moment }, error) => this.#onFailure(moment.diorama, error),
  });

  // Null while the view is off.
  #builder: Builder | null = null;
  #place: Omit<Order, "hidden"> = { focus: [0, 0], bearing: 0 };
  #ordered = "";
  // Why the last frame could not be drawn.
  #failure: string | null = null;
  #hasHeatMap = false;
  // What the user has chosen. The sun lasts until the recipe's changes.
  #isWalking: boolean | null = null;
  #sun: { chosen: Sun; over: string } | null = null;
  #walked = 0;
  #walkedAt: number | null = null;

  constructor(
    container: HTMLElement,
    private readonly session: Session,
    private readonly viewport: Viewport,
  ) {
    container.append(this.#frame);
    session.watch(() => this.#follow());
    viewport.watch(() => this.#follow());
    addEventListener("pagehide", () => (this.isOn = false));
  }

  get isOn(): boolean {
    return this.#builder !== null;
  }

  set isOn(isOn) {
    if (isOn === this.isOn) {
      return;
    }
    this.#builder?.leave();
    this.#builder = isOn ? new Builder(() => this.#wake()) : null;
    [this.#ordered, this.#failure] = ["", null];
    this.#frame.hidden = !isOn;
    this.#frame.replaceChildren();
    this.#card.forget();
    this.viewport.isCovered = false;
    if (isOn) {
      void this.#card.prepare();
      this.moveHere();
    }
    this.#wake();
  }

  get hasHeatMap(): boolean {
    return this.#hasHeatMap;
  }

  set hasHeatMap(hasHeatMap) {
    this.#hasHeatMap = hasHeatMap;
    this.#wake();
  }

  // The processor's picture is fine only while nothing moves, so there crowds wait to be asked.
  get isWalking(): boolean {
    return this.#isWalking ?? !(this.#obstacle || matchMedia("(prefers-reduced-motion)").matches);
  }

  set isWalking(isWalking) {
    this.#isWalking = isWalking;
    this.#wake();
  }

  get sun(): Sun {
    const [azimuth, elevation] = this.#diorama?.sun ?? [0, 0];
    const rounded: Sun = [(Math.round(azimuth) + 3600) % 360, Math.round(10 * elevation) / 10];
    return this.#sun?.over === this.#recipeSun ? this.#sun.chosen : rounded;
  }

  set sun([azimuth, elevation]) {
    this.#sun = { chosen: [clamp(azimuth, 0, 360), clamp(elevation, -90, 90)], over: this.#recipeSun };
    this.#wake();
  }

  get report(): VoxelReport {
    const isOnCard = this.#frame.contains(this.#card.canvas);
    const { camera, focus } = this.viewport.viewpoint;
    const diorama = this.#diorama;
    const [x, z] = focus;
    const [minX, minZ, maxX, maxZ] = diorama?.region ?? [x, z, x, z];
    return {
      diorama,
      isElsewhere: x < minX || x > maxX || z < minZ || z > maxZ,
      isFoggedOut: diorama !== null && gapTo(diorama, camera.position) > THICK_FOG * (diorama.fog ?? Infinity),
      isBuilding: this.#isBuilding,
      isPreparing: this.#card.isPreparing,
      failure: this.#builder?.failure ?? this.#failure,
      obstacle: this.#obstacle,
      uploaded: isOnCard ? this.#card.uploaded : null,
    };
  }

  moveHere(): void {
    const { camera, focus } = this.viewport.viewpoint;
    const [[x, , z], [toX, , toZ]] = [camera.position, camera.target];
    this.#place = { focus, bearing: Math.round((Math.atan2(x - toX, toZ - z) * 180) / Math.PI) };
    this.#follow();
  }

  frame(): void {
    if (this.#diorama) {
      this.viewport.stand(this.#diorama.camera);
    }
  }

  watch(listener: () => void): Stop {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  get #diorama(): Diorama | null {
    return this.#builder?.diorama ?? null;
  }

  get #recipeSun(): string {
    return JSON.stringify((this.session.recipe as { render?: { sun?: unknown } } | undefined)?.render?.sun ?? null);
  }

  get #obstacle(): string | null {
    return this.#card.obstacleTo(this.#diorama);
  }

  // Or sending it to the card.
  get #isBuilding(): boolean {
    const isOnItsWay = this.#card.isBehind && this.#card.moment?.diorama !== this.#diorama;
    return this.#builder !== null && (this.#builder.isBusy || isOnItsWay);
  }

  // Orders a diorama if the last order no longer stands for what should be seen.
  #follow(): void {
    const { world } = this.session.state;
    if (!this.#builder || !world) {
      return;
    }
    const [minX, minZ, maxX, maxZ] = world.region;
    const focus: Point = [clamp(this.#place.focus[0], minX, maxX), clamp(this.#place.focus[1], minZ, maxZ)];
    const hidden = world.layers.map(({ name }) => name).filter((name) => !this.viewport.isShown(name));
    const order = { ...this.#place, focus, hidden };
    const key = JSON.stringify([world.version, order]);
    if (key !== this.#ordered) {
      this.#ordered = key;
      this.#builder.order(order);
    }
    this.#wake();
  }

  #wake(): void {
    this.#easel.wake();
    this.#tell();
  }

  #secondsIn({ hasCrowd, seconds: [start, end] }: Diorama): number {
    const now = performance.now() / 1000;
    const isWalking = hasCrowd && this.isWalking && !this.session.isStopped;
    this.#walked += isWalking ? clamp(now - (this.#walkedAt ?? now), SHORTEST_STRIDE, LONGEST_STRIDE) : 0;
    this.#walkedAt = isWalking ? now : null;
    return hasCrowd && end > start ? start + (this.#walked % (end - start)) : start;
  }

  #pose(): { painter: Painter; shot: Shot } | null {
    const diorama = this.#diorama;
    if (!diorama) {
      return null;
    }
    const painter = this.#obstacle ? this.#processor : this.#card;
    const sun = this.#sun?.over === this.#recipeSun ? this.#sun.chosen : diorama.sun;
    painter.follow({ diorama, seconds: this.#secondsIn(diorama), sun });
    const { moment } = painter;
    const { clientWidth: width, clientHeight: height } = this.#frame;
    const { camera } = this.viewport.viewpoint;
    return moment && { painter, shot: { moment, camera, heatMap: this.#hasHeatMap, width, height } };
  }

  // Until a painter has drawn, what was there before stays in sight.
  #onFrame(painter: Painter | null): void {
    if (painter && this.#diorama) {
      this.#failure = null;
      if (!this.#frame.contains(painter.canvas)) {
        this.#frame.replaceChildren(painter.canvas);
        this.viewport.isCovered = true;
      }
    }
    this.#tell();
  }

  #onFailure(diorama: Diorama, error: unknown): void {
    if (error instanceof RequestError && error.status === NOT_FOUND) {
      this.#onGone(diorama);
    } else {
      this.#failure = messageOf(error);
    }
  }

  // Unless the next has taken its place, it has made way for another page's.
  #onGone(diorama: Diorama): void {
    if (diorama === this.#diorama && !this.#builder?.isBusy && !this.#builder?.failure) {
      this.#ordered = "";
      this.#follow();
    }
  }

  #tell(): void {
    this.#frame.ariaBusy = String(this.#easel.isBusy || this.#card.isBehind || this.#isBuilding);
    this.#listeners.forEach((listener) => listener());
  }
}

export function createVoxels(container: HTMLElement, session: Session, viewport: Viewport): Voxels {
  return new VoxelView(container, session, viewport);
}
