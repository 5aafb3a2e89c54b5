// A picture's definition on its way to the core, and the picture that the processor draws from it.
import * as check from "../check.js";
import type { Core } from "../core.js";
import type { Handle } from "../resource.js";
import type { Light, Picture, PictureOptions } from "./types.js";

const MAX_SIDE = 16384;
const KEYS = [
  ...["width", "height", "samples", "camera", "seconds", "heatMap"],
  ...["sun", "clouds", "lights", "halo", "water", "viewDistance", "occlusionReach", "exposure"],
];

function readDefaults(core: Core) {
  core.glue.strew_js_picture_defaults();
  const reply = core.reply();
  return {
    width: reply.next(),
    height: reply.next(),
    samples: reply.next(),
    camera: { position: reply.three(), target: reply.three(), fov: reply.next() },
    sun: { azimuth: reply.next(), elevation: reply.next(), strength: reply.next() },
    clouds: reply.next(),
    halo: reply.next(),
    water: { level: reply.next(), color: reply.three(), clarity: reply.next(), wavelength: reply.next() },
    viewDistance: reply.next(),
    occlusionReach: reply.next(),
    exposure: reply.next(),
    seconds: reply.next(),
  };
}

// Reads one number of `given`, or else its default.
function numbersOf<Defaults extends object>(given: object, defaults: Defaults) {
  return (key: keyof Defaults & string) => {
    const value = (given as Record<string, unknown>)[key];
    return check.number(value === undefined ? defaults[key] : value, key);
  };
}

function floatsOf(lights: unknown): number[] {
  return (check.list(lights, "lights") as Light[]).flatMap((light) => {
    const { position, color, range } = check.options(light, "a light", ["position", "color", "range"]);
    return [
      ...check.triple(position, "a light's position"),
      ...check.triple(color, "a light's color"),
      check.number(range, "a light's range"),
    ];
  });
}

/** While `use` runs, the core has a picture with this lighting. */
export function withLighting<Result>(core: Core, picture: PictureOptions, use: () => Result): Result {
  const defaults = readDefaults(core);
  const { sun = {}, water = defaults.water, lights = [] } = check.options(picture, "the picture", KEYS);
  const ofPicture = numbersOf(picture, defaults);
  const ofSun = numbersOf(check.options(sun, "sun", Object.keys(defaults.sun)), defaults.sun);
  const ofWater = numbersOf(check.options(water, "water", Object.keys(defaults.water)), defaults.water);
  return core.withCopy(Float32Array, floatsOf(lights), (copy) => {
    core.glue.strew_js_picture_lighting(
      ofSun("azimuth"),
      ofSun("elevation"),
      ofSun("strength"),
      ofPicture("clouds"),
      copy,
      lights.length,
      ofPicture("halo"),
      ofPicture("viewDistance"),
      ofPicture("occlusionReach"),
      ofPicture("exposure"),
    );
    core.glue.strew_js_picture_water(
      check.number(water.level, "the water's level"),
      ...check.triple(water.color ?? defaults.water.color, "the water's color"),
      ofWater("clarity"),
      ofWater("wavelength"),
    );
    return use();
  });
}

export function draw({ core, address }: Handle, picture: PictureOptions): Picture {
  return withLighting(core, picture, () => {
    const defaults = readDefaults(core);
    const { camera = defaults.camera, heatMap = false } = picture;
    const ofPicture = numbersOf(picture, defaults);
    const ofCamera = numbersOf(check.options(camera, "camera", Object.keys(defaults.camera)), defaults.camera);
    const width = check.whole(ofPicture("width"), "width", 1, MAX_SIDE);
    const height = check.whole(ofPicture("height"), "height", 1, MAX_SIDE);
    core.glue.strew_js_picture_view(
      width,
      height,
      check.whole(ofPicture("samples"), "samples"),
      ...check.triple(camera.position, "the camera's position"),
      ...check.triple(camera.target, "the camera's target"),
      ofCamera("fov"),
      ofPicture("seconds"),
      check.flag(heatMap, "heatMap"),
    );
    return core.withRoom(4 * width * height, (room) => {
      const [primaryRays, primarySteps, rays, steps] = core.reply(core.glue.strew_js_voxel_draw(address, room)).four();
      const pixels = core.view(Uint8ClampedArray, room, 4 * width * height).slice();
      return { width, height, pixels, tally: { primaryRays, primarySteps, rays, steps } };
    });
  });
}
