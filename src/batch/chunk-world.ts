import type { RecordListener } from '../kernel/kernel.js';
import type { ScenarioContent } from '../scenario/scenario.js';
import { type Span, spawnSpan } from '../scenario/spawn.js';
import { FIRST_SLOT } from '../simulation/entity-store.js';
import { Simulation } from '../simulation/simulation.js';
import { VoxelGrid } from '../voxels/grid.js';
import type { Chunk } from './job.js';

/** One world, used again for each chunk: its terrain, its cache of empty space and its bitecs entities stay. */
export class ChunkWorld {
  private count = 0;

  private constructor(
    readonly simulation: Simulation,
    private readonly scenario: ScenarioContent,
  ) {}

  static async create(scenario: ScenarioContent, onRecords: RecordListener): Promise<ChunkWorld> {
    const { terrain } = scenario;
    const simulation = await Simulation.create({ ...terrain, grid: new VoxelGrid(terrain.grid) }, onRecords);
    simulation.sensors.replace(scenario.sensors);
    return new ChunkWorld(simulation, scenario);
  }

  /** Goes back to tick 0, with this chunk's entities in place of the last one's. Returns where its own are. */
  load({ firstId, count, among = { firstId, count } }: Chunk): Span {
    const { simulation } = this;
    simulation.store.reserve(FIRST_SLOT + among.count);
    // bitecs gives back the id that it took last, so the slots stay one run.
    for (; this.count < among.count; this.count++) simulation.store.add();
    while (this.count > among.count) simulation.store.remove([FIRST_SLOT + --this.count]);
    simulation.tick = 0;
    spawnSpan(simulation, this.scenario, { ...among, firstSlot: FIRST_SLOT });
    return { firstId, count, firstSlot: FIRST_SLOT + firstId - among.firstId };
  }
}
