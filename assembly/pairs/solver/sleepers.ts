// Which sleepers wake at the start of a tick. To the solver, the others are as fixed as terrain, so a touch wakes only as
// much of a pile as it disturbs. A sleeper wakes for one of three reasons:
//
// 1. The forces on it no longer balance, as when a neighbour has gone or a weight has been laid on it.
// 2. It lies on one that has lost all its support. Otherwise a pile would fall by one layer in each tick.
// 3. The momentum of a moving neighbour reaches it. Each sleeper passes on a quarter, so a heavy ball wakes what is in its way.

import { Column } from '../../abi/columns.generated';
import { Pile, State } from '../../abi/entity';
import { MAX_SPEED_UNITS } from '../../abi/units';
import { AMOUNT_BITS, vectorAlong } from '../../math/direction';
import { both, choose, dot, isWithin, largest, less, negative, splat, subtract } from '../../math/vector';
import { stored } from '../../store/columns';
import { grid } from '../broad-phase/grid';
import { setSettled } from '../broad-phase/sleepers';
import { Candidate, candidateAt, candidates, Flag, nobody } from '../narrow-phase/candidate';
import { afterFriction, forceOn, RestingContact, roundingForceOf } from '../narrow-phase/contact-law';
import { contactAt, findContactsOfSleeper } from '../narrow-phase/contacts';
import { isGrounded, presses, surveyRoom } from '../narrow-phase/room';
import { wake } from './segments';

/** A sleeper passes on a quarter of a shock, and wakes from one that is a quarter of what its weight gives it in a tick. */
const SHOCK_SHIFT = 2;

/** A sleeper may be this far from a face that holds it, since the solver rounds its moves. */
const TOUCHING_UNITS = 2;

@unmanaged
class Stack {
  top: Candidate;

  push(body: Candidate): void {
    if (body.has(Flag.InStack)) return;
    body.flags |= Flag.InStack;
    body.next = this.top;
    this.top = body;
  }

  pop(): Candidate {
    const body = this.top;
    body.flags &= ~Flag.InStack;
    this.top = body.next;
    return body;
  }
}

const disturbed = changetype<Stack>(memory.data(offsetof<Stack>(), 16));

function wasAsleep(body: Candidate): bool {
  return stored(body.slot, Column.State) === State.Resting;
}

function liesOn(body: Candidate, contact: RestingContact): bool {
  return contact.depth > -contact.skin && dot(contact.normalFrom(body), body.acceleration) > 0;
}

/** Whether at most half its weight is left of the forces on it, after friction and terrain have borne their part. */
function isInBalance(body: Candidate): bool {
  let force = body.acceleration;
  let load: i64 = 0;
  for (let at = body.firstContact; at !== 0; at = contactAt(at).nextOf(body)) {
    const contact = contactAt(at);
    const members = i32(body.was(Pile.Member)) + i32(contact.other(body).was(Pile.Member));
    if (contact.isDeep && members < 2) return false;
    const size = members === 0 ? 0 : min<i64>(forceOn(body, contact), MAX_SPEED_UNITS);
    force = subtract(force, vectorAlong(contact.normalFrom(body), size << AMOUNT_BITS));
    load += size;
  }
  if (!body.hasWeight) return true;
  surveyRoom(body);
  force = afterFriction(force, body.acceleration, i32(min<i64>(load, i32.MAX_VALUE)));
  const room = choose(negative(force), i32x4.neg(body.roomLow), body.roomHigh);
  // Static friction needs a load, so a body that nothing presses on wakes for any force, such as a weak current.
  const tolerance = min<i64>(load, max(body.weight >> 1, roundingForceOf(body)));
  return isWithin(both(force, less(splat(TOUCHING_UNITS), room)), i32(tolerance));
}

function examine(body: Candidate): void {
  findContactsOfSleeper(body);
  let isBesideAwake = false;
  let liesOnAny = false;
  for (let at = body.firstContact; at !== 0; at = contactAt(at).nextOf(body)) {
    if (!wasAsleep(contactAt(at).other(body))) isBesideAwake = true;
    if (liesOn(body, contactAt(at))) liesOnAny = true;
  }
  if (body.isStuck || isInBalance(body)) {
    // One beside an awake body is examined again in the next tick, when that body may have gone.
    setSettled(body.slot, !isBesideAwake);
    return;
  }
  wake(body);
  if (liesOnAny || !body.hasWeight || isGrounded(body)) return;
  body.flags |= Flag.Undermined;
  disturbed.push(body);
}

function disturbNeighbours(body: Candidate): void {
  const isSource = !wasAsleep(body);
  if (!isSource) findContactsOfSleeper(body);
  const shock = isSource ? i64(body.mass) * largest(body.velocity) : body.shock >> SHOCK_SHIFT;
  for (let at = body.firstContact; at !== 0; at = contactAt(at).nextOf(body)) {
    const contact = contactAt(at);
    const other = contact.other(body);
    if (!wasAsleep(other) || other.isStuck) continue;
    const isShaken =
      shock > max(other.shock, i64(other.mass) * (other.weight >> SHOCK_SHIFT)) &&
      (!isSource || body.was(Pile.Member) || contact.isDeep || presses(contact));
    const falls =
      body.has(Flag.Undermined) && !other.has(Flag.Undermined) && liesOn(other, contact) && !isGrounded(other);
    if (isShaken) other.shock = shock;
    if (falls) other.flags |= Flag.Undermined;
    if (!isShaken && !falls) continue;
    wake(other);
    disturbed.push(other);
  }
}

/** Afterwards, every candidate that is awake has all its contacts. The order of the work does not change what wakes. */
export function wakeSleepers(): void {
  const count = candidates.count;
  // A sleeper is unsettled by any contact with an awake body, which is all that it has so far.
  for (let index = 0; index < count; index++) {
    const body = candidateAt(index);
    if (body.firstContact === 0) continue;
    if (wasAsleep(body)) body.flags |= Flag.Unsettled;
    else if (grid.sleeperCount > 0) disturbed.push(body);
  }
  for (let index = 0; index < count; index++) if (candidateAt(index).has(Flag.Unsettled)) examine(candidateAt(index));
  while (disturbed.top !== nobody()) disturbNeighbours(disturbed.pop());
}
