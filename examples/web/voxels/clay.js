// Voxel models, sculpted in metres so that one description serves every resolution.
import { hash, mix } from "./numbers.js";

// A `value` is a voxel's, or a function that gives one from its height in the part, -1 to 1, and a random number.
export class Clay {
  // It reaches `radius` to each side of its origin, `height` above it and `depth` below, so that slopes show no gap.
  constructor(perMetre, radius, height, depth = 0) {
    const [side, below] = [Math.ceil(2 * radius * perMetre), Math.ceil(depth * perMetre)];
    const size = [side, below + Math.ceil(height * perMetre), side];
    this.perMetre = perMetre;
    this.model = { size, anchor: [side / 2, below, side / 2], dense: new Uint8Array(size[0] * size[1] * size[2]) };
  }

  box(centre, radii, value) {
    this.#fill(centre, radii, value, () => true);
  }

  // Its surface is ragged, to a depth of `roughness` times its radius.
  ball(centre, radii, value, roughness = 0) {
    this.#fill(centre, radii, value, (x, y, z, chance) => Math.sqrt(x * x + y * y + z * z) <= 1 - roughness * chance);
  }

  stick(from, to, radius, endRadius, value) {
    const steps = Math.ceil(2 * this.perMetre * Math.hypot(...to.map((end, axis) => end - from[axis])));
    for (let step = 0; step <= steps; step++) {
      const centre = from.map((start, axis) => mix(start, to[axis], step / steps));
      this.ball(centre, Array(3).fill(mix(radius, endRadius, step / steps)), value);
    }
  }

  // No part is thinner than a voxel.
  #fill(centre, radii, value, holds) {
    const { size, anchor, dense } = this.model;
    const middle = centre.map((metres, axis) => metres * this.perMetre + anchor[axis] - 0.5);
    const reach = radii.map((metres) => Math.max(metres * this.perMetre, 0.75));
    const first = middle.map((at, axis) => Math.max(Math.ceil(at - reach[axis]), 0));
    const last = middle.map((at, axis) => Math.min(Math.floor(at + reach[axis]), size[axis] - 1));
    for (let y = first[1]; y <= last[1]; y++) {
      const height = (y - middle[1]) / reach[1];
      for (let z = first[2]; z <= last[2]; z++) {
        for (let x = first[0]; x <= last[0]; x++) {
          const chance = hash(x >> 1, y >> 1, z >> 1);
          if (holds((x - middle[0]) / reach[0], height, (z - middle[2]) / reach[2], chance)) {
            dense[x + size[0] * (z + size[2] * y)] = typeof value === "number" ? value : value(height, chance);
          }
        }
      }
    }
  }
}
