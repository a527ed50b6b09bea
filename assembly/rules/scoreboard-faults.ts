// Notices when the scoreboard rule does something that a real ball would not. This only sets notes.
import { addNotes, get, getVector, isInClearBox, set } from '../base/lane';
import { add, isWithin, magnitude, vector, xOf, Y, yOf, zOf } from '../base/vector';
import { Column, Note } from '../contract/entity';
import { UNITS_PER_BLOCK, WHOLE } from '../contract/units';
import { isOccupiedAtUnits } from '../terrain/sections';

function isInBlock(point: v128): bool {
  return isOccupiedAtUnits(xOf(point), yOf(point), zOf(point));
}

function creeps(before: i32, after: i32): i32 {
  return i32(before < 0) & i32(before === after);
}

/** The notes for a bounce on `axis`, from the velocity before it and after. */
export function bounceFaults(
  lane: usize,
  axis: i32,
  restitution: i32,
  x: i32,
  y: i32,
  z: i32,
  newX: i32,
  newY: i32,
  newZ: i32,
): i32 {
  const hasCrept = (creeps(x, newX) | creeps(y, newY) | creeps(z, newZ)) & i32(get(lane, Column.BounceFriction) !== 0);
  // The tick of gravity that a floor bounce gains may make up for all that restitution took.
  const gravity = -get(lane, Column.AccelerationY);
  const isEndless = axis === Y && newY + y + gravity >= 0 && y < 0 && gravity > 0 && restitution < WHOLE;
  return hasCrept * Note.Creep + i32(isEndless) * Note.EndlessBounce;
}

/** Called before the landing takes effect. */
export function noteLanding(lane: usize, arrivalY: i32): void {
  set(lane, Column.Notes, get(lane, Column.Notes) & ~Note.EndlessBounce);
  if (get(lane, Column.AccelerationY) < 0 && arrivalY > 0) addNotes(lane, Note.HungFromCeiling);
}

/** Whether a move of over a block has a block between its ends. */
function skipsBlock(start: v128, move: v128): bool {
  const reach = magnitude(move);
  const pieces = max(xOf(reach), max(yOf(reach), zOf(reach))) / UNITS_PER_BLOCK + 1;
  const piece = vector(xOf(move) / pieces, yOf(move) / pieces, zOf(move) / pieces);
  let point = start;
  for (let i = 1; i < pieces; i++) {
    point = add(point, piece);
    if (isInBlock(point)) return true;
  }
  return false;
}

export function noteMoveFaults(lane: usize, start: v128, move: v128): void {
  if (!isInClearBox(lane) && isInBlock(add(start, move))) addNotes(lane, Note.EnteredBlock);
  else if (!isWithin(move, UNITS_PER_BLOCK) && skipsBlock(start, move)) addNotes(lane, Note.Tunnelled);
}

/** The faults that show in a state and not in a tick: those of an entity that has landed. */
export function noteLandedFaults(lane: usize): void {
  const below = add(getVector(lane, Column.X), vector(0, -UNITS_PER_BLOCK, 0));
  const hung = (get(lane, Column.Notes) & Note.HungFromCeiling) !== 0;
  if (!hung && !isInBlock(below)) addNotes(lane, Note.Hovering);
  const slides = (get(lane, Column.VelocityX) | get(lane, Column.VelocityZ)) !== 0;
  const brakes = (get(lane, Column.GroundDrag) | get(lane, Column.HorizontalDrag)) !== 0;
  if (slides && !brakes) addNotes(lane, Note.EndlessSlide);
}
