// Asks the program for JSON and for parcels, and turns whatever goes wrong into one kind of error.
import type { Failure, Slice } from "./protocol.js";

/** The status of a request that got no answer, as when the program has stopped. */
export const UNREACHABLE = 0;
export const NOT_FOUND = 404;

export class RequestError extends Error {
  constructor(
    message: string,
    /** The answer's HTTP status, or UNREACHABLE. */
    readonly status: number,
  ) {
    super(message);
  }
}

export type Query = Record<string, string | number | readonly number[]>;

export interface Options {
  query?: Query;
  /** Posted as JSON. Without it the request is a GET. */
  body?: unknown;
  signal?: AbortSignal;
  /** It is sent even if the page closes. */
  keepalive?: boolean;
}

export interface Parcel<Head> {
  head: Head;
  /** These share the answer's memory. */
  bytes(slice: Slice): Uint8Array<ArrayBuffer>;
  floats(slice: Slice): Float32Array<ArrayBuffer>;
  integers(slice: Slice): Uint32Array<ArrayBuffer>;
}

/** Relative to the page, whose own address holds the token. */
export function addressOf(route: string, query: Query = {}): string {
  const pairs = Object.entries(query).map(([key, value]) => `${key}=${encodeURIComponent(String(value))}`);
  return pairs.length > 0 ? `${route}?${pairs.join("&")}` : route;
}

async function ask<Answer>(route: string, options: Options, read: (response: Response) => Promise<Answer>) {
  const { query, body, signal, keepalive } = options;
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(addressOf(route, query), { signal, keepalive, ...(body === undefined ? {} : post) });
    if (!response.ok) {
      const failure: Failure = await response.json().catch(() => ({ message: response.statusText }));
      throw new RequestError(failure.message, response.status);
    }
    return await read(response);
  } catch (error) {
    // Fetch reports a broken connection as a TypeError, whether before the answer or in the middle of it.
    throw error instanceof TypeError ? new RequestError("strew studio is not answering", UNREACHABLE) : error;
  }
}

export function fetchJson<Answer>(route: string, options: Options = {}): Promise<Answer> {
  return ask<Answer>(route, options, (response) => response.json());
}

/** For an answer that is a file. */
export function fetchFile(route: string, options: Options = {}): Promise<{ blob: Blob; headers: Headers }> {
  return ask(route, options, async (response) => ({ blob: await response.blob(), headers: response.headers }));
}

// Straight into one buffer. Response.arrayBuffer gathers the pieces and then copies them, which takes twice as long.
async function readBytes(reader: ReadableStreamBYOBReader | undefined, size: number): Promise<ArrayBuffer> {
  let buffer = new ArrayBuffer(size);
  for (let filled = 0; filled < size;) {
    const piece = await reader?.read(new Uint8Array(buffer, filled));
    if (!piece || piece.done) {
      throw new TypeError("the answer was cut short");
    }
    [buffer, filled] = [piece.value.buffer, filled + piece.value.length];
  }
  return buffer;
}

/** `onHead` hears of the JSON while the bytes are still on their way. */
export function fetchParcel<Head>(
  route: string,
  options: Options & { onHead?: (head: Head) => void } = {},
): Promise<Parcel<Head>> {
  return ask<Parcel<Head>>(route, options, async ({ body, headers }) => {
    const reader = body?.getReader({ mode: "byob" });
    const length = new DataView(await readBytes(reader, 4)).getUint32(0, true);
    const head: Head = JSON.parse(new TextDecoder().decode(await readBytes(reader, length)));
    options.onHead?.(head);
    const buffer = await readBytes(reader, Number(headers.get("Content-Length")) - 4 - length);
    return {
      head,
      bytes: ([offset, size]) => new Uint8Array(buffer, offset, size),
      floats: ([offset, size]) => new Float32Array(buffer, offset, size / 4),
      integers: ([offset, size]) => new Uint32Array(buffer, offset, size / 4),
    };
  });
}
