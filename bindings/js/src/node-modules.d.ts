// All that the package uses of Node. Its whole types would let the rest of the code use them too.
declare module "node:fs/promises" {
  export function readFile(url: URL): Promise<Uint8Array>;
}

declare module "node:worker_threads" {
  export const parentPort: { on(event: "message", listener: (data: unknown) => void): void } | null;
}
