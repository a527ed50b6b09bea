// A world's blocks as users address them: by name, at the game's coordinates.

import { AIR, CELL_BIAS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError, underField } from '../../core/errors.js';
import { RANGE_BLOCKS, REACH_BLOCKS } from '../../core/limits.js';
import { vectorToUnits } from '../../core/units.js';
import {
  AXES,
  AXIS_NAMES,
  type Axis,
  type BlockBox,
  boxAt,
  boxBetween,
  moved,
  overlapOf,
  perAxis,
  type UnitBox,
  type Vector,
  ZERO,
} from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { type BlockMap, SAID_AIR, sectionsOf, warningsOf } from './block-map.js';
import { emptyGrid, type GridData, KEEP, NO_GROUND_Y, VoxelGrid } from './grid.js';
import { GridHistory } from './history.js';
import type { Material } from './materials.js';
import type { BlockOverrides } from './overrides.js';
import { Palette } from './palette.js';
import { SECTION_SIZE, type Section } from './section.js';

const GROUND_BLOCK = 'stone';

/** The cube that fills what is not loaded, unless that is air. */
const UNLOADED_BLOCK = { kind: 'unloaded', properties: {} };

export const UNLOADED_MODES = ['air', 'solid', 'wait'] as const;

/** A ground further from the origin than this is out of every entity's reach either way. */
const MAX_GROUND_Y = CELL_BIAS - SECTION_SIDE;

export interface TerrainOptions {
  /** Everything below this y is stone. */
  readonly ground?: number;
  /** Heights, and entities of the scoreboard rule, stay within 20,000 blocks of it. */
  readonly origin?: Vector;
  /** Changes to blocks' shape, restitution, slipperiness and damping, by name. */
  readonly blocks?: BlockOverrides;
  /** What entities make of space that was never loaded or filled, above any `ground`. Default: air. */
  readonly unloaded?: (typeof UNLOADED_MODES)[number];
}

/** All that a simulation needs of a terrain, as plain data. */
export interface TerrainData {
  readonly origin: Vector;
  readonly materials: readonly Material[];
  readonly grid: GridData;
  /** The block at whose border entities wait, or air if there is none. */
  readonly borderBlock: number;
  /** The boxes of a scenario's imports and fills, at the game's coordinates. The grid does not tell their air from the sky. */
  readonly parts?: readonly BlockBox[];
}

/** `reach` is how far the point may be on x and z. */
export function isInRange(point: Vector, origin: Vector, reach = REACH_BLOCKS): boolean {
  return (
    Math.abs(point[0] - origin[0]) <= reach &&
    Math.abs(point[1] - origin[1]) <= RANGE_BLOCKS &&
    Math.abs(point[2] - origin[2]) <= reach
  );
}

export function checkInRange(point: Vector, origin: Vector, field?: string, reach = REACH_BLOCKS): void {
  if (isInRange(point, origin, reach)) return;
  const limitOn = (axis: Axis) => (axis === 1 ? RANGE_BLOCKS : reach);
  const axis = AXES.find((each) => Math.abs(point[each] - origin[each]) > limitOn(each)) as Axis;
  const place = `${AXIS_NAMES[axis]} = ${point[axis]} is over ${grouped(limitOn(axis))} blocks from the origin`;
  const reason = axis !== 1 && reach < REACH_BLOCKS ? ', which is the range of the scoreboard rule' : '';
  throw new InputError(
    `${place} [${origin.join(', ')}]${reason}. Move it closer, or set the world's origin near it.`,
    field ? { field: [field] } : {},
  );
}

/** A box of blocks, faces included, in units from the origin. Refuses one that is out of range, or has no volume. */
export function solidBox(min: Vector, max: Vector, origin: Vector): UnitBox {
  checkInRange(min, origin, 'min');
  checkInRange(max, origin, 'max');
  const low = vectorToUnits(min, origin);
  const high = vectorToUnits(max, origin);
  if (low[0] < high[0] && low[1] < high[1] && low[2] < high[2]) return { low, high };
  const flat = AXES.find((axis) => low[axis] >= high[axis]) as Axis;
  const problem = `${max[flat]} is not above min ${min[flat]} on ${AXIS_NAMES[flat]}`;
  throw new InputError(`${problem}. Give the box some volume: [0, 0, 0] to [1, 1, 1] is one block.`, {
    field: ['max'],
  });
}

export class Terrain {
  readonly origin: Vector;
  readonly grid: VoxelGrid;
  readonly palette: Palette;
  /** A scenario lists its imports and fills here. A live world does not, as its edits have no end. */
  readonly parts: BlockBox[] = [];
  private readonly skyBlock: number;
  private readonly groundBlock: number;
  /** Whether the game's sections are the grid's. */
  private readonly isAligned: boolean;
  private versions: GridHistory | undefined;

