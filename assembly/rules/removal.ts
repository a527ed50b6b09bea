// The end of an entity, and the explosion that it may leave. assembly/explosions lets those push.

import { Column } from '../abi/columns.generated';
import { Note } from '../abi/entity';
import { Kind } from '../abi/game';
import { Cause } from '../abi/record';
import { WHOLE } from '../abi/units';
import { add, splat, subtract } from '../math/vector';
import { recordExplosion, recordRemoval } from '../report/records';
import { Buffer } from '../store/buffer';
import { coldOf } from '../store/columns';
import { coarseOf, frame, framesOf, wrapped } from '../store/frame';
import { get } from '../store/lane';
import * as rule from './rule';

/** A wind charge pushes this many times as hard as other explosions of its power. */
const WIND_KNOCKBACK = 122000;

@unmanaged
export class Explosion {
  /** The coarse AABB of the positions that it may reach. An `AabbIndex` reads these two. */
  low: v128;
  high: v128;
  /** It is `wrapped`. */
  centre: v128;
  radius: i32;
  knockback: i32;
  id: i32;
  /** Entities with a higher id than this move by its push in the same tick. */
  turn: i32;
}

export const EXPLOSION_BYTES = 64;

/** The explosions of the tick that is under way. */
@unmanaged
export class Explosions extends Buffer {
  count: i32;
}

export const explosions = changetype<Explosions>(memory.data(offsetof<Explosions>(), 16));

export function explosionAt(index: i32): Explosion {
  return changetype<Explosion>(explosions.address + index * EXPLOSION_BYTES);
}

/** Adds an explosion at a place in the present frame. */
export function addExplosion(centre: v128, power: i32, knockback: i32, id: i32): Explosion {
  const usedBytes = explosions.count * EXPLOSION_BYTES;
  explosions.reserve(usedBytes + EXPLOSION_BYTES, usedBytes);
  const explosion = explosionAt(explosions.count++);
  explosion.centre = wrapped(centre, framesOf(frame.anchor));
  explosion.radius = 2 * power;
  explosion.low = coarseOf(subtract(centre, splat(explosion.radius)));
  explosion.high = coarseOf(add(centre, splat(explosion.radius)));
  explosion.knockback = knockback;
  explosion.id = id;
  explosion.turn = i32.MAX_VALUE;
  return explosion;
}

function explode(lane: usize, power: i32, cause: Cause): void {
  const centre = rule.explosionCentre(lane, cause === Cause.Impact);
  addExplosion(
    centre,
    power,
    coldOf(lane, Column.Kind) === Kind.WindCharge ? WIND_KNOCKBACK : WHOLE,
    get(lane, Column.Id),
  );
  recordExplosion(lane, centre, power);
}

/** For an entity that has just been removed. A sensor takes one away without an explosion. */
export function reportRemoval(lane: usize, cause: Cause): void {
  const power = coldOf(lane, Column.Power);
  if (power !== 0 && cause !== Cause.Sensor) explode(lane, power, cause);
  recordRemoval(lane, cause);
}

/** Of an entity that a tick has removed. */
export function causeOfRemoval(lane: usize): Cause {
  const notes = get(lane, Column.Notes);
  return notes & Note.RemovedBySensor ? Cause.Sensor : notes & Note.RemovedByPair ? Cause.Pair : Cause.Impact;
}
