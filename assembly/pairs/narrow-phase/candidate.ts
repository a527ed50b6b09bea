// A collider that may touch something in this tick becomes a contact candidate. It gets a lane, and a record for the
// narrow phase and the solver. Candidates last for one tick. The other colliders never leave the store.

import { Column } from '../../abi/columns.generated';
import { LANES_PER_VECTOR, OnImpact, Pile, State } from '../../abi/entity';
import { isWithin, largest, nonZeroAxes, partOf, splat, xOf, zero } from '../../math/vector';
import { enterMedium } from '../../rules/swept/medium';
import { Buffer } from '../../store/buffer';
import { loadLane, stored, storedFour } from '../../store/columns';
import { GROUP_BYTES, get, getVector, laneIn, saveState } from '../../store/lane';
import { ALL_MARKS, addMarks, clearMarks } from '../../store/pair-marks';
import { FULL_PROGRESS } from '../../terrain/sensors';
import { boundingRadiusAt, centreOf, marginsOf } from '../colliders';

/** Time within a tick counts from 0 to this, which resolves a sixteenth of a unit at any speed. */
export const TICK_END = FULL_PROGRESS;

/** A slow body has at most the speed of this many ticks of acceleration, or of a fall through its own radius. */
const SLOW_TICKS = 3;

/** Rounding alone makes speeds and forces in a pile differ by about this much, which matters under a very weak gravity. */
export const NOISE_UNITS = 16;

/** A body that was spawned inside others has this long to get clear without springs. It is the most that `Pile` can count. */
export const SPACING_TICKS = 15;

export enum Flag {
  /** It has been awake at some time in this tick. */
  Awake = 1 << 0,
  /** Terrain or another entity has changed its motion in this tick. */
  Touched = 1 << 1,
  /** An impact removes it. */
  Breaks = 1 << 2,
  /** It collides with nothing in this tick: see crowds.ts. */
  Crowded = 1 << 3,
  /** It is so far inside another that it is not `Pile.Spaced`. */
  Overlapping = 1 << 4,
  /** It is a part of a pile in this tick, awake or asleep. */
  Piled = 1 << 5,
  /** The solver has found its move. */
  Solved = 1 << 6,
  /** Its segment does not follow its velocity. */
  Shifted = 1 << 7,
  /** Its impacts did not come to an end, so the solver takes all its contacts in the next tick. */
  Jammed = 1 << 8,
  HasHitEntity = 1 << 9,

  /** `roomLow` and `roomHigh` are known, and so are the next two. */
  Surveyed = 1 << 10,
  /** Terrain holds it on every axis on which it accelerates. */
  Grounded = 1 << 11,
  /** Terrain is near, on the side toward which it accelerates. */
  NearFloor = 1 << 12,

  /** These are for sleepers: see solver/sleepers.ts. */
  Unsettled = 1 << 13,
  HasAllContacts = 1 << 14,
  Undermined = 1 << 15,
  InStack = 1 << 16,

  /** It has a new proxy for its first segment. */
  Reinserted = 1 << 17,
  /** Its proxy in the grid is not that of its current segment. */
  StaleProxy = 1 << 18,
  /** One that has overlapped for long is deep inside it. */
  Invaded = 1 << 19,
}

@unmanaged
export class Candidate {
  /** The solver's state: see solver/substeps.ts. It comes first, as it fills one cache line. */
  offset: v128;
  solverVelocity: v128;
  impulses: v128;
  pushes: v128;

  // What the narrow phase reads of a pair fills the next two.
  /** The segment starts at `centre` at `startTime`. With no impact, the rest of the tick would go by `move`. */
  centre: v128;
  startVelocity: v128;
  id: i32;
  radius: i32;
  /** Half the length of its capsule's axis. */
  stem: i32;
  flags: i32;
  /** Its `Pile` bits from the last tick. */
  pile: i32;
  mass: i32;
  /** The greatest component of its acceleration, and the axes on which it has any. */
  weight: i32;
  weighedAxes: i32;

  move: v128;
  slot: i32;
  /** The last search that found it, so that no search counts it twice. */
  foundBy: i32;
  /** The heads of its lists in contacts.ts. */
  firstNeighbour: i32;
  firstContact: i32;
  /** What its weight asks of the solver: see contact-law.ts. It is 0 until it is needed. */
  ownSubsteps: i32;
  /** These three are for solver/islands.ts. The last two are those of the whole island, if it is the root. */
  parent: Candidate;
  island: i32;
  substeps: i32;
  startTime: i32;
  /** How many impacts it has had in this tick, with terrain and with others. */
  contacts: i32;
  /** The impact with this body, on this segment of its own, began the segment. The two cannot hit again. */
  partner: Candidate;
  partnerSegmentId: i32;

