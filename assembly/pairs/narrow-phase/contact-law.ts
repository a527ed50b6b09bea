// A resting contact is a spring with a damper, as in Cundall and Strack's "A discrete numerical model for granular
// assemblies" (1979). Its force follows from the overlap alone. So nothing is kept from tick to tick, a pile that wakes is
// already in balance, and a snapshot needs no contacts.
//
// A tick has 4 to 48 substeps, by the root of acceleration over radius. Default balls get 16. An island takes the greatest
// count that any member needs.

import { Column } from '../../abi/columns.generated';
import { clamped } from '../../math/aabb';
import { squareRoot } from '../../math/integer';
import {
  both,
  equal,
  largest,
  less,
  magnitude,
  mirrored,
  negative,
  splat,
  subtract,
  unless,
  zero,
} from '../../math/vector';
import { getVector, previous } from '../../store/lane';
import { Candidate, NOISE_UNITS } from './candidate';

/** A body asks for so many substeps that its own weight presses a spring in by 0.6% of its radius. */
const SUBSTEPS_SQUARED_PER_WEIGHT = 800;
const LEAST_SUBSTEPS = 4;
/** With more, an offset at the greatest speed would not fit into 32 bits. A greater weight presses its springs in further. */
const MOST_SUBSTEPS = 48;
/**
 * A spring's firmness is the square of its substeps, in parts of 2 to this power. It is less where a very weak gravity asks
 * for fewer than the least, since a spring that is too stiff for its weight would throw the body high.
 */
export const FIRMNESS_BITS = 8;

/**
 * In one such substep, a contact takes these many 32nds of its overlap and of its closing speed from each of two equal
 * bodies. The densest packing is stable while the first and twice the second are under 16 together.
 */
export const STIFFNESS_32NDS = 7;
export const DAMPING_32NDS = 3;

/** A spring gives no more force beyond an overlap of this many skins. */
const ELASTIC_SKINS = 12;
/** Beyond this overlap, a light body holds up a heavy one: see `backstopShareOf`. */
export const BACKSTOP_SKINS = 3;

/** A share of 2 to this power is what each of two equal bodies gets of a contact's impulse. */
export const SHARE_BITS = 20;
export const EQUAL_SHARE = 1 << SHARE_BITS;

/** Friction can bear a body's weight once the forces of its contacts add up to this many times that. */
const LOAD_PER_GRIP = 20;

@unmanaged
export class RestingContact {
  /** From `a`, which has the lower id, to `b`. */
  normal: v128;
  a: Candidate;
  b: Candidate;
  /** The overlap at the start of the tick. It is negative across a gap. */
  depth: i32;
  elasticDepth: i32;
  skin: i32;
  substeps: i32;
  firmness: i32;
  shareA: i32;
  shareB: i32;
  /** The next in each body's list. */
  nextOfA: i32;
  nextOfB: i32;

  other(body: Candidate): Candidate {
    return this.a === body ? this.b : this.a;
  }

  nextOf(body: Candidate): i32 {
    return this.a === body ? this.nextOfA : this.nextOfB;
  }

  /** The normal that leads away from `body`. */
  normalFrom(body: Candidate): v128 {
    return this.a === body ? this.normal : i32x4.neg(this.normal);
  }

  get isDeep(): bool {
    return this.depth > 2 * this.skin;
  }

  shareOf(body: Candidate): i32 {
    return this.a === body ? this.shareA : this.shareB;
  }
}

export const CONTACT_BYTES = 64;

/** It goes by the acceleration outside any fluid, so that a spring does not change as the body gets wet. */
function sizeSpringsOf(body: Candidate): void {
  const weight = i64(largest(getVector(body.lane, previous(Column.AccelerationX))));
  const wanted = ((SUBSTEPS_SQUARED_PER_WEIGHT * weight) << FIRMNESS_BITS) / body.radius;
  const substeps = i32(max<u64>(LEAST_SUBSTEPS, min<u64>(squareRoot(wanted >> FIRMNESS_BITS, 12), MOST_SUBSTEPS)));
  const most = (substeps * substeps) << FIRMNESS_BITS;
  body.ownSubsteps = substeps;
  body.firmness = weight === 0 ? most : i32(min<i64>(wanted + 1, most));
}

