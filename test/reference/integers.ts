// The reference is the rules of docs/physics.md written as plainly as possible: BigInt, one entity at a
// time, every block looked at, nothing cached or skipped. It shares no code with the kernel.

export const S = 100000n;
export const AXES = [0, 1, 2];
export const MAX_POSITION = 20000n * S;
const MAX_REACH = 30_020_000n * S;
export const MAX_SPEED = 200n * S;

export const abs = (a) => (a < 0n ? -a : a);
export const sign = (a) => (a < 0n ? -1n : a > 0n ? 1n : 0n);
export const min = (a, b) => (a < b ? a : b);
export const max = (a, b) => (a > b ? a : b);
export const truncate = (a, b) => a / b;
export const floor = (a, b) => (a % b !== 0n && a < 0n !== b < 0n ? a / b - 1n : a / b);
export const ceiling = (a, b) => -floor(-a, b);

export const ZERO = Object.freeze([0n, 0n, 0n]);
export const add = (a, b) => AXES.map((axis) => a[axis] + b[axis]);
export const subtract = (a, b) => AXES.map((axis) => a[axis] - b[axis]);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const partOf = (a, part, whole = 1n) => a.map((each) => truncate(each * part, whole));
export const largest = (a) => a.map(abs).reduce(max);
export const isZero = (a) => largest(a) === 0n;

export function squareRoot(value) {
  let root = 0n;
  for (let bit = 1n << 40n; bit > 0n; bit >>= 1n) if ((root + bit) ** 2n <= value) root += bit;
  return root;
}

export const clamp = (a, low, high) => max(low, min(a, high));
export const within = (a, limit) => a.map((each) => clamp(each, -limit, limit));
/** `a * factor / 2^bits`, rounded to the nearest, with ties up. */
export const scaled = (a, factor, bits) => a.map((each) => (each * factor + (1n << (bits - 1n))) >> bits);

/** The length of a direction. */
const ONE = 1n << 26n;

export function directionOf(line) {
  return largest(line) < 1n << 29n ? directionOf(partOf(line, 2n)) : partOf(line, ONE, squareRoot(dot(line, line)));
}

/** An amount counts in 256ths of a unit. */
export const amountAlong = (vector, direction) => (dot(vector, direction) * 256n) >> 26n;
export const vectorAlong = (direction, amount) =>
  direction.map((cosine) => sign(cosine * amount) * ((abs(cosine * amount) + 128n * ONE) / (256n * ONE)));

/** Thrown to undo a tick. */
export class OutOfRange extends Error {}

export function checkRange(vector, limit) {
  if (vector.some((component) => abs(component) > limit)) throw new OutOfRange();
}

export function checkReach([x, y, z]) {
  checkRange([x, z], MAX_REACH);
  checkRange([y], MAX_POSITION);
}

/** Of times, which are fractions [numerator, positive denominator] of a move. */
export const compare = ([a, b], [c, d]) => Number(sign(a * d - c * b));
