// Colliders go tick by tick, all together. Most are far from everything, and for them a tick is one entry in
// the grid and a hop. The rest become movers, and go by the whole rule of docs/physics.md.
import { get, set } from '../base/lane';
import { ALL_MARKS } from '../base/marks';
import { TILE } from '../base/memory';
import { beginRecords } from '../base/records';
import { loadLane, setStored, stored, storedFour, storedVector, storeLane } from '../base/store';
import { ALL_AXES, both, equal, nonZeroAxes, splat, unless, zero } from '../base/vector';
import { Column, LANES_PER_VECTOR, State } from '../contract/entity';
import { Outcome } from '../contract/rules';
import { hasBorders, pause, wouldReachBorder } from '../rules/border';
import { followedEnd, notePlace } from '../rules/milestones';
import { arrive, takeLeg } from '../rules/swept';
import { endTick, reportTick } from '../rules/tick';
import { dropClearBox, renewClearBox } from '../schedule/clear-box';
import { planHop, takeHop } from '../schedule/hop';
import { expiring } from '../schedule/loners';
import { expireSlot } from '../schedule/tile';
import { reserveAgenda } from './agenda';
import { findBorne } from './bearing';
import { awakeCount, colliderCount, hasStirred, takeCensus, tuneGrid } from './census';
import { collidersIn } from './colliders';
import { forgetAwake } from './grid';
import { lose } from './legs';
import { dismissMovers, Mover, moverAt, moverCount, moverOf, reserveMovers, Trait } from './mover';
import { reservePaths } from './paths';
import { listAwake, listSleepers } from './roll-call';
import { setOff } from './set-off';
import { withdraw } from './sleepers';
import { examineSummoned, forgetTouches, summon } from './touching';
import { travel } from './travel';

function examine(slotsEnd: i32): void {
  if (examineSummoned()) {
    // A crowded one stops searching, so it has not summoned all that it touches.
    for (let slot = 0; slot < slotsEnd; slot++) {
      if (stored(slot, Column.Layers) !== 0 && stored(slot, Column.State) === State.Moving) summon(moverOf(slot));
    }
    examineSummoned();
  }
  findBorne();
}

function finishTick(mover: Mover, tick: i32): void {
  const lane = mover.lane;
  let outcome = mover.has(Trait.Met | Trait.Touched) ? Outcome.Touched : 0;
  beginRecords(tick);
  if (mover.state === State.Moving) {
    if (nonZeroAxes(mover.move) !== 0) outcome |= takeLeg(lane, 0, mover.move);
    outcome = arrive(lane, outcome);
    if (!endTick(lane, outcome)) lose(mover);
    const isParting = mover.has(Trait.Pushed | Trait.Crowded) && get(lane, Column.Attached) === 0;
    if (isParting && mover.state === State.Resting) set(lane, Column.State, State.Moving);
  }
  reportTick(lane, outcome);
  if (mover.state !== State.Moving || outcome & ALL_AXES) dropClearBox(lane);
  else renewClearBox(lane);
  withdraw(mover.slot);
  setStored(mover.slot, Column.ChangedTick, tick);
  storeLane(lane);
}

function hopOthers(slotsEnd: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const isFree = equal(both(storedFour(firstSlot, Column.PairMarks), splat(~ALL_MARKS)), zero());
    const hops = both(isFree, collidersIn(firstSlot, State.Moving));
    if (v128.any_true(hops)) takeHop(firstSlot, hops);
  }
}

function runTick(slotsEnd: i32, tick: i32): void {
  tuneGrid(slotsEnd);
  reserveMovers(colliderCount);
  reserveAgenda(colliderCount);
  if (hasStirred) listSleepers(slotsEnd);
  listAwake(slotsEnd);
  examine(slotsEnd);
  for (let index = 0; index < moverCount; index++) setOff(moverAt(index), tick);
  travel(tick);
  forgetTouches();
  forgetAwake();
  for (let index = 0; index < moverCount; index++)
    if (moverAt(index).has(Trait.Awake)) finishTick(moverAt(index), tick);
  hopOthers(slotsEnd);
  dismissMovers();
  for (let slot = 0; slot < followedEnd; slot++) notePlace(slot, storedVector(slot, Column.X));
}

/** Those that wait take no part in the tick after `tick`. */
function pauseAtBorders(slotsEnd: i32, tick: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const awake = collidersIn(firstSlot, State.Moving);
    if (!v128.any_true(awake)) continue;
    for (let lanes = i32x4.bitmask(unless(awake, planHop(firstSlot, awake))); lanes !== 0; lanes &= lanes - 1) {
      loadLane(TILE, firstSlot + ctz(lanes));
      if (!wouldReachBorder(TILE)) continue;
      pause(TILE, tick);
      storeLane(TILE);
      setStored(firstSlot + ctz(lanes), Column.ChangedTick, tick + 1);
    }
  }
}

/** Removes those whose lifetimes are over by `tick`. Returns the next tick, up to `lastTick`, after which one is. */
function expireColliders(slotsEnd: i32, tick: i32, lastTick: i32): i32 {
  let next = lastTick;
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    for (let lanes = i32x4.bitmask(expiring(firstSlot, lastTick)); lanes !== 0; lanes &= lanes - 1) {
      const expiry = stored(firstSlot + ctz(lanes), Column.ExpiryTick);
      if (expiry <= tick) expireSlot(firstSlot + ctz(lanes), tick);
      else next = min(next, expiry);
    }
  }
  return next;
}

/** After `stepLoners`, which leaves no other entity to expire. Returns the entity-ticks spent awake. */
export function stepColliders(slotsEnd: i32, tick: i32, lastTick: i32): i64 {
  let entityTicks: i64 = 0;
  let nextExpiry = tick + 1;
  reservePaths(slotsEnd);
  while (tick < lastTick) {
    if (hasBorders()) pauseAtBorders(slotsEnd, tick);
    takeCensus(slotsEnd);
    entityTicks += awakeCount;
    if (awakeCount > 0 || hasStirred) runTick(slotsEnd, ++tick);
    else tick = nextExpiry;
    if (tick === nextExpiry) nextExpiry = expireColliders(slotsEnd, tick, lastTick);
  }
  return entityTicks;
}
