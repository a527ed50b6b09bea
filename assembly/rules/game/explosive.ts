// What an entity's kind means to an explosion. A preset of the game has its kind under every rule.

import { Column } from '../../abi/columns.generated';
import { Kind } from '../../abi/game';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { scale } from '../../math/integer';
import { add, multiply, splat, vector } from '../../math/vector';
import { get, getVector } from '../../store/lane';
import { current, kindOf } from './entity';

/** A wind charge explodes this far out from the face that it hits. */
const WIND_OFFSET_UNITS = UNITS_PER_BLOCK / 4;

/** Of an entity that has just ended. `hasHit` says that this was at an impact in the last tick that the game's rule ran. */
export function explosionCentre(lane: usize, hasHit: bool): v128 {
  const position = getVector(lane, Column.X);
  if (kindOf(lane) === Kind.Tnt) return add(position, vector(0, get(lane, Column.Height) / 16, 0));
  if (kindOf(lane) !== Kind.WindCharge || !hasHit) return position;
  return add(position, multiply(current.normal, splat(WIND_OFFSET_UNITS)));
}

export function eyeHeight(lane: usize): i32 {
  const kind = kindOf(lane);
  if (kind === Kind.Tnt) return 0;
  const share = kind === Kind.Living ? 90000 : kind === Kind.Boat ? WHOLE : kind >= Kind.Arrow ? 26000 : 85000;
  return scale(get(lane, Column.Height), share);
}

/** Whether a contact may remove the entity, whatever its `OnImpact`. */
export function mayEndOnLanding(kind: Kind): bool {
  return kind === Kind.FallingBlock || kind === Kind.Spit;
}
