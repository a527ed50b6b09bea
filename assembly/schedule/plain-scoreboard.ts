// The commonest tick of the scoreboard rule after free flight, four at a time: without drag, one probe
// leaves the clear box and hits, and the bounce stays inside. Whatever else might happen (a landing, a
// fault to note, a record to write) is left to rules/scoreboard.ts, which this must equal.
import { getFour, Scratch, setFour } from '../base/lane';
import {
  add,
  both,
  choose,
  either,
  greatest,
  less,
  magnitude,
  negative,
  splat,
  subtract,
  X,
  Y,
  Z,
  zero,
} from '../base/vector';
import { scaleFour } from '../base/vector-division';
import { Column, Division, Note, Report } from '../contract/entity';
import { UNITS_PER_BLOCK, WHOLE } from '../contract/units';
import { cellsOf } from '../terrain/cells';
import { areOccupied } from '../terrain/sections';
import { clearancesOn, lacksClearBox } from './clear-box';

function movesOn(group: usize, axis: i32): v128 {
  return subtract(getFour(group, Column.X + axis), getFour(group, Scratch.PreviousX + axis));
}

function leavesOn(group: usize, axis: i32): v128 {
  return negative(clearancesOn(group, axis, getFour(group, Column.X + axis)));
}

function probedCells(group: usize, axis: i32, leaves: v128): v128 {
  return cellsOf(choose(leaves, getFour(group, Column.X + axis), getFour(group, Scratch.PreviousX + axis)));
}

function bouncedMoves(group: usize, axis: i32, leaves: v128): v128 {
  const move = movesOn(group, axis);
  const normal = i32x4.neg(getFour(group, Column.Restitution));
  const share = choose(leaves, normal, subtract(splat(WHOLE), getFour(group, Column.BounceFriction)));
  const truncates = i32x4.eq(getFour(group, Column.Division), splat(Division.Truncate));
  return scaleFour(move, share, both(both(truncates, negative(v128.xor(move, share))), splat(WHOLE - 1)));
}

function lacksNote(group: usize, note: Note): v128 {
  return i32x4.eq(both(getFour(group, Column.Notes), splat(note)), zero());
}

/** Negative where the bounce ends outside the clear box, or shows creep for the first time. */
function isOddOn(group: usize, axis: i32, bounced: v128, watchesCreep: v128): v128 {
  const creeps = both(both(bounced, i32x4.eq(bounced, movesOn(group, axis))), watchesCreep);
  return either(creeps, clearancesOn(group, axis, add(getFour(group, Scratch.PreviousX + axis), bounced)));
}

/** All ones where a vertical bounce lands, or may be the first to show as endless. */
function isOddOnFloor(group: usize, bounced: v128): v128 {
  const lands = i32x4.le_s(magnitude(bounced), getFour(group, Column.RestSpeed));
  const isEndless = i32x4.ge_s(add(movesOn(group, Y), bounced), getFour(group, Column.AccelerationY));
  return either(lands, both(both(isEndless, negative(movesOn(group, Y))), lacksNote(group, Note.EndlessBounce)));
}

function commit(group: usize, axis: i32, taken: v128, bounced: v128): void {
  const change = both(taken, subtract(bounced, movesOn(group, axis)));
  setFour(group, Column.X + axis, add(getFour(group, Column.X + axis), change));
  setFour(group, Column.VelocityX + axis, add(getFour(group, Column.VelocityX + axis), change));
}

/** Of the lanes that have left their boxes and found no next one, returns those that need the exact rule. */
export function takePlainBounces(group: usize, leavers: i32): i32 {
  const leavesX = leavesOn(group, X);
  const leavesY = leavesOn(group, Y);
  const leavesZ = leavesOn(group, Z);
  const hits = areOccupied(
    probedCells(group, X, leavesX),
    probedCells(group, Y, leavesY),
    probedCells(group, Z, leavesZ),
  );
  const x = bouncedMoves(group, X, leavesX);
  const y = bouncedMoves(group, Y, leavesY);
  const z = bouncedMoves(group, Z, leavesZ);

  const watchesCreep = both(lacksNote(group, Note.Creep), less(zero(), getFour(group, Column.BounceFriction)));
  const fastest = greatest(
    magnitude(movesOn(group, X)),
    greatest(magnitude(movesOn(group, Y)), magnitude(movesOn(group, Z))),
  );
  const bounces = getFour(group, Column.Bounces);
  let odd = either(
    isOddOn(group, X, x, watchesCreep),
    either(isOddOn(group, Y, y, watchesCreep), isOddOn(group, Z, z, watchesCreep)),
  );
  odd = either(odd, either(both(leavesY, isOddOnFloor(group, y)), i32x4.eq(either(x, either(y, z)), zero())));
  odd = either(odd, either(less(splat(UNITS_PER_BLOCK), fastest), lacksClearBox(group)));
  odd = either(
    odd,
    either(
      less(zero(), both(getFour(group, Column.Reports), splat(Report.Events | Report.Flights))),
      add(bounces, splat(1)),
    ),
  );
  const leavesOnce = i32x4.eq(add(leavesX, add(leavesY, leavesZ)), splat(-1));
  const taken = v128.andnot(both(leavesOnce, hits), negative(odd));

  commit(group, X, taken, x);
  commit(group, Y, taken, y);
  commit(group, Z, taken, z);
  setFour(group, Column.Bounces, subtract(bounces, taken));
  return leavers & ~i32x4.bitmask(taken);
}
