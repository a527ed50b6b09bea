// A tick in which something may explode. In the game, entities take their turns in order of id, so one that comes after
// an explosion moves by its push in the same tick. Nothing else depends on that order, so the tick has four parts:
//
// 1. The entities with a power are pushed by the explosions so far, in order of id. Those that end now take their turns.
// 2. All others are pushed by the explosions that come before their turns.
// 3. Every entity that is left runs the tick, by the usual paths.
// 4. They are pushed by the explosions that come after their turns.
//
// Swept colliders have no turns, as they go through a tick together. Their explosions come last.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { LANES_PER_VECTOR, OnImpact, State } from '../abi/entity';
import { planAmongSensors } from '../fastpath/near-sensors';
import { hasAxis, lanesIn } from '../math/vector';
import { isFollowed, notePlace } from '../report/milestones';
import { mayEndOnLanding } from '../rules/game/explosive';
import { expire } from '../rules/lifetime';
import { EXPLOSION_BYTES, explosionAt, explosions } from '../rules/removal';
import { runFullRule, wouldBeRemoved } from '../rules/tick';
import { AabbIndex } from '../store/aabb-index';
import { BodySet, firstGroup, membersAt, NO_GROUP, nextGroup, storeAndFile, wordsOf } from '../store/body-sets';
import { loadLane, setStored, statesBefore, stored, storedVector } from '../store/columns';
import { tally } from '../store/counters';
import { positionsNear, storedGroupAt } from '../store/groups';
import { KeyList } from '../store/key-list';
import { ALL_LANES, dropClearBox, get, getVector, SPARE_LANE } from '../store/lane';
import { beginPushes, endPushes, pusher } from './push';

/** Building the index takes time too, so this many of the newest explosions are tried one by one. */
const MOST_UNINDEXED = 512;

/** Each entry has an entity's id in its high half, and its slot in the low. */
const charges = changetype<KeyList>(memory.data(offsetof<KeyList>(), 16));
const explosionIndex = changetype<AabbIndex>(memory.data(offsetof<AabbIndex>(), 16));

/** Whether an impact may remove the entity in its next tick, and not only its lifetime. */
export function mayEndOnImpact(slot: i32): bool {
  const isAwake = stored(slot, Column.State) === State.Moving || stored(slot, Column.Layers) !== 0;
  return isAwake && (stored(slot, Column.OnImpact) === OnImpact.Remove || mayEndOnLanding(stored(slot, Column.Kind)));
}

/** Lists the entities with a power. Returns false if none of them can end in this tick, as most fly freely. */
function listCharges(tick: i32): bool {
  const words = wordsOf(BodySet.Scheduled);
  let mayEnd = false;
  charges.count = 0;
  for (let first = firstGroup(BodySet.Scheduled); first !== NO_GROUP; first = nextGroup(words, first)) {
    const members = membersAt(words, first) & i32x4.bitmask(statesBefore(first, State.Waiting));
    const flying = i32x4.bitmask(planAmongSensors(storedGroupAt(first), lanesIn(members)));
    for (let lanes = members; lanes !== 0; lanes &= lanes - 1) {
      const slot = first + ctz(lanes);
      const isDue = stored(slot, Column.ExpiryTick) === tick || (mayEndOnImpact(slot) && !hasAxis(flying, ctz(lanes)));
      if (isDue) mayEnd = true;
      charges.push((u64(stored(slot, Column.Id)) << 32) | u64(slot));
    }
  }
  return mayEnd;
}

/** Runs the turn of an entity with a power, if the entity ends in it. */
function takeLastTurn(slot: i32, tick: i32): void {
  const lane = SPARE_LANE;
  const isFuseOut = stored(slot, Column.ExpiryTick) === tick;
  const isSweptCollider = stored(slot, Column.Layers) !== 0 && stored(slot, Column.HalfWidth) !== 0;
  if (isSweptCollider || !(isFuseOut || mayEndOnImpact(slot))) return;
  loadLane(lane, slot);
  const firstNew = explosions.count;
  if (get(lane, Column.State) === State.Moving) {
    if (!isFuseOut && !wouldBeRemoved(lane, tick)) return;
    runFullRule(lane, tick);
    tally(Counter.AwakeTicks, i64(get(lane, Column.State) !== State.Waiting));
    if (isFollowed(lane)) notePlace(slot, getVector(lane, Column.X));
    dropClearBox(lane);
    setStored(slot, Column.ChangedTick, tick);
    storeAndFile(lane);
  }
  if (isFuseOut && get(lane, Column.State) < State.Waiting) expire(slot);
  if (explosions.count > firstNew) explosionAt(firstNew).turn = get(lane, Column.Id);
}

/** Pushes all the entities that are near the explosions. Before their turns, those with a power have been pushed already. */
function pushAll(slotsEnd: i32, tick: i32, lastRunTick: i32): void {
  if (explosions.count === 0) return;
  explosionIndex.build(explosions.address, EXPLOSION_BYTES, explosions.count);
  for (let first = 0; first < slotsEnd; first += LANES_PER_VECTOR) {
    let lanes = positionsNear(explosionIndex, storedGroupAt(first), ALL_LANES);
    if (lastRunTick < tick) lanes &= ~membersAt(wordsOf(BodySet.Scheduled), first);
    for (; lanes !== 0; lanes &= lanes - 1) {
      const slot = first + ctz(lanes);
      if (!beginPushes(slot, tick, lastRunTick)) continue;
      explosionIndex.visitNear(pusher, storedVector(slot, Column.X), storedVector(slot, Column.X));
      endPushes(slot);
    }
  }
}

/** The first two parts of `tick`. */
export function explodeBeforeTurns(slotsEnd: i32, tick: i32): void {
  explosions.count = 0;
  if (!listCharges(tick)) return;
  charges.sort();
  explosionIndex.count = 0;
  for (let index = 0; index < charges.count; index++) {
    const slot = i32(charges.at(index));
    if (explosions.count > 0 && beginPushes(slot, tick, tick - 1)) {
      pushByEarlier(slot);
      endPushes(slot);
    }
    takeLastTurn(slot, tick);
  }
  pushAll(slotsEnd, tick, tick - 1);
}

/** Pushes an entity by the explosions so far, in their order. */
function pushByEarlier(slot: i32): void {
  if (explosions.count - explosionIndex.count > MOST_UNINDEXED)
    explosionIndex.build(explosions.address, EXPLOSION_BYTES, explosions.count);
  // The list of explosions moves when it grows.
  explosionIndex.boxes = explosions.address;
  const position = storedVector(slot, Column.X);
  if (explosionIndex.count > 0) explosionIndex.visitNear(pusher, position, position);
  for (let index = explosionIndex.count; index < explosions.count; index++) pusher.visit(index);
}

/** The last part of `tick`. */
export function explodeAfterTurns(slotsEnd: i32, tick: i32): void {
  pushAll(slotsEnd, tick, tick);
  explosions.count = 0;
}
