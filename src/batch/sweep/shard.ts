import { STATE_NAMES } from '../../engine/entities/codes.js';

/** No coordinator puts more rows into a shard. */
export const MAX_SHARD_ROWS = 1 << 18;

export const NOTE_BITS = 16;

export enum ShardWord {
  FirstRow,
  RowCount,
  KeptCount,
  Hits,
  MeetingCount,
  /** How many rows end in each state, and then how many have each bit of `Note`. */
  States,
  // biome-ignore lint/style/useLiteralEnumMembers: one word for each state
  Notes = States + STATE_NAMES.length,
  // biome-ignore lint/style/useLiteralEnumMembers: one word for each bit
  Count = Notes + NOTE_BITS,
}

/** A meeting is a block that is not modelled, with how many rows met it, and the first of those. */
export enum MeetingWord {
  Rows,
  FirstRow,
  /** The `Kind` of the entity, and the block's cell from the origin. */
  Kind,
  CellX,
  CellY,
  CellZ,
  /** Its index among the sweep's kinds of block. */
  Block,
  Count,
}

export function startOfRows(shard: Float64Array): number {
  return ShardWord.Count + shard[ShardWord.MeetingCount] * MeetingWord.Count;
}

export function rowsOfShard(shard: Float64Array, width: number): { kept: Float64Array; best: Float64Array } {
  const keptEnd = startOfRows(shard) + shard[ShardWord.KeptCount] * width;
  return { kept: shard.subarray(startOfRows(shard), keptEnd), best: shard.subarray(keptEnd) };
}

/** For one that has come from outside this process, and should start at `firstRow`. */
export function isSoundShard(shard: Float64Array, width: number, firstRow: number, rowsEnd: number): boolean {
  const [first, count, keptCount] = shard;
  const rows = (shard.length - startOfRows(shard)) / width;
  const isPlaced = first === firstRow && count > 0 && first + count <= rowsEnd;
  return (
    isPlaced &&
    shard[ShardWord.MeetingCount] >= 0 &&
    Number.isInteger(rows) &&
    keptCount >= 0 &&
    keptCount <= Math.min(count, rows)
  );
}
