// After free flight, this is the commonest tick of the scoreboard rule. One probe leaves the clear box and hits, and
// the bounce stays inside the box, where the other probes can find nothing. Anything else is left to move.ts, which this
// must equal.

import { Column } from '../../abi/columns.generated';
import { AIR } from '../../abi/terrain';
import { vector, X, Y, Z } from '../../math/vector';
import { wantsImpact } from '../../report/records';
import { countBounce, get, getVector, isClearAt, Scratch, set } from '../../store/lane';
import { cellOf } from '../../terrain/cells';
import { palette } from '../../terrain/palette';
import { blockAt } from '../../terrain/sections';
import { hasDrag, keepsMoving, runEarlyStages, runLateStages } from '../flight';
import { crossesSensor } from '../sensors/triggers';
import { noteBounceFaults } from './faults';
import { bouncedOn, restitutionFor } from './move';

function probedCell(lane: usize, axis: i32, hitAxis: i32): i32 {
  return cellOf(get(lane, Column.X + axis) + (axis === hitAxis ? get(lane, Scratch.MoveX + axis) : 0));
}

function finishAxis(lane: usize, axis: i32, velocity: i32): void {
  set(lane, Column.X + axis, get(lane, Column.X + axis) + velocity);
  set(lane, Column.VelocityX + axis, velocity);
}

export function probeBounce(lane: usize, axis: i32): void {
  set(
    lane,
    Scratch.FaceBlock,
    blockAt(probedCell(lane, X, axis), probedCell(lane, Y, axis), probedCell(lane, Z, axis)),
  );
}

export function bounceSimply(lane: usize, axis: i32): bool {
  const block = get(lane, Scratch.FaceBlock);
  if (block === AIR || block === palette.borderBlock || wantsImpact(lane)) return false;
  const restitution = restitutionFor(lane, block);
  const x = bouncedOn(lane, X, axis, get(lane, Scratch.MoveX), restitution);
  const y = bouncedOn(lane, Y, axis, get(lane, Scratch.MoveY), restitution);
  const z = bouncedOn(lane, Z, axis, get(lane, Scratch.MoveZ), restitution);
  if (!isClearAt(lane, get(lane, Column.X) + x, get(lane, Column.Y) + y, get(lane, Column.Z) + z)) return false;
  if (axis === Y && abs(y) <= get(lane, Column.RestSpeed)) return false;
  if (!keepsMoving(lane, axis, axis === X ? x : axis === Y ? y : z)) return false;
  if (get(lane, Column.NearSensors) !== 0 && crossesSensor(lane, getVector(lane, Column.X), vector(x, y, z)))
    return false;

  noteBounceFaults(lane, axis, restitution, getVector(lane, Scratch.MoveX), vector(x, y, z));
  // The move already holds what the early stages do to the velocity, but not what drag does to the remainder.
  if (hasDrag(lane)) runEarlyStages(lane);
  finishAxis(lane, X, x);
  finishAxis(lane, Y, y);
  finishAxis(lane, Z, z);
  countBounce(lane);
  runLateStages(lane);
  return true;
}
