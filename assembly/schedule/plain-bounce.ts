// Tries the short way for a tick that left its clear box on one axis. See plain-scoreboard.ts and plain-swept.ts.
import { get, getFour, Scratch, tickOfRound } from '../base/lane';
import { both, either, equal, splat, unless, zero } from '../base/vector';
import { Column, Contact, Report } from '../contract/entity';
import { hasBorders } from '../rules/border';
import { isFollowed, noteTick } from '../rules/milestones';
import { lacksClearBox } from './clear-box';
import { hasDrag } from './cruise';
import { bounceScoreboard } from './plain-scoreboard';
import { bounceSwept } from './plain-swept';

/** A set of a group's lanes. */
export function mayBouncePlainly(group: usize, kind: i32): i32 {
  const reports = both(getFour(group, Column.Reports), splat(~Report.Events));
  const refusals = hasDrag(kind) ? either(reports, getFour(group, Scratch.NeedsExactTick)) : reports;
  return hasBorders() ? 0 : i32x4.bitmask(unless(equal(refusals, zero()), lacksClearBox(group)));
}

/** If this returns false, it has changed nothing. */
export function takePlainBounce(lane: usize, kind: i32, axis: i32, round: i32): bool {
  const isDone =
    get(lane, Column.Contact) === Contact.Swept
      ? bounceSwept(lane, kind, axis, round)
      : get(lane, Column.Reports) === 0 && bounceScoreboard(lane, kind, axis);
  if (isDone && isFollowed(lane)) noteTick(lane, tickOfRound(lane, round), true);
  return isDone;
}
