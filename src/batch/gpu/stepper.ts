// A thread's side: sends its chunk to the GPU, steps a sample of it meanwhile, and takes the results if they agree.

import type { MessagePort } from 'node:worker_threads';
import { MilestoneWord, NO_TARGET } from '../../../assembly/abi/milestone.js';
import type { Simulation } from '../../engine/simulation/simulation.js';
import { type Greeting, inboxOf, type Order, type Progress, type Verdict } from './messages.js';
import { loadOf } from './pace.js';
import { differenceIn, keepSample, keepUnmodelled } from './sample.js';
import { imageOf } from './scene.js';
import { blankSettings, ruleBitsOf, Setting } from './settings.js';
import { CHANGING_COLUMNS, type Lanes, pack, resultsIn } from './store.js';

const SAMPLE_SLICE_ENTITY_TICKS = 1 << 20;

/** A run of a simulation's slots, to be taken from tick 0 to the end. */
interface Stretch {
  readonly firstSlot: number;
  readonly count: number;
  readonly ticks: number;
  /** Where the kernel has begun milestones. The table is by slot. */
  readonly following?: { table(): Int32Array; readonly targetRow: number; readonly seeksLeastMiss: boolean };
  pause(): Promise<void>;
  onTicks?(ticks: number): void;
}

function lanesOf(simulation: Simulation, { firstSlot, count, following }: Stretch): Lanes {
  return {
    count,
    column: (column) => simulation.store.columns[column].subarray(firstSlot, firstSlot + count),
    get milestones() {
      return following?.table().subarray(firstSlot * MilestoneWord.Count, (firstSlot + count) * MilestoneWord.Count);
    },
  };
}

function orderOf(simulation: Simulation, lanes: Lanes, { ticks, following }: Stretch, wantsScene: boolean): Order {
  const settings = blankSettings();
  settings.set([following?.targetRow ?? NO_TARGET, Number(following?.seeksLeastMiss)], Setting.TargetRow);
  return {
    scene: wantsScene ? imageOf(simulation) : undefined,
    ...pack(lanes, settings),
    settings,
    ticks,
    ruleBits: ruleBitsOf(lanes.column('contact')),
    load: loadOf(lanes, simulation.sensors.rows.length),
  };
}

/** In place of `simulation.step`. Returns the entity-ticks spent awake. */
export async function stepOnGpu(port: MessagePort, simulation: Simulation, stretch: Stretch): Promise<number> {
  const { ticks, pause } = stretch;
  const inbox = inboxOf(port);
  const receive = async <Message>() => {
    const message = await inbox<Message>();
    if (message !== undefined) return message;
    // The batch has been stopped, and this throws its reason.
    await pause();
    throw new Error('the GPU is gone.');
  };
  try {
    if (ticks === 0) return 0;
    const { wantsScene } = await receive<Greeting>();
    simulation.beginStep();
    const lanes = lanesOf(simulation, stretch);
    const order = orderOf(simulation, lanes, stretch, wantsScene);
    port.postMessage(order, [order.words.buffer, ...(order.scene ? [order.scene.terrain.buffer] : [])]);

    const stepOnCpu = async (kept: readonly number[]) => {
      if (kept.length === 0) return;
      simulation.tick = 0;
      simulation.store.adopt();
      await simulation.stepTo(ticks, Math.ceil(SAMPLE_SLICE_ENTITY_TICKS / kept.length), pause);
    };
    const firstStates = lanes.column('state').slice();
    const sample = keepSample(lanes);
    await stepOnCpu(sample);
    let progress = await receive<Progress>();
    for (; typeof progress === 'number'; progress = await receive<Progress>()) stretch.onTicks?.(progress);

    const results = resultsIn(progress, lanes.count);
    let verdict: Verdict = differenceIn(sample, lanes, results) ?? null;
    if (!verdict) {
      const noted = keepUnmodelled(lanes, firstStates, results);
      await stepOnCpu(noted);
      verdict = differenceIn(noted, lanes, results) ?? null;
    }
    port.postMessage(verdict);
    if (verdict) await receive<never>();
    for (const column of CHANGING_COLUMNS) lanes.column(column).set(results.column(column));
    simulation.store.adopt();
    lanes.milestones?.set(results.milestones as Int32Array);
    return results.awakeEntityTicks();
  } finally {
    port.close();
  }
}
