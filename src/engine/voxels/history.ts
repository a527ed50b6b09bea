// Earlier states of a grid. A version freezes the sections that it sees, so the grid copies one before it next
// writes it, and versions share all the rest. Their keys are dealt into shards, which they share in the same way.
// So saving and going back cost only as much as has changed, and a version keeps nothing alive but its own state.

import { SECTION_SHIFT } from '../../../assembly/abi/terrain.js';
import type { Vector } from '../../core/vector.js';
import type { VoxelGrid } from './grid.js';
import { hashOfKey, indexOfCell, keyOf, type Section } from './section.js';

const SHARD_COUNT = 256;
const MOST_UNSAVED_SECTIONS = 256;

type Shard = ReadonlyMap<number, Section>;
export type GridVersion = readonly Shard[];

export class GridHistory {
  private latest: GridVersion = new Array(SHARD_COUNT).fill(new Map());
  private readonly unsavedKeys: Set<number>;

  constructor(private readonly grid: VoxelGrid) {
    this.unsavedKeys = new Set(grid.data.sections.keys());
    grid.onChange = (key) => this.unsavedKeys.add(key);
  }

  save(): GridVersion {
    if (this.unsavedKeys.size === 0) return this.latest;
    const copies = new Map<number, Map<number, Section>>();
    for (const key of this.unsavedKeys) {
      const index = hashOfKey(key) & (SHARD_COUNT - 1);
      const shard = copies.get(index) ?? new Map(this.latest[index]);
      const section = this.grid.data.sections.get(key);
      if (section) shard.set(key, Object.assign(section, { isFrozen: true }));
      else shard.delete(key);
      copies.set(index, shard);
    }
    this.unsavedKeys.clear();
    this.latest = this.latest.map((shard, index) => copies.get(index) ?? shard);
    return this.latest;
  }

  blockAt(version: GridVersion, [x, y, z]: Vector): number {
    const key = keyOf(x >> SECTION_SHIFT, y >> SECTION_SHIFT, z >> SECTION_SHIFT);
    const section = version[hashOfKey(key) & (SHARD_COUNT - 1)].get(key) ?? this.grid.unstoredAt(y >> SECTION_SHIFT);
    return section.blocks[indexOfCell(x, y, z)];
  }

  /** The latest version keeps sections alive that the grid has dropped, even if no checkpoint wants them any more. */
  releaseStale(): void {
    if (this.unsavedKeys.size > MOST_UNSAVED_SECTIONS) this.save();
  }

  revert(version: GridVersion): void {
    const present = this.save();
    if (present === version) return;
    const changes = new Map<number, Section | undefined>();
    for (const [index, shard] of version.entries()) {
      if (shard === present[index]) continue;
      for (const key of present[index].keys()) if (!shard.has(key)) changes.set(key, undefined);
      for (const [key, section] of shard) if (present[index].get(key) !== section) changes.set(key, section);
    }
    this.grid.replace(changes);
    this.unsavedKeys.clear();
    this.latest = version;
  }
}
