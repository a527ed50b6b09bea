import { AIR } from '../../assembly/contract/terrain.js';
import { InputError, underField } from '../core/errors.js';
import { MAX_BLOCK_KINDS } from '../core/limits.js';
import { grouped } from '../core/words.js';
import { type BlockName, formatBlockName, parseBlockName } from './block-name.js';
import { allPropertiesOf, checkBlock, isKnownKind, modernised } from './catalogue.js';
import { AIR_KINDS, type BlockOverride, type Material, materialOf, overhangOf } from './materials.js';

export type BlockOverrides = Readonly<Record<string, BlockOverride>>;

export type KindSet = Pick<ReadonlySet<string>, 'has'>;

export function tooManyBlockStates(): InputError {
  return new InputError(`there are over ${grouped(MAX_BLOCK_KINDS)} block states. Use fewer kinds of block.`);
}

/** The block states of one world, numbered as they first appear. Numbers never change. */
export class Palette {
  readonly materials: Material[] = [materialOf(parseBlockName('air'), {})];
  /** That of all its materials. */
  overhang = overhangOf([]);
  private readonly indices = new Map<string, number>();
  /** The same for names as they were typed, which spares a host's every edit the parsing. */
  private readonly typedIndices = new Map<string, number>();
  private readonly overrides: readonly (readonly [BlockName, BlockOverride])[];

  /** An override may be of a block of the game, of one of `mapKinds`, or of one with a namespace of its own. */
  constructor(overrides: BlockOverrides = {}, mapKinds: KindSet = new Set()) {
    const parsed = Object.entries(overrides).map(([name, override]) =>
      underField(['blocks', name], () => {
        const block = modernised(parseBlockName(name));
        if (AIR_KINDS.has(block.kind)) throw new InputError('air cannot be overridden. Fill it with another block.');
        if (isKnownKind(block.kind) || !(block.kind.includes(':') || mapKinds.has(block.kind))) checkBlock(block);
        return [block, override] as const;
      }),
    );
    // The more properties an override names, the later it applies.
    this.overrides = parsed.sort(([a], [b]) => Object.keys(a.properties).length - Object.keys(b.properties).length);
  }

  /** Whether the game or an override says what this kind is. */
  describes(kind: string): boolean {
    return isKnownKind(kind) || this.overrides.some(([overridden]) => overridden.kind === kind);
  }

  /** Of a name that a user typed, which must be of a block that is described. */
  indexOfName(name: string): number {
    const known = this.typedIndices.get(name);
    if (known !== undefined) return known;
    const block = modernised(parseBlockName(name));
    if (isKnownKind(block.kind) || !this.describes(block.kind)) checkBlock(block);
    const index = this.indexOf(block);
    if (this.typedIndices.size < MAX_BLOCK_KINDS) this.typedIndices.set(name, index);
    return index;
  }

  indexOf(block: BlockName): number {
    if (AIR_KINDS.has(block.kind)) return AIR;
    const name = formatBlockName(block);
    const index = this.indices.get(name) ?? this.add(block);
    this.indices.set(name, index);
    return index;
  }

  private add(block: BlockName): number {
    if (this.materials.length === MAX_BLOCK_KINDS) throw tooManyBlockStates();
    const has = allPropertiesOf(block);
    const matching = this.overrides.filter(
      ([{ kind, properties }]) =>
        kind === block.kind && Object.entries(properties).every(([key, value]) => has[key] === value),
    );
    const material = materialOf(block, Object.assign({}, ...matching.map(([, override]) => override)));
    this.overhang = overhangOf([material], this.overhang);
    return this.materials.push(material) - 1;
  }
}
