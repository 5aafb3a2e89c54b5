// What the page and the program say to each other. Every route lies under /TOKEN/, so the page uses relative addresses.
//
// A request that fails gets a 4xx or 5xx, with a `Failure`. A "parcel" is a binary answer: a little-endian 32-bit
// length, that many bytes of JSON padded with spaces to a multiple of 4, and then the bytes that its `Slice`s point into.

export interface Failure {
  message: string;
}

/** Bytes of a parcel, counted from the end of its JSON. The offset is a multiple of 4. */
export type Slice = [offset: number, size: number];

export type Point = [x: number, z: number];
export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];
export type Region = [minX: number, minZ: number, maxX: number, maxZ: number];

// ---- GET state?after=VERSION: answers once the version is greater, or else after 20 seconds.

export interface State {
  /** Goes up with every change of anything here. */
  version: number;
  /** The recipe's file name, without its folder. */
  name: string;
  /** The recipe as it is saved, even if that is broken, and a stamp that changes whenever it does. */
  text: string;
  stamp: string;
  /** Why the saved recipe does not load. The world is then the last good one. */
  error: string | null;
  warnings: string[];
  /** The names of the next steps. */
  undo: string | null;
  redo: string | null;
  /** Null until some recipe has loaded. */
  world: World | null;
  /** What a layer may choose from: "builtin:NAME", and the model files in and under the recipe's folder. */
  library: string[];
  /** Extensions that `export` takes. */
  formats: string[];
}

export interface World {
  /** Goes up with every new world, previews too. */
  version: number;
  /** In decimal, since it may have 64 bits. */
  seed: string;
  region: Region;
  water: number | null;
  ground: Ground;
  layers: Layer[];
  models: Model[];
  /** Those that some layer uses or that the recipe names, in plan, for drawing. Very large ones are cut short. */
  shapes: Shape[];
}

export interface Ground {
  /** Changes whenever the ground does. */
  stamp: string;
  kind: "flat" | "heightfield" | "mesh";
  region: Region;
  heights: [min: number, max: number];
  /** A heightfield's. */
  columns: number;
  rows: number;
  diagonal: "main" | "anti";
  /** Where a mesh's origin is. */
  origin: Point;
}

export interface Layer {
  name: string;
  pattern: "random" | "halton" | "grid" | "points" | "children" | "surface" | "along";
  /** Per square metre, where every rule is met. An estimate for patterns that have none. */
  density: number;
  edits: number;
  /** How many of the edits have lost their instances. */
  orphans: number;
}

export interface Model {
  name: string;
  source: string;
  /** Changes whenever its mesh or materials do. */
  stamp: string;
  bounds: [min: Vector, max: Vector];
  triangles: number;
}

export interface Shape {
  name: string;
  lines: { points: Point[]; closed: boolean }[];
}

// ---- GET mesh?stamp=STAMP: a parcel, for a model or a mesh ground. 404 for a stamp that the world does not have.

export interface MeshParcel {
  /** As `strew_vertex`: 12 floats, which are the position, the normal, the UV and the linear colour. */
  vertices: Slice;
  /** Three of 32 bits for each triangle. */
  indices: Slice;
  parts: { firstIndex: number; indexCount: number; material: Material }[];
}

/** As `strew_material`. A texture is a PNG or JPEG file. */
export interface Material {
  color: [number, number, number, number];
  metallic: number;
  roughness: number;
  emissive: Vector;
  colorTexture: Slice | null;
  metallicRoughnessTexture: Slice | null;
  normalTexture: Slice | null;
  emissiveTexture: Slice | null;
  alphaMode: "opaque" | "mask" | "blend";
  alphaCutoff: number;
  doubleSided: boolean;
}

// ---- GET posts?column=&row=&stride=&count=: a parcel with count x count of a heightfield's posts, at most 257 each
// way, from that one on and `stride` apart. Those past the last column or row repeat it.

