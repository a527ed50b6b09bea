// Reads colliders where they lie in the store. To other colliders, each is a sphere of its width in the centre of its
// AABB, or an upright capsule if it is taller than that.
//
// Centres count from the origin modulo 2^32, whatever their frames. So they are only ever subtracted, and never compared.

import { Column } from '../abi/columns.generated';
import { Pile, State } from '../abi/entity';
import { COARSE_SHIFT } from '../abi/frame';
import { MAX_POSITION_UNITS } from '../abi/units';
import { clamped } from '../math/aabb';
import {
  add,
  choose,
  equal,
  isWithin,
  multiply,
  negative,
  partOf,
  splat,
  subtract,
  unless,
  vector,
  xOf,
} from '../math/vector';
import { BodySet, firstGroup, nextGroup, wordsOf } from '../store/body-sets';
import { areFreeBodies, stored, storedFour, storedVector } from '../store/columns';
import { coarseIn, framesOf, wrapped } from '../store/frame';
import { mixed } from '../store/hash';

/** The skin is a sixteenth of a radius. An overlap of that much is not worth mending. */
const SKIN_SHIFT = 4;
/** A member of a pile makes contacts across a quarter of its radius, as its neighbours may close in during the tick. */
const PILE_MARGIN_SHIFT = 2;
/** It looks ahead along its velocity, by up to this many radii on each axis. */
const LOOKAHEAD_RADII = 8;

export function skinOf(radius: i32): i32 {
  return radius >> SKIN_SHIFT;
}

export function isPiled(slot: i32, bit: Pile = Pile.Member): bool {
  return (stored(slot, Column.Pile) & bit) !== 0;
}

/** All ones for those of four slots that have a `Pile` bit. */
export function arePiled(firstSlot: i32, bit: Pile = Pile.Member): v128 {
  return negative(i32x4.shl(storedFour(firstSlot, Column.Pile), clz(bit)));
}

/** How far beyond their surfaces four colliders make resting contacts. */
export function marginsOf(radii: v128, areMembers: v128): v128 {
  return choose(areMembers, i32x4.shr_s(radii, PILE_MARGIN_SHIFT), i32x4.shr_s(radii, SKIN_SHIFT));
}

function marginAt(slot: i32): i32 {
  return xOf(marginsOf(splat(stored(slot, Column.HalfWidth)), splat(-i32(isPiled(slot)))));
}

export function lookaheadOf(velocity: v128, radius: v128): v128 {
  return clamped(velocity, multiply(radius, splat(-LOOKAHEAD_RADII)), multiply(radius, splat(LOOKAHEAD_RADII)));
}

/** The radius of the sphere that bounds a collider. */
export function boundingRadiusAt(slot: i32): i32 {
  return max(stored(slot, Column.HalfWidth), stored(slot, Column.Height) >> 1);
}

/** The same with its margin, which is the size that the broad phase gives it. */
export function reachAt(slot: i32): i32 {
  return boundingRadiusAt(slot) + marginAt(slot);
}

export function centreOf(position: v128, height: i32, anchor: i32): v128 {
  return wrapped(add(position, vector(0, height >> 1, 0)), framesOf(anchor));
}

export function centreAt(slot: i32): v128 {
  return centreOf(storedVector(slot, Column.X), stored(slot, Column.Height), stored(slot, Column.Anchor));
}

/**
 * The shortest line between the axes of two upright capsules whose centres are `apart`. A stem is half the length of an
 * axis, and `stems` is the sum of the two. It is 0 for spheres.
 */
export function betweenAxes(apart: v128, stems: i32): v128 {
  return subtract(apart, clamped(apart, vector(0, -stems, 0), vector(0, stems, 0)));
}

export function takesPart(state: i32): bool {
  return state === State.Moving || state === State.Resting;
}

function coarsePlaceAt(slot: i32): v128 {
  return coarseIn(storedVector(slot, Column.X), framesOf(stored(slot, Column.Anchor)));
}

/** Two centres that are near each other modulo 2^32 may be in distant frames. */
function areInOneRegion(slot: i32, other: i32): bool {
  if (stored(slot, Column.Anchor) === stored(other, Column.Anchor)) return true;
  return isWithin(subtract(coarsePlaceAt(slot), coarsePlaceAt(other)), MAX_POSITION_UNITS >> COARSE_SHIFT);
}

/** The collision filter. `other` may be any slot, since the grid keeps nodes of colliders that have gone. */
export function canCollide(slot: i32, other: i32): bool {
  return (
    slot !== other &&
    (stored(slot, Column.Layers) & stored(other, Column.Mask)) !== 0 &&
    (stored(other, Column.Layers) & stored(slot, Column.Mask)) !== 0 &&
    takesPart(stored(other, Column.State)) &&
    stored(other, Column.HalfWidth) !== 0 &&
    areInOneRegion(slot, other)
  );
}

/** All ones for those of four slots that hold colliders in this state. */
export function collidersIn(firstSlot: i32, state: State): v128 {
  return unless(equal(storedFour(firstSlot, Column.State), splat(state)), areFreeBodies(firstSlot));
}

/** These two walk the groups of four slots that hold colliders other than settled sleepers, until they return NO_GROUP. */
export function firstColliders(): i32 {
  return firstGroup(BodySet.Colliders);
}

export function nextColliders(firstSlot: i32): i32 {
  return nextGroup(wordsOf(BodySet.Colliders), firstSlot);
}

/** Hashes two numbers to a vector whose components are odd, and at most `size`. It breaks ties in the same way everywhere. */
export function scatter(a: i32, b: i32, size: i32): v128 {
  const bits = mixed(mixed(a + 1) + b);
  return partOf(vector(((bits << 22) >> 21) | 1, ((bits << 12) >> 21) | 1, ((bits << 2) >> 21) | 1), size, 1024);
}
