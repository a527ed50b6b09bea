// Continuous collision detection for all candidates together, as in event-driven molecular dynamics. Impacts are
// handled in order of time. At one instant terrain goes first, and then pairs by their lower id and their higher.
//
// Each candidate keeps only its own soonest event, as in Lubachevsky's "How to simulate billiards and similar systems"
// (1991). That is enough, because an impact is predicted by whichever body began its segment later, and that body
// predicts again after any sooner event of its own, even one that has become void.

import { add, partOf, subtract } from '../../math/vector';
import { pool } from '../broad-phase/nodes';
import { comesNear, moveOf, proxyOf, reachOf, setProxy, startOf } from '../broad-phase/proxies';
import { queryGrid } from '../broad-phase/query';
import { canCollide, reachAt, takesPart } from '../colliders';
import {
  Candidate,
  candidateAt,
  candidateOf,
  candidates,
  Flag,
  isCandidate,
  nobody,
  TICK_END,
} from '../narrow-phase/candidate';
import { timeOfImpact } from '../narrow-phase/time-of-impact';
import { resolveImpact } from './impulse';
import { isSooner, queue, schedule, soonest, unschedule } from './queue';
import { beginCandidate } from './resting-contact';
import { beginSegment, facesAhead, resolveTerrainImpact, sweepSegment } from './segments';

const TERRAIN_RANK = 0;

/** Tests against a collider that is no candidate, and whose proxy therefore spans the whole tick. */
function mayHit(body: Candidate, proxy: usize): bool {
  const from = partOf(moveOf(proxy), body.startTime, TICK_END);
  const to = partOf(moveOf(proxy), body.terrainTime, TICK_END);
  const apart = subtract(add(startOf(proxy), from), body.centre);
  return comesNear(apart, subtract(subtract(to, from), body.path), reachOf(proxy) + body.radius);
}

@unmanaged
class PartnerSearch {
  /** It counts the searches of this tick. */
  serial: i32;
  /** The candidates that it has found are a list through `nextFound`. */
  found: Candidate;

  visit(slot: i32, otherSlot: i32): bool {
    if (!isCandidate(otherSlot) && !(mayHit(candidateOf(slot), proxyOf(otherSlot)) && canCollide(slot, otherSlot)))
      return true;
    const other = candidateOf(otherSlot);
    if (other.foundBy === partners.serial || other.has(Flag.Crowded | Flag.NeedsPrediction)) return true;
    other.foundBy = partners.serial;
    if (!canCollide(slot, otherSlot)) return true;
    other.nextFound = partners.found;
    partners.found = other;
    return true;
  }
}

const partners = changetype<PartnerSearch>(memory.data(offsetof<PartnerSearch>(), 16));

function beginFirstSegment(body: Candidate, tick: i32): void {
  beginSegment(body, 0, body.velocity);
  sweepSegment(body, tick);
}

function predictImpacts(body: Candidate, tick: i32): void {
  partners.serial++;
  partners.found = nobody();
  if (body.has(Flag.StaleProxy)) setProxy(body.slot, body.centre, body.path, reachAt(body.slot), pool.end);
  queryGrid<PartnerSearch>(body.slot, body.path, body.has(Flag.StaleProxy));
  body.flags &= ~Flag.StaleProxy;
  for (let other = partners.found; other !== nobody(); other = other.nextFound) {
    // A body that has only now become a candidate is asleep or in free flight, on the path that its proxy has.
    if (other.segmentId === 0) {
      beginCandidate(other, tick);
      beginFirstSegment(other, tick);
    }
    if (!takesPart(other.state)) continue;
    const isLower = body.id < other.id;
    const time = timeOfImpact(isLower ? body : other, isLower ? other : body);
    const rank = (u64(min(body.id, other.id)) << 32) | u64(max(body.id, other.id));
    if (!isSooner(time, rank, body)) continue;
    body.eventTime = time;
    body.eventRank = rank;
    body.eventPartner = other;
    body.eventPartnerSegmentId = other.segmentId;
  }
}

function predictEvent(body: Candidate, tick: i32): void {
  body.flags &= ~Flag.NeedsPrediction;
  body.eventTime = takesPart(body.state) ? body.terrainTime : TICK_END;
  body.eventRank = TERRAIN_RANK;
  if (takesPart(body.state) && !body.has(Flag.Crowded)) predictImpacts(body, tick);
  if (body.eventTime < TICK_END) schedule(body);
  else unschedule(body);
}

function notePartner(body: Candidate, other: Candidate): void {
  body.partner = other;
  body.partnerSegmentId = other.segmentId;
}

function handleImpact(a: Candidate, b: Candidate, time: i32, tick: i32): void {
  const segmentOfA = a.segmentId;
  const segmentOfB = b.segmentId;
  resolveImpact(a, b, time, tick);
  const turnsA = a.segmentId !== segmentOfA;
  const turnsB = b.segmentId !== segmentOfB;
  if (turnsA) notePartner(a, b);
  if (turnsB) notePartner(b, a);
  if (turnsA) sweepSegment(a, tick);
  if (turnsB) sweepSegment(b, tick);
  predictEvent(a, tick);
  predictEvent(b, tick);
}

function handleEvent(body: Candidate, tick: i32): void {
  const other = body.eventPartner;
  if (body.eventRank === TERRAIN_RANK) {
    resolveTerrainImpact(body, facesAhead(body), tick);
    sweepSegment(body, tick);
    predictEvent(body, tick);
  } else if (other.segmentId !== body.eventPartnerSegmentId) {
    predictEvent(body, tick);
  } else {
    const isLower = body.id < other.id;
    handleImpact(isLower ? body : other, isLower ? other : body, body.eventTime, tick);
  }
}

/** Handles every impact of the tick, for candidates that have begun it. Each is left on its last segment. */
export function solveInTimeOrder(tick: i32): void {
  const count = candidates.count;
  partners.serial = 0;
  for (let index = 0; index < count; index++) {
    const body = candidateAt(index);
    beginFirstSegment(body, tick);
    // Even a body that does not move must search, as it may have been marked in order to find one in free flight.
    if (body.has(Flag.Awake)) body.flags |= Flag.NeedsPrediction;
  }
  for (let index = 0; index < count; index++)
    if (candidateAt(index).has(Flag.NeedsPrediction)) predictEvent(candidateAt(index), tick);
  while (queue.length > 0) handleEvent(soonest(), tick);
}