export interface PostsParcel {
  /** Three floats each: the height, and the normal's X and Z. Not a number for a missing post. */
  posts: Slice;
}

// ---- POST cells: a `CellsRequest` gives a parcel of the news since that view's last one.

export interface CellsRequest {
  /** Chosen at random by each page. A few views are kept, and the one that has been idle longest makes way. */
  view: string;
  /** Counts the view's requests from 0. Any other than the next makes the view start afresh. */
  turn: number;
  viewer: Point;
  /** Metres, by the layer's name. A layer that is not named is not streamed. */
  distances: Record<string, number>;
}

export interface CellsParcel {
  /** The world's version, whose models the batches name. */
  version: number;
  /** Every cell from before is gone. */
  isFresh: boolean;
  /** Ask again at once. */
  hasMore: boolean;
  isCapped: boolean;
  /** What the library took to make these cells. */
  milliseconds: number;
  /** Slots. They leave before the cells below come. */
  left: number[];
  /** Each takes its slot, in place of any cell that has it. */
  cells: Cell[];
}

export interface Cell {
  slot: number;
  layer: string;
  origin: Point;
  /** From the origin: one holds the instances' positions, and the other their models whole. */
  box: [min: Vector, max: Vector];
  bounds: [min: Vector, max: Vector];
  batches: Batch[];
}

export const INSTANCE_BYTES = 20;
export const RANK_STEPS = 16;

/** One model's instances in one cell, in rising steps of rank, so that any share of them is a prefix. */
export interface Batch {
  /** The model's name. */
  model: string;
  mirrored: boolean;
  /** Each is 3 unsigned shorts across the cell's box, 4 signed shorts of a quaternion, and 3 half floats of scale. */
  instances: Slice;
  /** For each of the RANK_STEPS steps, how many have a rank below its end. */
  ends: number[];
}

// ---- POST diorama: a `DioramaRequest` builds a part of the world in voxels, as `strew render` does, and gives a
// `Diorama`. The view's last one lasts until then. 409 if the view has asked for another meanwhile, or has left.
// POST leave takes {view}, and drops all that the view has.

/** From the top of the page's view to its bottom, in degrees. */
export const FIELD_OF_VIEW = 45;

export interface DioramaRequest {
  /** As for `cells`: a few are kept. */
  view: string;
  /** The part lies around this, unless the recipe has a `render.region`. */
  focus: Point;
  /** Where the camera stands on a compass, seen from the focus, in degrees. By default the sun is beside it. */
  bearing: number;
  /** Layers, by name. */
  hidden: string[];
}

export type Sun = [azimuth: number, elevation: number];

/** In the world. */
export interface Camera {
  position: Vector;
  target: Vector;
}

export interface Diorama {
  number: number;
  region: Region;
  /** The recipe gives the region. */
  isFixed: boolean;
  /** A point of the world is at (point - origin) x resolution in the voxels. */
  origin: Vector;
  resolution: number;
  size: Vector;
  instances: number;
  /** Some instances are too small to show. */
  omitsSmall: boolean;
  hasCrowd: boolean;
  /** It has all who walk in it between these times. */
  seconds: [start: number, end: number];
  sun: Sun;
  /** Metres at which nothing is seen any more. */
  fog: number | null;
  /** The recipe's, or else one that has all of the diorama in view. */
  camera: Camera;
}

/** The next two routes answer 404 once their diorama is gone. */
export interface MomentRequest {
  /** Its number. */
  diorama: number;
  seconds: number;
  sun: Sun;
}

// ---- POST update: an `UpdateRequest` gives a parcel with the next update of the diorama's feed.

export interface UpdateRequest extends MomentRequest {
  /** Counts the diorama's updates from 0. Any other than the next gives the whole scene again. */
  turn: number;
}

export interface UpdateParcel {
  /** As docs/voxel-layout.md has it. */
  update: Slice;
}

// ---- POST picture: a `PictureRequest` gives a parcel with some rows of a picture, which the program draws.

