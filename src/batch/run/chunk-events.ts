// The table of events is in order of id, so a chunk holds its events until its last tick. How many there will be is not
// known beforehand. If they outgrow their memory, the chunk keeps those of its first entities and only counts the others,
// which are then simulated again in chunks that are known to fit.

import { RecordWord } from '../../../assembly/abi/record.js';
import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/words.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import { EventLog } from '../../engine/simulation/events.js';

/** A full log is cut down to this share, so that it is seldom cut. */
const SHARE_KEPT = 0.75;

export class ChunkEvents {
  readonly log = new EventLog();
  private chunk: Chunk = { firstId: 0, count: 0 };
  /** For each entity of the chunk, how many events it has had. */
  private counts = new Int32Array(0);
  /** The log has all the events of so many of the chunk's first entities. */
  private keptEntities = 0;

  constructor(private readonly mostEvents: number) {}

  begin(chunk: Chunk): void {
    this.chunk = chunk;
    this.counts = new Int32Array(chunk.count);
    this.keptEntities = chunk.count;
    this.log.count = 0;
  }

  take(records: Int32Array): void {
    const { log, counts, mostEvents } = this;
    const firstRow = log.count;
    log.take(records);
    const { data, width } = log;
    for (let at = firstRow * width; at < data.length; at += width) {
      if (++counts[data[at + RecordWord.Id] - this.chunk.firstId] <= mostEvents) continue;
      const problem = `one entity has over ${grouped(mostEvents)} events. Use fewer ticks, or write no events.`;
      throw new InputError(problem, { field: ['ticks'] });
    }
    if (this.keptEntities < counts.length) this.dropUnkept(firstRow);
    if (log.count <= mostEvents) return;
    this.keptEntities = this.entitiesWithin(0, SHARE_KEPT * mostEvents);
    this.dropUnkept(0);
  }

  /** The entities whose events the log lacks. */
  leftOver(): Chunk[] {
    const chunks: Chunk[] = [];
    for (let first = this.keptEntities; first < this.counts.length; ) {
      const count = this.entitiesWithin(first, this.mostEvents);
      chunks.push({ ...this.chunk, firstId: this.chunk.firstId + first, count });
      first += count;
    }
    return chunks;
  }

  /** How many entities from `first` on have at most so many events together. It is at least one. */
  private entitiesWithin(first: number, events: number): number {
    const { counts } = this;
    let end = first + 1;
    for (let sum = counts[first]; end < counts.length && sum + counts[end] <= events; end++) sum += counts[end];
    return end - first;
  }

  private dropUnkept(firstRow: number): void {
    const { data, width, count } = this.log;
    this.log.count = firstRow;
    for (let row = firstRow; row < count; row++)
      if (data[row * width + RecordWord.Id] < this.chunk.firstId + this.keptEntities)
        data.copyWithin(this.log.count++ * width, row * width, (row + 1) * width);
  }
}
