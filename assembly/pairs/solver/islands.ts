// An island is a set of awake bodies that resting contacts join, found by union-find. It is a pile if its bodies bear on
// each other and on something that holds them up, or if they must be got out of each other. Any other island is left to
// continuous collision detection.
//
// The calm part of an island falls asleep without waiting for the rest, which is an island of its own from then on.

import { Column } from '../../abi/columns.generated';
import { Pile, State } from '../../abi/entity';
import { stop } from '../../rules/flight';
import { set } from '../../store/lane';
import { Candidate, candidateAt, candidates, Flag, nobody } from '../narrow-phase/candidate';
import { CONTACT_BYTES, RestingContact } from '../narrow-phase/contact-law';
import { contactAt, restingContacts } from '../narrow-phase/contacts';
import { presses, surveyRoom } from '../narrow-phase/room';

/** A body sleeps once it and all that it touches have been still for this many ticks. */
export const SLEEP_TICKS = 8;

export enum Island {
  /** It is near a floor, is in a fluid, or touches a sleeper. */
  Supported = 1,
  Pressed = 2,
  /** It has a deep overlap, or a body that was jammed. */
  Forced = 4,
}

export function rootOf(body: Candidate): Candidate {
  while (body.parent !== body) {
    body.parent = body.parent.parent;
    body = body.parent;
  }
  return body;
}

function isAwake(body: Candidate): bool {
  return body.state === State.Moving;
}

/** The end of a contact that the solver moves, or nobody. A sleeper with no weight can hold nothing up. */
export function movingEndOf(contact: RestingContact): Candidate {
  const body = isAwake(contact.a) ? contact.a : contact.b;
  const other = contact.other(body);
  return isAwake(body) && (isAwake(other) || other.hasWeight || other.isStuck) ? body : nobody();
}

/** A new body is spaced once it has no deep overlap. It then stays so, unless another gets halfway into it. */
function noteOverlap(body: Candidate, contact: RestingContact): void {
  const mostSkins = body.hasSprings ? 16 : 2;
  if (isAwake(body) && contact.depth > mostSkins * contact.skin) body.flags |= Flag.Overlapping;
  if (contact.isDeep && contact.other(body).hasOverlappedLong) body.flags |= Flag.Invaded;
}

function describeIsland(contact: RestingContact): void {
  noteOverlap(contact.a, contact);
  noteOverlap(contact.b, contact);
  const body = movingEndOf(contact);
  if (body === nobody()) return;
  const root = rootOf(body);
  root.substeps = max(root.substeps, contact.substeps);
  if (!isAwake(contact.other(body))) root.island |= Island.Supported;
  if (contact.isDeep || contact.a.was(Pile.Jammed) || contact.b.was(Pile.Jammed)) root.island |= Island.Forced;
  if ((root.island & Island.Pressed) === 0 && presses(contact)) root.island |= Island.Pressed;
}

function isPile(island: i32): bool {
  return (island & Island.Forced) !== 0 || (~island & (Island.Supported | Island.Pressed)) === 0;
}

/** An explosion may have thrown it since its last tick. */
function isCalm(body: Candidate): bool {
  return body.stillTicks === SLEEP_TICKS && body.isStill(body.startVelocity);
}

function sleepIfCalm(body: Candidate): void {
  if (!isCalm(body) || !isAwake(body) || body.firstContact === 0) return;
  for (let at = body.firstContact; at !== 0; at = contactAt(at).nextOf(body)) {
    const other = contactAt(at).other(body);
    if (other.has(Flag.Awake) && !isCalm(other)) return;
  }
  stop(body.lane);
  set(body.lane, Column.State, State.Resting);
  body.flags |= Flag.Piled | Flag.Touched;
}

/** Puts the calm bodies to sleep, and marks the members of piles. Returns a bit for each count of substeps that they need. */
export function findPiles(): u64 {
  for (let index = 0; index < candidates.count; index++) sleepIfCalm(candidateAt(index));
  for (let at = CONTACT_BYTES; at < restingContacts.end; at += CONTACT_BYTES) {
    const contact = contactAt(at);
    if (isAwake(contact.a) && isAwake(contact.b)) rootOf(contact.b).parent = rootOf(contact.a);
  }
  for (let at = CONTACT_BYTES; at < restingContacts.end; at += CONTACT_BYTES) describeIsland(contactAt(at));
  for (let index = 0; index < candidates.count; index++) {
    const body = candidateAt(index);
    if (!isAwake(body) || body.firstContact === 0) continue;
    surveyRoom(body);
    if (body.has(Flag.NearFloor) || body.damping !== 0) rootOf(body).island |= Island.Supported;
  }
  let substepCounts: u64 = 0;
  for (let index = 0; index < candidates.count; index++) {
    const body = candidateAt(index);
    const root = rootOf(body);
    if (!isPile(root.island)) continue;
    body.flags |= Flag.Piled | Flag.Touched | Flag.Solved | Flag.Shifted;
    substepCounts |= u64(1) << root.substeps;
  }
  return substepCounts;
}
