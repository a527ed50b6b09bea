// Steps the free bodies, which are the entities that collide with no others. Each rule's awake list is queued for tiles.
// In a step of one tick, only those go to a tile whose tick cannot be run where they lie in the store.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { Contact, Report } from '../abi/entity';
import { lanesIn } from '../math/vector';
import { milestones } from '../report/milestones';
import * as rule from '../rules/rule';
import { StoredBody } from '../store/bodies';
import { BodySet, firstGroup, membersAt, NO_GROUP, nextGroup, wordsOf } from '../store/body-sets';
import { stored, useFrameAt } from '../store/columns';
import { tally } from '../store/counters';
import { lacksClearBox, StoredGroup } from '../store/groups';
import { TILE_LANES } from './escapes';
import { walkInPlace } from './in-place';
import { flyAmongSensors, isNearSensors } from './near-sensors';
import { runTile } from './tile';
import { anyDrags, Flight, flyGroup } from './vector-flight';

/** The slots that wait for a tile: first those without drag, and then those with it. */
const QUEUES = memory.data(2 * TILE_LANES * 4, 16);
const QUEUE_LENGTHS = memory.data(2 * 4, 16);

@unmanaged
class TileQueues {
  tick: i32;
  lastTick: i32;
  contact: Contact;
  tiledCount: i32;
  slidCount: i32;

  tryFirst(group: StoredGroup, members: i32): i32 {
    const active = lanesIn(members);
    const flies = isNearSensors(group, active)
      ? flyAmongSensors(group, active)
      : anyDrags(group)
        ? flyGroup(group, active, true, Flight.Try)
        : flyGroup(group, active, false, Flight.Try);
    const escaped = members & ~i32x4.bitmask(flies);
    return escaped === 0 ? 0 : this.routeEscapes(group, escaped);
  }

  /** Returns the lanes that may yet find a next box. */
  private routeEscapes(group: StoredGroup, escaped: i32): i32 {
    const boxless = escaped & i32x4.bitmask(lacksClearBox(group));
    for (let lanes = boxless; lanes !== 0; lanes &= lanes - 1) {
      const body = changetype<StoredBody>(group.firstSlot + ctz(lanes));
      useFrameAt(body.slot);
      // Only a lane can record the end of a flight.
      const maySlide = body.get(Column.Floor) !== 0 && (body.get(Column.Reports) & Report.Flights) === 0;
      if (!maySlide || !rule.slideInPlace(this.contact, body)) this.enqueue(body.slot);
      else this.slidCount++;
    }
    group.retried = escaped ^ boxless;
    return escaped ^ boxless;
  }

  tryAgain(group: StoredGroup, boxless: i32): void {
    const retried = group.retried ^ boxless;
    const flown = retried === 0 ? 0 : i32x4.bitmask(flyAmongSensors(group, lanesIn(retried)));
    for (let lanes = group.retried ^ flown; lanes !== 0; lanes &= lanes - 1) this.enqueue(group.firstSlot + ctz(lanes));
  }

  enqueue(slot: i32): void {
    const queue = i32((stored(slot, Column.HorizontalDrag) | stored(slot, Column.VerticalDrag)) !== 0);
    const count = load<i32>(QUEUE_LENGTHS + queue * 4);
    store<i32>(QUEUES + (queue * TILE_LANES + count) * 4, slot);
    store<i32>(QUEUE_LENGTHS + queue * 4, count + 1);
    if (count + 1 === TILE_LANES) this.runQueue(queue);
  }

  runQueue(queue: i32): void {
    const count = load<i32>(QUEUE_LENGTHS + queue * 4);
    store<i32>(QUEUE_LENGTHS + queue * 4, 0);
    this.tiledCount += count;
    if (count > 0) runTile(QUEUES + queue * TILE_LANES * 4, count, this.tick, this.lastTick);
  }
}

const queues = changetype<TileQueues>(memory.data(offsetof<TileQueues>(), 16));

/** Returns how many they are. */
function enqueueAll(bodySet: i32): i32 {
  const words = wordsOf(bodySet);
  let count = 0;
  for (let first = firstGroup(bodySet); first !== NO_GROUP; first = nextGroup(words, first)) {
    for (let lanes = membersAt(words, first); lanes !== 0; lanes &= lanes - 1, count++)
      queues.enqueue(first + ctz(lanes));
  }
  return count;
}

/** Advances them from the end of `tick` to the end of `lastTick`, or to the ends of their lifetimes. */
export function stepFreeBodies(tick: i32, lastTick: i32): void {
  queues.tick = tick;
  queues.lastTick = lastTick;
  // Only a tile keeps the extremes of a followed flight.
  const isInPlace = lastTick === tick + 1 && milestones.slotsEnd === 0;
  for (let contact = 0; contact < Contact.Count; contact++) {
    const bodySet = BodySet.Awake + contact;
    queues.contact = contact;
    queues.tiledCount = 0;
    queues.slidCount = 0;
    const awake = isInPlace ? walkInPlace(queues, bodySet, rule.obstacleTrait(contact)) : enqueueAll(bodySet);
    queues.runQueue(0);
    queues.runQueue(1);
    tally(Counter.Awake, awake);
    tally(Counter.AwakeTicks, awake - queues.tiledCount);
    tally(Counter.SlideTicks, queues.slidCount);
    tally(Counter.InPlaceTicks, awake - queues.tiledCount - queues.slidCount);
  }
}
