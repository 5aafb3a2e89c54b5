// What stands in the wood: a function for each model, and the palettes that they share.
import { Clay } from "./clay.js";
import { hash } from "./numbers.js";

const [BARK, BIRCH_BARK, STEM, IRON, GLASS, STONE, MOSS, LEAF] = [1, 2, 3, 4, 5, 6, 7, 8];
export const LAMP_HEIGHT = 3.1;

export const material = (hex, more) => ({ color: [hex >> 16, (hex >> 8) & 255, hex & 255], ...more });
const shared = [0x54402f, 0xe4dfd2, 0x6f8c38, 0x2b2a2e].map((hex) => material(hex));
shared.push(material(0xffd08a, { glow: 9 }), material(0x8d8a86), material(0x66753f));

// Palettes differ in their three shades of leaf.
const palette = (...leaves) => [null, ...shared, ...leaves.map((hex) => material(hex))];
export const PALETTES = {
  green: palette(0x3f6e2a, 0x5a8a32, 0x82a63e),
  amber: palette(0xb0561a, 0xd47d1e, 0xeaa332),
  red: palette(0x8a2418, 0xb8381e, 0xd85c28),
  gold: palette(0xc4941e, 0xe2b82e, 0xf2d452),
  dark: palette(0x1f452b, 0x2d5c33, 0x47773a),
  blue: palette(0x1f4640, 0x2c5d4e, 0x47785e),
  lilac: palette(0x8a62c4, 0xb48ae0, 0xf0e8f8),
};

const leaves = (height, chance) => LEAF + Math.min(Math.floor(0.8 * (height + 1) + 1.5 * chance), 2);

// Points spread evenly round a trunk, by the golden angle. `share` runs from 0 to 1.
function* whorl(count) {
  for (let index = 0; index < count; index++) {
    const at = (reach, y) => [reach * Math.cos(2.4 * index), y, reach * Math.sin(2.4 * index)];
    yield { share: (index + 0.5) / count, luck: hash(index, count), at };
  }
}

export const MODELS = {
  oak(perMetre) {
    const clay = new Clay(perMetre, 5, 10.5, 0.6);
    clay.stick([0, -0.6, 0], [0.2, 5, 0], 0.5, 0.25, BARK);
    for (const { share, luck, at } of whorl(46)) {
      const tip = at((2.6 + 1.2 * luck) * Math.sqrt(1 - share * share), 4.2 + 5 * share);
      clay.stick([0.1, 2.4 + 2.6 * share, 0], tip, 0.13, 0.05, BARK);
      clay.ball(tip, [1.15, 0.75, 1.15], leaves, 0.35);
    }
    return clay.model;
  },

  birch(perMetre) {
    const clay = new Clay(perMetre, 3.25, 12, 0.6);
    clay.stick([0, -0.6, 0], [0.3, 10, 0], 0.24, 0.08, (height, chance) => (chance < 0.2 ? IRON : BIRCH_BARK));
    for (const { share, luck, at } of whorl(44)) {
      const tip = at((1 + 1.2 * luck) * Math.sin(0.6 + 2.4 * share), 4 + 7 * share);
      clay.ball(tip, [0.7, 0.85, 0.7], leaves, 0.5);
    }
    return clay.model;
  },

  pine(perMetre) {
    const clay = new Clay(perMetre, 3.75, 15, 0.6);
    clay.stick([0, -0.6, 0], [0, 14.5, 0], 0.35, 0.05, BARK);
    for (const { share, luck, at } of whorl(110)) {
      const [reach, height] = [(2.2 + 0.8 * luck) * (1.03 - share), 3 + 11.5 * share];
      for (const out of [0.3, 0.65, 1]) {
        const radius = (0.95 - 0.4 * out) * (1.2 - share);
        clay.ball(at(reach * out, height - 0.35 * reach * out), [radius, 0.3, radius], leaves, 0.3);
      }
    }
    return clay.model;
  },

  bush(perMetre) {
    const clay = new Clay(perMetre, 1.3, 1.4, 0.4);
    for (const { share, at } of whorl(9)) {
      clay.ball(at(0.8 * (1 - share), 0.1 + 0.7 * share), [0.55, 0.5, 0.55], leaves, 0.4);
    }
    return clay.model;
  },

  rock(perMetre) {
    const clay = new Clay(perMetre, 1.2, 1, 0.6);
    for (const { luck, at } of whorl(4)) {
      clay.ball(at(0.4, 0.3 * luck), [0.7, 0.6, 0.7], (height, chance) => (height * chance > 0.5 ? MOSS : STONE));
    }
    return clay.model;
  },

  reeds(perMetre) {
    const clay = new Clay(perMetre, 0.8, 1.6, 0.2);
    for (const { share, luck, at } of whorl(6)) {
      clay.stick(at(0.4 * share, -0.2), at(0.7 * share, 0.8 + 0.7 * luck), 0, 0, STEM);
    }
    return clay.model;
  },

  flowers(perMetre) {
    const clay = new Clay(perMetre, 0.75, 0.6, 0.2);
    for (const { share, luck, at } of whorl(4)) {
      const head = at(0.5 * share, 0.2 + 0.2 * luck);
      clay.stick(at(0.5 * share, -0.2), head, 0, 0, STEM);
      clay.ball(head, [0.1, 0, 0.1], leaves);
    }
    return clay.model;
  },

  lamp(perMetre) {
    const clay = new Clay(perMetre, 0.75, 3.6, 0.4);
    clay.box([0, 1.2, 0], [0.08, 1.6, 0.08], IRON);
    clay.box([0, LAMP_HEIGHT + 0.28, 0], [0.28, 0.05, 0.28], IRON);
    clay.box([0, LAMP_HEIGHT, 0], [0.18, 0.24, 0.18], GLASS);
    return clay.model;
  },
};
