/** The kernel tells its host what happened in records of these int32 words. */
export enum RecordWord {
  Type,
  Tick,
  Slot,
  Id,
  Tag,
  X,
  Y,
  Z,
  VelocityX,
  VelocityY,
  VelocityZ,
  /** For an impact, this is twice the axis, plus 1 if the face looks along the positive axis. */
  Face,
  /** The block's index in the palette. For a removal, it is 1 if the point is a pearl's arrival. */
  Block,
  /** The other entity's id for a pair or a push, a sensor's row, an explosion's power, a `Cause`, or a `Kind`. */
  Other,
  /** For an impact, these are where the entity touches the block, and that block's low corner. */
  PointX,
  PointY,
  PointZ,
  CornerX,
  CornerY,
  CornerZ,
  /** The frame of the position and the corner, and that of the point. */
  Anchor,
  PointAnchor,
  Count,
}

/** A flight record has these in place of the words of an impact. */
export enum FlightWord {
  // biome-ignore lint/style/useLiteralEnumMembers: these follow the velocity
  RemainderX = RecordWord.Face,
  RemainderY,
  RemainderZ,
  AccelerationY,
  State,
}

export enum RecordType {
  Impact,
  Pair,
  Rest,
  Enter,
  Leave,
  Lost,
  Removed,
  Explode,
  Pushed,
  Splash,
  Buried,
  // The types from here on are no events.
  /** The entity has met something that is not modelled. */
  Unmodelled,
  /** The state before a tick that was not free flight. */
  FlightEnd,
  /** The state after that tick. */
  FlightStart,
}

/** What has removed an entity. */
export enum Cause {
  Impact,
  Pair,
  Sensor,
  Lifetime,
}