function substepsOf(body: Candidate): i32 {
  if (body.ownSubsteps === 0) sizeSpringsOf(body);
  return body.ownSubsteps;
}

/** The greatest speed that the solver follows: half a radius in each substep. */
export function speedLimitOf(body: Candidate): i32 {
  return (substepsOf(body) * body.radius) >> 1;
}

/** A wide body may touch many narrow ones. With more than this share of each contact, it would shake. */
function mostShareOf(a: Candidate, b: Candidate): i32 {
  const ratio = (i64(2 * min(a.radius, b.radius)) << SHARE_BITS) / (a.radius + b.radius);
  return i32((ratio * ratio) >> (SHARE_BITS - 1));
}

/** The lighter body takes more of an impulse. Against one that is stuck, a body counts as of equal mass. */
function shareByMass(body: Candidate, other: Candidate): i64 {
  return body.isStuck || other.isStuck ? EQUAL_SHARE : (i64(other.mass) << (SHARE_BITS + 1)) / (body.mass + other.mass);
}

/** Completes a contact that has its bodies, its normal, its depth and its skin. */
export function setSpring(contact: RestingContact): void {
  const a = contact.a;
  const b = contact.b;
  contact.substeps = max(substepsOf(a), substepsOf(b));
  contact.firmness = max(a.firmness, b.firmness);
  contact.elasticDepth = a.hasSprings && b.hasSprings ? ELASTIC_SKINS * contact.skin : 0;
  contact.shareA = EQUAL_SHARE;
  contact.shareB = EQUAL_SHARE;
  if (a.radius === b.radius && a.mass === b.mass) return;
  const wider = a.radius > b.radius ? shareByMass(a, b) : shareByMass(b, a);
  const most = min<i64>(mostShareOf(a, b), wider);
  contact.shareA = i32((shareByMass(a, b) * (most + 1)) / (wider + 1));
  contact.shareB = i32((shareByMass(b, a) * (most + 1)) / (wider + 1));
}

/**
 * A heavy body would sink through a light one that has nowhere to go. So of the force from an overlap beyond BACKSTOP_SKINS,
 * the heavier takes this share more, which makes it the share of an equal mass.
 */
export function backstopShareOf(contact: RestingContact, body: Candidate): i32 {
  const other = contact.other(body);
  if (body.mass <= other.mass) return 0;
  const full = body.radius > other.radius ? min(mostShareOf(body, other), EQUAL_SHARE) : EQUAL_SHARE;
  return max(0, full - contact.shareOf(body));
}

/** The acceleration that a contact's spring gives `body` at the start of the tick. */
export function forceOn(body: Candidate, contact: RestingContact): i64 {
  const depth = max(0, min(contact.depth, contact.elasticDepth));
  const sharedDepth =
    i64(depth) * contact.shareOf(body) +
    i64(max(0, depth - BACKSTOP_SKINS * contact.skin)) * backstopShareOf(contact, body);
  return ((sharedDepth >> FIRMNESS_BITS) * contact.firmness * STIFFNESS_32NDS) >> (SHARE_BITS + 5);
}

/** By how much the forces on a body that has contacts may be off, as its place is rounded. It is about two units of overlap. */
export function roundingForceOf(body: Candidate): i32 {
  return NOISE_UNITS + (body.firmness >> (FIRMNESS_BITS + 1));
}

/**
 * Friction between grains and with the walls bears most of a deep pile, so the pressure in a silo stops growing a few widths
 * down (Janssen, 1895). That is why an hourglass runs at a steady rate. It is modelled on each body, along the axis of its
 * `weight`: in proportion to the `load` of its contacts, friction keeps it from sinking. Returns the new velocity.
 */
export function afterFriction(velocity: v128, weight: v128, load: i32): v128 {
  const heaviest = splat(largest(weight));
  const onAxis = both(equal(magnitude(weight), heaviest), less(zero(), heaviest));
  const grip = both(onAxis, splat(load / LOAD_PER_GRIP));
  // A body whose whole weight is borne stays weightless as it rises, or a pile could never recover from a blow.
  const borne = unless(both(onAxis, heaviest), less(grip, heaviest));
  return subtract(velocity, mirrored(clamped(mirrored(velocity, negative(weight)), borne, grip), negative(weight)));
}
