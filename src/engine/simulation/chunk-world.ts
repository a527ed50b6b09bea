import type { IdRange } from '../entities/groups.js';
import type { RecordListener } from '../kernel/kernel.js';
import { FIRST_SLOT } from './entity-store.js';
import { type ScenarioContent, sceneFrom } from './scene.js';
import { Simulation } from './simulation.js';
import { type Span, spawnSpan } from './spawn-groups.js';

export interface Chunk extends IdRange {
  /** Set if its entities meet others. These are all that must be simulated with them, themselves included. */
  readonly among?: IdRange;
}

/** One world, used again for each chunk: its terrain, its cache of empty space and its bitecs entities stay. */
export class ChunkWorld {
  private count = 0;

  private constructor(
    readonly simulation: Simulation,
    private readonly scenario: ScenarioContent,
  ) {}

  static async create(scenario: ScenarioContent, onRecords: RecordListener): Promise<ChunkWorld> {
    const simulation = await Simulation.create(sceneFrom(scenario.terrain), onRecords);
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
    simulation.kernel.counts.fill(0n);
    spawnSpan(simulation, this.scenario, { ...among, firstSlot: FIRST_SLOT });
    return { firstId, count, firstSlot: FIRST_SLOT + firstId - among.firstId };
  }
}
