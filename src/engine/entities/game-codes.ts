// The kernel's numbers for a preset of the game, in a version of the game.

import { Kind, Switch } from '../../../assembly/abi/game.js';
import { type Rules, rulesOf } from '../../analytic/game/rules.js';
import type { KindName, Preset } from '../../analytic/presets.js';
import { namesOf } from './codes.js';
import type { EntityFields } from './fields.js';

export const KIND_CODES: Readonly<Record<KindName, Kind>> = {
  living: Kind.Living,
  item: Kind.Item,
  orb: Kind.Orb,
  tnt: Kind.Tnt,
  fallingBlock: Kind.FallingBlock,
  minecart: Kind.Minecart,
  boat: Kind.Boat,
  bobber: Kind.Bobber,
  thrown: Kind.Thrown,
  pearl: Kind.Pearl,
  windCharge: Kind.WindCharge,
  spit: Kind.Spit,
  arrow: Kind.Arrow,
  trident: Kind.Trident,
};

const SWITCH_CODES: Readonly<Record<keyof Rules, Switch>> = {
  fineCutoff: Switch.FineCutoff,
  weakerBounce: Switch.WeakerBounce,
  modernBoats: Switch.ModernBoats,
  bedsBounce: Switch.BedsBounce,
  aquatic: Switch.Aquatic,
  modernMove: Switch.ModernMove,
  speedFactors: Switch.SpeedFactors,
  netherUpdate: Switch.NetherUpdate,
  cavesUpdate: Switch.CavesUpdate,
  fineReach: Switch.FineReach,
  supportingBlock: Switch.SupportingBlock,
  stepsToTops: Switch.StepsToTops,
  sweptEffects: Switch.SweptEffects,
  orbsBounce: Switch.OrbsBounce,
  springUpdate: Switch.SpringUpdate,
  restitution: Switch.Restitution,
};

const switchesByGame = new Map<string, number>();

function versionSwitchesOf(game: string): number {
  let bits = switchesByGame.get(game);
  if (bits === undefined) {
    const rules = rulesOf(game);
    bits = namesOf(SWITCH_CODES).reduce((sum, name) => sum + (rules[name] ? SWITCH_CODES[name] : 0), 0);
    switchesByGame.set(game, bits);
  }
  return bits;
}

/** A gravity that the user gives holds on the way up too. */
export function switchesOf({ gravity, acceleration }: EntityFields, preset: Preset, game: string): number {
  const isSlowFalling = preset.risingGravity !== undefined && (gravity ?? acceleration) === undefined;
  return (
    versionSwitchesOf(game) |
    (preset.kind === 'living' ? Switch.HasCutoff : 0) |
    (isSlowFalling ? Switch.SlowFalling : 0)
  );
}
