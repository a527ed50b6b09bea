// Counts the colliders at the start of a tick, and keeps the grid in a shape that suits their number, sizes and speeds.
// None of this can change a result.

import { Column } from '../../abi/columns.generated';
import { LANES_PER_VECTOR, Pile, State } from '../../abi/entity';
import { renewClearBox } from '../../fastpath/clear-box';
import { both, either, greatest, magnitude, subtract, sumOfFour, unless, X, Y, Z, zero } from '../../math/vector';
import { BodySet, fileIn, firstGroup, NO_GROUP, nextGroup, wordsOf } from '../../store/body-sets';
import { loadLane, storedFour, storeLane } from '../../store/columns';
import { SPARE_LANE } from '../../store/lane';
import { ALL_MARKS, addMarks, clearMarks, haveMark, PairMark } from '../../store/pair-marks';
import { arePiled, collidersIn } from '../colliders';
import { adviceAfter } from './cell-size';
import { emptyGrid, grid } from './grid';
import { FINEST_CELL_SHIFT, kinds, learnKind, useCellShift, widthShiftOf } from './kinds';
import { setSettled, unsettleAround, withdraw } from './sleepers';

const COARSEST_CELL_SHIFT = 25;
/** At first, cells are 2 to this power times as wide as the narrowest collider needs. */
const FIRST_SPARE_SHIFT = 2;
/** Whatever the advice, cells grow while the average path crosses more of them than this. */
const MOST_CELLS_PER_PATH = 4;
/** A rebuild costs about this much for each collider, so the grid works that much between changes of cell size. */
const REBUILD_WORK = 4;
const BUCKETS_PER_BOX = 2;

@unmanaged
export class Population {
  /** The colliders that are moving or resting. */
  count: i32;
  awakeCount: i32;
  /** Those of the awake that are not `Pile.Spaced`. */
  unspacedCount: i32;
  /** The sum of the speeds of the awake colliders, each on its fastest axis. */
  totalSpeed: i64;
  /** It is 32 less the least `widthShiftOf` so far, so that 0 can stand for no collider. */
  narrowness: i32;
  /** Whether some sleeper has yet to be inserted in the grid, or to be examined. */
  hasUnsettled: bool;
  isGridValid: bool;
}

export const population = changetype<Population>(memory.data(offsetof<Population>(), 16));

/** Call this when the host has rewritten the whole store, and the marks are gone. */
export function forgetColliders(): void {
  population.isGridValid = false;
  grid.sleeperCount = 0;
}

/** A new collider gets a clear box, so that even its first tick may be free flight. */
function addCollider(slot: i32): void {
  // An invalid grid is rebuilt in this tick, and learns every kind then.
  if (population.isGridValid && learnKind(slot)) population.isGridValid = false;
  population.narrowness = max(population.narrowness, 32 - widthShiftOf(slot));
  addMarks(slot, PairMark.Known);
  loadLane(SPARE_LANE, slot);
  renewClearBox(SPARE_LANE);
  storeLane(SPARE_LANE);
}

function speedOn(firstSlot: i32, axis: i32): v128 {
  return magnitude(storedFour(firstSlot, Column.VelocityX + axis));
}

/** Returns the speeds of the awake among four slots, as two sums of 64 bits. */
function speedsOf(firstSlot: i32, awake: v128): v128 {
  const speeds = both(awake, greatest(speedOn(firstSlot, X), greatest(speedOn(firstSlot, Y), speedOn(firstSlot, Z))));
  return i64x2.add(i64x2.extend_low_i32x4_u(speeds), i64x2.extend_high_i32x4_u(speeds));
}

/** A collider that no longer takes part loses its marks here, and only then leaves the set. */
function noteChanges(firstSlot: i32, left: i32, arrived: i32, unknown: i32, gone: i32): void {
  for (let lanes = left; lanes !== 0; lanes &= lanes - 1) withdraw(firstSlot + ctz(lanes));
  for (let lanes = arrived & ~unknown; lanes !== 0; lanes &= lanes - 1) unsettleAround(firstSlot + ctz(lanes));
  for (let lanes = unknown; lanes !== 0; lanes &= lanes - 1) addCollider(firstSlot + ctz(lanes));
  for (let lanes = gone; lanes !== 0; lanes &= lanes - 1) clearMarks(firstSlot + ctz(lanes), ALL_MARKS);
  if (gone !== 0) fileIn(BodySet.Colliders, firstSlot);
}

