// Finds the resting contacts: the pairs that are near each other at the start of a tick, and slow enough for the solver.
// Each depends on its two bodies alone, so the order in which they are found does not matter.

import { Column } from '../../abi/columns.generated';
import { Pile, State } from '../../abi/entity';
import { DIRECTION_BITS, directionOf } from '../../math/direction';
import { squareRoot } from '../../math/integer';
import {
  add,
  both,
  dot,
  isNearer,
  lanesIn,
  largest,
  mirrored,
  negative,
  partOf,
  splat,
  subtract,
  unless,
  vector,
  zero,
} from '../../math/vector';
import { Buffer } from '../../store/buffer';
import { stored } from '../../store/columns';
import { mixed } from '../../store/hash';
import { nearestOnLine, proxyOf, reachOf, startOf } from '../broad-phase/proxies';
import { queryGrid } from '../broad-phase/query';
import { betweenAxes, canCollide, lookaheadOf, scatter, skinOf } from '../colliders';
import { Candidate, candidateAt, candidateOf, candidates, Flag } from './candidate';
import { CONTACT_BYTES, RestingContact, setSpring, speedLimitOf } from './contact-law';

/** Rounding must not let a contact reach further than the broad phase does. */
export const SLACK_UNITS = 4;

/** A flaw is 1/64 of a radius, which topples a tower within a second or two and is too little to see. */
const FLAW_SHIFT = 6;
/** Two and a half skins are 8% of a width, which leaves a margin to the 10% by which a sleeping pile may overlap. */
const WEDGED_HALF_SKINS = 5;
/** This is half of the still ticks after which a body sleeps. A passing blow does not last so long. */
const WEDGED_TICKS = 4;

/** A list whose entries are known by their offsets, which last when it grows. No entry is at 0. */
@unmanaged
export class Entries extends Buffer {
  end: i32;

  append(bytes: i32): i32 {
    const at = max(this.end, bytes);
    this.reserve(at + bytes, this.end);
    this.end = at + bytes;
    return at;
  }
}

export const restingContacts = changetype<Entries>(memory.data(offsetof<Entries>(), 16));
/** The pairs that the broad phase has found, some more than once. Each is a candidate and the offset of the next. */
const neighbours = changetype<Entries>(memory.data(offsetof<Entries>(), 16));

export function contactAt(offset: i32): RestingContact {
  return changetype<RestingContact>(restingContacts.address + offset);
}

export function haveContact(body: Candidate, other: Candidate): bool {
  let at = body.firstContact;
  while (at !== 0 && contactAt(at).other(body) !== other) at = contactAt(at).nextOf(body);
  return at !== 0;
}

/** Calls `Visitor.visit(body, other)` for each pair that was added, once or more. */
export function visitNeighbours<Visitor>(body: Candidate): void {
  for (let at = body.firstNeighbour; at !== 0; at = load<i32>(neighbours.address + at, 4))
    changetype<Visitor>(0).visit(body, load<Candidate>(neighbours.address + at));
}

export function addNeighbours(body: Candidate, other: Candidate): void {
  const first = body.slot < other.slot ? body : other;
  const at = neighbours.append(8);
  store<Candidate>(neighbours.address + at, first === body ? other : body);
  store<i32>(neighbours.address + at, first.firstNeighbour, 4);
  first.firstNeighbour = at;
}

/** Two members of a pile are also near if their velocities bring them so within the tick. */
function areNear(a: Candidate, b: Candidate, apart: v128): bool {
  const reach = a.radius + b.radius + a.margin + b.margin - SLACK_UNITS;
  if (isNearer(betweenAxes(apart, a.stem + b.stem), reach)) return true;
  if (!a.was(Pile.Member) || !b.was(Pile.Member)) return false;
  const move = subtract(lookaheadOf(b.startVelocity, splat(b.radius)), lookaheadOf(a.startVelocity, splat(a.radius)));
  return dot(apart, move) < 0 && isNearer(betweenAxes(nearestOnLine(apart, move), a.stem + b.stem), reach);
}

/** A faster pair is left to continuous collision detection, and so to the law of a lone collision. */
function isResting(a: Candidate, b: Candidate, isDeep: bool): bool {
  const speed = largest(subtract(a.startVelocity, b.startVelocity));
  if (a.isSlow(speed) || b.isSlow(speed) || a.was(Pile.Jammed) || b.was(Pile.Jammed)) return true;
  return (isDeep || (a.was(Pile.Member) && b.was(Pile.Member))) && speed <= min(speedLimitOf(a), speedLimitOf(b));
}

