import { Column } from '../../assembly/contract/entity.js';
import { collidingRange } from '../scenario/colliding.js';
import type { Scenario } from '../scenario/scenario.js';
import { type EntityTable, gather } from '../simulation/entity-table.js';
import { writeSnapshot } from '../snapshot/snapshot.js';
import { VoxelGrid } from '../voxels/grid.js';
import { ChunkWorld } from './chunk-world.js';

async function collidersAfterFirst(scenario: Scenario): Promise<EntityTable> {
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot, count } = world.load(collidingRange(scenario.groups.slice(1)) ?? { firstId: 0, count: 0 });
  const { columns } = world.simulation.store;
  const slots = Int32Array.from({ length: count }, (_, index) => firstSlot + index);
  return gather(
    columns,
    slots.filter((slot) => columns[Column.Layers][slot] !== 0),
  );
}

/** The world into which a scenario's first entity is launched: terrain and sensors, and if asked those that it may hit. */
export async function sceneSnapshot(scenario: Scenario, withColliders: boolean): Promise<Uint8Array> {
  const { game, seed, sensors, terrain, terrainOptions } = scenario;
  return writeSnapshot({
    game,
    seed,
    tick: 0,
    nextId: withColliders ? scenario.entityCount : 0,
    endedHash: 0n,
    sensors,
    terrain: { options: terrainOptions, grid: new VoxelGrid(terrain.grid), palette: terrain },
    entities: withColliders ? await collidersAfterFirst(scenario) : { count: 0, columns: [] },
  });
}