function unsettleAll(slotsEnd: i32): void {
  for (let slot = 0; slot < slotsEnd; slot++) setSettled(slot, false);
}

/** Counts the colliders, and notes those that have come, gone, woken or fallen asleep since the last tick. */
export function updatePopulation(slotsEnd: i32): void {
  let unspacedCounts = zero();
  let asleepCounts = zero();
  let awakeCounts = zero();
  let speeds = zero();
  let unsettled = zero();
  let newSleepers = zero();
  const words = wordsOf(BodySet.Colliders);
  for (let firstSlot = firstGroup(BodySet.Colliders); firstSlot !== NO_GROUP; firstSlot = nextGroup(words, firstSlot)) {
    const awake = collidersIn(firstSlot, State.Moving);
    const asleep = collidersIn(firstSlot, State.Resting);
    const inGrid = haveMark(firstSlot, PairMark.InGrid);
    const known = haveMark(firstSlot, PairMark.Known);
    const present = either(awake, asleep);
    const unknown = unless(present, known);
    const changed = either(v128.xor(inGrid, asleep), v128.xor(known, present));
    unsettled = either(either(unsettled, changed), unless(asleep, haveMark(firstSlot, PairMark.Settled)));
    newSleepers = either(newSleepers, both(unknown, asleep));
    asleepCounts = subtract(asleepCounts, unless(asleep, inGrid));
    unspacedCounts = subtract(unspacedCounts, unless(awake, arePiled(firstSlot, Pile.Spaced)));
    awakeCounts = subtract(awakeCounts, awake);
    if (v128.any_true(awake)) speeds = i64x2.add(speeds, speedsOf(firstSlot, awake));
    if (v128.any_true(changed))
      noteChanges(
        firstSlot,
        i32x4.bitmask(unless(inGrid, asleep)),
        i32x4.bitmask(unless(asleep, inGrid)),
        i32x4.bitmask(unknown),
        i32x4.bitmask(unless(known, present)),
      );
  }
  // A collider that arrives asleep cannot query the grid for its neighbours, since the grid may not yet suit its kind.
  if (v128.any_true(newSleepers) && grid.sleeperCount > 0) unsettleAll(slotsEnd);
  population.unspacedCount = sumOfFour(unspacedCounts);
  population.awakeCount = sumOfFour(awakeCounts);
  population.count = population.awakeCount + sumOfFour(asleepCounts) + grid.sleeperCount;
  population.totalSpeed = i64x2.extract_lane(speeds, 0) + i64x2.extract_lane(speeds, 1);
  population.hasUnsettled = v128.any_true(unsettled);
}

function suitedCellShift(): i32 {
  const narrowestShift = 32 - population.narrowness;
  const advised = kinds.cellShift + adviceAfter(i64(REBUILD_WORK) * population.count);
  let shift = grid.bucketBits === 0 ? narrowestShift + FIRST_SPARE_SHIFT : max(advised, narrowestShift);
  while (population.totalSpeed >> shift > i64(MOST_CELLS_PER_PATH) * population.count) shift++;
  return max(FINEST_CELL_SHIFT, min(shift, COARSEST_CELL_SHIFT));
}

function rebuildGrid(slotsEnd: i32, shift: i32, bits: i32): void {
  useCellShift(shift);
  emptyGrid(bits);
  population.isGridValid = true;
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const known = i32x4.bitmask(haveMark(firstSlot, PairMark.Known));
    for (let lanes = known; lanes !== 0; lanes &= lanes - 1) {
      clearMarks(firstSlot + ctz(lanes), PairMark.InGrid);
      learnKind(firstSlot + ctz(lanes));
    }
    if (known !== 0) fileIn(BodySet.Colliders, firstSlot);
  }
  population.hasUnsettled = true;
}

/** Call this after `updatePopulation`. If it empties the grid, the sleepers are left to be inserted again. */
export function tuneGrid(slotsEnd: i32): void {
  const shift = suitedCellShift();
  const bits = 64 - i32(clz(BUCKETS_PER_BOX * (population.count + (population.totalSpeed >> shift))));
  const isMostlyGarbage = grid.insertedSleepers > 2 * population.count;
  if (!population.isGridValid || isMostlyGarbage || shift !== kinds.cellShift || bits > grid.bucketBits)
    rebuildGrid(slotsEnd, shift, bits);
}
