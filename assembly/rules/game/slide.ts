// An item spends most of its ticks with contacts sliding to a stop. On a plain floor, within a floor box, such a tick is
// only its move and its drag, or nothing but gravity while it is idle. Any other tick is left to objects.ts, which this
// must equal.

import { Column } from '../../abi/columns.generated';
import { OnImpact, OrderBit } from '../../abi/entity';
import { Kind, Stance, Switch } from '../../abi/game';
import { MaterialWord } from '../../abi/terrain';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { scale } from '../../math/integer';
import { vector, X, xOf, Y, Z, zero, zOf } from '../../math/vector';
import { LaneBody } from '../../store/bodies';
import { coldOf } from '../../store/columns';
import { dropClearBox, get, getVector, set } from '../../store/lane';
import { cellsOf } from '../../terrain/cells';
import { above } from '../../terrain/fluids';
import { materialOf } from '../../terrain/palette';
import { blockOfCell } from '../../terrain/sections';
import { dragAxis, stopAxis } from '../flight';
import { findFloorBox, floorSurvey, isInFloorBox, isWatched, noteMoveUnlessCrossing } from '../floor-box';
import { horizontalSquare, isOn, kindOf, velocityOn } from './entity';
import { findSupport } from './footing';
import { DROPPED_SQUARE, PRESSING_SPEED_UNITS } from './move';
import { isIdleAt } from './objects';

/** The game's order of stages for an item. */
export const ITEM_ORDER = OrderBit.AccelerateBeforeDrag | OrderBit.AccelerateBeforeStep;

/** The share of its horizontal velocity that it loses in a tick on a floor. */
function dragOn(lane: usize, slipperiness: i32): i32 {
  return WHOLE - scale(WHOLE - get(lane, Column.HorizontalDrag), slipperiness);
}

/** For an entity whose last tick ended on the ground. */
export function findSlide(lane: usize): bool {
  // Without drag, the full rule drops the remainders that a slide would carry.
  if (get(lane, Column.HorizontalDrag) === 0 || coldOf(lane, Column.StepHeight) !== 0) return false;
  const isUsual = get(lane, Column.Order) === ITEM_ORDER && get(lane, Column.OnImpact) === OnImpact.Bounce;
  // On a floor at a whole height, the block that holds an item up is also its footing.
  const isOnCells = get(lane, Column.Y) % UNITS_PER_BLOCK === 0;
  if (
    kindOf(lane) !== Kind.Item ||
    !isUsual ||
    !isOnCells ||
    (get(lane, Column.Stance) & ~Stance.Support) !== Stance.OnGround
  )
    return false;
  const under = blockOfCell(above(cellsOf(getVector(lane, Column.X)), -1));
  if (!findFloorBox(lane, WHOLE / (dragOn(lane, materialOf(under, MaterialWord.Slipperiness)) + 1) + 1)) return false;
  const survey = floorSurvey;
  // Before 1.20, an item whose middle is over a gap has that gap for its footing.
  const isAlike =
    survey.isUniform ||
    (isOn(lane, Switch.SupportingBlock) && survey.leastSlipperiness === survey.greatestSlipperiness);
  if (isAlike && !survey.acts && survey.leastSlipperiness !== WHOLE) return true;
  dropClearBox(lane);
  return false;
}

/** Runs up to `mostTicks` for an item that has a floor box, from `firstTick` on, and returns how many. */
export function slide(lane: usize, firstTick: i32, mostTicks: i32): i32 {
  const body = changetype<LaneBody>(lane);
  const drag = dragOn(lane, get(lane, Column.Floor) - 1);
  const firstAge = firstTick - coldOf(lane, Column.BirthTick);
  const watched = isWatched(body);
  let hasMoved = false;
  let ticks = 0;
  for (; ticks < mostTicks; ticks++) {
    const move = vector(velocityOn(lane, X), 0, velocityOn(lane, Z));
    const square = horizontalSquare(move);
    const velocityY = velocityOn(lane, Y) + get(lane, Column.AccelerationY);
    if (velocityY >= 0 || velocityY < -PRESSING_SPEED_UNITS) break;
    if (isIdleAt(lane, square, firstAge + ticks)) {
      // A sensor that sweeps may come to the item.
      if (watched && !noteMoveUnlessCrossing(body, getVector(lane, Column.X), zero())) break;
      set(lane, Column.VelocityY, velocityY);
      continue;
    }
    const x = get(lane, Column.X) + xOf(move);
    const z = get(lane, Column.Z) + zOf(move);
    if (square <= DROPPED_SQUARE || !isInFloorBox(body, x, z)) break;
    if (watched && !noteMoveUnlessCrossing(body, getVector(lane, Column.X), move)) break;
    set(lane, Column.X, x);
    set(lane, Column.Z, z);
    stopAxis(lane, Y);
    dragAxis(lane, X, drag);
    dragAxis(lane, Z, drag);
    hasMoved = true;
  }
  if (hasMoved) findSupport(lane);
  return ticks;
}
