// A simulation that can move to any tick. To go back, it restores a copy of the entities and steps from there.

import { Report, State } from '../../../../../assembly/abi/entity.js';
import { WORD_BYTES } from '../../../../core/arrays.js';
import { formatHash } from '../../../../core/hash.js';
import { vectorToUnits } from '../../../../core/units.js';
import type { Vector } from '../../../../core/vector.js';
import { type Body, bodyOf } from '../../../../engine/entities/body.js';
import { reachOfRule } from '../../../../engine/entities/codes.js';
import { COLUMN_NAMES, type Columns } from '../../../../engine/entities/columns.js';
import type { IdRange } from '../../../../engine/entities/groups.js';
import { type Counters, countersOf } from '../../../../engine/simulation/counters.js';
import { FIRST_SLOT, type StoreCopy } from '../../../../engine/simulation/entity-store.js';
import { sceneFrom } from '../../../../engine/simulation/scene.js';
import { Simulation } from '../../../../engine/simulation/simulation.js';
import { spawnSpan } from '../../../../engine/simulation/spawn-groups.js';
import { isInRange, type TerrainData } from '../../../../engine/voxels/terrain.js';
import { locating } from '../../../../formats/scenario/locate.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import { ExplosionLog } from './explosions.js';
import { entryOf, type Throw } from './throws.js';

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
  readonly explosions = new ExplosionLog();
  private scenario: Scenario | undefined;
  private range: IdRange = { firstId: 0, count: 0 };
  private thrownCount = 0;
  private keyframes: Keyframe[] = [];
  private spacingTicks = FIRST_KEYFRAME_SPACING_TICKS;

  private constructor(readonly simulation: Simulation) {
    simulation.kernel.onRecords = (records) => this.explosions.take(records);
  }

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

  /** The kernel's work in the last step. */
  get counters(): Counters {
    return countersOf(this.simulation.kernel.counts);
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
    this.explosions.forgetAfter(0);
    this.simulation.sensors.replace(scenario.sensors);
    this.restart();
  }

  /** Whether a body would be in range and clear of blocks at a position, as its own contact rule sees them. */
  hasRoomFor(body: Body, position: Vector): boolean {
    const { simulation } = this;
    if (!isInRange(position, simulation.scene.origin, reachOfRule(body.contact))) return false;
    const [slot, [x, y, z]] = [FIRST_SLOT + this.count, vectorToUnits(position)];
    // The slot after the last entity stays vacant, as the body is never admitted.
    this.makeRoom(this.count + 1);
    simulation.write({ ...body, x, y, z }, slot, 1, 0);
    return simulation.syncTerrain().firstObstructed(slot, slot + 1) > slot;
  }

  /** Adds a throw at the present tick, and forgets any later throws. */
  addThrow(thrown: Throw): void {
    this.throws = [...this.throws.slice(0, this.thrownCount), thrown];
    this.keyframes = this.keyframes.filter(({ tick }) => tick < this.tick);
    this.explosions.forgetAfter(this.tick);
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
    this.simulation.kernel.counts.fill(0n);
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
    locating(scenario, () => this.spawn(scenario, this.range, FIRST_SLOT));
    this.launchDue();
    this.simulation.kernel.counts.fill(0n);
  }

  private launchDue(): void {
    const scenario = this.scenario as Scenario;
    for (; this.throws[this.thrownCount]?.tick === this.tick; this.thrownCount++) {
      const body = bodyOf(entryOf(scenario, this.throws[this.thrownCount].launch), scenario.game);
      const group = { firstId: scenario.entityCount + this.thrownCount, count: 1, body };
      this.makeRoom(this.count + 1);
      this.spawn({ ...scenario, groups: [group] }, group, FIRST_SLOT + this.count);
    }
  }

  private spawn(scenario: Scenario, { firstId, count }: IdRange, firstSlot: number): void {
    spawnSpan(this.simulation, scenario, { firstId, count, firstSlot });
    // Events slow an entity down, so only those that can explode report them.
    const { power, reports } = this.columns;
    for (let slot = firstSlot; slot < firstSlot + count; slot++) if (power[slot] > 0) reports[slot] |= Report.Events;
  }

  private makeRoom(count: number): void {
    const { store } = this.simulation;
    // Reserve some spare slots, so that a throw does not double a large store.
    if (store.slotsEnd === 0) store.reserve(FIRST_SLOT + count + 256);
    while (store.slotsEnd < FIRST_SLOT + count) store.add();
  }
}
