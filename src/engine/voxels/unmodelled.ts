// The blocks that do something in the game which tickfall does not model, and to which kinds of entity.

import { Kind } from '../../../assembly/abi/game.js';

interface Gap {
  readonly blocks: RegExp;
  /** Default: all. */
  readonly kinds?: readonly Kind[];
  /** It completes "In the game, ...". */
  readonly effect: string;
}

const DAMAGEABLE = [Kind.Item, Kind.Orb, Kind.Minecart, Kind.Boat];

const GAPS: readonly Gap[] = [
  { blocks: /(^|_)rail$/, kinds: [Kind.Minecart], effect: 'a minecart follows rails' },
  { blocks: /^(lava|fire|soul_fire|cactus)$/, kinds: DAMAGEABLE, effect: 'that block destroys most such entities' },
  { blocks: /^hopper$/, kinds: [Kind.Item], effect: 'a hopper takes items in' },
  { blocks: /^(nether_portal|end_portal|end_gateway)$/, effect: 'a portal takes entities elsewhere' },
  { blocks: /^bubble_column$/, kinds: [Kind.Boat], effect: 'bubbles rock a boat, and then throw it up or sink it' },
  {
    blocks: /^powder_snow$/,
    kinds: [Kind.Living, Kind.FallingBlock],
    effect: 'powder snow may hold such an entity up',
  },
  { blocks: /^scaffolding$/, effect: 'scaffolding is solid only from above' },
];

/** The kernel also reports an item or an orb that comes to rest inside any block. */
const INSIDE_BLOCK = 'an item or an orb is pushed out of a block, in a random direction';

const bitsOf = ({ kinds }: Gap) => kinds?.reduce((bits, kind) => bits | (1 << kind), 0) ?? -1;

/** A bit for each `Kind` to which a kind of block does something that is not modelled. */
export function unmodelledKindsOf(blockKind: string): number {
  return GAPS.reduce((bits, gap) => (gap.blocks.test(blockKind) ? bits | bitsOf(gap) : bits), 0);
}

export function unmodelledEffectOf(blockKind: string, kind: Kind): string {
  return GAPS.find((gap) => gap.blocks.test(blockKind) && (bitsOf(gap) >> kind) & 1)?.effect ?? INSIDE_BLOCK;
}
