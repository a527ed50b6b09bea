// Colliders go tick by tick, all together. Most are far from everything, and for them a tick is one entry in
// the grid and a hop. The rest become movers, and go by the whole rule of docs/physics.md.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { Outcome } from '../abi/rules';
import { renewClearBox } from '../fastpath/clear-box';
import { planAmongSensors, takePlannedFlight } from '../fastpath/near-sensors';
import { ALL_AXES, both, equal, nonZeroAxes, splat, unless, zero } from '../math/vector';
import { milestones, notePlace } from '../report/milestones';
import { beginRecords } from '../report/records';
import { expireBy } from '../rules/lifetime';
import { finishTick, takeSegment } from '../rules/swept/move';
import { reportTick, wouldReachBorder } from '../rules/tick';
import { pause } from '../rules/unloaded';
import { storeAndFile } from '../store/body-sets';
import { loadLane, setStored, stored, storedFour, storedVector } from '../store/columns';
import { tally } from '../store/counters';
import { storedGroupAt } from '../store/groups';
import { dropClearBox, get, SPARE_LANE, set } from '../store/lane';
import { ALL_MARKS } from '../store/pair-marks';
import { hasBorders } from '../terrain/palette';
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

function finishMover(mover: Mover, tick: i32): void {
  const lane = mover.lane;
  let outcome = mover.has(Trait.Met | Trait.Touched) ? Outcome.Touched : 0;
  beginRecords(tick);
  if (mover.state === State.Moving) {
    if (nonZeroAxes(mover.move) !== 0) outcome |= takeSegment(lane, 0, mover.move);
    outcome = finishTick(lane, outcome);
    if (outcome & Outcome.OutOfRange) lose(mover);
    const isParting = mover.has(Trait.Pushed | Trait.Crowded) && get(lane, Column.Attached) === 0;
    if (isParting && mover.state === State.Resting) set(lane, Column.State, State.Moving);
  }
  tally(Counter.FullRuleTicks, i64(stored(mover.slot, Column.State) === State.Moving));
  reportTick(lane, outcome);
  if (mover.state !== State.Moving || outcome & ALL_AXES) dropClearBox(lane);
  else renewClearBox(lane);
  withdraw(mover.slot);
  setStored(mover.slot, Column.ChangedTick, tick);
  storeAndFile(lane);
}

function hopOthers(slotsEnd: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const isFree = equal(both(storedFour(firstSlot, Column.PairMarks), splat(~ALL_MARKS)), zero());
    const hops = both(isFree, collidersIn(firstSlot, State.Moving));
    if (v128.any_true(hops)) takePlannedFlight(storedGroupAt(firstSlot), hops);
  }
}

function runPairTick(slotsEnd: i32, tick: i32): void {
  tuneGrid(slotsEnd);
  reserveMovers(colliderCount);
  reserveAgenda(colliderCount);
  if (hasStirred) listSleepers(slotsEnd);
  listAwake();
  examine(slotsEnd);
  for (let index = 0; index < moverCount; index++) setOff(moverAt(index), tick);
  travel(tick);
  forgetTouches();
  forgetAwake();
  for (let index = 0; index < moverCount; index++)
    if (moverAt(index).has(Trait.Awake)) finishMover(moverAt(index), tick);
  hopOthers(slotsEnd);
  dismissMovers();
  for (let slot = 0; slot < milestones.slotsEnd; slot++) notePlace(slot, storedVector(slot, Column.X));
}

/** Those that wait take no part in the tick after `tick`. */
function pauseAtBorders(slotsEnd: i32, tick: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const awake = collidersIn(firstSlot, State.Moving);
    if (!v128.any_true(awake)) continue;
    for (
      let lanes = i32x4.bitmask(unless(awake, planAmongSensors(storedGroupAt(firstSlot), awake)));
      lanes !== 0;
      lanes &= lanes - 1
    ) {
      loadLane(SPARE_LANE, firstSlot + ctz(lanes));
      if (!wouldReachBorder(SPARE_LANE)) continue;
      pause(SPARE_LANE, tick);
      storeAndFile(SPARE_LANE);
      setStored(firstSlot + ctz(lanes), Column.ChangedTick, tick + 1);
    }
  }
}

/** The free bodies must have had their ticks, as this also ends their lifetimes. */
export function stepColliders(slotsEnd: i32, tick: i32, lastTick: i32): void {
  let nextExpiry = tick + 1;
  reservePaths(slotsEnd);
  for (const firstTick = tick; tick < lastTick; ) {
    if (hasBorders()) pauseAtBorders(slotsEnd, tick);
    takeCensus(slotsEnd);
    if (tick === firstTick) tally(Counter.Awake, awakeCount);
    tally(Counter.AwakeTicks, awakeCount);
    if (awakeCount > 0 || hasStirred) runPairTick(slotsEnd, ++tick);
    else tick = nextExpiry;
    if (tick === nextExpiry) nextExpiry = min(expireBy(tick), lastTick);
  }
}
