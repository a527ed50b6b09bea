// What a live world's bulk reads ask of the store. Lists are int32 in the host's memory.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { either, equal, less, splat, unless, xOf } from '../math/vector';
import { slotsFrom, stored, storedFour } from '../store/columns';

/** Whether a list of slots has four more from `index` on, and they are neighbours. */
function hasRunAt(slots: usize, index: i32, count: i32): bool {
  if (index + LANES_PER_VECTOR > count) return false;
  const four = v128.load(slots + index * 4);
  return i32x4.all_true(equal(four, slotsFrom(xOf(four))));
}

function haveChanged(firstSlot: i32, stepStart: i32): v128 {
  const states = storedFour(firstSlot, Column.State);
  const isActive = either(equal(states, splat(State.Moving)), less(splat(State.Lost - 1), states));
  return either(isActive, less(splat(stepStart), storedFour(firstSlot, Column.ChangedTick)));
}

/** Keeps those of the listed slots whose entities have changed since `stepStart`, and lists their ids. Returns how many they are. */
export function keepChanged(slots: usize, count: i32, stepStart: i32, ids: usize): i32 {
  let kept = 0;
  for (let first = 0; first < count; first += LANES_PER_VECTOR) {
    const firstSlot = load<i32>(slots + first * 4);
    if (hasRunAt(slots, first, count) && i32x4.all_true(haveChanged(firstSlot, stepStart))) {
      v128.store(slots + kept * 4, slotsFrom(firstSlot));
      v128.store(ids + kept * 4, storedFour(firstSlot, Column.Id));
      kept += LANES_PER_VECTOR;
      continue;
    }
    for (let index = first; index < min(first + LANES_PER_VECTOR, count); index++) {
      const slot = load<i32>(slots + index * 4);
      store<i32>(slots + kept * 4, slot);
      store<i32>(ids + kept * 4, stored(slot, Column.Id));
      kept += xOf(haveChanged(slot, stepStart)) & 1;
    }
  }
  return kept;
}

/** Whether each of the listed slots holds the entity with the id at the same place of the other list. */
export function holdIds(slots: usize, count: i32, ids: usize): bool {
  for (let first = 0; first < count; first += LANES_PER_VECTOR) {
    if (hasRunAt(slots, first, count)) {
      const firstSlot = load<i32>(slots + first * 4);
      const haveIds = equal(storedFour(firstSlot, Column.Id), v128.load(ids + first * 4));
      const areVacant = equal(storedFour(firstSlot, Column.State), splat(State.Vacant));
      if (!i32x4.all_true(unless(haveIds, areVacant))) return false;
      continue;
    }
    for (let index = first; index < min(first + LANES_PER_VECTOR, count); index++) {
      const slot = load<i32>(slots + index * 4);
      if (stored(slot, Column.Id) !== load<i32>(ids + index * 4) || stored(slot, Column.State) === State.Vacant)
        return false;
    }
  }
  return true;
}
