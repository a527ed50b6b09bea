// Where an entity would go. The world's own kernel steps it, alone, in a store of its own that is then thrown away.

import { Column, LANES_PER_VECTOR, State } from '../../assembly/contract/entity.js';
import { WORD_BYTES } from '../core/arrays.js';
import { MAX_PREVIEW_TICKS, MAX_TICKS } from '../core/limits.js';
import { checked, integerIn } from '../core/schema.js';
import type { Vector } from '../core/vector.js';
import type { SpawnFields } from '../entities/fields.js';
import { valueAt } from '../simulation/entity-table.js';
import { EventLog, type WorldEvent } from '../simulation/events.js';
import { type EntityView, viewOf } from './reading.js';
import { arrivalOf } from './spawning.js';
import type { WorldState } from './state.js';

const ticksSchema = integerIn(0, MAX_PREVIEW_TICKS);

const SLOT = 0;
const COLUMN_BYTES = LANES_PER_VECTOR * WORD_BYTES;

/** The entity as it would be at the end, and how it got there. */
export interface Preview extends EntityView {
  /** Its position now, and after each tick until it stops moving. */
  readonly path: readonly Vector[];
  readonly events: readonly WorldEvent[];
}

function valuesOf(world: WorldState, entity: SpawnFields | number): number[] {
  const { simulation, population } = world;
  if (typeof entity !== 'number')
    return arrivalOf(world, entity)
      .table.columns.map((values) => valueAt(values, 0))
      .with(Column.Id, population.nextId);
  const slot = population.livingSlotOf(entity);
  return simulation.store.columns.map((values) => values[slot]);
}

export function preview(world: WorldState, entity: SpawnFields | number, ticks: number): Preview {
  const { simulation } = world;
  const { kernel, scene, tick: start } = simulation;
  const values = valuesOf(world, entity).with(Column.Layers, 0).with(Column.PairMarks, 0);
  const end = Math.min(start + checked(ticksSchema, ticks, 'ticks'), MAX_TICKS);
  const exports = simulation.readyToStep();
  const region = kernel.heap.allocate(Column.Count * COLUMN_BYTES);
  let views: Int32Array[] = [];
  const columns = () => {
    // A view of a memory that has grown is empty.
    if (!views[0]?.length)
      views = values.map((_, column) => kernel.wordsOf(region).subarray(column * LANES_PER_VECTOR));
    return views;
  };
  const log = new EventLog();
  const { onRecords } = kernel;
  kernel.onRecords = (records) => log.take(records, columns());
  exports.useStore(region.address, COLUMN_BYTES);
  try {
    for (const [column, value] of values.entries()) columns()[column][SLOT] = value;
    if (typeof entity !== 'number') exports.admit(SLOT, SLOT + 1, start, false);
    const now = () => viewOf(columns(), SLOT, scene.origin);
    const path = [now().position];
    if (end > start) {
      exports.senseJumps(SLOT + 1, start, true);
      if (columns()[Column.State][SLOT] < State.Lost) exports.reexamineSlot(SLOT, start);
    }
    let tick = start;
    for (; tick < end && columns()[Column.State][SLOT] === State.Moving; tick++) {
      exports.step(SLOT + 1, tick, tick + 1);
      path.push(now().position);
    }
    // Its lifetime may yet run out.
    exports.step(SLOT + 1, tick, end);
    return { ...now(), path, events: log.toEvents(scene, simulation.sensorMirror.rows) };
  } finally {
    kernel.onRecords = onRecords;
    simulation.store.attach();
    kernel.heap.free(region);
  }
}
