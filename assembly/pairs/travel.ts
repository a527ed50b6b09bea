// Stage S for all movers together. Contacts are answered in the order of their times; at one time terrain goes
// first, and then pairs by their lower id and their higher.
//
// Each mover keeps only its own soonest event. That is enough: a meeting is foreseen by whichever of the two
// began its leg later, and that one looks again after any sooner event of its own, held or void.

import { add, partOf, subtract } from '../math/vector';
import { agendaLength, isSooner, schedule, soonest, unschedule } from './agenda';
import { canMeet, reachAt, takesPart } from './colliders';
import { beginLeg, facesAhead, meetTerrain, planLeg, TICK_END } from './legs';
import { meet, meetingTime } from './meeting';
import { isEnlisted, Mover, moverAt, moverCount, moverOf, nobody, Trait } from './mover';
import { nodesEnd } from './nodes';
import { comesNear, moveOf, pathOf, reachOf, setPath, startOf } from './paths';
import { search } from './search';
import { setOff } from './set-off';

const TERRAIN_RANK = 0;

let searchCount = 0;
/** A list through `nextFound`. */
let found: usize = 0;

/** For one that is not enlisted, and so takes the whole tick over its path. */
function mayMeet(mover: Mover, path: usize): bool {
  const from = partOf(moveOf(path), mover.since, TICK_END);
  const to = partOf(moveOf(path), mover.terrainTime, TICK_END);
  const apart = subtract(add(startOf(path), from), mover.centre);
  return comesNear(apart, subtract(subtract(to, from), mover.path), reachOf(path) + mover.radius);
}

@unmanaged
class CandidateFinder {
  visit(slot: i32, otherSlot: i32): bool {
    if (!isEnlisted(otherSlot) && !(mayMeet(moverOf(slot), pathOf(otherSlot)) && canMeet(slot, otherSlot))) return true;
    const other = moverOf(otherSlot);
    if (other.foundBy === searchCount || other.has(Trait.Crowded | Trait.Unplanned)) return true;
    other.foundBy = searchCount;
    if (!canMeet(slot, otherSlot)) return true;
    other.nextFound = changetype<Mover>(found);
    found = changetype<usize>(other);
    return true;
  }
}

function beginFirstLeg(mover: Mover, tick: i32): void {
  beginLeg(mover, 0, mover.velocity);
  planLeg(mover, tick);
}

function considerMeetings(mover: Mover, tick: i32): void {
  searchCount++;
  found = 0;
  if (mover.has(Trait.Unlisted)) setPath(mover.slot, mover.centre, mover.path, reachAt(mover.slot), nodesEnd);
  search<CandidateFinder>(mover.slot, mover.path, mover.has(Trait.Unlisted));
  mover.traits &= ~Trait.Unlisted;
  for (let other = changetype<Mover>(found); other !== nobody(); other = other.nextFound) {
    // One that was enlisted just now is asleep or in free flight, on the path that the grid has for it.
    if (other.leg === 0) {
      setOff(other, tick);
      beginFirstLeg(other, tick);
    }
    if (!takesPart(other.state)) continue;
    const isLower = mover.id < other.id;
    const time = meetingTime(isLower ? mover : other, isLower ? other : mover);
    const rank = (u64(min(mover.id, other.id)) << 32) | u64(max(mover.id, other.id));
    if (!isSooner(time, rank, mover)) continue;
    mover.eventTime = time;
    mover.eventRank = rank;
    mover.eventPartner = other;
    mover.eventPartnerLeg = other.leg;
  }
}

function foresee(mover: Mover, tick: i32): void {
  mover.traits &= ~Trait.Unplanned;
  mover.eventTime = takesPart(mover.state) ? mover.terrainTime : TICK_END;
  mover.eventRank = TERRAIN_RANK;
  if (takesPart(mover.state) && !mover.has(Trait.Crowded)) considerMeetings(mover, tick);
  if (mover.eventTime < TICK_END) schedule(mover);
  else unschedule(mover);
}

function notePartner(mover: Mover, other: Mover): void {
  mover.partner = other;
  mover.partnerLeg = other.leg;
}

function holdMeeting(a: Mover, b: Mover, time: i32, tick: i32): void {
  const legOfA = a.leg;
  const legOfB = b.leg;
  meet(a, b, time, tick);
  const turnsA = a.leg !== legOfA;
  const turnsB = b.leg !== legOfB;
  if (turnsA) notePartner(a, b);
  if (turnsB) notePartner(b, a);
  if (turnsA) planLeg(a, tick);
  if (turnsB) planLeg(b, tick);
  foresee(a, tick);
  foresee(b, tick);
}

function holdEvent(mover: Mover, tick: i32): void {
  const other = mover.eventPartner;
  if (mover.eventRank === TERRAIN_RANK) {
    meetTerrain(mover, facesAhead(mover), tick);
    planLeg(mover, tick);
    foresee(mover, tick);
  } else if (other.leg !== mover.eventPartnerLeg) {
    foresee(mover, tick);
  } else {
    const isLower = mover.id < other.id;
    holdMeeting(isLower ? mover : other, isLower ? other : mover, mover.eventTime, tick);
  }
}

/** For movers that have been set off. Leaves each on its last leg. */
export function travel(tick: i32): void {
  const count = moverCount;
  searchCount = 0;
  for (let index = 0; index < count; index++) {
    const mover = moverAt(index);
    beginFirstLeg(mover, tick);
    // Even with no move of its own, it may have been summoned to find one in free flight.
    if (mover.has(Trait.Awake)) mover.traits |= Trait.Unplanned;
  }
  for (let index = 0; index < count; index++) if (moverAt(index).has(Trait.Unplanned)) foresee(moverAt(index), tick);
  while (agendaLength > 0) holdEvent(soonest(), tick);
}
