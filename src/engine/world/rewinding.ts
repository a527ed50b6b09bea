// What going back to a snapshot and to a checkpoint have in common.

import type { WorldHeader } from '../snapshot/snapshot.js';
import type { Edit } from '../voxels/edits.js';
import type { WorldState } from './state.js';

export interface Destination {
  readonly header: WorldHeader;
  /** Of its entities, in rising order. */
  readonly ids: Int32Array;
  /** Where entities must look at their surroundings anew. */
  readonly edits: readonly Edit[];
  /** Puts back the terrain, and the entities into these slots. */
  write(slots: Int32Array): void;
}

export function headerOf({ game, seed, simulation, population }: WorldState): WorldHeader {
  const { nextId, endedHash } = population;
  return {
    game,
    seed,
    tick: simulation.tick,
    nextId,
    endedHash,
    sensors: simulation.sensors.rows,
    formerBodies: simulation.formerBodies.rows,
  };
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

/** Once the strangers have gone. Returns the slots of those that have come back. */
function become(world: WorldState, { header, ids, edits, write }: Destination): number[] {
  const { simulation, population } = world;
  const { store } = simulation;
  const { roster } = population;
  const returned: number[] = [];
  const { ids: present, slots: presentSlots } = roster;
  const slots = new Int32Array(ids.length);
  for (let place = 0, own = 0; place < ids.length; place++) {
    const stays = own < present.length && present[own] === ids[place];
    slots[place] = stays ? presentSlots[own++] : store.add();
    if (!stays) returned.push(slots[place]);
  }
  write(slots);
  roster.replace(ids, slots);
  simulation.jumpTo(header.tick);
  simulation.sensors.replace(header.sensors);
  simulation.formerBodies.replace(header.formerBodies);
  simulation.syncTerrain();
  simulation.unreviewedEdits = [...edits];
  Object.assign(world, { game: header.game, seed: header.seed, rewoundTick: header.tick });
  Object.assign(population, { nextId: header.nextId, endedHash: header.endedHash });
  world.forgetStep();
  return returned;
}

/**
 * An entity that is in the world already keeps its slot, and with that the host's components. The host's observers see
 * the old world whole as entities go, and the new one as they come. Whatever they throw, it ends as the new one.
 */
export function rewind(world: WorldState, destination: Destination): void {
  const { store } = world.simulation;
  world.isRewinding = true;
  try {
    store.remove(strangersTo(world, destination.ids));
  } finally {
    try {
      store.announce(become(world, destination));
    } finally {
      world.isRewinding = false;
    }
  }
}
