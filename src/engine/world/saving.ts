// A world, or some of its entities, to bytes and back.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { underField } from '../../core/errors.js';
import { REACH_BLOCKS } from '../../core/limits.js';
import { boxBetween, perAxis, type Vector } from '../../core/vector.js';
import { combined, countColliders } from '../entities/collider-counts.js';
import { collidersIn, gather, scatter } from '../entities/entity-table.js';
import { coordinateAt } from '../entities/places.js';
import { readExport, readSnapshot, writeExport, writeSnapshot } from '../snapshot/snapshot.js';
import { addEdit, type Edit } from '../voxels/edits.js';
import { type Handles, idsOf } from './population.js';
import { headerOf, rewind } from './rewinding.js';
import { NOT_IN_ROSTER } from './roster.js';
import type { WorldState } from './state.js';

/** Has the entities there look at their surroundings anew. */
function blocksAround(block: Vector, reach: number): Edit {
  const box = boxBetween(
    perAxis((axis) => block[axis] - reach),
    perAxis((axis) => block[axis] + reach),
  );
  return { ...box, onlyClears: true };
}

export function snapshot(world: WorldState): Uint8Array {
  const entities = gather(world.simulation.store.columns, world.population.roster.slots);
  return writeSnapshot({ ...headerOf(world), terrain: world.terrain, entities });
}

export function restore(world: WorldState, bytes: unknown): void {
  const { entities, terrain, ...header } = underField(['snapshot'], () => readSnapshot(bytes));
  const { simulation, population } = world;
  simulation.store.reserve(entities.count + 1);
  const write = (slots: Int32Array) => {
    world.useTerrain(terrain);
    scatter(entities, simulation.store.columns, slots);
    Object.assign(population, { endedIds: [], colliders: collidersIn(entities) });
    population.noteEnded(entities);
  };
  // Blocks may have changed just before the snapshot. Where they have not, looking again changes nothing.
  rewind(world, { header, ids: idsOf(entities), edits: [blocksAround([0, 0, 0], REACH_BLOCKS)], write });
}

export function exportEntities({ simulation, population, terrain }: WorldState, entities: Handles): Uint8Array {
  return writeExport(gather(simulation.store.columns, population.slotsOf(entities)), simulation.tick, terrain.origin);
}

export function importEntities(world: WorldState, bytes: unknown): number[] {
  const { simulation, population, terrain } = world;
  const { store, kernel } = simulation;
  const { roster } = population;
  const table = underField(['bytes'], () => readExport(bytes, simulation.tick, terrain.origin));
  const ids = idsOf(table);
  const known = ids.map((id) => roster.slotOf(id));
  const replaced = known.filter((slot) => slot !== NOT_IN_ROSTER);
  const { layers, halfWidth } = store.columns;
  const others = combined(
    population.colliders,
    countColliders(
      replaced.length,
      replaced.map((slot) => layers[slot]),
      replaced.map((slot) => halfWidth[slot]),
    ),
    -1,
  );
  population.checkRoom(ids.length - replaced.length, 0);
  population.setColliders(combined(others, collidersIn(table)));
  for (const id of ids) simulation.formerBodies.forget(id);
  for (const slot of replaced) kernel.exports.release(slot);
  const slots = known.map((slot) => (slot === NOT_IN_ROSTER ? store.add() : slot));
  scatter(table, store.columns, slots);
  // One that brings a wait with it does not look changed by itself.
  if (table.columns.changedTick !== simulation.tick + 1) world.rewoundTick = simulation.tick;
  roster.merge(ids, slots);
  population.nextId = Math.max(population.nextId, (ids.at(-1) ?? -1) + 1);
  population.noteEnded(table);
  for (const slot of slots) kernel.exports.fileSlot(slot);
  // This world may lack what held them up.
  for (let row = 0; row < table.count; row++) {
    const block = perAxis((axis) => Math.floor(coordinateAt(store.columns, slots[row], axis) / UNITS_PER_BLOCK));
    addEdit(simulation.unreviewedEdits, blocksAround(block, 0));
  }
  store.announce(slots.filter((_, row) => known[row] === NOT_IN_ROSTER));
  return Array.from(ids);
}