export const MAX_PICTURE_SIDE = 4096;
export const MAX_PICTURE_RAYS = 2 ** 22;

export interface PictureRequest extends MomentRequest, Camera {
  heatMap?: boolean;
  width: number;
  height: number;
  /** Rays for each pixel, up to 16. */
  samples: number;
  firstRow: number;
  rowCount: number;
}

export interface PictureParcel {
  /** Rows from the top, with three bytes of sRGB for each pixel. */
  pixels: Slice;
}

// ---- GET weights?layer=&region=A,B,C,D&size=: a parcel with size x size weights, at most 512 each way.

export interface WeightsParcel {
  /** A byte each, row after row along +Z. */
  weights: Slice;
}

// ---- GET rejected?layer=&region=A,B,C,D: a parcel with an even share of the candidates that were not placed.

export interface RejectedParcel {
  origin: Point;
  /** Three floats each, from the origin. */
  positions: Slice;
  /** A byte each: an index of `names`. */
  reasons: Slice;
  names: string[];
  /** Of the share that was looked at, by name. */
  counts: Record<string, number>;
}

// ---- GET instance?layer=&model=&x=&y=&z=&radius=: the nearest within so many metres, or 404.
// With id= in place of the model, it is that one if it is so near, or else null.

export interface Instance {
  id: string;
  layer: string;
  model: string;
  position: Vector;
  rotation: Quaternion;
  scale: Vector;
  rank: number;
  edits: ("move" | "turn" | "scale" | "swap" | "add")[];
}

// ---- GET explain?x=&z=

export interface Explanation {
  /** Null on a hole and off the ground. */
  surface: { height: number; slope: number } | null;
  layers: { name: string; weight: number; factors: { reason: string; name: string; weight: number }[] }[];
}

// ---- POST change: a `Change` gives the new `State`. POST undo, redo and cancel take {} and give it too.
//
// A change is made to the files as they are saved, in place of any preview. So each preview of a drag or a stroke says
// all of it so far. 409 if the recipe's stamp is another, or a file has changed outside: take the new state, and make
// the change again. 422, with the loader's message, if the result does not load. Either way nothing has changed.

export interface Change {
  stamp: string;
  /** For the undo menu. */
  name: string;
  /** Shows it, and saves nothing. Otherwise it is saved, as one undo step. `cancel` drops a preview. */
  isPreview: boolean;
  /** The recipe's new text. A file that an action needs, and that it names but does not exist yet, is created. */
  text?: string;
  action?: Paint | Stroke | Edit | Forget;
}

export interface Brush {
  path: Point[];
  radius: number;
  /** 0 to 1. */
  strength: number;
  /** If the stroke changes nothing, the change is refused with this message, so that it leaves no trace. */
  excuse?: string;
}

/** Blends a mask's PNG toward a weight, fading out toward the brush's rim. */
export interface Paint extends Brush {
  kind: "paint";
  /** The mask's `image`, as the recipe gives it. */
  image: string;
  /** The mask's name. Needed only where several masks read that image in different ways. */
  mask?: string;
  weight: number;
  /** What a new image is filled with. */
  blank: number;
}

export interface Stroke extends Brush {
  kind: "erase" | "add";
  /** Each sees what the stroke did to those before it, so one that depends on another comes after it. */
  layers: string[];
  seed: number;
  onlySpacing?: boolean;
}

/** With no values, the instance is as the rules make it again. */
export interface Edit {
  kind: "edit";
  layer: string;
  id: string;
  remove?: true;
  /** A point stands on the ground. */
  position?: Point | Vector;
  rotation?: Quaternion;
  scale?: Vector;
  model?: string;
}

/** Drops a layer's edits that have lost their instances. */
export interface Forget {
  kind: "forget";
  layer: string;
}

// ---- GET export?format=&ground=1&engine=: a download of the saved world. One with several files comes as an archive.
