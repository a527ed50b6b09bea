import { collidingRange } from '../../engine/entities/colliding.js';
import { blankTable, type EntityTable, gather } from '../../engine/entities/entity-table.js';
import { ChunkWorld } from '../../engine/simulation/chunk-world.js';
import { readSnapshot, writeSnapshot } from '../../engine/snapshot/snapshot.js';
import { VoxelGrid } from '../../engine/voxels/grid.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import type { Company } from '../../formats/scenario/sweep/launch.js';

async function othersOf(scenario: Scenario, company: Company): Promise<EntityTable> {
  if (company === 'none') return blankTable(0);
  const all = { firstId: 1, count: scenario.entityCount - 1 };
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot, count } = world.load(company === 'all' ? all : (collidingRange(scenario.groups.slice(1)) ?? all));
  const { columns } = world.simulation.store;
  const slots = Int32Array.from({ length: count }, (_, index) => firstSlot + index);
  return gather(
    columns,
    slots.filter((slot) => company === 'all' || columns.layers[slot] !== 0),
  );
}

/** The world into which a scenario's first entity is launched, as plain data that can go to any thread. */
export interface LaunchWorld extends Pick<Scenario, 'game' | 'seed' | 'terrain' | 'sensors'> {
  readonly others: EntityTable;
}

export async function launchWorldOf(scenario: Scenario, company: Company): Promise<LaunchWorld> {
  const { game, seed, terrain, sensors } = scenario;
  return { game, seed, terrain, sensors, others: await othersOf(scenario, company) };
}

/** The same world as bytes, which can go to any machine. */
export function sceneSnapshot(scenario: Scenario, others = blankTable(0)): Uint8Array {
  const { game, seed, sensors, terrain, terrainOptions } = scenario;
  return writeSnapshot({
    game,
    seed,
    tick: 0,
    nextId: others.count === 0 ? 0 : scenario.entityCount,
    endedHash: 0n,
    sensors,
    terrain: { options: terrainOptions, grid: new VoxelGrid(terrain.grid), palette: terrain },
    entities: structuredClone(others),
  });
}

export function readLaunchWorld(bytes: Uint8Array): LaunchWorld {
  const { game, seed, terrain, sensors, entities } = readSnapshot(bytes);
  return { game, seed, terrain: terrain.data, sensors, others: entities };
}
