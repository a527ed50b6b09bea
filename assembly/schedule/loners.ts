// Finds the entities that have work to do, and deals them into tiles by their kind of flight.

import { FLIGHT_KINDS, QUEUE_LENGTHS, QUEUES, TILE_LANES } from '../base/memory';
import { statesBefore, stored, storedFour } from '../base/store';
import { both, equal, less, splat, unless, zero } from '../base/vector';
import { Column, LANES_PER_VECTOR, State } from '../contract/entity';
import { followedEnd } from '../rules/milestones';
import { flightKind } from './cruise';
import { takeHop } from './hop';
import { planHops } from './hops';
import { expireSlot, runTile } from './tile';

let startTick = 0;
let endTick = 0;
let entityTicks: i64 = 0;

/** Whether `stepLoners` passed over any slot that has, or had, a collider. */
export let hasColliders = false;

function queueOf(kind: i32): usize {
  return QUEUES + kind * TILE_LANES * 4;
}

function runQueue(kind: i32): void {
  const count = load<i32>(QUEUE_LENGTHS + kind * 4);
  store<i32>(QUEUE_LENGTHS + kind * 4, 0);
  if (count > 0) entityTicks += runTile(kind, queueOf(kind), count, startTick, endTick);
}

function enqueue(firstSlot: i32, lanes: i32): void {
  for (; lanes !== 0; lanes &= lanes - 1) {
    const slot = firstSlot + ctz(lanes);
    const drags = (stored(slot, Column.HorizontalDrag) | stored(slot, Column.VerticalDrag)) !== 0;
    const kind = flightKind(stored(slot, Column.Order), drags);
    const count = load<i32>(QUEUE_LENGTHS + kind * 4);
    store<i32>(queueOf(kind) + count * 4, slot);
    store<i32>(QUEUE_LENGTHS + kind * 4, count + 1);
    if (count + 1 === TILE_LANES) runQueue(kind);
  }
}

/** All ones for those of four slots whose lifetimes are running, and over by `tick`. */
export function expiring(firstSlot: i32, tick: i32): v128 {
  return both(statesBefore(firstSlot, State.Waiting), less(storedFour(firstSlot, Column.ExpiryTick), splat(tick + 1)));
}

/** All ones for the moving loners among four slots. On the way, it removes the sleepers that expire in this step. */
function movingLoners(firstSlot: i32): v128 {
  const isLoner = equal(storedFour(firstSlot, Column.Layers), zero());
  const moving = equal(storedFour(firstSlot, Column.State), splat(State.Moving));
  if (!i32x4.all_true(isLoner)) hasColliders = true;
  for (
    let lanes = i32x4.bitmask(both(isLoner, unless(expiring(firstSlot, endTick), moving)));
    lanes !== 0;
    lanes &= lanes - 1
  ) {
    expireSlot(firstSlot + ctz(lanes), endTick);
  }
  return both(isLoner, moving);
}

@unmanaged
class Hopper {
  movingIn(firstSlot: i32): v128 {
    return movingLoners(firstSlot);
  }

  visit(firstSlot: i32, moving: v128, planned: v128): void {
    const hops = unless(planned, expiring(firstSlot, endTick));
    takeHop(firstSlot, hops);
    entityTicks += popcnt(i32x4.bitmask(hops));
    enqueue(firstSlot, i32x4.bitmask(unless(moving, hops)));
  }
}

/** Takes the entities that collide with no other from after `tick` to `lastTick`. Returns the entity-ticks spent awake. */
export function stepLoners(slotsEnd: i32, tick: i32, lastTick: i32): i64 {
  startTick = tick;
  endTick = lastTick;
  entityTicks = 0;
  hasColliders = false;
  if (lastTick === tick + 1 && followedEnd === 0) planHops<Hopper>(slotsEnd);
  else
    for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR)
      enqueue(firstSlot, i32x4.bitmask(movingLoners(firstSlot)));
  for (let kind = 0; kind < FLIGHT_KINDS; kind++) runQueue(kind);
  return entityTicks;
}
