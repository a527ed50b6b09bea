// Gives one entity the pushes of some of a tick's explosions. An explosion breaks no blocks, and takes no account of mass.

import { Column } from '../abi/columns.generated';
import { Report, State } from '../abi/entity';
import { Kind } from '../abi/game';
import { RecordType } from '../abi/record';
import { MAX_SPEED_UNITS, UNITS_PER_BLOCK, WHOLE } from '../abi/units';
import { touches } from '../math/aabb';
import { componentAlong, directionOf, lengthOf } from '../math/direction';
import { add, dot, either, HORIZONTAL_AXES, nonZeroAxes, subtract, vector, X, Y, Z } from '../math/vector';
import { withdraw } from '../pairs/broad-phase/sleepers';
import { isFollowed, noteTick } from '../report/milestones';
import { beginRecords, recordChange, recordFlightBreak, recordWithOther, wants } from '../report/records';
import { dropRemaindersWithoutDrag, exactVelocity, setExactVelocity } from '../rules/flight';
import { eyeHeight } from '../rules/game/explosive';
import { addExplosion, Explosion, explosionAt, explosions } from '../rules/removal';
import { touchesFace } from '../rules/swept/support';
import { isStuck, wakeUp } from '../rules/wake';
import { storeAndFile } from '../store/body-sets';
import { loadLane, setStored, stored } from '../store/columns';
import { coarseOf, frame, framesOf, wrapped } from '../store/frame';
import { dropClearBox, get, getVector, restoreState, SPARE_LANE, saveState, set } from '../store/lane';
import { clearMarks, PairMark } from '../store/pair-marks';
import { timesExposure } from './exposure';

/** A velocity that is cut back stays a block short of the limit, which leaves room for gravity. */
const CUT_SPEED_UNITS = MAX_SPEED_UNITS - UNITS_PER_BLOCK;

/** Velocities and pushes here are in units times WHOLE, so that a thousand pushes gather no rounding. */
@unmanaged
export class Pusher {
  /** The last explosion whose push was worked out, and that push. A cannon repeats the same one many times. */
  known: Explosion;
  pushX: i64;
  pushY: i64;
  pushZ: i64;
  velocityX: i64;
  velocityY: i64;
  velocityZ: i64;
  pushCount: i32;
  /** The tick of the explosions, and the last one that the entity has run. */
  tick: i32;
  lastRunTick: i32;

  /** Takes the explosion if it comes on the side of the entity's own turn that is now due. */
  visit(index: i32): void {
    const explosion = explosionAt(index);
    const comesFirst = explosion.turn < get(SPARE_LANE, Column.Id);
    if (comesFirst !== this.lastRunTick < this.tick) return;
    if (!this.push(explosion)) return;
    // Of a cannon's charges, each would report the push of every other.
    if (wants(SPARE_LANE, Report.Events) && (this.pushCount === 1 || !this.endsNow())) this.report(explosion);
  }

  /** Returns false if the explosion does not push the entity. */
  push(explosion: Explosion): bool {
    if (!this.repeats(explosion)) this.findPush(explosion);
    if ((this.pushX | this.pushY | this.pushZ) === 0) return false;
    if (this.pushCount++ === 0) this.wake();
    this.velocityX += this.pushX;
    this.velocityY += this.pushY;
    this.velocityZ += this.pushZ;
    return true;
  }

  endsNow(): bool {
    return get(SPARE_LANE, Column.ExpiryTick) === this.tick;
  }

  private repeats(explosion: Explosion): bool {
    const known = this.known;
    if (
      changetype<usize>(known) === 0 ||
      v128.any_true(either(v128.xor(known.centre, explosion.centre), v128.xor(known.low, explosion.low)))
    )
      return false;
    return known.radius === explosion.radius && known.knockback === explosion.knockback;
  }

  private findPush(explosion: Explosion): void {
    this.known = explosion;
    this.pushX = this.pushY = this.pushZ = 0;
    const position = getVector(SPARE_LANE, Column.X);
    if (!touches(coarseOf(position), coarseOf(position), explosion.low, explosion.high)) return;
    const apart = subtract(wrapped(position, framesOf(frame.anchor)), explosion.centre);
    const toEyes = add(apart, vector(0, eyeHeight(SPARE_LANE), 0));
    if (dot(apart, apart) >= i64(explosion.radius) * explosion.radius || nonZeroAxes(toEyes) === 0) return;
    const unshielded =
      ((explosion.radius - lengthOf(apart)) * UNITS_PER_BLOCK * explosion.knockback) / explosion.radius;
    const amount = timesExposure(SPARE_LANE, subtract(position, apart), unshielded);
    const direction = directionOf(toEyes);
    this.pushX = componentAlong(direction, X, amount);
    this.pushY = componentAlong(direction, Y, amount);
    this.pushZ = componentAlong(direction, Z, amount);
  }

