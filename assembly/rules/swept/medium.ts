// What fluids and cobwebs do to a swept entity. They act for a whole tick, by where the entity is at its start.
//
// Buoyancy and currents change the entity's acceleration for that tick. So the rest of the rule, with its rebounds and
// resting contacts, needs to know nothing of them: a ball rests against a ceiling just as it does on a floor.

import { Column } from '../../abi/columns.generated';
import { OrderBit, Report } from '../../abi/entity';
import { Fluid } from '../../abi/game';
import { CellTrait, MaterialWord } from '../../abi/terrain';
import { MAX_SPEED_UNITS, WHOLE } from '../../abi/units';
import { clamped } from '../../math/aabb';
import { AMOUNT_BITS, directionOf, vectorAlong } from '../../math/direction';
import { add, largest, nonZeroAxes, partOf, splat, subtract, zero } from '../../math/vector';
import { wants } from '../../report/records';
import { coldOf } from '../../store/columns';
import { bodyHigh, bodyLow, get, getVector, isInClearBox, previous, set, setVector } from '../../store/lane';
import { cellsEnd, cellsOf } from '../../terrain/cells';
import { flowIn, fluidOf, LAVA_PUSH, surfaceIn, touchesMedium, WATER_PUSH } from '../../terrain/fluids';
import { visitCells } from '../../terrain/occupancy';
import { materialOf } from '../../terrain/palette';

@unmanaged
class Medium {
  /** The sum of the flows of the cells that wet the body. */
  flow: v128;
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

/** The part of the entity's acceleration that the fluid cancels. */
function liftOf(lane: usize, acceleration: v128): v128 {
  const buoyancy = coldOf(lane, Column.Buoyancy);
  const whole = clamped(partOf(acceleration, buoyancy, WHOLE), splat(-MAX_SPEED_UNITS), splat(MAX_SPEED_UNITS));
  // A body that is thinner than one tick's lift would jump in and out of the water, so it counts as that thick.
  const thickness = max(get(lane, Column.Height), largest(whole));
  return partOf(whole, min(medium.surface - medium.bottom, thickness), thickness);
}

function surveyMedium(lane: usize): i32 {
  medium.flow = zero();
  medium.push = 0;
  medium.damping = 0;
  medium.bottom = get(lane, Column.Y);
  medium.surface = medium.bottom;
  visitCells(medium, CellTrait.Medium, cellsOf(bodyLow(lane)), cellsEnd(bodyHigh(lane)));
  if (medium.surface === medium.bottom) return medium.damping;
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
  return touchesMedium(bodyLow(lane), bodyHigh(lane)) ? surveyMedium(lane) : 0;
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
