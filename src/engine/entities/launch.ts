// Aiming by yaw and pitch. Math.sin differs between JavaScript engines, so the sines here use only the
// four operations, which IEEE 754 fixes to the bit.

import type { Vector } from '../../core/vector.js';

/** Enough terms for a double, up to 90 degrees. */
const LAST_POWER = 23;

/** The remainder of doubles is slow, and few angles need it. */
function withinTurn(degrees: number): number {
  return Math.abs(degrees) < 360 ? Math.abs(degrees) : Math.abs(degrees) % 360;
}

/** Folds an angle into 0 to 90 degrees. Each fold is exact, so mirrored angles give mirrored sines. */
function folded(degrees: number): number {
  const angle = withinTurn(degrees);
  const half = angle > 180 ? angle - 180 : angle;
  return half > 90 ? 180 - half : half;
}

function sineFrom(degrees: number, radians: number, series: number): number {
  const sine = folded(degrees) === 90 ? 1 : radians * series;
  return degrees < 0 !== withinTurn(degrees) > 180 ? 0 - sine : sine;
}

/** A sweep asks for the same few angles again and again. */
const REMEMBERED_BITS = 10;
const remembered = new Float64Array(3 << REMEMBERED_BITS).fill(Number.NaN);

/** Where `remembered` has the angle, its sine and its cosine. */
function placeOf(degrees: number): number {
  const at = 3 * (Math.imul(degrees * 1024, 0x9e3779b9) >>> (32 - REMEMBERED_BITS));
  if (remembered[at] === degrees) return at;
  const complement = 90 - withinTurn(degrees);
  const radians = (folded(degrees) * Math.PI) / 180;
  const otherRadians = (folded(complement) * Math.PI) / 180;
  let series = 1;
  let otherSeries = 1;
  // Each term waits for a division, so the processor works out both series in the time of one.
  for (let power = LAST_POWER; power > 1; power -= 2) {
    series = 1 - (series * radians * radians) / (power * (power - 1));
    otherSeries = 1 - (otherSeries * otherRadians * otherRadians) / (power * (power - 1));
  }
  remembered[at] = degrees;
  remembered[at + 1] = sineFrom(degrees, radians, series);
  remembered[at + 2] = sineFrom(complement, otherRadians, otherSeries);
  return at;
}

/** The unit vector for the game's angles: yaw 0 faces +z and -90 faces +x; negative pitch is up. */
export function launchDirection(yaw: number, pitch: number): Vector {
  const pitchAt = placeOf(pitch);
  const rise = remembered[pitchAt + 1];
  const level = remembered[pitchAt + 2];
  const yawAt = placeOf(yaw);
  return [0 - remembered[yawAt + 1] * level, 0 - rise, remembered[yawAt + 2] * level + 0];
}
