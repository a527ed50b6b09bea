// Continuous collision detection for all candidates together, as in event-driven molecular dynamics. Impacts are
// handled in order of time. At one instant terrain goes first, and then pairs by their lower id and their higher.
//
// Each candidate keeps only its own soonest event, as in Lubachevsky's "How to simulate billiards and similar systems"
// (1991). That is enough, because an impact is predicted by whichever body began its segment later, and that body
// predicts again after any sooner event of its own, even one that has become void.

import { Column } from '../../abi/columns.generated';
import { State } from '../../abi/entity';
import { add, isNearer, partOf, subtract } from '../../math/vector';
import { stored } from '../../store/columns';
import { addNodes } from '../broad-phase/cells';
import { pool, Role } from '../broad-phase/nodes';
import { comesNear, moveOf, proxyOf, reachOf, setProxy, startOf } from '../broad-phase/proxies';
import { findOverlaps, queryGrid } from '../broad-phase/query';
import { canCollide, skinOf, takesPart } from '../colliders';
import {
  Candidate,
  candidateAt,
  candidateOf,
  candidates,
  Flag,
  isCandidate,
  TICK_END,
} from '../narrow-phase/candidate';
import { SLACK_UNITS, visitNeighbours } from '../narrow-phase/contacts';
import { timeOfImpact } from '../narrow-phase/time-of-impact';
import { resolveImpact } from './impulse';
import { isSooner, queue, schedule, soonest, unschedule } from './queue';
import { beginLoneTick, beginSegment, facesAhead, resolveTerrainImpact, sweepSegment } from './segments';

const TERRAIN_RANK = 0;

/** Tests against a collider that is no candidate, and whose proxy therefore spans the whole tick. */
function mayHit(body: Candidate, proxy: usize): bool {
  const from = partOf(moveOf(proxy), body.startTime, TICK_END);
  const to = partOf(moveOf(proxy), body.terrainTime, TICK_END);
  const apart = subtract(add(startOf(proxy), from), body.centre);
  return comesNear(apart, subtract(subtract(to, from), body.path), reachOf(proxy) + body.radius + body.stem);
}

function beginFirstSegment(body: Candidate, tick: i32): void {
  beginSegment(body, 0, body.travel);
  sweepSegment(body, tick);
}

/** Keeps the impact of two bodies as the first one's next event, if it has none sooner. */
function predictImpact(body: Candidate, other: Candidate): void {
  const isLower = body.id < other.id;
  const time = timeOfImpact(isLower ? body : other, isLower ? other : body);
  if (time === TICK_END || (body.flags | other.flags) & Flag.Crowded) return;
  if (!takesPart(body.state) || !takesPart(other.state)) return;
  const rank = (u64(min(body.id, other.id)) << 32) | u64(max(body.id, other.id));
  if (!isSooner(time, rank, body)) return;
  body.eventTime = time;
  body.eventRank = rank;
  body.eventPartner = other;
  body.eventPartnerSegmentId = other.segmentId;
}

@unmanaged
class ImpactPredictor {
  tick: i32;

  visit(slot: i32, otherSlot: i32): void {
    if (!canCollide(slot, otherSlot)) return;
    const body = candidateOf(slot);
    if (!isCandidate(otherSlot)) {
      if (!mayHit(body, proxyOf(otherSlot))) return;
      // It is asleep or in free flight, on the path that its proxy has.
      const added = candidateOf(otherSlot);
      if (added.state === State.Moving) beginLoneTick(added);
      beginFirstSegment(added, predictor.tick);
    }
    predictImpact(body, candidateOf(otherSlot));
  }
}

const predictor = changetype<ImpactPredictor>(memory.data(offsetof<ImpactPredictor>(), 16));

/** Makes its impact with terrain a body's next event. Returns whether it may hit another body. */
function predictTerrain(body: Candidate): bool {
  body.eventTime = takesPart(body.state) ? body.terrainTime : TICK_END;
  body.eventRank = TERRAIN_RANK;
  return takesPart(body.state) && !body.has(Flag.Crowded);
}

function renewProxy(body: Candidate): void {
  setProxy(body.slot, body.centre, body.path, body.radius + body.stem + skinOf(body.radius), pool.end);
  body.flags &= ~Flag.StaleProxy;
}

function reschedule(body: Candidate): void {
  if (body.eventTime < TICK_END) schedule(body);
  else unschedule(body);
}

function predictEvent(body: Candidate): void {
  if (predictTerrain(body)) {
    const inserts = body.has(Flag.StaleProxy) && body.has(Flag.Awake);
    if (inserts) renewProxy(body);
    queryGrid<ImpactPredictor>(body.slot, body.path, inserts);
  }
  reschedule(body);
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
  predictEvent(a);
  predictEvent(b);
}

function handleEvent(body: Candidate, tick: i32): void {
  const other = body.eventPartner;
  if (body.eventRank === TERRAIN_RANK) {
    resolveTerrainImpact(body, facesAhead(body), tick);
    sweepSegment(body, tick);
    predictEvent(body);
  } else if (other.segmentId !== body.eventPartnerSegmentId) {
    predictEvent(body);
  } else {
    const isLower = body.id < other.id;
    handleImpact(isLower ? body : other, isLower ? other : body, body.eventTime, tick);
  }
}

/** A body keeps its proxy if its move stays within the margin of that. One that has just woken needs one that queries. */
function keepsProxy(body: Candidate): bool {
  if (!body.has(Flag.Awake)) return true;
  const isStraight =
    body.segmentId === 1 && body.terrainTime === TICK_END && stored(body.slot, Column.State) === State.Moving;
  return isStraight && isNearer(subtract(body.move, moveOf(proxyOf(body.slot))), body.margin - SLACK_UNITS);
}

/** For the pairs that the broad phase has already found, of which neither has a new proxy. */
@unmanaged
class NeighbourPredictor {
  visit(body: Candidate, other: Candidate): void {
    if (!other.has(Flag.Reinserted)) predictImpact(body, other);
  }
}

/** Handles every impact of the tick, for candidates that have begun it. Each is left on its last segment. */
export function solveInTimeOrder(tick: i32): void {
  const count = candidates.count;
  const firstNode = pool.end;
  predictor.tick = tick;
  for (let index = 0; index < count; index++) {
    const body = candidateAt(index);
    beginFirstSegment(body, tick);
    body.flags &= ~Flag.StaleProxy;
    if (!predictTerrain(body) || keepsProxy(body)) continue;
    renewProxy(body);
    body.flags |= Flag.Reinserted;
    addNodes(body.slot, body.path, Role.Query | Role.Insert);
  }
  for (let index = 0; index < count; index++)
    if (!candidateAt(index).has(Flag.Reinserted)) visitNeighbours<NeighbourPredictor>(candidateAt(index));
  findOverlaps<ImpactPredictor>(count, firstNode);
  for (let index = 0; index < count; index++) reschedule(candidateAt(index));
  while (queue.length > 0) handleEvent(soonest(), tick);
}
