// Which blocks a ball bounces off, and how hard. All are solid but air and those whose override gives them no shape.

import { toUnits } from '../../core/units.js';
import { type BlockName, formatBlockName } from '../../engine/voxels/block-name.js';
import { AIR_KINDS, isPassable } from '../../engine/voxels/materials.js';
import { type BlockOverrides, overrideRulesOf } from '../../engine/voxels/overrides.js';
import { spelledFor } from '../../engine/voxels/spelling.js';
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
  /** These tests are for the block states that the tag `air` gets wrong. The last one that matches wins. */
  private readonly exceptions: { readonly test: string; readonly isPassable: boolean }[] = [];
  /** For the blocks whose restitution the user has set, in units. Here too the last test that holds counts. */
  private readonly restitutions: { readonly test: string; readonly share: number }[];

  constructor(
    private readonly script: Script,
    overrides: BlockOverrides | undefined,
    game: string,
  ) {
    const all = overrideRulesOf(overrides).filter(([block]) => canExist(block));
    this.restitutions = all.flatMap(([block, { restitution }]) =>
      restitution === undefined ? [] : { test: this.testFor(spelledFor(block, game)), share: toUnits(restitution) },
    );
    const rules = all
      .filter(([, { shape }]) => shape !== undefined)
      .map(([block, override]) => ({ ...spelledFor(block, game), isPassable: isPassable(override) }));
    const passable = rules.filter(({ isPassable }) => isPassable);
    const isWholeKind = ({ properties }: BlockName) => Object.keys(properties).length === 0;
    const airs = [...AIR_KINDS].map((kind) => `minecraft:${kind}`);
    this.tags.set('air', [...airs, ...passable.filter(isWholeKind).map(({ kind }) => entryOf(kind))]);
    for (const { kind, properties, isPassable } of rules) {
      if (isWholeKind({ kind, properties }) || !passable.some((rule) => rule.kind === kind)) continue;
      this.exceptions.push({ test: this.testFor({ kind, properties }), isPassable });
    }
  }

  /** The score that holds the restitution of a bounce off the block last probed, and the lines that must set it first. */
  restitution(): { readonly score: string; readonly lines: Line[] } {
    const { script, restitutions } = this;
    const own = script.ofBall('restitution');
    if (restitutions.length === 0) return { score: own, lines: [] };
    const score = script.variable('restitution');
    const lookUp = () => [
      script.apply(score, '=', own),
      ...restitutions.map(({ test, share }) => script.execute([test], script.set(score, share))),
    ];
    return { score, lines: [script.call('internal/restitution', lookUp)] };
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
      ...exceptions.map(({ test, isPassable }) => script.execute([test], script.set(solid, Number(!isPassable)))),
      script.when(solid, 1, line),
    ];
  }

  /** A command that names a block which the game lacks does not load, so it names a tag of that one block. */
  private testFor({ kind, properties }: BlockName): string {
    const tag = `block/${kind.replace(':', '/')}`;
    this.tags.set(tag, [entryOf(kind)]);
    return `if ${PROBED} ${formatBlockName({ kind: `#${this.script.id(tag)}`, properties })}`;
  }
}
