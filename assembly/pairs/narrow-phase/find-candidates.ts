// Gives the broad phase every collider's path for the tick, and makes a candidate of each whose tick may be more than
// free flight.

import { Column } from '../../abi/columns.generated';
import { State } from '../../abi/entity';
import { CellTrait } from '../../abi/terrain';
import { walkInPlace } from '../../fastpath/in-place';
import { isNearSensors, planAmongSensors } from '../../fastpath/near-sensors';
import { anyDrags, Flight, flyGroup } from '../../fastpath/vector-flight';
import { add, both, choose, greatest, lanesIn, unless, X, Y, Z, zero } from '../../math/vector';
import { BodySet, NO_GROUP } from '../../store/body-sets';
import { storedFour } from '../../store/columns';
import { framesOn, wrapped } from '../../store/frame';
import { lacksClearBox, StoredGroup } from '../../store/groups';
import { ALL_LANES, Scratch } from '../../store/lane';
import { hasMark, PairMark } from '../../store/pair-marks';
import { addFourNodes, addNodes } from '../broad-phase/cells';
import { kinds } from '../broad-phase/kinds';
import { pool, Role } from '../broad-phase/nodes';
import { population } from '../broad-phase/population';
import { moveOf, proxyOf, setFourVectors } from '../broad-phase/proxies';
import { findOverlaps, mayTouch } from '../broad-phase/query';
import { insertSleeper } from '../broad-phase/sleepers';
import { arePiled, canCollide, collidersIn, firstColliders, lookaheadOf, marginsOf, nextColliders } from '../colliders';
import { areCandidates, candidateOf, Flag } from './candidate';
import { addNeighbours } from './contacts';

export function insertSleepers(): void {
  for (let firstSlot = firstColliders(); firstSlot !== NO_GROUP; firstSlot = nextColliders(firstSlot)) {
    for (let lanes = i32x4.bitmask(collidersIn(firstSlot, State.Resting)); lanes !== 0; lanes &= lanes - 1) {
      const slot = firstSlot + ctz(lanes);
      if (!hasMark(slot, PairMark.InGrid)) insertSleeper(slot);
      if (!hasMark(slot, PairMark.Settled)) candidateOf(slot).flags |= Flag.Unsettled;
    }
  }
}

/** A proxy follows free flight, or in a pile the velocity. Any other stays in place, as a sleeper's already does. */
function movesOn(group: StoredGroup, axis: i32, flies: v128, areMembers: v128): v128 {
  const flights = both(flies, group.get(Scratch.MoveX + axis));
  if (!v128.any_true(areMembers)) return flights;
  return choose(areMembers, lookaheadOf(group.get(Column.VelocityX + axis), group.get(Column.HalfWidth)), flights);
}

function insertFour(group: StoredGroup, inserted: i32, flies: v128, kind: i32): void {
  const firstSlot = group.firstSlot;
  const radii = storedFour(firstSlot, Column.HalfWidth);
  const halfHeights = i32x4.shr_s(storedFour(firstSlot, Column.Height), 1);
  const anchors = storedFour(firstSlot, Column.Anchor);
  const x = wrapped(storedFour(firstSlot, Column.X), framesOn(X, anchors));
  const y = add(storedFour(firstSlot, Column.Y), halfHeights);
  const z = wrapped(storedFour(firstSlot, Column.Z), framesOn(Z, anchors));
  const areMembers = arePiled(firstSlot);
  const moveX = movesOn(group, X, flies, areMembers);
  const moveY = movesOn(group, Y, flies, areMembers);
  const moveZ = movesOn(group, Z, flies, areMembers);
  const reaches = add(greatest(radii, halfHeights), marginsOf(radii, areMembers));
  const proxy = proxyOf(firstSlot);
  setFourVectors(proxy, x, y, z, zero());
  setFourVectors(proxy + 16, moveX, moveY, moveZ, reaches);
  if (kind >= 0 && inserted === ALL_LANES && addFourNodes(firstSlot, kind, x, y, z, moveX, moveY, moveZ, reaches))
    return;
  for (let lanes = inserted; lanes !== 0; lanes &= lanes - 1) {
    const slot = firstSlot + ctz(lanes);
    addNodes(slot, moveOf(proxyOf(slot)), Role.Query | Role.Insert);
  }
}

@unmanaged
class NeighbourFinder {
  visit(slot: i32, other: i32): void {
    if (mayTouch(slot, other) && canCollide(slot, other)) addNeighbours(candidateOf(slot), candidateOf(other));
  }
}

/** So far, the only awake candidates are the crowded ones. They stay out of the grid. */
function uncrowdedIn(firstSlot: i32): v128 {
  return unless(collidersIn(firstSlot, State.Moving), areCandidates(firstSlot));
}

@unmanaged
class Inserter {
  tryFirst(group: StoredGroup, _members: i32): i32 {
    const awake = uncrowdedIn(group.firstSlot);
    if (!v128.any_true(awake)) return 0;
    const lone = unless(awake, arePiled(group.firstSlot));
    // Most groups need neither drag nor sensors, and for them the plan is inlined.
    const isPlain = !anyDrags(group) && !isNearSensors(group, lone);
    const flies = isPlain ? flyGroup(group, lone, false, Flight.Plan) : planAmongSensors(group, lone);
    const escaped = i32x4.bitmask(unless(unless(lone, flies), lacksClearBox(group)));
    group.retried = i32x4.bitmask(flies) | escaped;
    if (escaped === 0) this.insert(group, awake, flies);
    return escaped;
  }

  tryAgain(group: StoredGroup, boxless: i32): void {
    const boxed = lanesIn(group.retried ^ boxless);
    // The planned moves still hold, so a lane that has found a next box flies, unless that box is near a sensor.
    this.insert(
      group,
      uncrowdedIn(group.firstSlot),
      isNearSensors(group, boxed) ? planAmongSensors(group, boxed) : boxed,
    );
  }

  private insert(group: StoredGroup, awake: v128, flies: v128): void {
    insertFour(group, i32x4.bitmask(awake), flies, kinds.sole);
    for (let lanes = i32x4.bitmask(unless(awake, flies)); lanes !== 0; lanes &= lanes - 1)
      candidateOf(group.firstSlot + ctz(lanes));
  }
}

export function insertAwake(): void {
  const first = pool.end;
  walkInPlace(changetype<Inserter>(0), BodySet.Colliders, CellTrait.Obstacle);
  findOverlaps<NeighbourFinder>(population.awakeCount, first);
}
