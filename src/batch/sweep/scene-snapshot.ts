import { collidingRange } from '../../engine/entities/colliding.js';
import { blankTable, type EntityTable, gather } from '../../engine/entities/entity-table.js';
import { ChunkWorld } from '../../engine/simulation/chunk-world.js';
import { writeSnapshot } from '../../engine/snapshot/snapshot.js';
import { VoxelGrid } from '../../engine/voxels/grid.js';
import type { Scenario } from '../../formats/scenario/scenario.js';

async function collidersAfterFirst(scenario: Scenario): Promise<EntityTable> {
  const world = await ChunkWorld.create(scenario, () => {});
  const { firstSlot, count } = world.load(collidingRange(scenario.groups.slice(1)) ?? { firstId: 0, count: 0 });
  const { columns } = world.simulation.store;
  const slots = Int32Array.from({ length: count }, (_, index) => firstSlot + index);
  return gather(
    columns,
    slots.filter((slot) => columns.layers[slot] !== 0),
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
    entities: withColliders ? await collidersAfterFirst(scenario) : blankTable(0),
  });
}
