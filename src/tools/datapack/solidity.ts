// Which blocks a ball bounces off, and how hard. All are solid but air and those whose override gives them no shape.

import { toUnits } from '../../core/units.js';
import { type BlockName, blockFromText, formatBlockName } from '../../engine/voxels/block-name.js';
import { isKnownKind, shapelessBlocks } from '../../engine/voxels/catalogue.js';
import { AIR_KINDS, isPassable } from '../../engine/voxels/materials.js';
import { type BlockOverrides, NO_COLLISION, overrideRulesOf } from '../../engine/voxels/overrides.js';
import { spelledFor } from '../../engine/voxels/spelling.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import type { Line, Script } from './script.js';

const PROBED = 'block $(x) $(y) $(z)';

/** The game skips an entry that is not required if it lacks that block. Otherwise it would refuse the whole tag. */
type TagEntry = string | { readonly id: string; readonly required: false };

const entryOf = (kind: string): TagEntry => ({ id: kind.includes(':') ? kind : `minecraft:${kind}`, required: false });

/** No block in the game has a name or a property that its commands could not spell. */
export const canExist = ({ kind, properties }: BlockName): boolean =>
  /^([a-z0-9_.-]+:)?[a-z0-9_./-]+$/.test(kind) && /^\w*$/.test(Object.entries(properties).flat().join(''));

const isWholeKind = ({ properties }: BlockName) => Object.keys(properties).length === 0;

/** The scenario's overrides, with one more for each of its unknown blocks that is passable, such as a mod's torch. */
export function overridesForPack({ terrain, terrainOptions: { blocks } }: Scenario): BlockOverrides | undefined {
  if (!blocks?.[NO_COLLISION]) return blocks;
  const unknown = terrain.materials.filter(({ name, isPassable }) => {
    const block = blockFromText(name);
    return isPassable && !isKnownKind(block.kind) && canExist(block);
  });
  return { ...blocks, ...Object.fromEntries(unknown.map(({ name }) => [name, { ...blocks[name], shape: 'none' }])) };
}

export class Solidity {
  /** The pack's block tags, by name. */
  readonly tags = new Map<string, readonly TagEntry[]>();
  /** A block is solid if it passes all of these, but for the exceptions. They fit one command. */
  private readonly conditions: string[];
  /** These tests are for the block states that the conditions get wrong. The last one that matches wins. */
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
    const ownKinds = new Set([...AIR_KINDS, ...rules.filter(isWholeKind).map(({ kind }) => kind)]);
    const shapeless = (overrides?.[NO_COLLISION] ? shapelessBlocks() : [])
      .map((block) => spelledFor(block, game))
      .filter(({ kind }) => !ownKinds.has(kind));
    const passable = [...shapeless, ...rules.filter(({ isPassable }) => isPassable)];
    const airs = [...AIR_KINDS].map((kind) => `minecraft:${kind}`);
    this.tags.set('air', [...airs, ...passable.filter(isWholeKind).map(({ kind }) => entryOf(kind))]);
    const patterns = ['air', ...this.tagByProperties(shapeless.filter((block) => !isWholeKind(block)))];
    this.conditions = patterns.map((pattern) => `unless ${PROBED} #${script.id(pattern)}`);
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
    const { script, conditions, exceptions } = this;
    if (exceptions.length === 0) return [script.execute(conditions, line)];
    const solid = script.variable('solid');
    return [
      script.set(solid, 0),
      script.execute(conditions, script.set(solid, 1)),
      ...exceptions.map(({ test, isPassable }) => script.execute([test], script.set(solid, Number(!isPassable)))),
      script.when(solid, 1, line),
    ];
  }

  /** Kinds that are passable in the same states, as all gates are when open, share a tag. Gives each tag with those properties. */
  private tagByProperties(blocks: readonly BlockName[]): Set<string> {
    const patterns = new Set<string>();
    for (const { kind, properties } of blocks) {
      const tag = `air_if/${Object.entries(properties).flat().join('_')}`;
      this.tags.set(tag, [...(this.tags.get(tag) ?? []), entryOf(kind)]);
      patterns.add(formatBlockName({ kind: tag, properties }));
    }
    return patterns;
  }

  /** The conditions that hold only if a ball passes the block at `place`. They may fail for one that it passes. */
  isSurelyPassable(place: string): string[] {
    const solidStates = this.exceptions.filter(({ isPassable }) => !isPassable);
    return [
      `if block ${place} #${this.script.id('air')}`,
      ...solidStates.map(({ test }) => test.replace(`if ${PROBED}`, () => `unless block ${place}`)),
    ];
  }

  /** A command that names a block which the game lacks does not load, so it names a tag of that one block. */
  private testFor({ kind, properties }: BlockName): string {
    const tag = `block/${kind.replace(':', '/')}`;
    this.tags.set(tag, [entryOf(kind)]);
    return `if ${PROBED} ${formatBlockName({ kind: `#${this.script.id(tag)}`, properties })}`;
  }
}
