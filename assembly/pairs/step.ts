// Steps the colliders, which are the entities that collide with each other. They go through each tick together.
//
// 1. The broad phase puts each collider's path for the tick into a hash grid.
// 2. A collider whose path comes near another, or near terrain, becomes a contact candidate.
// 3. The narrow phase finds the resting contacts among the candidates.
// 4. The solver wakes the sleepers that must wake, and finds the move of every member of a pile, in substeps.
// 5. Continuous collision detection follows all moves through the tick, and handles the impacts in order of time.
// 6. All other awake colliders, usually most of them, are integrated as free flight where they lie in the store.
//
// Imports go from solver/ to narrow-phase/ to broad-phase/. The rule itself is under "Pairs" in docs/physics.md.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { Pile, State } from '../abi/entity';
import { Outcome } from '../abi/rules';
import { renewClearBox } from '../fastpath/clear-box';
import { planAmongSensors, takePlannedFlight } from '../fastpath/near-sensors';
import { anyDrags, Flight, flyGroup } from '../fastpath/vector-flight';
import { ALL_AXES, choose, hasAxis, nonZeroAxes, splat, subtract, sumOfFour, unless, Y, zero } from '../math/vector';
import { milestones, noteStoredPlace } from '../report/milestones';
import { beginRecords } from '../report/records';
import { stop } from '../rules/flight';
import { expireBy } from '../rules/lifetime';
import { crossSurface, leaveMedium } from '../rules/swept/medium';
import { finishTick, takeSegment } from '../rules/swept/move';
import { applyGroundDrag, supportedAxes } from '../rules/swept/support';
import { closeTick, wouldReachBorder } from '../rules/tick';
import { pause } from '../rules/unloaded';
import { BodySet, firstGroup, isEmpty, NO_GROUP, nextGroup, storeAndFile, wordsOf } from '../store/body-sets';
import { loadLane, setStored, setStoredFour, stored, storedFour } from '../store/columns';
import { tally } from '../store/counters';
import { storedGroupAt } from '../store/groups';
import { dropClearBox, get, SPARE_LANE, set, useFrameOf } from '../store/lane';
import { hasBorders } from '../terrain/palette';
import { forgetAwake, grid } from './broad-phase/grid';
import { population, tuneGrid, updatePopulation } from './broad-phase/population';
import { reserveProxies } from './broad-phase/proxies';
import { withdraw } from './broad-phase/sleepers';
import { collidersIn, firstColliders, nextColliders } from './colliders';
import {
  areCandidates,
  Candidate,
  candidateAt,
  candidates,
  clearCandidates,
  Flag,
  reserveCandidates,
  SPACING_TICKS,
} from './narrow-phase/candidate';
import { findContacts } from './narrow-phase/contacts';
import { driftApart, findCrowds } from './narrow-phase/crowds';
import { insertAwake, insertSleepers } from './narrow-phase/find-candidates';
import { solveInTimeOrder } from './solver/continuous';
import { findPiles, SLEEP_TICKS } from './solver/islands';
import { queue } from './solver/queue';
import { beginLoneTick, lose } from './solver/segments';
import { wakeSleepers } from './solver/sleepers';
import { solvePiles } from './solver/substeps';

function beginCandidate(body: Candidate, tick: i32): void {
  if (body.state !== State.Moving || body.has(Flag.Solved)) return;
  // A crowd that lasts is held in by terrain. It could never rise out of that against its weight.
  if (body.has(Flag.Crowded) && body.hasOverlappedLong) {
    body.flags |= Flag.Solved;
    stop(body.lane);
  } else {
    beginLoneTick(body);
  }
  if (body.has(Flag.Crowded)) driftApart(body, tick);
}

/** What the next tick needs to know of this one, as `Pile` bits. */
function pileBitsOf(body: Candidate): i32 {
  const bits = (body.has(Flag.Piled) ? Pile.Member : 0) | (body.has(Flag.Jammed) ? Pile.Jammed : 0);
  if (body.has(Flag.Overlapping | Flag.Crowded)) {
    const ticks = body.was(Pile.Spaced) ? SPACING_TICKS : min(body.ticks + 1, SPACING_TICKS);
    return (body.has(Flag.Crowded) ? Pile.Crowded : bits) | (ticks * Pile.Tick);
  }
  const isStill =
    body.was(Pile.Spaced) && body.has(Flag.Solved) && body.isStill(body.velocity) && body.isStill(body.travel);
  return bits | Pile.Spaced | (isStill ? min(body.ticks + 1, SLEEP_TICKS) * Pile.Tick : 0);
}

function finishMove(body: Candidate, outcome: i32): i32 {
  const lane = body.lane;
  if (nonZeroAxes(body.move) !== 0) outcome |= takeSegment(lane, 0, body.move);
  if (!body.has(Flag.Solved)) return finishTick(lane, outcome) | crossSurface(lane);
  if (body.state === State.Moving && body.has(Flag.NearFloor) && hasAxis(supportedAxes(lane), Y)) applyGroundDrag(lane);
  return outcome;
}