/** No real ball balances on another. So on the level axes, each pair counts as a little out of line, as its ids decide. */
function flawOf(a: Candidate, b: Candidate): v128 {
  const weighedAxes = a.weighedAxes | b.weighedAxes;
  const size = weighedAxes === 0 ? 0 : min(a.radius, b.radius) >> FLAW_SHIFT;
  return unless(
    mirrored(vector(size, size, size), lanesIn(mixed(a.id ^ (b.id << 16) ^ (b.id >> 16)))),
    lanesIn(weighedAxes),
  );
}

/** Whether two equal bodies are about to fall asleep with too deep an overlap, as a row does that is jammed between walls. */
function areWedged(a: Candidate, b: Candidate, depth: i32, skin: i32): bool {
  return 2 * depth > WEDGED_HALF_SKINS * skin && a.mass === b.mass && max(a.stillTicks, b.stillTicks) >= WEDGED_TICKS;
}

function normalOf(contact: RestingContact, line: v128, distance: i32): v128 {
  const a = contact.a;
  const b = contact.b;
  // Two on one point part in a direction that their ids decide.
  if (distance <= contact.skin) return directionOf(scatter(a.id, b.id, 1024));
  if (!areWedged(a, b, contact.depth, contact.skin)) return partOf(line, 1 << DIRECTION_BITS, distance);
  // The normal slopes, so that one of them is squeezed out upward.
  const rise = both(lanesIn(a.weighedAxes & b.weighedAxes), splat(distance));
  return directionOf(add(line, mirrored(rise, negative(line))));
}

function addContactIfResting(body: Candidate, other: Candidate): void {
  const a = body.id < other.id ? body : other;
  const b = body.id < other.id ? other : body;
  const apart = subtract(b.centre, a.centre);
  if (a.has(Flag.Crowded | Flag.Breaks) || b.has(Flag.Crowded | Flag.Breaks) || !areNear(a, b, apart)) return;
  const line = betweenAxes(add(apart, flawOf(a, b)), a.stem + b.stem);
  const distance = i32(squareRoot(dot(line, line), a.radius + b.radius));
  const depth = a.radius + b.radius - distance;
  const skin = skinOf(min(a.radius, b.radius));
  if (!isResting(a, b, depth > 2 * skin)) return;
  const at = restingContacts.append(CONTACT_BYTES);
  const contact = contactAt(at);
  contact.a = a;
  contact.b = b;
  contact.depth = depth;
  contact.skin = skin;
  contact.normal = normalOf(contact, line, distance);
  setSpring(contact);
  contact.nextOfA = a.firstContact;
  contact.nextOfB = b.firstContact;
  a.firstContact = at;
  b.firstContact = at;
}

@unmanaged
class ContactFinder {
  visit(body: Candidate, other: Candidate): void {
    if (other.foundBy !== ~body.slot) addContactIfResting(body, other);
    other.foundBy = ~body.slot;
  }
}

/** Finds the contacts of all awake candidates, among the neighbours that were added. */
export function findContacts(): void {
  restingContacts.end = 0;
  neighbours.end = 0;
  for (let index = 0; index < candidates.count; index++) visitNeighbours<ContactFinder>(candidateAt(index));
}

@unmanaged
class SleeperSearch {
  visit(slot: i32, otherSlot: i32): void {
    if (stored(otherSlot, Column.State) !== State.Resting || !canCollide(slot, otherSlot)) return;
    const apart = subtract(startOf(proxyOf(otherSlot)), startOf(proxyOf(slot)));
    if (!isNearer(apart, reachOf(proxyOf(slot)) + reachOf(proxyOf(otherSlot)))) return;
    const other = candidateOf(otherSlot);
    if (other.foundBy !== ~slot && !other.has(Flag.HasAllContacts)) addContactIfResting(candidateOf(slot), other);
    other.foundBy = ~slot;
  }
}

/** Gives a sleeper its contacts with other sleepers. It already has those with the awake. */
export function findContactsOfSleeper(body: Candidate): void {
  if (body.has(Flag.HasAllContacts)) return;
  body.flags |= Flag.HasAllContacts;
  queryGrid<SleeperSearch>(body.slot, zero(), false);
}
