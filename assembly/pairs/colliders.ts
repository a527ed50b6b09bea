// Colliders, the entities that meet each other, as they lie in the store.

import { Column } from '../abi/columns.generated';
import { State } from '../abi/entity';
import { add, equal, splat, unless, vector, xOf, zero } from '../math/vector';
import { stored, storedFour, storedVector } from '../store/columns';

/** Two spheres touch across a gap of up to this part of the smaller radius, their skin. */
const SKIN_SHIFT = 4;

export function skinOf(radius: i32): i32 {
  return radius >> SKIN_SHIFT;
}

/** How far from its centre the grid counts a sphere to reach. */
export function reachAt(slot: i32): i32 {
  return xOf(reachesOf(splat(stored(slot, Column.HalfWidth))));
}

export function reachesOf(radii: v128): v128 {
  return add(radii, i32x4.shr_s(radii, SKIN_SHIFT));
}

export function centreAt(slot: i32): v128 {
  return add(storedVector(slot, Column.X), vector(0, stored(slot, Column.Height) >> 1, 0));
}

export function takesPart(state: i32): bool {
  return state === State.Moving || state === State.Resting;
}

/** `other` may be any slot, since the grid keeps entries for colliders that have gone. */
export function canMeet(slot: i32, other: i32): bool {
  return (
    slot !== other &&
    (stored(slot, Column.Layers) & stored(other, Column.Mask)) !== 0 &&
    (stored(other, Column.Layers) & stored(slot, Column.Mask)) !== 0 &&
    takesPart(stored(other, Column.State))
  );
}

/** All ones for those of four slots that hold colliders in this state. */
export function collidersIn(firstSlot: i32, state: State): v128 {
  const isLoner = equal(storedFour(firstSlot, Column.Layers), zero());
  return unless(equal(storedFour(firstSlot, Column.State), splat(state)), isLoner);
}
