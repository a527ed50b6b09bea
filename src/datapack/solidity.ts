// Which blocks a ball bounces off: all but air, and those whose override gives them no shape.
import { type BlockName, formatBlockName } from '../voxels/block-name.js';
import { AIR_KINDS, materialOf } from '../voxels/materials.js';
import { type BlockOverrides, rulesOf } from '../voxels/overrides.js';
import { spelledFor } from '../voxels/spelling.js';
import type { Line, Script } from './script.js';

const PROBED = 'block $(x) $(y) $(z)';

/** The game skips an entry that is not required if it lacks that block. Otherwise it would refuse the whole tag. */
type TagEntry = string | { readonly id: string; readonly required: false };

const entryOf = (kind: string): TagEntry => ({ id: kind.includes(':') ? kind : `minecraft:${kind}`, required: false });

/** No block in the game has a property that its commands could not spell. */
const canExist = ({ properties }: BlockName) => /^\w*$/.test(Object.entries(properties).flat().join(''));

export class Solidity {
  /** The pack's block tags, by name. */
  readonly tags = new Map<string, readonly TagEntry[]>();
  /** For the states that the tag `air` gets wrong. The last test that holds counts. */
  private readonly exceptions: { readonly test: string; readonly isPassable: boolean }[] = [];

  constructor(
    private readonly script: Script,
    overrides: BlockOverrides | undefined,
    game: string,
  ) {
    const rules = rulesOf(overrides)
      .filter(([block, { shape }]) => shape !== undefined && canExist(block))
      .map(([block, override]) => ({ ...spelledFor(block, game), isPassable: materialOf(block, override).isPassable }));
    const passable = rules.filter(({ isPassable }) => isPassable);
    const isWholeKind = ({ properties }: BlockName) => Object.keys(properties).length === 0;
    const airs = [...AIR_KINDS].map((kind) => `minecraft:${kind}`);
    this.tags.set('air', [...airs, ...passable.filter(isWholeKind).map(({ kind }) => entryOf(kind))]);
    for (const { kind, properties, isPassable } of rules) {
      if (isWholeKind({ kind, properties }) || !passable.some((rule) => rule.kind === kind)) continue;
      // A command that names a block which the game lacks does not load, so it names a tag of that one block.
      const tag = `block/${kind.replace(':', '/')}`;
      this.tags.set(tag, [entryOf(kind)]);
      this.exceptions.push({ test: formatBlockName({ kind: `#${script.id(tag)}`, properties }), isPassable });
    }
  }

  /** Runs `line` if the block at the macro's x, y and z is solid. Above and below the world every test fails, as for air. */
  whenSolid(line: Line): Line[] {
    const { script, exceptions } = this;
    const isNotAir = `unless ${PROBED} #${script.id('air')}`;
    if (exceptions.length === 0) return [script.execute([isNotAir], line)];
    const solid = script.variable('solid');
    return [
      script.set(solid, 0),
      script.execute([isNotAir], script.set(solid, 1)),
      ...exceptions.map(({ test, isPassable }) =>
        script.execute([`if ${PROBED} ${test}`], script.set(solid, Number(!isPassable))),
      ),
      script.when(solid, 1, line),
    ];
  }
}
