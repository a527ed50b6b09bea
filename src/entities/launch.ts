// Aiming by yaw and pitch. Math.sin differs between JavaScript engines, so the sines here use only the
// four operations, which IEEE 754 fixes to the bit.
import type { Vector } from '../core/vector.js';

/** Enough terms for a double, up to 90 degrees. */
const LAST_POWER = 23;

function sineOfDegrees(degrees: number): number {
  // Each fold is exact, so mirrored angles give mirrored sines.
  let angle = Math.abs(degrees) % 360;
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
  return sineOfDegrees(90 - (Math.abs(degrees) % 360));
}

/** The unit vector for the game's angles: yaw 0 faces +z and -90 faces +x; negative pitch is up. */
export function launchDirection(yaw: number, pitch: number): Vector {
  const level = cosineOfDegrees(pitch);
  return [0 - sineOfDegrees(yaw) * level, 0 - sineOfDegrees(pitch), cosineOfDegrees(yaw) * level + 0];
}
