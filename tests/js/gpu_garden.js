// A small voxel garden, and a view of it for each thing that light does.

const [GRASS, SAND, STONE, BRICK, MIRROR, GLAZE, SHADE] = [1, 2, 3, 4, 5, 6, 7];
const LAMP = [22.5, 17.5, 20.5];

function makeTree() {
  const dense = Uint8Array.from({ length: 9 * 14 * 9 }, (_, at) => {
    const [x, z, y] = [(at % 9) - 4, (Math.floor(at / 9) % 9) - 4, Math.floor(at / 81)];
    return Math.hypot(x, y - 9, z) < 4.6 && at % 7 > 0 ? 2 : Number(x === 0 && z === 0 && y < 9);
  });
  return { size: [9, 14, 9], dense };
}

// A lawn with steps down to a hollow on its south side. The options take away what no picture's options can.
export function makeGarden(strew, { hasProps = true, gloss = 1, glow = 2 } = {}) {
  const scene = strew.voxelScene({ size: [72, 48, 72] });
  const fill = (min, max, value) => scene.fill({ min, max }, value);
  scene.paint(GRASS, [
    { color: [104, 150, 70] },
    { color: [214, 190, 140] },
    { color: [200, 198, 190] },
    { color: [190, 70, 50] },
    { color: [30, 34, 44], gloss: 255 * gloss },
    { color: [40, 90, 190], gloss: 170 * gloss },
    { color: [255, 200, 110], glow },
  ]);
  for (let y = 0; y < 10; y++) {
    fill([0, y, 0], [72, y + 1, y < 2 ? 72 : 66 - 3 * y], y < 9 ? SAND : GRASS);
  }
  if (hasProps) {
    fill([6, 10, 6], [30, 24, 9], BRICK);
    fill([6, 10, 6], [9, 24, 28], STONE);
    fill([36, 10, 6], [58, 26, 8], MIRROR);
    fill([56, 10, 8], [58, 26, 20], MIRROR);
    fill([38, 9, 10], [54, 10, 30], GLAZE);
    fill([44, 10, 16], [48, 15, 20], BRICK);
    fill([48, 2, 52], [52, 40, 56], STONE);
    fill([22, 10, 20], [23, 16, 21], STONE);
    fill([21, 16, 19], [24, 19, 22], SHADE);
    scene.addModel("tree", makeTree());
    scene.setPalette("tree", [null, { color: [110, 76, 50] }, { color: [60, 130, 50] }]);
    const tree = (x, z, yaw) => ({ model: "tree", palette: "tree", position: [x, 10, z], yaw, scale: 1.3 });
    scene.setStatic([tree(14, 33, 20), tree(33, 31, 50), tree(64, 30, 75)]);
    scene.commit();
  }
  return scene;
}

// Spread evenly over the lawn, in all colours.
function fireflies(count, level, range) {
  return Array.from({ length: count }, (_, number) => {
    const [x, y, z, red] = [0.7549, 0.4142, 0.5698, 0.618].map((step) => (number * step) % 1);
    const color = [red, 0.5, 1 - red].map((share) => share * level);
    return { position: [10 + 50 * x, 11 + 9 * y, 10 + 28 * z], color, range };
  });
}

const aim = (position, target, fov = 45) => ({ position, target, fov });
const overall = aim([78, 44, 98], [34, 8, 34]);
const corner = aim([38, 21, 20], [16, 14, 18], 50);
const upward = aim([36, 14, 80], [30, 40, 0], 60);
const night = { elevation: -30, strength: 0 };
const water = { level: 8.5 };
const lamp = { position: LAMP, color: [1, 0.7, 0.35], range: 36 };