  private wake(): void {
    saveState(SPARE_LANE);
    wakeUp(SPARE_LANE, this.lastRunTick);
    this.velocityX = exactVelocity(SPARE_LANE, X);
    this.velocityY = exactVelocity(SPARE_LANE, Y);
    this.velocityZ = exactVelocity(SPARE_LANE, Z);
  }

  private report(explosion: Explosion): void {
    this.writeVelocity();
    beginRecords(this.tick);
    recordWithOther(SPARE_LANE, RecordType.Pushed, explosion.id);
  }

  /** Returns the axes on which the velocity had to be cut back. */
  writeVelocity(): i32 {
    return writeAxis(X, this.velocityX) | writeAxis(Y, this.velocityY) | writeAxis(Z, this.velocityZ);
  }
}

function writeAxis(axis: i32, exact: i64): i32 {
  const isCut = abs(exact) > i64(CUT_SPEED_UNITS) * WHOLE;
  setExactVelocity(SPARE_LANE, axis, isCut ? i64(exact < 0 ? -CUT_SPEED_UNITS : CUT_SPEED_UNITS) * WHOLE : exact);
  return i32(isCut) << axis;
}

export const pusher = changetype<Pusher>(memory.data(offsetof<Pusher>(), 16));

/** Returns false if explosions leave the entity alone. `pusher.visit` and then `endPushes` follow otherwise. */
export function beginPushes(slot: i32, tick: i32, lastRunTick: i32): bool {
  const state = stored(slot, Column.State);
  if ((state !== State.Moving && state !== State.Resting) || stored(slot, Column.Kind) === Kind.WindCharge)
    return false;
  loadLane(SPARE_LANE, slot);
  pusher.known = changetype<Explosion>(0);
  pusher.pushCount = 0;
  pusher.tick = tick;
  pusher.lastRunTick = lastRunTick;
  return !isStuck(SPARE_LANE);
}

/** Returns whether anything has pushed the entity. */
export function endPushes(slot: i32): bool {
  if (pusher.pushCount === 0) return false;
  const lane = SPARE_LANE;
  // The limit does no harm to a push that only presses an entity into its floor, or to one that explodes now anyway.
  let cutAxes = pusher.writeVelocity();
  dropRemaindersWithoutDrag(lane);
  if (get(lane, Column.VelocityY) < 0 && touchesFace(lane, Y, -1, UNITS_PER_BLOCK / 100)) cutAxes &= HORIZONTAL_AXES;
  if (cutAxes !== 0 && !pusher.endsNow()) {
    restoreState(lane, lane);
    set(lane, Column.State, State.Lost);
    beginRecords(pusher.tick);
    recordChange(lane, RecordType.Lost);
  }
  if (wants(lane, Report.Flights)) recordFlightBreak(lane, pusher.lastRunTick + 1, pusher.lastRunTick);
  if (isFollowed(lane)) noteTick(lane, pusher.tick, false);
  storePushed(slot, pusher.tick);
  return true;
}

function storePushed(slot: i32, changedTick: i32): void {
  dropClearBox(SPARE_LANE);
  withdraw(slot);
  clearMarks(slot, PairMark.Settled);
  setStored(slot, Column.ChangedTick, changedTick);
  storeAndFile(SPARE_LANE);
}

/**
 * Gives one entity the push of the host's explosion after `tick`, whose centre counts within the entity's frame. There
 * are no events, and the velocity stops at its limit. Returns the exposure in parts of WHOLE, or 0 if there was no push.
 */
export function explodeOn(slot: i32, tick: i32, x: i32, y: i32, z: i32, power: i32): i32 {
  if (!beginPushes(slot, tick, tick)) return 0;
  const isPushed = pusher.push(addExplosion(vector(x, y, z), power, WHOLE, 0));
  explosions.count--;
  if (!isPushed) return 0;
  pusher.writeVelocity();
  dropRemaindersWithoutDrag(SPARE_LANE);
  storePushed(slot, tick + 1);
  return max(1, i32(timesExposure(SPARE_LANE, vector(x, y, z), WHOLE)));
}