  /** What its acceleration adds in a substep. */
  gain: v128;
  /** The displacements between which it meets no terrain along any one axis. */
  roomLow: v128;
  roomHigh: v128;
  speedLimit: i32;
  lane: usize;
  /** It is found with `ownSubsteps`. */
  firmness: i32;
  /** The damping of the fluid or the cobweb that it is in. */
  damping: i32;
  /** It links the candidates of a stack. */
  next: Candidate;
  /** The move with which it starts the tick. */
  travel: v128;
  /** The part of `move` that comes before the impact with terrain. */
  path: v128;
  /** The momentum that has reached a sleeper. */
  shock: i64;
  /** It rises with each segment, which shows that an impact predicted for an earlier segment is void. */
  segmentId: i32;
  terrainTime: i32;

  /** Its next predicted event, and the place of that event in solver/queue.ts. */
  eventRank: u64;
  eventTime: i32;
  eventPartner: Candidate;
  eventPartnerSegmentId: i32;
  queuePlace: i32;

  has(flags: i32): bool {
    return (this.flags & flags) !== 0;
  }

  was(bits: Pile): bool {
    return (this.pile & bits) !== 0;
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

  get hasWeight(): bool {
    return this.weight !== 0;
  }

  get isStuck(): bool {
    return get(this.lane, Column.Attached) !== 0;
  }

  /** For how long it has been still, or if it is not spaced, for how long it has overlapped. */
  get ticks(): i32 {
    return this.pile / Pile.Tick;
  }

  get stillTicks(): i32 {
    return this.was(Pile.Spaced) ? this.ticks : 0;
  }

  get hasOverlappedLong(): bool {
    return !this.was(Pile.Spaced) && this.ticks === SPACING_TICKS;
  }

  /** Bodies that were spawned inside each other must not fly apart. They get springs only if a load keeps them from parting. */
  get hasSprings(): bool {
    return this.was(Pile.Spaced) || this.hasOverlappedLong;
  }

  get margin(): i32 {
    return xOf(marginsOf(splat(this.radius), splat(-i32(this.was(Pile.Member)))));
  }

  /** Slow is no faster than a few ticks of its acceleration, or than a fall through its own radius. */
  isSlow(speed: i64): bool {
    return speed <= SLOW_TICKS * this.weight || speed * speed <= 2 * i64(this.weight) * this.radius;
  }

  /** Still is within 1/64 of its radius in a tick, and within an eighth of its acceleration if it has any. */
  isStill(motion: v128): bool {
    return isWithin(motion, min(this.radius >> 6, this.hasWeight ? max(this.weight >> 3, NOISE_UNITS) : i32.MAX_VALUE));
  }

  locate(): void {
    this.centre = centreOf(
      getVector(this.lane, Column.X),
      get(this.lane, Column.Height),
      get(this.lane, Column.Anchor),
    );
  }
}

const CANDIDATE_BYTES = (i32(offsetof<Candidate>()) + 63) & ~63;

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

function addCandidate(slot: i32): Candidate {
  const body = candidateAt(candidates.count);
  for (let offset = 0; offset < CANDIDATE_BYTES; offset += 16) v128.store(changetype<usize>(body) + offset, zero());
  body.lane = laneIn(lanes.address, candidates.count++);
  body.slot = slot;
  loadLane(body.lane, slot);
  saveState(body.lane);
  body.damping = enterMedium(body.lane);
  body.id = get(body.lane, Column.Id);
  body.radius = get(body.lane, Column.HalfWidth);
  body.stem = boundingRadiusAt(slot) - body.radius;
  body.pile = stored(slot, Column.Pile);
  body.mass = get(body.lane, Column.Mass);
  body.startVelocity = body.velocity;
  body.weight = largest(body.acceleration);
  body.weighedAxes = nonZeroAxes(body.acceleration);
  body.parent = body;
  body.locate();
  body.flags = body.state === State.Moving ? Flag.Awake : body.was(Pile.Member) ? Flag.Piled : 0;
  if (get(body.lane, Column.OnImpact) === OnImpact.Remove) body.flags |= Flag.Breaks;
  addMarks(slot, changetype<i32>(body));
  return body;
}

export function isCandidate(slot: i32): bool {
  return (stored(slot, Column.PairMarks) & ~ALL_MARKS) !== 0;
}

export function areCandidates(firstSlot: i32): v128 {
  return i32x4.gt_u(storedFour(firstSlot, Column.PairMarks), splat(ALL_MARKS));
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