// `picture` is drawn, and then drawn again without the feature: with `without` over it, or in the garden of `garden`.
export const features = {
  "the sun's shadows": {
    picture: { camera: aim([19, 18, 16], [17, 10, 16]), sun: { azimuth: 170, elevation: 40 }, occlusionReach: 0 },
    garden: { hasProps: false },
  },
  occlusion: { picture: { camera: corner, sun: { azimuth: 130 } }, without: { occlusionReach: 0 } },
  clouds: { picture: { camera: upward, sun: { azimuth: 10, elevation: 12 }, clouds: 0.6 }, without: { clouds: 0 } },
  "the night sky": {
    picture: { camera: aim([36, 60, 36], [36, 95, -14], 6), sun: { azimuth: 182, elevation: -20 }, clouds: 0 },
    without: { sun: { azimuth: 182, elevation: -3.5 } },
  },
  "glow, and a light inside it": {
    picture: { camera: corner, sun: night, lights: [lamp], halo: 0 },
    garden: { glow: 0 },
  },
  "lights that share a shadow ray": {
    picture: { camera: corner, sun: night, lights: fireflies(24, 0.25, 30), halo: 0 },
    without: { lights: [] },
  },
  "a crowd of lights": {
    picture: { camera: corner, sun: night, lights: fireflies(300, 0.002, 120), halo: 0.5, samples: 1 },
    without: { lights: fireflies(128, 0.002, 120) },
  },
  halos: { picture: { camera: overall, sun: night, lights: fireflies(12, 0.5, 36), halo: 2 }, without: { halo: 0 } },
  gloss: { picture: { camera: aim([40, 20, 36], [50, 12, 10]), sun: { azimuth: 40 } }, garden: { gloss: 0 } },
  water: { picture: { camera: overall, water }, without: { water: undefined } },
  ripples: {
    picture: { camera: aim([30, 20, 76], [34, 6, 54]), sun: { azimuth: 20, elevation: 50 }, water, seconds: 7.5 },
    without: { seconds: 0 },
  },
  "water from below": {
    picture: { camera: aim([30, 5, 69], [44, 7, 50], 80), water, sun: { elevation: 60 } },
    without: { water: undefined },
  },
  "a light under still water": {
    picture: {
      camera: aim([30, 20, 80], [38, 6, 56]),
      sun: night,
      water: { ...water, color: [0.1, 0.05, 0.01], clarity: 5, wavelength: 0 },
      lights: [{ position: [38.3, 6.4, 62.6], color: [2, 2, 2], range: 30 }],
    },
    without: { lights: [] },
  },
  fog: {
    picture: { camera: aim([70, 16, 70], [20, 20, 10]), water, viewDistance: 80 },
    without: { viewDistance: Infinity },
  },
  "the shadow on the backdrop": {
    picture: { camera: aim([104, 30, 54], [96, 0, 40]), sun: { azimuth: 270, elevation: 25 } },
    garden: { hasProps: false },
  },
  exposure: { picture: { camera: overall, exposure: 3 }, without: { exposure: 1 } },
};

// Where single precision, or a shader's want of infinities, might show.
export const extremes = {
  "straight down on water": { camera: aim([30.5, 30, 60.5], [30.5, 0, 60.5]), water, width: 15, height: 15 },
  "from inside a glowing voxel": { camera: aim(LAMP, [40, 10, 40]), lights: [lamp] },
  "all under water": { camera: overall, water: { level: Infinity, clarity: 60 } },
  "water flush with the lawn": { camera: overall, water: { level: 10, clarity: 0.001 } },
  "the sun overhead": { camera: overall, water, sun: { elevation: 90 } },
  "the sun on the horizon": { camera: overall, water, sun: { elevation: 0 } },
  "no view distance to speak of": { camera: overall, water, viewDistance: 0.001 },
  "no exposure": { camera: overall, exposure: 0 },
  "the most light there is": {
    camera: corner,
    lights: [{ position: LAMP, color: [1e6, 0, 0], range: 1e6 }],
    sun: { strength: 1e6 },
    halo: 1e6,
    exposure: 1e6,
  },
};
