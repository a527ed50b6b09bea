// Notices when the scoreboard rule does something that a real ball would not. This only sets notes.

import { Column } from '../../abi/columns.generated';
import { Attachment, Note } from '../../abi/entity';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import {
  add,
  axesOf,
  both,
  equal,
  isWithin,
  largest,
  multiply,
  splat,
  vector,
  xOf,
  Y,
  yOf,
  zOf,
} from '../../math/vector';
import { addNotes, get, getVector, isInClearBox, set } from '../../store/lane';
import { isOccupiedAt } from '../../terrain/sections';

/** `before` and `after` are the velocities around a bounce on `axis`. */
export function noteBounceFaults(lane: usize, axis: i32, restitution: i32, before: v128, after: v128): void {
  const creeps = i32(axesOf(both(before, equal(before, after))) !== 0) & i32(get(lane, Column.BounceFriction) !== 0);
  // The tick of gravity that a floor bounce gains may make up for all that restitution took.
  const gravity = -get(lane, Column.AccelerationY);
  const isEndless =
    axis === Y && yOf(after) + yOf(before) + gravity >= 0 && yOf(before) < 0 && gravity > 0 && restitution < WHOLE;
  addNotes(lane, creeps * Note.Creep + i32(isEndless) * Note.EndlessBounce);
}

/** Call this before the landing takes effect. */
export function noteLanding(lane: usize, arrivalY: i32): void {
  set(lane, Column.Notes, get(lane, Column.Notes) & ~Note.EndlessBounce);
  if (get(lane, Column.AccelerationY) < 0 && arrivalY > 0) addNotes(lane, Note.HungFromCeiling);
}

/** Whether a move of over a block has a block between its ends. */
function skipsBlock(start: v128, move: v128): bool {
  const pieces = largest(move) / UNITS_PER_BLOCK + 1;
  const piece = vector(xOf(move) / pieces, yOf(move) / pieces, zOf(move) / pieces);
  for (let done = 1; done < pieces; done++) if (isOccupiedAt(add(start, multiply(piece, splat(done))))) return true;
  return false;
}

export function noteMoveFaults(lane: usize, start: v128, move: v128): void {
  if (!isInClearBox(lane) && isOccupiedAt(add(start, move))) addNotes(lane, Note.EnteredBlock);
  else if (!isWithin(move, UNITS_PER_BLOCK) && skipsBlock(start, move)) addNotes(lane, Note.Tunnelled);
}

/** The faults of an entity that has landed show in its state, and not in a tick. */
export function noteFinalState(lane: usize): void {
  if (get(lane, Column.Attached) !== Attachment.Landed) return;
  const below = add(getVector(lane, Column.X), vector(0, -UNITS_PER_BLOCK, 0));
  const hung = (get(lane, Column.Notes) & Note.HungFromCeiling) !== 0;
  if (!hung && !isOccupiedAt(below)) addNotes(lane, Note.Hovering);
  const slides = (get(lane, Column.VelocityX) | get(lane, Column.VelocityZ)) !== 0;
  const brakes = (get(lane, Column.GroundDrag) | get(lane, Column.HorizontalDrag)) !== 0;
  if (slides && !brakes) addNotes(lane, Note.EndlessSlide);
}
