// The commonest tick of the scoreboard rule after free flight: one probe leaves the clear
// box and hits, and the bounce stays inside, where the other probes can find nothing. Whatever else
// might happen is left to rules/scoreboard.ts, which this must equal.
import { addNotes, countBounce, get, getVector, Scratch } from '../base/lane';
import { vector, X, Y, Z } from '../base/vector';
import { Column } from '../contract/entity';
import { AIR } from '../contract/terrain';
import { WHOLE } from '../contract/units';
import { divide } from '../rules/scoreboard';
import { bounceFaults } from '../rules/scoreboard-faults';
import { hasSensors, laneCrossesSensor } from '../rules/sensing';
import { cellOf } from '../terrain/cells';
import { blockAt } from '../terrain/sections';
import { userRestitutionOn } from '../terrain/shapes';
import { cruisedMove } from './cruise';
import { finishRedirected, keepsMoving, NO_AXIS, redirect, staysClear } from './redirect';

function probed(lane: usize, axis: i32, leavingAxis: i32): i32 {
  return cellOf(get(lane, (axis === leavingAxis ? Column.X : Scratch.PreviousX) + axis));
}

function bounced(lane: usize, axis: i32, leavingAxis: i32, restitution: i32): i32 {
  const share = axis === leavingAxis ? -restitution : WHOLE - get(lane, Column.BounceFriction);
  return divide(lane, i64(cruisedMove(lane, axis)) * share, WHOLE);
}

/** For an entity that `cruise` has taken out of its box on `axis` alone. False if it is not so plain. */
export function bounceScoreboard(lane: usize, kind: i32, axis: i32): bool {
  const block = blockAt(probed(lane, X, axis), probed(lane, Y, axis), probed(lane, Z, axis));
  if (block === AIR) return false;
  const restitution = userRestitutionOn(block, get(lane, Column.Restitution));
  const x = bounced(lane, X, axis, restitution);
  const y = bounced(lane, Y, axis, restitution);
  const z = bounced(lane, Z, axis, restitution);
  if (!staysClear(lane, x, y, z)) return false;
  if (axis === Y && abs(y) <= get(lane, Column.RestSpeed)) return false;
  if (!keepsMoving(lane, kind, axis, axis === X ? x : axis === Y ? y : z)) return false;
  if (hasSensors(lane) && laneCrossesSensor(lane, getVector(lane, Scratch.PreviousX), vector(x, y, z))) return false;
  addNotes(
    lane,
    bounceFaults(lane, axis, restitution, cruisedMove(lane, X), cruisedMove(lane, Y), cruisedMove(lane, Z), x, y, z),
  );
  redirect(lane, kind, X, x, x);
  redirect(lane, kind, Y, y, y);
  redirect(lane, kind, Z, z, z);
  finishRedirected(lane, kind, NO_AXIS);
  countBounce(lane);
  return true;
}
