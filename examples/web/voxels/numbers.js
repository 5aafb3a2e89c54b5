// The arithmetic that the other files share. Points are [x, y, z], in metres.

export const mix = (from, to, share) => from + (to - from) * share;
export const fraction = (number) => number - Math.floor(number);

// From 0 to 1, and the same for the same whole numbers.
export function hash(a, b = 0, c = 0) {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b) ^ Math.imul(c + 1, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 15), 0x7feb352d);
  return (Math.imul(bits ^ (bits >>> 15), 0x846ca68b) >>> 0) / 2 ** 32;
}

// Where the instances of a scatter are.
export function pointsOf({ count, positions, origin }) {
  const pointAt = (at) => [positions[at] + origin[0], positions[at + 1], positions[at + 2] + origin[1]];
  return Array.from({ length: count }, (_, index) => pointAt(3 * index));
}

// On one of strew's curves, in order and about `step` apart.
export function pointsAlong(curve, step, ground) {
  return pointsOf(curve.scatter({ count: Math.round(curve.length / step), ground }));
}

// Between the points of a loop, which are numbered from 0.
export function pointOn(loop, number) {
  const from = loop[Math.floor(number) % loop.length];
  const to = loop[Math.floor(number + 1) % loop.length];
  const share = fraction(number);
  return [mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)];
}
