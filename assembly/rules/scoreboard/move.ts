// A tick of the scoreboard rule. In the stage Step it probes one tick ahead on each axis in turn, and then moves.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { Attachment, Division, State } from '../../abi/entity';
import { Outcome } from '../../abi/rules';
import { AIR, MaterialWord } from '../../abi/terrain';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { scale } from '../../math/integer';
import { add, along, isWithin, splat, vector, withAxis, X, xOf, Y, yOf, Z, zOf } from '../../math/vector';
import { recordImpact, wantsImpact } from '../../report/records';
import { tally } from '../../store/counters';
import { clearanceOn, countBounce, get, getVector, hasClearBox, previous, set, setVector } from '../../store/lane';
import { cellsOf, cornerOf } from '../../terrain/cells';
import { hasBorders, materialOf } from '../../terrain/palette';
import { blockAt, isOccupiedAt } from '../../terrain/sections';
import { isMotionless, runEarlyStages, runLateStages } from '../flight';
import { senseLine } from '../sensors/triggers';
import { isInUnloaded, overlapsUnloaded } from '../unloaded';
import { noteBounceFaults, noteLanding, noteMoveFaults } from './faults';

/** Divides as the entity's version of the game does: rounding down, or toward zero. */
export function divide(lane: usize, dividend: i64, divisor: i64): i32 {
  const floors = i64(get(lane, Column.Division) === Division.Floor);
  return i32((dividend - ((dividend >> 63) & (floors * (divisor - 1)))) / divisor);
}

/** This rule knows nothing of slime or beds. It follows only a restitution that the user has set for the block. */
export function restitutionFor(lane: usize, block: i32): i32 {
  const least = materialOf(block, MaterialWord.LeastRestitution);
  return least === materialOf(block, MaterialWord.MostRestitution) ? least : get(lane, Column.Restitution);
}

/** The velocity on `axis` after a bounce on `hitAxis`. */
export function bouncedOn(lane: usize, axis: i32, hitAxis: i32, velocity: i32, restitution: i32): i32 {
  const share = select<i32>(-restitution, WHOLE - get(lane, Column.BounceFriction), axis === hitAxis);
  return divide(lane, i64(velocity) * share, WHOLE);
}

function landingHeight(lane: usize): i32 {
  return divide(lane, get(lane, Column.Y), UNITS_PER_BLOCK) * UNITS_PER_BLOCK + 1;
}

function hasLanded(lane: usize): bool {
  return (get(lane, Column.Attached) & Attachment.Landed) !== 0;
}

/** The event's point is where the probe goes into the block's cube. */
function reportProbe(lane: usize, axis: i32, block: i32, corner: v128): void {
  const position = getVector(lane, Column.X);
  const speed = get(lane, Column.VelocityX + axis);
  const face = along(corner, axis) + i32(speed < 0) * UNITS_PER_BLOCK;
  const point = withAxis(position, axis, face);
  recordImpact(lane, position, getVector(lane, Column.VelocityX), axis, speed, block, corner, point);
}

function bounce(lane: usize, axis: i32, block: i32, cell: v128): void {
  const before = getVector(lane, Column.VelocityX);
  // A point inside a block hits on every axis, whether it moves or not. Only motion makes an impact.
  if (along(before, axis) !== 0) {
    tally(Counter.FullRuleContacts);
    countBounce(lane);
    if (wantsImpact(lane)) reportProbe(lane, axis, block, cornerOf(cell));
  }
  const restitution = restitutionFor(lane, block);
  const after = vector(
    bouncedOn(lane, X, axis, xOf(before), restitution),
    bouncedOn(lane, Y, axis, yOf(before), restitution),
    bouncedOn(lane, Z, axis, zOf(before), restitution),
  );
  setVector(lane, Column.VelocityX, after);
  noteBounceFaults(lane, axis, restitution, before, after);
  if (axis === Y && abs(yOf(after)) <= get(lane, Column.RestSpeed)) {
    noteLanding(lane, yOf(before));
    set(lane, Column.Y, landingHeight(lane));
    set(lane, Column.VelocityY, 0);
    set(lane, Column.AccelerationY, 0);
    set(lane, Column.Attached, Attachment.Landed);
  }
}

function probedPoint(lane: usize, axis: i32): v128 {
  return withAxis(getVector(lane, Column.X), axis, get(lane, Column.X + axis) + get(lane, Column.VelocityX + axis));
}

/** `isClear` says that the entity itself is in its clear box. */
function probe(lane: usize, axis: i32, isClear: bool): i32 {
  if (isClear && clearanceOn(lane, axis, get(lane, Column.X + axis) + get(lane, Column.VelocityX + axis)) >= 0)
    return 0;
  const cell = cellsOf(probedPoint(lane, axis));
  const block = blockAt(xOf(cell), yOf(cell), zOf(cell));
  if (block === AIR) return 0;
  bounce(lane, axis, block, cell);
  return Outcome.Touched;
}

export function scrapesGround(lane: usize): bool {
  return hasLanded(lane) && get(lane, Column.GroundDrag) !== 0;
}

function probesUnloaded(lane: usize): bool {
  for (let axis = X; axis <= Z; axis++)
    if (overlapsUnloaded(probedPoint(lane, axis), add(probedPoint(lane, axis), splat(1)))) return true;
  return false;
}

function move(lane: usize): i32 {
  let outcome = hasBorders() && probesUnloaded(lane) ? Outcome.Unloaded : 0;
  if (scrapesGround(lane)) {
    const kept = WHOLE - get(lane, Column.GroundDrag);
    set(lane, Column.VelocityX, scale(get(lane, Column.VelocityX), kept));
    set(lane, Column.VelocityZ, scale(get(lane, Column.VelocityZ), kept));
    outcome |= Outcome.Touched;
  }
  // An entity that has a clear box is in it, until a landing moves it.
  const isClear = hasClearBox(lane);
  outcome |= probe(lane, X, isClear);
  outcome |= probe(lane, Y, isClear);
  outcome |= probe(lane, Z, isClear && get(lane, Column.Y) === get(lane, previous(Column.Y)));
  const start = getVector(lane, Column.X);
  const velocity = getVector(lane, Column.VelocityX);
  const end = add(start, velocity);
  if (!isWithin(end, MAX_POSITION_UNITS)) return outcome | Outcome.OutOfRange;
  setVector(lane, Column.X, end);
  if (hasBorders() && (outcome & Outcome.Unloaded) === 0 && isInUnloaded(lane)) outcome |= Outcome.Unloaded;
  // To sensors the whole tick is one straight line, a landing's jump included.
  if (!senseLine(lane, getVector(lane, previous(Column.X)))) noteMoveFaults(lane, start, velocity);
  return outcome;
}

/** A motionless entity inside a block is not yet at rest, as its next tick would land it. */
export function staysAtRest(lane: usize): bool {
  if (!isMotionless(lane, 0)) return false;
  return !isOccupiedAt(getVector(lane, Column.X)) || (hasLanded(lane) && landingHeight(lane) === get(lane, Column.Y));
}

export function runTick(lane: usize): i32 {
  if (!runEarlyStages(lane)) return Outcome.OutOfRange;
  const outcome = move(lane);
  if (outcome & Outcome.OutOfRange || get(lane, Column.State) !== State.Moving) return outcome;
  if (!runLateStages(lane)) return outcome | Outcome.OutOfRange;
  if (staysAtRest(lane)) set(lane, Column.State, State.Resting);
  return outcome;
}
