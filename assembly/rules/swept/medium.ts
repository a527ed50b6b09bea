// What fluids and cobwebs do to a swept entity. They act for a whole tick, by where the entity is at its start.
//
// Buoyancy and currents change the entity's acceleration for that tick. So the rest of the rule, with its rebounds and
// resting contacts, needs to know nothing of them: a ball rests against a ceiling just as it does on a floor.

import { Column } from '../../abi/columns.generated';
import { OrderBit, Report, State } from '../../abi/entity';
import { Fluid } from '../../abi/game';
import { Outcome } from '../../abi/rules';
import { CellTrait, MaterialWord } from '../../abi/terrain';
import { MAX_SPEED_UNITS, WHOLE } from '../../abi/units';
import { clamped } from '../../math/aabb';
import { AMOUNT_BITS, directionOf, vectorAlong } from '../../math/direction';
import { add, equal, largest, nonZeroAxes, partOf, splat, subtract, unless, yOf, zero } from '../../math/vector';
import { wants } from '../../report/records';
import { coldOf } from '../../store/columns';
import { bodyHigh, bodyLow, get, getVector, isInClearBox, previous, set, setVector } from '../../store/lane';
import { cellsEnd, cellsOf, cornerOf } from '../../terrain/cells';
import { above, flowIn, fluidOf, LAVA_PUSH, surfaceIn, touchesMedium, WATER_PUSH } from '../../terrain/fluids';
import { visitCells } from '../../terrain/occupancy';
import { materialOf } from '../../terrain/palette';
import { blockOfCell } from '../../terrain/sections';

@unmanaged
class Medium {
  /** The sum of the flows of the cells that wet the body. */
  flow: v128;
  /** The first cell that was found to have the highest surface. */
  topCell: v128;
  /** The strongest push and damping among those cells, and their highest surface. */
  push: i64;
  damping: i32;
  surface: i32;
  bottom: i32;

  visit(cell: v128, block: i32): void {
    const damping = materialOf(block, MaterialWord.Damping);
    if (damping === 0) return;
    const fluid = fluidOf(block);
    if (fluid !== Fluid.None) {
      const surface = surfaceIn(cell, fluid);
      if (surface <= this.bottom) return;
      if (surface > this.surface) this.topCell = cell;
      this.surface = max(this.surface, surface);
      this.flow = add(this.flow, flowIn(cell));
      this.push = max(this.push, fluid === Fluid.Water ? WATER_PUSH : LAVA_PUSH);
    }
    this.damping = max(this.damping, damping);
  }
}

const medium = changetype<Medium>(memory.data(offsetof<Medium>(), 16));

export function feelsFluid(lane: usize, block: i32): bool {
  return materialOf(block, MaterialWord.Damping) !== 0 && !wants(lane, Report.IgnoresFluids);
}

/** How far the fluid stands above the entity's feet, up to `most`. It may go on above the cells that the body touches. */
function depthUpTo(most: i32): i32 {
  let surface = medium.surface;
  for (let cell = above(medium.topCell); surface - medium.bottom < most; cell = above(cell)) {
    if (surface !== yOf(cornerOf(cell))) break;
    surface = max(surface, surfaceIn(cell, fluidOf(blockOfCell(medium.topCell))));
  }
  return min(surface - medium.bottom, most);
}

/** The part of the entity's acceleration that the fluid cancels. */
function liftOf(lane: usize, acceleration: v128): v128 {
  const buoyancy = coldOf(lane, Column.Buoyancy);
  const whole = clamped(partOf(acceleration, buoyancy, WHOLE), splat(-MAX_SPEED_UNITS), splat(MAX_SPEED_UNITS));
  // A body that is thinner than one tick's lift would jump in and out of the water, so it counts as that thick.
  const thickness = max(get(lane, Column.Height), largest(whole));
  return partOf(whole, depthUpTo(thickness), thickness);
}

/** Fills in `medium`, and returns whether a fluid wets the entity. */
function surveyMedium(lane: usize): bool {
  medium.flow = zero();
  medium.push = 0;
  medium.damping = 0;
  medium.bottom = get(lane, Column.Y);
  medium.surface = medium.bottom;
  visitCells(medium, CellTrait.Medium, cellsOf(bodyLow(lane)), cellsEnd(bodyHigh(lane)));
  return medium.surface !== medium.bottom;
}

function feelMedium(lane: usize): i32 {
  if (!surveyMedium(lane)) return medium.damping;
  let acceleration = getVector(lane, Column.AccelerationX);
  acceleration = subtract(acceleration, liftOf(lane, acceleration));
  if (nonZeroAxes(medium.flow) !== 0)
    acceleration = add(acceleration, vectorAlong(directionOf(medium.flow), (medium.push << AMOUNT_BITS) / WHOLE));
  setVector(lane, Column.AccelerationX, acceleration);
  // Buoyancy is a spring, which settles only if it acts before the move, as in the semi-implicit Euler method.
  if (coldOf(lane, Column.Buoyancy) !== 0)
    set(lane, Column.Order, get(lane, Column.Order) | OrderBit.AccelerateBeforeStep | OrderBit.AccelerateBeforeDrag);
  return medium.damping;
}

/** Gives the entity the acceleration that it has in its medium, and returns the damping there. `leaveMedium` undoes it. */
export function enterMedium(lane: usize): i32 {
  if (isInClearBox(lane) || wants(lane, Report.IgnoresFluids)) return 0;
  return touchesMedium(bodyLow(lane), bodyHigh(lane)) ? feelMedium(lane) : 0;
}

/**
 * A buoyant entity accelerates before its move in a fluid, even if its order has it do so afterwards in the air. So at the
 * surface it would miss one acceleration or get one twice, and bob for ever. This makes up for that at the end of a tick,
 * before `leaveMedium`. Returns `Outcome` bits.
 */
export function crossSurface(lane: usize): i32 {
  if (coldOf(lane, Column.Order) & OrderBit.AccelerateBeforeStep || coldOf(lane, Column.Buoyancy) === 0) return 0;
  const wasWet = (get(lane, Column.Order) & OrderBit.AccelerateBeforeStep) !== 0;
  if (get(lane, Column.State) !== State.Moving || surveyMedium(lane) === wasWet) return 0;
  const velocity = getVector(lane, Column.VelocityX);
  // An axis without velocity is one on which a block holds it.
  const change = unless(getVector(lane, previous(Column.AccelerationX)), equal(velocity, zero()));
  const changed = wasWet ? add(velocity, change) : subtract(velocity, change);
  setVector(lane, Column.VelocityX, clamped(changed, splat(-MAX_SPEED_UNITS), splat(MAX_SPEED_UNITS)));
  return Outcome.Irregular;
}

/** The entity's state must have been saved before `enterMedium`. */
export function leaveMedium(lane: usize): void {
  setVector(lane, Column.AccelerationX, getVector(lane, previous(Column.AccelerationX)));
  set(lane, Column.Order, coldOf(lane, Column.Order));
}

/** It rounds toward zero, so that a floating entity comes to rest. */
export function damp(lane: usize, damping: i32): void {
  setVector(lane, Column.VelocityX, partOf(getVector(lane, Column.VelocityX), WHOLE - damping, WHOLE));
}
