import { blankTable } from '../../engine/entities/entity-table.js';
import type { Sensor } from '../../engine/simulation/sensors.js';
import { readSnapshot, writeSnapshot } from '../../engine/snapshot/snapshot.js';
import { VoxelGrid } from '../../engine/voxels/grid.js';
import type { TerrainData } from '../../engine/voxels/terrain.js';
import type { Scenario } from '../../formats/scenario/scenario.js';

/** A scenario's terrain and sensors, as plain data that can go to any thread. */
export interface LaunchWorld {
  readonly game: string;
  readonly seed: number;
  readonly terrain: TerrainData;
  readonly sensors: readonly Sensor[];
}

/** The same world as bytes, which can go to any machine. */
export function sceneSnapshot(scenario: Scenario): Uint8Array {
  const { game, seed, sensors, terrain, terrainOptions } = scenario;
  return writeSnapshot({
    game,
    seed,
    tick: 0,
    nextId: 0,
    endedHash: 0n,
    sensors,
    terrain: { options: terrainOptions, grid: new VoxelGrid(terrain.grid), palette: terrain },
    entities: blankTable(0),
  });
}

export function readLaunchWorld(bytes: Uint8Array): LaunchWorld {
  const { game, seed, terrain, sensors } = readSnapshot(bytes);
  return { game, seed, terrain: terrain.data, sensors };
}
