// Puts every collider's path for the tick into the grid, and enlists those for which it is more than free flight.

import { ALL_LANES } from '../base/lane';
import { hasMark, haveMark, PairMark } from '../base/marks';
import { storedFour } from '../base/store';
import { add, both, unless, zero } from '../base/vector';
import { Column, LANES_PER_VECTOR, State } from '../contract/entity';
import { hopX, hopY, hopZ } from '../schedule/hop';
import { planHops } from '../schedule/hops';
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
function listFour(firstSlot: i32, awake: i32, hops: v128, kind: i32): void {
  const x = storedFour(firstSlot, Column.X);
  const y = add(storedFour(firstSlot, Column.Y), i32x4.shr_s(storedFour(firstSlot, Column.Height), 1));
  const z = storedFour(firstSlot, Column.Z);
  const moveX = both(hops, hopX);
  const moveY = both(hops, hopY);
  const moveZ = both(hops, hopZ);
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
  movingIn(firstSlot: i32): v128 {
    return collidersIn(firstSlot, State.Moving);
  }

  visit(firstSlot: i32, awake: v128, hops: v128): void {
    listFour(firstSlot, i32x4.bitmask(awake), hops, soleKind);
    for (let lanes = i32x4.bitmask(unless(awake, hops)); lanes !== 0; lanes &= lanes - 1) {
      moverOf(firstSlot + ctz(lanes)).traits |= Trait.Unlisted;
    }
  }
}

export function listAwake(slotsEnd: i32): void {
  const first = nodesEnd;
  planHops<Lister>(slotsEnd);
  screen<Summoner>(awakeCount, first);
}
