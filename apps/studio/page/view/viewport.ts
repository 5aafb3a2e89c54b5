// The view of the world: joins the camera, the ground, the instances and the overlays into frames.
import { Frustum, Group, MathUtils, Matrix4, PerspectiveCamera, Ray, Scene, Vector3 } from "three";
import type { Hit, Overlay, Session, Statistics, Stop, Viewport } from "../parts.js";
import { type Camera, FIELD_OF_VIEW, type Point, type World } from "../protocol.js";
import { Crowd } from "./crowd.js";
import { ANCHOR_STEP, type Eye } from "./eye.js";
import { Guide } from "./guide.js";
import { extentOf, Land } from "./land.js";
import { Models } from "./models.js";
import { Overlays } from "./overlay.js";
import { BUDGETS, Pace } from "./pace.js";
import { wind, WIND_PERIOD } from "./records.js";
import { Rig } from "./rig.js";
import { hasSoftwareRenderer, Screen } from "./screen.js";
import { Sky } from "./sky.js";
import { Stream } from "./stream.js";

// Metres. Seen whole, a larger world would show no instances, so the first view is of those near its middle.
const FURTHEST_FIRST_VIEW = 2000;

// Radians below the horizon, for a view of the whole ground, for one that has the sky in it, and over a cliff.
const DIPS = { whole: 0.55, horizon: 0.27, steepest: 1.4 };

// With this many triangles to spend, the ground is right to about a pixel.
const FINE_GROUND_TRIANGLES = 2e6;

/** A number from the address's hash, such as `#triangles=500000`. */
function setting(name: string): number | undefined {
  const value = parseFloat(new URLSearchParams(location.hash.slice(1)).get(name) ?? "");
  return value >= 0 ? value : undefined;
}

class View implements Viewport {
  readonly marks = new Group();
  viewpoint: Viewport["viewpoint"] = { camera: { position: [0, 1, 0], target: [0, 0, 1] }, focus: [0, 0] };

