// What going back to a snapshot and to a checkpoint have in common.
import { Column } from '../../assembly/contract/entity.js';
import type { WorldHeader } from '../snapshot/snapshot.js';
import type { Edit } from '../voxels/edits.js';
import { NO_SLOT } from './roster.js';
import type { WorldState } from './state.js';

export function headerOf({ game, seed, simulation, population }: WorldState): WorldHeader {
  const { nextId, endedHash } = population;
  return { game, seed, tick: simulation.tick, nextId, endedHash, sensors: simulation.sensors.rows };
}

/** The slots of those that are not among `ids`, which rise. */
function strangersTo({ population: { roster } }: WorldState, ids: Int32Array): number[] {
  const { ids: present, slots } = roster;
  const strangers: number[] = [];
  for (let own = 0, other = 0; own < present.length; own++) {
    while (other < ids.length && ids[other] < present[own]) other++;
    if (other === ids.length || ids[other] !== present[own]) strangers.push(slots[own]);
  }
  return strangers;
}

/**
 * Makes the world's entities those with `ids`, which rise, and has `write` fill their slots. One that is there already
 * keeps its slot, and with that the host's components. `edits` are where entities must look at their surroundings anew.
 */
export function rewind(
  world: WorldState,
  header: WorldHeader,
  ids: Int32Array,
  edits: readonly Edit[],
  write: (slots: Int32Array) => void,
): void {
  const { simulation, population } = world;
  const { store } = simulation;
  const { roster } = population;
  for (const slot of strangersTo(world, ids)) population.remove(slot);
  const returned: number[] = [];
  const slots =
    roster.size === ids.length
      ? roster.slots
      : ids.map((id) => {
          const slot = roster.slotOf(id);
          return slot === NO_SLOT ? returned[returned.push(store.add()) - 1] : slot;
        });
  write(slots);
  roster.replace(ids, slots);
  store.columns[Column.PairMarks].fill(0, 0, store.slotsEnd);
  store.columns[Column.ChangedTick].fill(header.tick + 1, 0, store.slotsEnd);
  simulation.kernel.exports.forgetColliders();
  simulation.tick = header.tick;
  simulation.hasArrivals = true;
  simulation.sensors.replace(header.sensors);
  simulation.upToDate();
  simulation.unreviewedEdits = [...edits];
  Object.assign(world, { game: header.game, seed: header.seed });
  Object.assign(population, { nextId: header.nextId, endedHash: header.endedHash });
  world.forgetStep();
  for (const slot of returned) store.announce(slot);
}
