// Tries the short way for a tick that left its clear box. See plain-scoreboard.ts and plain-swept.ts.
import { clearanceOn, get, hasClearBox } from '../base/lane';
import { X, Y, Z } from '../base/vector';
import { Column, Contact, Report } from '../contract/entity';
import { hasBorders } from '../rules/border';
import { isFollowed, noteTick } from '../rules/milestones';
import { hasDrag } from './cruise';
import { bounceScoreboard } from './plain-scoreboard';
import { bounceSwept } from './plain-swept';

function leavesOn(lane: usize, axis: i32): i32 {
  return (clearanceOn(lane, axis, get(lane, Column.X + axis)) >>> 31) << axis;
}

function bounce(lane: usize, kind: i32, axis: i32, tick: i32): bool {
  const isDone =
    get(lane, Column.Contact) === Contact.Swept
      ? bounceSwept(lane, kind, axis, tick)
      : get(lane, Column.Reports) === 0 && bounceScoreboard(lane, axis);
  if (isDone && isFollowed(lane)) noteTick(lane, tick, true);
  return isDone;
}

/** The lane's Previous columns hold the start of the tick. If this returns false, its motion must be restored. */
export function takePlainBounce(lane: usize, kind: i32, tick: i32): bool {
  if (hasDrag(kind) || (get(lane, Column.Reports) & ~Report.Events) !== 0 || !hasClearBox(lane)) return false;
  if (hasBorders()) return false;
  const axes = leavesOn(lane, X) | leavesOn(lane, Y) | leavesOn(lane, Z);
  // With the axis a constant, each call compiles to code of its own.
  if (axes === 1 << X) return bounce(lane, kind, X, tick);
  if (axes === 1 << Z) return bounce(lane, kind, Z, tick);
  return axes === 1 << Y && bounce(lane, kind, Y, tick);
}
