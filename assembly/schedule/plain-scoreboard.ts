// The commonest tick of the scoreboard rule after free flight: without drag, one probe leaves the clear
// box and hits, and the bounce stays inside, where the other probes can find nothing. Whatever else
// might happen is left to rules/scoreboard.ts, which this must equal.
import { addNotes, clearanceOn, countBounce, get, getVector, Scratch, set } from '../base/lane';
import { vector, X, Y, Z } from '../base/vector';
import { Column } from '../contract/entity';
import { WHOLE } from '../contract/units';
import { divide } from '../rules/scoreboard';
import { bounceFaults } from '../rules/scoreboard-faults';
import { laneCrossesSensor } from '../rules/sensing';
import { isOccupiedAtUnits } from '../terrain/sections';
import { cruisedMove } from './cruise';

function probed(lane: usize, axis: i32, leavingAxis: i32): i32 {
  return get(lane, (axis === leavingAxis ? Column.X : Scratch.PreviousX) + axis);
}

function bounced(lane: usize, axis: i32, leavingAxis: i32): i32 {
  const share = axis === leavingAxis ? -get(lane, Column.Restitution) : WHOLE - get(lane, Column.BounceFriction);
  return divide(lane, i64(cruisedMove(lane, axis)) * share, WHOLE);
}

function clearanceAfter(lane: usize, axis: i32, move: i32): i32 {
  return clearanceOn(lane, axis, get(lane, Scratch.PreviousX + axis) + move);
}

function redirect(lane: usize, axis: i32, move: i32): void {
  const change = move - cruisedMove(lane, axis);
  set(lane, Column.X + axis, get(lane, Column.X + axis) + change);
  set(lane, Column.VelocityX + axis, get(lane, Column.VelocityX + axis) + change);
}

/** For an entity that `cruise` has taken out of its box on `axis` alone. False if it is not so plain. */
export function bounceScoreboard(lane: usize, axis: i32): bool {
  if (!isOccupiedAtUnits(probed(lane, X, axis), probed(lane, Y, axis), probed(lane, Z, axis))) return false;
  const x = bounced(lane, X, axis);
  const y = bounced(lane, Y, axis);
  const z = bounced(lane, Z, axis);
  if ((clearanceAfter(lane, X, x) | clearanceAfter(lane, Y, y) | clearanceAfter(lane, Z, z)) < 0) return false;
  if (axis === Y ? abs(y) <= get(lane, Column.RestSpeed) : (x | y | z) === 0) return false;
  if (laneCrossesSensor(lane, getVector(lane, Scratch.PreviousX), vector(x, y, z))) return false;
  addNotes(lane, bounceFaults(lane, axis, cruisedMove(lane, X), cruisedMove(lane, Y), cruisedMove(lane, Z), x, y, z));
  redirect(lane, X, x);
  redirect(lane, Y, y);
  redirect(lane, Z, z);
  countBounce(lane);
  return true;
}