  readonly #screen: Screen;
  readonly #rig: Rig;
  readonly #overlays: Overlays;
  readonly #pace: Pace;
  readonly #sky: Sky;
  readonly #scene = new Scene();
  readonly #land = new Land(() => {
    this.#groundVersion++;
    this.#onNews();
  });
  readonly #models = new Models(() => this.#onNews());
  readonly #stream = new Stream(() => this.#onNews());
  readonly #crowd = new Crowd(this.#stream, this.#models);
  readonly #guide = new Guide(
    {
      watch: (listener) => this.watch(listener),
      isShown: (layer) => this.isShown(layer),
      lookDownAt: (place, distance) => this.#lookDownAt(place, distance),
    },
    this.#stream,
  );
  // Its children are in world space, and it stands at minus the anchor.
  readonly #anchored = new Group();
  // In world space, but for the moment of drawing.
  readonly #lens = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #listeners = new Set<(statistics: Statistics) => void>();
  readonly #windSeconds = setting("wind");

  #world: World | null = null;
  #groundVersion = 0;
  #overlay: Overlay = null;
  #hasShadows = true;
  #isCovered = false;
  #hasWind = !matchMedia("(prefers-reduced-motion)").matches;
  // The place that was last framed, until the user moves: its height is known better as the ground comes.
  #framed: { place: Point; distance?: number } | null = null;
  // Something has changed since the last frame, other than the wind.
  #isStale = true;

  constructor(container: HTMLElement, session: Session) {
    const stage = {
      draw: (budget: number) => this.#draw(budget),
      finish: () => this.#screen.finish(),
      isLoading: () => this.#isLoading,
      onRest: () => (this.canvas.ariaBusy = String(this.#isStale || this.#isLoading)),
    };
    const fixedBudget = setting("triangles");
    const isSparing = fixedBudget === undefined ? hasSoftwareRenderer() : fixedBudget < BUDGETS.full;
    this.#pace = new Pace(stage, isSparing, fixedBudget);
    this.#sky = new Sky(this.#scene, isSparing ? 1024 : 2048);
    this.#screen = new Screen(container, !isSparing, () => this.redraw());
    this.#overlays = new Overlays(container, this.#land.soil, () => this.#onNews());
    this.#rig = new Rig(this.canvas, {
      land: this.#land,
      focalLength: () => this.#focalLength,
      groundUnder: (event) => this.groundUnder(event),
      onMove: () => this.#onMove(),
    });
    this.#scene.add(this.#anchored.add(this.#land.group, this.#crowd.group, this.#overlays.dots, this.marks));
    session.watch(({ world }) => world && world.version !== this.#world?.version && this.#follow(world));
  }

  get canvas(): HTMLCanvasElement {
    return this.#screen.canvas;
  }

  get camera(): Viewport["camera"] {
    return this.#rig.mode;
  }

  set camera(mode) {
    this.#rig.mode = mode;
  }

  get overlay(): Overlay {
    return this.#overlay;
  }

  set overlay(overlay) {
    this.#overlay = overlay;
    this.redraw();
  }

  get isLeftButtonFree(): boolean {
    return this.#rig.isLeftButtonFree;
  }

  set isLeftButtonFree(isFree) {
    this.#rig.isLeftButtonFree = isFree;
  }

  get hasWind(): boolean {
    return this.#hasWind;
  }

  set hasWind(hasWind) {
    this.#hasWind = hasWind;
    this.redraw();
  }

  get hasShadows(): boolean {
    return this.#hasShadows;
  }

  set hasShadows(hasShadows) {
    this.#hasShadows = hasShadows;
    this.redraw();
  }

  get isCovered(): boolean {
    return this.#isCovered;
  }

  set isCovered(isCovered) {
    this.#isCovered = isCovered;
    this.redraw();
  }

  stand({ position, target }: Camera): void {
    this.#rig.stand(new Vector3(...position), new Vector3(...target));
    this.#onMove();
  }

  show(layer: string, isShown: boolean): void {
    this.#crowd.hidden[isShown ? "delete" : "add"](layer);
    this.redraw();
  }

  isShown(layer: string): boolean {
    return !this.#crowd.hidden.has(layer);
  }

  frame(place?: Point, distance?: number): void {
    this.#guide.giveWay();
    if (!place) {
      this.#rig.dip = DIPS.whole;
    }
    const { middle, wholeDistance } = this.#survey();
    this.#framed = { place: place ?? middle, distance: distance ?? (place ? undefined : wholeDistance) };
    this.#aim();
    this.redraw();
  }

  async visit(layer?: string): Promise<boolean> {
    return this.#world !== null && this.#guide.visit(this.#world, layer);
  }

  groundUnder(event: MouseEvent): Vector3 | null {
    const ray = this.#rayUnder(event);
    const distance = this.#land.distanceAlong(ray);
    return distance < Infinity ? ray.at(distance, new Vector3()) : null;
  }

  instanceUnder(event: MouseEvent): Hit | null {
    const ray = this.#rayUnder(event);
    return this.#crowd.pick(ray, this.#land.distanceAlong(ray));
  }

  heightAt(place: Point): number | null {
    return this.#land.heightAt(place);
  }

  project(position: Vector3): Point | null {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const seen = position.clone().applyMatrix4(this.#lens.matrixWorldInverse);
    const pixels = this.#focalLength / -seen.z;
    return seen.z < 0 ? [left + width / 2 + seen.x * pixels, top + height / 2 - seen.y * pixels] : null;
  }

  showBrush(brush: { place: Point; radius: number; color: string } | null): void {
    if (brush || this.#land.soil.brush) {
      this.#land.soil.brush = brush;
      this.redraw();
    }
  }

  redraw(): void {
    this.#markStale();
    this.#pace.drawNow();
  }

  watch(listener: (statistics: Statistics) => void): Stop {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  get #focalLength(): number {
    return this.#screen.size.y / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
  }

  get #errands() {
    return [this.#stream, this.#land, this.#models, this.#overlays].map((part) => part.errand);
  }

  get #isLoading(): boolean {
    return this.#errands.some((errand) => errand.isBusy);
  }

  #markStale(): void {
    this.#isStale = true;
    this.canvas.ariaBusy = "true";
  }

  #onMove(): void {
    this.#framed = null;
    this.#guide.giveWay();
    this.redraw();
  }

  #onNews(): void {
    this.#markStale();
    this.#pace.drawNews();
  }

  // The middle of the world, and how far away all of it is seen.
  #survey(): { middle: Point; wholeDistance: number } {
    const [minX, minZ, maxX, maxZ] = this.#world?.region ?? [0, 0, 100, 100];
    const { x: width, y: height } = this.#screen.size;
    const across = Math.hypot(maxX - minX, maxZ - minZ);
    const { x, z } = this.#rig.forward;
    // Seen at a slant the ground looks shorter, and its near half larger than its far half.
    const wholeDistance = (across * this.#focalLength) / Math.min(0.9 * width, 1.3 * height);
    return { middle: [(minX + maxX) / 2 - 0.08 * across * x, (minZ + maxZ) / 2 - 0.08 * across * z], wholeDistance };
  }

  // From high enough that no hill is in the way.
  #lookDownAt([x, z]: Point, distance: number): void {
    const back = this.#rig.forward.setY(0).setLength(-distance);
    const height = this.heightAt([x, z]) ?? Infinity;
    const rises = [0.1, 0.3, 0.6, 0.9].map((share) => {
      const behind = this.heightAt([x + share * back.x, z + share * back.z]) ?? -Infinity;
      return Math.atan2(behind - height, share * distance);
    });
    this.#rig.dip = Math.min(DIPS.horizon + Math.max(0, ...rises), DIPS.steepest);
    this.#framed = { place: [x, z], distance };
    this.#aim();
    this.redraw();
  }

  #follow(world: World): void {
    const before = this.#world;
    this.#world = world;
    this.#rig.hasOverhangs = world.ground.kind === "mesh";
    if (!before || String(extentOf(before)) !== String(extentOf(world))) {
      this.frame();
      const isVast = this.#survey().wholeDistance > FURTHEST_FIRST_VIEW;
      if (isVast) {
        const [minX, minZ, maxX, maxZ] = world.region;
        this.#rig.dip = DIPS.horizon;
        this.frame([(minX + maxX) / 2, (minZ + maxZ) / 2], FURTHEST_FIRST_VIEW / 3);
      }
      if (!before) {
        // Should the search fail, the view stays as it is and the statistics offer another.
        this.#guide.visitIf(() => isVast || this.#crowd.looksEmpty, world).catch(() => undefined);
      }
    }
    this.#land.follow(world);
    this.#models.follow(world.models);
    this.#ask(world, this.#aim());
    this.#onNews();
  }

  // Brings the lens up to date with the rig.
  #aim(): Eye {
    const [lowest, highest] = this.#world?.ground.heights ?? [0, 0];
    if (this.#framed) {
      const { place, distance } = this.#framed;
      this.#rig.lookAt(new Vector3(place[0], this.heightAt(place) ?? (lowest + highest) / 2, place[1]), distance);
    }
    this.#rig.step();
    const { position, forward, rotation, altitude } = this.#rig;
    const [minX, minZ, maxX, maxZ] = this.#world ? extentOf(this.#world) : [0, 0, 0, 0];
    const corner = new Vector3(minX, lowest, minZ);
    const lens = this.#lens;
    lens.position.copy(position);
    lens.quaternion.copy(rotation);
    lens.aspect = this.#screen.size.x / this.#screen.size.y;
    lens.near = Math.max(0.1, altitude / 40);
    lens.far = 1000 + position.distanceTo(corner) + Math.hypot(maxX - minX, highest - lowest, maxZ - minZ);
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();

    // Looking toward the horizon, what matters is the ground nearby.
    const focusDistance = Math.min(this.#land.distanceFrom(position, forward), altitude / Math.max(-forward.y, 0.3));
    const toScreen = new Matrix4().multiplyMatrices(lens.projectionMatrix, lens.matrixWorldInverse);
    return {
      position: position.clone(),
      frustum: new Frustum().setFromProjectionMatrix(toScreen),
      focalLength: this.#focalLength,
      focus: forward.multiplyScalar(focusDistance).add(position),
      focusDistance,
    };
  }

  // Starts fetching whatever this eye needs.
  #ask(world: World, eye: Eye, budget = this.#pace.budget): void {
    const [minX, minZ, maxX, maxZ] = world.region;
    this.#stream.follow(world, [MathUtils.clamp(eye.focus.x, minX, maxX), MathUtils.clamp(eye.focus.z, minZ, maxZ)]);
    this.#overlays.follow(this.#overlay, world, eye);
    this.#land.arrange(eye, Math.max(1, Math.sqrt(FINE_GROUND_TRIANGLES / Math.max(budget, 1e4))));
  }

  #rayUnder({ clientX, clientY }: MouseEvent): Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const direction = new Vector3(clientX - left - width / 2, top + height / 2 - clientY, -this.#focalLength);
    return new Ray(this.#lens.position.clone(), direction.normalize().applyQuaternion(this.#lens.quaternion));
  }

  #draw(budget: number): boolean {
    const world = this.#world;
    this.#isStale = false;
    if (world && this.#framed) {
      this.#ask(world, this.#aim(), budget); // finer ground may have come, and the framed place lies on it
    }
    const eye = this.#aim();
    const camera = { position: eye.position.toArray(), target: this.#rig.target.toArray() };
    this.viewpoint = { camera, focus: [eye.focus.x, eye.focus.z] };
    const isSeen = this.#screen.canDraw && !this.#isCovered;
    const anchor = eye.position.clone().setY(0).divideScalar(ANCHOR_STEP).round().multiplyScalar(ANCHOR_STEP);
    this.#anchored.position.copy(anchor).negate();
    const lens = this.#lens.clone();
    lens.position.sub(anchor);
    this.#sky.sun.castShadow = this.#hasShadows && budget >= BUDGETS.shaded;
    this.#sky.follow(lens, eye.focusDistance);
    if (world) {
      this.#ask(world, eye, budget);
      this.#land.soil.prepare(world, anchor);
      this.#crowd.arrange(world, eye, isSeen ? budget : 0, this.#sky.shadowDistance);
    }

    const isBlowing = isSeen && this.#hasWind && this.#pace.isQuick && this.#crowd.hasPlants;
    wind.windStrength.value = Number(isBlowing || (this.#hasWind && this.#windSeconds !== undefined));
    wind.windSeconds.value = this.#windSeconds ?? (performance.now() / 1000) % WIND_PERIOD;
    if (!this.#isCovered) {
      this.#screen.draw(this.#scene, lens, budget >= BUDGETS.sharp ? 1 : 0.5);
    }
    this.#report();
    if (this.#rig.isMoving || isBlowing) {
      this.#pace.drawNow();
    }
    return isSeen && (this.#crowd.isShort || budget < BUDGETS.shaded);
  }

  #report(): void {
    const isSettled = !this.#isLoading && this.#stream.version === this.#world?.version;
    if (isSettled) {
      this.#models.tidy();
    }
    const failure = this.#errands.find((errand) => errand.failure)?.failure;
    this.#screen.tell(failure ? `Part of the world cannot be shown: ${failure}` : "");
    const statistics = {
      layers: this.#crowd.layers,
      triangles: this.#crowd.triangles + this.#land.triangles,
      looksEmpty: this.#crowd.looksEmpty,
      milliseconds: this.#stream.milliseconds,
      settled: isSettled ? this.#stream.version : null,
      groundVersion: this.#groundVersion,
    };
    this.#listeners.forEach((listener) => listener(statistics));
  }
}

export function createViewport(container: HTMLElement, session: Session): Viewport {
  return new View(container, session);
}
