// A collider that may touch something in this tick becomes a contact candidate. It gets a lane, and a record for the
// narrow phase and the solver. Candidates last for one tick. The other colliders never leave the store.

import { Column } from '../../abi/columns.generated';
import { LANES_PER_VECTOR, OnImpact, State } from '../../abi/entity';
import { add, largest, nonZeroAxes, partOf, vector, zero } from '../../math/vector';
import { enterMedium } from '../../rules/swept/medium';
import { touchesFace } from '../../rules/swept/support';
import { Buffer } from '../../store/buffer';
import { loadLane, stored } from '../../store/columns';
import { GROUP_BYTES, get, getVector, isInClearBox, laneIn, saveState } from '../../store/lane';
import { ALL_MARKS, addMarks, clearMarks } from '../../store/pair-marks';

/** Time within a tick counts from 0 to this, which resolves a sixteenth of a unit at any speed. */
export const TICK_END = 1 << 30;

/** A slow body has at most the speed of this many ticks of acceleration, or of a fall through its own radius. */
const SLOW_TICKS = 3;

export enum Flag {
  /** Terrain holds it on every axis on which it accelerates. */
  Grounded = 1,
  /** It is pressed against terrain, lies on a supported body, or sleeps and is not undermined. */
  Supported = 2,
  Crowded = 4,
  Examined = 8,
  Pushed = 16,
  /** It has been awake at some time in this tick. */
  Awake = 32,
  /** Another entity has changed its motion in this tick. */
  HitEntity = 64,
  /** Terrain has changed its motion in this tick. */
  HitTerrain = 128,
  /** Its proxy in the grid is not that of its current segment. */
  StaleProxy = 256,
  /** It has yet to look for its first impact with another body. */
  NeedsPrediction = 512,
  /** It counts as supported only because it is asleep. */
  SupportedBySleep = 1024,
}

@unmanaged
export class Candidate {
  /** The segment starts at `centre` at `startTime`. With no impact, the rest of the tick would go by `move`. */
  centre: v128;
  move: v128;
  /** The part of `move` that comes before the impact with terrain. */
  path: v128;

  lane: usize;
  slot: i32;
  id: i32;
  radius: i32;
  flags: i32;
  /** That of the fluid or the cobweb that it is in. */
  damping: i32;
  /** The last search that found it, so that no search counts it twice. */
  foundBy: i32;
  nextFound: Candidate;

  /** The range of its neighbours in the list that neighbours.ts keeps. */
  firstNeighbour: i32;
  neighboursEnd: i32;
  nextExamined: Candidate;
  nextInStack: Candidate;

  startTime: i32;
  /** It rises with each segment, which shows that an impact predicted for an earlier segment is void. */
  segmentId: i32;
  contacts: i32;
  terrainTime: i32;
  /** The impact with this body, on this segment of its own, began the segment. The two cannot hit again. */
  partner: Candidate;
  partnerSegmentId: i32;

  /** Its next predicted event, and the place of that event in solver/queue.ts. */
  eventTime: i32;
  eventRank: u64;
  eventPartner: Candidate;
  eventPartnerSegmentId: i32;
  queuePlace: i32;

  has(flags: i32): bool {
    return (this.flags & flags) !== 0;
  }

  get state(): i32 {
    return get(this.lane, Column.State);
  }

  get velocity(): v128 {
    return getVector(this.lane, Column.VelocityX);
  }

  get acceleration(): v128 {
    return getVector(this.lane, Column.AccelerationX);
  }

  /** A body has resting contacts only if it has weight, and does not break on impact. */
  get canRest(): bool {
    return nonZeroAxes(this.acceleration) !== 0 && get(this.lane, Column.OnImpact) !== OnImpact.Remove;
  }

  get isSlow(): bool {
    const speed = i64(largest(this.velocity));
    const acceleration = i64(largest(this.acceleration));
    return this.canRest && (speed <= SLOW_TICKS * acceleration || speed * speed <= 2 * acceleration * this.radius);
  }

  locate(): void {
    this.centre = add(getVector(this.lane, Column.X), vector(0, get(this.lane, Column.Height) >> 1, 0));
  }
}

const CANDIDATE_BYTES = (i32(offsetof<Candidate>()) + 15) & ~15;

export function nobody(): Candidate {
  return changetype<Candidate>(0);
}

@unmanaged
export class Candidates extends Buffer {
  count: i32;
}

export const candidates = changetype<Candidates>(memory.data(offsetof<Candidates>(), 16));

const lanes = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

/** Makes room before a tick, so that no candidate moves within it. Memory that is never written costs nothing. */
export function reserveCandidates(count: i32): void {
  candidates.reserve(count * CANDIDATE_BYTES, 0);
  lanes.reserve((count / LANES_PER_VECTOR + 1) * GROUP_BYTES, 0);
}

export function candidateAt(index: i32): Candidate {
  return changetype<Candidate>(candidates.address + index * CANDIDATE_BYTES);
}

/** Returns the flags for the support that terrain gives to a body that can rest. */
function terrainSupportOf(body: Candidate): i32 {
  const lane = body.lane;
  if (get(lane, Column.Attached) !== 0) return Flag.Grounded | Flag.Supported;
  if (get(lane, Column.OnImpact) !== OnImpact.Bounce || isInClearBox(lane)) return 0;
  let support = Flag.Grounded;
  for (let axes = nonZeroAxes(body.acceleration); axes !== 0; axes &= axes - 1) {
    const isPressed = touchesFace(lane, ctz(axes), get(lane, Column.AccelerationX + ctz(axes)));
    support = isPressed ? support | Flag.Supported : support & ~Flag.Grounded;
  }
  return support;
}

function addCandidate(slot: i32): Candidate {
  const body = candidateAt(candidates.count);
  for (let offset = 0; offset < CANDIDATE_BYTES; offset += 16)
    v128.store(changetype<usize>(body) + offset, i32x4.splat(0));
  body.lane = laneIn(lanes.address, candidates.count++);
  body.slot = slot;
  loadLane(body.lane, slot);
  saveState(body.lane);
  body.damping = enterMedium(body.lane);
  body.id = get(body.lane, Column.Id);
  body.radius = get(body.lane, Column.HalfWidth);
  body.locate();
  if (body.state === State.Moving) body.flags = Flag.Awake;
  if (body.canRest) body.flags |= terrainSupportOf(body);
  if (body.canRest && body.state === State.Resting && !body.has(Flag.Supported))
    body.flags |= Flag.Supported | Flag.SupportedBySleep;
  addMarks(slot, changetype<i32>(body));
  return body;
}

export function isCandidate(slot: i32): bool {
  return (stored(slot, Column.PairMarks) & ~ALL_MARKS) !== 0;
}

/** Makes a collider a candidate, unless it already is one. */
export function candidateOf(slot: i32): Candidate {
  return isCandidate(slot) ? changetype<Candidate>(stored(slot, Column.PairMarks) & ~ALL_MARKS) : addCandidate(slot);
}

export function clearCandidates(): void {
  for (; candidates.count > 0; candidates.count--) clearMarks(candidateAt(candidates.count - 1).slot, ~ALL_MARKS);
}

/** Returns the part of `move` that is done at `time`, where `move` stands for the body's whole segment. */
export function doneBy(body: Candidate, move: v128, time: i32): v128 {
  return time === body.startTime ? zero() : partOf(move, time - body.startTime, TICK_END - body.startTime);
}
