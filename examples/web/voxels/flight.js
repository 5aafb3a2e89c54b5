// A camera that flies round a curve, until its user takes over with W, A, S and D or by dragging. F gives it back.
import { pointOn, pointsAlong } from "./numbers.js";

const [CRUISE, DASH] = [3, 12]; // metres a second
const LIFT = 5.5; // metres above the ground or the water
const GAZE = 24; // metres along the curve to what it looks at

export class Flight {
  isSteered = false;
  flown = 379; // metres: it starts where the lake comes into view
  held = new Set();

  constructor(wood, curve, canvas) {
    const { ground, waterLevel } = wood.pack;
    this.wood = wood;
    this.route = pointsAlong(curve, 4, ground).map(([x, y, z]) => [x, Math.max(y, waterLevel) + LIFT, z]);
    this.#cruise(0);

    addEventListener("keydown", ({ code }) => {
      this.held.add(code);
      this.isSteered = code !== "KeyF" && (this.isSteered || /^Key[WASD]$/.test(code));
    });
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons) {
        this.isSteered = true;
        this.heading += movementX / 400;
        this.pitch = Math.min(Math.max(this.pitch - movementY / 400, -1.5), 1.5);
      }
    });
  }

  // The camera, so many seconds later.
  advance(seconds) {
    if (this.isSteered) {
      this.#steer(seconds);
    } else {
      this.#cruise(seconds);
    }
    const target = this.#ahead(GAZE, 0);
    return { position: this.wood.toVoxels(this.position), target: this.wood.toVoxels(target), fov: 50 };
  }

  #cruise(seconds) {
    this.flown += CRUISE * seconds;
    this.position = this.#smoothPointAt(this.flown);
    const [x, y, z] = this.#smoothPointAt(this.flown + GAZE).map((along, axis) => along - this.position[axis]);
    this.heading = Math.atan2(z, x);
    this.pitch = Math.atan2(y - LIFT / 2, Math.hypot(x, z));
  }

  // Halfway between two points that are a step apart, which rounds the route's corners.
  #smoothPointAt(metres) {
    const [first, second] = [0, 1].map((ahead) => pointOn(this.route, metres / 4 + ahead));
    return first.map((along, axis) => (along + second[axis]) / 2);
  }

  #steer(seconds) {
    const push = (more, less) => DASH * seconds * (this.held.has(more) - this.held.has(less));
    this.position = this.#ahead(push("KeyW", "KeyS"), push("KeyD", "KeyA"));
  }

  #ahead(forward, right) {
    const [x, y, z] = this.position;
    const [cosine, sine, level] = [Math.cos(this.heading), Math.sin(this.heading), forward * Math.cos(this.pitch)];
    return [x + level * cosine - right * sine, y + forward * Math.sin(this.pitch), z + level * sine + right * cosine];
  }
}
