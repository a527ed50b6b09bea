// A collider that may touch something in this tick is enlisted as a mover: a lane, and what the pair rule
// knows of it. Movers last one tick. The others fly freely, and are never taken out of the store.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, OnImpact, State } from '../abi/entity';
import { add, largest, nonZeroAxes, vector } from '../math/vector';
import { touchesFace } from '../rules/swept/support';
import { loadLane, stored } from '../store/columns';
import { reallocate } from '../store/host';
import { GROUP_BYTES, get, getVector, isInClearBox, laneIn, saveState } from '../store/lane';
import { ALL_MARKS, addMarks, clearMarks } from '../store/pair-marks';

/** Slow is up to this many ticks of the entity's own acceleration, or a fall by its own radius. */
const SLOW_TICKS = 3;

export enum Trait {
  /** Terrain holds it against all of its acceleration. */
  Grounded = 1,
  /** Pressed against terrain, or lying on one that is borne, or asleep and not undermined. */
  Borne = 2,
  Crowded = 4,
  Examined = 8,
  Pushed = 16,
  /** At some time in this tick. */
  Awake = 32,
  /** Another entity has changed its motion in this tick. */
  Met = 64,
  /** Terrain has. */
  Touched = 128,
  /** The grid does not hold its leg. */
  Unlisted = 256,
  /** It has yet to look for its first meeting. */
  Unplanned = 512,
  /** Borne only because it is asleep. */
  Aloft = 1024,
}

@unmanaged
export class Mover {
  /** Its leg: from `centre` at the time `since`, it would go by `move` until the end of the tick. */
  centre: v128;
  move: v128;
  /** As much of `move` as terrain allows. */
  path: v128;

  lane: usize;
  slot: i32;
  id: i32;
  radius: i32;
  traits: i32;
  /** The last search that found it. */
  foundBy: i32;
  nextFound: Mover;

  /** Its neighbours in pairs/touching.ts. */
  firstNeighbour: i32;
  neighboursEnd: i32;
  nextExamined: Mover;
  nextBorne: Mover;

  since: i32;
  /** Counts its legs, so that what was foreseen for an earlier one is known to be void. */
  leg: i32;
  contacts: i32;
  terrainTime: i32;
  /** Whom it met to begin this leg, and on which leg of theirs. Those two legs do not meet again. */
  partner: Mover;
  partnerLeg: i32;

  /** Its next event, and where that is in pairs/agenda.ts. */
  eventTime: i32;
  eventRank: u64;
  eventPartner: Mover;
  eventPartnerLeg: i32;
  agendaPlace: i32;

  has(traits: i32): bool {
    return (this.traits & traits) !== 0;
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

  /** What breaks on impact never leans on anything, and what has no weight need not. */
  get canLean(): bool {
    return nonZeroAxes(this.acceleration) !== 0 && get(this.lane, Column.OnImpact) !== OnImpact.Remove;
  }

  get isSlow(): bool {
    const speed = i64(largest(this.velocity));
    const acceleration = i64(largest(this.acceleration));
    return this.canLean && (speed <= SLOW_TICKS * acceleration || speed * speed <= 2 * acceleration * this.radius);
  }

  locate(): void {
    this.centre = add(getVector(this.lane, Column.X), vector(0, get(this.lane, Column.Height) >> 1, 0));
  }
}

const MOVER_BYTES = (i32(offsetof<Mover>()) + 15) & ~15;

export function nobody(): Mover {
  return changetype<Mover>(0);
}

let movers: usize = 0;
let lanes: usize = 0;
let capacity = 0;
export let moverCount = 0;

/** Between ticks. Room for all is cheap, as memory that is never written costs nothing, and then no mover moves. */
export function reserveMovers(count: i32): void {
  if (count <= capacity) return;
  capacity = count + (count >> 1);
  movers = reallocate(movers, capacity * MOVER_BYTES, 0);
  lanes = reallocate(lanes, (capacity / LANES_PER_VECTOR + 1) * GROUP_BYTES, 0);
}

export function moverAt(index: i32): Mover {
  return changetype<Mover>(movers + index * MOVER_BYTES);
}

/** What terrain does for one that can lean. */
function footingOf(mover: Mover): i32 {
  const lane = mover.lane;
  if (get(lane, Column.Attached) !== 0) return Trait.Grounded | Trait.Borne;
  if (get(lane, Column.OnImpact) !== OnImpact.Bounce || isInClearBox(lane)) return 0;
  let footing = Trait.Grounded;
  for (let axes = nonZeroAxes(mover.acceleration); axes !== 0; axes &= axes - 1) {
    const isPressed = touchesFace(lane, ctz(axes), get(lane, Column.AccelerationX + ctz(axes)));
    footing = isPressed ? footing | Trait.Borne : footing & ~Trait.Grounded;
  }
  return footing;
}

function enlist(slot: i32): Mover {
  const mover = moverAt(moverCount);
  for (let offset = 0; offset < MOVER_BYTES; offset += 16)
    v128.store(changetype<usize>(mover) + offset, i32x4.splat(0));
  mover.lane = laneIn(lanes, moverCount++);
  mover.slot = slot;
  loadLane(mover.lane, slot);
  saveState(mover.lane);
  mover.id = get(mover.lane, Column.Id);
  mover.radius = get(mover.lane, Column.HalfWidth);
  mover.locate();
  if (mover.state === State.Moving) mover.traits = Trait.Awake;
  if (mover.canLean) mover.traits |= footingOf(mover);
  if (mover.canLean && mover.state === State.Resting && !mover.has(Trait.Borne))
    mover.traits |= Trait.Borne | Trait.Aloft;
  addMarks(slot, changetype<i32>(mover));
  return mover;
}

export function isEnlisted(slot: i32): bool {
  return (stored(slot, Column.PairMarks) & ~ALL_MARKS) !== 0;
}

/** Enlists a collider, unless it already is. */
export function moverOf(slot: i32): Mover {
  return isEnlisted(slot) ? changetype<Mover>(stored(slot, Column.PairMarks) & ~ALL_MARKS) : enlist(slot);
}

export function dismissMovers(): void {
  for (; moverCount > 0; moverCount--) clearMarks(moverAt(moverCount - 1).slot, ~ALL_MARKS);
}
