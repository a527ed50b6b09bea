// Where an entity would go. The world's own kernel steps it, alone, in a store of its own that is then thrown away.

import { Attachment, LEAST_CAPACITY, State } from '../../../assembly/abi/entity.js';
import { MAX_PREVIEW_TICKS, MAX_TICKS } from '../../core/limits.js';
import { checked, integerIn } from '../../core/schema.js';
import type { Vector } from '../../core/vector.js';
import { type EntityTable, gather, scatter, valueAt } from '../entities/entity-table.js';
import type { SpawnFieldsLike } from '../entities/fields.js';
import { ColumnBlock } from '../simulation/entity-store.js';
import { EventLog, type WorldEvent } from '../simulation/events.js';
import { type EntityView, viewOf, wholeViewOf } from './reading.js';
import { arrivalOf } from './spawning.js';
import type { WorldState } from './state.js';

const ticksSchema = integerIn(0, MAX_PREVIEW_TICKS);

const SLOT = 0;

/** The entity as it would be at the end, and how it got there. */
export interface Preview extends EntityView {
  /** Its position now, and after each tick until it stops moving. */
  readonly path: readonly Vector[];
  readonly events: readonly WorldEvent[];
}

function tableOf(world: WorldState, entity: SpawnFieldsLike | number): EntityTable {
  const { simulation, population } = world;
  if (typeof entity === 'number')
    return gather(simulation.store.columns, Int32Array.of(population.livingSlotOf(entity)));
  return { count: 1, columns: { ...arrivalOf(world, entity).table.columns, id: population.nextId } };
}

export function preview(world: WorldState, entity: SpawnFieldsLike | number, ticks: number): Preview {
  const { simulation } = world;
  const { kernel, scene, tick: start } = simulation;
  const table = tableOf(world, entity);
  // Alone it collides with nothing, but the masks of sensors still ask for its layers.
  const layers = valueAt(table.columns.layers, 0);
  Object.assign(table.columns, { layers: 0, pairMarks: 0 }, layers !== 0 && { loneLayers: layers ^ 1 });
  const end = Math.min(start + checked(ticksSchema, ticks, 'ticks'), MAX_TICKS);
  const exports = simulation.syncTerrainAndSensors();
  const block = new ColumnBlock(kernel, LEAST_CAPACITY);
  let views = block.views();
  const columns = () => {
    // A view of a memory that has grown is empty.
    if (views.x.length === 0) views = block.views();
    return views;
  };
  const log = new EventLog();
  const { onRecords } = kernel;
  kernel.onRecords = (records) => log.take(records);
  block.attach();
  try {
    scatter(table, columns(), Int32Array.of(SLOT));
    if (typeof entity === 'number') exports.fileSlot(SLOT);
    else exports.admit(SLOT, SLOT + 1, start, false);
    const now = () => viewOf(columns(), SLOT, scene.origin);
    const path = [now().position];
    if (end > start) {
      simulation.senseTeleports(SLOT + 1, true);
      if (columns().state[SLOT] < State.Lost) exports.reexamineSlot(SLOT, start);
    }
    let tick = start;
    const goesOn = () => columns().state[SLOT] === State.Moving || columns().attached[SLOT] & Attachment.Delayed;
    for (; tick < end && goesOn(); tick++) {
      exports.step(SLOT + 1, tick, tick + 1);
      path.push(now().position);
    }
    // Its lifetime may yet run out.
    exports.step(SLOT + 1, tick, end);
    return {
      ...wholeViewOf(simulation, columns, SLOT, end),
      path,
      events: log.toEvents(scene, simulation.sensorMirror.rows),
    };
  } finally {
    kernel.onRecords = onRecords;
    simulation.store.attach();
    block.free();
  }
}

const REHEARSAL = { leastCrowd: 10_000, entities: 32, ticks: 64 };
let hasRehearsed = false;

/**
 * V8 compiles each function of the kernel at its first call, which would make a crowd's first step several
 * times as slow as the rest. So the first crowd of a process has some of its members previewed as it is spawned.
 */
export function rehearse(world: WorldState, crowd: readonly number[]): void {
  if (hasRehearsed || crowd.length < REHEARSAL.leastCrowd) return;
  hasRehearsed = true;
  for (let index = 0; index < REHEARSAL.entities; index++) {
    const entity = crowd[Math.floor((index * crowd.length) / REHEARSAL.entities)];
    // An observer may have removed it already.
    const state = world.simulation.store.columns.state[world.population.roster.slotOf(entity)];
    if (state === State.Moving) preview(world, entity, REHEARSAL.ticks);
  }
}
