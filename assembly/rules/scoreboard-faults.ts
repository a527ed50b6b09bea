// Notices when the scoreboard rule does something that a real ball would not. This only sets notes.
import { addNotes, get, getVector, isInClearBox, set } from '../base/lane';
import { add, axesOf, both, isWithin, magnitude, negative, vector, xOf, Y, yOf, zOf } from '../base/vector';
import { Column, Note } from '../contract/entity';
import { UNITS_PER_BLOCK, WHOLE } from '../contract/units';
import { isOccupiedAtUnits } from '../terrain/sections';

function isInBlock(point: v128): bool {
  return isOccupiedAtUnits(xOf(point), yOf(point), zOf(point));
}

/** Called with the velocity already bounced, and before a landing takes effect. */
export function noteBounceFaults(lane: usize, axis: i32, before: v128, lands: bool): void {
  const after = getVector(lane, Column.VelocityX);
  const unslowed = axesOf(both(negative(before), i32x4.eq(before, after)));
  if (unslowed !== 0 && get(lane, Column.BounceFriction) !== 0) addNotes(lane, Note.Creep);
  if (axis !== Y) return;
  const gravity = -get(lane, Column.AccelerationY);
  if (lands) {
    set(lane, Column.Notes, get(lane, Column.Notes) & ~Note.EndlessBounce);
    if (gravity > 0 && yOf(before) > 0) addNotes(lane, Note.HungFromCeiling);
  } else if (yOf(before) < 0 && yOf(after) + gravity >= -yOf(before) && gravity > 0) {
    // The tick of gravity that a bounce gains has made up for all that restitution took.
    if (get(lane, Column.Restitution) < WHOLE) addNotes(lane, Note.EndlessBounce);
  }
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
