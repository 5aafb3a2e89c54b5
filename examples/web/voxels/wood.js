// A pack's world as a voxel scene: its ground as the scene's own voxels, and its layers as instances.
import { LAMP_HEIGHT, PALETTES, material } from "./models.js";
import { fraction, hash, mix, pointsAlong, pointsOf } from "./numbers.js";

const [GRASS, SAND, GRAVEL, EARTH] = [1, 5, 6, 8];
const GROUND = [0x46692c, 0x507530, 0x5c8034, 0x6e8a38, 0xa39470, 0x9a8468, 0x8d785e, 0x4f6a2e];
const TILE = 64; // voxels along the side of the ground that is written in one call
const SKY = 48; // metres up to the top of the scene
const PATH_RADIUS = 1.8;

export class Wood {
  constructor(strew, pack, perMetre) {
    const [minX, minZ, maxX, maxZ] = pack.region;
    this.pack = pack;
    this.perMetre = perMetre;
    this.corner = [minX, 0, minZ];
    this.posts = pack.ground.posts();
    this.scene = strew.voxelScene({ size: this.toVoxels([maxX, SKY, maxZ]) });
    this.layers = Object.fromEntries(pack.layers.map(({ name }) => [name, pack.scatter({ layer: name })]));
    Object.entries(PALETTES).forEach(([name, materials]) => this.scene.setPalette(name, materials));
  }

  toVoxels(point) {
    return point.map((metres, axis) => (metres - this.corner[axis]) * this.perMetre);
  }

  // Metres, between the posts, which are a metre apart. This is quicker than `ground.sample` for millions of points.
  heightAt(x, z) {
    const { heights, columns } = this.posts;
    const post = Math.floor(x) + columns * Math.floor(z);
    const near = mix(heights[post], heights[post + 1], fraction(x));
    const far = mix(heights[post + columns], heights[post + columns + 1], fraction(x));
    return mix(near, far, fraction(z));
  }

  // `paths` are strew's curves, which get gravel.
  layGround(paths) {
    const [width, , depth] = this.scene.size;
    const gravel = new Uint8Array(width * depth);
    const radius = PATH_RADIUS * this.perMetre;
    for (const [x, , z] of paths.flatMap((path) => pointsAlong(path, 0.5)).map((point) => this.toVoxels(point))) {
      for (let row = Math.ceil(z - radius); row < z + radius; row++) {
        const half = Math.sqrt(radius ** 2 - (row - z) ** 2);
        gravel.fill(1, row * width + Math.round(x - half), row * width + Math.round(x + half));
      }
    }
    this.scene.paint(
      GRASS,
      GROUND.map((hex) => material(hex)),
    );
    for (let z = 0; z < depth; z += TILE) {
      for (let x = 0; x < width; x += TILE) {
        this.#layTile(x, z, gravel);
      }
    }
  }

  #layTile(left, back, gravel) {
    const { scene, corner, perMetre, pack } = this;
    const tops = new Int32Array(TILE * TILE);
    const covers = new Uint8Array(TILE * TILE);
    for (let row = back, at = 0; row < back + TILE; row++) {
      for (let column = left; column < left + TILE; column++, at++) {
        const height = this.heightAt(corner[0] + column / perMetre, corner[2] + row / perMetre);
        const chance = hash(column, row);
        const dryness = 5.4 * Math.abs(fraction(height / 3) - 0.5) + 1.25 * chance; // four shades of grass, in bands
        const natural = height < pack.waterLevel + 0.15 * chance ? SAND : GRASS + dryness;
        tops[at] = Math.round(height * perMetre);
        covers[at] = gravel[row * scene.size[0] + column] ? GRAVEL + 2 * chance : natural;
      }
    }

    // Solid earth costs next to nothing, so only the slab that holds the surface is written voxel by voxel.
    const [low, high] = [Math.min(...tops) - 1, Math.max(...tops)];
    const slab = new Uint8Array(tops.length * (high - low));
    for (let at = 0; at < tops.length; at++) {
      for (let y = low; y < tops[at]; y++) {
        slab[at + tops.length * (y - low)] = y + 1 < tops[at] ? EARTH : covers[at];
      }
    }
    scene.fill({ min: [left, 0, back], max: [left + TILE, low, back + TILE] }, EARTH);
    scene.write({ min: [left, low, back], max: [left + TILE, high, back + TILE] }, slab);
  }

  // Makes every layer the scenery, with `models` by name that were sculpted `scale` times too small.
  plant(models, scale) {
    const keyOf = (name) => `${name} x${scale}`;
    Object.entries(models).forEach(([name, model]) => this.scene.addModel(keyOf(name), model));
    const kinds = this.pack.models.map(({ name }) => name.split("-"));
    const shared = {
      models: kinds.map(([model, palette]) => ({ model: keyOf(model), palette, scale })),
      voxelsPerMetre: this.perMetre,
      corner: this.corner,
    };
    this.scene.setStatic(Object.values(this.layers).map((instances) => ({ instances, ...shared })));
  }

  lighting() {
    const { perMetre } = this;
    const lamps = pointsOf(this.layers.lamps).map(([x, y, z]) => this.toVoxels([x, y + LAMP_HEIGHT, z]));
    return {
      sun: { azimuth: 250, elevation: 10.5, strength: 0.6 },
      lights: lamps.map((position) => ({ position, color: [1.3, 0.7, 0.26], range: 10 * perMetre })),
      halo: 0.6,
      water: { level: this.pack.waterLevel * perMetre, clarity: perMetre, wavelength: 1.5 * perMetre },
      viewDistance: 290 * perMetre,
      occlusionReach: 1.5 * perMetre,
      exposure: 1.3,
    };
  }
}
