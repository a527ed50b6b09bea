// The entities that wait for terrain, and the sections that they need.

import { State } from '../../../assembly/abi/entity.js';
import { SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { perAxis, type Vector } from '../../core/vector.js';
import type { WorldState } from './state.js';

export interface WaitingEntity {
  readonly entity: number;
  /** A section that it needs. Once that is loaded it may need another. */
  readonly section: Vector;
  /** The ticks that it has missed. A change or a push by the host resets this. */
  readonly ticks: number;
}

/** In rising order of handle. */
export function waitingEntities({ simulation, population, terrain }: WorldState): WaitingEntity[] {
  const { store, tick } = simulation;
  const waiting: WaitingEntity[] = [];
  for (const slot of population.roster.slots) {
    const corner = store.columns.state[slot] === State.Waiting && simulation.findAwaited(slot);
    if (!corner) continue;
    waiting.push({
      entity: store.columns.id[slot],
      section: perAxis((axis) => Math.floor((corner[axis] / UNITS_PER_BLOCK + terrain.origin[axis]) / SECTION_SIDE)),
      ticks: tick + 1 - store.columns.changedTick[slot],
    });
  }
  return waiting;
}

/** In the order of the first entity that needs each. */
export function awaitedSections(world: WorldState): Vector[] {
  return [...new Map(waitingEntities(world).map(({ section }) => [section.join(), section])).values()];
}
