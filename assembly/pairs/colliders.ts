// Reads colliders where they lie in the store. To other colliders, each is a sphere in the centre of its AABB.

import { Column } from '../abi/columns.generated';
import { State } from '../abi/entity';
import { add, equal, splat, unless, vector, xOf, zero } from '../math/vector';
import { BodySet, firstGroup, nextGroup, wordsOf } from '../store/body-sets';
import { stored, storedFour, storedVector } from '../store/columns';

/** Two spheres are in contact across a gap of up to a sixteenth of the smaller radius. That gap is called the skin. */
const SKIN_SHIFT = 4;

export function skinOf(radius: i32): i32 {
  return radius >> SKIN_SHIFT;
}

/** The radius of a collider with its skin, which is the size that the broad phase gives it. */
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

/** The collision filter. `other` may be any slot, since the grid keeps nodes of colliders that have gone. */
export function canCollide(slot: i32, other: i32): bool {
  return (
    slot !== other &&
    (stored(slot, Column.Layers) & stored(other, Column.Mask)) !== 0 &&
    (stored(other, Column.Layers) & stored(slot, Column.Mask)) !== 0 &&
    takesPart(stored(other, Column.State))
  );
}

/** All ones for those of four slots that hold colliders in this state. */
export function collidersIn(firstSlot: i32, state: State): v128 {
  const isFreeBody = equal(storedFour(firstSlot, Column.Layers), zero());
  return unless(equal(storedFour(firstSlot, Column.State), splat(state)), isFreeBody);
}

/** These two walk the groups of four slots that hold colliders, until they return NO_GROUP. */
export function firstColliders(): i32 {
  return firstGroup(BodySet.Colliders);
}

export function nextColliders(firstSlot: i32): i32 {
  return nextGroup(wordsOf(BodySet.Colliders), firstSlot);
}
