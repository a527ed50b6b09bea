// Turns a scenario's terrain into boxes of one block each, small enough for the game's `fill`.

import { InputError } from '../../core/errors.js';
import { MAX_BUILD_COMMANDS, MAX_BUILT_BLOCKS, MAX_BUILT_COLUMNS } from '../../core/limits.js';
import { vectorToBlocks } from '../../core/units.js';
import {
  type BlockBox,
  boxAt,
  boxBetween,
  difference,
  overlapOf,
  perAxis,
  sizeOf,
  unionOf,
  type Vector,
} from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { VoxelGrid } from '../../engine/voxels/grid.js';
import { cornersOf } from '../../formats/scenario/groups.js';
import type { Scenario } from '../../formats/scenario/scenario.js';

/** A cube of this side has 32,768 blocks, which is the most that one `fill` may have. */
const SIDE = 32;
const GROUND_MARGIN_BLOCKS = 16;
/** A wider sensor is a boundary, and says nothing of where the scene is. */
const WIDEST_SENSOR_BLOCKS = 256;
const DONE = -1;

export const OVERWORLD: BlockBox = { low: [-Infinity, -64, -Infinity], high: [Infinity, 320, Infinity] };

export interface Fill extends BlockBox {
  /** An index into the terrain's materials. */
  readonly block: number;
}

export const volumeOf = (box: BlockBox): number => sizeOf(box).reduce((product, side) => product * side);

function tooMuch(limit: number, what: string): InputError {
  const problem = `a pack builds terrain of up to ${grouped(limit)} ${what}, and this has more`;
  return new InputError(`${problem}. Use a smaller scene, or export it without terrain.`, { field: ['world'] });
}

/** The ground under and around all that is in the scene. It is deep enough to give every pit a floor. */
function groundPatchOf({ terrain: { origin, parts = [] }, groups, sensors }: Scenario, ground: number): BlockBox[] {
  const around = (a: Vector, b: Vector) =>
    boxBetween(
      perAxis((axis) => Math.floor(a[axis])),
      perAxis((axis) => Math.floor(b[axis])),
    );
  const starts = groups.map((group) => cornersOf(group)).map(([low, high]) => around(low, high));
  const targets = sensors
    .flatMap(({ box }) => (box ? around(vectorToBlocks(box.low, origin), vectorToBlocks(box.high, origin)) : []))
    .filter((box) => Math.max(sizeOf(box)[0], sizeOf(box)[2]) <= WIDEST_SENSOR_BLOCKS);
  const scene = [...parts, ...starts, ...targets].reduce<BlockBox | undefined>(unionOf, undefined);
  if (!scene) return [];
  const floor = parts.reduce((least, { low }) => Math.min(least, low[1]), ground) - 1;
  const [{ low, high }, margin] = [scene, GROUND_MARGIN_BLOCKS];
  const bottom = Math.min(Math.max(floor, OVERWORLD.low[1]), ground - 1);
  return [{ low: [low[0] - margin, bottom, low[2] - margin], high: [high[0] + margin, ground, high[2] + margin] }];
}

/** The boxes whose blocks a pack places, at the game's coordinates. They may overlap. */
export function builtBoxesOf(scenario: Scenario): BlockBox[] {
  const { ground } = scenario.terrainOptions;
  return [...(scenario.terrain.parts ?? []), ...(ground === undefined ? [] : groundPatchOf(scenario, ground))];
}

/** Cuts boxes along a grid of columns, and lists the pieces in each. */
function byColumn(boxes: readonly BlockBox[]): BlockBox[][] {
  const columns = new Map<string, BlockBox[]>();
  for (const box of boxes) {
    for (let x = Math.floor(box.low[0] / SIDE) * SIDE; x < box.high[0]; x += SIDE) {
      for (let z = Math.floor(box.low[2] / SIDE) * SIDE; z < box.high[2]; z += SIDE) {
        const pieces = columns.get(`${x} ${z}`) ?? [];
        pieces.push(overlapOf(box, boxAt([x, box.low[1], z], [SIDE, Infinity, SIDE])) as BlockBox);
        if (columns.set(`${x} ${z}`, pieces).size > MAX_BUILT_COLUMNS)
          throw tooMuch(MAX_BUILT_COLUMNS, `columns of ${SIDE} by ${SIDE} blocks`);
      }
    }
  }
  return [...columns.values()];
}

/** Grows each box along x, then z, then y, for as long as it finds the same block. */
function mergedFills(pieces: readonly BlockBox[], blockAt: (place: Vector) => number): Fill[] {
  const bounds = pieces.reduce(unionOf);
  const [width, height, length] = sizeOf(bounds);
  const cells = new Int32Array(width * height * length).fill(DONE);
  const indexOf = (x: number, y: number, z: number) => (y * length + z) * width + x;
  const everyCell = (low: Vector, size: Vector, visit: (index: number, x: number, y: number, z: number) => boolean) => {
    for (let y = low[1]; y < low[1] + size[1]; y++)
      for (let z = low[2]; z < low[2] + size[2]; z++)
        for (let x = low[0]; x < low[0] + size[0]; x++) if (!visit(indexOf(x, y, z), x, y, z)) return false;
    return true;
  };
  const placeOf = (x: number, y: number, z: number): Vector => [
    bounds.low[0] + x,
    bounds.low[1] + y,
    bounds.low[2] + z,
  ];
  for (const piece of pieces) {
    everyCell(difference(piece.low, bounds.low), sizeOf(piece), (index, x, y, z) => {
      if (cells[index] === DONE) cells[index] = blockAt(placeOf(x, y, z));
      return true;
    });
  }
  const fills: Fill[] = [];
  everyCell([0, 0, 0], [width, height, length], (first, x, y, z) => {
    const block = cells[first];
    if (block === DONE) return true;
    const isAllBlock = (low: Vector, size: Vector) => everyCell(low, size, (index) => cells[index] === block);
    let [across, up, along] = [1, 1, 1];
    while (x + across < width && cells[first + across] === block) across++;
    while (z + along < length && isAllBlock([x, y, z + along], [across, 1, 1])) along++;
    const tallest = Math.min(height - y, Math.floor(SIDE ** 3 / (across * along)));
    while (up < tallest && isAllBlock([x, y + up, z], [across, 1, along])) up++;
    fills.push({ ...boxAt(placeOf(x, y, z), [across, up, along]), block });
    return everyCell([x, y, z], [across, up, along], (index) => {
      cells[index] = DONE;
      return true;
    });
  });
  return fills;
}

/** Covers the boxes with fills that do not overlap. Each list holds those of one column of four chunks. */
export function fillsByColumn({ terrain }: Scenario, boxes: readonly BlockBox[]): Fill[][] {
  const columns = byColumn(boxes);
  // Pieces that overlap have no more blocks than the box around them.
  const mostBlocksIn = (pieces: readonly BlockBox[]) =>
    Math.min(
      volumeOf(pieces.reduce(unionOf)),
      pieces.reduce((sum, piece) => sum + volumeOf(piece), 0),
    );
  if (columns.reduce((sum, pieces) => sum + mostBlocksIn(pieces), 0) > MAX_BUILT_BLOCKS)
    throw tooMuch(MAX_BUILT_BLOCKS, 'blocks, air included');
  const grid = new VoxelGrid(terrain.grid);
  let count = 0;
  return columns.map((pieces) => {
    const fills = mergedFills(pieces, (place) => grid.blockAt(difference(place, terrain.origin)));
    count += fills.length;
    if (count > MAX_BUILD_COMMANDS) throw tooMuch(MAX_BUILD_COMMANDS, 'commands');
    return fills;
  });
}
