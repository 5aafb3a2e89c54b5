// The page's parts, as each sees the others. The session knows the program, the viewport draws, the voxel view draws
// over that, and the tools and panels join them.
import type { Object3D, Vector3 } from "three";
import type { Camera, Change, Diorama, Point, State, Sun } from "./protocol.js";

export type Stop = () => void;

/** Keys and indices, from the recipe's top. */
export type Path = readonly (string | number)[];

/** A value to put at a path. Undefined takes it out. */
export type Setting = readonly [path: Path, value: unknown];

export interface Operation {
  name: string;
  /** Asked again, with the newer recipe, if that has changed outside meanwhile. */
  settings?: (recipe: unknown) => Setting[];
  action?: Change["action"];
}

export interface Session {
  readonly state: State;
  /** The saved recipe as plain values, or the last that parsed. */
  readonly recipe: unknown;
  /** The program does not answer. Listeners hear when this changes, too. */
  readonly isStopped: boolean;
  /** Calls the listener now, and with each new state. */
  watch(listener: (state: State) => void): Stop;
  /** One is in flight at a time, and of those that wait only the latest is sent. */
  preview(operation: Operation): void;
  cancel(): void;
  /** False if it was refused, which the user has then been told. */
  commit(operation: Operation): Promise<boolean>;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

export interface Statistics {
  /** By layer: how many the page holds, and how many of those it drew. */
  layers: Map<string, { held: number; drawn: number }>;
  triangles: number;
  /** Some layer is shown, but no model in sight is large enough to make out. */
  looksEmpty: boolean;
  /** What the library took for the latest run of cells. */
  milliseconds: number;
  /** The world's version, once every cell of it that is in range has come. */
  settled: number | null;
  /** Goes up whenever more of the ground has come, after which heights may differ. */
  groundVersion: number;
}

export interface Hit {
  layer: string;
  model: string;
  /** The instance's origin, to within a few millimetres. */
  position: Vector3;
}

export type Overlay = { kind: "weight" | "rejected"; layer: string } | null;

/** All positions are in world space. */
export interface Viewport {
  readonly canvas: HTMLCanvasElement;
  camera: "orbit" | "fly";
  overlay: Overlay;
  /** While a tool has the left button, the camera answers only to the others and to the keys. */
  isLeftButtonFree: boolean;
  hasWind: boolean;
  hasShadows: boolean;
  /** While something else is drawn over it, it does all but draw. */
  isCovered: boolean;
  /** As of the last frame. The focus is the ground in the middle of what is seen. */
  readonly viewpoint: { camera: Camera; focus: Point };
  stand(camera: Camera): void;
  show(layer: string, isShown: boolean): void;
  isShown(layer: string): boolean;
  /** Looks at a place from so many metres, or at the whole ground. */
  frame(place?: Point, distance?: number): void;
  /** Goes to the nearest instance of a layer, or of the shown layer with the largest models. False if none is found. */
  visit(layer?: string): Promise<boolean>;
  groundUnder(event: MouseEvent): Vector3 | null;
  instanceUnder(event: MouseEvent): Hit | null;
  heightAt(place: Point): number | null;
  /** In CSS pixels of the window. Null behind the camera. */
  project(position: Vector3): Point | null;
  /** Draws a ring on the ground, or none. */
  showBrush(brush: { place: Point; radius: number; color: string } | null): void;
  /** For handles and outlines. Call `redraw` after changing what is in it. */
  readonly marks: Object3D;
  redraw(): void;
  /** After each frame. */
  watch(listener: (statistics: Statistics) => void): Stop;
}

export interface VoxelReport {
  diorama: Diorama | null;
  /** The middle of the view is not on it. */
  isElsewhere: boolean;
  /** Its nearest part is deep in the fog. */
  isFoggedOut: boolean;
  isBuilding: boolean;
  isPreparing: boolean;
  /** Why what is shown is out of date. */
  failure: string | null;
  /** Why the program draws the pictures, and not the graphics card. */
  obstacle: string | null;
  /** Bytes sent to the card: for the whole scene, and for the last change since. */
  uploaded: { scene: number; frame: number | null } | null;
}

export interface Voxels {
  isOn: boolean;
  isWalking: boolean;
  hasHeatMap: boolean;
  /** Setting it changes nothing in the recipe. */
  sun: Sun;
  readonly report: VoxelReport;
  /** Shows the part of the world that is in the middle of the view. */
  moveHere(): void;
  /** Takes the camera to the diorama's. */
  frame(): void;
  /** After any change of the above. */
  watch(listener: () => void): Stop;
}
