// Finds the entities that have work to do, and deals them into tiles by their kind of flight.
import { FLIGHT_KINDS, QUEUE_LENGTHS, QUEUES, TILE_LANES } from '../base/memory';
import { stored, storedFour } from '../base/store';
import { both, either, equal, less, splat, unless, zero } from '../base/vector';
import { Column, LANES_PER_VECTOR, State } from '../contract/entity';
import { flightKind } from './cruise';
import { planHop, takeHop } from './hop';
import { expireSlot, runTile } from './tile';

function queueOf(kind: i32): usize {
  return QUEUES + kind * TILE_LANES * 4;
}

function runQueue(kind: i32, tick: i32, lastTick: i32): i64 {
  const count = load<i32>(QUEUE_LENGTHS + kind * 4);
  store<i32>(QUEUE_LENGTHS + kind * 4, 0);
  return count === 0 ? 0 : runTile(kind, queueOf(kind), count, tick, lastTick);
}

/** All ones for those of four slots that are alive, and whose lifetimes are over by `tick`. */
export function expiring(firstSlot: i32, tick: i32): v128 {
  const states = storedFour(firstSlot, Column.State);
  const lives = both(less(splat(State.Vacant), states), less(states, splat(State.Lost)));
  return both(lives, less(storedFour(firstSlot, Column.ExpiryTick), splat(tick + 1)));
}

function enqueue(slot: i32, tick: i32, lastTick: i32): i64 {
  const drags = (stored(slot, Column.HorizontalDrag) | stored(slot, Column.VerticalDrag)) !== 0;
  const kind = flightKind(stored(slot, Column.Order), drags);
  const count = load<i32>(QUEUE_LENGTHS + kind * 4);
  store<i32>(queueOf(kind) + count * 4, slot);
  store<i32>(QUEUE_LENGTHS + kind * 4, count + 1);
  return count + 1 === TILE_LANES ? runQueue(kind, tick, lastTick) : 0;
}

/** Whether `stepLoners` passed over any slot that has, or had, a collider. */
export let hasColliders = false;

/** Takes the entities that collide with no other from after `tick` to `lastTick`. Returns the entity-ticks spent awake. */
export function stepLoners(slotsEnd: i32, tick: i32, lastTick: i32): i64 {
  let entityTicks: i64 = 0;
  let allLayers = zero();
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const layers = storedFour(firstSlot, Column.Layers);
    allLayers = either(allLayers, layers);
    const expires = expiring(firstSlot, lastTick);
    let busy = both(
      equal(layers, zero()),
      either(equal(storedFour(firstSlot, Column.State), splat(State.Moving)), expires),
    );
    if (!v128.any_true(busy)) continue;
    if (lastTick === tick + 1) {
      const hops = planHop(firstSlot, unless(busy, expires));
      takeHop(firstSlot, hops);
      entityTicks += popcnt(i32x4.bitmask(hops));
      busy = unless(busy, hops);
    }
    for (let lanes = i32x4.bitmask(busy); lanes !== 0; lanes &= lanes - 1) {
      const slot = firstSlot + ctz(lanes);
      if (stored(slot, Column.State) === State.Moving) entityTicks += enqueue(slot, tick, lastTick);
      else expireSlot(slot, lastTick);
    }
  }
  for (let kind = 0; kind < FLIGHT_KINDS; kind++) entityTicks += runQueue(kind, tick, lastTick);
  hasColliders = v128.any_true(allLayers);
  return entityTicks;
}
