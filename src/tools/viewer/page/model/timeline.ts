// A simulation that can move to any tick. To go back, it restores a copy of the entities and steps from there.

import { State } from '../../../../../assembly/abi/entity.js';
import { WORD_BYTES } from '../../../../core/arrays.js';
import { formatHash } from '../../../../core/hash.js';
import { COLUMN_NAMES, type Columns } from '../../../../engine/entities/columns.js';
import type { IdRange } from '../../../../engine/entities/groups.js';
import { FIRST_SLOT, type StoreCopy } from '../../../../engine/simulation/entity-store.js';
import { sceneFrom } from '../../../../engine/simulation/scene.js';
import { Simulation } from '../../../../engine/simulation/simulation.js';
import { spawnSpan } from '../../../../engine/simulation/spawn-groups.js';
import type { TerrainData } from '../../../../engine/voxels/terrain.js';
import { locating } from '../../../../formats/scenario/locate.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import { groupOfThrow, type Throw } from './throws.js';

const KEYFRAME_BYTES = 256 << 20;
const MOST_KEYFRAMES = 64;
const FIRST_KEYFRAME_SPACING_TICKS = 32;

interface Keyframe {
  readonly tick: number;
  readonly copy: StoreCopy;
  readonly thrownCount: number;
}

export class Timeline {
  /** In the order of their ticks. */
  throws: readonly Throw[] = [];
  private scenario: Scenario | undefined;
  private range: IdRange = { firstId: 0, count: 0 };
  private thrownCount = 0;
  private keyframes: Keyframe[] = [];
  private spacingTicks = FIRST_KEYFRAME_SPACING_TICKS;

  private constructor(readonly simulation: Simulation) {}

  static async create(terrain: TerrainData): Promise<Timeline> {
    return new Timeline(await Simulation.create(sceneFrom(terrain), () => {}));
  }

  get tick(): number {
    return this.simulation.tick;
  }

  get columns(): Columns {
    return this.simulation.store.columns;
  }

  /** The number of entities so far. Their slots are consecutive from FIRST_SLOT, and thrown ones come last. */
  get count(): number {
    return this.range.count + this.thrownCount;
  }

  hash(): string {
    return formatHash(this.simulation.hash(FIRST_SLOT, FIRST_SLOT + this.count));
  }

  slotOf(id: number): number {
    const { entityCount } = this.scenario as Scenario;
    return FIRST_SLOT + (id < entityCount ? id - this.range.firstId : this.range.count + id - entityCount);
  }

  /** Starts at tick 0, with those of the scenario's entities that are in `range`. */
  start(
    scenario: Scenario,
    throws: readonly Throw[],
    range: IdRange = { firstId: 0, count: scenario.entityCount },
  ): void {
    Object.assign(this, { scenario, throws, range, keyframes: [], spacingTicks: FIRST_KEYFRAME_SPACING_TICKS });
    this.simulation.sensors.replace(scenario.sensors);
    this.restart();
  }

  /** Adds a throw at the present tick, and forgets any later throws. */
  addThrow(thrown: Throw): void {
    this.throws = [...this.throws.slice(0, this.thrownCount), thrown];
    this.keyframes = this.keyframes.filter(({ tick }) => tick < this.tick);
    this.launchDue();
  }

  /** Jumps as near to `tick` as it can without stepping, and never past it. */
  jumpToward(tick: number): void {
    const keyframe = this.keyframes.findLast((each) => each.tick <= tick);
    if (tick >= this.tick && (keyframe?.tick ?? 0) <= this.tick) return;
    if (!keyframe) {
      this.restart();
      return;
    }
    this.simulation.store.paste(keyframe.copy);
    this.simulation.jumpTo(keyframe.tick);
    this.thrownCount = keyframe.thrownCount;
  }

  /** Steps up to `ticks`, and stops early for a throw. */
  step(ticks: number): void {
    const nextThrowTick = this.throws[this.thrownCount]?.tick ?? Infinity;
    this.simulation.step(Math.min(ticks, nextThrowTick - this.tick));
    this.launchDue();
  }

  /** Keeps a keyframe if one is due. When they are too many, every other one goes. */
  remember(): void {
    const { store } = this.simulation;
    const keyframeBytes = store.slotsEnd * COLUMN_NAMES.length * WORD_BYTES;
    const most = Math.min(MOST_KEYFRAMES, Math.floor(KEYFRAME_BYTES / keyframeBytes));
    if (most < 2 || this.tick < (this.keyframes.at(-1)?.tick ?? 0) + this.spacingTicks) return;
    if (this.keyframes.length >= most) {
      this.keyframes = this.keyframes.filter((_, index) => index % 2 === 1);
      this.spacingTicks *= 2;
    }
    this.keyframes.push({ tick: this.tick, copy: store.copy(), thrownCount: this.thrownCount });
  }

  private restart(): void {
    const scenario = this.scenario as Scenario;
    this.columns.state.fill(State.Vacant);
    this.simulation.jumpTo(0);
    this.thrownCount = 0;
    this.makeRoom(this.count);
    locating(scenario, () => spawnSpan(this.simulation, scenario, { ...this.range, firstSlot: FIRST_SLOT }));
    this.launchDue();
  }

  private launchDue(): void {
    const scenario = this.scenario as Scenario;
    for (; this.throws[this.thrownCount]?.tick === this.tick; this.thrownCount++) {
      const group = groupOfThrow(scenario, this.throws[this.thrownCount], scenario.entityCount + this.thrownCount);
      this.makeRoom(this.count + 1);
      spawnSpan(this.simulation, { ...scenario, groups: [group] }, { ...group, firstSlot: FIRST_SLOT + this.count });
    }
  }

  private makeRoom(count: number): void {
    const { store } = this.simulation;
    // Reserve some spare slots, so that a throw does not double a large store.
    if (store.slotsEnd === 0) store.reserve(FIRST_SLOT + count + 256);
    while (store.slotsEnd < FIRST_SLOT + count) store.add();
  }
}
