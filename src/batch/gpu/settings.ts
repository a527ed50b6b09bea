// What the host tells the shader of one dispatch, as int32 words.

import { COLUMN_NAMES } from '../../engine/entities/columns.js';

export const WORKGROUP_LANES = 64;

export enum Setting {
  Tick,
  LastTick,
  FirstLane,
  LaneCount,

  // Places in the store, in words.
  AwakeTicks,
  /** 0 if no entity is followed. */
  Milestones,

  TargetRow,
  SeeksLeastMiss,
  SensorCount,

  // The terrain: addresses in the kernel's memory, and cells.
  Directory,
  DirectoryBits,
  BuriedSection,
  SurfaceSection,
  SkySection,
  Materials,
  Overhang,
  GroundCell,
  BuiltLow,
  // biome-ignore-start lint/style/useLiteralEnumMembers: these follow runs of words
  BuiltHigh = BuiltLow + 3,
  /** For each column, its place in the store. */
  ColumnStarts = BuiltHigh + 3,
  Count = ColumnStarts + COLUMN_NAMES.length,
  // biome-ignore-end lint/style/useLiteralEnumMembers: these follow runs of words
}

/** A uniform array is of whole vectors. */
export function blankSettings(): Int32Array<ArrayBuffer> {
  return new Int32Array(4 * Math.ceil(Setting.Count / 4));
}

/** A bit for each `Contact` rule that is in use. The shader is compiled without the others, which would cost it registers. */
export function ruleBitsOf(contacts: Iterable<number>): number {
  let bits = 0;
  for (const contact of contacts) bits |= 1 << contact;
  return bits;
}
