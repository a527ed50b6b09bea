// Stage S of the classic command-block bounce engine, bit for bit. The entity is a point, every block
// but air is a cube, and the faults are kept: scoreboard-faults.ts notices them.
import { scale } from '../base/arithmetic';
import { addNotes, clearanceOn, countBounce, get, getVector, hasClearBox, Scratch, set, setVector } from '../base/lane';
import { recordBlockHit, recordImpact, wants } from '../base/records';
import { add, along, isWithin, partOf, subtract, vector, withAxis, X, xOf, Y, yOf, Z, zOf } from '../base/vector';
import { Attachment, Column, Division, Report } from '../contract/entity';
import { Outcome } from '../contract/rules';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK, WHOLE } from '../contract/units';
import { cellOf, cornerOf } from '../terrain/cells';
import { blockAt, isOccupied, isOccupiedAtUnits } from '../terrain/sections';
import { userRestitutionOn } from '../terrain/shapes';
import { bounceFaults, noteLanding, noteMoveFaults } from './scoreboard-faults';
import { catchDistance, catchTravel, findCatch, hasSensors, senseMove } from './sensing';

export function divide(lane: usize, dividend: i64, divisor: i64): i32 {
  const floors = i64(get(lane, Column.Division) === Division.Floor);
  return i32((dividend - ((dividend >> 63) & (floors * (divisor - 1)))) / divisor);
}

function scaleVelocity(lane: usize, axis: i32, share: i32): void {
  set(lane, Column.VelocityX + axis, divide(lane, i64(get(lane, Column.VelocityX + axis)) * share, WHOLE));
}

function landingHeight(lane: usize): i32 {
  return divide(lane, get(lane, Column.Y), UNITS_PER_BLOCK) * UNITS_PER_BLOCK + 1;
}

function hasLanded(lane: usize): bool {
  return (get(lane, Column.Attached) & Attachment.Landed) !== 0;
}

/** The point is where the probe goes into the block's cube. */
function reportProbe(lane: usize, axis: i32, cell: v128): void {
  const position = getVector(lane, Column.X);
  const speed = get(lane, Column.VelocityX + axis);
  const face = along(cornerOf(cell), axis) + i32(speed < 0) * UNITS_PER_BLOCK;
  const impact = recordImpact(lane, position, getVector(lane, Column.VelocityX), axis, speed);
  recordBlockHit(impact, blockAt(xOf(cell), yOf(cell), zOf(cell)), cornerOf(cell), withAxis(position, axis, face));
}

function bounce(lane: usize, axis: i32, cellX: i32, cellY: i32, cellZ: i32): void {
  const before = getVector(lane, Column.VelocityX);
  const speed = get(lane, Column.VelocityX + axis);
  // A point inside a block hits on every axis, moving or not. Only motion makes an impact.
  if (speed !== 0) {
    countBounce(lane);
    if (wants(lane, Report.Events)) reportProbe(lane, axis, vector(cellX, cellY, cellZ));
  }
  const restitution = userRestitutionOn(blockAt(cellX, cellY, cellZ), get(lane, Column.Restitution));
  const normal = -restitution;
  const tangential = WHOLE - get(lane, Column.BounceFriction);
  scaleVelocity(lane, X, select<i32>(normal, tangential, axis === X));
  scaleVelocity(lane, Y, select<i32>(normal, tangential, axis === Y));
  scaleVelocity(lane, Z, select<i32>(normal, tangential, axis === Z));
  const after = getVector(lane, Column.VelocityX);
  addNotes(
    lane,
    bounceFaults(lane, axis, restitution, xOf(before), yOf(before), zOf(before), xOf(after), yOf(after), zOf(after)),
  );
  if (axis === Y && abs(yOf(after)) <= get(lane, Column.RestSpeed)) {
    noteLanding(lane, yOf(before));
    set(lane, Column.Y, landingHeight(lane));
    set(lane, Column.VelocityY, 0);
    set(lane, Column.AccelerationY, 0);
    set(lane, Column.Attached, Attachment.Landed);
  }
}

/** Looks one tick ahead along `axis` alone. `isClear` says that the entity itself is in its clear box. */
function probe(lane: usize, axis: i32, isClear: bool): i32 {
  const ahead = get(lane, Column.X + axis) + get(lane, Column.VelocityX + axis);
  if (isClear && clearanceOn(lane, axis, ahead) >= 0) return 0;
  const x = cellOf(axis === X ? ahead : get(lane, Column.X));
  const y = cellOf(axis === Y ? ahead : get(lane, Column.Y));
  const z = cellOf(axis === Z ? ahead : get(lane, Column.Z));
  if (!isOccupied(x, y, z)) return 0;
  bounce(lane, axis, x, y, z);
  return Outcome.Touched;
}

export function scrapesGround(lane: usize): bool {
  return hasLanded(lane) && get(lane, Column.GroundDrag) !== 0;
}

/** To sensors the whole tick is one straight line, a landing's jump included. True if one stops the entity on it. */
function senseTick(lane: usize): bool {
  const start = getVector(lane, Scratch.PreviousX);
  const whole = subtract(getVector(lane, Column.X), start);
  const move = findCatch(lane, start, whole) ? partOf(whole, catchDistance, catchTravel) : whole;
  setVector(lane, Column.X, add(start, move));
  return senseMove(lane, move);
}

export function stepScoreboard(lane: usize): i32 {
  let outcome = 0;
  if (scrapesGround(lane)) {
    const kept = WHOLE - get(lane, Column.GroundDrag);
    set(lane, Column.VelocityX, scale(get(lane, Column.VelocityX), kept));
    set(lane, Column.VelocityZ, scale(get(lane, Column.VelocityZ), kept));
    outcome = Outcome.Touched;
  }
  // An entity that has a clear box is in it, until a landing moves it.
  const isClear = hasClearBox(lane);
  outcome |= probe(lane, X, isClear);
  outcome |= probe(lane, Y, isClear);
  outcome |= probe(lane, Z, isClear && get(lane, Column.Y) === get(lane, Scratch.PreviousY));
  const start = getVector(lane, Column.X);
  const velocity = getVector(lane, Column.VelocityX);
  const end = add(start, velocity);
  if (!isWithin(end, MAX_POSITION_UNITS)) return Outcome.OutOfRange;
  setVector(lane, Column.X, end);
  if (hasSensors(lane) && senseTick(lane)) return outcome;
  noteMoveFaults(lane, start, velocity);
  return outcome;
}

/** Whether stage S leaves a motionless entity as it is. Inside a block it would first land. */
export function isScoreboardStill(lane: usize): bool {
  const position = getVector(lane, Column.X);
  if (!isOccupiedAtUnits(xOf(position), yOf(position), zOf(position))) return true;
  return hasLanded(lane) && landingHeight(lane) === yOf(position);
}
