import { AIR } from '../../assembly/contract/terrain.js';
import { InputError, underField } from '../core/errors.js';
import { MAX_BLOCK_KINDS } from '../core/limits.js';
import { grouped } from '../core/words.js';
import { type BlockName, formatBlockName, parseBlockName } from './block-name.js';
import { AIR_KINDS, type BlockOverride, type Material, materialOf } from './materials.js';

export type BlockOverrides = Readonly<Record<string, BlockOverride>>;

/** The block states of one world, numbered as they first appear. Numbers never change. */
export class Palette {
  readonly materials: Material[] = [materialOf(parseBlockName('air'), {})];
  private readonly indices = new Map<string, number>();
  private readonly overrides: readonly (readonly [BlockName, BlockOverride])[];

  constructor(overrides: BlockOverrides = {}) {
    const parsed = Object.entries(overrides).map(([name, override]) =>
      underField(['blocks', name], () => {
        const block = parseBlockName(name);
        if (AIR_KINDS.has(block.kind)) throw new InputError('air cannot be overridden. Fill it with another block.');
        return [block, override] as const;
      }),
    );
    // The more properties an override names, the later it applies.
    this.overrides = parsed.sort(([a], [b]) => Object.keys(a.properties).length - Object.keys(b.properties).length);
  }

  indexOf(name: string): number {
    const known = this.indices.get(name);
    if (known !== undefined) return known;
    const block = parseBlockName(name);
    const spelling = formatBlockName(block);
    const index = AIR_KINDS.has(block.kind) ? AIR : (this.indices.get(spelling) ?? this.add(block));
    this.indices.set(name, index).set(spelling, index);
    return index;
  }

  private add(block: BlockName): number {
    if (this.materials.length === MAX_BLOCK_KINDS) {
      throw new InputError(`a world holds at most ${grouped(MAX_BLOCK_KINDS)} block states. Use fewer kinds of block.`);
    }
    const matching = this.overrides.filter(
      ([{ kind, properties }]) =>
        kind === block.kind && Object.entries(properties).every(([key, value]) => block.properties[key] === value),
    );
    return this.materials.push(materialOf(block, Object.assign({}, ...matching.map(([, override]) => override)))) - 1;
  }
}
