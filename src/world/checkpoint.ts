// The cheap way back. A checkpoint is a plain copy of the columns, caches and all, and shares its terrain with the world.
import { Column, State } from '../../assembly/contract/entity.js';
import { InputError } from '../core/errors.js';
import { quoted } from '../core/words.js';
import type { WorldHeader } from '../snapshot/snapshot.js';
import type { Edit } from '../voxels/edits.js';
import type { GridVersion } from '../voxels/history.js';
import type { Terrain } from '../voxels/terrain.js';
import { headerOf, rewind } from './rewinding.js';
import type { WorldState } from './state.js';

/** The columns from this one on are not worth keeping. */
const KEPT_COLUMN_COUNT = Column.ChangedTick;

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
  readonly colliderCount: number;
  readonly slotsEnd: number;
  readonly count: number;
  /** `slotsEnd` values for each column; then `count` ids, and their slots. */
  readonly words: Int32Array;
}

function copyBack({ simulation: { store } }: WorldState, { words, slotsEnd, count }: Saved, slots: Int32Array): void {
  const { columns } = store;
  const savedSlots = words.subarray(KEPT_COLUMN_COUNT * slotsEnd + count);
  for (let column = 0; column < KEPT_COLUMN_COUNT; column++)
    columns[column].set(words.subarray(column * slotsEnd, (column + 1) * slotsEnd));
  // One that has been away may be back in another slot.
  const moved: number[] = [];
  for (let place = 0; place < count; place++) if (slots[place] !== savedSlots[place]) moved.push(place);
  for (const place of moved) columns[Column.State][savedSlots[place]] = State.Vacant;
  for (let column = 0; column < KEPT_COLUMN_COUNT; column++)
    for (const place of moved) columns[column][slots[place]] = words[column * slotsEnd + savedSlots[place]];
}

export class Checkpoints {
  private readonly saved = new WeakMap<Checkpoint, Saved>();

  constructor(private readonly world: WorldState) {}

  take(recycled?: Checkpoint): Checkpoint {
    const { world } = this;
    const { simulation, population, terrain } = world;
    const { slotsEnd } = simulation.store;
    const { ids, slots } = population.roster;
    const length = KEPT_COLUMN_COUNT * slotsEnd + 2 * ids.length;
    const spare = recycled === undefined ? undefined : this.open(recycled, 'recycled').words;
    const words = spare && spare.length >= length ? spare : new Int32Array(spare ? length + (length >> 2) : length);
    simulation.upToDate();
    const { columns } = simulation.store;
    for (let column = 0; column < KEPT_COLUMN_COUNT; column++)
      words.set(columns[column].subarray(0, slotsEnd), column * slotsEnd);
    words.set(ids, length - 2 * ids.length);
    words.set(slots, length - ids.length);
    const checkpoint = Object.assign(recycled ?? {}, { tick: simulation.tick });
    this.saved.set(checkpoint, {
      header: headerOf(world),
      terrain,
      version: terrain.history.save(),
      edits: [...simulation.unreviewedEdits],
      endedIds: [...population.endedIds],
      colliderCount: population.colliderCount,
      slotsEnd,
      count: ids.length,
      words,
    });
    return checkpoint;
  }

  rollBack(checkpoint: Checkpoint): void {
    const { world } = this;
    const saved = this.open(checkpoint, 'checkpoint');
    const idsAt = KEPT_COLUMN_COUNT * saved.slotsEnd;
    const write = (slots: Int32Array) => {
      saved.terrain.history.revert(saved.version);
      world.useTerrain(saved.terrain);
      copyBack(world, saved, slots);
      Object.assign(world.population, { endedIds: [...saved.endedIds], colliderCount: saved.colliderCount });
    };
    rewind(world, { ...saved, ids: saved.words.subarray(idsAt, idsAt + saved.count), write });
  }

  private open(checkpoint: Checkpoint, field: string): Saved {
    const saved = this.saved.get(checkpoint);
    if (saved) return saved;
    const remedy = 'Use what its checkpoint() gave. Between worlds, use snapshot() and restore().';
    throw new InputError(`${quoted(checkpoint)} is no checkpoint of this world. ${remedy}`, { field: [field] });
  }
}
