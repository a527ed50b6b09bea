// The ticks of the kinds that travel as a ray. Only their position meets the shapes of blocks.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { OnImpact } from '../../abi/entity';
import { Kind, Stance, Switch } from '../../abi/game';
import { Outcome } from '../../abi/rules';
import { AIR, MaterialWord } from '../../abi/terrain';
import { clamped } from '../../math/aabb';
import { AMOUNT_BITS, directionOf, vectorAlong } from '../../math/direction';
import { add, along, multiply, splat, subtract, vector, withAxis, xOf, yOf, zero, zOf } from '../../math/vector';
import { noteStop } from '../../report/milestones';
import { recordImpact } from '../../report/records';
import { tally } from '../../store/counters';
import { bodyHigh, bodyLow, get, getVector } from '../../store/lane';
import { cellsEnd, cellsOf, cornerOf } from '../../terrain/cells';
import { materialOf } from '../../terrain/palette';
import { castRay, rayHit } from '../../terrain/ray';
import { blockOfCell } from '../../terrain/sections';
import { FULL_PROGRESS } from '../../terrain/sensors';
import { overlapsShape } from '../../terrain/shapes';
import { applyDrag } from '../flight';
import { progressAfter } from '../sensors/triggers';
import { feelFluids } from './currents';
import { feelBlocks, feelBlocksPassed } from './effects';
import {
  applyGravity,
  checkSpeed,
  current,
  endAtImpact,
  goesOn,
  goTo,
  hasStance,
  isOn,
  multiplyVelocity,
  STAGE_BITS,
  STAGE_MASK,
  Stage,
  stagesOf,
} from './entity';

/** A ray that sticks ends this far back from where it hit. */
const SETBACK_UNITS = 5000;

/** A ray cannot bounce, so it sticks unless it is removed. */
function endRay(lane: usize): void {
  current.outcome |= Outcome.Touched | (current.kind === Kind.Pearl ? Outcome.Arrived : 0);
  tally(Counter.FullRuleContacts);
  endAtImpact(lane, get(lane, Column.OnImpact) !== OnImpact.Remove);
}

/** The stage Step of a ray: it moves by `way`, or as far as its impact. */
function moveRay(lane: usize, way: v128): void {
  if (!checkSpeed(lane)) return;
  const from = getVector(lane, Column.X);
  const hits = castRay(from, way);
  current.made = hits ? subtract(rayHit.point, from) : way;
  const progress = hits ? progressAfter(lane, rayHit.distance, rayHit.travel) : FULL_PROGRESS;
  if (!goTo(lane, add(from, current.made), progress) || !hits) return;
  const heading = clamped(way, splat(-1), splat(1));
  current.normal = withAxis(zero(), rayHit.axis, -along(heading, rayHit.axis));
  const travel = along(way, rayHit.axis);
  recordImpact(lane, rayHit.point, way, rayHit.axis, travel, rayHit.block, cornerOf(rayHit.cell), rayHit.point);
  noteStop(lane, way);
  if (get(lane, Column.OnImpact) !== OnImpact.Remove) {
    const setback = isOn(lane, Switch.SweptEffects)
      ? multiply(heading, splat(SETBACK_UNITS))
      : vectorAlong(directionOf(way), SETBACK_UNITS << AMOUNT_BITS);
    if (!goTo(lane, subtract(rayHit.point, setback), progress)) return;
  }
  endRay(lane);
}

/** The tick of snowballs, eggs, pearls, potions, bottles, fireballs and wind charges. */
export function tickThrown(lane: usize): void {
  const isSwept = isOn(lane, Switch.SweptEffects);
  const isWind = current.kind === Kind.WindCharge;
  if (!isSwept) feelFluids(lane);
  if (!isSwept || (current.age === 1 && !isWind)) feelBlocks(lane);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Accelerate) {
      applyGravity(lane);
    } else if (stage === Stage.Step) {
      moveRay(lane, getVector(lane, Column.VelocityX));
      if (isSwept) feelBlocksPassed(lane);
    } else if (hasStance(lane, Stance.InWater) && !isWind) {
      multiplyVelocity(lane, 80000, 80000);
    } else {
      applyDrag(lane);
    }
  }
  if (isSwept && goesOn(lane)) feelFluids(lane);
}

function isInsideShape(point: v128): bool {
  return (
    materialOf(blockOfCell(cellsOf(point)), MaterialWord.BoxCount) > 0 && overlapsShape(point, add(point, splat(1)))
  );
}

/** The tick of arrows and tridents. */
export function tickArrow(lane: usize): void {
  if (isInsideShape(getVector(lane, Column.X))) {
    endRay(lane);
    return;
  }
  const isSwept = isOn(lane, Switch.SweptEffects);
  if (!isSwept) feelFluids(lane);
  const isInWater = hasStance(lane, Stance.InWater);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Accelerate) {
      applyGravity(lane);
    } else if (stage === Stage.Step) {
      // Water slows it only after this tick's move is fixed.
      const way = getVector(lane, Column.VelocityX);
      const kept = current.kind === Kind.Trident ? 99000 : 60000;
      if (checkSpeed(lane) && isInWater) multiplyVelocity(lane, kept, kept);
      moveRay(lane, way);
      if (isSwept) feelBlocksPassed(lane);
    } else if (!isInWater) {
      applyDrag(lane);
    }
  }
  if (!isSwept) feelBlocks(lane);
  else if (goesOn(lane)) feelFluids(lane);
}

function touchesAir(lane: usize): bool {
  const first = cellsOf(bodyLow(lane));
  const end = cellsEnd(bodyHigh(lane));
  for (let y = yOf(first); y < yOf(end); y++)
    for (let z = zOf(first); z < zOf(end); z++)
      for (let x = xOf(first); x < xOf(end); x++) if (blockOfCell(vector(x, y, z)) === AIR) return true;
  return false;
}

/** Spit ends in water, and wherever its box touches no air. */
export function tickSpit(lane: usize): void {
  feelFluids(lane);
  if (hasStance(lane, Stance.InWater) || !touchesAir(lane)) endAtImpact(lane, false);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Accelerate) applyGravity(lane);
    else if (stage === Stage.Step) moveRay(lane, getVector(lane, Column.VelocityX));
    else applyDrag(lane);
  }
}
