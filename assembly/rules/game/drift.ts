// An item that floats never sleeps, but bobs at the surface for its whole life. While it stays within the same few cells
// of still water, such a tick needs no look at the terrain. Any other tick is left to objects.ts, which this must equal.

import { Column } from '../../abi/columns.generated';
import { BlockFact, Fluid, Kind, Stance, Switch } from '../../abi/game';
import { CellTrait } from '../../abi/terrain';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { isInside } from '../../math/aabb';
import {
  add,
  greatest,
  least,
  nonZeroAxes,
  splat,
  subtract,
  vector,
  withAxis,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zOf,
} from '../../math/vector';
import { isFollowed, notePlace } from '../../report/milestones';
import {
  bodyHigh,
  bodyLow,
  get,
  getVector,
  highCornerOffset,
  lowCornerOffset,
  Scratch,
  set,
  setVector,
} from '../../store/lane';
import { cellsEnd, cellsOf, cornerOf } from '../../terrain/cells';
import { above, flowIn, fluidOf, hasFact, NO_SURFACE, surfaceIn } from '../../terrain/fluids';
import { anyCellHas } from '../../terrain/occupancy';
import { hasBorders } from '../../terrain/palette';
import { blockOfCell } from '../../terrain/sections';
import { overlapsShape } from '../../terrain/shapes';
import { applyDrag, exactAfterDrag, exactVelocity, remainderOf, roundedVelocity } from '../flight';
import { crossesSensor } from '../sensors/triggers';
import { overlapsUnloaded } from '../unloaded';
import { FLUID_MARGIN_UNITS } from './currents';
import { isOn, kindOf, velocityOn } from './entity';
import { FLOATING_DEPTH_UNITS, FLOATING_SPEED_UNITS, KEPT_AFLOAT, LIFT_UNITS } from './objects';
import { ITEM_ORDER } from './slide';

/** The surface over a column of two cells of still water, or NO_SURFACE. The upper cell may be dry. */
function stillSurfaceAt(cell: v128): i32 {
  const block = blockOfCell(cell);
  if (fluidOf(block) !== Fluid.Water || !hasFact(block, BlockFact.HidesFooting) || nonZeroAxes(flowIn(cell)) !== 0)
    return NO_SURFACE;
  const upper = fluidOf(blockOfCell(above(cell)));
  if (upper === Fluid.None) return surfaceIn(cell, Fluid.Water);
  return upper === Fluid.Water && nonZeroAxes(flowIn(above(cell))) === 0
    ? surfaceIn(above(cell), Fluid.Water)
    : NO_SURFACE;
}

/** The one surface of all the columns from `first` up to `end`, if they hold nothing but still water. */
function stillSurfaceOf(first: v128, end: v128): i32 {
  const surface = stillSurfaceAt(first);
  if (surface === NO_SURFACE || anyCellHas(CellTrait.Acting, first, end)) return NO_SURFACE;
  if (overlapsShape(cornerOf(first), cornerOf(end))) return NO_SURFACE;
  if (hasBorders() && overlapsUnloaded(cornerOf(subtract(first, splat(1))), cornerOf(add(end, splat(1)))))
    return NO_SURFACE;
  for (let z = zOf(first); z < zOf(end); z++) {
    for (let x = xOf(first); x < xOf(end); x++)
      if (stillSurfaceAt(vector(x, yOf(first), z)) !== surface) return NO_SURFACE;
  }
  return surface;
}

function isFloatingItem(lane: usize): bool {
  return (
    get(lane, Column.Stance) === Stance.InWater &&
    kindOf(lane) === Kind.Item &&
    isOn(lane, Switch.Aquatic) &&
    get(lane, Column.Order) === ITEM_ORDER &&
    // A shorter body could lie wholly under water, and still not be deep enough to float.
    get(lane, Column.Height) > FLOATING_DEPTH_UNITS + FLUID_MARGIN_UNITS &&
    nonZeroAxes(getVector(lane, Column.AccelerationX)) === 1 << Y &&
    get(lane, Column.HorizontalDrag) !== 0 &&
    get(lane, Column.VerticalDrag) !== 0
  );
}

/** Runs up to `mostTicks` for an item in still water, and returns how many. */
export function drift(lane: usize, mostTicks: i32): i32 {
  // For a single tick, the survey would cost as much as the full rule.
  if (mostTicks === 1 || !isFloatingItem(lane)) return 0;
  const first = cellsOf(bodyLow(lane));
  const end = withAxis(cellsEnd(bodyHigh(lane)), Y, yOf(first) + 2);
  const surface = stillSurfaceOf(first, end);
  if (surface === NO_SURFACE) return 0;
  const low = greatest(subtract(cornerOf(first), lowCornerOffset(lane)), splat(1 - MAX_POSITION_UNITS));
  // Its feet stay in the lower layer, and under water.
  const highestY = min(surface, yOf(low) + UNITS_PER_BLOCK) - FLUID_MARGIN_UNITS - 1;
  // The last cell of the range reaches beyond it, and an entity that goes there is lost.
  const limits = least(vector(i32.MAX_VALUE, highestY, i32.MAX_VALUE), splat(MAX_POSITION_UNITS - 1));
  const high = least(subtract(cornerOf(end), highCornerOffset(lane)), limits);
  let position = getVector(lane, Column.X);
  let ticks = 0;
  for (; ticks < mostTicks && isInside(position, position, low, high); ticks++) {
    const floats = surface - yOf(position) > FLOATING_DEPTH_UNITS;
    const drag = floats ? WHOLE - KEPT_AFLOAT : 0;
    const exactX = exactAfterDrag(velocityOn(lane, X), get(lane, Column.RemainderX), drag);
    const exactZ = exactAfterDrag(velocityOn(lane, Z), get(lane, Column.RemainderZ), drag);
    const lifts = floats && velocityOn(lane, Y) < FLOATING_SPEED_UNITS;
    const exactY = exactVelocity(lane, Y) + i64(LIFT_UNITS) * WHOLE;
    const moveY = lifts
      ? roundedVelocity(exactY)
      : velocityOn(lane, Y) + (floats ? 0 : get(lane, Column.AccelerationY));
    const move = floats
      ? vector(roundedVelocity(exactX), moveY, roundedVelocity(exactZ))
      : vector(velocityOn(lane, X), moveY, velocityOn(lane, Z));
    const next = add(position, move);
    if (nonZeroAxes(move) === 0 || !isInside(next, next, low, high)) break;
    if (crossesSensor(lane, position, move)) break;
    setVector(lane, Column.VelocityX, move);
    if (floats) set(lane, Column.RemainderX, remainderOf(exactX));
    if (floats) set(lane, Column.RemainderZ, remainderOf(exactZ));
    if (lifts) set(lane, Column.RemainderY, remainderOf(exactY));
    applyDrag(lane);
    position = next;
    if (isFollowed(lane)) notePlace(get(lane, Scratch.Slot), position);
  }
  setVector(lane, Column.X, position);
  return ticks;
}
