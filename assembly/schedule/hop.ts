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
  unless,
  X,
  Y,
  Z,
  zero,
} from '../base/vector';
import { Column, OrderBit } from '../contract/entity';
import { sensorCount } from '../terrain/sensors';
import { dragChange, dragRemainder, MAX_DRAG_PRODUCT } from './cruise';
import { crossingHops } from './near-sensors';

/** Speeds lose this many bits, so that their product with any drag fits 31. */
const COARSE_SPEED_BITS = 11;

/** The moves that `planHop` found. */
export let hopX: v128 = i32x4(0, 0, 0, 0);
export let hopY: v128 = i32x4(0, 0, 0, 0);
export let hopZ: v128 = i32x4(0, 0, 0, 0);
/** All ones for those that the hop leaves with no velocity on the axes planned so far. */
let stops: v128 = i32x4(0, 0, 0, 0);

function anyDrags(firstSlot: i32): bool {
  return v128.any_true(
    either(storedFour(firstSlot, Column.HorizontalDrag), storedFour(firstSlot, Column.VerticalDrag)),
  );
}

function whereOrdered(orders: v128, bit: OrderBit, values: v128): v128 {
  return both(values, negative(i32x4.shl(orders, clz(bit))));
}

/** Plans one axis, or with `takes` runs it for the `lanes` that are all ones. Negative for those that may not hop. */
function hopAxis(firstSlot: i32, axis: i32, orders: v128, drags: bool, takes: bool, lanes: v128): v128 {
  const before = storedFour(firstSlot, Column.VelocityX + axis);
  const acceleration = storedFour(firstSlot, Column.AccelerationX + axis);
  let move = add(before, whereOrdered(orders, OrderBit.AccelerateBeforeStep, acceleration));
  let gain = acceleration;
  let refused = zero();
  if (drags) {
    const carried = storedFour(firstSlot, Column.RemainderX + axis);
    const drag = storedFour(firstSlot, axis === Y ? Column.VerticalDrag : Column.HorizontalDrag);
    const undragged = add(before, whereOrdered(orders, OrderBit.AccelerateBeforeDrag, acceleration));
    const change = dragChange(undragged, carried, drag);
    move = add(move, whereOrdered(orders, OrderBit.DragBeforeStep, change));
    gain = add(gain, change);
    const coarseSpeed = add(i32x4.shr_u(magnitude(undragged), COARSE_SPEED_BITS), splat(1));
    refused = less(splat(MAX_DRAG_PRODUCT >> COARSE_SPEED_BITS), multiply(coarseSpeed, drag));
    const remainder = choose(lanes, dragRemainder(undragged, carried, drag, change), carried);
    if (takes) setStoredFour(firstSlot, Column.RemainderX + axis, remainder);
  }
  const start = storedFour(firstSlot, Column.X + axis);
  if (takes) {
    setStoredFour(firstSlot, Column.X + axis, add(start, both(lanes, move)));
    setStoredFour(firstSlot, Column.VelocityX + axis, add(before, both(lanes, gain)));
    return refused;
  }
  if (axis === X) hopX = move;
  if (axis === Y) hopY = move;
  if (axis === Z) hopZ = move;
  const isStill = equal(add(before, gain), zero());
  stops = axis === X ? isStill : both(stops, isStill);
  const aboveLow = subtract(add(start, move), storedFour(firstSlot, Column.ClearLowX + axis));
  return either(refused, either(aboveLow, subtract(storedFour(firstSlot, Column.ClearHighX + axis), add(start, move))));
}

function hopAxes(firstSlot: i32, drags: bool, takes: bool, lanes: v128): v128 {
  const orders = storedFour(firstSlot, Column.Order);
  const onX = hopAxis(firstSlot, X, orders, drags, takes, lanes);
  const onY = hopAxis(firstSlot, Y, orders, drags, takes, lanes);
  return either(either(onX, onY), hopAxis(firstSlot, Z, orders, drags, takes, lanes));
}

function hop(firstSlot: i32, takes: bool, lanes: v128): v128 {
  return anyDrags(firstSlot) ? hopAxes(firstSlot, true, takes, lanes) : hopAxes(firstSlot, false, takes, lanes);
}

/** All ones for those of the `moving` whose next tick is free flight inside their clear boxes. */
export function planHop(firstSlot: i32, moving: v128): v128 {
  const refused = negative(hop(firstSlot, false, moving));
  // One that stops may have come to rest.
  const hops = unless(moving, either(refused, stops));
  return sensorCount === 0 ? hops : unless(hops, crossingHops(firstSlot, hops, hopX, hopY, hopZ));
}

/** For lanes that `planHop` has passed. */
export function takeHop(firstSlot: i32, lanes: v128): void {
  hop(firstSlot, true, lanes);
}
