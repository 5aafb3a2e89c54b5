// Has the program draw the pictures. A fine one comes in bands of rows, so that it can be dropped when anything moves.
import { fetchParcel } from "../client.js";
import { element } from "../dom.js";
import type { PictureParcel, PictureRequest } from "../protocol.js";
import { MAX_PICTURE_RAYS, MAX_PICTURE_SIDE } from "../protocol.js";
import type { Moment, Painter, Shot, Sketch } from "./painter.js";
import { requestFor, resize, sizeOf } from "./painter.js";

const FINE_SAMPLES = 4;
const BAND_MILLISECONDS = 300;

// Sketches that are coarser than this are followed by a picture of this coarseness, and only then by the finest.
const HALFWAY = 2;

function ratioFor({ width, height }: Shot): number {
  return Math.min(devicePixelRatio, 1, MAX_PICTURE_SIDE / Math.max(width, height));
}

async function fetchRows(request: PictureRequest): Promise<ImageBitmap> {
  const { head, bytes } = await fetchParcel<PictureParcel>("picture", { body: request });
  const image = new ImageData(request.width, request.rowCount);
  image.data.fill(255);
  bytes(head.pixels).forEach((value, index) => (image.data[index + Math.floor(index / 3)] = value));
  return createImageBitmap(image);
}

export class Processor implements Painter {
  readonly canvas = element("canvas");
  readonly aimMilliseconds = 100;
  readonly isBehind = false;
  moment: Moment | null = null;
  #bandRays = 0;

  follow(moment: Moment): void {
    this.moment = moment;
  }

  async sketch(shot: Shot, coarseness: number): Promise<void> {
    // In one band, unless that would be past the program's limit.
    for await (const band of this.#bands(shot, coarseness, 1, true)) {
      void band;
    }
  }

  async *refine(shot: Shot, { coarseness }: Sketch): AsyncGenerator<void> {
    for (const finer of [HALFWAY, 0].filter((each) => each < coarseness)) {
      yield* this.#bands(shot, finer, 1);
    }
    if (!shot.heatMap) {
      yield* this.#bands(shot, 0, FINE_SAMPLES);
    }
  }

  async *#bands(shot: Shot, coarseness: number, samples: number, isWhole = false): AsyncGenerator<void> {
    const [whole, size] = [sizeOf(shot, ratioFor(shot), 0), sizeOf(shot, ratioFor(shot), coarseness)];
    const picture = { ...requestFor(shot.moment), ...shot.camera, ...size, heatMap: shot.heatMap, samples };
    const edge = (row: number) => Math.round((row * whole.height) / size.height);
    for (let firstRow = 0, rowCount; firstRow < size.height; firstRow += rowCount) {
      const rays = Math.min(isWhole ? Infinity : this.#bandRays, MAX_PICTURE_RAYS);
      rowCount = Math.min(Math.max(1, Math.floor(rays / size.width / samples)), size.height - firstRow);
      const start = performance.now();
      const band = await fetchRows({ ...picture, firstRow, rowCount });
      // The sky is quick, and says little of the ground below it.
      this.#bandRays = rowCount * size.width * samples * Math.min(BAND_MILLISECONDS / (performance.now() - start), 2);
      resize(this.canvas, whole);
      const [top, bottom] = [edge(firstRow), edge(firstRow + rowCount)];
      this.canvas.getContext("2d")?.drawImage(band, 0, top, whole.width, bottom - top);
      band.close();
      yield;
    }
  }
}
