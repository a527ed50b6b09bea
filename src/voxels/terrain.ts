// A world's blocks as users address them: by name, at the game's coordinates.
import { AIR, CELL_BIAS, SECTION_SIDE } from '../../assembly/contract/terrain.js';
import { InputError, underField } from '../core/errors.js';
import { RANGE_BLOCKS } from '../core/limits.js';
import {
  AXES,
  AXIS_NAMES,
  type Axis,
  type BlockBox,
  boxAt,
  boxBetween,
  moved,
  perAxis,
  type Vector,
  ZERO,
} from '../core/vector.js';
import { grouped } from '../core/words.js';
import { type BlockMap, SAID_AIR, sectionsOf, warningsOf } from './block-map.js';
import { emptyGrid, type GridData, KEEP, NO_GROUND_Y, SECTION_SIZE, VoxelGrid } from './grid.js';
import type { Material } from './materials.js';
import { type BlockOverrides, Palette } from './palette.js';

const GROUND_BLOCK = 'stone';

/** A ground further from the origin than this is out of every entity's reach either way. */
const MAX_GROUND_Y = CELL_BIAS - SECTION_SIDE;

export interface TerrainOptions {
  /** Everything below this y is stone. */
  readonly ground?: number;
  /** Entities and blocks stay within 20,000 blocks of it. */
  readonly origin?: Vector;
  /** Changes to blocks' shape, restitution and slipperiness, by name. */
  readonly blocks?: BlockOverrides;
}

/** All that a simulation needs of a terrain, as plain data. */
export interface TerrainData {
  readonly origin: Vector;
  readonly materials: readonly Material[];
  readonly grid: GridData;
}

function axisOutOfRange(point: Vector, origin: Vector): Axis | undefined {
  return AXES.find((axis) => Math.abs(point[axis] - origin[axis]) > RANGE_BLOCKS);
}

export function isInRange(point: Vector, origin: Vector): boolean {
  return axisOutOfRange(point, origin) === undefined;
}

export function checkInRange(point: Vector, origin: Vector): void {
  const axis = axisOutOfRange(point, origin);
  if (axis === undefined) return;
  const place = `${AXIS_NAMES[axis]} = ${point[axis]} is over ${grouped(RANGE_BLOCKS)} blocks from the origin`;
  throw new InputError(`${place} [${origin.join(', ')}]. Move it closer, or set the world's origin near it.`);
}

export class Terrain {
  readonly origin: Vector;
  readonly grid: VoxelGrid;
  private readonly palette: Palette;

  /** `mapKinds` are the kinds of block in maps that are to be pasted, which `blocks` may then override. */
  constructor({ ground, origin = ZERO, blocks }: TerrainOptions, mapKinds?: ReadonlySet<string>) {
    this.origin = origin;
    this.palette = new Palette(blocks, mapKinds);
    this.grid = new VoxelGrid(
      ground === undefined
        ? emptyGrid(NO_GROUND_Y, AIR)
        : emptyGrid(
            Math.max(NO_GROUND_Y, Math.min(ground - origin[1], MAX_GROUND_Y)),
            this.palette.indexOfName(GROUND_BLOCK),
          ),
    );
  }

  get data(): TerrainData {
    return { origin: this.origin, materials: this.palette.materials, grid: this.grid.data };
  }

  blockAt(position: Vector): string {
    return this.palette.materials[this.grid.blockAt(this.fromOrigin(boxBetween(position, position)).low)].name;
  }

  /** Both corners are included. */
  fill(from: Vector, to: Vector, block: string): void {
    const box = this.fromOrigin(boxBetween(from, to));
    this.grid.fill(
      box,
      underField(['block'], () => this.palette.indexOfName(block)),
    );
  }

  /** The map's air replaces what is there; its structure voids do not. Returns the warnings about it. */
  paste(map: BlockMap, at: Vector): string[] {
    const box = this.fromOrigin(boxAt(at, map.size));
    const translation = Int32Array.from(map.palette, (block, index) =>
      index === SAID_AIR || map.counts[index] > 0 ? this.palette.indexOf(block) : KEEP,
    );
    const shift = perAxis((axis) => box.low[axis] - map.gridCorner[axis]);
    for (const air of map.airBoxes) this.grid.fill(moved(air, shift), AIR);
    for (const { at: place, blocks } of sectionsOf(map)) {
      this.grid.paste(
        { size: SECTION_SIZE, blocks },
        perAxis((axis) => box.low[axis] + place[axis]),
        translation,
        box,
      );
    }
    return warningsOf(map, (kind) => this.palette.describes(kind));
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
