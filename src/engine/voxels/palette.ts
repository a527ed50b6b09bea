import { AIR } from '../../../assembly/abi/terrain.js';
import { type Rules, rulesOf } from '../../analytic/game/rules.js';
import { isBefore } from '../../analytic/game-version.js';
import { InputError } from '../../core/errors.js';
import { MAX_BLOCK_KINDS } from '../../core/limits.js';
import { grouped } from '../../core/words.js';
import { unknownBlockWarnings } from './block-map.js';
import { type BlockName, blockFromText, formatBlockName, parseBlockName } from './block-name.js';
import { allPropertiesOf, assumedFamilyOf, CATALOGUE_GAME, checkBlock, isKnownKind, shapeOf } from './catalogue.js';
import { AIR_KINDS, type BlockOverride, type Material, materialOf, overhangOf } from './materials.js';
import { type BlockOverrides, NO_COLLISION, type OverrideRule, overrideRulesOf } from './overrides.js';
import { matches, typedBlockOfGame, unmistakable } from './spelling.js';

export function tooManyBlockStates(): InputError {
  return new InputError(`there are over ${grouped(MAX_BLOCK_KINDS)} block states. Use fewer kinds of block.`);
}

/** The block states of one world, numbered as they first appear. Numbers never change. */
export class Palette {
  readonly materials: Material[] = [];
  /** That of all its materials. */
  overhang = overhangOf([]);
  /** What was assumed of the unknown blocks that were named to it. */
  readonly warnings = new Set<string>();
  /** The block of each material after air. */
  readonly blocks: BlockName[] = [];
  private readonly indices = new Map<string, number>();
  /** The same for names as they were typed, which spares a host's every edit the parsing. */
  private readonly typedIndices = new Map<string, number>();
  private readonly kinds = new Set<string>();
  private readonly overrides: readonly OverrideRule[];
  private readonly ofNoCollision: BlockOverride | undefined;
  private readonly rules: Rules;

  /** `overrides` have today's names. Names that users type later are read as `game` writes them. */
  constructor(
    overrides: BlockOverrides | undefined,
    private readonly game: string,
  ) {
    this.overrides = overrideRulesOf(overrides);
    this.ofNoCollision = overrides?.[NO_COLLISION];
    this.rules = rulesOf(game);
    this.materials.push(materialOf(parseBlockName('air'), () => ({}), this.rules));
  }

  /** Whether the game or an override says what this block is. An override without a shape leaves a family's to guess. */
  describes(block: BlockName): boolean {
    if (isKnownKind(block.kind)) return true;
    const own = this.overrides.filter(([{ kind }]) => kind === block.kind);
    return own.some(([, { shape }]) => shape !== undefined || !assumedFamilyOf(block));
  }

  /** Of a name that a user typed. */
  indexOfName(name: string): number {
    const known = this.typedIndices.get(name);
    if (known !== undefined) return known;
    // A map may have brought in a name that does not parse.
    const typed = this.kinds.has(name) ? blockFromText(name) : parseBlockName(name);
    const block = typedBlockOfGame(typed, this.game);
    if (isKnownKind(block.kind) || !this.admits(block)) checkBlock(block, this.game);
    const isNew = !this.kinds.has(block.kind);
    const index = this.indexOf(block);
    if (isNew && !this.describes(block))
      for (const warning of unknownBlockWarnings([{ block }])) this.warnings.add(warning);
    if (this.typedIndices.size < MAX_BLOCK_KINDS) this.typedIndices.set(name, index);
    return index;
  }

  /** Of a block with today's name. */
  indexOf(given: BlockName): number {
    if (AIR_KINDS.has(given.kind)) return AIR;
    const block = unmistakable(given, this.game);
    const name = formatBlockName(block);
    const index = this.indices.get(name) ?? this.add(block);
    this.indices.set(name, index);
    return index;
  }

  /** Whether there is reason to take an unknown name for a block, and not for a slip of the hand. */
  private admits(block: BlockName): boolean {
    const isOfMod = block.kind.includes(':') && assumedFamilyOf(block) !== undefined;
    const isOverridden = this.overrides.some(([{ kind }]) => kind === block.kind);
    return isOfMod || isOverridden || this.kinds.has(block.kind) || isBefore(CATALOGUE_GAME, this.game);
  }

  private overrideOf(block: BlockName): BlockOverride {
    const state = { kind: block.kind, properties: allPropertiesOf(block) };
    return Object.assign(
      {},
      this.ofNoCollision && shapeOf(block).length === 0 ? this.ofNoCollision : {},
      ...this.overrides.flatMap(([pattern, override]) => (matches(state, pattern) ? [override] : [])),
    );
  }

  private add(block: BlockName): number {
    if (this.materials.length === MAX_BLOCK_KINDS) throw tooManyBlockStates();
    const material = materialOf(block, (each) => this.overrideOf(each), this.rules);
    this.overhang = overhangOf([material], this.overhang);
    this.kinds.add(block.kind);
    this.blocks.push(block);
    return this.materials.push(material) - 1;
  }
}
