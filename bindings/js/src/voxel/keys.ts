// Callers' keys, and the codes that stand for them in the stage.
import * as check from "../check.js";
import { StrewError } from "../error.js";
import type { VoxelKey } from "./types.js";

function plain(key: unknown): VoxelKey {
  if (typeof key === "string" || typeof key === "number") {
    return key;
  }
  if (typeof key !== "bigint") {
    check.refuse("a key", "a string, a number or a bigint", key);
  }
  return Number.isSafeInteger(Number(key)) ? Number(key) : key;
}

const quote = (key: VoxelKey) => (typeof key === "string" ? JSON.stringify(key) : String(key));

/** A code is above 0, and never comes to mean another key. */
export class Keys {
  readonly codes = new Map<VoxelKey, number>();
  #lastCode = 0;

  /** `noun` is the core's word for the thing. */
  constructor(private readonly noun: string) {}

  /** 0 if it has none. */
  find(key: unknown): number {
    return this.codes.get(plain(key)) ?? 0;
  }

  get(key: unknown): number {
    const code = this.find(key);
    if (!code) {
      throw new StrewError("invalid", `${this.noun} ${quote(plain(key))} has been released, or was never added`);
    }
    return code;
  }

  /** Hands `create` a new code, which is the key's unless that throws. */
  add(key: unknown, create: (code: number) => void): void {
    const code = ++this.#lastCode;
    create(code);
    this.codes.set(plain(key), code);
  }

  remove(key: unknown): void {
    this.codes.delete(plain(key));
  }

  /** A message of the core's, with the caller's key in place of a code. */
  reword(message: string): string {
    return message.replace(new RegExp(`(?<=${this.noun} )\\d+`), (digits) => {
      const entry = [...this.codes].find(([, code]) => code === Number(digits));
      return entry ? quote(entry[0]) : digits;
    });
  }
}
