// Aiming by yaw and pitch. Math.sin differs between JavaScript engines, so the sines here use only the
// four operations, which IEEE 754 fixes to the bit.

import type { Vector } from '../../core/vector.js';

/** Enough terms for a double, up to 90 degrees. */
const LAST_POWER = 23;

/** The remainder of doubles is slow, and few angles need it. */
function withinTurn(degrees: number): number {
  return Math.abs(degrees) < 360 ? Math.abs(degrees) : Math.abs(degrees) % 360;
}

function sineOfDegrees(degrees: number): number {
  // Each fold is exact, so mirrored angles give mirrored sines.
  let angle = withinTurn(degrees);
  const isNegative = degrees < 0 !== angle > 180;
  if (angle > 180) angle -= 180;
  if (angle > 90) angle = 180 - angle;
  const radians = (angle * Math.PI) / 180;
  let series = 1;
  for (let power = LAST_POWER; power > 1; power -= 2) series = 1 - (series * radians * radians) / (power * (power - 1));
  const sine = angle === 90 ? 1 : radians * series;
  return isNegative ? 0 - sine : sine;
}

function cosineOfDegrees(degrees: number): number {
  return sineOfDegrees(90 - withinTurn(degrees));
}

/** A sweep asks for the same few angles again and again. */
const REMEMBERED_BITS = 10;
const remembered = new Float64Array(3 << REMEMBERED_BITS).fill(Number.NaN);

/** Where `remembered` has the angle, its sine and its cosine. */
function placeOf(degrees: number): number {
  const at = 3 * (Math.imul(degrees * 1024, 0x9e3779b9) >>> (32 - REMEMBERED_BITS));
  if (remembered[at] === degrees) return at;
  remembered[at] = degrees;
  remembered[at + 1] = sineOfDegrees(degrees);
  remembered[at + 2] = cosineOfDegrees(degrees);
  return at;
}

/** The unit vector for the game's angles: yaw 0 faces +z and -90 faces +x; negative pitch is up. */
export function launchDirection(yaw: number, pitch: number): Vector {
  const pitchAt = placeOf(pitch);
  const [rise, level] = [remembered[pitchAt + 1], remembered[pitchAt + 2]];
  const yawAt = placeOf(yaw);
  return [0 - remembered[yawAt + 1] * level, 0 - rise, remembered[yawAt + 2] * level + 0];
}
