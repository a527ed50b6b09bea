// How deep an entity is in a fluid, and how that fluid's current pushes it.

import { Column } from '../../abi/columns.generated';
import { CUTOFF_UNITS, Fluid, Kind, OLD_FLUID_MARGIN_UNITS, Stance, Switch } from '../../abi/game';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { componentAlong, directionOf, lengthOf } from '../../math/direction';
import {
  add,
  dot,
  greatest,
  least,
  nonZeroAxes,
  partOf,
  subtract,
  vector,
  X,
  xOf,
  yOf,
  Z,
  zero,
  zOf,
} from '../../math/vector';
import { bodyHigh, bodyLow, get } from '../../store/lane';
import { cellsEnd, cellsOf } from '../../terrain/cells';
import { FLOW_BITS, flowIn, fluidOf, LAVA_PUSH, surfaceIn, touchesMedium, WATER_PUSH } from '../../terrain/fluids';
import { blockOfCell } from '../../terrain/sections';
import { addVelocityOn, current, isOn, setStanceIf, velocityOn } from './entity';

/** The box that feels a fluid is smaller than the body by this on each side. */
export const FLUID_MARGIN_UNITS = 100;
/** A flow counts less while the depth is under this. */
const SHALLOW_UNITS = 40000;
/** A sum of flows whose square is under this, which stands for 0.00001, does not push. */
const LEAST_FLOW_SQUARE = 42950;
/** From 1.16, a current gives at least this to an entity that is at rest. It is in units times WHOLE. */
const LEAST_PUSH: i64 = i64(450) * WHOLE;

@unmanaged
export class Immersion {
  /** The sum of the flows of the cells that wet the entity, and how many those are. */
  flow: v128;
  cellCount: i32;
  /** Whether any of the cells holds lava. */
  hasLava: bool;
  /** The depths of its feet when it last felt the fluids. */
  waterDepth: i32;
  lavaDepth: i32;
}

export const immersion = changetype<Immersion>(memory.data(offsetof<Immersion>(), 16));

function hasDepth(lane: usize, fluid: Fluid): bool {
  return isOn(lane, fluid === Fluid.Water ? Switch.Aquatic : Switch.NetherUpdate);
}

/** Before a fluid had a depth, most entities felt it only with the middle of their box. */
function marginsOf(lane: usize, fluid: Fluid): v128 {
  if (hasDepth(lane, fluid)) return vector(FLUID_MARGIN_UNITS, FLUID_MARGIN_UNITS, FLUID_MARGIN_UNITS);
  if (fluid === Fluid.Lava) return vector(10000, OLD_FLUID_MARGIN_UNITS, 10000);
  if (current.kind === Kind.Item || current.kind === Kind.Orb) return zero();
  // The game shrinks the box twice. Where the first time turns it inside out, the second works the other way.
  const isFlat = get(lane, Column.Height) < 2 * OLD_FLUID_MARGIN_UNITS;
  return vector(
    FLUID_MARGIN_UNITS,
    OLD_FLUID_MARGIN_UNITS + (isFlat ? -FLUID_MARGIN_UNITS : FLUID_MARGIN_UNITS),
    FLUID_MARGIN_UNITS,
  );
}

/** Returns the depth of the entity's feet in a fluid, and leaves the flows in `immersion`. */
export function immerse(lane: usize, fluid: Fluid): i32 {
  const margins = marginsOf(lane, fluid);
  const corner = add(bodyLow(lane), margins);
  const opposite = subtract(bodyHigh(lane), margins);
  const first = cellsOf(least(corner, opposite));
  const end = cellsEnd(greatest(corner, opposite));
  let depth = 0;
  immersion.flow = zero();
  immersion.cellCount = 0;
  immersion.hasLava = false;
  // A flow is scaled by the depth so far, so the game's order of cells matters.
  for (let x = xOf(first); x < xOf(end); x++) {
    for (let y = yOf(first); y < yOf(end); y++) {
      for (let z = zOf(first); z < zOf(end); z++) {
        const found = fluidOf(blockOfCell(vector(x, y, z)));
        if (found === Fluid.Lava) immersion.hasLava = true;
        if (found !== fluid) continue;
        const surface = surfaceIn(vector(x, y, z), fluid);
        if (hasDepth(lane, fluid) && surface < yOf(corner)) continue;
        depth = hasDepth(lane, fluid) ? max(depth, surface - get(lane, Column.Y)) : UNITS_PER_BLOCK;
        const flow = flowIn(vector(x, y, z));
        if (nonZeroAxes(flow) !== 0)
          immersion.flow = add(immersion.flow, depth < SHALLOW_UNITS ? partOf(flow, depth, UNITS_PER_BLOCK) : flow);
        immersion.cellCount++;
      }
    }
  }
  return depth;
}

function push(lane: usize, strength: i64): void {
  const flow = immersion.flow;
  if (dot(flow, flow) < LEAST_FLOW_SQUARE) return;
  // A player takes the mean of the flows, and so is pushed less in shallow or partly still water.
  if (current.kind === Kind.Living && isOn(lane, Switch.Aquatic))
    strength = ((strength * lengthOf(flow)) / immersion.cellCount) >> FLOW_BITS;
  const isAtRest = max(abs(velocityOn(lane, X)), abs(velocityOn(lane, Z))) < CUTOFF_UNITS;
  if (isAtRest && isOn(lane, Switch.NetherUpdate)) strength = max(strength, LEAST_PUSH);
  const direction = directionOf(flow);
  for (let axis = X; axis <= Z; axis++) addVelocityOn(lane, axis, componentAlong(direction, axis, strength));
}

/** Lets the currents push the entity, and notes its depths and whether it is in water. */
export function feelFluids(lane: usize): void {
  immersion.waterDepth = 0;
  immersion.lavaDepth = 0;
  const beyond = vector(0, isOn(lane, Switch.Aquatic) ? 0 : OLD_FLUID_MARGIN_UNITS, 0);
  if (touchesMedium(subtract(bodyLow(lane), beyond), add(bodyHigh(lane), beyond))) {
    immersion.waterDepth = immerse(lane, Fluid.Water);
    push(lane, WATER_PUSH);
    // Before 1.16, lava had no current, and was felt in other cells than water.
    if (!isOn(lane, Switch.NetherUpdate)) {
      immersion.lavaDepth = immerse(lane, Fluid.Lava);
    } else if (immersion.hasLava) {
      immersion.lavaDepth = immerse(lane, Fluid.Lava);
      push(lane, LAVA_PUSH);
    }
  }
  setStanceIf(lane, Stance.InWater, immersion.waterDepth > 0);
}
