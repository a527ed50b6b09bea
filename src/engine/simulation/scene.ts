import type { EntityGroup } from '../entities/groups.js';
import { VoxelGrid } from '../voxels/grid.js';
import type { TerrainData } from '../voxels/terrain.js';
import type { Sensor } from './sensors.js';

/** A terrain as a simulation has it: with a grid that tells of its edits. */
export interface Scene extends Omit<TerrainData, 'grid'> {
  readonly grid: VoxelGrid;
}

export function sceneFrom(terrain: TerrainData): Scene {
  return { ...terrain, grid: new VoxelGrid(terrain.grid) };
}

/** What the engine needs of a scenario, as plain data that can go to any thread. */
export interface ScenarioContent {
  readonly ticks: number;
  readonly seed: number;
  readonly game: string;
  /** @internal */
  readonly terrain: TerrainData;
  /** @internal In the order of their names. */
  readonly sensors: readonly Sensor[];
  /** @internal One for each entry of `entities`. */
  readonly groups: readonly EntityGroup[];
  readonly entityCount: number;
}
