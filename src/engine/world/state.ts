// All that a live world is. The other files of this folder are the things that can be done to it.

import { Counter } from '../../../assembly/abi/counters.js';
import { RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { DEFAULT_GAME } from '../../analytic/game-version.js';
import { InputError } from '../../core/errors.js';
import { MAX_EVENTS_PER_STEP, MAX_TICKS } from '../../core/limits.js';
import { grouped } from '../../core/words.js';
import { EventLog, type WorldEvent } from '../simulation/events.js';
import type { CheckedWorldOptions } from '../simulation/options.js';
import type { Scene } from '../simulation/scene.js';
import type { Sensor } from '../simulation/sensors.js';
import { Simulation } from '../simulation/simulation.js';
import { addMeeting, type Meetings, meetingOf } from '../simulation/unmodelled-log.js';
import { BlockStates } from '../voxels/block-states.js';
import { overridesOfGame } from '../voxels/overrides.js';
import { Terrain } from '../voxels/terrain.js';
import { Population } from './population.js';

/** In a lively world, about one in so many entities has an event in a tick. */
const ENTITIES_PER_EVENT = 8;

function sceneOf(terrain: Terrain): Scene {
  return { ...terrain.data, grid: terrain.grid };
}

export class WorldState {
  readonly population: Population;
  /** By what they are about, so that each is given once. */
  readonly warnings = new Map<string, string>();
  readonly meetings: Meetings = new Map();
  /** The tick at which the last step began. */
  stepStart = 0;
  /** The tick to which the world last went back, or at which it imported a wait. Every entity then counts as changed. */
  rewoundTick = -1;
  isRewinding = false;
  /** The kernel's counters, as the last step left them. */
  readonly counts = new BigInt64Array(Counter.Count);
  private readonly log = new EventLog();
  private loggedSensors: readonly Pick<Sensor, 'name'>[] = [];
  private madeEvents: readonly WorldEvent[] | undefined;

  private constructor(
    readonly simulation: Simulation,
    public terrain: Terrain,
    public game: string,
    public seed: number,
    readonly blockStates: BlockStates,
  ) {
    this.population = new Population(simulation);
    simulation.kernel.onRecords = (records) => this.take(records);
  }

  static async create({
    game = DEFAULT_GAME,
    seed = 0,
    blockStates,
    ...options
  }: CheckedWorldOptions): Promise<WorldState> {
    const terrain = new Terrain({ ...options, blocks: overridesOfGame(options.blocks, game) }, game);
    return new WorldState(
      await Simulation.create(sceneOf(terrain), () => {}),
      terrain,
      game,
      seed,
      new BlockStates(blockStates),
    );
  }

  /** They become objects only if they are asked for. */
  get events(): readonly WorldEvent[] {
    if (this.log.count > MAX_EVENTS_PER_STEP) {
      const problem = `the last step had over ${grouped(MAX_EVENTS_PER_STEP)}, which is more than are kept`;
      throw new InputError(`${problem}. Step fewer ticks in one call.`, { field: ['events'] });
    }
    this.madeEvents ??= this.log.toEvents(this.simulation.scene, this.loggedSensors);
    return this.madeEvents;
  }

  step(ticks: number): void {
    const { simulation } = this;
    if (simulation.tick + ticks > MAX_TICKS)
      throw new InputError(`a world lasts at most ${grouped(MAX_TICKS)} ticks. Start a new one.`, { field: ['ticks'] });
    if (this.population.endedIds.length > 0) this.population.dropEnded();
    this.forgetStep();
    simulation.releaseWastedMemory();
    simulation.kernel.counts.fill(0n);
    simulation.step(ticks);
    this.counts.set(simulation.kernel.counts);
    this.loggedSensors = simulation.sensorMirror.rows;
  }

  /** Makes room for the events of new entities now, as a large allocation in their first step would start a garbage collection. */
  expectEventsOf(entityCount: number): void {
    this.log.withRoomFor(Math.floor(entityCount / ENTITIES_PER_EVENT));
  }

  forgetStep(): void {
    this.log.count = 0;
    this.counts.fill(0n);
    this.madeEvents = undefined;
    this.stepStart = this.simulation.tick;
  }

  useTerrain(terrain: Terrain): void {
    if (terrain !== this.terrain) this.simulation.useScene(sceneOf(terrain));
    this.terrain = terrain;
  }

  private take(records: Int32Array): void {
    for (let at = 0; at < records.length; at += RecordWord.Count) {
      const type = records[at + RecordWord.Type];
      if (type === RecordType.Lost || type === RecordType.Removed)
        this.population.endedIds.push(records[at + RecordWord.Id]);
      else if (type === RecordType.Unmodelled) addMeeting(this.meetings, meetingOf(records, at, this.simulation.scene));
    }
    if (this.log.count <= MAX_EVENTS_PER_STEP) this.log.take(records);
  }
}
