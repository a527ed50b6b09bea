// One tick of free flight for four neighbouring slots, where they lie in the store. For a single tick that
// is far cheaper than a trip into a tile. The four may differ in order and drag, so masks stand for branches.
import { setStoredFour, storedFour } from '../base/store';
import {
  add,
  both,
  choose,
  either,
  equal,
  less,
  magnitude,
  multiply,
  negative,
  splat,
  subtract,
  X,
  Y,
  Z,
  zero,
} from '../base/vector';
import { Column, OrderBit } from '../contract/entity';
import { dragChange, dragRemainder, MAX_DRAG_PRODUCT } from './cruise';

/** Speeds lose this many bits, so that their product with any drag fits 31. */
const COARSE_SPEED_BITS = 11;

/** What `planHop` found: the moves, and the velocities and remainders after them. */
export let hopX: v128 = i32x4(0, 0, 0, 0);
export let hopY: v128 = i32x4(0, 0, 0, 0);
export let hopZ: v128 = i32x4(0, 0, 0, 0);
let velocityX: v128 = i32x4(0, 0, 0, 0);
let velocityY: v128 = i32x4(0, 0, 0, 0);
let velocityZ: v128 = i32x4(0, 0, 0, 0);
let remainderX: v128 = i32x4(0, 0, 0, 0);
let remainderY: v128 = i32x4(0, 0, 0, 0);
let remainderZ: v128 = i32x4(0, 0, 0, 0);
let drags = false;

function hasOrderBit(firstSlot: i32, bit: OrderBit): v128 {
  return equal(both(storedFour(firstSlot, Column.Order), splat(bit)), splat(bit));
}

/** Negative in the lanes that end outside their clear boxes. */
function noteAxis(firstSlot: i32, axis: i32, move: v128, velocity: v128): v128 {
  if (axis === X) hopX = move;
  if (axis === Y) hopY = move;
  if (axis === Z) hopZ = move;
  if (axis === X) velocityX = velocity;
  if (axis === Y) velocityY = velocity;
  if (axis === Z) velocityZ = velocity;
  const end = add(storedFour(firstSlot, Column.X + axis), move);
  const aboveLow = subtract(end, storedFour(firstSlot, Column.ClearLowX + axis));
  return either(aboveLow, subtract(storedFour(firstSlot, Column.ClearHighX + axis), end));
}

function planCoast(firstSlot: i32, axis: i32): v128 {
  const before = storedFour(firstSlot, Column.VelocityX + axis);
  const after = add(before, storedFour(firstSlot, Column.AccelerationX + axis));
  return noteAxis(firstSlot, axis, choose(hasOrderBit(firstSlot, OrderBit.AccelerateBeforeStep), after, before), after);
}

/** Also negative in the lanes that are too fast for the SIMD drag. */
function planGlide(firstSlot: i32, axis: i32): v128 {
  const before = storedFour(firstSlot, Column.VelocityX + axis);
  const acceleration = storedFour(firstSlot, Column.AccelerationX + axis);
  const carried = storedFour(firstSlot, Column.RemainderX + axis);
  const drag = storedFour(firstSlot, axis === Y ? Column.VerticalDrag : Column.HorizontalDrag);
  const undragged = add(before, both(acceleration, hasOrderBit(firstSlot, OrderBit.AccelerateBeforeDrag)));
  const change = dragChange(undragged, carried, drag);
  const remainder = dragRemainder(undragged, carried, drag, change);
  if (axis === X) remainderX = remainder;
  if (axis === Y) remainderY = remainder;
  if (axis === Z) remainderZ = remainder;
  const gained = both(acceleration, hasOrderBit(firstSlot, OrderBit.AccelerateBeforeStep));
  const move = add(add(before, gained), both(change, hasOrderBit(firstSlot, OrderBit.DragBeforeStep)));
  const coarseSpeed = add(i32x4.shr_u(magnitude(undragged), COARSE_SPEED_BITS), splat(1));
  const isInexact = less(splat(MAX_DRAG_PRODUCT >> COARSE_SPEED_BITS), multiply(coarseSpeed, drag));
  return either(isInexact, noteAxis(firstSlot, axis, move, add(add(before, acceleration), change)));
}

/** All ones for those whose next tick, if they are moving, is free flight inside their clear boxes. */
export function planHop(firstSlot: i32): v128 {
  drags = v128.any_true(
    either(storedFour(firstSlot, Column.HorizontalDrag), storedFour(firstSlot, Column.VerticalDrag)),
  );
  const outside = drags
    ? either(either(planGlide(firstSlot, X), planGlide(firstSlot, Y)), planGlide(firstSlot, Z))
    : either(either(planCoast(firstSlot, X), planCoast(firstSlot, Y)), planCoast(firstSlot, Z));
  // One that stops may have come to rest.
  const stops = equal(either(either(velocityX, velocityY), velocityZ), zero());
  return v128.not(either(negative(outside), stops));
}

function commit(firstSlot: i32, column: i32, lanes: v128, values: v128): void {
  setStoredFour(firstSlot, column, choose(lanes, values, storedFour(firstSlot, column)));
}

function commitAxis(firstSlot: i32, axis: i32, lanes: v128, move: v128, velocity: v128, remainder: v128): void {
  setStoredFour(firstSlot, Column.X + axis, add(storedFour(firstSlot, Column.X + axis), both(lanes, move)));
  commit(firstSlot, Column.VelocityX + axis, lanes, velocity);
  if (drags) commit(firstSlot, Column.RemainderX + axis, lanes, remainder);
}

/** Runs the tick that `planHop` has just planned, for the lanes that are all ones. */
export function takeHop(firstSlot: i32, lanes: v128): void {
  commitAxis(firstSlot, X, lanes, hopX, velocityX, remainderX);
  commitAxis(firstSlot, Y, lanes, hopY, velocityY, remainderY);
  commitAxis(firstSlot, Z, lanes, hopZ, velocityZ, remainderZ);
}
