// Puts every collider's path for the tick into the grid, and enlists those for which it is more than free flight.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { CellTrait } from '../abi/terrain';
import { walkInPlace } from '../fastpath/in-place';
import { planAmongSensors } from '../fastpath/near-sensors';
import { add, both, unless, zero } from '../math/vector';
import { BodySet } from '../store/body-sets';
import { storedFour } from '../store/columns';
import { lacksClearBox, StoredGroup } from '../store/groups';
import { ALL_LANES, Scratch } from '../store/lane';
import { hasMark, haveMark, PairMark } from '../store/pair-marks';
import { awakeCount } from './census';
import { collidersIn, reachesOf } from './colliders';
import { addFourNodes, addNodes } from './cover';
import { soleKind } from './kinds';
import { moverOf, Trait } from './mover';
import { nodesEnd, Use } from './nodes';
import { moveOf, pathOf, setFourVectors } from './paths';
import { screen } from './search';
import { listSleeper } from './sleepers';
import { summon } from './touching';

export function listSleepers(slotsEnd: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const stirred = unless(
      collidersIn(firstSlot, State.Resting),
      both(haveMark(firstSlot, PairMark.Listed), haveMark(firstSlot, PairMark.Settled)),
    );
    for (let lanes = i32x4.bitmask(stirred); lanes !== 0; lanes &= lanes - 1) {
      const slot = firstSlot + ctz(lanes);
      if (!hasMark(slot, PairMark.Listed)) listSleeper(slot);
      if (!hasMark(slot, PairMark.Settled)) summon(moverOf(slot));
    }
  }
}

/** Those that do not hop get paths that stay where they are, which for a sleeper is the one that it had. */
function listFour(group: StoredGroup, awake: i32, hops: v128, kind: i32): void {
  const firstSlot = group.firstSlot;
  const x = storedFour(firstSlot, Column.X);
  const y = add(storedFour(firstSlot, Column.Y), i32x4.shr_s(storedFour(firstSlot, Column.Height), 1));
  const z = storedFour(firstSlot, Column.Z);
  const moveX = both(hops, group.get(Scratch.MoveX));
  const moveY = both(hops, group.get(Scratch.MoveY));
  const moveZ = both(hops, group.get(Scratch.MoveZ));
  const reaches = reachesOf(storedFour(firstSlot, Column.HalfWidth));
  const path = pathOf(firstSlot);
  setFourVectors(path, x, y, z, zero());
  setFourVectors(path + 16, moveX, moveY, moveZ, reaches);
  if (kind >= 0 && awake === ALL_LANES && addFourNodes(firstSlot, kind, x, y, z, moveX, moveY, moveZ, reaches)) return;
  for (let lanes = awake; lanes !== 0; lanes &= lanes - 1) {
    const slot = firstSlot + ctz(lanes);
    addNodes(slot, moveOf(pathOf(slot)), Use.Search | Use.List);
  }
}

/** Of two paths that come near, only the later is summoned. Its searches then find the other. */
@unmanaged
class Summoner {
  visit(slot: i32): void {
    summon(moverOf(slot));
  }
}

@unmanaged
class Lister {
  tryFirst(group: StoredGroup, _members: i32): i32 {
    const awake = collidersIn(group.firstSlot, State.Moving);
    if (!v128.any_true(awake)) return 0;
    const hops = planAmongSensors(group, awake);
    const escaped = i32x4.bitmask(unless(unless(awake, hops), lacksClearBox(group)));
    if (escaped === 0) this.list(group, awake, hops);
    return escaped;
  }

  tryAgain(group: StoredGroup, _boxless: i32): void {
    const awake = collidersIn(group.firstSlot, State.Moving);
    this.list(group, awake, planAmongSensors(group, awake));
  }

  private list(group: StoredGroup, awake: v128, hops: v128): void {
    listFour(group, i32x4.bitmask(awake), hops, soleKind);
    for (let lanes = i32x4.bitmask(unless(awake, hops)); lanes !== 0; lanes &= lanes - 1) {
      moverOf(group.firstSlot + ctz(lanes)).traits |= Trait.Unlisted;
    }
  }
}

export function listAwake(): void {
  const first = nodesEnd;
  walkInPlace(changetype<Lister>(0), BodySet.Colliders, CellTrait.Obstacle);
  screen<Summoner>(awakeCount, first);
}