/** Takes a candidate along its last segment, runs the rest of its tick, and puts it back into the store. */
function finishCandidate(body: Candidate, tick: i32): void {
  const lane = body.lane;
  let outcome = body.has(Flag.Touched) ? Outcome.Touched : 0;
  useFrameOf(lane);
  beginRecords(tick);
  if (body.state === State.Moving) {
    outcome = finishMove(body, outcome);
    if (outcome & Outcome.OutOfRange) lose(body);
    // One that has yet to get clear of others does not sleep on its own.
    const isUnfinished = body.has(Flag.Crowded | Flag.Jammed) && get(lane, Column.Attached) === 0;
    if (isUnfinished && body.state === State.Resting) set(lane, Column.State, State.Moving);
  }
  if (body.damping !== 0) {
    leaveMedium(lane);
    outcome |= Outcome.Irregular;
  }
  tally(Counter.FullRuleTicks, i64(stored(body.slot, Column.State) === State.Moving));
  closeTick(lane, outcome);
  if (body.state !== State.Moving || outcome & ALL_AXES || body.has(Flag.Piled)) dropClearBox(lane);
  else renewClearBox(lane);
  withdraw(body.slot);
  setStored(body.slot, Column.ChangedTick, tick);
  setStored(body.slot, Column.Pile, pileBitsOf(body));
  storeAndFile(lane);
}

/** Moves the awake colliders that never became candidates, along the paths that were planned for them. */
function integrateTheRest(): void {
  let counts = zero();
  const words = wordsOf(BodySet.Colliders);
  for (let firstSlot = firstGroup(BodySet.Colliders); firstSlot !== NO_GROUP; firstSlot = nextGroup(words, firstSlot)) {
    const flies = unless(collidersIn(firstSlot, State.Moving), areCandidates(firstSlot));
    const group = storedGroupAt(firstSlot);
    if (!v128.any_true(flies)) continue;
    if (anyDrags(group)) takePlannedFlight(group, flies);
    else flyGroup(group, flies, false, Flight.Take);
    if (population.unspacedCount > 0)
      setStoredFour(firstSlot, Column.Pile, choose(flies, splat(Pile.Spaced), storedFour(firstSlot, Column.Pile)));
    counts = subtract(counts, flies);
  }
  tally(Counter.InPlaceTicks, sumOfFour(counts));
}

function runPairTick(slotsEnd: i32, tick: i32): void {
  tuneGrid(slotsEnd);
  reserveCandidates(population.count);
  queue.reserve(4 * (population.count + 1), 0);
  if (population.hasUnsettled) insertSleepers();
  findCrowds(population.unspacedCount);
  insertAwake();
  findContacts();
  wakeSleepers();
  solvePiles(findPiles());
  for (let index = 0; index < candidates.count; index++) beginCandidate(candidateAt(index), tick);
  solveInTimeOrder(tick);
  forgetAwake();
  for (let index = 0; index < candidates.count; index++)
    if (candidateAt(index).has(Flag.Awake)) finishCandidate(candidateAt(index), tick);
  integrateTheRest();
  clearCandidates();
  for (let slot = 0; slot < milestones.slotsEnd; slot++) noteStoredPlace(slot);
}

/** Pauses the colliders whose tick after `tick` would touch unloaded terrain. */
function pauseAtBorders(tick: i32): void {
  for (let firstSlot = firstColliders(); firstSlot !== NO_GROUP; firstSlot = nextColliders(firstSlot)) {
    const awake = collidersIn(firstSlot, State.Moving);
    if (!v128.any_true(awake)) continue;
    const blocked = unless(awake, planAmongSensors(storedGroupAt(firstSlot), awake));
    for (let lanes = i32x4.bitmask(blocked); lanes !== 0; lanes &= lanes - 1) {
      loadLane(SPARE_LANE, firstSlot + ctz(lanes));
      if (!wouldReachBorder(SPARE_LANE, tick + 1)) continue;
      pause(SPARE_LANE, tick);
      storeAndFile(SPARE_LANE);
      setStored(firstSlot + ctz(lanes), Column.ChangedTick, tick + 1);
    }
  }
}

/** Advances them from the end of `tick` to the end of `lastTick`. Free bodies go first, as this expires them too. */
export function stepColliders(slotsEnd: i32, tick: i32, lastTick: i32): void {
  if (isEmpty(BodySet.Colliders) && grid.sleeperCount === 0) return;
  let nextExpiry = tick + 1;
  reserveProxies(slotsEnd);
  for (const firstTick = tick; tick < lastTick; ) {
    if (hasBorders()) pauseAtBorders(tick);
    updatePopulation(slotsEnd);
    if (tick === firstTick) tally(Counter.Awake, population.awakeCount);
    tally(Counter.AwakeTicks, population.awakeCount);
    if (population.awakeCount > 0 || population.hasUnsettled) runPairTick(slotsEnd, ++tick);
    else tick = nextExpiry;
    if (tick === nextExpiry) nextExpiry = min(expireBy(tick), lastTick);
  }
}
