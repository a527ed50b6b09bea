// Warnings about scenarios that are valid, but are probably a mistake for someone who aims or sweeps a throw.

import { AIR } from '../../../assembly/abi/terrain.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { getPreset, isGamePreset } from '../../analytic/presets.js';
import { describeAt, type FieldPath } from '../../core/errors.js';
import { vectorToBlocks } from '../../core/units.js';
import { AXES, moved, perAxis, type Vector } from '../../core/vector.js';
import { vectorIn } from '../../engine/entities/body.js';
import { RULES } from '../../engine/entities/codes.js';
import { POSITION } from '../../engine/entities/columns.js';
import { contactRulesOf } from '../../engine/entities/groups.js';
import { NO_GROUND_Y, VoxelGrid } from '../../engine/voxels/grid.js';
import { fillsItsCell } from '../../engine/voxels/materials.js';
import type { Scenario } from './scenario.js';
import { sweepOf } from './sweep/row.js';

/** About as far as an arrow flies. */
const FAR_BLOCKS = 128;
const MOST_TARGET_BLOCKS = 4096;

const listed = (point: Vector) => `[${point.join(', ')}]`;

function warningAt({ locate }: Scenario, field: FieldPath, warning: string): string[] {
  return [describeAt(locate({ field }), warning)];
}

/** The game's rule buries nothing, so only this shows that the position of an entry's first entity is inside a block's shape. */
export function startsInsideShape({ terrain: { origin, grid, materials }, groups }: Scenario, entry = 0): boolean {
  const first = groups[entry];
  if (!contactRulesOf(first).includes('game')) return false;
  const start = vectorIn(first.body, POSITION);
  const cell = perAxis((axis) => Math.floor(start[axis] / UNITS_PER_BLOCK));
  const within = perAxis((axis) => start[axis] - cell[axis] * UNITS_PER_BLOCK);
  const { boxes } = materials[new VoxelGrid(grid).blockAt(perAxis((axis) => cell[axis] - origin[axis]))];
  return boxes.some((box) => AXES.every((axis) => box[axis] <= within[axis] && within[axis] < box[3 + axis]));
}

export const INSIDE_BLOCK = 'is inside a block. Move it into the open, or check "at" of the import.';

/** Warns about the place where the first entity of an entry starts. */
export function startWarnings(scenario: Scenario, watch = 0, entry = scenario.firstEntry): string[] {
  const { terrain, groups, game } = scenario;
  const { origin, grid, materials } = terrain;
  const start = vectorToBlocks(vectorIn(groups[watch].body, POSITION));
  const cell = perAxis((axis) => Math.floor(start[axis]) - origin[axis]);
  const { built } = grid;
  const field = ['entities', watch, 'position'];
  if (built && grid.groundY === NO_GROUND_Y) {
    const gapOn = (axis: number) => Math.max(built.low[axis] - cell[axis], cell[axis] - built.high[axis]);
    const { low, high } = moved(built, origin);
    const warning = `is far from all blocks, which lie between ${listed(low)} and ${listed(high)}. Check "at" of the import.`;
    if (Math.max(gapOn(0), gapOn(2)) > FAR_BLOCKS) return warningAt(scenario, field, warning);
  }
  if (startsInsideShape(scenario, watch)) return warningAt(scenario, field, INSIDE_BLOCK);
  const preset = entry?.preset;
  const isThrown = isGamePreset(preset) && getPreset(preset, { game }).speed !== undefined;
  const below = materials[new VoxelGrid(grid).blockAt([cell[0], cell[1] - 1, cell[2]])];
  const isOnFloor = Number.isInteger(start[1]) && below.boxes.length > 0;
  return isThrown && isOnFloor
    ? warningAt(scenario, field, "is on the floor. A player's throw starts 1.52 above the feet.")
    : [];
}

/** Warns if no launch can enter the target. Call it for a sweep that has no hit. */
export function targetWarnings(scenario: Scenario): string[] {
  const { variation } = sweepOf(scenario);
  const box = scenario.sensors.find(({ name }) => name === variation.data.sweep.target)?.box;
  if (!box || variation.changes('world', 'sensors')) return [];
  // A box that lies against the sensor touches it.
  const first = perAxis((axis) => Math.floor((box.low[axis] - 1) / UNITS_PER_BLOCK));
  const last = perAxis((axis) => Math.floor(box.high[axis] / UNITS_PER_BLOCK));
  if (AXES.reduce<number>((blocks, axis) => blocks * (last[axis] - first[axis] + 1), 1) > MOST_TARGET_BLOCKS) return [];
  const grid = new VoxelGrid(scenario.terrain.grid);
  const isPoint = RULES[contactRulesOf(scenario.groups[variation.watch])[0]].isPoint;
  const { materials } = scenario.terrain;
  const hasRoom = (block: number) =>
    isPoint ? block === AIR || materials[block].isPassable : !fillsItsCell(materials[block]);
  for (let x = first[0]; x <= last[0]; x++)
    for (let y = first[1]; y <= last[1]; y++)
      for (let z = first[2]; z <= last[2]; z++) if (hasRoom(grid.blockAt([x, y, z]))) return [];
  const why = isPoint
    ? ' To the scoreboard rule, every block but air is a whole cube. To let balls through grass, water and the like, put no_collision: { shape: none } in world.blocks.'
    : '';
  return warningAt(scenario, ['sweep', 'target'], `has no air in it.${why} Check that a launch can get there.`);
}
