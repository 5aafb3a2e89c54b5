// People who walk to the end of a path and back, keeping to the right. Those in one pose share its model.
import { Clay } from "./clay.js";
import { material } from "./models.js";
import { hash, pointOn, pointsAlong } from "./numbers.js";

const [SKIN, HAIR, COAT, TROUSERS, LANTERN] = [1, 2, 3, 4, 5];
const POSES = 8;
const STRIDE = 1.5; // metres for all the poses
const STEP = 0.25; // metres between the points of a route

const SKINS = [0xf0c29c, 0xc98d62, 0x7d4f33];
const HAIRS = [0x2a1c14, 0x6b3c1c, 0xd8b05c, 0xcfcfcf];
const COATS = [0xc8342a, 0x2f6fc0, 0xf0b428, 0xf1ece0, 0x1f9a8a, 0x8e44a8, 0xe8742c];
const OUTFITS = 28;

// It faces +X. `swing` runs from -1 to 1.
function walker(perMetre, swing, hasLantern) {
  const clay = new Clay(perMetre, 0.75, 1.9);
  for (const side of [-1, 1]) {
    const hand = hasLantern && side > 0 ? [0.45, 1.15, 0.3] : [-0.3 * swing * side, 0.85, 0.3 * side];
    clay.stick([0, 0.85, 0.11 * side], [0.36 * swing * side, 0.05, 0.11 * side], 0.11, 0.1, TROUSERS);
    clay.stick([0, 1.35, 0.28 * side], hand, 0.1, 0.1, COAT);
  }
  clay.box([0, 1.12, 0], [0.14, 0.33, 0.22], COAT);
  clay.box([-0.03, 1.68, 0], [0.17, 0.17, 0.17], HAIR);
  clay.box([0.05, 1.6, 0], [0.12, 0.15, 0.15], SKIN);
  if (hasLantern) {
    clay.box([0.55, 0.95, 0.3], [0.1, 0.12, 0.1], LANTERN);
  }
  return clay.model;
}

export class Crowd {
  constructor(wood, paths, count) {
    const { scene, perMetre } = wood;
    this.wood = wood;
    this.variants = [false, true].map((hasLantern) => {
      const poses = Array.from({ length: POSES }, (_, pose) => `walker ${hasLantern} ${pose}`);
      const swingOf = (pose) => Math.sin((2 * Math.PI * pose) / POSES);
      poses.forEach((key, pose) => scene.addModel(key, walker(perMetre, swingOf(pose), hasLantern)));
      return { clips: [{ poses, posesPerSecond: POSES / STRIDE }] }; // for a pace of a metre a second
    });
    for (let outfit = 0; outfit < OUTFITS; outfit++) {
      const colors = [SKINS, HAIRS, COATS, [0x28324a, 0x4a3a2c]].map((all) => material(all[outfit % all.length]));
      scene.setPalette(outfit, [null, ...colors, material(0xffb050, { glow: 6 })]);
    }

    // They start evenly spread over all the routes, and their paces part them.
    const starts = paths.flatMap((path) => {
      const out = pointsAlong(path, STEP);
      const route = [...out, ...out.slice(1, -1).reverse()];
      return route.map((_, index) => ({ route, start: index * STEP }));
    });
    this.walkers = Array.from({ length: count }, (_, id) => ({
      ...starts[Math.floor((id / count) * starts.length)],
      pace: 0.9 + 0.6 * hash(id, 2),
      aside: 0.35 + 1.1 * hash(id, 3),
      scale: hash(id, 4) < 0.12 ? 0.7 : 0.95 + 0.15 * hash(id, 5),
    }));
  }

  // For the dynamic set.
  at(seconds) {
    const members = this.walkers.map(({ route, start, pace, aside, scale }, id) => {
      const walked = start + pace * seconds;
      const [x, , z] = pointOn(route, walked / STEP);
      const [aheadX, , aheadZ] = pointOn(route, walked / STEP + 2);
      const heading = Math.atan2(aheadZ - z, aheadX - x);
      const [footX, footZ] = [x - aside * Math.sin(heading), z + aside * Math.cos(heading)];
      const position = this.wood.toVoxels([footX, this.wood.heightAt(footX, footZ), footZ]);
      const yaw = (-heading * 180) / Math.PI;
      return { variant: id % 5 ? 0 : 1, seconds: walked / scale, palette: id % OUTFITS, position, yaw, scale };
    });
    return { variants: this.variants, members };
  }
}
