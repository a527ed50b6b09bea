// What the host tells the shader of one dispatch, as int32 words.
import { Column } from '../../assembly/contract/entity.js';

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
  /** For each `Column`, its place in the store. */
  ColumnStarts = BuiltHigh + 3,
  Count = ColumnStarts + Column.Count,
  // biome-ignore-end lint/style/useLiteralEnumMembers: these follow runs of words
}

/** A uniform array is of whole vectors. */
export function blankSettings(): Int32Array<ArrayBuffer> {
  return new Int32Array(4 * Math.ceil(Setting.Count / 4));
}
