// Where the camera is, and how the pointer and the keys move it.
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { isTyping } from "../dom.js";
import type { Land } from "./land.js";

const RADIANS_A_PIXEL = 0.005;
const STEEPEST = Math.PI / 2 - 0.01;
const [NEAREST, FURTHEST] = [1, 400000];

// Metres that the camera keeps above the ground.
const CLEARANCE = 1.2;

// Far enough that the way there can still be told in single precision.
const TARGET_METRES = 100;

// Right, up and back.
const KEYS: Record<string, [number, number, number]> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

export interface Surroundings {
  land: Land;
  /** The CSS pixels that a metre covers, a metre away. */
  focalLength(): number;
  groundUnder(event: MouseEvent): Vector3 | null;
  onMove(): void;
}

export class Rig {
  mode: "orbit" | "fly" = "orbit";
  isLeftButtonFree = true;
  /** Over a mesh, which may have rooms and caves, the camera is kept only off the ground right below it. */
  hasOverhangs = false;
  readonly position = new Vector3(0, 100, 0);
  readonly #angles = new Euler(-0.55, 0.45, 0, "YXZ");
  // To the point that an orbit goes around.
  #distance = 100;
  readonly #held = new Set<string>();
  #isHurried = false;
  #steppedAt = 0;
  #drag: { x: number; y: number; isPan: boolean } | null = null;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly around: Surroundings,
  ) {
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || event.altKey || this.isLeftButtonFree) {
        canvas.setPointerCapture(event.pointerId);
        this.#drag = { x: event.clientX, y: event.clientY, isPan: event.button === 1 || event.shiftKey };
        this.#findPivot();
      }
    });
    canvas.addEventListener("pointermove", (event) => this.#onDrag(event));
    canvas.addEventListener("lostpointercapture", () => (this.#drag = null));
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("keyup", (event) => this.#onKey(event));
    addEventListener("blur", () => this.#held.clear());
  }

  get rotation(): Quaternion {
    return new Quaternion().setFromEuler(this.#angles);
  }

  get forward(): Vector3 {
    return new Vector3(0, 0, -1).applyEuler(this.#angles);
  }

  /** A point straight ahead, which moves only when the camera does. */
  get target(): Vector3 {
    return this.forward.multiplyScalar(TARGET_METRES).add(this.position);
  }

  /** Metres above the ground, or off it, from the point that the camera goes around. */
  get altitude(): number {
    const ground = this.#groundBelow();
    return ground === null ? this.#distance * Math.max(0.3, -this.forward.y) : this.position.y - ground;
  }

  get isMoving(): boolean {
    return this.#held.size > 0;
  }

  /** Radians below the horizon. */
  set dip(angle: number) {
    this.#angles.x = -angle;
  }

  lookAt(target: Vector3, distance = this.#distance): void {
    this.#angles.x = Math.min(this.#angles.x, -0.15);
    this.#distance = MathUtils.clamp(distance, NEAREST, FURTHEST);
    this.position.copy(target).addScaledVector(this.forward, -this.#distance);
  }

  stand(position: Vector3, target: Vector3): void {
    const { x, y, z } = target.clone().sub(position);
    this.#angles.x = MathUtils.clamp(Math.atan2(y, Math.hypot(x, z)), -STEEPEST, STEEPEST);
    this.#angles.y = Math.atan2(-x, -z);
    this.#distance = MathUtils.clamp(Math.hypot(x, y, z), NEAREST, FURTHEST);
    this.position.copy(position);
  }

  /** Moves as the held keys say, and out of the ground. */
  step(): void {
    const now = performance.now();
    const way = [...this.#held].reduce((sum, code) => sum.add(new Vector3(...KEYS[code])), new Vector3());
    if (way.lengthSq() > 0) {
      const speed = Math.max(8, 1.2 * this.altitude) * (this.#isHurried ? 4 : 1);
      const rise = way.y;
      way.setY(0).applyEuler(this.mode === "fly" ? this.#angles : new Euler(0, this.#angles.y, 0)).y += rise;
      this.position.addScaledVector(way.normalize(), speed * Math.min((now - this.#steppedAt) / 1000, 0.5));
    }
    this.#steppedAt = now;
    this.position.y = Math.max(this.position.y, (this.#groundBelow() ?? -Infinity) + CLEARANCE);
  }

  #groundBelow(): number | null {
    const { x, y, z } = this.position;
    const { land } = this.around;
    return (this.hasOverhangs ? land.heightAt([x, z], y + CLEARANCE) : null) ?? land.heightAt([x, z]);
  }

  // An orbit goes around the ground in the middle of the view, if there is any.
  #findPivot(): void {
    const distance = this.around.land.distanceFrom(this.position, this.forward);
    this.#distance = distance < Infinity ? Math.max(distance, NEAREST) : this.#distance;
  }

  #onDrag(event: PointerEvent): void {
    if (!this.#drag) {
      return;
    }
    const [right, down] = [event.clientX - this.#drag.x, event.clientY - this.#drag.y];
    Object.assign(this.#drag, { x: event.clientX, y: event.clientY });
    if (this.#drag.isPan) {
      const slant = Math.max(0.35, Math.abs(this.forward.y));
      const way = new Vector3(-right, 0, -down / slant).applyEuler(new Euler(0, this.#angles.y, 0));
      this.position.addScaledVector(way, this.#distance / this.around.focalLength());
    } else {
      const arm = this.mode === "orbit" ? this.#distance : 0;
      this.position.addScaledVector(this.forward, arm);
      this.#angles.y -= right * RADIANS_A_PIXEL;
      this.#angles.x = MathUtils.clamp(this.#angles.x - down * RADIANS_A_PIXEL, -STEEPEST, arm > 0 ? 0.3 : STEEPEST);
      this.position.addScaledVector(this.forward, -arm);
    }
    this.around.onMove();
  }

  // The ground under the pointer stays under it.
  #onWheel(event: WheelEvent): void {
    if (event.defaultPrevented) {
      return;
    }
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const target = this.around.groundUnder(event) ?? this.forward.multiplyScalar(this.#distance).add(this.position);
    const before = this.position.distanceTo(target);
    const after = MathUtils.clamp(before * Math.exp(MathUtils.clamp(0.0015 * pixels, -1, 1)), NEAREST, FURTHEST);
    this.position.lerp(target, 1 - after / before);
    this.#distance *= after / before;
    this.around.onMove();
  }

  #onKey(event: KeyboardEvent): void {
    this.#isHurried = event.shiftKey;
    const isFlightKey = event.code === "KeyQ" || event.code === "KeyE";
    const isOurs = event.code in KEYS && (this.mode === "fly" || !isFlightKey);
    if (event.type === "keydown" && isOurs && !event.ctrlKey && !event.metaKey && !event.altKey && !isTyping(event)) {
      this.step();
      this.#held.add(event.code);
      this.around.onMove();
    } else if (this.#held.has(event.code)) {
      this.step();
      this.#held.delete(event.code);
      this.around.onMove();
    }
  }
}
