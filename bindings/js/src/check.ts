// Checks of what callers pass, since WebAssembly would turn anything into some number without a word.
// The wrong kind of thing is a TypeError. What C's types cannot hold is a RangeError. The core judges the rest.

// By tag and not by `instanceof`, which fails for what comes from a frame or a test runner's sandbox.
export function kindOf(value: unknown): string {
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return typeof value === "object" && value !== null ? tag : tag.toLowerCase();
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new TypeError(`${name} must be ${wanted}, not ${kindOf(value)}`);
}

/** An object with no keys but those given, so that a misspelt one is not passed over. */
export function options<Options extends object>(value: Options, name: string, keys: readonly string[]): Options {
  if (value?.constructor !== Object && kindOf(value) !== "Object") {
    refuse(name, "an object", value);
  }
  for (const key in value) {
    if (!keys.includes(key) && Object.hasOwn(value, key)) {
      throw new TypeError(`"${key}" is not a key of ${name}. There are: ${keys.join(", ")}`);
    }
  }
  return value;
}

export function number(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, "a number", value);
}

export function flag(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

export function whole(value: unknown, name: string, least = 0, most = 2 ** 32 - 1): number {
  const given = number(value, name);
  if (!Number.isInteger(given) || given < least || given > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${given}`);
  }
  return given;
}

export function uint64(value: unknown, name: string): bigint {
  if (typeof value !== "bigint") {
    return BigInt(whole(value, name, 0, Number.MAX_SAFE_INTEGER));
  }
  if (BigInt.asUintN(64, value) !== value) {
    throw new RangeError(`${name} must be from 0 to 2^64 - 1, not ${value}`);
  }
  return value;
}

export function seed(value: unknown): bigint {
  return uint64(value, "seed");
}

/** The index of one of `choices`. */
export function choice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(typeof value === "string" ? value : refuse(name, "a string", value));
  if (index < 0) {
    throw new RangeError(`${name} cannot be ${JSON.stringify(value)}. There are: ${choices.join(", ")}`);
  }
  return index;
}

export function list(value: unknown, name: string): unknown[] {
  return Array.isArray(value) ? Array.from(value) : refuse(name, "an array", value);
}

/** An array or a typed array of numbers, with `length` of them if that is given. */
export function numbers(value: unknown, name: string, length?: number): ArrayLike<number> {
  const isTyped = /^(Float|Int|Uint)\w+Array$/.test(kindOf(value));
  const given = isTyped
    ? (value as ArrayLike<number>)
    : list(value, name).map((item) => number(item, `each of ${name}`));
  if (length !== undefined && given.length !== length) {
    throw new RangeError(`${name} must have ${length} numbers, not ${given.length}`);
  }
  return given;
}

/** As `numbers`, but with no copy of a sound array: a crowd has thousands of these in each frame. */
export function vector(value: unknown, name: string, length: number): ArrayLike<number> {
  let isSound = Array.isArray(value) && value.length === length;
  for (let index = 0; isSound && index < length; index++) {
    isSound = typeof (value as unknown[])[index] === "number";
  }
  return isSound ? (value as number[]) : numbers(value, name, length);
}

export function triple(value: unknown, name: string): [number, number, number] {
  return Array.from(numbers(value, name, 3)) as [number, number, number];
}

export function wholeTriple(value: unknown, name: string, least = -(2 ** 31), most = 2 ** 31 - 1) {
  return triple(value, name).map((item) => whole(item, `each of ${name}`, least, most)) as [number, number, number];
}

export function pair(value: unknown, name: string): [number, number] {
  return Array.from(numbers(value, name, 2)) as [number, number];
}

export function numberOrPair(value: unknown, name: string): [number, number] {
  return typeof value === "number" ? [value, value] : pair(value, name);
}

export function region(value: unknown): [number, number, number, number] {
  return Array.from(numbers(value, "region", 4)) as [number, number, number, number];
}

export function bytes(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return kindOf(value).endsWith("ArrayBuffer")
    ? new Uint8Array(value as ArrayBuffer)
    : refuse(name, "an ArrayBuffer or a view of one", value);
}
