// What the two ways of drawing a diorama have in common.
import type { Camera, Diorama, MomentRequest, Sun } from "../protocol.js";

/** All that can be seen, from anywhere. */
export interface Moment {
  diorama: Diorama;
  seconds: number;
  sun: Sun;
}

export interface Shot {
  moment: Moment;
  camera: Camera;
  heatMap: boolean;
  /** In CSS pixels. */
  width: number;
  height: number;
}

/** A picture that has been drawn. Each step of coarseness from 0 halves the pixels. */
export interface Sketch {
  coarseness: number;
  milliseconds: number;
}

export interface Painter {
  readonly canvas: HTMLCanvasElement;
  /** What a frame should take while anything moves. */
  readonly aimMilliseconds: number;
  /** The one that it can draw now, which may be behind the one that it follows. */
  readonly moment: Moment | null;
  /** A later one is on its way. */
  readonly isBehind: boolean;
  follow(moment: Moment): void;
  sketch(shot: Shot, coarseness: number): Promise<void>;
  /** Improves on a sketch of the same shot. It may be dropped between any two steps. */
  refine(shot: Shot, sketch: Sketch): AsyncGenerator<void>;
}

export function requestFor({ diorama, seconds, sun }: Moment): MomentRequest {
  return { diorama: diorama.number, seconds, sun };
}

export function isSame(a: Moment | Shot | null, b: Moment | Shot | null): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The pixels of a picture that has so many for each CSS pixel at its finest. */
export function sizeOf({ width, height }: Shot, ratio: number, coarseness: number): { width: number; height: number } {
  const scale = ratio / Math.SQRT2 ** coarseness;
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** Even the size that it already has would clear a canvas. */
export function resize(canvas: HTMLCanvasElement, size: { width: number; height: number }): void {
  if (canvas.width !== size.width || canvas.height !== size.height) {
    Object.assign(canvas, size);
  }
}

export async function timed(work: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