  /** `options.blocks` has today's names, as `overridesOfGame` gives them. Later edits have those of `game`. */
  constructor(
    readonly options: TerrainOptions,
    private readonly game: string,
    grid?: GridData,
  ) {
    const { ground, origin = ZERO, blocks, unloaded = 'air' } = options;
    this.origin = Object.freeze([...origin]);
    this.isAligned = origin.every((coordinate) => coordinate % SECTION_SIDE === 0);
    this.palette = new Palette(blocks, game);
    this.skyBlock = unloaded === 'air' ? AIR : this.palette.indexOf(UNLOADED_BLOCK);
    this.groundBlock = ground === undefined ? this.skyBlock : this.palette.indexOfName(GROUND_BLOCK);
    const groundY = Math.max(NO_GROUND_Y, Math.min((ground ?? -Infinity) - origin[1], MAX_GROUND_Y));
    this.grid = new VoxelGrid(grid ?? emptyGrid(groundY, this.groundBlock, this.skyBlock));
  }

  /** A copy whose blocks have other overrides. It shares this one's memory until it is edited, so this one must not be. */
  fork(blocks: BlockOverrides | undefined): Terrain {
    const copies = new Map<Section, Section>();
    const sections = new Map<number, Section>();
    for (const [key, section] of this.grid.data.sections) {
      const copy = copies.get(section) ?? { ...section, isFrozen: true };
      copies.set(section, copy);
      sections.set(key, copy);
    }
    const fork = new Terrain({ ...this.options, blocks }, this.game, { ...this.grid.data, sections });
    for (const block of this.palette.blocks) fork.palette.indexOf(block);
    for (const part of this.parts) fork.parts.push(part);
    return fork;
  }

  get data(): TerrainData {
    const borderBlock = this.options.unloaded === 'wait' ? this.skyBlock : AIR;
    return {
      origin: this.origin,
      materials: this.palette.materials,
      grid: this.grid.data,
      borderBlock,
      parts: this.parts,
    };
  }

  /** Until it is first asked for, edits keep no record. */
  get history(): GridHistory {
    this.versions ??= new GridHistory(this.grid);
    return this.versions;
  }

  blockAt(position: Vector): string {
    return this.palette.materials[this.grid.blockAt(this.fromOrigin(boxBetween(position, position)).low)].name;
  }

  /** Both corners are included. `block` is a name, or an index into the palette. */
  fill(from: Vector, to: Vector, block: string | number): void {
    const box = this.fromOrigin(boxBetween(from, to));
    const index = typeof block === 'number' ? block : underField(['block'], () => this.palette.indexOfName(block));
    this.edit(box, () => this.grid.fill(box, index));
  }

  /** The map's air replaces what is there; its structure voids do not. Returns the warnings about it. */
  paste(map: BlockMap, at: Vector): string[] {
    const box = this.fromOrigin(boxAt(at, map.size));
    const translation = Int32Array.from(map.palette, (block, index) =>
      index === SAID_AIR || map.counts[index] > 0 ? this.palette.indexOf(block) : KEEP,
    );
    const shift = perAxis((axis) => box.low[axis] - map.gridCorner[axis]);
    this.edit(box, () => {
      for (const air of map.airBoxes) this.grid.fill(moved(air, shift), AIR);
      for (const { at: place, blocks } of sectionsOf(map)) {
        const corner = perAxis((axis) => box.low[axis] + place[axis]);
        this.grid.paste({ size: SECTION_SIZE, blocks }, corner, translation, box);
      }
    });
    return warningsOf(map, (block) => this.palette.describes(block));
  }

  /**
   * `section` counts the game's sections, which are the grid's only where the origin is a multiple of 16. `blocks` is
   * one palette index for all cells, or an array that the terrain then owns.
   */
  loadSection(section: Vector, blocks: number | Uint16Array): void {
    const box = this.boxOfSection(section);
    this.edit(box, () => {
      if (this.isAligned) this.grid.setSection(box, blocks);
      else if (typeof blocks === 'number') this.grid.fill(box, blocks);
      else this.grid.paste({ size: SECTION_SIZE, blocks }, box.low, Int32Array.from(this.palette.materials.keys()));
    });
  }

  unloadSection(section: Vector): void {
    const box = this.boxOfSection(section);
    const ground = overlapOf(box, { low: box.low, high: [box.high[0], this.grid.data.groundY, box.high[2]] });
    this.edit(box, () => {
      if (this.isAligned) return this.grid.dropSection(box);
      this.grid.fill(box, this.skyBlock);
      if (ground) this.grid.fill(ground, this.groundBlock);
    });
  }

  /** A write that passes a limit half way is taken back. */
  private edit(box: BlockBox, write: () => void): void {
    const before = this.grid.hasRoomFor(box) ? undefined : this.history.save();
    try {
      write();
    } catch (error) {
      if (before) this.history.revert(before);
      throw error;
    }
    this.grid.tidy(box);
    this.versions?.releaseStale();
  }

  private boxOfSection(section: Vector): BlockBox {
    const corner = perAxis((axis) => section[axis] * SECTION_SIDE);
    return underField(['section'], () => this.fromOrigin(boxAt(corner, SECTION_SIZE)));
  }

  private fromOrigin({ low, high }: BlockBox): BlockBox {
    checkInRange(low, this.origin);
    checkInRange(
      perAxis((axis) => high[axis] - 1),
      this.origin,
    );
    return {
      low: perAxis((axis) => low[axis] - this.origin[axis]),
      high: perAxis((axis) => high[axis] - this.origin[axis]),
    };
  }
}
