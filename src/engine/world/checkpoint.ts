// The cheap way back. A checkpoint is a plain copy of the columns, caches and all. It shares its terrain with the world.

import { type FieldPath, InputError } from '../../core/errors.js';
import { quoted } from '../../core/words.js';
import type { ColliderCounts } from '../entities/collider-counts.js';
import type { StoreCopy } from '../simulation/entity-store.js';
import type { WorldHeader } from '../snapshot/snapshot.js';
import type { Edit } from '../voxels/edits.js';
import type { GridVersion } from '../voxels/history.js';
import type { Terrain } from '../voxels/terrain.js';
import { type Moment, pastMoment } from './moments.js';
import { headerOf, rewind } from './rewinding.js';
import type { WorldState } from './state.js';

/** A world as it was. It is good for any number of rollbacks, of that world alone. */
export interface Checkpoint {
  readonly tick: number;
}

interface Saved {
  readonly header: WorldHeader;
  readonly terrain: Terrain;
  readonly version: GridVersion;
  readonly edits: readonly Edit[];
  readonly endedIds: readonly number[];
  readonly colliders: ColliderCounts;
  readonly copy: StoreCopy;
  readonly ids: Int32Array;
  readonly slots: Int32Array;
  /** It is made for the first ray. */
  moment?: Moment;
}

/** It writes over `spare` if that is as long, which it is while no entity comes or goes. */
function copyOf(values: Int32Array, spare: Int32Array | undefined): Int32Array {
  if (spare?.length !== values.length) return values.slice();
  spare.set(values);
  return spare;
}

export class Checkpoints {
  private readonly saved = new WeakMap<Checkpoint, Saved>();

  constructor(private readonly world: WorldState) {}

  take(recycled?: Checkpoint): Checkpoint {
    const { world } = this;
    const { simulation, population, terrain } = world;
    const spare = recycled === undefined ? undefined : this.open(recycled, 'recycled');
    simulation.syncTerrain();
    const checkpoint = Object.assign(recycled ?? {}, { tick: simulation.tick });
    this.saved.set(checkpoint, {
      header: headerOf(world),
      terrain,
      version: terrain.history.save(),
      edits: [...simulation.unreviewedEdits],
      endedIds: [...population.endedIds],
      colliders: population.colliders,
      copy: simulation.store.copy(spare?.copy.words),
      ids: copyOf(population.roster.ids, spare?.ids),
      slots: copyOf(population.roster.slots, spare?.slots),
    });
    return checkpoint;
  }

  rollBack(checkpoint: Checkpoint): void {
    const { world } = this;
    const saved = this.open(checkpoint, 'checkpoint');
    const write = (slots: Int32Array) => {
      saved.terrain.history.revert(saved.version);
      world.useTerrain(saved.terrain);
      // An entity that has been away may be back in another slot.
      const moves: [number, number][] = [];
      for (let place = 0; place < slots.length; place++)
        if (slots[place] !== saved.slots[place]) moves.push([saved.slots[place], slots[place]]);
      world.simulation.store.paste(saved.copy, moves);
      Object.assign(world.population, { endedIds: [...saved.endedIds], colliders: saved.colliders });
    };
    rewind(world, { ...saved, write });
  }

  momentOf(checkpoint: Checkpoint, ...field: FieldPath): Moment {
    const saved = this.open(checkpoint, ...field);
    saved.moment ??= pastMoment(saved.terrain, saved.version, saved.header.sensors, saved.copy);
    return saved.moment;
  }

  private open(checkpoint: Checkpoint, ...field: FieldPath): Saved {
    const saved = this.saved.get(checkpoint);
    if (saved) return saved;
    const remedy = 'Use what its checkpoint() gave. Between worlds, use snapshot() and restore().';
    throw new InputError(`${quoted(checkpoint)} is no checkpoint of this world. ${remedy}`, { field });
  }
}
