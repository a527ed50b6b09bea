// Counts the colliders at the start of a tick, and keeps the grid in a shape that suits them.
// None of this can change a result.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { renewClearBox } from '../fastpath/clear-box';
import { both, either, greatest, magnitude, subtract, sumOfFour, unless, X, Y, Z, zero } from '../math/vector';
import { loadLane, storedFour, storeLane } from '../store/columns';
import { SPARE_LANE } from '../store/lane';
import { addMarks, clearMarks, haveMark, PairMark } from '../store/pair-marks';
import { adviceAfter } from './cell-size';
import { collidersIn } from './colliders';
import { bucketBits, emptyGrid } from './grid';
import { cellShift, FINEST_CELL_SHIFT, learnKind, useCellShift, widthShiftOf } from './kinds';
import { forgetListings, listingCount, stirAround, withdraw } from './sleepers';

const COARSEST_CELL_SHIFT = 25;
/** Cells start at 2 to this power times the least for the narrowest collider. */
const FIRST_SPARE_SHIFT = 2;
/** Cells grow, whatever else, while the average path crosses more of them than this. */
const MOST_CELLS_PER_PATH = 4;
/** Listing all again costs about this much work for each collider, so the grid does that much between changes. */
const REBUILD_WORK = 4;
const BUCKETS_PER_BOX = 2;

/** Those that are moving or resting. */
export let colliderCount = 0;
export let awakeCount = 0;
/** Whether some sleeper is not yet listed, or may need examining. */
export let hasStirred = false;

/** The sum of the speeds of those awake, each on its fastest axis. */
let totalSpeed: i64 = 0;
let narrowestShift = 32;
let isGridStale = true;

/** For when the host has rewritten the whole store, with no marks. */
export function forgetColliders(): void {
  isGridStale = true;
}

function learn(slot: i32): void {
  if (learnKind(slot)) isGridStale = true;
  narrowestShift = min(narrowestShift, widthShiftOf(slot));
  addMarks(slot, PairMark.Known);
}

/** With a clear box, even its first tick may be a hop. */
function welcome(slot: i32): void {
  learn(slot);
  loadLane(SPARE_LANE, slot);
  renewClearBox(SPARE_LANE);
  storeLane(SPARE_LANE);
}

function speedOn(firstSlot: i32, axis: i32): v128 {
  return magnitude(storedFour(firstSlot, Column.VelocityX + axis));
}

/** As two sums of 64 bits. */
function speedsOf(firstSlot: i32, awake: v128): v128 {
  const speeds = both(awake, greatest(speedOn(firstSlot, X), greatest(speedOn(firstSlot, Y), speedOn(firstSlot, Z))));
  return i64x2.add(i64x2.extend_low_i32x4_u(speeds), i64x2.extend_high_i32x4_u(speeds));
}

function noteChanges(firstSlot: i32, left: i32, arrived: i32, unknown: i32): void {
  for (let lanes = left; lanes !== 0; lanes &= lanes - 1) withdraw(firstSlot + ctz(lanes));
  for (let lanes = arrived & ~unknown; lanes !== 0; lanes &= lanes - 1) stirAround(firstSlot + ctz(lanes));
  for (let lanes = unknown; lanes !== 0; lanes &= lanes - 1) welcome(firstSlot + ctz(lanes));
}

export function takeCensus(slotsEnd: i32): void {
  let asleepCounts = zero();
  let awakeCounts = zero();
  let speeds = zero();
  let stirred = zero();
  let strangers = zero();
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const awake = collidersIn(firstSlot, State.Moving);
    const asleep = collidersIn(firstSlot, State.Resting);
    const listed = haveMark(firstSlot, PairMark.Listed);
    const unknown = unless(either(awake, asleep), haveMark(firstSlot, PairMark.Known));
    const changed = either(v128.xor(listed, asleep), unknown);
    stirred = either(either(stirred, changed), unless(asleep, haveMark(firstSlot, PairMark.Settled)));
    strangers = either(strangers, both(unknown, asleep));
    asleepCounts = subtract(asleepCounts, asleep);
    awakeCounts = subtract(awakeCounts, awake);
    if (v128.any_true(awake)) speeds = i64x2.add(speeds, speedsOf(firstSlot, awake));
    if (v128.any_true(changed))
      noteChanges(
        firstSlot,
        i32x4.bitmask(unless(listed, asleep)),
        i32x4.bitmask(unless(asleep, listed)),
        i32x4.bitmask(unknown),
      );
  }
  // One that came asleep cannot stir its neighbours, since the grid may not yet suit it.
  if (v128.any_true(strangers)) for (let slot = 0; slot < slotsEnd; slot++) clearMarks(slot, PairMark.Settled);
  awakeCount = sumOfFour(awakeCounts);
  colliderCount = awakeCount + sumOfFour(asleepCounts);
  totalSpeed = i64x2.extract_lane(speeds, 0) + i64x2.extract_lane(speeds, 1);
  hasStirred = v128.any_true(stirred);
}

function suitedCellShift(): i32 {
  const advised = cellShift + adviceAfter(i64(REBUILD_WORK) * colliderCount);
  let shift = bucketBits === 0 ? narrowestShift + FIRST_SPARE_SHIFT : max(advised, narrowestShift);
  while (totalSpeed >> shift > i64(MOST_CELLS_PER_PATH) * colliderCount) shift++;
  return max(FINEST_CELL_SHIFT, min(shift, COARSEST_CELL_SHIFT));
}

function rebuild(slotsEnd: i32, shift: i32, bits: i32): void {
  useCellShift(shift);
  emptyGrid(bits);
  forgetListings();
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const colliders = i32x4.bitmask(
      either(collidersIn(firstSlot, State.Moving), collidersIn(firstSlot, State.Resting)),
    );
    for (let index = 0; index < LANES_PER_VECTOR; index++) {
      clearMarks(firstSlot + index, PairMark.Known | PairMark.Listed);
      if ((colliders >> index) & 1) learn(firstSlot + index);
    }
  }
  isGridStale = false;
  hasStirred = true;
}

/** After `takeCensus`. Where this empties the grid, it leaves the sleepers to be listed again. */
export function tuneGrid(slotsEnd: i32): void {
  const shift = suitedCellShift();
  const bits = 64 - i32(clz(BUCKETS_PER_BOX * (colliderCount + (totalSpeed >> shift))));
  const isMostlyGarbage = listingCount > 2 * colliderCount;
  if (isGridStale || isMostlyGarbage || shift !== cellShift || bits > bucketBits) rebuild(slotsEnd, shift, bits);
}
