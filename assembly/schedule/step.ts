// Finds the entities that have work to do, and deals them into tiles by their kind of flight.
import { FLIGHT_KINDS, QUEUE_LENGTHS, QUEUES, TILE, TILE_LANES } from '../base/memory';
import { flushRecords } from '../base/records';
import { loadLane, stored, storedFour, storeLane } from '../base/store';
import { both, either, less, splat } from '../base/vector';
import { Column, LANES_PER_VECTOR, State } from '../contract/entity';
import { flightKind } from './cruise';
import { expireBy, runTile } from './tile';

function queueOf(kind: i32): usize {
  return QUEUES + kind * TILE_LANES * 4;
}

function runQueue(kind: i32, tick: i32, lastTick: i32): i64 {
  const count = load<i32>(QUEUE_LENGTHS + kind * 4);
  store<i32>(QUEUE_LENGTHS + kind * 4, 0);
  return count === 0 ? 0 : runTile(kind, queueOf(kind), count, tick, lastTick);
}

/** A bit for each of four slots that moves, or that sleeps but will expire by `lastTick`. */
function busySlots(firstSlot: i32, lastTick: i32): i32 {
  const states = storedFour(firstSlot, Column.State);
  const sleeps = both(less(splat(State.Moving), states), less(states, splat(State.Lost)));
  const expires = less(storedFour(firstSlot, Column.ExpiryTick), splat(lastTick + 1));
  return i32x4.bitmask(either(i32x4.eq(states, splat(State.Moving)), both(sleeps, expires)));
}

/** Takes the slots before `slotsEnd` from after `tick` to `lastTick`. Returns the entity-ticks spent awake. */
export function step(slotsEnd: i32, tick: i32, lastTick: i32): i64 {
  let entityTicks: i64 = 0;
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    for (let busy = busySlots(firstSlot, lastTick); busy !== 0; busy &= busy - 1) {
      const slot = firstSlot + ctz(busy);
      if (stored(slot, Column.State) !== State.Moving) {
        loadLane(TILE, slot);
        expireBy(TILE, lastTick);
        storeLane(TILE);
        continue;
      }
      const drags = (stored(slot, Column.HorizontalDrag) | stored(slot, Column.VerticalDrag)) !== 0;
      const kind = flightKind(stored(slot, Column.Order), drags);
      const count = load<i32>(QUEUE_LENGTHS + kind * 4);
      store<i32>(queueOf(kind) + count * 4, slot);
      store<i32>(QUEUE_LENGTHS + kind * 4, count + 1);
      if (count + 1 === TILE_LANES) entityTicks += runQueue(kind, tick, lastTick);
    }
  }
  for (let kind = 0; kind < FLIGHT_KINDS; kind++) entityTicks += runQueue(kind, tick, lastTick);
  flushRecords();
  return entityTicks;
}
