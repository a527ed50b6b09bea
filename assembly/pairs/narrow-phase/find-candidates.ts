// Gives the broad phase every collider's path for the tick, and makes a candidate of each whose tick may be more than
// free flight.

import { Column } from '../../abi/columns.generated';
import { State } from '../../abi/entity';
import { CellTrait } from '../../abi/terrain';
import { walkInPlace } from '../../fastpath/in-place';
import { isNearSensors, planAmongSensors } from '../../fastpath/near-sensors';
import { anyDrags, Flight, flyGroup } from '../../fastpath/vector-flight';
import { add, both, lanesIn, unless, zero } from '../../math/vector';
import { BodySet, NO_GROUP } from '../../store/body-sets';
import { storedFour } from '../../store/columns';
import { lacksClearBox, StoredGroup } from '../../store/groups';
import { ALL_LANES, Scratch } from '../../store/lane';
import { hasMark, haveMark, PairMark } from '../../store/pair-marks';
import { addFourNodes, addNodes } from '../broad-phase/cells';
import { kinds } from '../broad-phase/kinds';
import { pool, Role } from '../broad-phase/nodes';
import { population } from '../broad-phase/population';
import { moveOf, proxyOf, setFourVectors } from '../broad-phase/proxies';
import { findOverlaps } from '../broad-phase/query';
import { insertSleeper } from '../broad-phase/sleepers';
import { collidersIn, firstColliders, nextColliders, reachesOf } from '../colliders';
import { candidateOf, Flag } from './candidate';
import { markForExamination } from './neighbours';

export function insertSleepers(): void {
  for (let firstSlot = firstColliders(); firstSlot !== NO_GROUP; firstSlot = nextColliders(firstSlot)) {
    const unsettled = unless(
      collidersIn(firstSlot, State.Resting),
      both(haveMark(firstSlot, PairMark.InGrid), haveMark(firstSlot, PairMark.Settled)),
    );
    for (let lanes = i32x4.bitmask(unsettled); lanes !== 0; lanes &= lanes - 1) {
      const slot = firstSlot + ctz(lanes);
      if (!hasMark(slot, PairMark.InGrid)) insertSleeper(slot);
      if (!hasMark(slot, PairMark.Settled)) markForExamination(candidateOf(slot));
    }
  }
}

/** A collider that is not in free flight gets a proxy that stays in place, as a sleeper's already does. */
function insertFour(group: StoredGroup, awake: i32, flies: v128, kind: i32): void {
  const firstSlot = group.firstSlot;
  const x = storedFour(firstSlot, Column.X);
  const y = add(storedFour(firstSlot, Column.Y), i32x4.shr_s(storedFour(firstSlot, Column.Height), 1));
  const z = storedFour(firstSlot, Column.Z);
  const moveX = both(flies, group.get(Scratch.MoveX));
  const moveY = both(flies, group.get(Scratch.MoveY));
  const moveZ = both(flies, group.get(Scratch.MoveZ));
  const reaches = reachesOf(storedFour(firstSlot, Column.HalfWidth));
  const proxy = proxyOf(firstSlot);
  setFourVectors(proxy, x, y, z, zero());
  setFourVectors(proxy + 16, moveX, moveY, moveZ, reaches);
  if (kind >= 0 && awake === ALL_LANES && addFourNodes(firstSlot, kind, x, y, z, moveX, moveY, moveZ, reaches)) return;
  for (let lanes = awake; lanes !== 0; lanes &= lanes - 1) {
    const slot = firstSlot + ctz(lanes);
    addNodes(slot, moveOf(proxyOf(slot)), Role.Query | Role.Insert);
  }
}

/** Of two proxies that come near each other, only the later is marked. Its own queries then find the other. */
@unmanaged
class CandidateMarker {
  visit(slot: i32): void {
    markForExamination(candidateOf(slot));
  }
}

@unmanaged
class Inserter {
  tryFirst(group: StoredGroup, _members: i32): i32 {
    const awake = collidersIn(group.firstSlot, State.Moving);
    if (!v128.any_true(awake)) return 0;
    // Most groups need neither drag nor sensors, and for them the plan is inlined.
    const isPlain = !anyDrags(group) && !isNearSensors(group, awake);
    const flies = isPlain ? flyGroup(group, awake, false, Flight.Plan) : planAmongSensors(group, awake);
    const escaped = i32x4.bitmask(unless(unless(awake, flies), lacksClearBox(group)));
    group.retried = i32x4.bitmask(flies) | escaped;
    if (escaped === 0) this.insert(group, awake, flies);
    return escaped;
  }

  tryAgain(group: StoredGroup, boxless: i32): void {
    const awake = collidersIn(group.firstSlot, State.Moving);
    // The planned moves still hold, so a lane that has found a next box flies, unless that box is near a sensor.
    const flies = isNearSensors(group, awake) ? planAmongSensors(group, awake) : lanesIn(group.retried ^ boxless);
    this.insert(group, awake, flies);
  }

  private insert(group: StoredGroup, awake: v128, flies: v128): void {
    insertFour(group, i32x4.bitmask(awake), flies, kinds.sole);
    for (let lanes = i32x4.bitmask(unless(awake, flies)); lanes !== 0; lanes &= lanes - 1) {
      candidateOf(group.firstSlot + ctz(lanes)).flags |= Flag.StaleProxy;
    }
  }
}

export function insertAwake(): void {
  const first = pool.end;
  walkInPlace(changetype<Inserter>(0), BodySet.Colliders, CellTrait.Obstacle);
  findOverlaps<CandidateMarker>(population.awakeCount, first);
}
