// Steps the colliders, which are the entities that collide with each other. They go through each tick together.
//
// 1. The broad phase puts each collider's path for the tick into a hash grid.
// 2. A collider whose path comes near another, or near terrain, becomes a contact candidate.
// 3. The narrow phase finds which candidates touch, and which are supported.
// 4. The solver parts overlaps, holds resting contacts, and then handles the impacts in order of time.
// 5. All other awake colliders, usually most of them, are integrated as free flight where they lie in the store.
//
// Imports go from solver/ to narrow-phase/ to broad-phase/. The rule itself is under "Pairs" in docs/physics.md.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { State } from '../abi/entity';
import { Outcome } from '../abi/rules';
import { renewClearBox } from '../fastpath/clear-box';
import { planAmongSensors, takePlannedFlight } from '../fastpath/near-sensors';
import { anyDrags, Flight, flyGroup } from '../fastpath/vector-flight';
import { ALL_AXES, both, equal, nonZeroAxes, splat, subtract, sumOfFour, unless, zero } from '../math/vector';
import { milestones, notePlace } from '../report/milestones';
import { beginRecords } from '../report/records';
import { expireBy } from '../rules/lifetime';
import { crossSurface, leaveMedium } from '../rules/swept/medium';
import { finishTick, takeSegment } from '../rules/swept/move';
import { reportTick, wouldReachBorder } from '../rules/tick';
import { pause } from '../rules/unloaded';
import { BodySet, firstGroup, NO_GROUP, nextGroup, storeAndFile, wordsOf } from '../store/body-sets';
import { loadLane, setStored, stored, storedFour, storedVector } from '../store/columns';
import { tally } from '../store/counters';
import { storedGroupAt } from '../store/groups';
import { dropClearBox, get, SPARE_LANE, set } from '../store/lane';
import { ALL_MARKS } from '../store/pair-marks';
import { hasBorders } from '../terrain/palette';
import { forgetAwake } from './broad-phase/grid';
import { population, tuneGrid, updatePopulation } from './broad-phase/population';
import { reserveProxies } from './broad-phase/proxies';
import { withdraw } from './broad-phase/sleepers';
import { collidersIn, firstColliders, nextColliders } from './colliders';
import {
  Candidate,
  candidateAt,
  candidateOf,
  candidates,
  clearCandidates,
  Flag,
  reserveCandidates,
} from './narrow-phase/candidate';
import { insertAwake, insertSleepers } from './narrow-phase/find-candidates';
import { examineMarked, forgetNeighbours, markForExamination } from './narrow-phase/neighbours';
import { propagateSupport } from './narrow-phase/support';
import { solveInTimeOrder } from './solver/continuous';
import { queue } from './solver/queue';
import { beginCandidate } from './solver/resting-contact';
import { lose } from './solver/segments';

function examine(): void {
  if (examineMarked()) {
    // A crowded collider gives up its search, so it has not marked all that it touches. Examine every awake one.
    for (let firstSlot = firstColliders(); firstSlot !== NO_GROUP; firstSlot = nextColliders(firstSlot)) {
      for (let lanes = i32x4.bitmask(collidersIn(firstSlot, State.Moving)); lanes !== 0; lanes &= lanes - 1)
        markForExamination(candidateOf(firstSlot + ctz(lanes)));
    }
    examineMarked();
  }
  propagateSupport();
}

/** Takes a candidate along its last segment, runs the rest of its tick, and puts it back into the store. */
function finishCandidate(body: Candidate, tick: i32): void {
  const lane = body.lane;
  let outcome = body.has(Flag.HitEntity | Flag.HitTerrain) ? Outcome.Touched : 0;
  beginRecords(tick);
  if (body.state === State.Moving) {
    if (nonZeroAxes(body.move) !== 0) outcome |= takeSegment(lane, 0, body.move);
    outcome = finishTick(lane, outcome) | crossSurface(lane);
    if (outcome & Outcome.OutOfRange) lose(body);
    const isParting = body.has(Flag.Pushed | Flag.Crowded) && get(lane, Column.Attached) === 0;
    if (isParting && body.state === State.Resting) set(lane, Column.State, State.Moving);
  }
  if (body.damping !== 0) {
    leaveMedium(lane);
    outcome |= Outcome.Irregular;
  }
  tally(Counter.FullRuleTicks, i64(stored(body.slot, Column.State) === State.Moving));
  reportTick(lane, outcome);
  if (body.state !== State.Moving || outcome & ALL_AXES) dropClearBox(lane);
  else renewClearBox(lane);
  withdraw(body.slot);
  setStored(body.slot, Column.ChangedTick, tick);
  storeAndFile(lane);
}

/** Moves the awake colliders that never became candidates, along the paths that were planned for them. */
function integrateTheRest(): void {
  let counts = zero();
  const words = wordsOf(BodySet.Colliders);
  for (let firstSlot = firstGroup(BodySet.Colliders); firstSlot !== NO_GROUP; firstSlot = nextGroup(words, firstSlot)) {
    const isFree = equal(both(storedFour(firstSlot, Column.PairMarks), splat(~ALL_MARKS)), zero());
    const flies = both(isFree, collidersIn(firstSlot, State.Moving));
    const group = storedGroupAt(firstSlot);
    if (!v128.any_true(flies)) continue;
    if (anyDrags(group)) takePlannedFlight(group, flies);
    else flyGroup(group, flies, false, Flight.Take);
    counts = subtract(counts, flies);
  }
  tally(Counter.InPlaceTicks, sumOfFour(counts));
}

function runPairTick(tick: i32): void {
  tuneGrid();
  reserveCandidates(population.count);
  queue.reserve(4 * (population.count + 1), 0);
  if (population.hasUnsettled) insertSleepers();
  insertAwake();
  examine();
  for (let index = 0; index < candidates.count; index++) beginCandidate(candidateAt(index), tick);
  solveInTimeOrder(tick);
  forgetNeighbours();
  forgetAwake();
  for (let index = 0; index < candidates.count; index++)
    if (candidateAt(index).has(Flag.Awake)) finishCandidate(candidateAt(index), tick);
  integrateTheRest();
  clearCandidates();
  for (let slot = 0; slot < milestones.slotsEnd; slot++) notePlace(slot, storedVector(slot, Column.X));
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
  let nextExpiry = tick + 1;
  reserveProxies(slotsEnd);
  for (const firstTick = tick; tick < lastTick; ) {
    if (hasBorders()) pauseAtBorders(tick);
    updatePopulation();
    if (tick === firstTick) tally(Counter.Awake, population.awakeCount);
    tally(Counter.AwakeTicks, population.awakeCount);
    if (population.awakeCount > 0 || population.hasUnsettled) runPairTick(++tick);
    else tick = nextExpiry;
    if (tick === nextExpiry) nextExpiry = min(expireBy(tick), lastTick);
  }
}
